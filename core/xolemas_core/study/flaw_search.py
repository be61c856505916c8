"""Looks for the flaws that bring a team nearest to a rate, with as little hesitation as it can.

A flaw is refused if hunters stall by it, or if it rewards standing still or stepping to and fro.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from xolemas_core.game.result_reading import hunters_won
from xolemas_core.game.team_packing import empty_teams, pack_team
from xolemas_core.kernels.arrays import PackedTeams
from xolemas_core.model import Sap, Team
from xolemas_core.study.dial_games import stalled_share
from xolemas_core.study.dial_trials import TOLERANCE, DialTrials, Weakening
from xolemas_core.study.flaw_ideas import Flaw, FlawIdeas
from xolemas_core.study.held_games import are_held

_HESITATIONS = 0, 250, 600
"""In turns of a thousand. Flaws are looked for at each in turn, until they are enough."""
_MOST_FLAWS, _SAMPLE_GAMES = 2, 16
_SHORTLIST, _PARENTS = 6, 3
_FINALISTS, _FINALS = 3, 3
"""If none of so many will do, the next get their turn."""
_MOST_STALLED = 0.05
"""Of the hunters' time, beyond what they spend on the spot without flaws."""

_UNFIT = 1.0
"""The price of a fault that rules a candidate out. No rate misses by as much."""

_Flaws = tuple[Flaw, ...]


class _Look(NamedTuple):
    """How many games a candidate plays: for its rate, against a pacing prey, and for stalls."""

    ordinary: int
    pacing: int
    watched: int


_GLANCE, _SECOND_LOOK, _LAST_LOOK = _Look(20, 8, 3), _Look(64, 32, 12), _Look(240, 80, 48)


def find_flaws(trials: DialTrials, chance: np.random.Generator) -> list[Weakening]:
    """Return the best flaws at ever more hesitation, until the rate is reached or none help.

    The first has none. A later one need not have the lower rate, since hesitation also breaks the
    loops that hunters run in.
    """
    ideas = FlawIdeas(trials.scenario, trials.flawless, trials.stakes, chance)
    best: _Flaws = ()
    found, enough = [Weakening()], trials.wanted + TOLERANCE
    # A wrong step does no more for slow hunters than for quick ones.
    hesitations = _HESITATIONS if trials.has_tactics else _HESITATIONS[:1]
    # In a game that is always the same, a SAP loses all games or none.
    for permille in hesitations if ideas.has_any and trials.scenario.has_varied_games else ():
        flaws = found[-1].flaws
        if trials.rate(*found[-1]) <= enough:
            break
        rate = trials.rate(flaws, permille, _LAST_LOOK.ordinary)
        if rate <= enough or not trials.withstands_tricks((), permille):
            break
        if better := _Search(trials, ideas, chance, permille, rate).improved(best):
            best = better
            found.append(Weakening(_saps(ideas, best), permille))
    return found


def _saps(ideas: FlawIdeas, flaws: Iterable[Flaw]) -> tuple[Sap, ...]:
    return tuple(sap for flaw in flaws for sap in ideas.saps(flaw))


def _ranked(misses: dict[_Flaws, float]) -> list[_Flaws]:
    return sorted(misses, key=misses.__getitem__)


