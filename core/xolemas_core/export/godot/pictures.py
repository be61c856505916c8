"""The project's PNG files: the app's figures and items, and the designer's own art."""

import hashlib
from collections.abc import Iterable
from io import BytesIO
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from xolemas_core.levels.art.changed_cells import changed_cells, walls_in_art
from xolemas_core.levels.art.images import ImageFiles
from xolemas_core.levels.art.level_art import draw_level
from xolemas_core.levels.art.source import look_of
from xolemas_core.levels.source_level import Mask
from xolemas_core.model import Agent, InputError, Scenario
from xolemas_core.model.appearance import ImagePart, Reaction
from xolemas_core.model.costumes import Costume
from xolemas_core.pictures.figure_poses import CANVAS, RIM, FigurePose
from xolemas_core.pictures.item_looks import ItemLook
from xolemas_core.pictures.palettes import DARK_PALETTE
from xolemas_core.pictures.polygons import SIDE, FigurePart

CELL = 64
"""The side of a cell in the project, in pixels."""
_FOLDER = "level"
_STRIDES = 0, 1, -1
_OVERSAMPLING = 2
_GLOW_RINGS = 16
_LARGEST_SPRITE = 256
_LARGEST_ENLARGED_ART = 2048


class Sprite(NamedTuple):
    """A picture, and how to show it one cell large."""

    path: str
    scale: float
    columns: int = 1
    rows: int = 1
    is_pixel_art: bool = False


class Art(NamedTuple):
    """A level's picture, the pixels of a cell in it, and the cells whose walls it shows."""

    path: str
    cell: tuple[float, float]
    walls: Mask


def png_bytes(image: Image.Image) -> bytes:
    """Return a picture as a file, without what its source said of its author or folder."""
    image.info = {}
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


class Pictures:
    """Draws each picture once. `files` has them by name, and `notes` what could not be read."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.notes: list[str] = []
        self._sprites: dict[object, Sprite | None] = {}

    def floor(self) -> str:
        """Return the path of one cell of floor."""
        image = Image.new("RGB", (CELL, CELL), DARK_PALETTE["board"])
        ImageDraw.Draw(image).rectangle((0, 0, CELL - 1, CELL - 1), None, DARK_PALETTE["grid"])
        return self._add("floor", image)

    def art(self, scenario: Scenario) -> Art | None:
        """Return an imported level's art, with gaps where walls were cleared by hand."""
        if not (look := look_of(scenario)):
            return None
        try:
            drawn = draw_level(look.source)
        except InputError as error:
            self.notes.append(f"The project shows the level without its art: {error}.")
            return None
        if not drawn:
            return None
        image, grid = drawn.image.convert("RGBA"), look.source.grid
        across, down = image.width // grid.width, image.height // grid.height
        added, cleared = changed_cells(scenario.world, walls_in_art(look.walls, drawn.covered))
        image.paste(0, (0, 0), Image.fromarray(cleared.repeat(down, 0).repeat(across, 1)))
        # Enlarged by whole pixels, and then smoothed, pixel art is sharp and even at any zoom.
        times = max(min(CELL // max(across, down), _LARGEST_ENLARGED_ART // max(image.size)), 1)
        image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
        path = self._add("art", image, is_one_of_many=False)
        return Art(path, (across * times, down * times), ~added)

    def character(self, agent: Agent, costume: Costume) -> Sprite | None:
        """Return a character's own image, or else its figure. An obstacle may have neither."""
        look, pose = costume.appearance, FigurePose.of(costume, agent.side)
        if look.image and look.image not in self._sprites:
            self._sprites[look.image] = self._own_image(ImagePart.parse(look.image), agent.name)
        if own := self._sprites.get(look.image):
            return own
        if agent.is_obstacle and not look.figure:
            return None
        if (key := (pose, costume.on_dark)) not in self._sprites:
            self._sprites[key] = self._figure(pose, costume.on_dark, look.figure or agent.side)
        return self._sprites[key]

    def item(self, look: ItemLook) -> Sprite:
        """Return an item's picture."""
        image = Image.new("RGBA", (2 * CANVAS, 2 * CANVAS), (*ImageColor.getrgb(look.on_dark), 0))
        for ring in range(_GLOW_RINGS) if look.glows else ():
            ink = (*ImageColor.getrgb(look.on_dark), ring**2 // 2)
            ImageDraw.Draw(image).circle((CANVAS, CANVAS), CANVAS * (1 - ring / 24), ink)
        image.alpha_composite(_painted(look.parts, look.on_dark), (CANVAS // 2, CANVAS // 2))
        return Sprite(self._add("item", image.crop(_around_middle(image))), look.size * CELL / SIDE)

    def _figure(self, pose: FigurePose, colour: str, name: str) -> Sprite:
        frames = [
            [
                np.asarray(_painted(pose._replace(stride=stride, reaction=face).parts(), colour))
                for stride in _STRIDES
            ]
            for face in Reaction
        ]
        sheet = Image.fromarray(np.vstack([np.hstack(row) for row in frames]))
        return Sprite(self._add(name, sheet), CELL / SIDE, len(_STRIDES), len(Reaction))

    def _own_image(self, part: ImagePart, name: str) -> Sprite | None:
        try:
            image = ImageFiles().part(part).copy()
        except InputError:
            file = PurePath(part.path).name
            self.notes.append(f"“{name}” has its usual figure, as {file} could not be read.")
            return None
        image.thumbnail((_LARGEST_SPRITE, _LARGEST_SPRITE))
        side = max(image.size)
        return Sprite(self._add("sprite", image), CELL / side, is_pixel_art=side <= CELL)

    def _add(self, name: str, image: Image.Image, is_one_of_many: bool = True) -> str:
        data = png_bytes(image)
        mark = f"-{hashlib.sha256(image.tobytes()).hexdigest()[:6]}" * is_one_of_many
        self.files[f"{_FOLDER}/{name}{mark}.png"] = data
        return f"res://{_FOLDER}/{name}{mark}.png"


def _around_middle(image: Image.Image) -> tuple[int, int, int, int]:
    """Return the smallest square about a picture's middle that holds all of it, and a margin."""
    middle = image.width // 2
    half = min(max(abs(edge - middle) for edge in image.getbbox() or (0,)) + RIM, middle)
    return middle - half, middle - half, middle + half, middle + half


def _painted(parts: Iterable[FigurePart], colour: str) -> Image.Image:
    """Draw polygons with a dark rim round them all, which tells them from any art."""
    side = CANVAS * _OVERSAMPLING
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    shapes = [
        (
            part,
            [(side / 2 + x * _OVERSAMPLING, side / 2 + y * _OVERSAMPLING) for x, y in part.outline],
        )
        for part in parts
    ]
    for _, corners in shapes:
        ring = [*corners, *corners[:2]]
        draw.line(ring, DARK_PALETTE["board"], 2 * RIM * _OVERSAMPLING, "curve")
    for part, corners in shapes:
        draw.polygon(corners, part.colour(colour))
    return image.reduce(_OVERSAMPLING)
