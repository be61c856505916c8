# Plays a team that was exported from XOLEMAS. See HOW-TO.md. Names that begin with an underscore may change.
# One source serves Godot 3 and 4, so it has no types, annotations or lambdas, and names no base class.

# The cells by which each action moves a character. y grows downwards.
const STEPS = {
	"stay": Vector2(0, 0),
	"N": Vector2(0, -1),
	"NE": Vector2(1, -1),
	"E": Vector2(1, 0),
	"SE": Vector2(1, 1),
	"S": Vector2(0, 1),
	"SW": Vector2(-1, 1),
	"W": Vector2(-1, 0),
	"NW": Vector2(-1, -1),
	"left": Vector2(0, 0),
	"right": Vector2(0, 0),
}

const _FORMAT = 1
const _ACTIONS = ["stay", "N", "NE", "E", "SE", "S", "SW", "W", "NW", "left", "right"]
const _DX = [0, 0, 1, 1, 1, 0, -1, -1, -1, 0, 0]
const _DY = [0, -1, -1, 0, 1, 1, 1, 0, -1, 0, 0]
const _QUARTERS = [0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 1]
const _FACINGS = {"N": 0, "E": 1, "S": 2, "W": 3}
const _STAY = 0
const _NO_ACTION = 11
const _NONE = -1
const _FAR = 1099511627776
const _ENDLESS = 4503599627370496
const _UNKNOWN = 0
const _REMEMBERED = 1
const _SEEN = 2
const _CUES = 16
const _DIGEST_PRIME = 67108859
const _KEY_PRIME = 1099511627689

var _data
var _random
var _agents = []
var _movers = []
var _loose = []
var _named = {}
var _width
var _height
var _wraps
var _margin
var _stride
var _size
var _walls = {}
var _scenery = {}
var _ways = {}
var _fields = {}


# A character: what it is, where it stands, and what it remembers.
class XolemasAgent:
	var data
	var number
	var sight
	var bodies
	var steps = []
	var buckets = {}
	var is_present = false
	var x = 0
	var y = 0
	var facing = 0
	var quarry  # a number, because agents that referred to each other would never be freed
	var quarry_x
	var quarry_y
	var contact
	var age
	var goal
	var raised
	var heard
	var has_ticked
	var action
	var last
	var before
	var run
	var edge


# A breadth-first search back from one target. It goes only as far as it is asked to.
class XolemasField:
	var steps = []
	var front = []
	var depth = 0


# `data` is the DATA of a data file. `random` is an object whose randf() gives numbers from 0 up to 1.
func _init(data = null, random = null):
	_data = data
	_random = random
	if data == null:
		_data = preload("brain_data.gd").DATA
	if random == null:
		_random = RandomNumberGenerator.new()
		_random.randomize()
	if _data["format"] != _FORMAT:
		push_error("this runtime reads format %d; export the data and the runtime together" % _FORMAT)
		return
	_lay_out_map()
	for agent_data in _data["agents"]:
		_add_agent(agent_data)
	reset()


# Forgets memories and signals, for a new game. Walls stay as they were set.
func reset():
	for agent in _agents:
		agent.contact = _UNKNOWN
		agent.goal = agent.number % int(max(_data["rounds"].size(), 1))
		agent.raised = _NONE
		agent.has_ticked = false
		agent.last = _NO_ACTION
		agent.before = _NO_ACTION
		agent.run = 0
		agent.edge = _NONE


# Begins a turn: everybody looks and listens. Without it, each move() is a turn for that character.
func tick(board):
	_read(board)
	for agent in _movers:
		_perceive(agent)


# The next action of a character, which has reached a cell.
func move(agent_name, board):
	var agent = _agent_named(agent_name)
	if agent == null:
		return "stay"
	if not agent.data["is_exported"]:
		push_error('the %s brain of "%s" is not exported; your game moves it' % [agent.data["brain"], agent_name])
		return "stay"
	_read(board)
	if not agent.is_present:
		return "stay"
	if agent.has_ticked:
		_look(agent, 0)
	else:
		_perceive(agent)
	agent.has_ticked = false
	agent.raised = _NONE
	agent.action = _choose(agent)
	return _ACTIONS[agent.action]


# The turns that an action takes.
func duration(agent_name, action):
	var agent = _agent_named(agent_name)
	if agent == null:
		return 1.0
	return agent.data["takes"][_ACTIONS.find(action)] * 100.0 / agent.data["speed"]


