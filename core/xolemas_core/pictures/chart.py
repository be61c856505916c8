"""The results of an experiment as a picture: success and turns, side by side.

Importing Matplotlib is slow, so import this module only when a chart is wanted.
"""

import io
import math
import threading
import warnings
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter
from PIL import Image

from xolemas_core.files.experiment import ARM_TITLES, Row, by_point, varied_in
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import write_output

_INCHES_WIDE = 10
_SCENARIOS_A_STRIP = 3
_MOST_SHARP_STRIPS = 12
_MOST_TICKS = 10
_SUCCESS = ("success_rate", "success_low", "success_high")
_PREY_WINS = ("prey_win_rate", "prey_win_low", "prey_win_high")
_TURNS = ("mean_turns", "turns_low", "turns_high")
_COLOURS = {"learning": "#CC79A7", "coaching": "#009E73", "both": "#0072B2"}
_MARKERS = {"learning": "^", "coaching": "s", "both": "o"}
_FONTS = ("DejaVu Sans", "Segoe UI", "Arial Unicode MS", "Microsoft YaHei", "Noto Sans CJK JP")
_STYLE = {
    "text.parse_math": False,  # a name may hold dollar signs
    "font.family": [name for name in _FONTS if name in fontManager.get_font_names()],
    "font.size": 9,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 9,
    "axes.titlesize": 10,
    "grid.color": "#e2e7ef",
}
_drawing = threading.Lock()
"""Matplotlib's style is global, so one thread draws at a time."""


class SuccessAndTurnsPlots(NamedTuple):
    """One row of the chart: a plot of success and a plot of turns."""

    title: str
    setting: str
    """The one that runs along them; with none, scenarios do."""
    points: list[list[Row]]


def strips_of(rows: list[Row]) -> list[SuccessAndTurnsPlots]:
    """Split the rows into strips.

    The setting with the most values runs along the plots. Each scenario, and each combination of
    the other settings, gets a strip.
    """
    points, names = by_point(rows), list(varied_in(rows[0]))
    if not names:
        firsts = range(0, len(points), _SCENARIOS_A_STRIP)
        return [
            SuccessAndTurnsPlots("", "", points[first : first + _SCENARIOS_A_STRIP])
            for first in firsts
        ]
    along = max(names, key=lambda name: len({row[name] for row in rows}))
    strips, repeats = dict[tuple[str, int], SuccessAndTurnsPlots](), Counter[tuple[str, object]]()
    for arms in points:
        title = " · ".join(
            [arms[0]["scenario"], *(f"{name} {arms[0][name]}" for name in names if name != along)]
        )
        repeats[title, arms[0][along]] += 1  # two scenarios may have one name
        strips.setdefault(
            (title, repeats[title, arms[0][along]]), SuccessAndTurnsPlots(title, along, [])
        ).points.append(arms)
    return list(strips.values())


def draw_chart(rows: list[Row]) -> Image.Image:
    """Draw the legend, and below it each strip. It needs no display, and works on any thread."""
    strips = strips_of(rows)
    dpi = 200 if len(strips) <= _MOST_SHARP_STRIPS else 100
    # The interval of two or three successes can be so wide that it would flatten all else.
    most_turns = max(min(row["turns_high"] or _turns(row), 1.4 * _turns(row)) for row in rows)
    with _drawing, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        parts = [_pixels(_legend(rows[0]), dpi)]
        parts += [_pixels(_strip_figure(strip, most_turns), dpi) for strip in strips]
    chart = Image.new("RGB", (parts[0].width, sum(part.height for part in parts)))
    top = 0
    for part in parts:
        chart.paste(part, (0, top))
        top += part.height
    return chart


def save_chart(rows: list[Row], path: Path) -> Path | None:
    """Write the chart as a PNG, and return the copy that was kept of a picture it replaces."""
    data = io.BytesIO()
    draw_chart(rows).save(data, "PNG")
    return write_output(path, FileKind.PICTURE, data.getvalue())


