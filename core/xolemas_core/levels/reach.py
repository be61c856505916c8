"""Where the prey can get to, as far as walls, obstacles and their bodies go."""

from functools import lru_cache

import numpy as np

from xolemas_core.levels.regions import region_labels, starting_region
from xolemas_core.levels.source_level import Mask
from xolemas_core.model import Agent, Edges, Facing, Level, Role, Scenario, World
from xolemas_core.model.wall_mask import walls_of


def prey_reach(level: Level) -> Mask:
    """Return the cells that the body of some prey can come to cover. Do not change the result.

    It errs on the side of too many: every step counts both ways, and turning as always possible.
    """
    return _reach(level.world, level.agents, level.cuts_corners)


@lru_cache(maxsize=2)
def _reach(world: World, agents: tuple[Agent, ...], cuts_corners: bool) -> Mask:
    level, floor = Level(world, agents, cuts_corners=cuts_corners), ~walls_of(world)
    for agent in agents:
        for x, y in (
            level.covered(agent.name, agent.start) if agent.is_fixed and agent.start else ()
        ):
            if world.contains(x, y):
                floor[y, x] = False
    found = np.zeros_like(floor)
    for prey in level.agents_with_role(Role.PREY):
        found |= _own_reach(level, prey, floor)
    return found & floor


def _own_reach(level: Level, prey: Agent, floor: Mask) -> Mask:
    world, edges = level.world, level.world.edges
    margin = 0 if edges is Edges.WRAP else 2 * prey.shape.radius + 1
    room = np.pad(floor, margin, constant_values=edges is Edges.OPEN)
    facings = Facing if prey.can_turn else [prey.start.facing if prey.start else Facing.N]
    fits = {
        body: np.logical_and.reduce([np.roll(room, (-y, -x), (0, 1)) for x, y in body])
        for body in {prey.shape.bodies[facing] for facing in facings}
    }
    by_corners = level.cuts_corners and any(all(action.step) for action in prey.actions)
    labels = region_labels(np.logical_or.reduce([*fits.values()]), edges is Edges.WRAP, by_corners)
    board = np.s_[margin : margin + world.height, margin : margin + world.width]
    if not prey.start:
        starts = np.unique(labels[board][starting_region(Scenario(level))])
    elif world.contains(prey.start.x, prey.start.y):
        starts = labels[board][prey.start.y, prey.start.x]
    else:
        starts = labels[0, 0]
    anchors = np.isin(labels, starts) & (labels > 0)
    covered = [
        np.roll(anchors & fitting, (y, x), (0, 1))
        for body, fitting in fits.items()
        for x, y in body
    ]
    return np.asarray(np.logical_or.reduce(covered)[board])
