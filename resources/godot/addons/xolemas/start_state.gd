@tool
extends RefCounted
## Remembers how a scene's nodes were before a game, so that a restart can put them back.

const SceneSurvey := preload("scene_survey.gd")

# By the instance id of each node.
var _transforms: Dictionary = {}
var _hidden: Dictionary = {}


## Notes where the characters stand, unless they were in an earlier game.
func remember(survey: SceneSurvey) -> void:
	for node: Node2D in survey.matching.nodes:
		if node:
			_transforms.get_or_add(node.get_instance_id(), node.transform)
	# A new game has all its items.
	for node: Node2D in survey.matching.nodes + survey.item_nodes:
		if node and _hidden.erase(node.get_instance_id()):
			node.show()


## Hides a node until the next game.
func hide(node: Node2D) -> void:
	if node.visible:
		_hidden[node.get_instance_id()] = true
		node.hide()


## Puts back the characters that are still there.
func restore() -> void:
	for id: int in _transforms:
		var node := instance_from_id(id) as Node2D
		if node:
			node.transform = _transforms[id]
			node.reset_physics_interpolation()