def _turns(row: Row) -> float:
    return float(row["mean_turns"] or 0)


def _pixels(figure: Figure, dpi: int) -> Image.Image:
    figure.set_dpi(dpi)
    data, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, data).convert("RGB")


def _one_line(text: str, longest: int) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:longest])
    return shown + "…" * (len(text) > longest)


def _legend(row: Row) -> Figure:
    figure = Figure((_INCHES_WIDE, 0.5))
    handles = [
        Line2D([], [], color=_COLOURS[arm], marker=_MARKERS[arm], linestyle="", label=title)
        for arm, title in ARM_TITLES.items()
    ]
    figure.legend(handles=handles, loc="center left", ncols=len(handles), frameon=False)
    runs = f"{row['runs']:,} run{'s' * (row['runs'] != 1)} an arm"
    figure.text(0.98, 0.5, f"{runs} · seed {row['seed']} · 95% intervals", ha="right", va="center")
    return figure


def _strip_figure(strip: SuccessAndTurnsPlots, most_turns: float) -> Figure:
    title, setting, points = strip
    is_series = bool(setting) and not isinstance(points[0][0][setting], str)
    if is_series:
        points = sorted(points, key=lambda arms: arms[0][setting])
    labels = [str(arms[0][setting or "scenario"]) for arms in points]
    ticks = range(0, len(points), math.ceil(len(points) / _MOST_TICKS))
    shown = [_one_line(labels[tick], max(54 // len(ticks), 7)) for tick in ticks]

    figure = Figure((_INCHES_WIDE, 3.3))
    figure.subplots_adjust(0.065, 0.15, 0.98, 0.8 if title else 0.88, wspace=0.17)
    figure.text(0.02, 0.93, _one_line(title, 110), size=12)
    success, turns = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)
    # Where the prey can win, a run seldom catches in every game, so success would say little.
    can_win = all(row.get(_PREY_WINS[0]) is not None for arms in points for row in arms)
    share = "Games that the prey win (lower is better)" if can_win else "Runs that succeed"
    success.set(title=share, ylim=(0, 1))
    success.yaxis.set_major_formatter(PercentFormatter(1))
    runs = "runs that succeed" if can_win else "those runs"
    turns.set(title=f"Turns to a catch, in {runs}", ylim=(0, max(1.05 * most_turns, 1)))
    turns.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    for axes, keys in ((success, _PREY_WINS if can_win else _SUCCESS), (turns, _TURNS)):
        axes.set(xlabel=setting, xlim=(-0.5, len(points) - 0.5))
        axes.set_xticks(ticks, shown)
        _plot_arms(axes, points, keys, is_series)
    if not any(_turns(row) for arms in points for row in arms):
        turns.text(0.5, 0.5, "No run succeeded", ha="center", transform=turns.transAxes)
    return figure


def _plot_arms(
    axes: Axes, points: list[list[Row]], keys: tuple[str, str, str], is_series: bool
) -> None:
    """Plot each arm's values with their intervals. A series is joined; others are labelled."""
    for index, arm in enumerate(ARM_TITLES):
        rows = [arms[index] for arms in points]
        xs = [place + (index - 1) * (0.1 if is_series else 0.27) for place in range(len(rows))]
        values, lows, highs = (
            [math.nan if row[key] is None else row[key] for row in rows] for key in keys
        )
        axes.vlines(xs, lows, highs, colors=_COLOURS[arm], linewidth=1)
        style = _MARKERS[arm] + "-" * is_series
        axes.plot(xs, values, style, color=_COLOURS[arm], clip_on=False, zorder=3)
        for x, value in zip(xs, values, strict=True):
            if not is_series and not math.isnan(value):
                label = format(value, ",.0f" if keys == _TURNS else ".0%")
                rise = -10 if value > 0.95 * axes.get_ylim()[1] else 3
                axes.annotate(label, (x, value), (4, rise), textcoords="offset points", size=8)
