"""`Brain` and `decide`, which know a game only by the boards that they are shown."""

import random
import runpy
from dataclasses import replace
from itertools import product

import pytest

from tests import mazes
from tests.exports.kinds import characters, crowds
from tests.exports.runtimes import (
    SUFFIXES,
    TARGETS,
    python_runtime,
    require,
    run_script,
    write_cases,
)
from tests.scenarios import build, hunter, prey
from xolemas_core.export.exported_files import bundle
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.targets import ExportTarget
from xolemas_core.game.playing_teams import play
from xolemas_core.model import FrozenMap, Team

Brain = python_runtime()["Brain"]
ROOM = {"width": 12, "height": 9}


def guard_room():
    """A guard that looks ahead, and stays alert once it has seen the thief."""
    guard = hunter(
        [1, 4, "E"],
        "guard",
        sight=6,
        sight_arc=90,
        moods=["calm", "alert"],
        patrol=[[1, 4], [10, 4]],
        **mazes.WISE,
    )
    rules = [
        {"when": {"contact": "seen"}, "action": "chase", "become": "alert"},
        {"when": {"mood": "alert"}, "action": "wait"},
        {"when": {}, "action": "patrol"},
    ]
    coaching = [{"agent": "guard", **rule} for rule in rules]
    return build(guard, prey([0, 0], "thief", brain="cunning"), world=ROOM, coaching=coaching)


def gem_room():
    """A guard that waits, but chases for two turns after a gem is taken."""
    rules = [{"when": {"heard": ["alarm"]}, "action": "chase"}, {"when": {}, "action": "wait"}]
    return build(
        hunter([0, 4], "guard", **mazes.WISE),
        prey([8, 4], "thief", brain="cunning"),
        world=ROOM,
        items=[{"kind": "gem", "at": [[9, 4], [3, 7]], "signal": "alarm", "lasts": 2}],
        coaching=[{"agent": "guard", **rule} for rule in rules],
    )


def questions(scenario, team, seed):
    """Each choice that takes no chance in a game of the engine, with its board."""
    game = play(scenario, team, seed)
    asked = [one.name for one in scenario.agents if not (one.acts_by_chance or one.is_obstacle)]
    return [
        (name, {who: [*map(int, pose)] for who, pose in board.items()}, actions[name])
        for board, actions in zip(game.trace, game.actions, strict=False)
        for name in asked
        if name in actions
    ]


def steady(kind, seed):
    """Without hesitation, and with actions of one turn, so that somebody is asked in each."""
    scenario, team = kind(seed)
    agents = tuple(replace(one, speed=100, takes=FrozenMap()) for one in scenario.agents)
    return scenario.with_level(agents=agents).without_hesitation, team


def test_without_ticks_a_brain_makes_the_engine_s_choices():
    for kind, seed in product((characters, crowds), range(8)):
        scenario, team = steady(kind, seed)
        brain, asked = Brain(describe(scenario, team)), questions(scenario, team, seed)
        assert [brain.move(name, board) for name, board, _ in asked] == [a for *_, a in asked]


def test_decide_makes_the_engine_s_choices_in_one_game_after_another(tmp_path):
    scenario, team = steady(crowds, 1)
    write_folder(tmp_path, bundle(scenario, team, ExportTarget.PYTHON))
    decide = runpy.run_path(tmp_path / "brain.py")["decide"]
    asked = [question for seed in range(3) for question in questions(scenario, team, seed)]
    assert [decide(name, board) for name, board, _ in asked] == [action for *_, action in asked]


def test_decide_in_lua_keeps_a_mood_until_a_board_cannot_follow(tmp_path):
    require("luajit")
    write_folder(tmp_path, bundle(guard_room(), Team(), ExportTarget.LUA))
    boards = [("5, 4", "6, 3"), ("5, 3", "5, 4"), ("5, 3", "5, 4"), ("5, 8", "0, 0")]
    lines = (
        f'print(require("brain").decide("guard", {{ guard = {{{own}}}, thief = {{{thief}}} }}))'
        for own, thief in boards
    )
    (tmp_path / "game.lua").write_text("\n".join(lines))
    assert run_script("luajit", tmp_path, "game.lua").split() == ["N", "stay", "stay", "N"]


