import itertools
import random

import numpy as np
import pytest

from tests.runs import learned
from tests.scenarios import build, hunter, prey, route, shipped, walk_of, with_play
from xolemas_core.coaching.fewest_saps import fewest
from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.shrinking import shrink
from xolemas_core.model import Action, DrawnPlay, FrozenMap, Pose, Sap
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.route_geometry import handed_on, mirrored, rotated, runs, steadied

FIELD = {"width": 20, "height": 14}


def walks(scenario, team=None):
    drawn = scenario.coaching.plays[-1]
    game = play(scenario, team, start=drawn.picture)
    cells = {
        name: [cell for cell, _ in itertools.groupby(drawn.cells(scenario.world, name))]
        for name in drawn.routes
    }
    return all(walk_of(game, name)[: len(own)] == own for name, own in cells.items())


@pytest.mark.parametrize("seed", range(40))
def test_no_smaller_set_of_boards_decides_them_all(seed):
    rng = random.Random(seed)
    points = np.array(rng.sample(list(itertools.product(range(6), repeat=2)), 10))
    actions = np.array(rng.choices(range(3), k=10))
    ranks = ((points[:, None] - points) ** 2).sum(axis=2)
    barriers = np.array(rng.choices([0, 4, 1e9, 1e9], k=10))

    def decides_all(kept):
        nearest = np.array(kept)[ranks[:, kept].argmin(axis=1)]
        return (actions[nearest] == actions).all() and (ranks[range(10), nearest] <= barriers).all()

    subsets = (
        list(kept) for size in range(1, 11) for kept in itertools.combinations(range(10), size)
    )
    found = fewest(ranks, actions, barriers)
    assert decides_all(found)
    assert len(found) == len(next(filter(decides_all, subsets)))


def test_a_straight_line_takes_one_sap_and_a_corner_two():
    field = build(hunter([1, 12]), prey([19, 0], brain="still"), world=FIELD)
    for steps, count in (("12 E", 1), ("12 E, 9 N", 2)):
        coached = with_play(field, hunter=steps)
        assert (len(coached.coaching.saps), walks(coached)) == (count, True)


@pytest.mark.parametrize("takes", [1, 2, {"N": 3}])
def test_two_hunters_walk_routes_of_different_lengths_at_any_speed(takes):
    agents = hunter([1, 12], "a", takes=takes), hunter([18, 12], "b"), prey([10, 0], brain="still")
    assert walks(
        with_play(build(*agents, world=FIELD), a="5 E, 4 N, 3 W, 4 N", b="3 NW, 2 stay, 2 W")
    )


def test_a_hunter_waits_for_a_teammate_that_crosses_its_way():
    agents = hunter([5, 1], "a"), hunter([1, 5], "b"), prey([19, 13], brain="still")
    assert walks(with_play(build(*agents, world=FIELD), a="9 S", b="9 E"))


@pytest.mark.parametrize("reach", [0, 6])
def test_a_route_prevails_over_older_coaching_that_lies_across_it(reach):
    field = build(hunter([1, 12]), prey([19, 0], brain="still"), world=FIELD)
    old = Sap("hunter", field.level.start | {"hunter": Pose(7, 12)}, Action.N, reach)
    coached = with_play(field.with_coaching(saps=(old,)), hunter="14 E")
    assert walks(coached)
    assert old in coached.coaching.saps


