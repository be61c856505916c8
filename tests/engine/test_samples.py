"""Files as each format version saved them. They are never edited: a new version adds a folder."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.files.double import load_double, save_double
from xolemas_core.files.recording import load_played_game, save_played_game
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.files.team import load_team, save_team
from xolemas_core.learn.learner import resume_learner
from xolemas_core.model import InputError

SAMPLES = Path(__file__).parents[1] / "samples"
CHECKPOINTS = [f"checkpoint-{search}.json" for search in ("paper", "explorer", "climber")]
NAMES = ["field.toml", "yard.toml", "team.json", "recording.json", "brain.json", *CHECKPOINTS]


@pytest.fixture(params=sorted(path.name for path in SAMPLES.iterdir()))
def folder(request, tmp_path):
    return shutil.copytree(SAMPLES / request.param, tmp_path / "samples")


def load(path):
    if path.suffix == ".toml":
        return load_scenario(path)
    if path.name == "brain.json":
        return load_double(path)
    if path.name in CHECKPOINTS:
        return load_checkpoint(path)
    yard = load_scenario(path.with_name("yard.toml"))
    return (
        load_team(path, yard)
        if path.name == "team.json"
        else load_played_game(path, yard, "prey", "Script")
    )


def save(content, path):
    if path.name == "team.json":
        save_team(content, path, load_scenario(path.with_name("yard.toml")))
    elif path.name in CHECKPOINTS:
        save_checkpoint(content, path)
    else:
        {"brain.json": save_double, "recording.json": save_played_game}.get(
            path.name, save_scenario
        )(content, path)


def facts(value, place=()):
    """Every value with its place, those of embedded files too. The version is not one."""
    if isinstance(value, str) and value.startswith(("{", "format")):
        value = json.loads(value) if value[0] == "{" else tomllib.loads(value)
    if not isinstance(value, dict | list):
        return {(place, value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {fact for key, part in parts if key != "format" for fact in facts(part, (*place, key))}


def facts_in(path):
    text = path.read_text(encoding="utf-8")
    return facts(tomllib.loads(text) if path.suffix == ".toml" else json.loads(text))


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_opens_and_is_saved_again_with_nothing_lost(folder, name):
    path = folder / name
    before, content = facts_in(path), load(path)
    path.unlink()
    save(content, path)
    assert before <= facts_in(path)
    assert load(path) == content


def test_the_samples_play_together(folder, xolemas):
    brain = f"prey={folder / 'brain.json'}"
    game = xolemas.json(
        "play", folder / "yard.toml", "--team", folder / "team.json", "--brain", brain, "--seed", 1
    )
    assert game["trace"][0] == {
        "hunter 1": [1, 1, "N"],
        "hunter 2": [7, 1, "N"],
        "prey": [4, 4, "N"],
    }
    assert game["trace"][-1] != game["trace"][0]


@pytest.mark.parametrize(
    "command",
    [
        "capture {} recording.json -o out",
        "reinforce {} brain.json --games 2 -o out",
        "fingerprints {} flee brain.json",
    ],
)
def test_an_agent_may_be_named_with_a_stray_space(folder, xolemas, monkeypatch, command):
    monkeypatch.chdir(folder)
    words = *command.format("yard.toml").split(), "--seed", 1, "--agent"
    assert xolemas.json(*words, "prey ") == xolemas.json(*words, "prey")


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_sample_run_goes_on(folder, name):
    learner = resume_learner(checkpoint := load(folder / name))
    assert learner.checkpoint().searches == checkpoint.searches
    learner.step()
    assert learner.generation == checkpoint.generation + 1


@pytest.mark.parametrize("name", NAMES)
def test_a_newer_version_is_refused_by_name(tmp_path, name):
    path = shutil.copytree(SAMPLES / "format-1", tmp_path / "samples") / name
    old = "format = 1" if path.suffix == ".toml" else '"format": 1'
    path.write_text(
        path.read_text(encoding="utf-8").replace(old, old.replace("1", "99"), 1), encoding="utf-8"
    )
    with pytest.raises(InputError, match=rf"{name}: .*format.* 99"):
        load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", NAMES)
def test_a_sample_means_the_same_as_another_editor_saves_it(folder, name, encoding):
    path = folder / name
    clean, lines = load(path), path.read_text(encoding="utf-8").splitlines()
    path.write_bytes("".join(f"  {line} \r\n" for line in ["", *lines, ""]).encode(encoding))
    assert load(path) == clean
