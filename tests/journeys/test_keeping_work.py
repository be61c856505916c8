"""Autosave, changes from outside, checkpoints and faults: nothing that was made is lost."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests import players
from tests.driver import LEFT
from tests.runs import learned
from tests.scenarios import shipped
from xolemas.session.editing.scenario_merging import merged
from xolemas.session.training.training_run import RunPhase
from xolemas.window.autosave.drafts import abandoned_drafts
from xolemas.window.launch import report_fault
from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.learn.guided import GuidedLearner

Button = QMessageBox.StandardButton
SAMPLES = Path(__file__).parents[1] / "samples"
TEXT = "# Mine\n" + shipped_scenarios()["flush-it-out"].read_text()


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("xolemas.window.files.outside_changes._POLL_MILLISECONDS", 20)
    monkeypatch.setattr("xolemas.window.autosave.autosave._MILLISECONDS", 20)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.toml").write_text(TEXT)
    return tmp_path / "mine.toml"


def left_by_a_kill(app):
    """A copy of the window's draft, without the lock that a dead process no longer holds."""
    assert app.window.autosave.flush()
    folder = app.window.autosave.draft.folder
    return shutil.copytree(
        folder, folder.with_name("killed"), ignore=shutil.ignore_patterns("lock")
    )


def recover(app):
    QTest.mouseClick(app.window.recovery.offer().recover, LEFT)
    app.activate()


def notice(app):
    app.wait(app.window.notice.isVisible)
    return app.window.notice.message.text()


@pytest.mark.slow
def test_coaching_level_edits_games_and_the_run_are_recovered_after_a_kill(open_window, file):
    app = open_window(file)
    app.draw("hunter", 0, 1)
    app.window.commands["add_prey"].trigger()
    app.window.document.edit("shorten the run", app.state.with_settings(generations=3))
    best = app.learn_flat_out()
    app.play_turn_by_turn("hunter")
    app.play_as(players.sloppy, most=4)
    left = left_by_a_kill(app)

    later = open_window()
    assert [draft.summary() for draft in abandoned_drafts()] == [
        (
            "mine.toml",
            "coaching, level edits, settings, the game that you were playing, the learning run",
        )
    ]
    recover(later)
    assert later.settle().team == best.team
    assert (later.state.scenario.game_definition, later.coaching) == (
        app.state.scenario.game_definition,
        app.coaching,
    )
    assert len(later.state.scenario.attachments.games[0].turns) == 4
    assert (later.run.snapshot.curve == best.curve).all()
    assert (later.window.isWindowModified(), file.read_text(), left.exists()) == (True, TEXT, False)
    later.press("Ctrl+S")
    assert file.read_text().startswith("# Mine\n")
    assert load_scenario(file) == later.state.scenario


@pytest.mark.parametrize(
    "sample", sorted(SAMPLES.glob("*/draft")), ids=lambda path: path.parent.name
)
def test_the_draft_of_every_format_is_recovered(app, data_folder, sample):
    shutil.copytree(sample, data_folder / "unsaved" / "old")
    recover(app)
    assert app.state.scenario == load_scenario(sample / "scenario.toml")
    assert [kept.name for kept in app.window.document.kept_teams] == ["Mine"]
    assert app.settle().generation == 2


def test_a_draft_of_a_newer_format_is_named_and_kept(app):
    app.draw("hunter", 0, 1)
    about = left_by_a_kill(app) / "draft.json"
    about.write_text(about.read_text().replace('"format": 1', '"format": 2'))
    recover(app)
    assert "format 2 is from a newer XOLEMAS" in notice(app)
    assert about.exists()


def test_a_draft_comes_by_itself_is_no_other_windows_to_take_and_goes_with_saving_or_closing(
    open_window, file
):
    app = open_window(file)
    draft = app.window.autosave.draft
    app.draw("hunter", 0, 1)
    app.wait(lambda: draft.saved_at)
    assert abandoned_drafts() == []
    app.press("Ctrl+S")
    app.wait(lambda: not draft.folder.exists())
    app.press("Ctrl+Z")
    app.wait(lambda: draft.saved_at)
    app.answer(Button.Discard)
    app.press("Ctrl+Q")
    assert not draft.folder.exists()


def test_work_that_is_left_for_later_or_cannot_be_read_stays_until_it_is_discarded(app):
    app.draw("hunter", 0, 1)
    left = left_by_a_kill(app)
    QTest.mouseClick(app.window.recovery.offer().later, LEFT)
    (left / "scenario.toml").write_text("format = 99")
    recover(app)
    assert "format 99 is from a newer XOLEMAS" in notice(app)
    assert left.exists()
    dialog = app.window.recovery.offer()
    app.answer(Button.Ok)
    QTest.mouseClick(dialog.discard, LEFT)
    assert not left.exists()


