"""Boards to begin with, for scenarios whose agents start at random."""

from xolemas_core.levels.regions import starting_region
from xolemas_core.model import Picture, Pose, Scenario

_TRIES = 2000


def typical_start(scenario: Scenario) -> Picture:
    """Return a typical start, with the agents that start anywhere spread over the floor."""
    picture, world = scenario.level.start, scenario.world
    if len(picture) == len(scenario.agents):
        return picture
    region = starting_region(scenario)
    # Steps of these two fractions of the sides scatter points evenly.
    cells = (
        (int((0.15 + n * 0.7549) % 1 * world.width), int((0.8 + n * 0.5698) % 1 * world.height))
        for n in range(_TRIES)
    )
    spots = (Pose(x, y) for x, y in cells if region[y, x])
    for name in (agent.name for agent in scenario.agents if not agent.start):
        if spot := next(
            (spot for spot in spots if not scenario.level.obstruction(name, spot, picture)), None
        ):
            picture |= {name: spot}
    return picture


def first_sketch(scenario: Scenario) -> Picture:
    """Return the board that coaching begins on, with or without the agents that start anywhere.

    On an open field they wait in the tray. In a maze, finding floor for each would be a chore.
    """
    return typical_start(scenario) if scenario.world.terrain else scenario.level.start
