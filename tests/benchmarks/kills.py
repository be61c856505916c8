"""Kills the product at random moments of saving and learning, and checks every file afterwards.

python -m tests.benchmarks.kills [KILLS_OF_EACH_KIND]
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

from tests.scenarios import shipped
from xolemas_core.files.checkpoint import load_checkpoint, save_checkpoint
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.files.team import load_team, save_team
from xolemas_core.learn.learner import make_learner, resume_learner
from xolemas_core.model import Action, Order, Pose

NAME = "flush-it-out-anywhere"
AUTOSAVE_SECONDS = 2.5
"""The age at which an edit must be in the draft."""


def save_without_end():
    scenario, learner = load_scenario(Path("mine.toml")), make_learner(shipped("flush-it-out"), 1)
    learner.step()
    checkpoint, team = learner.checkpoint(), learner.best_team()
    for turns in count(scenario.level.turns + 1):
        save_scenario(scenario.with_level(turns=turns), Path("mine.toml"))
        save_team(team, Path("saved-team.json"), scenario)
        save_checkpoint(checkpoint, Path("saved-run.json"))
        print(turns, flush=True)


def coach_without_end():
    """In the window: recovers what the last one left, then coaches, learns and saves by turns."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from xolemas.window.autosave.recovery import RecoveryDialog
    from xolemas.window.launch import open_main_window

    app = QApplication([])
    window = open_main_window(app, "mine.toml", 1)
    for dialog in window.findChildren(RecoveryDialog):
        dialog.recover.click()
    if (
        window.document.is_changed_outside()
    ):  # the kill fell between a save and the draft's catching up
        window.document.reload(load_scenario(Path("mine.toml")), lambda: True)

    def work():
        state = window.document.state
        y, x = divmod(len(state.scenario.coaching.saps), 25)
        board = state.scenario.level.start | {"hunter": Pose(x + 2, 28 - y), "prey": Pose(1, 1)}
        window.document.edit("coach", state.sketching(board).with_order("hunter", Order(Action.N)))
        window.run.start()
        if is_saved := random.random() < 0.1:
            window.files.save()
        print(len(window.document.scenario.coaching.saps), is_saved, time.time(), flush=True)

    timer = QTimer(interval=400)
    timer.timeout.connect(work)
    window.engine.became_ready.connect(timer.start)
    app.exec()


def killed(arguments, seconds, is_ready=None):
    """What the process printed, and when it was killed."""
    process = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    first = "" if is_ready else process.stdout.readline()
    while is_ready and not is_ready() and process.poll() is None:
        time.sleep(0.01)
    time.sleep(random.uniform(0, seconds))
    process.kill()
    moment, (out, errors) = time.time(), process.communicate()
    assert "Traceback" not in errors, errors
    return (first + out).splitlines(), moment


def kill_saving(_):
    printed, _ = killed(["-m", __spec__.name, "save_without_end"], 0.3)
    scenario = load_scenario(Path("mine.toml"))
    assert scenario.level.turns >= int(printed[-1])
    assert load_team(Path("saved-team.json"), scenario).learned
    resume_learner(load_checkpoint(Path("saved-run.json")))


def kill_learning(number):
    """The kills fall before, during and after the saves at the end of a run."""
    run, team = (Path(f"{kind}-{number % 2}.json") for kind in ("run", "team"))
    before = (load_checkpoint(run).generation, run.stat().st_mtime_ns) if run.exists() else None
    had_team = team.exists()
    more = ["--resume", run] if before else ["--learner", ("guided", "paper")[number % 2]]
    command = [
        "-m",
        "xolemas",
        "learn",
        NAME,
        "-o",
        team,
        "--checkpoint",
        run,
        "--keep-going",
        "--seconds",
        "0.5",
    ]
    killed(
        [*command, *more],
        1.2,
        lambda: run.exists() and run.stat().st_mtime_ns != (before and before[1]),
    )
    assert resume_learner(load_checkpoint(run)).generation > (before[0] if before else 0)
    assert not (had_team or team.exists()) or load_team(team, shipped(NAME)).learned


def kill_window(_):
    from xolemas.window.autosave.drafts import abandoned_drafts

    printed, moment = killed(["-m", __spec__.name, "coach_without_end"], 7)
    edits = [line.split() for line in printed]
    in_file, drafts = len(load_scenario(Path("mine.toml")).coaching.saps), abandoned_drafts()
    assert len(drafts) <= 1
    assert in_file >= max(
        (int(saps) for saps, is_saved, _ in edits if is_saved == "True"), default=0
    )
    kept = max([in_file, *(len(draft.read().scenario.coaching.saps) for draft in drafts)])
    assert all(int(saps) <= kept for saps, _, at in edits if moment - float(at) > AUTOSAVE_SECONDS)
    runs = [resume_learner(run) for draft in drafts if (run := draft.read_run())]
    lost = [moment - float(at) for saps, _, at in edits if int(saps) > kept]
    return f"{'a' if drafts else 'no'} draft, {'a' if runs else 'no'} run", max(lost, default=0)


def main(kills):
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "PYTHONPATH": str(Path.cwd())}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_DATA_HOME"] = folder
        for kill in (kill_saving, kill_learning, kill_window):
            Path("mine.toml").write_text("# Mine\n" + shipped("flush-it-out").original_file.text)
            found = [outcome for number in range(kills) if (outcome := kill(number))]
            assert Path("mine.toml").read_text().startswith("# Mine\n")
            torn = list(Path().glob(".xolemas-*"))
            print(
                f"{kill.__name__}: {kills} kills, no file damaged or lost; "
                f"{len(torn)} fell within a write"
            )
            for path in torn:
                path.unlink()
            if found:
                print(
                    dict(Counter(what for what, _ in found)),
                    f"oldest edit lost: {max(s for _, s in found):.1f} s",
                )


if __name__ == "__main__":
    word = sys.argv[1] if sys.argv[1:] else "20"
    main(int(word)) if word.isdigit() else globals()[word]()
