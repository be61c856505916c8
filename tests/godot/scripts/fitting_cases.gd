extends "stage.gd"
## How the addon finds walls and characters in scenes that it did not make.

const Brain := preload("ring/brain.gd")


## Whether the team's map is the painted one, and the guard takes the engine's way to the thief.
func expect_the_exported_game(nodes: Array[Node2D], what: String) -> void:
	var game := Brain.Game.new()
	team.paused = true
	await frames(2)
	while not game.is_over:
		game.step({"thief": "stay"})
		team.step()
		await frames(12)
		expect(cell_of(nodes[0]), game.cell_of("Mr. Fox"), what)
	expect([game.winner, team.winner, team.turn], ["hunters", "hunters", game.turn], what)
	expect(team._session.simulation.fit.differences, {}, what)


func test_walls_are_read_however_a_game_marks_them() -> void:
	var ways := [
		["polygons", "#."], ["polygons", "#"], ["is_solid", "#."], ["walkable", "#."],
		["walkable", "."], ["nothing", "#"], ["nothing", "."],
	]
	for way: Array in ways:
		clear()
		await expect_the_exported_game(set_up("ring", way[0], way[1]), str(way))


func test_a_level_without_walls_is_played_however_its_floor_is_painted() -> void:
	for way: Array in [["polygons", "."], ["nothing", "."], ["is_solid", "."], ["nothing", "#"]]:
		clear()
		set_up("field", way[0], way[1])
		await frames(240)
		expect([team.winner, team.turn], ["hunters", 9], str(way))


func test_a_custom_data_layer_of_any_name_can_be_named() -> void:
	var nodes := set_up("ring", "mauer")
	team.wall_data_layer = "mauer"
	await expect_the_exported_game(nodes, "mauer")


func test_a_moved_scaled_and_turned_layer_with_stray_tiles_is_lined_up() -> void:
	corner = Vector2i(-13, 7)
	paint(data_of("ring")["map"], tile_set("polygons", 24))
	for stray: Vector2i in [Vector2i(-30, -4), Vector2i(25, 40)]:
		layer.set_cell(stray, 3, WALL)
	layer.set_cell(corner, 3, WALL, TileSetAtlasSource.TRANSFORM_FLIP_H)
	layer.transform = Transform2D(0.3, Vector2(2.5, 1.5), 0, Vector2(111, -47))
	scene.position = Vector2(-500, 9)
	await expect_the_exported_game(add_characters("ring"), "moved")


func test_the_map_is_found_by_its_walls_where_nobody_stands_on_a_start() -> void:
	corner = Vector2i(9, -20)
	paint(data_of("museum")["map"], tile_set("polygons"), "#")
	for stray: Vector2i in [Vector2i(-30, -44), Vector2i(65, 40)]:
		layer.set_cell(stray, 3, WALL)
	layer.set_cell(corner + Vector2i(3, 6), 3, WALL)
	var guards := [add("a", Vector2i(1, 1)), add("b", Vector2i(2, 1)), add("c", Vector2i(3, 1))]
	add_team("museum", guards, add("Player", Vector2i(12, 12)))
	await frames(2)
	expect(team._session.simulation.fit.differences, {Vector2i(3, 6): true})
	expect(team.items_left()[4], {"kind": "diamond", "position": middle_of(Vector2i(12, 1))})


func test_an_isometric_layer_is_lined_up() -> void:
	var tiles := tile_set("polygons")
	tiles.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	tiles.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	tiles.tile_size = Vector2i(32, 16)
	paint(data_of("ring")["map"], tiles)
	await expect_the_exported_game(add_characters("ring"), "isometric")


func test_a_cell_may_be_several_tiles_wide() -> void:
	paint(data_of("ring")["map"], tile_set("polygons"), "#.", 2)
	var fox := add("Mr. Fox", Vector2i(2, 2))
	add_team("ring", [fox], add("thief", Vector2i(14, 8)))
	await until_turn(30)
	await frames(20)
	expect([team.winner, team.turn, fox.position], ["hunters", 9, Vector2(15, 9) * TILE])


