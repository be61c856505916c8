"""Whole games."""

from xolemas_core.kernels.arrays import (
    Array,
    GameBatch,
    PackedRules,
    PackedTeams,
    Record,
    Trace,
    Workspace,
)
from xolemas_core.kernels.codes import (
    CAPTURED,
    CAUGHT,
    ERRAND,
    FLEE,
    HUNTERS_WON,
    LEARN,
    MIXED,
    NOBODY_WON,
    NONE,
    OBJECTIVE,
    PREY,
    PREY_WON,
    SEEK,
    STAY,
    UNDECIDED,
)
from xolemas_core.kernels.decide.matching import load_team
from xolemas_core.kernels.decide.reflexes import action_taken, unless_bolting
from xolemas_core.kernels.decide.seeking import WHIMS
from xolemas_core.kernels.decide.senses import clear_minds, is_pincer
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.random_numbers import any_bit, below
from xolemas_core.kernels.rules.loop_detection import earlier_visit, looped_fitness
from xolemas_core.kernels.rules.progress import note_progress, objective_cost
from xolemas_core.kernels.rules.turn import carry_out, choose, commit, distance_sum
from xolemas_core.kernels.world.board import note_board
from xolemas_core.kernels.world.objectives import rewind_items
from xolemas_core.kernels.world.paths import forget_paths

_WATCHED_EVERY = 4
"""In turns: how often a game with minds is checked for a loop. It is a power of two."""


@routine
def _reset_minds(rules: PackedRules, work: Workspace) -> None:
    clear_minds(rules, work)
    for agent in rules.movers:
        status = work.status[agent]
        if status.brain == MIXED:
            mix = rules.agents[agent].mix
            status.brain = any_bit(work.chance, mix, SEEK + 1 if mix >> SEEK else CAPTURED)
        if status.brain == SEEK:
            work.minds[agent].whim = below(work.chance, WHIMS)
        if status.brain == ERRAND:
            work.minds[agent].search_point = below(work.chance, len(rules.search_points))


@inline
def begin(rules: PackedRules, work: Workspace, games: GameBatch, game: int) -> None:
    """Set up one game of a batch, before its first turn."""
    work.chance[0] = games.seeds[game]
    for agent in range(len(work.poses)):
        work.poses[agent] = games.starts[game, agent]
        status, traits = work.status[agent], rules.agents[agent]
        stands_in = games.is_sparring[game] and traits.role == PREY and traits.brain == LEARN
        status.brain = FLEE if stands_in else traits.brain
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


@inline
def _prompt(rules: PackedRules, work: Workspace, turn: int) -> None:
    for agent in rules.movers:
        status, action = work.status[agent], work.script[turn, agent]
        if action != NONE and status.is_free and not status.wait:
            # A new mood is only about to begin, and frees the agent to turn back.
            if work.minds[agent].next_mood == work.minds[agent].mood:
                action = action_taken(rules, work, agent, action)
            else:
                action = unless_bolting(rules, work, agent, action)
            commit(rules, work, agent, action, action, NONE)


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
    rules: PackedRules, work: Workspace, first: int, fitness: int, trace: Trace, result: Record
) -> None:
    """Plays from the present state, which is that after `first` turns with so much fitness.

    A game that repeats itself is cut short, unless all of it is wanted.
    """
    end = min(rules.turns, len(trace.poses) - 1) if len(trace.poses) else rules.turns
    result.winner, result.reason = NOBODY_WON, UNDECIDED
    result.turns, result.stuck_at, result.is_pincer = end, NONE, False
    prey_left, watching = 0, not rules.has_chance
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
        last = NONE
        if rules.finds_paths:
            note_board(rules, work)
            last = _free_prey(rules, work)
        if turn < len(work.script):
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


@kernel
def play_games(
    rules: PackedRules,
    work: Workspace,
    given: PackedTeams,
    learned: PackedTeams,
    teams: Array,
    games: GameBatch,
    trace: Trace,
    results: Array,
) -> None:
    """Play every game with each of the learned teams listed.

    A result goes to `results[place in that list, game]`.
    """
    for index in range(len(teams)):
        load_team(rules, work, given, learned, teams[index])
        for game in range(len(games.seeds)):
            if work.is_stopped[0]:
                return
            if not trace.first:
                begin(rules, work, games, game)
            fitness = trace.fitness[trace.first] if trace.first else 0
            play_on(rules, work, trace.first, fitness, trace, results[index, game])
