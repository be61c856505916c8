"""What changes as a game goes on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import ACTION_COUNT, FIRST_STEP, NONE, STAY
from xolemas_core.export.portable.data import Body, ItemGroup, Scenario, Traits
from xolemas_core.export.portable.primitives import Array, Chance, Long
from xolemas_core.export.portable.ways import Ray, Search, Walker
from xolemas_core.model import Brain

STILL_BRAIN = Brain.STILL.value

# What an agent knows of its quarry.
UNKNOWN = 0
REMEMBERED = 1
SEEN = 2

# What teammates can tell of an agent's latest choice. One that is SETTLED is where it wants to be.
IMMOVABLE = 0
SETTLED = 1
TRAVELLING = 2
FLEEING = 3

# Nothing tells apart longer runs of actions that did not move an agent.
MOST_IDLE = 7


@dataclass(eq=False, slots=True)
class Point:
    """A cell that a tactic has worked out."""

    x: int
    y: int


@dataclass(eq=False, slots=True)
class Item:
    """Something that a prey takes by moving onto it."""

    x: int
    y: int
    group: ItemGroup
    is_left: bool = True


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
    # Those of the agent that holds its rules and SAPs.
    playbook: Traits
    is_hunter: bool
    is_prey: bool
    # As it faces now.
    body: Body
    # The one whose paths count as its own.
    walker: Walker
    # By SAP: how far its situation is from the present one.
    distances: Array[Long]
    # By feature: the value that those distances hold for.
    sensed: Array[int]
    # By SAP: the square of its reach.
    reaches: Sequence[Long]
    # By signal: whether a teammate or an item has it raised.
    heard: Array[bool]
    # That of its traits or, if that is mixed, the one drawn for this game.
    brain: str
    is_present: bool = False
    x: int = 0
    y: int = 0
    facing: int = 0
    # The compass step that it looks along.
    heading: int = FIRST_STEP
    # Its latest actions in a row that did not move it.
    idle: int = 0
    # The step that it may not take, if it does not reverse; or else STAY.
    back: int = STAY
    action: int = STAY
    # The action that it has been told to take next.
    told: int = NONE
    # The turns until its action lands, and the part of a turn that its speed still costs.
    wait: int = 0
    debt: int = 0
    raised: int = NONE
    # Behind its latest choice: the rule that held, the SAP that chose, and their action or tactic.
    rule: int = NONE
    sap: int = NONE
    verb: int = NONE
    mood: int = 0
    next_mood: int = 0
    mood_turns: int = 0
    # The number of its quarry, and where it believes that to be.
    quarry: int = NONE
    quarry_x: int = 0
    quarry_y: int = 0
    quarry_heading: int = FIRST_STEP
    contact: int = UNKNOWN
    # The turns since the quarry was seen there, and those for which it will still be remembered.
    age: int = 0
    memory: int = 0
    patrol_point: int = 0
    search_point: int = 0
    # The step that the brains `straight` and `laps` keep to, or STAY.
    run_direction: int = STAY
    # What teammates can tell of its latest choice, and the action that it means to take next.
    motion: int = IMMOVABLE
    wish: int = STAY
    goal_x: int = 0
    goal_y: int = 0
    # From 0 for the one whose trip began first.
    seniority: int = 0
    # These three are agents, or NONE.
    yields_to: int = NONE
    comes_out_for: int = NONE
    goes_round: int = NONE
    # How many shared its ring, or 0 if it did not circle; and its own place on that.
    circlers: int = 0
    ring_bearing: int = 0
    is_herding: bool = False
    # The rule by which it has just kept away, or NONE.
    wary_of: int = NONE
    # Its search map: the cells where an agent may be by now, and the turn when that was last known.
    clues: list[int] = field(default_factory=list)
    clue_quarry: int = NONE
    clue_turn: int = 0
    # The turn in which its sweep began, and the cell that it goes to look at.
    swept_since: int = 0
    sought: int = NONE
    # By cell and heading: the cells that it looks at from there. Then how many such lists there
    # are, and the version of the ground that they hold for.
    views: dict[Long, Sequence[int]] = field(default_factory=dict)
    view_count: int = 0
    views_version: int = NONE
    # A number drawn for each game.
    whim: int = 0
    # For the brain `seek`: how long it has waited, the item that it is going for, and the hunters
    # that it saw standing, by their numbers, until they move.
    impatience: int = 0
    aim: int = NONE
    saw_standing: dict[Long, bool] = field(default_factory=dict)
    # For a captured brain: its last action, how often in a row, the one before, and its last edge.
    last: int = ACTION_COUNT
    run: int = 0
    before: int = ACTION_COUNT
    edge: int = NONE
    # The edges of a captured brain, filed under each view of their situations.
    cases: dict[Long, list[Cases]] = field(default_factory=dict)
    has_filed_cases: bool = False
    # In a game that keeps its own time: how it stood on the last board.
    was_present: bool = False
    old_x: int = 0
    old_y: int = 0
    old_facing: int = 0
    # Whether it was asked in this turn, has yet to make the move that it was given, and has moved
    # since its last action ended.
    was_asked: bool = False
    has_move_pending: bool = False
    has_moved: bool = False
    # The version of the grid that it last looked at.
    looked_at: int = NONE


@dataclass(eq=False, slots=True)
class Grid:
    """The map with a margin round it, and the searches made on it."""

    width: int
    height: int
    margin: int
    columns: int
    rows: int
    # The place in its arrays of the map's first cell, and the number of the map's cells.
    corner: int
    area: int
    wraps: bool
    is_open: bool
    cuts_corners: bool
    # By cell: whether it is a wall, and how many walls and pieces of scenery fill it.
    walls: Array[bool]
    solids: Array[int]
    # The landings of a body of one cell: see Walker.
    footing: Array[int]
    # Room for the work of one search at a time. Between searches, all of `climbed` is FAR.
    queue: Array[int]
    climbed: Array[int]
    # By cell: the number of the latest walk over the map that came by.
    walked: Array[int]
    search_limit: int
    # How many cells are no walls.
    floor_count: int
    walk_count: int = 0
    has_slow_ground: bool = False
    # By cell of slow ground: how many times as long a step onto it takes.
    slowness: dict[Long, int] = field(default_factory=dict)
    # The obstacles that are not scenery.
    loose: list[Agent] = field(default_factory=list)
    walkers: list[Walker] = field(default_factory=list)
    searches: list[Search] = field(default_factory=list)
    next_search: int = 0
    requests: Long = 0
    # By cell: how many more walls and obstacles fill it than the hierarchies know of. Then the
    # number of cells for which that is not 0.
    changes: dict[Long, int] = field(default_factory=dict)
    changed_count: int = 0
    # All cells that ever changed; those that are open now, and the ground's version for that.
    changed_cells: list[int] = field(default_factory=list)
    doors: list[int] = field(default_factory=list)
    doors_version: int = NONE
    # Whether the map was exported without any wall or scenery.
    is_bare: bool = False
    # By range, width and heading: the rays of a cone.
    cones: dict[Long, list[Ray]] = field(default_factory=dict)
    # It goes up whenever a wall or an agent changes its place.
    version: int = 0
    # It goes up only when a wall or an obstacle does.
    ground_version: int = 0


@dataclass(eq=False, slots=True)
class World:
    """One game."""

    scenario: Scenario
    grid: Grid
    random: Chance
    # By signal: the last turn in which the items that were taken keep it up.
    heard_until: Array[int]
    agents: list[Agent] = field(default_factory=list)
    # All agents but the scenery.
    movers: list[Agent] = field(default_factory=list)
    # By agent: the others on the board who are on its side, and who are against it.
    mates: list[list[Agent]] = field(default_factory=list)
    opponents: list[list[Agent]] = field(default_factory=list)
    are_sides_stale: bool = True
    turn: int = 0
    # All items, those of each cell, and how many are taken.
    items: list[Item] = field(default_factory=list)
    items_at: dict[Long, list[Item]] = field(default_factory=dict)
    taken: int = 0
    have_prey_won: bool = False
    # By cell and side: the turn in which that side last looked at it, or NONE. It is empty if
    # nobody keeps a search map.
    seen_at: Array[int] = field(default_factory=list)
    # In a game that keeps its own time: whether it ticks, and the grid's version on its last board.
    is_ticked: bool = False
    old_version: int = NONE
