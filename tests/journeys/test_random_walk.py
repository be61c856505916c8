"""Whatever is done in the window, in whatever order, nothing fails.

The short walk is always taken. XOLEMAS_WALK="SEED STEPS" adds a long one while the team learns.
That depends on timing, so it is a search for faults, which then get tests.
"""

import os
import random
import shutil
from pathlib import Path

import pytest

from tests.walker import BuildingWalker, EditingWalker, Walker
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.files.shipped_scenarios import GAMES

SEED, STEPS = map(int, os.environ.get("XOLEMAS_WALK", "0 0").split())


@pytest.fixture
def walk(open_window, tmp_path, caplog, monkeypatch):
    """Takes a walk, and checks that nothing was logged and that the scenario can be saved."""
    folder = shutil.copytree(Path(__file__).parents[1] / "samples" / "format-1", tmp_path / "work")
    monkeypatch.chdir(folder)

    def walk(name, seed, steps, walker_class):
        app = open_window(name)
        app.window.document.edit(
            "keep improving", app.state.with_settings(keep_going=True, generations=10**5)
        )
        app.wait(lambda: app.window.engine.is_ready)
        walker = walker_class(app, random.Random(f"{name} {seed}"), folder)
        walker.walk(steps)
        app.window.checkpoints.mark_saved()
        assert not [record.exc_text for record in caplog.records if record.name == "xolemas"]
        save_scenario(app.window.document.as_written, tmp_path / "last.toml")
        saved = load_scenario(tmp_path / "last.toml")
        assert saved.game_definition == app.state.scenario.game_definition
        return walker

    return walk


@pytest.mark.slow
@pytest.mark.parametrize("name", ["the-pincer", "night-guards", "yard.toml"])
def test_no_action_fails_on_a_short_walk(walk, name):
    walker = walk(name, 1, 60, EditingWalker)
    assert walker.edits


@pytest.mark.slow
def test_no_action_fails_while_a_level_with_objectives_is_built(walk):
    assert walk("museum-heist", SEED, STEPS or 25, BuildingWalker).edits


@pytest.mark.skipif(not STEPS, reason='a long walk is taken only with XOLEMAS_WALK="SEED STEPS"')
@pytest.mark.parametrize("name", ["the-pincer", "night-guards", "yard.toml", *GAMES])
def test_no_action_fails_during_learning(walk, name):
    walker = walk(name, SEED, STEPS, Walker)
    print(f"{STEPS} actions, {walker.while_learning} of them while learning")
    assert walker.while_learning
