"""Each rule on a board small enough to check by eye."""

import pytest

from tests.scenarios import agent, build, generate, hunter, prey
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.model import Facing, InputError, Picture, Pose


def always(action, name="hunter", **board):
    return {"agent": name, "board": board, "action": action}


def path(recording, name):
    return [board[name][:2] for board in recording.trace if name in board]


def test_a_hunter_catches_a_prey_by_stepping_on_it():
    game = play(build(hunter([0, 0]), prey([3, 0], brain="still"), coaching=[always("E")]))
    assert (game.outcome.hunters_won, game.turns, game.fitness) == (True, 3, 2 + 1)
    assert game.captures == (("prey", 3, Pose(3, 0)),)
    assert game.picture(3) == {"hunter": Pose(3, 0), "prey": Pose(3, 0)}


def test_a_prey_that_runs_into_a_hunter_is_caught_and_later_agents_do_not_move():
    agents = prey([1, 0], brain="learn"), hunter([0, 0])
    game = play(build(*agents, coaching=[always("W", "prey"), always("S")]))
    assert game.trace[-1] == {"hunter": Pose(0, 0)}


@pytest.mark.parametrize(
    ("edges", "cells"), [("walls", [1, 0, 0, 0]), ("wrap", [1, 0, 8, 7]), ("open", [1, 0, -1, -2])]
)
def test_edges(edges, cells):
    world = {"width": 9, "height": 6, "edges": edges}
    game = play(
        build(
            hunter([1, 0]),
            prey([4, 4], brain="still"),
            world=world,
            coaching=[always("W")],
            turns=3,
        )
    )
    assert path(game, "hunter") == [(x, 0) for x in cells]


def test_only_the_destination_counts_so_a_step_can_cut_between_walls():
    world = {"map": ".#.\n#..\n..."}
    game = play(
        build(hunter([0, 0]), prey([2, 2], brain="still"), world=world, coaching=[always("SE")])
    )
    assert path(game, "hunter") == [(0, 0), (1, 1), (2, 2)]


def test_a_slow_action_is_chosen_once_and_carried_out_on_its_last_turn():
    game = play(
        build(hunter([0, 0], takes={"E": 3}), prey([8, 5]), coaching=[always("E")], turns=6)
    )
    assert [x for x, _ in path(game, "hunter")] == [0, 0, 0, 1, 1, 1, 2]
    assert ["hunter" in chosen for chosen in game.actions] == [True, False, False] * 2


def test_a_turn_is_lost_where_the_body_would_not_fit():
    pole = hunter([0, 2], shape="#\n#\n#", anchor=[0, 2], actions=["right"])
    game = play(build(pole, prey([8, 5]), coaching=[always("right")], turns=4))
    assert [board["hunter"].facing.name for board in game.trace] == list("NESSS")


def test_immobilised_prey_are_all_judged_before_any_leaves():
    agents = prey([0, 0], "a"), prey([1, 0], "b"), hunter([2, 0])
    game = play(build(*agents, world={"width": 4, "height": 1}, goal="immobilise"))
    assert (game.outcome.hunters_won, game.turns) == (True, 1)


def test_the_nearest_sap_decides_and_ties_go_to_the_first():
    coaching = [always("S", hunter=[0, 3]), always("E", hunter=[1, 0]), always("SE", hunter=[0, 1])]
    game = play(build(hunter([0, 0]), prey([8, 5]), coaching=coaching, turns=1))
    assert (game.actions[0]["hunter"], game.deciders[0]) == ("E", {"hunter": 1})


@pytest.mark.parametrize(("reach", "action"), [(3, "E"), (4, "S")])
def test_a_sap_within_its_reach_wins_outright(reach, action):
    coaching = [always("E"), always("S", hunter=[0, 3]) | {"reach": reach}]
    assert (
        play(build(hunter([0, 0]), prey([8, 5]), coaching=coaching, turns=1)).actions[0]["hunter"]
        == action
    )


@pytest.mark.parametrize(("weight", "action"), [(1, "S"), (0, "E")])
def test_an_agent_of_weight_zero_is_not_seen(weight, action):
    agents = (
        hunter([0, 0], weights={"rock": weight}),
        prey([8, 5]),
        agent("rock", "bystander", [4, 4]),
    )
    coaching = [always("E", rock=[7, 0]), always("S", prey=[7, 5])]
    assert play(build(*agents, coaching=coaching, turns=1)).actions[0]["hunter"] == action


@pytest.mark.parametrize(("brain", "caught"), [("chase", False), ("chase-path", True)])
@pytest.mark.parametrize("shape", ["#", "##\n##"])
def test_only_path_chasing_finds_the_way_round_a_wall(brain, caught, shape):
    world = {"map": "...#...\n...#...\n...#...\n.......\n......."}
    chaser = hunter([0, 0], brain=brain, shape=shape, actions="4-way")
    assert (
        play(build(chaser, prey([6, 0], brain="still"), world=world)).outcome.hunters_won is caught
    )


def test_a_large_path_chaser_without_a_path_still_draws_near():
    world = {"map": "......#.\n......#.\n......#."}
    game = play(
        build(
            hunter([0, 0], brain="chase-path", shape="##\n##"),
            prey([7, 0], brain="still"),
            world=world,
        )
    )
    assert path(game, "hunter")[-1] == (4, 0)


def test_a_game_can_start_from_any_board():
    scenario = build(hunter([0, 0]), prey([8, 5], brain="still"), coaching=[always("E")])
    assert (
        play(scenario, start=Picture({"hunter": Pose(2, 1, Facing.N), "prey": Pose(4, 1)})).turns
        == 2
    )


@pytest.mark.slow
def test_cutting_a_looping_game_short_changes_no_result():
    looping = 0
    for seed in range(1000, 1200):
        scenario = parse_scenario(generate(seed)[0])
        game, score = play(scenario), evaluate(scenario)
        assert (score.all_won, score.turns, score.fitness) == (
            game.outcome.hunters_won,
            game.turns,
            game.fitness,
        ), f"seed {seed}"
        looping += game.stuck_at is not None
    assert looping > 50


def test_weights_too_large_to_stay_exact_are_refused():
    scenario = build(
        hunter([0, 0], weights={"prey": 10**9}), prey([1, 1]), world={"width": 2000, "height": 2000}
    )
    with pytest.raises(InputError, match='weights of "hunter" are too large'):
        play(scenario)
