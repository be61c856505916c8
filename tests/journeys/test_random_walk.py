"""Whatever is done, in whatever order, nothing fails. It is a search for faults, which then get tests."""

import os
import random
import shutil
from pathlib import Path

import pytest

from tests.walker import Walker
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario

SEED, STEPS = map(int, os.environ.get("XOLEMAS_WALK", "0 0").split())


@pytest.mark.skipif(
    not STEPS, reason='a walk depends on timing, so it is taken only with XOLEMAS_WALK="SEED STEPS"'
)
@pytest.mark.parametrize("name", ["the-pincer", "yard.toml"])
def test_no_action_fails_during_learning(open_window, tmp_path, caplog, monkeypatch, name):
    folder = shutil.copytree(Path(__file__).parents[1] / "samples" / "format-1", tmp_path / "work")
    monkeypatch.chdir(folder)
    app = open_window(name)
    app.window.document.edit(
        "keep improving", app.state.with_settings(keep_going=True, generations=10**5)
    )
    app.wait(lambda: app.window.engine.is_ready)
    (walker := Walker(app, random.Random(f"{name} {SEED}"), folder)).walk(STEPS)
    print(f"{STEPS} actions, {walker.while_learning} of them while learning")
    app.window.checkpoints.mark_saved()
    assert not [record.exc_text for record in caplog.records if record.name == "xolemas"]
    assert walker.while_learning
    save_scenario(app.window.document.as_written, tmp_path / "last.toml")
    assert (
        load_scenario(tmp_path / "last.toml").game_definition == app.state.scenario.game_definition
    )
