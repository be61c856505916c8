"""Measures the figures on the difficulty dial of docs/benchmarks.md. Only the seconds need an idle
machine:

.venv/bin/python -m tests.benchmarks.dial [mazes | marked | generated | scenarios]...
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.levels import LEVELS, MAZES, imported, xolemas
from tests.mazes import braided, maze
from tests.scenarios import shipped
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.model import Brain, Opponents, Team
from xolemas_core.study.dial_games import DialGames, played_by, stalled_share
from xolemas_core.study.dial_trials import caught_share
from xolemas_core.study.difficulty import weaken
from xolemas_core.study.kernel_compilation import KernelCompilation
from xolemas_core.study.strong_teams import strong_team

SCENARIOS = (
    "flush-it-out",
    "flush-it-out-anywhere",
    "round-the-wall-anywhere",
    "four-on-one",
    "museum",
    "the-tip-off",
    "arcade",
)
COLUMNS = "Level", "Wanted", "Caught", "Standing", "To and fro", "Laps", "Stalled", "Slow", "s"


def report(title, scenario):
    """Print a row for the team at full strength and for each setting, all on unseen games."""
    runner = BatchRunner(2)
    games = DialGames.drawn(PackedScenario(scenario, Team()), 99, 2000, 1000, 500)
    laps = played_by(games.standing, Brain.LAPS)

    def row(wanted, team, began):
        seconds, packed = time.perf_counter() - began, PackedScenario(scenario, team, runner=runner)
        shares = (
            *(caught_share(packed, some) for some in (*games, laps)),
            stalled_share(packed, games.ordinary.part(slice(200))),
            max(team.hesitate.values(), default=0),
        )
        cells = title, wanted, *(f"{100 * share:.1f}" for share in shares), f"{seconds:.0f}"
        print("|", " | ".join(cells), "|", flush=True)

    began = time.perf_counter()
    row("full", strong := strong_team(scenario, 1, runner), began)
    for rate in (0.9, 0.6, 0.3):
        began = time.perf_counter()
        row(f"{rate:.0%}", weaken(scenario, strong, rate, 1, runner).team, began)


def mazes():
    with tempfile.TemporaryDirectory() as folder:
        for level in MAZES:
            report(Path(level).name, load_scenario(imported(Path(folder), level, "--hunters", 3)))


def marked():
    """With the level's own starts, the dial is set on varied games."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "marked.toml")
        xolemas("import", LEVELS / MAZES[0], "-o", path, "--edges", "walls", "--hunters", 3)
        report(f"{Path(MAZES[0]).name}, marked starts", load_scenario(path))


def generated():
    for seed, loops in ((1, 0.3), (2, 0.6)):
        scenario = maze(braided(seed, 12, 9, loops), 3)
        settings = replace(scenario.settings, opponents=Opponents.VARIED)
        report(f"generated, {loops:.0%} opened", replace(scenario, settings=settings))


def scenarios():
    for name in SCENARIOS:
        report(name, shipped(name))


if __name__ == "__main__":
    KernelCompilation().load()
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for benchmark in (mazes, marked, generated, scenarios):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
