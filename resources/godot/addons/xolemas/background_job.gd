@tool
extends RefCounted
## Runs one job at a time on Godot's worker threads.

const _NO_TASK := -1
const _NAP_MICROSECONDS := 30

## How long the latest job took.
var microseconds := 0

var _task := _NO_TASK
var _job: Callable
# A Callable does not keep its object alive.
var _owner: Object


## Begins a job. The last one must have finished.
func start(job: Callable) -> void:
	_job = job
	_owner = job.get_object()
	_task = WorkerThreadPool.add_task(_run, true, "XOLEMAS")


## Whether no job is running. It waits for that until a time of Time.get_ticks_usec().
func has_finished(deadline: int) -> bool:
	while _task != _NO_TASK and not WorkerThreadPool.is_task_completed(_task):
		if Time.get_ticks_usec() >= deadline:
			return false
		OS.delay_usec(_NAP_MICROSECONDS)
	_join()
	return true


## Lets a running job end without its node. Only quitting the game waits for it.
func leave_to(tree: SceneTree) -> void:
	if has_finished(0) or tree.root.tree_exiting.is_connected(_join):
		return
	tree.root.tree_exiting.connect(_join)
	_collect(tree, self)


# A connection keeps its bound arguments alive, but not its own object.
func _collect(tree: SceneTree, _kept: RefCounted) -> void:
	if has_finished(0):
		tree.root.tree_exiting.disconnect(_join)
	else:
		var again := _collect.bind(tree, self)
		tree.create_timer(0.0, true, false, true).timeout.connect(again)


func _run() -> void:
	var began := Time.get_ticks_usec()
	_job.call()
	microseconds = Time.get_ticks_usec() - began


func _join() -> void:
	if _task != _NO_TASK:
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = _NO_TASK
		_job = Callable()
		_owner = null
