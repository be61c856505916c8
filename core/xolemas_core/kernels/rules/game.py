"""Whole games."""

from xolemas_core.kernels.arrays import (
    GameBatch,
    PackedRules,
    Record,
    Trace,
    Workspace,
)
from xolemas_core.kernels.codes import (
    BRAINS,
    CAPTURED,
    CAUGHT,
    ERRAND,
    HUNTERS_WON,
    LAPS,
    MIXED,
    NOBODY_WON,
    NONE,
    OBJECTIVE,
    PREY_WON,
    SEEK,
    STAY,
    UNDECIDED,
)
from xolemas_core.kernels.decide.reflexes import action_taken, unless_bolting
from xolemas_core.kernels.decide.seeking import WHIMS
from xolemas_core.kernels.decide.senses import clear_minds, is_pincer
from xolemas_core.kernels.jit.array_parts import part
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.random_numbers import any_bit, below
from xolemas_core.kernels.rules.loop_detection import earlier_visit, looped_fitness
from xolemas_core.kernels.rules.progress import note_progress, objective_cost
from xolemas_core.kernels.rules.turn import carry_out, choose, commit, distance_sum
from xolemas_core.kernels.world.board import note_board
from xolemas_core.kernels.world.objectives import rewind_items
from xolemas_core.kernels.world.paths import forget_paths
from xolemas_core.model.agent import BRAINS_BY_CHANCE

_BY_CHANCE = sum(1 << BRAINS.index(brain) for brain in BRAINS_BY_CHANCE)
_WATCHED_EVERY = 4
"""In turns: how often a game with minds is checked for a loop. It is a power of two."""


@routine
def _reset_minds(rules: PackedRules, work: Workspace) -> None:
    clear_minds(rules, work)
    for agent in rules.movers:
        status = work.status[agent]
        if status.brain == MIXED:
            mix = rules.agents[agent].mix
            count = LAPS + 1 if mix >> LAPS else SEEK + 1 if mix >> SEEK else CAPTURED
            status.brain = any_bit(work.chance, mix, count)
        if status.brain == SEEK or status.brain == LAPS:
            work.minds[agent].whim = below(work.chance, WHIMS)
        if status.brain == ERRAND:
            work.minds[agent].search_point = below(work.chance, len(rules.search_points))


@inline
def begin(rules: PackedRules, work: Workspace, games: GameBatch, game: int) -> None:
    """Set up one game of a batch, before its first turn."""
    work.chance[0], work.steering[0] = games.seeds[game], games.steering[game]
    stand_in, work.moves_made[0] = games.steering[game].stand_in, 0
    for move in range(min(games.steering[game].length, len(work.moves))):
        work.moves[move] = games.moves[game, move]
    for agent in range(len(work.poses)):
        work.poses[agent] = games.starts[game, agent]
        status, traits = work.status[agent], rules.agents[agent]
        status.brain = stand_in if traits.is_replaced and stand_in != NONE else traits.brain
        status.is_free = True
        status.action = STAY
        work.minds[agent].run_direction = STAY
        status.wait = 0
        status.decider = NONE
        status.order, status.debt = STAY, 0
    if rules.has_minds:
        _reset_minds(rules, work)
    if rules.has_loose_obstacles:
        forget_paths(work)


@inline
def _note(work: Workspace, trace: Trace, turn: int, fitness: int) -> None:
    if len(trace.poses):
        trace.fitness[turn] = fitness
        for agent in range(len(work.poses)):
            trace.poses[turn, agent] = work.poses[agent]
            trace.status[turn, agent] = work.status[agent]
        for agent in range(trace.minds.shape[1]):
            trace.minds[turn, agent] = work.minds[agent]


@routine
def _obey(rules: PackedRules, work: Workspace, agent: int, action: int) -> None:
    """Make an agent do as it is told from outside."""
    # A new mood is only about to begin, and frees the agent to turn back.
    if work.minds[agent].next_mood == work.minds[agent].mood:
        action = action_taken(rules, work, agent, action)
    else:
        action = unless_bolting(rules, work, agent, action)
    commit(rules, work, agent, action, action, NONE)


@inline
def is_ready(work: Workspace, agent: int) -> bool:
    """Return whether an agent chooses in the next turn."""
    return bool(work.status[agent].is_free and not work.status[agent].wait)


