"""The characters of a game."""

import itertools
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from xolemas_core.model.action import ACTION_SETS, Action
from xolemas_core.model.catalogue import Brain, Sense, Tactic
from xolemas_core.model.frozen_map import FrozenMap
from xolemas_core.model.pose import Cell, Pose

_ids = itertools.count(1)


class Role(StrEnum):
    """What part an agent has in the game."""

    HUNTER = "hunter"
    PREY = "prey"
    BYSTANDER = "bystander"


DEFAULT_BRAIN = {Role.HUNTER: Brain.LEARN, Role.PREY: Brain.FLEE, Role.BYSTANDER: Brain.STILL}
PREY_KINDS = Brain.FLEE_PATH, Brain.ERRAND, Brain.CUNNING
"""The prey that know their way round a maze."""
CHEAP_TRICKS = Brain.STILL, Brain.LAPS
"""What every player tries first."""
BRAINS_BY_CHANCE = (
    Brain.RANDOM,
    Brain.STRAIGHT,
    Brain.ERRAND,
    Brain.MIXED,
    Brain.CAPTURED,
    Brain.SEEK,
    Brain.LAPS,
)
"""Those that draw random numbers."""
SCRIPTED = tuple(
    brain for brain in Brain if brain not in (Brain.LEARN, Brain.MIXED, Brain.CAPTURED)
)


