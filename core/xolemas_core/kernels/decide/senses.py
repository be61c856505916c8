"""The senses: small whole numbers, worked out from a board, that mean the same on any level.

A new sense takes its bit and its slots from the catalogue, and fills them in `_sense` or, if it is
about the quarry, in `_sense_quarry`.
"""

from xolemas_core.kernels.arrays import Array, PackedRules, Record, Workspace
from xolemas_core.kernels.codes import (
    IMMOVABLE,
    LEARN,
    NONE,
    REMEMBERED,
    SEEN,
    SENSES,
    SIGNALS,
    SLOT_COUNT,
    STAY,
    STEP_X,
    STEP_Y,
    UNKNOWN,
)
from xolemas_core.kernels.decide.searching import update_search_maps
from xolemas_core.kernels.decide.sight import (
    FAR,
    can_see,
    is_audible,
    is_teammate,
    listen,
    look,
    nearest_opponent,
)
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import Place, ground_at, offset, place_of, steps_at, wrapped
from xolemas_core.kernels.world.paths import forget_paths, path_length
from xolemas_core.model.catalogue import Sense, reading_slot

# The bits of `AGENT.senses`.
HAS_PATHS = 1 << SENSES.index(Sense.PATHS)
HAS_SIDES = 1 << SENSES.index(Sense.SIDES)
HAS_WALLS = 1 << SENSES.index(Sense.WALLS)
HAS_SIGHT = 1 << SENSES.index(Sense.SIGHT)

# The slots of `MIND.sensed`.
OWN_PATH = reading_slot("own_path")
MATE_PATH = reading_slot("mate_path")
APART = reading_slot("apart")
RANK = reading_slot("rank")
SAME_SIDE = reading_slot("same_side")
EXITS = reading_slot("exits")
WALL = reading_slot("wall")
CONTACT = reading_slot("contact")
QUARRY_ACROSS = reading_slot("quarry_across")
QUARRY_DOWN = reading_slot("quarry_down")
SIGNAL = reading_slot("signal")
MOOD = reading_slot("mood")

_GRADES = 16
_CLOSING_IN = 4
"""In steps."""


@inline
def _grade(steps: int) -> int:
    """Grades begin one step apart, and each is a third longer than the last: far is far."""
    grade, bound = 0, 0
    while steps > bound and grade < _GRADES:
        grade, bound = grade + 1, bound + 1 + bound // 3
    return grade


@routine
def _sides(
    rules: PackedRules, work: Workspace, agent: int, quarry: int, at: Place, pose: Record
) -> int:
    """The quarry's steps that lead towards somebody: the sides from which that one comes."""
    x, y, facing = at
    steps = steps_at(rules, quarry, x, y, facing)
    apart = path_length(rules, work, agent, x, y, pose.x, pose.y)
    sides = 0
    for action in range(1, 9):
        if steps >> action & 1:
            next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            sides |= (
                path_length(rules, work, agent, next_x, next_y, pose.x, pose.y) < apart
            ) << action
    return sides


@inline
def _rank(rules: PackedRules, work: Workspace, agent: int) -> int:
    """Count the teammates that are nearer to the quarry. Ties go to the earlier in the file."""
    mind, own, rank = work.minds[agent], work.poses[agent], 0
    steps = path_length(rules, work, agent, own.x, own.y, mind.x, mind.y)
    for other in rules.movers:
        if is_teammate(rules, work, agent, other):
            there = work.poses[other]
            theirs = path_length(rules, work, agent, there.x, there.y, mind.x, mind.y)
            rank += theirs < steps + (other < agent)
    return rank


@routine
def steps_from_teammates(rules: PackedRules, work: Workspace, agent: int, x: int, y: int) -> int:
    """Return the steps between a cell and the nearest of an agent's teammates."""
    least = FAR
    for other in rules.movers:
        if is_teammate(rules, work, agent, other):
            least = min(
                least,
                path_length(rules, work, agent, x, y, work.poses[other].x, work.poses[other].y),
            )
    return least


@inline
def _sense_quarry(rules: PackedRules, work: Workspace, agent: int) -> None:
    mind, own, traits = work.minds[agent], work.poses[agent], rules.agents[agent]
    sensed, at = mind.sensed, (mind.x, mind.y, work.poses[mind.quarry].facing)
    sensed[QUARRY_ACROSS], sensed[QUARRY_DOWN] = offset(rules, mind.x - own.x, mind.y - own.y)
    if traits.senses & HAS_PATHS:
        sensed[OWN_PATH] = _grade(path_length(rules, work, agent, own.x, own.y, mind.x, mind.y))
        sensed[MATE_PATH] = _grade(steps_from_teammates(rules, work, agent, mind.x, mind.y))
        sensed[RANK] = min(_rank(rules, work, agent), 3)
    if traits.senses & HAS_SIDES:
        sides = _sides(rules, work, agent, mind.quarry, at, own)
        for other in rules.movers:
            if not is_teammate(rules, work, agent, other):
                continue
            if sides & _sides(rules, work, agent, mind.quarry, at, work.poses[other]):
                sensed[SAME_SIDE] = 1
                break
    if traits.senses & HAS_WALLS:
        for side in range(4):
            sensed[EXITS] += ground_at(rules, mind.quarry, at) >> 2 * side + 1 & 1
    if traits.senses & HAS_SIGHT and not traits.sight:
        sensed[CONTACT] = can_see(rules, 0, own.x, own.y, mind.x, mind.y)


