"""Whether hunters that practise against a scripted player with a habit come to beat it more often.

Each round is one game of the player's, which grows its double, and then the practice of Play mode's
button. The rates come from other games, on starts that neither the double nor learning has seen.
"""

import argparse
import math
import time

from tests.players import play_by_habit
from xolemas.session.play.rematches import PRACTICE_SECONDS
from xolemas_core.capture.double_from_games import capture
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import GAMES, shipped_scenarios
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.model import Double, Role
from xolemas_core.model.scoreboard import RoundResult, result_of
from xolemas_core.study.kernel_compilation import KernelCompilation
from xolemas_core.study.rematch_training import study_player

ROUNDS, UNSEEN = 5, 1_000_000


def win_rate(scenario, team, name, games, habit):
    played = (play_by_habit(scenario, team, name, UNSEEN + n, habit) for n in range(games))
    return sum(result_of(scenario.level, one) is RoundResult.WON for one in played) / games


def rounds(game, options):
    scenario = load_scenario(shipped_scenarios()[game])
    name, team = scenario.level.agents_with_role(Role.PREY)[0].name, scenario.coaching.team
    double, runner, rates = Double("habit"), BatchRunner(all_cores()), []
    seconds = math.inf if options.generations else PRACTICE_SECONDS
    for number in range(1, ROUNDS + 1):
        if number in (1, ROUNDS) or not options.ends_only:
            rates.append(win_rate(scenario, team, name, options.games, options.seed))
            print(f"{game}, round {number}: the player wins {rates[-1]:.0%}", flush=True)
        if number < ROUNDS:
            seed, began = 100 * options.seed + number, time.perf_counter()
            played = play_by_habit(scenario, team, name, seed, options.seed)
            double = capture(scenario, [played], double)
            driven, generations = scenario.driven(name, double), options.generations or math.inf
            team, *_, sentence = study_player(driven, team, generations, seed, runner, seconds)
            print(f"  {time.perf_counter() - began:.1f} s: {sentence}", flush=True)
    return rates


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=GAMES)
    parser.add_argument("--games", type=int, default=100, help="for each rate")
    parser.add_argument("--seed", type=int, default=1, help="it also picks the habit")
    parser.add_argument(
        "--generations", type=int, help="against each brain, in place of the seconds"
    )
    parser.add_argument("--ends-only", action="store_true", help="measure rounds 1 and 5 alone")
    options = parser.parse_args()
    KernelCompilation().load()
    found = {game: rounds(game, options) for game in options.names}
    for game, rates in found.items():
        verdict = "met" if rates[-1] < rates[0] else "MISSED"
        print(f"{game:14} {' '.join(f'{rate:4.0%}' for rate in rates)}  {verdict}")


if __name__ == "__main__":
    main()
