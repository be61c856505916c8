"""`escape_rate` against trying every move in the portable rules, on small mazes.

python -m tests.benchmarks.loopholes [MAZES]
"""

import sys
import time

from tests.exhaustive_escapes import exhaustive_rate
from tests.mazes import all_do, braided, maze
from tests.runs import learned
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.model import Tactic
from xolemas_core.study.loopholes import find_loopholes

STARTS, TURNS, GENERATIONS, BAR = 40, 40, 3, 0.05
QUICK_TACTICS = [tactic.value for tactic in Tactic if tactic is not Tactic.OUTWIT]
"""Thinking ahead is slow in plain Python, so only the last, smaller maze allows it."""
RUNNER = BatchRunner(2)


def gap(title, scenario, team):
    began = time.perf_counter()
    report = find_loopholes(scenario, team, STARTS, 1, RUNNER)
    seconds, exact = time.perf_counter() - began, exhaustive_rate(scenario, team, STARTS, 1)
    print(
        f"{title}: found {report.escape_rate:.0%} in {seconds:.2f} s, exhaustive {exact:.0%}; "
        f"no way out proven from {report.proven} of {STARTS} starts",
        flush=True,
    )
    return abs(report.escape_rate - exact)


def main(mazes):
    gaps = []
    for seed in range(mazes):
        hunters = 2 + (seed == 1)
        scenario = maze(braided(seed, 5, 3, 0.8), hunters, turns=TURNS, tactics=QUICK_TACTICS)
        teams = {
            "chasing": all_do(scenario, Tactic.CHASE),
            "learned": learned(scenario, GENERATIONS).best_team(),
        }
        for name, team in teams.items():
            gaps.append(gap(f"maze {seed}, {hunters} hunters, {name}", scenario, team))
    scenario = maze(braided(mazes, 3, 3, 1), 2, turns=TURNS)
    team = learned(scenario, GENERATIONS).best_team()
    gaps.append(gap("a smaller maze, 2 hunters, learned with all tactics", scenario, team))
    print(f"The largest gap is {100 * max(gaps):.0f} points; the bar is {100 * BAR:.0f}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4)
