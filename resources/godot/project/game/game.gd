extends Node2D
## The game round the team: its goal line, its result, and its keys. The Team node does the rest.
## Until a key is pressed, the player's character is moved by its own brain.

const Camera := preload("camera.gd")
const Cells := preload("cells.gd")
const Figure := preload("figure.gd")
const Hud := preload("hud.gd")
const Team := preload("../addons/xolemas/xolemas_team.gd")

const _WORDS: Dictionary = preload("../level/level_data.gd").WORDS
const _STARTING_KEYS: Array[StringName] = [&"ui_up", &"ui_right", &"ui_down", &"ui_left"]
const _SECONDS_BETWEEN_GAMES := 2.5

@export var team: Team
@export var camera: Camera
@export var hud: Hud
## The parent of the zones. An exit is shut until enough items are taken.
@export var zones: Node

var _is_watching := true
var _seconds_since_the_end := 0.0

@onready var _player_control := team.player_control


func _ready() -> void:
	get_window().title = _WORDS["title"]
	team.player_control = Team.Session.Mover.ITS_BRAIN
	team.started.connect(_on_started)
	team.turn_played.connect(_show_progress.unbind(1))
	team.item_taken.connect(_show_progress.unbind(3))
	team.spotted.connect(_react.bind(Figure.Face.NOTICED).unbind(1))
	team.lost.connect(_react.bind(Figure.Face.LOST).unbind(1))
	team.caught.connect(_on_caught)
	team.game_over.connect(_on_game_over)
	if _player_control == Team.Session.Mover.YOUR_GAME:
		_play()


func _process(delta: float) -> void:
	_seconds_since_the_end = _seconds_since_the_end + delta if team.is_over else 0.0
	if _is_watching and _seconds_since_the_end > _SECONDS_BETWEEN_GAMES:
		team.restart()


func _unhandled_input(event: InputEvent) -> void:
	var is_arrow := _STARTING_KEYS.any(func(key: StringName) -> bool: return event.is_action(key))
	if not event.is_pressed() or event.is_echo():
		return
	if _is_watching and is_arrow:
		_play()
	elif event.is_action(&"ui_accept") and team.is_over:
		_play()
	elif event.is_action(&"ui_accept") or (is_arrow and team.paused):
		team.paused = not team.paused
		hud.show_pause(team.paused)
	elif event is InputEventKey:
		match (event as InputEventKey).keycode:
			KEY_R:
				_play()
			KEY_T:
				team.debug_rules = not team.debug_rules
			KEY_C:
				team.debug_cones = not team.debug_cones


func _play() -> void:
	_is_watching = false
	team.player_control = _player_control
	team.paused = false
	team.restart()


func _about_player(key: StringName, usual: Variant) -> Variant:
	return team.player.get_meta(key, usual) if is_instance_valid(team.player) else usual


func _on_started() -> void:
	camera.target = team.player if is_instance_valid(team.player) else null
	for figure: Node in find_children("Figure", "Sprite2D"):
		_react(figure.get_parent(), Figure.Face.PLAIN)
		figure.get_parent().modulate.a = 1.0
		figure.get_parent().z_index = 0
	hud.begin(_about_player(&"goal", ""), _is_watching, _about_player(&"can_turn", false))
	hud.show_pause(team.paused)
	_show_progress()


func _show_progress() -> void:
	var needed := team.items_needed()
	var parts := PackedStringArray()
	if needed > 0:
		parts.append("%d %s to go" % [needed, _WORDS["item" if needed == 1 else "items"]])
	if team.has_turn_limit:
		parts.append("Turn %d of %d" % [team.turn, _WORDS["turns"]])
	hud.show_progress("    ".join(parts))
	for zone: Node in zones.get_children() if zones else []:
		if zone is Cells and zone.get_meta(&"is_exit", false):
			(zone as Cells).is_shut = needed > 0


func _react(character: Node, face: Figure.Face, is_brief := true) -> void:
	var figure := character.get_node_or_null("Figure") as Figure if character else null
	if figure:
		figure.react(face, is_brief)


func _on_caught(prey: Node2D, hunter: Node2D) -> void:
	_react(prey, Figure.Face.CAUGHT, false)
	_react(hunter, Figure.Face.PLEASED)
	# The player's face must show over the hunter's. Other prey fade.
	prey.z_index = 1 if prey == team.player else -1
	prey.modulate.a = 1.0 if prey == team.player else 0.55


func _on_game_over(winner: String) -> void:
	if _is_watching:
		return
	var side: String = _about_player(&"side", "prey")
	var has_outlasted: bool = not winner and side == "prey" and not _WORDS["can_prey_win"]
	var has_won := winner == side or has_outlasted
	var headline: String = _about_player(&"loss", "You lose") if winner else "The time is up"
	var turns := "1 turn" if team.turn == 1 else "%d turns" % team.turn
	if is_instance_valid(team.player):
		hud.keep_clear_of(team.player)
		if has_won:
			_react(team.player, Figure.Face.PLEASED, false)
	hud.show_result("You win!" if has_won else headline, "After %s" % turns, has_won)
