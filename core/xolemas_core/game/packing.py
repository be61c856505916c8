"""Turns a scenario into the arrays that kernels read."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from xolemas_core.game.distance_index import pack_distance_index
from xolemas_core.game.double_tables import pack_graphs
from xolemas_core.game.move_table import MoveTable, is_scenery
from xolemas_core.game.objective_packing import pack_objectives, pack_slowness
from xolemas_core.game.rule_packing import (
    learnable_signals,
    learnable_verbs,
    learns_moods,
    mood_limit,
    pack_firm,
    rules_in_play,
)
from xolemas_core.game.situation_features import Feature, is_plain_reading, list_features
from xolemas_core.kernels import codes, records
from xolemas_core.kernels.arrays import Array, DistanceIndex, PackedRules
from xolemas_core.kernels.codes import ACTIONS, FACING, SENSED, STAY_BIT
from xolemas_core.kernels.decide.sight import MEMORY, cone_of
from xolemas_core.kernels.world.distance_index import ONWARD_WIDTH
from xolemas_core.model import (
    Agent,
    Brain,
    Cell,
    Edges,
    Facing,
    Goal,
    Opponents,
    Pose,
    Role,
    Scenario,
    Sense,
    Shape,
    Team,
    World,
)
from xolemas_core.model.stakes import leading_prey

Walker = tuple[frozenset[Cell], frozenset[Cell]]
"""A body and its steps."""


_SET_LATER = "first_rule", "mate_count", "first_mate", "table", "onward", "squad"
"""The fields of an AGENT that depend on the other agents."""


@lru_cache(maxsize=4)
def pack_rules(scenario: Scenario, team: Team, measures_paths: bool = False) -> PackedRules:
    """Return a scenario as the arrays that kernels read.

    The team matters because it may replace weights, and may picture an agent facing a way it never
    does.
    """
    world, agents = scenario.world, scenario.agents
    finds_paths = measures_paths or any(_finds_paths(scenario, agent) for agent in agents)
    movers, ground, walkers, bodies, masks = _pack_ground(scenario, finds_paths)
    mindful = Brain.ERRAND, Brain.MIXED, Brain.CAPTURED, Brain.SEEK, Brain.LAPS
    has_minds = _has_stand_ins(scenario) or any(
        _has_mind(scenario, agent)
        or agent.speed != 100
        or not agent.reverses
        or agent.does_bolt
        or agent.brain in mindful
        for agent in agents
    )
    players = leading_prey(scenario.level)
    places = [place.cell for place in scenario.level.places]
    features = list_features(scenario, team)
    table = np.zeros((len(agents), max(map(len, features))), records.FEATURE)
    for row, listed in zip(table, features, strict=True):
        row[: len(listed)] = listed
    traits = np.array(
        [_traits(scenario, agent, f) for agent, f in zip(agents, features, strict=True)],
        records.AGENT,
    )
    traits["first_rule"] = traits["rule_count"].cumsum() - traits["rule_count"]
    mates = [_teammates(agent, movers) for agent in agents]
    traits["mate_count"] = list(map(len, mates))
    traits["first_mate"] = traits["mate_count"].cumsum() - traits["mate_count"]
    indexed = [moves for moves in walkers.values() if moves is not None]
    distance_index = pack_distance_index(indexed, world)
    _note_walkers(traits, bodies["walker"][:, 0], distance_index)
    patrols = np.zeros((len(agents), traits["patrol_size"].max()), records.POSE)
    for row, agent in zip(patrols, agents, strict=True):
        row[: len(agent.patrol)] = _poses(list(agent.patrol))
    return PackedRules(
        width=world.width,
        height=world.height,
        margin=ground.margin,
        wraps=world.edges is Edges.WRAP,
        is_narrow=world.edges is Edges.WRAP and min(world.width, world.height) < 3,
        is_open=world.edges is Edges.OPEN,
        kills=scenario.level.goal is Goal.KILL,
        has_objectives=scenario.level.has_objectives,
        watches_prey=bool(scenario.level.all_items or scenario.level.prey_wins),
        has_slow_ground=world.slowest > 1,
        turns=scenario.level.turns,
        has_chance=any(agent.acts_by_chance for agent in agents),
        measures_paths=measures_paths,
        has_loose_obstacles=any(agent.is_obstacle for agent in movers),
        cuts_corners=scenario.level.cuts_corners,
        finds_paths=finds_paths,
        has_minds=has_minds,
        notes_boards=finds_paths or has_minds,
        has_search_maps=bool(traits["keeps_search_map"].any()),
        searches_escapes=scenario.settings.opponents is Opponents.PERFECT,
        others_use_chance=any(
            one.acts_by_chance and (one.brain is not Brain.SEEK or one.hesitate > 0)
            for one in agents
            if one not in players or players[1:]
        ),
        has_signals=bool(scenario.level.signals),
        oldest_news=max((MEMORY * (a.sight or 0) + 1 for a in agents if a.tells), default=0),
        agents=traits,
        start=np.array([agent.start or Pose(0, 0) for agent in agents], records.POSE),
        movers=numbers(scenario, movers),
        thinkers=numbers(scenario, (one for one in movers if _has_mind(scenario, one))),
        hunters=numbers(scenario, scenario.level.agents_with_role(Role.HUNTER)),
        prey=numbers(scenario, scenario.level.agents_with_role(Role.PREY)),
        teammates=numbers(scenario, chain(*mates)),
        bodies=bodies,
        masks=masks,
        ground=np.stack(ground.layers),
        features=table,
        reading_weights=_reading_weights(features, traits["first_reading"]),
        is_opaque=ground.blocked,
        places=_poses(places),
        search_points=_poses(
            places if len(places) > 1 or not has_minds else places + ground.corners()
        ),
        distance_index=distance_index,
        graphs=pack_graphs(list(scenario.drivers.values())),
        firm=pack_firm(scenario),
        patrols=patrols,
        slowness=pack_slowness(world),
        objectives=pack_objectives(scenario.level),
    )


def _teammates(agent: Agent, movers: list[Agent]) -> list[Agent]:
    """Return the others on an agent's side, with the bystanders last."""
    mates = (one for one in movers if one.side is agent.side and one != agent)
    return sorted(mates, key=lambda one: one.role is Role.BYSTANDER)