func set_wall(x, y, is_wall):
	var cell = _index(_whole(x), _whole(y))
	if _walls.get(cell, false) != bool(is_wall):
		_walls[cell] = bool(is_wall)
		_forget_ways(_whole(x), _whole(y))


# The cell that holds a pixel of the level.
func to_cell(pixel):
	return ((Vector2(pixel.x, pixel.y) - _vector("origin")) / _vector("tile")).floor()


# The centre of a cell.
func to_pixel(cell):
	return _vector("origin") + Vector2(cell.x + 0.5, cell.y + 0.5) * _vector("tile")


func _vector(key):
	return Vector2(_data[key][0], _data[key][1])


func _whole(value):
	return int(floor(value))


func _agent_named(agent_name):
	if not _named.has(agent_name):
		push_error('there is no agent named "%s"' % [agent_name])
	return _named.get(agent_name)


func _add_agent(data):
	var agent = XolemasAgent.new()
	agent.data = data
	agent.number = _agents.size()
	agent.sight = data["sight"]
	agent.bodies = data["bodies"]
	for action in data["actions"]:
		if action >= 1 and action <= 8:
			agent.steps.append(action)
	if data.has("double"):
		_file_cases(agent, data["double"])
	_agents.append(agent)
	_named[data["name"]] = agent
	if not data["is_scenery"]:
		_movers.append(agent)
		if data["is_obstacle"]:
			_loose.append(agent)


func _read(board):
	for agent in _agents:
		var pose = board.get(agent.data["name"])
		if pose == null and agent.data["is_fixed"]:
			pose = agent.data["start"]
		var state = [false, 0, 0, 0]
		if pose != null:
			var facing = pose[2] if typeof(pose) == TYPE_ARRAY and pose.size() > 2 else 0
			facing = int(_FACINGS.get(facing, facing)) & 3
			state = [true, _wrap(_whole(pose[0]), _width), _wrap(_whole(pose[1]), _height), facing]
		var is_shifted = agent.data["is_obstacle"] and state != [agent.is_present, agent.x, agent.y, agent.facing]
		if is_shifted:
			_stamp(agent, -1)
		agent.is_present = state[0]
		agent.x = state[1]
		agent.y = state[2]
		agent.facing = state[3]
		if is_shifted:
			_stamp(agent, 1)


func _choose(agent):
	var brain = agent.data["brain"]
	var hesitation = agent.data["hesitation"]
	if brain == "still" or (hesitation > 0 and _random.randf() * 2 * _ENDLESS < hesitation):
		agent.edge = _NONE
		return _STAY
	if brain == "captured":
		return _recall(agent, _notice(agent))
	if brain != "learn":
		return _steer(agent, brain)
	if agent.data["saps"].size() == 0:
		return _STAY
	var sap = _nearest_sap(agent)
	agent.raised = sap["signal"]
	return _resolve(agent, sap)


# ---- The map: walls, where bodies fit, and the ways between cells.


func _lay_out_map():
	_width = _data["width"]
	_height = _data["height"]
	_wraps = _data["edges"] == "wrap"
	_margin = _data["margin"]
	_stride = _width + 2 * _margin
	_size = _stride * (_height + 2 * _margin)
	for y in range(_data["map"].size()):
		var x = _data["map"][y].find("#")
		while x != _NONE:
			_walls[_index(x, y)] = true
			x = _data["map"][y].find("#", x + 1)


func _wrap(value, side):
	return posmod(value, side) if _wraps else value


# The short way round.
func _offset(difference, side):
	return _wrap(difference + (side >> 1), side) - (side >> 1)


func _manhattan(dx, dy):
	return int(abs(_offset(dx, _width)) + abs(_offset(dy, _height)))


func _index(x, y):
	var column = _wrap(x, _width) + _margin
	var row = _wrap(y, _height) + _margin
	if column < 0 or column >= _stride or row < 0 or row >= _height + 2 * _margin:
		return _NONE
	return row * _stride + column


func _is_solid(x, y):
	if x < 0 or x >= _width or y < 0 or y >= _height:
		return _is_solid(posmod(x, _width), posmod(y, _height)) if _wraps else _data["edges"] == "walls"
	var cell = (y + _margin) * _stride + x + _margin
	return _walls.get(cell, false) or _scenery.get(cell, 0) > 0


