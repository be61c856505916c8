"""What a viewer would expect of patrol, ambush, hold, circle, search, follow and guard."""

import math
from itertools import pairwise

import pytest

from tests.mazes import RING, WISE, braided, floor_of, steps_to
from tests.scenarios import agent, build, hunter, prey
from xolemas_core.game.playing_teams import play

FIELD = {"width": 15, "height": 13}


def always(name, action, **more):
    return {"agent": name, "when": {}, "action": action, **more}


def still(start, **more):
    return prey(start, brain="still", actions="4-way", **more)


def cells(game, name="hunter"):
    return [board[name][:2] for board in game.trace]


def reversals(path):
    return sum(a == c != b for a, b, c in zip(path, path[1:], path[2:], strict=False))


def test_a_patrol_walks_its_points_in_order_and_round_again():
    points = [[1, 1], [7, 1], [7, 4], [1, 4]]
    scenario = build(
        hunter([1, 1], **WISE, patrol=points),
        still([0, 0]),
        world={"map": "." + RING.strip()[1:]},
        coaching=[always("hunter", "patrol")],
        turns=36,
    )
    path = cells(play(scenario))
    assert [list(cell) for cell in path if list(cell) in points] == [*points, *points, points[0]]
    assert all(a != b for a, b in pairwise(path))


def test_a_patrol_of_one_cell_is_a_post():
    guard = hunter([0, 0], **WISE, patrol=[[3, 2]])
    game = play(build(guard, still([8, 5]), coaching=[always("hunter", "patrol")], turns=20))
    assert set(cells(game)[5:]) == {(3, 2)}


def test_after_an_interruption_a_patrol_goes_on_to_the_point_it_was_heading_for():
    scenario = build(
        hunter([0, 0], **WISE, patrol=[[0, 0], [8, 0]], moods=["calm", "called", "back"]),
        still([8, 5]),
        coaching=[
            {"agent": "hunter", "when": {"mood": "calm", "mood_turns": [2, 9]}, "action": "S"}
            | {"become": "called"},
            {"agent": "hunter", "when": {"mood": "called"}, "action": "W", "become": "back"},
            always("hunter", "patrol"),
        ],
        turns=12,
    )
    path = cells(play(scenario))
    assert (path[4], path[-1]) == ((1, 1), (8, 0))


@pytest.mark.parametrize(
    ("facing", "more", "spot"), [("E", {}, (11, 6)), ("S", {"distance": 2}, (7, 8))]
)
def test_an_ambusher_waits_ahead_of_the_quarry(facing, more, spot):
    scenario = build(
        hunter([14, 12], **WISE),
        still([7, 6, facing]),
        world=FIELD,
        coaching=[always("hunter", "ambush", **more)],
        turns=20,
    )
    assert set(cells(play(scenario))[12:]) == {spot}


def test_an_ambush_follows_the_corridor_round_a_bend():
    scenario = build(
        hunter([3, 4], **WISE),
        still([5, 1, "E"]),
        world={"map": RING},
        coaching=[always("hunter", "ambush")],
        turns=10,
    )
    assert cells(play(scenario))[-1] == (7, 3)


@pytest.mark.parametrize("start", [[0, 0], [7, 7]])
@pytest.mark.parametrize(("more", "distance"), [({}, 3), ({"distance": 5}, 5)])
def test_hold_comes_to_its_distance_from_either_side_and_stays(start, more, distance):
    scenario = build(
        hunter(start, **WISE),
        still([7, 6]),
        world=FIELD,
        coaching=[always("hunter", "hold", **more)],
        turns=20,
    )
    path = cells(play(scenario))
    assert (len(set(path[12:])), steps_to(scenario, "hunter", (7, 6))[path[-1]]) == (1, distance)


@pytest.mark.parametrize("actions", ["4-way", "8-way"])
@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_those_who_circle_spread_evenly_round_the_quarry_and_never_cross_the_ring(count, actions):
    names = [f"h{number}" for number in range(count)]
    scenario = build(
        *(hunter([0, 3 + y], name, **WISE | {"actions": actions}) for y, name in enumerate(names)),
        still([7, 6]),
        world=FIELD,
        coaching=[always(name, "circle") for name in names],
        turns=40,
    )
    game = play(scenario)
    ends = [game.trace[-1][name] for name in names]
    angles = sorted(math.degrees(math.atan2(y - 6, x - 7)) for x, y, _ in ends)
    gaps = [b - a for a, b in pairwise([*angles, angles[0] + 360])]
    assert all(abs(gap - 360 / count) < 25 for gap in gaps)
    assert all(abs(math.dist(end[:2], (7, 6)) - 3) < 0.6 for end in ends)
    assert min(math.dist(cell, (7, 6)) for name in names for cell in cells(game, name)) > 2.4
    assert game.trace[-1] == game.trace[-8]


