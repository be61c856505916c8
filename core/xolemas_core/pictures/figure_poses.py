"""Puts a figure together for one moment: its headgear, its stride, its gaze and its expression."""

from typing import NamedTuple

from xolemas_core.model import Role
from xolemas_core.model.appearance import Figure, Reaction
from xolemas_core.model.costumes import Costume
from xolemas_core.pictures.figures import (
    BLACK,
    FIGURES,
    PLAIN_HUNTER,
    PLAIN_PREY,
    WHITE,
    FigureDrawing,
)
from xolemas_core.pictures.polygons import FigurePart, oval, stroke

CANVAS = 140
"""The side of a square that holds any figure with its headgear and its rim."""
RIM = 4
"""The width of the line round a figure's silhouette."""
_GLANCE = 4
_LIFT = 6


class FigurePose(NamedTuple):
    """All that decides a figure's shape."""

    figure: Figure | None
    is_hunter: bool
    """Without a figure, a hunter is square and any other round."""
    variant: int = 0
    faces_left: bool = False
    glance: int = 0
    """-1 to look up, and 1 to look down."""
    stride: int = 0
    """1 or -1 for the feet that are lifted, and 0 when it stands."""
    reaction: Reaction = Reaction.NONE

    @classmethod
    def of(cls, costume: Costume, side: Role) -> "FigurePose":
        """Return the pose of a character that stands still."""
        return cls(costume.appearance.figure, side is Role.HUNTER, costume.variant)

    def parts(self) -> list[FigurePart]:
        """Return the polygons to fill, from back to front."""
        plain = PLAIN_HUNTER if self.is_hunter else PLAIN_PREY
        drawing = FIGURES[self.figure] if self.figure else plain
        feet = (
            foot.moved(_LIFT, -_LIFT) if (-1) ** number == self.stride else foot
            for number, foot in enumerate(drawing.feet)
        )
        face = (*drawing.face, *self._eye(drawing, -1), *self._eye(drawing, 1))
        parts = [
            *feet,
            *drawing.body,
            *drawing.headgear[self.variant % len(drawing.headgear)],
            *(part.moved(0, self.glance * _GLANCE) for part in face),
        ]
        if self.faces_left:
            return [p._replace(outline=tuple((-x, y) for x, y in p.outline)) for p in parts]
        return parts

    def _eye(self, drawing: FigureDrawing, side: int) -> list[FigurePart]:
        size, reaction = drawing.eye_radius, self.reaction
        x, y = drawing.eyes[0] + side * size * 1.2, drawing.eyes[1]
        if reaction in (Reaction.PLEASED, Reaction.CAUGHT):
            arch = ((-0.7, 0.3), (0, -0.5)), ((0, -0.5), (0.7, 0.3))
            cross = ((-0.6, -0.6), (0.6, 0.6)), ((-0.6, 0.6), (0.6, -0.6))
            lines = arch if reaction is Reaction.PLEASED else cross
            ends = ([(x + dx * size, y + dy * size) for dx, dy in line] for line in lines)
            return [FigurePart(stroke(one, other, size / 2), drawing.lash) for one, other in ends]
        pupil, across, down = 0.6, 0.3 * (not self.glance), 0.42 * self.glance
        if reaction is Reaction.NOTICED:
            size, pupil = size * 1.2, 0.36
        elif reaction is Reaction.LOST:
            size, across, down = size * (1 + 0.18 * side), -0.3, -0.35
        return [
            FigurePart(oval(x, y, size, size * 1.12), WHITE),
            FigurePart(oval(x + across * size, y + down * size, size * pupil, size * pupil), BLACK),
        ]
