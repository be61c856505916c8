"""The fixtures of the Unity package's tests."""

import pytest

from tests.exports.runtimes import samples
from tests.exports.unity_scene import (
    EDITOR,
    HALL,
    Scene,
    build_player,
    export,
    level,
    position,
)
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.unity_package import unity_files
from xolemas_core.model import Team


@pytest.fixture(scope="session")
def unity_player(tmp_path_factory):
    """The package and the how-to's script, built as for the editor."""
    folder = tmp_path_factory.mktemp("unity")
    export(folder, level())
    (folder / "Referee.cs").write_text(samples(folder, "csharp")[0], "utf-8")
    return build_player(folder, folder / "build", EDITOR, folder / "Referee.cs")


@pytest.fixture
def open_scene(unity_player, tmp_path):
    """Follows the how-to: a tilemap, characters, and a player who is named "Player"."""
    scenes = []

    def opened(scenario, rows=HALL, cells=None, hero=(7, 2), team=None, command=unity_player):
        data = describe(scenario, team := team or Team())
        write_folder(tmp_path, unity_files(scenario, team, data, {"Brain.cs": b""}, tmp_path))
        scenes.append(scene := Scene(command, tmp_path))
        if rows:
            scene.add_tilemap(rows)
        scene.add_characters({"Guard": (1, 2)} if cells is None else cells)
        if hero:
            scene("Add", "Player", position(*hero), None)
            scene.set(player="Player")
        return scene

    yield opened
    for scene in scenes:
        scene.close()