def test_a_ring_closes_once_it_surrounds_the_quarry():
    names = ["a", "b", "c"]
    closing = [{"agent": name, "when": {"surrounded": 3}, "action": "chase"} for name in names]
    scenario = build(
        *(hunter([0, 5 + y], name, **WISE) for y, name in enumerate(names)),
        still([7, 6]),
        world=FIELD,
        coaching=closing + [always(name, "circle") for name in names],
    )
    game = play(scenario)
    first = min(turn for (_, turn), rule in game.rules_applied.items() if rule == 0)
    assert game.outcome.is_decided
    assert min(game.trace[first][name].x for name in names) < 7
    assert max(game.trace[first][name].x for name in names) > 7


def searching(rows, starts, hideout, turns=1500, **more):
    names = [f"h{number}" for number in range(len(starts))]
    return build(
        *(
            hunter(at, name, **WISE, sight=3, **more)
            for name, at in zip(names, starts, strict=True)
        ),
        still(hideout),
        world={"map": rows},
        coaching=[always(name, "search") for name in names],
        turns=turns,
    )


@pytest.mark.parametrize("arc", [360, 90])
def test_a_search_looks_everywhere_in_time(arc):
    rows = braided(3, 6, 4, 0.2)
    games = [play(searching(rows, [[1, 1]], cell, sight_arc=arc)) for cell in floor_of(rows)[1::3]]
    assert all(game.outcome.is_decided for game in games)
    longest = max(games, key=lambda game: game.turns)
    assert longest.turns < 3 * len(floor_of(rows))
    assert reversals(cells(longest, "h0")) < longest.turns / 6


def test_searchers_share_the_ground_out():
    rows = "\n".join(["." * 24] * 18)
    hideouts = floor_of(rows)[7::23]

    def turns(starts):
        return sum(play(searching(rows, starts, cell)).turns for cell in hideouts)

    assert turns([[0, 0], [1, 0], [2, 0]]) < 0.55 * turns([[0, 0]])


def test_a_search_goes_first_to_where_the_quarry_vanished_and_then_where_it_may_be():
    rows = """
    ###############
    #.............#
    #.#########.#.#
    #.#########.#.#
    #.#########.#.#
    #...........#.#
    ###############
    """.replace(" ", "")
    scenario = build(
        hunter([8, 1], **WISE, sight=3, takes=2),
        prey([11, 1], **WISE | {"brain": "learn"}),
        world={"map": rows},
        coaching=[
            always("hunter", "search"),
            {"agent": "prey", "when": {"mood_turns": [0, 1]}, "action": "E"},
            always("prey", "S"),
        ],
    )
    game = play(scenario)
    assert game.outcome.is_decided
    assert min(x for x, _ in cells(game)) == 8


def test_a_follower_keeps_up_and_never_holds_its_leader_up():
    leader = hunter([2, 6], "leader", **WISE, patrol=[[13, 6], [13, 1], [1, 1], [1, 11]])

    def game(*others):
        coaching = [always("leader", "patrol")]
        coaching += [always("hunter", "follow", target="leader")] * len(others)
        return play(
            build(leader, *others, still([14, 12]), world=FIELD, coaching=coaching, turns=80)
        )

    alone, followed = game(), game(hunter([1, 6], **WISE))
    assert cells(followed, "leader")[-1] == cells(alone, "leader")[-1]
    pairs = zip(cells(followed), cells(followed, "leader"), strict=True)
    assert max(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs) <= 2


def test_a_follower_steps_aside_for_a_leader_that_knows_nothing_of_it():
    scenario = build(
        hunter([0, 2], "leader", brain="chase-path", actions="4-way"),
        hunter([2, 2], **WISE),
        still([8, 2]),
        coaching=[always("hunter", "follow", target="leader")],
    )
    assert play(scenario).turns <= 9


@pytest.mark.parametrize("target", ["gem", "king"])
def test_a_guard_stands_between_the_quarry_and_its_target(target):
    scenario = build(
        hunter([0, 0], **WISE),
        agent("king", "bystander", [3, 6]) if target == "king" else agent("x", "bystander", [0, 9]),
        still([12, 6]),
        world=FIELD,
        turns=20,
        places={"gem": [3, 6]} if target == "gem" else {},
        coaching=[always("hunter", "guard", target=target)],
    )
    assert set(cells(play(scenario))[12:]) == {(5, 6)}


def test_a_guard_keeps_to_the_side_that_the_quarry_comes_from():
    scenario = build(
        hunter([7, 5], **WISE),
        prey([1, 1], **WISE | {"brain": "learn"}, patrol=[[13, 1], [13, 11], [1, 11]], takes=3),
        world=FIELD,
        places={"gem": [7, 6]},
        coaching=[always("hunter", "guard", target="gem"), always("prey", "patrol")],
        turns=100,
    )
    for board in play(scenario).trace[6:]:
        own, quarry = board["hunter"][:2], board["prey"][:2]
        assert math.dist(own, quarry) < math.dist((7, 6), quarry)
        assert math.dist(own, (7, 6)) < 3
