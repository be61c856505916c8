"""The nodes of the project's scene that depend on the scenario."""

import math
import re
from itertools import count, groupby
from typing import NamedTuple

from xolemas_core.export.godot.pictures import CELL, Art, Pictures, Sprite
from xolemas_core.export.godot.tiles import slow_rows, wall_rows
from xolemas_core.export.godot.values import Built, built, colour
from xolemas_core.export.how_to import player_of
from xolemas_core.export.runtime_data import Data
from xolemas_core.model import Agent, Edges, Facing, Role, Scenario
from xolemas_core.model.costumes import Costume, costumes_of
from xolemas_core.model.paces import USUAL_PACE, turns_a_step
from xolemas_core.model.player_wording import goal_sentence, loss_headline
from xolemas_core.pictures.item_looks import ZoneRole, item_looks, zone_role
from xolemas_core.pictures.palettes import DARK_PALETTE

TEAM_SCRIPT = "res://addons/xolemas/xolemas_team.gd"
WALLS, SLOW_GROUND = "Level/Walls", "Level/SlowGround"
ZONES, ITEMS, CHARACTERS = "Level/Zones", "Level/Items", "Level/Characters"

_PICTURE, _FIGURE, _CELLS, _CAMERA = (
    f"res://game/{name}.gd" for name in ("picture", "figure", "cells", "camera")
)
_ZONE_COLOURS = {ZoneRole.PLAIN: "muted", ZoneRole.EXIT: "exit", ZoneRole.PEN: "pen"}
_FLOOR_BEYOND_OPEN_EDGES = 200
"""In cells."""
_LARGEST_FIGURE = 4
_ART_TINT = "#c4c6d0"
"""It dims the art, so that characters and cones stand out."""
_INHERITED_FILTER, _NEAREST_FILTER, _REPEATING = 0, 1, 2
"""Godot's numbers for a node's `texture_filter` and `texture_repeat`."""


class SceneNode(NamedTuple):
    """A node. It has the same properties for every scenario, so that a later export can set all."""

    type: str
    script: str
    properties: Data


