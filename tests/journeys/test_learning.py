import time

import pytest

from tests.driver import pixels_of
from tests.scenarios import hunter, prey, text_of, with_brain
from xolemas.session.playback.replay_chooser import ReplaySource
from xolemas.session.training.snapshot import PauseReason
from xolemas.session.training.training_run import RunPhase
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Brain, Coaching, Role
from xolemas_core.model.costumes import costumes_of


def learn_to(app, generation):
    app.choose(app.window.coach.learning.pace, "10 generations a second")
    app.press("F5")
    app.wait(lambda: app.run.snapshot and app.run.snapshot.generation >= generation)


@pytest.mark.parametrize("learner", ["Guided", "Paper's"])
@pytest.mark.slow
def test_pausing_and_resuming_changes_nothing_and_neither_does_an_edit_that_is_undone(app, learner):
    app.set("learner", learner)
    app.set("recoaching", "Restart")
    learn_to(app, 5)
    app.press("F7")
    app.settle()
    app.press("F5")
    app.wait(lambda: app.run.snapshot.generation >= 20)
    app.draw("hunter", 0, 1)
    assert app.settle().comparison
    app.press("Ctrl+Z")
    assert app.settle().comparison is None
    end = app.learn_flat_out()
    unbroken = make_learner(app.state.scenario, seed=1)
    run(unbroken, 100, keep_going=True)
    assert (end.generation, end.halt, end.marks) == (100, PauseReason.AT_LIMIT, ())
    assert end.team == shrink(app.state.scenario, unbroken.best_team(), 1)


@pytest.mark.slow
def test_an_edit_pauses_the_run_and_compares_the_best_before_and_after(app):
    app.set("learner", "Paper's")
    learn_to(app, 25)
    app.click(app.card(1))
    app.press("Del", "Del")
    paused = app.settle()
    assert paused.comparison.before.all_won
    assert paused.comparison.after == paused.score != paused.comparison.before
    assert paused.ghost.turns == paused.comparison.before.turns
    learning = app.window.coach.learning
    assert learning.phase.text().startswith("Paused, and scored again with your change")
    assert f"before: caught in {paused.ghost.turns} turns" in learning.log.toPlainText()
    assert app.replays.replay.game == paused.game
    assert app.learn_flat_out().generation == paused.generation + 100


def test_the_way_of_recoaching_applies_on_resuming(app):
    app.set("learner", "Paper's")
    first = app.learn_flat_out()
    app.set("recoaching", "Restart")
    app.drag(app.piece("hunter"), app.cell(3, 26))
    app.draw("hunter", 1, 0)
    assert app.settle().score.all_won
    app.press("F5")
    curve = app.settle().curve
    assert curve[curve[:, 0] == 100][-1, 2] > 2 * first.curve[-1, 2]


def test_without_keep_improving_it_halts_at_the_first_success(app):
    app.reveal(app.window.coach.learning.keep_going)
    app.tick(app.window.coach.learning.keep_going)
    halted = app.learn_flat_out()
    assert halted.halt is PauseReason.SUCCEEDED
    assert [event.generation for event in halted.events] == [halted.generation]


def test_the_default_pace_leaves_half_a_minute_to_step_in(app):
    assert app.run.pace.seconds * app.state.scenario.settings.generations >= 30


def test_a_game_per_improvement_holds_the_run_until_the_pace_changes(app):
    app.choose(app.window.coach.live.replay_controls.speed, "¼×")
    app.choose(app.window.coach.learning.pace, "A game per improvement")
    app.press("F5")
    app.wait(lambda: app.replays.source is ReplaySource.BEST and app.replays.playhead.turn >= 1)
    assert app.run.snapshot.generation == 1
    app.choose(app.window.coach.learning.pace, "Flat out")
    assert app.settle().generation == 100


