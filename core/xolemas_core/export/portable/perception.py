"""What agents notice and are told of their quarry, and how long they remember it."""

from xolemas_core.export.portable.actions import NONE, STAY
from xolemas_core.export.portable.boards import mates_of, opponents_of
from xolemas_core.export.portable.paths import (
    is_within_steps,
    nearest_of,
    path_length,
    steps_to_nearest,
)
from xolemas_core.export.portable.primitives import Long
from xolemas_core.export.portable.searching import note_clue, update_search_maps
from xolemas_core.export.portable.sight import is_in_view
from xolemas_core.export.portable.state import REMEMBERED, SEEN, UNKNOWN, Agent, Grid, World
from xolemas_core.export.portable.ways import FAR
from xolemas_core.model import limits

SIGNAL_COUNT = limits.SIGNALS
# A quarry is remembered for so many turns for each cell of sight.
MEMORY = 4
FULL_SPEED = 100


def notices(grid: Grid, agent: Agent, other: Agent) -> bool:
    """Return whether an agent sees or hears another."""
    if is_in_view(grid, agent, other.x, other.y):
        return True
    return agent.traits.hearing > 0 and is_within_steps(grid, agent, other, agent.traits.hearing)


def noticed_opponents(world: World, agent: Agent) -> list[Agent]:
    """Return the opponents that an agent sees or hears."""
    if agent.traits.sight == 0:
        return opponents_of(world, agent)
    noticed: list[Agent] = []
    for other in opponents_of(world, agent):
        if notices(world.grid, agent, other):
            noticed.append(other)
    return noticed


def look(world: World, agent: Agent, turns_passed: int) -> None:
    """Find the quarry. Out of sight, it is remembered for a while, or until the agent is there."""
    agent.looked_at = world.grid.version
    noticed = noticed_opponents(world, agent)
    if len(noticed) > 0:
        quarry = nearest_of(world.grid, agent, agent.x, agent.y, noticed)
        agent.quarry = quarry.number
        agent.quarry_x = quarry.x
        agent.quarry_y = quarry.y
        agent.quarry_heading = quarry.heading
        agent.contact = SEEN
        agent.age = 0
        agent.memory = MEMORY * agent.traits.sight
        note_clue(world, agent)
        return
    agent.age = min(agent.age + turns_passed, world.scenario.oldest_news)
    if agent.contact != UNKNOWN:
        agent.contact = REMEMBERED
        agent.memory -= turns_passed
        is_there = agent.x == agent.quarry_x and agent.y == agent.quarry_y
        if is_there or agent.memory < 0 or not world.agents[agent.quarry].is_present:
            agent.quarry = NONE
            agent.contact = UNKNOWN


def _hear_news(world: World, agent: Agent, mate: Agent) -> None:
    """Take over a teammate's belief and clues, and remember it for long enough to get there."""
    agent.quarry = mate.quarry
    agent.quarry_x = mate.quarry_x
    agent.quarry_y = mate.quarry_y
    agent.quarry_heading = mate.quarry_heading
    agent.contact = REMEMBERED
    agent.age = mate.age
    steps: Long = path_length(world.grid, agent, agent.x, agent.y, mate.quarry_x, mate.quarry_y)
    turns = FULL_SPEED * steps * agent.traits.quickest // agent.traits.speed
    agent.memory = MEMORY * agent.traits.sight + int(min(turns, world.scenario.turns))
    note_clue(world, agent)
    if agent.traits.keeps_search_map and len(mate.clues) > 0:
        agent.clues = mate.clues
        agent.clue_turn = mate.clue_turn


def _listen(world: World, agent: Agent) -> None:
    """Note the signals of teammates and of items, and what is newer in what teammates tell."""
    hears_items = agent.traits.side == "hunter"
    for number in range(SIGNAL_COUNT):
        agent.heard[number] = hears_items and world.turn <= world.heard_until[number]
    for mate in mates_of(world, agent):
        if mate.raised != NONE:
            agent.heard[mate.raised] = True
            if mate.traits.tells and mate.contact != UNKNOWN and mate.age < agent.age:
                _hear_news(world, agent, mate)


def perceive(world: World, turns_passed: int) -> None:
    """Let everybody look and listen. It comes before any choice, so all hear the same signals."""
    minded: list[Agent] = []
    for agent in world.movers:
        if agent.is_present and agent.traits.has_mind:
            minded.append(agent)
            look(world, agent, turns_passed)
    for agent in minded:
        _listen(world, agent)
        agent.mood_turns += turns_passed
        # A new mood is about to begin. Teammates who choose earlier count on its turning back.
        if agent.next_mood != agent.mood and agent.wait == 0:
            agent.back = STAY
    update_search_maps(world, minded)


def steps_to_known(grid: Grid, agent: Agent, x: int, y: int, others: list[Agent]) -> int:
    """Return the steps to the nearest of some others or, with limited sight, to the quarry."""
    if agent.traits.sight == 0:
        return steps_to_nearest(grid, agent, x, y, others)
    if agent.contact == UNKNOWN:
        return FAR
    return path_length(grid, agent, x, y, agent.quarry_x, agent.quarry_y)
