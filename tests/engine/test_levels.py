"""Reading levels, guessing at them, and making scenarios of them."""

import hashlib
import json
import zlib

import numpy as np
import pytest

from tests.levels import (
    CSV,
    FULL,
    MAZE,
    PACKED,
    ROOM,
    SPELLINGS,
    chunked,
    encoded,
    int_grid,
    layout_of,
    ldtk,
    ldtk_level,
    objects,
    point,
    starts,
    terrain,
    tiled,
    tiles,
    tmx,
)
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.kernels.world.paths import label_regions
from xolemas_core.levels.new_scenario import AgentOptions, new_scenario
from xolemas_core.levels.reader import is_level, read_levels
from xolemas_core.levels.regions import main_region
from xolemas_core.levels.tiled_data import zstd
from xolemas_core.levels.wall_guess import guess_walls
from xolemas_core.levels.wall_layers import read_wall_choice
from xolemas_core.model import (
    ACTION_SETS,
    MAZE_SENSES,
    Brain,
    Edges,
    InputError,
    Tactic,
)

MIXED = ["1111111", "1222221", "1211321", "1222221", "1111111"]


def fingerprint(layout, left=0, top=0):
    rows = layout.world.terrain
    cells = (
        f"{left + x},{top + y};"
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol == "#"
    )
    return (
        layout.world.width,
        layout.world.height,
        hashlib.sha256("".join(cells).encode()).hexdigest()[:16],
    )


def test_each_real_level_imports_cell_for_cell_or_is_refused_by_name(shared_file, subtests):
    expected = json.loads(shared_file("levels/expected.json").read_text())["files"]
    assert expected
    for name, facts in expected.items():
        with subtests.test(name):
            check_real_level(shared_file(f"levels/{name}"), facts)


def check_real_level(path, facts):
    if facts["expect"] == "refuse":
        with pytest.raises(InputError, match=f"this map is {facts['orientation']}"):
            read_levels(path)
        return
    if facts["format"] == "tiled":
        size = tuple(facts.get(f"content_{key}", facts[key]) for key in ("width", "height"))
        for layer, digest in facts["layer_hashes"].items():
            layout = layout_of(path, layer)
            corner = [
                pixels // tile
                for pixels, tile in zip(layout.source.origin, layout.source.tile, strict=True)
            ]
            assert fingerprint(layout, *corner) == (*size, digest)
    elif facts["format"] == "ldtk":
        assert list(read_levels(path).levels) == list(facts["levels"])
        for level, own in facts["levels"].items():
            for layer, grid in own["layers"].items():
                assert fingerprint(layout_of(path, layer, level=level)) == (
                    grid["width"],
                    grid["height"],
                    grid["hash"],
                )
                for value, count in grid["values"].items():
                    assert layout_of(path, f"{layer}={value}", level=level).walls.sum() == count
    else:
        layout = layout_of(path, edges=Edges.WALLS)
        assert fingerprint(layout) == (facts["width"], facts["height"], facts["hash"])
        assert layout.region.sum() == facts["largest_region"]
    scenario = new_scenario(layout_of(path), AgentOptions()).scenario
    assert parse_scenario(scenario_text(scenario)) == scenario


@pytest.mark.parametrize("name", SPELLINGS)
def test_one_room_reads_the_same_in_every_format(read, name):
    assert read(SPELLINGS[name]).world.terrain == terrain(ROOM)


