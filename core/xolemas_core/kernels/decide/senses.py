"""The senses: small whole numbers, worked out from a board, that mean the same on any level.

A new sense takes its bit and its slots from the catalogue, and fills them in `sense` or, if it is
about the quarry, in `_sense_quarry`.
"""

import numpy as np

from xolemas_core.kernels.arrays import Array, PackedRules, Record, Workspace
from xolemas_core.kernels.codes import (
    IMMOVABLE,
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
    can_see,
    has_clear_line,
    is_audible,
    listen,
    look,
    nearest_opponent,
)
from xolemas_core.kernels.decide.table_loops import approach_by_spots
from xolemas_core.kernels.jit.array_parts import part
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.jit.integers import take_lowest
from xolemas_core.kernels.world.board import (
    is_board_in_table,
    note_board,
    steps_from_teammates,
    teammates_of,
)
from xolemas_core.kernels.world.bodies import Place, ground_at, offset, place_of, steps_at, wrapped
from xolemas_core.kernels.world.paths import (
    cell_index,
    forget_paths,
    is_in_table,
    path_length,
    spot_at,
)
from xolemas_core.model.catalogue import Sense, reading_slot
from xolemas_core.model.limits import AGENTS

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
_ABSENT = 2**31 - 1
"""The steps of an agent that has been caught."""


def _grade_table() -> Array:
    """Grades begin one step apart, and each is a third longer than the last: far is far."""
    bounds = [0]
    while len(bounds) < _GRADES:
        bounds.append(bounds[-1] + 1 + bounds[-1] // 3)
    return np.searchsorted(bounds, np.arange(bounds[-1] + 2)).astype(np.uint8)


_GRADE_OF = _grade_table()


@inline
def _grade(steps: int) -> int:
    return int(_GRADE_OF[min(steps, len(_GRADE_OF) - 1)])


@routine
def _approach(
    rules: PackedRules, work: Workspace, agent: int, at: Place, steps: int, pose: Record
) -> tuple[int, int]:
    """Return the steps from a place to somebody, and which of some steps there lead towards it."""
    x, y, _ = at
    apart, sides = path_length(rules, work, agent, x, y, pose.x, pose.y), 0
    while steps:
        action, steps = take_lowest(steps)
        next_x, next_y = wrapped(rules, x + STEP_X[action], y + STEP_Y[action])
        sides |= (path_length(rules, work, agent, next_x, next_y, pose.x, pose.y) < apart) << action
    return apart, sides


@routine
def _survey(rules: PackedRules, work: Workspace, agent: int, at: Place) -> None:
    """Fill `work.approaches` for an agent and its teammates. The others of its squad reuse them."""
    mates, quarry = teammates_of(rules, agent), work.minds[agent].quarry
    x, y, facing = at
    if is_board_in_table(rules, work, agent) and is_in_table(rules, quarry, x, y):
        spot = spot_at(rules, x, y)
        for index in range(len(mates) + 1):
            member = mates[index] if index < len(mates) else agent
            approach, comer = work.approaches[member], work.spots[member]
            apart, approach.sides = approach_by_spots(rules, agent, quarry, spot, comer)
            approach.steps_in = approach.steps_out = apart
        return
    steps = steps_at(rules, quarry, x, y, facing) if rules.agents[agent].senses & HAS_SIDES else 0
    for index in range(len(mates) + 1):
        member = mates[index] if index < len(mates) else agent
        approach, pose = work.approaches[member], work.poses[member]
        approach.steps_in, approach.steps_out, approach.sides = _ABSENT, _ABSENT, 0
        if work.status[member].is_free:
            approach.steps_out, approach.sides = _approach(rules, work, agent, at, steps, pose)
            approach.steps_in = path_length(rules, work, agent, pose.x, pose.y, x, y)


@inline
def _sense_team(rules: PackedRules, work: Workspace, agent: int, at: Place) -> None:
    """Of teammates who are equally near the quarry, the earlier in the file is nearer."""
    mind, traits = work.minds[agent], rules.agents[agent]
    subject = (cell_index(rules, at[0], at[1]) * AGENTS + mind.quarry) * AGENTS + traits.squad
    if work.board[0].surveyed != subject:
        work.board[0].surveyed = subject
        _survey(rules, work, agent, at)
    own, nearest, rank, sides = work.approaches[agent], _ABSENT, 0, 0
    for other in teammates_of(rules, agent):
        theirs = work.approaches[other]
        nearest, sides = min(nearest, theirs.steps_out), sides | theirs.sides
        rank += theirs.steps_in < own.steps_in + (other < agent)
    if traits.senses & HAS_SIDES:
        mind.sensed[SAME_SIDE] = sides & own.sides != 0
    if traits.senses & HAS_PATHS:
        mind.sensed[OWN_PATH], mind.sensed[MATE_PATH] = _grade(own.steps_in), _grade(nearest)
        mind.sensed[RANK] = min(rank, 3)


@inline
def _sense_quarry(rules: PackedRules, work: Workspace, agent: int) -> None:
    mind, own, traits = work.minds[agent], work.poses[agent], rules.agents[agent]
    sensed, at = mind.sensed, (mind.x, mind.y, work.poses[mind.quarry].facing)
    sensed[QUARRY_ACROSS], sensed[QUARRY_DOWN] = offset(rules, mind.x - own.x, mind.y - own.y)
    if traits.senses & (HAS_PATHS | HAS_SIDES):
        _sense_team(rules, work, agent, at)
    if traits.senses & HAS_WALLS:
        ways = ground_at(rules, mind.quarry, at)
        sensed[EXITS] = (ways >> 1 & 1) + (ways >> 3 & 1) + (ways >> 5 & 1) + (ways >> 7 & 1)
    if traits.senses & HAS_SIGHT and not traits.sight:
        sensed[CONTACT] = has_clear_line(rules, work, own.x, own.y, mind.x, mind.y)


@routine
def sense(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Fill in what an agent senses on the present board. An unknown quarry is far from all."""
    mind, own = work.minds[agent], work.poses[agent]
    sensed, ways = mind.sensed, work.ways[agent]
    for slot in range(SLOT_COUNT):
        sensed[slot] = 0
    sensed[OWN_PATH], sensed[MATE_PATH], sensed[CONTACT] = _GRADES, _GRADES, mind.contact
    if rules.agents[agent].senses & HAS_PATHS:
        sensed[APART] = _grade(steps_from_teammates(rules, work, agent, own.x, own.y))
    sensed[WALL], sensed[WALL + 1] = ~ways >> 1 & 1, ~ways >> 3 & 1
    sensed[WALL + 2], sensed[WALL + 3] = ~ways >> 5 & 1, ~ways >> 7 & 1
    for signal in range(SIGNALS if mind.heard else 0):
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
    """Let all agents look and listen before any chooses, so all hear the same signals."""
    for agent in rules.thinkers:
        if work.status[agent].is_free:
            look(rules, work, agent)
            work.minds[agent].rule = NONE
            _update_mood(rules, work, agent)
    for agent in part(rules.thinkers, 0, len(rules.thinkers) * rules.has_signals):
        if work.status[agent].is_free:
            listen(rules, work, agent)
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
        mind.comes_out_for = mind.yields_to = mind.goes_round = mind.wary_of = NONE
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
    note_board(rules, work)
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
    sense(rules, work, agent)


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
            steps = steps_at(rules, prey, at[0], at[1], at[2])
            sides = _approach(rules, work, hunter, at, steps, poses[hunter])[1]
            if taken and sides and not sides & taken:
                return True
            taken = taken & sides if taken & sides else taken | sides
    return False
