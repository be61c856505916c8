"""Measures what hunters are seen to do in each game, so that two teams can be compared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.model import Agent, Level, Role
from xolemas_core.model.portrait import Activity
from xolemas_core.study.behaviour_tally import BehaviourTally
from xolemas_core.study.landmarks import Landmark, LandmarkKind, landmarks

LEAST_WAIT = 4
"""In choices. A shorter stop is not called waiting."""
WAITING_MARGIN = 2
"""How many cells from a place or a door a hunter still waits at it."""
_PINCER_CELLS = 3
_FLUSHED_CELLS = 3
_MOST_HUNTERS = 8
_MOST_MOVES = 40_000


class HabitKind(Enum):
    """What is measured. All but the `WASTES` give a figure from 0 to 1 for a game."""

    DOES = auto()
    """The share of turns that go to an activity."""
    WAITS_AT = auto()
    VISITS = auto()
    KEEPS_TO = auto()
    """The share of turns in a region."""
    CATCHES = auto()
    """The share of the prey that it is the one to catch."""
    PINCERS = auto()
    """Whether hunters are ever close to the prey on opposite sides."""
    FLUSHES = auto()
    """Whether a prey leaves the spot where it started."""
    LEAVES_BE = auto()
    """The turns until a prey leaves that spot."""
    STANDS = auto()
    """The turns in which it chooses to stay."""
    DOUBLES_BACK = auto()
    """The steps onto a cell where it has been before."""
    WALKS = auto()
    """All its steps."""


WASTES = HabitKind.LEAVES_BE, HabitKind.STANDS, HabitKind.DOUBLES_BACK, HabitKind.WALKS
"""Counts of turns, of which a quicker team needs fewer. The most telling come first."""


class Habit(NamedTuple):
    """Something that one hunter, or with no name the team, may be seen to do."""

    kind: HabitKind
    hunter: str = ""
    subject: Activity | Landmark | None = None


def measure_habits(packed: PackedScenario, games: GameBatch) -> dict[Habit, Array]:
    """Play games, and return float[game] for each habit that shows in any.

    Once many moves have been made no further game is begun, so the arrays may be shorter.
    """
    level, count = packed.scenario.level, len(games.seeds)
    marks, found = landmarks(level), defaultdict[Habit, Array](lambda: np.zeros(count))
    played = moves = 0
    while played < count and moves < _MOST_MOVES:
        tally = BehaviourTally(packed, games.part(slice(played, played + 1)))
        figures = [*_team_habits(level, tally)]
        for hunter in level.learning_hunters[:_MOST_HUNTERS]:
            figures += _own_habits(level, tally, hunter, marks)
        for habit, figure in figures:
            if figure:
                found[habit][played] = figure
        played, moves = played + 1, moves + tally.moves
    return {habit: figures[:played] for habit, figures in found.items()}


def _own_habits(
    level: Level, tally: BehaviourTally, hunter: Agent, marks: Sequence[Landmark]
) -> Iterator[tuple[Habit, float]]:
    name, (x, y, stays) = hunter.name, tally.walk(hunter)
    for activity, share in tally.activities(hunter).items():
        yield Habit(HabitKind.DOES, name, activity), share
    if len(level.agents_with_role(Role.HUNTER)) > 1 and not level.pen:
        prey = len(level.agents_with_role(Role.PREY))
        yield Habit(HabitKind.CATCHES, name), tally.catches[name] / prey
    steps = int(np.count_nonzero(np.diff(x) | np.diff(y)))
    cells = len(set(zip(x.tolist(), y.tolist(), strict=True)))
    yield Habit(HabitKind.STANDS, name), float(stays.sum())
    yield Habit(HabitKind.DOUBLES_BACK, name), steps + 1 - cells
    yield Habit(HabitKind.WALKS, name), steps
    # Standing where it was put is no more than not having started.
    waits = stays & ((x != x[0]) | (y != y[0]))
    for mark in marks:
        is_exact = mark.kind in (LandmarkKind.PLACE, LandmarkKind.DOOR)
        is_there = mark.holds(x, y)
        waits_there = waits & mark.holds(x, y, WAITING_MARGIN * is_exact)
        yield Habit(HabitKind.WAITS_AT, name, mark), float(waits_there.sum() >= LEAST_WAIT)
        if mark.kind is LandmarkKind.REGION:
            yield Habit(HabitKind.KEEPS_TO, name, mark), float(is_there.mean())
        yield Habit(HabitKind.VISITS, name, mark), float(is_there.any())


def _team_habits(level: Level, tally: BehaviourTally) -> Iterator[tuple[Habit, float]]:
    prey, *others = level.agents_with_role(Role.PREY)
    if others:
        return
    x, y, _ = tally.walk(prey)
    has_left = abs(x - x[0]) + abs(y - y[0]) >= _FLUSHED_CELLS
    yield Habit(HabitKind.FLUSHES), float(has_left.any())
    yield Habit(HabitKind.LEAVES_BE), int(has_left.argmax()) if has_left.any() else len(x)
    hunters = level.agents_with_role(Role.HUNTER)[:_MOST_HUNTERS]
    if len(hunters) > 1 and not level.pen:
        walks = (tally.walk(hunter) for hunter in hunters)
        offsets = np.array([(xs[: len(x)] - x, ys[: len(y)] - y) for xs, ys, _ in walks])
        reach = _PINCER_CELLS + max(len(one.shape.bodies[0]) for one in hunters) ** 0.5
        near = offsets * (abs(offsets).sum(axis=1, keepdims=True) <= reach)
        are_opposite = np.einsum("act,bct->abt", near, near) < 0
        yield Habit(HabitKind.PINCERS), float(are_opposite.any())
