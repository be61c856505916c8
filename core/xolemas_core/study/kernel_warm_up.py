"""Compiles or loads kernels by using them once."""

import gc
from functools import cache

from xolemas_core.capture.double_from_games import capture
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.drawn_routes import share_of_play
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.solver import solve
from xolemas_core.kernels.jit.pipeline import remember_signatures
from xolemas_core.learn.learner import Learner, make_learner
from xolemas_core.model import (
    DEFAULT_BRAIN,
    Action,
    Agent,
    Double,
    DrawnPlay,
    FrozenMap,
    LearnerKind,
    Level,
    PlayedGame,
    Pose,
    Role,
    Scenario,
    Settings,
    Situation,
    Team,
    World,
)
from xolemas_core.study.coaching_report import report_coaching


@cache
def warm_up_learner(method: LearnerKind, has_chance: bool) -> Learner:
    """Use the kernels that one learner needs for games with chance, or without."""
    start = None if has_chance else Pose(0, 0)
    hunter = Agent("hunter", Role.HUNTER, DEFAULT_BRAIN[Role.HUNTER], start)
    prey = Agent("prey", Role.PREY, DEFAULT_BRAIN[Role.PREY], Pose(2, 2))
    settings = Settings(method, population=2, survivors=1, games=1)
    scenario = Scenario(Level(World(3, 3), (hunter, prey), turns=1), settings=settings)
    learner = make_learner(scenario, seed=0)
    learner.step()
    learner.step()
    return learner


@cache
def warm_up(method: LearnerKind) -> None:
    """Use the kernels of one learner, and enough others to make the two parts about equal."""
    for has_chance in (False, True):
        learner = warm_up_learner(method, has_chance)
        scenario, name = learner.scenario, "hunter"
        board = scenario.level.start | {name: Pose(0, 0)}
        if method is LearnerKind.PAPER:
            solve(scenario)
            report_coaching(scenario, learner.best_team())
            play = DrawnPlay("play", board, FrozenMap({name: (Action.E,)}))
            share_of_play(PackedScenario(scenario, Team()), play, 0)
        else:
            probe = DecisionProbe(scenario, Team(), name)
            probe.decide(probe.boards([Situation(board)]))
            probe.visible((0, 0))
            probe.steps(board, [])
            capture(scenario, [PlayedGame.of("", learner.best_game(), name)], Double(""))


def compile_part(method: str) -> None:
    """Compile one learner's part, in a process that does nothing else."""
    gc.disable()  # compiling makes millions of objects, and this process ends with it
    remember_signatures()
    warm_up(LearnerKind(method))
