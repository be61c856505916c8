extends RefCounted
## One character and its node. It moves the node, or follows it if the game moves it.
##
## It keeps a copy of what the character is up to, which can be read while the team thinks.

const Glide := preload("glide.gd")
const Runtime := preload("runtime.gd")
const Agent := Runtime._Agent
const Rules := Runtime._Runtime

## How a node shows where its character is going. One that turns on the spot always rotates.
enum Facing {
	KEEP,  ## It stays as it is.
	FLIP,  ## Its sprites, which face right, are mirrored when it goes left.
	ROTATE,  ## The node, which faces right, turns to look where the character looks.
}

# A node that goes farther in one frame was put there, and did not pass the cells between.
const _LONGEST_RUN := 12
const _TURNING_A_TURN := 8.0

var agent: Agent
var node: Node2D
## Whether the game moves the node.
var is_free := false
## The cells that the game has moved the node onto, and that have yet to be judged.
var entered: Array[Vector2i] = []
## The action that it has been told to take next, or -1.
var told := -1

var is_present := true
var cell: Vector2i
var heading: int
var mood := ""
var rule := -1
var verb := -1
var sees_quarry := false

var _grid: Runtime._Grid
var _glide: Glide
var _facing: int
var _turns_on_the_spot := false
var _rotation_facing_north: float
var _node_cell: Vector2i
# Where this last put the node, among its siblings.
var _put_at: Vector2
var _shown_time := 0.0


func _init(own: Agent, own_node: Node2D, grid: Runtime._Grid, to_global: Transform2D) -> void:
	agent = own
	node = own_node
	_grid = grid
	for action: int in agent.traits.actions:
		_turns_on_the_spot = _turns_on_the_spot or Runtime._QUARTERS[action] != 0
	_rotation_facing_north = node.global_rotation - agent.facing * PI / 2
	_begin_gliding(to_global, 0.0)
	_node_cell = cell
	copy_mind()


## Whether the node is still there, and in the scene.
func has_node() -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


## Whether something else has moved the node since this last did.
func was_moved() -> bool:
	return not node.position.is_equal_approx(_put_at)


## The direction in which it looks, with a length of 1.
func heading_in(from_cells: Transform2D) -> Vector2:
	return from_cells.basis_xform(Vector2(Runtime._DX[heading], Runtime._DY[heading])).normalized()


## Whether it has a cell in view.
func sees(other: Vector2i) -> bool:
	return is_present and Rules.is_in_view_from(_grid, agent, cell.x, cell.y, other.x, other.y)


## Keeps its physics bodies and some others from pushing each other apart.
func pass_through(others: Array[Node]) -> void:
	for own: PhysicsBody2D in bodies():
		for body: PhysicsBody2D in others:
			own.add_collision_exception_with(body)


## The physics bodies among the node and all below it.
func bodies() -> Array[Node]:
	var found := node.find_children("*", "PhysicsBody2D", true, false)
	if node is PhysicsBody2D:
		found.append(node)
	return found


## Hands the node to the game, or takes it back. The team must not be thinking.
func set_free(value: bool, to_global: Transform2D, time: float) -> void:
	if is_free and not value:
		_begin_gliding(to_global, time)
	elif value and not is_free:
		_node_cell = cell
	is_free = value


## Notes the cells that the game has moved the node over, on its way to the one it is on.
func follow(now: Vector2i) -> void:
	var way := _short_way(now - _node_cell)
	var length := maxi(absi(way.x), absi(way.y))
	var passed: Array[Vector2i] = []
	for step: int in range(1, length) if length <= _LONGEST_RUN else []:
		passed.append(_node_cell + Vector2i((Vector2(way) * step / length).round()))
	if passed.all(func(one: Vector2i) -> bool: return not Rules.is_solid(_grid, one.x, one.y)):
		entered.append_array(passed)
	if length > 0:
		entered.append(now)
	_node_cell = now


## Copies what the character is up to. The team must not be thinking.
func copy_mind() -> void:
	is_present = agent.is_present
	heading = agent.heading
	mood = agent.traits.moods[agent.mood] if agent.traits.moods else ""
	rule = agent.rule
	verb = agent.verb
	sees_quarry = agent.contact == Runtime._SEEN
	if is_free:
		cell = Vector2i(agent.x, agent.y)


## Sets out on the action that the character chose in a turn, or is still busy with.
func plan(turn: int, will_land: bool) -> void:
	var action := agent.action if will_land else Runtime._STAY
	var quarters := _quarters(Runtime._QUARTERS[action])
	var move := Vector3(Runtime._DX[action], Runtime._DY[action], quarters)
	# What its speed still costs makes the pace even.
	_glide.plan(move, turn - 1 + agent.wait + float(agent.debt) / agent.traits.speed)


## Takes over where the character stands after a turn, or at the end of the game.
func land(is_over: bool) -> void:
	if agent.wait == 0 or is_over or not agent.is_present:
		var way := _short_way(Vector2i(agent.x, agent.y) - cell)
		_glide.land(Vector3(way.x, way.y, _quarters(agent.facing - _facing)))
		cell = Vector2i(agent.x, agent.y)
		_facing = agent.facing


## Puts the node where the character is at a time, in turns.
func show_at(time: float, to_global: Transform2D, facing: Facing) -> void:
	_glide.advance(time)
	var place := Vector2(_glide.pose.x, _glide.pose.y)
	if _grid.wraps:
		var half := Vector2(0.5, 0.5)
		place = (place + half).posmodv(Vector2(_grid.width, _grid.height)) - half
	var before := to_global.affine_inverse() * node.global_position
	node.global_position = to_global * place
	_put_at = node.position
	if before.distance_to(place) > 1.5:
		node.reset_physics_interpolation()
	_face(to_global, facing, time - _shown_time)
	_shown_time = time


func _face(to_global: Transform2D, facing: Facing, turns_passed: float) -> void:
	var way := to_global.basis_xform(_glide.direction)
	if _turns_on_the_spot:
		node.global_rotation = _rotation_facing_north + _glide.pose.z * PI / 2
	elif facing == Facing.ROTATE:
		if way == Vector2.ZERO:
			way = heading_in(to_global)
		var most := _TURNING_A_TURN * turns_passed
		node.global_rotation = rotate_toward(node.global_rotation, way.angle(), most)
	elif facing == Facing.FLIP and absf(way.normalized().x) > 0.1:
		for sprite: Node in [node] + node.get_children():
			if sprite is Sprite2D or sprite is AnimatedSprite2D:
				sprite.set(&"flip_h", way.x < 0)


func _begin_gliding(to_global: Transform2D, time: float) -> void:
	cell = Vector2i(agent.x, agent.y)
	_facing = agent.facing
	_put_at = node.position
	var shown := to_global.affine_inverse() * node.global_position
	if shown.distance_to(cell) > 1.5:
		shown = cell
	_glide = Glide.new(Vector3(shown.x, shown.y, _facing), Vector3(cell.x, cell.y, _facing), time)


func _short_way(offset: Vector2i) -> Vector2i:
	return Vector2i(Rules.offset_x(_grid, offset.x), Rules.offset_y(_grid, offset.y))


func _quarters(clockwise: int) -> int:
	return posmod(clockwise + 1, 4) - 1
