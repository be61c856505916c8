"""What blocks in a level: the evidence, the questions, the reasons and the remembered choices."""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.levels import (
    FULL,
    ROOM,
    int_grid,
    layout_of,
    ldtk,
    ldtk_level,
    objects,
    terrain,
    tiled,
    tiles,
)
from xolemas_core.levels.level_object import ObjectForm
from xolemas_core.levels.wall_evidence import stated
from xolemas_core.model import InputError

LEVELS = Path(__file__).parents[1] / "inputs" / "levels"
CASES = json.loads((LEVELS / "cases" / "expected.json").read_text())
EMPTY = ["......."] * 5
BLOB = [".......", ".......", "....22.", ".......", "......."]
SOLID = [{"name": "collides", "value": True}]
SIDE, WALL = "#........#", "##########"
SPEC = {
    "class-default.tmx": [WALL, SIDE, "#..##....#", "#..##....#", SIDE, SIDE, WALL],
    "point-in-collision-editor.tmx": [WALL, *[SIDE] * 5, WALL],
    "polyline-on-grid-lines.tmx": [WALL, *["#...##...#"] * 2, SIDE, *["#...##...#"] * 2, WALL],
    "slanted-thin-wall.tmx": [
        "..........",
        "##........",
        "..###.....",
        "....###...",
        ".......###",
        ".........#",
        "..........",
    ],
    "infinite-objects-beyond-tiles.tmx": ["........", ".#....##", *["......##"] * 3],
}


@pytest.fixture
def level(tmp_path):
    def read(text, *layers):
        (tmp_path / "level").write_text(text)
        return layout_of(tmp_path / "level", *layers)

    return read


def tileset(*described, **more):
    return [{"firstgid": 1, "tiles": [{"id": n, **own} for n, own in enumerate(described)], **more}]


def rectangle(x, y, width=1, height=1, **more):
    return {"x": 16 * x, "y": 16 * y, "width": 16 * width, "height": 16 * height, **more}


def line(*corners, **more):
    return {"x": 0, "y": 0, "polyline": [{"x": x, "y": y} for x, y in corners], **more}


def cells(mask):
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


@pytest.mark.parametrize("name", CASES)
def test_each_way_of_marking_walls_is_read_without_a_question(name):
    layout = layout_of(LEVELS / "cases" / name / CASES[name]["file"], *CASES[name]["flags"][1:])
    assert (list(layout.world.terrain), layout.is_unsure) == (CASES[name]["map"], False)
    for texts in (layout.source.layers, layout.layer_texts):
        assert layout.with_layers(texts).world == layout.world
    for y, x in np.ndindex(layout.walls.shape):
        assert layout.reason((x, y)).startswith("Wall: " if layout.walls[y, x] else "Floor: ")


@pytest.mark.parametrize("name", SPEC)
def test_walls_follow_the_specification_of_the_format(name):
    layout = layout_of(LEVELS / "spec" / name)
    assert (list(layout.world.terrain), layout.question) == (SPEC[name], None)


def test_in_tileds_csv_a_flipped_tile_is_the_same_tile_and_0_may_be_a_tile():
    assert layout_of(LEVELS / "spec/flipped.csv", "numbers=2").world.terrain[2:4] == (
        "#.##.#",
        "#....#",
    )
    layout = layout_of(LEVELS / "spec/full-layer-tile-0.csv")
    assert layout.world.terrain[:3] == ("######", "#....#", "#.##.#")
    assert [own.texts for own in layout.question.answers] == [("numbers=empty",), ("numbers",)]


def test_a_template_is_placed_by_its_own_tileset():
    layout = layout_of(LEVELS / "spec/template-alignment.tmx")
    assert [layout.grid.cell(own.foot) for own in layout.level.objects] == [(3, 3), (6, 3)]


def test_the_museums_crates_block_and_its_doors_and_patrols_do_not():
    layout = layout_of(LEVELS / "museum/museum.tmj")
    assert (layout.layer_texts, layout.question) == (("Walls", "Crates"), None)
    assert [own.name for own in layout.offered_layers] == ["Floor", "Walls", "Doors", "Crates"]
    patrols = layout.with_layers(["Patrols"]).walls
    assert patrols.any()
    assert layout.region[patrols].all()


WRONG_BEFORE = {
    "capsule": ["Collision"],
    "class-property": ["World=solid"],
    "first-property-wins": ["World=solid"],
    "ldtk-stacked-tiles": ["Tiles=3"],
    "obstacle-read-as-agent": ["Collision"],
    "overlap-erases-wall": ["Objects=wall"],
    "thin-figure": ["Collision"],
    "tile-object-shape": ["World", "Props"],
}


