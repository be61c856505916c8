"""Measures the speed of turns with senses and tactics. Run it on an idle machine:

.venv/bin/python -m tests.benchmarks.speed [NAME]...
"""

import json
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

from tests.benchmarks.levels import LEVELS, MAZES, imported
from tests.mazes import maze
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.game.packed_scenario import PackedScenario, turns_traced
from xolemas_core.game.team_packing import unpack_picture
from xolemas_core.model import Sap, Tactic, Team
from xolemas_core.study.kernel_compilation import KernelCompilation

YARDSTICK = LEVELS.parent / "reference" / "maze_yardstick.c"
SAPS, ROUNDS = 4, 9


@cache
def rows_of(level):
    with tempfile.TemporaryDirectory() as folder:
        return "\n".join(load_scenario(imported(Path(folder), level)).world.terrain)


def yardstick_game(rows, hunters):
    """The yardstick's game: four SAPs each, which say chase for the first and else cut off."""
    scenario = maze(rows, hunters, senses=["paths", "sides", "walls", "sight"])
    boards = PackedScenario(scenario, Team()).games(1, SAPS).starts
    saps = (
        Sap(one.name, unpack_picture(scenario, board), Tactic.CUT_OFF if number else Tactic.CHASE)
        for number, one in enumerate(scenario.level.coachable)
        for board in boards
    )
    return PackedScenario(scenario, Team(tuple(saps)))


def turns_a_second(packed, games):
    """Only turns that are really played count, not those of a game that is cut short."""
    batch = packed.games(0, games)
    began = time.perf_counter()
    results = packed.results(batch)
    seconds = time.perf_counter() - began
    return sum(map(turns_traced, results)) / seconds


def yardstick():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "maze"
        subprocess.check_call(["cc", "-O3", "-march=native", YARDSTICK, "-o", program])
        for level in MAZES:
            for hunters in (2, 4, 8):
                packed, pairs = yardstick_game(rows_of(level), hunters), []
                for _ in range(ROUNDS):
                    printed = subprocess.check_output(
                        [program, str(hunters), "5000"], input=rows_of(level), text=True
                    )
                    theirs = json.loads(printed)["turns_per_second"]
                    pairs.append((turns_a_second(packed, 5000), theirs))
                ours, theirs = np.array(pairs).T
                print(
                    f"{level}, {hunters} hunters: {1e9 / np.median(ours):.0f} ns a turn, "
                    f"C {1e9 / np.median(theirs):.0f}: {np.median(ours / theirs):.2f}x"
                )


def crowds():
    for level in (MAZES[0], "movingai/room-64-64-8.map"):
        few, many = (yardstick_game(rows_of(level), hunters) for hunters in (3, 30))
        ratios = [turns_a_second(few, 2000) / turns_a_second(many, 300) for _ in range(ROUNDS)]
        print(f"{level}: a turn of 30 hunters takes {np.median(ratios):.1f}x one of 3")


if __name__ == "__main__":
    KernelCompilation().load()
    for benchmark in (yardstick, crowds):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
