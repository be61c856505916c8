"""The stage of Coach mode: what is on it, and coaching by grabbing a character."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QTabBar,
)

from xolemas.board.piece_handles import placed_handles
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.model import Pose, Tactic

KINDS = QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit


def controls_of(window):
    """Counts all that is visible, enabled or not, and each tab by itself."""
    centre = window.centralWidget()
    widgets = [one for kind in KINDS for one in centre.findChildren(kind) if one.isVisible()]
    bars = [bar for bar in centre.findChildren(QTabBar) if bar.isVisible()]
    return len(widgets) + sum(bar.isTabVisible(tab) for bar in bars for tab in range(bar.count()))


def share_of(app, board):
    app.at(app.window)
    return board.width() * board.height() / (app.window.width() * app.window.height())


def watching(app, turn):
    """Runs the live game from a turn, too slowly for it to reach the next."""
    app.wait(lambda: app.replays.replay)
    playhead = app.replays.playhead
    playhead.seek(turn)
    playhead.speed = 0.001
    playhead.play()
    return app.replays.replay.game.trace[turn]


def test_every_scenario_opens_on_a_live_game_of_half_the_window_with_few_controls(app):
    for name, path in shipped_scenarios().items():
        app.window.files.open(path)
        assert app.window.coach.board is app.window.coach.live.board
        assert share_of(app, app.window.coach.board) >= 0.5, name
        assert controls_of(app.window) <= 25, name
    assert app.window.size().toTuple() == (1280, 720)


def test_a_click_on_the_small_view_swaps_the_boards_and_each_takes_the_others_place(app):
    coach = app.window.coach
    place = app.at(coach.live.board), coach.live.board.size(), coach.live.board.camera
    app.click(app.at(coach.situation.cover))
    assert (coach.board, coach.live.is_small) == (app.board, True)
    assert (app.at(app.board), app.board.size(), app.board.camera) == place
    app.press("Esc")
    assert coach.board is coach.live.board
    app.click(app.card(2))
    assert coach.board is app.board
    app.press("Ctrl+Return")
    assert coach.board is coach.live.board


@pytest.mark.parametrize("is_side_by_side", [False, True])
def test_one_drag_in_the_live_game_pauses_it_and_moves_that_character(app, is_side_by_side):
    coach, live = app.window.coach, app.window.coach.live.board
    app.window.commands["side_by_side"].setChecked(is_side_by_side)
    board = watching(app, 3)
    app.drag(app.cell(*board["hunter"][:2], live), app.cell(9, 5, live))
    assert (app.replays.playhead.is_playing, app.replays.playhead.turn) == (False, 3)
    assert coach.board is app.board
    assert coach.live.is_small != is_side_by_side
    assert app.state.picture == board | {"hunter": Pose(9, 5)}
    assert app.window.document.undo_stack.count() == 1


def test_one_drag_in_the_live_game_draws_a_route_from_that_moment(app):
    board = watching(app, 3)
    app.click(app.button("route"))
    x, y, _ = board["hunter"]
    app.stroke((x, y), (x, y + 5), board=app.window.coach.live.board)
    drawn = app.fitted()
    assert (drawn.picture, drawn.routes["hunter"]) == (board, ("S",) * 5)


def test_a_handle_in_the_paused_live_game_draws_a_rule_from_that_moment(open_window):
    app = open_window("four-ghosts")
    live, board = app.window.coach.live.board, watching(app, 6)
    app.click(app.cell(*board["Loop"][:2], live))
    assert app.window.coach.live.why.isVisible()
    handle = next(
        h for h in placed_handles(live.scene, live.camera, None) if h.piece.agent.name == "Loop"
    )
    before = app.state.scenario.coaching.rules_of("Loop")
    app.drag(app.at(live, handle.centre.toPoint()), app.cell(*board["muncher"][:2], live))
    assert (app.state.agent, app.state.rule.picture) == ("Loop", board)
    assert app.state.rule.actions == (Tactic.CHASE,)
    assert len(app.state.rules) == len(before) + 1
    assert app.window.coach.playbook.isVisible()


def test_a_moving_character_is_caught_from_a_little_way_off_and_escape_lets_it_go(app):
    live, board = app.window.coach.live.board, watching(app, 3)
    near = app.cell(*board["prey"][:2], live) - QPoint(0, 20)
    app.hold(near, end := app.cell(3, 3, live))
    assert app.board.gesture
    QTest.keyClick(app.board, "\x1b")
    app.release(end)
    assert app.state.picture == board


def test_the_card_that_decides_is_lit_while_the_game_is_watched(app):
    cards = app.window.coach.playbook.cards
    for turn, sap in ((0, app.coaching[0]), (7, app.coaching[1])):
        watching(app, turn)
        assert cards.lit == {sap.id}


def test_the_line_below_the_game_and_why_tell_of_the_same_move(open_window):
    app = open_window("four-ghosts")
    live = app.window.coach.live
    watching(app, 0)
    app.click(app.at(live.agent_status, QPoint(30, 10)))
    assert live.why.name == "Rush"
    live.board.piece_clicked.emit("Lurk")
    app.wait(lambda: live.why.decision)
    told = set()
    for turn in range(app.replays.replay.game.turns):
        app.replays.playhead.seek(turn)
        told.add(doing := live.agent_status.entries[app.state.scenario.agent("Lurk")].doing)
        assert f"So: {doing}." in live.why.accessibleDescription()
    assert len(told) == 2


def test_a_sap_is_explained_with_the_first_card_only(app):
    def told():
        labels = app.window.findChildren(QLabel)
        return [one.text() for one in labels if one.isVisible() and "SAP" in one.text()]

    assert not told()
    for cell, is_first in (((5, 5), True), ((9, 9), False)):
        app.drag(app.piece("hunter"), app.cell(*cell))
        app.draw("hunter", 1, 0)
        assert len(told()) == is_first


def test_a_hint_with_signals_reads_from_what_is_known_to_what_is_done(open_window):
    app = open_window("the-tip-off")
    app.open_cards_of("west cam")
    app.click(app.card(1))
    editor = app.window.coach.situation.hint_editor
    app.at(editor)
    fields = [editor.contact, editor.agent, editor.action, editor.signal]
    assert sorted(fields, key=lambda field: (field.geometry().bottom() // 28, field.x())) == fields
    card = app.window.coach.playbook.cards.cards.cards[0]
    assert card.right.startswith("Wait and signal “west” when the thief is about ")


def test_the_details_take_their_room_from_the_stage_and_leave_the_window_as_it_is(open_window):
    app = open_window("night-guards")
    app.click(app.card(1))
    app.click(app.at(app.window.coach.learning.details))
    app.press("Esc")
    app.at(app.board)
    assert app.window.size().toTuple() == (1280, 720)


def test_a_route_for_a_character_with_rules_says_that_those_come_first(open_window):
    app = open_window("four-ghosts")
    app.route("Rush", (9, 1))
    assert "its rules come first" in app.board.flashed


def test_going_home_leaves_the_window_as_it_is_with_or_without_recent_files(app, tmp_path):
    for name in ("", "a", "b", "c", "d"):
        if name:
            app.window.preferences.note_file(path := tmp_path / f"{name}.toml")
            path.touch()
        app.press("Ctrl+G")
        app.at(app.window.start_screen)
        assert app.window.size().toTuple() == (1280, 720)
        app.press("Ctrl+1")


def test_done_shows_the_game_with_the_new_coaching_from_its_start(app):
    app.click(app.card(1))
    app.wait(lambda: app.replays.playhead.turn > 5)
    app.replays.playhead.speed = 0.001
    app.click(app.button("done"))
    assert (app.replays.playhead.turn, app.replays.playhead.is_playing) == (0, True)


def test_no_key_deletes_a_card_while_the_live_game_has_the_stage(app):
    before = app.coaching
    app.press("Backspace")
    assert app.coaching == before
    app.press("X", "Backspace")
    assert app.coaching == before[1:]
