extends SceneTree
## Plays the engine's recorded games in exported scenes: `-- FOLDER...`.
## It prints "FOLDER: N of M boards agree" for each. Every other game thinks in the background.

const Team := preload("addons/xolemas/xolemas_team.gd")

var _team: Team
var _nodes: Array[Node2D] = []
# Of the present game, by turn from 0.
var _steps: Array = []
var _boards: Array = []
var _verdicts: Array[bool] = []


class RecordedDraws:
	var draws: Array
	var taken := 0

	func randf() -> float:
		taken += 1
		return float(draws[taken - 1]) / (1 << 53) if taken <= draws.size() else 0.0


func _initialize() -> void:
	await process_frame
	for folder: String in OS.get_cmdline_user_args():
		var scene: Node = load(folder.path_join("main.tscn")).instantiate()
		var record: Dictionary = load(folder.path_join("self_test_data.gd")).DATA
		root.add_child(scene)
		_verdicts = []
		await _replay(scene, record)
		print("%s: %d of %d boards agree" % [folder, _verdicts.count(true), _verdicts.size()])
		scene.free()
	quit()


func _replay(scene: Node, record: Dictionary) -> void:
	_nodes.assign(scene.get_node("Level/Characters").get_children())
	_team = scene.get_node("Team")
	_team.random = RecordedDraws.new()
	_team.random.draws = record["draws"]
	_team.turns_per_second = 30
	_team.started.connect(_tell)
	_team.turn_played.connect(_check)
	var games: Array[Array] = []
	for row: Array in record["calls"]:
		if row[0] == "game":
			games.append([])
		games[-1].append(row)
	for number: int in games.size():
		await _play(games[number], 10_000 if number % 2 == 0 else 0)


func _play(rows: Array, longest_wait: float) -> void:
	_steps = rows.filter(func(row: Array) -> bool: return row[0] == "step")
	_boards = rows.filter(func(row: Array) -> bool: return row[0] == "shows")
	_team.restart()
	_team.longest_wait = longest_wait
	for at: int in range(1, rows[0].size(), 4):
		_nodes[rows[0][at]].position = _middle(rows[0][at + 1], rows[0][at + 2])
	while not _team.is_over:
		await process_frame
	for frame: int in 6:
		await process_frame
	var last: Array = _boards[-1]
	for at: int in range(4, last.size(), 4):
		var apart := _nodes[last[at]].position.distance_to(_middle(last[at + 1], last[at + 2]))
		_verdicts[-1] = _verdicts[-1] and apart < 0.5


func _middle(x: int, y: int) -> Vector2:
	return _team.walls.map_to_local(Vector2i(x, y))


func _tell() -> void:
	var row: Array = _steps[_team.turn] if _team.turn < _steps.size() else []
	for at: int in range(1, row.size(), 2):
		_team.tell(_nodes[row[at]], row[at + 1])


func _check(turn: int) -> void:
	var shown := ["shows", turn, _team.is_over, _team.winner]
	for agent: RefCounted in _team._session.simulation.world.agents:
		if agent.is_present:
			shown.append_array([agent.number, agent.x, agent.y, agent.facing])
	_verdicts.append(turn <= _boards.size() and shown == _boards[turn - 1])
	_tell()
