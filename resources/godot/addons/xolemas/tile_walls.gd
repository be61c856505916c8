@tool
extends RefCounted
## Tells which tiles of a TileMapLayer are walls. It reads a copy of the layer's `tile_map_data`,
## so it can work on any thread.

## How a layer marks its walls.
enum Marking {
	AUTOMATIC,  ## The first of the others that fits the layer.
	COLLISION_POLYGONS,  ## A tile with a polygon on any physics layer is a wall.
	CUSTOM_DATA,  ## A custom data layer such as "wall", "solid" or "walkable" says so.
	EVERY_TILE,  ## The layer holds only walls.
	EMPTY_CELLS,  ## The layer holds only floor.
}

# These are the letters of an exported map, and a space.
const WALL := 35
const FLOOR := 46
const EMPTY := 32

const _WALL_WORDS: PackedStringArray = ["wall", "solid", "block", "obstacle", "colli", "impass"]
const _FLOOR_WORDS: PackedStringArray = ["walkable", "passable", "floor", "navigable"]
const _NEGATIONS: PackedStringArray = ["_un", "_no"]
const _ERASED := 0xFFFF
const _MOST_CELLS := 4096 * 4096

var marking: Marking
## The rectangle that holds all tiles.
var bounds := Rect2i()
## How many tiles are no walls.
var floor_count := 0
## Why the layer cannot be read, if it cannot.
var error := ""

var _tile_set: TileSet
var _data_layer := -1
var _data_means_floor := false
# Three for each tile: its x and y, its source and atlas x, and its atlas y and alternative.
var _numbers: PackedInt32Array
var _marks_by_kind: Dictionary = {}
var _marks: PackedByteArray


## `stood_on` has the tiles of the characters, which are taken for floor if nothing else tells.
## `expects_walls` says whether the exported level has any.
func _init(
	tile_set: TileSet,
	bytes: PackedByteArray,
	how: Marking,
	data_name: String,
	stood_on: Array,
	expects_walls: bool,
) -> void:
	_tile_set = tile_set
	_find_data_layer(data_name)
	read_again(bytes)
	marking = _likeliest_marking(stood_on, data_name) if how == Marking.AUTOMATIC else how
	if marking == Marking.CUSTOM_DATA and _data_layer < 0:
		error = 'The tile set has no custom data layer "%s".' % (data_name if data_name else "wall")
		return
	_measure()
	if bounds.size.x * bounds.size.y > _MOST_CELLS:
		error = "The tiles spread over %d by %d cells. Erase the stray ones." % [
			bounds.size.x, bounds.size.y
		]
		return
	_marks = marks_in(bounds, 1)
	floor_count = _marks.count(FLOOR)
	# A layer that holds only walls may well hold one solid block, which the characters walk round.
	var is_solid := not _marks.is_empty() and floor_count + _marks.count(EMPTY) == 0
	if is_solid and stood_on.all(func(tile: Vector2i) -> bool: return mark_at(tile) == WALL):
		error = "Every cell of the walls layer counts as a wall."
	elif marking == Marking.EMPTY_CELLS and floor_count == _marks.size() and how != marking:
		if expects_walls:
			error = "Nothing tells the walls of the layer from its floor."
		else:
			marking = Marking.COLLISION_POLYGONS
	if error:
		error += ' Give wall tiles a collision polygon or a custom data layer "wall",'
		error += " or choose a layer that holds only walls."


## Takes the layer's present tiles, for `marks_in`.
func read_again(bytes: PackedByteArray) -> void:
	_numbers = bytes.slice(2).to_int32_array() if bytes.size() > 2 else PackedInt32Array()


## What a tile was at first: WALL, FLOOR or EMPTY.
func mark_at(tile: Vector2i) -> int:
	if not bounds.has_point(tile):
		return _mark_of_no_tile()
	return _marks[(tile.y - bounds.position.y) * bounds.size.x + tile.x - bounds.position.x]


## The layer as it was at first, row after row, with "#" for a wall and "." for all else.
func as_text() -> String:
	return _marks.get_string_from_ascii().replace(" ", ".")


