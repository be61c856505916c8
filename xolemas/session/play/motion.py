"""Even movement for a game in real time.

The rules move a slow agent by a whole cell in the last turn of its action. Here that step is spread
over all the time that the action takes, so nobody stops and goes.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from xolemas.session.playback.replay import Replay
from xolemas.session.scene import Piece, Scene
from xolemas_core.model import Action, Agent

_LOOK_BACK = 20
"""The choices from which a stride's exact start is worked out. Enough for speeds in steps of 5%."""


class _Stride(NamedTuple):
    turn: int
    """The turn in which it was chosen."""
    action: Action
    length: float
    """In turns, with their fraction."""


def smoothed(scene: Scene, replay: Replay, time: float) -> Scene:
    """Return a replay's scene at a time, with slow agents part of the way through their steps."""
    has_slow_ground = replay.scenario.world.slowest > 1
    pieces = (
        _moved(piece, replay, time)
        if piece.agent.can_move
        and (has_slow_ground or piece.agent.speed != 100 or piece.agent.takes)
        else piece
        for piece in scene.pieces
    )
    return replace(scene, pieces=tuple(pieces))


def _strides(replay: Replay, agent: Agent, last: int) -> Iterator[_Stride]:
    """An agent's choices from a turn back to the start."""
    game, world = replay.game, replay.scenario.world
    for turn in range(min(last, game.turns - 1), -1, -1):
        if action := game.actions[turn].get(agent.name):
            (x, y, _), (dx, dy) = game.trace[turn][agent.name], action.step
            slowness = world.slowness(*world.wrap(x + dx, y + dy)) if dx or dy else 1
            yield _Stride(turn, action, agent.duration(action) * slowness * 100 / agent.speed)


def _start_of(strides: list[_Stride]) -> float:
    """When the first of some strides begins, given those before it. The rules round that down."""
    start, since = float(strides[0].turn), 0.0
    for earlier in strides[1:]:
        since += earlier.length
        if earlier.turn + since < strides[0].turn + 1:
            start = max(start, earlier.turn + since)
    return start


def _moved(piece: Piece, replay: Replay, time: float) -> Piece:
    game, world, name = replay.game, replay.scenario.world, piece.agent.name
    strides = list(islice(_strides(replay, piece.agent, int(time)), _LOOK_BACK + 1))
    if strides[1:] and time < _start_of(strides):
        del strides[0]
    if not strides:
        return piece
    (turn, action, length), start = strides[0], _start_of(strides)
    origin, lands = game.trace[turn][name], int(start + length + 1e-9)
    dx, dy = action.step
    if world.misplacement(world.wrap(origin.x + dx, origin.y + dy)):
        dx = dy = 0
    if lands > game.turns:
        part = (min(time, game.turns) - start) / length
    elif any(step := world.offset(origin, game.picture(lands)[name])):
        (dx, dy), part = step, (time - start) / length
    else:
        # A step that turns out to be blocked is taken back in its last turn.
        turned_back = max(lands - 1 - start, 0)
        left = (start + length - time) / (length - turned_back)
        part = min(time - start, turned_back * left) / length
    part = min(max(part, 0), 1)
    return replace(piece, x=origin.x + dx * part, y=origin.y + dy * part, action=action)
