"""One plot of a chart: a figure of each arm, with its interval, along a row of labels."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from xolemas_core.files.experiment import ARM_TITLES, Row
from xolemas_core.pictures.canvas import Box, Canvas, Spot

INK, MUTED, _GRID, _BAND = "#1b2230", "#566175", "#e2e7ef", "#f6f8fb"
_COLOURS = {"learning": "#CC79A7", "coaching": "#009E73", "both": "#0072B2"}


class Measure(NamedTuple):
    title: str
    keys: tuple[str, str, str]
    """Of the figure and the ends of its interval."""
    style: str
    ticks: Sequence[float]


def round_ticks(highest: float) -> list[float]:
    """From 0, in at most five whole steps."""
    power = 10 ** max(math.floor(math.log10(max(highest, 1) / 5)), 0)
    step = next(size * power for size in (1, 2, 5, 10) if 5 * size * power >= highest)
    return [index * step for index in range(max(math.ceil(highest / step), 1) + 1)]


def draw_marker(canvas: Canvas, arm: str, at: Spot) -> None:
    """Each arm has a shape as well as a colour."""
    (x, y), colour = at, _COLOURS[arm]
    if arm == "learning":
        canvas.polygon([(x, y - 6.5), (x + 6, y + 4.5), (x - 6, y + 4.5)], colour)
    elif arm == "coaching":
        canvas.box((x - 4.5, y - 4.5, x + 4.5, y + 4.5), colour)
    else:
        canvas.disc(at, 5.2, colour)


class Plot:
    def __init__(self, canvas: Canvas, box: Box, measure: Measure, labels: Sequence[str]) -> None:
        self._canvas, self._box, self._measure, self._labels = canvas, box, measure, labels
        self._slot = (box[2] - box[0]) / len(labels)

    def draw(self, points: Sequence[Sequence[Row]], caption: str, is_series: bool) -> None:
        """The points of a series are joined by lines."""
        for place in () if is_series else range(1, len(points), 2):
            self._canvas.box(
                (self._x(place - 0.5), self._box[1], self._x(place + 0.5), self._box[3]), _BAND
            )
        self._draw_axes(caption)
        for index, arm in enumerate(ARM_TITLES):
            aside = (index - 1) * min(self._slot / 3.6, 11 if is_series else 64)
            marks = [(self._x(place) + aside, arms[index]) for place, arms in enumerate(points)]
            if is_series:
                self._join(arm, marks)
            for x, row in marks:
                self._draw_mark(x, row, is_labelled=not is_series and self._slot >= 130)

    def _x(self, place: float) -> float:
        return self._box[0] + (place + 0.5) * self._slot

    def _y(self, value: float) -> float:
        _, top, _, bottom = self._box
        return bottom - (bottom - top) * min(max(value / self._measure.ticks[-1], 0), 1)

    def _draw_axes(self, caption: str) -> None:
        canvas, (left, top, right, bottom) = self._canvas, self._box
        canvas.text((left, top - 20), self._measure.title, 13, MUTED)
        for tick in self._measure.ticks:
            canvas.line([(left, self._y(tick)), (right, self._y(tick))], _GRID if tick else MUTED)
            canvas.text(
                (left - 8, self._y(tick)), format(tick, self._measure.style), 12, MUTED, "rm"
            )
        widest = max(canvas.width_of(label, 12) for label in self._labels) + 8
        stride = math.ceil(widest / self._slot) if len(self._labels) > 6 and caption else 1
        for place in range(0, len(self._labels), stride):
            canvas.text(
                (self._x(place), bottom + 18),
                self._labels[place],
                12,
                INK,
                "mm",
                stride * self._slot - 6,
            )
        canvas.text(((left + right) / 2, bottom + 38), caption, 12, MUTED, "mm")

    def _join(self, arm: str, marks: Sequence[tuple[float, Row]]) -> None:
        key = self._measure.keys[0]
        for pair in pairwise(marks):
            if all(row[key] is not None for _, row in pair):
                self._canvas.line([(x, self._y(row[key])) for x, row in pair], _COLOURS[arm], 2)

    def _draw_mark(self, x: float, row: Row, is_labelled: bool) -> None:
        canvas, colour, (value, low, high) = (
            self._canvas,
            _COLOURS[row["arm"]],
            map(row.get, self._measure.keys),
        )
        if value is None:
            return
        if low is not None and high is not None:
            canvas.line([(x, self._y(low)), (x, self._y(high))], colour, 1.25)
            for end in (end for end in (low, high) if 0 <= end <= self._measure.ticks[-1]):
                canvas.line([(x - 3.5, self._y(end)), (x + 3.5, self._y(end))], colour, 1.25)
        draw_marker(canvas, row["arm"], (x, self._y(value)))
        if is_labelled:
            y = max(self._y(value) - 9, self._box[1] + 9)
            canvas.text((x + 7, y), format(value, self._measure.style), 11, INK)
