extends Camera2D
## Shows the whole level, or follows the player on one that would be too small that way.

# The room for the lines of text above and below the level, and as much again at the sides.
const _MARGIN := Vector2(24, 52)
const _LEAST_ZOOM := 0.26
const _FOLLOWING_ZOOM := 0.6
const _MOST_ZOOM := 1.25
const _CATCHING_UP_A_SECOND := 6.0

## The level, in pixels.
@export var area := Rect2()
## Whether characters can leave the level.
@export var is_open := false

var target: Node2D

var _has_found_target := false


func _process(delta: float) -> void:
	var room := get_viewport_rect().size - 2 * _MARGIN
	var fitting := minf(room.x / area.size.x, room.y / area.size.y)
	var own_zoom := minf(fitting, _MOST_ZOOM) if fitting >= _LEAST_ZOOM else _FOLLOWING_ZOOM
	zoom = Vector2.ONE * own_zoom
	var half_view := room / own_zoom / 2
	var slack := (area.size / 2 - half_view).maxf(0.0)
	var wanted := area.get_center()
	if is_instance_valid(target):
		var at := target.global_position
		wanted = at.clamp(wanted - slack, wanted + slack)
		if is_open:
			wanted = wanted.clamp(at - 0.9 * half_view, at + 0.9 * half_view)
	var share := 1.0 - exp(-_CATCHING_UP_A_SECOND * delta) if _has_found_target else 1.0
	global_position = global_position.lerp(wanted, share)
	_has_found_target = is_instance_valid(target)
