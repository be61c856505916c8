"""Generated levels with art, and pictures of maps by XOLEMAS and by Tiled."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from xolemas_core.levels.art.level_art import draw_level, read_level_file
from xolemas_core.levels.art.source import ArtSource
from xolemas_core.levels.source_level import Grid, ImportSizeLimit
from xolemas_core.levels.tiled_data import read_chunks

ROUNDING = 3
"""How far a channel may differ, of 255, since the two round translucent colours differently."""


def noise(path, width, height, seed=0):
    """Save an opaque image in which no two pixels are likely to be the same, and return it."""
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)
    pixels[..., 3] = 255
    Image.fromarray(pixels).save(path)
    return pixels


def tile_layer(cells, name="Ground", **more):
    height, width = np.shape(cells)
    layer = {"type": "tilelayer", "name": name, "width": width, "height": height}
    return layer | {"data": np.ravel(cells).tolist(), "opacity": 1, "visible": True} | more


def sheet(image="sheet.png", tile=8, **more):
    sizes = {"tilewidth": tile, "tileheight": tile}
    return {"firstgid": 1, "name": "tiles", "image": image} | sizes | more


def write_map(path, layers, tilesets, size=(4, 3), tile=8, **more):
    header = {"type": "map", "orientation": "orthogonal", "width": size[0], "height": size[1]}
    content = {"tilewidth": tile, "tileheight": tile, "layers": layers, "tilesets": tilesets}
    path.write_text(json.dumps(header | content | more))
    return path


def large_map(folder, rows, tile=16):
    """Write a map with a floor, the walls of some rows of text, and large trees among them."""
    is_wall = np.array([[mark == "#" for mark in row] for row in rows])
    rng = np.random.default_rng(0)
    noise(folder / "sheet.png", 16 * tile, 16 * tile)
    noise(folder / "trees.png", 4 * tile, 2 * tile)
    trees = rng.integers(257, 259, is_wall.shape) * (rng.random(is_wall.shape) < 0.03)
    layers = [
        tile_layer(rng.integers(1, 129, is_wall.shape)),
        tile_layer(rng.integers(129, 257, is_wall.shape) * is_wall, "Walls"),
        tile_layer(trees, "Decoration", opacity=0.8),
    ]
    tilesets = [sheet(tile=tile), sheet("trees.png", 2 * tile, firstgid=257)]
    return write_map(folder / "large.tmj", layers, tilesets, is_wall.shape[::-1], tile)


def _layers(group, x=0.0, y=0.0):
    for layer in group.each("layers"):
        offset = x + layer.number("offsetx"), y + layer.number("offsety")
        yield from _layers(layer, *offset) if layer.word("type") == "group" else [(layer, offset)]


def _grid(root):
    """Tiled draws an infinite map as far as its blocks of 16 by 16 cells reach."""
    tile = root.integer("tilewidth"), root.integer("tileheight")
    if not root.is_on("infinite"):
        return Grid(root.integer("width"), root.integer("height"), tile)
    cells = np.concatenate(
        [
            np.argwhere(chunk.cells)[:, ::-1] + (chunk.x, chunk.y)
            for layer, _ in _layers(root)
            if layer.word("type") == "tilelayer"
            for chunk in read_chunks(layer, root, ImportSizeLimit(""))
        ]
    )
    first, end = cells.min(axis=0) // 16 * 16, cells.max(axis=0) // 16 * 16 + 16
    return Grid(*(end - first).tolist(), tile, tuple((first * tile).tolist()))


def whole_map(path):
    """Return our picture of a map, with its collision marks, as premultiplied RGBA."""
    source = ArtSource(str(path), "", _grid(read_level_file(path)))
    picture = draw_level(source, with_marks=True)
    return picture and np.asarray(picture.image)


def rasterized(path):
    """Return Tiled's picture in the same form: on the background colour, within the map.

    Layers without a tile object are hidden, since Tiled outlines shapes and XOLEMAS does not.
    """
    root = read_level_file(path)
    grid, layers = _grid(root), list(_layers(root))
    art = {
        layer.word("name")
        for layer, _ in layers
        if layer.word("type") != "objectgroup"
        or any(thing.has("gid") or thing.has("template") for thing in layer.each("objects"))
    }
    hidden = {layer.word("name") for layer, _ in layers} - art
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "map.png")
        options = [f"--hide-layer={name}" for name in hidden]
        subprocess.run(
            ["tmxrasterizer", "--no-smoothing", *options, path, file],
            env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
            check=True,
            capture_output=True,
            timeout=60,
        )
        picture = Image.open(file).convert("RGBA")
    left, top = np.ceil(-np.min([(0, 0), *(offset for _, offset in layers)], axis=0)).tolist()
    size = grid.width * grid.tile[0], grid.height * grid.tile[1]
    picture = picture.crop((left, top, left + size[0], top + size[1]))
    colour = root.word("backgroundcolor").removeprefix("#")
    background = Image.new("RGBA", size, f"#{colour[-6:]}{colour[:-6]}" if colour else 0)
    return np.asarray(Image.alpha_composite(background, picture).convert("RGBa"))


def differing(ours, theirs):
    return np.abs(ours.astype(np.int16) - theirs).max(axis=2) > ROUNDING