@dataclass(frozen=True)
class Shape:
    """A body drawn facing north in rows of `#` and `.`, and its anchor.

    The anchor is the cell that counts as the agent's position.
    """

    rows: tuple[str, ...] = ("#",)
    anchor: Cell = (0, 0)

    @classmethod
    def centred(cls, rows: tuple[str, ...]) -> "Shape":
        """Return the shape with its anchor in the middle, rounded down."""
        return cls(rows, ((len(rows[0]) - 1) // 2, (len(rows) - 1) // 2))

    @cached_property
    def bodies(self) -> tuple[frozenset[Cell], ...]:
        """The body's cells relative to the anchor, for each facing."""
        left, top = self.anchor
        cells = (
            (x - left, y - top)
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row)
            if mark == "#"
        )
        bodies = [frozenset(cells)]
        for _ in range(3):
            bodies.append(frozenset((-y, x) for x, y in bodies[-1]))
        return tuple(bodies)

    def turned(self, quarters: int) -> "Shape":
        """Return the shape after so many quarter turns clockwise."""
        rows, (x, y) = self.rows, self.anchor
        for _ in range(quarters):
            rows, x, y = tuple(map("".join, zip(*rows[::-1], strict=True))), len(rows) - 1 - y, x
        return Shape(rows, (x, y))

    @cached_property
    def boxes(self) -> tuple[tuple[int, int, int, int], ...]:
        """The body's bounding box for each facing: left, top, width and height from the anchor."""
        axes = (tuple(zip(*body, strict=True)) for body in self.bodies)
        return tuple(
            (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1) for xs, ys in axes
        )

    @cached_property
    def radius(self) -> int:
        """The farthest that the body extends from the anchor along either axis."""
        return max(max(abs(x), abs(y)) for x, y in self.bodies[0])


@dataclass(frozen=True)
class Agent:
    """One character: its body, what it can do, and the brain that drives it."""

    name: str
    role: Role
    brain: Brain
    start: Pose | None
    """None for a random start."""
    shape: Shape = Shape()
    actions: tuple[Action, ...] = ACTION_SETS["8-way"]
    """In tie-breaking order, always beginning with `stay`."""
    takes: FrozenMap[Action, int] = field(default_factory=FrozenMap)
    """The turns taken by those actions that take more than one."""
    weights: FrozenMap[str, int] = field(default_factory=FrozenMap)
    hesitate: float = 0.0
    """The probability of staying in place of whatever was chosen."""
    speed: int = 100
    """In percent. It stretches what every action takes."""
    senses: tuple[Sense, ...] = (Sense.OFFSETS,)
    tactics: tuple[Tactic, ...] = ()
    sight: int | None = None
    """How many cells far it sees the other side, and not through walls. None sees everything."""
    signals: tuple[str, ...] = ()
    """Those that it can raise."""
    sight_arc: int = 360
    """With `sight`, the width of its cone in degrees, about its heading."""
    hearing: int = 0
    """With `sight`, it also notices opponents within so many steps, whatever it faces."""
    tells: bool = False
    """Whether its signals also tell its teammates where its quarry is."""
    moods: tuple[str, ...] = ()
    """It starts in the first."""
    patrol: tuple[Cell, ...] = ()
    """The points that the tactic `patrol` walks to, in order."""
    reverses: bool = True
    """If not, it steps straight back only in a dead end, or when its mood changes."""
    bolts: int = 0
    """A prey within so many steps of a hunter runs from it, whatever it or its player chose."""
    mix: tuple[Brain, ...] = PREY_KINDS
    """A `mixed` brain is one of these, drawn anew for each game."""
    double: str = ""
    """A `captured` brain is the scenario's double of this name."""
    like: str = ""
    """The agent whose SAPs it shares, and so its senses, tactics, signals and moods."""
    id: int = field(default_factory=_ids.__next__, compare=False, repr=False)
    """Survives `dataclasses.replace`, so that coaching and teams follow an agent that is renamed.

    It is not saved.
    """

    def __post_init__(self) -> None:
        """Put the mix in the form that a file holds, so that a saved agent reads back equal."""
        mix = (
            tuple(brain for brain in Brain if brain in self.mix)
            if self.brain is Brain.MIXED
            else PREY_KINDS
        )
        object.__setattr__(self, "mix", mix)

    def made_like(self, model: "Agent") -> "Agent":
        """Return a copy with all that it takes to use another agent's SAPs."""
        return replace(
            self,
            senses=model.senses,
            tactics=model.tactics,
            signals=model.signals,
            moods=model.moods,
        )

    def duration(self, action: Action) -> int:
        """Return the turns that an action takes at full speed."""
        return self.takes.get(action, 1)

    def mood_named(self, mood: str) -> str:
        """Return the mood that an `Awareness` stands for, which leaves the first unnamed."""
        return mood or next(iter(self.moods), "")

    @cached_property
    def can_turn(self) -> bool:
        """Whether it has an action that changes its facing."""
        return any(action.quarters for action in self.actions)

    @property
    def does_bolt(self) -> bool:
        """Whether it ever bolts, which only a prey does."""
        return self.bolts > 0 and self.role is Role.PREY

    @property
    def can_move(self) -> bool:
        """Whether it can ever do anything but stay."""
        return (self.brain is not Brain.STILL or self.does_bolt) and len(self.actions) > 1

    @property
    def is_obstacle(self) -> bool:
        """Whether it is a still bystander, which paths go round."""
        return self.role is Role.BYSTANDER and self.brain is Brain.STILL

    @property
    def is_fixed(self) -> bool:
        """Whether it is an obstacle that stands in the same place in every game and picture."""
        return self.is_obstacle and self.start is not None

    @property
    def side(self) -> Role:
        """The role that it works for. Learning bystanders work with the hunters."""
        return (
            Role.HUNTER if self.role is Role.BYSTANDER and self.brain is Brain.LEARN else self.role
        )

    @property
    def brains(self) -> tuple[Brain, ...]:
        """The brains that it may have in a game: several if its brain is mixed."""
        return self.mix if self.brain is Brain.MIXED else (self.brain,)

    @property
    def acts_by_chance(self) -> bool:
        """Whether its choices draw random numbers."""
        return self.can_move and (self.hesitate > 0 or self.brain in BRAINS_BY_CHANCE)

    @property
    def senses_paths(self) -> bool:
        """Whether it has senses, tactics, signals or limited sight, which all count paths."""
        has_more = self.senses != (Sense.OFFSETS,) or bool(self.tactics or self.signals)
        return self.sight is not None or (self.brain is Brain.LEARN and has_more)

    @property
    def is_extended(self) -> bool:
        """Whether its situations hold more than the pieces of a picture show."""
        return self.senses_paths or (self.brain is Brain.LEARN and bool(self.moods))

    @property
    def finds_paths(self) -> bool:
        """Whether it needs distances along paths."""
        return self.senses_paths or any(brain.finds_paths for brain in self.brains)

    @property
    def is_tactical(self) -> bool:
        """Whether it thinks in senses and tactics alone, which mean the same on any level."""
        return self.brain is Brain.LEARN and bool(self.tactics) and Sense.OFFSETS not in self.senses
