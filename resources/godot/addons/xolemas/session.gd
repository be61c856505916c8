extends RefCounted
## Plays one game in step with a scene. All thinking happens on a worker thread.
##
## A turn has two halves. At its start all choose, and their nodes set out. At its end the moves
## land and are judged, so a player whom the game moves can dodge in between.

const ArrowKeys := preload("arrow_keys.gd")
const BackgroundJob := preload("background_job.gd")
const Character := preload("character.gd")
const LayerWatch := preload("layer_watch.gd")
const Runtime := preload("runtime.gd")
const SceneSurvey := preload("scene_survey.gd")
const Simulation := preload("simulation.gd")

## The game is set up, or the survey says why it cannot be.
signal began
signal happened(event: Simulation.GameEvent)
signal turn_ended
signal walls_changed

## Who moves the player's node.
enum Mover {
	AUTOMATIC,  ## Your game if the node has a script that runs, or is moved; else the arrow keys.
	YOUR_GAME,  ## Freely and at any speed. Catches, items and wins are still judged.
	ARROW_KEYS,  ## From cell to cell, by the rules. Q and E turn a character that can.
	ITS_BRAIN,  ## The brain that it has in the scenario.
}
enum _Job { NONE, BEGIN, WALLS, CHOOSE, LAND }

const _MOVING_METHODS: Array[StringName] = [
	&"_physics_process", &"_process", &"_input", &"_unhandled_input"
]
# A turn that is late is made up for, by at most so many seconds.
const _MOST_DELAY := 0.5
# In turns.
const _MOST_HEAD_START := 0.5

# The node's properties.
var turns_per_second := 6.0
var is_paused := false
var mover := Mover.AUTOMATIC
var facing := Character.Facing.KEEP
var wants_cones := false
var follows_tiles := true

var survey: SceneSurvey
var simulation := Simulation.new()
var job := BackgroundJob.new()
## Those that have a node. It is empty until the game has begun.
var characters: Array[Character] = []
## The turns that have ended.
var turn := 0
## A copy of the simulation's, which can be read while the team thinks.
var cones: Dictionary = {}
## From cells to the layer's own coordinates. The middle of a cell has whole numbers.
var cell_to_layer: Transform2D
## Set it to have nothing more happen.
var is_stopped := false

var _layer: TileMapLayer
var _running := _Job.BEGIN
var _has_chosen := false
# In turns.
var _clock := 0.0
var _head_start := 0.0
var _plays_until := 0
var _wait_microseconds := 0
var _keys := ArrowKeys.new()
var _layer_watch: LayerWatch
var _walls_to_set: Dictionary = {}


func _init(own_survey: SceneSurvey, layer: TileMapLayer, random: Object, with_cones: bool) -> void:
	survey = own_survey
	_layer = layer
	_layer_watch = LayerWatch.new(layer, survey.tile_bytes)
	simulation.wants_cones = with_cones
	job.start(simulation.begin.bind(survey, random))


## From cells to global coordinates.
func cell_to_global() -> Transform2D:
	return _layer.global_transform * cell_to_layer


## Whether the game has begun, and its layer is still there.
func is_in_play() -> bool:
	return not characters.is_empty() and is_instance_valid(_layer) and _layer.is_inside_tree()


## The cell at a global position.
func cell_at(at: Vector2) -> Vector2i:
	return Vector2i((cell_to_global().affine_inverse() * at + Vector2(0.5, 0.5)).floor())


## The node of the character with a number, if it has one that is still there.
func node_at(number: int) -> Node2D:
	var node: Variant = survey.matching.nodes[number] if number >= 0 else null
	return node if is_instance_valid(node) else null


## The nodes of the items on a cell.
func item_nodes_on(cell: Vector2i) -> Array:
	var numbers: Array = simulation.fit.items_by_cell.get(cell, [])
	var nodes := numbers.map(func(number: int) -> Variant: return survey.item_nodes[number])
	return nodes.filter(func(node: Variant) -> bool: return is_instance_valid(node))


## Lets some more turns be played while paused.
func allow_turns(count: int) -> void:
	_plays_until = maxi(_plays_until, turn) + count


## Opens or closes a cell before the next half of a turn.
func set_wall(cell: Vector2i, is_wall: bool) -> void:
	_walls_to_set[cell] = is_wall


## Notes where the game has moved nodes.
func follow_free_nodes() -> void:
	for character: Character in characters if is_in_play() else []:
		if character.is_free and character.is_present and character.has_node():
			character.follow(cell_at(character.node.global_position))


## Lets time pass. A turn that is not worked out by a time of Time.get_ticks_usec() goes on in
## the background.
func advance(seconds: float, deadline: int) -> void:
	_wait_microseconds = deadline - Time.get_ticks_usec()
	_keys.listen()
	if is_in_play():
		_pass_time(seconds)
	while not is_stopped and job.has_finished(deadline):
		_take_result()
		if is_stopped or not is_in_play():
			return
		_judge_the_scene()
		if is_stopped or not _start_next_job():
			break
		if Time.get_ticks_usec() >= deadline:
			break
	if is_in_play() and not is_stopped:
		_show_at(_clock)


func _pass_time(seconds: float) -> void:
	var limit := turn + 1 + maxf(_MOST_DELAY * turns_per_second, 1.0)
	if is_paused:
		limit = maxf(_clock, _plays_until)
	_clock = minf(_clock + seconds * turns_per_second, limit)


