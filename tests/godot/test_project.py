"""The exported project: it plays the engine's games, and survives edits and later exports."""

import random
import re
from dataclasses import replace

import pytest
from PIL import Image

from tests import mazes
from tests.exports.kinds import KINDS, NAMES, random_team
from tests.godot.projects import (
    STRICT,
    complaints,
    contents,
    export_without_self_test,
    play,
    run_godot,
    run_script,
)
from tests.level_art import large_map
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.export.exported_files import export_for
from xolemas_core.export.folder_writing import RECEIPT, ForeignFilesError, write_folder
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.self_test_cases import SelfTestRecorder
from xolemas_core.export.targets import ExportTarget
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import find_scenario
from xolemas_core.model import Facing, Picture, Pose, Tactic

SHIPPED = sorted(path.stem for path in find_scenario("arcade").parent.glob("*.toml"))
SOME = ["museum-heist", "forklift", "small-planet"]
CHARACTERS = "Level/Characters"


def export(folder, scenario, team=None):
    made = export_for(folder, scenario, team or scenario.coaching.team, ExportTarget.GDSCRIPT)
    write_folder(folder, made.files)
    return made


def middle(x, y):
    return [64 * x + 32, 64 * y + 32]


def recorded_games(scenario, team):
    """One from the export's start, and one from elsewhere with the player told what to do."""
    key = SelfTestRecorder(scenario, team, 1)
    starts = {one["name"]: one["start"] for one in describe(scenario, team)["agents"]}
    first = Picture((name, Pose(x, y, Facing(facing))) for name, (x, y, facing) in starts.items())
    key.add_game(first)
    scattered = key.scattered_start()
    is_faced_alike = all(scattered[name].facing == first[name].facing for name in first)
    key.add_game(scattered if is_faced_alike else first, [scenario.agents[-1].name])
    return key.record


def check_replays(teams, tmp_path):
    """Each project is moved into a folder of one, so that one Godot plays them all."""
    folder, turns = tmp_path / "all", {}
    for name, (scenario, team) in teams.items():
        record = recorded_games(scenario, team)
        turns[name] = sum(call[0] == "shows" for call in record["calls"])
        files, _ = export_without_self_test(None, scenario, team, record)
        for file, content in files.items():
            content = re.sub(rb"res://(?=game/|level/|brain_)", f"res://{name}/".encode(), content)
            is_shared = file.startswith(("addons", "project"))
            path = folder / file if is_shared else folder / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.replace(b'"../addons', b'"res://addons'))
    (folder / "project.godot").write_text(STRICT)
    output = run_script(folder, "replay.gd", *teams, fps=30, timeout=500)
    assert all("so they stand still" in line for line in complaints(output)), output
    found = re.findall(r"^(.*): (\d+) of (\d+) boards agree", output, re.MULTILINE)
    assert found == [(name, str(count), str(count)) for name, count in turns.items()]


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "names",
    [SOME, pytest.param(sorted({*SHIPPED} - {*SOME}), marks=pytest.mark.slow)],
    ids=["some", "the others"],
)
def test_the_scene_plays_the_engine_s_games_on_shipped_scenarios(names, tmp_path):
    scenarios = {name: shipped(name) for name in names}
    teams = {name: (one, random_team(one, random.Random(1), 12)) for name, one in scenarios.items()}
    check_replays(teams, tmp_path)


@pytest.mark.slow
@pytest.mark.timeout(600)
def test_the_scene_plays_the_engine_s_games_on_generated_scenarios(tmp_path):
    teams = {f"{kind.__name__}{seed}": kind(seed) for kind in KINDS for seed in range(2)}
    check_replays(teams, tmp_path)


def test_walls_that_make_one_solid_block_are_walked_round(tmp_path):
    maps = {"cell": "...\n.#.\n...", "line": ".....\n.###.\n.....", "edge": "...##\n...##\n...##"}
    pair = hunter([0, 0], brain="chase-path"), prey([2, 2])
    scenarios = {name: build(*pair, world={"map": rows}, turns=8) for name, rows in maps.items()}
    check_replays({name: (one, one.coaching.team) for name, one in scenarios.items()}, tmp_path)


def test_a_new_project_is_won_with_the_arrow_keys_whatever_its_names(tmp_path):
    name, folder = "".join(NAMES), tmp_path / "game"
    scenario = build(
        hunter([0, 0], "a.b"),
        hunter([1, 0], "a:b"),
        prey([0, 3], name),
        zones=[{"name": 'the "way" out', "area": [5, 3, 1, 1]}],
        items=[{"kind": "gem/jewel", "at": [[2, 3]]}],
        prey_wins={"collect": "all", "reach": 'the "way" out'},
        coaching=[{"agent": one, "when": {}, "action": "E"} for one in ("a.b", "a:b")],
    )
    export(folder, replace(scenario, name='A "game"\\'))
    report = play(folder, 70, "Right")
    assert "You win!" in report["labels"]
    assert any(name in label for label in report["labels"])
    assert report["last"][f"{CHARACTERS}/a_b 2"] == middle(6, 0)
    assert "Level/Items/gem_jewel 2,3" in report["first"].keys() - report["last"].keys()
    assert not (folder / ".godot" / "imported").exists()