def test_a_typed_setting_counts_for_the_next_command_and_a_bad_one_is_refused(app):
    app.set("learner", "Paper's")
    fields = app.window.coach.learning.settings.fields
    app.type_into(fields["population"], 5)
    assert "survivors (10) must be fewer" in app.window.notice.message.text()
    assert fields["population"].value() == 100
    app.choose(app.window.coach.learning.pace, "Flat out")
    app.type_into(fields["generations"], 7, enter=False)
    app.press("F5")
    assert app.settle().generation == 7


def test_stop_keeps_the_best_team_and_learn_then_begins_again(app):
    best = app.learn_flat_out()
    app.press("F8")
    assert (app.run.phase, app.run.snapshot) == (RunPhase.STOPPED, best)
    app.press("F5")
    assert app.settle().team == best.team


@pytest.mark.parametrize("is_dark", [True, False])
@pytest.mark.slow
def test_the_curves_the_mark_and_the_pieces_are_really_drawn(app, is_dark):
    if not is_dark:
        app.window.commands["dark"].trigger()
    app.learn_flat_out()
    app.draw("hunter", 0, 1)
    app.settle()
    app.press("F5")
    app.settle()
    app.press("Home")
    app.reveal(app.window.coach.learning.pace)
    colours, plot = app.window.theme.colours, app.window.coach.learning.plot
    assert pixels_of(plot, colours.hunter) > 100
    assert pixels_of(plot, colours.coached) > 10
    assert pixels_of(app.window.coach.learning.sparkline, colours.hunter) > 10
    assert pixels_of(app.window.coach.learning.sparkline, colours.prey) > 10
    app.stage(app.window.coach.live.board)
    costume = costumes_of(app.state.scenario)["hunter"]
    assert pixels_of(app.window.coach.live.board, colours.of(costume)) > 100
    with_mean = pixels_of(plot, colours.panel)
    plot.mean.hide()
    assert pixels_of(plot, colours.panel) > with_mean + 100


@pytest.mark.slow
def test_the_population_and_the_team_before_an_edit_show_and_can_be_switched_off(app):
    app.learn_flat_out()
    app.draw("hunter", 0, 1)
    app.settle()
    app.stage(app.window.coach.live.board)
    app.replays.playhead.seek(12)
    key = app.window.coach.live.view.key
    assert key.text().startswith("Faint figures: other teams")
    assert key.text().endswith("the team before your change")
    bare = [pixels_of(app.window.coach.live.board, app.window.theme.colours.board)]
    for name in ("crowd", "ghost", "trails"):
        app.window.commands[name].trigger()
        bare.append(pixels_of(app.window.coach.live.board, app.window.theme.colours.board))
        assert bare[-1] > bare[-2] + 50, name
    assert key.text() == ""


def test_the_replay_steps_scrubs_and_says_who_did_what(app):
    live, playhead = app.window.coach.live, app.replays.playhead
    app.wait(lambda: playhead.turn > 0)
    app.press("Home", "Right", "Right", "Right", "Left")
    assert (live.turn.text(), playhead.is_playing) == ("turn 2 of 150", False)
    assert "hunter, at [25, 20], move west, hint 1" in live.agent_status.accessibleDescription()
    app.click(app.at(live.replay_controls.slider))
    assert playhead.turn == pytest.approx(75, abs=1)
    assert live.board.note.startswith("Stuck")
    app.press("Return")
    app.wait(lambda: playhead.turn > 77)


def test_a_turn_of_the_replay_is_copied_to_the_situation_board(app):
    app.wait(lambda: app.replays.replay)
    app.press("Home", "Right", "Right", "C")
    assert app.state.picture["hunter"][:2] == (25, 20)


def test_the_coaching_alone_is_played_again_after_an_edit(app):
    app.draw("hunter", 0, 1)
    app.wait(lambda: app.replays.replay and app.replays.replay.game.actions[0]["hunter"] == "S")


