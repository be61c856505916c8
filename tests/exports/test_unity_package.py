"""The Unity package: its files, its how-to, and how it fits a team to a scene."""

import json
import random
import re
import tomllib
from pathlib import Path

import pytest

from tests import mazes
from tests.exports.kinds import random_team
from tests.exports.unity_scene import (
    ROOMS,
    THIEF,
    cell,
    export,
    level,
    position,
)
from tests.scenarios import agent, shipped
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.how_to import player_of
from xolemas_core.export.targets import ExportTarget
from xolemas_core.export.unity_package import PACKAGE, TEAM_DATA
from xolemas_core.model import Team


def test_the_package_has_a_manifest_an_assembly_and_a_meta_file_for_every_asset():
    files = bundle(level(), Team(), ExportTarget.CSHARP)
    manifest = json.loads(files[f"{PACKAGE}/package.json"])
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert (manifest["name"], manifest["version"]) == (PACKAGE, project["version"])
    assert json.loads(files[f"{PACKAGE}/Runtime/Xolemas.Team.asmdef"])["name"] == "Xolemas.Team"
    inside = {name for name in files if name.startswith(PACKAGE)}
    metas = {name for name in inside if name.endswith(".meta")}
    assets = inside - metas | {f"{PACKAGE}/Runtime", f"{PACKAGE}/Resources"}
    assert metas == {f"{name}.meta" for name in assets}
    assert len({re.search(rb"guid: ([0-9a-f]{32})\n", files[name])[1] for name in metas}) == len(
        metas
    )
    assert b"Unity itself was not run" in files["HOW-TO.md"]


