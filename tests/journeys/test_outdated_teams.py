"""The window says when a team lags behind its scenario, and answers during a long generation."""

from PySide6.QtTest import QTest

from tests.driver import LEFT
from xolemas.session.team_selection import COACHING
from xolemas.session.training.training_run import RunPhase
from xolemas_core.model import Brain


def test_an_outdated_team_is_named_wherever_it_plays_and_can_be_learned_on_from(
    open_window, inputs
):
    app = open_window(inputs / "edited-recoach.toml")
    note = app.window.team_note
    assert not note.isVisible()
    app.command("Ctrl+L", inputs / "corner-team.json")
    for keys, is_shown in (("Alt+2", False), ("Alt+3", True), ("Alt+4", True), ("Alt+1", True)):
        app.press(keys)
        assert note.isVisible() is is_shown
    assert "“corner-team” was made without the present coaching" in note.message.text()
    dialog = app.window.exporting.ask()
    assert ("ignores 1 hint of wolf" in dialog.warnings.text(), dialog.learn.isVisible()) == (
        True,
        True,
    )
    QTest.mouseClick(dialog.cancel, LEFT)
    app.activate()
    app.click(app.at(note.learn))
    app.wait(lambda: app.run.snapshot and app.run.snapshot.generation)
    assert app.run.snapshot.milestones[0].team == app.window.document.loaded_team.under(
        app.coaching
    )
    assert not note.isVisible()


def test_a_team_that_plays_no_part_is_neither_loaded_nor_offered(open_window, inputs):
    app = open_window(inputs / "edited-chase.toml")
    app.command("Ctrl+L", inputs / "corner-team.json")
    assert "plays no part" in app.window.notice.message.text()
    app.window.files.open(inputs / "corner-random.toml")
    app.command("Ctrl+L", inputs / "corner-team.json")
    app.window.level.editor.change_agent("brain", brain=Brain.CHASE)
    assert (list(app.window.team_selection.options), app.window.document.loaded_team) == (
        [COACHING],
        None,
    )
    app.press("Ctrl+Z")
    assert app.window.document.loaded_team.learned


def test_pause_an_edit_and_stop_all_answer_within_an_endless_first_generation(open_window, inputs):
    app = open_window(inputs / "corner-random.toml")
    app.window.document.edit(
        "make a generation endless", app.state.with_settings(population=100_000)
    )
    app.press("F5")
    app.wait(lambda: app.run.snapshot)
    app.press("F7")
    assert app.settle().generation == 0
    app.press("F5")
    app.window.document.edit("uncoach", app.state.with_coaching(saps=()))
    assert app.settle().team.saps == ()
    app.press("F5", "F8")
    assert (app.run.phase, app.run.snapshot.generation) == (RunPhase.STOPPED, 0)


def test_an_engine_that_cannot_be_loaded_says_so_and_learning_does_not_wait_for_it(
    open_window, monkeypatch
):
    monkeypatch.setattr("xolemas.session.jobs.job_runner.KernelCompilation.load", lambda _: 1 / 0)
    app = open_window()
    app.press("F5")
    app.wait(lambda: app.window.activity.text() == "The engine could not be loaded.")
    assert (app.run.phase, "ZeroDivisionError" in app.window.notice.message.text()) == (
        RunPhase.IDLE,
        True,
    )


def test_an_export_says_when_the_coaching_is_not_played(open_window, inputs):
    dialog = open_window(inputs / "edited-chase.toml").window.exporting.ask()
    assert (
        'None of the cards is used, because wolf has the brain "chase".' in dialog.warnings.text()
    )
    assert not dialog.learn.isVisible()
    QTest.mouseClick(dialog.cancel, LEFT)
