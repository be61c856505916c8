@tool
extends RefCounted
## Changes a copy of a team's data, for a scene whose level differs from the exported one.

const NodeMatching := preload("node_matching.gd")

const _ONE_CELL: Array[Dictionary] = [{"x": 0, "y": 0}]

var data: Dictionary
var size: Vector2i
## Whether the data has another map than the exported one.
var is_moved := false

var _rows: PackedStringArray


func _init(exported: Dictionary) -> void:
	data = exported.duplicate()
	size = Vector2i(data["width"], data["height"])
	_rows = PackedStringArray(data["map"])
	if _rows.is_empty():
		_rows = _bare_rows()


## The map, row after row, with "#" for a wall and "." for all else.
func walls_as_text() -> String:
	var text := "".join(_rows)
	for digit: int in 10:
		text = text.replace(str(digit), ".")
	return text


## Whether a cell and all its neighbours are walls.
func is_deep_in_walls(cell: Vector2i) -> bool:
	for y: int in range(maxi(cell.y - 1, 0), mini(cell.y + 2, size.y)):
		for x: int in range(maxi(cell.x - 1, 0), mini(cell.x + 2, size.x)):
			if _rows[y][x] != "#":
				return false
	return true


## Moves all that has a place onto a map of another size. `keeps_map` brings the old one along.
func move_onto(new_size: Vector2i, shift: Vector2i, keeps_map: bool) -> void:
	var old_rows := _rows
	is_moved = true
	size = new_size
	_rows = _bare_rows()
	for y: int in old_rows.size() if keeps_map else 0:
		_rows[y + shift.y] = (".".repeat(shift.x) + old_rows[y]).rpad(size.x, ".")
	data = data.duplicate(true)
	data["width"] = size.x
	data["height"] = size.y
	# These speed up the search for paths, on the exported map alone.
	data["hierarchies"] = []
	for zone: Dictionary in data["zones"]:
		zone["x"] += shift.x
		zone["y"] += shift.y
	for agent: Dictionary in data["agents"]:
		agent["start"][0] += shift.x
		agent["start"][1] += shift.y
	_move_places(func(cell: Vector2i) -> Vector2i: return cell + shift)


## After `move_onto`: sets walls, and brings items, patrols and places out of them.
func take_walls(walls: Dictionary) -> void:
	for cell: Vector2i in walls:
		var row := _rows[cell.y]
		row[cell.x] = "#" if walls[cell] else "."
		_rows[cell.y] = row
	data["map"] = Array(_rows)
	_move_places(_nearest_fit.bind(_ONE_CELL, {}))


## The nearest cell on which a character fits, with some cells opened or closed.
func nearest_room(cell: Vector2i, agent: Dictionary, walls: Dictionary) -> Vector2i:
	return _nearest_fit(cell, agent["bodies"][agent["start"][2]]["cells"], walls)


## Puts the items where a scene has them. One on the cell of an exported item is that item, and
## the others go by their names. Returns the names that fit no kind.
func take_items(cells: Array, names: PackedStringArray) -> Array:
	var unclaimed := {}
	for number: int in cells.size():
		unclaimed.get_or_add(cells[number], []).append(names[number])
	var exported_count := 0
	var groups: Array = data["items"].duplicate(true)
	for group: Dictionary in groups:
		var exported := _cells_of(group)
		var kept: Array[Vector2i] = []
		for cell: Vector2i in exported:
			if unclaimed.get(cell):
				unclaimed[cell].pop_front()
				kept.append(cell)
		exported_count += exported.size()
		_set_cells(group, kept)
	var unknown := []
	for cell: Vector2i in unclaimed:
		for item_name: String in unclaimed[cell]:
			var group := _group_named(groups, item_name)
			if group:
				group["xs"].append(cell.x)
				group["ys"].append(cell.y)
			else:
				unknown.append(item_name)
	var count := cells.size() - unknown.size()
	var needs_all: bool = exported_count > 0 and data["needed"] == exported_count
	data["needed"] = count if needs_all else mini(data["needed"], count)
	data["items"] = groups
	return unknown


func _bare_rows() -> PackedStringArray:
	var rows := PackedStringArray()
	rows.resize(size.y)
	rows.fill(".".repeat(size.x))
	return rows


# The longest kind that a name holds, so that a power pellet is no pellet; or the only kind.
func _group_named(groups: Array, item_name: String) -> Dictionary:
	var best := {}
	var longest := -1
	for group: Dictionary in groups:
		var kind := NodeMatching.plain_name(data["kinds"][group["kind"]])
		var fits: bool = data["kinds"].size() == 1 or kind in NodeMatching.plain_name(item_name)
		if fits and kind.length() > longest:
			best = group
			longest = kind.length()
	return best


func _cells_of(group: Dictionary) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for number: int in group["xs"].size():
		cells.append(Vector2i(group["xs"][number], group["ys"][number]))
	return cells


func _set_cells(group: Dictionary, cells: Array) -> void:
	group["xs"] = cells.map(func(cell: Vector2i) -> int: return cell.x)
	group["ys"] = cells.map(func(cell: Vector2i) -> int: return cell.y)


func _move_places(move: Callable) -> void:
	for group: Dictionary in data["items"]:
		_set_cells(group, _cells_of(group).map(move))
	_move_each(data["search_points"], "x", "y", move)
	for agent: Dictionary in data["agents"]:
		_move_each(agent["patrol"], "x", "y", move)
		_move_each(agent["orders"], "place_x", "place_y", move)
		for rule: Dictionary in agent["rules"]:
			_move_each(rule["orders"], "place_x", "place_y", move)


func _move_each(records: Array, x_key: String, y_key: String, move: Callable) -> void:
	for record: Dictionary in records:
		var cell: Vector2i = move.call(Vector2i(record[x_key], record[y_key]))
		record[x_key] = cell.x
		record[y_key] = cell.y


func _fits(cell: Vector2i, body: Array, walls: Dictionary) -> bool:
	for part: Dictionary in body:
		var own := cell + Vector2i(part["x"], part["y"])
		if data["edges"] == "wrap":
			own = Vector2i(posmod(own.x, size.x), posmod(own.y, size.y))
		if not Rect2i(Vector2i.ZERO, size).has_point(own):
			if data["edges"] == "walls":
				return false
		elif walls.get(own, _rows[own.y][own.x] == "#"):
			return false
	return true


func _nearest_fit(cell: Vector2i, body: Array, walls: Dictionary) -> Vector2i:
	if data["edges"] != "open":
		cell = cell.clamp(Vector2i.ZERO, size - Vector2i.ONE)
	var area := Rect2i(Vector2i.ZERO, size).merge(Rect2i(cell, Vector2i.ONE))
	for apart: int in size.x + size.y:
		for across: int in range(-apart, apart + 1):
			for side: int in [1, -1]:
				var other := cell + Vector2i(across, side * (apart - absi(across)))
				if area.has_point(other) and _fits(other, body, walls):
					return other
	return cell
