"""What the data file holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from xolemas_core.export.portable.primitives import Long

FORMAT = 6


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell, or an offset between two. y grows downwards."""

    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Zone:
    """A named rectangle of cells."""

    name: str
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class ItemGroup:
    """Some items of one kind."""

    # Its place among the scenario's kinds.
    kind: int
    # The signal that taking one puts up for the hunters' side, or NONE; and for how many turns.
    raises: int
    lasts: int
    # By item.
    xs: Sequence[int]
    ys: Sequence[int]


@dataclass(frozen=True, slots=True)
class Body:
    """An agent's shape in one facing."""

    cells: Sequence[Cell]
    # The Manhattan distance from the anchor to the farthest cell.
    span: int
    # Bodies with the same cells and steps are the same walker, and share their searches.
    walker: int


@dataclass(frozen=True, slots=True)
class Feature:
    """One number of an agent's situation, with its value in each of the agent's SAPs."""

    reading: int
    # The agent, direction or signal that it is about.
    subject: int
    weight: Long
    # After how many values it comes round again, or 0.
    period: int
    values: Sequence[int]
    is_uniform: bool


@dataclass(frozen=True, slots=True)
class Order:
    """All that a SAP or a rule tells its agent to do. What it leaves unsaid is NONE."""

    # An action or a tactic.
    verb: int
    # It names an agent, a zone, a kind of item, or else the place at place_x and place_y.
    target: int
    zone: int
    kind: int
    place_x: int
    place_y: int
    distance: int
    # The signal that it raises, and the mood that it leads to.
    raises: int
    becomes: int


@dataclass(frozen=True, slots=True)
class Rule:
    """What an agent does whenever some conditions hold. One that is empty or NONE always holds."""

    contacts: Sequence[int]
    heard: Sequence[int]
    mood: int
    # The zones that the agent and its quarry must be in.
    zone: int
    quarry_in: int
    # These four have the least and the most.
    taken: Sequence[int]
    mood_turns: Sequence[int]
    steps: Sequence[int]
    mate_steps: Sequence[int]
    # 1 if no teammate may be nearer to the quarry, and 0 if one must be.
    nearest: int
    # In cells.
    surrounded: int
    # Among several, the nearest SAP that has one of their verbs chooses.
    orders: Sequence[Order]


@dataclass(frozen=True, slots=True)
class Sap:
    """The action of a situation-action pair. Its situation is in the agent's features."""

    # Its place among the agent's orders.
    order: int
    reach: Long
    is_flaw: bool


@dataclass(frozen=True, slots=True)
class View:
    """The cues on which two situations must agree for a captured brain to match them."""

    cues: Sequence[int]
    # The weight of cases that it takes to be trusted.
    least: Long
    # Whether the board may be turned, and whether an action that would be lost may be drawn.
    turns: bool
    bumps: bool


@dataclass(frozen=True, slots=True)
class Graph:
    """A captured brain. Each edge is a move that the player was seen to make."""

    views: Sequence[View]
    actions: Sequence[int]
    weights: Sequence[Long]
    # The first of the edges that go on from each edge, and how many do.
    onward: Sequence[int]
    sequels: Sequence[int]
    # The cues of every edge, one edge after another.
    cues: Sequence[int]


@dataclass(frozen=True, slots=True)
class Traits:
    """All that never changes about an agent."""

    name: str
    role: str
    side: str
    brain: str
    # The brains that a mixed one is drawn from, in the order of their codes; or none.
    mix: Sequence[int]
    can_move: bool
    # Whether it has tactics, and senses no offsets.
    is_tactical: bool
    # An obstacle never moves. It is fixed if it has a start, and scenery if it acts as a wall.
    is_obstacle: bool
    is_fixed: bool
    is_scenery: bool
    is_small: bool
    # Whether it looks and listens.
    has_mind: bool
    keeps_search_map: bool
    # Whether the fewest steps may not be its quickest way, and whether that is for its body's sake.
    plans_ways: bool
    turns_to_fit: bool
    # Whether it may step straight back.
    reverses: bool
    # A prey runs from a hunter within so many steps, whatever it chose; or 0.
    bolts: int
    actions: Sequence[int]
    steps: Sequence[int]
    # By action, in turns at a speed of 100.
    takes: Sequence[int]
    # The least that any action but staying takes.
    quickest: int
    speed: int
    # In cells, or 0 if it is unlimited.
    sight: int
    # The signed square of the cosine of half its cone's width, in units of CONE_UNIT.
    cone: int
    # In steps.
    hearing: int
    # Whether its signals tell where its quarry is.
    tells: bool
    # A probability, in units of CERTAIN.
    hesitation: Long
    # x, y and facing.
    start: Sequence[int]
    bodies: Sequence[Body]
    moods: Sequence[str]
    patrol: Sequence[Cell]
    # The agent that it is like, or itself. In its features and orders, the two change places.
    model: int
    # The agent that holds its rules, orders, features and SAPs. If that is another, it has none.
    playbook: int
    rules: Sequence[Rule]
    # The different orders of its SAPs.
    orders: Sequence[Order]
    features: Sequence[Feature]
    saps: Sequence[Sap]
    graph: Graph


@dataclass(frozen=True, slots=True)
class Hierarchy:
    """Shortcuts across a large map, from which one walker's distances follow without a flood."""

    walker: int
    level_count: int
    # The number of its cells and links together.
    size: int
    # Up to so many steps, a flood is quicker.
    near: int
    # The cells that lie above many others.
    top: Sequence[int]
    # Each cell's level and links, in letters.
    blocks: Sequence[str]


@dataclass(frozen=True, slots=True)
class Scenario:
    """A whole data file."""

    width: int
    height: int
    edges: str
    # Whether a prey is caught by touch. If not, it is caught in the pen or, if that zone is NONE,
    # when it cannot step.
    kills: bool
    pen: int
    # To win, the prey take so many items, and then reach a zone or touch an agent, unless NONE.
    can_prey_win: bool
    needed: int
    exit_zone: int
    escort: int
    # What the prey play for, in words.
    prey_goal: str
    cuts_corners: bool
    turns: int
    tile: Sequence[int]
    origin: Sequence[int]
    # How far beyond the map an anchor can matter.
    margin: int
    # A wall is "#", and a digit is slow ground.
    map: Sequence[str]
    zones: Sequence[Zone]
    kinds: Sequence[str]
    items: Sequence[ItemGroup]
    # Whether any agent's choices depend on the time that has passed.
    has_minds: bool
    # An agent tells only of a quarry that was seen fewer turns ago.
    oldest_news: int
    # The cells that scripted brains without contact walk to, in turn.
    search_points: Sequence[Cell]
    agents: Sequence[Traits]
    hierarchies: Sequence[Hierarchy]
