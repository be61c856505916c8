"""What a seeking prey makes of the hunters: how soon they can be where, and how long it lasts."""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.ground import open_steps
from xolemas_core.export.portable.objectives import is_in_zone
from xolemas_core.export.portable.paths import path_length, steps_within
from xolemas_core.export.portable.perception import FULL_SPEED, notices
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.sight import is_in_view_from
from xolemas_core.export.portable.state import REMEMBERED, UNKNOWN, Agent, Grid, World
from xolemas_core.export.portable.terrain import cell_index, slowness_at
from xolemas_core.export.portable.ways import FAR

# In turns: how far ahead hunters that move are a risk, and how long a prey must last to be safe.
HORIZON = 16
SAFE_TURNS = 12
# The steps that a hunter which does not reverse is taken to need more, for a cell behind it.
WAY_ROUND = 6
# A hunter that has not moved for so many actions is taken to stay where it is.
PARKED_AFTER = 5
# A prey recalls of so many hunters that they stand.
RECALLED = 32
MOST_ESCAPES = 120
# Risks: that a hunter is on a cell next turn; by or in view of a parked one; in another's view.
CERTAIN_RISK = 120
NEAR_PARKED = 10
IN_VIEW = 24
VIEW_HORIZON = 8


@dataclass(eq=False, slots=True)
class Threat:
    """A hunter that a seeking prey knows of, and where it takes that one to be."""

    hunter: Agent
    x: int
    y: int
    is_parked: bool
    is_unaware: bool


@dataclass(eq=False, slots=True)
class Arrival:
    """A cell, and the turns that a prey needs to get there."""

    x: int
    y: int
    turns: int


@dataclass(eq=False, slots=True)
class Danger:
    """What a seeking prey knows of the hunters in one choice."""

    threats: list[Threat]
    # By cell: what `safe_until` has come to.
    last_turns: dict[Long, int] = field(default_factory=dict)


def list_threats(world: World, agent: Agent) -> list[Threat]:
    """Return the hunters that a prey knows of.

    With limited sight, those are the ones that it notices, its remembered quarry, and any that it
    saw standing and that stand there still. Hunters that herd threaten only a prey that bolts.
    """
    threats: list[Threat] = []
    if world.scenario.pen != NONE and agent.traits.bolts == 0:
        return threats
    counted = 0
    for other in world.movers:
        counted += int(other.is_hunter)
        if other.is_hunter and other.is_present and other is not agent:
            is_standing = other.idle > 0
            stood = other.number in agent.saw_standing and agent.saw_standing[other.number]
            is_known = (is_standing and stood) or notices(world.grid, agent, other)
            agent.saw_standing[other.number] = is_known and is_standing and counted <= RECALLED
            if is_known:
                is_unaware = other.traits.sight > 0 and other.contact == UNKNOWN
                is_still = other.idle >= PARKED_AFTER
                threats.append(Threat(other, other.x, other.y, is_still, is_unaware))
            elif agent.contact == REMEMBERED and agent.quarry == other.number:
                threats.append(Threat(other, agent.quarry_x, agent.quarry_y, False, True))
    return threats


def step_turns(grid: Grid, agent: Agent, action: int, x: int, y: int) -> int:
    """Return the most turns that an agent's step onto a cell can take."""
    traits = agent.traits
    turns = traits.takes[action]
    if grid.has_slow_ground:
        turns *= slowness_at(grid, x, y)
    return (FULL_SPEED * turns - 1) // traits.speed + 1


def _steps_to_touch(world: World, agent: Agent, threat: Threat, x: int, y: int) -> int:
    """Return the steps that a hunter needs to touch a prey on a cell, or to make it bolt.

    Larger bodies count as round.
    """
    hunter = threat.hunter
    spans = agent.body.span + hunter.body.span
    walker = agent if spans > 0 else hunter
    reach = spans if world.scenario.pen == NONE else spans + agent.traits.bolts
    steps = steps_within(world.grid, walker, x, y, threat.x, threat.y, FAR)
    back = hunter.back
    if back != STAY and not threat.is_parked and hunter.x == threat.x and hunter.y == threat.y:
        behind = path_length(world.grid, walker, x, y, threat.x + DX[back], threat.y + DY[back])
        steps += WAY_ROUND * int(behind < steps)
    return max(steps - reach, 0)


