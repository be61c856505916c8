"""The Unity package of a C# export: a component, the runtime, and the team's data."""

import hashlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from xolemas_core.export.how_to import player_of
from xolemas_core.export.literals import DIALECTS
from xolemas_core.export.runtime_data import Data
from xolemas_core.export.runtimes import RUNTIMES
from xolemas_core.export.targets import ExportTarget
from xolemas_core.export.team_summary import rules_in_words
from xolemas_core.model import Scenario, Team

PACKAGE = "com.xolemas.team"
TEAM_DATA = f"{PACKAGE}/Resources/XolemasTeam.json"
_SOURCES = RUNTIMES / ExportTarget.CSHARP / "unity"


def unity_files(
    scenario: Scenario, team: Team, data: Data, export: Mapping[str, bytes], folder: Path | None
) -> dict[str, bytes]:
    """Return the files of a C# export and its package. Only `TEAM_DATA` there depends on the team.

    Unity may rewrite a .meta file, so one that is in the folder already is left to it.
    """
    played = scenario.played_by(team)
    words = {
        "player": scenario.agents.index(player_of(scenario)),
        "rules": [rules_in_words(played, agent) for agent in played.agents],
    }
    package = {
        f"{PACKAGE}/{path.relative_to(_SOURCES).as_posix()}": path.read_bytes()
        for path in sorted(_SOURCES.rglob("*"))
        if path.is_file()
    }
    package[f"{PACKAGE}/Runtime/Brain.cs"] = export["Brain.cs"]
    package[TEAM_DATA] = DIALECTS[ExportTarget.CSHARP].document(data | {"words": words}).encode()
    folders = {str(PurePosixPath(name).parent) for name in package} - {PACKAGE}
    metas = {
        f"{name}.meta": _meta(name, name in folders)
        for name in (*sorted(folders), *package)
        if not (folder and (folder / f"{name}.meta").exists())
    }
    return {**export, **package, **metas}


def _meta(name: str, is_folder: bool) -> bytes:
    """Unity ignores an asset without one in a package from git, and scenes refer to its GUID."""
    guid = hashlib.sha256(name.encode()).hexdigest()[:32]
    return (f"fileFormatVersion: 2\nguid: {guid}\n" + "folderAsset: yes\n" * is_folder).encode()
