"""Captured brains, which draw one of the moves that a player made in a like situation."""

from xolemas_core.export.portable.actions import ACTION_COUNT, NONE, STAY, turned_action
from xolemas_core.export.portable.boards import possible_actions
from xolemas_core.export.portable.cues import CUE_COUNT, notice, turned_cue
from xolemas_core.export.portable.data import Graph, View
from xolemas_core.export.portable.primitives import Array, Long, filled
from xolemas_core.export.portable.state import Agent, Cases, World

KEY_FACTOR = 4099
KEY_PRIME: Long = 2**40 - 87


def _edge_key(graph: Graph, level: int, edge: int) -> Long:
    """Return one number for an edge's situation in the view at some level."""
    key: Long = level + 1
    for cue in graph.views[level].cues:
        key = (key * KEY_FACTOR + graph.cues[edge * CUE_COUNT + cue]) % KEY_PRIME
    return key


def _board_key(graph: Graph, level: int, cues: Array[int], quarters: int) -> Long:
    """Return the same for the present board, after some quarter turns."""
    key: Long = level + 1
    for cue in graph.views[level].cues:
        value = cues[cue] if quarters == 0 else turned_cue(cue, cues[cue], quarters)
        key = (key * KEY_FACTOR + value) % KEY_PRIME
    return key


def _filed_under(agent: Agent, key: Long) -> list[Cases]:
    if key in agent.cases:
        return agent.cases[key]
    filed: list[Cases] = []
    agent.cases[key] = filed
    return filed


def _file_edge(agent: Agent, edge: int, action: int) -> None:
    graph = agent.traits.graph
    for level in range(len(graph.views)):
        filed = _filed_under(agent, _edge_key(graph, level, edge))
        if len(filed) == 0 or filed[len(filed) - 1].action != action:
            filed.append(Cases(action))
        cases = filed[len(filed) - 1]
        cases.edges.append(edge)
        cases.weight += graph.weights[edge]


def _file_cases(agent: Agent) -> None:
    """File the edges of an agent's graph under each view, in the order of their actions."""
    agent.has_filed_cases = True
    actions = agent.traits.graph.actions
    for action in range(ACTION_COUNT):
        for edge in range(len(actions)):
            if actions[edge] == action:
                _file_edge(agent, edge, action)


def _allowed_actions(agent: Agent, view: View, possible: list[int], quarters: int) -> Array[bool]:
    allowed = filled(False, ACTION_COUNT)
    if view.bumps:
        for action in agent.traits.actions:
            allowed[turned_action(action, quarters)] = True
    else:
        for action in possible:
            allowed[turned_action(action, quarters)] = True
    return allowed


def _sequels(agent: Agent, level: int, key: Long, allowed: Array[bool]) -> list[int]:
    """Return the edges that go on from the agent's last one, if they match too."""
    graph = agent.traits.graph
    sequels: list[int] = []
    if agent.edge != NONE and graph.sequels[agent.edge] > 0:
        first = graph.onward[agent.edge]
        if _edge_key(graph, level, first) == key:
            for edge in range(first, first + graph.sequels[agent.edge]):
                if allowed[graph.actions[edge]]:
                    sequels.append(edge)
    return sequels


def _draw_edge(world: World, agent: Agent, level: int, key: Long, allowed: Array[bool]) -> int:
    """Return an edge filed under a key, drawn by weight, or NONE if there are too few."""
    weights = agent.traits.graph.weights
    filed = agent.cases[key]
    total: Long = 0
    count = 0
    for cases in filed:
        if allowed[cases.action]:
            total += cases.weight
            count += len(cases.edges)
    if total < agent.traits.graph.views[level].least:
        return NONE
    # Going on as the player did weighs twice as much as all the other cases.
    sequels = _sequels(agent, level, key, allowed)
    for edge in sequels:
        total += 2 * count * weights[edge]
    chance = world.random()
    left = min(Long(chance * total), total - 1)
    for edge in sequels:
        left -= 2 * count * weights[edge]
        if left < 0:
            return edge
    for cases in filed:
        if allowed[cases.action] and left >= cases.weight:
            left -= cases.weight
        elif allowed[cases.action]:
            for edge in cases.edges:
                left -= weights[edge]
                if left < 0:
                    return edge
    return NONE


def recall(world: World, agent: Agent) -> int:
    """Return a captured brain's action, from the finest view that has cases enough."""
    graph = agent.traits.graph
    if not agent.has_filed_cases:
        _file_cases(agent)
    possible = possible_actions(world, agent)
    cues = notice(world, agent, possible)
    for level in range(len(graph.views)):
        view = graph.views[level]
        orientations = 4 if view.turns else 1
        for quarters in range(orientations):
            key = _board_key(graph, level, cues, quarters)
            if key in agent.cases:
                allowed = _allowed_actions(agent, view, possible, quarters)
                edge = _draw_edge(world, agent, level, key, allowed)
                if edge != NONE:
                    agent.edge = edge
                    return turned_action(graph.actions[edge], -quarters)
    agent.edge = NONE
    return STAY
