"""Finds a hint for a team that fails at an objective, where chasing is often the wrong advice."""

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import Agent, Level, Order, Recording, Sap, Scenario, Tactic, Team
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.stuck_places import stuck_turn
from xolemas_core.study.held_games import are_held

_GAMES = 60
_MOST_CANDIDATES = 12
_LEAST_GAIN = 0.1
"""As a share of the games."""


def objective_hint(
    scenario: Scenario, team: Team, game: Recording, runner: BatchRunner
) -> Sap | None:
    """Return the hint for a lost game's turning point that does most good, if any clearly does."""
    level, turn = scenario.level, stuck_turn(scenario, game)
    games = PackedScenario(scenario, team).games(stream(0, StreamPurpose.VERDICT), _GAMES)
    coached = tuple(sap for sap in team.saps if sap.coached)

    def share_held(*more: Sap) -> float:
        packed = PackedScenario(scenario, team.under((*coached, *more)), runner=runner)
        return float(are_held(Stakes.of(level), packed.results(games)).mean())

    hints = [
        Sap.of(agent.name, game.situation(agent.name, turn), order)
        for agent in level.learning_hunters
        for order in _promising_orders(level, agent)
    ]
    shares = [share_held(hint) for hint in hints[:_MOST_CANDIDATES]]
    if not shares or max(shares) < share_held() + _LEAST_GAIN:
        return None
    return hints[shares.index(max(shares))]


def _promising_orders(level: Level, agent: Agent) -> list[Order]:
    wanted = [level.prey_wins.reach] if level.prey_wins else []
    wanted += level.item_kinds if level.items_needed else ()
    orders = [
        Order(Tactic.HERD, target=level.pen),
        *(Order(Tactic.GUARD, target=target) for target in wanted),
        Order(Tactic.CHASE),
    ]
    return [order for order in orders if level.can_obey(agent, order)]
