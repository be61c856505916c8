import csv
import json
import os
import subprocess
import sys

import pytest

from tests.scenarios import hunter, prey, text_of
from xolemas_core.files.shipped_scenarios import shipped_scenarios


def test_a_learned_team_plays_and_evaluates_as_it_was_reported(xolemas, tmp_path):
    team = tmp_path / "team.json"
    learned = xolemas.json("learn", "round-the-wall", "-o", team, "--seed", 1)
    played = xolemas.json("play", "round-the-wall", "--team", team)
    evaluated = xolemas.json("evaluate", "round-the-wall", "--team", team)
    assert learned["caught"] is played["caught"] is True
    assert learned["turns"] == played["turns"] == evaluated["mean_turns"] == len(played["actions"])
    assert evaluated["caught_rate"] == 1
    assert (
        f"caught in {played['turns']} turns"
        in xolemas("play", "round-the-wall", "--team", team).out
    )


def test_a_run_ended_by_seconds_is_repeated_by_its_generations(xolemas, tmp_path):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    timed = xolemas.json(
        "learn", "deep-den", "-o", first, "--keep-going", "--seconds", 0.3, "--set", "generations=1"
    )
    assert timed["generations"] > 1
    xolemas(
        "learn",
        "deep-den",
        "-o",
        second,
        "--keep-going",
        "--seed",
        timed["seed"],
        "--generations",
        timed["generations"],
    )
    assert first.read_bytes() == second.read_bytes()


def test_no_coaching_leaves_the_coached_saps_out_of_the_team(xolemas, tmp_path):
    xolemas(
        "learn", "flush-it-out", "-o", tmp_path / "team.json", "--no-coaching", "--generations", 2
    )
    assert '"coached": true' not in (tmp_path / "team.json").read_text()


def test_a_lost_game_counts_as_the_turn_limit(xolemas):
    result = xolemas.json("evaluate", "four-on-one", "--games", 30, "--seed", 2)
    assert (result["caught_rate"], result["mean_turns"], result["games"]) == (0, 150, 30)


def test_experiment_prints_a_table_and_writes_the_same_figures_as_csv(xolemas, tmp_path):
    printed = xolemas(
        "experiment", "round-the-wall", "--runs", 4, "--seed", 1, "--csv", tmp_path / "out.csv"
    ).out
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [row["arm"] for row in rows] == ["learning", "coaching", "both"]
    assert (
        f"{float(rows[2]['success_rate']):.1%} [{100 * float(rows[2]['success_low']):.0f}–"
        in printed
    )
    assert "reconstructed" in printed


