# Plays the games in each file that is named, and prints the microseconds of loading and of each turn.
extends SceneTree

const Brain := preload("brain.gd")


func _init() -> void:
	for path: String in OS.get_cmdline_user_args():
		var data: Dictionary = load(path + ".gd").DATA
		var games: Array = JSON.parse_string(FileAccess.get_file_as_string(path + ".json"))
		var times: Array = []
		for played: Dictionary in games:
			times.append(_times_of(data, played["boards"], played["moves"]))
		print("took ", JSON.stringify(times))
	quit()


func _times_of(data: Dictionary, boards: Array, moves: Array) -> Array[int]:
	var start := Time.get_ticks_usec()
	var game := Brain.Game.new(boards[0], data)
	var times: Array[int] = [Time.get_ticks_usec() - start]
	for turn: int in moves.size():
		start = Time.get_ticks_usec()
		game.step({"player": moves[turn]})
		times.append(Time.get_ticks_usec() - start)
		if JSON.parse_string(JSON.stringify(game.board)) != boards[turn + 1]:
			print("DIFFERS in turn ", turn + 1)
			break
	return times
