"""Measures the figures of docs/benchmarks.md. Run it on an idle machine:

.venv/bin/python -m tests.benchmarks.bars [NAME]...
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path

from tests.runs import learned, run_for
from tests.scenarios import (
    hasty_coaching,
    paper,
    passes_right_of_the_block,
    shipped,
    with_brain,
    with_play,
    with_plays_on,
)
from tests.sweeps import timeless
from xolemas.cli import main
from xolemas_core.files.shipped_scenarios import PAPER_EXAMPLES, shipped_scenarios
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.drawn_routes import share_of_play
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.game.solver import solve
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import Brain, LearnerKind, Role
from xolemas_core.study.kernel_compilation import KernelCompilation
from xolemas_core.study.verdict import judge

YARDSTICK = Path(__file__).parents[3] / "shared" / "reference" / "yardstick.py"


def timed(work, *arguments, **keywords):
    began = time.perf_counter()
    result = work(*arguments, **keywords)
    return time.perf_counter() - began, result


def trained(scenario, seed, seconds):
    learner = make_learner(scenario, seed, BatchRunner(2))
    run_for(learner, seconds=seconds, keep_going=True)
    return shrink(scenario, learner.best_team(), seed)


def report_successes(title, scenarios):
    learners = [make_learner(scenario, seed) for seed, scenario in enumerate(scenarios)]
    seconds = [run_for(learner, seconds=2) for learner in learners]
    wins = sum(
        learner.best_score.all_won and spent <= 2
        for learner, spent in zip(learners, seconds, strict=True)
    )
    games = statistics.median(
        learner.generation * learner.scenario.settings.population for learner in learners
    )
    print(
        f"{title}: {wins} of {len(learners)} within 2 s; median {games:.0f} teams; "
        f"slowest {max(seconds):.2f} s"
    )


def success():
    for name in (*PAPER_EXAMPLES, "deep-den"):
        report_successes(f"{name}, coached", [shipped(name)] * 100)
        report_successes(f"{name}, uncoached", [shipped(name).uncoached] * 100)
    report_successes("deep-den, hasty coachings", [hasty_coaching(seed) for seed in range(50)])


def long_way():
    scenario = shipped("the-long-way")
    games = [play(scenario, trained(scenario, seed, 2)) for seed in range(20)]
    won = [game for game in games if game.outcome.hunters_won]
    print(f"the-long-way: {sum(map(passes_right_of_the_block, won))} of 20 pass right")


def anywhere():
    for name in ("flush-it-out-anywhere", "round-the-wall-anywhere"):
        scenario = shipped(name)
        perfect = solve(scenario).mean_turns
        for seed in (1, 2):
            score = evaluate(scenario, team := trained(scenario, seed, 20), 10_000)
            turns = (
                f"{score.mean_turns:.1f} turns, {score.mean_turns / perfect:.2f}x the perfect "
                f"{perfect:.1f}"
            )
            print(f"{name}, seed {seed}: {score.rate:.2%} caught; {turns}; {len(team.saps)} SAPs")


def four_on_one():
    scenario = shipped("four-on-one")
    score = evaluate(scenario, team := trained(scenario, 1, 60), 10_000)
    chasing = evaluate(with_brain(scenario, Role.HUNTER, Brain.CHASE), games=10_000)
    print(f"four-on-one: {score.rate:.2%} in {score.mean_turns:.1f} turns; {len(team.saps)} SAPs")
    print(f"four-on-one, chase: {chasing.rate:.1%}")


def prey():
    fleeing = shipped("round-the-wall-anywhere")
    duel = with_brain(fleeing, Role.PREY, Brain.LEARN)
    team = trained(duel, 1, 20)
    for title, scenario in (("flee", fleeing), ("the learned prey", duel)):
        score = evaluate(scenario, team, 10_000)
        print(
            f"co-evolved hunter against {title}: {score.rate:.1%} caught, "
            f"{score.mean_turns:.1f} turns"
        )


def yardstick():
    if not YARDSTICK.exists():
        print("yardstick: skipped, as the reference is not beside this checkout")
        return
    for name in PAPER_EXAMPLES:
        command = [
            sys.executable,
            YARDSTICK,
            shipped_scenarios()[name],
            "--runs=3",
            "--generations=10000",
            "--keep-going",
        ]
        theirs = json.loads(subprocess.check_output(command))["generations_per_second"]
        ours = 30_000 / sum(
            run(make_learner(paper(name), seed), 10_000, keep_going=True) for seed in range(3)
        )
        print(f"{name}: {ours:.0f} generations a second, C {theirs}: {ours / theirs:.2f}x")


def threads():
    scenario = shipped("flush-it-out-anywhere")
    team = trained(scenario, 1, 1)

    def compare(method, count):
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            main(
                (
                    f"experiment flush-it-out --learner {method} --runs 100 --seed 1 --threads "
                    f"{count} --json"
                ).split()
            )
        return timeless(json.loads(printed.getvalue()))

    def learn(count):
        learner = make_learner(scenario, 1, BatchRunner(count))
        run(learner, 20, keep_going=True)
        return learner.best_team()

    for title, work in {
        "experiment, guided": lambda count: compare(LearnerKind.GUIDED, count),
        "experiment, paper": lambda count: compare(LearnerKind.PAPER, count),
        "evaluate, 500,000 starts": lambda count: evaluate(
            scenario, team, 500_000, 1, BatchRunner(count)
        ),
        "learn, random starts": learn,
    }.items():
        pairs = [(timed(work, 1), timed(work, 2)) for _ in range(5)]
        low, _, median, _, high = sorted(one / two for (one, _), (two, _) in pairs)
        results = (
            "identical" if all(first == second for (_, first), (_, second) in pairs) else "DIFFER"
        )
        print(f"{title}: {median:.2f}x on two threads ({low:.2f} to {high:.2f}); results {results}")


def pursuit():
    scenario = shipped("flush-it-out-anywhere")
    walkers = with_brain(shipped("drive-and-ambush"), Role.HUNTER, Brain.RANDOM)
    for title, game in (
        ("a learned team", (scenario, trained(scenario, 1, 1))),
        ("two random hunters", (walkers, None)),
    ):
        seconds, score = timed(evaluate, *game, 50_000)
        print(f"{title}: {score.turns / seconds:,.0f} turns a second")
    try:
        import pygame  # noqa: F401 (Pursuit needs it)
        from pettingzoo import make
    except ImportError:
        print("Pursuit: skipped; it needs `pip install pettingzoo[sisl]`")
        return
    env = make(
        "parallel",
        "sisl/pursuit-v6",
        x_size=30,
        y_size=30,
        n_pursuers=2,
        n_evaders=1,
        max_cycles=150,
    )
    began = time.perf_counter()
    for _ in range(5000):
        if not getattr(env, "agents", None):
            env.reset(seed=1)
        env.step({agent: env.action_space(agent).sample() for agent in env.agents})
    print(f"PettingZoo's Pursuit: {5000 / (time.perf_counter() - began):,.0f} turns a second")


def plays():
    drawn = {
        "first-steps": with_play(shipped("first-steps"), hunter="17 E, 7 N, 17 W, 7 N, 17 E, 6 N"),
        **{name: with_plays_on(name) for name in ("the-pincer", "two-bridges", "snail-shell")},
        "round-the-wall": with_play(
            shipped("round-the-wall").uncoached, hunter="18 E, 4 NE, 13 N, 14 W"
        ),
        "the-long-way": with_play(
            shipped("the-long-way").uncoached, hunter="15 E, 4 NE, 13 N, 4 NW"
        ),
    }
    for name, scenario in drawn.items():
        alone, helped = (judge(taught, BatchRunner(2)) for taught in (scenario.uncoached, scenario))
        unaided = sum(
            learned(scenario.uncoached, 100, seed, keep_going=False).has_succeeded
            for seed in range(20)
        )
        teams = [
            shrink(scenario, learned(scenario, 100, seed).best_team(), seed) for seed in range(20)
        ]
        as_drawn = sum(
            play(scenario, t).outcome.hunters_won
            and share_of_play(PackedScenario(scenario, t), scenario.coaching.plays[0], 0) == 1
            for t in teams
        )
        print(
            f"{name}: {len(scenario.coaching.saps)} SAPs; verdict {alone.successes} alone, "
            f"{helped.successes} with the play "
            f"({helped.walked} as drawn); in 100 generations {unaided} alone, {as_drawn} as drawn"
        )


def verdicts():
    for name in shipped_scenarios():
        seconds = statistics.median(
            timed(judge, shipped(name), BatchRunner(2))[0] for _ in range(3)
        )
        print(f"{name}: a verdict takes {seconds:.2f} s")


def start_up():
    command = [sys.executable, "-m", "xolemas", "play", "flush-it-out", "--json"]
    with tempfile.TemporaryDirectory() as cache:
        first, _ = timed(
            subprocess.check_output, command, env=os.environ | {"XOLEMAS_CACHE": cache}
        )
    later = statistics.median(timed(subprocess.check_output, command)[0] for _ in range(5))
    print(f"play: {first:.1f} s with the first compilation, then {later:.2f} s")


BENCHMARKS = (
    success,
    long_way,
    anywhere,
    four_on_one,
    prey,
    yardstick,
    threads,
    pursuit,
    plays,
    verdicts,
    start_up,
)

if __name__ == "__main__":
    KernelCompilation().load()
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark()
