"""The senses: small whole numbers that are worked out from a board, and mean the same on any level."""

from xolemas_core.kernels.arrays import (
    APART,
    CONTACT,
    EXITS,
    FEELS_PATHS,
    FEELS_SIDES,
    FEELS_SIGHT,
    FEELS_WALLS,
    LEARN,
    MATE_PATH,
    NONE,
    OWN_PATH,
    QUARRY_ACROSS,
    QUARRY_DOWN,
    RANK,
    REMEMBERED,
    SAME_SIDE,
    SEEN,
    SIGNAL,
    SIGNALS,
    SLOT_COUNT,
    STEP_X,
    STEP_Y,
    UNKNOWN,
    WALL,
    Array,
    PackedRules,
    Play,
    Record,
)
from xolemas_core.kernels.decide.sight import (
    FAR,
    can_see,
    is_teammate,
    listen,
    look,
    nearest_opponent,
)
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.world.bodies import Place, ground_at, offset, place_of, steps_at, wrapped
from xolemas_core.kernels.world.paths import forget_paths, path_length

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
def _sides(rules: PackedRules, play: Play, agent: int, quarry: int, at: Place, pose: Record) -> int:
    """The quarry's steps that lead towards somebody: the sides from which that one comes."""
    x, y, facing = at
    steps, apart, sides = (
        steps_at(rules, quarry, x, y, facing),
        path_length(rules, play, agent, x, y, pose.x, pose.y),
        0,
    )
    for action in range(1, 9):
        if steps >> action & 1:
            next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
            sides |= (
                path_length(rules, play, agent, next_x, next_y, pose.x, pose.y) < apart
            ) << action
    return sides


@inline
def _rank(rules: PackedRules, play: Play, agent: int) -> int:
    """How many teammates are nearer to the quarry. Of two that are as near, the earlier in the file is."""
    mind, own, rank = play.minds[agent], play.poses[agent], 0
    steps = path_length(rules, play, agent, own.x, own.y, mind.x, mind.y)
    for other in rules.movers:
        if is_teammate(rules, play, agent, other):
            there = play.poses[other]
            rank += path_length(rules, play, agent, there.x, there.y, mind.x, mind.y) < steps + (
                other < agent
            )
    return rank


@routine
def steps_from_teammates(rules: PackedRules, play: Play, agent: int, x: int, y: int) -> int:
    """Between a cell and the nearest of them."""
    least = FAR
    for other in rules.movers:
        if is_teammate(rules, play, agent, other):
            least = min(
                least,
                path_length(rules, play, agent, x, y, play.poses[other].x, play.poses[other].y),
            )
    return least


@inline
def _sense_quarry(rules: PackedRules, play: Play, agent: int) -> None:
    mind, own, traits = play.minds[agent], play.poses[agent], rules.agents[agent]
    sensed, at = mind.sensed, (mind.x, mind.y, play.poses[mind.quarry].facing)
    sensed[QUARRY_ACROSS], sensed[QUARRY_DOWN] = offset(rules, mind.x - own.x, mind.y - own.y)
    if traits.senses & FEELS_PATHS:
        sensed[OWN_PATH] = _grade(path_length(rules, play, agent, own.x, own.y, mind.x, mind.y))
        sensed[MATE_PATH] = _grade(steps_from_teammates(rules, play, agent, mind.x, mind.y))
        sensed[RANK] = min(_rank(rules, play, agent), 3)
    if traits.senses & FEELS_SIDES:
        sides = _sides(rules, play, agent, mind.quarry, at, own)
        for other in rules.movers:
            if is_teammate(rules, play, agent, other) and sides & _sides(
                rules, play, agent, mind.quarry, at, play.poses[other]
            ):
                sensed[SAME_SIDE] = 1
    if traits.senses & FEELS_WALLS:
        for side in range(4):
            sensed[EXITS] += ground_at(rules, mind.quarry, at) >> 2 * side + 1 & 1
    if traits.senses & FEELS_SIGHT and not traits.sight:
        sensed[CONTACT] = can_see(rules, 0, own.x, own.y, mind.x, mind.y)


@routine
def _sense(rules: PackedRules, play: Play, agent: int) -> None:
    """A quarry that is unknown counts as far from everybody."""
    mind, own = play.minds[agent], play.poses[agent]
    sensed = mind.sensed
    for slot in range(SLOT_COUNT):
        sensed[slot] = 0
    sensed[OWN_PATH], sensed[MATE_PATH], sensed[CONTACT] = _GRADES, _GRADES, mind.contact
    if rules.agents[agent].senses & FEELS_PATHS:
        sensed[APART] = _grade(steps_from_teammates(rules, play, agent, own.x, own.y))
    for side in range(4):
        sensed[WALL + side] = ~ground_at(rules, agent, place_of(own)) >> 2 * side + 1 & 1
    for signal in range(SIGNALS):
        sensed[SIGNAL + signal] = mind.heard >> signal & 1
    if mind.contact != UNKNOWN:
        _sense_quarry(rules, play, agent)


@routine
def perceive(rules: PackedRules, play: Play) -> None:
    """Comes before anybody chooses, so that all hear the same signals."""
    for agent in rules.movers:
        status = play.status[agent]
        if rules.agents[agent].is_extended and status.is_free:
            look(rules, play, agent)
            listen(rules, play, agent)
            if status.brain == LEARN and not status.wait:
                _sense(rules, play, agent)


@routine
def study_picture(rules: PackedRules, play: Play, agent: int) -> None:
    """Senses a picture that stands in `play.poses`. The agent's mind says what the pieces cannot."""
    mind, own, sight = play.minds[agent], play.poses[agent], rules.agents[agent].sight
    if rules.has_loose_obstacles:
        forget_paths(play)
    if mind.quarry == NONE:
        mind.quarry = nearest_opponent(rules, play, agent, 0)
    mind.x, mind.y = play.poses[mind.quarry].x, play.poses[mind.quarry].y
    if not sight:
        mind.contact = SEEN
    elif not can_see(rules, sight, own.x, own.y, mind.x, mind.y):
        mind.contact = min(mind.contact, REMEMBERED)
    _sense(rules, play, agent)


@routine
def is_pincer(rules: PackedRules, play: Play, poses: Array, prey: int) -> bool:
    """Whether two hunters are close to a prey, and have no side of it in common."""
    at = place_of(poses[prey])
    taken = 0
    for hunter in rules.hunters:
        if (
            path_length(rules, play, hunter, poses[hunter].x, poses[hunter].y, at[0], at[1])
            <= _CLOSING_IN
        ):
            sides = _sides(rules, play, hunter, prey, at, poses[hunter])
            if taken and sides and not sides & taken:
                return True
            taken = taken & sides if taken & sides else taken | sides
    return False
