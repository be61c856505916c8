"""The results of an experiment as JSON and CSV."""

import csv
import io
from pathlib import Path
from typing import TYPE_CHECKING

from xolemas_core.files.text import write_text

if TYPE_CHECKING:
    from xolemas_core.study.experiment import Summary


def summary_data(scenario: str, summary: "Summary", seed: int) -> dict[str, object]:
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


def save_csv(rows: list[dict[str, object]], path: Path) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    write_text(path, text.getvalue())


def _cell(value: object) -> object:
    """A spreadsheet would run a text that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
