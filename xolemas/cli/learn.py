"""`xolemas learn`."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from xolemas.cli.options import (
    JsonOption,
    LearnerName,
    LearnerOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    ThreadsOption,
    read_scenario,
)
from xolemas.cli.terminal import blaming, load_engine, progress_bar, say, say_json
from xolemas_core.files.shipped import find_scenario
from xolemas_core.files.team import save_team
from xolemas_core.files.text import check_writable
from xolemas_core.game.slices import Slicer, all_cores
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import InputError


def learn(
    name: ScenarioArgument,
    output: Annotated[Path, Option("--output", "-o", metavar="TEAM", help="Where to save the best team.")],
    learner_name: LearnerOption = LearnerName.PAPER,
    no_coaching: Annotated[bool, Option("--no-coaching", help="Leave the scenario's coaching out.")] = False,
    generations: Annotated[int | None, Option(min=1, metavar="N", help="Stop after so many generations.")] = None,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Stop after so long. Alone, it lifts the limit on generations.")
    ] = None,
    keep_going: Annotated[bool, Option("--keep-going", help="Keep improving after the first success.")] = False,
    assignments: SetOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Learn a team, and save it."""
    scenario = read_scenario(name, assignments)
    settings = scenario.settings
    if seconds is not None and not 0 < seconds < math.inf:
        raise InputError(f"--seconds: expected a number above 0, found {seconds:g}")
    check_writable(output, spare=[find_scenario(name)])
    most_generations = generations or (math.inf if seconds else settings.generations)
    most_seconds = seconds or math.inf
    load_engine(always=True)
    from xolemas_core.learn.paper import PaperLearner
    from xolemas_core.learn.run import run

    with blaming(name), progress_bar("Learning", 1) as report:
        taught = replace(scenario, coaching=()) if no_coaching else scenario
        learner = PaperLearner(taught, pick_seed(seed, settings.seed), Slicer(threads or all_cores()))

        def show(elapsed: float) -> None:
            done = max(learner.generation / most_generations, elapsed / most_seconds)
            report(done, f"generation {learner.generation:,}: {learner.best_score}")

        spent = run(learner, most_generations, most_seconds, keep_going or bool(settings.keep_going), show)
    save_team(learner.best_team(), output)
    score = learner.best_score
    if json:
        outcome = {"caught": score.caught, "turns": score.mean_turns, "fitness": score.fitness}
        say_json({**outcome, "generations": learner.generation, "seconds": spent, "seed": learner.seed})
    else:
        say(
            f"{scenario.name}: {score}; fitness {score.fitness:,}.",
            f"Generation {learner.generation:,}, after {spent:.2f} s; seed {learner.seed}. The team is in {output}.",
        )
