extends RefCounted
## One game by the rules of XOLEMAS. It touches no node, so its calls can run on any one thread.

const Cone := preload("cone.gd")
const LevelFit := preload("level_fit.gd")
const Runtime := preload("runtime.gd")
const SceneSurvey := preload("scene_survey.gd")
const Agent := Runtime._Agent
const GameEvent := Runtime._GameEvent
const Rules := Runtime._Runtime

var fit: LevelFit
var world: Runtime._World
## What has happened, until somebody takes it.
var events: Array[GameEvent] = []
## By character: whether the action that it has chosen will move it.
var will_land: Array = []
## By the number of each hunter: its Cone, if they are wanted.
var cones: Dictionary = {}
var wants_cones := false
var is_over := false

var _random: Object
var _watch: Runtime._EventWatch
# Without any prey, the hunters go their rounds, and have not won.
var _has_prey := false


## Sets the game up, unless that adds an error to the survey.
func begin(survey: SceneSurvey, random: Object) -> void:
	fit = LevelFit.new(survey)
	if survey.error:
		return
	_random = random
	world = Rules.build_world(Runtime._Scenario.new(fit.data), Callable(random, "randf"))
	_set_walls(fit.differences)
	for agent: Agent in world.agents:
		if fit.starts.has(agent.number):
			var cell: Vector2i = fit.starts[agent.number]
			Rules.place_agent(world, agent, cell.x, cell.y, agent.traits.start[2])
			_has_prey = _has_prey or agent.is_prey
		elif agent.traits.is_obstacle and fit.is_same_level:
			Rules.place_at_start(world, agent)
	_watch = Rules.watch_events(world)
	_find_cones()


## Takes over the walls of the layer's new tiles, if it has any, and then some others by cell.
func update_walls(tile_bytes: Variant, walls: Dictionary) -> void:
	if tile_bytes != null:
		_set_walls(fit.changes_in(tile_bytes))
	_set_walls(walls)
	_find_cones()


## Lets all who are not busy choose.
func choose() -> void:
	Rules.choose_moves(world)
	will_land = Rules.moves_that_will_land(world)
	_note_events(false)


## Ends the turn.
func land() -> void:
	Rules.land_moves(world)
	_note_events(true)
	_find_cones()


## Judges a cell that the game has moved a character onto.
func put(agent: Agent, cell: Vector2i) -> void:
	if agent.traits.is_obstacle:
		Rules.place_agent(world, agent, cell.x, cell.y, agent.facing)
		return
	# The last turn has begun, but is not over.
	world.scenario.turns += 1
	Rules.move_freely(world, agent, cell.x, cell.y)
	world.scenario.turns -= 1
	_note_events(false)


## Takes off a character whose node has gone.
func remove(agent: Agent) -> void:
	agent.traits.is_fixed = false
	Rules.withdraw(world, _watch, agent)
	_note_events(false)


## The "kind" and "position" of each item that is left. Any thread may ask at any time.
func items_left(from_cells: Transform2D) -> Array[Dictionary]:
	var left: Array[Dictionary] = []
	for item: Runtime._Item in world.items:
		if item.is_left:
			var at := from_cells * Vector2(item.x, item.y)
			left.append({"kind": world.scenario.kinds[item.group.kind], "position": at})
	return left


func _set_walls(walls: Dictionary) -> void:
	for cell: Vector2i in walls:
		Rules.change_wall(world.grid, cell.x, cell.y, walls[cell])


func _note_events(has_turn_ended: bool) -> void:
	var side := Rules.winning_side(world) if _has_prey else ""
	for event: GameEvent in Rules.new_events(world, _watch):
		if event.kind != Runtime._END_EVENT:
			events.append(event)
	if not is_over and (side or (has_turn_ended and world.turn >= world.scenario.turns)):
		is_over = true
		events.append(GameEvent.new(Runtime._END_EVENT, Runtime._NONE, Runtime._NONE, side, 0, 0))


func _find_cones() -> void:
	var found := {}
	for agent: Agent in world.movers if wants_cones else []:
		if agent.is_hunter:
			found[agent.number] = Cone.new(world.grid, agent)
	cones = found
