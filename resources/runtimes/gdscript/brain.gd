extends RefCounted
## Plays a team that was exported from XOLEMAS, in Godot 4. See HOW-TO.md.
##
## An instance of this script gives the team's decisions alone, and `Game` plays whole turns.
## Names that begin with an underscore may change.

## The cells by which each action moves a character. y grows downwards.
const STEPS: Dictionary = {
	"stay": Vector2i(0, 0),
	"N": Vector2i(0, -1),
	"NE": Vector2i(1, -1),
	"E": Vector2i(1, 0),
	"SE": Vector2i(1, 1),
	"S": Vector2i(0, 1),
	"SW": Vector2i(-1, 1),
	"W": Vector2i(-1, 0),
	"NW": Vector2i(-1, -1),
	"left": Vector2i(0, 0),
	"right": Vector2i(0, 0),
}
# An inner class of this name would clash with a project's own `class_name Game`.
@warning_ignore("shadowed_global_identifier")
const Game := _Game

var _level: _Level


## `data` is the DATA of a data file. `random` is an object whose randf() gives 0 up to 1.
func _init(data: Variant = null, random: Object = null) -> void:
	_level = _Level.new(data, random)


## Forgets memories, moods and signals, and puts the items back. Walls stay as they were set.
func reset() -> void:
	_Runtime.restart(_level._world)


## Notes that the items on a cell were taken, where no board shows a prey move onto it.
func take_item(x: float, y: float) -> void:
	_Runtime.take_items_at(_level._world, floori(x), floori(y))


## Begins a turn: all look and listen. Without it, time passes as move() is asked.
func tick(board: Dictionary) -> void:
	_level._read(board)
	_Runtime.begin_turn(_level._world)


## The next action of a character, which has reached a cell.
func move(agent_name: String, board: Dictionary) -> String:
	var agent: _Agent = _level._agent(agent_name)
	if agent == null:
		return "stay"
	_level._read(board)
	return _ACTION_NAMES[_Runtime.choose_alone(_level._world, agent)]


## Whether a character may take an action, and nothing is in its way on a board.
func can_move(agent_name: String, action: String, board: Dictionary) -> bool:
	_level._read(board)
	var agent: _Agent = _level._agent(agent_name)
	var code := _level._action_code(action)
	return agent != null and _Runtime.is_permitted_on_board(_level._world, agent, code)


## The [x, y, kind] of each item that has not been taken.
func items_left() -> Array[Array]:
	return _level.items_left()


## How many items have been taken.
func items_taken() -> int:
	return _level.items_taken()


## The turns that an action takes, from where a character stands.
func duration(agent_name: String, action: String) -> float:
	return _level.duration(agent_name, action)


## A character's mood, or an empty text if it has no moods.
func mood_of(agent_name: String) -> String:
	return _level.mood_of(agent_name)


## The compass step that a character looks along.
func heading_of(agent_name: String) -> String:
	return _level.heading_of(agent_name)


## Which of its rules, from 1, decided a character's latest move; or 0.
func rule_of(agent_name: String) -> int:
	return _level.rule_of(agent_name)


## Whether a character has a cell in view.
func sees(agent_name: String, x: float, y: float) -> bool:
	return _level.sees(agent_name, x, y)


## Opens or closes a cell.
func set_wall(x: float, y: float, is_wall: bool) -> void:
	_level.set_wall(x, y, is_wall)


## The cell that holds a pixel of the level.
func to_cell(pixel: Vector2) -> Vector2i:
	return _level.to_cell(pixel)


## The centre of a cell.
func to_pixel(cell: Vector2i) -> Vector2:
	return _level.to_pixel(cell)


