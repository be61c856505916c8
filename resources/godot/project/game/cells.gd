@tool
extends Node2D
## Some cells in one colour, with a line round them: a zone, or the body of a large character.

const _CELL := 64.0
const _SHUT := Color("#f0616d")
const _TITLE_SIZE := 24

## Rectangles, each a Rect2i in cells from this node, which stands in the middle of a cell.
@export var areas: Array = []:
	set(value):
		areas = value
		queue_redraw()
@export var colour := Color.WHITE:
	set(value):
		colour = value
		queue_redraw()
@export_range(0.0, 1.0) var opacity := 0.2:
	set(value):
		opacity = value
		queue_redraw()
@export var title := "":
	set(value):
		title = value
		queue_redraw()

## Whether it is an exit that the prey cannot use yet.
var is_shut := false:
	set(value):
		is_shut = value
		queue_redraw()


func _draw() -> void:
	var ink := _SHUT if is_shut else colour
	for area: Rect2i in areas:
		draw_rect(Rect2(_corner(area.position), area.size * _CELL), Color(ink, opacity))
		for x: int in range(area.position.x, area.end.x):
			_draw_edge(Vector2i(x, area.position.y), Vector2i.UP, ink)
			_draw_edge(Vector2i(x, area.end.y - 1), Vector2i.DOWN, ink)
		for y: int in range(area.position.y, area.end.y):
			_draw_edge(Vector2i(area.position.x, y), Vector2i.LEFT, ink)
			_draw_edge(Vector2i(area.end.x - 1, y), Vector2i.RIGHT, ink)
	if areas and title:
		var at := _corner(areas[0].position) + Vector2(8, _TITLE_SIZE + 3)
		var width: float = areas[0].size.x * _CELL - 12
		var font := ThemeDB.fallback_font
		draw_string(font, at, title, HORIZONTAL_ALIGNMENT_LEFT, width, _TITLE_SIZE, ink)


func _corner(cell: Vector2i) -> Vector2:
	return (Vector2(cell) - Vector2(0.5, 0.5)) * _CELL


func _draw_edge(cell: Vector2i, side: Vector2i, ink: Color) -> void:
	if not areas.any(func(area: Rect2i) -> bool: return area.has_point(cell + side)):
		var middle := Vector2(cell) * _CELL + Vector2(side) * (_CELL / 2 - 2)
		var along := Vector2(side).orthogonal() * _CELL / 2
		draw_line(middle - along, middle + along, ink, 4.0)
