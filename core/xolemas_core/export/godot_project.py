"""The files of an export for Godot 4: a project that plays, and an addon for other projects."""

from collections.abc import Mapping
from pathlib import Path

from xolemas_core.export.runtime_data import Data
from xolemas_core.model import Scenario, Team


def godot_files(
    scenario: Scenario, team: Team, data: Data, scripts: Mapping[str, bytes], folder: Path | None
) -> dict[str, bytes]:
    """Return what to write into a folder, given the runtime, its data and the how-to."""
    return dict(scripts)
