# Plays the games in each file that is named. Prints the microseconds of loading and of each turn.
extends SceneTree

const Brain := preload("brain.gd")


func _init() -> void:
	for path: String in OS.get_cmdline_user_args():
		var data: Dictionary = load(path + ".gd").DATA
		var games: Array = JSON.parse_string(FileAccess.get_file_as_string(path + ".json"))
		var times: Array = []
		for played: Dictionary in games:
			times.append(_asked(data, played) if played.has("is_asked") else _stepped(data, played))
		print("took ", JSON.stringify(times))
	quit()


func _stepped(data: Dictionary, played: Dictionary) -> Array[int]:
	var start := Time.get_ticks_usec()
	var game := Brain.Game.new(played["boards"][0], data)
	var times: Array[int] = [Time.get_ticks_usec() - start]
	for door: Array in played.get("doors", []):
		game.set_wall(door[0], door[1], door[2])
	for turn: int in played["moves"].size():
		start = Time.get_ticks_usec()
		game.step({"player": played["moves"][turn]})
		times.append(Time.get_ticks_usec() - start)
		if JSON.parse_string(JSON.stringify(game.board)) != played["boards"][turn + 1]:
			print("DIFFERS in turn ", turn + 1)
			break
	return times


func _asked(data: Dictionary, played: Dictionary) -> Array[int]:
	var start := Time.get_ticks_usec()
	var brain := Brain.new(data)
	var times: Array[int] = [Time.get_ticks_usec() - start]
	for board: Dictionary in played["boards"].slice(0, -1):
		start = Time.get_ticks_usec()
		brain.tick(board)
		for agent: String in board:
			if agent != "player":
				brain.move(agent, board)
		times.append(Time.get_ticks_usec() - start)
	return times
