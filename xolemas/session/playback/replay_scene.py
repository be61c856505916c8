"""The scene of a recorded game at any moment, between turns too."""

import math
from bisect import bisect_left
from dataclasses import replace

from xolemas.session.playback.item_history import item_state
from xolemas.session.playback.reactions import catch_animations, reaction_of
from xolemas.session.playback.replay import Replay
from xolemas.session.scene import (
    Piece,
    PieceStyle,
    Point,
    Scene,
    Trail,
    patrol_lines,
)
from xolemas_core.levels.art.source import look_of
from xolemas_core.model import COMPASS, Action, Agent, Recording, Role, Tactic
from xolemas_core.model.costumes import Costumes

# The more agents move, the shorter their trails, or the board would be all lines.
_TRAIL_INK = 500
_SHORTEST_TRAIL, _LONGEST_TRAIL = 8, 48
_REACH = 0.4
_BLINKING_TURNS = 6
"""For so long before an item's signal ends, those who retreat from it blink."""
_REMEMBERED_STEPS = 40
"""How far back to look for the side that a character last went to."""


def replay_scene(
    replay: Replay, costumes: Costumes, time: float, with_trails: bool, with_ghost: bool = False
) -> Scene:
    """Return the board at a time in turns, which may run past the end while a capture fades.

    The costumes are those of the open scenario, since they may have changed since the game.
    """
    scenario, game, pieces, trails = replay.scenario, replay.game, [], []
    movers = [agent for agent in scenario.agents if agent.can_move]
    length = min(max(_TRAIL_INK // max(len(movers), 1) ** 2, _SHORTEST_TRAIL), _LONGEST_TRAIL)
    # An item goes as the prey's body covers it, a little before the step ends.
    objectives = item_state(replay, min(int(time + _REACH), game.turns)).objectives
    signals = item_state(replay, _moment(game, time)[0]).signals
    if with_ghost and replay.ghost:
        for agent in movers:
            if agent.role is not Role.PREY and (piece := _piece(replay, replay.ghost, agent, time)):
                pieces.append(replace(piece, look=PieceStyle.GHOST))
                points = _walked(replay.ghost, agent.name, int(time), piece, length)
                trails.append(Trail(points, "muted", True))
    for agent in scenario.agents:
        if piece := _piece(replay, game, agent, time):
            if game.turns:
                piece = _with_mind_shown(replay, piece, time)
                piece = _with_heard_shown(replay, piece, signals) if signals else piece
            pieces.append(piece)
        if with_trails and agent.can_move and agent.name in game.trace[0]:
            kept = _SHORTEST_TRAIL if agent.patrol else length  # or it would hide the patrol
            points = _walked(game, agent.name, int(time), piece, kept)
            trails.append(Trail(points, agent.role, agent=agent.name))
    return Scene(
        scenario.world,
        tuple(pieces),
        trails=tuple(trails),
        bursts=catch_animations(replay, time),
        places=scenario.level.places,
        costumes=costumes,
        patrols=patrol_lines(scenario.level),
        objectives=objectives,
        shows_senses=True,
        time=time,
        art=look_of(scenario),
    )


def heading_at(game: Recording, name: str, turn: int) -> Action:
    """Return the step that an agent looks along after a turn: its last, or else its facing."""
    beliefs, facing = game.beliefs.get(name, ()), game.picture(turn)[name].facing
    for earlier in range(turn, -1, -1):
        if (pose := game.trace[earlier].get(name)) is None:
            continue
        if earlier < len(beliefs):
            heading = beliefs[earlier].heading
        elif not earlier:
            heading = COMPASS[2 * pose.facing]
        elif pose[:2] != game.trace[earlier - 1][name][:2]:
            heading = game.actions[game.latest_choice(name, earlier - 1)].get(name, Action.STAY)
        else:
            continue
        if heading in COMPASS:
            return COMPASS[(COMPASS.index(heading) + 2 * (facing - pose.facing)) % len(COMPASS)]
    return COMPASS[2 * facing]


def _moment(game: Recording, time: float) -> tuple[int, float]:
    return (int(time), time % 1) if time < game.turns else (game.turns, 0.0)


def _piece(replay: Replay, game: Recording, agent: Agent, time: float) -> Piece | None:
    (turn, part), world = _moment(game, time), replay.scenario.world
    if (pose := game.trace[turn].get(agent.name)) is None:
        return None
    dx, dy = world.offset(pose, game.picture(turn + 1)[agent.name]) if part else (0, 0)
    made = game.actions[turn if part else max(turn - 1, 0)] if game.turns else {}
    action = made.get(agent.name, Action.STAY)
    x, y, faces_left = pose.x + dx * part, pose.y + dy * part, _went_left(game, agent, turn)
    return Piece(agent, x, y, pose.facing, action=action, faces_left=faces_left)


def _went_left(game: Recording, agent: Agent, turn: int) -> bool:
    """Whether an agent's last step to either side before a turn was to the left."""
    if agent.can_move:
        for made in reversed(game.actions[max(turn - _REMEMBERED_STEPS, 0) : turn]):
            if (action := made.get(agent.name)) and action.step[0]:
                return action.step[0] < 0
    return False


def _with_mind_shown(replay: Replay, piece: Piece, time: float) -> Piece:
    """Add where an agent looks, its mood, its signal, and what has just happened to it."""
    game, agent, name = replay.game, piece.agent, piece.agent.name
    turn, part = _moment(game, time)
    if agent.signals or agent.moods:
        order, belief = replay.order(name, game.latest_choice(name, turn)), game.belief(name, turn)
        # A new mood shows with the order that brings it, which is before it counts in rules.
        mood = order.become or (agent.mood_named(belief.awareness.mood) if belief else "")
        piece = replace(piece, signal=order.signal, mood=mood)
    if reaction := reaction_of(replay, agent, turn):
        piece = replace(piece, reaction=reaction)
    if not agent.sight:
        return piece
    now, then = (45 * COMPASS.index(heading_at(game, name, t)) for t in (turn, turn + bool(part)))
    return replace(piece, heading=now + math.remainder(then - now, 360) * min(2 * part, 1))


def _with_heard_shown(replay: Replay, piece: Piece, signals: dict[str, int | None]) -> Piece:
    """Mark a hunter that takes notice of an item's signal.

    One with a rule to keep away on that signal is recoloured for as long as the signal is up,
    whichever rule it follows just now.
    """
    scenario, agent = replay.scenario, piece.agent
    rules = scenario.played_by(replay.team).rules_for(agent.name)
    noticed = {signal for rule in rules for signal in rule.when.heard}
    noticed.update(scenario.level.audible(agent))
    feared = {s for rule in rules if Tactic.KEEP_AWAY in rule.actions for s in rule.when.heard}
    heard = next((signal for some in (feared, noticed) for signal in signals if signal in some), "")
    if not heard or agent.side is not Role.HUNTER:
        return piece
    if heard not in feared:
        return replace(piece, heard=heard)
    left = signals[heard]
    blinks = left is not None and left <= _BLINKING_TURNS and left % 2
    return replace(piece, heard=heard, is_retreating=True, tint="" if blinks else "retreat")


def _walked(
    game: Recording, name: str, turn: int, piece: Piece | None, most: int
) -> tuple[Point, ...]:
    """In a game that is stuck, the way there stays for as long as the agent keeps to it."""
    recent = _last_cells(game, name, turn, most)
    if game.stuck_at is not None and turn > game.stuck_at:
        way_there = _last_cells(game, name, game.stuck_at, most)
        if set(recent) <= set(way_there) and not (piece and piece.agent.patrol):
            return way_there
    return (*recent, (piece.x, piece.y))[-most:] if piece else recent


def _last_cells(game: Recording, name: str, turn: int, most: int) -> tuple[Point, ...]:
    """Up to a turn, or to the agent's capture."""
    trace = game.trace
    end = bisect_left(
        trace, True, hi=min(turn + 1, len(trace)), key=lambda board: name not in board
    )
    return tuple([board[name][:2] for board in trace[max(end - most, 0) : end]])
