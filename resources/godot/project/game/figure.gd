@tool
extends "picture.gd"
## A character's picture, which walks while its parent moves. It has a column for each stride,
## and a row for each face.

enum Face { PLAIN, NOTICED, LOST, PLEASED, CAUGHT }

const _STRIDES: Array[int] = [1, 0, 2, 0]
const _PIXELS_A_STRIDE := 20.0
const _SECONDS_OF_A_LOOK := 0.9

var _face := Face.PLAIN
var _seconds_left := 0.0
var _walked := 0.0

@onready var _was_at := global_position


## Shows a face for a moment, or else until the next.
func react(face: Face, is_brief := true) -> void:
	_face = face
	_seconds_left = _SECONDS_OF_A_LOOK if is_brief else INF


func _process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var moved := global_position.distance_to(_was_at)
	_was_at = global_position
	_walked = _walked + moved if moved > 0.0 else 0.0
	_seconds_left -= delta
	global_rotation = 0.0
	if vframes == Face.size():
		var stride := _STRIDES[floori(_walked / _PIXELS_A_STRIDE) % _STRIDES.size()]
		var row := _face if _seconds_left > 0.0 else Face.PLAIN
		frame_coords = Vector2i(stride if moved > 0.0 else 0, row)