# Sets an obstacle down with 1, and lifts it with -1.
func _stamp(obstacle, change):
	if not obstacle.is_present:
		return
	for part in obstacle.bodies[obstacle.facing]:
		var cell = _index(obstacle.x + part[0], obstacle.y + part[1])
		if obstacle.data["is_scenery"]:
			_scenery[cell] = _scenery.get(cell, 0) + change
		_forget_ways(obstacle.x + part[0], obstacle.y + part[1])


func _forget_ways(x, y):
	_fields.clear()
	for ways in _ways.values():
		for row in range(y - _margin, y + _margin + 1):
			for column in range(x - _margin, x + _margin + 1):
				if _index(column, row) != _NONE:
					ways[_index(column, row)] = null


func _fits(agent, x, y, facing):
	for part in agent.bodies[facing]:
		if _is_solid(x + part[0], y + part[1]):
			return false
	return true


func _clears_corners(agent, x, y, facing, action):
	if _DX[action] == 0 or _DY[action] == 0 or _data["cuts_corners"]:
		return true
	return _fits(agent, x + _DX[action], y, facing) and _fits(agent, x, y + _DY[action], facing)


# Whether edges, walls and scenery let the agent take an action from a cell.
func _allows(agent, x, y, action):
	var fits = _fits(agent, x + _DX[action], y + _DY[action], (agent.facing + _QUARTERS[action]) & 3)
	return fits and _clears_corners(agent, x, y, agent.facing, action)


func _overlaps(agent, x, y, facing, other):
	if not other.is_present or _manhattan(other.x - x, other.y - y) > agent.data["span"] + other.data["span"]:
		return false
	for own in agent.bodies[facing]:
		for theirs in other.bodies[other.facing]:
			if _manhattan(other.x + theirs[0] - x - own[0], other.y + theirs[1] - y - own[1]) == 0:
				return true
	return false


# Where the line passes exactly between two cells, both must be walls to block it.
func _can_see(agent, to_x, to_y):
	var dx = _offset(to_x - agent.x, _width)
	var dy = _offset(to_y - agent.y, _height)
	if agent.sight > 0 and dx * dx + dy * dy > agent.sight * agent.sight:
		return false
	var length = int(max(abs(dx), abs(dy)))
	for step in range(1, length):
		var is_blocked = true
		for half in [length - 1, length]:
			var x = agent.x + _whole((2 * dx * step + half) / (2.0 * length))
			var y = agent.y + _whole((2 * dy * step + half) / (2.0 * length))
			is_blocked = is_blocked and _is_solid(x, y)
		if is_blocked:
			return false
	return true


# In the agent's own steps. No path counts as width times height, or more for a larger body.
func _path(agent, x, y, to_x, to_y):
	if _data["edges"] == "open":
		return _manhattan(to_x - x, to_y - y)
	var is_small = agent.bodies[0].size() == 1
	var facing = 0 if is_small else agent.facing
	var origin = _index(x, y)
	if origin != _NONE and _index(to_x, to_y) != _NONE:
		var field = _field(agent, facing, to_x, to_y)
		while field.steps[origin] == null and field.front.size() > 0:
			_widen(field, agent, facing)
		if field.steps[origin] != null:
			return field.steps[origin]
	return _width * _height + (0 if is_small else _manhattan(to_x - x, to_y - y))


# The oldest makes way for a new one. A larger body arrives wherever it covers the target.
func _field(agent, facing, x, y):
	var key = agent.data["walkers"][facing] * _size + _index(x, y)
	if _fields.has(key):
		return _fields[key]
	if _fields.size() >= max(min(1048576.0 / _size, 256.0), 2.0 * _agents.size() + 4):
		_fields.erase(_fields.keys()[0])
	var field = XolemasField.new()
	field.steps.resize(_size)
	for part in agent.bodies[facing]:
		if agent.bodies[facing].size() == 1:
			field.front.append(_index(x, y))
		elif _is_walkable(agent, x - part[0], y - part[1], facing):
			field.front.append(_index(x - part[0], y - part[1]))
	for cell in field.front:
		field.steps[cell] = 0
	_fields[key] = field
	return field


