"""What the turns of a game gain for the prey on a level with objectives, counted in steps."""

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.packing import numbers
from xolemas_core.kernels.arrays import Array, Trace
from xolemas_core.kernels.world.paths import measure_paths
from xolemas_core.model import Edges, Role

_ALL_ITEMS, _LEAST_ITEM, _MOST_ITEM = 20.0, 1.0, 4.0
"""The items that are needed share the first, within the bounds of the others."""
_FAR = 2**40


def prey_gains(packed: PackedScenario, trace: Trace, turns: int, agent: int) -> Array:
    """Return float[turn] for the game that was last traced: what the prey have gained by then.

    Items count. So do the steps of `agent` towards its goal, if it is a prey that has one, and
    otherwise steps away from the pen.
    """
    scenario, level = packed.scenario, packed.scenario.level
    is_prey = scenario.agents[agent].role is Role.PREY
    gains = np.zeros(turns + 1)
    if level.prey_wins:
        taken_at = packed.workspaces[0].taken_at
        is_left = taken_at > np.arange(turns + 1)[:, None]
        taken = np.minimum((~is_left).sum(axis=1), level.items_needed)
        worth = np.clip(_ALL_ITEMS / max(level.items_needed, 1), _LEAST_ITEM, _MOST_ITEM)
        gains[1:] = worth * np.diff(taken)
        if is_prey:
            steps = _steps_to_goal(packed, trace, agent, is_left, taken < level.items_needed)
            gains[1:] -= np.diff(steps).clip(-1, 1) * (np.diff(taken) == 0)
    if level.pen and not (is_prey and level.prey_wins):
        prey = [agent] if is_prey else numbers(scenario, level.agents_with_role(Role.PREY))
        (x, y, width, height), poses = level.zones_by_name[level.pen].area, trace.poses[:, prey]
        apart = np.hypot(poses["x"] - x - (width - 1) / 2, poses["y"] - y - (height - 1) / 2)
        gains[1:] += np.diff(apart[: turns + 1].sum(axis=1))
    return gains.cumsum()


def _steps_to_goal(
    packed: PackedScenario, trace: Trace, agent: int, is_left: Array, is_collecting: Array
) -> Array:
    """From a prey to the nearest item that is left or, with enough, to what it must reach."""
    level, poses = packed.scenario.level, trace.poses[: len(is_left)]
    own, steps = poses[:, agent], np.zeros(len(is_left), np.int64)
    if level.escort:
        escort = poses[:, level.agents.index(level.escort)]
        steps = _steps(packed, agent, own, np.stack((escort["x"], escort["y"]), axis=1))
    elif level.prey_wins and (zone := level.zones_by_name.get(level.prey_wins.reach)):
        x, y, width, height = zone.area
        nearest = own["x"].clip(x, x + width - 1), own["y"].clip(y, y + height - 1)
        steps = _steps(packed, agent, own, np.stack(nearest, axis=1))
    turns, items = np.nonzero(is_left & is_collecting[:, None])
    cells = np.array([item.cell for item in level.all_items], np.int64).reshape(-1, 2)
    steps[is_collecting] = _FAR
    np.minimum.at(steps, turns, _steps(packed, agent, own[turns], cells[items]))
    return steps


def _steps(packed: PackedScenario, agent: int, poses: Array, cells: Array) -> Array:
    pairs = np.column_stack((poses["x"], poses["y"], cells)).astype(np.int64)
    if packed.scenario.world.edges is Edges.OPEN:
        return np.asarray(abs(pairs[:, :2] - pairs[:, 2:]).sum(axis=1))
    steps = np.zeros(len(pairs), np.int64)
    measure_paths(packed.rules, packed.workspaces[0], agent, pairs, steps)
    return steps
