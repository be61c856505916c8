"""What the commands say of rules, and that they keep them."""

import pytest

from tests.characters import SHY, ghosts_text, watch
from xolemas_core.files.scenario_writer import scenario_text

HINT = {
    "agent": "shy",
    "board": {"bold": [1, 1], "shy": [3, 1], "thief": [9, 9]},
    "action": "chase",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ghosts.toml").write_text(ghosts_text([SHY[0], SHY[1], HINT, SHY[2]]))
    (tmp_path / "rules.toml").write_text(ghosts_text())
    (tmp_path / "bare.toml").write_text(ghosts_text([]))
    return tmp_path


def learn(xolemas, scenario, *options):
    return xolemas.json("learn", scenario, "-o", "team.json", "--seed", 1, *options)


@pytest.mark.parametrize(
    "options",
    [
        ("--generations", 2),
        ("--generations", 0),
        ("--generations", 2, "--learner", "paper"),
        ("--generations", 2, "--no-coaching"),
        ("--seconds", 0.3, "--keep-going"),
    ],
)
def test_learn_counts_each_rule_by_its_place_in_the_file(xolemas, folder, options):
    firm = learn(xolemas, "ghosts.toml", *options)["firm"]
    assert [(one["agent"], one["sap"], one["obeyed"]) for one in firm] == [
        ("bold", 0, 1),
        ("shy", 0, 1),
        ("shy", 2, 1),
    ]
    assert all(one["applied"] > 0 for one in firm)


@pytest.mark.parametrize("learner", ["guided", "paper"])
def test_a_resumed_run_plays_the_rules_that_the_scenario_has_now(xolemas, folder, learner):
    begun = learn(
        xolemas, "bare.toml", "--generations", 1, "--learner", learner, "--checkpoint", "c"
    )
    assert begun["firm"] == []
    resumed = learn(xolemas, "ghosts.toml", "--generations", 2, "--keep-going", "--resume", "c")
    assert [(one["obeyed"], one["applied"] > 0) for one in resumed["firm"]] == [(1, True)] * 3
    assert resumed["portraits"][1]["activities"]["keeping away"] > 0


def test_learn_and_evaluate_give_the_same_portraits(xolemas, folder):
    portraits = learn(xolemas, "rules.toml", "--generations", 1)["portraits"]
    command = "evaluate", "rules.toml", "--team", "team.json", "--seed", 1
    assert xolemas.json(*command)["portraits"] == portraits
    assert portraits[1]["text"] in xolemas(*command).out
    assert "1. When the thief is within 5 steps: keep away (" in portraits[1]["text"]


def test_a_team_file_of_rules_alone_plays_and_is_remarked_on(xolemas, folder):
    learn(xolemas, "rules.toml", "--generations", 0)
    ours, theirs = (
        xolemas.json("play", name, "--team", "team.json", "--seed", 1)
        for name in ("rules.toml", "bare.toml")
    )
    assert "brings rules of its own for bold and shy" in theirs.pop("team_notes")[0]
    assert ours == theirs


def test_comparisons_say_that_rules_are_never_left_out(xolemas, folder):
    said = xolemas("experiment", "ghosts.toml", "--runs", 1, "--set", "generations=1").out
    assert "Rules hold in every attempt; only the hints and routes are left out." in said
    (folder / "small.toml").write_text(ghosts_text().replace("turns = 60", "turns = 2"))
    said = xolemas("verdict", "small.toml").out
    assert ("Rules only" in said, "Uncoached" in said) == (True, False)
    assert "there are no hints to leave out" in said


def test_the_solver_says_that_it_ignores_rules(xolemas, folder):
    (folder / "watch.toml").write_text(scenario_text(watch()))
    assert "The solver ignores the rules of guard and mate." in xolemas("solve", "watch.toml").out


def test_copy_counts_the_rules(xolemas, folder):
    assert xolemas.json("copy", "ghosts.toml", "arcade", "-o", "copy.toml")["rules"] == 3