def test_a_route_that_crosses_itself_on_a_still_board_is_walked_up_to_the_crossing():
    coached = with_play(
        build(hunter([1, 9]), prey([19, 0], brain="still"), world=FIELD),
        hunter="8 E, 4 N, 4 W, 7 S",
    )
    assert (
        walk_of(play(coached), "hunter")[:21]
        == coached.coaching.plays[0].cells(coached.world, "hunter")[:21]
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_learned_team_wins_the_long_way_that_was_drawn(seed):
    coached = with_play(shipped("the-long-way").uncoached, hunter="15 E, 3 NE, 15 N, 3 NW")
    team = shrink(coached, learned(coached, 60, seed).best_team(), seed)
    assert play(coached, team).outcome.hunters_won
    assert walks(coached, team)


@pytest.mark.slow
def test_with_random_starts_the_learned_team_still_walks_the_play_from_its_board():
    anywhere = shipped("round-the-wall-anywhere")
    drawn = DrawnPlay(
        "Round",
        shipped("round-the-wall").level.start,
        FrozenMap({"hunter": route("18 E, 3 NE, 13 N")}),
    )
    coached = anywhere.with_coaching(plays=(drawn,), saps=fit_play(anywhere, drawn))
    learner = learned(coached, 12)
    assert learner.best_score.rate > 0.5
    assert walks(coached, learner.best_team())


def test_steadying_keeps_clean_lines_and_calms_a_trembling_one():
    floor = AgentWalkMap(build(hunter([1, 12]), prey([19, 0]), world=FIELD), "hunter", 0)
    for clean in ("10 E, 8 N, 6 W", "6 E, 1 NE, 6 N", "4 E, 3 NE, 5 N"):
        assert steadied(floor, (1, 12), route(clean)) == route(clean)
    assert steadied(floor, (1, 12), route("3 E, 1 NE, 4 E, 1 SE, 3 E")) == route("12 E")
    assert steadied(floor, (1, 12), route("1 E, 1 N") * 6) == route("6 NE")


def test_steadying_keeps_to_the_agents_own_steps():
    floor = AgentWalkMap(
        build(hunter([1, 12], actions="4-way"), prey([19, 0]), world=FIELD), "hunter", 0
    )
    assert {action for action, _ in runs(steadied(floor, (1, 12), route("1 E, 1 N") * 6))} == {
        "E",
        "N",
    }


def test_mirroring_twice_or_rotating_four_times_gives_the_play_back():
    field = with_play(
        build(hunter([2, 9]), prey([8, 1]), world={"width": 12, "height": 12}),
        hunter="5 E, 3 NE, 2 N",
    )
    (drawn,) = field.coaching.plays
    across = mirrored(field, drawn, True)
    down = mirrored(field, drawn, False)
    turned = rotated(field, drawn)
    assert (across.picture["hunter"], across.routes["hunter"]) == (
        Pose(9, 9),
        route("5 W, 3 NW, 2 N"),
    )
    assert (down.picture["prey"], down.routes["hunter"]) == (Pose(8, 10), route("5 E, 3 SE, 2 S"))
    assert (turned.picture["hunter"], turned.routes["hunter"]) == (
        Pose(2, 2),
        route("5 S, 3 SE, 2 E"),
    )
    assert (
        mirrored(field, across, True)
        == drawn
        == rotated(field, rotated(field, rotated(field, turned)))
    )


def test_a_mirrored_route_goes_round_the_wall_that_stays_where_it_is():
    coached = with_play(shipped("round-the-wall").uncoached, hunter="18 E, 3 NE, 13 N")
    moved = mirrored(coached, coached.coaching.plays[0], True)
    floor, cells = AgentWalkMap(coached, "hunter", 0), moved.cells(coached.world, "hunter")
    assert (cells[0], cells[-1], moved.picture["wall"]) == (
        (25, 25),
        (4, 9),
        coached.level.start["wall"],
    )
    assert all(map(floor.fits, cells))


def test_a_teammate_takes_over_the_place_and_the_route():
    coached = with_play(
        build(hunter([1, 12], "a"), hunter([18, 2], "b"), prey([9, 0]), world=FIELD), a="6 E"
    )
    copy = handed_on(coached, coached.coaching.plays[0], "a", "b")
    assert (dict(copy.routes), copy.picture["b"], copy.picture["a"]) == (
        {"b": route("6 E")},
        Pose(1, 12),
        Pose(18, 2),
    )
