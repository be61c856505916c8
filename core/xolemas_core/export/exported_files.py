"""The files of an export."""

from pathlib import Path

from xolemas_core.coaching.level_transfer import transplanted
from xolemas_core.export.godot_project import godot_files
from xolemas_core.export.how_to import how_to
from xolemas_core.export.literals import DIALECTS
from xolemas_core.export.runtime_data import Data, describe
from xolemas_core.export.runtimes import runtime_files
from xolemas_core.export.self_test_cases import SelfTestRecorder
from xolemas_core.export.targets import Export, ExportTarget
from xolemas_core.export.unity_package import unity_files
from xolemas_core.export.web.page import web_page
from xolemas_core.model import Scenario, Team

_SINGLE_BOARDS = 60
_TURNS_OF_GAMES = 150


def data_files(target: ExportTarget, data: Data, record: Data) -> dict[str, bytes]:
    """Return the files that hold a team and the answers of its self-test, by name."""
    dialect, contents = DIALECTS[target], {"brain_data": data, "self_test_data": record}
    return {
        name + dialect.suffix: dialect.document(content).encode()
        for name, content in contents.items()
    }


def export_for(
    folder: Path | None,
    scenario: Scenario,
    team: Team,
    target: ExportTarget,
    seed: int = 0,
    title: str = "",
) -> Export:
    """Return what to write into a folder, which may hold a game or an earlier export.

    The seed picks the export's games, and the title is the team's.
    """
    if target is ExportTarget.WEB:
        return web_page(scenario, team, seed)
    page = how_to(scenario, team, target, title)
    team = transplanted(scenario, team)
    data, key = describe(scenario, team, seed), SelfTestRecorder(scenario, team, seed)
    key.add_measures()
    key.add_games(_TURNS_OF_GAMES)
    key.add_boards(_SINGLE_BOARDS)
    files = runtime_files(target) | data_files(target, data, key.record)
    files["HOW-TO.md"] = page.encode()
    if target is ExportTarget.GDSCRIPT:
        return godot_files(scenario, team, data, files, folder)
    if target is ExportTarget.CSHARP:
        files = unity_files(scenario, team, data, files, folder)
    return Export(files, [])


def bundle(
    scenario: Scenario, team: Team, target: ExportTarget, seed: int = 0, title: str = ""
) -> dict[str, bytes]:
    """Return the files of an export into an empty folder, by name."""
    return export_for(None, scenario, team, target, seed, title).files
