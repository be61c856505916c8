"""The window says when a team knows one game, and trains it for a player in one click."""

import pytest
from PySide6.QtTest import QTest

from tests.driver import LEFT
from tests.scenarios import hunter, prey, text_of
from xolemas_core.model import Experience, LearnerKind, Opponents


@pytest.mark.slow
def test_a_team_of_one_game_is_named_wherever_it_meets_a_player_until_it_is_trained(open_text):
    learning = {"generations": 3, "population": 12, "games": 12}
    app = open_text(text_of(hunter([0, 0]), prey([3, 3], brain="still"), learning=learning))
    window, panel, note = app.window, app.window.coach.learning, app.window.team_note
    app.learn_flat_out()
    assert "always from the same start" in panel.phase.text()
    assert (panel.train.isVisible(), note.isVisible()) == (True, False)

    app.choose(panel.settings.choices["opponents"], "All kinds of prey")
    app.choose(panel.settings.choices["learner"], "Paper's")
    assert "only learns against this prey" in panel.settings.idle_opponents.text()
    assert panel.settings.idle_opponents.isVisible()
    app.press("Alt+3")
    assert note.train.isVisible(), "a change of settings does not make the team ready"
    window.document.undo_stack.setIndex(0)
    app.wait(lambda: "of 200 games" in note.message.text())

    dialog = window.exporting.ask()
    assert "learned only one game" in dialog.warnings.text()
    QTest.mouseClick(dialog.train, LEFT)
    app.wait(lambda: app.run.snapshot and app.run.snapshot.scenario.has_varied_games)
    assert app.settle().team.learned_against is Experience.VARIED
    assert "against many styles of play and starts" in panel.phase.text()
    assert "A prey that stands still" in panel.report.text.toPlainText()
    assert not panel.train.isVisible()
    window.modes.enter("play")
    assert not note.isVisible()
    window.document.undo_stack.undo()
    settings = app.state.scenario.settings
    assert (settings.opponents, settings.learner) == (Opponents.SCENARIO, LearnerKind.GUIDED)
    assert not window.document.undo_stack.canUndo()
