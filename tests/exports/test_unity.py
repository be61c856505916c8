"""How the Unity component plays, on stand-ins for Unity's classes."""

import math
import random
from itertools import pairwise

import pytest

from tests import mazes
from tests.exports.kinds import random_team
from tests.exports.unity_scene import (
    CHASE,
    HALL,
    ORIGIN,
    ROOMS,
    THIEF,
    build_player,
    cell,
    export,
    level,
    position,
)
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Brain, Role, Team

pytestmark = pytest.mark.slow


def test_a_slow_guard_glides_evenly_too(open_scene):
    scene = open_scene(level(fox={"speed": 80}))
    scene.begin()
    xs = [frame["Guard"][0] for frame in scene.frames(20)]
    assert [b - a for a, b in pairwise(xs)] == pytest.approx([0.2] * 19, abs=0.01)


@pytest.mark.parametrize(
    "name", ["arcade", "forklift", "museum-heist", "black-sheep", "small-planet"]
)
def test_the_objects_play_the_engine_s_game(open_scene, name):
    scenario = shipped(name)
    scenario = scenario.with_brain(scenario.level.agents_with_role(Role.PREY), Brain.FLEE)
    team = Team(scenario.coaching.team.saps + random_team(scenario, random.Random(1), 3).saps)
    boards = play(scenario, team).trace[:60]
    starts = {one: pose[:2] for one, pose in boards[0].items()}
    scene = open_scene(scenario, scenario.world.terrain, starts, hero=None, team=team)
    if not scenario.world.terrain:
        scene.add_tilemap([])
        scene.set(findsMapOrigin=False, mapOrigin=dict(zip("xy", ORIGIN, strict=True)))
    scene.begin()
    world = scenario.world
    for board, shown in zip(boards[1:], scene.turns(len(boards) - 1), strict=True):
        for one in scenario.agents:
            assert (one.name in shown) == (one.name in board)
            # One whose steps take several turns is shown on its way.
            is_quick = one.speed == 100 and world.slowest == 1
            is_quick &= all(one.duration(action) == 1 for action in one.actions)
            if one.name in board:
                (x, y), (to_x, to_y, _) = shown[one.name], board[one.name]
                across, down = abs(x - to_x), abs(y - to_y)
                apart = max(
                    min(across, abs(world.width - across)), min(down, abs(world.height - down))
                )
                assert apart <= (0.001 if is_quick else 1), (one.name, board)
    assert [line for line in scene.log if line[0] in ("warning", "error")] == []


def test_a_guard_goes_round_a_wrapping_edge_and_stays_on_the_map(open_scene):
    scenario = build(
        hunter([1, 0], "Mr. Fox", **mazes.WISE),
        prey([7, 0], brain="still"),
        world={"map": "....#....\n#########", "edges": "wrap"},
        coaching=[CHASE],
    )
    scene = open_scene(scenario, scenario.world.terrain, {"Guard": (1, 0)}, (7, 0))
    scene.begin()
    xs = [frame["Guard"][0] for frame in scene.frames(12)]
    assert xs == [0.75, 0.5, 0.25, 0, -0.25, -0.5, 8.25, 8, 7.75, 7.5, 7.25, 7]


def test_a_door_opens_when_its_tile_is_erased_or_the_game_says_so(open_scene):
    scene = open_scene(level(ROOMS), ROOMS)
    scene.begin()
    assert max(turn["Guard"][0] for turn in scene.turns(10)) <= 3
    scene.paint({(4, 1): " "})
    assert (4, 1) in [turn["Guard"] for turn in scene.turns(12)]
    assert scene("get_Winner") == "hunters"
    scene("SetWall", position(4, 1), True)
    scene("SetWall", position(4, 3), False)
    scene("Restart")
    scene.begin()
    way = [turn["Guard"] for turn in scene.turns(12)]
    assert [at for at in way if at[0] == 4] == [(4, 3)]