func _widen(field, agent, facing):
	var walker = agent.data["walkers"][facing]
	if not _ways.has(walker):
		_ways[walker] = []
		_ways[walker].resize(_size)
	var ways = _ways[walker]
	var steps = field.steps
	var depth = field.depth + 1
	var front = []
	for cell in field.front:
		if ways[cell] == null:
			ways[cell] = _ways_into(cell, agent, facing)
		for origin in ways[cell]:
			if steps[origin] == null:
				steps[origin] = depth
				front.append(origin)
	field.front = front
	field.depth = depth


func _ways_into(cell, agent, facing):
	var origins = []
	for action in agent.steps:
		var x = cell % _stride - _margin - _DX[action]
		var y = cell / _stride - _margin - _DY[action]
		if _is_walkable(agent, x, y, facing) and _clears_corners(agent, x, y, facing, action):
			origins.append(_index(x, y))
	return origins


func _is_walkable(agent, x, y, facing):
	for other in _loose:
		if _overlaps(agent, x, y, facing, other):
			return false
	return _fits(agent, x, y, facing)


# ---- Who is where.


func _others(agent, key, value):
	var found = []
	for other in _movers:
		if other.is_present and other != agent and other.data[key] == value:
			found.append(other)
	return found


func _mates(agent):
	return _others(agent, "side", agent.data["side"])


func _opponents(agent):
	return _others(agent, "role", "hunter" if agent.data["role"] == "prey" else "prey")


func _steps_to(agent, x, y, others):
	var other = _nearest(agent, x, y, others)
	return _FAR if other == null else _path(agent, x, y, other.x, other.y)


func _nearest(agent, x, y, others):
	var best = null
	for other in others:
		if best == null or _path(agent, x, y, other.x, other.y) < _path(agent, x, y, best.x, best.y):
			best = other
	return best


# An agent with limited sight knows only of its quarry.
func _steps_to_known(agent, x, y, others):
	if agent.sight == 0:
		return _steps_to(agent, x, y, others)
	return _FAR if agent.contact == _UNKNOWN else _path(agent, x, y, agent.quarry_x, agent.quarry_y)


# The actions that would not be lost.
func _possible(agent):
	var passable = [agent]
	if _data["kills"] and agent.data["role"] != "bystander":
		passable += _opponents(agent)
	var actions = []
	for action in agent.data["actions"]:
		var is_open = _allows(agent, agent.x, agent.y, action)
		var facing = (agent.facing + _QUARTERS[action]) & 3
		for other in _movers:
			if is_open and action != _STAY and not passable.has(other):
				is_open = not _overlaps(agent, agent.x + _DX[action], agent.y + _DY[action], facing, other)
		if is_open:
			actions.append(action)
	return actions


# ---- Sight, signals and senses.


func _perceive(agent):
	if agent.is_present and agent.data["has_mind"]:
		_look(agent, 1)
		agent.has_ticked = true
		agent.heard = []
		for mate in _mates(agent):
			agent.heard.append(mate.raised)


# A quarry out of sight is remembered until the agent gets there, or for a while.
func _look(agent, turns):
	var seen = []
	for other in _opponents(agent):
		if agent.sight == 0 or _can_see(agent, other.x, other.y):
			seen.append(other)
	var quarry = _nearest(agent, agent.x, agent.y, seen)
	if quarry != null:
		agent.quarry = quarry.number
		agent.quarry_x = quarry.x
		agent.quarry_y = quarry.y
		agent.contact = _SEEN
		agent.age = 0
	elif agent.contact != _UNKNOWN:
		agent.age += turns
		var is_there = agent.x == agent.quarry_x and agent.y == agent.quarry_y
		var is_lost = is_there or agent.age > 4 * agent.sight or not _agents[agent.quarry].is_present
		agent.contact = _UNKNOWN if is_lost else _REMEMBERED


# Grades begin one step apart, and each is a third longer than the last.
func _grade(steps):
	var grade = 0
	var bound = 0
	while steps > bound and grade < 16:
		grade += 1
		bound += 1 + int(bound / 3.0)
	return grade


# One number of the agent's situation, or null if it is about somebody who is absent.
func _observe(agent, kind, which):
	if kind in ["across", "down", "facing"]:
		var other = _agents[which]
		if not other.is_present:
			return null
		if kind == "facing":
			return other.facing
		return _wrap(other.x - agent.x, _width) if kind == "across" else _wrap(other.y - agent.y, _height)
	if kind == "wall":
		return int(not _allows(agent, agent.x, agent.y, 2 * which + 1))
	if kind == "signal":
		return int(agent.heard.has(which))
	if kind == "apart":
		return _grade(_steps_to(agent, agent.x, agent.y, _mates(agent)))
	if agent.contact == _UNKNOWN:
		return _grade(_FAR) if kind in ["own_path", "mate_path"] else 0
	return _observe_quarry(agent, kind, agent.quarry_x, agent.quarry_y)


