extends "stage.gd"
## Times whole frames of a game that runs at 60 frames a second: `-- TURNS PACE FOLDER...`.
## The player runs freely, and a door near it opens or shuts now and then.

const _FRAME_MICROSECONDS := 16_667
const _TURNS_BETWEEN_DOORS := 20


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	await process_frame
	for folder: String in arguments.slice(2):
		clear()
		print("took ", JSON.stringify(await _time(folder, int(arguments[0]), float(arguments[1]))))
	quit()


func _time(folder: String, turns: int, pace: float) -> Dictionary:
	var began := Time.get_ticks_usec()
	var data := data_of(folder)
	var report := {"loading": Time.get_ticks_usec() - began, "frames": [], "first_move": 0}
	var route: Array = JSON.parse_string(FileAccess.get_file_as_string(folder + "/route.json"))
	paint(data["map"], tile_set("polygons"))
	await frames(3)
	began = Time.get_ticks_usec()
	var player := add_characters(folder)[-1]
	team.longest_wait = (Team as Script).get_property_default_value("longest_wait")
	team.turns_per_second = pace
	team.player_control = Team.Session.Mover.YOUR_GAME
	team.game_over.connect(team.restart.unbind(1))
	team.turn_played.connect(func(turn: int) -> void:
		report["turns"] = report.get("turns", 0) + 1
		if report["turns"] == 1:
			report["first_move"] = report["frames"].size()
		var cell: Array = route[mini(turn, route.size() - 1)]
		player.global_position = middle_of(Vector2i(cell[0], cell[1]))
		if turn % _TURNS_BETWEEN_DOORS == 0:
			var door := Vector2i(route[1][0], route[1][1])
			layer.set_cell(door, 3, FLOOR if layer.get_cell_atlas_coords(door) == WALL else WALL)
	)
	while report.get("turns", 0) < turns:
		await process_frame
		var took := Time.get_ticks_usec() - began
		report["frames"].append(took)
		OS.delay_usec(maxi(_FRAME_MICROSECONDS - took, 0))
		began = Time.get_ticks_usec()
	return report
