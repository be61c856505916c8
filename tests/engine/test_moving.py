"""Agents with tactics get past each other, and take the quickest way."""

import random

import numpy as np
import pytest

from tests.mazes import WISE, braided, floor_of
from tests.scenarios import build, hunter, prey
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import play
from xolemas_core.kernels.codes import TRAVELLING
from xolemas_core.model import Team


def crowd(seed, loops, task, size=(10, 7)):
    """Six hunters on a maze, who all have one rule. The prey cannot be reached, unless chased."""
    rng, rows = random.Random(seed), braided(seed, *size, loops)
    floor = floor_of(rows)
    pack = [
        hunter(
            "random" if number else [1, 1],
            f"h{number}",
            **WISE,
            patrol=rng.sample(floor, 3),
            speed=rng.choice([100, 100, 75]),
        )
        for number in range(6)
    ]
    is_chase = task != "patrol"
    return build(
        *pack,
        prey(
            "random" if is_chase else [0, 0],
            brain="cunning" if is_chase else "still",
            actions="4-way",
        ),
        world={"map": rows if is_chase else "." + rows[1:]},
        coaching=[
            {"agent": one["name"], "when": {}, "action": rng.choice(task) if is_chase else task}
            for one in pack
        ],
        turns=150,
    )


def longest_runs(flags):
    """bool[turn, agent] to the most turns in a row for each agent."""
    runs, most = np.zeros(flags.shape[1], int), np.zeros(flags.shape[1], int)
    for row in flags:
        runs = (runs + 1) * row
        most = np.maximum(most, runs)
    return most


def watch(scenario, games):
    """For each game, the longest jam, and the longest time in which a patrol reached no point."""
    packed = PackedScenario(scenario, Team())
    batch = packed.games(1, games)
    for game in range(games):
        trace, result = packed.trace(batch.part(slice(game, game + 1)), is_whole=True)
        played = slice(result["turns"] + 1), packed.rules.hunters
        poses, minds = trace.poses[played], trace.minds[played]
        is_jammed = (poses[1:] == poses[:-1]) & (minds["motion"][1:] == TRAVELLING)
        is_on_its_way = minds["patrol_point"][1:] == minds["patrol_point"][:-1]
        yield longest_runs(is_jammed).max(), longest_runs(is_on_its_way).max()


@pytest.mark.parametrize("loops", [0.1, 0.3, 0.6])
def test_six_hunters_that_chase_on_a_maze_are_never_jammed_for_over_ten_turns(loops):
    games = [game for seed in range(14) for game in watch(crowd(seed, loops, ["chase"]), 25)]
    assert max(jam for jam, _ in games) <= 10


def test_six_patrols_that_cross_on_a_maze_keep_going_and_reach_their_points():
    games = [game for seed in range(10) for game in watch(crowd(seed, 0.6, "patrol"), 10)]
    assert max(jam for jam, _ in games) <= 10
    assert max(trip for _, trip in games) < 100


def go_to(name, place):
    return {"agent": name, "board": {}, "action": "go-to", "place": place}


def ends(rows, starts, coaching, places, **more):
    pack = (hunter(cell, name, **WISE | more) for name, cell in starts.items())
    scenario = build(
        *pack,
        prey([0, 0], brain="still"),
        world={"map": "." + rows.strip().replace(" ", "")[1:]},
        coaching=coaching,
        places=places,
        turns=60,
    )
    game = play(scenario)
    assert game.trace[-1] == game.trace[-10]
    return {name: list(game.trace[-1][name][:2]) for name in starts}


NICHE = """
    ###########
    ###########
    #.........#
    #######.###
    ###########
"""
ENDS = {"east": [9, 2], "west": [1, 2]}


@pytest.mark.parametrize("speed", [100, 60])
@pytest.mark.parametrize("starts", [([1, 2], [9, 2]), ([2, 2], [3, 2]), ([8, 2], [9, 2])])
def test_two_that_meet_head_on_pass_each_other_by_the_only_niche(starts, speed):
    coaching = [go_to("a", "east"), go_to("b", "west")]
    found = ends(NICHE, dict(zip("ab", starts, strict=True)), coaching, ENDS, speed=speed)
    assert found == {"a": ENDS["east"], "b": ENDS["west"]}


@pytest.mark.parametrize("post", [[4, 2], [8, 2]])
def test_one_at_its_post_lets_a_teammate_by_and_goes_back(post):
    coaching = [go_to("a", "east"), go_to("b", "post")]
    found = ends(NICHE, {"a": [1, 2], "b": post}, coaching, ENDS | {"post": post})
    assert found == {"a": ENDS["east"], "b": post}


