"""Finds out which hints a team keeps to, and how often each of its SAPs decides."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

import numpy as np

from xolemas_core.game.allocation import joined
from xolemas_core.game.packed_scenario import PackedScenario, turns_traced
from xolemas_core.game.packing import numbers
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import pack_team
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Trace
from xolemas_core.kernels.codes import LEARN, NONE
from xolemas_core.kernels.search.coaching_adherence import measure_adherence
from xolemas_core.learn.training_games import ordinary_games
from xolemas_core.model import Sap, SapCancellation, Scenario, Tactic, Team
from xolemas_core.model.sap import Content
from xolemas_core.model.team_report import CoachingReport, SapReport

_GAMES_WITH_CHANCE = 100


def report_coaching(
    scenario: Scenario, team: Team, most_games: int = _GAMES_WITH_CHANCE
) -> CoachingReport:
    """Return how often each of a team's SAPs decides, and what becomes of its coaching.

    The games are always the same ones, and the drills. One that repeats itself counts up to there.
    """
    scenario, state = scenario.played_by(team), stream(0, StreamPurpose.PLAY)
    packed = PackedScenario(scenario, team)
    count = min(most_games, _GAMES_WITH_CHANCE if scenario.has_varied_games else 1)
    games = joined(
        ordinary_games(packed, state, count), packed.set_games(scenario.coaching.drills, state)
    )
    tally = _Tally(packed, team)
    for game in range(len(games.seeds)):
        trace, result = packed.trace(games.part(slice(game, game + 1)))
        tally.add(trace, turns_traced(result))
    uses = tally.uses()
    saps = (
        SapReport(
            sap,
            number,
            uses.get(sap.content, 0),
            is_bypassed=not scenario.has_varied_games and sap.content not in tally.as_drawn,
            cancellations=tally.cancellations(sap, number),
            has_rules=bool(scenario.rules_for(agent.name)),
        )
        for agent in scenario.agents
        for number, sap in enumerate(scenario.coaching.team.of(agent.name), 1)
    )
    return CoachingReport(len(games.seeds), uses, tuple(saps))


class _Tally:
    """Adds up, over some games, what became of a team's SAPs."""

    def __init__(self, packed: PackedScenario, team: Team) -> None:
        self._rules, scenario = packed.rules, packed.scenario
        self._lists = [scenario.level.saps_for(team, agent.name) for agent in scenario.agents]
        self._coached = {
            name: tuple(takewhile(lambda sap: sap.coached, team.of(name)))
            for name in scenario.level.agents_by_name
        }
        self._coaching = [sap for saps in self._coached.values() for sap in saps]
        self._given = pack_team(scenario, packed.rules, Team(tuple(self._coaching)), is_shared=True)
        self._learners = numbers(scenario, scenario.level.coachable)
        self._counts = np.zeros((len(scenario.agents), packed.longest_list + 1), int)
        self._cancelled: dict[Content, Counter[tuple[int, str]]] = {}
        self.as_drawn: set[Content] = set()

    def add(self, trace: Trace, turns: int) -> None:
        status = trace.status[: turns + 1]
        chose = (
            status["is_free"][:-1] & (status["wait"][:-1] == 0) & (status["decider"][1:] != NONE)
        )
        chose &= status["brain"][1:] == LEARN
        np.add.at(self._counts, (chose.nonzero()[1], status["decider"][1:][chose]), 1)
        adherences = np.zeros(len(self._coaching), records.ADHERENCE)
        measure_adherence(self._rules, trace, turns, self._given, self._learners, adherences)
        for sap, (_, obeyed, overruled, overruler) in zip(
            self._coaching, adherences.tolist(), strict=True
        ):
            if obeyed:
                self.as_drawn.add(sap.content)
            if overruled:
                self._note_cancelled(sap, overruler, "overrules", overruled)
        for agent in self._learners.tolist():
            if coached := tuple(takewhile(lambda sap: sap.coached, self._lists[agent])):
                for sap, undoer in _undone(coached, trace, agent, turns):
                    self._note_cancelled(sap, undoer, "undoes", 1)

    def uses(self) -> dict[Content, int]:
        uses: dict[Content, int] = {}
        for saps, counts in zip(self._lists, self._counts.tolist(), strict=True):
            for sap, count in zip(saps, counts, strict=False):
                uses[sap.content] = uses.get(sap.content, 0) + count
        return uses

    def cancellations(self, sap: Sap, number: int) -> tuple[SapCancellation, ...]:
        found = self._cancelled.get(sap.content, Counter()).most_common()
        return tuple(
            SapCancellation(sap.agent, learned, number, how, times)
            for (learned, how), times in found
        )

    def _note_cancelled(self, sap: Sap, place: int, how: str, times: int) -> None:
        learned = max(place - len(self._coached[sap.agent]), 0) + 1
        self._cancelled.setdefault(sap.content, Counter())[learned, how] += times


def _undone(
    coached: tuple[Sap, ...], trace: Trace, agent: int, turns: int
) -> Iterator[tuple[Sap, int]]:
    """Yield each coached SAP whose move a learned one takes straight back, and its place."""
    status, poses = trace.status[: turns + 1, agent], trace.poses[: turns + 1, agent].tolist()
    chosen = np.flatnonzero(status["is_free"][:-1] & (status["wait"][:-1] == 0)).tolist()
    deciders = status["decider"].tolist()
    for (first, second), (_, end) in pairwise(pairwise([*chosen, turns])):
        taker, undoer = deciders[first + 1], deciders[second + 1]
        is_undone = (
            NONE < taker < len(coached) <= undoer and poses[first] == poses[end] != poses[second]
        )
        # A tactic coaches the aim, not the step.
        if is_undone and not isinstance(coached[taker].action, Tactic):
            yield coached[taker], undoer
