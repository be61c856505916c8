extends "stage.gd"
## How the addon moves nodes, and what it tells the game.


class Runner:
	extends CharacterBody2D

	func _init() -> void:
		var shape := CollisionShape2D.new()
		shape.shape = CircleShape2D.new()
		shape.shape.radius = 5
		add_child(shape)
		motion_mode = MOTION_MODE_FLOATING

	func _physics_process(_delta: float) -> void:
		move_and_slide()


func test_signals_tell_the_story_of_a_heist() -> void:
	var nodes := set_up("heist")
	team.player_control = Team.Session.Mover.YOUR_GAME
	await until_turn(2)
	nodes[1].global_position = middle_of(Vector2i(3, 1))
	await until_turn(4)
	expect(team.thought_of(nodes[0]), "guard (alert): stay\nRule 1. " + _first_rule("heist"))
	expect([team.mood_of(nodes[0]), team.heading_of(nodes[0])], ["alert", Vector2.UP])
	var views := [Vector2i(3, 1), Vector2i(9, 1)].map(middle_of)
	expect(views.map(func(at: Vector2) -> bool: return team.sees(nodes[0], at)), [true, false])
	nodes[1].global_position = middle_of(Vector2i(13, 1))
	await until_turn(6)
	nodes[1].global_position = middle_of(Vector2i(14, 1))
	await frames(3)
	expect(heard, [
		["item_taken", "thief", "gem", middle_of(Vector2i(10, 1))],
		["item_taken", "thief", "gem", middle_of(Vector2i(8, 1))],
		["spotted", "guard", "thief"],
		["mood_changed", "guard", "alert"],
		["lost", "guard", "thief"],
		["game_over", "prey"],
	])


func _first_rule(team_name: String) -> String:
	return load(team_name.path_join("brain_data.gd")).WORDS["rules"][0][0]


func test_a_character_body_at_any_speed_takes_what_it_passes_and_is_not_moved() -> void:
	for speed: float in [20, 200, 2500]:
		clear()
		paint(data_of("heist")["map"], tile_set("polygons"))
		var runner: Runner = add("Player", Vector2i(6, 1), Runner.new())
		add_team("heist", [add("guard", Vector2i(1, 1))], runner)
		await frames(3)
		runner.position.y += 1
		while not team.is_over and team.turn < 100:
			runner.velocity = Vector2(speed, 0)
			await frames(1)
		expect([team.winner, heard_of("item_taken").size()], ["prey", 2], str(speed))
		expect(runner.position.y, middle_of(Vector2i(6, 1)).y + 1)


func test_a_guard_with_a_body_catches_a_player_with_one_and_does_not_push_it() -> void:
	paint(data_of("ring")["map"], tile_set("polygons"))
	var player := add("Player", Vector2i(3, 1), Runner.new())
	add_team("ring", [add("Mr. Fox", Vector2i(1, 1), Runner.new())], player)
	await until_turn(10)
	expect([team.winner, team.turn, player.position], ["hunters", 2, middle_of(Vector2i(3, 1))])


func test_a_free_player_is_caught_only_when_the_guard_has_arrived() -> void:
	paint(data_of("ring")["map"], tile_set("polygons"))
	var fox := add("Mr. Fox", Vector2i(1, 1))
	var thief := add("thief", Vector2i(2, 1))
	add_team("ring", [fox], thief)
	await frames(6)
	expect([heard_of("caught"), fox.position.x > middle_of(Vector2i(1, 1)).x], [[], true])
	thief.global_position = middle_of(Vector2i(3, 1)) + Vector2(3, 3)
	await until_turn(1)
	expect(heard_of("caught"), [], "it has dodged")
	await until_turn(5)
	expect([heard_of("caught"), team.turn], [[["caught", "thief", "Mr_ Fox"]], 2])
	expect([cell_of(fox), thief.visible], [Vector2i(3, 1), false])