## The map and the characters on it.
class _Level:
	var _world: _World
	# By name, and by what that becomes as the name of a node.
	var _named: Dictionary = {}
	# A Callable does not keep its object alive.
	var _random: Object

	func _init(data: Variant, random: Object) -> void:
		var content: Dictionary = preload("brain_data.gd").DATA if data == null else data
		if content.get("format") != _FORMAT:
			var message := "this runtime reads format %d; export the data and the runtime together"
			push_error(message % _FORMAT)
			return
		_random = RandomNumberGenerator.new() if random == null else random
		_world = _Runtime.build_world(_Scenario.new(content), Callable(_random, "randf"))
		for agent: _Agent in _world.agents:
			_named[agent.traits.name.validate_node_name()] = agent
		for agent: _Agent in _world.agents:
			_named[agent.traits.name] = agent

	## The [x, y, kind] of each item that has not been taken.
	func items_left() -> Array[Array]:
		var left: Array[Array] = []
		for item: _Item in _world.items:
			if item.is_left:
				left.append([item.x, item.y, _world.scenario.kinds[item.group.kind]])
		return left

	## How many items have been taken.
	func items_taken() -> int:
		return _world.taken

	## The turns that an action takes, from where a character stands.
	func duration(agent_name: String, action: String) -> float:
		var agent := _agent(agent_name)
		var code := _action_code(action)
		if agent == null or code == _NONE:
			return 1.0
		var turns := _Runtime.turns_at_full_speed(_world.grid, agent, code)
		return float(turns * _FULL_SPEED) / agent.traits.speed

	## A character's mood, or an empty text if it has no moods.
	func mood_of(agent_name: String) -> String:
		var agent := _agent(agent_name)
		if agent == null or agent.traits.moods.is_empty():
			return ""
		return agent.traits.moods[agent.mood]

	## The compass step that a character looks along.
	func heading_of(agent_name: String) -> String:
		var agent := _agent(agent_name)
		return "N" if agent == null else _ACTION_NAMES[agent.heading]

	## Which of its rules, from 1, decided a character's latest move; or 0.
	func rule_of(agent_name: String) -> int:
		var agent := _agent(agent_name)
		return 0 if agent == null else agent.rule + 1

	## Whether a character has a cell in view.
	func sees(agent_name: String, x: float, y: float) -> bool:
		var agent := _agent(agent_name)
		if agent == null or not agent.is_present:
			return false
		return _Runtime.is_in_view(_world.grid, agent, floori(x), floori(y))

	## Opens or closes a cell.
	func set_wall(x: float, y: float, is_wall: bool) -> void:
		_Runtime.change_wall(_world.grid, floori(x), floori(y), is_wall)

	## The cell that holds a pixel of the level.
	func to_cell(pixel: Vector2) -> Vector2i:
		var offset := pixel - _vector(_world.scenario.origin)
		return Vector2i((offset / _vector(_world.scenario.tile)).floor())

	## The centre of a cell.
	func to_pixel(cell: Vector2i) -> Vector2:
		var centre := Vector2(cell) + Vector2(0.5, 0.5)
		return _vector(_world.scenario.origin) + centre * _vector(_world.scenario.tile)

	func _vector(pair: PackedInt64Array) -> Vector2:
		return Vector2(pair[0], pair[1])

	func _agent(agent_name: String) -> _Agent:
		if not _named.has(agent_name):
			push_error('there is no agent named "%s"' % agent_name)
		return _named.get(agent_name)

	func _action_code(action: String) -> int:
		if not _ACTION_NAMES.has(action):
			push_error('there is no action named "%s"' % action)
		return _ACTION_NAMES.find(action)

	func _facing(agent: _Agent, pose: Variant) -> int:
		if not pose is Array or pose.size() < 3:
			return 0
		var facing: int = pose[2] if pose[2] is int or pose[2] is float else _NONE
		if pose[2] is String or pose[2] is StringName:
			facing = _FACING_NAMES.find(String(pose[2]))
		if facing < 0 or facing > 3:
			push_error('"%s" must face N, E, S or W' % agent.traits.name)
			return 0
		return facing

	func _read(board: Dictionary) -> void:
		for agent: _Agent in _world.agents:
			var pose: Variant = board.get(agent.traits.name)
			if pose == null and _named[agent.traits.name.validate_node_name()] == agent:
				pose = board.get(agent.traits.name.validate_node_name())
			if pose == null:
				_Runtime.take_off(_world, agent)
			else:
				var facing := _facing(agent, pose)
				_Runtime.place_agent(_world, agent, floori(pose[0]), floori(pose[1]), facing)