def _reading_weights(features: Sequence[Sequence[Feature]], first_readings: Array) -> Array:
    """Return int16[agent, slot]: the weight of each reading of each agent's senses."""
    table = np.zeros((len(features), codes.SLOT_COUNT), np.int16)
    for weights, listed, first in zip(table, features, first_readings, strict=True):
        for _, kind, weight, _ in listed[first:]:
            weights[kind - SENSED] = weight
    return table


@lru_cache(maxsize=2)
def _pack_ground(
    scenario: Scenario, finds_paths: bool
) -> tuple[list[Agent], MoveTable, dict[Walker, Array | None], Array, Array]:
    """Return the movers, their moves, walkers, bodies and masks, which are alike for all teams."""
    movers = [agent for agent in scenario.agents if not is_scenery(scenario, agent)]
    ground = MoveTable(scenario, movers)
    walkers = _walkers(scenario, movers, ground) if finds_paths else {}
    bodies = [a for a in scenario.agents if a in movers or a is scenario.level.escort]
    return movers, ground, walkers, *_pack_bodies(scenario, bodies, ground, list(walkers))


def _note_walkers(traits: Array, walkers: Array, distance_index: DistanceIndex) -> None:
    """Give each agent its place in the table of all pairs, and its squad."""
    size = distance_index.spot_count**2
    is_in_table = (traits["span"] == 0) & (walkers * size < len(distance_index.table))
    traits["table"] = np.where(is_in_table, walkers.astype(int) * size, codes.NONE)
    traits["onward"] = walkers * distance_index.spot_count * ONWARD_WIDTH
    # The paths of a larger body depend on its facing, so it shares them with nobody.
    kinds = [
        (one["side"], one["senses"], walkers[number], one["is_small"] or -1 - number)
        for number, one in enumerate(traits)
    ]
    traits["squad"] = [kinds.index(kind) for kind in kinds]


