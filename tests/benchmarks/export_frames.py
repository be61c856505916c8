"""Times `Game.step` in Godot, without threads, and checks each board against the engine's."""

import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from itertools import product
from pathlib import Path

import numpy as np

from tests.exports.large_games import COSTLY_TEAMS, TEAMS, levels, walked_games
from tests.exports.runtimes import run_script
from xolemas_core.export.literals import DIALECTS
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.runtimes import runtime_files
from xolemas_core.export.targets import ExportTarget

ROOT = Path(__file__).parents[2]
BARS = {64: (8, 2), 256: (3, 8)}
"""By the side of the map: the hunters, and the milliseconds."""
TURNS = 200
RUNS = 3
EARLIER = "43d9764"
_WRITE_RUNTIME = """
import sys
from xolemas_core.export.runtimes import ExportTarget, runtime_files
sys.stdout.buffer.write(runtime_files(ExportTarget.GDSCRIPT)["brain.gd"])
"""


def _earlier_runtime():
    archive = subprocess.check_output(["git", "archive", EARLIER, "core", "resources"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        Path(folder, "scenarios").mkdir()
        return subprocess.check_output([sys.executable, "-c", _WRITE_RUNTIME], cwd=f"{folder}/core")


def _in_earlier_format(data):
    agents = [one | {"is_exported": True, "is_still": False} for one in data["agents"]]
    walkers = 1 + max(body["walker"] for one in agents for body in one["bodies"])
    return data | {"format": 5, "agents": agents, "hierarchies": [], "walker_count": walkers}


def times_in_godot(runtime, cases, runs):
    """By case and game: the milliseconds of loading, and then of each turn.

    Each is the least of some runs, for which Godot starts anew.
    """
    with tempfile.TemporaryDirectory() as name:
        folder, names = Path(name), [f"case{number}" for number in range(len(cases))]
        (folder / "brain.gd").write_bytes(runtime)
        (folder / "brain_data.gd").write_text("const DATA: Dictionary = {}\n")
        shutil.copy(ROOT / "tests" / "exports" / "stopwatch" / "turns.gd", folder)
        for case, (data, games) in zip(names, cases, strict=True):
            (folder / f"{case}.gd").write_text(DIALECTS[ExportTarget.GDSCRIPT].document(data))
            (folder / f"{case}.json").write_text(json.dumps(games))
        results = []
        for _ in range(runs):
            output = run_script("godot", folder, "turns.gd", *names, timeout=1800)
            results.append([json.loads(line) for line in re.findall(r"took (.+)", output)])
            assert len(results[-1]) == len(cases), output
            assert not re.search("DIFFERS|ERROR", output), output
    return [
        [np.min(game, axis=0) / 1000 for game in zip(*case, strict=True)]
        for case in zip(*results, strict=True)
    ]


def _turns_of(games):
    return np.concatenate([game[1:] for game in games])


def _report(teams, is_compared):
    runtime = runtime_files(ExportTarget.GDSCRIPT)["brain.gd"]
    for side, (hunters, bar) in BARS.items():
        titles, cases = [], []
        for (level, rows), design in product(levels(side).items(), teams):
            scenario, team = design(rows, hunters)
            titles.append(f"{level}, {design.__name__}")
            cases.append((describe(scenario, team), walked_games(scenario, team, TURNS)))
        print(f"{hunters} hunters on {side} x {side} cells, in ms (bar: {bar} ms a turn)")
        print(f"{'':20}    mean     99% slowest   first loading  turns over the bar", flush=True)
        if is_compared:
            old_cases = [(_in_earlier_format(data), games) for data, games in cases]
            earlier = list(map(_turns_of, times_in_godot(_earlier_runtime(), old_cases, 1)))
        for number, games in enumerate(times_in_godot(runtime, cases, 1 if is_compared else RUNS)):
            turns = _turns_of(games)
            loading, first = np.max([game[:2] for game in games], axis=0)
            figures = turns.mean(), np.percentile(turns, 99), turns.max(), first, loading
            line = f"{titles[number]:20}{''.join(f'{one:8.2f}' for one in figures)}"
            line += f"  {(turns > bar).sum():3} of {len(turns)}"
            if is_compared:
                old = earlier[number]
                line += f"  {EARLIER}: mean {old.mean():.1f} ({old.mean() / turns.mean():.1f}x),"
                line += f" slowest {old.max():.0f} ({old.max() / turns.max():.1f}x)"
            print(line, flush=True)


def frames():
    """The two bars, for five kinds of team on five kinds of level."""
    _report(TEAMS, is_compared=False)


def frames_costly():
    """The same for teams that all circle, corner or outwit."""
    _report(COSTLY_TEAMS, is_compared=False)


def frames_compared():
    """The two bars in one run each, beside the runtime that had no precomputed distances."""
    _report(TEAMS, is_compared=True)
