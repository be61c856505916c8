"""Learned cards, the fitness curve and restore points."""

import pytest
from PySide6.QtCore import QPointF

from xolemas.session.playback.replay_chooser import ReplaySource
from xolemas.session.training.training_run import RunPhase
from xolemas_core.game.playing_teams import play

both_learners = pytest.mark.parametrize("learner", ["Guided", "Paper's"])


def open_learned(app, number=1):
    app.tab(app.window.coach.playbook.tabs, "Learned")
    app.click(app.card(number))


def click_generation(app, generation):
    app.reveal(app.window.coach.learning.pace)
    plot = app.window.coach.learning.plot
    app.at(plot)  # once the layout has settled
    app.click(
        app.at(plot, plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(generation, 50))))
    )


@both_learners
@pytest.mark.slow
def test_a_learned_card_is_edited_deleted_and_promoted_and_undo_brings_the_team_back(app, learner):
    app.set("learner", learner)
    first = app.learn_flat_out()
    learned = first.team.learned
    open_learned(app)
    assert app.reviewed().uses_of(learned[0]) is not None
    app.draw("hunter", 0, 0)
    assert app.settle().team.learned[0].action == "stay"
    app.press("Del")
    assert app.settle().team.learned == learned[1:]
    app.click(app.button("promote"))
    assert app.settle().team.learned == learned[2:]
    assert (app.coaching[-1].picture, app.coaching[-1].coached) == (learned[1].picture, True)
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (app.settle().team, app.run.snapshot.comparison) == (first.team, None)


@pytest.mark.usefixtures("brief_runs")
def test_a_learned_sap_that_cancels_the_coaching_is_named(app):
    app.learn_flat_out()
    open_learned(app)
    for name, cell in (("prey", (18, 14)), ("hunter", (26, 20))):
        app.drag(app.at(app.window.coach.tray.chips[name]), app.cell(*cell))
    app.draw("hunter", 1, 0)
    app.settle()
    app.tab(app.window.coach.playbook.tabs, "Hints")
    app.reviewed()
    assert app.window.coach.playbook.warning.text().startswith(
        "Hint 1 is cancelled: learned card 1"
    )


@pytest.mark.usefixtures("brief_runs")
@pytest.mark.slow
def test_editing_the_team_of_a_stopped_run_opens_a_paused_one_that_learns_on(app):
    learned = app.learn_flat_out().team.learned
    app.press("F8")
    open_learned(app)
    app.press("Del")
    assert app.settle().team.learned == learned[1:]
    app.press("F5")
    assert app.settle().score.all_won
    app.press("Ctrl+Z")
    assert app.settle().comparison is None


def test_opening_a_learned_card_pauses_the_run(app):
    app.press("F5")
    app.wait(lambda: app.run.snapshot and app.run.snapshot.team.learned)
    app.wait(
        lambda: (
            app.window.team_selection.team.learned and app.window.coach.playbook.tabs.isVisible()
        )
    )
    open_learned(app)
    assert app.run.phase is RunPhase.PAUSED


@both_learners
def test_a_click_on_the_curve_replays_the_best_of_that_generation(app, learner):
    app.set("learner", learner)
    curve = app.learn_flat_out().curve
    for generation in (1, 12, 70):
        click_generation(app, generation)
        app.wait(
            lambda wanted=f"Best of generation {generation}": app.replays.replay.title == wanted
        )
        game = app.replays.replay.game
        assert (game.turns if learner == "Guided" else game.fitness) == curve[generation - 1, 1]
    app.tab_to(app.window.coach.learning.plot)
    app.press("Left")
    app.wait(lambda: app.replays.replay.title != "Best of generation 70")
    assert app.replays.source is ReplaySource.PICKED


@both_learners
@pytest.mark.slow
def test_a_recoaching_mark_restores_the_coaching_and_the_population(app, learner):
    app.set("learner", learner)
    app.set("recoaching", "Restart")
    first, coaching = app.learn_flat_out(), app.coaching
    for direction in ((0, 1), (0, -1)):
        app.draw("hunter", *direction)
        app.settle()
        last = app.learn_flat_out()
    click_generation(app, 101)
    app.click(app.button("restore"))
    restored = app.settle()
    assert (app.coaching, restored.team, restored.generation) == (coaching, first.team, 300)
    app.press("Ctrl+Z")
    assert app.settle().team == last.team
    app.press("Ctrl+Y", "F5")
    resumed = app.settle()
    assert resumed.marks == (100, 200, 300)
    assert resumed.curve[-100, 1] <= first.curve[-1, 1]
    assert play(app.state.scenario, resumed.team).outcome.hunters_won


@pytest.mark.usefixtures("brief_runs")
def test_learning_goes_on_from_the_best_of_a_generation_that_is_picked(app):
    end = app.learn_flat_out()
    click_generation(app, 2)
    app.click(app.button("restore"))
    assert app.settle().score.turns == end.curve[1, 1] > end.score.turns
    assert app.coaching == end.scenario.coaching.saps
