"""Every runtime against the engine. `tests.benchmarks.exports` does so on many more boards."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from tests import mazes
from tests.exports.kinds import (
    KINDS,
    NAMES,
    cases_of,
    crowds,
    herds,
    hordes,
    learned_characters,
    learned_games,
    objectives,
    random_team,
    thinkers,
)
from tests.exports.runtimes import TARGETS, answers_in, replay, require, self_test, write_cases
from tests.scenarios import agent, build, hunter, prey, shipped
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.runtimes import page_runtime
from xolemas_core.export.self_test_cases import SelfTestRecorder, game_calls
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.model import Action, Double, Place, Tactic, Team

FAULTS = (
    "teammate-in-the-way",
    "doorway",
    "head-on",
    "long-body",
    "slow-steps",
    "diagonal-wall",
    "full-search",
    "idle",
    "no-reversing",
    "slow-ground",
)


def recorded(scenario, team, boards=40, seed=1):
    key = SelfTestRecorder(scenario, team, seed)
    key.add_boards(boards)
    return describe(scenario, team), key.record


def changing_walls(edges, actions, **view):
    """One instance plays on three maps in turn, between which walls are set and a crate moves."""
    data, calls, before = None, [], None
    for seed, crate in ((3, [0, 0]), (4, [5, 0]), (3, [0, 0])):
        rows = ["." * 12, *mazes.scattered(seed, 12, 9).split()]
        scenario = build(
            *(
                hunter("random", name, **mazes.WISE | {"actions": actions}, **view)
                for name in ("h1", "h2")
            ),
            hunter("random", "wide", brain="chase-path", shape="##"),
            prey("random", brain="flee-path", actions=actions),
            agent("crate", "bystander", crate, shape="###", anchor=[0, 0]),
            world={"map": "\n".join(rows), "edges": edges},
            cut_corners=False,
        )
        scenario = scenario.with_level(places=(Place("a", (9, 0)), Place("b", (11, 0))))
        new, record = recorded(scenario, mazes.all_do(scenario, Tactic.CUT_OFF), seed=len(calls))
        cells = (
            (x, y) for y in range(10) for x in range(12) if before and before[y][x] != rows[y][x]
        )
        calls += [["wall", x, y, rows[y][x] == "#"] for x, y in cells] + record["calls"]
        data, before = data or new, rows
    return data, {"calls": calls, "draws": []}


def without_ticks():
    """With no signals and one move a turn, ticking adds nothing."""
    scenario = mazes.maze(mazes.PILLARS, sight=3)
    data, record = recorded(scenario, random_team(scenario, random.Random(1), 8), 120)
    return data, record | {"calls": [call for call in record["calls"] if call != ["tick"]]}


def without_the_scenery():
    """A fixed obstacle that the game leaves off the board still stands there."""
    scenario = build(
        hunter([0, 0]), prey([8, 5]), agent("den", "bystander", [4, 3], shape="###\n#..")
    )
    data, record = recorded(scenario, random_team(scenario, random.Random(1), 30))
    return data, record | {"calls": [call[:9] for call in record["calls"]]}


def strange_names():
    scenario = build(*(hunter("random", name) for name in NAMES), prey("random"))
    return recorded(
        replace(scenario, name="".join(NAMES)), random_team(scenario, random.Random(1), 10)
    )


def empty_double():
    return recorded(build(hunter([0, 0]), prey([8, 5])).driven("hunter", Double("")), Team(), 3)


def forgetting_paths():
    """On a large map few searches are kept, so they make way for each other all the time."""
    scenario = mazes.maze(
        "\n".join(row.ljust(300, "#") for row in [*mazes.PILLARS.split(), *[""] * 280]), hunters=3
    )
    return recorded(scenario, random_team(scenario, random.Random(1), 8), 30)


def possible_moves():
    """Round the hunter: the edge, a wall and its corners, a teammate, the prey, and a crate."""
    scenario = build(
        hunter([1, 0]),
        hunter([1, 1], "mate", actions="4-way"),
        prey([0, 1]),
        agent("crate", "bystander", [1, 2]),
        world={"map": "..#.\n....\n...."},
        cut_corners=False,
    )
    possible = {0: ["stay", "SW", "W"], 1: ["stay", "E", "W"], 2: ["stay", "N", "NE", "E", "S"]}
    calls = [["can", n, one.value, one in possible[n]] for n in possible for one in Action]
    return describe(scenario, Team()), {"calls": calls, "draws": []}


def told_while_busy():
    """A still agent stays, and does as it was last told when it next chooses."""
    scenario = build(hunter([0, 0]), prey([4, 4], brain="still", takes=3), turns=6)
    told = {1: [1, "N"], 2: [1, "E"]}
    calls = []
    for turn in range(7):
        played = min(turn + 1, 6)
        board = [0, 0, 0, 0, 1, 4 + (played == 6), 4, 0]
        calls += [["step", *told.get(turn, [])], ["shows", played, played == 6, "", *board]]
    return describe(scenario, Team()), {"calls": calls, "draws": []}


def barred_steps():
    """A prey that does not reverse stays when told to, but turns in a dead end."""
    scenario = build(
        hunter([0, 0], brain="still"),
        prey([2, 0], brain="cunning", reverses=False),
        world={"map": ".#...", "edges": "walls"},
    )
    calls = [["board", 0, 0, 0, 0, 1, 2, 0, 0], ["tick"]]
    for turn, told in enumerate("EW", 1):
        board = [0, 0, 0, 0, 1, 3, 0, 0]
        calls += [["step", 1, told], ["shows", turn, False, "", *board], ["can", 1, "W", False]]
    calls += [["step", 1, "E"], ["can", 1, "W", True]]
    return describe(scenario, Team()), {"calls": calls, "draws": []}


def items_without_edges():
    """A prey wanders on and off the map, among items and an exit."""
    scenario = build(
        hunter([-9, 0], brain="chase", speed=20),
        prey([1, 1], brain="random", shape="##", bolts=2),
        world={"width": 4, "height": 3, "edges": "open"},
        zones=[{"name": "exit", "area": [3, 0, 1, 1]}],
        items=[{"kind": "gem", "at": [[0, 0], [0, 2], [3, 2]]}],
        prey_wins={"collect": 2, "reach": "exit"},
        turns=20,
    )
    return whole_games(scenario, Team())


def whole_games(scenario, team):
    key = SelfTestRecorder(scenario, team, 1)
    key.add_games(60)
    return describe(scenario, team), key.record


def shipped_game(name):
    scenario = shipped(name)
    team = Team(scenario.coaching.team.saps + random_team(scenario, random.Random(1), 3).saps)
    key = SelfTestRecorder(scenario, team, 1)
    key.add_games(1)
    assert [call for call in key.calls if call[0] == "shows"][-1][2], (
        "the game is played to its end"
    )
    return describe(scenario, team), key.record


def won_games(name):
    """Teams that time their moves, and lose if each move lands before the next agent chooses."""
    scenario, team, games = learned_games(name)
    calls = [call for game in games for call in game_calls(scenario, game, {})]
    assert sum(call[3] == "hunters" for call in calls if call[0] == "shows") == len(games)
    return describe(scenario, team), {"calls": calls, "draws": []}


@cache
def all_cases():
    live = {
        "walls that change": changing_walls("walls", "4-way"),
        "walls that change in view": changing_walls("walls", "4-way", sight=3),
        "walls that change on a torus": changing_walls("wrap", "8-way"),
        **{
            make.__name__: make()
            for make in (without_ticks, without_the_scenery, strange_names, empty_double)
        },
        "forgetting paths": forgetting_paths(),
        "possible moves": possible_moves(),
        "told while busy": told_while_busy(),
        "barred steps": barred_steps(),
        "items without edges": items_without_edges(),
        **{f"learned characters {n}": whole_games(*learned_characters(n)) for n in range(2)},
        **{name: shipped_game(name) for name in shipped_scenarios()},
        **{f"{name}, learned": won_games(name) for name in ("four-on-one", "rabbit-warren")},
    }
    return live | {
        f"{kind.__name__} {n}": case
        for kind in KINDS
        for n, case in enumerate(cases_of(kind, 2 if kind in (crowds, hordes, thinkers) else 6, 40))
    }


def wrong_answers():
    """One right answer, and then one that is wrong in each way that a self-test must notice."""
    scenario, start = build(hunter([0, 0]), prey([8, 5])), [0, 0, 0, 0, 1, 8, 5, 0]
    calls = [
        ["shows", 0, False, "", *start],
        ["move", 0, "NW"],
        ["can", 0, "NW", True],
        ["mind", 0, "calm", "N", 0],
        ["mind", 0, "", "E", 0],
        ["mind", 0, "", "N", 1],
        ["sees", 0, 1, 1, False],
        ["taken", 1],
        ["noticed", 1],
        ["items", 2, 2, "gem"],
        ["shows", 0, False, "prey", *start],
        ["shows", 1, False, "", *start],
        ["shows", 0, True, "", *start],
        ["shows", 0, False, "hunters", *start],
        ["shows", 0, False, "", *start[:4]],
        ["shows", 0, False, "", *start[:7], 1],
    ]
    return describe(scenario, Team()), {"calls": calls, "draws": []}


@cache
def fault_case(path):
    scenario = load_scenario(path)
    return whole_games(
        scenario.with_level(turns=min(scenario.level.turns, 150)), scenario.coaching.team
    )


@pytest.mark.slow
def test_the_cases_have_items_taken_prey_that_win_and_prey_that_are_penned():
    met = Counter()
    for name, (data, record) in all_cases().items():
        if name.startswith((objectives.__name__, herds.__name__)):
            met.update(call[0] for call in record["calls"])
            met.update(
                (call[3], data["pen"] >= 0) for call in record["calls"] if call[0] == "shows"
            )
    wanted = "taken", "items", "noticed", "take", ("prey", False), ("hunters", True)
    assert [key for key in wanted if not met[key]] == []


@pytest.mark.parametrize("program", TARGETS)
def test_the_reported_faults_play_as_they_do_in_the_engine(program, tmp_path, shared_file):
    require(program)
    cases = [fault_case(shared_file(f"scenarios/faults/{name}.toml")) for name in FAULTS]
    assert replay(program, tmp_path, cases, timeout=120) == [(answers_in(c),) * 2 for c in cases]


@pytest.mark.parametrize("program", [*TARGETS, "dotnet"])
@pytest.mark.slow
def test_a_runtime_plays_as_the_engine_does_and_its_self_test_can_tell(program, tmp_path):
    require(program)
    cases = all_cases()
    *counts, control = replay(program, tmp_path, [*cases.values(), wrong_answers()], timeout=120)
    assert dict(zip(cases, counts, strict=True)) == {
        name: (answers_in(case),) * 2 for name, case in cases.items()
    }
    assert min(asked for _, asked in counts) > 0
    assert control == (1, 16)


@pytest.mark.slow
def test_the_compact_runtime_of_a_page_plays_as_the_engine_does(tmp_path):
    require("node")
    cases = list(all_cases().values())
    folders = write_cases("node", tmp_path, cases)
    (tmp_path / "brain.mjs").write_text(page_runtime() + "export const { Brain, Game } = Xolemas;")
    assert self_test("node", tmp_path, *folders) == [(answers_in(case),) * 2 for case in cases]