BAD = {
    "isometric": tiled(orientation="isometric"),
    "limit is 2,048 a side": tiled(width=10**6),
    "3,001 by 1 cells": tiled(
        chunked("a", 0, 0, ["1"]), chunked("b", 3000, 0, ["1"]), infinite=True
    ),
    "is too large": tiled(
        *(objects("a", {"width": 9, "height": 9}) for _ in range(20)), width=2048, height=2048
    ),
    "more cells than the 35": tmx(encoded(zstd.compress(bytes(2**26)), "zstd")),
    "fewer cells than the 35": tmx(encoded(zlib.compress(PACKED)[:-12], "zlib")),
    "cannot be read as gzip": tmx(encoded(b"nonsense", "gzip")),
    '"lzma" is not known': tmx(encoded(PACKED, "lzma")),
    'layer "a", data: holds 2 cells': tmx('<data encoding="csv">1,2</data>'),
    "other than whole numbers": tiled(tiles("a", ROOM, data=[None] * 35)),
    "XML entities": tmx(CSV, before='<!DOCTYPE map [<!ENTITY a "aaaa">]>'),
    "nested too deeply": "<map>" + "<group>" * 10**5,
    "too deeply to be a level": '{"layers":' * 10**5,
    "not valid XML": tmx(CSV)[:-9],
    "not valid JSON": tiled()[:-9],
    "Tiled tileset": '<tileset name="a"/>',
    "Tiled template": '{"type": "template"}',
    'import one of them: "a.tmx"': '{"type": "world", "maps": [{"fileName": "a.tmx"}]}',
    "a scenario already": "format = 1\n[world]\nwidth = 3",
    "a team": '{"format": 1, "agents": {}}',
    "gone.ldtkl, which is not there": ldtk({"identifier": "a", "externalRelPath": "gone.ldtkl"}),
    "has no levels": ldtk(),
    "has 1 rows, but the header's height is 2": "type octile\nheight 2\nwidth 3\nmap\n...",
    'line 5, column 2: found "x"': "type octile\nheight 1\nwidth 3\nmap\n.x.",
    "too many lines": "##\n" * 10**5,
    "expected one of tilelayer": tiled(tiles("a", ROOM, type="Tile layer")),
    "expected one of IntGrid": ldtk(ldtk_level("one", int_grid("a", ROOM, __type="intgrid"))),
    "has tabs": "####\n#\t#\n####",
    "no level was found": "# Notes\n\nThe walls of this level\nwere drawn with # signs.\n",
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, tmp_path, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(BAD[cause])
    assert str(refusal.value).startswith(str(tmp_path / "level"))


def test_levels_are_told_from_other_files(tmp_path):
    texts = {
        "a.json": BAD["isometric"],
        "b.txt": MAZE,
        "c.json": BAD["a team"],
        "d": BAD["a scenario already"],
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    assert [is_level(tmp_path / name) for name in texts] == [True, True, False, False]


COLLIDES = [{"name": "collides", "value": True}]
GUESSES = [
    (
        tiled(tiles("Ground", FULL), tiles("Bushes", ROOM), tiles("InnerWalls", ROOM)),
        ["InnerWalls"],
    ),
    (
        tiled(
            tiles("Wall shadows", ROOM),
            tiles("no collision", ROOM),
            tiles("solid", ROOM, visible=False),
        ),
        ["solid"],
    ),
    (tiled(tiles("a", ROOM), tiles("b", ROOM, properties=COLLIDES)), ["b"]),
    (
        tiled(
            tiles("a", ROOM), {"type": "group", "name": "Collision", "layers": [tiles("b", ROOM)]}
        ),
        ["Collision/b"],
    ),
    (tiled(tiles("Walls", ROOM), tiles("Walls", ROOM)), ["Walls", "Walls (2)"]),
    (tiled(tiles("Walls", FULL), tiles("b", ROOM)), ["b"]),
    (tiled(tiles("Walls", FULL)), []),
    (tiled(objects("Walls", point("torch", 1, 1)), tiles("Walls", ROOM)), ["Walls"]),
    (
        tiled(
            tiles("a", MIXED),
            tiles("Coins", ROOM),
            tilesets=[{"tiles": [{"id": 0, "properties": COLLIDES}]}],
        ),
        ["a=solid"],
    ),
    (
        tiled(
            tiles("a", MIXED),
            tilesets=[{"firstgid": 1, "tileproperties": {"0": {"solid": "true"}}}],
        ),
        ["a=solid"],
    ),
    (ldtk(ldtk_level("one", int_grid("a", MIXED)), values=["wall", "sand", "water"]), ["a=wall"]),
    (
        ldtk(ldtk_level("one", int_grid("Collisions", MIXED)), values=["dirt", "ladder", "rock"]),
        ["Collisions=dirt,rock"],
    ),
]


@pytest.mark.parametrize(("text", "layers"), GUESSES, ids=range(len(GUESSES)))
def test_the_guess_finds_the_walls_and_can_be_asked_for_again(read, text, layers):
    layout = read(text)
    assert list(layout.layer_texts) == layers
    assert guess_walls(layout.level).is_clear
    assert read_wall_choice(layout.level, layers) == layout.wall_choice


def test_layers_and_values_are_chosen_by_name(read):
    groups = [
        {"type": "group", "name": name, "layers": [tiles("x", ROOM), tiles(f"{name}=", MIXED)]}
        for name in "ab"
    ]
    text = tiled(*groups, tilesets=[{"firstgid": 1, "tiles": [{"id": 2, "type": "pond"}]}])
    assert not guess_walls(read(text).level).is_clear
    assert [read(text, pick).walls.sum() for pick in ("A/X", "b=", "b==1, pond", "a/x=empty")] == [
        22,
        35,
        23,
        13,
    ]
    for pick, cause in (
        ("x", 'any of "a/x", "b/x"'),
        ("a/xx", 'did you mean "a/x"'),
        ("b==lake", "pond"),
    ):
        with pytest.raises(InputError, match=cause):
            read(text, pick)


def test_shapes_become_the_cells_that_they_cover(read):
    corners = [{"x": x, "y": y} for x, y in ((0, 0), (40, 0), (0, 40))]
    shapes = objects(
        "Collisions",
        {"x": 0, "y": 0, "polygon": corners},
        {"x": 96, "y": 0, "width": 32, "height": 16, "rotation": 90},
        {"x": 0, "y": 65, "width": 48, "height": 2},
        {"x": 80, "y": 80, "width": 16, "height": 16, "gid": 1},
        offsetx=16,
    )
    assert read(tiled(shapes)).world.terrain == terrain(
        [".11...1", ".1....1", ".......", ".......", ".111..1"]
    )


def test_layers_of_other_grids_are_fitted_to_the_finest(read):
    coarse, fine = (
        int_grid("a", ["1.", ".."], __pxTotalOffsetX=8),
        int_grid("b", ["....", "....", "....", "1..."], 8),
    )
    text = ldtk(ldtk_level("one", coarse, fine, at=(256, -64)))
    assert read(text, "a", "b").world.terrain == terrain([".11.", ".11.", "....", "1..."])
    assert [
        (own.tile, own.origin) for own in (read(text, "a").source, read(text, "a", "b").source)
    ] == [
        ((16, 16), (264, -64)),
        ((8, 8), (256, -64)),
    ]


def test_levels_of_several_worlds_and_several_mazes_in_a_file_have_names(read):
    worlds = [
        {"identifier": name, "levels": [ldtk_level("one", int_grid("a", ROOM))]}
        for name in ("Up", "Down")
    ]
    assert read(ldtk(worlds=worlds), level="down/one").level_name == "Down/one"
    with pytest.raises(InputError, match='any of "Up/one", "Down/one"'):
        read(ldtk(worlds=worlds), level="one")
    assert read(f"; first\n{MAZE}\n; second\n####\n#  #\n####", level="2").world.terrain == (
        "####",
        "#..#",
        "####",
    )


def test_starts_come_from_objects_templates_tiles_and_entities(read, tmp_path):
    (tmp_path / "a.tx").write_text(
        '<template><object type="Ghost" gid="1" width="16" height="8"/></template>'
    )
    things = (
        '<object template="a.tx" x="16" y="32"/><object class="playerStart" '
        'x="32" y="8" width="16" height="8"/>'
    )
    others = '<object name="spawn" x="70" y="9"/><object name="enemy path" x="70" y="20"/>'
    layout = read(tmx(CSV, f'<objectgroup name="Things">{things}{others}</objectgroup>'))
    assert starts(new_scenario(layout, AgentOptions()).scenario) == [(1, 3), (2, 1)]
    painted = tiles("Enemies", ["." * 7, ".....9.", *["." * 7] * 3])
    layout = read(tiled(tiles("a", ROOM), painted, objects("Things", point("Start", 1, 1))))
    assert starts(new_scenario(layout, AgentOptions()).scenario) == [(5, 1), (1, 1)]
    hero = {"__identifier": "Hero", "px": [40, 64], "__pivot": [0.5, 1], "width": 16, "height": 16}
    entities = int_grid("Things", ROOM, __type="Entities", entityInstances=[hero])
    layout = read(ldtk(ldtk_level("one", entities, int_grid("a", ROOM), at=(512, 0))))
    assert starts(new_scenario(layout, AgentOptions()).scenario)[-1] == (2, 3)


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ("P.G.G", [3, 5, 1]),
        ("2.0.1", [5, 1, 3]),
        ("0A0.1", [5, 2]),
        ("ba.yx", [5, 4, 2]),
        ("0...0", [None] * 4),
    ],
)
def test_the_letters_of_a_maze_are_its_starts(read, row, cells):
    scenario = new_scenario(read(f"#######\n#{row}#\n#######"), AgentOptions()).scenario
    assert starts(scenario) == [x and (x, 1) for x in cells]