def test_a_brain_sees_an_item_taken_and_can_be_told_of_another():
    brain = Brain(describe(gem_room(), Team()))

    def moves(*columns):
        return [brain.move("guard", {"guard": [0, 4], "thief": [x, 4]}) for x in columns]

    assert moves(8, 9, 9, 9) == ["stay", "E", "E", "stay"]
    assert (brain.items_left(), brain.items_taken()) == ([(3, 7, "gem")], 1)
    for cell in ((9, 4), (5, 5), (-40, 900)):
        brain.take_item(*cell)
    assert (moves(8, 9), brain.items_taken()) == (["stay", "stay"], 1)
    brain.take_item(3.5, 7.5)
    assert (moves(9, 9, 9), brain.items_left()) == (["E", "E", "stay"], [])
    brain.reset()
    assert (moves(9, 9), brain.items_taken()) == (["stay", "stay"], 0)


TELLING = {
    "python": 'import brain\nbrain.take_item(3, 7)\nfor _ in range(3): print(brain.decide("guard", '
    '{"guard": [0, 4], "thief": [8, 4]}))',
    "luajit": 'local brain = require("brain") brain.take_item(3, 7) for _ = 1, 3 do '
    'print(brain.decide("guard", { guard = { 0, 4 }, thief = { 8, 4 } })) end',
}


@pytest.mark.parametrize("program", TELLING)
def test_decide_can_be_told_of_an_item_even_before_its_first_board(program, tmp_path):
    require(program)
    write_cases(program, tmp_path, [(describe(gem_room(), Team()), {})])
    (script := tmp_path / f"game.{SUFFIXES[TARGETS[program]]}").write_text(TELLING[program])
    assert run_script(program, tmp_path, script.name).split() == ["E", "E", "stay"]


def test_a_brain_turns_a_cone_with_the_steps_that_it_sees():
    brain = Brain(describe(guard_room(), Team()))

    def state(x, y):
        brain.move("guard", {"guard": [x, y], "thief": [9, 4]})
        return brain.heading_of("guard"), brain.sees("guard", 9, 4), brain.rule_of("guard")

    assert state(5, 4) == ("N", False, 3)
    assert state(4, 4) == ("W", False, 3)
    assert state(5, 4) == ("E", True, 1)
    assert brain.mood_of("guard") == "calm"
    assert state(5, 5) == ("S", False, 2)
    assert (brain.mood_of("guard"), brain.mood_of("thief")) == ("alert", None)
    brain.reset()
    assert state(5, 4) == ("N", False, 3)


def test_asking_what_is_possible_on_another_board_turns_nobody():
    brain, board = Brain(describe(guard_room(), Team())), {"guard": [5, 4], "thief": [9, 4]}
    brain.move("guard", board)
    assert brain.can_move("guard", "S", board | {"guard": [4, 4]})
    brain.move("guard", board)
    assert brain.heading_of("guard") == "N"


@pytest.mark.parametrize("seed", range(6))
def test_boards_that_have_nothing_to_do_with_each_other_get_an_answer(seed):
    """Agents jump, overlap, leave and return, and stand in walls or far off the map."""
    (scenario, team), rng = characters(seed), random.Random(seed)
    brain, world = Brain(describe(scenario, team)), scenario.world
    for _ in range(40):
        board = {
            one.name: [rng.randint(-6, world.width + 5), rng.randint(-2, world.height + 1)]
            for one in scenario.agents
            if rng.random() < 0.9
        }
        for one in scenario.level.coachable:
            assert brain.move(one.name, board) in one.actions
