"""A board as an array of pixels, in the window's dark colours.

The window's renderer cannot serve here: it paints with Qt, which the API never imports.
"""

import itertools
import math
import warnings
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor, ImageDraw, ImageOps

from xolemas_core.levels.art.changed_cells import changed_cells, walls_in_art
from xolemas_core.levels.art.images import ImageFiles
from xolemas_core.levels.art.level_art import draw_level
from xolemas_core.levels.art.source import look_of
from xolemas_core.levels.art.veil import veil_opacity
from xolemas_core.model import Agent, Cell, Edges, Facing, InputError, Pose, Role, Scenario
from xolemas_core.model.appearance import ImagePart
from xolemas_core.model.costumes import Costume, costumes_of
from xolemas_core.pictures.figure_poses import CANVAS, FigurePose
from xolemas_core.pictures.objectives import ObjectivesRenderer
from xolemas_core.pictures.palettes import DARK_PALETTE
from xolemas_core.pictures.polygons import SIDE

_FLOOR, _GRID, _WALL = (DARK_PALETTE[name] for name in ("board", "grid", "wall"))
_PIXELS = 768
_LARGEST_CELL = 32
_SMALLEST_DETAILED_CELL = 6
_OVERSAMPLING = 4
"""Pillow does not smooth edges, so sprites are drawn larger and then reduced."""


class FrameRenderer:
    """Draws a scenario's boards at one size. With open edges the view follows the agents."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, world = scenario, scenario.world
        self._cell = min(max(_PIXELS // max(world.width, world.height), 1), _LARGEST_CELL)
        self._is_wall = np.zeros((world.height, world.width), bool)
        if world.terrain:
            self._is_wall[:] = [[mark == "#" for mark in row] for row in world.terrain]
        self._costumes = costumes_of(scenario)
        self._objectives = ObjectivesRenderer(scenario.level, self._cell)
        self._sprites: dict[tuple[str, Facing], Image.Image] = {}
        self._ground: dict[Cell, Image.Image] = {}

    @cached_property
    def _art(self) -> Image.Image | None:
        return _level_art(self._scenario, self._cell)

    def frame(
        self, board: Mapping[str, Pose], items_left: ArrayLike | None = None
    ) -> NDArray[np.uint8]:
        """Draw a board as uint8[y, x, 3].

        `items_left` says of each of `Level.all_items` whether it is there; by default, all are.
        """
        corner = self._corner(board)
        if corner not in self._ground:
            self._ground = {corner: self._draw_ground(corner)}
        image = self._ground[corner].copy()
        self._objectives.draw(image, corner, items_left)
        for agent in self._scenario.agents:
            if pose := board.get(agent.name):
                self._place(image, agent, Pose(pose.x - corner[0], pose.y - corner[1], pose.facing))
        return np.array(image)

    def _corner(self, board: Mapping[str, Pose]) -> Cell:
        world = self._scenario.world
        if world.edges is not Edges.OPEN:
            return 0, 0
        movers = (
            agent.name
            for agent in self._scenario.agents
            if agent.name in board and not agent.is_obstacle
        )
        xs, ys = zip(
            *(cell for name in movers for cell in self._scenario.level.covered(name, board[name])),
            strict=True,
        )
        return _shift(min(xs), max(xs), world.width), _shift(min(ys), max(ys), world.height)

    def _draw_ground(self, corner: Cell) -> Image.Image:
        (height, width), cell = self._is_wall.shape, self._cell
        rows, columns = corner[1] + np.arange(height), corner[0] + np.arange(width)
        is_wall = self._is_wall[np.ix_(rows % height, columns % width)]
        is_wall &= np.outer(rows // height == 0, columns // width == 0)
        pixels = np.full((height * cell, width * cell, 3), ImageColor.getrgb(_FLOOR), np.uint8)
        if cell >= _SMALLEST_DETAILED_CELL:
            pixels[::cell] = pixels[:, ::cell] = ImageColor.getrgb(_GRID)
        pixels[is_wall.repeat(cell, axis=0).repeat(cell, axis=1)] = ImageColor.getrgb(_WALL)
        image = Image.fromarray(pixels)
        if self._art:
            image.paste(self._art, (-corner[0] * cell, -corner[1] * cell), self._art)
        self._objectives.draw_slow_ground(image, corner)
        return image

    def _place(self, image: Image.Image, agent: Agent, pose: Pose) -> None:
        """On a torus, what hangs over an edge shows at the other."""
        if (key := (agent.name, pose.facing)) not in self._sprites:
            self._sprites[key] = _sprite(agent, self._costumes[agent.name], pose.facing, self._cell)
        sprite, (left, top, width, height) = self._sprites[key], agent.shape.boxes[pose.facing]
        x = (pose.x + left) * self._cell + (width * self._cell - sprite.width) // 2
        y = (pose.y + top) * self._cell + (height * self._cell - sprite.height) // 2
        if self._art and width == height == 1 and not agent.is_obstacle:
            # A disc in its own colour tells a character from the art.
            middle, colour = (
                (x + sprite.width / 2, y + sprite.height / 2),
                self._costumes[agent.name].on_dark,
            )
            radius = max(self._cell, _SMALLEST_DETAILED_CELL) * 0.7
            ImageDraw.Draw(image).circle(middle, radius, _FLOOR, colour, 2)
        laps = (-1, 0, 1) if self._scenario.world.edges is Edges.WRAP else (0,)
        for across, down in itertools.product(laps, laps):
            image.paste(sprite, (x + across * image.width, y + down * image.height), sprite)


def _level_art(scenario: Scenario, cell: int) -> Image.Image | None:
    """Return an imported level's own art, with gaps where its walls were changed by hand."""
    if not (look := look_of(scenario)):
        return None
    try:
        drawn = draw_level(look.source)
    except InputError as error:
        warnings.warn(f"the level is drawn without its art: {error}", stacklevel=3)
        return None
    if not drawn:
        return None
    picture, walls = drawn.image, walls_in_art(look.walls, drawn.covered)
    size = look.source.grid.width * cell, look.source.grid.height * cell
    way = Image.Resampling.BOX if size[0] < picture.width else Image.Resampling.NEAREST
    picture, floor = picture.resize(size, way), Image.new("RGB", size, _FLOOR)
    art = floor.copy()
    art.paste(picture, mask=picture)
    art = Image.blend(art, floor, veil_opacity(np.asarray(picture), is_dark=True)).convert("RGBA")
    is_changed = np.logical_or(*changed_cells(scenario.world, walls))
    art.paste(0, (0, 0), Image.fromarray(is_changed.repeat(cell, axis=0).repeat(cell, axis=1)))
    return art


