import pytest
from PySide6.QtCore import QPoint

from tests.driver import pixels_of
from tests.scenarios import hunter, prey, text_of, with_brain
from xolemas.session.playback.replay_chooser import ReplaySource
from xolemas.session.training.snapshot import PauseReason
from xolemas.session.training.training_run import RunPhase
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Brain, Role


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


def test_an_edit_pauses_the_run_and_compares_the_best_before_and_after(app):
    app.set("learner", "Paper's")
    learn_to(app, 25)
    app.click(app.card(1))
    app.press("Del", "Del")
    paused = app.settle()
    assert paused.comparison.before.all_won
    assert paused.comparison.after == paused.score != paused.comparison.before
    assert paused.ghost.turns == paused.comparison.before.turns
    assert (
        f"before: caught in {paused.ghost.turns} turns" in app.window.coach.learning.banner.text()
    )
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
    app.click(app.at(app.window.coach.learning.keep_going, QPoint(8, 8)))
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
def test_the_curves_the_mark_and_the_pieces_are_really_drawn(app, is_dark):
    if not is_dark:
        app.window.commands["dark"].trigger()
    app.learn_flat_out()
    app.draw("hunter", 0, 1)
    app.settle()
    app.press("F5")
    app.settle()
    app.press("Home")
    colours, plot = app.window.theme.colours, app.window.coach.learning.plot
    assert pixels_of(plot, colours.hunter) > 100
    assert pixels_of(plot, colours.coached) > 10
    assert pixels_of(app.window.coach.live.board, colours.hunter) > 300
    with_mean = pixels_of(plot, colours.panel)
    plot.mean.hide()
    assert pixels_of(plot, colours.panel) > with_mean + 100


def test_the_population_and_the_first_generation_show_and_can_be_switched_off(app):
    app.learn_flat_out()
    app.press("1", "End")
    bare = [pixels_of(app.window.coach.live.board, app.window.theme.colours.board)]
    for name in ("crowd", "ghost", "trails"):
        app.window.commands[name].trigger()
        bare.append(pixels_of(app.window.coach.live.board, app.window.theme.colours.board))
        assert bare[-1] > bare[-2] + 50, name


def test_the_replay_steps_scrubs_and_says_who_did_what(app):
    live, playhead = app.window.coach.live, app.replays.playhead
    app.wait(lambda: playhead.turn > 0)
    app.press("Home", "Right", "Right", "Right", "Left")
    assert (live.turn.text(), playhead.is_playing) == ("2", False)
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


def test_with_random_starts_the_ghost_and_the_trails_begin_where_the_best_does(open_window):
    app = open_window("flush-it-out-anywhere")
    app.type_into(app.window.coach.learning.settings.fields["generations"], 4)
    end = app.learn_flat_out()
    assert "games that learning never saw" in app.window.coach.learning.report.text.toPlainText()
    assert end.ghost.trace[0] == end.game.trace[0]
    assert {tuple(trail[0]) for trail in end.trails} == {end.game.trace[0]["hunter"][:2]}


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
    app.click(app.at(app.window.coach.situation.more))
    app.click(app.at(app.window.coach.situation.must, QPoint(8, 8)))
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


def test_a_paused_run_shows_its_newest_best(app):
    app.choose(app.window.coach.live.replay_controls.speed, "¼×")
    learn_to(app, 40)
    app.press("F7")
    paused = app.settle()
    assert (app.replays.replay.team, app.replays.replay.game) == (paused.team, paused.game)
