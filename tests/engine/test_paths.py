"""Path distances, the corner rule and speed."""

import random
from dataclasses import replace

import pytest

from tests.mazes import board, scattered, steps_to
from tests.scenarios import build, hunter, prey
from xolemas_core.game import distance_index
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.playing_teams import play
from xolemas_core.game.route_playout import schedule
from xolemas_core.game.solver import solve
from xolemas_core.model import Action, InputError, Pose, Team


def walker(rows, actions="4-way", edges="walls", **rules):
    runner = hunter("random", brain="chase-path", actions=actions)
    return build(runner, prey("random"), world={"map": rows, "edges": edges}, **rules)


def check_distances(scenario, seed):
    world, probe = scenario.world, DecisionProbe(scenario, Team(), "hunter")
    floor = [
        (x, y) for x in range(world.width) for y in range(world.height) if not world.is_wall(x, y)
    ]
    for target in random.Random(seed).sample(floor, 3):
        known = steps_to(scenario, "hunter", target)
        measured = probe.steps(
            board(hunter=target, prey=target), [(cell, target) for cell in floor]
        )
        assert measured == [known.get(cell, world.width * world.height) for cell in floor]
    return len(probe.packed.rules.distance_index.cells)


@pytest.mark.parametrize("edges", ["walls", "wrap"])
@pytest.mark.parametrize("actions", ["4-way", "8-way", ["N", "SE", "SW"]])
@pytest.mark.parametrize("cut_corners", [True, False])
def test_distances_equal_those_of_a_plain_search(edges, actions, cut_corners):
    for seed, size in enumerate([(1, 9), (13, 2), (45, 31), (23, 70)]):
        scenario = walker(scattered(seed, *size), actions, edges, cut_corners=cut_corners)
        assert check_distances(scenario, seed) == isinstance(actions, str)


def test_a_map_too_large_for_the_distance_index_is_searched_instead(monkeypatch):
    monkeypatch.setattr(distance_index, "_MOST_DISTANCES", 1000)
    assert check_distances(walker(scattered(7, 30, 20)), 0) == 0


def test_the_distance_index_is_far_smaller_than_a_table_of_all_pairs():
    scenario = walker(scattered(1, 128, 128, 0.1))
    cells = "".join(scenario.world.terrain).count(".")
    assert (
        len(DecisionProbe(scenario, Team(), "hunter").packed.rules.distance_index.labels)
        < cells**2 / 30
    )


@pytest.mark.parametrize(("cut_corners", "turns"), [(True, 1), (False, 2)])
def test_the_corner_rule_makes_a_hunter_walk_round(cut_corners, turns):
    agents = hunter([0, 0], brain="chase-path"), prey([1, 1], brain="still")
    assert play(build(*agents, world={"map": ".#\n.."}, cut_corners=cut_corners)).turns == turns


def test_without_cutting_corners_a_diagonal_step_past_a_wall_is_lost_and_regions_do_not_join():
    coaching = [{"agent": "hunter", "board": {}, "action": "SE"}]
    agents, world = (hunter([0, 0]), prey([2, 1], brain="still")), {"map": ".#.\n#.."}
    assert play(build(*agents, world=world, coaching=coaching)).trace[1]["hunter"][:2] == (1, 1)
    assert play(build(*agents, world=world, coaching=coaching, cut_corners=False)).trace[1][
        "hunter"
    ][:2] == (0, 0)
    strict = walker(world["map"], "8-way", cut_corners=False)
    assert all(play(strict, seed=seed).trace[0]["hunter"][:2] != (0, 0) for seed in range(30))


@pytest.mark.parametrize(("speed", "takes"), [(100, 1), (80, 1), (33, 1), (1, 1), (75, 2)])
@pytest.mark.parametrize(("ground", "length"), [("." * 13, 12), ("9..2.....5..3", 19)])
def test_speed_is_the_share_of_turns_that_bring_a_move(speed, takes, ground, length):
    runner = hunter([0, 0], brain="chase", speed=speed, takes=takes)
    scenario = build(runner, prey([12, 0], brain="still"), world={"map": ground}, turns=4000)
    game = play(scenario)
    assert game.turns == 100 * length * takes // speed
    chosen = [turn for turn, actions in enumerate(game.actions) if "hunter" in actions]
    assert [*chosen, game.turns] == schedule(scenario, "hunter", Pose(0, 0), [Action.E] * 12)


def test_the_solver_names_what_it_cannot_search():
    scenario = build(hunter([0, 0]), prey([3, 3]))
    for changes, cause in (({"speed": 80}, "a speed in percent"), ({"sight": 3}, "limited sight")):
        with pytest.raises(InputError, match=cause):
            solve(
                scenario.with_level(
                    agents=(scenario.agents[0], replace(scenario.agents[1], **changes))
                )
            )
