"""Measures the figures on doubles of docs/benchmarks.md. Run it on an idle machine:

.venv/bin/python -m tests.benchmarks.doubles [NAME]...
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.players import (
    cautious,
    circling,
    direct,
    field,
    games_of,
    halting,
    lapping,
    lurking,
    maze,
    play_as,
    sloppy,
    tell_apart,
    weaving,
)
from tests.runs import run_for
from tests.scenarios import shipped
from xolemas_core.capture.double_from_games import capture
from xolemas_core.capture.reinforcing import reinforce
from xolemas_core.files.recording import load_played_game, save_played_game
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import Brain, Double, Role, Team
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.model.double import FAITHFULNESS
from xolemas_core.study.kernel_compilation import KernelCompilation

STYLES = direct, sloppy, halting, weaving, lurking


def stages():
    arcade = with_stand_ins(shipped("arcade").uncoached, Team())
    return {
        "field": (field(), "hunter"),
        "4-way field": (field("4-way"), "hunter"),
        "flush-it-out-anywhere": (shipped("flush-it-out-anywhere"), "hunter"),
        "round-the-wall-anywhere": (shipped("round-the-wall-anywhere"), "hunter"),
        "arcade, a ghost": (arcade, "ghost 1"),
        "arcade, the prey": (arcade, "muncher"),
    }


def reinforced(scenario, name, double, faithfulness=FAITHFULNESS):
    return reinforce(
        scenario.driven(name, double), scenario.coaching.team, name, 500, faithfulness / 100, 1
    )


def styles():
    for title, (scenario, name) in stages().items():
        teachers = [games_of(style, scenario, name) for style in STYLES]
        doubles = [capture(scenario, takes, Double("")) for takes in teachers]
        for kind, some in (
            ("captured", doubles),
            ("reinforced", [reinforced(scenario, name, d) for d in doubles]),
        ):
            similar = tell_apart(scenario, name, some, teachers, 200)
            margins = similar.diagonal() - (similar - np.eye(len(STYLES))).max(axis=1)
            print(
                f"{title}, {kind}: {(margins > 0).sum()} of {len(STYLES)} nearest their own",
                end="; ",
            )
            print(f"likeness {similar.diagonal().round(2)}, margins {margins.round(2)}", flush=True)


def reinforcement():
    for title, (scenario, name) in stages().items():
        double = capture(scenario, games_of(sloppy, scenario, name), Double(""))
        doubles = double, reinforced(scenario, name, double), reinforced(scenario, name, double, 0)
        first, *later = (
            evaluate(scenario.driven(name, one), None, 2000, 99).mean_turns for one in doubles
        )
        print(
            f"{title}: {first:.1f} turns, then",
            *(f"{turns:.1f} ({turns / first - 1:+.0%})" for turns in later),
        )


def opponents():
    """Each team is judged against the teacher itself."""

    def trained(scenario):
        learner = make_learner(scenario, 1, BatchRunner(2))
        run_for(learner, seconds=10, keep_going=True)
        return learner.best_team()

    flush = shipped("flush-it-out-anywhere").uncoached
    wall = shipped("round-the-wall-anywhere").uncoached
    for title, scenario in {"flush": flush, "wall": wall, "field": field(), "maze": maze()}.items():
        usual = trained(scenario.with_brain(scenario.level.agents_with_role(Role.PREY), Brain.FLEE))
        for style in (lapping, circling, cautious):
            takes = games_of(style, scenario, "prey", team=usual)
            team = trained(scenario.driven("prey", capture(scenario, takes, Double(""))))
            turns = np.array(
                [
                    [play_as(style, scenario, one, "prey", n).game.turns for n in range(300)]
                    for one in (usual, team)
                ]
            )
            saved = turns[0] - turns[1]
            print(
                f"{title}, {style.__name__}: by flee {turns[0].mean():.1f}, "
                f"by the double {turns[1].mean():.1f}",
                end=", ",
            )
            print(
                f"saved {saved.mean():.1f} ± {1.97 * saved.std(ddof=1) / len(saved) ** 0.5:.1f}",
                flush=True,
            )


def speed():
    for title, (scenario, name) in stages().items():
        takes = []
        while sum(len(take.turns) for take in takes) < 10_000:
            takes.append(play_as(sloppy, scenario, scenario.coaching.team, name, len(takes)))
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{take.name}.json") for take in takes]
            for take, path in zip(takes, paths, strict=True):
                save_played_game(take, path)
            began = time.perf_counter()
            takes = [load_played_game(path, scenario, name, "") for path in paths]
            read, double = time.perf_counter(), capture(scenario, takes, Double(""))
            captured = time.perf_counter()
        others = [
            agent for agent in scenario.agents if agent.name != name and not agent.is_obstacle
        ]
        alone, costs = scenario.with_brain(others, Brain.RANDOM).with_coaching(saps=()), []
        for one in (
            alone.driven(name, double),
            alone.with_brain([alone.agent(name)], Brain.RANDOM),
        ):
            evaluate(one, Team(), 10)
            start, turns = time.perf_counter(), evaluate(one, Team(), 5000).turns
            costs.append(1e6 * (time.perf_counter() - start) / turns)
        print(
            f"{title}: {double.moves} moves read in {read - began:.2f} s, "
            f"captured in {captured - read:.2f} s",
            end="; ",
        )
        print(
            f"a turn takes {costs[0]:.2f} µs, "
            f"{costs[0] / costs[1]:.0f} times one with a random agent"
        )


if __name__ == "__main__":
    KernelCompilation().load()
    for benchmark in (speed, styles, reinforcement, opponents):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
