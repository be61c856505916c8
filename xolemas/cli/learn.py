"""`xolemas learn`."""

import math
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from xolemas.cli.checkpoints import (
    CheckpointSaver,
    check_resumable,
    default_checkpoint,
    onward_advice,
    resumption,
)
from xolemas.cli.ctrl_c import catching_ctrl_c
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
    read_team,
    with_brains,
)
from xolemas.cli.team_figures import evaluation_data, readiness_data, training_advice
from xolemas.cli.terminal import load_engine, progress_bar, remark, say, say_json, tell_copies
from xolemas_core.files.checkpoint import load_checkpoint
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output, is_same_file
from xolemas_core.files.settings import read_assignments
from xolemas_core.files.team import save_team
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.interruption import StoppedError
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import InputError, Opponents, Scenario, Score, TeamReport
from xolemas_core.model.errors import blaming
from xolemas_core.model.objective_wording import score_words
from xolemas_core.model.opponent_wording import (
    idle_opponents_remark,
    learning_games_words,
    own_games_words,
)
from xolemas_core.model.portrait import portrait_data
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.model.settings import FITNESS_IS_IDLE
from xolemas_core.model.stakes import leading_prey

if TYPE_CHECKING:
    from xolemas.cli.learning_run import CommandLineLearningRun

_INTERRUPTED = 130


def learn(
    name: ScenarioArgument,
    output: Annotated[
        Path, Option("--output", "-o", metavar="TEAM", help="Where to save the best team.")
    ],
    method: LearnerOption = None,
    no_coaching: Annotated[
        bool, flag("--no-coaching", "Leave out the hints and plays. Rules stay.")
    ] = False,
    generations: Annotated[
        int | None, Option(min=0, metavar="N", help="Stop after so many generations.")
    ] = None,
    seconds: Annotated[
        float | None,
        Option(metavar="S", help="Stop after so long. Alone, it lifts the limit on generations."),
    ] = None,
    keep_going: Annotated[
        bool, flag("--keep-going", "Keep improving after the first success.")
    ] = False,
    no_shrink: Annotated[
        bool, flag("--no-shrink", "Save the team with all the SAPs that it has learned.")
    ] = False,
    onward: Annotated[
        Path | None,
        Option("--from", metavar="TEAM", help="Learn on from a team, under the present coaching."),
    ] = None,
    against: Annotated[
        Path | None,
        Option(
            metavar="TEAM", help="A team whose agents play as they are, while the others learn."
        ),
    ] = None,
    prey: Annotated[
        list[str] | None,
        Option(
            metavar="KIND",
            help=(
                "Learn against this brain alone. Repeat it for a mix, or say all: flee-path, "
                "errand, cunning, and seek if the prey can win."
            ),
        ),
    ] = None,
    checkpoint_file: Annotated[
        Path | None,
        Option(
            "--checkpoint",
            metavar="FILE",
            help="Save the run here every few seconds, and at the end.",
        ),
    ] = None,
    resume: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Go on from a checkpoint. --generations counts from the run's start.",
        ),
    ] = None,
    assignments: SetOption = None,
    brains: BrainOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = None,
    json: JsonOption = False,
) -> None:
    """Learn a team, and save it. Ctrl+C saves the best team so far, and a checkpoint."""
    scenario = with_brains(read_scenario(name, assignments, method), brains)
    asked = read_assignments(assignments or [], "--set") | ({"learner": method} if method else {})
    if kinds := read_prey(prey, scenario):
        with blaming(name):
            scenario = scenario.with_brain(leading_prey(scenario.level), *kinds)
        opponents = Opponents(asked.get("opponents", Opponents.SCENARIO))
        scenario = replace(scenario, settings=replace(scenario.settings, opponents=opponents))
    settings = scenario.settings
    if seconds is not None and not 0 < seconds < math.inf:
        raise InputError(f"--seconds: expected a number above 0, found {seconds:g}")
    _check_files(output, checkpoint_file, resume, onward)
    fixed, onward_from = (read_team(path, scenario) if path else None for path in (against, onward))
    if earlier := load_checkpoint(resume) if resume else None:
        with blaming(resume):
            check_resumable(earlier, scenario, seed, asked, fixed)
        no_coaching = no_coaching or earlier.is_uncoached
    taught = scenario.uncoached if no_coaching else scenario
    most_generations = (
        (math.inf if seconds else settings.generations) if generations is None else generations
    )
    is_update = bool(resume and checkpoint_file and is_same_file(resume, checkpoint_file))
    # Other coaching may throw away what the run has learned.
    is_update = (
        is_update
        and earlier is not None
        and earlier.scenario.coaching.learner_input == taught.coaching.learner_input
    )
    saver = CheckpointSaver(checkpoint_file, no_coaching, is_update)

    load_engine()
    from xolemas.cli.learning_run import CommandLineLearningRun
    from xolemas_core.study.kernel_warm_up import warm_up_learner

    # Loading is not learning, so it comes before the clock starts.
    learned = earlier.scenario if earlier else taught
    warm_up_learner(learned.settings.learner, learned.has_varied_games)

    with catching_ctrl_c() as ctrl_c, progress_bar("Learning", 1) as report:
        with blaming(resume or name):
            fixed, onward_from = (
                team and moved_here(scenario, team) for team in (fixed, onward_from)
            )
            seed = pick_seed(seed, settings.seed)
            plan = (
                RunPlan.resuming(earlier) if earlier else RunPlan(taught, seed, fixed, onward_from)
            )
            try:
                training = CommandLineLearningRun(
                    plan, taught, BatchRunner(threads or all_cores()), ctrl_c
                )
            except StoppedError:
                remark("Interrupted before learning began. No file was changed.", json=True)
                raise Exit(_INTERRUPTED) from None

        def show(elapsed: float) -> None:
            saver.save_if_due(training.checkpoint)
            done = max(training.generation / most_generations, elapsed / (seconds or math.inf))
            best = training.best_score and score_words(scenario.level, training.best_score)
            report(done, f"generation {training.generation:,}: {best}")

        with blaming(name):
            training.learn(
                most_generations, seconds or math.inf, keep_going or bool(settings.keep_going), show
            )
        report(1, "finishing the team")
        try:
            if training.generation and not no_shrink:
                training.shrink()
        finally:
            # A run that was cut short may be far from the team that it replaces.
            is_unfinished = ctrl_c.is_pressed() or not training.generation
            inputs = [path for path in (against, onward, output if is_unfinished else None) if path]
            try:
                copy = save_team(training.team, output, scenario, inputs)
            finally:
                saver.path = checkpoint_file or (
                    default_checkpoint(output) if ctrl_c.is_pressed() else None
                )
                if saver.path:
                    saver.save(training.checkpoint())
        was_cut, team_report = ctrl_c.is_pressed(), training.report_team()

    # Shrinking can improve the one game of a scenario without chance.
    score, whom = training.best_score, learning_games_words(plan.scenario)
    if team_report and (team_report.is_exact or not training.generation):
        score, whom = team_report.score, own_games_words(team_report.level)
    if json:
        progress = {
            "generations": training.generation,
            "seconds": training.seconds,
            "seed": plan.seed,
        }
        ending = {
            "interrupted": was_cut,
            "shrunk": training.is_shrunk,
            "checkpoint": saver.path and str(saver.path),
        }
        measure = {
            "fitness_measure": plan.scenario.measure,
            "learned_saps": len(training.team.learned),
        }
        say_json(
            {
                **_score_data(score),
                **measure,
                **progress,
                **ending,
                **_team_report_data(team_report),
                "firm": _firm_data(scenario, team_report),
                **readiness_data(training.team, team_report.varied if team_report else None),
            }
        )
    else:
        say(
            *([resumption(earlier, taught)] if earlier else []),
            *([f"{scenario.name}: {score_words(scenario.level, score)}, {whom}."] if score else []),
            *(team_report.lines() if team_report else ["There was no time to try the team out."]),
            f"Generation {training.generation:,}, after {training.seconds:.2f} s; "
            f"seed {plan.seed}.",
            f"The team is in {output}.",
            *training_advice(name, plan.scenario, training.team, None if was_cut else output),
            *(["Interrupted."] * was_cut),
            *onward_advice(saver.path, checkpoint_file, resume),
        )
    idle = [FITNESS_IS_IDLE] * bool(settings.fitness and scenario.level.has_objectives)
    if plan.scenario.settings.opponents is not plan.scenario.opponents:
        idle.append(idle_opponents_remark(plan.scenario))
    remark(*idle, *_shortfalls(training, no_shrink), json=json)
    tell_copies(copy, saver.copy, json=json)
    if ctrl_c.is_pressed():
        raise Exit(_INTERRUPTED)


