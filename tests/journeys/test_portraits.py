"""The portraits in the window."""

import pytest

from tests.characters import SHY, ghosts_text


def test_portraits_come_to_the_front_after_learning_and_make_way_at_the_next_edit(open_text):
    app = open_text(ghosts_text(shy="<i>shy", generations=2))
    panel = app.window.coach.learning
    app.reveal(panel.verdict.headline)
    app.learn_flat_out()
    assert panel.report.isVisible()
    text = panel.report.text.toPlainText()
    assert text.startswith("<i>shy: “When the thief is within 5 steps: keep away” adds ")
    assert "to a game. It spends" in text
    assert "bold spends all its time chasing." in text
    app.window.document.edit("change a setting", app.state.with_settings(generations=3))
    assert panel.verdict.isVisible()


def test_a_report_that_does_not_fit_offers_the_rest(open_text):
    app = open_text(ghosts_text(generations=2))
    app.learn_flat_out()
    text = app.window.coach.learning.report.text
    app.reveal(text)
    text.setFixedHeight(70)
    app.wait(text.more.isVisible)
    assert not text.more.geometry().intersects(text.viewport().geometry())
    for _ in range(30):
        if text.more.isVisible():
            app.click(app.at(text.more))
    assert text.verticalScrollBar().value() == text.verticalScrollBar().maximum() > 0
    assert not text.more.isVisible()


@pytest.mark.parametrize(
    ("actions", "finding"),
    [
        (["chase"], "The rules decide every move, so there is nothing to learn."),
        (["chase", "wait"], "The learned team is no better than the coaching alone."),
    ],
)
def test_it_says_when_the_rules_leave_nothing_or_little_to_learn(open_text, actions, finding):
    too_far = {"agent": "shy", "when": {"steps": [500, 600]}, "action": actions}
    app = open_text(ghosts_text([too_far, *SHY[:2], SHY[2] | {"action": "chase"}], generations=1))
    app.learn_flat_out()
    banner = app.window.coach.learning.banner
    assert banner.text().startswith(finding)
    assert banner.text().endswith("add another tactic to a rule.") == (len(actions) == 1)
    assert banner.isVisible()
