"""Compiles or loads kernels by using them once. As a program, it does the part that its argument names."""

import gc
import sys

from xolemas_core.game.arena import Arena
from xolemas_core.game.courses import share_of_play
from xolemas_core.game.solver import solve
from xolemas_core.learn.drawing import fit_play
from xolemas_core.learn.learner import make_learner
from xolemas_core.model import (
    DEFAULT_BRAIN,
    Action,
    Agent,
    FrozenMap,
    Method,
    Pose,
    Role,
    Scenario,
    SetPlay,
    Settings,
    Team,
    World,
)
from xolemas_core.study.appraisal import appraise


def warm_up(method: Method) -> None:
    """The kernels of one learner. The others go with the paper's, which makes the two parts about equal."""
    for start in (Pose(0, 0), None):
        hunter = Agent("hunter", Role.HUNTER, DEFAULT_BRAIN[Role.HUNTER], start)
        prey = Agent("prey", Role.PREY, DEFAULT_BRAIN[Role.PREY], Pose(2, 2))
        settings = Settings(method, population=2, survivors=1, games=1)
        scenario = Scenario(World(3, 3), (hunter, prey), turns=1, settings=settings)
        learner = make_learner(scenario, seed=0)
        learner.step()
        learner.step()
        if method is Method.PAPER:
            solve(scenario)
            appraise(scenario, learner.best_team(), seed=0)
            play = SetPlay("play", scenario.start | {"hunter": Pose(0, 0)}, FrozenMap({"hunter": (Action.E,)}))
            share_of_play(Arena(scenario, Team(fit_play(scenario, play))), play, 0)


if __name__ == "__main__":
    gc.disable()  # compiling makes millions of objects, and this process ends with it
    warm_up(Method(sys.argv[1]))
