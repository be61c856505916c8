"""Finds the ways that a player has of beating a team.

The prey's moves are searched from every start, and the cheap tricks are tried besides.
"""

from collections.abc import Callable

import numpy as np

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.escape_search import Effort, packed_for_search, search_escapes
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.model import Scenario, Team, Trick
from xolemas_core.model.loopholes import USUAL_STARTS, Loophole, LoopholeReport
from xolemas_core.model.stakes import leading_prey
from xolemas_core.study.cheap_tricks import brains_tricks, hiding_tricks, simpler_tricks
from xolemas_core.study.loophole_naming import name_loopholes
from xolemas_core.study.trick_trials import Attempt, TrickTrials, Way

_TO_STAY_FREE, _TO_WIN = Effort(20_000, 10, 200_000), Effort(1_000, 1.2, 6_000)
_WITH_SEARCH_MAPS = Effort(5_000, 4, 20_000)
_STARTS_A_ROUND = 128
"""So many are searched at a time. Once as many have a way out, no more ways are kept to name."""


def find_loopholes(
    scenario: Scenario,
    team: Team,
    games: int | None,
    seed: int,
    runner: BatchRunner,
    report: Callable[[float], None] | None = None,
) -> LoopholeReport:
    """Search the starts that `evaluate` plays with this seed. Without chance there is only one.

    `report` is told the share of the starts that is done.
    """
    packed = packed_for_search(scenario, team, runner)
    count = (games or USUAL_STARTS) if packed.scenario.level.has_chance else 1
    trials = TrickTrials(packed, packed.games(stream(seed, StreamPurpose.PLAY), count))
    ways, escaped, won, proven = list[Way](), set[int](), set[int](), set[int]()
    named = 0
    for first in range(0, count, _STARTS_A_ROUND):
        starts = range(first, min(first + _STARTS_A_ROUND, count))
        found, hopeless = _search(trials, starts, runner)
        if len(escaped) < _STARTS_A_ROUND:
            ways, named = ways + found, starts.stop
        escaped.update(way.start for way in found)
        won.update(way.start for way in found if way.is_win)
        proven |= hopeless
        if report:
            report(starts.stop / count)
    # Where others act by chance, a search proves something of one run of luck only.
    sure = 0 if packed.rules.others_use_chance else len(proven - escaped)
    loopholes, kept = name_loopholes(trials, ways, named)
    if loopholes and team != team.flawless:
        flawless = PackedScenario(scenario, team.flawless, runner=runner)
        loopholes = tuple(
            one._replace(is_from_flaws=not _works(flawless, one)) for one in loopholes
        )
    return LoopholeReport(count, len(escaped), len(won), sure, loopholes, kept)


def _works(packed: PackedScenario, loophole: Loophole) -> bool:
    """Return whether a loophole works against another team, with the luck that it had."""
    games = packed.set_games([loophole.way], stream(0, StreamPurpose.PLAY))
    games.seeds[0] = loophole.chance_seed
    return bool(TrickTrials(packed, games).succeed(games, loophole.is_win)[0])


def _search(trials: TrickTrials, starts: range, runner: BatchRunner) -> tuple[list[Way], set[int]]:
    """Return the ways out from some starts, and the starts from which every move was tried."""
    packed, games, wins = trials.packed, trials.games, dict[int, Trick]()
    if packed.scenario.level.prey_wins:
        wins = search_escapes(packed, games, starts, _TO_WIN, runner, must_win=True).tricks
    effort = _WITH_SEARCH_MAPS if packed.rules.has_search_maps else _TO_STAY_FREE
    left = [start for start in starts if start not in wins]
    found = search_escapes(packed, games, left, effort, runner)
    name = leading_prey(packed.scenario.level)[0].name
    attempts = [
        Attempt(start, trick)
        for start in starts
        for trick in simpler_tricks(found.tricks.get(start, Trick(name)))
    ]
    attempts += brains_tricks(trials, starts, name)
    attempts += hiding_tricks(trials, starts, name)
    attempts += (Attempt(*one) for one in (wins | found.tricks).items())
    return trials.that_work(attempts), set(np.flatnonzero(found.is_proven).tolist())
