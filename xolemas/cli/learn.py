"""`xolemas learn`."""

import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from xolemas.cli.checkpoints import (
    Keeper,
    check_resumable,
    interruptible,
    keep_copy,
    onward_advice,
    resumed,
    resumption,
)
from xolemas.cli.evaluate import evaluation_data
from xolemas.cli.options import (
    BrainOption,
    JsonOption,
    LearnerOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    ThreadsOption,
    flag,
    moved_here,
    read_prey,
    read_scenario,
    with_brains,
)
from xolemas.cli.terminal import load_engine, progress_bar, say, say_json
from xolemas_core.files.checkpoint import load_checkpoint
from xolemas_core.files.settings import read_assignments
from xolemas_core.files.shipped import find_scenario
from xolemas_core.files.team import load_team, save_team
from xolemas_core.files.text import check_writable
from xolemas_core.game.slices import Slicer, all_cores
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import Appraisal, InputError, Role, Scenario, Team
from xolemas_core.model.errors import blaming

if TYPE_CHECKING:
    from xolemas_core.learn.learner import Learner


def learn(
    name: ScenarioArgument,
    output: Annotated[Path, Option("--output", "-o", metavar="TEAM", help="Where to save the best team.")],
    method: LearnerOption = None,
    no_coaching: Annotated[bool, flag("--no-coaching", "Leave the scenario's coaching out.")] = False,
    generations: Annotated[int | None, Option(min=1, metavar="N", help="Stop after so many generations.")] = None,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Stop after so long. Alone, it lifts the limit on generations.")
    ] = None,
    keep_going: Annotated[bool, flag("--keep-going", "Keep improving after the first success.")] = False,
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
    checkpoint_file: Annotated[
        Path | None, Option("--checkpoint", metavar="FILE", help="Save the run here every few seconds, and at the end.")
    ] = None,
    resume: Annotated[
        Path | None, Option(metavar="FILE", help="Go on from a checkpoint. --generations counts from the run's start.")
    ] = None,
    assignments: SetOption = None,
    brains: BrainOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Learn a team, and save it. Ctrl+C saves the best team so far, and a checkpoint."""
    scenario = with_brains(read_scenario(name, assignments, method), brains)
    if kinds := read_prey(prey):
        with blaming(name):
            scenario = scenario.with_brain(scenario.with_role(Role.PREY), *kinds)
    settings = scenario.settings
    if seconds is not None and not 0 < seconds < math.inf:
        raise InputError(f"--seconds: expected a number above 0, found {seconds:g}")
    _check_files(find_scenario(name), output, checkpoint_file, resume)
    fixed = load_team(against, scenario) if against else None
    if earlier := load_checkpoint(resume) if resume else None:
        asked = read_assignments(assignments or [], "--set") | ({"learner": method} if method else {})
        with blaming(resume):
            check_resumable(earlier, scenario, seed, asked, fixed)
        no_coaching = no_coaching or earlier.is_uncoached
    taught = scenario.uncoached if no_coaching else scenario
    most_generations = generations or (math.inf if seconds else settings.generations)
    most_seconds, goes_on = seconds or math.inf, keep_going or bool(settings.keep_going)

    load_engine(is_timed=True)
    from xolemas_core.learn.learner import make_learner
    from xolemas_core.learn.run import is_finished, run
    from xolemas_core.study.appraisal import appraise

    slicer = Slicer(threads or all_cores())
    with interruptible() as interrupted, progress_bar("Learning", 1) as report:
        with blaming(resume or name):
            if earlier:
                learner, fixed = resumed(earlier, taught, slicer), earlier.against
            else:
                fixed = fixed and moved_here(scenario, fixed)
                learner = make_learner(taught, pick_seed(seed, settings.seed), slicer, fixed)
        copy = keep_copy(checkpoint_file, resume)
        keeper, taught, seed = Keeper(learner, checkpoint_file, no_coaching), learner.scenario, learner.seed

        def show(elapsed: float) -> None:
            keeper.save_if_due()
            done = max(learner.generation / most_generations, elapsed / most_seconds)
            report(done, f"generation {learner.generation:,}: {learner.best_score}")

        with blaming(name):
            is_done = is_finished(learner, most_generations, goes_on)
            spent = 0.0 if is_done else run(learner, most_generations, most_seconds, goes_on, show, interrupted.is_set)
        was_cut = interrupted.is_set()
        kept = checkpoint_file or (output.with_name(f"{output.stem}.checkpoint.json") if was_cut else None)
        report(1, "finishing the team")
        try:
            if kept:
                keeper.save(kept)
        finally:
            team = _save_best(learner, fixed, output, scenario, is_hurried=was_cut)
        appraisal = appraise(taught, team, seed, slicer)
    # Shrinking can improve the one game of a scenario without chance.
    score = learner.best_score if scenario.has_chance else appraisal.score
    if json:
        outcome = {"caught": score.caught, "turns": score.mean_turns, "fitness": score.mean_fitness}
        course = {"generations": learner.generation, "seconds": spent, "seed": seed, "interrupted": was_cut}
        say_json({**outcome, **course, "checkpoint": kept and str(kept), **_data(appraisal)})
    else:
        say(
            *([resumption(earlier, taught)] if earlier else []),
            *([f"{checkpoint_file} held another run, which is now in {copy}."] if copy else []),
            f"{scenario.name}: {score}.",
            *appraisal.lines(),
            f"Generation {learner.generation:,}, after {spent:.2f} s; seed {seed}. The team is in {output}.",
            *(["Interrupted."] * was_cut),
            *onward_advice(kept, checkpoint_file, resume),
        )
    if was_cut:
        raise Exit(130)


def _check_files(scenario: Path, output: Path, checkpoint: Path | None, resume: Path | None) -> None:
    for path in filter(None, (output, checkpoint)):
        check_writable(path, spare=[scenario])
    if any(path and os.path.realpath(path) == os.path.realpath(output) for path in (checkpoint, resume)):
        raise InputError(f"{output}: cannot be both the team and the checkpoint; choose another name")


def _save_best(learner: "Learner", fixed: Team | None, output: Path, scenario: Scenario, is_hurried: bool) -> Team:
    from xolemas_core.learn.shrinking import shrink

    if is_hurried:  # shrinking takes a while, and whoever interrupts may not wait for it
        save_team(learner.best_team(), output, scenario)
    save_team(team := shrink(learner.scenario, learner.best_team(), learner.seed, fixed), output, scenario)
    return team


def _data(appraisal: Appraisal) -> dict[str, object]:
    return {
        "learned_saps": appraisal.learned_saps,
        "unseen": appraisal.interval and evaluation_data(appraisal.score, appraisal.interval),
        "coaching_followed": appraisal.followed,
        "cancellations": [cancellation._asdict() for cancellation in appraisal.cancellations],
    }