def _turns_to_leave(agent: Agent, threat: Threat, steps: int) -> int:
    """Return the last turn in which a prey can leave a cell that a hunter is so many steps from.

    The hunter's first step may come at any time. One that is unaware is taken to be half as quick.
    """
    if steps == 0:
        return 0
    if threat.is_parked:
        return 2 * HORIZON
    traits = threat.hunter.traits
    cost = FULL_SPEED * Long(steps - 1) * traits.quickest * (1 + int(threat.is_unaware))
    return int(min(cost // traits.speed + int(threat.hunter.number > agent.number), 2 * HORIZON))


def safe_until(world: World, agent: Agent, danger: Danger, x: int, y: int) -> int:
    """Return the last turn from now in which a prey could leave a cell, whatever hunters do."""
    cell = cell_index(world.grid, x, y)
    if cell in danger.last_turns:
        return danger.last_turns[cell]
    least = 2 * HORIZON
    for threat in danger.threats:
        steps = _steps_to_touch(world, agent, threat, x, y)
        least = min(least, _turns_to_leave(agent, threat, steps))
    danger.last_turns[cell] = least
    return least


def risk_at(world: World, agent: Agent, danger: Danger, x: int, y: int, turns: int) -> int:
    """Return the risk of getting to a cell in so many turns.

    From a hunter that moves, it is less the further off that is. From one that is parked it is
    always the same, or a prey would go to and fro as it came into range.
    """
    risk = 0
    for threat in danger.threats:
        if threat.is_parked or turns <= HORIZON:
            steps = _steps_to_touch(world, agent, threat, x, y)
            if threat.is_parked:
                risk = max(risk, 2 * CERTAIN_RISK if steps == 0 else NEAR_PARKED * int(steps == 1))
            elif _turns_to_leave(agent, threat, steps) <= turns:
                risk = max(risk, CERTAIN_RISK // turns)
            if_seen = NEAR_PARKED if threat.is_parked else IN_VIEW * int(threat.is_unaware)
            matters = risk < if_seen and (threat.is_parked or turns <= VIEW_HORIZON)
            is_near = matters and steps > 0 and steps <= 2 * threat.hunter.traits.sight
            if is_near and is_in_view_from(world.grid, threat.hunter, threat.x, threat.y, x, y):
                risk = if_seen
    return risk


def is_in_pen(world: World, x: int, y: int) -> bool:
    """Return whether the level has a pen, and a cell lies in it."""
    return is_in_zone(world, world.scenario.pen, x, y)


def turns_lasted(world: World, agent: Agent, danger: Danger, first: int) -> int:
    """Return for how many turns, up to SAFE_TURNS, a prey can be sure to last after an action.

    It would run through cells that no hunter can get to in time, to the one that they reach last.
    """
    grid = world.grid
    first_x = agent.x + DX[first]
    first_y = agent.y + DY[first]
    queue = [Arrival(first_x, first_y, step_turns(grid, agent, first, first_x, first_y))]
    is_queued: dict[Long, bool] = {}
    is_queued[cell_index(grid, first_x, first_y)] = True
    head = 0
    most = 0
    while head < min(len(queue), MOST_ESCAPES) and most < SAFE_TURNS:
        here = queue[head]
        head += 1
        last = safe_until(world, agent, danger, here.x, here.y)
        if last >= here.turns and not is_in_pen(world, here.x, here.y):
            most = max(most, last)
            from_x = here.x
            from_y = here.y
            for action in open_steps(grid, agent, agent.body, from_x, from_y):
                x = from_x + DX[action]
                y = from_y + DY[action]
                cell = cell_index(grid, x, y)
                if cell not in is_queued:
                    turns = here.turns + step_turns(grid, agent, action, x, y)
                    if turns <= last:
                        is_queued[cell] = True
                        queue.append(Arrival(x, y, turns))
    return min(most, SAFE_TURNS)
