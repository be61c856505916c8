"""The project's main scene, and the data from which an older scene brings itself up to date."""

import hashlib

from xolemas_core.export.godot.level_nodes import (
    CHARACTERS,
    ITEMS,
    WALLS,
    ZONES,
    LevelNodes,
    SceneNode,
)
from xolemas_core.export.godot.tiles import tile_map_data, tile_set_resources
from xolemas_core.export.godot.values import Built, built, spelled
from xolemas_core.export.runtime_data import Data

_TEAM_DATA, _HUD = "res://brain_data.gd", "res://game/hud.tscn"
_FLIPS = 1
"""The addon's `Facing.FLIP`."""


def level_record(level: LevelNodes) -> Data:
    """Return what `game/level.gd` compares between one export and the next."""
    nodes = {path: node._asdict() for path, node in level.nodes.items()}
    record = {"nodes": nodes, "tiles": level.tiles}
    return {"stamp": hashlib.sha256(spelled(record).encode()).hexdigest()[:16]} | record


def scene_text(level: LevelNodes) -> str:
    """Return the text of `main.tscn`."""
    links = {"team": "Team", "camera": "Camera", "hud": "Hud", "zones": ZONES}
    nodes = {
        "": SceneNode("Node2D", "res://game/game.gd", {k: _path(v) for k, v in links.items()}),
        "Level": SceneNode("Node2D", "res://game/level.gd", {"exported": level_record(level)}),
        **level.nodes,
    }
    more: dict[str, Data] = {
        path: {"tile_map_data": tile_map_data(rows), "tile_set": built("SubResource", "tiles")}
        for path, rows in level.tiles.items()
    }
    more["Team"] = {
        "team": _resource(_TEAM_DATA),
        "walls": _path(f"../{WALLS}"),
        "characters": [_path(f"../{CHARACTERS}")],
        "items": _path(f"../{ITEMS}"),
        "facing": _FLIPS,
        "hides_caught": False,
        "has_turn_limit": True,
        "finds_map_origin": False,
        "debug_cones": True,
    }
    scripts = dict.fromkeys([*(node.script for node in nodes.values() if node.script), _TEAM_DATA])
    resources = [*(("Script", path) for path in scripts), ("PackedScene", _HUD)]
    return "".join(
        (
            "[gd_scene format=4]\n\n",
            *(f'[ext_resource type="{k}" path="{p}" id="{_id_of(p)}"]\n' for k, p in resources),
            f"\n{tile_set_resources()}",
            *(_node_text(path, node, more.get(path, {})) for path, node in nodes.items()),
            f'[node name="Hud" parent="." instance={spelled(_resource(_HUD))}]\n',
        )
    )


def _path(path: str) -> Built:
    return built("NodePath", path)


def _id_of(path: str) -> str:
    return path.rpartition("/")[2].replace(".", "_")


def _resource(path: str) -> Built:
    return built("ExtResource", _id_of(path))


def _leads_to_nodes(value: object) -> bool:
    if isinstance(value, list):
        return any(map(_leads_to_nodes, value))
    return isinstance(value, Built) and value.kind == "NodePath"


def _node_text(path: str, node: SceneNode, more: Data) -> str:
    parent, _, name = path.rpartition("/")
    properties = (
        ({"script": _resource(node.script)} if node.script else {}) | node.properties | more
    )
    heading = f"name={spelled(name or 'Main')} type={spelled(node.type)}"
    if path:
        heading += f" parent={spelled(parent or '.')}"
    if links := [key for key, value in properties.items() if _leads_to_nodes(value)]:
        heading += f" node_paths={spelled(built('PackedStringArray', *links))}"
    lines = "".join(f"{key} = {spelled(value)}\n" for key, value in properties.items())
    return f"[node {heading}]\n{lines}\n"
