"""The results of an experiment as a picture: success and turns, side by side."""

import io
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from xolemas_core.files.experiment import ARM_TITLES, Row, by_point, varied_in
from xolemas_core.files.kinds import FileKind
from xolemas_core.files.outputs import write_output
from xolemas_core.pictures.canvas import Canvas
from xolemas_core.pictures.plot import INK, MUTED, Measure, Plot, draw_marker, round_ticks

_WIDTH, _HEAD, _PLOT = 1000, 48, 210
_SCENARIOS_A_STRIP = 3
_MOST_SHARP_STRIPS = 12
_SUCCESS = Measure(
    "Runs that succeed",
    ("success_rate", "success_low", "success_high"),
    ".0%",
    (0, 0.25, 0.5, 0.75, 1),
)


class Strip(NamedTuple):
    """A pair of plots."""

    title: str
    setting: str
    """The one that runs along them; with none, scenarios do."""
    points: list[list[Row]]


def strips_of(rows: list[Row]) -> list[Strip]:
    """The setting with the most values runs along the plots. The others, and the scenarios, get a strip each."""
    points, names = by_point(rows), list(varied_in(rows[0]))
    if not names:
        firsts = range(0, len(points), _SCENARIOS_A_STRIP)
        return [Strip("", "", points[first : first + _SCENARIOS_A_STRIP]) for first in firsts]
    along = max(names, key=lambda name: len({row[name] for row in rows}))
    strips, repeats = dict[tuple[str, int], Strip](), Counter[tuple[str, object]]()
    for arms in points:
        title = " · ".join(
            [arms[0]["scenario"], *(f"{name} {arms[0][name]}" for name in names if name != along)]
        )
        repeats[title, arms[0][along]] += 1  # two scenarios may have one name
        strips.setdefault(
            (title, repeats[title, arms[0][along]]), Strip(title, along, [])
        ).points.append(arms)
    return list(strips.values())


def draw_chart(rows: list[Row]) -> Image.Image:
    # The interval of two or three successes can be so wide that it would flatten all else.
    ticks = round_ticks(
        max(min(row["turns_high"] or _turns(row), 1.4 * _turns(row)) for row in rows)
    )
    turns = Measure(
        "Turns to a catch, in those runs", ("mean_turns", "turns_low", "turns_high"), ",.0f", ticks
    )
    strips = strips_of(rows)
    sharpness = 2 if len(strips) <= _MOST_SHARP_STRIPS else 1
    parts = [
        _head(rows[0]).picture(sharpness),
        *(_strip(strip, turns).picture(sharpness) for strip in strips),
    ]
    chart, top = Image.new("RGB", (parts[0].width, sum(part.height for part in parts))), 0
    for part in parts:
        chart.paste(part, (0, top))
        top += part.height
    return chart


def save_chart(rows: list[Row], path: Path) -> Path | None:
    """Returns the copy that was kept of the picture that it replaces."""
    data = io.BytesIO()
    draw_chart(rows).save(data, "PNG")
    return write_output(path, FileKind.PICTURE, data.getvalue())


def _turns(row: Row) -> float:
    return float(row["mean_turns"] or 0)


def _head(row: Row) -> Canvas:
    canvas, x = Canvas(_WIDTH, _HEAD, "white", 4), 30.0
    for arm, title in ARM_TITLES.items():
        draw_marker(canvas, arm, (x, 28))
        canvas.text((x + 13, 28), title, 13, INK)
        x += canvas.width_of(title, 13) + 46
    facts = (
        f"{row['runs']:,} run{'s' * (row['runs'] != 1)} an arm · seed {row['seed']} · 95% intervals"
    )
    canvas.text((_WIDTH - 24, 28), facts, 12, MUTED, "rm")
    return canvas


def _strip(strip: Strip, turns: Measure) -> Canvas:
    title, setting, points = strip
    is_series = bool(setting) and not isinstance(points[0][0][setting], str)
    points = sorted(points, key=lambda arms: arms[0][setting]) if is_series else points
    labels = [str(arms[0][setting or "scenario"]) for arms in points]
    above, below = 66 if title else 38, 54 if setting else 38
    canvas = Canvas(_WIDTH, above + _PLOT + below, "white", 4)
    canvas.text((24, 18), title, 16, INK, room=_WIDTH - 48)
    for measure, left, right in ((_SUCCESS, 66, 484), (turns, 558, _WIDTH - 24)):
        Plot(canvas, (left, above, right, above + _PLOT), measure, labels).draw(
            points, setting, is_series
        )
    if not any(_turns(row) for arms in points for row in arms):
        canvas.text((767, above + _PLOT / 2), "No run succeeded", 13, MUTED, "mm")
    return canvas
