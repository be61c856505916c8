"""What the characters' faces show in a recorded game: noticing, losing, catching, being caught."""

import math
from functools import lru_cache

from xolemas.session.playback.replay import BURST_TURNS, Replay
from xolemas.session.scene import CatchAnimation, Piece
from xolemas_core.model import Agent, Contact, Level, Picture, Pose, Role
from xolemas_core.model.appearance import Reaction
from xolemas_core.model.recording import CatchEvent

_SHOWN_TURNS = 4
"""How long a character shows that it has noticed or lost its quarry."""
_THROWN = 0.8
"""The cells by which a caught one is moved aside, if its catcher stands on it."""


def reaction_of(replay: Replay, agent: Agent, turn: int) -> Reaction:
    """Return what has just happened to a character after a turn."""
    game = replay.game
    if agent.role is Role.PREY:
        has_won = turn == game.turns and game.outcome.prey_won
        return Reaction.PLEASED if has_won else Reaction.NONE
    for capture in game.captures:
        if 0 <= turn - capture.turn < BURST_TURNS and agent.name in _catchers(replay, capture):
            return Reaction.PLEASED
    if not agent.sight:
        return Reaction.NONE
    beliefs = game.beliefs.get(agent.name, ())[max(turn - _SHOWN_TURNS, 0) : turn + 1]
    is_seen = [belief.awareness.contact is Contact.SEEN for belief in beliefs]
    if len(set(is_seen)) < 2:
        return Reaction.NONE
    if is_seen[-1]:
        return Reaction.NOTICED
    # A quarry that has been caught is out of sight, but not lost.
    is_caught = any(0 <= turn - capture.turn <= _SHOWN_TURNS for capture in game.captures)
    return Reaction.NONE if is_caught else Reaction.LOST


def catch_animations(replay: Replay, time: float) -> tuple[CatchAnimation, ...]:
    """Return the captures that have happened by a time in turns."""
    found = []
    for capture in (one for one in replay.game.captures if one.turn <= time):
        (x, y, facing), age = capture.pose, min((time - capture.turn) / BURST_TURNS, 1)
        aside = _THROWN * (0 in _catchers(replay, capture).values())
        aside *= 1 if x < replay.scenario.world.width / 2 else -1
        agent = replay.scenario.agent(capture.prey)
        caught = Piece(agent, x + aside, y, facing, reaction=Reaction.CAUGHT)
        found.append(CatchAnimation((x, y), age, caught))
    return tuple(found)


def _catchers(replay: Replay, capture: CatchEvent) -> dict[str, float]:
    """The hunters that touch a prey as it is caught, or else the nearest, with their distances."""
    return _nearest_hunters(replay.scenario.level, replay.game.trace[capture.turn], capture.pose)


@lru_cache(maxsize=256)
def _nearest_hunters(level: Level, board: Picture, prey: Pose) -> dict[str, float]:
    distances = {
        agent.name: min(
            math.hypot(*level.world.offset(prey, Pose(*cell)))
            for cell in level.covered(agent.name, board[agent.name])
        )
        for agent in level.agents
        if agent.role is Role.HUNTER and agent.name in board
    }
    reach = max(min(distances.values(), default=0), 1)
    return {name: distance for name, distance in distances.items() if distance <= reach}
