"""What a page draws with: the app's figures, items and colours, and the designer's own art."""

import base64
from io import BytesIO
from itertools import product
from pathlib import PurePath

import numpy as np
from PIL import Image

from xolemas_core.export.runtime_data import Data
from xolemas_core.levels.art.changed_cells import changed_cells, walls_in_art
from xolemas_core.levels.art.images import ImageFiles
from xolemas_core.levels.art.level_art import draw_level
from xolemas_core.levels.art.source import look_of
from xolemas_core.levels.art.veil import veil_opacity
from xolemas_core.model import Agent, InputError, Scenario
from xolemas_core.model.appearance import ImagePart, Reaction
from xolemas_core.model.costumes import Costume, costumes_of
from xolemas_core.pictures.figure_poses import CANVAS, RIM, FigurePose
from xolemas_core.pictures.item_looks import MANY, item_looks, slow_opacity, zone_role
from xolemas_core.pictures.palettes import DARK_PALETTE, LIGHT_PALETTE
from xolemas_core.pictures.polygons import SIDE, FigurePart

_FINENESS = 4
"""Corners are whole numbers, in so many parts of a drawing's unit."""
_LARGEST_SPRITE = 256
_LARGEST_PNG = 2**21
"""In bytes. Larger art is kept as WebP, with a slight loss."""
_VEIL_SAMPLE = 128


class PageLooks:
    """Gathers a scenario's `Looks`: see `resources/web/types.d.ts`.

    Each polygon, figure and sprite is held once. `notes` names the images that could not be read.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.notes: list[str] = []
        self._scenario = scenario
        self._parts: dict[FigurePart, int] = {}
        self._figures: dict[FigurePose, int] = {}
        self._sprites: dict[str, int | None] = {}
        self._images: list[str] = []
        self._files = ImageFiles()

    def gather(self) -> Data:
        """Return all the looks."""
        scenario, level, worn = self._scenario, self._scenario.level, costumes_of(self._scenario)
        costumes = [self._costume(agent, worn[agent.name]) for agent in scenario.agents]
        return {
            "costumes": costumes,
            "figures": [self._poses(figure) for figure in self._figures],
            "items": self._items(),
            "art": self._art(),
            "parts": [_polygon(part) for part in self._parts],
            "images": self._images,
            "side": SIDE * _FINENESS,
            "canvas": CANVAS * _FINENESS,
            "rim": RIM * _FINENESS,
            "zones": [zone_role(level, zone).name.lower() for zone in level.zones],
            "places": [{"name": place.name, "cell": place.cell} for place in level.places],
            "slowOpacity": [slow_opacity(slowness) for slowness in range(10)],
            "palettes": {"dark": DARK_PALETTE, "light": LIGHT_PALETTE},
        }

    def _costume(self, agent: Agent, costume: Costume) -> Data:
        look = costume.appearance
        sprite, figure = self._sprite(look.image, agent.name) if look.image else None, None
        if sprite is None and (look.figure or not agent.is_obstacle):
            pose = FigurePose.of(costume, agent.side)
            figure = self._figures.setdefault(pose, len(self._figures))
        return {
            "dark": costume.on_dark,
            "light": costume.on_light,
            "figure": figure,
            "sprite": sprite,
            "isTile": sprite is not None and bool(ImagePart.parse(look.image).box),
        }

    def _poses(self, figure: FigurePose) -> dict[str, list[int]]:
        """A figure that reacts looks straight ahead."""
        faces = [(glance, Reaction.NONE) for glance in (-1, 1)] + [(0, one) for one in Reaction]
        return {
            f"{stride},{glance},{reaction}": self._numbers(
                figure._replace(stride=stride, glance=glance, reaction=reaction).parts()
            )
            for stride, (glance, reaction) in product((-1, 0, 1), faces)
        }

    def _numbers(self, parts: list[FigurePart]) -> list[int]:
        return [self._parts.setdefault(part, len(self._parts)) for part in parts]

    def _items(self) -> list[Data]:
        groups = self._scenario.level.items
        return [
            {
                "parts": self._numbers(list(look.parts)),
                "dark": look.on_dark,
                "light": look.on_light,
                "size": look.size,
                "glows": look.glows,
                "isMany": len(group.cells) > MANY,
            }
            for group, look in zip(groups, item_looks(groups), strict=True)
        ]

    def _sprite(self, sprite: str, name: str) -> int | None:
        if sprite not in self._sprites:
            part = ImagePart.parse(sprite)
            try:
                image = self._files.part(part)
            except InputError:
                file = PurePath(part.path).name
                self.notes.append(f"“{name}” has its usual figure, as {file} could not be read.")
                self._sprites[sprite] = None
            else:
                image = image.crop(image.getbbox() if part.box else None)
                image.thumbnail((_LARGEST_SPRITE, _LARGEST_SPRITE))
                self._sprites[sprite] = self._add_image(image)
        return self._sprites[sprite]

    def _art(self) -> Data | None:
        if not (look := look_of(self._scenario)):
            return None
        try:
            picture = draw_level(look.source)
        except InputError as error:
            self.notes.append(f"The page shows the level without its art: {error}.")
            return None
        if not picture:
            return None
        walls = walls_in_art(look.walls, picture.covered)
        added, cleared = changed_cells(self._scenario.world, walls)
        sample = np.asarray(picture.image.reduce(max(max(picture.image.size) // _VEIL_SAMPLE, 1)))
        return {
            "image": self._add_image(picture.image.convert("RGBA")),
            "width": look.source.grid.width,
            "height": look.source.grid.height,
            "veil": {"dark": veil_opacity(sample, True), "light": veil_opacity(sample, False)},
            "added": np.flatnonzero(added).tolist(),
            "cleared": np.flatnonzero(cleared).tolist(),
        }

    def _add_image(self, image: Image.Image) -> int:
        image.info = {}  # what a file says of itself may name its author or its folder
        image.save(file := BytesIO(), "PNG")
        if file.tell() > _LARGEST_PNG:
            image.save(file := BytesIO(), "WEBP", quality=90, method=2)
        self._images.append(base64.b64encode(file.getvalue()).decode())
        return len(self._images) - 1


def _polygon(part: FigurePart) -> Data:
    corners = [round(value * _FINENESS) for point in part.outline for value in point]
    return {"ink": part.ink, "corners": corners}
