"""Long work stops from within, and a stop does not change what a seed gives."""

import itertools
import json
import signal
import threading
from pathlib import Path

import pytest

from tests.inputs import INPUTS
from tests.runs import learned, standing
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.game import batch_runner, interruption
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import StoppedError, run_in_threads, stop_when
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.game.solver import solve
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.model import Brain, LearnerKind, Role, Team, World
from xolemas_core.study.coaching_suggestions import find_hint
from xolemas_core.study.difficulty import weaken
from xolemas_core.study.portraits import portray
from xolemas_core.study.team_report import report_team
from xolemas_core.study.team_review import review
from xolemas_core.study.verdict import judge
from xolemas_core.study.weak_spots import find_weak_spots


def after(checks):
    """A condition that comes true after it was asked so often."""
    count = itertools.count()
    return lambda: next(count) >= checks


@pytest.fixture
def _watchful(monkeypatch):
    """Watch even the shortest kernel, without a pause, so that stops fall within games."""
    monkeypatch.setattr(batch_runner, "_WORTH_WATCHING_SECONDS", 0)
    monkeypatch.setattr(interruption, "POLL_SECONDS", 0)


def duel(name):
    scenario = shipped(name, games=20, population=20)
    return scenario.with_brain(scenario.level.agents_with_role(Role.PREY), Brain.LEARN)


@pytest.mark.slow
@pytest.mark.usefixtures("_watchful")
@pytest.mark.parametrize(
    ("scenario", "generations"),
    [
        (shipped("the-pincer").uncoached, 45),
        (shipped("four-on-one", games=30, population=10), 5),
        (shipped("museum", games=20, population=20), 4),
        (duel("round-the-wall"), 12),
        (duel("round-the-wall-anywhere"), 5),
        (shipped("drive-and-ambush", learner=LearnerKind.PAPER, population=500), 15),
        (shipped("flush-it-out-anywhere", learner=LearnerKind.PAPER), 8),
    ],
    ids=["archive", "chance", "tactics", "duel", "duel with chance", "paper", "paper with chance"],
)
def test_a_run_that_is_stopped_again_and_again_equals_the_unbroken_one(scenario, generations):
    learner, stops = make_learner(scenario, 1, BatchRunner(2)), 0
    while learner.generation < generations:
        for checks in (1, 3, 9, 40):
            before = learner.generation and (learner.generation, learner.checkpoint())
            try:
                with stop_when(after(checks)):
                    learner.step()
                break
            except StoppedError:
                stops += 1
                # The paper's learner may finish its generation just as it is stopped.
                if before and learner.generation == before[0]:
                    assert learner.checkpoint() == before[1]
                elif before:
                    break
        else:
            learner.step()
    whole = learned(scenario, learner.generation)
    assert stops
    assert (standing(learner), learner.checkpoint()) == (standing(whole), whole.checkpoint())


def test_a_stop_ends_a_kernel_in_the_middle_of_a_game():
    walkers = [hunter("random", f"h{n}", brain="random") for n in range(60)]
    packed = PackedScenario(
        build(
            *walkers,
            prey("random", brain="random"),
            goal="immobilise",
            turns=100_000,
            world={"width": 60, "height": 60},
        ),
        Team(),
    )
    with pytest.raises(StoppedError), stop_when(after(1)):
        packed.results(packed.games(1, 1))
    stopped_at = packed.workspaces[0].poses.tolist()
    assert packed.results(packed.games(1, 1))["turns"] == 100_000
    assert stopped_at != packed.workspaces[0].poses.tolist()


HORDE = load_scenario(INPUTS / "horde-64-8.toml")
LARGE_MAP = HORDE.with_level(world=World(300, 300))
STUCK = shipped("first-steps")
WORK = {
    "shrinking": lambda: shrink(HORDE, Team(), 1),
    "the report": lambda: report_team(HORDE, Team(), 1),
    "the portraits": lambda: portray(HORDE, Team(), 1),
    "the cards": lambda: review(HORDE, Team()),
    "evaluating": lambda: evaluate(HORDE, games=10_000),
    "the verdict": lambda: judge(HORDE, BatchRunner(2)),
    "a hint": lambda: find_hint(STUCK, Team(), play(STUCK), BatchRunner(2)),
    "weak spots": lambda: find_weak_spots(HORDE, Team(), "prey", BatchRunner()),
    "the dial": lambda: weaken(HORDE, Team(), 0.5, 1, BatchRunner()),
    "the solver": lambda: solve(shipped("flush-it-out-anywhere")),
    "the table of paths": lambda: play(LARGE_MAP),
}


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_all_long_work_stops_from_within_and_leaves_no_thread(work):
    with pytest.raises(StoppedError), stop_when(after(3)):
        work()
    assert not [
        thread for thread in threading.enumerate() if thread.name.startswith("xolemas-work")
    ]


def test_an_error_in_one_thread_stops_the_others_and_is_the_one_that_is_raised():
    def go_on_for_ever():
        while True:
            interruption.check_stop()

    with pytest.raises(ZeroDivisionError):
        run_in_threads([go_on_for_ever, lambda: 1 / 0, go_on_for_ever], 2)


@pytest.mark.slow
@pytest.mark.usefixtures("inputs")
@pytest.mark.parametrize("learner", ["guided", "paper"])
def test_time_that_ends_within_the_first_generation_gives_generation_0_which_can_be_repeated(
    xolemas, learner
):
    command = (
        "learn",
        "horde-64-8.toml",
        "--learner",
        learner,
        "--seed",
        1,
        "--set",
        "games=20",
        "--set",
        "population=20",
    )
    timed = xolemas.json(
        *command, "-o", "timed.json", "--seconds", 1e-9, "--checkpoint", "run.json"
    )
    xolemas(*command, "-o", "again.json", "--generations", timed["generations"], "--seconds", 1)
    assert (timed["generations"], Path("timed.json").read_bytes()) == (
        0,
        Path("again.json").read_bytes(),
    )
    assert len(json.loads(Path("timed.json").read_text())["agents"]) == (
        8 if learner == "guided" else 0
    )
    for name, more in (("whole.json", []), ("rest.json", ["--resume", "run.json"])):
        xolemas(*command, "-o", name, "--generations", 1, "--seconds", 99, "--no-shrink", *more)
    assert Path("whole.json").read_bytes() == Path("rest.json").read_bytes()


@pytest.mark.usefixtures("inputs")
def test_ctrl_c_while_shrinking_saves_the_team_as_it_was_learned_and_a_checkpoint(
    xolemas, monkeypatch
):
    def shrink_for_ever(*_):
        signal.raise_signal(signal.SIGINT)
        while True:
            interruption.check_stop()

    command = "learn", "corner-random.toml", "--seed", 1, "--generations", 2, "--keep-going"
    xolemas(*command, "-o", "whole.json", "--no-shrink")
    monkeypatch.setattr("xolemas.cli.learning_run.shrink", shrink_for_ever)
    assert "add --no-shrink" in xolemas(*command, "-o", "cut.json", status=130).out
    assert Path("cut.json").read_bytes() == Path("whole.json").read_bytes()
    assert json.loads(Path("cut.checkpoint.json").read_text())["generation"] == 2
