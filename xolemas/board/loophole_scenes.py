"""How a loophole is drawn on the board."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from xolemas.board.camera import Camera
from xolemas.session.scene import RouteLine, Scene
from xolemas.theme import Colours, faded
from xolemas_core.model import Cell, Scenario
from xolemas_core.model.loopholes import Loophole


@dataclass(frozen=True)
class SpotOverlay:
    """A ring round the few cells on which a player is safe."""

    cells: frozenset[Cell]
    colour: str

    def paint(self, painter: QPainter, camera: Camera, colours: Colours, view: QRectF) -> None:
        """Paint a ring that stays easy to see where cells are small."""
        colour, radius = getattr(colours, self.colour), max(camera.scale * 0.8, 9)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), 2))
        painter.setBrush(faded(colour, 0.3))
        outline = QPainterPath()
        for cell in self.cells:
            ring = QPainterPath()
            ring.addEllipse(camera.centre(*cell), radius, radius)
            outline = outline.united(ring)
        painter.drawPath(outline)
        painter.restore()


def spot_overlay(loophole: Loophole, colour: str) -> SpotOverlay | None:
    """Return the ring of a loophole that is a spot."""
    return SpotOverlay(frozenset(loophole.cells), colour) if loophole.is_spot else None


def loophole_paths(loophole: Loophole, colour: str) -> tuple[RouteLine, ...]:
    """Return a dotted way to a loophole's spot or lap, and a bold lap or route."""
    cells = loophole.cells + loophole.cells[:1] * bool(loophole.approach)
    cells = () if loophole.is_spot else cells
    lines = RouteLine(loophole.approach, colour, True), RouteLine(cells, colour)
    return tuple(line for line in lines if len(set(line.cells)) > 1)


def loophole_scene(scenario: Scenario, loophole: Loophole, colour: str) -> Scene:
    """Return the board of a loophole's drill, with its paths."""
    return replace(
        Scene.of(scenario, loophole.drill.picture), paths=loophole_paths(loophole, colour)
    )