def test_a_newer_best_waits_while_a_replay_is_being_examined(app):
    app.press("F5")
    app.wait(lambda: app.replays.source is ReplaySource.BEST and app.replays.replay)
    app.press("Right")
    examined = app.replays.replay
    app.choose(app.window.coach.learning.pace, "Flat out")
    best = app.settle()
    assert app.replays.replay is examined
    app.click(app.button("newest"))
    assert app.replays.replay.game == best.game


@pytest.mark.slow
def test_with_random_starts_the_first_try_and_the_crowd_begin_where_the_best_does(open_window):
    app = open_window("flush-it-out-anywhere")
    app.type_into(app.window.coach.learning.settings.fields["generations"], 4)
    end = app.learn_flat_out()
    assert "games that learning never saw" in app.window.coach.learning.report.text.toPlainText()
    assert {tuple(walk.poses[0]) for walk in end.crowd} == {end.game.trace[0]["hunter"]}
    app.window.commands["first_try"].trigger()
    app.wait(lambda: app.replays.replay.beside)
    now = app.replays.replay
    assert now.beside.game.trace[0] == now.game.trace[0]
    assert now.footnote.startswith("Caught in 0 of 100 new games then")


def test_a_run_that_cannot_start_becomes_a_notice(open_window, tmp_path):
    (tmp_path / "scripted.toml").write_text(text_of(hunter([0, 0], brain="chase"), prey([5, 5])))
    app = open_window(tmp_path / "scripted.toml")
    app.press("F5")
    app.wait(app.window.notice.isVisible)
    assert "nothing to learn" in app.window.notice.message.text()
    assert app.run.phase is RunPhase.IDLE


@pytest.mark.usefixtures("brief_runs")
def test_a_must_sap_is_played_even_though_it_loses_the_game(app):
    app.drag(app.piece("hunter"), app.cell(20, 24))
    app.draw("hunter", 0, 0)
    assert app.learn_flat_out().score.all_won
    app.click(app.at(app.window.coach.situation.hint_editor.more))
    app.tick(app.window.coach.situation.hint_editor.must)
    assert app.coaching[-1].must
    app.settle()
    obedient = app.learn_flat_out()
    assert not obedient.score.all_won
    assert obedient.game.deciders[-1] == {"hunter": 2}


@pytest.mark.usefixtures("brief_runs")
def test_the_report_says_how_far_the_coaching_was_followed_and_what_is_possible(app):
    end, report = app.learn_flat_out(), app.window.coach.learning.report.text
    assert f"The team has {len(end.team.saps) - 2} learned card" in report.toPlainText()
    assert "Coaching followed: 100%" in report.toPlainText()
    app.window.commands["solve"].trigger()
    app.wait(lambda: "It can be won, in 33 turns" in report.toPlainText())
    assert report.isVisible()


@pytest.mark.slow
def test_a_prey_learns_against_a_loaded_team(open_window, tmp_path):
    app = open_window("round-the-wall")
    hunters = app.learn_flat_out()
    app.command("Ctrl+T", tmp_path / "hunters.json")
    save_scenario(with_brain(app.state.scenario, Role.PREY, Brain.LEARN), tmp_path / "duel.toml")
    app.command("Ctrl+O", tmp_path / "duel.toml")
    app.command("Ctrl+L", tmp_path / "hunters.json")
    app.window.commands["against"].trigger()
    end = app.settle()
    assert end.team.of("hunter") == hunters.team.of("hunter")
    assert end.score.turns > hunters.score.turns
    assert end.events[-1].headline.startswith("The prey")


@pytest.mark.slow
def test_a_paused_run_shows_its_newest_best(app):
    app.choose(app.window.coach.live.replay_controls.speed, "¼×")
    learn_to(app, 40)
    app.press("F7")
    paused = app.settle()
    assert (app.replays.replay.team, app.replays.replay.game) == (paused.team, paused.game)


def test_the_strip_is_slim_and_its_details_open_and_are_remembered(open_window):
    app = open_window()
    learning = app.window.coach.learning
    assert (learning.height() <= 44, learning.tabs.isVisible()) == (True, False)
    app.click(app.at(learning.details))
    app.wait(lambda: 200 <= learning.height() <= 230)
    app.window.close()
    assert open_window().window.coach.learning.tabs.isVisible()