def test_the_game_moves_its_player_freely_and_items_and_the_win_are_judged(open_scene):
    heist = {
        "zones": [{"name": "exit", "area": [7, 3, 1, 1]}],
        "items": [{"kind": "gem", "at": [[5, 1]]}],
        "prey_wins": {"collect": "all", "reach": "exit"},
    }
    rule = {"agent": "Mr. Fox", "when": {"contact": "seen"}, "action": "stay", "become": "cross"}
    scenario = level(fox={"sight": 2, "moods": ["calm", "cross"]}, coaching=[rule], **heist)
    scene = open_scene(scenario, hero=(7.2, 1))
    scene("Attach", "Player", "PlayerScript")
    scene("Add", "loot", [0, 0, 0], None)
    scene("Add", "gem", position(5, 1), "loot")
    scene.set(items="loot")
    scene.begin()
    scene("Hold", ["DownArrow"])
    assert scene.turns(2)[-1]["Player"] == pytest.approx((7.2, 1))
    assert scene("ItemsLeft") == [["gem", position(5, 1)]]
    for at in (2.3, 1), (6.6, 1), (7, 3):
        scene("Move", "Player", position(*at))
        assert scene.turns(3)[-1]["Player"] == pytest.approx(at)
    assert scene.log[1:] == [
        ("itemTaken", "Player", "gem", position(5, 1)),
        ("spotted", "Guard", "Player"),
        ("moodChanged", "Guard", "cross"),
        ("lost", "Guard", "Player"),
        ("gameOver", "prey"),
    ]
    assert ("gem" in scene.shown, scene("MoodOf", "Guard")) == (False, "cross")
    scene("Restart")
    assert "gem" in scene.begin()


def test_a_player_who_is_moved_by_another_script_can_dodge_a_step_that_has_begun(open_scene):
    scene = open_scene(level(), hero=(2, 2))
    scene.begin()
    assert scene.frames(2)[-1]["Guard"] == (1.5, 2)
    scene("Move", "Player", position(3.1, 2))
    last = scene.frames(2)[-1]
    assert (last["Guard"], last["Player"]) == ((2, 2), pytest.approx((3.1, 2)))
    scene.turns(1)
    assert scene("get_Winner") == "hunters"


def moves_by_the_arrow_keys(scene):
    scene.begin()
    scene("Hold", ["UpArrow", "LeftArrow"])
    way = [turn["Player"] for turn in scene.turns(2)]
    scene("Hold", ["DownArrow"])
    scene.frames(1)
    scene("Hold", [])
    scene.frames(3)
    way += [turn["Player"] for turn in scene.turns(2)]
    assert way == [(6, 1), (5, 1), (4, 2), (4, 2)], "a tap counts once"


def test_the_arrow_keys_move_a_player_that_has_no_script(open_scene):
    moves_by_the_arrow_keys(open_scene(level(coaching=[])))


def test_a_web_build_with_the_input_system_plays_too(open_scene, tmp_path):
    symbols = "ENABLE_INPUT_SYSTEM;XOLEMAS_INPUT_SYSTEM;UNITY_WEBGL"
    export(tmp_path / "export", scenario := level(coaching=[]))
    command = build_player(tmp_path / "export", tmp_path / "build", symbols)
    scene = open_scene(scenario, command=command)
    scene("OccupyWorker")
    moves_by_the_arrow_keys(scene)


def test_frames_go_on_while_the_team_thinks_and_it_then_catches_up(open_scene):
    scene = open_scene(level())

    def turn_after_frames_without_the_worker():
        scene("OccupyWorker")
        scene.set(longestWait=0)
        scene.turns(3)
        scene("ReleaseWorker")
        scene.set(longestWait=60_000)
        return scene("get_Turn")

    assert (turn_after_frames_without_the_worker(), scene.log) == (0, [])
    scene.begin()
    scene.turns(1)
    assert turn_after_frames_without_the_worker() == 2
    scene.frames(1)
    assert scene("get_Turn") == 4


