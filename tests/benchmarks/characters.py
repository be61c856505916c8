"""Measures the figures on characters of docs/benchmarks.md.

.venv/bin/python -m tests.benchmarks.characters [shy | jams]...
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.levels import MAZES, imported, xolemas
from tests.engine.test_firm_rules import closings_in, shy_pack
from tests.engine.test_moving import crowd, watch
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import save_scenario
from xolemas_core.files.team import load_team
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.model import Conditions, Rule, Tactic


def shy(folder):
    for level in MAZES:
        rows = "\n".join(load_scenario(imported(folder, level)).world.terrain)
        scenario, path, saved = shy_pack(rows), folder / "shy.toml", folder / "shy.json"
        save_scenario(scenario, path)
        xolemas("learn", path, "-o", saved, "--keep-going", "--generations", 12, "--seed", 1)
        team = load_team(saved, scenario)
        near, closer = closings_in(scenario, team, 200)
        alone, learned = (evaluate(scenario, one, 2000).mean_turns for one in (None, team))
        print(
            f"{level}: closes in on {closer} of {near} near moves; {alone:.1f} turns with the "
            f"coaching alone, {learned:.1f} after learning ({learned / alone - 1:+.0%})"
        )


def jams(folder):
    def report(title, games):
        longest = [jam for jam, _ in games]
        over = sum(jam > 10 for jam in longest)
        print(
            f"{title}: {over} of {len(longest)} games have a jam of over 10; {max(longest)} at most"
        )

    mixed = ["chase", "cut-off", "ambush", "hold", "circle"]
    for level in MAZES:
        scenario = load_scenario(imported(folder, level, "--hunters", 6))
        hunters = scenario.level.coachable
        for title, tactics in (("chase", ["chase"] * 6), ("mixed", [*mixed, "chase"])):
            rules = (
                Rule(agent.name, Conditions(), (Tactic(tactic),))
                for agent, tactic in zip(hunters, tactics, strict=True)
            )
            ruled = scenario.with_coaching(rules=tuple(rules))
            report(f"{level}, {title}", watch(ruled, 1000))
    for loops in (0.6, 0.3, 0.1):
        for title, task in (("chase", ["chase"]), ("mixed", mixed), ("patrol", "patrol")):
            games = [game for seed in range(40) for game in watch(crowd(seed, loops, task), 25)]
            report(f"generated, {loops:.0%} opened, {title}", games)


if __name__ == "__main__":
    for benchmark in (shy, jams):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as name:
                benchmark(Path(name))
