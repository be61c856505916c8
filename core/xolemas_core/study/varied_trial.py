"""Tries a team on varied games that learning never saw, and against the cheap tricks."""

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.kernels.codes import BRAINS
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.model import CHEAP_TRICKS, Level, Opponents, Scenario, Team
from xolemas_core.model.readiness import VariedTrial, WinningTrick, for_a_player, needs_training
from xolemas_core.model.stakes import has_long_games
from xolemas_core.study.confidence_intervals import rate_interval

GAMES = 500
_GAMES_A_TRICK = 100
_GAMES_IN_PASSING, _FEWEST_IN_PASSING = 200, 20
_MOVES_IN_PASSING, _CELLS_IN_PASSING = 500_000, 128 * 128
"""Nobody asked for the trial of a team that knows one game, so it must take no more than a moment.

Varied prey need path distances, which take long to prepare on a larger map.
"""
_MANY_GAMES = 0.25
"""A share. A trick that wins so often is one that players will find."""


def varied_trial(
    scenario: Scenario,
    team: Team,
    seed: int,
    runner: BatchRunner | None = None,
    most_games: int = GAMES,
) -> VariedTrial | None:
    """Try a team if its scenario learns on varied games, or briefly if it knows only one game."""
    level = scenario.level
    if is_asked := scenario.opponents is not Opponents.SCENARIO:
        count = GAMES // 4 if has_long_games(level) else GAMES
    elif needs_training(scenario, team):
        if not (count := _games_in_passing(level)):
            return None
    else:
        return None
    packed = PackedScenario(for_a_player(scenario), team, runner=runner)
    games = ordinary_games(packed, stream(seed, StreamPurpose.PLAY), min(count, most_games))
    score, tricks = total(packed.results(games)), []
    for brain in CHEAP_TRICKS if is_asked and scenario.practises_tricks else ():
        some = games.part(slice(_GAMES_A_TRICK))
        some.steering["stand_in"] = BRAINS.index(brain)
        tricks.append((brain, total(packed.results(some))))
    return VariedTrial(
        score,
        rate_interval(score.wins, score.games),
        rate_interval(score.prey_wins, score.games),
        tuple(tricks),
    )


def winning_trick(
    scenario: Scenario, team: Team, seed: int, runner: BatchRunner | None = None
) -> WinningTrick | None:
    """Return the cheap trick that beats a team most often, if one does so in many games.

    The scenario's own starts are tried apart: they are few of the varied games, but a player
    begins there every time.
    """
    varied, count = for_a_player(scenario), _games_in_passing(scenario.level) // 4
    if not (count and varied.practises_tricks and scenario.level.learning_hunters):
        return None
    packed, tried = PackedScenario(varied, team, runner=runner), []
    for anywhere in (False, True):
        games = packed.games(stream(seed, StreamPurpose.PLAY), count, anywhere)
        for brain in CHEAP_TRICKS:
            games.steering["stand_in"] = BRAINS.index(brain)
            tried.append(WinningTrick(brain, 1 - total(packed.results(games)).rate, anywhere))
    best = max(tried, key=lambda trick: trick.free)
    return best if best.free >= _MANY_GAMES else None


def _games_in_passing(level: Level) -> int:
    """Return how many games take a moment, or 0 if they are too few to tell anything."""
    moves = level.turns * max(sum(agent.can_move for agent in level.agents), 1)
    count = min(_MOVES_IN_PASSING // moves, _GAMES_IN_PASSING)
    is_small = level.world.width * level.world.height <= _CELLS_IN_PASSING
    return count if is_small and count >= _FEWEST_IN_PASSING else 0
