"""Play mode, by real key events: playing, recording, and the double."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.driver import pixels_of
from tests.scenarios import hunter, prey, text_of
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.model import Action, Brain

YARD = text_of(hunter([1, 4]), prey([7, 1], brain="still"), turns=30)
WAY = "Up", "Up", "Up", "Right", "Right", "Right", "Right", "Right", "Right"


@pytest.fixture
def app(open_text):
    app = open_text(YARD)
    app.play_turn_by_turn("hunter")
    app.tab(app.window.play.tabs.tabBar(), "Copy me")
    app.window.play.board.setFocus()
    return app


def moves(game):
    return [made["hunter"] for made in game.actions]


def test_play_capture_watch_the_double_edit_an_edge_and_see_the_change(app):
    play_session, editor = app.play_session, app.window.play.double.editor
    app.press(*WAY[:4])
    assert (
        len(editor.graph.double.nodes),
        editor.node,
        editor.edge,
        app.state.scenario.attachments.doubles,
    ) == (4, 3, 3, ())
    app.press(*WAY[4:])
    (played,) = app.state.scenario.attachments.games
    (double,) = app.state.scenario.attachments.doubles
    assert (played.game.outcome.hunters_won, double.name, double.moves) == (
        True,
        "You as hunter",
        9,
    )

    assert moves(app.watched("B")) == moves(played.game)
    app.press("Home", "Right", "Right")
    assert (editor.node, editor.edge) == (2, 2)
    assert "exact match" in editor.reason.text()
    assert pixels_of(editor.view, app.window.theme.colours.accent) > 200

    app.click(app.at(editor.view, editor.view.figures()[1][1].pointAtPercent(0.42).toPoint()))
    app.choose(editor.action, "south")
    assert (moves(app.watched())[:2], editor.edge) == ([Action.N, Action.S], 1)
    app.press("Ctrl+Z")
    assert (moves(app.watched()), play_session.playhead.turn) == (moves(played.game), 2)


def test_weights_nodes_and_edges_are_edited_and_doubles_merged_with_undo(app):
    page, editor = app.window.play.double, app.window.play.double.editor
    app.press(*WAY, "N")
    app.ready()
    app.type_into(app.window.play.games.player, "Ann")
    app.reveal(page)
    app.ready()
    app.press("Right", "Right", "Esc")
    app.click(app.button("merge_doubles"))
    QTest.mouseClick(
        page.partners,
        Qt.MouseButton.LeftButton,
        pos=page.partners.actionGeometry(page.partners.actions()[0]).center(),
    )
    app.activate()
    merged = editor.graph.double
    assert (merged.name, len(merged.nodes), len(editor.graph.leaving[0])) == (
        "Ann as hunter + You as hunter",
        10,
        2,
    )
    app.click(app.at(editor.view, editor.view.figures()[0][0].center().toPoint()))
    app.type_into(editor.weight, 250)
    assert editor.graph.double.edges[0].weight == 2.5
    app.click(app.button("delete_edge"))
    app.click(app.button("delete_node"))
    assert (len(editor.graph.double.nodes), len(editor.graph.double.edges)) == (9, 9)
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert editor.graph.double is merged


def test_two_keys_make_a_diagonal_and_a_step_into_a_wall_costs_no_turn(app):
    handle = app.window.windowHandle()
    for send in (QTest.keyPress, QTest.keyRelease):
        send(handle, Qt.Key.Key_Left)
        send(handle, Qt.Key.Key_Down)
    app.press("A")
    assert "cannot go that way" in app.window.play.board.flashed
    app.press("Space", "E")
    assert moves(app.play_session.replay.game) == [Action.SW, Action.STAY, Action.NE]
    assert not app.window.commands["field"].isChecked()


def test_in_real_time_the_game_goes_on_by_itself_and_waits_when_the_keys_go_elsewhere(app):
    app.choose(app.window.play.setup.pace, "Real time, fast")
    app.press("Up")
    app.wait(lambda: app.play_session.replay.game.turns >= 3)
    assert moves(app.play_session.replay.game)[:3] == [Action.N] * 3
    app.press("Space")
    app.wait(lambda: moves(app.play_session.replay.game)[-1] is Action.STAY)
    app.window.play.setup.pace.setFocus()
    assert (app.play_session.is_live, app.play_session.is_running) == (True, False)


def test_a_replay_is_taken_over_and_handed_back_and_only_the_players_moves_are_captured(
    open_window,
):
    app = open_window("flush-it-out")
    game = app.learn_flat_out().game
    app.play_turn_by_turn("hunter")
    app.press("Alt+1", "1", "Home", "Right", "Right", "Right", "J")
    app.ready()
    assert app.play_session.replay.game.trace == game.trace[:4]
    app.press("Space", "Space", "T", "Home", *["Right"] * 8, "T")
    app.ready()
    app.press("Space", "T")
    (played,) = app.state.scenario.attachments.games
    assert (
        played.turns,
        app.state.scenario.attachments.doubles[0].moves,
        played.game.turns > 9,
    ) == (
        (3, 4, 8),
        3,
        True,
    )


def test_games_are_replayed_trimmed_deleted_saved_and_kept_with_the_scenario(
    app, tmp_path, xolemas
):
    games = app.window.play.games
    app.press(*WAY, "N")
    app.ready()
    app.press("Right", "Esc")
    app.reveal(games)
    app.click(app.at(games.list.viewport(), games.list.visualItemRect(games.list.item(0)).center()))
    app.window.play.board.setFocus()
    app.press("Home", "Right", "Right", "[", "Right", "Right", "Right", "]", "X")
    assert (
        moves(app.state.scenario.attachments.games[0].game)
        == moves(app.play_session.replay.game)
        == [Action.N, Action.E, Action.E]
    )
    assert app.state.scenario.attachments.doubles[0].moves == 3 + 1
    app.answer(tmp_path / "part")
    app.click(app.button("save_game"))
    app.activate()
    assert (
        xolemas.json(
            "capture",
            tmp_path / "scenario.toml",
            tmp_path / "part.json",
            "--agent",
            "hunter",
            "-o",
            tmp_path / "b",
        )["moves"]
        == 3
    )
    app.press("Del", "Ctrl+S")
    saved = load_scenario(tmp_path / "scenario.toml")
    assert ([played.name for played in saved.attachments.games], saved.attachments.doubles) == (
        ["Game 2"],
        app.state.scenario.attachments.doubles,
    )
    for command, file in (("load_games", "part.json"), ("load_double", "b")):
        app.reveal(games if command == "load_games" else app.window.play.double)
        app.answer(tmp_path / file)
        app.click(app.button(command))
        app.activate()
    assert (len(app.state.scenario.attachments.games), app.window.play.doubles.chosen.moves) == (
        2,
        3,
    )


def test_a_game_becomes_coached_saps_that_win_it(app):
    app.press(*WAY, "K")
    app.wait(lambda: app.coaching)
    assert (app.window.modes.name, [sap.action for sap in app.coaching]) == (
        "coach",
        [Action.E, Action.N],
    )
    app.wait(lambda: app.replays.replay and app.replays.replay.game.outcome.hunters_won)


def test_a_team_learns_against_the_double_and_games_follow_a_renamed_agent(app):
    app.choose(app.window.play.setup.agent, "prey")
    app.ready()
    app.press("Down", "Down", "Esc")
    app.reveal(app.window.play.double)
    app.click(app.button("use_double"))
    app.wait(lambda: app.run.snapshot)
    assert app.run.snapshot.scenario.agent("prey").brain is Brain.CAPTURED
    app.press("F3")
    app.window.level.editor.choose(app.state.scenario.agent("prey"))
    app.type_into(app.window.level.agent.name, "hare")
    assert app.state.scenario.attachments.games[0].agent in app.state.scenario.attachments.games[
        0
    ].game.trace[0].keys() & {"hare"}
    app.press("F6")
    app.click(app.button("rename_double"))
    QTest.keyClicks(QApplication.activeModalWidget().findChild(QLineEdit), "Speedy\r")
    app.activate()
    assert app.state.scenario.drivers["hare"].name == "Speedy"
    app.click(app.button("delete_double"))
    assert (app.state.scenario.attachments.doubles, app.state.scenario.agent("hare").brain) == (
        (),
        Brain.FLEE_PATH,
    )


def test_keys_that_come_too_late_do_not_rewind_the_game_that_has_just_ended(app):
    app.press("G", *WAY, "Left", "Left")
    card = app.window.play.setup.card
    app.wait(card.isVisible)
    assert (card.headline.text(), card.details.text()) == ("You win!", "Won in 9 turns.")
    app.press("G")
    assert (card.isVisible(), app.window.play.board.note) == (False, "Won in 9 turns.")


def test_playing_a_guard_shows_only_what_it_sees(open_text):
    app = open_text(text_of(hunter([0, 0], sight=3), prey([8, 5], brain="still")))
    app.play_turn_by_turn("hunter")
    board = app.window.play.board
    app.wait(lambda: board.scene.fog)
    app.press("Right")
    assert [piece.agent.name for piece in board.scene.pieces] == ["hunter"]
