"""Best and mean fitness by generation, with recoaching marked."""

from PySide6.QtCore import Qt  # isort: skip (pyqtgraph uses whichever Qt is imported first)

import pyqtgraph as pg

from xolemas.jobs.snapshot import Snapshot
from xolemas.theme import Theme, faded


class FitnessPlot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, theme: Theme) -> None:
        super().__init__(enableMenu=False)
        self._theme = theme
        self.marks: dict[int, pg.InfiniteLine] = {}
        self.mean, self.best = pg.PlotCurveItem(antialias=True), pg.PlotCurveItem(antialias=True)
        self.catches = pg.ScatterPlotItem(symbol="o", size=8)
        for item in (self.mean, self.best, self.catches):
            self.addItem(item)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Fitness by generation")
        self.setMinimumHeight(60)
        self.getAxis("left").setWidth(52)
        self.getAxis("bottom").setHeight(20)
        for name in ("left", "bottom"):
            self.getAxis(name).setStyle(tickLength=0, maxTickLevel=0, tickTextOffset=5)
        self.getAxis("left").setGrid(255)
        self.getAxis("left").setZValue(-1000)
        self.getAxis("left").setTickDensity(1.5)
        self.getAxis("bottom").setTickDensity(1.5)
        theme.changed.connect(self._colour)
        self._colour()

    def _colour(self) -> None:
        colours = self._theme.colours
        self.setBackground(colours.panel)
        for name in ("left", "bottom"):
            self.getAxis(name).setPen(colours.line)
            self.getAxis(name).setTextPen(colours.muted)
        self.best.setPen(pg.mkPen(colours.hunter, width=2))
        self.mean.setPen(pg.mkPen(colours.learned, width=1, style=Qt.PenStyle.DashLine))
        self.catches.setBrush(faded(colours.prey, 1))
        self.catches.setPen(colours.panel)

    def show_run(self, snapshot: Snapshot) -> None:
        generations, best, mean = snapshot.curve.T
        self.best.setData(generations, best)
        self.mean.setData(generations, mean)
        at = [news.generation for news in snapshot.news]
        self.catches.setData(at, best[generations.searchsorted(at).clip(max=len(best) - 1)])
        last = min(snapshot.limit, max(2 * snapshot.generation, 200))
        self.setRange(
            xRange=(0, max(last, snapshot.generation)), yRange=(0, max(best.max(), mean.max(), 1) * 1.04), padding=0.015
        )
        for generation in self.marks.keys() - set(snapshot.marks):
            self.removeItem(self.marks.pop(generation))
        for generation in set(snapshot.marks) - self.marks.keys():
            pen = pg.mkPen(self._theme.colours.coached, width=2, style=Qt.PenStyle.DotLine)
            self.marks[generation] = pg.InfiniteLine(generation, pen=pen)
            self.addItem(self.marks[generation], ignoreBounds=True)
