"""Patrols, cones, moods, colours and figures, set and watched as a designer would."""

from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMessageBox

from tests.driver import RIGHT, pixels_of
from tests.mazes import PILLARS, WISE
from tests.scenarios import hunter, prey, text_of
from xolemas.session.training.training_run import RunPhase
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.model import Contact, Tactic
from xolemas_core.model.appearance import Appearance

HALL = text_of(
    hunter([1, 1], "guard", **WISE | {"tactics": ["chase"]}),
    prey([19, 15], "thief", brain="still"),
    world={"map": PILLARS},
    turns=80,
)
ROUND = (1, 1), (9, 1), (9, 8), (1, 8)


def guard(app):
    return app.state.scenario.agent("guard")


def senses_form(app):
    app.press("F3")
    app.tab(app.window.level.tabs.tabBar(), "Senses")
    return app.window.level.tactics


def test_a_closed_route_is_a_patrol_that_is_walked_and_whose_points_are_dragged(open_text):
    app = open_text(HALL)
    before = app.state.scenario
    app.route("guard", *ROUND[1:], ROUND[0])
    assert (guard(app).patrol, app.state.scenario.coaching.plays) == (ROUND, ())
    assert "patrol of 4 points" in app.board.flashed
    app.wait(lambda: app.replays.replay and app.replays.replay.scenario.agent("guard").patrol)
    assert {board["guard"][:2] for board in app.replays.replay.game.trace} >= set(ROUND)
    app.click(app.button("arrange"))
    app.stroke((9, 8), (12, 8))
    app.stroke((5, 1), (5, 3))
    app.click(app.cell(1, 8), RIGHT)
    assert guard(app).patrol == ((1, 1), (5, 3), (9, 1), (12, 8))
    app.press(*["Ctrl+Z"] * 4)
    assert app.state.scenario == before


def test_a_route_that_is_closed_in_a_second_stroke_leaves_a_patrol_and_no_play(open_text):
    app = open_text(HALL)
    assert app.route("guard", *ROUND[1:3])
    app.stroke(*ROUND[2:], ROUND[0])
    assert (guard(app).patrol, app.state.scenario.coaching.plays, app.coaching) == (ROUND, (), ())


def test_a_patrol_is_marked_changed_and_cleared_in_level_mode(open_text):
    app = open_text(HALL)
    form, board = senses_form(app), app.window.level.board
    app.click(app.at(form.mark_patrol))
    for cell in (*ROUND, (2, 2)):
        app.click(app.cell(*cell, board))
    assert guard(app).patrol == ROUND
    assert [rule.actions for rule in app.state.scenario.coaching.rules] == [(Tactic.PATROL,)]
    app.click(app.button("move_start"))
    app.stroke((9, 8), (12, 8), board=board)
    app.stroke((5, 1), (5, 3), board=board)
    app.click(app.cell(1, 8, board), RIGHT)
    app.click(app.cell(15, 15, board))
    assert guard(app).patrol == board.scene.patrols[0].points == ((1, 1), (5, 3), (9, 1), (12, 8))
    app.answer(QMessageBox.StandardButton.Ok)
    app.click(app.at(form.clear_patrol))
    assert (guard(app).patrol, app.state.scenario.coaching.rules) == ((), ())


