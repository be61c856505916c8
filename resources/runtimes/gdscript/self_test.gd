extends SceneTree
## Replays games that XOLEMAS recorded: `godot --headless -s self_test.gd [-- FOLDER...]`.

const _Brain := preload("brain.gd")

var _names: Array[String] = []


class _RecordedDraws:
	var draws: Array
	var taken: int = 0

	func randf() -> float:
		taken += 1
		return float(draws[taken - 1]) / (1 << 53) if taken <= draws.size() else 0.0


func _init() -> void:
	var here: String = get_script().resource_path.get_base_dir()
	var folders := OS.get_cmdline_user_args()
	if folders.is_empty():
		folders.append("")
	var failures := 0
	for folder: String in folders:
		var data: Dictionary = load(here.path_join(folder).path_join("brain_data.gd")).DATA
		var record: Dictionary = load(here.path_join(folder).path_join("self_test_data.gd")).DATA
		var verdicts := _replay(data, record)
		print("%d of %d answers agree with XOLEMAS" % [verdicts.count(true), verdicts.size()])
		failures += verdicts.count(false)
	quit(1 if failures > 0 else 0)


func _board_of(row: Array, first: int) -> Dictionary:
	var board := {}
	for at: int in range(first, row.size(), 4):
		board[_names[row[at]]] = [row[at + 1], row[at + 2], "NESW"[row[at + 3]]]
	return board


func _replay(data: Dictionary, record: Dictionary) -> Array[bool]:
	_names.clear()
	for agent: Dictionary in data["agents"]:
		_names.append(agent["name"])
	var random := _RecordedDraws.new()
	random.draws = record["draws"]
	var brain := _Brain.new(data, random)
	var game := _Brain.Game.new(null, data, random)
	var board := {}
	var verdicts: Array[bool] = []
	for row: Array in record["calls"]:
		match row[0]:
			"game":
				game = _Brain.Game.new(_board_of(row, 1), data, random)
			"step":
				var told := {}
				for at: int in range(1, row.size(), 2):
					told[_names[row[at]]] = row[at + 1]
				game.step(told)
			"shows":
				var shown := [game.turn, game.is_over, game.winner, game.board]
				var winner: Variant = row[3] if row[3] else null
				verdicts.append(shown == [row[1], row[2], winner, _board_of(row, 4)])
			"taken":
				verdicts.append(game.items_taken() == row[1])
			"items":
				var listed := ["items"]
				for item: Array in game.items_left():
					listed.append_array(item)
				verdicts.append(listed == row)
			"take":
				brain.take_item(row[1], row[2])
			"noticed":
				verdicts.append(brain.items_taken() == row[1])
			"mind":
				var who := _names[row[1]]
				var mind := [game.mood_of(who), game.heading_of(who), game.rule_of(who)]
				verdicts.append(mind == row.slice(2))
			"sees":
				verdicts.append(game.sees(_names[row[1]], row[2], row[3]) == row[4])
			"can":
				var by_brain := brain.can_move(_names[row[1]], row[2], game.board)
				var by_game := game.can_move(_names[row[1]], row[2])
				verdicts.append(by_brain == row[3] and by_game == row[3])
			"reset":
				brain.reset()
			"board":
				board = _board_of(row, 1)
			"tick":
				brain.tick(board)
			"wall":
				brain.set_wall(row[1], row[2], row[3])
			"move":
				verdicts.append(brain.move(_names[row[1]], board) == row[2])
			"pixel":
				var cell := Vector2i(row[3], row[4])
				var is_found := brain.to_cell(Vector2(row[1], row[2])) == cell
				verdicts.append(is_found and brain.to_cell(brain.to_pixel(cell)) == cell)
			"duration":
				verdicts.append(int(brain.duration(_names[row[1]], row[2]) * 100 + 0.25) == row[3])
	return verdicts
