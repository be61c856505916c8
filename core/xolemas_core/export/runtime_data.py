"""A scenario and its team as the data that every runtime reads: see `portable/data.py`."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from xolemas_core.export.codes import order_code, reading_code
from xolemas_core.export.hierarchy_data import Walker, hierarchies, path_finders
from xolemas_core.export.portable.actions import NONE
from xolemas_core.export.portable.data import FORMAT
from xolemas_core.export.portable.deciding import CERTAIN
from xolemas_core.game import order_packing
from xolemas_core.game.double_tables import cases_of, pack_graphs
from xolemas_core.game.move_table import is_scenery
from xolemas_core.game.objective_packing import zone_number
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.rule_packing import rules_in_play
from xolemas_core.game.situation_features import Feature
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.kernels import codes
from xolemas_core.kernels.arrays import Record
from xolemas_core.kernels.codes import ENDLESS, SENSED
from xolemas_core.kernels.orders import FIRST_AGENT, FIRST_KIND, FIRST_ZONE, split_order
from xolemas_core.model import (
    Action,
    Agent,
    Brain,
    Double,
    Facing,
    Goal,
    ImportSource,
    ItemGroup,
    Level,
    Order,
    Rule,
    Sap,
    Scenario,
    Sense,
    Team,
)
from xolemas_core.model.catalogue import READING_SLOTS
from xolemas_core.model.cues import Cue
from xolemas_core.model.objective_wording import prey_goal_words

Data = dict[str, Any]

_OF_AGENTS = {codes.ACROSS: "across", codes.DOWN: "down", codes.FACING: "facing"}
_EDGE_COLUMNS = {"actions": "action", "weights": "weight", "onward": "onward", "sequels": "sequels"}
_DRAWN_FOR_A_GAME = Brain.MIXED, Brain.SEEK, Brain.LAPS, Brain.ERRAND
"""They draw something in the first turn, so a runtime must count turns for them."""
_FOR_EVER = 10**9
"""In turns. A game that only asks a `Brain` has no turn limit."""
_NO_GRAPH: Data = {key: [] for key in ("views", *_EDGE_COLUMNS, "cues")}


def describe(scenario: Scenario, team: Team, seed: int = 0, has_hierarchies: bool = True) -> Data:
    """Return the content of a data file. The seed draws the random starts.

    Hierarchies make paths on a large level quick to measure, and the file larger.
    """
    scenario = scenario.played_by(team)
    packed, world = PackedScenario(scenario, team), scenario.world
    source = scenario.attachments.source or ImportSource("")
    starts = SteppedGame.fair(scenario, team, seed).game.trace[0]
    walkers: dict[Walker, int] = {}
    playbooks = _playbooks(packed, team)
    agents = [
        _traits(scenario, agent, packed.rules.agents[number])
        | {"start": [*map(int, starts[agent.name])], "bodies": _bodies(agent, walkers)}
        | playbooks[number]
        for number, agent in enumerate(scenario.agents)
    ]
    movers = [agent for agent in scenario.agents if not is_scenery(scenario, agent)]
    margin = max(agent.shape.radius for agent in movers) + 2
    finders = path_finders(scenario, agents, list(walkers)) if has_hierarchies else {}
    return {
        "format": FORMAT,
        "name": scenario.name,
        "width": world.width,
        "height": world.height,
        "edges": world.edges.value,
        "kills": scenario.level.goal is Goal.KILL,
        **_objectives(packed),
        "cuts_corners": scenario.level.cuts_corners,
        "turns": scenario.level.turns,
        "tile": source.tile,
        "origin": source.own_origin,
        "margin": margin,
        "map": world.terrain,
        "has_minds": any(agent.brain in _DRAWN_FOR_A_GAME for agent in scenario.agents)
        or any(a["has_mind"] or not a["reverses"] for a in agents),
        "oldest_news": packed.rules.oldest_news,
        "search_points": _cells(packed.rules.search_points[["x", "y"]].tolist()),
        "agents": agents,
        "hierarchies": hierarchies(scenario, finders, margin),
    }


def _cells(cells: Iterable[tuple[int, int]]) -> list[Data]:
    return [{"x": x, "y": y} for x, y in cells]


def _objectives(packed: PackedScenario) -> Data:
    level, goals = packed.scenario.level, packed.rules.objectives
    return {
        "pen": goals.pen,
        "can_prey_win": goals.can_prey_win,
        "needed": goals.needed,
        "exit_zone": goals.exit,
        "escort": goals.escort,
        "prey_goal": prey_goal_words(level),
        "zones": [{"name": zone.name, **zone.area._asdict()} for zone in level.zones],
        "kinds": level.item_kinds,
        "items": [_item_group(level, group) for group in level.items],
    }


def _item_group(level: Level, group: ItemGroup) -> Data:
    return {
        "kind": level.item_kinds.index(group.kind),
        "raises": level.signals.index(group.signal) if group.signal else NONE,
        "lasts": group.lasts or _FOR_EVER,
        "xs": [x for x, _ in group.cells],
        "ys": [y for _, y in group.cells],
    }


def _traits(scenario: Scenario, agent: Agent, packed: Record) -> Data:
    is_double = agent.brain is Brain.CAPTURED
    return {
        "name": agent.name,
        "role": agent.role.value,
        "side": agent.side.value,
        "brain": agent.brain.value,
        "mix": [*map(codes.BRAINS.index, agent.mix)] if agent.brain is Brain.MIXED else [],
        "can_move": agent.can_move,
        "is_tactical": agent.is_tactical,
        "is_obstacle": agent.is_obstacle,
        "is_fixed": agent.is_fixed,
        "is_scenery": is_scenery(scenario, agent),
        "is_small": bool(packed["is_small"]),
        "has_mind": bool(packed["has_mind"]),
        "keeps_search_map": bool(packed["keeps_search_map"]),
        "plans_ways": bool(packed["plans_ways"]),
        "turns_to_fit": agent.can_turn and not packed["is_small"],
        "reverses": agent.reverses,
        "bolts": int(packed["bolts"]),
        "actions": [order_code(action) for action in agent.actions],
        "steps": [order_code(action) for action in agent.actions if any(action.step)],
        "takes": [agent.duration(action) for action in Action],
        "quickest": int(packed["quickest"]),
        "speed": agent.speed,
        "sight": agent.sight or 0,
        "cone": int(packed["cone"]),
        "hearing": agent.hearing,
        "tells": agent.tells,
        "moods": agent.moods,
        "patrol": _cells(agent.patrol),
        "hesitation": math.ceil(agent.hesitate * CERTAIN),
        "model": int(packed["playbook"]),
        "graph": _graph(scenario.attachments.double(agent.double)) if is_double else _NO_GRAPH,
    }


def _bodies(agent: Agent, walkers: dict[Walker, int]) -> list[Data]:
    steps = frozenset(action.step for action in agent.actions)
    return [
        {
            "cells": _cells(sorted(body)),
            "span": max(abs(x) + abs(y) for x, y in body),
            "walker": walkers.setdefault((body, steps), len(walkers)),
        }
        for body in agent.shape.bodies
    ]


def _playbooks(packed: PackedScenario, team: Team) -> list[Data]:
    """Return each agent's rules and SAPs. One that has just its model's refers to those."""
    own = [_playbook(packed, team, number) for number in range(len(packed.scenario.agents))]
    return [
        {"playbook": model, **{key: [] for key in own[model]}}
        if model != number and own[number] == own[model]
        else {"playbook": number, **own[number]}
        for number, model in enumerate(packed.rules.agents["playbook"].tolist())
    ]


def _playbook(packed: PackedScenario, team: Team, number: int) -> Data:
    scenario, agent = packed.scenario, packed.scenario.agents[number]
    saps = scenario.level.saps_for(team, agent.name) if agent.brain is Brain.LEARN else ()
    columns = _columns(packed, team, number) if saps else {}
    features = [_feature(feature, values) for feature, values in columns.items()]
    if not any(sap.reach for sap in saps):
        # A feature on which all SAPs agree then decides nothing, and sensing it may take a search.
        features = [feature for feature in features if not feature["is_uniform"]]
    orders = {order: place for place, order in enumerate(dict.fromkeys(s.order for s in saps))}
    return {
        "rules": [_rule(scenario, agent, rule) for rule in rules_in_play(scenario, agent)],
        "orders": [_order(scenario, agent, order) for order in orders],
        "features": features,
        "saps": [_sap(sap, orders[sap.order]) for sap in saps],
    }


def _columns(packed: PackedScenario, team: Team, number: int) -> dict[Feature, list[int]]:
    """Return each feature's value in each SAP.

    The features are those of the agent's model. The engine leaves out facings that never change,
    but in a game they may.
    """
    given, rules, model = packed.given, packed.rules, int(packed.rules.agents["playbook"][number])
    agent, saps = packed.scenario.agents[model], given.lists[0, number, : given.counts[0, number]]
    features: list[Feature] = rules.features[model, : rules.agents["features"][model]].tolist()
    columns = {
        feature: given.pool.features[saps, index].tolist() for index, feature in enumerate(features)
    }
    watched = {other: weight for other, kind, weight, _ in features if kind == codes.ACROSS}
    own = team.weights.get(agent.name, agent.weights).get(agent.name, 1) * (
        Sense.OFFSETS in agent.senses
    )
    is_shared = given.pool.saps["agent"][saps] == model
    for other, weight in (watched | ({model: own} if own else {})).items():
        shown = np.where(is_shared, other, {model: number, number: model}.get(other, other))
        facings = given.pool.pictures["facing"][saps, shown]
        columns[other, codes.FACING, weight, len(Facing)] = facings.tolist()
    return columns


def _feature(feature: Feature, values: list[int]) -> Data:
    agent, kind, weight, period = feature
    name, subject = READING_SLOTS[kind - SENSED] if kind >= SENSED else (_OF_AGENTS[kind], agent)
    return {
        "reading": reading_code(name),
        "subject": subject,
        "weight": int(weight),
        "period": 0 if period == ENDLESS else int(period),
        "values": values,
        "is_uniform": len(set(values)) == 1,
    }


def _sap(sap: Sap, order: int) -> Data:
    return {"order": order, "reach": sap.reach, "is_flaw": sap.is_flaw and sap.reach > 0}


def _order(scenario: Scenario, agent: Agent, order: Order) -> Data:
    level = scenario.level
    places = {place.name: place.cell for place in level.places}
    x, y = places.get(order.place or order.target, (0, 0))
    target = split_order(order_packing.order_code(scenario, agent, order))[1]
    return {
        "verb": order_code(order.action),
        "target": target - FIRST_AGENT if FIRST_AGENT <= target < FIRST_ZONE else NONE,
        "zone": target - FIRST_ZONE if FIRST_ZONE <= target < FIRST_KIND else NONE,
        "kind": target - FIRST_KIND if target >= FIRST_KIND else NONE,
        "place_x": x,
        "place_y": y,
        "distance": NONE if order.distance is None else order.distance,
        "raises": level.signals.index(order.signal) if order.signal else NONE,
        "becomes": agent.moods.index(order.become) if order.become else NONE,
    }


def _rule(scenario: Scenario, agent: Agent, rule: Rule) -> Data:
    when = rule.when
    return {
        "contacts": sorted(map(codes.CONTACTS.index, when.contact)),
        "heard": sorted(map(scenario.level.signals.index, when.heard)),
        "mood": agent.moods.index(when.mood) if when.mood else NONE,
        "zone": zone_number(scenario.level, when.zone),
        "quarry_in": zone_number(scenario.level, when.quarry_in),
        "taken": when.taken or (),
        "mood_turns": when.mood_turns or (),
        "steps": when.steps or (),
        "mate_steps": when.mate_steps or (),
        "nearest": NONE if when.nearest is None else int(when.nearest),
        "surrounded": NONE if when.surrounded is None else when.surrounded,
        "orders": [_order(scenario, agent, order) for order in rule.orders],
    }


def _graph(double: Double) -> Data:
    """Flat lists, by edge: Lua limits the number of tables that one file may spell out."""
    graphs = pack_graphs([double])
    views = [
        {
            "cues": [cue for cue in range(len(Cue)) if cues >> cue & 1],
            "least": least,
            "turns": turns,
            "bumps": bumps,
        }
        for cues, least, turns, bumps in graphs.levels[0].tolist()
    ]
    by_edge = {key: graphs.edges[0][column].tolist() for key, column in _EDGE_COLUMNS.items()}
    return {"views": views, **by_edge, "cues": cases_of(double)[0].ravel().tolist()}
