"""Whole games."""

from xolemas_core.kernels.arrays import (
    CAPTURED,
    ERRAND,
    FLEE,
    LEARN,
    MIXED,
    NONE,
    PREY,
    SIGNAL_SHIFT,
    STAY,
    UNKNOWN,
    Array,
    GameBatch,
    PackedRules,
    PackedTeams,
    Play,
    Record,
    Trace,
)
from xolemas_core.kernels.decide.matching import field_team
from xolemas_core.kernels.decide.senses import is_pincer
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.random_numbers import any_bit, below
from xolemas_core.kernels.rules.turn import carry_out, choose, commit, distance_sum
from xolemas_core.kernels.world.paths import forget_paths


@routine
def _wake(rules: PackedRules, play: Play) -> None:
    for agent in rules.movers:
        status, mind = play.status[agent], play.minds[agent]
        if status.brain == MIXED:
            status.brain = any_bit(play.chance, rules.agents[agent].mix, CAPTURED)
        mind.quarry, mind.x, mind.y, mind.contact, mind.age, mind.heard = NONE, 0, 0, UNKNOWN, 0, 0
        mind.run = 0
        mind.goal = (
            below(play.chance, len(rules.rounds))
            if status.brain == ERRAND
            else agent % len(rules.rounds)
        )


@inline
def begin(rules: PackedRules, play: Play, games: GameBatch, game: int) -> None:
    play.chance[0] = games.seeds[game]
    for agent in range(len(play.poses)):
        play.poses[agent] = games.starts[game, agent]
        status, traits = play.status[agent], rules.agents[agent]
        stands_in = games.is_sparring[game] and traits.role == PREY and traits.brain == LEARN
        status.brain = FLEE if stands_in else traits.brain
        status.is_free, status.action, status.heading, status.wait, status.decider = (
            True,
            STAY,
            STAY,
            0,
            NONE,
        )
        status.order, status.debt = STAY, 0
    if rules.has_minds:
        _wake(rules, play)
    if rules.has_loose_obstacles:
        forget_paths(play)


@routine
def _note_minds(rules: PackedRules, play: Play, turn: int) -> None:
    for index in range(len(rules.movers)):
        mind, status = play.minds[rules.movers[index]], play.status[rules.movers[index]]
        memory = (
            (mind.x & 0xFFF) | (mind.y & 0xFFF) << 12 | (mind.quarry & 0xFF) << 24 | mind.age << 32
        )
        habit = mind.goal | status.debt << 4 | status.order >> SIGNAL_SHIFT << 11
        play.history[turn, len(rules.movers) + index] = memory | habit << 47


@inline
def _earlier_visit(rules: PackedRules, play: Play, first: int, turn: int) -> int:
    """Notes the whole state of a game without chance. Returns an earlier turn that had the same state, or NONE."""
    digest = 0
    for index in range(len(rules.movers)):
        pose, status = play.poses[rules.movers[index]], play.status[rules.movers[index]]
        pending = (status.wait << 4 | status.action) if status.wait else 0
        state = (
            (pose.x & 0x7FFFF) | (pose.y & 0x7FFFF) << 19 | (pose.facing & 3) << 38 | pending << 40
        )
        play.history[turn, index] = state if status.is_free else NONE
        digest = (digest + play.history[turn, index]) * 0x2545F4914F6CDD1D
    if rules.has_minds:
        _note_minds(rules, play, turn)
        for index in range(len(rules.movers), play.history.shape[1]):
            digest = (digest + play.history[turn, index]) * 0x2545F4914F6CDD1D
    slot = digest >> 40 & (len(play.visits) - 1)
    earlier: int = play.visits[slot]
    play.visits[slot] = turn
    if not first <= earlier < turn:
        return NONE
    for index in range(play.history.shape[1]):
        if play.history[earlier, index] != play.history[turn, index]:
            return NONE
    return earlier


@inline
def _looped_fitness(totals: Array, first: int, again: int, turns: int) -> int:
    """The fitness after all the turns, of a game whose state at `first` came back at `again`."""
    rounds, rest = divmod(turns - first, again - first)
    return int(rounds * (totals[again] - totals[first]) + totals[first + rest])


@inline
def _note(play: Play, trace: Trace, turn: int, fitness: int) -> None:
    if len(trace.poses):
        trace.fitness[turn] = fitness
        for agent in range(len(play.poses)):
            trace.poses[turn, agent] = play.poses[agent]
            trace.status[turn, agent] = play.status[agent]
        for agent in range(trace.minds.shape[1]):
            trace.minds[turn, agent] = play.minds[agent]


@inline
def _prompt(rules: PackedRules, play: Play, turn: int) -> None:
    for agent in rules.movers:
        status, action = play.status[agent], play.script[turn, agent]
        if action != NONE and status.is_free and not status.wait:
            commit(rules, play, agent, action, action, NONE)


@routine
def _note_board(rules: PackedRules, play: Play) -> int:
    """Returns a prey that is still free on it."""
    last = NONE
    for agent in range(len(play.poses)):
        play.before[agent] = play.poses[agent]
        last = agent if rules.agents[agent].role == PREY and play.status[agent].is_free else last
    return last


@inline
def turns_played(result: Record) -> int:
    """Up to the end, or to where the game was cut short."""
    return int(result.turns if result.stuck_at == NONE else result.stuck_at)


@routine
def play_on(
    rules: PackedRules, play: Play, first: int, fitness: int, trace: Trace, result: Record
) -> None:
    """Plays from the present state, which is that after `first` turns with so much fitness.

    A game that repeats itself is cut short, unless all of it is wanted.
    """
    end = min(rules.turns, len(trace.poses) - 1) if len(trace.poses) else rules.turns
    result.caught, result.turns, result.stuck_at, result.is_pincer = False, end, NONE, False
    prey_left, watching = 0, not rules.has_chance
    for prey in rules.prey:
        prey_left += play.status[prey].is_free
    _note(play, trace, first, fitness)
    for turn in range(max(first, 0), end):
        if watching:
            play.totals[turn] = fitness
            earlier = _earlier_visit(rules, play, first, turn)
            if earlier != NONE:
                result.stuck_at, watching = turn, False
                if not trace.is_whole:
                    fitness = _looped_fitness(play.totals, earlier, turn, rules.turns)
                    break
        if turn < len(play.script):
            _prompt(rules, play, turn)
        choose(rules, play)
        last = _note_board(rules, play) if rules.finds_paths else NONE
        prey_left = carry_out(rules, play, prey_left)
        fitness += distance_sum(rules, play)
        _note(play, trace, turn + 1, fitness)
        if prey_left == 0:
            result.caught, result.turns = True, turn + 1
            result.is_pincer = last != NONE and is_pincer(rules, play, play.before, last)
            break
        if play.is_stopped[
            0
        ]:  # it ends as a short game, so that whoever reads its trace stays within that
            result.turns = turn + 1
            break
    result.fitness = fitness


@kernel
def play_games(
    rules: PackedRules,
    play: Play,
    given: PackedTeams,
    learned: PackedTeams,
    teams: Array,
    games: GameBatch,
    trace: Trace,
    results: Array,
) -> None:
    """Plays every game with each of the learned teams listed, into `results[place in that list, game]`."""
    for index in range(len(teams)):
        field_team(rules, play, given, learned, teams[index])
        for game in range(len(games.seeds)):
            if play.is_stopped[0]:
                return
            if not trace.first:
                begin(rules, play, games, game)
            fitness = trace.fitness[trace.first] if trace.first else 0
            play_on(rules, play, trace.first, fitness, trace, results[index, game])
