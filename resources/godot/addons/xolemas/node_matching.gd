@tool
extends RefCounted
## Decides which node plays which character of a team.

## A node with this metadata plays the character that it names, whatever its own name is.
const NAME_KEY := &"xolemas_character"
const _PLAYER_NAMES: PackedStringArray = ["player", "hero"]

## By character: its node, or null.
var nodes: Array[Node2D] = []
## The number of the character that the player's node plays, or -1.
var player := -1
## The nodes for which no character was left.
var spare: Array[Node2D] = []

var _agents: Array


## `usual_player` is whom the player's node plays unless its name says otherwise. `cell_size` is in
## global units.
func _init(
	agents: Array, listed: Array, player_node: Node2D, usual_player: int, cell_size: float
) -> void:
	_agents = agents
	nodes.resize(agents.size())
	if player_node:
		spare.append(player_node)
	for node: Variant in listed:
		if is_instance_valid(node) and node.is_inside_tree():
			_add(node, cell_size)
	_match_by(func(text: String) -> String: return text)
	_match_by(func(text: String) -> String: return text.validate_node_name())
	_match_by(plain_name)
	for node: Node2D in nodes + spare:
		if node and player_node == null and plain_name(node.name) in _PLAYER_NAMES:
			player_node = node
	if player_node in spare:
		_give(player_node, func(number: int) -> bool: return number == usual_player)
	if player_node in spare:
		_give(player_node, _has_role.bind("prey"))
	_match_by(_stem)
	for node: Node2D in spare.duplicate():
		_give(node, _has_role.bind("hunter"))
	player = nodes.find(player_node) if player_node else -1


## A name in lower case, without spaces and punctuation.
static func plain_name(text: String) -> String:
	var plain := ""
	for letter: String in text.to_lower():
		if letter.unicode_at(0) > 127 or letter.is_valid_int() or letter != letter.to_upper():
			plain += letter
	return plain if plain else text


func _stem(text: String) -> String:
	return plain_name(text).rstrip("0123456789")


func _name_of(node: Node) -> String:
	return str(node.get_meta(NAME_KEY, node.name))


func _has_role(number: int, role: String) -> bool:
	return _agents[number]["role"] == role


func _add(node: Node, cell_size: float) -> void:
	if _is_group(node, cell_size):
		for child: Node in node.get_children():
			_add(child, cell_size)
	elif node is Node2D and not node.is_queued_for_deletion() and node not in spare:
		spare.append(node)


func _is_named(node: Node) -> bool:
	var own := plain_name(_name_of(node))
	return _agents.any(func(agent: Dictionary) -> bool: return plain_name(agent["name"]) == own)


# A character has children too, but they are its parts, and stand close to it.
func _is_group(node: Node, cell_size: float) -> bool:
	if node is not Node2D:
		return true
	if node.get_class() != "Node2D" or _is_named(node):
		return false
	var is_plain := node.get_script() == null and node.scene_file_path.is_empty()
	for child: Node in node.get_children():
		if child is Node2D:
			var apart := (child as Node2D).global_position - (node as Node2D).global_position
			var stands_alone := child is PhysicsBody2D or apart.length() > 1.5 * cell_size
			if _is_named(child) or (is_plain and stands_alone):
				return true
	return false


func _match_by(spelling: Callable) -> void:
	if spare.is_empty():
		return
	var names := _agents.map(func(agent: Dictionary) -> String: return spelling.call(agent["name"]))
	for node: Node2D in spare.duplicate():
		var own: String = spelling.call(_name_of(node))
		if own in names:
			_give(node, func(number: int) -> bool: return names[number] == own)


# Gives a node the first character that has none, and that suits it.
func _give(node: Node2D, suits: Callable) -> void:
	for number: int in nodes.size():
		if nodes[number] == null and suits.call(number):
			nodes[number] = node
			spare.erase(node)
			return
