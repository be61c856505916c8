"""An imported level with its own art, in the window."""

import io
import threading
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage, QPainter

from tests.driver import RIGHT
from tests.level_art import sheet, tile_layer, write_map
from tests.scenarios import build, hunter, prey
from xolemas.board.art_painting import colours_for
from xolemas.board.art_store import art_store
from xolemas.board.camera import Camera
from xolemas.board.image_export import gif, png, to_pillow
from xolemas.board.scene_painting import thumbnail
from xolemas.board.sense_painting import paint_senses
from xolemas.session.scene import Scene
from xolemas.theme import DARK
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.levels.art import level_art
from xolemas_core.model.import_source import ImportSource

ROWS = ("########", *["#......#"] * 5, "########")


def paint_sheet(folder, colour):
    Image.new("RGB", (8, 8), colour).save(folder / "sheet.png")


@pytest.fixture
def scenario_file(tmp_path):
    paint_sheet(tmp_path, "#780000")
    level = write_map(tmp_path / "map.tmj", [tile_layer(np.ones((7, 8), int))], [sheet()], (8, 7))
    scenario = build(hunter([1, 1]), prey([6, 5]), world={"map": "\n".join(ROWS)})
    source = ImportSource(str(level), tile=(8, 8), walls=ROWS)
    save_scenario(scenario.with_attachments(source=source), tmp_path / "level.toml")
    return tmp_path / "level.toml"


def is_red(picture):
    pixels = np.asarray(picture.convert("RGB"), int)
    return (pixels[..., 0] > pixels[..., 1:].max(axis=2) + 50).mean() > 0.2


def shows_art(board):
    return is_red(to_pillow(board.grab().toImage()))


def colour_at(board, x, y):
    return board.grab().toImage().pixelColor(board.camera.centre(x, y).toPoint())


def test_one_key_switches_every_board_card_and_picture_to_the_plain_view(
    open_window, scenario_file
):
    app = open_window(scenario_file)
    app.wait(lambda: app.replays.replay and shows_art(app.board))

    def pictures():
        scene = app.board.scene
        yield to_pillow(thumbnail(scene, DARK, 58, 1).toImage())
        yield Image.open(io.BytesIO(png(scene, DARK, None)))
        yield Image.open(io.BytesIO(gif([app.window.coach.live.board.scene], DARK, 40)))

    assert all(map(is_red, pictures()))
    for mode in ("level", "play", "coach"):
        app.window.commands[f"{mode}_mode"].trigger()
        board = app.window.modes.board
        board.setFocus()
        assert shows_art(board), mode
        app.press("0")
        assert not shows_art(board), mode
        app.press("0")
    app.press("0")
    assert not any(map(is_red, pictures()))
    app.press("0")


def test_walls_are_tinted_in_level_mode_and_changes_by_hand_show_everywhere(
    open_window, scenario_file
):
    app = open_window(scenario_file)
    art_store.wait(app.board.scene.art)
    art, board = colour_at(app.board, 4, 2), app.window.level.board
    assert colour_at(app.board, 0, 3) == art
    app.window.commands["level_mode"].trigger()
    assert colour_at(board, 4, 2) == art != colour_at(board, 0, 3)
    app.window.commands["brush"].trigger()
    app.stroke((4, 2), board=board)
    app.stroke((0, 3), board=board, button=RIGHT)
    app.window.commands["coach_mode"].trigger()
    assert colour_at(app.board, 4, 2).name() == app.window.theme.colours.wall
    assert colour_at(app.board, 0, 3) != art == colour_at(app.board, 0, 4)


def test_a_cone_over_art_lights_the_floor_and_not_the_walls(qapp, scenario_file):
    blind = load_scenario(scenario_file)
    watcher = replace(blind.agent("hunter"), sight=4)
    seeing = blind.with_level(agents=(watcher, blind.agent("prey")))
    camera, pictures = Camera(40, 0, 0), []
    for scenario in (blind, seeing):
        scene = Scene.of(scenario, scenario.level.start)
        art_store.wait(scene.art)
        pictures.append(QImage(320, 280, QImage.Format.Format_RGB32))
        pictures[-1].fill(0)
        with QPainter(pictures[-1]) as painter:
            paint_senses(painter, scene, camera, colours_for(scene, DARK))
    before, after = (np.asarray(to_pillow(one).convert("RGB")) for one in pictures)
    is_lit = (before != after).any(axis=2)
    assert is_lit[45:120, 45:120].all()
    assert not is_lit[:40].any()
    assert not is_lit[:, :40].any()


def test_a_missing_image_is_named_and_the_art_comes_back_with_it(open_window, scenario_file):
    (scenario_file.parent / "sheet.png").unlink()
    app, told = open_window(), []
    app.window.art.failed.connect(told.append)
    app.window.files.open(scenario_file)
    app.wait(app.window.notice.isVisible)
    assert "sheet.png is missing" in told[0]
    assert not shows_art(app.board)
    paint_sheet(scenario_file.parent, "#780000")
    app.window.art.timer.setInterval(10)
    app.wait(lambda: shows_art(app.board))
    assert len(told) == 1


def test_the_plain_level_is_shown_while_its_art_loads(open_window, scenario_file, monkeypatch):
    may_go_on, draw_level = threading.Event(), level_art.draw_level
    monkeypatch.setattr(
        level_art, "draw_level", lambda source: may_go_on.wait(30) and draw_level(source)
    )
    app = open_window(scenario_file)
    assert colour_at(app.board, 0, 3).name() == app.window.theme.colours.wall
    may_go_on.set()
    app.wait(lambda: shows_art(app.board))
