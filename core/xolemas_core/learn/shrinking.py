"""Cuts a team down to the learned SAPs that it needs, so that a person can read it."""

from dataclasses import replace

import numpy as np

from xolemas_core.game.allocation import new_decision_log
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import pack_team, unpack_learned
from xolemas_core.kernels.search.hill_climbing import SHRINK, improve
from xolemas_core.learn.guided_search import LearningSide, new_climb, sides
from xolemas_core.model import LearnerKind, Scenario, Team

_GAMES_A_TRAINING_GAME = 4
_TURNS_A_SAP_MUST_SAVE = 0.03
"""In the mean game, when there is chance. Over all the games that is still less than one catch."""


def shrink(scenario: Scenario, team: Team, seed: int, fixed: Team | None = None) -> Team:
    """Return a team without the learned SAPs that it can spare.

    Teams of the paper's learner stay as they are.
    """
    scenario = scenario.played_by(team)
    if scenario.settings.learner is not LearnerKind.GUIDED:
        return team
    for side in sides(scenario, fixed or Team()):
        team = _shrink_side(side, team, stream(seed, StreamPurpose.SHRINKING))
    return team


def _shrink_side(side: LearningSide, team: Team, state: int) -> Team:
    scenario, names = side.scenario, [agent.name for agent in side.owners]
    given = replace(
        team, saps=tuple(sap for sap in team.saps if sap.coached or sap.agent not in names)
    )
    learned = Team(tuple(sap for sap in team.saps if not sap.coached and sap.agent in names))
    packed = side.packed(given, team.weights, room=len(learned.saps))
    games = side.games(
        packed,
        state,
        scenario.games_per_fitness * _GAMES_A_TRAINING_GAME if scenario.has_varied_games else 1,
    )
    context, count = side.context(packed, games), len(games.seeds)
    if scenario.has_varied_games:
        price = min(_TURNS_A_SAP_MUST_SAVE * count, scenario.level.turns)
        context = context._replace(cost_weights=context.cost_weights._replace(sap=float(price)))
    teams = pack_team(scenario, packed.rules, learned)
    teams = teams._replace(
        lists=np.repeat(teams.lists, 2, axis=0), counts=np.repeat(teams.counts, 2, axis=0)
    )
    log = new_decision_log(packed.rules, side.learners, count, scenario.level.turns)
    climb = new_climb(teams, 0, 1, log, count)
    BatchRunner().run(1, lambda *_: improve(packed.rules, context, climb, SHRINK), [context.work])
    return replace(given, saps=given.saps + unpack_learned(scenario, teams, 0))
