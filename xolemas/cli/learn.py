"""`xolemas learn`."""

import math
from pathlib import Path
from typing import Annotated

from typer import Option

from xolemas.cli.evaluate import evaluation_data
from xolemas.cli.options import (
    BrainOption,
    JsonOption,
    LearnerOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    ThreadsOption,
    moved_here,
    read_prey,
    read_scenario,
    with_brains,
)
from xolemas.cli.terminal import load_engine, progress_bar, say, say_json
from xolemas_core.files.shipped import find_scenario
from xolemas_core.files.team import load_team, save_team
from xolemas_core.files.text import check_writable
from xolemas_core.game.slices import Slicer, all_cores
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import Appraisal, InputError, Role
from xolemas_core.model.errors import blaming


def learn(
    name: ScenarioArgument,
    output: Annotated[Path, Option("--output", "-o", metavar="TEAM", help="Where to save the best team.")],
    method: LearnerOption = None,
    no_coaching: Annotated[bool, Option("--no-coaching", help="Leave the scenario's coaching out.")] = False,
    generations: Annotated[int | None, Option(min=1, metavar="N", help="Stop after so many generations.")] = None,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Stop after so long. Alone, it lifts the limit on generations.")
    ] = None,
    keep_going: Annotated[bool, Option("--keep-going", help="Keep improving after the first success.")] = False,
    against: Annotated[
        Path | None, Option(metavar="TEAM", help="A team whose agents play as they are, while the others learn.")
    ] = None,
    prey: Annotated[
        list[str] | None,
        Option(
            metavar="KIND",
            help="Learn against this brain. Repeat it for a mix, or say all: flee-path, errand, cunning.",
        ),
    ] = None,
    assignments: SetOption = None,
    brains: BrainOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Learn a team, and save it."""
    scenario = with_brains(read_scenario(name, assignments, method), brains)
    if kinds := read_prey(prey):
        with blaming(name):
            scenario = scenario.with_brain(scenario.with_role(Role.PREY), *kinds)
    settings = scenario.settings
    if seconds is not None and not 0 < seconds < math.inf:
        raise InputError(f"--seconds: expected a number above 0, found {seconds:g}")
    check_writable(output, spare=[find_scenario(name)])
    fixed = load_team(against, scenario) if against else None
    most_generations = generations or (math.inf if seconds else settings.generations)
    most_seconds = seconds or math.inf
    load_engine(is_timed=True)
    from xolemas_core.learn.learner import make_learner
    from xolemas_core.learn.run import run
    from xolemas_core.learn.shrinking import shrink
    from xolemas_core.study.appraisal import appraise

    with blaming(name), progress_bar("Learning", 1) as report:
        taught = scenario.uncoached if no_coaching else scenario
        seed, slicer = pick_seed(seed, settings.seed), Slicer(threads or all_cores())
        fixed = fixed and moved_here(scenario, fixed)
        learner = make_learner(taught, seed, slicer, fixed)

        def show(elapsed: float) -> None:
            done = max(learner.generation / most_generations, elapsed / most_seconds)
            report(done, f"generation {learner.generation:,}: {learner.best_score}")

        spent = run(learner, most_generations, most_seconds, keep_going or bool(settings.keep_going), show)
        report(1, "finishing the team")
        team = shrink(taught, learner.best_team(), seed, fixed)
        save_team(team, output, scenario)
        appraisal = appraise(taught, team, seed, slicer)
    # Shrinking can improve the one game of a scenario without chance.
    score = learner.best_score if scenario.has_chance else appraisal.score
    if json:
        outcome = {"caught": score.caught, "turns": score.mean_turns, "fitness": score.mean_fitness}
        say_json({**outcome, "generations": learner.generation, "seconds": spent, "seed": seed, **_data(appraisal)})
    else:
        say(
            f"{scenario.name}: {score}.",
            *appraisal.lines(),
            f"Generation {learner.generation:,}, after {spent:.2f} s; seed {seed}. The team is in {output}.",
        )


def _data(appraisal: Appraisal) -> dict[str, object]:
    return {
        "learned_saps": appraisal.learned_saps,
        "unseen": appraisal.interval and evaluation_data(appraisal.score, appraisal.interval),
        "coaching_followed": appraisal.followed,
        "cancellations": [cancellation._asdict() for cancellation in appraisal.cancellations],
    }
