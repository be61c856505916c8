@tool
@icon("icon.svg")
class_name XolemasTeam
extends Node2D
## Moves the characters of your game as a team from XOLEMAS would.
##
## Set [member walls], [member characters] and [member player]. All start where they stand.
## Setting one of those while the game runs begins a new game from there.

const Character := preload("character.gd")
const DebugDrawing := preload("debug_drawing.gd")
const EditorCheck := preload("editor_check.gd")
const Runtime := preload("runtime.gd")
const SceneSurvey := preload("scene_survey.gd")
const Session := preload("session.gd")
const StartState := preload("start_state.gd")
const TileWalls := preload("tile_walls.gd")
const UsualTeam := preload("usual_team.gd")

## A game has begun. That is a frame or more after the scene is ready, and after [method restart].
signal started
## A hunter has begun to see or hear a prey.
signal spotted(hunter: Node2D, prey: Node2D)
## A hunter no longer sees or hears any prey.
signal lost(hunter: Node2D, prey: Node2D)
## A prey was caught, hemmed in or penned. The hunter is the one that touched it, or the nearest.
signal caught(prey: Node2D, hunter: Node2D)
## A prey has taken an item, which lay at a global position.
signal item_taken(prey: Node2D, kind: String, at: Vector2)
## A character has a new mood.
signal mood_changed(character: Node2D, mood: String)
## The winner is "hunters" or "prey", or empty if the time ran out.
signal game_over(winner: String)
## The moves of a turn have landed.
signal turn_played(number: int)

## The brain_data.gd of an export. If it is empty, the one beside the addons folder is used.
@export var team: Script:
	set(value):
		team = value
		_end_game()
## The layer that has the level's walls. A tile that is erased or changed opens or closes a door.
@export var walls: TileMapLayer:
	set(value):
		walls = value
		_end_game()
## The nodes to move, or parents that hold them. If it is empty, this node's children are moved.
## Each plays the character with its name, or else the next hunter.
@export var characters: Array[Node] = []:
	set(value):
		characters = value
		_end_game()
## The player's node. Unless it is named after another character, it plays the prey.
@export var player: Node2D:
	set(value):
		player = value
		_end_game()
## Who moves the player's node.
@export var player_control := Session.Mover.AUTOMATIC
## A parent of your items, if the scenario has any. Each lies where its node stands, and is hidden
## when taken. Without it, the items lie unseen where the scenario has them.
@export var items: Node:
	set(value):
		items = value
		_end_game()
## A turn is one step of a character at full speed.
@export_range(0.1, 30.0, 0.1, "or_greater") var turns_per_second := 6.0
## How the nodes show where they are going.
@export var facing := Character.Facing.KEEP
## Stops the characters. [method step] then plays single turns.
@export var paused := false

@export_group("Rules")
## Whether the node of a caught prey is hidden.
@export var hides_caught := true
## Whether the game ends at the scenario's turn limit.
@export var has_turn_limit := false
## Any but 0 makes chance repeat from game to game.
@export var random_seed := 0
## How long a frame waits for a turn. One that takes longer goes on in the background.
@export_range(0.0, 8.0, 0.1, "or_greater", "suffix:ms") var longest_wait := 2.0

@export_group("Reading the Walls")
## How the layer marks its walls.
@export var walls_marked_by := TileWalls.Marking.AUTOMATIC
## The name of the custom data layer that marks them, if it is not found.
@export var wall_data_layer := ""
## Whether tiles are compared in each turn, to find doors. On a layer of well over 100,000 tiles
## that takes much of a frame: turn it off there, and call [method set_wall].
@export var follows_tiles := true
## Whether the exported map's place in the layer is found by comparing their walls.
@export var finds_map_origin := true
## Otherwise: the tile at the top left of the exported map.
@export var map_origin := Vector2i.ZERO

@export_group("Debug", "debug_")
## Shades the cells that each hunter sees.
@export var debug_cones := false
## Says beside each character what it is doing, and by which rule.
@export var debug_rules := false
## Marks the walls, zones, items and patrol points as the team knows them.
@export var debug_level := false