def test_one_that_waits_steps_aside_unless_a_rule_holds_it_there():
    def found(wait):
        coaching = [go_to("a", "east"), {"agent": "b", "action": "wait", **wait}]
        return ends(NICHE, {"a": [1, 2], "b": [6, 2]}, coaching, ENDS)

    assert found({"board": {}}) == {"a": [9, 2], "b": [7, 3]}
    assert found({"when": {}}) == {"a": [5, 2], "b": [6, 2]}


def test_several_that_go_to_one_place_come_to_rest_round_it():
    starts = {"a": [1, 2], "b": [2, 2], "c": [3, 2]}
    found = ends(NICHE, starts, [go_to(name, "east") for name in starts], ENDS)
    assert sorted(found.values()) == [[7, 2], [8, 2], [9, 2]]


def chase(*agents, rows, **rules):
    coaching = [{"agent": "hunter", "board": {}, "action": "chase"}]
    return play(build(*agents, world={"map": rows}, coaching=coaching, **rules))


@pytest.mark.parametrize("shape", ["#", "#\n#"])
def test_a_hunter_goes_round_a_teammate_that_stands_in_its_way(shape):
    sentry = hunter([1, 0], "sentry", brain="still", shape=shape, anchor=[0, 0])
    game = chase(hunter([0, 0], **WISE), sentry, prey([3, 0], brain="still"), rows="....\n" * 3)
    assert game.turns == 3 + 2 * len(shape.split())


def test_a_hunter_goes_round_by_another_door_when_a_teammate_waits_in_the_nearest():
    rows = "#######\n#..#..#\n#.....#\n#..#..#\n#.....#\n#######"
    sentry = hunter([3, 2], "sentry", **WISE)
    assert chase(hunter([1, 2], **WISE), sentry, prey([5, 2], brain="still"), rows=rows).turns == 8


def test_a_long_body_turns_to_fit():
    cart = WISE | {"shape": "#\n#\n#", "actions": ["N", "E", "S", "W", "left", "right"]}
    game = chase(hunter([1, 1], **cart), prey([5, 1], brain="still"), rows="...###\n......\n...###")
    assert game.turns == 4


@pytest.mark.parametrize(("takes", "turns"), [(3, 8), (2, 8), (1, 4)])
def test_a_hunter_takes_the_quickest_way_rather_than_the_fewest_steps(takes, turns):
    slow = WISE | {"actions": "8-way", "takes": dict.fromkeys(["NE", "SE", "SW", "NW"], takes)}
    assert (
        chase(hunter([0, 0], **slow), prey([4, 4], brain="still"), rows=".....\n" * 5).turns
        == turns
    )


def shy_in_front(rows, *others):
    """A shy hunter stands between a prey that never moves, at [1, 1], and hunters that chase."""
    starts = {"shy": [7, 1]} | {f"h{number}": cell for number, cell in enumerate(others)}
    rules = [{"agent": "shy", "when": {"steps": [0, 4]}, "action": "keep-away"}]
    rules += [{"agent": name, "when": {}, "action": "chase"} for name in starts]
    return build(
        *(hunter(cell, name, **WISE) for name, cell in starts.items()),
        prey([1, 1], brain="still"),
        world={"map": rows.strip().replace(" ", "")},
        coaching=rules,
        turns=80,
    )


@pytest.mark.parametrize(
    "side",
    [
        pytest.param(["#.#######.###", "#.........###"], id="a way round"),
        pytest.param(["#########.###", "#############"], id="only a niche behind them"),
    ],
)
def test_a_shy_hunter_does_not_shield_a_standing_prey_from_its_teammates(side):
    rows = "\n".join(["#" * 13, "#...........#", *side, "#" * 13])
    game = play(shy_in_front(rows, [8, 1]))
    assert game.outcome.hunters_won
    assert min(board["shy"].x for board in game.trace) == 5


def test_a_shy_hunter_with_nobody_to_let_by_goes_on_chasing_and_keeping_away():
    game = play(shy_in_front("#########\n#.......#\n#########"))
    assert [board["shy"].x for board in game.trace[40:44]] == [5, 6, 5, 6]


def test_a_hunter_whose_fright_has_passed_comes_straight_back_while_a_teammate_patrols():
    fright = {"steps": [0, 9], "mood_turns": [0, 5]}
    scenario = build(
        hunter([3, 0], "timid", **WISE, moods=["calm", "cross"]),
        hunter([0, 2], "walker", **WISE, patrol=[[0, 2], [11, 2]]),
        prey([0, 0], brain="still"),
        world={"map": "............\n############\n............"},
        coaching=[
            {"agent": "timid", "when": fright, "action": "keep-away"},
            {"agent": "timid", "when": {}, "action": "chase"},
            {"agent": "walker", "when": {}, "action": "patrol"},
        ],
    )
    walk = [board["timid"].x for board in play(scenario).trace]
    assert walk == [*range(3, 9), *range(9, -1, -1)]
