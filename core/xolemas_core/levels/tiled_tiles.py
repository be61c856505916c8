"""What the tiles of a Tiled map say about walls, and which cells their shapes reach."""

import numpy as np
from numpy.typing import NDArray

from xolemas_core.levels.layer_names import is_touched
from xolemas_core.levels.level_object import ObjectForm
from xolemas_core.levels.object_layers import Outline
from xolemas_core.levels.object_shapes import (
    Spots,
    area_cells,
    box,
    extent,
    line_cells,
)
from xolemas_core.levels.source_level import Cells, ImportSizeLimit, Places, Point
from xolemas_core.levels.tiled_classes import class_of, properties
from xolemas_core.levels.tiled_data import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN
from xolemas_core.levels.tiled_objects import shape_of
from xolemas_core.levels.tiled_sets import Tile, Tilesets
from xolemas_core.levels.wall_evidence import Evidence, Strength, stated

_REACH = -64, -64, 64, 64
"""In cells, round the one in which a tile is placed."""
_WAY_THROUGH = 0.3, 0.7


def collision_shapes(tile: Tile) -> list[Outline]:
    """Return the shapes on a tile's image that stop a character, which a point does not."""
    found = []
    for record in tile.shapes:
        form, corners = shape_of(record)
        said = stated(properties(record))
        blocks = said.blocks if said else not is_touched(class_of(record) or record.word("name"))
        if blocks and form in (ObjectForm.AREA, ObjectForm.LINE):
            found.append(Outline(corners, form is ObjectForm.AREA))
    return found


class TileWalls:
    """The names of a map's tiles, and the evidence that each gives."""

    def __init__(self, tilesets: Tilesets, budget: ImportSizeLimit) -> None:
        self._tilesets, self._budget = tilesets, budget
        tiles = {
            gid: tilesets.tile(gid)
            for tileset in tilesets.tilesets
            for gid in (tileset.first_gid + number for number in tileset.tiles)
        }
        self.names = {gid: tile.kind for gid, tile in tiles.items() if tile.kind}
        self.evidence = {gid: own for gid, tile in tiles.items() if (own := self._evidence(tile))}

    def shaped(self, cells: Cells, flips: NDArray[np.uint8]) -> dict[int, Places]:
        """Return the cells that solid tiles block, for those that reach beyond their own cell."""
        found, (height, width) = {}, cells.shape
        flips_used = np.unique(flips).tolist()
        for gid in np.unique(cells).tolist():
            if gid not in self.evidence or not self.evidence[gid].blocks:
                continue
            tile = self._tilesets.tile(gid)
            if not tile.shapes and (tile.size, tile.tileset.offset) == (
                self._tilesets.cell,
                (0, 0),
            ):
                continue
            reaches = {flip: self._reach(tile, flip) for flip in flips_used}
            if any(reach.tolist() != [[0, 0]] for reach in reaches.values()):
                self._budget.spend(cells.size // 16)
                own = np.argwhere(cells == gid)
                turns = flips[own[:, 0], own[:, 1]]
                self._budget.spend(len(own) * max(map(len, reaches.values())))
                xs, ys = np.concatenate(
                    [
                        (own[turns == flip][:, None, ::-1] + reach).reshape(-1, 2)
                        for flip, reach in reaches.items()
                    ]
                ).T
                is_inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
                found[gid] = np.unique((ys * width + xs)[is_inside]).astype(np.int32)
        return found

    def _evidence(self, tile: Tile) -> Evidence | None:
        if said := stated(tile.properties):
            return said
        if is_touched(tile.kind) or not (shapes := self._in_cells(tile, collision_shapes(tile), 0)):
            return None
        if _leaves_room(shapes):
            return Evidence(False, Strength.SHAPE, "its collision shapes leave room to pass")
        return Evidence(True, Strength.SHAPE, "it has a collision shape")

    def _reach(self, tile: Tile, flip: int) -> Spots:
        """The cells that a tile blocks, counted from its own."""
        shapes = self._in_cells(
            tile, collision_shapes(tile) or [Outline(box(0, 0, *tile.size))], flip
        )
        left, top, right, bottom = extent([corner for own in shapes for corner in own.corners])
        if min(left, top) > -0.5 and max(right, bottom) < 1.5:
            return np.zeros((1, 2), np.int64)
        cells = [
            (area_cells if is_closed else line_cells)(corners, _REACH, self._budget)
            for corners, is_closed in shapes
        ]
        return np.unique(np.concatenate(cells), axis=0)

    def _in_cells(self, tile: Tile, shapes: list[Outline], flip: int) -> list[Outline]:
        """A tile's image stands on the bottom left corner of its cell."""
        width, height = tile.size[::-1] if flip & FLIP_DIAGONAL else tile.size
        (across, down), (right, lower) = self._tilesets.cell, tile.tileset.offset
        is_fitted = tile.tileset.table.word("tilerendersize") == "grid"
        x_unit, y_unit = (width, height) if is_fitted else (across, down)

        def placed(corner: Point) -> Point:
            x, y = corner[::-1] if flip & FLIP_DIAGONAL else corner
            x, y = width - x if flip & FLIP_ACROSS else x, height - y if flip & FLIP_DOWN else y
            return (x + right) / x_unit, 1 + (y - height + lower) / y_unit

        return [own._replace(corners=list(map(placed, own.corners))) for own in shapes]


def _leaves_room(shapes: list[Outline]) -> bool:
    """Whether shapes are specks beside the middle of a cell, or the jambs of a doorway."""
    boxes, (low, high) = [extent(own.corners) for own in shapes], _WAY_THROUGH
    if any(min(own) < -0.5 or max(own) > 1.5 for own in boxes):
        return False
    for axis in (0, 1):
        before = sum(own[axis + 2] <= low for own in boxes)
        after = sum(own[axis] >= high for own in boxes)
        if before and after and before + after == len(boxes):
            return True
    return all(
        max(right - left, bottom - top) < 0.5
        and not (left <= 0.5 <= right and top <= 0.5 <= bottom)
        for left, top, right, bottom in boxes
    )
