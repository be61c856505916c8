"""The difficulty dial: gives a team flaws, to set how often it catches or the player wins.

A flaw is a SAP with a reach and a mistaken order, which all the learning hunters share. So it is a
weakness that a player can find and use. Such flaws move the rate in jumps, and what they leave over
is made up by letting the hunters be slow to react. A flaw never outranks a rule, so characters that
go by rules alone only hesitate. Neither may make standing still the way to win.
"""

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import InputError, Scenario, Team
from xolemas_core.model.difficulty import Aim, WeakenedTeam, is_rated_on_varied_games
from xolemas_core.model.opponent_wording import own_games_words, varied_games_words
from xolemas_core.study.confidence_intervals import rate_interval
from xolemas_core.study.dial_games import DialGames
from xolemas_core.study.dial_trials import TOLERANCE, DialTrials, Weakening, caught_share
from xolemas_core.study.flaw_search import find_flaws
from xolemas_core.study.flaw_wording import describe_flaws, describe_hesitation
from xolemas_core.study.hesitation_search import with_hesitation

_SEARCHES, _STANDING_GAMES = 2, 1000
_PRICE_OF_HESITATION = 0.04
"""In the rate: a team that never moves would have to come so much nearer to be preferred."""


def weaken(
    scenario: Scenario,
    team: Team,
    wanted: float,
    seed: int,
    runner: BatchRunner,
    aim: Aim = Aim.CATCHES,
) -> WeakenedTeam:
    """Give a team the flaws that bring the rate of the aim to the one wanted.

    The team's old flaws make way. The rate is then measured on the games of `evaluate` with the
    same seed, unless those are all one game and the hunters learn from varied ones.
    """
    if not scenario.level.learning_hunters:
        raise InputError('flaws are given to a team, so they need a hunter with brain = "learn"')
    trials = DialTrials(scenario, team.flawless, aim, wanted, seed, runner)
    (saps, permille), is_limited = _best_weakening(trials, seed)
    effort = trials.effort
    team, packed = trials.team(saps, permille), trials.packed(saps, permille)
    unseen = DialGames.drawn(
        trials.packed(), stream(seed, StreamPurpose.PLAY), effort.unseen_games, _STANDING_GAMES
    )
    score = total(packed.results(unseen.ordinary))
    games = [
        packed.record(unseen.ordinary.part(slice(game, game + 1)))
        for game in range(effort.described_games * bool(saps))
    ]
    flaws = describe_flaws(scenario, team, games)
    flaws += [describe_hesitation(scenario, permille / 1000)] if permille else []
    is_varied = is_rated_on_varied_games(scenario)
    return WeakenedTeam(
        wanted,
        team,
        tuple(flaws),
        score,
        rate_interval(aim.games_in(scenario.level, score), score.games),
        aim,
        scenario.level,
        (varied_games_words if is_varied else own_games_words)(scenario.level),
        is_varied,
        caught_share(packed, unseen.standing) if len(unseen.standing.seeds) else None,
        is_limited,
    )


def _best_weakening(trials: DialTrials, seed: int) -> tuple[Weakening, bool]:
    """Also whether it was a cheap trick that kept the hunters from being made any slower.

    Good flaws are rare, so a search that leaves the team clearly too strong is made once more.
    """

    def miss(one: Weakening) -> float:
        return abs(trials.rate(*one) - trials.wanted) + _PRICE_OF_HESITATION * one.permille / 1000

    chance = np.random.default_rng(stream(seed, StreamPurpose.FLAWS))
    best, is_limited = Weakening(), False
    for _ in range(_SEARCHES):
        found = find_flaws(trials, chance)
        slowest, is_held_back = with_hesitation(trials, found[-1])
        best, is_limited = min((best, *found, slowest), key=miss), is_limited or is_held_back
        if trials.rate(*best) <= trials.wanted + 2 * TOLERANCE:
            break
    return best, is_limited
