"""A scenario's last run and its kept teams come back, whatever is renamed or moved."""

import hashlib
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMessageBox

from tests.runs import learned
from tests.scenarios import shipped
from xolemas.session.editing.level_edits import blank_scenario
from xolemas.window.last_runs import LastRun
from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.files.team import save_team

Button = QMessageBox.StandardButton


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.toml").write_text(
        shipped_scenarios()["flush-it-out"].read_text() + "\n[learning]\ngenerations = 9\n"
    )
    return tmp_path / "mine.toml"


def actions(team):
    return [sap.action for sap in team.learned]


def test_the_last_run_and_its_team_follow_renamed_agents_and_scenarios(open_window, file):
    app = open_window(file)
    best = app.learn_flat_out()
    app.press("Alt+2")
    app.type_into(app.window.level.scenario.name, "Another name")
    app.window.level.editor.change_agent("name", name="wolf")
    app.press("Ctrl+S", "Ctrl+Q")
    file.write_text(
        file.read_text().replace('name = "prey"', 'name = "hare"').replace("prey = [", "hare = [")
    )
    later = open_window(file)
    assert actions(later.window.document.loaded_team) == actions(best.team) != []
    later.window.commands["last_run"].trigger()
    again = later.settle()
    assert (again.generation, actions(again.team), again.team.saps[0].agent) == (
        9,
        actions(best.team),
        "wolf",
    )
    assert later.window.document.path == file


@pytest.mark.slow
def test_two_new_scenarios_keep_their_own_runs(open_window, tmp_path):
    app, seeds = open_window(seed=None), {}
    for name in ("a.toml", "b.toml"):
        app.press("Ctrl+N", "Alt+1")
        app.window.document.edit("shorten the run", app.state.with_settings(generations=2))
        app.learn_flat_out()
        seeds[name] = app.run.plan.seed
        app.command("Ctrl+S", tmp_path / name)
    for name, seed in seeds.items():
        app.window.files.open(tmp_path / name)
        app.window.commands["last_run"].trigger()
        app.settle()
        assert app.run.plan.seed == seed


def kept_seed(path):
    run = LastRun(load_scenario(path), path, path.read_text()).run_file
    return run and load_checkpoint(run).seed


def test_a_run_follows_a_moved_file_but_neither_a_copy_nor_a_stranger_in_its_place(file):
    LastRun(load_scenario(file), file, file.read_text()).keep_run(
        learned(load_scenario(file), 1, seed=5).checkpoint()
    )
    assert kept_seed(Path(shutil.copy(file, file.with_name("copy.toml")))) is None
    moved = file.rename(file.with_name("moved.toml"))
    shutil.copy(shipped_scenarios()["arcade"], file)
    assert (kept_seed(file), kept_seed(moved)) == (None, 5)


def test_a_first_save_takes_along_only_the_scenarios_own_run(tmp_path):
    scenario = blank_scenario()
    first, second = LastRun(scenario, None, ""), LastRun(scenario, None, "")
    first.keep_run(learned(scenario, 1).checkpoint())
    first.follow_save(scenario, tmp_path / "a.toml", "a")
    second.follow_save(scenario, tmp_path / "b.toml", "b")
    assert [LastRun(scenario, tmp_path / f"{n}.toml", n).run_file is not None for n in "ab"] == [
        True,
        False,
    ]


@pytest.mark.parametrize("is_shipped", [False, True])
def test_a_run_and_a_team_that_the_first_release_kept_are_found(
    open_window, file, data_folder, is_shipped
):
    scenario = shipped("flush-it-out")
    learner = learned(scenario, 9)
    name = hashlib.sha256(
        repr(("Flush it out", [agent.name for agent in scenario.agents])).encode()
    ).hexdigest()[:16]
    for folder in ("last-runs", "last-teams"):
        (data_folder / folder).mkdir(parents=True)
    save_checkpoint(learner.checkpoint(), data_folder / "last-runs" / f"{name}.json")
    save_team(learner.best_team(), data_folder / "last-teams" / f"{name}.json", scenario)
    app = open_window("flush-it-out" if is_shipped else file)
    app.window.commands["last_team"].trigger()
    assert app.window.document.loaded_team == learner.best_team()
    app.window.commands["last_run"].trigger()
    assert app.settle().generation == 9


def test_a_team_that_is_kept_in_study_mode_is_saved_with_the_scenario(open_window, file):
    app = open_window(file)
    best = app.learn_flat_out()
    app.press("Alt+4", "T")
    assert app.window.document.unsaved == "teams"
    app.press("Ctrl+S", "Ctrl+Q")
    assert open_window(file).window.team_selection.options["Kept team 1"] == best.team


def test_closing_asks_about_the_team_of_a_long_run_that_another_has_replaced(
    open_window, file, monkeypatch
):
    app = open_window(file)
    best = app.learn_flat_out()
    with monkeypatch.context() as patch:
        patch.setattr("xolemas.window.files.checkpoints.WORTH_ASKING_SECONDS", 1e-9)
        app.press("F8")
        app.learn_flat_out()
    questions = []
    with monkeypatch.context() as patch:
        patch.setattr(
            "xolemas.window.files.scenarios.ask", lambda *words: questions.append(words[2])
        )
        assert not app.window.files.may_discard()
    assert questions[0].startswith("Save the team that learned earlier with “Flush it out”?")
    assert "“Earlier team” learned for 9 generations, and later learning has taken" in questions[0]
    app.answer(Button.Save)
    app.press("Ctrl+Q")
    assert load_scenario(file).attachments.teams == {"Earlier team": best.team}


def test_closing_does_not_ask_about_a_long_run_that_is_kept_as_the_last(
    open_window, file, monkeypatch
):
    app = open_window(file)
    app.learn_flat_out()
    monkeypatch.setattr("xolemas.window.files.checkpoints.WORTH_ASKING_SECONDS", 1e-9)
    app.window.level.editor.apply("change the turns", lambda old: old.with_level(turns=170))
    app.press("Ctrl+S", "Ctrl+Q")
    assert not app.window.isVisible()
    assert open_window(file).window.document.loaded_team.learned


def test_save_as_leaves_the_run_with_the_first_file_too(open_window, file):
    app = open_window(file)
    best = app.learn_flat_out()
    app.command("Ctrl+Shift+S", file.with_name("second.toml"))
    app.press("Ctrl+Q")
    for path in (file, file.with_name("second.toml")):
        assert actions(open_window(path).window.document.loaded_team) == actions(best.team) != []


def test_a_paused_team_stays_shrunk_through_an_edit_that_does_not_touch_it(open_window, file):
    app = open_window(file)
    best, seen = app.learn_flat_out(), []
    app.run.changed.connect(lambda: seen.append(app.run.snapshot))
    app.window.document.edit("rename", app.state.with_scenario(name="Another name"))
    app.settle()
    assert {snapshot.team for snapshot in seen} == {best.team}
