"""Items, zones and slow ground on boards and in frames."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from tests.scenarios import build, hunter, prey, shipped
from xolemas.board.backdrop import Backdrop
from xolemas.board.camera import Camera, frame
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.session.scene import Scene
from xolemas.theme.colours import DARK
from xolemas_core.model import (
    Action,
    Conditions,
    ItemGroup,
    Order,
    Outcome,
    Pose,
    Recording,
    Rule,
    Tactic,
    Team,
)
from xolemas_core.pictures.frame import FrameRenderer
from xolemas_core.pictures.item_looks import item_looks


@pytest.fixture(scope="module")
def maze():
    return build(
        hunter([9, 0], "ghost", senses=["paths", "signals"], tactics=["keep-away"]),
        prey([0, 0]),
        world={"map": "........4.\n" + "..........\n" * 3},
        zones=[{"name": "exit", "area": [7, 0, 1, 1]}],
        items=[
            {"kind": "power", "at": [[1, 0]], "signal": "power", "lasts": 2},
            {"kind": "pellet", "at": [[x, y] for y in (1, 2, 3) for x in range(10)]},
        ],
        prey_wins={"collect": 1, "reach": "exit"},
    )


def test_no_two_kinds_look_alike_and_many_are_small_and_signals_glow():
    many = tuple((x, 0) for x in range(50))
    kinds = "gem", "jewel", "Gold Coins", "coin", "widget", "gadget", "power pellet", "pellet"
    groups = [ItemGroup(kind, ((0, 0),)) for kind in kinds]
    groups += [ItemGroup("fluff", many), ItemGroup("dot", ((0, 0),), "alarm")]
    looks = item_looks(tuple(groups))
    assert len({(look.parts, look.on_dark) for look in looks}) == len(groups)
    assert looks[2].parts == looks[3].parts != looks[0].parts
    assert [look.size < 0.4 for look in looks] == [False] * 7 + [True, True, False]
    assert [look.glows for look in looks] == [False] * 9 + [True]


def test_a_replay_shows_the_items_left_and_who_retreats_from_their_signal(maze):
    boards = [maze.level.start | {"prey": Pose(x, 0)} for x in range(5)]
    game = Recording.plain(Outcome.undecided(4), 0, boards, [{"ghost": Action.STAY}] * 4)
    game.orders.update({("ghost", turn): Order(Tactic.WAIT) for turn in range(4)})
    near = Conditions(heard=frozenset({"power"}), steps=(0, 3))
    ruled = maze.with_coaching(rules=(Rule("ghost", near, (Tactic.KEEP_AWAY,)),))
    assert not replay_scene(Replay(maze, Team(()), game, ""), {}, 1, False).pieces[0].tint
    replay = Replay(ruled, Team(()), game, "")
    scenes = [replay_scene(replay, {}, turn, False) for turn in (0, 1, 2, 3, 0)]
    assert [scene.objectives.still_needed for scene in scenes] == [1, 0, 0, 0, 1]
    assert [(scene.pieces[0].heard, scene.pieces[0].tint) for scene in scenes[:4]] == [
        ("", ""),
        ("power", "retreat"),
        ("power", ""),
        ("", ""),
    ]
    assert not any(scene.pieces[1].heard for scene in scenes)


def _painted(backdrop, scene, camera, width, ratio=1):
    image = QImage(QSize(width, width) * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        backdrop.paint(painter, scene, None, camera, DARK, QSize(width, width))
    return image


@pytest.mark.parametrize("ratio", [1, 2])
def test_a_moving_camera_repaints_only_strips_and_gets_the_same_picture(qapp, monkeypatch, ratio):
    level = shipped("pellet-run")
    scene, kept, camera = Scene.of(level, level.level.start), Backdrop(), Camera(48, 0, 0)
    _painted(kept, scene, camera, 300, ratio)
    areas, repaint = [], kept._repaint

    def counted(part, *rest):
        areas.append(part.width() * part.height())
        repaint(part, *rest)

    monkeypatch.setattr(kept, "_repaint", counted)
    for step in [QPointF(-17, -9)] * 20 + [QPointF(13, 21)] * 10:
        camera = camera.panned(step)
        fresh = _painted(Backdrop(), scene, camera, 300, ratio)
        assert _painted(kept, scene, camera, 300, ratio) == fresh
    assert 0 < len(areas) < 20
    assert max(areas) < 0.3 * (300 * ratio) ** 2


@pytest.mark.parametrize("width", [25, 333])
def test_a_backdrop_that_follows_the_pickups_equals_one_painted_afresh(qapp, maze, width):
    scene, kept = Scene.of(maze, maze.level.start), Backdrop()
    camera = Camera.fitting(frame(scene), QRectF(0, 0, width, width))
    pictures = []
    for step in (100, 3, 2, 100):
        taken = frozenset(range(step - 1, 31, step))
        shown = replace(scene, objectives=replace(scene.objectives, taken=taken))
        followed, fresh = (_painted(one, shown, camera, width) for one in (kept, Backdrop()))
        assert followed == fresh
        pictures.append(fresh)
    assert pictures[0] == pictures[3] != pictures[1] != pictures[2]


def test_a_frame_shows_slow_ground_the_items_left_and_whether_the_exit_is_open(maze):
    renderer = FrameRenderer(maze)
    full, empty = (renderer.frame({}, left) for left in (None, np.zeros(31, bool)))

    def middle(pixels, x, y):
        return tuple(pixels[32 * y + 16, 32 * x + 16])

    floor = middle(full, 4, 0)
    assert floor not in (middle(full, 1, 0), middle(full, 3, 2), middle(full, 8, 0))
    assert middle(empty, 1, 0) == middle(empty, 3, 2) == floor
    assert len({floor, middle(full, 7, 0), middle(empty, 7, 0)}) == 3