def test_tunnels_wrap_and_spaces_are_cells(read):
    assert read("#####\n  P  \n#####").world.terrain[1] == "....."
    mazes = "#####\n  P\n#####", "#####\n  P #\n#####", ".....\n..#..\n....."
    assert [read(maze).edges for maze in mazes] == [Edges.WRAP, Edges.WALLS, Edges.WALLS]
    assert "filled up with floor: 1" in read(mazes[0]).notes[0]


def test_the_scenario_is_ready_to_learn(read):
    scenario = new_scenario(read(MAZE), AgentOptions(hunters=3)).scenario
    *hunters, prey = scenario.agents
    assert [agent.name for agent in scenario.agents] == ["hunter 1", "hunter 2", "hunter 3", "prey"]
    assert starts(scenario) == [(5, 1), (5, 3), None, (1, 1)]
    assert {(own.brain, own.senses, own.tactics) for own in hunters} == {
        (Brain.LEARN, MAZE_SENSES, tuple(Tactic))
    }
    assert {agent.actions for agent in scenario.agents} == {ACTION_SETS["4-way"]}
    assert (prey.brain, scenario.level.turns) == (Brain.FLEE_PATH, 200)
    crowd = read(f"{'#' * 14}\n#P{'G' * 11}#\n{'#' * 14}")
    assert [
        len(new_scenario(crowd, AgentOptions(count)).scenario.agents) for count in (None, 10)
    ] == [9, 11]


