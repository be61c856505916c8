"""What the data file holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from xolemas_core.export.portable.primitives import Long

FORMAT = 2


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell, or an offset between two. y grows downwards."""

    x: int
    y: int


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
class Sap:
    """The action of a situation-action pair. Its situation is in the agent's features."""

    order: int
    place_x: int
    place_y: int
    # The signal that it raises, or NONE.
    raises: int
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
    is_exported: bool
    # An obstacle never moves. It is fixed if it has a start, and scenery if it acts as a wall.
    is_obstacle: bool
    is_fixed: bool
    is_scenery: bool
    # Whether it looks and listens.
    has_mind: bool
    actions: Sequence[int]
    steps: Sequence[int]
    # By action, in turns at a speed of 100.
    takes: Sequence[int]
    speed: int
    # In cells, or 0 if it is unlimited.
    sight: int
    # A probability, in units of CERTAIN.
    hesitation: Long
    # x, y and facing.
    start: Sequence[int]
    bodies: Sequence[Body]
    features: Sequence[Feature]
    saps: Sequence[Sap]
    graph: Graph


@dataclass(frozen=True, slots=True)
class Scenario:
    """A whole data file."""

    width: int
    height: int
    edges: str
    # Whether a prey is caught by touch. If not, it is caught when it cannot step.
    kills: bool
    cuts_corners: bool
    turns: int
    tile: Sequence[int]
    origin: Sequence[int]
    # How far beyond the map an anchor can matter.
    margin: int
    map: Sequence[str]
    # The cells that agents without contact walk to, in turn.
    search_points: Sequence[Cell]
    walker_count: int
    agents: Sequence[Traits]
