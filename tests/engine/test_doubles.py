"""Capturing, editing and reinforcing doubles. Scripted players stand in for people."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tests.players import field, games_of, halting, lurking, sloppy, tell_apart, weaving
from tests.scenarios import build, generate, hunter, prey, route, shipped
from xolemas_core.capture.double_from_games import capture
from xolemas_core.capture.fingerprints import fingerprint, map_of, similarities
from xolemas_core.capture.reinforcing import reinforce
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Action, Double, Picture, PlayedGame, Pose, Team
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.model.cues import Cue
from xolemas_core.model.double import FAITHFULNESS

STYLES = sloppy, halting, weaving, lurking
YARD = build(hunter([1, 4]), prey([7, 1], brain="still"), turns=30)


def shown(scenario, text, name="hunter"):
    match = SteppedGame(scenario, Team(), 0)
    for action in route(text):
        match.advance({name: action})
    return PlayedGame.of("Game", match.game, name)


def double_of(scenario, *routes):
    return capture(scenario, [shown(scenario, text) for text in routes], Double("double"))


def moves(game, name="hunter"):
    return [made[name] for made in game.actions if name in made]


def first_moves(scenario, double, count=600):
    driven = scenario.driven("hunter", double)
    return Counter(
        play(driven.with_level(turns=1), seed=seed).actions[0]["hunter"] for seed in range(count)
    )


@cache
def taught():
    teachers = [games_of(style, field(), "hunter") for style in STYLES]
    return teachers, [capture(field(), takes, Double("double")) for takes in teachers]


@pytest.mark.parametrize("name", ["every-rule", "arcade", "the-tip-off"])
def test_a_match_left_to_itself_is_the_game_that_is_played_whole(name):
    scenario = shipped(name)
    match, whole = SteppedGame(scenario, scenario.coaching.team, 3), play(scenario, seed=3)
    for _ in range(min(whole.turns, 20)):
        match.advance({})
    match.finish()
    assert replace(match.game, stuck_at=None) == replace(whole, stuck_at=None)


def test_a_game_is_resumed_with_what_its_agents_were_busy_with():
    scenario = build(hunter([0, 0], brain="chase", takes=3), prey([8, 5], takes=2))
    whole = play(scenario)
    match = SteppedGame.resumed(scenario, Team(), 0, whole, 4)
    assert (match.game.turns, match.is_ready("hunter"), match.is_ready("prey")) == (4, False, True)
    match.finish()
    assert match.game.trace == whole.trace


def test_a_double_repeats_the_one_game_that_it_was_shown_by_exact_matches():
    text = "2 N, 3 stay, 1 S, 2 W, 4 E, 2 NE, 1 E"  # the second step west is into the edge
    game = play(YARD.driven("hunter", double_of(YARD, text)), seed=5)
    assert (moves(game), game.outcome.hunters_won) == (list(route(text)), True)
    assert [recall[:2] for recall in game.double_decisions.values()] == [
        (edge, 0) for edge in range(game.turns)
    ]


def test_equal_situations_are_one_node_whose_edges_are_drawn_by_how_often_they_were_shown():
    double = double_of(YARD, "1 N", "1 E", "1 E", "1 E")
    assert (len(double.nodes), [(edge.action, edge.shown) for edge in double.edges]) == (
        1,
        [("N", 1), ("E", 3)],
    )
    assert first_moves(YARD, double)[Action.E] / 600 == pytest.approx(0.75, abs=0.06)
    assert first_moves(YARD, double.with_edge(0, weight=9))[Action.E] / 600 == pytest.approx(
        0.25, abs=0.06
    )
    assert set(first_moves(YARD, double.with_edge(1, weight=0), 50)) == {Action.N}
    assert set(first_moves(YARD, double.without_edge(0), 50)) == {Action.E}


def test_a_chase_shown_in_one_direction_serves_in_the_others():
    scenario = build(
        hunter([0, 4], actions="4-way"),
        prey([8, 4], brain="still"),
        world={"width": 9, "height": 9},
    )
    start = Picture({"hunter": Pose(4, 0), "prey": Pose(4, 8)})
    game = play(scenario.driven("hunter", double_of(scenario, "8 E")), start=start)
    assert moves(game) == [Action.S] * 8
    assert {recall.quarters for recall in game.double_decisions.values()} == {3}


def test_a_double_prefers_to_go_on_as_it_was_shown():
    scenario, double = field(), taught()[1][0]
    double_decisions = [
        one
        for seed in range(20)
        for one in play(scenario.driven("hunter", double), seed=seed).double_decisions.values()
    ]
    assert (
        0.2 < np.mean([one.is_sequel for one in double_decisions]) < 0.8
    )  # by chance alone it would be about 0.03


@pytest.mark.parametrize("seed", range(25))
def test_any_double_has_an_action_for_any_agent_and_each_is_traced_to_an_edge(seed):
    scenario, double = parse_scenario(generate(seed)[0]), taught()[1][seed % 4]
    agent = scenario.agents[0]
    game = play(scenario.driven(agent.name, double), seed=seed)
    assert set(moves(game, agent.name)) <= set(agent.actions)
    for (name, turn), recall in game.double_decisions.items():
        step = double.edges[recall.edge].action.step
        for _ in range(recall.quarters):
            step = step[1], -step[0]
        assert game.actions[turn][name].step == step


@pytest.mark.parametrize("seed", range(25))
def test_what_is_captured_from_any_game_is_matched_exactly_when_that_game_comes_again(seed):
    scenario = parse_scenario(generate(seed)[0])
    name = next(agent.name for agent in scenario.agents if agent.role != "bystander")
    game = play(scenario)
    again = play(
        scenario.driven(name, capture(scenario, [PlayedGame.of("", game, name)], Double("")))
    )
    assert {recall.level for recall in again.double_decisions.values()} == {0}


def test_a_double_with_limited_sight_does_not_notice_what_it_cannot_see():
    def first_cues(cell):
        scenario = build(hunter([0, 0], sight=3), prey(cell, brain="still"))
        return double_of(scenario, "1 S").nodes[0].cues

    assert first_cues([8, 5]) == first_cues([7, 0]) != first_cues([2, 0])


def test_an_empty_double_stays():
    assert set(moves(play(YARD.driven("hunter", Double(""))))) == {Action.STAY}


def test_deleting_a_node_keeps_the_other_edges_and_merging_adds_the_weights():
    double = double_of(YARD, "3 E")
    assert [edge[:3] for edge in double.without_nodes([1]).edges] == [
        (0, "E", None),
        (1, "E", None),
    ]
    both = double.joined([double_of(YARD, "2 E, 1 N")])
    assert [(edge.source, edge.action, edge.weight) for edge in both.edges] == [
        (0, "E", 2),
        (1, "E", 2),
        (2, "E", 1),
        (2, "N", 1),
    ]


def test_the_views_follow_what_the_player_goes_by():
    telling = [
        next(view.cues for view in double.view_order if view.least == 1) for double in taught()[1]
    ]
    assert [Cue.LAST in cues for cues in telling] == [False, True, True, True]


@pytest.mark.slow
def test_each_double_is_nearest_its_teacher_also_after_reinforcement_which_helps_the_sloppy():
    scenario, (teachers, doubles) = field(), taught()
    stronger = [
        reinforce(scenario.driven("hunter", one), Team(), "hunter", 500, FAITHFULNESS / 100, 1)
        for one in doubles
    ]
    for some in (doubles, stronger):
        assert tell_apart(scenario, "hunter", some, teachers, 60).argmax(axis=1).tolist() == [
            0,
            1,
            2,
            3,
        ]
    free = reinforce(scenario.driven("hunter", doubles[0]), Team(), "hunter", 500, 0, 1)
    turns = [
        evaluate(scenario.driven("hunter", one), None, 1000, 9).turns
        for one in (doubles[0], stronger[0], free)
    ]
    assert turns[2] < turns[1] < 0.8 * turns[0]
    alike = tell_apart(scenario, "hunter", [stronger[0], free], teachers, 60)[:, 0]
    assert alike[0] > alike[1]


def test_full_faithfulness_changes_nothing_and_a_prey_learns_to_last():
    scenario = with_stand_ins(shipped("arcade").uncoached, Team())
    driven = scenario.driven(
        "muncher", capture(scenario, games_of(sloppy, scenario, "muncher"), Double(""))
    )
    assert reinforce(driven, Team(), "muncher", 30, 1, 1).edges == driven.drivers["muncher"].edges
    stronger = driven.with_double(reinforce(driven, Team(), "muncher", 500, 0, 1))
    assert evaluate(stronger, None, 2000).turns > 1.2 * evaluate(driven, None, 2000).turns


def test_games_with_doubles_do_not_depend_on_the_threads():
    scenario = (
        field()
        .driven("hunter", taught()[1][0])
        .driven("prey", replace(taught()[1][2], name="other"))
    )
    assert evaluate(scenario, None, 3000, 1, BatchRunner(2)) == evaluate(scenario, None, 3000, 1)


def test_a_fingerprint_counts_the_pairs_of_the_players_own_successive_moves():
    take = shown(YARD, "2 N, 1 E, 2 S")
    north, east, south = (list(Action).index(Action(way)) for way in "NES")
    assert (
        fingerprint([take])[[north, north, east, south], [north, east, south, south]].tolist()
        == [0.25] * 4
    )
    assert np.flatnonzero(fingerprint([replace(take, turns=(0, 1, 3))])).tolist() == [
        north * len(Action) + north
    ]
    similar = similarities(
        [fingerprint([one]) for one in (take, shown(YARD, "3 N"), shown(YARD, "3 W"))]
    )
    assert similar[0].tolist() == pytest.approx([1, 0.5, 0])
    points = map_of(similar)
    assert np.linalg.norm(points[0] - points[1]) == pytest.approx(np.arccos(0.5))