func _observe_quarry(agent, kind, x, y):
	var value = 0
	match kind:
		"own_path":
			value = _grade(_path(agent, agent.x, agent.y, x, y))
		"mate_path":
			value = _grade(_steps_to(agent, x, y, _mates(agent)))
		"rank":
			var own = _path(agent, agent.x, agent.y, x, y)
			for mate in _mates(agent):
				value += int(value < 3 and _path(agent, mate.x, mate.y, x, y) < own + int(mate.number < agent.number))
		"same_side":
			for mate in _mates(agent):
				value |= int((_sides(agent, agent) & _sides(agent, mate)) != 0)
		"exits":
			for action in [1, 3, 5, 7]:
				value += int(_allows(_agents[agent.quarry], x, y, action))
		"contact":
			value = agent.contact if agent.sight > 0 else int(_can_see(agent, x, y))
		"quarry_across":
			value = _offset(x - agent.x, _width)
		"quarry_down":
			value = _offset(y - agent.y, _height)
	return value


# The steps that the quarry could take from a cell.
func _flights(agent, x, y):
	var flights = []
	for action in _agents[agent.quarry].steps:
		if _allows(_agents[agent.quarry], x, y, action):
			flights.append(action)
	return flights


# The set of the quarry's steps that lead towards somebody.
func _sides(agent, comer):
	var sides = 0
	var apart = _path(agent, agent.quarry_x, agent.quarry_y, comer.x, comer.y)
	for action in _flights(agent, agent.quarry_x, agent.quarry_y):
		if _path(agent, agent.quarry_x + _DX[action], agent.quarry_y + _DY[action], comer.x, comer.y) < apart:
			sides |= 1 << action
	return sides


# ---- Situation-action pairs and tactics.


# One within its reach beats all others, and a flaw counts only there. Ties go to the first.
func _nearest_sap(agent):
	var seen = []
	for index in range(agent.data["features"].size()):
		var feature = agent.data["features"][index]
		var value = _observe(agent, feature["kind"], feature["of"])
		if value != null:
			seen.append([index, value, feature["weight"], feature["period"]])
	var best = agent.data["saps"][0]
	var least = _ENDLESS
	for sap in agent.data["saps"]:
		var situation = sap["at"]
		var distance = 0
		for term in seen:
			var gap = abs(situation[term[0]] - term[1])
			if term[3] > 0 and 2 * gap > term[3]:
				gap = term[3] - gap
			distance += term[2] * gap * gap
		if distance < sap["reach"] * sap["reach"]:
			distance -= _ENDLESS
		elif sap["is_flaw"]:
			continue
		if distance < least:
			best = sap
			least = distance
	return best


func _resolve(agent, sap):
	var order = sap["order"]
	if _ACTIONS.has(order) or order == "wait":
		return _STAY if order == "wait" else _ACTIONS.find(order)
	if order == "spread-out":
		return _best_step(agent, "_steps_to", _mates(agent), -1)
	if order == "keep-away":
		return _best_step(agent, "_steps_to_known", _opponents(agent), -1)
	if order == "go-to":
		return _step_towards(agent, sap["place"])
	if agent.contact == _UNKNOWN:
		return _search(agent)
	return _step_towards(agent, _ambush(agent) if order == "cut-off" else [agent.quarry_x, agent.quarry_y])


# The first step after which a measure, given by its method's name, is least; or greatest, for a sense of -1.
func _best_step(agent, measure, aim, sense):
	var best = _STAY
	var least = _ENDLESS
	for action in _possible(agent):
		if action <= 8:
			var cost = sense * call(measure, agent, agent.x + _DX[action], agent.y + _DY[action], aim)
			if cost < least:
				best = action
				least = cost
	return best


# By the shortest path. Of several, by the step that ends nearest as the crow flies.
func _step_towards(agent, cell):
	return _best_step(agent, "_remoteness", cell, 1)


func _remoteness(agent, x, y, cell):
	var dx = _offset(cell[0] - x, _width)
	var dy = _offset(cell[1] - y, _height)
	return (_path(agent, x, y, cell[0], cell[1]) << 24) + dx * dx + dy * dy