## The turns that have been played.
var turn: int:
	get:
		return _session.turn if _session else 0
## Whether a side has won or the time has run out.
var is_over := false
## "hunters" or "prey", once a side has won.
var winner := ""
## An object with a method randf(), to draw the team's random numbers from on another thread.
var random: Object

var _session: Session
var _drawing: DebugDrawing
var _start := StartState.new()
var _editor_check := EditorCheck.new()
var _usual := UsualTeam.new()
var _has_failed := false
var _steps_wanted := 0
# By global position: whether `set_wall` made it a wall.
var _doors: Dictionary = {}
var _told_warnings := PackedStringArray()


func _ready() -> void:
	if Engine.is_editor_hint() and team == null:
		_usual.load_now()
		team = _usual.team


func _process(delta: float) -> void:
	if Engine.is_editor_hint():
		if _editor_check.has_news(delta, _survey.bind(team)):
			update_configuration_warnings()
	elif not get_tree().physics_interpolation:
		_advance(delta)


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	if get_tree().physics_interpolation:
		_advance(delta)
	elif _session:
		_session.follow_free_nodes()


func _exit_tree() -> void:
	_usual.job.leave_to(get_tree())
	if _session:
		_session.job.leave_to(get_tree())


func _get_configuration_warnings() -> PackedStringArray:
	return _editor_check.problems(_survey(team)) if is_inside_tree() else PackedStringArray()


## Puts the characters and items back where they were at first, and begins a new game.
## The walls stay as the layer has them.
func restart() -> void:
	_end_game()
	_start.restore()


## Plays one turn while [member paused], for a game in which all wait for the player.
func step() -> void:
	_steps_wanted += 1


## Makes a character take an action, such as "N" or "stay", when it next chooses.
func tell(character: Node2D, action: String) -> void:
	var found := _character_of(character)
	var code: int = Runtime._ACTION_NAMES.find(action)
	if found and Character.Rules.has_action(found.agent, code):
		found.told = code
	elif found:
		push_error('XOLEMAS: "%s" has no action "%s".' % [found.agent.traits.name, action])


## The node of the character with a name, or null.
func node_of(character_name: String) -> Node2D:
	for character: Character in _session.characters if _session else []:
		if character.agent.traits.name == character_name and character.has_node():
			return character.node
	return null


## A character's mood, or an empty text if it has no moods.
func mood_of(character: Node2D) -> String:
	var found := _character_of(character)
	return found.mood if found else ""


## The global direction in which a character looks, with a length of 1.
func heading_of(character: Node2D) -> Vector2:
	var found := _character_of(character)
	return found.heading_in(_session.cell_to_global()) if found else Vector2.ZERO


## What a character is doing, and on a second line by which rule.
func thought_of(character: Node2D) -> String:
	var found := _character_of(character)
	return DebugDrawing.thought_of(found, _session.survey.words) if found else ""


## Whether a character has a global position in view.
func sees(character: Node2D, at: Vector2) -> bool:
	var found := _character_of(character)
	return found != null and found.sees(_session.cell_at(at))


## Opens or closes the cell at a global position, for a door that is no tile.
## It holds through restarts.
func set_wall(at: Vector2, is_wall: bool) -> void:
	_doors.erase(at)
	_doors[at] = is_wall
	if _is_in_play():
		_session.set_wall(_session.cell_at(at), is_wall)


## The items that have not been taken. Each has a "kind" and a global "position".
func items_left() -> Array[Dictionary]:
	if not _is_in_play():
		return []
	return _session.simulation.items_left(_session.cell_to_global())


## How many more items the prey need to win.
func items_needed() -> int:
	var world := _session.simulation.world if _is_in_play() else null
	return maxi(world.scenario.needed - world.taken, 0) if world else 0


func _is_in_play() -> bool:
	return _session != null and _session.is_in_play()


