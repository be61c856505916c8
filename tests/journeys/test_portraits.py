"""The portraits in the window."""

from tests.characters import ghosts_text


def test_portraits_come_to_the_front_after_learning_and_make_way_at_the_next_edit(open_text):
    app = open_text(ghosts_text(shy="<i>shy", generations=2))
    panel = app.window.coach.learning
    app.tab(panel.tabs.tabBar(), "Verdict")
    app.learn_flat_out()
    assert panel.report.isVisible()
    text = panel.report.text.toPlainText()
    assert text.startswith("bold spends all its time chasing.")
    assert "<i>shy spends" in text
    assert "When the thief is within 5 steps: keep away. It adds " in text
    app.window.document.edit("change a setting", app.state.with_settings(generations=3))
    assert panel.verdict.isVisible()
