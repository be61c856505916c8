extends RefCounted
## The smooth path of one character. A pose has x and y in cells, and z in quarter turns.
## Poses go on counting over a wrapping edge, and times are in turns.

# One that has fallen behind takes at least this long for a move.
const _SHORTEST_MOVE := 0.5

## Where the character is shown.
var pose: Vector3
## The direction in which it last moved.
var direction := Vector2.ZERO

var _time: float
# Where it stands by the rules, and the move that it is expected to make from there.
var _landed: Vector3
var _planned := Vector3.ZERO
# Each has a pose, and the time to be there as w.
var _waypoints: Array[Vector4] = []


## `shown` may be off the middle of the cell, to which it then glides.
func _init(shown: Vector3, landed: Vector3, time: float) -> void:
	pose = shown
	_time = time
	_landed = landed
	if not shown.is_equal_approx(landed):
		_add_waypoint(landed, time)


## Heads for the end of a move, in place of any other that has yet to land. Zero is no move.
func plan(move: Vector3, arrival: float) -> void:
	if move == _planned:
		return
	if _planned != Vector3.ZERO and _waypoints:
		_waypoints.pop_back()
	_planned = move
	_add_waypoint(_landed + move, arrival if move != Vector3.ZERO else _time)


## Notes the move that the character has made by the rules, when its action ends.
func land(move: Vector3) -> void:
	plan(move, _time)
	_landed += move
	_planned = Vector3.ZERO


## Moves `pose` on to a time.
func advance(time: float) -> void:
	while _waypoints and time > _time:
		var next := _waypoints[0]
		var target := Vector3(next.x, next.y, next.z)
		var way := Vector2(target.x - pose.x, target.y - pose.y)
		if not way.is_zero_approx():
			direction = way.normalized()
		if time < next.w:
			pose = pose.lerp(target, (time - _time) / (next.w - _time))
			break
		pose = target
		_time = maxf(_time, next.w)
		_waypoints.pop_front()
	_time = maxf(_time, time)


func _add_waypoint(target: Vector3, arrival: float) -> void:
	var earliest := (_waypoints[-1].w if _waypoints else _time) + _SHORTEST_MOVE
	_waypoints.append(Vector4(target.x, target.y, target.z, maxf(arrival, earliest)))
