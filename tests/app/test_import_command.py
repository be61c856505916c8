"""`xolemas import`."""

import shlex
import subprocess
import sys

import pytest

from tests.levels import (
    MAZE,
    ROOM,
    int_grid,
    ldtk,
    ldtk_level,
    objects,
    point,
    terrain,
    tiled,
    tiles,
)
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.model import Action, Brain, Edges, Sap

PILLAR = [".......", ".......", "...1...", ".......", "......."]


@pytest.fixture
def level(tmp_path):
    (tmp_path / "level.txt").write_text(MAZE)
    return tmp_path / "level.txt"


@pytest.fixture
def output(tmp_path):
    return tmp_path / "game.toml"


def coach(output, agent):
    scenario = load_scenario(output)
    save_scenario(
        scenario.with_coaching(saps=(Sap(agent, scenario.level.start, Action.W),)),
        output,
        is_update=True,
    )
    return load_scenario(output)


def test_a_level_becomes_a_scenario_that_plays(xolemas, level, output):
    report = xolemas.json("import", level, "-o", output, "--seed", 1)
    assert (report["width"], report["height"], report["walls"], report["reimported"]) == (
        7,
        5,
        22,
        False,
    )
    assert report["starts"] == {"hunter 1": [5, 1], "hunter 2": [5, 3], "prey": [1, 1]}
    assert load_scenario(output).world.terrain == terrain(ROOM)
    assert 'file = "level.txt"' in output.read_text()
    assert xolemas.json("play", output)["turns"] == 200


def test_flags_set_hunters_starts_and_edges(xolemas, level, output):
    printed = xolemas(
        "import", level, "-o", output, "--hunters", 4, "--random-starts", "--edges", "open"
    ).out
    scenario = load_scenario(output)
    assert (len(scenario.agents), scenario.level.start, scenario.world.edges) == (5, {}, Edges.OPEN)
    assert scenario.agent("prey").brain is Brain.FLEE
    assert "neither maze senses nor tactics" in printed


def test_an_ambiguous_file_lists_the_choices(xolemas, level, output):
    layers = int_grid("a", ROOM), int_grid("[b]", PILLAR)
    level.write_text(ldtk(ldtk_level("Cave", *layers), ldtk_level("Hill", *layers)))
    assert '--level: "Cave", "Hill"' in xolemas("import", level, "-o", output, status=2).err
    arguments = "import", level, "-o", output, "--level", "hill"
    lines = xolemas(*arguments, status=2).err.splitlines()
    flags = [shlex.split(line) for line in lines if line.strip().startswith("--layer")]
    assert ["--layer", "a"] in flags
    assert ["--layer", "[b]"] in flags
    assert not output.exists()
    xolemas(*arguments, *flags[0])
    assert xolemas.json(*arguments)["walls"] == 22
    assert xolemas.json(*arguments, "--layer", "[b]")["walls"] == 1
    again = xolemas.json("import", level, "-o", output)
    assert (again["level"], again["layers"]) == ("Hill", ["[b]"])
    assert "as they were last time" in again["notes"][0]


def test_what_is_found_and_unused_is_printed_and_a_meaning_is_remembered(xolemas, level, output):
    things = objects("Things", point("Player", 1, 1), point("Zorb", 5, 3))
    level.write_text(tiled(tiles("Walls", ROOM), things))
    printed = xolemas("import", level, "-o", output).out
    assert "Taken as prey: Player." in printed
    assert "Zorb" in printed
    assert "--object" in printed
    assert "Zorb" in xolemas("import", level, "-o", output, "--object", "Zrob=item", status=2).err
    xolemas("import", level, "-o", output, "--object", "Zorb=item")
    report = xolemas.json("import", level, "-o", output)
    meanings = {group["name"]: group["meaning"] for group in report["objects"]}
    assert meanings == {"Player": "prey", "Zorb": "item"}
    assert [item.cell for item in load_scenario(output).level.all_items] == [(5, 3)]


def test_walls_that_leave_no_room_are_written_with_a_warning(xolemas, level, output):
    level.write_text(tiled(tiles("a", ["12", "12"]), width=2, height=2))
    assert '--layer "a=VALUE,VALUE"' in xolemas("import", level, "-o", output).out
    report = xolemas.json("import", level, "-o", output, "--layer", "a", "--fresh")
    assert report["walls"] == 4
    assert "no room to play" in report["notes"][0]
    assert "room" in xolemas("play", output, status=2).err


def test_importing_into_a_scenario_keeps_its_work_unless_told_not_to(xolemas, level, output):
    xolemas("import", level, "-o", output)
    old = coach(output, "hunter 2")
    level.write_text(MAZE.replace("#.##", "#.#."))
    assert "keeps its agents" in xolemas("import", level, "-o", output).out
    new = load_scenario(output)
    assert (new.agents, new.coaching.saps, new.world.terrain[2]) == (
        old.agents,
        old.coaching.saps,
        "#.#...#",
    )
    assert (
        "left as it is" in xolemas("import", level, "-o", output, "--edges", "open", status=2).err
    )
    assert load_scenario(output) == new
    xolemas("import", level, "-o", output, "--fresh")
    assert not load_scenario(output).coaching.saps


def test_a_copy_is_kept_when_coaching_cannot_follow(xolemas, level, output):
    xolemas("import", level, "-o", output)
    old = coach(output, "hunter 2")
    assert xolemas.json("import", level, "-o", output, "--hunters", 1)["lost"] == [
        "1 hint of hunter 2"
    ]
    assert load_scenario(output.with_name("game.before-1.toml")) == old


def test_a_remembered_layer_that_is_gone_is_not_replaced_by_a_guess(xolemas, level, output):
    level.write_text(tiled(tiles("Hedges", ROOM)))
    xolemas("import", level, "-o", output, "--layer", "Hedges")
    level.write_text(tiled(tiles("Trees", PILLAR)))
    assert (
        'no layer "Hedges"; the choices are Trees'
        in xolemas("import", level, "-o", output, status=2).err
    )


def test_neither_the_level_nor_a_strange_file_is_written_over(xolemas, level, output):
    output.write_text("my notes")
    assert "is not a scenario" in xolemas("import", level, "-o", output, "--fresh", status=2).err
    assert "is not a scenario" in xolemas("import", level, "-o", level, "--fresh", status=2).err
    assert (output.read_text(), level.read_text()) == ("my notes", MAZE)


def test_importing_loads_neither_qt_nor_numba(level, output):
    code = (
        "import sys, xolemas.cli as c; c.app(sys.argv[1:], standalone_mode=False); "
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, "import", level, "-o", output]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert output.exists()
    assert not {"numba", "PySide6"} & set(modules)
