"""The command palette and the top bar."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from tests.driver import LEFT
from xolemas.session.training.training_run import RunPhase
from xolemas.widgets.basic_widgets import plain
from xolemas.window.commands.search_words import NEEDS, SYNONYMS
from xolemas.window.palette.places import place_entries


def look_for(app, words):
    app.press("Ctrl+K")
    palette = app.window.command_palette
    assert palette.isVisible()
    QTest.keyClicks(palette.query, words)
    return palette


def run(app, words):
    QTest.keyClick(look_for(app, words).query, Qt.Key.Key_Return)
    app.activate()


def test_every_command_is_found_by_its_own_words(app):
    palette, commands = look_for(app, ""), app.window.commands
    missing = []
    for name, action in commands.items():
        palette.query.setText(title := plain(action.text()))
        if not action.menu() and title not in [entry.title for entry in palette.found[:8]]:
            missing.append(name)
    palette.hide()
    assert missing == []
    assert {*NEEDS, *SYNONYMS} - set(commands) == set()


def test_no_place_is_listed_twice(app):
    places = [entry[:2] for entry in place_entries(app.window.modes)]
    assert len(set(places)) == len(places) > 0


def test_a_command_of_another_mode_switches_to_it_and_a_field_is_gone_to(app):
    level, before = app.window.level, len(app.state.scenario.agents)
    run(app, "hunter add")
    assert (app.window.modes.name, len(app.state.scenario.agents)) == ("level", before + 1)
    switch = level.agent.reverses
    assert not switch.isVisible()
    run(app, "turn straight back")
    assert switch.visibleRegion().boundingRect() == switch.rect()
    assert switch.hasFocus()
    run(app, "like you")
    assert app.window.play.likeness.isVisible()


def test_a_disabled_command_says_why_and_the_palette_stays(app):
    palette = look_for(app, "redo")
    QTest.keyClick(palette.query, Qt.Key.Key_Return)
    assert palette.isVisible()
    assert palette.explanation.text() == "Not now. Nothing has been undone."
    QTest.keyClick(palette.query, Qt.Key.Key_Escape)
    assert not palette.isVisible()


def test_the_arrow_keys_choose_and_a_click_opens_an_example(app):
    palette = look_for(app, "example night")
    QTest.keyClick(palette.query, Qt.Key.Key_Down)
    assert palette.current is palette.found[1]
    title, row = palette.current.title, palette.list.visualItemRect(palette.list.currentItem())
    QTest.mouseClick(palette.list.viewport(), LEFT, pos=row.center())
    assert (app.state.scenario.name, palette.isVisible()) == (title, False)


def test_a_switch_shows_its_state(app):
    was_on = app.window.commands["trails"].isChecked()
    run(app, "trails")
    palette = look_for(app, "trails")
    assert palette.list.currentItem().text(0).endswith("(off)" if was_on else "(on)")
    palette.hide()


def test_the_learn_button_turns_into_pause_and_no_button_moves(app):
    bar = app.window.top_bar

    def shown():
        buttons = (one for one in bar.findChildren(QAbstractButton) if one.isVisible())
        return [one.mapTo(bar, one.rect().topRight()) for one in buttons]

    places = shown()
    assert (len(places), bar.learn.text()) == (9, "Learn")
    app.click(app.at(bar.learn))
    app.wait(lambda: app.run.phase is RunPhase.RUNNING)
    assert (shown(), bar.learn.text()) == (places, "Pause learning")
    app.click(app.at(bar.learn))
    app.settle()
    assert (shown(), bar.learn.text()) == (places, "Resume learning")
    app.window.commands["details"].setChecked(True)
    app.click(app.button("stop"))
    assert (shown(), bar.learn.text()) == (places, "Learn")
