"""What a sweep is to run: scenarios, under every combination of the settings that are varied."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from xolemas_core.files.experiment import ARM_TITLES, PAPER_ONLY, VARIABLE
from xolemas_core.files.file_value import FileValue, suggestion
from xolemas_core.files.settings import read_assignments, with_changes
from xolemas_core.model import LearnerKind, Scenario

MOST_COMBINATIONS = 256

Grid = Mapping[str, Sequence[Any]]
"""The values of each setting that is varied."""


class SweepPoint(NamedTuple):
    """One scenario under one combination of the varied settings."""

    scenario: Scenario
    varied: dict[str, Any]
    source: str
    """What to name in an error."""


class SweepPlan(NamedTuple):
    """The points of a sweep, and how many runs each arm gets at each."""

    points: Sequence[SweepPoint]
    runs: int
    seed: int | None
    """None leaves it to the journal."""

    @property
    def size(self) -> int:
        """The number of runs in all."""
        return len(self.points) * len(ARM_TITLES) * self.runs


def read_grid(texts: Iterable[str], source: str) -> Grid:
    """Read the settings to vary from texts such as `population=50,100`."""
    grid: dict[str, list[Any]] = {}
    for text in texts:
        blamed = FileValue(text, source)
        name, _, listed = (part.strip() for part in text.partition("="))
        if not (words := listed.replace(",", " ").split()):
            blamed.expected("NAME=VALUE,VALUE")
        if name not in VARIABLE:
            blamed.fail(f'"{name}" cannot be varied; {suggestion(name, VARIABLE)}')
        if name in grid:
            blamed.fail(f'"{name}" is varied twice; list its values together')
        grid[name] = list(
            dict.fromkeys(read_assignments([f"{name}={word}"], source)[name] for word in words)
        )
    if (count := math.prod(map(len, grid.values()))) > MOST_COMBINATIONS:
        FileValue(grid, source).fail(
            f"there are {count:,} combinations; the limit is {MOST_COMBINATIONS}"
        )
    return grid


def lay_out(
    scenario: Scenario, grid: Grid, fixed: Mapping[str, Any], source: str = ""
) -> list[SweepPoint]:
    """Return a point for each combination in the grid; the last setting changes fastest.

    `fixed` settings hold wherever the grid says nothing.
    """
    blamed = FileValue(grid, source)
    choices = (dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values()))
    points = [
        SweepPoint(with_changes(scenario, {**fixed, **varied}, blamed), varied, source)
        for varied in choices
    ]
    if "fitness" in grid and scenario.level.has_objectives:
        blamed.fail('learning follows the objectives, so varying "fitness" would change nothing')
    idle = [name for name in grid if name in PAPER_ONLY]
    if idle and all(point.scenario.settings.learner is not LearnerKind.PAPER for point in points):
        blamed.fail(
            f'only the paper\'s learner has "{idle[0]}", so varying it would change nothing'
        )
    return points
