@tool
extends RefCounted
## Fits a team's level to a scene: where its map lies in the layer, its walls, and the starts.

const Alignment := preload("alignment.gd")
const LevelEdits := preload("level_edits.gd")
const SceneSurvey := preload("scene_survey.gd")
const TileWalls := preload("tile_walls.gd")

# Below this, the layer is taken for another level than the exported one.
const _LEAST_LIKENESS := 0.75
const _NO_TURN_LIMIT := 1_000_000_000

## The team's data, for this level.
var data: Dictionary
## The tile at the top left of cell (0, 0), how many tiles wide a cell is, and the size in cells.
var origin: Vector2i
var span := 1
var size: Vector2i
## Whether the layer holds the level that was exported, with some changes at most.
var is_same_level := true
## By cell: whether it is a wall, wherever the layer says otherwise than `data`.
var differences: Dictionary = {}
## By the number of each character that has a node: its cell.
var starts: Dictionary = {}
## By cell: the numbers of the scene's items that lie there.
var items_by_cell: Dictionary = {}

var _survey: SceneSurvey
var _walls: TileWalls
var _marks: PackedByteArray
var _has_floor := false


## What does not fit is added to the survey's error and warnings.
func _init(survey: SceneSurvey) -> void:
	_survey = survey
	var level := LevelEdits.new(survey.data)
	_walls = TileWalls.new(
		survey.tile_set,
		survey.tile_bytes,
		survey.marking,
		survey.data_name,
		survey.tiles.values(),
		level.walls_as_text().contains("#"),
	)
	survey.error = _walls.error
	if survey.error:
		return
	size = level.size
	var shift := _place_map(level)
	_marks = _walls.marks_in(Rect2i(origin, size), span)
	if not is_same_level or size != level.size:
		level.move_onto(size, shift, is_same_level)
	differences = _differences_from(level)
	if level.is_moved:
		level.take_walls(differences)
		differences = {}
	_find_starts(level)
	if survey.has_items:
		var cells := survey.item_tiles.map(cell_of)
		for number: int in cells.size():
			items_by_cell.get_or_add(cells[number], []).append(number)
		var unknown := level.take_items(cells, survey.item_names)
		if unknown:
			var message := "These nodes in Items are named after no kind of item: %s."
			survey.warnings.append(message % SceneSurvey.quoted(unknown))
	data = level.data
	if not survey.has_turn_limit:
		data["turns"] = _NO_TURN_LIMIT


## The cell that holds a tile.
func cell_of(tile: Vector2i) -> Vector2i:
	return Vector2i((Vector2(tile - origin) / span).floor())


## By cell: whether it is a wall now, wherever that has changed since the last call.
func changes_in(tile_bytes: PackedByteArray) -> Dictionary:
	_walls.read_again(tile_bytes)
	var before := _marks
	_marks = _walls.marks_in(Rect2i(origin, size), span)
	var changes := {}
	for y: int in size.y:
		var old_row := before.slice(y * size.x, (y + 1) * size.x)
		var row := _marks.slice(y * size.x, (y + 1) * size.x)
		for x: int in size.x if row != old_row else 0:
			if row[x] != old_row[x] and TileWalls.WALL in [row[x], old_row[x]]:
				changes[Vector2i(x, y)] = row[x] == TileWalls.WALL
	return changes


# Sets the origin, span and size. Returns where the exported map's first cell lies among the cells.
func _place_map(level: LevelEdits) -> Vector2i:
	var alignment := Alignment.new(_walls, level.walls_as_text(), level.size)
	_has_floor = alignment.has_floor
	if _survey.map_origin == null:
		alignment.search(_likely_origins(), _survey.tiles.values())
		is_same_level = alignment.likeness >= _LEAST_LIKENESS
		origin = alignment.origin
		span = alignment.span if is_same_level else 1
	else:
		origin = _survey.map_origin
	var area := Rect2i(Vector2i.ZERO, size)
	if not is_same_level:
		_survey.warnings.append(
			'The walls are not those of "%s". The team plays on yours, ' % _survey.data["name"]
			+ "and does best after learning on them. If it is the same level, "
			+ "untick Finds Map Origin and set Map Origin."
		)
		area = _layer_in_cells()
		for tile: Vector2i in _survey.tiles.values():
			var own := Rect2i(cell_of(tile), Vector2i.ONE)
			area = area.merge(own) if area.has_area() else own
	elif _survey.data["edges"] == "walls" and _leads_out_of(area, level):
		area = area.merge(_layer_in_cells())
	origin += area.position * span
	size = area.size
	return -area.position if is_same_level else Vector2i.ZERO


