from collections import Counter
from itertools import pairwise

import pytest

from tests.scenarios import agent, build, hunter, prey, shipped
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.model import InputError, Team

TORUS = {"width": 41, "height": 37, "edges": "wrap"}


def choices(game, name="prey"):
    return [chosen[name] for chosen in game.actions]


def starts(scenario, count, number=0):
    poses = PackedScenario(scenario, Team()).games(7, count).starts[:, number]
    return Counter(zip(poses["x"].tolist(), poses["y"].tolist(), strict=True))


def test_random_starts_are_even_over_the_free_cells_of_the_largest_region():
    world = {"map": "....#.\n....#.\n....#."}
    agents = hunter("random"), prey([0, 0]), agent("rock", "bystander", [1, 1])
    counts = starts(build(*agents, world=world), 10_000)
    assert set(counts) == {(x, y) for x in range(4) for y in range(3)} - {(0, 0), (1, 1)}
    assert all(880 < count < 1120 for count in counts.values())


def test_random_starts_are_even_on_a_board_with_hardly_any_room():
    world = {"map": "\n".join(["..." + "#" * 97] + ["#" * 100] * 19)}
    counts = starts(build(hunter("random"), prey([0, 0]), world=world), 1000)
    assert set(counts) == {(1, 0), (2, 0)}
    assert 430 < counts[1, 0] < 570


@pytest.mark.parametrize(("actions", "cells"), [("4-way", 5), ("8-way", 7)])
def test_a_region_is_what_the_agent_can_walk(actions, cells):
    world = {"map": "...##\n...##\n###.."}
    assert (
        len(starts(build(hunter("random", actions=actions), prey([0, 0]), world=world), 500))
        == cells
    )


def test_random_bodies_never_overlap():
    scenario = build(
        hunter("random", shape="###\n###"), prey("random", shape="##"), hunter("random", "mate")
    )
    for seed in range(60):
        board = play(scenario, seed=seed).trace[0]
        assert not any(
            scenario.level.obstruction(name, pose, board) for name, pose in board.items()
        )


def test_a_random_start_without_room_is_refused_by_name():
    scenario = build(
        hunter("random", shape="###\n###"), prey([1, 0]), world={"width": 3, "height": 2}
    )
    with pytest.raises(InputError, match='agent "hunter", start: there is no free place'):
        play(scenario)


def test_a_random_walker_draws_evenly_from_its_steps():
    walker = prey([5, 5], brain="random", actions="4-way")
    counts = Counter(
        choices(play(build(hunter([25, 25]), walker, world=TORUS, goal="immobilise", turns=4000)))
    )
    assert set(counts) == set("NESW")
    assert all(900 < count < 1100 for count in counts.values())


def test_a_straight_runner_turns_only_when_it_is_blocked():
    game = play(
        build(hunter([4, 3]), prey([2, 2], brain="straight"), goal="immobilise", turns=300), seed=3
    )
    turns = 0
    for board, (before, after) in zip(game.trace[1:], pairwise(choices(game)), strict=False):
        ahead = board["prey"].x + before.step[0], board["prey"].y + before.step[1]
        is_blocked = ahead == (4, 3) or not (0 <= ahead[0] < 9 and 0 <= ahead[1] < 6)
        assert (after != before) == is_blocked
        turns += is_blocked
    assert turns > 30


@pytest.mark.parametrize("hesitate", [0, 0.3, 1])
def test_hesitation_makes_an_agent_stay_that_often(hesitate):
    coaching = [{"agent": "hunter", "board": {}, "action": "E"}]
    agents = hunter([0, 0], hesitate=hesitate), prey([9, 9], brain="still")
    game = play(build(*agents, world=TORUS, coaching=coaching, turns=3000))
    assert choices(game, "hunter").count("stay") / 3000 == pytest.approx(hesitate, abs=0.03)


def test_the_same_seed_gives_the_same_game_and_another_seed_another():
    scenario = build(
        hunter("random", brain="chase", hesitate=0.4), prey("random", brain="random"), world=TORUS
    )
    assert play(scenario, seed=5) == play(scenario, seed=5) != play(scenario, seed=6)


def test_evaluation_does_not_depend_on_the_threads():
    scenario = shipped("four-on-one")
    assert evaluate(scenario, games=20_000, runner=BatchRunner(1)) == evaluate(
        scenario, games=20_000, runner=BatchRunner(3)
    )
