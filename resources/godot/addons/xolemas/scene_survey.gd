@tool
extends RefCounted
## What a game needs to know of a scene, read from its nodes so that another thread can use it.

const NodeMatching := preload("node_matching.gd")
const Runtime := preload("runtime.gd")
const TileWalls := preload("tile_walls.gd")

const _MOST_NAMES := 4
const _DIAMONDS: Array[TileSet.TileLayout] = [
	TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_DIAMOND_RIGHT
]

# The node's properties, which are set before `read`.
var marking := TileWalls.Marking.AUTOMATIC
var data_name := ""
## A Vector2i, or null if the map's place in the layer is to be found.
var map_origin: Variant = null
var has_turn_limit := false

## Why no game can be played, if none can.
var error := ""
## What is amiss, but does not stop the game.
var warnings := PackedStringArray()
## The DATA and the WORDS of the team's file.
var data: Dictionary
var words: Dictionary
var tile_set: TileSet
var tile_bytes: PackedByteArray
var matching: NodeMatching
## By the number of each character that has a node: the tile that it stands on.
var tiles: Dictionary = {}
## Whether the scene has its own items; and the node, the tile and the name of each.
var has_items := false
var item_nodes: Array[Node2D] = []
var item_tiles: Array[Vector2i] = []
var item_names := PackedStringArray()


## Some names in quotes, or the first few of many.
static func quoted(names: Array) -> String:
	var text := '"%s"' % '", "'.join(PackedStringArray(names.slice(0, _MOST_NAMES)))
	var more := names.size() - _MOST_NAMES
	return "%s and %d more" % [text, more] if more > 0 else text


## Reads the scene, as far as it can.
func read(team: Script, layer: TileMapLayer, listed: Array, player: Node2D, items: Node) -> void:
	error = _read_team(team)
	if not error:
		error = _read_layer(layer)
	if not error:
		error = _read_characters(layer, listed, player)
	if not error and items:
		_read_items(layer, items)


func _read_team(team: Script) -> String:
	if team == null:
		return "Set Team to the brain_data.gd of an export."
	var constants := team.get_script_constant_map()
	if constants.get("DATA") is not Dictionary or not constants["DATA"].has("agents"):
		return "%s is no team. Set Team to the brain_data.gd of an export." % team.resource_path
	data = constants["DATA"]
	words = constants.get("WORDS", {})
	if data.get("format") != Runtime._FORMAT:
		var message := "%s and the addon are from different versions of XOLEMAS. Export both again."
		return message % team.resource_path
	return ""


func _read_layer(layer: TileMapLayer) -> String:
	if layer == null:
		return "Set Walls to the TileMapLayer that has the level's walls."
	tile_set = layer.tile_set
	if tile_set == null:
		return 'The layer "%s" has no tile set.' % layer.name
	var is_isometric := tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
	var is_diamond := is_isometric and tile_set.tile_layout in _DIAMONDS
	if tile_set.tile_shape != TileSet.TILE_SHAPE_SQUARE and not is_diamond:
		var message := 'The tiles of "%s" must be square, or isometric with a Diamond layout.'
		return message % layer.name
	tile_bytes = layer.tile_map_data
	return ""


func _read_characters(layer: TileMapLayer, listed: Array, player: Node2D) -> String:
	var agents: Array = data["agents"]
	var cell_size := layer.global_transform.basis_xform(tile_set.tile_size).length() / sqrt(2.0)
	matching = NodeMatching.new(agents, listed, player, words.get("player", -1), cell_size)
	var absent := []
	var idle := []
	for number: int in agents.size():
		var node := matching.nodes[number]
		if node:
			tiles[number] = _tile_of(layer, node)
			if number in words.get("idle", []) and number != matching.player:
				idle.append(agents[number]["name"])
		elif not agents[number]["is_obstacle"]:
			absent.append(agents[number]["name"])
	if tiles.is_empty():
		return "Add a node to Characters for each of %s." % quoted(absent)
	_warn("These have no node in Characters or Player, and are left out: %s.", absent)
	_warn("Nothing is coached or learned for these, so they stand still: %s.", idle)
	var spare := matching.spare.map(func(node: Node2D) -> String: return node.name)
	_warn("The team has no character left for these nodes, so they are not moved: %s.", spare)
	return ""


func _read_items(layer: TileMapLayer, items: Node) -> void:
	has_items = true
	for child: Node in items.get_children():
		if child is Node2D and not child.is_queued_for_deletion():
			item_nodes.append(child)
			item_tiles.append(_tile_of(layer, child))
			item_names.append(child.name)


func _tile_of(layer: TileMapLayer, node: Node2D) -> Vector2i:
	return layer.local_to_map(layer.to_local(node.global_position))


func _warn(message: String, names: Array) -> void:
	if names:
		warnings.append(message % quoted(names))
