"""Compiles or loads kernels by using them once. As a program, it does the part that its argument names."""

import gc
import sys
from functools import cache

from xolemas_core.capture.watching import capture
from xolemas_core.game.arena import Arena
from xolemas_core.game.courses import share_of_play
from xolemas_core.game.solver import solve
from xolemas_core.game.weighing import Scales
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import (
    DEFAULT_BRAIN,
    Action,
    Agent,
    Double,
    FrozenMap,
    Method,
    Pose,
    Role,
    Scenario,
    SetPlay,
    Settings,
    Situation,
    Take,
    Team,
    World,
)
from xolemas_core.study.coaching_report import report_coaching


@cache
def warm_up(method: Method) -> None:
    """The kernels of one learner, and a share of the others that makes the two parts about equal."""
    for start in (Pose(0, 0), None):
        hunter = Agent("hunter", Role.HUNTER, DEFAULT_BRAIN[Role.HUNTER], start)
        prey = Agent("prey", Role.PREY, DEFAULT_BRAIN[Role.PREY], Pose(2, 2))
        settings = Settings(method, population=2, survivors=1, games=1)
        scenario = Scenario(World(3, 3), (hunter, prey), turns=1, settings=settings)
        learner = make_learner(scenario, seed=0)
        learner.step()
        learner.step()
        board = scenario.start | {hunter.name: Pose(0, 0)}
        if method is Method.PAPER:
            solve(scenario)
            report_coaching(scenario, learner.best_team())
            share_of_play(Arena(scenario, Team()), SetPlay("play", board, FrozenMap({hunter.name: (Action.E,)})), 0)
        else:
            scales = Scales(scenario, Team(), hunter.name)
            scales.decide(scales.boards([Situation(board)]))
            scales.visible((0, 0))
            scales.steps(board, [])
            capture(scenario, [Take.of("", learner.best_game(), hunter.name)], Double(""))


if __name__ == "__main__":
    gc.disable()  # compiling makes millions of objects, and this process ends with it
    warm_up(Method(sys.argv[1]))
