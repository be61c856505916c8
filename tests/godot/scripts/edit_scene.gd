extends SceneTree
## Edits main.tscn as a designer might, and saves it with Godot's own writer.


func _initialize() -> void:
	var scene: Node = load("res://main.tscn").instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	scene.get_node("Level/Walls").set_cell(Vector2i(1, 3), 0, Vector2i.ZERO)
	scene.get_node("Level/Characters/stays").position += Vector2(64, 0)
	var lamp := Node2D.new()
	lamp.name = "Lamp"
	scene.get_node("Level/Characters/moves").add_child(lamp)
	lamp.owner = scene
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "res://main.tscn")
	ProjectSettings.set_setting("application/config/name", "My game")
	ProjectSettings.save()
	scene.free()
	quit()
