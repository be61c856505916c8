# Replays decisions that XOLEMAS recorded: `godot --headless -s self_test.gd [--folder=FOLDER]...`.
extends SceneTree


class RecordedDraws:
	var draws
	var taken = 0

	func randf():
		taken += 1
		return float(draws[taken - 1]) / 9007199254740992 if taken <= draws.size() else 0.0


func _init():
	var here = get_script().resource_path.get_base_dir().trim_suffix("/")
	var folders = []
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--folder="):
			folders.append(here + "/" + argument.trim_prefix("--folder="))
	if folders.size() == 0:
		folders.append(here)
	var failures = 0
	for folder in folders:
		var verdicts = _replay(load(folder + "/brain_data.gd").DATA, load(folder + "/self_test_data.gd").DATA)
		print("%d of %d answers agree with XOLEMAS" % [verdicts.count(true), verdicts.size()])
		failures += verdicts.count(false)
	quit(1 if failures > 0 else 0)


func _replay(data, record):
	var random = RecordedDraws.new()
	random.draws = record["draws"]
	var brain = preload("brain.gd").new(data, random)
	var board = {}
	var verdicts = []
	for row in record["calls"]:
		match row[0]:
			"reset":
				brain.reset()
			"board":
				board = {}
				for at in range(1, row.size(), 4):
					board[data["agents"][row[at]]["name"]] = [row[at + 1], row[at + 2], row[at + 3]]
			"tick":
				brain.tick(board)
			"wall":
				brain.set_wall(row[1], row[2], row[3])
			"move":
				verdicts.append(brain.move(data["agents"][row[1]]["name"], board) == row[2])
			"pixel":
				var cell = Vector2(row[3], row[4])
				var is_found = brain.to_cell(Vector2(row[1], row[2])) == cell
				verdicts.append(is_found and brain.to_cell(brain.to_pixel(cell)) == cell)
			"duration":
				verdicts.append(int(brain.duration(data["agents"][row[1]]["name"], row[2]) * 100 + 0.25) == row[3])
	return verdicts
