"""What changes as a game goes on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import ACTION_COUNT, NONE, STAY
from xolemas_core.export.portable.data import Body, Scenario, Traits
from xolemas_core.export.portable.primitives import Array, Chance, Long

# What an agent knows of its quarry.
UNKNOWN = 0
REMEMBERED = 1
SEEN = 2


@dataclass(eq=False, slots=True)
class Cases:
    """The edges of a captured brain that agree on one view of a situation, and on the action."""

    action: int
    edges: list[int] = field(default_factory=list)
    weight: Long = 0


@dataclass(eq=False, slots=True)
class Agent:
    """A character: where it stands, what it is doing, and what it remembers."""

    number: int
    traits: Traits
    is_hunter: bool
    is_prey: bool
    # As it faces now.
    body: Body
    # By SAP: how far its situation is from the present one.
    distances: Array[Long]
    # By signal: whether a teammate has it raised.
    heard: Array[bool]
    is_present: bool = False
    x: int = 0
    y: int = 0
    facing: int = 0
    action: int = STAY
    # The action that it has been told to take next.
    told: int = NONE
    # The turns until its action lands, and the part of a turn that its speed still costs.
    wait: int = 0
    debt: int = 0
    raised: int = NONE
    has_ticked: bool = False
    # The number of its quarry, where that was last seen, and how many turns ago.
    quarry: int = NONE
    quarry_x: int = 0
    quarry_y: int = 0
    contact: int = UNKNOWN
    age: int = 0
    search_point: int = 0
    # For a captured brain: its last action, how often in a row, the one before, and its last edge.
    last: int = ACTION_COUNT
    run: int = 0
    before: int = ACTION_COUNT
    edge: int = NONE
    # The edges of a captured brain, filed under each view of their situations.
    cases: dict[Long, list[Cases]] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Walker:
    """What is known of the ways of one kind of body. Its arrays are made when first needed."""

    is_prepared: bool = False
    # By cell: the offsets of the cells that lead there in one step. Empty until a search comes by.
    ways: Array[Sequence[int]] = field(default_factory=list)
    # Cells with the same offsets share them, which keeps them in the CPU's cache.
    shared_ways: dict[Long, Sequence[int]] = field(default_factory=dict)
    # By cell: the number of the search that has it as its target, or NONE.
    searches: Array[int] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Search:
    """A breadth-first search back from one target. It goes only as far as it is asked to."""

    # By cell: `zero` plus the steps to the target. Anything less has not been reached.
    marks: Array[int]
    queue: Array[int]
    head: int = 0
    tail: int = 0
    zero: int = 0
    # The mark of the cells between head and tail.
    front: int = 0
    walker: int = NONE
    target: int = NONE


@dataclass(eq=False, slots=True)
class Grid:
    """The map with a margin round it, and the searches made on it."""

    width: int
    height: int
    margin: int
    columns: int
    rows: int
    wraps: bool
    is_open: bool
    cuts_corners: bool
    # By cell: whether it is a wall, and how many walls and pieces of scenery fill it.
    walls: Array[bool]
    solids: Array[int]
    search_limit: int
    # The obstacles that are not scenery.
    loose: list[Agent] = field(default_factory=list)
    walkers: list[Walker] = field(default_factory=list)
    searches: list[Search] = field(default_factory=list)
    next_search: int = 0


@dataclass(eq=False, slots=True)
class World:
    """One game."""

    scenario: Scenario
    grid: Grid
    random: Chance
    agents: list[Agent] = field(default_factory=list)
    # All agents but the scenery.
    movers: list[Agent] = field(default_factory=list)
    # By agent: the others on the board who are on its side, and who are against it.
    mates: list[list[Agent]] = field(default_factory=list)
    opponents: list[list[Agent]] = field(default_factory=list)
    are_sides_stale: bool = True
    turn: int = 0