class _Search:
    """Breeds flaws for hunters that let a fixed share of their turns go by, to better a rate."""

    def __init__(
        self,
        trials: DialTrials,
        ideas: FlawIdeas,
        chance: np.random.Generator,
        permille: int,
        rate: float,
    ) -> None:
        self._trials, self._ideas, self._chance = trials, ideas, chance
        self._permille, self._rate = permille, rate
        self._packed = packed = trials.packed(permille=permille, room=_MOST_FLAWS)
        games = trials.games.ordinary.part(slice(4 * _SAMPLE_GAMES))
        won = np.flatnonzero(are_held(trials.stakes, packed.results(games)))
        self._samples = [packed.record(games.part(slice(n, n + 1))) for n in won[:_SAMPLE_GAMES]]
        self._stalled_share = cache(self._measure_stalls)

    def improved(self, best: _Flaws) -> _Flaws:
        """Return sound flaws that come nearer to the rate than the best so far, or else none."""
        bred = self._bred(best) if self._samples else []
        for first in range(0, _FINALISTS * _FINALS, _FINALISTS):
            misses = self._misses(bred[first : first + _FINALISTS], _LAST_LOOK)
            for flaws in _ranked(misses):
                if misses[flaws] < _UNFIT and self._will_do(flaws):
                    return flaws
        return ()

    def _bred(self, best: _Flaws) -> list[_Flaws]:
        """Return the flaws that earned a second look, the best first."""
        misses: dict[_Flaws, float] = {}
        for size in self._trials.effort.broods:
            parents = _ranked(misses)[:_PARENTS] or [best, (), ()]
            children = (self._child(parents[n % len(parents)]) for n in range(size))
            brood = [one for one in dict.fromkeys(children) if one not in misses]
            shortlist = _ranked(self._misses(brood, _GLANCE))[:_SHORTLIST]
            misses |= self._misses(shortlist, _SECOND_LOOK)
        return [flaws for flaws in _ranked(misses) if misses[flaws] < _UNFIT]

    def _child(self, parent: _Flaws) -> _Flaws:
        if not parent or (len(parent) < _MOST_FLAWS and not self._chance.integers(4)):
            return *parent, self._ideas.new(self._samples)
        place = int(self._chance.integers(len(parent)))
        varied = self._ideas.varied(parent[place], self._samples)
        return *parent[:place], varied, *parent[place + 1 :]

    def _misses(self, candidates: list[_Flaws], look: _Look) -> dict[_Flaws, float]:
        """Return how badly each candidate misses the rate, with a price on all that is unsound.

        Hesitation can lower a rate, but nothing raises it again. Flaws that change nothing are no
        use, and one is easier to read than two.
        """
        if not candidates:
            return {}
        trials, teams = self._trials, self._teams(candidates)
        ordinary, pacing = trials.games.ordinary, trials.games.pacing.part(slice(look.pacing))
        rates = trials.rates(self._packed.contest(teams, ordinary.part(slice(look.ordinary))))
        misses = np.maximum(rates - trials.wanted, 2 * (trials.wanted - rates))
        misses += _UNFIT * (rates >= self._rate) + TOLERANCE * np.array([*map(len, candidates)])
        if len(pacing.seeds):
            caught = hunters_won(self._packed.contest(teams, pacing)).mean(axis=1)
            misses += _UNFIT * (caught < trials.least_pacing) + (1 - caught) / 2
        for index in np.flatnonzero(misses < _UNFIT):
            stalled = max(self._added_stalls(candidates[index], look.watched), 0)
            misses[index] += _UNFIT * (stalled > _MOST_STALLED) + stalled
        return dict(zip(candidates, misses.tolist(), strict=True))

    def _will_do(self, flaws: _Flaws) -> bool:
        trials, saps = self._trials, _saps(self._ideas, flaws)
        least, most = trials.wanted - TOLERANCE, self._rate - TOLERANCE
        return (
            trials.withstands_tricks(saps, self._permille)
            and least <= trials.rate(saps, self._permille) < most
        )

    def _added_stalls(self, flaws: _Flaws, games: int) -> float:
        return self._stalled_share(flaws, games) - self._stalled_share((), games)

    def _measure_stalls(self, flaws: _Flaws, games: int) -> float:
        teams = self._teams([flaws]) if flaws else None
        return stalled_share(self._packed, self._trials.games.ordinary.part(slice(games)), teams)

    def _teams(self, candidates: Sequence[_Flaws]) -> PackedTeams:
        """Each candidate's SAPs, as the lists that follow the team's own."""
        scenario, rules = self._trials.scenario, self._packed.rules
        saps = [_saps(self._ideas, flaws) for flaws in candidates]
        together = pack_team(scenario, rules, Team(sum(saps, ())), self._packed.workspaces[0])
        teams = empty_teams(rules, together.pool, len(candidates), _MOST_FLAWS)
        for number, agent in enumerate(scenario.agents):
            rows = [row for row, own in enumerate(saps) for sap in own if sap.agent == agent.name]
            for row, place in zip(rows, together.lists[0, number], strict=False):
                teams.lists[row, number, teams.counts[row, number]] = place
                teams.counts[row, number] += 1
        return teams
