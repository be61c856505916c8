"""How soon learning answers on hordes of hunters, as a share of the time that it may take.

python -m tests.benchmarks.stopping [seconds | ctrl_c | window]...
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from tests.inputs import HORDES, INPUTS
from xolemas_core.files.checkpoint import load_checkpoint
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.team import load_team
from xolemas_core.study.kernel_compilation import KernelCompilation

MOMENTS = 2.0, 3.5, 6.0, 9.0, 17.0
"""Seconds after the start at which each run is stopped."""


def learn(name, *more):
    command = [
        sys.executable,
        "-m",
        "xolemas",
        "learn",
        INPUTS / f"{name}.toml",
        "-o",
        "team.json",
        "--seed",
        "1",
    ]
    Path("team.json").unlink(missing_ok=True)
    return subprocess.Popen(
        [*command, "--json", *more], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )


def check_team(name):
    scenario = load_scenario(INPUTS / f"{name}.toml")
    assert load_team(Path("team.json"), scenario).learned


def tell(name, what, times, allowed):
    print(
        f"{name}: {what} at worst {max(times):.2f} s, "
        f"{max(times) / allowed:.2f} of the {allowed} s allowed",
        flush=True,
    )


def seconds(name):
    times = []
    for _ in range(3):
        began = time.perf_counter()
        report = json.loads(learn(name, "--keep-going", "--seconds", "5").communicate()[0])
        times.append(time.perf_counter() - began)
        check_team(name)
    tell(
        name,
        f"--seconds 5 (generation {report['generations']}, shrunk: {report['shrunk']}) ends after",
        times,
        8,
    )


def ctrl_c(name):
    """Up to the end of the process.

    With one generation, the later moments fall into shrinking and the report.
    """
    times = []
    for moment in MOMENTS:
        for limit in ("1", "1000"):
            process = learn(name, "--keep-going", "--generations", limit)
            try:
                process.communicate(timeout=moment)
                continue
            except subprocess.TimeoutExpired:
                began = time.perf_counter()
            process.send_signal(signal.SIGINT)
            report = json.loads(process.communicate()[0])
            times.append(time.perf_counter() - began)
            check_team(name)
            assert (
                not report["interrupted"]
                or load_checkpoint(Path(report["checkpoint"])).generation == report["generations"]
            )
    tell(name, f"Ctrl+C, {len(times)} times, takes", times, 1)


def window(name):
    """Pause counts until the run stands with its team; Stop, until the window is free and the
    thread has ended.
    """
    from PySide6.QtWidgets import QApplication

    from tests.driver import wait_until
    from xolemas.session.training.training_run import RunPhase
    from xolemas.window.launch import open_main_window

    main = open_main_window(
        QApplication.instance() or QApplication([]), str(INPUTS / f"{name}.toml"), 1
    )
    run, times = main.run, {"pause": [], "stop": []}
    is_done = {
        "pause": lambda: run.phase is RunPhase.PAUSED and run.is_up_to_date and run.snapshot.halt,
        "stop": lambda: (
            not any(thread.name == "xolemas-learning" for thread in threading.enumerate())
        ),
    }
    wait_until(lambda: main.engine.is_ready, 60_000)
    for command in times:
        for moment in MOMENTS:
            main.commands["learn"].trigger()
            end = time.perf_counter() + moment
            wait_until(lambda end=end: time.perf_counter() > end, 60_000)
            began = time.perf_counter()
            main.commands[command].trigger()
            wait_until(is_done[command], 60_000)
            times[command].append(time.perf_counter() - began)
            assert run.snapshot.team.learned
        tell(name, f"{command.title()} takes", times[command], 1)
    main.files.is_scratch = True  # so that closing asks nothing
    main.close()


if __name__ == "__main__":
    KernelCompilation().wait()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"QT_QPA_PLATFORM": "offscreen", "XDG_DATA_HOME": folder}
        os.chdir(folder)
        for part in sys.argv[1:] or ("seconds", "ctrl_c", "window"):
            for horde in HORDES:
                globals()[part](horde)