def test_after_a_change_to_the_level_one_click_learns_on_from_the_team(app):
    learning, team = app.window.coach.learning, app.learn_flat_out().team
    assert not learning.onward.isVisible()
    app.window.document.edit(
        "turns", app.state.with_other_scenario(app.state.scenario.with_level(turns=99))
    )
    assert learning.best.text() == f"“{app.window.document.loaded.name}” keeps what it has learned"
    app.click(app.at(learning.onward))
    app.wait(lambda: app.window.run.snapshot)
    assert app.window.run.plan.onward_from.learned == team.learned
    assert not learning.onward.isVisible()


def test_an_edit_gets_its_sentence_while_the_details_are_closed(app):
    learning = app.window.coach.learning
    learning.verdict.works_unseen = True
    app.window.document.edit("clear", app.state.with_scenario(coaching=Coaching()))
    assert learning.banner.text() == "Trying out your change…"
    app.wait(lambda: learning.banner.text().startswith("Your change is worse: "))
    assert not learning.tabs.isVisible()


def test_the_show_goes_from_the_first_try_by_a_breakthrough_to_both_side_by_side(app, monkeypatch):
    monkeypatch.setattr("xolemas.session.training.learning_speed.SHOW_SECONDS", 0.3)
    monkeypatch.setattr("xolemas.session.playback.replay_chooser.REST_SECONDS", 0.05)
    app.window.document.show(app.state.with_settings(generations=4))
    view, titles = app.window.coach.live.view, []
    app.replays.playhead.speed = 200
    app.replays.changed.connect(lambda: titles.append(getattr(app.replays.replay, "title", "")))
    app.press("F5")
    app.wait(lambda: "Breakthrough" in titles)
    assert view.board.flashed == app.run.snapshot.breakthroughs[0].line
    app.wait(view.first_board.isVisible)
    assert titles.index("First try") < titles.index("Breakthrough") < titles.index("Now")
    assert view.first_title.text() == "First try: no catch in 150 turns"
    assert view.title.text() == f"Now: caught in {app.run.snapshot.game.turns} turns"
    app.stage(app.board)
    app.wait(lambda: not view.first_board.isVisible())


def test_the_live_game_keeps_moving_before_learning_unless_it_is_paused(app, monkeypatch):
    monkeypatch.setattr("xolemas.session.playback.replay_chooser.REST_SECONDS", 0.02)
    playhead, endings = app.replays.playhead, []
    app.wait(lambda: app.replays.replay)
    playhead.speed = 1000
    playhead.ended.connect(lambda: endings.append(True))
    app.replays.choose(ReplaySource.COACHING)
    app.wait(lambda: len(endings) >= 3)
    app.press("End")
    began = time.monotonic()
    app.wait(lambda: time.monotonic() > began + 0.1)
    assert (playhead.is_playing, playhead.turn) == (False, 150)


def test_the_end_of_learning_invites_a_game_and_outdates_the_sentence_on_an_edit(open_window):
    app = open_window("four-ghosts")
    learning = app.window.coach.learning
    app.window.document.edit("shorten the run", app.state.with_settings(generations=2))
    learning.verdict.sentence = "Your change is better."
    assert not learning.play.isVisible()
    app.learn_flat_out()
    assert "Your change" not in learning.banner.text()
    app.click(app.at(learning.play))
    assert app.window.modes.name == "play"


def test_the_first_learned_cards_take_the_place_of_an_empty_page(app):
    tabs = app.window.coach.playbook.tabs
    app.window.document.open(app.state.scenario.uncoached, None)
    assert tabs.tabText(tabs.currentIndex()) == "Hints"
    app.learn_flat_out()
    assert tabs.tabText(tabs.currentIndex()).startswith("Learned ")