def _shift(low: int, high: int, size: int) -> int:
    """Return the least shift that brings both into view, or else one that shows their middle."""
    return (low + high - size) // 2 if high - low >= size else min(max(high + 1 - size, 0), low)


def _sprite(agent: Agent, costume: Costume, facing: Facing, cell: int) -> Image.Image:
    """Draw an agent, with room around it for headgear. The smallest are enlarged, to be seen."""
    body, (left, top, width, height) = agent.shape.bodies[facing], agent.shape.boxes[facing]
    cell = max(cell, _SMALLEST_DETAILED_CELL // max(width, height))
    unit = cell * _OVERSAMPLING
    left, top = left - 1, top - 1
    image = Image.new("RGBA", ((width + 2) * unit, (height + 2) * unit))
    draw = ImageDraw.Draw(image)
    x, y = min(body, key=lambda part: (math.hypot(*part), part))
    centre, size = ((x - left + 0.5) * unit, (y - top + 0.5) * unit), 1
    if len(body) == width * height:
        centre, size = (image.width / 2, image.height / 2), min(width, height, 4)
    figure = None
    if cell * size >= _SMALLEST_DETAILED_CELL:
        side = round(size * unit * (0.86 if len(body) > 1 else 1))
        figure = _own_image(costume, side) or _figure(agent, costume, facing, side)
    colour = (*ImageColor.getrgb(costume.on_dark), 90 * (len(body) > 1) if figure else 255)
    radius = unit * (0.5 if agent.role is Role.PREY else 0.2)
    for (x, y), (across, down) in itertools.product(body, ((0, 0), (1, 0), (0, 1), (1, 1))):
        if {(x + across, y), (x, y + down), (x + across, y + down)} <= body:
            box = x - left, y - top, x - left + across + 1, y - top + down + 1
            draw.rounded_rectangle([side * unit for side in box], radius, colour)
    if figure:
        corner = round(centre[0] - figure.width / 2), round(centre[1] - figure.height / 2)
        image.alpha_composite(figure, corner)
    return image.reduce(_OVERSAMPLING)


def _figure(agent: Agent, costume: Costume, facing: Facing, side: int) -> Image.Image | None:
    """Draw a built-in figure. An obstacle has none, unless one was chosen for it."""
    if agent.is_obstacle and not costume.appearance.figure:
        return None
    pose = FigurePose.of(costume, agent.side)._replace(faces_left=facing is Facing.W)
    if agent.can_turn:
        pose = pose._replace(glance=(facing is Facing.S) - (facing is Facing.N))
    canvas = round(side * CANVAS / SIDE)
    image = Image.new("RGBA", (canvas, canvas))
    for part in pose.parts():
        corners = [
            (x / SIDE * side + canvas / 2, y / SIDE * side + canvas / 2) for x, y in part.outline
        ]
        ImageDraw.Draw(image).polygon(corners, part.colour(costume.on_dark))
    return image


def _own_image(costume: Costume, side: int) -> Image.Image | None:
    """Return the image that the designer chose, if there is one that can be read."""
    if not costume.appearance.image:
        return None
    part = ImagePart.parse(costume.appearance.image)
    try:
        image = ImageFiles().part(part)
    except InputError:
        warnings.warn(
            f"{part.path} is missing or unreadable, so the usual figure is drawn", stacklevel=2
        )
        return None
    is_enlarged_tile = part.box and max(image.size) < side
    way = Image.Resampling.NEAREST if is_enlarged_tile else Image.Resampling.BICUBIC
    return ImageOps.contain(image, (side, side), way)