func _show_at(time: float) -> void:
	var to_global := cell_to_global()
	for character: Character in characters:
		if not character.is_free and character.has_node() and not _is_taken_over(character):
			character.show_at(time, to_global, facing)


# A caught node is the game's, and so is a player's that something else has moved.
func _is_taken_over(character: Character) -> bool:
	var may_be_moved := _is_player(character) and mover == Mover.AUTOMATIC
	return not character.is_present or (may_be_moved and character.was_moved())


func _is_player(character: Character) -> bool:
	return character.agent.number == survey.matching.player


func _is_moved_by_game(character: Character) -> bool:
	if not _is_player(character):
		return character.agent.traits.is_obstacle
	if mover != Mover.AUTOMATIC:
		return mover == Mover.YOUR_GAME
	return character.is_free or character.was_moved() or _runs_a_script(character.node)


func _runs_a_script(node: Node) -> bool:
	return _MOVING_METHODS.any(func(method: StringName) -> bool: return node.has_method(method))


func _judge_the_scene() -> void:
	if simulation.is_over:
		return
	for character: Character in characters:
		if character.is_present and character.has_node():
			character.set_free(_is_moved_by_game(character), cell_to_global(), _clock)
	follow_free_nodes()
	var has_changed := false
	for character: Character in characters:
		if character.is_present and not character.has_node():
			simulation.remove(character.agent)
			has_changed = true
		for cell: Vector2i in character.entered:
			simulation.put(character.agent, cell)
			has_changed = true
		character.entered.clear()
	if has_changed:
		_tell_events()


func _start_next_job() -> bool:
	var is_due := _clock >= turn + int(_has_chosen) - _head_start
	if is_paused:
		is_due = _clock >= turn + 1 if _has_chosen else turn < _plays_until
	if simulation.is_over or not is_due or not is_in_play():
		return false
	simulation.wants_cones = wants_cones
	var new_tiles: Variant = _layer_watch.changed_tiles(_has_chosen) if follows_tiles else null
	if new_tiles != null or _walls_to_set:
		_running = _Job.WALLS
		job.start(simulation.update_walls.bind(new_tiles, _walls_to_set))
		_walls_to_set = {}
		return true
	_layer_watch.end_half_turn()
	if not _has_chosen:
		_give_orders()
	_running = _Job.LAND if _has_chosen else _Job.CHOOSE
	job.start(simulation.land if _has_chosen else simulation.choose)
	return true


func _give_orders() -> void:
	for character: Character in characters:
		var agent := character.agent
		if not agent.is_present or agent.traits.is_obstacle:
			continue
		if character.is_free:
			Simulation.Rules.hold_still(agent)
		elif character.told >= 0:
			agent.told = character.told
		elif _is_player(character) and mover != Mover.ITS_BRAIN:
			if agent.wait == 0 and agent.told == Runtime._NONE:
				agent.told = _keys.take_action(simulation.world, agent)
		character.told = -1


func _take_result() -> void:
	var finished := _running
	_running = _Job.NONE
	cones = simulation.cones
	match finished:
		_Job.BEGIN:
			_meet_characters()
			began.emit()
		_Job.WALLS:
			walls_changed.emit()
		_Job.CHOOSE:
			_set_out()
		_Job.LAND:
			_end_turn()


func _meet_characters() -> void:
	if survey.error or not is_instance_valid(_layer) or not _layer.is_inside_tree():
		return
	var fit := simulation.fit
	var first := _layer.map_to_local(fit.origin)
	var across := _layer.map_to_local(fit.origin + Vector2i.RIGHT) - first
	var down := _layer.map_to_local(fit.origin + Vector2i.DOWN) - first
	var middle := first + (across + down) * (fit.span - 1) / 2
	cell_to_layer = Transform2D(across * fit.span, down * fit.span, middle)
	var world := simulation.world
	for number: int in survey.tiles:
		var node := node_at(number)
		if node and node.is_inside_tree():
			var agent := world.agents[number]
			characters.append(Character.new(agent, node, world.grid, cell_to_global()))
		else:
			simulation.remove(world.agents[number])
	# Or a hunter would push a player along in front of it, and never catch it.
	for player: Character in characters.filter(_is_player):
		for other: Character in characters:
			if Simulation.Rules.is_lethal(world, player.agent, other.agent):
				player.pass_through(other.bodies())
				other.pass_through(player.bodies())


func _set_out() -> void:
	_has_chosen = true
	# A team that thinks for longer than a frame waits begins early, so that nobody has to stop.
	var overrun := maxi(job.microseconds - _wait_microseconds, 0) * 1e-6 * turns_per_second
	_head_start = minf(maxf(1.5 * overrun, 0.9 * _head_start), _MOST_HEAD_START)
	for character: Character in characters:
		if character.is_present and not character.is_free:
			character.plan(turn + 1, simulation.will_land[character.agent.number])
	_tell_events()


func _end_turn() -> void:
	_has_chosen = false
	turn += 1
	for character: Character in characters:
		if character.is_present and not character.is_free:
			character.land(simulation.is_over)
	if is_in_play():
		_show_at(minf(_clock, turn))
	_tell_events()
	if not is_stopped:
		turn_ended.emit()


func _tell_events() -> void:
	for character: Character in characters:
		if simulation.is_over and character.is_present and not character.is_free:
			character.land(true)
		character.copy_mind()
	var events := simulation.events
	simulation.events = []
	for event: Simulation.GameEvent in events:
		if not is_stopped:
			happened.emit(event)
