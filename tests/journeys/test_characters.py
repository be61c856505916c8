"""Patrols, cones, moods, colours and figures, set and watched as a designer would."""

from dataclasses import replace

from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMessageBox

from tests.characters import ghosts_text
from tests.driver import RIGHT, pixels_of
from tests.mazes import PILLARS, WISE
from tests.scenarios import hunter, prey, text_of
from xolemas.board.camera import extent
from xolemas.session.scene import Piece
from xolemas.session.training.training_run import RunPhase
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.model import Contact, Facing, Tactic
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
    assert app.state.rule.actions == (Tactic.PATROL,)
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
    key = app.window.coach.live.view.key.text()
    assert all(words in key for words in ("Ada sees", "last known", "where it may be"))


def test_a_guard_that_is_played_sees_only_the_way_that_it_last_went(open_window):
    app = open_window("night-guards")
    app.play_turn_by_turn(app.state.scenario.agents[0].name)
    app.ready()
    board = app.window.play.game.board
    app.press("Up")
    app.wait(lambda: board.scene.fog and board.scene.fog.view.holds((5, 2)))
    assert not board.scene.fog.view.holds((5, 5))


def test_a_first_mood_brings_a_calm_start_and_one_click_changes_that(open_text):
    app = open_text(HALL)
    moods = senses_form(app).mood_chips
    app.type_into(moods.field, "angry")
    assert guard(app).moods == ("calm", "angry")
    assert [chip.text for chip in moods.chips.values()] == ["starts calm", "angry"]
    app.click(app.at(moods.chips["angry"].body))
    assert guard(app).moods == ("angry", "calm")
    assert [chip.text for chip in moods.chips.values()] == ["starts angry", "calm"]
    app.press("Ctrl+Z")
    assert guard(app).moods == ("calm", "angry")


def test_an_agent_that_starts_anywhere_shows_its_cone_on_a_sample_cell(open_text):
    app = open_text(ghosts_text())
    form, board = senses_form(app), app.window.level.board
    before = board.grab().toImage()
    app.type_into(form.sight, 6)
    (piece,) = board.scene.pieces
    assert (piece.agent.name, piece.agent.sight, piece.remark) == ("bold", 6, "starts anywhere")
    assert board.grab().toImage() != before
    assert "Not shown: shy, thief" in board.note
    app.click(app.cell(piece.x, piece.y, board))
    assert app.state.scenario.agent("bold").start is None
    app.stroke((piece.x, piece.y), (1, 1), board=board)
    assert app.state.scenario.agent("bold").start[:2] == (1, 1)
    assert not board.scene.pieces[0].remark


def test_the_moods_of_guards_in_a_throng_cover_neither_them_nor_each_other(open_window):
    app = open_window("night-guards")
    scenario, board = app.state.scenario, app.window.coach.live.board
    app.wait(lambda: app.replays.replay)
    app.replays.playhead.seek(0)
    app.at(board)
    pieces = [
        Piece(agent, x, y, Facing.N, mood="alert", signal="thief!")
        for agent, (x, y) in zip(scenario.level.coachable, ((9, 5), (9, 6), (10, 6)), strict=True)
    ]
    taken = [board.camera.pixels(extent(piece)) for piece in pieces]
    board.show_scene(replace(board.scene, pieces=tuple(pieces)))
    board.grab()
    texts = [label.text for label, _ in board.labels]
    assert "“thief!”" in texts
    assert any(text.endswith("alert") for text in texts)
    taken += [box for _, box in board.labels]
    for place, tag in enumerate(taken[len(pieces) :], len(pieces)):
        assert not any(map(tag.intersects, taken[:place]))


def test_the_trail_of_a_patrol_follows_it_while_the_game_repeats_itself(open_text):
    app = open_text(HALL)
    app.route("guard", (5, 1), (5, 4), (1, 4), (1, 1))
    app.wait(lambda: app.replays.replay and app.replays.replay.scenario.agent("guard").patrol)
    game, board = app.replays.replay.game, app.window.coach.live.board
    for turn in range(game.stuck_at + 1, game.stuck_at + 15):
        app.replays.playhead.seek(turn)
        assert board.scene.trails[0].points[-1] == game.trace[turn]["guard"][:2]


def test_a_long_order_below_the_live_game_is_told_in_full(open_window):
    app = open_window("night-guards")
    app.wait(lambda: app.replays.replay)
    name, turn = next(key for key, order in app.replays.replay.game.orders.items() if order.signal)
    app.replays.playhead.seek(turn)
    status = app.window.coach.live.agent_status
    assert "chase and signal “thief!”" in status.toolTip()
    assert status.entries[app.state.scenario.agent(name)].doing == "chase and signal “thief!”"