def _has_stand_ins(scenario: Scenario) -> bool:
    """Whether a game may give the prey another brain, or search for their moves."""
    return scenario.practises_tricks or scenario.settings.opponents is not Opponents.SCENARIO


def _has_mind(scenario: Scenario, agent: Agent) -> bool:
    return agent.is_extended or bool(rules_in_play(scenario, agent))


def _finds_paths(scenario: Scenario, agent: Agent) -> bool:
    """A double does where it can, as does an agent with only moods or rules.

    A prey's progress towards a goal or a zone, and when it bolts, also go by paths.
    """
    level = scenario.level
    has_goal = agent.does_bolt or (
        agent.role is Role.PREY
        and (level.has_objectives or bool(level.zones) or _has_stand_ins(scenario))
    )
    would = agent.brain is Brain.CAPTURED or _has_mind(scenario, agent) or has_goal
    return agent.finds_paths or (would and scenario.world.edges is not Edges.OPEN)


def _plans_ways(world: World, agent: Agent) -> bool:
    """Whether its steps take different times, it does not reverse, or its body may have to turn."""
    durations = {agent.duration(action) for action in agent.actions if any(action.step)}
    must_turn = agent.can_turn and len(agent.shape.bodies[0]) > 1
    return len(durations) > 1 or world.slowest > 1 or not agent.reverses or must_turn


def numbers(scenario: Scenario, agents: Iterable[Agent]) -> Array:
    """Return the numbers by which the kernels know some agents."""
    return np.array([scenario.agents.index(agent) for agent in agents], np.uint32)


def _poses(cells: list[Cell]) -> Array:
    return np.array([Pose(*cell) for cell in cells], records.POSE)


def _bits(members: Iterable[object], among: Sequence[object]) -> int:
    return sum(1 << among.index(member) for member in members)


def _traits(scenario: Scenario, agent: Agent, features: list[Feature]) -> tuple[object, ...]:
    """Return an AGENT, but for the fields that depend on the agents before it."""
    span = max(abs(x) + abs(y) for x, y in agent.shape.bodies[0])
    moves_aslant = any(all(action.step) for action in agent.actions)
    # Whether a prey can still step is judged after all have moved.
    steps = 1 + (agent.role is Role.PREY and scenario.level.goal is Goal.IMMOBILISE)
    owner, senses = scenario.level.playbook_owner(agent), set(agent.senses)
    if owner.sight and not agent.sight:  # in the owner's SAPs, this reading stands for contact
        senses.discard(Sense.SIGHT)
    fields = {
        "playbook": scenario.agents.index(owner),
        "learns_moods": learns_moods(scenario, agent),
        "is_replaced": agent in (scenario.level.learning_prey or leading_prey(scenario.level)),
        "role": codes.ROLES.index(agent.role),
        "brain": codes.BRAINS.index(agent.brain),
        "actions": _bits(agent.actions, ACTIONS),
        "is_obstacle": agent.is_obstacle,
        "is_small": len(agent.shape.bodies[0]) == 1,
        "can_move": agent.can_move,
        "can_turn": agent.can_turn,
        "starts_anywhere": agent.start is None,
        "is_extended": agent.is_extended,
        "has_mind": _has_mind(scenario, agent),
        "is_tactical": agent.is_tactical and agent.can_move,
        "keeps_search_map": agent.brain is Brain.LEARN and bool(agent.sight and agent.tactics),
        "plans_ways": _plans_ways(scenario.world, agent),
        "reverses": agent.reverses,
        "tells": agent.tells,
        "moods": len(agent.moods),
        "patrol_size": len(agent.patrol),
        "hearing": agent.hearing,
        "bolts": agent.bolts * agent.does_bolt,
        "cone": cone_of(agent.sight_arc if agent.sight else 360),
        "mood_limit": mood_limit(scenario, agent),
        "quickest": min(map(agent.duration, agent.actions[1:]), default=1),
        "rule_count": len(rules_in_play(scenario, agent)),
        "learnable": learnable_verbs(scenario, agent),
        "side": codes.ROLES.index(agent.side),
        "speed": agent.speed,
        "senses": _bits(senses, codes.SENSES),
        "signals": _bits(learnable_signals(scenario, agent), scenario.level.signals),
        "double": list(scenario.drivers).index(agent.name) if agent.brain is Brain.CAPTURED else 0,
        "mix": _bits(agent.mix, codes.BRAINS),
        "sight": agent.sight or 0,
        "span": span,
        "reach": span + steps * (1 + moves_aslant),
        "moves_aslant": moves_aslant,
        "first_reading": len(features) - sum(map(is_plain_reading, features)),
        "offsets": sum(kind < FACING for _, kind, _, _ in features),
        "features": len(features),
        "hesitate": agent.hesitate,
        "takes": [agent.duration(action) for action in ACTIONS],
    }
    fields |= dict.fromkeys(_SET_LATER, 0)
    return tuple(fields[name] for name in records.AGENT.names or ())


