@tool
extends RefCounted
## Keeps a node's configuration warnings up to date while the designer paints and drags.

const LevelFit := preload("level_fit.gd")
const SceneSurvey := preload("scene_survey.gd")

const _SECONDS_BETWEEN_LOOKS := 1.0

var _seconds := 0.0
var _digest := 0
var _problems := PackedStringArray()


## Whether the warnings have changed. Now and then, it calls `survey` to look at the scene.
func has_news(seconds: float, survey: Callable) -> bool:
	_seconds += seconds
	if _seconds < _SECONDS_BETWEEN_LOOKS:
		return false
	_seconds = 0.0
	var before := _problems
	return problems(survey.call()) != before


## What stops a game, or else what is amiss.
func problems(survey: SceneSurvey) -> PackedStringArray:
	var digest := hash([
		survey.error, survey.warnings, survey.data, survey.tile_bytes, survey.tiles,
		survey.item_tiles, survey.item_names, survey.marking, survey.data_name, survey.map_origin,
	])
	# An error may lie in the tile set, whose changes the digest misses.
	if digest != _digest:
		if not survey.error:
			LevelFit.new(survey)
		_digest = 0 if survey.error else digest
		_problems = PackedStringArray([survey.error]) if survey.error else survey.warnings
	return _problems