func _character_of(node: Node2D) -> Character:
	if not _is_in_play():
		return null
	for character: Character in _session.characters:
		if is_instance_valid(character.node) and character.node == node:
			return character
	push_error("XOLEMAS: %s plays no character of the team." % node)
	return null


func _survey(own_team: Script) -> SceneSurvey:
	var survey := SceneSurvey.new()
	survey.marking = walls_marked_by
	survey.data_name = wall_data_layer
	survey.has_turn_limit = has_turn_limit
	if not finds_map_origin:
		survey.map_origin = map_origin
	var listed := characters if characters else get_children()
	survey.read(own_team, _unless_gone(walls), listed, _unless_gone(player), _unless_gone(items))
	return survey


func _unless_gone(node: Variant) -> Node:
	return node if is_instance_valid(node) and node.is_inside_tree() else null


func _advance(seconds: float) -> void:
	var deadline := Time.get_ticks_usec() + roundi(longest_wait * 1000)
	if _session == null and not _has_failed:
		_begin_game(deadline)
	if _session == null:
		return
	var session := _session
	session.turns_per_second = turns_per_second
	session.is_paused = paused
	session.mover = player_control
	session.facing = facing
	session.wants_cones = debug_cones
	session.follows_tiles = follows_tiles
	session.allow_turns(_steps_wanted)
	_steps_wanted = 0
	session.advance(seconds, deadline)
	if session == _session and is_inside_tree():
		_drawing.refresh(debug_cones, debug_rules, debug_level)


func _begin_game(deadline: int) -> void:
	if team == null and not _usual.is_loaded(deadline):
		return
	var survey := _survey(team if team else _usual.team)
	if survey.error:
		_fail(survey.error)
		return
	_start.remember(survey)
	var generator := RandomNumberGenerator.new()
	if random_seed != 0:
		generator.seed = random_seed
	_session = Session.new(survey, walls, random if random else generator, debug_cones)
	_session.began.connect(_on_began)
	_session.happened.connect(_on_happened)
	_session.turn_ended.connect(func() -> void: turn_played.emit(turn))
	_drawing = DebugDrawing.new(_session)
	add_child(_drawing, false, Node.INTERNAL_MODE_FRONT)


func _end_game() -> void:
	if _session:
		_session.is_stopped = true
		_session.job.leave_to(Engine.get_main_loop())
		_drawing.hide()
		_drawing.queue_free()
	_session = null
	_has_failed = false
	_steps_wanted = 0
	is_over = false
	winner = ""


func _fail(reason: String) -> void:
	_end_game()
	_has_failed = true
	push_error("XOLEMAS: %s cannot start. %s" % [name, reason])


func _on_began() -> void:
	var survey := _session.survey
	if survey.error:
		_fail(survey.error)
		return
	if survey.warnings and survey.warnings != _told_warnings:
		push_warning("XOLEMAS: " + " ".join(survey.warnings))
	_told_warnings = survey.warnings
	for at: Vector2 in _doors if _is_in_play() else {}:
		_session.set_wall(_session.cell_at(at), _doors[at])
	started.emit()


func _on_happened(event: Runtime._GameEvent) -> void:
	var who := _session.node_at(event.agent)
	var other := _session.node_at(event.other)
	match event.kind:
		Runtime._SPOTTED_EVENT:
			spotted.emit(who, other)
		Runtime._LOST_EVENT:
			lost.emit(who, other)
		Runtime._MOOD_EVENT:
			mood_changed.emit(who, event.text)
		Runtime._ITEM_EVENT:
			var cell := Vector2i(event.x, event.y)
			for item: Node2D in _session.item_nodes_on(cell):
				_start.hide(item)
			item_taken.emit(who, event.text, _session.cell_to_global() * Vector2(cell))
		Runtime._CAUGHT_EVENT:
			if hides_caught and who:
				_start.hide(who)
			caught.emit(who, other)
		Runtime._END_EVENT:
			is_over = true
			winner = event.text
			game_over.emit(winner)
