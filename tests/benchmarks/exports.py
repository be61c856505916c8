"""Measures the export figures of docs/benchmarks.md. Run it on an idle machine, after `.ci/run`:

.venv/bin/python -m tests.benchmarks.exports [agreement] [decisions] [large_map] [thinking]
    [frames] [frames_compared] [frames_asked] [frames_opened] [frames_closed] [frames_costly]
"""

import math
import random
import re
import shutil
import statistics
import sys
import tempfile
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from tests import mazes
from tests.benchmarks import export_frames
from tests.exports.kinds import KINDS, cases_of, random_team
from tests.exports.runtimes import SUFFIXES, TARGETS, is_installed, replay, run_script
from tests.scenarios import build, hunter, prey
from xolemas_core.export.exported_files import data_files
from xolemas_core.export.folder_writing import write_folder
from xolemas_core.export.runtime_data import describe
from xolemas_core.export.runtimes import runtime_files
from xolemas_core.export.self_test_cases import SelfTestRecorder
from xolemas_core.model import Brain, Conditions, Picture, Pose, Rule, Tactic, Team

STOPWATCHES = Path(__file__).parents[1] / "exports" / "stopwatch"
_THOUGHTFUL = Tactic.CUT_OFF, Tactic.CORNER, Tactic.OUTWIT
BAR = 50
"""In microseconds, for LuaJIT and C#."""


def agreement():
    """100 generated teams of each kind, each on 100 single boards and in a whole game."""
    for kind in KINDS:
        cases = cases_of(kind, 100, 100)
        boards, moves, turns = (
            sum(row[0] == c for _, record in cases for row in record["calls"])
            for c in ("board", "move", "step")
        )
        draws = sum(len(record["draws"]) for _, record in cases)
        print(
            f"{kind.__name__}: {boards:,} boards, {moves:,} moves, {turns:,} turns of games,",
            f"{draws:,} random numbers",
            flush=True,
        )
        for program in TARGETS:
            with tempfile.TemporaryDirectory() as folder:
                wrong = sum(
                    asked - agreed for agreed, asked in replay(program, Path(folder), cases)
                )
            print(f"  {program}: {f'{wrong} answers DIFFER' if wrong else 'all agree'}", flush=True)


def timed(program, data, record):
    """The microseconds that each board takes."""
    target = TARGETS[program]
    with tempfile.TemporaryDirectory() as name:
        write_folder(Path(name), runtime_files(target) | data_files(target, data, record))
        script = Path(shutil.copy(STOPWATCHES / f"stopwatch.{SUFFIXES[target]}", name)).name
        output = run_script(program, Path(name), script)
    assert "took" in output, output
    return [float(time) for time in re.findall(r"took (\S+)", output)]


def _described(scenario, team):
    """The prey is the player's, so that only the team is timed."""
    scenario = scenario.with_brain([scenario.agent("prey")], Brain.CUNNING)
    return describe(scenario, team), SelfTestRecorder(scenario, team, 1, players=["prey"])


def decisions():
    """With 100 SAPs an agent, from reading the board to the answer."""
    pack = (hunter("random", f"h{n}") for n in range(4))
    teams = {
        "4 hunters, offsets": build(*pack, prey("random"), world={"width": 32, "height": 32}),
        "3 hunters, all senses and tactics, 21 x 17": mazes.maze(mazes.PILLARS, hunters=3),
    }
    for title, scenario in teams.items():
        data, key = _described(scenario, random_team(scenario, random.Random(1), 100))
        key.add_boards(2000)
        print(f"100 SAPs, {title} (bar: {BAR} µs in luajit and mcs)")
        for program in TARGETS:
            times = timed(program, data, key.record)
            mean = statistics.mean(times[500:]) / len(scenario.level.coachable)
            print(f"  {program}: {mean:.1f} µs a decision", flush=True)


def large_map():
    """A turn of three hunters with 10 SAPs each and all senses: one chases, and two cut off."""
    scenario = mazes.maze(mazes.scattered(1, 256, 256, 0.2), hunters=3, turns=1000)
    saps = random_team(scenario, random.Random(1), 10).saps
    team = Team(
        tuple(
            replace(s, action=Tactic.CHASE if s.agent == "h1" else Tactic.CUT_OFF, reach=1)
            for s in saps
        )
    )
    floor = list(mazes.steps_to(scenario, "h1", scenario.world.nearest_floor((128, 128))))
    for side in (32, 96, 255):
        data, key = _described(scenario, team)
        corners = [
            (128 + x * side // 2, 128 + y * side // 2)
            for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1))
        ]
        poses = (Pose(*min(floor, key=partial(math.dist, corner))) for corner in corners)
        key.add_run(Picture(zip((one.name for one in scenario.agents), poses, strict=True)), 20)
        print(f"256 x 256, starting on the corners of a square of {side} cells")
        for program in TARGETS:
            first, *rest = (time / 1000 for time in timed(program, data, key.record))
            print(
                f"  {program}: {statistics.mean(rest):.2f} ms a turn; the first {first:.0f} ms",
                flush=True,
            )


def thinking():
    """A turn of three hunters who all use one tactic, from near a prey that plays well."""
    maps = {
        "21 x 17 maze": mazes.PILLARS,
        "256 x 256, a fifth of it walls": mazes.scattered(1, 256, 256, 0.2),
    }
    for (title, rows), tactic in product(maps.items(), _THOUGHTFUL):
        scenario = mazes.maze(rows, hunters=3, turns=1000)
        rules = (Rule(one.name, Conditions(), (tactic,)) for one in scenario.level.coachable)
        data, key = _described(scenario.with_coaching(rules=tuple(rules)), Team())
        world, rng = scenario.world, random.Random(1)
        middle = world.nearest_floor((world.width // 2, world.height // 2))
        near = [c for c, steps in mazes.steps_to(scenario, "h1", middle).items() if steps <= 16]
        while key.boards < 60:
            poses = (Pose(*cell) for cell in rng.sample(near, len(scenario.agents)))
            key.add_run(Picture(zip(scenario.level.agents_by_name, poses, strict=True)), 20)
        print(f"{tactic}, {title}")
        for program in TARGETS:
            times = [time / 1000 for time in timed(program, data, key.record)[1:]]
            mean, most = statistics.mean(times), max(times)
            print(f"  {program}: {mean:.2f} ms a turn; at most {most:.1f} ms", flush=True)


if __name__ == "__main__":
    if missing := [program for program in TARGETS if not is_installed(program)]:
        sys.exit(f"These are not installed: {', '.join(missing)}.")
    for benchmark in (agreement, decisions, large_map, thinking, *export_frames.BENCHMARKS):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