def test_exporting_again_changes_only_the_data_in_the_package_and_keeps_unity_s_metas(tmp_path):
    def package():
        paths = (path for path in (tmp_path / PACKAGE).rglob("*") if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    export(tmp_path, level())
    with (tmp_path / f"{TEAM_DATA}.meta").open("a") as meta:
        meta.write("TextScriptImporter:\n  externalObjects: {}\n")
    before = package()
    export(tmp_path, level(ROOMS))
    assert [path for path, state in package().items() if state != before[path]] == [
        tmp_path / TEAM_DATA
    ]


@pytest.mark.parametrize("rate", [30, 144])
def test_a_guard_glides_at_an_even_pace_to_the_catch_with_no_code(open_scene, rate):
    scene = open_scene(level(), cells={"Guard": (1, 2, -5)})
    scene.begin()
    shown = scene.frames(rate, 1 / rate)
    expected = [(min(1 + 8 * frame / rate, 7), 2) for frame in range(1, rate + 1)]
    assert [one["Guard"] for one in shown] == [pytest.approx(at, abs=0.01) for at in expected]
    assert scene.shown["Guard"][0][2] == -5, "it keeps its depth"
    assert "Player" not in scene.shown
    assert scene.log == [
        ("started",),
        ("spotted", "Guard", "Player"),
        ("caught", "Player", "Guard"),
        ("gameOver", "hunters"),
    ]


def test_the_how_to_s_script_hears_events_and_restarts_the_game(open_scene):
    scene = open_scene(level())
    scene("Attach", "team", "Referee")
    scene.begin()
    restarted = scene.turns(6)[-1]
    assert (restarted["Guard"], restarted["Player"]) == ((1, 2), (7, 2))
    scene.turns(7)
    said = [text for kind, *words in scene.log if kind == "log" for text in words]
    assert [text.split("\n")[0] for text in said[:4]] == [
        "Run! Mr. Fox: chase",
        "winner: hunters",
    ] * 2


def test_the_level_is_found_inside_a_larger_tilemap_that_lies_flat_in_3d(open_scene):
    items = [{"kind": "gem", "at": [[5, 1]]}]
    rows = [" " * 14, *(f"   {row}  " for row in ROOMS), " " * 13 + "#"]
    scene = open_scene(level(ROOMS, items=items), rows, {"Guard": (5, 3)}, (9, 2))
    scene("Turn", "tilemap", 90, [1, 0, 0])
    for name, at in ("Guard", (5, 3)), ("Player", (9, 2)):
        x, y, _ = position(*at)
        scene("Move", name, [x, 0.5, y])
    scene.begin()
    scene.turns(3)
    x, y, _ = position(8, 2)
    assert scene("ItemsLeft") == [["gem", [x, 0, y]]]
    assert scene.shown["Guard"][0][1] == 0.5
    assert [line for line in scene.log if line[0] == "warning"] == []


def test_on_another_level_the_team_plays_on_its_walls_and_says_so(open_scene):
    rows = ["#" * 14, "#.#..........#", "#.#.########.#", "#...#........#", "#" * 14]
    scenario = level(fox={"actions": "4-way"}, items=[{"kind": "gem", "at": [[6, 2]]}])
    scene = open_scene(scenario, rows, {"Guard": (1, 1), "Spare": (3, 1)}, (5, 4))
    scene.begin()
    way = [turn["Guard"] for turn in scene.turns(26)]
    assert {rows[int(y)][int(x)] for x, y in way} == {"."}
    assert (scene("get_Winner"), way[-1]) == ("hunters", (5, 3))
    assert cell(scene("ItemsLeft")[0][1]) in ((6, 1), (6, 3))
    warnings = " ".join(line[1] for line in scene.log if line[0] == "warning")
    assert re.search('not moved: "Spare".*walls are not those.*nearest floor: "Player"', warnings)


def test_without_a_tilemap_the_children_play_on_the_exported_map(open_scene):
    scenario = level(others=[agent("crate", "bystander", [2, 2])])
    scene = open_scene(scenario, rows=None, cells={}, hero=None)
    scene("Move", "team", [10, 20, 0])
    scene("Add", "mr fox", [11.5, 17.5, 0], "team")
    scene("Add", THIEF, [17.5, 17.5, 0], "team")
    scene.begin()
    way = [scene.turns(1) and scene.shown["mr fox"][0] for _ in range(8)]
    assert [12.5, 17.5, 0] not in way, "it goes round the crate"
    assert way[-1] == [17.5, 17.5, 0]
    assert scene.log[-2] == ("caught", THIEF, "mr fox")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"team": "<html>"}, "not the whole text of an export's data file"),
        ({"team": '{"format": 1}'}, "export the data and the runtime together"),
        ({"characters": [], "player": None}, 'add an object to Characters for each of "Mr. Fox"'),
    ],
)
def test_what_keeps_a_game_from_starting_is_said_once(open_scene, fields, words):
    scene = open_scene(level())
    scene.set(**fields)
    scene.turns(2)
    assert [(kind, words in text) for kind, text in scene.log] == [("error", True)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["museum-heist", "arcade", "forklift", "black-sheep", "two-dogs"])
def test_a_team_plays_on_whatever_a_game_does_to_its_tiles_and_objects(open_scene, name):
    scenario, rng = shipped(name), random.Random(name)

    def anywhere():
        return rng.randint(-3, 22), rng.randint(-3, 14)

    rows = mazes.scattered(1, 20, 12).split()
    cells = {one.name: anywhere() for one in scenario.agents}
    team = Team(scenario.coaching.team.saps + random_team(scenario, rng, 3).saps)
    scene = open_scene(scenario, rows, cells, hero=None, team=team)
    hero = player_of(scenario).name
    scene.set(player=hero, playerControl="YourGame", debugCones=True, debugLevel=True)
    turns = 0
    for _ in range(6):
        for _ in range(15):
            scene.paint({anywhere(): rng.choice("#. ") for _ in range(3)})
            scene("Move", hero, position(*anywhere()))
            scene.frames(rng.randint(1, 9))
        scene("DrawGizmos")
        turns += scene("get_Turn")
        scene("Restart")
    assert turns > 20
    assert {line[0] for line in scene.log}.isdisjoint(("error", "thrown"))
