"""An acting graph that can be panned, zoomed and picked from."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal  # isort: skip (pyqtgraph uses the Qt that is imported first)

from typing import Any

import pyqtgraph as pg
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath, QTransform

from xolemas.modes.play.graph_layout import IndexedGraph
from xolemas.modes.play.graph_painting import SMALLEST_PICTURE, edge_path, paint_edge, paint_node
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import claims, tip
from xolemas_core.levels.art.source import LevelLook, look_of
from xolemas_core.model import Agent, Double, Scenario, World
from xolemas_core.model.costumes import Costumes, costumes_of

_ACROSS, _DOWN = 1.62, 1.42
"""From one node to the next, in nodes."""
_MOST_EDGES_DRAWN = 3000
_GRAB_PIXELS = 14
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class _Drawing(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.graph = IndexedGraph(Double(""))
        self.bounds = QRectF()
        self.boxes: dict[int, QRectF] = {}
        self.alike: list[int] = []
        self.agents: tuple[Agent, ...] = ()
        self.costumes = Costumes()
        self.art: dict[World, LevelLook | None] = {}
        """A double may also have situations from other levels, which are drawn plain."""
        self.node: int | None = None
        self.edge: int | None = None

    def boundingRect(self) -> QRectF:
        return self.bounds.adjusted(-1, -1, 1, 1)

    def figures(
        self, transform: QTransform, window: QRectF
    ) -> tuple[dict[int, QRectF], dict[int, QPainterPath]]:
        """The nodes and the edges that are in view, in pixels."""
        boxes = {node: transform.mapRect(box) for node, box in self.boxes.items()}
        seen = {
            node: box
            for node, box in boxes.items()
            if window.adjusted(-box.width(), -box.width(), 0, 0).intersects(box)
        }
        edges = (
            item
            for node in (seen if len(seen) <= _MOST_EDGES_DRAWN else ())
            for item in enumerate(self.graph.leaving[node])
        )
        return seen, {
            edge: edge_path(self.graph.double.edges[edge], place, boxes) for place, edge in edges
        }

    def paint(self, painter: QPainter, *_: Any) -> None:
        (boxes, paths) = self.figures(painter.transform(), QRectF(painter.window()))
        double = self.graph.double
        colours, font = self._theme.colours, painter.font()
        side = next((box.width() for box in boxes.values()), 0)
        font.setPixelSize(10)
        painter.resetTransform()
        painter.setFont(font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, side >= SMALLEST_PICTURE)
        for node, box in boxes.items():
            title = f"Similar: {node + 1}" if node in self.alike else f"{node + 1}"
            paint_node(
                painter,
                box,
                double.nodes[node],
                title,
                self.agents,
                self.costumes,
                self.art.get(double.nodes[node].stage.world),
                colours,
                node == self.node,
            )
        for edge in sorted(paths, key=lambda edge: edge == self.edge):
            paint_edge(painter, paths[edge], double.edges[edge], side, colours, edge == self.edge)


class GraphView(pg.PlotWidget):  # type: ignore[misc]
    """A view of a double's graph that pans, zooms and reports what is clicked."""

    picked = Signal(int, object)
    """A node, and one of its edges or None."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(enableMenu=False)
        self.drawing = _Drawing(theme)
        self.addItem(self.drawing)
        self.hideButtons()
        for axis in ("left", "bottom"):
            self.hideAxis(axis)
        self.getViewBox().setAspectLocked()
        self.getViewBox().invertY()
        self.getViewBox().sigResized.connect(self.fit)
        self.setAccessibleName("Map of the double's moves")
        self.setToolTip(
            tip(
                "A picture is a situation, and an arrow a move made in it. Click one to edit it. "
                "The wheel zooms."
            )
        )
        self.scene().sigMouseClicked.connect(self._click)
        theme.changed.connect(lambda: self.setBackground(theme.colours.panel))
        self.setBackground(theme.colours.panel)

    def show_graph(
        self,
        graph: IndexedGraph,
        scenario: Scenario,
        node: int | None,
        edge: int | None,
        is_whole: bool,
    ) -> None:
        """Show a graph, whole or round a node, with that node and an edge lit.

        The view stays where it is unless the drawing changes its extent.
        """
        drawing = self.drawing
        places, drawing.alike = (
            (graph.whole(), []) if is_whole or node is None else graph.around(node)
        )
        drawing.prepareGeometryChange()
        drawing.graph = graph
        drawing.agents, drawing.costumes = scenario.agents, costumes_of(scenario)
        drawing.art = {scenario.world: look_of(scenario)}
        drawing.node = node
        drawing.edge = edge
        drawing.boxes = {
            node: QRectF(x * _ACROSS, y * _DOWN, 1, 1) for node, (x, y) in places.items()
        }
        columns, rows = zip(*places.values(), (1, 1), (0, 0 if is_whole else -1), strict=True)
        bounds = QRectF(
            QPointF(min(columns) * _ACROSS, min(rows) * _DOWN - 0.15),
            QPointF(max(columns) * _ACROSS + 1.4, max(rows) * _DOWN + 1.05),
        )
        if bounds != drawing.bounds:
            drawing.bounds = bounds
            self.fit()
        drawing.update()

    def fit(self) -> None:
        """Zoom to all that is drawn."""
        if not self.drawing.bounds.isEmpty():
            self.setRange(self.drawing.bounds, padding=0.015)

    def figures(self) -> tuple[dict[int, QRectF], dict[int, QPainterPath]]:
        """Return the boxes of the nodes and the curves of the edges in view, in pixels."""
        self.getViewBox().updateMatrix()  # pyqtgraph puts that off until it paints
        return self.drawing.figures(self.drawing.sceneTransform(), QRectF(self.rect()))

    def _click(self, event: Any) -> None:
        (boxes, paths), point = self.figures(), event.scenePos()
        gaps = {
            edge: (path.pointAtPercent(0.42) - point).manhattanLength()
            for edge, path in paths.items()
        }
        if nodes := [node for node, box in boxes.items() if box.contains(point)]:
            self.picked.emit(nodes[0], None)
        elif gaps and gaps[edge := min(gaps, key=gaps.__getitem__)] <= _GRAB_PIXELS:
            self.picked.emit(self.drawing.graph.double.edges[edge].source, edge)

    def event(self, event: QEvent) -> bool:
        return claims(event, *_STEPS) or bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right go through the edges in their order."""
        edges, edge = self.drawing.graph.double.edges, self.drawing.edge
        if (step := _STEPS.get(event.key())) and edges:
            edge = 0 if edge is None else min(max(edge + step, 0), len(edges) - 1)
            self.picked.emit(edges[edge].source, edge)
        else:
            event.ignore()
