"""What the plots have in common."""

from PySide6.QtCore import Qt  # isort: skip (pyqtgraph uses whichever Qt is imported first)

import pyqtgraph as pg

from xolemas.theme import Colours, Theme


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """The base of the themed plots.

    It stays where it is put, and has a grid in place of ticks. A subclass calls `recolour` once it
    has its items.
    """

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__(enableMenu=False)
        self._theme = theme
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(name)
        self.setMinimumHeight(60)
        self.getAxis("left").setWidth(52)
        self.getAxis("bottom").setHeight(20)
        for axis in map(self.getAxis, ("left", "bottom")):
            axis.setStyle(tickLength=0, maxTickLevel=0, tickTextOffset=5)
            axis.setTickDensity(1.5)
        self.getAxis("left").setGrid(255)
        self.getAxis("left").setZValue(-1000)
        theme.changed.connect(self.recolour)

    def recolour(self) -> None:
        """Apply the theme to the background, the axes and the items."""
        colours = self._theme.colours
        self.setBackground(colours.panel)
        for axis in map(self.getAxis, ("left", "bottom")):
            axis.setPen(colours.line)
            axis.setTextPen(colours.muted)
        self.colour_items(colours)

    def colour_items(self, colours: Colours) -> None:
        """Apply the theme to the subclass's own curves and dots."""
        raise NotImplementedError