def test_a_full_disk_is_a_notice_and_costs_neither_the_file_nor_the_work(
    open_window, file, monkeypatch
):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    app = open_window(file)
    monkeypatch.setattr(os, "fsync", full_disk)
    app.draw("hunter", 0, 1)
    assert "Autosave is not working" in notice(app)
    app.press("Ctrl+S")
    assert "mine.toml: cannot be written: no space left" in notice(app)
    app.command("Ctrl+Q", Button.Save)
    assert (app.window.isVisible(), app.window.isWindowModified(), file.read_text()) == (
        True,
        True,
        TEXT,
    )


def test_a_file_that_is_changed_outside_is_reloaded_and_undo_goes_back(open_window, file):
    app = open_window(file)
    kept = app.window.document.keep_team("Kept", app.state.scenario.coaching.team)
    file.write_text(TEXT.replace("Mine", "Theirs").replace("turns = 150", "turns = 99"))
    app.wait(lambda: app.state.scenario.level.turns == 99)
    assert not app.window.isWindowModified()
    assert kept.on(app.state.scenario).saps == app.coaching
    app.press("Ctrl+Z", "Ctrl+S")
    assert file.read_text() == TEXT.replace("Mine", "Theirs")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.write_text("format = 1\n[world"), "not valid TOML"),
        (os.unlink, "was moved or deleted"),
    ],
)
def test_a_file_that_breaks_or_goes_is_noticed_and_the_scenario_stays(
    open_window, file, change, message
):
    app = open_window(file)
    change(file)
    assert message in notice(app)
    assert app.state.scenario == shipped("flush-it-out")


def test_two_windows_on_one_file_do_not_save_over_each_other_unasked(open_window, file, tmp_path):
    first = open_window(file)
    first.draw("hunter", 0, 1)
    second = open_window(file)
    second.draw("hunter", 0, -1)
    second.press("Ctrl+S")
    first.activate()
    assert "changed outside this window" in notice(first)
    first.command("Ctrl+S", Button.Cancel)
    first.command("Ctrl+S", Button.Save, tmp_path / "other.toml")
    assert [
        load_scenario(path).coaching.saps[0].action for path in (tmp_path / "other.toml", file)
    ] == ["S", "N"]
    second.activate()
    second.draw("hunter", 1, 0)
    file.write_text(TEXT)
    notice(second)
    second.answer(Button.Cancel)
    second.click(second.at(second.window.notice.remedy))
    assert second.coaching[0].action == "E"
    second.answer(Button.Ok)
    second.window.commands["reload"].trigger()
    assert second.coaching[0].action == "W"


def test_reloading_joins_the_files_changes_with_unsaved_ones(open_window, file):
    app = open_window(file)
    app.draw("hunter", 0, 1)
    file.write_text(TEXT.replace("turns = 150", "turns = 99  # shorter"))
    notice(app)
    app.click(app.at(app.window.notice.remedy))
    assert app.window.document.unsaved == "coaching"
    app.press("Ctrl+S")
    assert "turns = 99  # shorter" in file.read_text()
    assert load_scenario(file).coaching.saps[0].action == "S"


@pytest.mark.parametrize(
    ("old", "new"), [('"hunter"\nrole', '"wolf"\nrole'), ("turns = 150", "turns = 99")]
)
def test_changes_that_clash_are_not_joined(old, new):
    base = shipped("flush-it-out").uncoached
    text = scenario_text(base)
    mine = shipped("flush-it-out").with_level(turns=7)
    theirs = parse_scenario(text.replace(old, new))
    assert theirs != base
    assert merged(base, mine, theirs) is None


def test_a_short_run_outlasts_closing_unasked(open_window, file):
    app = open_window(file)
    app.window.document.edit("shorten the run", app.state.with_settings(generations=2))
    best = app.learn_flat_out()
    app.press("Ctrl+S", "Ctrl+Q")
    assert not app.window.isVisible()
    later = open_window(file)
    later.window.commands["last_run"].trigger()
    assert (later.settle().generation, later.run.snapshot.team) == (best.generation, best.team)