def test_users_text_stays_text(xolemas, tmp_path):
    path = tmp_path / "odd.toml"
    path.write_text(
        'name = "=1+1 [red]\\u001b[2J"\n' + text_of(hunter([0, 0], "[/b]"), prey([3, 3]))
    )
    assert "=1+1 [red]\\x1b[2J" in xolemas("play", path).out
    xolemas("experiment", path, "--runs", 1, "--csv", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().splitlines()[1].startswith("'=1+1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "flush-it-otu"], 'did you mean "flush-it-out"?'),
        (["play", "folder/missing.toml"], "missing.toml: cannot be read: no such file"),
        (["play", "flush-it-out", "--team", "."], "cannot be read"),
        (["learn", "flush-it-out", "-o", "nowhere/team.json"], "the folder nowhere does not exist"),
        (
            ["learn", "flush-it-out", "-o", shipped_scenarios()["flush-it-out"]],
            "is a scenario, not a team",
        ),
        (
            ["learn", "flush-it-out", "-o", "t.json", "--seconds", "nan"],
            "--seconds: expected a number above 0",
        ),
        (
            ["learn", "flush-it-out", "-o", "t.json", "--set", "populaton=3"],
            'did you mean "population"?',
        ),
        (
            ["learn", "flush-it-out", "-o", "t.json", "--set", "population=x"],
            "--set: population: expected a whole",
        ),
        (["evaluate", "flush-it-out", "--games", "0"], "--games"),
        (["lern", "flush-it-out"], "'learn'"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(xolemas, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    printed = xolemas(*arguments, status=2)
    assert message in printed.err
    assert not printed.out
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_points_to_learn(xolemas, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    message = xolemas(status=2).err
    assert "no display" in message
    assert "xolemas learn" in message


def test_commands_do_not_load_qt():
    code = (
        "import sys, xolemas.cli as c; c.app(['play', 'deep-den'], standalone_mode=False); "
        "print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout
    assert "numba" in modules
    assert "PySide6" not in modules


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_is_shown_a_progress_bar(tmp_path):
    screen, terminal = os.openpty()
    command = [
        sys.executable,
        "-m",
        "xolemas",
        "learn",
        "deep-den",
        "-o",
        tmp_path / "team.json",
        "--json",
    ]
    done = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        check=True,
    )
    os.close(terminal)
    shown = os.read(screen, 65536).decode(errors="replace")
    os.close(screen)
    assert "Learning" in shown
    assert done.stdout.startswith(b'{"caught"')


def test_learn_reports_the_catch_rate_that_evaluate_finds_on_unseen_starts(xolemas, tmp_path):
    team = tmp_path / "team.json"
    report = xolemas.json(
        "learn", "flush-it-out-anywhere", "-o", team, "--generations", 3, "--seed", 4
    )
    unseen = report["unseen"]
    evaluated = xolemas.json(
        "evaluate", "flush-it-out-anywhere", "--team", team, "--games", 2000, "--seed", 4
    )
    assert unseen | {"seed": 4, "portraits": report["portraits"]} == evaluated
    assert unseen["caught_low"] < unseen["caught_rate"] < unseen["caught_high"]


def test_a_prey_learned_against_a_given_team_outlasts_fleeing(xolemas, tmp_path):
    hunters, both, duel = tmp_path / "hunters.json", tmp_path / "both.json", tmp_path / "duel.toml"
    duel.write_text(
        shipped_scenarios()["round-the-wall"]
        .read_text()
        .replace('role = "prey"', 'role = "prey"\nbrain = "learn"')
    )
    fleeing = xolemas.json("learn", "round-the-wall", "-o", hunters, "--seed", 1)
    xolemas("learn", duel, "--against", hunters, "-o", both, "--seed", 1)
    assert (
        json.loads(both.read_text())["agents"]["hunter"]
        == json.loads(hunters.read_text())["agents"]["hunter"]
    )
    assert xolemas.json("play", duel, "--team", both)["turns"] > fleeing["turns"]


def test_solve_answers_or_refuses(xolemas):
    solution = xolemas.json("solve", "flush-it-out")
    assert (solution["winnable_rate"], solution["mean_turns"]) == (1, 33)
    assert (
        "four-on-one: it is too large to solve exactly"
        in xolemas("solve", "four-on-one", status=2).err
    )


@pytest.mark.slow
def test_the_verdict_holds_the_coaching_against_none(xolemas):
    verdicts = xolemas.json("verdict", "the-pincer")
    assert verdicts["coached"]["successes"] > verdicts["uncoached"]["successes"]
    assert f"{verdicts['coached']['successes']} of 20" in xolemas("verdict", "the-pincer").out


def test_evaluate_and_compare_report_the_drills_that_learning_wins(xolemas, tmp_path):
    file, team = tmp_path / "drilled.toml", tmp_path / "team.json"
    drill = '[[drills]]\nname = "Corner"\nboard = {hunter = [8, 0]}\n'
    file.write_text(text_of(hunter([0, 0]), prey([5, 5], brain="still")) + drill)
    assert "Corner: no catch" in xolemas("evaluate", file).out
    xolemas("learn", file, "-o", team, "--seed", 1)
    assert xolemas.json("evaluate", file, "--team", team)["drills"] == {"Corner": True}
    assert "1 of 1" in xolemas("compare", file, team).out
