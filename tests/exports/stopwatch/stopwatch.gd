# Prints the microseconds that each recorded board's moves take.
extends SceneTree


func _init() -> void:
	var agents: Array = preload("brain_data.gd").DATA["agents"]
	var brain := preload("brain.gd").new()
	var turns := []
	for row: Array in preload("self_test_data.gd").DATA["calls"]:
		if row[0] == "board":
			turns.append([{}, []])
			for at: int in range(1, row.size(), 4):
				turns[-1][0][agents[row[at]]["name"]] = row.slice(at + 1, at + 4)
		elif row[0] == "move":
			turns[-1][1].append(agents[row[1]]["name"])
	for turn: Array in turns:
		var start := Time.get_ticks_usec()
		for agent: String in turn[1]:
			brain.move(agent, turn[0])
		print("took ", Time.get_ticks_usec() - start)
	quit()
