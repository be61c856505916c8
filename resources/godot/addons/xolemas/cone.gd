extends RefCounted
## The cells that a character sees, in shapes that are quick to draw.

const Runtime := preload("runtime.gd")
const Rules := Runtime._Runtime

const _SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]

## Rectangles that are one cell high. The middle of a cell has whole numbers.
var runs: Array[Rect2] = []
## The two ends of each line of its outline.
var outline := PackedVector2Array()


func _init(grid: Runtime._Grid, agent: Runtime._Agent) -> void:
	var cells := _cells_in_view(grid, agent) if agent.is_present and agent.traits.sight > 0 else {}
	for cell: Vector2i in cells:
		var square := Rect2(Vector2(cell) - Vector2(0.5, 0.5), Vector2.ONE)
		if runs and runs[-1].end == square.position + Vector2.DOWN:
			runs[-1] = runs[-1].merge(square)
		else:
			runs.append(square)
		for side: Vector2i in _SIDES:
			if not cells.has(cell + side):
				var middle := Vector2(cell) + Vector2(side) / 2
				outline.append(middle + Vector2(side).orthogonal() / 2)
				outline.append(middle - Vector2(side).orthogonal() / 2)


func _cells_in_view(grid: Runtime._Grid, agent: Runtime._Agent) -> Dictionary:
	var map := Rect2i(0, 0, grid.width, grid.height)
	var area := Rect2i(agent.x, agent.y, 1, 1).grow(agent.traits.sight)
	if grid.wraps:
		area.size = area.size.min(map.size)
	elif not grid.is_open:
		area = area.intersection(map)
	var cells := {}
	for y: int in range(area.position.y, area.end.y):
		for x: int in range(area.position.x, area.end.x):
			if not Rules.is_solid(grid, x, y) and Rules.is_in_view(grid, agent, x, y):
				cells[Vector2i(Rules.wrap_x(grid, x), Rules.wrap_y(grid, y))] = true
	return cells