class LevelNodes:
    """`nodes` has each node by its path, parents first. `tiles` has the rows of each layer."""

    def __init__(self, scenario: Scenario, data: Data, pictures: Pictures) -> None:
        self._scenario, self._pictures = scenario, pictures
        self.nodes: dict[str, SceneNode] = {}
        art = pictures.art(scenario)
        self.tiles = {
            SLOW_GROUND: slow_rows(scenario.world),
            WALLS: wall_rows(scenario.world, art.walls if art else None),
        }
        self._add_ground(art)
        self.nodes |= dict.fromkeys(self.tiles, SceneNode("TileMapLayer", "", {}))
        self._add_zones()
        self._add_items()
        self.nodes[CHARACTERS] = SceneNode("Node2D", "", {"z_index": 2, "y_sort_enabled": True})
        costumes = costumes_of(scenario)
        paths = {
            agent.name: self._add_character(agent, costumes[agent.name], traits["start"])
            for agent, traits in zip(scenario.agents, data["agents"], strict=True)
        }
        player, world = player_of(scenario), scenario.world
        team = {
            "player": built("NodePath", f"../{paths[player.name]}"),
            "turns_per_second": USUAL_PACE * float(turns_a_step(player)),
        }
        camera = {
            "area": built("Rect2", 0, 0, world.width * CELL, world.height * CELL),
            "is_open": world.edges is Edges.OPEN,
            "position": built("Vector2", world.width * CELL / 2, world.height * CELL / 2),
        }
        self.nodes["Team"] = SceneNode("Node2D", TEAM_SCRIPT, team)
        self.nodes["Camera"] = SceneNode("Camera2D", _CAMERA, camera)

    def _add(self, parent: str, name: str, node: SceneNode) -> str:
        """Add a node under a name that Godot allows and no sibling has, and return its path."""
        marks = (mark if mark.isprintable() else "_" for mark in name.strip())
        path = f"{parent}/" + (re.sub(r'[.:@/"%\\]', "_", "".join(marks)) or "_")
        numbered = (f"{path} {number}" if number > 1 else path for number in count(1))
        path = next(one for one in numbered if one not in self.nodes)
        self.nodes[path] = node
        return path

    def _add_ground(self, art: Art | None) -> None:
        world = self._scenario.world
        beyond = _FLOOR_BEYOND_OPEN_EDGES * (world.edges is Edges.OPEN)
        size = ((side + 2 * beyond) * CELL for side in (world.width, world.height))
        floor = {
            "texture_repeat": _REPEATING,
            "position": built("Vector2", -beyond * CELL, -beyond * CELL),
            "centered": False,
            "region_enabled": True,
            "region_rect": built("Rect2", 0, 0, *size),
            "file": self._pictures.floor(),
        }
        across, down = art.cell if art else (CELL, CELL)
        picture = {
            "self_modulate": colour(_ART_TINT),
            "scale": built("Vector2", CELL / across, CELL / down),
            "centered": False,
            "file": art.path if art else "",
        }
        self.nodes["Level/Floor"] = SceneNode("Sprite2D", _PICTURE, floor)
        self.nodes["Level/Art"] = SceneNode("Sprite2D", _PICTURE, picture)

    def _add_zones(self) -> None:
        level = self._scenario.level
        self.nodes[ZONES] = SceneNode("Node2D", "", {})
        for zone in level.zones:
            role, (x, y, width, height) = zone_role(level, zone), zone.area
            properties = {
                "position": _middle_of(x, y),
                "areas": [built("Rect2i", 0, 0, width, height)],
                "colour": colour(DARK_PALETTE[_ZONE_COLOURS[role]]),
                "opacity": 0.08 if role is ZoneRole.PLAIN else 0.22,
                "title": zone.name,
                "metadata/is_exit": role is ZoneRole.EXIT,
            }
            self._add(ZONES, zone.name, SceneNode("Node2D", _CELLS, properties))

    def _add_items(self) -> None:
        groups = self._scenario.level.items
        self.nodes[ITEMS] = SceneNode("Node2D", "", {"z_index": 1})
        for group, look in zip(groups, item_looks(groups), strict=True):
            sprite = self._pictures.item(look)
            shown = {"scale": built("Vector2", sprite.scale, sprite.scale), "file": sprite.path}
            for x, y in group.cells:
                node = SceneNode("Sprite2D", _PICTURE, {"position": _middle_of(x, y)} | shown)
                self._add(ITEMS, f"{group.kind} {x},{y}", node)

    def _add_character(self, agent: Agent, costume: Costume, start: list[int]) -> str:
        level, is_prey = self._scenario.level, agent.role is Role.PREY
        properties = {
            "position": _middle_of(*start[:2]),
            "metadata/xolemas_character": agent.name,
            "metadata/side": "prey" if is_prey else "hunters",
            "metadata/goal": goal_sentence(level, agent),
            "metadata/loss": loss_headline(level, is_prey),
            "metadata/can_turn": agent.can_turn,
        }
        path = self._add(CHARACTERS, agent.name, SceneNode("Node2D", "", properties))
        sprite, facing = self._pictures.character(agent, costume), Facing(start[2])
        if len(agent.shape.bodies[facing]) > 1 or not sprite:
            body = {
                "areas": _runs_of(agent.shape.bodies[facing]),
                "colour": colour(costume.on_dark),
                "opacity": 0.3 if sprite else 0.8,
                "show_behind_parent": True,
            }
            self.nodes[f"{path}/Body"] = SceneNode("Node2D", _CELLS, body)
        if sprite:
            self.nodes[f"{path}/Figure"] = _figure(agent, facing, sprite)
        return path


def _middle_of(x: int, y: int) -> Built:
    return built("Vector2", x * CELL + CELL // 2, y * CELL + CELL // 2)


def _runs_of(cells: frozenset[tuple[int, int]]) -> list[Built]:
    """Return rectangles, one cell high, that cover some cells."""
    in_rows = enumerate(sorted((y, x) for x, y in cells))
    runs = (
        [cell for _, cell in run]
        for _, run in groupby(in_rows, lambda one: (one[1][0], one[1][1] - one[0]))
    )
    return [built("Rect2i", run[0][1], run[0][0], len(run), 1) for run in runs]


def _figure(agent: Agent, facing: Facing, sprite: Sprite) -> SceneNode:
    """It fills a body that is a rectangle, and stands on one cell of any other."""
    body, (left, top, width, height) = agent.shape.bodies[facing], agent.shape.boxes[facing]
    x: float
    y: float
    (x, y), size = min(body, key=lambda cell: (math.hypot(*cell), cell)), 1
    if len(body) == width * height:
        x, y, size = left + (width - 1) / 2, top + (height - 1) / 2, min(width, height)
    scale = sprite.scale * min(size, _LARGEST_FIGURE) * (0.86 if len(body) > 1 else 1)
    properties = {
        "texture_filter": _NEAREST_FILTER if sprite.is_pixel_art else _INHERITED_FILTER,
        "position": built("Vector2", x * CELL, y * CELL),
        "scale": built("Vector2", scale, scale),
        "hframes": sprite.columns,
        "vframes": sprite.rows,
        "file": sprite.path,
    }
    return SceneNode("Sprite2D", _FIGURE, properties)