@routine
def _prompt(rules: PackedRules, work: Workspace, turn: int) -> None:
    """Give their actions to those that a script, or the game's steering, has one for."""
    for agent in part(rules.movers, 0, len(rules.movers) * (turn < len(work.script))):
        if work.script[turn, agent] != NONE and is_ready(work, agent):
            _obey(rules, work, agent, work.script[turn, agent])
    steering, move = work.steering[0], work.moves_made[0]
    if steering.agent == NONE or not is_ready(work, steering.agent):
        return
    if move == steering.length and steering.lap != NONE:
        move = steering.lap
    if move < steering.length:
        _obey(rules, work, steering.agent, work.moves[move])
        work.moves_made[0] = move + 1


@inline
def _free_prey(rules: PackedRules, work: Workspace) -> int:
    """Return the last of the prey that are still free."""
    last = NONE
    for prey in rules.prey:
        last = prey if work.status[prey].is_free else last
    return last


@inline
def turns_played(result: Record) -> int:
    """Return the turns of a game up to its end, or to where it was cut short."""
    return int(result.turns if result.stuck_at == NONE else result.stuck_at)


@routine
def play_on(
    rules: PackedRules,
    work: Workspace,
    first: int,
    end: int,
    fitness: int,
    trace: Trace,
    result: Record,
) -> None:
    """Plays from the present state, which is that after `first` turns with so much fitness.

    It stops after `end` turns, or when the trace is full. A game that repeats itself is cut short,
    unless all of it is wanted.
    """
    end = min(end, len(trace.poses) - 1) if len(trace.poses) else end
    result.winner, result.reason = NOBODY_WON, UNDECIDED
    result.turns, result.stuck_at, result.is_pincer = end, NONE, False
    is_steered, stand_in = work.steering[0].agent != NONE, work.steering[0].stand_in
    is_by_chance = rules.has_chance or (stand_in != NONE and _BY_CHANCE >> stand_in & 1)
    prey_left, watching = 0, not (is_by_chance or is_steered)
    for prey in rules.prey:
        prey_left += work.status[prey].is_free
    unwatched = (_WATCHED_EVERY - 1) * rules.has_minds
    result.hunters_progress, result.prey_progress = 0.0, 0.0
    if rules.watches_prey:
        rewind_items(rules, work, first)
    _note(work, trace, first, fitness)
    for turn in range(max(first, 0), end):
        if watching:
            work.totals[turn] = fitness
        if watching and not turn & unwatched:
            earlier = earlier_visit(rules, work, first, turn)
            if earlier != NONE:
                result.stuck_at, watching = turn, False
                if not trace.is_whole:
                    fitness = looped_fitness(work.totals, earlier, turn, rules.turns)
                    break
        if rules.notes_boards:
            note_board(rules, work)
        last = _free_prey(rules, work) if rules.finds_paths else NONE
        if (turn < len(work.script)) | is_steered:
            _prompt(rules, work, turn)
        choose(rules, work, turn)
        prey_left, have_prey_won = carry_out(rules, work, prey_left, turn)
        fitness += distance_sum(rules, work)
        _note(work, trace, turn + 1, fitness)
        if rules.has_objectives:
            note_progress(rules, work, result)
        if have_prey_won:
            result.winner, result.reason, result.turns = PREY_WON, OBJECTIVE, turn + 1
            result.prey_progress = 1.0
            break
        if prey_left == 0:
            result.winner, result.reason, result.turns = HUNTERS_WON, CAUGHT, turn + 1
            result.is_pincer = last != NONE and is_pincer(rules, work, work.before, last)
            break
        if work.is_stopped[0]:
            # It ends as a short game, so that whoever reads its trace stays within that.
            result.turns = turn + 1
            break
    result.fitness = fitness
    result.counted_turns = rules.turns if result.winner == PREY_WON else result.turns
    result.hunters_progress = max(result.hunters_progress, 1 - prey_left / len(rules.prey))
    if not rules.objectives.can_prey_win:
        result.prey_progress = (result.turns - (prey_left == 0)) / rules.turns
    result.cost = objective_cost(rules, result) if rules.has_objectives else fitness