def _box(world: World, shape: Shape, facing: Facing) -> tuple[Cell, Array]:
    """Return the corner and the mask of a body's bounding box. On a torus, both are folded."""
    left, top, _, _ = shape.boxes[facing]
    columns, rows = np.array([world.wrap(x - left, y - top) for x, y in shape.bodies[facing]]).T
    mask = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    mask[rows, columns] = True
    return world.wrap(left, top), mask


def _layer_facing(agent: Agent, facing: Facing) -> Facing:
    return facing if agent.can_turn or (agent.start and facing is agent.start.facing) else Facing.N


def _walker(agent: Agent, facing: Facing) -> Walker:
    return agent.shape.bodies[_layer_facing(agent, facing)], frozenset(
        action.step for action in agent.actions
    )


def _walkers(
    scenario: Scenario, movers: list[Agent], ground: MoveTable
) -> dict[Walker, Array | None]:
    """Return the bodies and steps for which paths are needed.

    Those that the distance index can serve come first, with their moves. They have one cell, every
    step reversible, and no loose obstacle in the level. Of those, the ones on their anchor lead.
    """
    walkers: dict[Walker, Array | None] = {}
    for agent in movers:
        if not _finds_paths(scenario, agent) and agent.role is not Role.HUNTER:
            continue
        walkers |= {
            walker: None for facing in Facing if (walker := _walker(agent, facing)) not in walkers
        }
        body, steps = walker = _walker(agent, Facing.N)
        if (
            len(body) == 1
            and steps == {(-x, -y) for x, y in steps}
            and not any(other.is_obstacle for other in movers)
        ):
            layer = ground.layers[ground.layer(agent, Facing.N)]
            walkers[walker] = layer & np.uint16(
                _bits(agent.actions, ACTIONS) & (STAY_BIT | codes.STEP_BITS)
            )
    return dict(sorted(walkers.items(), key=lambda item: (item[1] is None, item[0][0] != {(0, 0)})))


def _pack_bodies(
    scenario: Scenario, movers: list[Agent], ground: MoveTable, walkers: list[Walker]
) -> tuple[Array, Array]:
    bodies = np.zeros((len(scenario.agents), len(Facing)), records.BODY)
    masks: list[Array] = []
    filled = 0
    for number, agent in zip(numbers(scenario, movers), movers, strict=True):
        for facing in Facing:
            corner, mask = _box(scenario.world, agent.shape, facing)
            layer = ground.layer(agent, _layer_facing(agent, facing))
            walker = (
                walkers.index(_walker(agent, facing)) if _walker(agent, facing) in walkers else 0
            )
            bodies[number, facing] = (
                *corner,
                mask.shape[1],
                mask.shape[0],
                mask.all(),
                filled,
                layer,
                walker,
            )
            masks.append(mask.ravel())
            filled += mask.size
    return bodies, np.concatenate(masks)