func test_arrow_keys_move_a_player_without_a_script_and_a_tap_counts() -> void:
	var thief := set_up("heist")[1]
	await frames(3)
	Input.action_press("ui_left")
	await frames(1)
	Input.action_release("ui_left")
	await until_turn(4)
	expect(cell_of(thief), Vector2i(11, 1), "a tap")
	Input.action_press("ui_left")
	Input.action_press("ui_up")
	await until_turn(7)
	Input.action_release("ui_left")
	Input.action_release("ui_up")
	expect(cell_of(thief), Vector2i(9, 1), "along a wall")


func test_no_time_is_lost_and_the_pace_is_even_at_any_speed() -> void:
	for pace: Array in [["loop", 7.0, 1.0], ["loop", 100.0, 1.0], ["slow_loop", 7.0, 0.7]]:
		clear()
		var runner := set_up(pace[0])[0]
		team.turns_per_second = pace[1]
		team.random_seed = 1
		await frames(30)
		var turns := team.turn
		var wraps := 0
		for frame: int in 300:
			var before := runner.position.x
			await frames(1)
			var moved := fposmod(runner.position.x - before, 9 * TILE) / TILE
			expect(absf(moved - pace[1] * pace[2] / 60) < 0.001, true, "%s: %s" % [pace, moved])
			expect(runner.position.x >= 0 and runner.position.x <= 9 * TILE, true, "on the map")
			wraps += int(runner.position.x < before)
		expect([team.turn - turns, wraps > 1], [roundi(5 * pace[1]), true], str(pace))


func test_slow_ground_is_crossed_slowly() -> void:
	var runner := set_up("mud")[0]
	await frames(25)
	var before := runner.position.x
	await frames(12)
	expect(snappedf((runner.position.x - before) / TILE, 0.001), 0.4)


func test_nodes_flip_or_rotate_and_one_that_turns_on_the_spot_always_does() -> void:
	paint(data_of("ring")["map"], tile_set("polygons"))
	var fox := add("Mr. Fox", Vector2i(7, 1))
	var sprite: Sprite2D = add("Sprite", Vector2i(7, 1), Sprite2D.new(), fox)
	add_team("ring", [fox], add("thief", Vector2i(1, 1)))
	await until_turn(1)
	expect([sprite.flip_h, fox.rotation], [false, 0.0])
	team.facing = Team.Character.Facing.FLIP
	await until_turn(2)
	expect([sprite.flip_h, fox.rotation], [true, 0.0])
	team.facing = Team.Character.Facing.ROTATE
	await until_turn(3)
	expect(fox.transform.x.round(), Vector2.LEFT)
	clear()
	var truck := set_up("truck")[0]
	team.paused = true
	await frames(2)
	for action: String in ["right", "E", "right", "left"]:
		team.tell(truck, action)
		team.step()
		await frames(12)
	expect([truck.transform.x.round(), cell_of(truck)], [Vector2.DOWN, Vector2i(3, 2)])
	expect_complaint('"truck" has no action "jump"')
	team.tell(truck, "jump")


func test_a_door_is_followed_when_its_tile_is_erased_or_changed_or_it_is_set() -> void:
	var door := Vector2i(4, 1)
	var ways: Array[Callable] = [
		func() -> void: layer.erase_cell(door),
		func() -> void: layer.set_cell(door, 3, FLOOR),
		func() -> void: team.set_wall(middle_of(door), false),
	]
	for open: Callable in ways:
		clear()
		var guard := set_up("door")[0]
		await until_turn(10)
		expect([cell_of(guard).x < 4, team.is_over], [true, false], "shut")
		open.call()
		await until_turn(20)
		expect(team.winner, "hunters", "open")


func test_tiles_are_not_followed_if_that_is_turned_off() -> void:
	set_up("door")
	team.follows_tiles = false
	await until_turn(1)
	layer.erase_cell(Vector2i(4, 1))
	await until_turn(20)
	expect(team.is_over, false)


func test_a_door_that_shuts_on_a_move_turns_the_guard_back() -> void:
	paint(data_of("ring")["map"], tile_set("polygons"))
	var fox := add("Mr. Fox", Vector2i(1, 1))
	add_team("ring", [fox], add("thief", Vector2i(4, 1)))
	await frames(5)
	layer.set_cell(Vector2i(2, 1), 3, WALL)
	await until_turn(30)
	expect([team.winner, team.turn], ["hunters", 16], "the long way round")


