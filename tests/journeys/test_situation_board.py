from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.driver import MIDDLE
from tests.scenarios import shipped
from xolemas.session.scene import PieceStyle
from xolemas_core.model import COMPASS, Facing, Pose


def actions(app):
    return [sap.action for sap in app.state.playbook]


def test_moving_a_piece_starts_a_new_situation_and_leaves_the_saps_alone(app):
    app.drag(app.piece("hunter"), app.cell(5, 6))
    assert app.state.picture["hunter"] == Pose(5, 6)
    assert not app.window.isWindowModified()
    app.press("Ctrl+Z")
    assert app.state.picture["hunter"] == Pose(27, 20)


def test_an_arrow_snaps_to_each_step_and_redrawing_it_changes_the_same_sap(app):
    app.drag(app.piece("hunter"), app.cell(8, 8))
    for action in COMPASS:
        app.draw("hunter", *action.step)
        assert actions(app) == ["W", "W", action]
    app.draw("hunter", 0, 0)
    assert actions(app) == ["W", "W", "stay"]


def test_a_handle_that_is_clicked_or_dragged_outwards_gives_the_step_it_points_to(app):
    app.drag(app.piece("hunter"), app.cell(8, 8))
    app.click(app.handle("hunter", "S"))
    assert actions(app) == ["W", "W", "S"]
    app.drag(app.handle("hunter", "E"), app.handle("hunter", "E") + QPoint(40, 0))
    assert actions(app) == ["W", "W", "E"]


def test_a_piece_turns_red_where_it_does_not_fit_and_goes_back(app):
    app.hold(app.piece("hunter"), app.cell(20, 13))
    assert app.board.gesture.preview(app.board.scene).pieces[-1].look is PieceStyle.BLOCKED
    app.release(app.cell(20, 13))
    assert app.state.picture["hunter"] == Pose(27, 20)
    assert 'overlaps "den"' in app.board.flashed


def test_escape_cancels_a_drag(app):
    app.hold(app.piece("prey"), app.cell(3, 3))
    app.press("Esc")
    app.release(app.cell(3, 3))
    assert app.state.picture["prey"] == Pose(18, 14)


def test_agents_that_start_anywhere_are_dragged_in_from_the_tray(open_window):
    app = open_window("flush-it-out-anywhere")
    chips = app.window.coach.tray.chips
    app.drag(app.at(chips["hunter"]), app.cell(4, 9))
    app.draw("hunter", 0, 1)
    assert "Drag prey onto the board" in app.board.flashed
    app.drag(app.at(chips["prey"]), app.at(app.window.coach.live.cover))
    assert app.state.missing == ["prey"]
    app.drag(app.at(chips["prey"]), app.cell(6, 25))
    app.draw("hunter", 0, 1)
    (sap,) = app.coaching
    assert (sap.action, dict(sap.picture)) == (
        "S",
        {"hunter": Pose(4, 9), "prey": Pose(6, 25), "den": Pose(20, 14)},
    )


def test_cards_are_edited_duplicated_reordered_and_deleted_and_each_is_one_undo_step(app):
    states = [app.coaching]

    def done():
        assert app.coaching != states[-1]
        states.append(app.coaching)

    app.click(app.card(2))
    app.drag(app.piece("prey"), app.cell(3, 4))
    assert app.coaching[1].picture["prey"] == Pose(3, 4)
    done()
    app.press("Right")
    assert app.coaching[1].picture["prey"] == Pose(4, 4)
    done()
    app.press("Ctrl+D")
    done()
    app.choose(app.window.coach.situation.hint_editor.action, "move north")
    assert actions(app) == ["W", "W", "N"]
    done()
    app.drag(app.card(3), app.card(1))
    assert actions(app) == ["N", "W", "W"]
    done()
    app.click(app.button("later"))
    assert actions(app) == ["W", "N", "W"]
    done()
    assert not app.window.coach.situation.hint_editor.reach.isVisible()
    app.click(app.at(app.window.coach.situation.hint_editor.more))
    app.type_into(app.window.coach.situation.hint_editor.reach, 4)
    assert app.coaching[1].reach == 4
    done()
    app.click(app.button("delete"))
    assert actions(app) == ["W", "W"]
    done()
    for state in reversed(states[:-1]):
        app.click(app.button("undo"))
        assert app.coaching == state
    assert not app.window.isWindowModified()
    app.click(app.card(1))
    for state in states[1:]:
        app.press("Ctrl+Shift+Z")
        assert app.coaching == state


def test_an_arrow_belongs_to_the_agent_it_is_drawn_from_and_can_be_handed_on(open_window):
    app = open_window("drive-and-ambush")
    app.drag(app.piece("left"), app.cell(5, 22))
    app.draw("left", 0, -1)
    assert (app.state.agent, actions(app)) == ("left", ["E", "E", "N"])
    app.click(app.card(3))
    app.choose(app.window.coach.situation.hint_editor.agent, "right")
    assert (app.state.agent, actions(app)) == ("right", ["N", "N", "N", "stay", "N"])
    app.open_cards_of("left")
    assert actions(app) == ["E", "E"]


def test_a_piece_that_can_turn_is_turned_and_its_arrow_snaps_to_its_own_actions(open_window):
    app = open_window("every-rule")
    app.click(app.piece("hook"))
    app.press("R")
    assert app.state.picture["hook"].facing is Facing.S
    app.drag(app.handle("hook"), app.piece("hook") + QPoint(90, 50))
    assert actions(app)[-1] == "E"
    app.choose(app.window.coach.situation.hint_editor.action, "turn right")
    assert app.coaching[-1] == replace(
        shipped("every-rule").coaching.saps[0], picture=app.state.picture, action="right"
    )


def test_a_sap_is_shown_as_a_vector(app):
    app.at(app.board)
    app.more("vector")
    assert app.window.coach.situation.vector.isVisible()
    text = " ".join(app.window.coach.situation.vector.text().split())
    assert text == "7 (W) | hunter: 0 0 N hunter | prey: -9 -6 N prey | den: -7 -6 N bystander"


def test_the_wheel_zooms_about_the_pointer_a_middle_drag_pans_and_fit_undoes_both(app):
    home, point = app.cell(18, 14), app.board.camera.centre(18, 14)
    scale = app.board.camera.scale
    nothing = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    wheel = QWheelEvent(
        point, QPointF(), QPoint(), QPoint(0, 360), *nothing, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(app.board, wheel)
    assert app.board.camera.scale > 1.5 * scale
    assert app.board.camera.centre(18, 14).toTuple() == pytest.approx(point.toTuple())
    app.drag(home, home + QPoint(30, -20), MIDDLE)
    assert app.cell(18, 14) == home + QPoint(30, -20)
    app.press("Ctrl+0")
    assert (app.cell(18, 14), app.board.camera.scale) == (home, scale)
