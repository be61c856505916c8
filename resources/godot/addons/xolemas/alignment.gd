@tool
extends RefCounted
## Finds where the exported map lies in a tile layer, by comparing their walls.

const TileWalls := preload("tile_walls.gd")

const _SAMPLES := 400
const _PATTERNS := 24
const _PATTERN_LENGTH := 16
const _MOST_OCCURRENCES := 40
const _MOST_VOTED := 8

## The tile at the top left of the exported map.
var origin := Vector2i.ZERO
## How many tiles wide a cell is.
var span := 1
## The share of the map's walls, or of its floor if that is less, that the layer has there too.
var likeness := -1.0
## Whether the layer has tiles for its floor, so that nobody walks where it has none.
var has_floor: bool

var _walls: TileWalls
var _size: Vector2i
# Row after row, with "#" and ".".
var _map: String
var _wall_samples: Array[Vector2i]
var _floor_samples: Array[Vector2i]


func _init(walls: TileWalls, map: String, size: Vector2i) -> void:
	_walls = walls
	_size = size
	_map = map
	has_floor = walls.floor_count > 0 and 2 * walls.floor_count >= map.count(".")
	_wall_samples = _samples("#")
	_floor_samples = _samples(".")


## Tries some likely origins, and then those that the walls suggest. Of equally good ones, it takes
## the first that has the most characters on the map.
func search(guesses: Array[Vector2i], stood_on: Array) -> void:
	var bounds := _walls.bounds
	var corners: Array[Vector2i] = [bounds.position, bounds.end - _size]
	corners.append_array([bounds.position + Vector2i.ONE, bounds.position - Vector2i.ONE])
	var places: Array[Vector3i] = []
	for tile: Vector2i in guesses + corners + _origins_by_walls():
		places.append(Vector3i(tile.x, tile.y, 1))
	var times := roundi(float(bounds.size.x) / _size.x)
	if times > 1 and bounds.size == _size * times:
		places.append(Vector3i(bounds.position.x, bounds.position.y, times))
	var best := -1.0
	for place: Vector3i in places:
		var tile := Vector2i(place.x, place.y)
		var alike := minf(
			_share(_wall_samples, tile, place.z, true), _share(_floor_samples, tile, place.z, false)
		)
		var area := Rect2i(tile, _size * place.z)
		var inside := stood_on.filter(func(one: Vector2i) -> bool: return area.has_point(one))
		var score := alike + 0.02 * inside.size() / maxi(stood_on.size(), 1)
		if score > best:
			best = score
			likeness = alike
			origin = tile
			span = place.z


func _cell(at: int, width: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(at % width, at / width)


func _samples(mark: String) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var stride := ceili(float(_map.length()) / _SAMPLES)
	var at := _map.find(mark)
	while at >= 0:
		cells.append(_cell(at, _size.x))
		at = _map.find(mark, at + stride)
	return cells


func _share(cells: Array[Vector2i], corner: Vector2i, tiles: int, are_walls: bool) -> float:
	var agreeing := 0
	for cell: Vector2i in cells:
		var mark := _walls.mark_at(corner + cell * tiles)
		var is_wall := mark == TileWalls.WALL or (mark == TileWalls.EMPTY and has_floor)
		agreeing += int(is_wall == are_walls)
	return float(agreeing) / cells.size() if cells else 1.0


# Each stretch of a row of the map votes for the places where the layer has it too.
func _origins_by_walls() -> Array[Vector2i]:
	var text := _walls.as_text()
	var origins: Array[Vector2i] = []
	if not text.contains("#") or not _map.contains("#"):
		return origins
	var votes := {}
	for number: int in _PATTERNS:
		var at := _map.find(".#", floori(float(_map.length()) * number / _PATTERNS))
		if at < 0:
			break
		var pattern := _map.substr(at, mini(_PATTERN_LENGTH, _size.x - at % _size.x))
		var found := _occurrences(text, pattern)
		for place: int in found:
			var tile := _origin_if_same(at, place)
			votes[tile] = votes.get(tile, 0.0) + 1.0 / found.size()
	origins.assign(votes.keys())
	origins.sort_custom(func(a: Vector2i, b: Vector2i) -> bool: return votes[a] > votes[b])
	origins.resize(mini(origins.size(), _MOST_VOTED))
	origins.append(_origin_if_same(_map.find("#"), text.find("#")))
	origins.append(_origin_if_same(_map.rfind("#"), text.rfind("#")))
	return origins


func _origin_if_same(in_map: int, in_layer: int) -> Vector2i:
	var bounds := _walls.bounds
	return bounds.position + _cell(in_layer, bounds.size.x) - _cell(in_map, _size.x)


func _occurrences(text: String, pattern: String) -> Array[int]:
	var found: Array[int] = []
	var at := text.find(pattern)
	while at >= 0 and found.size() < _MOST_OCCURRENCES:
		found.append(at)
		at = text.find(pattern, at + 1)
	return found
