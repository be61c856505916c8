"""Tries a finished team on unseen games, and holds it against its coaching."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from xolemas_core.game.arena import Arena, total, turns_traced
from xolemas_core.game.packing import numbers
from xolemas_core.game.scratch import joined
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.game.teams import pack_team
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import NONE, Trace
from xolemas_core.kernels.fidelity import heed_game
from xolemas_core.model import Appraisal, Cancellation, Sap, Scenario, Tactic, Team
from xolemas_core.study.intervals import rate_interval

UNSEEN_GAMES = 2000
_WATCHED_GAMES = 200


def appraise(
    scenario: Scenario, team: Team, seed: int, slicer: Slicer | None = None, games: int = UNSEEN_GAMES
) -> Appraisal:
    """Each agent's coached SAPs must come first. The unseen games are those of `evaluate` with the same seed."""
    arena = Arena(scenario, team, slicer=slicer, fitness=scenario.settings.measure)
    tried = arena.games(stream(seed, Purpose.PLAY), games if scenario.has_chance else 1)
    if not scenario.has_chance:
        tried = joined(tried, arena.set_games(scenario.drill_starts, 0))
    score, has_chance = total(arena.results(tried), scenario.settings.measure), scenario.has_chance
    lists = {agent.name: team.of(agent.name) for agent in scenario.coachable}
    coaching = Team(tuple(sap for saps in lists.values() for sap in saps if sap.coached))
    counts = Counter(sap.agent for sap in coaching.saps)
    names = [(name, n + 1) for name, count in counts.items() for n in range(count)]
    given, learners = pack_team(scenario, arena.rules, coaching), numbers(scenario, scenario.coachable)
    heeding = np.zeros((min(len(tried.seeds), _WATCHED_GAMES) if names else 1, len(names)), arrays.HEED)
    cancelled: Counter[tuple[str, int, int, str]] = Counter()
    for game, heeds in enumerate(heeding):
        trace, result = arena.trace(tried.part(slice(game, game + 1)))
        heed_game(arena.rules, trace, turns_traced(result), given, learners, heeds)
        for (name, number), heed in zip(names, heeds, strict=True):
            if heed["overruled"]:
                learned = int(heed["overruler"]) - counts[name] + 1
                cancelled[name, learned, number, "overrules"] += int(heed["overruled"])
        for (name, saps), index in zip(lists.items(), learners, strict=True):
            undone = _undone(saps, trace, index, turns_traced(result))
            cancelled.update((name, learned, coached, "undoes") for learned, coached in undone)
    obeyed, overruled = heeding["obeyed"].sum(axis=0), int(heeding["overruled"].sum())
    kept, chances = (obeyed.sum(), obeyed.sum() + overruled) if has_chance else (np.count_nonzero(obeyed), len(names))
    return Appraisal(
        learned_saps=sum(not sap.coached for sap in team.saps),
        score=score,
        interval=rate_interval(score.wins, score.games) if has_chance else None,
        followed=float(kept / chances) if chances else None,
        unplayed=tuple(name for name, times in zip(names, obeyed, strict=True) if not times),
        cancellations=tuple(Cancellation(*key, times) for key, times in cancelled.most_common()),
    )


def _undone(saps: tuple[Sap, ...], trace: Trace, agent: int, turns: int) -> Iterator[tuple[int, int]]:
    """The numbers of a learned and a coached SAP, whenever the one puts its agent back where the other took it from."""
    status, poses = trace.status[: turns + 1, agent], trace.poses[: turns + 1, agent].tolist()
    chosen = np.flatnonzero(status["is_free"][:-1] & (status["wait"][:-1] == 0)).tolist()
    deciders, coached = status["decider"].tolist(), sum(sap.coached for sap in saps)
    for (first, second), (_, end) in pairwise(pairwise([*chosen, turns])):
        if NONE < deciders[first + 1] < coached <= deciders[second + 1] and poses[first] == poses[end] != poses[second]:
            if isinstance(saps[deciders[first + 1]].action, Tactic):  # it is the aim that was coached, not the step
                continue
            yield deciders[second + 1] - coached + 1, deciders[first + 1] + 1
