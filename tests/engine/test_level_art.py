"""A level's own art: what is drawn, what is left out, and what is refused."""

import json
import shutil
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.level_art import differing, noise, rasterized, sheet, tile_layer, whole_map, write_map
from tests.scenarios import build, hunter, prey
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.levels.art import images
from xolemas_core.levels.art.level_art import draw_level, object_sprites
from xolemas_core.levels.art.source import ArtSource
from xolemas_core.levels.source_level import Grid
from xolemas_core.model import FrozenMap, InputError, World
from xolemas_core.model.appearance import Appearance, ImagePart
from xolemas_core.model.import_source import ImportSource
from xolemas_core.pictures.frame import FrameRenderer

ALL = np.arange(1, 13).reshape(3, 4)
FLIPPED = ALL + (np.arange(12).reshape(3, 4) % 8 << 29)
FEW = np.array([[0, 0, 0, 0], [1, 2, 0, 0], [2, 1, 1, 0]])
TALL = sheet(tileheight=16, tilewidth=12)
COLLECTION = {
    "firstgid": 1,
    "name": "things",
    "tilewidth": 32,
    "tileheight": 32,
    "tiles": [
        {"id": 0, "image": "keyed.png"},
        {"id": 1, "image": "small.png"},
    ],
}


def objects(*things, **more):
    things = [{"id": n, "visible": True, "rotation": 0} | one for n, one in enumerate(things, 1)]
    layer = {"type": "objectgroup", "name": "Things", "objects": things, "draworder": "topdown"}
    return layer | {"opacity": 1, "visible": True} | more


def thing(gid, x, y, width=8, height=8, **more):
    return {"gid": gid, "x": x, "y": y, "width": width, "height": height} | more


def other_layer(kind, **more):
    return {"type": kind, "name": kind, "opacity": 1, "visible": True} | more


CASES = {
    "flips": ([tile_layer(FLIPPED)], sheet(), {}),
    "large flipped tiles": ([tile_layer(FEW + (FLIPPED - ALL) * (FEW > 0))], TALL, {}),
    "render order": ([tile_layer(FEW)], TALL, {"renderorder": "left-up"}),
    "margin and spacing": ([tile_layer(ALL % 9)], sheet(margin=1, spacing=2), {}),
    "tile offset": ([tile_layer(FEW)], sheet(tileoffset={"x": 3, "y": -2}), {}),
    "collection": ([tile_layer(FEW)], COLLECTION, {}),
    "transparent colour": ([tile_layer(FEW)], sheet("keyed.png", transparentcolor="#ff00ff"), {}),
    "background": ([tile_layer(FEW)], sheet(), {"backgroundcolor": "#336699"}),
    "animation": (
        [tile_layer(FEW)],
        sheet(tiles=[{"id": 0, "animation": [{"tileid": 5, "duration": 99}]}]),
        {},
    ),
    "groups, opacity, tint and hidden layers": (
        [
            tile_layer(ALL),
            other_layer(
                "group",
                layers=[tile_layer(FEW, "Top", offsetx=2, opacity=0.8, tintcolor="#ff8040")],
                offsetx=1,
                offsety=-3,
                opacity=0.5,
            ),
            other_layer("group", layers=[tile_layer(ALL[::-1], "Unseen")], visible=False),
        ],
        sheet(),
        {},
    ),
    "image layer": (
        [other_layer("imagelayer", image="small.png", offsetx=3, offsety=4)],
        sheet(),
        {},
    ),
    "infinite": (
        [other_layer("tilelayer", chunks=[tile_layer(ALL) | {"x": -18, "y": -2}])],
        sheet(),
        {"infinite": True},
    ),
    "objects": (
        [
            objects(
                thing(1, 2, 20, 16, 16),
                thing(2 | 1 << 31, 6, 10),
                thing(3, 20, 4, 16, 8, rotation=90),
                thing(4, 0, 24, visible=False),
            )
        ],
        sheet(),
        {},
    ),
    "aligned objects in their order": (
        [objects(thing(1, 12, 14, 16, 16), thing(2, 10, 8), draworder="index")],
        sheet(objectalignment="center", tileoffset={"x": 1, "y": 2}),
        {},
    ),
}


@pytest.fixture
def pixels(tmp_path):
    found = noise(tmp_path / "sheet.png", 32, 32)
    noise(tmp_path / "small.png", 5, 7, seed=1)
    keyed = found.copy()
    keyed[::2] = 255, 0, 255, 255
    Image.fromarray(keyed).save(tmp_path / "keyed.png")
    return found


def drawn(path, grid=Grid(4, 3, (8, 8)), level="", without=()):  # noqa: B008
    picture = draw_level(ArtSource(str(path), level, grid, frozenset(without)))
    return picture and np.asarray(picture.image)


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")
@pytest.mark.parametrize("name", CASES)
def test_a_map_is_drawn_as_tiled_draws_it(name, tmp_path, pixels):
    layers, tileset, more = CASES[name]
    path = write_map(tmp_path / "map.tmj", layers, [tileset], **more)
    theirs = rasterized(path)
    assert theirs.any()
    assert not differing(whole_map(path), theirs).any()


