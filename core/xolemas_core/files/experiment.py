"""The results of an experiment as JSON and CSV."""

import csv
import io
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import write_output

if TYPE_CHECKING:
    from xolemas_core.study.experiment import ArmSummary

Row = dict[str, Any]
"""One arm under one choice of settings: `summary_data`, and then the settings that were varied."""

ARM_TITLES = {"learning": "Learning only", "coaching": "Coaching only", "both": "Both"}
PAPER_ONLY = ("min_saps", "survivors", "tournament", "crossover")
VARIABLE = ("learner", "fitness", "population", "generations", "max_saps", "games", *PAPER_ONLY)
"""The settings that bear on an experiment."""


def summary_data(scenario: str, summary: "ArmSummary", seed: int) -> Row:
    """Return the results of one arm under the field names of the JSON and the CSV."""
    turns_low, turns_high = summary.turns_interval or (None, None)
    return {
        "scenario": scenario,
        "arm": summary.arm.value,
        "runs": summary.runs,
        "success_rate": summary.success_rate,
        "success_low": summary.success_interval[0],
        "success_high": summary.success_interval[1],
        "mean_turns": summary.mean_turns,
        "turns_low": turns_low,
        "turns_high": turns_high,
        "mean_seconds": summary.mean_seconds,
        "seed": seed,
        "mean_games": summary.mean_games,
    }


def varied_in(row: Row) -> dict[str, Any]:
    """Return the settings that were varied, with their values in this row."""
    return {name: value for name, value in row.items() if name in VARIABLE}


def by_point(rows: list[Row]) -> list[list[Row]]:
    """Group the rows into the arms of one scenario under one choice of settings."""
    return [rows[first : first + len(ARM_TITLES)] for first in range(0, len(rows), len(ARM_TITLES))]


def save_csv(rows: list[Row], path: Path) -> None:
    """Write the rows as CSV that is safe to open in a spreadsheet."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    write_output(path, FileKind.RESULTS, text.getvalue())


def _cell(value: object) -> object:
    """A spreadsheet would run a text that begins like a formula."""
    return (
        f"'{value}"
        if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        else value
    )
