"""A scenario and its team as the plain data that every runtime reads. All its numbers are whole."""

import math
from typing import Any

from xolemas_core.export.targets import is_exported
from xolemas_core.game.double_tables import cases_of, pack_graphs
from xolemas_core.game.features import Feature
from xolemas_core.game.match import Match
from xolemas_core.game.move_table import is_scenery
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import ACTIONS, ENDLESS, NONE, SENSED
from xolemas_core.model import (
    Agent,
    Brain,
    Double,
    Facing,
    Goal,
    ImportSource,
    Sap,
    Scenario,
    Sense,
    Tactic,
    Team,
)
from xolemas_core.model.catalogue import READING_SLOTS

FORMAT = 1
Data = dict[str, Any]

_OF_AGENTS = {arrays.ACROSS: "across", arrays.DOWN: "down", arrays.FACING: "facing"}


def describe(scenario: Scenario, team: Team, seed: int = 0) -> Data:
    """The seed draws the random starts, which only the demonstration uses."""
    scenario = scenario.played_by(team)
    packed, world, source = (
        PackedScenario(scenario, team),
        scenario.world,
        scenario.attachments.source or ImportSource(""),
    )
    starts = [
        (x, y, int(facing))
        for x, y, facing in Match.fair(scenario, team, seed).game.trace[0].values()
    ]
    walkers: dict[object, int] = {}
    return {
        "format": FORMAT,
        "name": scenario.name,
        "width": world.width,
        "height": world.height,
        "edges": world.edges.value,
        "kills": scenario.level.goal is Goal.KILL,
        "cuts_corners": scenario.level.cuts_corners,
        "turns": scenario.level.turns,
        "tile": source.tile,
        "origin": source.origin,
        "margin": max(
            agent.shape.radius for agent in scenario.agents if not is_scenery(scenario, agent)
        )
        + 2,
        "map": world.terrain,
        "rounds": packed.rules.rounds[["x", "y"]].tolist(),
        "agents": [
            _traits(scenario, agent)
            | {"start": start}
            | _body(agent, walkers)
            | _brain(packed, team, number)
            for number, (agent, start) in enumerate(zip(scenario.agents, starts, strict=True))
        ],
    }


def _traits(scenario: Scenario, agent: Agent) -> Data:
    return {
        "name": agent.name,
        "role": agent.role.value,
        "side": agent.side.value,
        "brain": agent.brain.value,
        "is_exported": is_exported(agent),
        "is_obstacle": agent.is_obstacle,
        "is_fixed": agent.is_fixed,
        "is_scenery": is_scenery(scenario, agent),
        "has_mind": agent.is_extended and is_exported(agent),
        "actions": [ACTIONS.index(action) for action in agent.actions],
        "takes": [agent.duration(action) for action in ACTIONS],
        "speed": agent.speed,
        "sight": agent.sight or 0,
        # In units of 2**-53, since languages differ in how they round the decimals that they read.
        "hesitation": math.ceil(agent.hesitate * 2**53),
    }


def _body(agent: Agent, walkers: dict[object, int]) -> Data:
    """Bodies with the same cells and steps are the same walker, and share their searches."""
    bodies, steps = agent.shape.bodies, frozenset(action.step for action in agent.actions)
    return {
        "span": max(abs(x) + abs(y) for x, y in bodies[0]),
        "walkers": [walkers.setdefault((body, steps), len(walkers)) for body in bodies],
        "bodies": [sorted(body) for body in bodies],
    }


def _brain(packed: PackedScenario, team: Team, number: int) -> Data:
    scenario, agent = packed.scenario, packed.scenario.agents[number]
    saps = team.of(agent.name) if agent.brain is Brain.LEARN else ()
    columns = _columns(packed, team, number) if saps else {}
    if not any(sap.reach for sap in saps):
        # A feature on which all SAPs agree then decides nothing, and working it out may take a search.
        columns = {feature: values for feature, values in columns.items() if len(set(values)) > 1}
    brain: Data = {
        "features": [_feature(*feature) for feature in columns],
        "saps": [
            _sap(scenario, sap) | {"at": [at[n] for at in columns.values()]}
            for n, sap in enumerate(saps)
        ],
    }
    return brain | (
        {"double": _double(scenario.attachments.double(agent.double))}
        if agent.brain is Brain.CAPTURED
        else {}
    )


def _columns(packed: PackedScenario, team: Team, number: int) -> dict[Feature, list[int]]:
    """Each feature's value in each SAP. The engine leaves out facings that never change, but a game's may."""
    agent, given, rules = packed.scenario.agents[number], packed.given, packed.rules
    saps = given.lists[0, number, : given.counts[0, number]]
    features: list[Feature] = rules.features[number, : rules.agents["features"][number]].tolist()
    columns = {
        feature: given.pool.features[saps, index].tolist() for index, feature in enumerate(features)
    }
    watched = {other: weight for other, kind, weight, _ in features if kind == arrays.ACROSS}
    own = team.weights.get(agent.name, agent.weights).get(agent.name, 1) * (
        Sense.OFFSETS in agent.senses
    )
    for other, weight in (watched | ({number: own} if own else {})).items():
        columns[other, arrays.FACING, weight, len(Facing)] = given.pool.pictures["facing"][
            saps, other
        ].tolist()
    return columns


def _feature(agent: int, kind: int, weight: float, period: float) -> Data:
    name, of = READING_SLOTS[kind - SENSED] if kind >= SENSED else (_OF_AGENTS[kind], agent)
    return {
        "kind": name,
        "of": of,
        "weight": int(weight),
        "period": 0 if period == ENDLESS else int(period),
    }


def _sap(scenario: Scenario, sap: Sap) -> Data:
    places = {place.name: place.cell for place in scenario.level.places}
    return {
        "order": sap.action.value,
        **({"place": places[sap.place]} if sap.action is Tactic.GO_TO else {}),
        "signal": scenario.level.signals.index(sap.signal) if sap.signal else NONE,
        "reach": sap.reach,
        "is_flaw": sap.is_flaw and sap.reach > 0,
    }


def _double(double: Double) -> Data:
    """Flat lists, by edge: Lua limits the number of tables that one file may spell out."""
    graphs = pack_graphs([double])
    levels, edges = graphs.levels[0], graphs.edges[0]
    views = [
        {
            "cues": [cue for cue in range(arrays.CUE_COUNT) if cues >> cue & 1],
            "least": least,
            "turns": t,
            "bumps": b,
        }
        for cues, least, t, b in levels.tolist()
    ]
    columns = {"actions": "action", "weights": "weight", "onward": "onward", "sequels": "sequels"}
    by_edge = {key: edges[column].tolist() for key, column in columns.items()}
    return {"views": views, **by_edge, "cues": cases_of(double)[0].ravel().tolist()}