def test_a_diagonal_flip_comes_before_the_others(tmp_path, pixels):
    path = write_map(tmp_path / "map.tmj", [tile_layer([[2 | 5 << 29]])], [sheet()], (1, 1))
    assert np.array_equal(drawn(path)[:8, :8], np.rot90(pixels[:8, 8:16], -1))


def test_what_tiled_before_1_9_cannot_draw(tmp_path, pixels):
    def picture(layer, tileset):
        return drawn(write_map(tmp_path / "map.tmj", [layer], [tileset]))

    fitted = picture(tile_layer([[2]]), sheet(tile=4, tilerendersize="grid"))
    assert np.array_equal(fitted[:8, :8], pixels[:4, 4:8].repeat(2, 0).repeat(2, 1))
    part = {"id": 0, "image": "sheet.png", "x": 3, "y": 5, "width": 11, "height": 6}
    cut = picture(tile_layer([[1]]), COLLECTION | {"tiles": [part]})
    assert np.array_equal(cut[2:8, :11], pixels[5:11, 3:14])
    band = picture(other_layer("imagelayer", image="sheet.png", offsetx=3, repeatx=True), sheet())
    assert np.array_equal(band, np.roll(pixels[:24], 3, axis=1))


def test_an_object_that_is_played_leaves_the_picture_and_gives_its_sprite(tmp_path, pixels):
    path = write_map(tmp_path / "map.tmj", [objects(thing(2, 0, 8), thing(1, 8, 8))], [sheet()])
    picture = drawn(path, without=["1"])
    assert not picture[:8, :8].any()
    assert np.array_equal(picture[:8, 8:16], pixels[:8, :8])
    assert object_sprites(path)["1"] == f"{tmp_path / 'sheet.png'}#xywh=8,0,8,8"


def test_a_sprite_with_a_rectangle_is_saved_relative_and_drawn(tmp_path):
    image = Image.new("RGB", (16, 8), "#ff0000")
    image.paste("#00ff00", (8, 0, 16, 8))
    image.save(tmp_path / "sheet.png")
    look = Appearance(sprite=str(ImagePart(str(tmp_path / "sheet.png"), (8, 0, 8, 8))))
    scenario = build(hunter([1, 1]), prey([5, 5]))
    scenario = scenario.with_attachments(appearances=FrozenMap({"hunter": look}))
    save_scenario(scenario, tmp_path / "level.toml")
    assert '"sheet.png#xywh=8,0,8,8"' in (tmp_path / "level.toml").read_text()
    loaded = load_scenario(tmp_path / "level.toml")
    assert loaded.attachments.appearance("hunter") == look
    frame = FrameRenderer(loaded).frame(loaded.level.start)
    assert (frame == (0, 255, 0)).all(axis=2).any()
    assert not (frame == (255, 0, 0)).all(axis=2).any()


def test_a_collision_layer_is_left_out_only_if_it_holds_mere_marks(tmp_path, pixels):
    Image.new("RGBA", (8, 8), "#ff000080").save(tmp_path / "red.png")
    tilesets = [sheet(), sheet("red.png", firstgid=17)]

    def with_collisions(gid):
        layers = [tile_layer([[1]]), tile_layer([[gid]], "Collisions")]
        return drawn(write_map(tmp_path / "map.tmj", layers, tilesets, (1, 1)))[:8, :8]

    assert np.array_equal(with_collisions(17), pixels[:8, :8])
    assert np.array_equal(with_collisions(2), pixels[:8, 8:16])


def test_ldtk_stacks_and_flips_tiles_over_its_background(tmp_path, pixels):
    def layer(kind, **more):
        return {"__type": kind, "__gridSize": 8, "__tilesetRelPath": "sheet.png"} | more

    tiles = [
        {"px": [0, 0], "src": [0, 0], "f": 0},
        {"px": [0, 0], "src": [8, 0], "f": 1},
        {"px": [8, 0], "src": [0, 8], "f": 2, "a": 0.5},
    ]
    entity = {"iid": "e", "px": [20, 8], "__pivot": [0.5, 1], "width": 8, "height": 8}
    entity["__tile"] = {"tilesetUid": 7, "x": 16, "y": 16, "w": 8, "h": 8}
    level = {"identifier": "Hall", "worldX": 800, "worldY": 80, "__bgColor": "#000000"}
    level["bgRelPath"] = "sheet.png"
    level["__bgPos"] = {"topLeftPx": [0, 8], "scale": [2, 2], "cropRect": [4, 4, 4, 4]}
    level["layerInstances"] = [
        layer("Tiles", gridTiles=[{"px": [0, 0], "src": [24, 24]}], visible=False),
        layer("Entities", entityInstances=[entity]),
        layer("IntGrid", autoLayerTiles=tiles),
    ]
    path, definitions = tmp_path / "game.ldtk", {"tilesets": [{"uid": 7, "relPath": "sheet.png"}]}
    path.write_text(json.dumps({"defs": definitions, "levels": [{"identifier": "A"}, level]}))
    picture = drawn(path, Grid(4, 3, (8, 8), (800, 80)), "Hall")
    assert np.array_equal(picture[:8, :8], pixels[:8, 8:16][:, ::-1])
    assert np.allclose(picture[:8, 8:16, :3], pixels[8:16, :8, :3][::-1] / 2, atol=1)
    assert np.array_equal(picture[:8, 16:24], pixels[16:24, 16:24])
    assert np.array_equal(picture[8:16:2, :8:2], pixels[4:8, 4:8])
    assert (picture[16:] == (0, 0, 0, 255)).all()
    assert np.array_equal(drawn(path, level="Hall"), picture)
    assert object_sprites(path, "Hall") == {"e": f"{tmp_path / 'sheet.png'}#xywh=16,16,8,8"}


