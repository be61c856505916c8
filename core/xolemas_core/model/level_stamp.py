"""A short digest of a level, by which a score knows the level that it was made on."""

import hashlib
import json
from functools import lru_cache

from xolemas_core.model.agent import Agent
from xolemas_core.model.level import Level


@lru_cache(maxsize=8)
def level_stamp(level: Level, played: str) -> str:
    """Return a digest of all that makes a level easier or harder for whoever plays one agent.

    Names, looks and that agent's own brain are left out. Files keep the digest, so a change to how
    it is made takes everybody's best results away.
    """
    world, goal = level.world, level.prey_wins
    areas = {zone.name: zone.area for zone in level.zones}
    escort = level.agents.index(level.escort) if level.escort else None
    parts = (
        (world.width, world.height, world.edges, world.terrain, level.cuts_corners),
        (level.goal, level.turns, areas.get(level.pen)),
        goal and (level.items_needed, areas.get(goal.reach), escort),
        sorted((cell, bool(group.signal), group.lasts or 0) for cell, group in level.all_items),
        [(_abilities(agent), agent.name == played or agent.brain) for agent in level.agents],
    )
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:12]


def _abilities(agent: Agent) -> tuple[object, ...]:
    moves = sorted((action.value, agent.duration(action)) for action in agent.actions)
    return (
        (agent.role, agent.start, agent.shape.rows, agent.shape.anchor, agent.patrol),
        (moves, agent.speed, float(agent.hesitate), agent.reverses, agent.bolts),
        (agent.sight, agent.sight_arc, agent.hearing, agent.tells),
    )
