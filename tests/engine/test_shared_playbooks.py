"""Agents that are like another decide by its SAPs, and learn with it."""

from dataclasses import replace

import pytest

from tests.mazes import WISE, all_do, board, braided, maze
from tests.runs import learned, standing
from tests.scenarios import build, hunter, prey
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.learn.learner import resume_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.model import LearnerKind, Sap, Tactic, Team

ROWS = braided(2, 8, 6, 0.4)


def horde(hunters, **settings):
    scenario = maze(ROWS, hunters, turns=80)
    first, *others, quarry = scenario.agents
    agents = first, *(replace(other, like=first.name) for other in others), quarry
    settings = replace(scenario.settings, population=10, survivors=2, games=24, **settings)
    return replace(scenario.with_level(agents=agents), settings=settings)


def test_a_horde_plays_one_playbook_as_if_each_had_its_own_copy():
    apart = maze(ROWS, 5, turns=80)
    copies = all_do(apart, Tactic.CUT_OFF)
    assert evaluate(horde(5), Team(copies.saps[:1]), 50) == evaluate(apart, copies, 50)


def test_in_a_shared_sap_the_two_change_places():
    senses = {"senses": ["offsets"], "weights": {"prey": 0}}
    agents = hunter([0, 0], "a", **WISE | senses), hunter([8, 0], "b", like="a"), prey([4, 5])
    scenario = build(*agents, turns=1)
    saps = (
        Sap("a", board(a=(0, 0), b=(8, 0), prey=(4, 5)), Tactic.WAIT),
        Sap("a", board(a=(8, 0), b=(0, 0), prey=(4, 5)), Tactic.FOLLOW, target="b"),
    )
    game = play(scenario, Team(saps))
    assert game.deciders[0] == {"a": 0, "b": 1}
    assert game.trace[1]["b"].x == 7


@pytest.mark.parametrize("learner", LearnerKind)
def test_all_that_a_horde_learns_goes_into_the_one_playbook(learner):
    scenario = horde(4, learner=learner)
    run = learned(scenario, 3)
    assert {sap.agent for sap in run.best_team().saps} == {"h1"}
    assert evaluate(scenario, shrink(scenario, run.best_team(), 1), 100).rate > 0.9
    resumed = resume_learner(learned(scenario, 2).checkpoint())
    resumed.step()
    assert standing(resumed) == standing(run)


@pytest.mark.parametrize("learner", LearnerKind)
def test_without_chance_a_horde_plays_the_game_that_it_was_scored_on(learner):
    start = play(horde(3)).trace[0]
    scenario = horde(3, learner=learner)
    agents = tuple(replace(agent, start=start[agent.name]) for agent in scenario.agents)
    run = learned(scenario := scenario.with_level(agents=agents), 8)
    assert evaluate(scenario, run.best_team()).turns == run.best_score.turns
