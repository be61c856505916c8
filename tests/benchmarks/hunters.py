"""Measures how well learned hunters hold up. Run it on an idle machine:

.venv/bin/python -m tests.benchmarks.hunters [NAME]...
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.levels import MAZES
from tests.benchmarks.speed import rows_of
from tests.inputs import INPUTS
from tests.mazes import maze, walled_off
from tests.runs import run_for
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.learn.learner import make_learner, start_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.model import Opponents
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.study.kernel_compilation import KernelCompilation
from xolemas_core.study.loopholes import find_loopholes

BEST_PLAY = 17.86
"""The mean turns of two perfect hunters against `flee-path` on JPacman, by exhaustive search."""


def against(scenario, opponents):
    return replace(scenario, settings=replace(scenario.settings, opponents=opponents))


def trained(scenario, seed, seconds, onward_from=None):
    learner = start_learner(RunPlan(scenario, seed, onward_from=onward_from), BatchRunner(2))
    run_for(learner, seconds=seconds, keep_going=True)
    return shrink(scenario, learner.best_team(), seed)


def best_play():
    scenario = maze(rows_of(MAZES[0]), 2)
    for seed in (1, 2, 3):
        team = trained(scenario, seed, 20)
        turns = evaluate(scenario, team, 20_000, 99, BatchRunner(2)).mean_turns
        print(f"seed {seed}: {turns:.2f} turns, {turns / BEST_PLAY:.3f}x; {len(team.saps)} SAPs")


def closing():
    for level, hunters in ((0, 2), (0, 3), (0, 4)):
        scenario = against(maze(rows_of(MAZES[level]), hunters), Opponents.VARIED)
        before = trained(scenario, 1, 10)
        after = trained(against(scenario, Opponents.PERFECT), 1, 60, before)
        reports = (
            find_loopholes(scenario, team, 100, 99, BatchRunner(2)) for team in (before, after)
        )
        figures = (f"{one.escapes} escapes, {one.proven} with none" for one in reports)
        print(f"{MAZES[level]}, {hunters} hunters: {'; then '.join(figures)}", flush=True)


def horde():
    text = (INPUTS / "horde-128-32.toml").read_text()
    first, *others = text.split('role = "hunter"\n')
    alike = 'role = "hunter"\nlike = "hunter 1"\n'.join(others)
    with tempfile.TemporaryDirectory() as folder:
        scenario, team = Path(folder) / "horde.toml", Path(folder) / "team.json"
        scenario.write_text(f'{first}role = "hunter"\n{alike}')
        for limit in ("--generations=1", "--seconds=5"):
            began = time.perf_counter()
            command = [sys.executable, "-m", "xolemas", "learn", scenario, "-o", team, "--json"]
            found = json.loads(subprocess.check_output([*command, "--seed=1", limit]))
            memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
            print(
                f"{limit}: generation {found['generations']} after {found['seconds']:.1f} s of "
                f"learning, {time.perf_counter() - began:.1f} s in all; {memory} MB"
            )


def walls():
    for title, seeds in (("the original", [None] * 30), ("generated", range(30))):
        learners = [make_learner(walled_off(one), seed) for seed, one in enumerate(seeds)]
        wins = sum(run_for(one, seconds=2) <= 2 and one.best_score.all_won for one in learners)
        print(f"walled off, {title}: {wins} of {len(learners)} within 2 s")


if __name__ == "__main__":
    KernelCompilation().load()
    for benchmark in (best_play, closing, horde, walls):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