def test_choices_saved_by_the_last_release_give_its_walls_unless_those_were_wrong():
    """The file holds what commit 637e53c made of its own guess, and of each layer and value."""
    changed = set()
    for old in json.loads((LEVELS / "earlier-walls.json").read_text()):
        path = LEVELS / old["file"]
        now = list(layout_of(path, *old["layers"]).world.terrain)
        if old["layers"] == WRONG_BEFORE.get(path.parent.name):
            assert old["map"] != now == CASES[path.parent.name]["map"]
        elif now != old["map"] and now != SPEC.get(path.name):
            changed.add((old["file"], *old["layers"]))
    assert changed == {
        ("cases/tile-object-shape/level.tmx", "Props"),
        ("spec/flipped.csv", "numbers=2"),
    }


@pytest.mark.parametrize(
    ("properties", "blocks"),
    [
        ({"isSolid": "true"}, True),
        ({"walkable": "false"}, True),
        ({"notWalkable": "true"}, True),
        ({"collision.enabled": "true"}, True),
        ({"enter_from": ""}, True),
        (dict.fromkeys(["collide_left", "collide_right", "collide_up", "collide_down"], "1"), True),
        ({"collides": "false", "collidesAlways": "true"}, False),
        ({"noCollision": "true"}, False),
        ({"collision": "one-way"}, False),
        ({"collide_up": "true", "collide_left": "false"}, False),
        ({"noCollision": "false"}, None),
        ({"blocksSight": "true"}, None),
        ({"wallHeight": "3"}, None),
        ({"enter_from": "left"}, None),
    ],
)
def test_properties_say_whether_a_character_is_stopped(properties, blocks):
    evidence = stated(properties)
    assert (evidence and evidence.blocks) is blocks


def test_a_tiles_shape_is_flipped_with_it(level):
    left_half = {"objectgroup": {"objects": [rectangle(0, 0)]}, "imagewidth": 32, "imageheight": 16}
    layer = tiles("World", EMPTY)
    layer["data"][8], layer["data"][22] = 1, 0x80000001
    text = tiled(layer, tilesets=tileset(left_half))
    assert cells(level(text).walls) == [(1, 1), (2, 3)]
    assert cells(level(text, "World").walls) == [(1, 1), (1, 3)]


def test_solid_tiles_block_neither_overhead_nor_for_sure_in_a_background(level):
    sets = tileset({"properties": SOLID}, {"properties": SOLID})
    above = level(tiled(tiles("World", ROOM), tiles("Above Player", BLOB), tilesets=sets))
    assert (above.layer_texts, above.question) == (("World",), None)
    behind = level(tiled(tiles("Background", BLOB), tiles("World", ROOM), tilesets=sets))
    assert [own.texts for own in behind.question.answers] == [("Background", "World"), ("World",)]


def test_one_marked_tile_does_not_silently_open_a_layer_of_walls(level):
    text = tiled(
        tiles("Walls", ["2111111", *ROOM[1:]]), tilesets=tileset({}, {"properties": SOLID})
    )
    assert [(own.label, own.texts) for own in level(text).question.answers] == [
        ('Walk through the unmarked tiles of "Walls"', ("Walls=solid",)),
        ('Stop at the unmarked tiles of "Walls"', ("Walls",)),
    ]


def test_characters_and_patrols_among_walls_are_no_walls(level):
    things = (
        rectangle(0, 0, id=1),
        rectangle(2, 0, id=2, name="Guard 2"),
        line((8, 40), (40, 40), id=3, name="guard rail"),
        line((8, 72), (40, 72), id=4, type="patrol"),
    )
    layout = level(tiled(objects("Collision", *things)))
    assert cells(layout.walls) == [(0, 0), (0, 2), (1, 2), (2, 2)]
    assert (layout.wall_object_ids, layout.question) == ({"1", "3"}, None)


@pytest.mark.parametrize(
    ("layers", "answers"),
    [
        ([tiles("Walls", ROOM), tiles("Water", BLOB)], [22, 24]),
        ([tiles("Ground", ROOM)], [22, 13]),
        ([tiles("Collision", ["1111112"] * 5)], [5, 30]),
        ([objects("Layer 1", rectangle(1, 1))], [1, 0]),
        ([objects("Walls", rectangle(0, 0), line((32, 16), (32, 48)))], [3, 1]),
        ([objects("Walls", rectangle(0, 0), rectangle(2, 2, name="locked door"))], [1, 2]),
    ],
)
def test_an_unclear_level_asks_and_an_answer_settles_it(level, layers, answers):
    layout = level(tiled(*layers))
    assert layout.is_unsure
    chosen = [layout.with_layers(answer.texts) for answer in layout.question.answers]
    assert [own.walls.sum() for own in chosen] == answers
    for own in chosen:
        again = layout.with_layers(own.source.layers)
        assert (again.world, again.is_unsure) == (own.world, False)


