"""Where a lost game stops making headway."""

from xolemas_core.model.agent import Role
from xolemas_core.model.recording import Recording
from xolemas_core.model.scenario import Scenario


def stuck_turn(scenario: Scenario, game: Recording) -> int:
    """Return the turn where a game's loop begins or, without one, the hunters come nearest."""
    if game.stuck_at is not None:
        return game.trace.index(game.trace[game.stuck_at])
    hunters = scenario.level.agents_with_role(Role.HUNTER)
    prey = scenario.level.agents_with_role(Role.PREY)

    def gap(turn: int) -> int:
        board = game.trace[turn]
        pairs = ((board[a.name], board[b.name]) for a in hunters for b in prey if b.name in board)
        return sum(sum(map(abs, scenario.world.offset(*pair))) for pair in pairs)

    first = min(game.captures[-1].turn, game.turns - 1) if game.captures else 0
    return min(range(first, game.turns), key=gap)