# Follows the quarry's flight from the teammates, to the first cell that the agent can reach in time.
func _ambush(agent):
	var x = agent.quarry_x
	var y = agent.quarry_y
	var mates = _mates(agent)
	for flown in range(12):
		if _path(agent, x, y, agent.x, agent.y) <= flown + 1:
			break
		var best = _STAY
		var most = _steps_to(agent, x, y, mates)
		for action in _flights(agent, x, y):
			var apart = _steps_to(agent, x + _DX[action], y + _DY[action], mates)
			if apart > most:
				best = action
				most = apart
		if best == _STAY:
			break
		x = _wrap(x + _DX[best], _width)
		y = _wrap(y + _DY[best], _height)
	return [agent.quarry_x, agent.quarry_y] if x == agent.x and y == agent.y else [x, y]


# Walks the rounds, passing over a place that it is next to or cannot reach.
func _search(agent):
	var goal = _data["rounds"][agent.goal]
	var action = _step_towards(agent, goal)
	var is_cut_off = _path(agent, agent.x, agent.y, goal[0], goal[1]) >= _width * _height
	if action == _STAY or is_cut_off or _manhattan(goal[0] - agent.x, goal[1] - agent.y) <= 1:
		agent.goal = (agent.goal + 1) % _data["rounds"].size()
	return action


# The brains that flee or chase.
func _steer(agent, brain):
	var flees = brain.begins_with("flee")
	if agent.sight > 0 and not flees and agent.contact == _UNKNOWN:
		return _search(agent)
	var measure = "_steps_to_known" if agent.sight > 0 or brain.ends_with("path") else "_cells_to"
	return _best_step(agent, measure, _others(agent, "role", "hunter" if flees else "prey"), -1 if flees else 1)


func _cells_to(_agent, x, y, others):
	var least = _FAR
	for other in others:
		least = int(min(least, _manhattan(other.x - x, other.y - y)))
	return least


# ---- A captured brain: the moves that a player was seen to make, filed under each view of their situations.


# A bucket holds the weight and the edges of each action.
func _file_cases(agent, graph):
	for edge in range(graph["actions"].size()):
		var action = graph["actions"][edge]
		for view in range(graph["views"].size()):
			var key = _key(graph, view, graph["cues"], edge * _CUES)
			if not agent.buckets.has(key):
				agent.buckets[key] = {}
			if not agent.buckets[key].has(action):
				agent.buckets[key][action] = [0, []]
			var cases = agent.buckets[key][action]
			cases[0] += graph["weights"][edge]
			cases[1].append(edge)


func _key(graph, view, cues, first):
	var key = view + 1
	for cue in graph["views"][view]["cues"]:
		key = (key * 4099 + cues[first + cue]) % _KEY_PRIME
	return key


func _set_of(actions):
	var bits = 0
	for action in actions:
		bits |= 1 << action
	return bits


func _turned(action, quarters):
	return posmod(action - 1 + 2 * quarters, 8) + 1 if action >= 1 and action <= 8 else action


func _turned_set(actions, quarters):
	var steps = (actions & 510) << (2 * quarters)
	return (actions & ~510) | ((steps | (steps >> 8)) & 510)


# As they would be with the board turned clockwise: first bearings, then sets of actions, then actions.
func _turned_cues(cues, quarters):
	var turned = cues.duplicate()
	for cue in [6, 11]:
		turned[cue] = 0 if cues[cue] == 0 else (cues[cue] - 1 + 4 * quarters) % 16 + 1
	for cue in [8, 9, 10]:
		turned[cue] = _turned_set(cues[cue], quarters)
	for cue in [13, 15]:
		turned[cue] = _turned(cues[cue], quarters)
	return turned


# An action, from the finest view that has cases enough.
func _recall(agent, cues):
	var graph = agent.data["double"]
	var last = agent.edge
	for view in range(graph["views"].size()):
		var allowed = _set_of(agent.data["actions"]) if graph["views"][view]["bumps"] else cues[8]
		for quarters in range(4 if graph["views"][view]["turns"] else 1):
			var key = _key(graph, view, _turned_cues(cues, quarters), 0)
			agent.edge = _draw_edge(agent, view, key, _turned_set(allowed, quarters), last)
			if agent.edge != _NONE:
				return _turned(graph["actions"][agent.edge], -quarters)
	return _STAY


