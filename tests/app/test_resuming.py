import json
import os
import signal
import subprocess
import sys
import time

import pytest

from xolemas_core.files.shipped_scenarios import shipped_scenarios

SMALL = "--keep-going", "--set", "population=20", "--set", "games=30"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("learner", ["guided", "paper"])
@pytest.mark.parametrize("name", ["deep-den", "flush-it-out-anywhere"])
def test_a_checkpoint_carries_all_but_when_to_stop(xolemas, tmp_path, name, learner):
    begin = "learn", name, "--learner", learner, "--no-coaching", "--seed", 5, *SMALL
    whole = xolemas.json(*begin, "--generations", 6, "-o", "whole.json")
    xolemas(*begin, "--generations", 2, "-o", "half.json", "--checkpoint", "run.json")
    rest = xolemas.json(
        "learn", name, "--keep-going", "--generations", 6, "-o", "rest.json", "--resume", "run.json"
    )
    assert rest | {"seconds": 0} == whole | {"seconds": 0}
    assert (tmp_path / "rest.json").read_bytes() == (tmp_path / "whole.json").read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="sends a signal")
@pytest.mark.parametrize("learner", ["guided", "paper"])
@pytest.mark.slow
def test_ctrl_c_leaves_the_team_and_a_checkpoint_that_another_process_goes_on_from(
    xolemas, tmp_path, learner
):
    begin = "learn", "flush-it-out-anywhere", "--learner", learner, "--seed", "3", *SMALL
    more = "--seconds", "100", "--json", "-o", "cut.json", "--checkpoint", "run.json"
    process = subprocess.Popen(
        [sys.executable, "-m", "xolemas", *begin, *more], stdout=subprocess.PIPE
    )
    while process.poll() is None and not (tmp_path / "run.json").exists():
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    cut = json.loads(process.communicate()[0])
    assert (process.returncode, cut["interrupted"]) == (130, True)
    assert json.loads((tmp_path / "run.json").read_text())["generation"] == cut["generations"]
    xolemas("play", "flush-it-out-anywhere", "--team", "cut.json")
    end = "--generations", cut["generations"] + 2
    xolemas(*begin, *end, "-o", "whole.json")
    xolemas(*begin, *end, "-o", "rest.json", "--resume", "run.json")
    assert (tmp_path / "rest.json").read_bytes() == (tmp_path / "whole.json").read_bytes()


def test_ctrl_c_leaves_a_checkpoint_unasked(xolemas, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "xolemas.cli.checkpoints.CheckpointSaver.save_if_due",
        lambda *_: signal.raise_signal(signal.SIGINT),
    )
    printed = xolemas("learn", "deep-den", "--keep-going", "-o", "team.json", status=130).out
    assert "add --resume team.checkpoint.json" in printed
    assert {path.name for path in tmp_path.iterdir()} == {"team.json", "team.checkpoint.json"}


def test_a_run_against_a_mix_resumes_in_whatever_order_the_prey_are_named(xolemas):
    command = "learn", "deep-den", "-o", "a.json", *SMALL, "--prey", "cunning,flee", "--generations"
    xolemas(*command, 1, "--checkpoint", "run.json")
    assert xolemas.json(*command, 2, "--resume", "run.json")["generations"] == 2


def test_forgetting_either_option_loses_no_run(xolemas, tmp_path):
    command = "learn", "deep-den", "-o", "a.json", *SMALL, "--generations"
    xolemas(*command, 3, "--checkpoint", "run.json")
    before = (tmp_path / "run.json").read_bytes()
    assert "run.json is as it was" in xolemas(*command, 4, "--resume", "run.json").out
    assert "is now in run.before.json" in xolemas(*command, 1, "--checkpoint", "run.json").out
    xolemas(*command, 2, "--checkpoint", "run.json", "--resume", "run.json")
    assert (tmp_path / "run.before.json").read_bytes() == before


def test_a_run_that_is_finished_gets_no_more_generations(xolemas):
    first = xolemas.json(
        "learn", "deep-den", "--seed", 1, "-o", "a.json", "--checkpoint", "run.json"
    )
    assert xolemas.json("learn", "deep-den", "-o", "b.json", "--resume", "run.json") == first | {
        "seconds": 0,
        "checkpoint": None,
    }


def test_a_run_resumes_with_coaching_that_was_changed_meanwhile(xolemas, tmp_path):
    xolemas("learn", "flush-it-out", "--generations", 1, "-o", "a.json", "--checkpoint", "run.json")
    (tmp_path / "new.toml").write_text(
        shipped_scenarios()["flush-it-out"].read_text().replace('"W"', '"SW"')
    )
    assert (
        "the coaching as it is now"
        in xolemas("learn", "new.toml", "-o", "b.json", "--resume", "run.json").out
    )
    assert json.loads((tmp_path / "b.json").read_text())["agents"]["hunter"][0]["action"] == "SW"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            ["deep-den"],
            'run.json: it is a run of "Flush it out", and this scenario differs in its agents',
        ),
        (["flush-it-out", "--seed", 2], "its seed is 1, not 2"),
        (["flush-it-out", "--learner", "paper"], "its learner is guided, not paper"),
        (["flush-it-out", "--against", "a.json"], "it did not begin against that team"),
        (
            ["flush-it-out", "--resume", "a.json"],
            "a.json: this is a team, and a checkpoint is needed",
        ),
        (["flush-it-out", "-o", "run.json"], "cannot be both the team and the checkpoint"),
    ],
)
def test_what_would_make_it_another_run_is_refused(xolemas, arguments, message):
    xolemas(
        "learn",
        "flush-it-out",
        "--generations",
        1,
        "--seed",
        1,
        "-o",
        "a.json",
        "--checkpoint",
        "run.json",
    )
    assert (
        message
        in xolemas("learn", "-o", "b.json", "--resume", "run.json", *arguments, status=2).err
    )
