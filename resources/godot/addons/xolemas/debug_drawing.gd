extends Node2D
## Draws what a team sees, thinks and knows of the level, over everything else.

const Character := preload("character.gd")
const Cone := preload("cone.gd")
const Runtime := preload("runtime.gd")
const Session := preload("session.gd")

const _CALM := Color(1.0, 0.95, 0.55, 0.24)
const _ALARMED := Color(1.0, 0.3, 0.3, 0.26)
const _WALL := Color(1.0, 0.2, 0.6, 0.35)
const _ZONE := Color(0.24, 0.86, 0.59)
const _ITEM := Color(1.0, 0.82, 0.25)
const _PATROL := Color(0.34, 0.71, 0.91)
const _LABEL := Color(0.07, 0.08, 0.11, 0.88)
const _DETAIL := Color(0.75, 0.79, 0.86)
# In heights of a letter.
const _LABEL_WIDTH := 21
# The share of the screen, at its top and at its bottom, where games put their own words.
const _KEPT_FOR_THE_GAME := 0.075
const _HALF := Vector2(0.5, 0.5)

var _shows_cones := false
var _session: Session
var _level := Node2D.new()
var _labels := Node2D.new()


## A character's name, mood and action, and on a second line the rule that decided.
static func thought_of(character: Character, words: Dictionary) -> String:
	var heading := character.agent.traits.name
	if character.mood:
		heading += " (%s)" % character.mood
	if character.verb < 0 or not words:
		return heading
	var doing := "%s: %s" % [heading, words["verbs"][character.verb]]
	if character.rule < 0:
		return doing + "\nBy the card that fits best"
	var rules: Array = words["rules"][character.agent.number]
	return "%s\nRule %d. %s" % [doing, character.rule + 1, rules[character.rule]]


func _init(session: Session) -> void:
	_session = session
	visible = false
	_level.z_index = RenderingServer.CANVAS_ITEM_Z_MAX - 1
	_labels.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	_labels.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	for part: Node2D in [_level, _labels]:
		part.z_as_relative = false
		add_child(part)
	_level.draw.connect(_draw_level)
	_labels.draw.connect(_draw_labels)
	session.walls_changed.connect(_level.queue_redraw)
	session.happened.connect(_level.queue_redraw.unbind(1))


## Call it once a frame. This node's own coordinates are cells.
func refresh(shows_cones: bool, shows_rules: bool, shows_level: bool) -> void:
	_shows_cones = shows_cones
	visible = _session.is_in_play() and (shows_cones or shows_rules or shows_level)
	if visible:
		global_transform = _session.cell_to_global()
		_level.visible = shows_level
		_labels.visible = shows_rules
		_labels.queue_redraw()
		queue_redraw()


func _draw() -> void:
	for character: Character in _session.characters if _shows_cones else []:
		var cone: Cone = _session.cones.get(character.agent.number)
		if cone and cone.runs and character.is_present:
			var ink := _ALARMED if character.sees_quarry else _CALM
			for run: Rect2 in cone.runs:
				draw_rect(run, ink)
			draw_multiline(cone.outline, Color(ink, 0.8), 0.05)


func _covering(cells: Rect2i) -> Rect2:
	return Rect2(Vector2(cells.position) - _HALF, cells.size)


func _draw_level() -> void:
	if not _session.is_in_play():
		return
	var world := _session.simulation.world
	var grid := world.grid
	for y: int in grid.height:
		var first := Character.Rules.cell_index(grid, 0, y)
		var run_start := 0
		for x: int in grid.width + 1:
			if x == grid.width or grid.solids[first + x] == 0:
				if x > run_start:
					_level.draw_rect(_covering(Rect2i(run_start, y, x - run_start, 1)), _WALL)
				run_start = x + 1
	_level.draw_rect(_covering(Rect2i(0, 0, grid.width, grid.height)), _WALL, false, 0.1)
	for zone: Runtime._Zone in world.scenario.zones:
		var area := Rect2i(zone.x, zone.y, zone.width, zone.height)
		_level.draw_rect(_covering(area), _ZONE, false, 0.08)
	for item: Runtime._Item in world.items:
		if item.is_left:
			_level.draw_circle(Vector2(item.x, item.y), 0.3, _ITEM, false, 0.08)
	for character: Character in _session.characters:
		for point: Runtime._Cell in character.agent.traits.patrol:
			_level.draw_circle(Vector2(point.x, point.y), 0.15, _PATROL)


# Labels are drawn in the screen's pixels, so that they can be read at any zoom.
func _draw_labels() -> void:
	var to_screen := get_global_transform_with_canvas()
	_labels.draw_set_transform_matrix(to_screen.affine_inverse())
	var screen := get_viewport_rect()
	var taken: Array[Rect2] = []
	var spots := {}
	for character: Character in _session.characters:
		if character.is_present and character.has_node() and not character.agent.traits.is_obstacle:
			var middle := character.node.get_global_transform_with_canvas().origin
			spots[character] = Rect2(middle, Vector2.ZERO).grow(0.6 * to_screen.x.length())
			taken.append(spots[character])
	for character: Character in spots:
		if screen.intersects(spots[character]) and not character.is_free:
			var thought := thought_of(character, _session.survey.words)
			# A label keeps off the cone, where it can.
			var has_cone := character.agent.traits.sight > 0
			var looks_up: bool = has_cone and Runtime._DY[character.heading] < 0
			_draw_label(thought, spots[character], Vector2.DOWN if looks_up else Vector2.UP, taken)


func _draw_label(thought: String, spot: Rect2, side: Vector2, taken: Array[Rect2]) -> void:
	var font := ThemeDB.fallback_font
	var height := clampi(roundi(get_viewport_rect().size.y / 55), 8, 20)
	var width := _LABEL_WIDTH * height
	var padding := Vector2(0.5, 0.25) * height
	var heading := thought.get_slice("\n", 0)
	# Where the rule has no room, the first line may.
	for text: String in [thought, heading]:
		var size := font.get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, width, height)
		var box := _free_box(size + 2 * padding, spot, side, taken)
		if box.has_area():
			taken.append(box)
			var corner := (box.position + padding).round() + Vector2(0, font.get_ascent(height))
			var nearest := spot.get_center().clamp(box.position, box.end)
			_labels.draw_line(nearest, nearest.lerp(spot.get_center(), 0.3), _DETAIL)
			_labels.draw_rect(box, _LABEL)
			_labels.draw_rect(box, Color(_DETAIL, 0.35), false)
			var left := HORIZONTAL_ALIGNMENT_LEFT
			_labels.draw_multiline_string(font, corner, text, left, width, height, -1, _DETAIL)
			_labels.draw_multiline_string(font, corner, heading, left, width, height)
			return


# A place above, below or beside a character that covers nothing; or an empty rectangle.
func _free_box(size: Vector2, spot: Rect2, best_side: Vector2, taken: Array[Rect2]) -> Rect2:
	var screen := get_viewport_rect()
	var inset := -_KEPT_FOR_THE_GAME * screen.size.y
	screen = screen.grow_individual(0, inset, 0, inset)
	for side: Vector2 in [best_side, -best_side, Vector2.RIGHT, Vector2.LEFT]:
		var middle := spot.get_center() + side * ((spot.size + size) / 2 + Vector2(2, 2))
		var box := Rect2((middle - size / 2).min(screen.end - size).max(screen.position), size)
		if not taken.any(func(other: Rect2) -> bool: return other.intersects(box)):
			return box
	return Rect2()
