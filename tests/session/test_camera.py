"""The camera that follows a game on a large level, and the minimap."""

from dataclasses import replace
from itertools import pairwise

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from tests.scenarios import build, hunter, prey
from xolemas.board.auto_camera import AutoCamera
from xolemas.board.camera import Camera, extent, frame
from xolemas.board.tools.gesture import Gesture
from xolemas.board.view import BoardView
from xolemas.session.scene import PieceStyle, Scene
from xolemas.theme import Theme

_VIEW = QRectF(0, 0, 900, 500)


def _field(side=200, edges="walls"):
    world = {"width": side, "height": side, "edges": edges}
    scenario = build(hunter([2, 2]), prey([10, 10]), world=world)
    return Scene.of(scenario, scenario.level.start)


def _at(scene, x, y, time=0.0):
    return replace(scene.restyled("prey", x=x, y=y), time=time)


def _sees(camera, piece):
    return _VIEW.contains(camera.pixels(extent(piece)).center())


def _followed(scenes):
    auto = AutoCamera()
    for scene in scenes:
        auto.advance(scene, _VIEW, 1 / 60)
        yield auto.camera(scene, _VIEW, False)


@pytest.fixture
def board(qapp):
    window = QWidget()
    board = BoardView(Theme(window), _at(_field(), 100, 100))
    board.resize(900, 500)
    board.grab()
    yield board
    board.deleteLater()
    window.deleteLater()


def test_a_level_that_can_be_read_whole_is_shown_whole():
    scenes = [_at(_field(30), x, 5) for x in range(30)]
    assert set(_followed(scenes)) == {Camera.fitting(frame(scenes[0]), _VIEW)}


def test_the_camera_follows_a_prey_that_stops_and_goes_without_jerks():
    field = _field()
    xs = [60 + tick // 12 + min(tick % 12 / 6, 1) for tick in range(600)]
    scenes = [_at(field, x, 100) for x in xs]
    cameras = list(_followed(scenes))
    assert all(
        _sees(camera, scene.pieces[1]) for camera, scene in zip(cameras, scenes, strict=True)
    )
    moves = [one.left - other.left for one, other in pairwise(cameras)]
    assert min(moves) >= 0
    assert sum(moves) > 700
    assert max(abs(one - other) for one, other in pairwise(moves)) <= 1


def test_the_camera_rests_while_the_prey_dithers():
    field = _field()
    assert len(set(_followed(_at(field, 100 + tick % 20 / 10, 100) for tick in range(200)))) == 1


def test_a_near_hunter_is_brought_into_view_and_a_selected_one_is_followed():
    scene = _at(_field(), 100, 100).restyled("hunter", x=100, y=114)
    (camera,) = _followed([scene])
    assert all(_sees(camera, piece) for piece in scene.pieces)
    scene = scene.restyled("hunter", y=20, look=PieceStyle.SELECTED)
    (camera,) = _followed([scene])
    assert [_sees(camera, piece) for piece in scene.pieces] == [True, False]


@pytest.mark.parametrize(("side", "edges"), [(200, "wrap"), (200, "open"), (20, "open")])
def test_a_prey_that_crosses_the_edge_stays_in_view_at_one_scale(side, edges):
    field, xs = _field(side, edges), [side - 10 + step / 2 for step in range(200)]
    scenes = [_at(field, x % side if edges == "wrap" else x, 10) for x in xs]
    cameras = list(_followed(scenes))
    assert len({camera.scale for camera in cameras}) == 1
    for camera, scene in zip(cameras, scenes, strict=True):
        assert _VIEW.intersects(camera.pixels(extent(scene.pieces[1])))


def test_an_edited_board_opens_on_its_characters_and_holds_still_in_a_gesture(board):
    board.opens_on_characters = True
    board.show_scene(field := _field())
    opened = board.camera
    assert opened.scale >= 18
    assert all(_sees(opened, piece) for piece in field.pieces)
    board.show_scene(field.restyled("prey", x=20))
    assert board.camera == opened
    board.begin(Gesture())
    board.show_scene(far := field.restyled("prey", x=80, y=40))
    assert board.camera == opened
    board.finish()
    assert all(_sees(board.camera, piece) for piece in far.pieces)


def test_the_minimap_moves_the_view_until_it_is_reset(board):
    following = board.camera
    spot = board.minimap.camera(board.scene).centre(150, 40)
    QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=spot.toPoint())
    assert board.camera.cell(QPointF(450, 250)) == pytest.approx((150, 40), abs=2)
    board.grab()
    assert not _sees(board.camera, board.scene.pieces[1])
    board.fit()
    assert board.camera == following


def test_the_minimap_makes_way_for_a_character(board):
    first = board.minimap.box
    x, y = board.camera.cell(first.center())
    board.look_through(board.camera)
    board.show_scene(board.scene.restyled("hunter", x=x, y=y))
    board.grab()
    assert not board.minimap.box.isEmpty()
    assert not board.minimap.box.intersects(first)


def test_the_minimap_shows_only_while_a_full_board_leaves_something_out(board):
    def has_minimap():
        board.grab()
        return not board.minimap.box.isEmpty()

    assert has_minimap()
    board.set_following(False)
    assert not has_minimap()
    board.look_through(board.camera.zoomed(3, QPointF(450, 250), 0))
    assert has_minimap()
    board.set_compact(True)
    assert not has_minimap()