func test_a_room_that_was_built_on_is_played_in() -> void:
	var rows: Array = data_of("ring")["map"].map(func(row: String) -> String: return "####" + row)
	rows[1] = "#....." + rows[1].substr(6)
	corner = Vector2i(-4, 0)
	paint(rows, tile_set("polygons"))
	var fox := add("Mr. Fox", Vector2i(11, 4))
	add_team("ring", [fox], add("thief", Vector2i(1, 1)))
	await until_turn(30)
	expect([team.winner, team.turn, cell_of(fox)], ["hunters", 13, Vector2i(1, 1)])


func test_another_level_is_played_with_a_warning_and_patrols_out_of_its_walls() -> void:
	expect_complaint('The walls are not those of "Museum heist"')
	corner = Vector2i(40, 40)
	var side := "#".repeat(14)
	var rows := [side, "#............#", "#.##########.#", "#............#", side]
	paint(rows, tile_set("polygons"))
	var guards := [add("a", Vector2i(1, 1)), add("b", Vector2i(2, 1)), add("c", Vector2i(3, 1))]
	add_team("museum", guards, add("Player", Vector2i(12, 3)))
	var visited := {}
	for turn: int in 20:
		await until_turn(turn + 1)
		for guard: Node2D in guards:
			var cell := cell_of(guard)
			visited[cell] = true
			expect(rows[cell.y][cell.x], ".", "under a guard")
	expect(visited.size() > 10, true, "they walk")


func test_nodes_are_matched_by_name_and_then_in_order_and_start_where_they_stand() -> void:
	paint(data_of("museum")["map"], tile_set("polygons"))
	var guards := add("Guards", Vector2i.ZERO)
	var first := add("Enemy", Vector2i(1, 6), Sprite2D.new(), guards)
	var ada := add("a_d_A", Vector2i(5, 6), CharacterBody2D.new(), guards)
	add("Torch", Vector2i(5, 6), Sprite2D.new(), ada)
	var last := add("Enemy2", Vector2i(9, 6), Node2D.new(), guards)
	var hero := add("Hero", Vector2i(23, 11))
	add_team("museum", [guards, hero])
	team.paused = true
	await frames(20)
	expect(["Ada", "Bo", "Cy", "thief"].map(team.node_of), [ada, first, last, hero])
	expect([ada, hero].map(cell_of), [Vector2i(5, 6), Vector2i(23, 11)])


func test_guards_without_any_prey_go_their_rounds() -> void:
	expect_complaint('are left out: "thief", "Bo", "Cy". These stand in a wall or off the map')
	paint(data_of("museum")["map"], tile_set("polygons"))
	var ada := add("Ada", Vector2i(0, 6))
	add_team("museum", [ada])
	var visited := {}
	for turn: int in 30:
		await until_turn(turn + 1)
		visited[cell_of(ada)] = true
	expect([team.is_over, visited.size() > 10], [false, true])


func test_what_stops_a_game_is_one_error_and_a_configuration_warning() -> void:
	var faults := {
		"Set Walls to the TileMapLayer": func() -> void: team.walls = null,
		"has no tile set": func() -> void: layer.tile_set = null,
		"must be square": func() -> void: layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON,
		"stage.gd is no team": func() -> void: team.team = load("stage.gd"),
		"different versions of XOLEMAS": func() -> void: team.team = load("old_team.gd"),
		'no custom data layer "door"': func() -> void: team.wall_data_layer = "door",
		"Nothing tells the walls": func() -> void: layer.tile_set = tile_set("nothing"),
		"Erase the stray ones": func() -> void: layer.set_cell(Vector2i(9000, 9000), 3, WALL),
		'Add a node to Characters for each of "Mr. Fox", "thief"': func() -> void:
			team.characters = []
			team.player = null,
	}
	for words: String in faults:
		clear()
		set_up("ring")
		expect(team._get_configuration_warnings(), PackedStringArray(), "before " + words)
		faults[words].call()
		team._editor_check = Team.EditorCheck.new()
		expect(words in "".join(team._get_configuration_warnings()), true, words)
		expect_complaint(words)
		await frames(30)
		expect(team.turn, 0, words)


func test_the_team_beside_the_addons_folder_is_used_unless_another_is_set() -> void:
	var nodes := set_up("ring")
	team.team = null
	await expect_the_exported_game(nodes, "usual team")
