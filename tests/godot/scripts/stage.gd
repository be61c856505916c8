extends SceneTree
## Runs each `test_` method of a script that extends this, on a scene that it builds as a designer
## would. It prints "CASE name", then "FAILED ..." or "EXPECTS part of a complaint", then "DONE".

const Team := preload("addons/xolemas/xolemas_team.gd")

const FLOOR := Vector2i(0, 0)
const WALL := Vector2i(1, 0)
const TILE := 16

var scene: Node2D
var layer: TileMapLayer
var team: Team
## Where cell (0, 0) was painted.
var corner := Vector2i.ZERO
## Each signal of the team, with names in place of nodes.
var heard: Array[Array] = []


func _initialize() -> void:
	await process_frame
	for method: Dictionary in get_method_list():
		var own: String = method["name"]
		var wanted := OS.get_cmdline_user_args()
		if own.begins_with("test_") and (wanted.is_empty() or own in wanted):
			printerr("CASE ", own)
			clear()
			await call(own)
			printerr("DONE")
	quit()


func clear() -> void:
	if scene:
		scene.free()
	scene = Node2D.new()
	root.add_child(scene)
	heard = []
	corner = Vector2i.ZERO


func expect(actual: Variant, wanted: Variant, what := "") -> void:
	if typeof(actual) != typeof(wanted) or actual != wanted:
		printerr("FAILED %s: %s, and not %s" % [what, actual, wanted])


func expect_complaint(part: String) -> void:
	printerr("EXPECTS ", part)


func data_of(team_name: String) -> Dictionary:
	return load(team_name.path_join("brain_data.gd")).DATA


## `marking` is "polygons", "nothing", or the name of a custom data layer.
func tile_set(marking: String, size := TILE) -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(size, size)
	var source := TileSetAtlasSource.new()
	source.texture = GradientTexture2D.new()
	tiles.add_source(source, 3)
	source.create_tile(FLOOR)
	source.create_tile(WALL)
	if marking == "polygons":
		tiles.add_physics_layer()
		var wall := source.get_tile_data(WALL, 0)
		wall.add_collision_polygon(0)
		var square := [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
		var corners := square.map(func(one: Vector2) -> Vector2: return one * size / 2)
		wall.set_collision_polygon_points(0, 0, corners)
	elif marking != "nothing":
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(0, marking)
		tiles.set_custom_data_layer_type(0, TYPE_BOOL)
		var marked := source.get_tile_data(FLOOR if marking == "walkable" else WALL, 0)
		marked.set_custom_data(marking, true)
	return tiles


## `painted` has "#" if walls get tiles, and "." if the floor does.
func paint(rows: Array, tiles: TileSet, painted := "#.", span := 1) -> void:
	layer = TileMapLayer.new()
	layer.name = "Tiles"
	layer.tile_set = tiles
	scene.add_child(layer)
	for y: int in rows.size() * span:
		for x: int in rows[0].length() * span:
			var is_wall: bool = rows[floori(float(y) / span)][floori(float(x) / span)] == "#"
			if ("#" if is_wall else ".") in painted:
				layer.set_cell(corner + Vector2i(x, y), 3, WALL if is_wall else FLOOR)


func middle_of(cell: Vector2i) -> Vector2:
	return layer.to_global(layer.map_to_local(corner + cell))


func cell_of(node: Node2D) -> Vector2i:
	return layer.local_to_map(layer.to_local(node.global_position)) - corner


func add(node_name: String, cell: Vector2i, node := Node2D.new(), parent: Node = scene) -> Node2D:
	node.name = node_name
	parent.add_child(node)
	node.global_position = middle_of(cell)
	return node


## Frames wait for every turn, so that a test need not know how fast this machine is.
func add_team(team_name: String, characters: Array, player: Node2D = null) -> void:
	team = Team.new()
	team.name = "Team"
	team.team = load(team_name.path_join("brain_data.gd"))
	team.walls = layer
	team.characters.assign(characters)
	team.player = player
	team.longest_wait = 10_000
	for own: String in ["spotted", "lost", "caught", "item_taken", "mood_changed", "game_over"]:
		team.connect(own, _hear.bind(own))
	scene.add_child(team)


## The exported level, with a node on each character's start. The last is the player's.
func set_up(team_name: String, marking := "polygons", painted := "#.") -> Array[Node2D]:
	paint(data_of(team_name)["map"], tile_set(marking), painted)
	return add_characters(team_name)


func add_characters(team_name: String) -> Array[Node2D]:
	var nodes: Array[Node2D] = []
	for agent: Dictionary in data_of(team_name)["agents"]:
		nodes.append(add(agent["name"], Vector2i(agent["start"][0], agent["start"][1])))
	add_team(team_name, nodes.slice(0, -1), nodes[-1])
	return nodes


func frames(count: int) -> void:
	for frame: int in count:
		await process_frame


## Waits until a turn has ended, or the game has, or a minute has passed.
func until_turn(number: int) -> void:
	var limit := Time.get_ticks_msec() + 60_000
	while team.turn < number and not team.is_over and Time.get_ticks_msec() < limit:
		await process_frame


func heard_of(kind: String) -> Array:
	return heard.filter(func(one: Array) -> bool: return one[0] == kind)


func _hear(...values: Array) -> void:
	var row := [values.pop_back()]
	for value: Variant in values:
		row.append(str(value.name) if value is Node else value)
	heard.append(row)
