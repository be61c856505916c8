"""What a game may want to react to: who was spotted or caught, what was taken, and the end."""

from dataclasses import dataclass, field

from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.boards import take_off
from xolemas_core.export.portable.state import SEEN, Agent, Item, World
from xolemas_core.export.portable.terrain import covers, manhattan, overlaps
from xolemas_core.export.portable.turns import has_ended, winning_side

SPOTTED_EVENT = "spotted"
LOST_EVENT = "lost"
MOOD_EVENT = "mood_changed"
ITEM_EVENT = "item_taken"
CAUGHT_EVENT = "caught"
END_EVENT = "game_over"


@dataclass(eq=False, slots=True)
class GameEvent:
    """Something that happened. Agents are given by their numbers, or NONE."""

    kind: str
    # Who spotted, lost, changed its mood, took or was caught.
    agent: int
    # Whom it spotted or lost, or who caught it.
    other: int
    # The new mood, the kind of item, or the side that won, which is empty if time ran out.
    text: str
    # Where the prey is or was last noticed, where the item lay, or else where the agent stands.
    x: int
    y: int


@dataclass(eq=False, slots=True)
class AgentRecord:
    """How an agent was when events were last asked for."""

    is_present: bool = False
    x: int = 0
    y: int = 0
    mood: int = 0
    # The prey that it saw or heard, or NONE.
    noticed: int = NONE


@dataclass(eq=False, slots=True)
class EventWatch:
    """How a game was when events were last asked for."""

    has_ended: bool
    agents: list[AgentRecord] = field(default_factory=list)
    items_left: list[Item] = field(default_factory=list)


def _prey_noticed_by(agent: Agent) -> int:
    return agent.quarry if agent.is_hunter and agent.is_present and agent.contact == SEEN else NONE


def _record_agents(world: World, watch: EventWatch) -> None:
    for agent in world.movers:
        record = watch.agents[agent.number]
        record.is_present = agent.is_present
        record.x = agent.x
        record.y = agent.y
        record.mood = agent.mood
        record.noticed = _prey_noticed_by(agent)


def watch_events(world: World) -> EventWatch:
    """Begin to watch a game, once everybody is on the board."""
    watch = EventWatch(has_ended(world))
    while len(watch.agents) < len(world.agents):
        watch.agents.append(AgentRecord())
    _record_agents(world, watch)
    for item in world.items:
        if item.is_left:
            watch.items_left.append(item)
    return watch


def _add_mind_events(
    world: World, agent: Agent, before: AgentRecord, events: list[GameEvent]
) -> None:
    noticed = _prey_noticed_by(agent)
    x = agent.quarry_x
    y = agent.quarry_y
    if noticed != NONE and noticed != before.noticed:
        events.append(GameEvent(SPOTTED_EVENT, agent.number, noticed, "", x, y))
    elif noticed == NONE and before.noticed != NONE and world.agents[before.noticed].is_present:
        events.append(GameEvent(LOST_EVENT, agent.number, before.noticed, "", x, y))
    if agent.mood != before.mood:
        mood = agent.traits.moods[agent.mood]
        events.append(GameEvent(MOOD_EVENT, agent.number, NONE, mood, agent.x, agent.y))


def _taker_of(world: World, watch: EventWatch, item: Item) -> int:
    for prey in world.movers:
        is_over_it = covers(world.grid, prey.body, item.x - prey.x, item.y - prey.y)
        if prey.is_prey and watch.agents[prey.number].is_present and is_over_it:
            return prey.number
    return NONE


def _add_item_events(world: World, watch: EventWatch, events: list[GameEvent]) -> None:
    left: list[Item] = []
    for item in watch.items_left:
        if item.is_left:
            left.append(item)
        else:
            kind = world.scenario.kinds[item.group.kind]
            taker = _taker_of(world, watch, item)
            events.append(GameEvent(ITEM_EVENT, taker, NONE, kind, item.x, item.y))
    watch.items_left = left


def _catcher_of(world: World, watch: EventWatch, prey: Agent) -> int:
    """Return the hunter that touched a prey or, after a catch of another kind, the nearest."""
    catcher = NONE
    least = 0
    for hunter in world.movers:
        if hunter.is_hunter and hunter.is_present:
            before = watch.agents[hunter.number]
            # The prey may have run into one that then moved on.
            x = prey.x + hunter.x - before.x
            y = prey.y + hunter.y - before.y
            if hunter.number > prey.number and overlaps(world.grid, prey.body, x, y, hunter):
                return hunter.number
            apart = manhattan(world.grid, hunter.x - prey.x, hunter.y - prey.y)
            if overlaps(world.grid, prey.body, prey.x, prey.y, hunter):
                apart = 0
            if catcher == NONE or apart < least:
                catcher = hunter.number
                least = apart
    return catcher


def new_events(world: World, watch: EventWatch) -> list[GameEvent]:
    """Return what has happened since the last call. Call it after each turn and each free move.

    A hunter spots a prey when it begins to see or hear it, and loses it when it notices none.
    """
    events: list[GameEvent] = []
    for agent in world.movers:
        if agent.is_present:
            _add_mind_events(world, agent, watch.agents[agent.number], events)
    if len(watch.items_left) + world.taken != len(world.items):
        _add_item_events(world, watch, events)
    for prey in world.movers:
        if prey.is_prey and watch.agents[prey.number].is_present and not prey.is_present:
            catcher = _catcher_of(world, watch, prey)
            events.append(GameEvent(CAUGHT_EVENT, prey.number, catcher, "", prey.x, prey.y))
    if has_ended(world) and not watch.has_ended:
        events.append(GameEvent(END_EVENT, NONE, NONE, winning_side(world), 0, 0))
    watch.has_ended = has_ended(world)
    _record_agents(world, watch)
    return events


def withdraw(world: World, watch: EventWatch, agent: Agent) -> None:
    """Take an agent that the game has removed off the board. That is no catch."""
    take_off(world, agent)
    watch.agents[agent.number].is_present = agent.is_present
