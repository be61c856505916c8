@tool
extends Node2D
## Keeps the scene up to date with the latest export, which never rewrites the scene itself.
##
## It compares that export with the one that the scene was made from, and takes over only what
## differs. So whatever you have painted, moved or added stays.

const _LEVEL: Dictionary = preload("../level/level_data.gd").LEVEL
const _NO_TILE := "."

## What the scene was last brought up to date with.
@export_storage var exported: Dictionary = {}


func _ready() -> void:
	if exported.get("stamp") == _LEVEL["stamp"]:
		return
	var old_nodes: Dictionary = exported.get("nodes", {})
	for path: String in old_nodes:
		var node := get_parent().get_node_or_null(path)
		if node and not _LEVEL["nodes"].has(path):
			node.get_parent().remove_child(node)
			node.queue_free()
	for path: String in _LEVEL["nodes"]:
		_update_node(path, old_nodes.get(path, {}), _LEVEL["nodes"][path])
	for path: String in _LEVEL["tiles"]:
		var layer := get_parent().get_node_or_null(path) as TileMapLayer
		if layer:
			_update_tiles(layer, exported.get("tiles", {}).get(path, []), _LEVEL["tiles"][path])
	exported = _LEVEL.duplicate(true)


func _update_node(path: String, old: Dictionary, new: Dictionary) -> void:
	var node := get_parent().get_node_or_null(path)
	var parent := get_parent().get_node_or_null(path.get_base_dir())
	if node == null and not old and parent:
		node = ClassDB.instantiate(new["type"])
		node.name = path.get_file()
		if new["script"]:
			node.set_script(load(new["script"]))
		parent.add_child(node)
		node.owner = owner
	for property: String in new["properties"] if node else {}:
		var value: Variant = new["properties"][property]
		if value != old.get("properties", {}).get(property):
			node.set(property, node.get_node_or_null(value) if value is NodePath else value)


func _update_tiles(layer: TileMapLayer, old_rows: Array, new_rows: Array) -> void:
	for y: int in maxi(old_rows.size(), new_rows.size()):
		var old: String = old_rows[y] if y < old_rows.size() else ""
		var new: String = new_rows[y] if y < new_rows.size() else ""
		var width := maxi(old.length(), new.length())
		old = old.rpad(width, _NO_TILE)
		new = new.rpad(width, _NO_TILE)
		for x: int in width if old != new else 0:
			var cell := Vector2i(x, y)
			var was_erased := old[x] != _NO_TILE and layer.get_cell_source_id(cell) < 0
			if old[x] == new[x] or was_erased:
				continue
			if new[x] == _NO_TILE:
				layer.erase_cell(cell)
			else:
				layer.set_cell(cell, 0, Vector2i(new.unicode_at(x) - "a".unicode_at(0), 0))
