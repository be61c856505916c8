"""Describes each learning agent of a team, from games that learning never saw."""

from collections import Counter
from dataclasses import replace

from xolemas_core.game.allocation import joined
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.model import Agent, Scenario, Team
from xolemas_core.model.playbooks import playbook_holders, sharers_of
from xolemas_core.model.portrait import Portrait, RuleCost, RuleReport
from xolemas_core.model.rule_wording import quarry_words, rule_sentences
from xolemas_core.study.behaviour_tally import BehaviourTally
from xolemas_core.study.rule_costs import MOST_GAMES, rule_costs

_WATCHED_GAMES = 200
_RARER = 3
"""A rule has been sidelined if it applies so many times less often than before learning."""
_LEAST_SHARE, _LEAST_TIMES = 0.02, 20
"""Below these, a rule was too rare before learning to tell."""


def portray(
    scenario: Scenario,
    team: Team,
    seed: int,
    runner: BatchRunner | None = None,
    most_games: int = MOST_GAMES,
) -> tuple[Portrait, ...]:
    """Return a portrait of each playbook: of one agent whose brain is `learn`, or of a horde.

    The games are the first of `evaluate` with the same seed, varied as learning varies them, or
    else the scenario's one game and its drills. The work is bounded, and does not depend on the
    clock.
    """
    scenario, state = scenario.played_by(team), stream(seed, StreamPurpose.PLAY)
    if not (agents := playbook_holders(scenario)):
        return ()
    packed = PackedScenario(scenario, team)
    if scenario.has_varied_games:
        games = ordinary_games(packed, state, min(most_games, MOST_GAMES))
    else:
        games = joined(packed.games(state, 1), packed.set_games(scenario.coaching.drills, 0))
    tally = BehaviourTally(packed, games.part(slice(_WATCHED_GAMES)))
    portraits = [_portrait(scenario, agent, tally) for agent in agents]
    reports = [
        (rule, report)
        for portrait in portraits
        for rule, report in zip(
            scenario.coaching.rules_of(portrait.agent), portrait.rules, strict=True
        )
    ]
    if reports and team.learned:
        coached = replace(team, saps=tuple(sap for sap in team.saps if sap.coached))
        alone = BehaviourTally(PackedScenario(scenario, coached), games.part(slice(tally.games)))
        portraits = [
            _held_against(portrait, _portrait(scenario, agent, alone))
            for agent, portrait in zip(agents, portraits, strict=True)
        ]
    used = sorted((one for one in reports if one[1].applied), key=lambda one: -one[1].applied)
    costs = rule_costs(
        scenario, team, [rule for rule, _ in used], games, tally.moves / tally.games, runner
    )
    return tuple(_with_costs(scenario, portrait, costs) for portrait in portraits)


def _portrait(scenario: Scenario, agent: Agent, tally: BehaviourTally) -> Portrait:
    rules, catches = scenario.coaching.rules_of(agent.name), sum(tally.catches.values())
    group = agent, *sharers_of(scenario.level, agent)
    choices, applied, obeyed = tally.choices(*group), Counter[int](), Counter[int]()
    for one in group:
        tried = scenario.rules_for(one.name)
        for rule, (times, kept) in zip(tried, tally.obedience(one, tried), strict=True):
            applied[rule.id] += times
            obeyed[rule.id] += kept
    reports = (
        RuleReport(sentence, times, obeyed[rule.id] / times if times else 1.0, times / choices)
        for sentence, rule in zip(rule_sentences(scenario.level, rules), rules, strict=True)
        for times in [applied[rule.id]]
    )
    caught = [tally.catches[one.name] for one in group if one.name in tally.catches]
    shares_catches = catches and 0 < len(caught) < len(tally.catches)
    return Portrait(
        agent=agent.name,
        quarry=quarry_words(scenario.level, agent.name),
        games=tally.games,
        activities={str(one): share for one, share in tally.activities(*group).items()},
        moods=tally.moods(*group),
        closeness=tally.closeness(*group),
        catch_share=min(sum(caught) / catches, 1.0) if shares_catches else None,
        rules=tuple(reports),
        sharers=tuple(one.name for one in group[1:]),
    )


def _held_against(learned: Portrait, alone: Portrait) -> Portrait:
    """Mark the rules that have become rare, if learning also keeps the agent farther off."""
    now, before = learned.closeness, alone.closeness
    if not (now and before and (now.usual > before.usual or now.closest > before.closest)):
        return learned
    rules = (
        rule._replace(share_unlearned=old.share)
        if old.applied >= _LEAST_TIMES and old.share >= max(_LEAST_SHARE, _RARER * rule.share)
        else rule
        for rule, old in zip(learned.rules, alone.rules, strict=True)
    )
    return replace(learned, rules=tuple(rules))


def _with_costs(scenario: Scenario, portrait: Portrait, costs: dict[int, RuleCost]) -> Portrait:
    pairs = zip(scenario.coaching.rules_of(portrait.agent), portrait.rules, strict=True)
    return replace(
        portrait, rules=tuple(report._replace(cost=costs.get(rule.id)) for rule, report in pairs)
    )
