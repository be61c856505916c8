@tool
extends RefCounted
## The team of a node that was given none: the brain_data.gd beside the addons folder.

const BackgroundJob := preload("background_job.gd")

## It is null until it is loaded, and if there is no such file.
var team: Script
var job := BackgroundJob.new()

var _has_started := false


func load_now() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	var path := folder.path_join("../../brain_data.gd").simplify_path()
	team = load(path) if ResourceLoader.exists(path) else null


## Loads it in the background, and waits for that until a time of Time.get_ticks_usec().
func is_loaded(deadline: int) -> bool:
	if not _has_started:
		_has_started = true
		job.start(load_now)
	return job.has_finished(deadline)