@pytest.mark.parametrize("learner", ["Guided", "Paper's"])
@pytest.mark.slow
def test_a_run_goes_on_from_its_checkpoint_in_another_window_as_if_unbroken(
    open_window, tmp_path, learner
):
    app = open_window()
    app.set("learner", learner)
    app.window.document.edit("shorten the run", app.state.with_settings(generations=4))
    app.learn_flat_out()
    app.answer(tmp_path / "run.json")
    app.window.commands["save_checkpoint"].trigger()
    app.activate()
    whole = app.learn_flat_out()

    later = open_window("deep-den", seed=2)
    later.command("Ctrl+O", tmp_path / "run.json", Button.Ok)
    assert later.settle().generation == 4
    rest = later.learn_flat_out()
    assert (rest.generation, rest.team, rest.curve.tolist()) == (
        8,
        whole.team,
        whole.curve.tolist(),
    )


def test_a_checkpoint_of_this_level_is_taken_up_under_the_present_coaching(app, tmp_path):
    save_checkpoint(learned(shipped("flush-it-out"), 3).checkpoint(), tmp_path / "run.json")
    app.draw("hunter", 0, 1)
    app.command("Ctrl+O", tmp_path / "run.json")
    snapshot = app.settle()
    assert (snapshot.generation, snapshot.team.saps[0].action, bool(snapshot.comparison)) == (
        3,
        "S",
        True,
    )
    app.window.coach.learning.plot.picked.emit(1)
    app.wait(lambda: app.replays.replay and app.replays.replay.title == "Best of generation 3")


@pytest.mark.slow
def test_closing_asks_about_a_long_run(app, tmp_path, monkeypatch):
    monkeypatch.setattr("xolemas.window.files.checkpoints.WORTH_ASKING_SECONDS", 1e-9)
    app.learn_flat_out()
    app.command("Ctrl+Q", Button.Cancel)
    app.answer(Button.Save, tmp_path / "run.json")
    app.press("Ctrl+Q")
    assert (app.window.isVisible(), load_checkpoint(tmp_path / "run.json").generation) == (
        False,
        100,
    )


def test_a_fault_in_learning_or_in_the_window_is_a_notice_and_the_app_goes_on(app, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(GuidedLearner, "step", lambda _: 1 / 0)
        app.press("F5")
        assert "ZeroDivisionError" in notice(app)
    assert app.run.phase is RunPhase.IDLE
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", lambda *fault: report_fault(app.window, *fault))
        app.window.commands["fit"].triggered.connect(lambda: {}["nothing"])
        app.press("Ctrl+0")
        app.wait(lambda: "KeyError" in app.window.notice.message.text())
    assert app.learn_flat_out().score.all_won


@pytest.mark.parametrize("lock", ["", "1\npython\nanother-computer\n", "\0\0\0", "1\n\n\n"])
def test_a_draft_is_offered_whatever_a_dead_window_left_in_its_lock_file(app, lock):
    app.draw("hunter", 0, 1)
    (left_by_a_kill(app) / "lock").write_text(lock)
    assert [draft.folder.name for draft in abandoned_drafts()] == ["killed"]


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [("about", "Run!", "Run!"), ("name", "Den", "Den"), ("turns", "77", 77)],
)
def test_the_close_button_asks_about_what_is_being_typed(open_window, file, field, typed, value):
    app = open_window(file)
    app.press("Alt+2")
    form = app.window.level.goal if field == "turns" else app.window.level.scenario
    app.type_into(getattr(form, field), typed, enter=False)
    app.answer(Button.Save)
    app.window.close()
    saved = load_scenario(file)
    assert getattr(saved.level if field == "turns" else saved, field) == value


def test_the_window_replaces_no_file_of_another_kind_and_copies_another_scenario(
    open_window, file, inputs
):
    app, before = open_window(file), (inputs / "coached.toml").read_bytes()
    for keys, name, kind in (
        ("Ctrl+T", "coached.toml", "scenario"),
        ("Ctrl+Shift+S", "corner-team.json", "team"),
    ):
        app.window.dialogs._chosen_in = lambda _, name=name: [inputs / name]
        app.press(keys)
        assert f"{name}: is a {kind}" in notice(app)
    app.window.dialogs._chosen_in = lambda _: [inputs / "coached.toml"]
    app.press("Ctrl+Shift+S")
    assert "coached.before-1.toml" in app.window.hint.text()
    app.draw("hunter", 0, 1)
    app.press("Ctrl+S")
    assert [copy.read_bytes() for copy in inputs.glob("*.before*")] == [before]


@pytest.mark.slow
def test_discarding_changes_asks_no_second_question_and_keeps_the_learning(app, monkeypatch):
    monkeypatch.setattr("xolemas.window.files.checkpoints.WORTH_ASKING_SECONDS", 1e-9)
    app.draw("hunter", 0, 1)
    generation = app.learn_flat_out().generation
    app.answer(Button.Discard)
    assert app.window.files.open(shipped_scenarios()["flush-it-out"])
    app.window.commands["last_run"].trigger()
    assert app.settle().generation == generation