## A whole game by the rules of XOLEMAS.
class _Game:
	extends _Level

	## By name, the [x, y, facing] of all who have not been caught. Each turn makes a new one.
	var board: Dictionary = {}
	## The turns played so far.
	var turn: int = 0
	## Whether a side has won or time has run out.
	var is_over: bool = true
	## The side that has won, "hunters" or "prey"; or null.
	var winner: Variant = null
	## What the latest step(), put() or remove() led to. HOW-TO.md lists the keys of an event.
	var events: Array[Dictionary] = []

	var _watch: _EventWatch
	# Those that put() has moved.
	var _free: Dictionary = {}

	## Begins on a board, or else on the scenario's start.
	func _init(start: Variant = null, data: Variant = null, random: Object = null) -> void:
		super(data, random)
		if _world == null:
			return
		if start == null:
			for agent: _Agent in _world.agents:
				_Runtime.place_at_start(_world, agent)
		else:
			_read(start)
		_watch = _Runtime.watch_events(_world)
		_update()

	## Plays one turn. Those named do as told when they next choose, and the rest decide.
	func step(actions: Dictionary = {}) -> void:
		var held := _free.duplicate()
		for agent_name: String in actions:
			var agent := _agent(agent_name)
			var code := _action_code(actions[agent_name])
			if agent == null or code == _NONE:
				continue
			if _Runtime.has_action(agent, code):
				agent.told = code
				held.erase(agent)
			else:
				push_error('"%s" has no action "%s"' % [agent_name, actions[agent_name]])
		for agent: _Agent in held:
			_Runtime.hold_still(agent)
		_Runtime.play_turn(_world)
		_update()

	## Moves a character to any cell, and judges catches and items. Its brain then rests.
	func put(agent_name: String, x: float, y: float) -> void:
		var agent := _agent(agent_name)
		if agent != null:
			_Runtime.move_freely(_world, agent, floori(x), floori(y))
			_free[agent] = true
		_update()

	## Takes a character off the board. That is no catch.
	func remove(agent_name: String) -> void:
		var agent := _agent(agent_name)
		if agent != null:
			_Runtime.withdraw(_world, _watch, agent)
		_update()

	## Whether a character may take an action, and nothing is in its way now.
	func can_move(agent_name: String, action: String) -> bool:
		var agent := _agent(agent_name)
		var code := _action_code(action)
		return agent != null and _Runtime.is_permitted(_world, agent, code)

	## Whether a character chooses in the next turn.
	func is_ready(agent_name: String) -> bool:
		var agent := _agent(agent_name)
		return agent != null and _Runtime.is_idle(agent) and not is_over

	## Whether a character is on the board.
	func is_present(agent_name: String) -> bool:
		var agent := _agent(agent_name)
		return agent != null and agent.is_present

	## Where a character stands, or was caught.
	func cell_of(agent_name: String) -> Vector2i:
		var agent := _agent(agent_name)
		return Vector2i.ZERO if agent == null else Vector2i(agent.x, agent.y)

	## A character's facing, in quarter turns clockwise from north.
	func facing_of(agent_name: String) -> int:
		var agent := _agent(agent_name)
		return 0 if agent == null else agent.facing

	func _name_at(number: int) -> String:
		return "" if number == _NONE else _world.agents[number].traits.name

	func _update() -> void:
		events = []
		for event: _GameEvent in _Runtime.new_events(_world, _watch):
			events.append({
				"kind": event.kind,
				"name": _name_at(event.agent),
				"other": _name_at(event.other),
				"text": event.text,
				"x": event.x,
				"y": event.y,
			})
		board = {}
		for agent: _Agent in _world.agents:
			if agent.is_present:
				board[agent.traits.name] = [agent.x, agent.y, _FACING_NAMES[agent.facing]]
		turn = _world.turn
		is_over = _Runtime.has_ended(_world)
		if _Runtime.winning_side(_world) != "":
			winner = _Runtime.winning_side(_world)


# <portable> An export has the translated source here. </portable>
