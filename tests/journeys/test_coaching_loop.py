"""The main job, from end to end."""

from PySide6.QtCore import QPoint

from tests.driver import RIGHT
from tests.scenarios import shipped
from xolemas.session.training.training_run import RunPhase
from xolemas_core.game.playing_teams import play


def test_learning_stalls_until_two_saps_are_drawn_and_then_the_prey_is_caught(app):
    app.set("learner", "Paper's")
    # The pause falls on whatever generation it does, and from a few of those the catch takes over a
    # hundred more.
    app.type_into(app.window.coach.learning.settings.fields["generations"], 1000)
    app.click(app.card(1))
    app.press("Del", "Del")
    assert app.coaching == ()

    app.choose(app.window.coach.learning.pace, "50 generations a second")
    app.click(app.button("learn"))
    app.wait(lambda: app.run.snapshot and app.run.snapshot.generation >= 40)
    app.click(app.button("pause"))
    stalled = app.settle()
    assert not stalled.score.all_won
    assert stalled.game.stuck_at is not None
    assert stalled.curve[-1, 1] > 0.9 * stalled.curve[-20, 1]

    app.drag(app.at(app.window.coach.tray.chips["hunter"]), app.cell(27, 20))
    app.draw("hunter", -1, 0)
    app.drag(app.piece("hunter"), app.cell(20, 20))
    app.drag(app.piece("hunter"), app.piece("hunter") - QPoint(60, 0), RIGHT)
    assert app.coaching == shipped("flush-it-out").coaching.saps
    recoached = app.settle()
    assert recoached.generation == stalled.generation
    assert recoached.comparison.before == stalled.score

    app.press("F5")
    app.wait(lambda: app.run.snapshot.score.all_won or app.run.phase is RunPhase.PAUSED)
    assert play(app.state.scenario, app.run.snapshot.team).outcome.hunters_won
    assert list(app.window.coach.learning.plot.marks) == [stalled.generation]
    app.wait(lambda: app.run.snapshot.breakthroughs)
    assert "caught in" in app.run.snapshot.breakthroughs[-1].games.line.lower()
    app.wait(lambda: app.replays.replay.game.outcome.hunters_won)
    app.press("End")
    assert app.window.coach.live.board.note.startswith("Caught in")
