"""The tactic `outwit`: try each step in thought, and take the one after which the catch is soonest.

In thought the whole team cuts off, and the quarry flees along paths. Everybody makes one step a
turn, and is only as large as its anchor. Two who thought at once would each expect the other to cut
off, so only the nearest does. A teammate that is more steps away than the thought has turns is
left out of it.
"""

# ruff: noqa: SIM110 (the subset has no generators)

from xolemas_core.export.portable.actions import DX, DY, NONE, STAY
from xolemas_core.export.portable.boards import mates_of, steps_or_stay
from xolemas_core.export.portable.flight import flight_step, interception_cell
from xolemas_core.export.portable.ground import open_steps
from xolemas_core.export.portable.paths import is_path, path_length, steps_within
from xolemas_core.export.portable.state import Agent, Grid, Point, World
from xolemas_core.export.portable.steering import step_towards
from xolemas_core.export.portable.terrain import wrap_x, wrap_y
from xolemas_core.export.portable.ways import FAR

# In turns; and the team with which an agent still thinks ahead, since a crowd takes too long.
LONGEST_THOUGHT = 48
MOST_TEAMMATES = 3
# One turn less to the catch outweighs so many steps from the quarry.
TURN_COST = 2 * LONGEST_THOUGHT


def _steps_to_quarry(grid: Grid, agent: Agent, member: Agent, most: int) -> int:
    """Return the steps from one of an agent's team, or anything more than `most` if they are."""
    return steps_within(grid, agent, member.x, member.y, agent.quarry_x, agent.quarry_y, most)


def _team_of(world: World, agent: Agent, turns: int) -> list[Agent]:
    """Return an agent and the teammates in its thought, in their order: bystanders move last."""
    team: list[Agent] = []
    bystanders: list[Agent] = []
    team.append(agent)
    for mate in mates_of(world, agent):
        if _steps_to_quarry(world.grid, agent, mate, turns) <= turns:
            if mate.is_hunter or mate.is_prey:
                team.append(mate)
            else:
                bystanders.append(mate)
    for bystander in bystanders:
        team.append(bystander)
    return team


def _is_held(team: list[Agent], x: int, y: int) -> bool:
    for member in team:
        if member.x == x and member.y == y:
            return True
    return False


def _imagined_step(
    grid: Grid, team: list[Agent], member: Agent, quarry: Agent, x: int, y: int
) -> int:
    """Return the step with which one of a team would cut off a quarry on a cell."""
    if not member.traits.can_move:
        return STAY
    mates: list[Agent] = []
    for other in team:
        if other is not member:
            mates.append(other)
    goal = interception_cell(grid, member, mates, quarry, x, y)
    ways: list[int] = []
    ways.append(STAY)
    for action in open_steps(grid, member, member.body, member.x, member.y):
        ways.append(action)
    return step_towards(grid, member, goal.x, goal.y, ways)


def _move_in_thought(grid: Grid, team: list[Agent], steps: list[int]) -> None:
    for place in range(len(team)):
        x = wrap_x(grid, team[place].x + DX[steps[place]])
        y = wrap_y(grid, team[place].y + DY[steps[place]])
        if not _is_held(team, x, y):
            team[place].x = x
            team[place].y = y


def _outlook(world: World, team: list[Agent], first: int, turns: int, enough: int) -> int:
    """Return the turns to the catch after a first step or, with none, all and the steps left.

    It gives up after `enough` turns. It moves the team, which the caller puts back.
    """
    grid = world.grid
    agent = team[0]
    quarry = world.agents[agent.quarry]
    x = agent.quarry_x
    y = agent.quarry_y
    for turn in range(turns):
        if turn >= enough:
            return turn
        steps: list[int] = []
        for member in team:
            is_given = turn == 0 and member is agent
            steps.append(first if is_given else _imagined_step(grid, team, member, quarry, x, y))
        flight = flight_step(grid, agent, quarry, x, y, team)
        _move_in_thought(grid, team, steps)
        if _is_held(team, x, y):
            return turn
        x = wrap_x(grid, x + DX[flight])
        y = wrap_y(grid, y + DY[flight])
        if _is_held(team, x, y):
            return turn
    return turns + path_length(grid, agent, agent.x, agent.y, x, y)


def _thinks_ahead(world: World, agent: Agent, turns: int) -> bool:
    """It must be the nearest, within half as many steps as it thinks turns, and not have stood."""
    grid = world.grid
    steps = _steps_to_quarry(grid, agent, agent, turns)
    if 2 * steps > turns or not is_path(grid, steps) or agent.idle > 1:
        return False
    members = 0
    for other in world.movers:
        members += int(other.traits.side == agent.traits.side)
    if members > MOST_TEAMMATES + 1:
        return False
    for mate in mates_of(world, agent):
        if _steps_to_quarry(grid, agent, mate, steps) < steps + int(mate.number < agent.number):
            return False
    return True


def best_step_ahead(world: World, agent: Agent, distance: int) -> int:
    """Return the step with the best outlook, and of equals the one nearest to the quarry.

    It is NONE for an agent that does not think ahead now.
    """
    turns = min(distance, LONGEST_THOUGHT)
    if not _thinks_ahead(world, agent, turns):
        return NONE
    team = _team_of(world, agent, turns)
    cells: list[Point] = []
    for member in team:
        cells.append(Point(member.x, member.y))
    best = STAY
    least = FAR
    for action in steps_or_stay(world, agent):
        x = agent.x + DX[action]
        y = agent.y + DY[action]
        rank = path_length(world.grid, agent, x, y, agent.quarry_x, agent.quarry_y)
        # After so many turns without a catch, this step is no better than the best so far.
        enough = (max(least - rank, 0) + TURN_COST - 1) // TURN_COST
        rank += _outlook(world, team, action, turns, enough) * TURN_COST
        for place in range(len(team)):
            team[place].x = cells[place].x
            team[place].y = cells[place].y
        if rank < least:
            best = action
            least = rank
    return best
