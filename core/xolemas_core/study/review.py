"""Holds a team against the coaching, the plays and the drills."""

from collections.abc import Iterator

import numpy as np

from xolemas_core.game.arena import Arena, turns_traced
from xolemas_core.game.courses import share_of_play
from xolemas_core.game.play import try_drills
from xolemas_core.game.scratch import joined
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.game.weighing import Scales
from xolemas_core.kernels.arrays import LEARN, NONE
from xolemas_core.model import Scenario, Team
from xolemas_core.model.findings import Caution, Review
from xolemas_core.model.sap import Content
from xolemas_core.study.appraisal import appraise

_GAMES_WITH_CHANCE = 100

_Uses = dict[Content, int]


def review(scenario: Scenario, team: Team, slicer: Slicer) -> Review:
    arena, state = Arena(scenario, team), stream(0, Purpose.PLAY)
    games, uses = _count_uses(arena, team, slicer)
    cautions = {caution.sap.id: caution for caution in _unused(scenario, uses)}
    # A later caution explains more, so it replaces an earlier one.
    cautions |= {caution.sap.id: caution for caution in (*_cancelled(scenario, team), *_contradictory(scenario))}
    return Review(
        games=games,
        uses=uses,
        cautions=tuple(cautions[sap.id] for sap in scenario.coaching if sap.id in cautions),
        walked={play.name: share_of_play(arena, play, state) for play in scenario.active_plays},
        drills=dict(zip((drill.name for drill in scenario.drills), try_drills(scenario, team), strict=True)),
    )


def _count_uses(arena: Arena, team: Team, slicer: Slicer) -> tuple[int, _Uses]:
    """A game that repeats itself counts up to there."""
    scenario, state = arena.scenario, stream(0, Purpose.PLAY)
    ordinary = arena.games(state, _GAMES_WITH_CHANCE if scenario.has_chance else 1)
    games = joined(ordinary, arena.set_games(scenario.drill_starts, state))
    counts = np.zeros((len(scenario.agents), arena.longest_list + 1), int)
    for game in range(len(games.seeds)):
        trace, result = arena.trace(games.part(slice(game, game + 1)))
        status = trace.status[: turns_traced(result) + 1]
        chose = status["is_free"][:-1] & (status["wait"][:-1] == 0) & (status["decider"][1:] != NONE)
        chose &= status["brain"][1:] == LEARN
        np.add.at(counts, (chose.nonzero()[1], status["decider"][1:][chose]), 1)
        slicer.between(game)
    uses: _Uses = {}
    for agent, own in zip(scenario.agents, counts.tolist(), strict=True):
        for sap, count in zip(team.of(agent.name), own, strict=False):
            uses[sap.content] = uses.get(sap.content, 0) + count
    return len(games.seeds), uses


def _unused(scenario: Scenario, uses: _Uses) -> Iterator[Caution]:
    for sap in scenario.coaching:
        if uses.get(sap.content) == 0:
            yield Caution(sap, "unused", "never decides: its situation does not come up, or another SAP is nearer")


def _cancelled(scenario: Scenario, team: Team) -> Iterator[Caution]:
    if team.learned and scenario.coaching and team == team.under(scenario.coaching):
        for agent, learned, coached, how, _ in appraise(scenario, team, 0, games=_GAMES_WITH_CHANCE).cancellations:
            text = f"is cancelled: learned SAP {learned} {how} it. Resume learning, or delete that one"
            yield Caution(scenario.coached_team.of(agent)[coached - 1], "cancelled", text)


def _contradictory(scenario: Scenario) -> Iterator[Caution]:
    for agent in scenario.coachable:
        if saps := scenario.coached_team.of(agent.name):
            scales = Scales(scenario, scenario.coached_team, agent.name)
            deciders = scales.decide(scales.boards([sap.situation for sap in saps])).deciders.tolist()
            for sap, place in zip(saps, deciders, strict=True):
                if saps[place].order != sap.order:
                    text = f"contradicts SAP {place + 1}, which wins even in this very situation"
                    yield Caution(sap, "contradictory", text)