func _likely_origins() -> Array[Vector2i]:
	var exported := _survey.data
	var corner := Vector2(exported["origin"][0], exported["origin"][1])
	var tile_size := Vector2(exported["tile"][0], exported["tile"][1])
	var origins: Array[Vector2i] = [Vector2i((corner / tile_size).round()), Vector2i.ZERO]
	for number: int in _survey.tiles.keys().slice(0, 4):
		var start: Array = exported["agents"][number]["start"]
		origins.append(_survey.tiles[number] - Vector2i(start[0], start[1]))
	return origins


func _layer_in_cells() -> Rect2i:
	var first := cell_of(_walls.bounds.position)
	return Rect2i(first, cell_of(_walls.bounds.end - Vector2i.ONE) - first + Vector2i.ONE)


func _is_floor(cell: Vector2i) -> bool:
	var tile := origin + cell * span
	var mark := _walls.mark_at(tile)
	var is_bare := mark == TileWalls.EMPTY and not _has_floor and _walls.bounds.has_point(tile)
	return mark == TileWalls.FLOOR or is_bare


# Whether the designer has built on: somebody stands beyond the map, or can walk there.
func _leads_out_of(area: Rect2i, level: LevelEdits) -> bool:
	for tile: Vector2i in _survey.tiles.values():
		if not area.has_point(cell_of(tile)) and _is_floor(cell_of(tile)):
			return true
	var exported := level.walls_as_text()
	for beyond: Vector2i in _cells_round(area):
		var edge := beyond.clamp(area.position, area.end - Vector2i.ONE)
		if _is_floor(edge) and _is_floor(beyond):
			var was_opened := exported[edge.y * size.x + edge.x] == "#"
			if was_opened or _has_floor:
				return true
	return false


func _cells_round(area: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for x: int in area.size.x:
		cells.append_array([Vector2i(x, -1), Vector2i(x, area.size.y)])
	for y: int in area.size.y:
		cells.append_array([Vector2i(-1, y), Vector2i(area.size.x, y)])
	return cells


func _differences_from(level: LevelEdits) -> Dictionary:
	var found := {}
	var exported := level.walls_as_text()
	var painted := _marks.get_string_from_ascii().replace(" ", ".")
	for y: int in size.y:
		var row := painted.substr(y * size.x, size.x)
		var old_row := exported.substr(y * size.x, size.x)
		for x: int in size.x if row != old_row else 0:
			if row[x] == old_row[x]:
				continue
			# Games leave the inside of thick walls unpainted.
			var is_unpainted := _has_floor and _marks[y * size.x + x] == TileWalls.EMPTY
			if not (is_unpainted and level.is_deep_in_walls(Vector2i(x, y))):
				found[Vector2i(x, y)] = row[x] == "#"
	return found


func _find_starts(level: LevelEdits) -> void:
	var misplaced := []
	for number: int in _survey.tiles:
		var agent: Dictionary = level.data["agents"][number]
		var cell := cell_of(_survey.tiles[number])
		starts[number] = cell
		if not agent["is_obstacle"]:
			starts[number] = level.nearest_room(cell, agent, differences)
			if starts[number] != cell:
				misplaced.append(agent["name"])
	if misplaced:
		var message := "These stand in a wall or off the map, and start on the nearest floor: %s."
		_survey.warnings.append(message % SceneSurvey.quoted(misplaced))
