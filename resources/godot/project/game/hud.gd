extends CanvasLayer
## The words on the screen. It is hidden in the editor, where it would cover the level.

const _WON := Color("#3ddc97")
const _LOST := Color("#f0616d")
const _INVITING := Color("#ffd23f")
const _MUTED := Color("#9ba6b8")
const _OTHER_KEYS := "Space: pause      R: start again      T: thoughts      C: cones"

@onready var _goal: Label = %Goal
@onready var _progress: Label = %Progress
@onready var _keys: Label = %Keys
@onready var _card: Control = %Card
@onready var _headline: Label = %Headline
@onready var _detail: Label = %Detail


func begin(goal: String, is_watching: bool, can_turn: bool) -> void:
	var moving := "Arrow keys: move      " + ("Q, E: turn      " if can_turn else "")
	show()
	_goal.text = goal
	_keys.text = "Press an arrow key to play" if is_watching else moving + _OTHER_KEYS
	_keys.modulate = _INVITING if is_watching else _MUTED


func show_progress(text: String) -> void:
	_progress.text = text


func show_pause(is_paused: bool) -> void:
	_show_card("Paused", "Press Space to go on", Color.WHITE)
	_card.visible = is_paused


## Moves the card to the half of the screen that a node is not in.
func keep_clear_of(node: Node2D) -> void:
	var height := node.get_global_transform_with_canvas().origin.y
	var share := 0.72 if height < node.get_viewport_rect().size.y / 2 else 0.28
	_card.set_anchor(SIDE_BOTTOM, share, true)
	_card.set_anchor(SIDE_TOP, share, true)


func show_result(headline: String, detail: String, has_won: bool) -> void:
	_show_card(headline, detail + "\nPress Space to play again", _WON if has_won else _LOST)


func _show_card(headline: String, detail: String, colour: Color) -> void:
	_headline.text = headline
	_headline.modulate = colour
	_detail.text = detail
	_card.show()
