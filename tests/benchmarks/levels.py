"""Measures the figures on real levels of docs/benchmarks.md, through the command line.

Run it on an idle machine:

.venv/bin/python -m tests.benchmarks.levels [NAME]...
"""

import json
import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.mazes import PILLARS, PINCER, maze, with_routes
from tests.scenarios import shipped
from xolemas_core.coaching.copying_agents import with_agents_of
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario

LEVELS = Path(__file__).parents[3] / "shared" / "levels"
MAZES = "pacman/jpacman_board.txt", "pacman/pelita_normal_001.layout", "movingai/pacman.map"
FIELDS = "movingai/room-64-64-8.map", "movingai/random-32-32-10.map", "tiled/example-city-zstd.tmx"
FIGURES = (
    "{caught_rate:.1%}, {mean_turns:.1f} [{turns_low:.1f}-{turns_high:.1f}], "
    "two sides {pincer_rate:.0%}"
)


def xolemas(*arguments):
    return json.loads(
        subprocess.check_output([sys.executable, "-m", "xolemas", *map(str, arguments), "--json"])
    )


def imported(folder, level, *options):
    path = folder / f"{Path(level).stem}.toml"
    xolemas(
        "import",
        LEVELS / level,
        "-o",
        path,
        "--fresh",
        "--random-starts",
        "--edges",
        "walls",
        *options,
    )
    return path


def learned(scenario, seconds, seed=1, *options):
    team = scenario.with_suffix(".json")
    found = xolemas(
        "learn",
        scenario,
        "-o",
        team,
        "--keep-going",
        "--set=opponents=scenario",
        "--seconds",
        seconds,
        "--seed",
        seed,
        *options,
    )
    print(
        f"  {found['generations']} generations in {found['seconds']:.0f} s, "
        f"{found['learned_saps']} SAPs"
    )
    return team


def report(title, scenario, team, *options, games=2000):
    teams = ["--team", team] if team else []
    found = xolemas(
        "evaluate", scenario, *teams, "--games", games, "--seed", 99, *(options or ["--baseline"])
    )
    for row in found["prey"]:
        sides = (FIGURES.format(**one) for one in (row, row["baseline"]))
        ratio = row["mean_turns"] / row["baseline"]["mean_turns"]
        print(f"{title}, {row['brain']}: {' | chase-path '.join(sides)} | {ratio:.2f}", flush=True)


def mazes(folder):
    for level in MAZES:
        scenario = imported(folder, level, "--hunters", 2)
        report(level, scenario, learned(scenario, 20))
    for level in MAZES[1:]:
        report(
            f"the first's team on {level}",
            folder / f"{Path(level).stem}.toml",
            folder / "jpacman_board.json",
        )


def prey(folder):
    for level in FIELDS:
        scenario = imported(folder, level, "--hunters", 3)
        report(
            level, scenario, learned(scenario, 20, 1, "--prey", "all"), "--prey", "all", games=1000
        )


def berlin(folder):
    scenario = imported(folder, "movingai/Berlin_1_256.map")
    report("Berlin", scenario, learned(scenario, 60), games=1000)
    print(
        "most memory of any command so far: "
        f"{resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB"
    )


def pincer(folder):
    """One play, on the board that it was drawn on and copied to others."""
    drawn = with_routes(maze(PILLARS, hunters=3), {"prey": (15, 8)}, PINCER)
    levels = {level: load_scenario(imported(folder, level)) for level in (*FIELDS[:2], *MAZES[:2])}
    for title, level in {"pillars": None, **levels}.items():
        coached, path = with_agents_of(drawn, level)[0] if level else drawn, folder / "pincer.toml"
        save_scenario(coached, path)
        report(f"{title}, the play alone", path, None)
        report(f"{title}, learned with it", path, learned(path, 20))
        report(f"{title}, learned without", path, learned(path, 20, 1, "--no-coaching"))


def own(folder):
    path, tip_off = folder / "own.toml", shipped("the-tip-off")
    mute = tip_off.uncoached.with_level(
        agents=tuple(replace(agent, signals=()) for agent in tip_off.agents)
    )
    cases = {
        "tip-off": tip_off,
        "no signals": mute,
        "museum": shipped("museum"),
        "arcade": shipped("arcade"),
    }
    for title, scenario in cases.items():
        save_scenario(scenario, path)
        if scenario.coaching.saps:
            report(f"{title}, coaching alone", path, None)
        report(
            f"{title}, learned",
            path,
            learned(path, 20),
            *(["--prey", "all"] if title == "arcade" else []),
        )


if __name__ == "__main__":
    if not LEVELS.is_dir():
        sys.exit("The real levels are not beside this checkout.")
    for benchmark in (berlin, mazes, prey, pincer, own):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as name:
                benchmark(Path(name))