def test_sliders_and_chips_set_the_cone_hearing_moods_and_signals(open_text):
    app = open_text(HALL)
    form, undo_stack = senses_form(app), app.window.document.undo_stack
    cone = form.sliders["sight_arc"].slider
    assert not cone.isVisible()
    app.type_into(form.sight, 6)
    start, end = app.at(cone, QPoint(cone.width() - 6, cone.height() // 2)), app.at(cone)
    app.hold(start, end)
    shown = app.window.level.board.scene.pieces[0].agent.sight_arc
    assert 150 < shown < 220 < guard(app).sight_arc
    app.release(end)
    assert (guard(app).sight_arc, undo_stack.count()) == (shown, 2)
    app.type_into(form.sliders["hearing"].field, 3)
    app.type_into(form.mood_chips.field, "calm, cross, alert")
    app.click(app.at(form.mood_chips.chips["cross"].cross))
    app.type_into(form.signals, "help")
    app.tick(form.tells)
    agent = guard(app)
    assert (agent.hearing, agent.moods, agent.signals) == (3, ("calm", "alert"), ("help",))
    assert agent.tells
    app.choose(form.preset, "Mazes: senses, tactics")
    app.click(app.at(form.more))
    assert guard(app).tactics == tuple(Tactic)
    assert form.width() <= form.parentWidget().width()


def test_a_colour_and_a_figure_show_at_once_spare_the_run_and_follow_a_new_name(
    open_text, tmp_path
):
    app = open_text(HALL)
    app.type_into(app.window.coach.learning.settings.fields["generations"], 2)
    app.learn_flat_out()
    app.press("F3")
    form = app.window.level.agent
    app.click(app.at(form.colour.choices["#3fb950"]))
    app.click(app.at(form.figure.choices["ghost"]))
    assert pixels_of(app.window.level.board, "#3fb950") > 100
    assert app.window.isWindowModified()
    app.press("F2")
    assert app.run.phase is RunPhase.PAUSED
    assert pixels_of(app.window.coach.live.board, "#3fb950") > 10
    app.press("F3")
    app.type_into(form.name, "spook")
    app.press("Ctrl+S")
    saved = load_scenario(tmp_path / "scenario.toml")
    assert saved.attachments.appearances == {"spook": Appearance("#3fb950", "ghost")}


def test_an_image_is_chosen_and_one_that_has_gone_is_reported_but_kept(open_text, tmp_path):
    app = open_text(HALL)
    Image.new("RGB", (8, 8), "#00ff00").save(tmp_path / "green.png")
    (tmp_path / "broken.png").write_text("no image")
    app.press("F3")
    picker, board = app.window.level.agent.figure, app.window.level.board
    for name in ("green.png", "broken.png"):
        app.answer(tmp_path / name)
        app.click(app.at(picker.image))
        app.activate()
    assert "broken.png is missing, or is not an image" in board.flashed
    board.flash("")
    assert pixels_of(board, "#00ff00") > 100
    app.press("Ctrl+S")
    (tmp_path / "green.png").unlink()
    notices = []
    app.window.dialogs.failed.connect(notices.append)
    app.window.files.open(tmp_path / "scenario.toml")
    assert "“guard” has its usual figure for now" in notices[0]
    assert "green.png is missing" in picker.problem.text()
    assert pixels_of(board, app.window.theme.colours.hunter) > 100
    app.type_into(app.window.level.agent.speed, 50)
    app.press("Ctrl+S")
    assert 'sprite = "green.png"' in (tmp_path / "scenario.toml").read_text()


def test_the_fog_follows_the_cone_and_shows_where_the_thief_may_be(open_window):
    app = open_window("night-guards")
    app.wait(lambda: app.replays.replay)
    game, board = app.replays.replay.game, app.window.coach.live.board
    app.replays.playhead.seek(0)
    app.press("Z")
    app.wait(lambda: board.scene.fog)
    assert [board.scene.fog.view.holds(cell) for cell in ((3, 5), (7, 5))] == [True, False]
    assert "thief" not in [piece.agent.name for piece in board.scene.pieces]
    contacts = [belief.awareness.contact for belief in game.beliefs["Ada"]]
    lost = next(t for t in range(game.turns) if set(contacts[t : t + 4]) == {Contact.REMEMBERED})
    app.replays.playhead.seek(lost + 2)
    app.wait(lambda: board.scene.fog and board.scene.fog.search_map)
    assert board.scene.fog.search_map.likely.is_in.any()
    assert board.scene.pieces[0].mood == "alert"


def test_a_guard_that_is_played_sees_only_the_way_that_it_last_went(open_window):
    app = open_window("night-guards")
    app.press("F6")
    app.ready()
    board = app.window.play.game.board
    app.press("Up")
    app.wait(lambda: board.scene.fog and board.scene.fog.view.holds((5, 2)))
    assert not board.scene.fog.view.holds((5, 5))