def test_many_doubtful_layers_are_offered_one_by_one(level):
    names = "PropsOnCollide", "Props", "Desks", "Machines", "Plants"
    layers = (objects(name, rectangle(x, 1, gid=1)) for x, name in enumerate(names))
    question = level(tiled(*layers)).question
    assert [part.texts for part in question.parts] == [("Desks",), ("Machines",), ("Plants",)]


def test_a_cell_says_why_it_is_what_it_is(level):
    layout = layout_of(LEVELS / "cases/wall-layer-mixed-tiles/level.tmx")
    assert layout.reason((0, 0)) == (
        'Wall: tile 2 in "Walls", because it has the property collides = true.'
    )
    assert (
        layout.flipped((0, 0)).reason((0, 0)) == 'Floor: tile 2 in "Walls", because you chose so.'
    )
    with pytest.raises(InputError, match="no tile, value or object"):
        level(tiled(tiles("Walls", ROOM))).flipped((1, 1))


def test_a_flipped_tile_is_remembered_while_the_rest_follows_the_level(level):
    rugs = [".......", ".3.....", *EMPTY[2:]]
    layers = [tiles("Ground", FULL), tiles("Walls", ROOM), tiles("a", BLOB), tiles("b", rugs)]
    layers.append(tiles("c", [*EMPTY[:3], ".2...3.", "......."]))
    layout = level(tiled(*layers))
    assert layout.source.layers == (":auto",)
    assert cells(layout.cells_like((4, 2))) == [(4, 2), (5, 2), (1, 3)]
    assert layout.flipped((4, 2)).flipped((4, 2)).source.layers == (":auto",)
    assert layout.flipped((0, 0)).flipped((0, 0)).source.layers == (":auto",)
    saved = layout.flipped((4, 2)).flipped((0, 0)).source.layers
    assert saved == (":auto", "a", "c=2", "not:Walls")
    later = tiled(*layers, objects("Obstacles", rectangle(3, 1)))
    assert cells(level(later, *saved).walls) == [(3, 1), (4, 2), (5, 2), (1, 3)]
    assert level(later, "Walls").world.terrain == terrain(ROOM)


def test_groups_and_tags_of_ldtk_can_be_chosen_by_name():
    for name, text in (("ldtk-value-groups", "Terrain=walls"), ("ldtk-tile-tags", "Tiles=Solid")):
        layout = layout_of(LEVELS / "cases" / name / "level.ldtk", text)
        assert list(layout.world.terrain) == CASES[name]["map"]


def test_a_tiled_object_has_its_class_defaults_members_and_references(level, tmp_path):
    members = [
        {"name": "speed", "type": "int", "value": 2},
        {"name": "eyes", "type": "class", "propertyType": "Eyes", "value": {"range": 5}},
    ]
    eyes = [{"name": "range", "value": 1}, {"name": "cone", "value": 90}]
    kinds = [{"name": "Guard", "members": members}, {"name": "Eyes", "members": eyes}]
    (tmp_path / "a.tiled-project").write_text(json.dumps({"propertyTypes": kinds}))
    own = [{"name": "speed", "value": 3}, {"name": "route", "type": "object", "value": 9}]
    guard = rectangle(1, 3, 1, 2, id=4, type="Guard", gid=0x80000001, properties=own)
    (thing,) = level(tiled(objects("Things", guard))).level.objects
    assert (thing.form, thing.foot, thing.is_flipped) == (ObjectForm.SPRITE, (24, 40), True)
    assert thing.properties == {"speed": "3", "eyes.range": "5", "eyes.cone": "90", "route": "9"}
    assert thing.references == {"route": ("9",)}


def test_an_entity_has_its_fields_and_blocks_if_one_says_so(level):
    values = {"solid": True, "way": [{"cx": 1, "cy": 2}], "opens": {"entityIid": "b"}, "no": None}
    fields = [{"__identifier": key, "__value": value} for key, value in values.items()]
    gate = {"__identifier": "Gate", "iid": "a", "px": [16, 16], "fieldInstances": fields}
    things = int_grid("Things", ROOM, __type="Entities", entityInstances=[gate])
    layout = level(ldtk(ldtk_level("one", things, int_grid("Walls", ROOM), at=(160, 0))))
    (thing,) = layout.level.objects
    assert (thing.point_lists, thing.references) == ({"way": ((184, 40),)}, {"opens": ("b",)})
    assert (layout.walls[1, 1], layout.wall_object_ids) == (True, {"a"})
