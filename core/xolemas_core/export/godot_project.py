"""The files of an export for Godot 4: a project that plays, or an addon for the designer's own."""

import os
from collections.abc import Mapping
from pathlib import Path

from xolemas_core.export.folder_writing import edited_files, exported_names
from xolemas_core.export.godot.level_nodes import LevelNodes
from xolemas_core.export.godot.pictures import Pictures
from xolemas_core.export.godot.scene import level_record, scene_text
from xolemas_core.export.godot.values import constants, spelled
from xolemas_core.export.how_to import player_of
from xolemas_core.export.runtime_data import Data
from xolemas_core.export.targets import Export
from xolemas_core.export.team_summary import rules_in_words
from xolemas_core.files.shipped_scenarios import RESOURCES
from xolemas_core.model import Action, Scenario, Tactic, Team
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.player_wording import item_noun
from xolemas_core.model.rule_wording import verb_words

_ADDON = "addons/xolemas"
_PROJECT_FILE, _SCENE, _LEVEL_DATA = "project.godot", "main.tscn", "level/level_data.gd"
_DATA, _HOW_TO = "brain_data.gd", "HOW-TO.md"
_OWN_DATA = b'preload("brain_data.gd").DATA'
"""What `brain.gd` plays unless it is given data. The addon's copy always is."""
_SOURCES = {".gd", ".svg", ".tscn", ".godot"}
_NOTE = "# Written by XOLEMAS. Export again instead of editing it.\n"


def godot_files(
    scenario: Scenario, team: Team, data: Data, scripts: Mapping[str, bytes], folder: Path | None
) -> Export:
    """Return what to write into a folder, given the runtime, its data and the how-to."""
    files = dict(scripts)
    files[_DATA] += constants(WORDS=_team_words(scenario, team)).encode()
    addon = _resources(_ADDON, f"{_ADDON}/")
    addon[f"{_ADDON}/runtime.gd"] = scripts["brain.gd"].replace(_OWN_DATA, b"{}")
    if folder and (root := _project_of_others(folder)):
        return _addition(root, folder, files, addon)
    pictures = Pictures()
    project = _project(scenario, data, pictures)
    kept = _designers_files(folder, project) if folder else set()
    notes = [f"Your {_SCENE} is kept. It takes over changes of the level when it is next opened."]
    files |= addon | {name: content for name, content in project.items() if name not in kept}
    return Export(files, pictures.notes + notes * (_SCENE in kept))


def _resources(source: str, prefix: str = "") -> dict[str, bytes]:
    folder = RESOURCES / "godot" / source
    paths = (path for path in sorted(folder.rglob("*")) if path.suffix in _SOURCES)
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _team_words(scenario: Scenario, team: Team) -> Data:
    """What the addon needs besides the runtime's data. Characters are given by their numbers."""
    played, names = scenario.played_by(team), list(scenario.level.agents_by_name)
    return {
        "player": names.index(player_of(scenario).name),
        "idle": [names.index(agent.name) for agent in idle_agents(scenario, team)],
        "verbs": [verb_words(verb) for verb in (*Action, *Tactic)],
        "rules": [rules_in_words(played, agent) for agent in played.agents],
    }


def _project(scenario: Scenario, data: Data, pictures: Pictures) -> dict[str, bytes]:
    level, nodes = scenario.level, LevelNodes(scenario, data, pictures)
    title = scenario.name or "A game"
    words = {
        "title": title,
        "turns": level.turns,
        "can_prey_win": data["can_prey_win"],
        "item": item_noun(level, 1),
        "items": item_noun(level, 2),
    }
    files = _resources("project") | pictures.files
    files[_PROJECT_FILE] = files[_PROJECT_FILE].replace(b'"$NAME"', spelled(title).encode())
    files[_SCENE] = scene_text(nodes).encode()
    files[_LEVEL_DATA] = (_NOTE + constants(WORDS=words, LEVEL=level_record(nodes))).encode()
    return files


def _designers_files(folder: Path, project: Mapping[str, bytes]) -> set[str]:
    """Return the files of an exported project that are now the designer's, and stay as they are.

    Without a project in the folder, a file of the same name is somebody else's, which is an error.
    """
    if not _is_export(folder):
        return set()
    written_once = {name for name in (_PROJECT_FILE, _SCENE) if os.path.lexists(folder / name)}
    return written_once | set(edited_files(folder, project)) - {_LEVEL_DATA}


def _project_of_others(folder: Path) -> Path | None:
    """Return the Godot project that a folder is or lies in, unless it is an export itself."""
    folder = Path(os.path.realpath(folder))
    projects = (one for one in (folder, *folder.parents) if os.path.lexists(one / _PROJECT_FILE))
    root = next(projects, None)
    return None if root == folder and _is_export(folder) else root


def _is_export(folder: Path) -> bool:
    """The receipt may be gone, and somebody's own project may have a file of any name."""
    try:
        with (folder / _LEVEL_DATA).open("rb") as file:
            return file.readline().strip() == _NOTE.strip().encode()
    except OSError:
        return False


def _addition(
    root: Path, folder: Path, files: Mapping[str, bytes], addon: Mapping[str, bytes]
) -> Export:
    """Return the team's data and the addon, for somebody's own project. It takes only one addon."""
    if root == Path(os.path.realpath(folder)):
        # A game may use the scripts of an earlier export, and they must fit the new data.
        wanted = {_DATA} | exported_names(folder)
        own = {name: content for name, content in files.items() if name in wanted}
        own |= {f"{_ADDON}/{_HOW_TO}": files[_HOW_TO]}
    else:
        own = dict(files)
    has_addon = os.path.lexists(folder / _ADDON / "xolemas_team.gd")
    if not has_addon and (other := next(root.rglob(f"{_ADDON}/xolemas_team.gd"), None)):
        note = (
            f"Your Godot project has the addon already, in {other.parent}, so only the team was "
            f"added. Set the node's Team to the new {_DATA}."
        )
        return Export({n: content for n, content in own.items() if "/" not in n}, [note])
    note = "The addon and the team are in your Godot project. None of your own files was changed."
    return Export(own | dict(addon), [note])