def test_an_imported_level_has_its_art_and_walls_that_were_painted_since(xolemas, tmp_path):
    rows, folder = mazes.RING.split(), tmp_path / "game"
    level_file = large_map(tmp_path, rows)
    xolemas("import", level_file, "-o", tmp_path / "level.toml")
    scenario = load_scenario(tmp_path / "level.toml")
    terrain = (*rows[:2], "#.##.##.#", *rows[3:])
    scenario = scenario.with_level(world=replace(scenario.world, terrain=terrain))
    assert export(folder, scenario, mazes.all_do(scenario, Tactic.CHASE)).notes == []
    art, sheet = Image.open(folder / "level/art.png"), Image.open(tmp_path / "sheet.png")
    assert art.size == (9 * 64, 6 * 64)
    assert art.getpixel((0, 0)) in {colour for _, colour in sheet.getcolors(2**16)}
    assert art.getpixel(tuple(middle(4, 2)))[3] == 0

    (tmp_path / "sheet.png").unlink()
    level_file.unlink()
    assert "without its art" in export(tmp_path / "plain", scenario).notes[0]
    assert "Level/Art" in play(folder, 1)["first"]


def level(rows, *agents, **more):
    pack = (hunter(start, name, **mazes.WISE) for name, start in agents)
    return build(*pack, prey([7, 4], brain="still"), world={"map": rows}, **more)


def test_exporting_another_team_changes_only_its_data(tmp_path):
    scenario = level(mazes.RING, ("fox", "random"))
    export(tmp_path, scenario, mazes.all_do(scenario, Tactic.WAIT))
    before = contents(tmp_path)
    export(tmp_path, scenario, mazes.all_do(scenario, Tactic.CHASE))
    changed = {name for name, content in contents(tmp_path).items() if content != before[name]}
    data = {"brain_data.gd", "self_test_data.gd", "level/level_data.gd", "HOW-TO.md", RECEIPT}
    assert "brain_data.gd" in changed
    assert changed <= data


@pytest.mark.slow
def test_an_edited_scene_is_kept_and_takes_over_a_changed_level(tmp_path):
    folder = tmp_path / "game"
    pack = ("stays", [1, 4]), ("moves", [1, 1]), ("goes", [3, 1])
    export(folder, level(mazes.RING, *pack, items=[{"kind": "gem", "at": [[5, 1]]}]))
    run_script(folder, "edit_scene.gd")
    (folder / "game/hud.gd").write_text((folder / "game/hud.gd").read_text() + "# Mine\n")
    edited = contents(folder)
    assert len(edited["main.tscn"]) < 50_000

    rows = mazes.RING.replace("#.#####.#", "#.##.##.#").replace("#\n", "##\n")
    pack = ("stays", [1, 4]), ("moves", [4, 1]), ("comes", [2, 1])
    chase = [{"agent": "moves", "when": {}, "action": "chase"}]
    changed = level(rows, *pack, items=[{"kind": "gem", "at": [[6, 1]]}], coaching=chase)
    made = export(folder, changed, mazes.all_do(changed, Tactic.WAIT))
    assert "main.tscn is kept" in made.notes[0]
    for name in ("main.tscn", "project.godot", "game/hud.gd"):
        assert contents(folder)[name] == edited[name]

    report = play(folder, 63, "R")
    first = {path.removeprefix(f"{CHARACTERS}/"): at for path, at in report["first"].items()}
    assert [first.get(name) for name in ("stays", "moves/Lamp", "comes/Figure", "goes")] == [
        middle(2, 4),
        middle(4, 1),
        middle(2, 1),
        None,
    ]
    assert [at for path, at in first.items() if "gem" in path] == [middle(6, 1)]
    walls = [[x, y] for y, row in enumerate(rows.split()) for x, m in enumerate(row) if m == "#"]
    assert sorted(report["tiles"]["Walls"]) == sorted([*walls, [1, 3]])
    assert {"Caught!", "After 6 turns\nPress Space to play again"} <= set(report["labels"])


def test_somebody_s_project_gets_only_the_addon_and_the_data(tmp_path):
    names = "project.godot", "main.tscn", "brain.gd", "HOW-TO.md", "level/level_data.gd"
    theirs = dict.fromkeys(names, b"mine")
    (tmp_path / "level").mkdir()
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    for _ in range(2):
        made = export(tmp_path, level(mazes.RING, ("fox", [1, 1])))
        found = {n: text for n, text in contents(tmp_path).items() if "addons/xolemas/" not in n}
        assert found.keys() - theirs.keys() == {"brain_data.gd", RECEIPT}
        assert found.items() >= theirs.items()
    assert made.first_file == "addons/xolemas/HOW-TO.md"
    second = export(tmp_path / "levels" / "two", level(mazes.RING, ("fox", [1, 1])))
    assert not {"project.godot", "addons/xolemas/xolemas_team.gd"} & second.files.keys()
    assert "has the addon already" in second.notes[0]


def test_the_scripts_of_an_earlier_export_in_somebody_s_project_are_updated(tmp_path):
    (tmp_path / "project.godot").write_text("mine")
    write_folder(tmp_path, {"brain.gd": b"old", "brain_data.gd": b"old"})
    export(tmp_path, level(mazes.RING, ("fox", [1, 1])))
    assert b"class _Game" in (tmp_path / "brain.gd").read_bytes()


def test_a_scene_that_no_export_wrote_is_not_replaced(tmp_path):
    (tmp_path / "main.tscn").write_text("mine")
    with pytest.raises(ForeignFilesError, match=r"main\.tscn"):
        export(tmp_path, level(mazes.RING, ("fox", [1, 1])))


@pytest.mark.slow
def test_the_editor_opens_the_project_and_knows_the_node(tmp_path):
    folder = tmp_path / "game"
    export(folder, shipped("museum-heist"))
    output = run_godot(folder, "--editor", "main.tscn", "--quit-after", 200)
    assert not complaints(output), output
    assert "XolemasTeam" in (folder / ".godot/global_script_class_cache.cfg").read_text()
    export(folder, shipped("pellet-run"))
    report = play(folder, 30, "Left")
    assert "You are the muncher" in report["labels"][0]
