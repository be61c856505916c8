"""The fitness, or how games end, by generation, with recoaching marked."""

from PySide6.QtCore import QEvent, Qt, Signal  # isort: skip (pyqtgraph uses whichever Qt is imported first)

import pyqtgraph as pg
from PySide6.QtGui import QKeyEvent, QMouseEvent

from xolemas.session.training.run_figures import FITNESS_LINES, CurveLine, curve_lines, shows_rates
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.theme import Colours, Theme, faded
from xolemas.widgets.basic_widgets import claims, tip
from xolemas.widgets.plots import Plot

_HELP = "Click to watch the best of a generation. You can go back to a dotted line."
_SNAP_PIXELS = 6
_PERCENTS = [(share, f"{share}%") for share in (0, 50, 100)]
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class FitnessPlot(Plot):
    """The learning curve, on which a generation can be picked for replay."""

    picked = Signal(int)
    """A generation."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "Fitness by generation")
        self.lines: tuple[CurveLine, ...] = FITNESS_LINES
        self.marks: dict[int, pg.InfiniteLine] = {}
        self.mean, self.best = pg.PlotCurveItem(antialias=True), pg.PlotCurveItem(antialias=True)
        self.breakthroughs = pg.ScatterPlotItem(symbol="o", size=9)
        for item in (self.mean, self.best, self.breakthroughs):
            self.addItem(item)
        self._stops: list[int] = []
        self._pick = pg.InfiniteLine(0)
        self._pick.hide()
        self.addItem(self._pick, ignoreBounds=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tip(_HELP))
        self.recolour()

    def colour_items(self, colours: Colours) -> None:
        """Colour the curves, the breakthroughs and the line of the pick."""
        self.mean.setVisible(len(self.lines) > 1)
        for item, line in zip((self.best, self.mean), self.lines, strict=False):
            style = Qt.PenStyle.DashLine if line.is_dashed else Qt.PenStyle.SolidLine
            width = 1 if line.is_dashed else 2
            item.setPen(pg.mkPen(getattr(colours, line.colour), width=width, style=style))
        self.breakthroughs.setBrush(faded(colours.prey, 1))
        self.breakthroughs.setPen(colours.panel)
        self._pick.setPen(pg.mkPen(colours.text, width=1))

    def show_pick(self, generation: int | None) -> None:
        """Draw a line at the generation that is picked, or hide it."""
        self._pick.setVisible(generation is not None)
        self._pick.setValue(generation or 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click near a recoaching mark is a click on it."""
        box = self.getViewBox()
        at = box.mapSceneToView(self.mapToScene(event.position().toPoint())).x()
        near = [
            mark for mark in self.marks if abs(mark - at) <= _SNAP_PIXELS * box.viewPixelSize()[0]
        ]
        if self._stops:
            self.picked.emit(
                min(
                    near,
                    key=lambda mark: abs(mark - at),
                    default=min(max(round(at), 1), self._stops[-1]),
                )
            )

    def event(self, event: QEvent) -> bool:
        return claims(event, *_STEPS) or bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (step := _STEPS.get(event.key())) and self._stops:
            here = self._pick.value() if self._pick.isVisible() else self._stops[-1] + 1
            onward = [stop for stop in self._stops[::step] if (stop - here) * step > 0]
            self.picked.emit(onward[0] if onward else min(here, self._stops[-1]))
        else:
            event.ignore()

    def show_run(self, snapshot: RunSnapshot) -> None:
        """Plot a run's curves, its breakthroughs and its recoaching marks."""
        self._stops = sorted(
            {
                snapshot.generation,
                *snapshot.marks,
                *(milestone.first for milestone in snapshot.milestones),
            }
        )
        has_rates = shows_rates(snapshot.scenario)
        if (curves := curve_lines(snapshot.scenario)) != self.lines:
            self.lines = curves
            self.getAxis("left").setTicks([_PERCENTS] if has_rates else None)
            self.recolour()
        generations, best, mean = snapshot.curve.T
        self.best.setData(generations, best)
        self.mean.setData(generations, mean)
        at = [one.generation for one in snapshot.breakthroughs]
        self.breakthroughs.setData(at, best[generations.searchsorted(at).clip(max=len(best) - 1)])
        lines = [f"Generation {one.generation:,}: {one.line}" for one in snapshot.breakthroughs]
        self.setToolTip("<br>".join(map(tip, [_HELP, *lines])))
        last = min(snapshot.limit, max(2 * snapshot.generation, 20))
        top = max(best.max(initial=1), mean.max(initial=1))
        self.setRange(
            xRange=(0, max(last, snapshot.generation)),
            yRange=(-8, 108) if has_rates else (0, top * 1.04),
            padding=0.015,
        )
        for generation in self.marks.keys() - set(snapshot.marks):
            self.removeItem(self.marks.pop(generation))
        for generation in set(snapshot.marks) - self.marks.keys():
            pen = pg.mkPen(self._theme.colours.coached, width=2, style=Qt.PenStyle.DotLine)
            self.marks[generation] = pg.InfiniteLine(generation, pen=pen)
            self.addItem(self.marks[generation], ignoreBounds=True)
