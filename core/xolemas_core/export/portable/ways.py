"""What is known of the ways across a map."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.data import Body, Hierarchy
from xolemas_core.export.portable.primitives import Array, Long

# Farther than any path.
FAR = 10**9
# The first cell of the grid's arrays lies in the margin, where no body ever fits.
BLOCKED = 0


@dataclass(eq=False, slots=True)
class Shortcuts:
    """As much of a hierarchy as has been read."""

    hierarchy: Hierarchy
    # By cell: the place of its heading, or NONE.
    starts: Array[int]
    # By place: the upper cell and the steps of a link. The links of a cell follow its heading,
    # which has instead the place after its last link, and its level.
    uppers: Array[int]
    lengths: Array[int]
    # By level: the first of the cells there that a climb has yet to go on from, or NONE.
    waiting: Array[int]
    # The cells whose marks wait for that of another: each with its next link and least mark.
    trail: Array[int]
    used: int = 0


@dataclass(eq=False, slots=True)
class Walker:
    """One kind of body with one set of steps, and what is known of its ways."""

    body: Body
    steps: Sequence[int]
    # By action: how far it moves an agent in the grid's arrays.
    offsets: Array[int]
    # The offsets of the steps that need only room where they end, and the steps that need more.
    plain_offsets: Sequence[int]
    corner_steps: Sequence[int]
    has_diagonals: bool
    # Whether it is one cell, and has just the four straight steps or all eight.
    is_regular: bool
    # Whether it can undo each of its steps.
    is_two_way: bool
    # By cell: that cell, or its twin across an edge that wraps; BLOCKED if the body does not fit.
    landings: Array[int] = field(default_factory=list)
    is_prepared: bool = False
    # By cell: the steps that the ground allows from there, if they have been asked for.
    exits: dict[Long, Sequence[int]] = field(default_factory=dict)
    # By cell: the number of the search that has it as its target, or NONE.
    searches: dict[Long, int] = field(default_factory=dict)
    # One, or none.
    shortcuts: list[Shortcuts] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Search:
    """The steps to one target, from as many cells as have been asked about."""

    walker: Walker
    # By cell: `zero` plus the steps to the target. Anything less is not known yet.
    marks: Array[int]
    zero: int = 0
    target: int = NONE
    x: int = 0
    y: int = 0
    # Where a body has arrived or, if it does not fit there, is one step away; and those steps.
    ends: list[int] = field(default_factory=list)
    end_steps: int = 0
    # The farthest cells that its flood has reached, and their steps.
    frontier: list[int] = field(default_factory=list)
    radius: int = 0
    # Whether it has climbed a hierarchy, and whether it can flood: only if all its marks came so.
    has_climbed: bool = False
    can_flood: bool = True
    # The grid's count of requests when it was last requested.
    requested_at: Long = 0


@dataclass(eq=False, slots=True)
class Ray:
    """A line of sight over an offset. Its cells are given by their offsets in the grid's arrays."""

    x: int
    y: int
    offset: int
    # It is stopped by a wall on any of the singles, or on both the first and the second of a pair.
    singles: Sequence[int]
    firsts: Sequence[int]
    seconds: Sequence[int]
