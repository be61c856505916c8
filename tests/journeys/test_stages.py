"""The boards of Level, Play and Study mode are large, and nothing slow loads before it is seen."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QRect

from xolemas.widgets.caption_line import CaptionLine

HALF_THE_WINDOW = 1280 * 720 / 2


def area(app, board):
    app.at(board)
    assert app.window.size().toTuple() == (1280, 720)
    return board.width() * board.height()


@pytest.mark.usefixtures("brief_runs")
def test_after_learning_one_plays_against_that_team_on_half_the_window_at_every_page(app):
    mode = app.window.play
    app.play_turn_by_turn("prey")
    app.press("Space", "Esc", "Ctrl+1")
    team = app.learn_flat_out().team
    app.press("Ctrl+3")
    app.ready()
    assert app.play_session.replay.team.learned == team.learned != ()
    assert mode.game.caption.text().endswith("against the team that has just learned.")
    assert app.window.team_note.isVisible()
    for keys in ((), ("Space", "Esc")):
        mode.board.setFocus()
        app.press(*keys)
        for tabs in (mode.tabs, mode.double_tabs):
            for index in range(tabs.count()):
                tabs.setCurrentIndex(index)
                assert area(app, mode.board) >= HALF_THE_WINDOW


def test_the_result_of_a_game_stands_beside_the_board(app):
    mode = app.window.play
    app.play_turn_by_turn("prey")
    app.press("Space", "Esc")
    app.wait(mode.setup.card.isVisible)
    card, board = (
        QRect(app.at(one, one.rect().topLeft()), one.size())
        for one in (mode.setup.card, mode.board)
    )
    assert not card.intersects(board)
    assert area(app, mode.board) >= HALF_THE_WINDOW


@pytest.mark.parametrize("name", ["level", "study"])
def test_a_board_takes_most_of_its_mode_and_its_captions_show_below_it(app, name):
    app.click(app.button(f"{name}_mode"))
    mode = getattr(app.window, name)
    assert area(app, mode.board) >= 0.95 * HALF_THE_WINDOW
    mode.board.flash("Hello")
    assert [one.text() for one in mode.findChildren(CaptionLine) if one.isVisible()] == ["Hello"]


def test_one_box_lets_a_character_use_tactics(app):
    app.press("Ctrl+N")
    level = app.window.level
    app.tick(level.agent.tactics)
    assert level.editor.agent.is_tactical
    app.tick(level.agent.tactics)
    assert not level.editor.agent.tactics


@pytest.mark.slow
def test_the_window_opens_without_the_libraries_of_the_charts():
    script = (
        "import os, sys; from PySide6.QtWidgets import QApplication; app = QApplication();"
        "from xolemas.window.main_window import MainWindow; window = MainWindow(); window.show();"
        "os._exit(len({'pyqtgraph', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
