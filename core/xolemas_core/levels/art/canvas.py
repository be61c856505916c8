"""Paints the layers of a drawing into one image of bounded size."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from xolemas_core.levels.art.drawing import NO_TINT, ArtLayer, Pattern, Stamp, Tile, TileGrid, Tint
from xolemas_core.levels.art.images import ImageFiles
from xolemas_core.levels.source_level import Grid, Mask
from xolemas_core.model import InputError

LONGEST_SIDE = 4096
"""A level with more pixels along a side is painted smaller."""
_MOST_WORK = 48 * LONGEST_SIDE**2
_WORK_OF_A_STAMP = 600
"""Both in pixels painted."""
_MOST_KEPT = 2 * LONGEST_SIDE**2
_BAND = 16
"""The rows of cells that are put together at a time."""
_FLIPS = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM


class LevelPicture(NamedTuple):
    """A level's finished art."""

    image: Image.Image
    """In the mode RGBa."""
    covered: Mask
    """The cells that have more than the background colour."""


class Canvas:
    """The picture of a grid's cells, with premultiplied alpha. A cell is whole pixels."""

    def __init__(self, grid: Grid, images: ImageFiles) -> None:
        self._grid, self._images = grid, images
        shrink = min(LONGEST_SIDE / max(grid.width * grid.tile[0], grid.height * grid.tile[1]), 1)
        self._cell = [max(int(side * shrink), 1) for side in grid.tile]
        self._across, self._down = (a / b for a, b in zip(self._cell, grid.tile, strict=True))
        size = grid.width * self._cell[0], grid.height * self._cell[1]
        self.image = Image.new("RGBa", size)
        self._tint = NO_TINT
        self._kept: dict[tuple[Tile, int, int], Image.Image] = {}
        self._work = self._kept_pixels = 0

    def paint(self, layer: ArtLayer, without: frozenset[str]) -> None:
        """Paint a layer, but for the objects with some ids."""
        self._tint, self._kept, self._kept_pixels = layer.tint, {}, 0
        content = layer.content
        if isinstance(content, TileGrid) and self._fills_cells(content):
            self._paint_cells(content)
            return
        stamps: Iterable[Stamp]
        if isinstance(content, TileGrid):
            stamps = _stamps_of(content)
        else:
            stamps = self._repeated(content) if isinstance(content, Pattern) else content
        for stamp in stamps:
            if stamp.object_id not in without:
                self._stamp(stamp)

    def picture(self, background: Tint | None) -> LevelPicture | None:
        """Return what has been painted, on a background. None if that is nothing."""
        alpha = np.asarray(self.image.getchannel(3).reduce((self._cell[0], self._cell[1])))
        if not alpha.any():
            return None
        if not background:
            return LevelPicture(self.image, alpha > 0)
        fill = tuple(round(255 * n) for n in _premultiplied(background))
        image = Image.new("RGBa", self.image.size, fill)
        image.paste(self.image, mask=self.image)
        return LevelPicture(image, alpha > 0)

    def _at(self, x: float, y: float) -> tuple[int, int]:
        left, top = self._grid.origin
        return math.floor((x - left) * self._across + 0.5), math.floor((y - top) * self._down + 0.5)

    def _fills_cells(self, tiles: TileGrid) -> bool:
        box = 0, 0, *tiles.step
        return tiles.step == self._grid.tile and all(t[1:5] == box for t in tiles.tiles.values())

    def _paint_cells(self, tiles: TileGrid) -> None:
        """Tiles that cannot overlap are put together as arrays, which is many times quicker."""
        (width, height), numbers = self._cell, sorted(tiles.tiles)
        self._spend(len(numbers) * (width * height + _WORK_OF_A_STAMP))
        sheet = np.zeros((len(numbers) + 1, height, width, 4), np.uint8)
        for place, number in enumerate(numbers, 1):
            sheet[place] = np.asarray(self._sized(tiles.tiles[number], width, height))
        places = (np.searchsorted(numbers, tiles.cells) + 1) * np.isin(tiles.cells, numbers)
        left, top = self._at(*tiles.corner)
        for row in range(0, len(places), _BAND):
            if (band := places[row : row + _BAND]).any():
                size = band.shape[1] * width, len(band) * height
                image = Image.frombytes("RGBa", size, sheet[band].swapaxes(1, 2).copy().data)
                self._paste(image, left, top + row * height)

    def _repeated(self, pattern: Pattern) -> Iterator[Stamp]:
        stamp, grid = pattern.stamp, self._grid

        def places(axis: int, start: float, step: float) -> list[float]:
            if not pattern.repeats[axis]:
                return [start]
            first = grid.origin[axis] - (grid.origin[axis] - start) % step
            count = math.ceil(grid[axis] * grid.tile[axis] / step) + 1  # type: ignore[operator]
            self._spend(count * _WORK_OF_A_STAMP)
            return [first + n * step for n in range(count)]

        xs, ys = places(0, stamp.x, stamp.tile.width), places(1, stamp.y, stamp.tile.height)
        return (stamp._replace(x=x, y=y) for y in ys for x in xs)

    def _stamp(self, stamp: Stamp) -> None:
        tile = stamp.tile
        self._spend(_WORK_OF_A_STAMP)
        if tile.width <= 0 or tile.height <= 0:
            return
        x, y = stamp.x + tile.left, stamp.y + tile.top
        (left, top), (right, bottom) = self._at(x, y), self._at(x + tile.width, y + tile.height)
        if stamp.degrees % 360 or max(right - left, bottom - top) > LONGEST_SIDE:
            self._transform(stamp)
        elif max(left, 0) < min(right, self.image.width) and max(top, 0) < min(
            bottom, self.image.height
        ):
            self._paste(self._sized(tile, right - left, bottom - top), left, top)

    def _transform(self, stamp: Stamp) -> None:
        """Paint a turned or a huge stamp, working out only the pixels that are on the canvas."""
        tile, turn = stamp.tile, math.radians(stamp.degrees)
        cos, sin = round(math.cos(turn), 12), round(math.sin(turn), 12)
        corners = [
            self._at(stamp.x + x * cos - y * sin, stamp.y + x * sin + y * cos)
            for x in (tile.left, tile.left + tile.width)
            for y in (tile.top, tile.top + tile.height)
        ]
        left, top = np.maximum(np.min(corners, axis=0) - 1, 0).tolist()
        right, bottom = np.minimum(np.max(corners, axis=0) + 1, self.image.size).tolist()
        if left >= right or top >= bottom:
            return
        source = self._tinted(tile)
        across, down = source.width / tile.width, source.height / tile.height
        x = self._grid.origin[0] + left / self._across - stamp.x
        y = self._grid.origin[1] + top / self._down - stamp.y
        matrix = (
            *(across * cos / self._across, across * sin / self._down),
            across * (x * cos + y * sin - tile.left),
            *(-down * sin / self._across, down * cos / self._down),
            down * (y * cos - x * sin - tile.top),
        )
        size = right - left, bottom - top
        self._paste(source.transform(size, Image.Transform.AFFINE, matrix), left, top)

    def _sized(self, tile: Tile, width: int, height: int) -> Image.Image:
        """On a full-size canvas pixels are repeated or left out, as in Tiled; else averaged."""
        if (key := (tile, width, height)) not in self._kept:
            if self._kept_pixels > _MOST_KEPT:
                self._kept, self._kept_pixels = {}, 0
            image = self._tinted(tile)
            is_averaged = self._across < 1 and width < image.width
            way = Image.Resampling.BOX if is_averaged else Image.Resampling.NEAREST
            self._kept[key] = image.resize((width, height), way)
            self._kept_pixels += width * height
        return self._kept[key]

    def _tinted(self, tile: Tile) -> Image.Image:
        image = self._images.part(tile.part).convert("RGBa")
        self._spend(image.width * image.height)
        if tile.flips[2]:
            image = image.transpose(Image.Transpose.TRANSPOSE)
        for is_flipped, flip in zip(tile.flips, _FLIPS, strict=False):
            image = image.transpose(flip) if is_flipped else image
        tint = *self._tint[:3], self._tint[3] * tile.opacity
        if tint == NO_TINT:
            return image
        table = np.outer(_premultiplied(tint), np.arange(256)).round().astype(int)
        return image.point(table.ravel().tolist())

    def _paste(self, image: Image.Image, left: int, top: int) -> None:
        self._spend(image.width * image.height)
        if -image.width < left < self.image.width and -image.height < top < self.image.height:
            self.image.paste(image, (left, top), image)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise InputError("the level has too many layers, tiles and objects to draw")


def _premultiplied(colour: Tint) -> Tint:
    red, green, blue, opacity = colour
    return red * opacity, green * opacity, blue * opacity, opacity


def _stamps_of(tiles: TileGrid) -> Iterator[Stamp]:
    rows, columns = np.nonzero(np.isin(tiles.cells, list(tiles.tiles)))
    across, down = (-1 if is_backwards else 1 for is_backwards in tiles.backwards)
    order = np.lexsort((columns * across, rows * down))
    rows, columns = rows[order], columns[order]
    (left, top), (width, height) = tiles.corner, tiles.step
    numbers = tiles.cells[rows, columns].tolist()
    for number, column, row in zip(numbers, columns.tolist(), rows.tolist(), strict=True):
        yield Stamp(tiles.tiles[number], left + column * width, top + row * height)