def test_marks_where_nobody_can_start_are_moved_and_the_user_is_told(read):
    cells = (1, 1), (2, 0), (6, 1), (90, 1)
    marks = objects("Things", point("player", 1, 1), *(point("enemy", *cell) for cell in cells))
    outcome = new_scenario(
        read(tiled(tiles("a", ["1111111", "1....1.", *ROOM[2:]]), marks)), AgentOptions()
    )
    assert starts(outcome.scenario) == [(2, 1), (3, 1), (5, 2), None, (1, 1)]
    for note, fault in zip(
        outcome.notes, ("on another mark", "in a wall", "walled off", "off the board"), strict=True
    ):
        assert fault in note


def test_large_and_winding_levels_get_more_turns(read):
    field = "\n".join(["#" * 102, *["#" + "." * 100 + "#"] * 100, "#" * 102])
    snake = "\n".join(
        ["#" + "." * 38 + "#", "#" * 38 + ".#", "#" + "." * 38 + "#", "#." + "#" * 38] * 5
    )
    assert [read(field).turns, read(snake, edges=Edges.WALLS).turns] == [600, 1200]


@pytest.mark.parametrize("seed", range(5))
def test_the_largest_region_is_the_one_in_which_the_engine_draws_starts(seed):
    floor = np.random.default_rng(seed).random((31, 47)) < 0.58
    labels = -(~floor).astype(np.int32)
    label_regions(labels, False, np.empty(labels.size, np.int64))
    assert (main_region(floor, wraps=True) == (labels == np.bincount(labels[floor]).argmax())).all()


@pytest.mark.parametrize("cell", ["1-", "1e0", "n/a", "1.5"])
def test_a_table_with_a_cell_that_is_no_whole_number_is_not_taken_for_a_maze(tmp_path, cell):
    (tmp_path / "level.csv").write_text(f"1,1,1\n1,0,{cell}\n1,1,1\n")
    with pytest.raises(InputError, match="row 2: a table is a level only if"):
        read_levels(tmp_path / "level.csv")