## The marks of some cells, row after row. `area` has its corner in tiles and its size in cells,
## and a cell is `span` tiles wide. One wall among its tiles makes it a wall.
func marks_in(area: Rect2i, span: int) -> PackedByteArray:
	var marks := PackedByteArray()
	marks.resize(area.size.x * area.size.y)
	marks.fill(EMPTY)
	var covered := Rect2i(area.position, area.size * span)
	for at: int in range(0, _numbers.size(), 3):
		var tile := _tile_at(at)
		if covered.has_point(tile) and _numbers[at + 1] & 0xFFFF != _ERASED:
			var kind := Vector2i(_numbers[at + 1], _numbers[at + 2])
			if not _marks_by_kind.has(kind):
				_marks_by_kind[kind] = WALL if _is_wall(kind) else FLOOR
			@warning_ignore("integer_division")
			var cell := (tile - area.position) / span
			var place := cell.y * area.size.x + cell.x
			if marks[place] != WALL:
				marks[place] = _marks_by_kind[kind]
	if _mark_of_no_tile() == WALL:
		return marks.get_string_from_ascii().replace(" ", "#").to_ascii_buffer()
	return marks


func _mark_of_no_tile() -> int:
	var marks_floor := marking == Marking.CUSTOM_DATA and _data_means_floor
	return WALL if marks_floor or marking == Marking.EMPTY_CELLS else EMPTY


func _tile_at(at: int) -> Vector2i:
	return Vector2i(((_numbers[at] & 0xFFFF) ^ 0x8000) - 0x8000, _numbers[at] >> 16)


func _measure() -> void:
	var least := Vector2i.MAX
	var most := Vector2i.MIN
	for at: int in range(0, _numbers.size(), 3):
		if _numbers[at + 1] & 0xFFFF != _ERASED:
			var tile := _tile_at(at)
			least = least.min(tile)
			most = most.max(tile)
	if least != Vector2i.MAX:
		bounds = Rect2i(least, most - least + Vector2i.ONE)


func _find_data_layer(wanted: String) -> void:
	for layer: int in _tile_set.get_custom_data_layers_count():
		var own := _tile_set.get_custom_data_layer_name(layer)
		var words := own.to_snake_case()
		var is_about_walls := _holds_any(words, _WALL_WORDS)
		var is_about_floor := _holds_any(words, _FLOOR_WORDS) and not is_about_walls
		var is_flag := _tile_set.get_custom_data_layer_type(layer) in [TYPE_BOOL, TYPE_INT]
		if own == wanted or (not wanted and is_flag and (is_about_walls or is_about_floor)):
			var is_negated := _holds_any("_" + words, _NEGATIONS)
			_data_layer = layer
			_data_means_floor = is_about_walls if is_negated else is_about_floor
			return


func _holds_any(text: String, words: PackedStringArray) -> bool:
	for word: String in words:
		if text.contains(word):
			return true
	return false


func _likeliest_marking(stood_on: Array, data_name: String) -> Marking:
	if data_name:
		return Marking.CUSTOM_DATA
	var kinds := {}
	var on_tiles := 0
	for at: int in range(0, _numbers.size(), 3):
		if _numbers[at + 1] & 0xFFFF != _ERASED:
			kinds[Vector2i(_numbers[at + 1], _numbers[at + 2])] = true
			on_tiles += stood_on.count(_tile_at(at))
	for how: Marking in [Marking.COLLISION_POLYGONS, Marking.CUSTOM_DATA]:
		marking = how
		var walls := kinds.keys().filter(_is_wall).size()
		if walls > 0 or (how == Marking.CUSTOM_DATA and _data_means_floor):
			return how
	if on_tiles == 0 or on_tiles < stood_on.size():
		return Marking.EVERY_TILE
	# All stand on tiles. If the tile set can mark walls, this level just has none yet.
	if _data_layer >= 0:
		return Marking.CUSTOM_DATA
	return Marking.EMPTY_CELLS


func _is_wall(kind: Vector2i) -> bool:
	if marking == Marking.EVERY_TILE or marking == Marking.EMPTY_CELLS:
		return marking == Marking.EVERY_TILE
	var tile := _tile_data(kind)
	if tile == null:
		return false
	if marking == Marking.CUSTOM_DATA:
		if _data_layer < 0:
			return false
		var is_set := true if tile.get_custom_data_by_layer_id(_data_layer) else false
		return is_set != _data_means_floor
	for layer: int in _tile_set.get_physics_layers_count():
		if tile.get_collision_polygons_count(layer) > 0:
			return true
	return false


func _tile_data(kind: Vector2i) -> TileData:
	var source_id := kind.x & 0xFFFF
	if not _tile_set.has_source(source_id):
		return null
	var source := _tile_set.get_source(source_id) as TileSetAtlasSource
	var coords := Vector2i(kind.x >> 16, kind.y & 0xFFFF)
	# The higher bits say how the tile is flipped.
	var alternative := (kind.y >> 16) & (TileSetAtlasSource.TRANSFORM_FLIP_H - 1)
	if source == null or not source.has_tile(coords):
		return null
	if not source.has_alternative_tile(coords, alternative):
		return null
	return source.get_tile_data(coords, alternative)
