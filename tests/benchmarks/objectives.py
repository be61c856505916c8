"""Learning on levels with objectives: 20 s on two threads, judged on unseen starts.

python -m tests.benchmarks.objectives [LEVELS_OF_EACH_KIND]
"""

import sys

from tests.objectives import all_obey, heist, pasture, patrolled
from tests.runs import run_for
from tests.scenarios import shipped
from xolemas_core.files.shipped_scenarios import GAMES
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import evaluate
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import Tactic

SECONDS, UNSEEN = 20, 1000
RUNNER = BatchRunner(2)


def judged(scenario, team=None):
    score = evaluate(scenario, team, UNSEEN, 1, RUNNER)
    return f"hunters {score.rate:.1%}, prey {score.prey_rate:.1%}, {score.mean_turns:.0f} turns"


def report(name, scenario, before):
    learner = make_learner(scenario, 1, RUNNER)
    run_for(learner, SECONDS, keep_going=True)
    after = judged(scenario, learner.best_team())
    print(f"{name}: {before} -> {after} ({learner.generation} generations)", flush=True)


def main(levels):
    for seed in range(levels):
        actions = ("8-way", "4-way")[seed % 2]
        field = pasture(seed, {"actions": actions}, actions=actions)
        report(f"pasture {seed}, {actions}", field, judged(field, all_obey(field, Tactic.CHASE)))
    for seed in range(levels):
        maze = heist(seed)
        report(f"maze {seed}", maze, judged(maze, all_obey(maze, Tactic.WAIT)))
    for seed in range(levels):
        report(f"maze {seed}, patrolled", patrolled(seed), judged(patrolled(seed)))
    for name in GAMES:
        report(name, shipped(name), judged(shipped(name)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
