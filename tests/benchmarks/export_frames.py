"""Times whole turns in Godot, without threads. Each board of a `Game` must be the engine's."""

import json
import random
import re
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, product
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
DOORS = 3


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


def _case(design, rows, hunters):
    scenario, team = design(rows, hunters)
    return describe(scenario, team), walked_games(scenario, team, TURNS)


def _asked_case(design, rows, hunters):
    data, games = _case(design, rows, hunters)
    return data, [game | {"is_asked": True} for game in games]


def _case_with_doors(is_wall, design, rows, hunters):
    """Some cells have become walls since the export, or else floor."""
    scenario, team = design(rows, hunters)
    terrain = np.array([list(row) for row in scenario.world.terrain])
    cells = np.argwhere((terrain == "#") == is_wall).tolist()
    doors = [[x, y, is_wall] for y, x in random.Random(2).sample(cells, min(DOORS, len(cells)))]
    for x, y, _ in doors:
        terrain[y, x] = "." if is_wall else "#"
    data = describe(design("\n".join(map("".join, terrain)), hunters)[0], team)
    exported = {key: data[key] for key in ("map", "hierarchies")}
    games = [game | {"doors": doors} for game in walked_games(scenario, team, TURNS)]
    return describe(scenario, team) | exported, games


def _cases_on(make_case, teams, hunters, rows):
    return [make_case(design, rows, hunters) for design in teams]


def _row(games, bar, searching):
    turns = _turns_of(games)
    loading, first = np.max([game[:2] for game in games], axis=0)
    figures = turns.mean(), np.percentile(turns, 99), turns.max(), first, loading
    row = f"{''.join(f'{one:8.2f}' for one in figures)}  {(turns > bar).sum():3} of {len(turns)}"
    if searching:
        plain = _turns_of(searching)
        row += f"  searching: mean {plain.mean():.1f} ({plain.mean() / turns.mean():.1f}x),"
        row += f" slowest {plain.max():.0f} ({plain.max() / turns.max():.1f}x)"
    return row


def _report(teams, make_case=_case, runs=RUNS, is_compared=False):
    runtime = runtime_files(ExportTarget.GDSCRIPT)["brain.gd"]
    for side, (hunters, bar) in BARS.items():
        maps = levels(side)
        with ProcessPoolExecutor(2) as pool:
            by_level = pool.map(partial(_cases_on, make_case, teams, hunters), maps.values())
            cases = list(chain.from_iterable(by_level))
        searching = [None] * len(cases)
        if is_compared:
            plain_cases = [(data | {"hierarchies": []}, games) for data, games in cases]
            searching = times_in_godot(runtime, plain_cases, runs)
        print(f"{hunters} hunters on {side} x {side} cells, in ms (bar: {bar}); runs: {runs}")
        print(f"{'':22}    mean     99% slowest   first loading  turns over the bar", flush=True)
        times = times_in_godot(runtime, cases, runs)
        for (level, design), games, plain in zip(
            product(maps, teams), times, searching, strict=True
        ):
            print(f"{f'{level}, {design.__name__}':22}{_row(games, bar, plain)}", flush=True)


def frames():
    """The two bars, for five kinds of team on five kinds of level."""
    _report(TEAMS)


def frames_compared():
    """The same, beside the same games without precomputed distances. It takes many minutes."""
    _report(TEAMS, runs=1, is_compared=True)


def frames_asked():
    """The same, with `Brain.tick` and a `Brain.move` for each hunter in place of `Game.step`."""
    _report(TEAMS, _asked_case, runs=1)


def frames_opened():
    """The same, after `set_wall` has opened some doors."""
    _report(TEAMS, partial(_case_with_doors, False), runs=1)


def frames_closed():
    """The same, after it has closed some. On open ground there is none, so nothing changes."""
    _report(TEAMS, partial(_case_with_doors, True), runs=1)


def frames_costly():
    """The same on slow ground, and for teams that all circle, corner or outwit."""
    _report(COSTLY_TEAMS, runs=1)


BENCHMARKS = frames, frames_compared, frames_asked, frames_opened, frames_closed, frames_costly
