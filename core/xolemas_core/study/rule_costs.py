"""What a rule costs: the same team plays the same games with it and without."""

import math
from dataclasses import replace

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.result_reading import prey_won
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.model import Conditions, Edges, Role, Rule, Scenario, Tactic, Team
from xolemas_core.model.portrait import RuleCost
from xolemas_core.model.stakes import has_long_games
from xolemas_core.study.confidence_intervals import mean_interval

MOST_GAMES = 500
_FEWEST_GAMES = 40
_MOST_WORK = 12_000_000
"""For all the comparisons: moves times agents, as a move takes longer in a crowd."""
_MOST_RULES = 48
_LEAST_TURNS, _LEAST_WINS = 0.5, 0.01


def rule_costs(
    scenario: Scenario,
    team: Team,
    rules: list[Rule],
    games: GameBatch,
    moves_a_game: float,
    runner: BatchRunner | None,
) -> dict[int, RuleCost]:
    """Return the costs of some rules by their ids, without those that are within the noise.

    Where the prey can win, the cost is in their wins. Where games are long or rules many, fewer
    games are played, and the last rules are left out.
    """
    crowd = max(sum(agent.can_move for agent in scenario.agents), 1)
    work = _MOST_WORK / 2 if has_long_games(scenario.level) else _MOST_WORK
    affordable = int(work / moves_a_game / crowd)
    if games_vary := scenario.has_varied_games:
        count = max(affordable // (min(len(rules), _MOST_RULES) + 1), _FEWEST_GAMES)
        games = games.part(slice(min(count, MOST_GAMES)))
    rules = rules[: min(affordable // len(games.seeds), _MOST_RULES)]
    if not rules or (games_vary and len(games.seeds) < _FEWEST_GAMES):
        return {}

    def results(played: Scenario) -> Array:
        # The team's own rules would come back for an agent that has lost its last.
        return PackedScenario(played, replace(team, rules=()), runner=runner).results(games)

    def is_clear(changes: Array, least: float) -> bool:
        noise = mean_interval(changes.tolist(), -math.inf, math.inf) if games_vary else None
        return abs(float(changes.mean())) >= least and not (noise and noise[0] <= 0 <= noise[1])

    costs, with_all = {}, results(scenario)
    for rule in rules:
        if not (other := _without(scenario, team, rule)):
            continue
        without = results(other[0])
        added = with_all["counted_turns"] - without["counted_turns"]
        wins = prey_won(with_all).astype(int) - prey_won(without)
        if not scenario.level.prey_wins and is_clear(added, _LEAST_TURNS):
            costs[rule.id] = RuleCost(float(added.mean()), other[1])
        elif is_clear(wins, _LEAST_WINS):
            costs[rule.id] = RuleCost(float(added.mean()), other[1], float(wins.mean()))
    return costs


def _without(scenario: Scenario, team: Team, rule: Rule) -> tuple[Scenario, Tactic | None] | None:
    """Return the scenario without a rule, and what stands in for it; None if nothing fairly can.

    An agent that would be left standing chases instead or, if it is a prey, keeps away.
    """
    agent = scenario.agent(rule.agent)
    rest = tuple(other for other in scenario.coaching.rules if other is not rule)
    tried = scenario.rules_for(agent.name)
    has_fallback = any(other is not rule and other.when == Conditions() for other in tried)
    if has_fallback or any(not sap.is_flaw for sap in scenario.level.saps_for(team, agent.name)):
        return scenario.with_coaching(rules=rest), None
    if scenario.world.edges is Edges.OPEN:
        return None
    tactic = Tactic.KEEP_AWAY if agent.role is Role.PREY else Tactic.CHASE
    # It takes over just where the rule applied, so that nothing else changes.
    stand_in = Rule(agent.name, rule.when, (tactic,))
    rules = tuple(stand_in if other is rule else other for other in scenario.coaching.rules)
    model = scenario.agent(agent.like or agent.name)
    able = replace(model, tactics=tuple(dict.fromkeys((*model.tactics, tactic))))
    agents = tuple(able if other is model else other for other in scenario.agents)
    return scenario.with_level(agents=agents).with_coaching(rules=rules), tactic
