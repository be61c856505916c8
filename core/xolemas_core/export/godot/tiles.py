"""The project's tile set, and the tiles of its walls and slow ground.

A layer is given as rows of letters: "a" is the atlas's first tile, and "." is no tile.
"""

import base64
import struct

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from xolemas_core.export.godot.pictures import CELL, png_bytes
from xolemas_core.export.godot.values import Built, built, colour, spelled
from xolemas_core.levels.source_level import Mask
from xolemas_core.model import World
from xolemas_core.model.wall_mask import walls_of
from xolemas_core.pictures.item_looks import slow_opacity
from xolemas_core.pictures.palettes import DARK_PALETTE
from xolemas_core.pictures.polygons import FigurePart

_SIDES = {"top": (0, -1), "right": (1, 0), "bottom": (0, 1), "left": (-1, 0)}
_UNSEEN_WALL = 2 ** len(_SIDES)
"""Before it are the walls, with a bit for each side that is joined. Slow ground follows it."""
_SLOWNESSES = range(2, 10)
_NO_TILE = -1
_OVERSAMPLING = 4
_RGBA8, _LOSSLESS, _PNG = 5, 0, 2
"""Godot's numbers for an image's format, and for how a `PortableCompressedTexture2D` holds it."""


def wall_rows(world: World, is_in_art: Mask | None) -> list[str]:
    """Return the walls. Those that the level's art shows get a tile that cannot be seen."""
    is_wall = walls_of(world)
    is_drawn = is_wall if is_in_art is None else is_wall & ~is_in_art
    padded, (height, width) = np.pad(is_drawn, 1), is_wall.shape
    tiles = np.zeros(is_wall.shape, int)
    for bit, (dx, dy) in enumerate(_SIDES.values()):
        tiles += padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] * 2**bit
    return _letters(np.select([is_drawn, is_wall], [tiles, _UNSEEN_WALL], _NO_TILE))


def slow_rows(world: World) -> list[str]:
    """Return the slow ground."""
    if world.slowest == 1:
        return []
    tiles = {str(one): _UNSEEN_WALL + 1 + place for place, one in enumerate(_SLOWNESSES)}
    return _letters(np.array([[tiles.get(m, _NO_TILE) for m in row] for row in world.terrain]))


def tile_map_data(rows: list[str]) -> Built:
    """Return a layer's `tile_map_data`: a version, then each x, y, source, atlas x, y, variant."""
    cells = (
        struct.pack("<6h", x, y, 0, ord(letter) - ord("a"), 0, 0)
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter != "."
    )
    return _byte_array(bytes(2) + b"".join(cells))


def tile_set_resources() -> str:
    """Return the sub-resources of a scene that end in the tile set `tiles`."""
    atlas, half = _atlas(), CELL // 2
    png = b"PNG " + png_bytes(atlas)
    header = struct.pack("<2H5I", _LOSSLESS, _PNG, _RGBA8, 1, *atlas.size, len(png))
    square = built("PackedVector2Array", -half, -half, half, -half, half, half, -half, half)
    source: dict[str, object] = {
        "texture": built("SubResource", "atlas_picture"),
        "texture_region_size": built("Vector2i", CELL, CELL),
    }
    for tile in range(atlas.width // CELL):
        own = f"{tile}:0/0"
        source[own] = 0
        if tile <= _UNSEEN_WALL:
            source[f"{own}/physics_layer_0/polygon_0/points"] = square
        if tile < _UNSEEN_WALL:
            source |= {f"{own}/terrain_set": 0, f"{own}/terrain": 0}
            joined = (side for bit, side in enumerate(_SIDES) if tile >> bit & 1)
            source |= {f"{own}/terrains_peering_bit/{side}_side": 0 for side in joined}
    resources = {
        ("PortableCompressedTexture2D", "atlas_picture"): {
            "keep_compressed_buffer": True,
            "_data": _byte_array(header + png),
        },
        ("TileSetAtlasSource", "atlas"): source,
        ("TileSet", "tiles"): {
            "tile_size": built("Vector2i", CELL, CELL),
            "physics_layer_0/collision_layer": 1,
            "terrain_set_0/mode": 2,  # by sides alone
            "terrain_set_0/terrain_0/name": "Wall",
            "terrain_set_0/terrain_0/color": colour(DARK_PALETTE["hunter"]),
            "sources/0": built("SubResource", "atlas"),
        },
    }
    return "".join(
        f'[sub_resource type="{kind}" id="{name}"]\n'
        + "".join(f"{key} = {spelled(value)}\n" for key, value in properties.items())
        + "\n"
        for (kind, name), properties in resources.items()
    )


def _byte_array(data: bytes) -> Built:
    return built("PackedByteArray", base64.b64encode(data).decode())


def _letters(tiles: NDArray[np.int_]) -> list[str]:
    letters = np.where(tiles == _NO_TILE, ord("."), tiles + ord("a")).astype(np.uint8)
    return [row.tobytes().decode() for row in letters]


def _atlas() -> Image.Image:
    slow = ImageColor.getrgb(DARK_PALETTE["slow"])
    tiles = [
        *map(_wall, range(_UNSEEN_WALL)),
        Image.new("RGBA", (CELL, CELL)),
        *(
            Image.new("RGBA", (CELL, CELL), (*slow, round(255 * slow_opacity(slowness))))
            for slowness in _SLOWNESSES
        ),
    ]
    return Image.fromarray(np.hstack([np.asarray(tile) for tile in tiles]))


def _wall(joined: int) -> Image.Image:
    """A block with a lit top and a dark front, which runs on at the sides that are joined."""
    side = CELL * _OVERSAMPLING
    top, right, bottom, left = (side * (joined >> bit & 1) for bit in range(len(_SIDES)))
    image = Image.new("RGBA", (side, side))
    for ink, (above, below) in {-0.35: (0, 0), 0.16: (0, 0.16), 0.0: (0.05, 0.16)}.items():
        box = -left, -top + above * side, side + right - 1, side + bottom - below * side - 1
        fill = FigurePart((), ink).colour(DARK_PALETTE["wall"])
        ImageDraw.Draw(image).rounded_rectangle(box, side // 7, fill)
    return image.reduce(_OVERSAMPLING)
