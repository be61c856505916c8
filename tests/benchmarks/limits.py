"""Time and memory as the job grows, at the limits, and for files beyond them.

python -m tests.benchmarks.limits [growth | largest | refusals]...
"""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from tests.large import MONSTERS, command_for, large_scenario

USUAL = {"side": 32, "agents": 4, "saps": 20, "turns": 200}
TENFOLD = {
    "cells": {"side": 101},
    "agents": {"agents": 40},
    "SAPs": {"saps": 200},
    "turns": {"turns": 2000},
}
LARGEST = {
    "1024 by 1024 cells": {"side": 1024},
    "the same, with flee-path": {"side": 1024, "prey": "flee-path"},
    "64 agents": {"agents": 64},
    "2,000 SAPs": {"saps": 2000},
    "10,000 turns": {"turns": 10_000},
    "all four, one agent coached": {"side": 1024, "agents": 64, "saps": 2000, "turns": 10_000},
    "32 of 64 agents with 2,000 SAPs": {"agents": 64, "saps": 2000, "coached": 32, "pictured": 3},
}
# A child's peak memory would count from that of this process, had it not been started by a small
# one.
_WATCHED = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.run([sys.executable, "-m", "xolemas", *sys.argv[1:]]).returncode
megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
print("\\n", status, time.perf_counter() - began, megabytes)
"""


def watched(*arguments):
    """The exit status, seconds, megabytes and complaint of a command."""
    done = subprocess.run(
        [sys.executable, "-c", _WATCHED, *map(str, arguments)], capture_output=True, text=True
    )
    status, seconds, megabytes = done.stdout.split()[-3:]
    return int(status), float(seconds), int(megabytes), done.stderr


def _job(size, folder):
    """Reads, plays 200 games to the turn limit, learns for three generations, and saves."""
    from xolemas_core.files.scenario_reader import parse_scenario
    from xolemas_core.files.team import save_team
    from xolemas_core.game.distance_index import _distance_index
    from xolemas_core.game.packing import pack_rules
    from xolemas_core.game.playing_teams import evaluate
    from xolemas_core.learn.learner import make_learner

    text = large_scenario(**size)
    for cache in (pack_rules, _distance_index):
        cache.cache_clear()
    began = time.perf_counter()
    scenario = parse_scenario(text + "\n[learning]\ngames = 10\nlearner = 'paper'")
    evaluate(scenario, scenario.coaching.team, 200, 1)
    learner = make_learner(scenario, 1)
    for _ in range(3):
        learner.step()
    save_team(learner.best_team(), folder / "team.json", scenario)
    return time.perf_counter() - began


def _cost(size, folder):
    seconds = min(_job(size, folder) for _ in range(3))
    tracemalloc.start()
    _job(size, folder)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def growth(folder):
    for prey in ("random", "errand"):
        seconds, memory = _cost(USUAL | {"prey": prey}, folder)
        for name, change in TENFOLD.items():
            more_seconds, more_memory = _cost(USUAL | change | {"prey": prey}, folder)
            ratios = f"time {more_seconds / seconds:.1f}x, memory {more_memory / memory:.1f}x"
            print(f"{prey} prey, ten times the {name}: {ratios}")


def largest(folder):
    for name, size in {"usual": {}, **LARGEST}.items():
        (file := folder / "large.toml").write_text(large_scenario(**size))
        learn = (
            "learn",
            file,
            "-o",
            folder / "team.json",
            "--generations",
            1,
            "--set",
            "population=10",
        )
        runs = (
            watched("play", file, "--json"),
            watched(*learn, "--seed", 1),
            watched("evaluate", file, "--team", folder / "team.json"),
        )
        print(
            name,
            *(f"| {seconds:.1f} s, {size} MB {error}" for _, seconds, size, error in runs),
            flush=True,
        )


def refusals(folder):
    for kind, monsters in MONSTERS.items():
        for cause, content in monsters.items():
            (file := folder / "monster").write_text(content())
            status, seconds, megabytes, error = watched(*command_for(kind, file, folder))
            verdict = "" if status == 2 and cause in error else f"NOT REFUSED SO: {error[-300:]}"
            print(f"{kind}, {cause}: {seconds:.2f} s, {megabytes} MB {verdict}", flush=True)


if __name__ == "__main__":
    for benchmark in (growth, largest, refusals):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as name:
                benchmark(Path(name))
