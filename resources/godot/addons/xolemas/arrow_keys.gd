extends RefCounted
## Turns the keyboard, or whatever else is bound to ui_up and its like, into a character's action.

const Runtime := preload("runtime.gd")
const Rules := Runtime._Runtime

const _STEPS: Dictionary = {
	&"ui_up": Vector2i.UP,
	&"ui_right": Vector2i.RIGHT,
	&"ui_down": Vector2i.DOWN,
	&"ui_left": Vector2i.LEFT,
}
const _TURNS: Dictionary = {KEY_Q: "left", KEY_E: "right"}

# The keys that are down, or were since the last choice. The latest is first.
var _pressed: Array[StringName] = []
var _is_unused: Dictionary = {}
var _turn := ""


## Call it in every frame, so that a short tap counts too.
func listen() -> void:
	for key: StringName in _STEPS:
		var is_new := Input.is_action_pressed(key) and key not in _pressed
		if is_new or Input.is_action_just_pressed(key):
			_pressed.erase(key)
			_pressed.push_front(key)
			_is_unused[key] = true
	for key: Key in _TURNS:
		if Input.is_physical_key_pressed(key):
			_turn = _TURNS[key]


## The action that the keys ask for, of those that a character may take now.
func take_action(world: Runtime._World, agent: Runtime._Agent) -> int:
	_pressed.assign(_pressed.filter(_still_counts))
	var wishes: Array[Vector2i] = []
	for key: StringName in _pressed:
		wishes.append(_STEPS[key])
	if wishes.size() > 1:
		wishes.push_front(wishes[0] + wishes[1])
	var names := [_turn]
	for wish: Vector2i in wishes:
		names.append(Runtime.STEPS.find_key(wish))
	_is_unused.clear()
	_turn = ""
	for action_name: String in names:
		var action: int = Runtime._ACTION_NAMES.find(action_name)
		if action > Runtime._STAY and Rules.is_permitted(world, agent, action):
			return action
	return Runtime._STAY


func _still_counts(key: StringName) -> bool:
	return _is_unused.has(key) or Input.is_action_pressed(key)
