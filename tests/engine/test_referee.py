"""The engine against an independent implementation of the rules, where that is at hand."""

import importlib.util
import json

import pytest

from tests.scenarios import generate
from xolemas_core.files.shipped_scenarios import shipped_scenarios


@pytest.fixture(scope="module")
def referee(shared_file):
    spec = importlib.util.spec_from_file_location("referee", shared_file("reference/referee.py"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def as_recording(game):
    assert game["fitness_measure"] == "manhattan"
    return {key: game[key] for key in ("caught", "turns", "fitness", "trace", "actions")}


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_play_equals_the_referee_on_generated_scenarios(referee, xolemas, tmp_path, first):
    scenario_file, team_file, catches = tmp_path / "scenario.toml", tmp_path / "team.json", 0
    for seed in range(first, first + 100):
        text, team = generate(seed)
        scenario_file.write_text(text)
        team_file.write_text(json.dumps(team))
        played = xolemas.json("play", scenario_file, *(["--team", team_file] if team else []))
        assert as_recording(played) == referee.load(scenario_file).play(team), f"seed {seed}"
        catches += played["caught"]
    assert 5 < catches < 95


@pytest.mark.parametrize(
    "name", ["flush-it-out", "drive-and-ambush", "round-the-wall", "every-rule"]
)
@pytest.mark.parametrize("learner", ["paper", "guided"])
def test_a_learned_team_plays_for_the_referee_as_it_was_scored(
    referee, xolemas, tmp_path, name, learner
):
    learned = xolemas.json(
        "learn",
        name,
        "-o",
        tmp_path / "team.json",
        "--seed",
        1,
        "--learner",
        learner,
        "--set",
        "fitness=manhattan",
    )
    replay = referee.load(shipped_scenarios()[name]).play(
        json.loads((tmp_path / "team.json").read_text())
    )
    assert all(replay[key] == learned[key] for key in ("caught", "turns", "fitness"))


@pytest.mark.slow
def test_a_team_with_learned_weights_catches_the_prey_for_the_referee_too(
    referee, xolemas, tmp_path
):
    xolemas(
        "learn",
        "four-on-one",
        "-o",
        tmp_path / "team.json",
        "--seed",
        1,
        "--generations",
        4,
        "--set",
        "games=200",
    )
    team, judge = (
        json.loads((tmp_path / "team.json").read_text()),
        referee.load(shipped_scenarios()["four-on-one"]),
    )
    games = [
        xolemas.json("play", "four-on-one", "--team", tmp_path / "team.json", "--seed", n)
        for n in range(10)
    ]
    for game in games:
        start = {name: referee.pose(pose) for name, pose in game["trace"][0].items()}
        assert judge.play(team, start) == as_recording(game)
    assert team["weights"]["north"] == {"east": 0, "south": 0, "west": 0}
    assert sum(game["caught"] for game in games) >= 8
