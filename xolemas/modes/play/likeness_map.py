"""The map on which players with like styles lie near each other."""

from xolemas.widgets.plots import Plot  # isort: skip (it imports Qt before pyqtgraph)

import math
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg

from xolemas.modes.play.player_kinds import KIND_LOOKS
from xolemas.theme import Colours, Theme, faded
from xolemas.widgets.basic_widgets import tip

if TYPE_CHECKING:
    from xolemas_core.study.likeness import StyleSimilarity


class LikenessMap(Plot):
    """A scatter plot on which players with like styles lie near each other."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "Map of styles")
        self.found: StyleSimilarity | None = None
        self.dots = {
            kind: pg.ScatterPlotItem(symbol=symbol, size=16 if symbol == "star" else 11)
            for kind, (symbol, _, _) in KIND_LOOKS.items()
        }
        self._numbers: list[pg.TextItem] = []
        self._key = pg.LegendItem(verSpacing=-4, labelTextSize="8pt", offset=(-2, 2))
        self._key.setParentItem(self.getViewBox())
        for kind, dots in self.dots.items():
            self.addItem(dots)
            self._key.addItem(dots, KIND_LOOKS[kind].name)
        for axis in ("left", "bottom"):
            self.hideAxis(axis)
        self.setAspectLocked()
        self.setToolTip(
            tip("The nearer two are, the more alike they play. The numbers are those of the table.")
        )
        self.recolour()

    def colour_items(self, colours: Colours) -> None:
        """Colour the dots and the key by the kind of player."""
        self.setBackground(colours.board)
        for (_, name), (_, token, _), dots in zip(
            self._key.items, KIND_LOOKS.values(), self.dots.values(), strict=True
        ):
            dots.setBrush(faded(getattr(colours, token), 0.9))
            dots.setPen(colours.board)
            name.setText(name.text, color=colours.muted)
        self.show_likeness(self.found)

    def show_likeness(self, found: "StyleSimilarity | None") -> None:
        """Plot a numbered dot for each player, or clear the map."""
        self.found = found
        points, kinds = (
            (found.points, [one.kind for one in found.players]) if found else (np.zeros((0, 2)), [])
        )
        for kind, dots in self.dots.items():
            dots.setData(*points[[other == kind for other in kinds]].reshape(-1, 2).T)
        for number in self._numbers:
            self.removeItem(number)
        # Those that play alike stand on one spot, so each number takes another side of its dot.
        sides = [
            (0.5 - math.cos(2.4 * n), 0.5 + 0.9 * math.sin(2.4 * n)) for n in range(len(points))
        ]
        self._numbers = [
            pg.TextItem(str(n), self._theme.colours.text, anchor=side)
            for n, side in enumerate(sides, 1)
        ]
        for number, point in zip(self._numbers, points, strict=True):
            number.setPos(*point)
            self.addItem(number)
        if found:
            (left, bottom), (right, top) = points.min(axis=0) - 0.05, points.max(axis=0) + 0.05
            self.setRange(
                xRange=(left, right + 0.35 * (right - left)), yRange=(bottom, top), padding=0.1
            )
