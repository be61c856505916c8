"""An object of a Tiled map or an entity of an LDtk level, before anything is made of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

Point = tuple[float, float]


class ObjectForm(Enum):
    """What an object is drawn as in its editor."""

    POINT = auto()
    AREA = auto()
    """A rectangle, an ellipse, a capsule or a polygon."""
    LINE = auto()
    SPRITE = auto()
    """A tile object, or an entity."""
    TEXT = auto()


@dataclass(frozen=True, eq=False)
class LevelObject:
    """One object with all that its template and its class give it.

    Positions are in the pixels of the level's `Grid`.
    """

    id: str
    """Tiled's id or LDtk's iid, which stays when the level is edited. Else layer and number."""
    layer: str
    """With its groups, parted by slashes."""
    form: ObjectForm
    outline: tuple[Point, ...]
    foot: Point
    """Where it stands: a point itself, a line's first point, a sprite's feet, an area's middle."""
    name: str = ""
    kind: str = ""
    """Its class, or else its tile's. In LDtk, the entity's identifier."""
    tags: tuple[str, ...] = ()
    properties: Mapping[str, str] = field(default_factory=dict)
    """Custom properties and fields. A member of a class is `physics.solid`."""
    references: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The ids of the objects that a property points to."""
    point_lists: Mapping[str, tuple[Point, ...]] = field(default_factory=dict)
    """LDtk's fields of points."""
    rotation: float = 0
    """In degrees, clockwise."""
    is_flipped: bool = False
    """From left to right."""
    is_hidden: bool = False
