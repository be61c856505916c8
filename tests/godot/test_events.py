"""Events and free movement, in the portable source that every language is made from."""

import random

import pytest

from tests.exports.runtimes import python_runtime
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.export.portable.actions import ACTION_NAMES, NONE, STAY
from xolemas_core.export.portable.boards import place_at_start
from xolemas_core.export.portable.events import new_events, watch_events, withdraw
from xolemas_core.export.portable.free_movement import hold_still, move_freely
from xolemas_core.export.portable.previews import moves_that_will_land
from xolemas_core.export.portable.turns import choose_moves, has_ended, land_moves, play_turn
from xolemas_core.export.runtime_data import describe

HEIST = {
    "zones": [{"name": "exit", "area": [8, 5, 1, 1]}],
    "items": [{"kind": "gem", "at": [[4, 4], [6, 4]]}],
    "prey_wins": {"collect": "all", "reach": "exit"},
}


class Watched:
    """A game whose calls return their events, with names in place of numbers."""

    def __init__(self, *agents, **more):
        scenario = build(*agents, **more)
        data = describe(scenario, scenario.coaching.team)
        self.world = python_runtime()["Game"](data=data)._world
        self.agents = {agent.traits.name: agent for agent in self.world.agents}
        self.watch = watch_events(self.world)

    def events(self):
        names = dict(enumerate(self.agents)) | {NONE: None}
        return [
            (one.kind, names[one.agent], names[one.other] or one.text, (one.x, one.y))
            for one in new_events(self.world, self.watch)
        ]

    def step(self, **actions):
        for name, action in actions.items():
            self.agents[name].told = ACTION_NAMES.index(action)
        play_turn(self.world)
        return self.events()

    def put(self, name, x, y):
        move_freely(self.world, self.agents[name], x, y)
        return self.events()

    def cell(self, name):
        return self.agents[name].x, self.agents[name].y


def still(start, name="prey", **more):
    return prey(start, name, brain="still", **more)


def test_a_guard_spots_changes_its_mood_and_loses_once_each():
    rule = {"agent": "hunter", "when": {"contact": "seen"}, "action": "stay", "become": "cross"}
    game = Watched(hunter([0, 0], sight=3, moods=["calm", "cross"]), still([8, 0]), coaching=[rule])
    assert game.step() + game.put("prey", 2, 0) == []
    assert game.step() == [("spotted", "hunter", "prey", (2, 0))]
    assert game.step() == [("mood_changed", "hunter", "cross", (0, 0))]
    assert game.step() + game.put("prey", 8, 5) == []
    assert game.step() + game.step() == [("lost", "hunter", "prey", (2, 0))]


def test_the_catcher_is_the_hunter_that_the_prey_ran_into_though_another_ends_as_near():
    game = Watched(
        hunter([2, 2], "idle"), still([1, 1]), hunter([2, 1], "passing"), still([8, 5], "b")
    )
    assert game.step(prey="E", passing="E") == [("caught", "prey", "passing", (2, 1))]
    assert game.cell("passing") == (3, 1)


def test_time_running_out_is_told_once_with_no_winner():
    game = Watched(hunter([0, 0]), still([5, 5]), turns=2)
    assert [game.step() for _ in range(3)] == [[], [("game_over", None, "", (0, 0))], []]


def test_a_free_prey_takes_items_and_wins_between_two_turns():
    game = Watched(hunter([0, 0]), still([3, 4]), **HEIST)
    assert game.put("prey", 8, 5) == []
    assert game.put("prey", 4, 4) == [("item_taken", "prey", "gem", (4, 4))]
    assert game.put("prey", 6, 4) == [("item_taken", "prey", "gem", (6, 4))]
    assert game.put("prey", 8, 5) == [("game_over", None, "prey", (0, 0))]
    assert (game.put("prey", 0, 0), game.cell("prey"), game.world.turn) == ([], (8, 5), 0)


@pytest.mark.parametrize(("mover", "cell"), [("prey", (4, 4)), ("hunter", (1, 1))])
def test_a_free_move_onto_an_opponent_is_a_catch_and_takes_no_item(mover, cell):
    game = Watched(hunter([4, 4]), still([1, 1]), **HEIST)
    assert [event[:3] for event in game.put(mover, *cell)] == [
        ("caught", "prey", "hunter"),
        ("game_over", None, "hunters"),
    ]


def test_a_free_prey_is_penned_but_not_caught_by_touch_where_the_goal_is_a_pen():
    pen = {"zones": [{"name": "pen", "area": [7, 0, 2, 2]}], "goal": "herd", "pen": "pen"}
    game = Watched(hunter([4, 4]), still([1, 1]), **pen)
    assert game.put("prey", 4, 4) == []
    assert game.put("prey", 8, 1)[0] == ("caught", "prey", "hunter", (8, 1))


def test_a_held_prey_neither_flees_nor_bolts():
    game = Watched(hunter([1, 1]), prey([2, 1], brain="flee", bolts=3))
    for _ in range(3):
        hold_still(game.agents["prey"])
        game.step()
    assert game.cell("prey") == (2, 1)
    game.step()
    assert game.cell("prey") != (2, 1)


def test_a_free_move_sets_the_heading_wraps_and_stops_beside_a_wall():
    world = {"map": "......\n..#...\n......\n......", "edges": "wrap"}
    game = Watched(hunter([4, 3]), still([0, 1]), world=world)
    seen = []
    for cell in ((2, 1), (-1, 1), (5, 0), (0, 1)):
        game.put("prey", *cell)
        seen.append((game.cell("prey"), ACTION_NAMES[game.agents["prey"].heading]))
    assert seen == [((1, 1), "E"), ((5, 1), "W"), ((5, 0), "N"), ((0, 1), "SE")]


def test_a_prey_that_the_game_removes_is_not_caught():
    game = Watched(hunter([0, 0]), still([5, 5]), still([6, 5], "other"))
    withdraw(game.world, game.watch, game.agents["other"])
    assert game.step() == []
    place_at_start(game.world, game.agents["other"])
    assert game.step() == []


@pytest.mark.parametrize("name", ["four-on-one", "forklift", "sheepdogs", "small-planet"])
def test_a_preview_tells_which_moves_land_and_leaves_the_board_as_it_was(name):
    scenario, rng, outcomes = shipped(name), random.Random(1), set()
    data = describe(scenario, scenario.coaching.team)
    for _ in range(10):
        world = python_runtime()["Game"](data=data)._world

        def poses(world=world):
            return [(one.x, one.y, one.facing, one.body, one.is_present) for one in world.agents]

        while world.turn < 60 and not has_ended(world):
            for agent in world.movers:
                agent.told = rng.choice(agent.traits.actions)
            choose_moves(world)
            before, will_land = poses(), moves_that_will_land(world)
            assert poses() == before
            landing = [one for one in world.movers if one.wait == 1 and one.action != STAY]
            land_moves(world)
            for number in (one.number for one in landing if not has_ended(world)):
                assert will_land[number] == (poses()[number][:3] != before[number][:3])
                outcomes.add(will_land[number])
    assert outcomes == {True, False}