@routine
def _sense(rules: PackedRules, work: Workspace, agent: int) -> None:
    """A quarry that is unknown counts as far from everybody."""
    mind, own = work.minds[agent], work.poses[agent]
    sensed = mind.sensed
    for slot in range(SLOT_COUNT):
        sensed[slot] = 0
    sensed[OWN_PATH], sensed[MATE_PATH], sensed[CONTACT] = _GRADES, _GRADES, mind.contact
    if rules.agents[agent].senses & HAS_PATHS:
        sensed[APART] = _grade(steps_from_teammates(rules, work, agent, own.x, own.y))
    for side in range(4):
        sensed[WALL + side] = ~ground_at(rules, agent, place_of(own)) >> 2 * side + 1 & 1
    for signal in range(SIGNALS):
        sensed[SIGNAL + signal] = mind.heard >> signal & 1
    sensed[MOOD] = mind.mood
    if mind.contact != UNKNOWN:
        _sense_quarry(rules, work, agent)


@inline
def _update_mood(rules: PackedRules, work: Workspace, agent: int) -> None:
    """A new mood begins, at 0 turns, with the next choice."""
    mind = work.minds[agent]
    mind.mood_turns = min(mind.mood_turns + 1, rules.agents[agent].mood_limit)
    if mind.next_mood != mind.mood and not work.status[agent].wait:
        mind.mood, mind.mood_turns, mind.back = mind.next_mood, 0, STAY


@routine
def perceive(rules: PackedRules, work: Workspace) -> None:
    """Let all agents look, listen and sense before any chooses, so all hear the same signals."""
    for agent in rules.movers:
        if rules.agents[agent].has_mind and work.status[agent].is_free:
            look(rules, work, agent)
    for agent in rules.movers:
        status = work.status[agent]
        if rules.agents[agent].has_mind and status.is_free:
            work.minds[agent].rule = NONE
            listen(rules, work, agent)
            _update_mood(rules, work, agent)
            if rules.agents[agent].is_extended and status.brain == LEARN and not status.wait:
                _sense(rules, work, agent)
    if rules.has_search_maps:
        update_search_maps(rules, work)


@routine
def clear_minds(rules: PackedRules, work: Workspace) -> None:
    """Give all agents the minds that they begin a game with, and empty the search maps."""
    work.clock[0] += rules.turns + 1
    work.clock[1] = 0
    for agent in range(len(work.poses)):
        mind = work.minds[agent]
        mind.quarry, mind.x, mind.y, mind.contact, mind.heard = NONE, 0, 0, UNKNOWN, 0
        mind.age, mind.memory, mind.quarry_heading = rules.oldest_news, 0, 0
        mind.heading, mind.idle = 1 + 2 * work.poses[agent].facing, 0
        mind.mood, mind.next_mood, mind.mood_turns, mind.rule = 0, 0, -1, NONE
        mind.patrol_point, mind.search_point = 0, agent % len(rules.search_points)
        mind.motion, mind.wish, mind.goal_x, mind.goal_y = IMMOVABLE, 0, 0, 0
        mind.circlers, mind.ring_bearing, mind.seniority = 0, 0, agent
        mind.comes_out_for = mind.yields_to = mind.goes_round = NONE
        mind.clue_size, mind.swept_since, mind.sought, mind.searches = 0, 0, NONE, 0
        mind.back, mind.is_herding, mind.run = STAY, False, 0
        mind.impatience, mind.aim, mind.parked = 0, NONE, 0


@routine
def study_picture(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Let an agent sense a picture that stands in `work.poses`.

    The agent's mind says what the pieces cannot. A picture has no headings, so no cone applies.
    """
    mind, own, sight = work.minds[agent], work.poses[agent], rules.agents[agent].sight
    if rules.has_loose_obstacles:
        forget_paths(work)
    if mind.quarry == NONE:
        mind.quarry = nearest_opponent(rules, work, agent, False)
    mind.x, mind.y = work.poses[mind.quarry].x, work.poses[mind.quarry].y
    mind.quarry_heading = 1 + 2 * work.poses[mind.quarry].facing
    if not sight:
        mind.contact = SEEN
    elif not can_see(rules, sight, own.x, own.y, mind.x, mind.y) and not is_audible(
        rules, agent, path_length(rules, work, agent, own.x, own.y, mind.x, mind.y)
    ):
        mind.contact = min(mind.contact, REMEMBERED)
    _sense(rules, work, agent)


@routine
def is_pincer(rules: PackedRules, work: Workspace, poses: Array, prey: int) -> bool:
    """Return whether two hunters are close to a prey, and have no side of it in common."""
    at = place_of(poses[prey])
    taken = 0
    for hunter in rules.hunters:
        if (
            path_length(rules, work, hunter, poses[hunter].x, poses[hunter].y, at[0], at[1])
            <= _CLOSING_IN
        ):
            sides = _sides(rules, work, hunter, prey, at, poses[hunter])
            if taken and sides and not sides & taken:
                return True
            taken = taken & sides if taken & sides else taken | sides
    return False