def test_hunters_go_on_when_a_caught_prey_or_a_teammate_is_destroyed(open_scene):
    scenario = build(
        *(hunter([1, y], f"guard {y}", brain="chase") for y in (1, 2)),
        *(prey([x, 2], f"sheep {x}", brain="still") for x in (3, 7)),
        world={"map": "\n".join(HALL), "edges": "walls"},
    )
    cells = {"Guard": (1, 2), "Guard (1)": (1, 1), "Sheep": (3, 2), "Sheep(Clone)": (7, 2)}
    scene = open_scene(scenario, cells=cells, hero=None)
    scene.begin()
    assert [scene("ObjectOf", f"guard {y}") for y in (1, 2)] == ["Guard (1)", "Guard"]
    scene.turns(2)
    scene("Destroy", "Sheep")
    scene("Destroy", "Guard (1)")
    scene.turns(8)
    assert scene.log[-2:] == [("caught", "Sheep(Clone)", "Guard"), ("gameOver", "hunters")]
    assert scene("Destroy", "team") == 0, "it no longer listens to tilemaps"


def test_a_listener_that_restarts_gets_no_more_of_the_old_game(open_scene):
    scene = open_scene(level(), hero=(2, 2))
    scene("RestartWhenCaught")
    scene.begin()
    scene.frames(5)
    assert scene.log[2:] == [("caught", "Player", "Guard"), ("started",)]


@pytest.mark.parametrize(("has_limit", "ending"), [(True, [("gameOver", "")]), (False, [])])
def test_the_turn_limit_holds_only_if_asked_for(open_scene, has_limit, ending):
    scene = open_scene(level(ROOMS, turns=5), ROOMS)
    scene.set(hasTurnLimit=has_limit)
    scene.begin()
    scene.turns(9)
    assert (scene("get_Turn"), scene.log[2:]) == (5 if has_limit else 9, ending)


def test_a_paused_team_plays_single_turns_and_does_as_it_is_told(open_scene):
    scene = open_scene(level())
    scene.set(paused=True, facing="Rotate")
    scene.begin()
    assert scene.turns(3)[-1]["Guard"] == (1, 2)
    scene("Tell", "Guard", "N")
    scene("Step")
    assert scene.turns(3)[-1]["Guard"] == (1, 1)
    assert scene("HeadingOf", "Guard") == scene.shown["Guard"][1] == [0, 1, 0]
    scene("Tell", "Guard", "left")
    scene("MoodOf", "tilemap")
    assert [words for kind, *words in scene.log if kind == "thrown"] == [
        ['"Mr. Fox" has no action "left"'],
        ["tilemap (UnityEngine.GameObject) plays no character of the team"],
    ]


def test_a_sprite_flips_and_one_that_turns_on_the_spot_turns_the_short_way(open_scene):
    scenario = build(
        hunter([4, 2], "truck", actions=["stay", "N", "left", "right"], brain="still"),
        prey([7, 2], brain="still", actions="4-way"),
        world={"map": "\n".join(HALL), "edges": "walls"},
    )
    scene = open_scene(scenario, cells={"truck": (4, 2)})
    scene.set(facing="Flip")
    scene.begin()
    scene("Tell", "truck", "left")
    scene("Tell", "Player", "W")
    sides = [scene.frames(1) and scene.shown["truck"][1] for _ in range(4)]
    assert [round(math.degrees(math.atan2(y, x)) / 22.5) for x, y, _ in sides] == [1, 2, 3, 4]
    assert scene.shown["Player"][2] is True


def test_gizmos_show_the_cone_the_rule_and_the_level(open_scene):
    scene = open_scene(level(fox={"sight": 2, "sight_arc": 90}), hero=(1, 1))
    scene.set(debugCones=True, debugRules=True)
    scene.begin()
    scene.frames(1)
    scene.take_log()
    scene("DrawGizmos")
    shaded = {cell(line[1]) for line in scene.log if line[0] == "cube"}
    assert shaded == {(1, 2), (1, 1), (2, 1)}
    assert [scene("Sees", "Guard", position(*at)) for at in ((2, 1), (2, 3))] == [True, False]
    label = next(line[1] for line in scene.take_log() if line[0] == "label")
    assert label == f"Mr. Fox: chase\nRule 1. When it sees {THIEF}: chase"
    scene.set(debugCones=False, debugRules=False, debugLevel=True)
    scene("DrawGizmos")
    assert sum(size[0] for _, _, size, _ in scene.log) == "".join(HALL).count("#")
