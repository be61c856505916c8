"""Playing the games of a batch."""

from xolemas_core.kernels.arrays import (
    Array,
    GameBatch,
    PackedRules,
    PackedTeams,
    Record,
    Trace,
    Workspace,
)
from xolemas_core.kernels.decide.matching import load_team
from xolemas_core.kernels.jit.decorators import inline, kernel
from xolemas_core.kernels.rules.escapes import begin_searched
from xolemas_core.kernels.rules.game import begin, play_on


@inline
def play_game(
    rules: PackedRules, work: Workspace, games: GameBatch, game: int, trace: Trace, result: Record
) -> None:
    """Play one game from its start with the team that is loaded, as its steering says."""
    result.tried, result.is_proven = 0, False
    if games.steering[game].budget:
        begin_searched(rules, work, games, game, result)
    else:
        begin(rules, work, games, game)
    play_on(rules, work, 0, rules.turns, 0, trace, result)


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

    A result goes to `results[place in that list, game]`. If the batch has room for all of a game's
    moves, those that a search found take the place of its budget.
    """
    for index in range(len(teams)):
        load_team(rules, work, given, learned, teams[index])
        for game in range(len(games.seeds)):
            if work.is_stopped[0]:
                return
            result, first = results[index, game], trace.first
            if first:
                play_on(rules, work, first, rules.turns, trace.fitness[first], trace, result)
            else:
                play_game(rules, work, games, game, trace, result)
            if games.steering[game].budget and games.moves.shape[1] > rules.turns:
                games.steering[game] = work.steering[0]
                for move in range(work.steering[0].length):
                    games.moves[game, move] = work.moves[move]
