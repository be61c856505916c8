"""Draws slow ground, zones and items onto the frames of `frame.py`."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor, ImageDraw

from xolemas_core.model import Cell, Level
from xolemas_core.pictures.item_looks import (
    ItemLook,
    ZoneRole,
    item_looks,
    slow_opacity,
    zone_role,
)
from xolemas_core.pictures.palettes import DARK_PALETTE
from xolemas_core.pictures.polygons import SIDE

_SLOW, _SHUT = DARK_PALETTE["slow"], DARK_PALETTE["danger"]
_ZONES = {
    ZoneRole.PLAIN: DARK_PALETTE["muted"],
    ZoneRole.EXIT: DARK_PALETTE["exit"],
    ZoneRole.PEN: DARK_PALETTE["pen"],
}
_OVERSAMPLING = 4
_GLOW_RINGS = 6


class ObjectivesRenderer:
    """Draws what a level has besides walls and agents, with cells of so many pixels."""

    def __init__(self, level: Level, cell: int) -> None:
        self._level, self._cell = level, cell
        sprites = (_sprite(look, cell) for look in item_looks(level.items))
        self._sprites = [
            sprite for group, sprite in zip(level.items, sprites, strict=True) for _ in group.cells
        ]

    def draw_slow_ground(self, image: Image.Image, corner: Cell) -> None:
        """Tint the slow ground of a picture whose top left cell is `corner`."""
        world, cell = self._level.world, self._cell
        if world.slowest == 1:
            return
        levels = [
            [round(255 * slow_opacity(int(mark))) if mark.isdigit() else 0 for mark in row]
            for row in world.terrain
        ]
        mask = np.array(levels, np.uint8).repeat(cell, axis=0).repeat(cell, axis=1)
        image.paste(_SLOW, (-corner[0] * cell, -corner[1] * cell), Image.fromarray(mask))

    def draw(self, image: Image.Image, corner: Cell, items_left: ArrayLike | None) -> None:
        """Draw the zones, and the items that are left. The exit is barred until enough are gone."""
        level, cell, count = self._level, self._cell, len(self._sprites)
        are_left = np.ones(count, bool) if items_left is None else np.asarray(items_left)[:count]
        is_shut = count - are_left.sum() < level.items_needed
        draw = ImageDraw.Draw(image, "RGBA")
        for zone in level.zones:
            role, (x, y, width, height) = zone_role(level, zone), zone.area
            is_barred = role is ZoneRole.EXIT and is_shut
            colour = ImageColor.getrgb(_SHUT if is_barred else _ZONES[role])
            left, top = (x - corner[0]) * cell, (y - corner[1]) * cell
            box = left, top, left + width * cell - 1, top + height * cell - 1
            thickness = max(cell // 10, 1) if role is ZoneRole.EXIT else 1
            draw.rectangle(box, (*colour, 24 if role is ZoneRole.PLAIN else 60), colour, thickness)
            for bar in range(1, 3 * width) if is_barred else ():
                draw.line((left + bar * cell // 3, top, left + bar * cell // 3, box[3]), colour)
        for number in np.flatnonzero(are_left):
            (x, y), sprite = level.all_items[number].cell, self._sprites[number]
            inset = (cell - sprite.width) // 2
            at = (x - corner[0]) * cell + inset, (y - corner[1]) * cell + inset
            image.paste(sprite, at, sprite)


def _sprite(look: ItemLook, cell: int) -> Image.Image:
    size = max(cell * look.size, 1) * _OVERSAMPLING
    side = (cell + 2 * (cell // 3) * look.glows) * _OVERSAMPLING
    colour, middle = ImageColor.getrgb(look.on_dark), side / 2
    image = Image.new("RGBA", (side, side), (*colour, 0))
    draw = ImageDraw.Draw(image)
    for ring in range(_GLOW_RINGS) if look.glows else ():
        draw.circle((middle, middle), middle * (1 - ring / 10), (*colour, 12 + 16 * ring))
    for part in look.parts:
        corners = [(middle + x * size / SIDE, middle + y * size / SIDE) for x, y in part.outline]
        draw.polygon(corners, part.colour(look.on_dark))
    return image.reduce(_OVERSAMPLING)