def _check_files(
    output: Path, checkpoint: Path | None, resume: Path | None, onward: Path | None
) -> None:
    if resume and onward:
        raise InputError(
            "a run goes on either from a checkpoint or from a team; give --resume or --from"
        )
    if any(path and is_same_file(path, output) for path in (checkpoint, resume)):
        raise InputError(
            f"{output}: cannot be both the team and the checkpoint; choose another name"
        )
    check_output(output, FileKind.TEAM)
    if checkpoint:
        check_output(checkpoint, FileKind.CHECKPOINT)


def _shortfalls(training: "CommandLineLearningRun", no_shrink: bool) -> list[str]:
    if not training.generation:
        return ["No generation was finished, so the team is the one that learning begins with."]
    if not (training.is_shrunk or no_shrink):
        return ["There was no time to shrink the team. To repeat this run, add --no-shrink."]
    return []


def _score_data(score: Score | None) -> dict[str, object]:
    if not score:
        return {"caught": False, "turns": None, "fitness": None}
    return {"caught": score.all_won, "turns": score.mean_turns, "fitness": score.mean_fitness}


def _team_report_data(team_report: TeamReport | None) -> dict[str, object]:
    if not team_report:
        empty = ("coached_saps", "cancellations", "portraits")
        return {"unseen": None, "coaching_followed": None, **{key: [] for key in empty}}
    saps = team_report.coaching.saps
    return {
        "unseen": team_report.interval and evaluation_data(team_report.score, team_report.interval),
        "coaching_followed": team_report.coaching.followed,
        "coached_saps": [
            {"agent": s.sap.agent, "sap": s.number, "used": s.uses, "holds": s.holds} for s in saps
        ],
        "cancellations": [
            cancellation._asdict() for cancellation in team_report.coaching.cancellations
        ],
        "portraits": list(map(portrait_data, team_report.portraits)),
    }


def _firm_data(scenario: Scenario, team_report: TeamReport | None) -> list[dict[str, object]]:
    """A rule's `sap` counts the hints of the file too, even those that --no-coaching left out."""
    coaching, data = scenario.coaching, list[dict[str, object]]()
    reports = {one.agent: one.rules for one in team_report.portraits} if team_report else {}
    for agent in scenario.agents:
        rules = coaching.rules_of(agent.name)
        ids = sorted([rule.id for rule in rules] + [sap.id for sap in coaching.team.of(agent.name)])
        counts = [(report.applied, report.obeyed) for report in reports.get(agent.name, ())]
        data += [
            {"agent": agent.name, "sap": ids.index(rule.id), "applied": applied, "obeyed": obeyed}
            for rule, (applied, obeyed) in zip(rules, chain(counts, repeat((0, 1.0))), strict=False)
        ]
    return data