def _header_only(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("gone.png", None, "gone.png is missing"),
        ("text.png", b"no picture", "text.png cannot be read"),
        ("cut.png", _header_only(64, 64), "cut.png is damaged"),
        ("wide.png", _header_only(20_000, 8), "wide.png is 20,000 by 8 pixels; the limit"),
        ("huge.png", _header_only(60_000, 60_000), "huge.png has too many pixels"),
        ("https://example.invalid/a.png", None, "on a network"),
        ("\\\\example.invalid\\share\\a.png", None, "on a network"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_an_image_that_cannot_be_used_is_named(name, content, words, tmp_path):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=words):
        drawn(write_map(tmp_path / "map.tmj", [tile_layer(FEW)], [sheet(name)]))


def test_a_missing_map_or_tileset_is_named(tmp_path):
    with pytest.raises(InputError, match=r"map\.tmj is missing"):
        drawn(tmp_path / "map.tmj")
    with pytest.raises(InputError, match="on a network"):
        drawn("//example.invalid/share/map.tmj")
    tilesets = [{"firstgid": 1, "source": "gone.tsx"}]
    with pytest.raises(InputError, match=r"gone\.tsx is missing"):
        drawn(write_map(tmp_path / "map.tmj", [tile_layer(FEW)], tilesets))


def test_only_the_images_in_use_count_and_they_have_a_limit_together(tmp_path, pixels, monkeypatch):
    monkeypatch.setattr(images, "MOST_PIXELS_IN_ALL", 1500)
    tilesets = [sheet(), sheet("keyed.png", firstgid=17), sheet("gone.png", firstgid=33)]
    assert drawn(write_map(tmp_path / "map.tmj", [tile_layer(FEW)], tilesets)).any()
    with pytest.raises(InputError, match=r"keyed\.png, the level's images have over 1,500"):
        drawn(write_map(tmp_path / "map.tmj", [tile_layer(FEW * 9)], tilesets))


def test_a_large_level_is_drawn_smaller(tmp_path, pixels):
    path = write_map(tmp_path / "map.tmj", [tile_layer([[1] * 1000])], [sheet()], (1000, 1))
    picture = drawn(path, Grid(1000, 1, (8, 8)))
    assert picture.shape == (4, 4000, 4)
    assert np.allclose(picture[0, -4], pixels[:2, :2].mean(axis=(0, 1)), atol=1)


def test_frames_have_the_art_but_for_cells_changed_by_hand(tmp_path):
    Image.new("RGB", (8, 8), "#005000").save(tmp_path / "sheet.png")
    path = write_map(tmp_path / "map.tmj", [tile_layer(np.ones((3, 4), int))], [sheet()])
    plain = build(hunter([0, 2]), prey([3, 2]))
    plain = plain.with_level(world=World(4, 3, terrain=(".#..", "....", "....")))
    source = ImportSource(str(path), tile=(8, 8), walls=("#...", "....", "...."))
    with_art, without = (
        FrameRenderer(one).frame(plain.level.start)
        for one in (plain.with_attachments(source=source), plain)
    )
    assert np.array_equal(with_art[:16, :64], without[:16, :64])
    assert np.allclose(with_art[:16, 64:], (0, 0x50, 0), atol=8)


def test_walls_that_have_no_art_are_drawn_plain(tmp_path, pixels):
    layers = [objects(thing(1, 24, 16))]
    path = write_map(tmp_path / "map.tmj", layers, [sheet()], backgroundcolor="#500000")
    rows = "##..", "....", "...."
    plain = build(hunter([0, 2]), prey([3, 2])).with_level(world=World(4, 3, terrain=rows))
    sketch = plain.with_attachments(source=ImportSource(str(path), tile=(8, 8), walls=rows))
    with_art, without = (FrameRenderer(one).frame(plain.level.start) for one in (sketch, plain))
    assert np.array_equal(with_art[:16, :64], without[:16, :64])
    assert np.allclose(with_art[:16, 64:], (0x50, 0, 0), atol=8)
