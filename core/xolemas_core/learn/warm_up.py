"""Compiles or loads every kernel, so that later work neither waits nor is timed for it. Also runs as a program."""

from xolemas_core.kernels.cache import mark_compiled
from xolemas_core.learn.paper import PaperLearner
from xolemas_core.model import DEFAULT_BRAIN, Agent, Role, Scenario, World


def warm_up() -> None:
    agents = tuple(Agent(role, role, DEFAULT_BRAIN[role], start=None) for role in (Role.HUNTER, Role.PREY))
    learner = PaperLearner(Scenario(World(3, 3), agents, turns=1), seed=0)
    learner.step()
    learner.step()
    mark_compiled()


if __name__ == "__main__":
    warm_up()
