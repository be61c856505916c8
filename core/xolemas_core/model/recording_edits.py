"""Recorded games and the level: whether one still fits it, and cutting one short."""

from itertools import product

from xolemas_core.model.agent import Role
from xolemas_core.model.errors import InputError
from xolemas_core.model.outcome import Outcome
from xolemas_core.model.played_game import PlayedGame
from xolemas_core.model.pose import Picture
from xolemas_core.model.recording import Recording
from xolemas_core.model.scenario import Scenario

_ELSEWHERE = "so it was probably played in another scenario"


def check_fit(scenario: Scenario, played: PlayedGame) -> None:
    """Refuse a played game that the engine could not follow in this scenario."""
    game, agents = played.game, {agent.name: agent for agent in scenario.agents}
    if (
        strangers := {name for part in (game.trace[0], *game.actions) for name in part}
        - agents.keys()
    ):
        raise InputError(f'the scenario has no agent "{min(strangers)}", {_ELSEWHERE}')
    if missing := [
        name
        for name, agent in agents.items()
        if agent.role is not Role.PREY and name not in game.trace[-1]
    ]:
        raise InputError(f'"{missing[0]}" is missing from its boards, {_ELSEWHERE}')
    for name, pose in {(name, board[name]) for board in game.trace for name in board}:
        is_plain = agents[name].shape.bodies[0] == {(0, 0)} and not scenario.world.misplacement(
            pose[:2]
        )
        if not is_plain and (misfit := scenario.level.misfit(Picture({name: pose}))):
            raise InputError(f'at [{pose.x}, {pose.y}] "{name}" {misfit[1]}, {_ELSEWHERE}')
    if not played.turns:
        raise InputError(f'"{played.agent}" makes no move in it')
    for turn in played.turns:
        if played.agent not in game.trace[turn]:
            raise InputError(f'in turn {turn + 1} "{played.agent}" moves, but is not on the board')
        if (action := game.actions[turn][played.agent]) not in agents[played.agent].actions:
            raise InputError(
                f'in turn {turn + 1} "{played.agent}" plays "{action}", '
                "which is not one of its actions"
            )


def trimmed(scenario: Scenario, played: PlayedGame, first: int, last: int) -> PlayedGame:
    """Return the part of a played game from the board after `first` turns to that after `last`."""
    game = played.game
    pairs = list(
        product(
            scenario.level.agents_with_role(Role.HUNTER),
            scenario.level.agents_with_role(Role.PREY),
        )
    )
    trace = game.trace[first : last + 1]
    fitness = sum(
        sum(map(abs, scenario.world.offset(board[hunter.name], board[prey.name])))
        for board in trace[1:]
        for hunter, prey in pairs
        if hunter.name in board and prey.name in board
    )
    outcome = game.outcome if last == game.turns else Outcome.undecided(last)
    part = Recording.plain(
        outcome._replace(turns=last - first), fitness, trace, game.actions[first:last]
    )
    if not (played := played.with_stretch(first, part)).turns:
        raise InputError("none of the player's moves would be left")
    return played
