extends SceneTree
## Runs a project's main scene for some frames, holding keys: `-- FRAMES [KEY...]`. Then it prints
## where each Node2D with a name of its own is, and what the labels say, as JSON.


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var scene: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	var report := {"first": {}, "last": {}, "labels": [], "tiles": {}}
	root.add_child(scene)
	await process_frame
	_note_positions(scene, report["first"])
	for team: Node in scene.find_children("*Team", "Node2D"):
		team.set("longest_wait", 10_000)
	for key: String in arguments.slice(1):
		var event := InputEventKey.new()
		event.keycode = OS.find_keycode_from_string(key)
		event.pressed = true
		Input.parse_input_event(event)
	for frame: int in int(arguments[0]):
		await process_frame
	_note_positions(scene, report["last"])
	for label: Label in scene.find_children("*", "Label", true, false):
		if label.is_visible_in_tree():
			report["labels"].append(label.text)
	for layer: TileMapLayer in scene.find_children("*", "TileMapLayer"):
		report["tiles"][layer.name] = layer.get_used_cells().map(_pair)
	print("REPORT ", JSON.stringify(report))
	quit()


func _pair(cell: Vector2i) -> Array:
	return [cell.x, cell.y]


func _note_positions(scene: Node, positions: Dictionary) -> void:
	for node: Node2D in scene.find_children("*", "Node2D"):
		var is_blank: bool = node is Sprite2D and node.get("file") and node.get("texture") == null
		if node.visible and not is_blank:
			positions[scene.get_path_to(node)] = _pair(node.global_position.round())
