"""Turns a scenario into the arrays that kernels read."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from xolemas_core.game.ground import Ground, is_scenery
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import ACROSS, ACTIONS, DOWN, ENDLESS, FACING, Array, Rules
from xolemas_core.model import (
    Agent,
    Brain,
    Cell,
    Edges,
    Facing,
    Goal,
    InputError,
    Pose,
    Role,
    Scenario,
    Shape,
    Team,
    World,
)

Feature = tuple[int, int, float, float]


@lru_cache(maxsize=4)
def pack_rules(scenario: Scenario, team: Team, measures_paths: bool = False) -> Rules:
    """The team matters because it may replace weights, and may picture an agent facing a way it never does."""
    world, agents = scenario.world, scenario.agents
    movers = [agent for agent in agents if not is_scenery(scenario, agent)]
    ground = Ground(scenario, movers)
    bodies, masks = _pack_bodies(scenario, movers, ground, measures_paths)
    features = _list_features(scenario, team)
    table = np.zeros((len(agents), max(map(len, features))), arrays.FEATURE)
    for row, listed in zip(table, features, strict=True):
        row[: len(listed)] = listed
    return Rules(
        width=world.width,
        height=world.height,
        margin=ground.margin,
        wraps=world.edges is Edges.WRAP,
        kills=scenario.goal is Goal.KILL,
        turns=scenario.turns,
        has_chance=any(agent.acts_by_chance for agent in agents),
        measures_paths=measures_paths,
        has_loose_obstacles=any(agent.is_obstacle for agent in movers),
        agents=np.array([_traits(agent, f) for agent, f in zip(agents, features, strict=True)], arrays.AGENT),
        start=np.array([agent.start or Pose(0, 0) for agent in agents], arrays.POSE),
        movers=numbers(scenario, movers),
        hunters=numbers(scenario, scenario.with_role(Role.HUNTER)),
        prey=numbers(scenario, scenario.with_role(Role.PREY)),
        bodies=bodies,
        masks=masks,
        ground=np.stack(ground.layers),
        features=table,
    )


def numbers(scenario: Scenario, agents: Iterable[Agent]) -> Array:
    return np.array([scenario.agents.index(agent) for agent in agents], np.uint32)


def _traits(agent: Agent, features: list[Feature]) -> tuple[object, ...]:
    fields = {
        "role": arrays.ROLES.index(agent.role),
        "brain": arrays.BRAINS.index(agent.brain),
        "actions": sum(1 << ACTIONS.index(action) for action in agent.actions),
        "is_obstacle": agent.is_obstacle,
        "is_small": len(agent.shape.bodies[0]) == 1,
        "can_move": agent.can_move,
        "can_turn": agent.can_turn,
        "starts_anywhere": agent.start is None,
        "span": max(abs(x) + abs(y) for x, y in agent.shape.bodies[0]),
        "offsets": sum(kind != FACING for _, kind, _, _ in features),
        "features": len(features),
        "hesitate": agent.hesitate,
        "takes": [agent.duration(action) for action in ACTIONS],
    }
    return tuple(fields[name] for name in arrays.AGENT.names or ())


def _box(world: World, shape: Shape, facing: Facing) -> tuple[Cell, Array]:
    """The corner and the mask of a body's bounding box. On a torus, both are folded onto the board."""
    left, top, _, _ = shape.boxes[facing]
    columns, rows = np.array([world.wrap(x - left, y - top) for x, y in shape.bodies[facing]]).T
    mask = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    mask[rows, columns] = True
    return world.wrap(left, top), mask


def _pack_bodies(scenario: Scenario, movers: list[Agent], ground: Ground, measures_paths: bool) -> tuple[Array, Array]:
    bodies = np.zeros((len(scenario.agents), len(Facing)), arrays.BODY)
    masks: list[Array] = []
    walkers: dict[object, int] = {}
    filled = 0
    for number, agent in zip(numbers(scenario, movers), movers, strict=True):
        own = {Facing.N, agent.start.facing if agent.start else Facing.N}
        for facing in Facing:
            corner, mask = _box(scenario.world, agent.shape, facing)
            layer = ground.layer(agent, facing if agent.can_turn or facing in own else Facing.N)
            finds_paths = agent.brain.finds_paths or (measures_paths and agent.role is Role.HUNTER)
            walker = walkers.setdefault((layer, agent.actions), len(walkers)) if finds_paths else 0
            bodies[number, facing] = *corner, mask.shape[1], mask.shape[0], mask.all(), filled, layer, walker
            masks.append(mask.ravel())
            filled += mask.size
    return bodies, np.concatenate(masks)


def _list_features(scenario: Scenario, team: Team) -> list[list[Feature]]:
    """For each agent, the features that can add to a distance."""
    poses = {item for picture in (scenario.start, *(sap.picture for sap in team.saps)) for item in picture.items()}
    usual = {agent.name: agent.start.facing if agent.start else Facing.N for agent in scenario.agents}
    turned = {name for name, pose in poses if pose.facing != usual[name]}
    turned |= {agent.name for agent in scenario.agents if agent.can_turn}
    farthest = max((max(abs(pose.x), abs(pose.y)) for _, pose in poses), default=0)
    listed = [list(_features(scenario, team, observer, turned)) for observer in scenario.agents]
    for observer, features in zip(scenario.agents, listed, strict=True):
        _check_exact(scenario, observer, features, farthest)
    return listed


def _features(scenario: Scenario, team: Team, observer: Agent, turned: set[str]) -> Iterator[Feature]:
    if observer.brain is not Brain.LEARN:
        return
    world, weights = scenario.world, team.weights.get(observer.name, observer.weights)
    wraps = world.edges is Edges.WRAP
    for number, other in enumerate(scenario.agents):
        weight = weights.get(other.name, 1)
        if weight and other is not observer:
            yield number, ACROSS, weight, world.width if wraps else ENDLESS
            yield number, DOWN, weight, world.height if wraps else ENDLESS
    for number, other in enumerate(scenario.agents):
        if (weight := weights.get(other.name, 1)) and other.name in turned:
            # The rules' do² mod 8 is the square of the gap between facings, the short way round.
            yield number, FACING, weight, len(Facing)


def _check_exact(scenario: Scenario, observer: Agent, features: list[Feature], farthest: int) -> None:
    world = scenario.world
    roaming = scenario.turns if world.edges is Edges.OPEN else max(agent.shape.radius for agent in scenario.agents)
    widest_gap = 4 * (max(world.width, world.height, farthest) + roaming)
    if sum(weight * min(widest_gap, period) ** 2 for _, _, weight, period in features) >= ENDLESS:
        raise InputError(f'the weights of "{observer.name}" are too large for a world of this size; scale them down')