# _NONE if the allowed actions have too little weight. Edges that go on from the last one count more.
func _draw_edge(agent, view, key, allowed, last):
	var graph = agent.data["double"]
	var bucket = agent.buckets.get(key, {})
	var edges = []
	var total = 0
	for action in range(_NO_ACTION):
		if bucket.has(action) and ((allowed >> action) & 1) == 1:
			total += bucket[action][0]
			edges += bucket[action][1]
	if total < graph["views"][view]["least"]:
		return _NONE
	var following = _following(graph, view, key, allowed, last)
	for edge in following:
		total += graph["weights"][edge] * edges.size() * 2
	var left = int(min(floor(_random.randf() * total), total - 1))
	for edge in following:
		left -= graph["weights"][edge] * edges.size() * 2
		if left < 0:
			return edge
	for edge in edges:
		left -= graph["weights"][edge]
		if left < 0:
			return edge
	return _NONE


func _following(graph, view, key, allowed, last):
	var edges = []
	if last != _NONE and graph["sequels"][last] > 0:
		var first = graph["onward"][last]
		if _key(graph, view, graph["cues"], first * _CUES) == key:
			for edge in range(first, first + graph["sequels"][last]):
				if ((allowed >> graph["actions"][edge]) & 1) == 1:
					edges.append(edge)
	return edges


# The cues of the board: its digest; x, y, facing; across, down, bearing and range of the quarry; the open,
# closer and farther steps; another's bearing; whether it leads; the last action, its run, the one before.
func _notice(agent):
	if agent.run > 0 and agent.action != agent.last:
		agent.before = agent.last
		agent.last = agent.action
		agent.run = 0
	agent.run += int(agent.run < 7)
	var cues = [_digest(agent), agent.x & 4095, agent.y & 4095, agent.facing, 0, 0, 0, 0]
	cues += [_set_of(_possible(agent)), 0, 0, 0, 0, agent.last, agent.run, agent.before]
	if agent.sight == 0:
		var quarry = _nearest(agent, agent.x, agent.y, _opponents(agent))
		if quarry != null:
			var rest = _opponents(agent)
			rest.erase(quarry)
			_notice_quarry(agent, cues, quarry.x, quarry.y, rest)
	elif agent.contact != _UNKNOWN:
		_notice_quarry(agent, cues, agent.quarry_x, agent.quarry_y, [])
	return cues


func _notice_quarry(agent, cues, x, y, rest):
	var opponents = _opponents(agent)
	var apart = _steps_to_known(agent, agent.x, agent.y, opponents)
	cues[4] = _offset(x - agent.x, _width) & 4095
	cues[5] = _offset(y - agent.y, _height) & 4095
	cues[6] = _bearing(agent, x, y)
	cues[7] = 1 + int(apart > 1) + int(apart > 2) + int(apart > 4) + int(apart > 8)
	for action in agent.steps:
		if ((cues[8] >> action) & 1) == 1:
			var steps = _steps_to_known(agent, agent.x + _DX[action], agent.y + _DY[action], opponents)
			cues[9] |= int(steps < apart) << action
			cues[10] |= int(steps > apart) << action
	var other = _nearest(agent, x, y, _mates(agent))
	if other == null:
		other = _nearest(agent, agent.x, agent.y, rest)
	cues[11] = 0 if other == null else _bearing(agent, other.x, other.y)
	cues[12] = int(apart <= _steps_to(agent, x, y, _mates(agent)))


# From 1, north, clockwise to 16. 0 is on the spot.
func _bearing(agent, to_x, to_y):
	var x = _offset(to_x - agent.x, _width)
	var y = _offset(to_y - agent.y, _height)
	for quarters in range(4):
		if x >= 0 and y < 0:
			return 1 + 4 * quarters + int(x > 0) + int(x >= -y) + int(x > -y)
		var across = x
		x = y
		y = -across
	return 0


# Of where all the others that it knows of stand.
func _digest(agent):
	var digest = 0
	var opponents = _opponents(agent)
	for other in _movers:
		if other.is_present and other != agent and not (agent.sight > 0 and opponents.has(other)):
			var cell = (other.x & 4095) * 4096 + (other.y & 4095)
			var code = ((cell * 4 + other.facing) * 2 + int(opponents.has(other))) % _DIGEST_PRIME
			digest = (digest + code * code) % _DIGEST_PRIME
	return digest