func test_freeing_caught_or_other_nodes_stops_nobody_else() -> void:
	var nodes := set_up("flock")
	team.caught.connect(func(prey: Node2D, _hunter: Node2D) -> void: prey.free())
	await until_turn(1)
	nodes[1].queue_free()
	await until_turn(40)
	expect(heard_of("caught"), [["caught", "near", "dog"], ["caught", "far", "dog"]])
	expect(team.winner, "hunters")


func test_pause_holds_all_and_restart_puts_nodes_and_items_back() -> void:
	var nodes := set_up("heist")
	var items := add("Items", Vector2i.ZERO)
	var gems := [add("Gem", Vector2i(10, 1), Sprite2D.new(), items)]
	gems.append(add("Gem2", Vector2i(13, 1), Sprite2D.new(), items))
	team.items = items
	await frames(2)
	expect(team.items_left().size(), 2)
	team.tell(nodes[1], "E")
	await frames(14)
	team.paused = true
	var held := [nodes[1].position, team.turn]
	await frames(40)
	expect([nodes[1].position, team.turn], held, "paused")
	team.paused = false
	await until_turn(2)
	expect([gems[0].visible, gems[1].visible, team.items_needed()], [true, false, 1])
	team.restart()
	await frames(2)
	expect([cell_of(nodes[1]), team.turn, gems[1].visible], [Vector2i(12, 1), 0, true])


func test_the_turn_limit_holds_only_if_it_is_wanted() -> void:
	set_up("door")
	await until_turn(35)
	expect([team.turn, heard_of("game_over")], [35, []])
	team.has_turn_limit = true
	team.restart()
	await until_turn(35)
	expect([team.turn, heard_of("game_over")], [30, [["game_over", ""]]])


func test_a_handler_may_restart_the_game() -> void:
	set_up("ring")
	team.caught.connect(team.restart.unbind(2))
	await frames(200)
	expect([heard_of("caught").size(), heard_of("game_over")], [2, []])


func test_debug_drawing_has_the_cells_in_view() -> void:
	set_up("heist")
	team.debug_cones = true
	team.debug_rules = true
	team.debug_level = true
	await until_turn(2)
	expect(team._session.cones[0].runs, [Rect2(0.5, 0.5, 4, 1)] as Array[Rect2])


func _boards_with_doors(longest_wait: float) -> Array:
	clear()
	var nodes := set_up("large")
	var boards := []
	team.longest_wait = longest_wait
	team.player_control = Team.Session.Mover.ITS_BRAIN
	team.turn_played.connect(func(turn: int) -> void:
		var all := team._session.characters
		boards.append(all.map(func(one: RefCounted) -> Vector2i: return one.cell))
		var ahead: Vector2i = boards[-1][0] + Vector2i(turn % 3 - 1, 2)
		layer.set_cell(ahead, 3, WALL if turn % 2 == 1 else FLOOR)
	)
	while team.turn < 12:
		team.sees(nodes[0], nodes[1].position)
		await frames(1)
	return boards.slice(0, 12)


func test_thinking_in_the_background_changes_no_decision() -> void:
	var waited_for := await _boards_with_doors(10_000)
	expect(waited_for[0] != waited_for[-1], true, "they move")
	expect(await _boards_with_doors(0), waited_for)


func test_the_node_may_leave_the_tree_or_be_freed_while_it_thinks() -> void:
	set_up("large")
	team.longest_wait = 0
	await frames(2)
	scene.remove_child(team)
	await frames(2)
	scene.add_child(team)
	await until_turn(2)
	team.restart()
	await frames(2)
	var job: WeakRef = weakref(team._session.job)
	expect(job.get_ref().has_finished(0), false, "it thinks")
	team.free()
	var limit := Time.get_ticks_msec() + 60_000
	while job.get_ref() and Time.get_ticks_msec() < limit:
		await frames(1)
	expect(job.get_ref(), null, "its job")
	# The game then quits in the middle of a job.
	clear()
	set_up("large")
	team.longest_wait = 0
	await frames(2)
