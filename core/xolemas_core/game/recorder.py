"""Turns a kernel's trace into a recording."""

from functools import cache

from xolemas_core.game.order_packing import unpack_awareness, unpack_order
from xolemas_core.game.result_reading import outcome_of
from xolemas_core.game.rule_packing import rules_in_play
from xolemas_core.game.team_packing import unpack_poses
from xolemas_core.kernels.arrays import Array, Record, Trace
from xolemas_core.kernels.codes import ACTIONS, BRAINS, NONE
from xolemas_core.model import (
    Agent,
    Awareness,
    Brain,
    CatchEvent,
    Order,
    Picture,
    Recording,
    Scenario,
)
from xolemas_core.model.recording import DoubleDecision, QuarryBelief


def to_recording(scenario: Scenario, trace: Trace, result: Record) -> Recording:
    """Return a trace as a recording. Of a game that went on, it has only the new turns."""
    names = [agent.name for agent in scenario.agents]
    played = slice(trace.first, result["turns"] + 1)
    status = trace.status[played]
    minds = trace.minds[played]
    poses = list(map(unpack_poses, trace.poses[played]))
    free, action, decider = (status[field].tolist() for field in ("is_free", "action", "decider"))
    is_ready = (status["is_free"] & (status["wait"] == 0)).tolist()
    agents, turns = range(len(names)), range(1, len(status))
    mindful = [
        (number, agent)
        for number, agent in enumerate(scenario.agents)
        if agent.is_extended or rules_in_play(scenario, agent)
    ]
    choices = [
        (number, agent, t, order, rule)
        for number, agent in mindful
        for t, (order, rule) in enumerate(
            zip(
                status["order"][1:, number].tolist(),
                minds["rule"][1:, number].tolist(),
                strict=True,
            )
        )
        if agent.brain is Brain.LEARN and is_ready[t][number]
    ]
    order_of = cache(lambda number, code: _as_meant(scenario, scenario.agents[number], code))
    learners, doubles = (
        [i for i in agents if scenario.agents[i].brain is brain]
        for brain in (Brain.LEARN, Brain.CAPTURED)
    )
    return Recording(
        outcome=outcome_of(result, trace.first),
        fitness=int(result["fitness"]),
        trace=tuple(
            Picture((names[i], poses[t][i]) for i in agents if free[t][i])
            for t in range(len(status))
        ),
        actions=tuple(
            {names[i]: ACTIONS[action[t][i]] for i in agents if is_ready[t - 1][i]} for t in turns
        ),
        deciders=tuple(
            {
                names[i]: decider[t][i]
                for i in learners
                if is_ready[t - 1][i] and decider[t][i] != NONE
            }
            for t in turns
        ),
        captures=tuple(
            CatchEvent(names[i], t, poses[t][i])
            for t in turns
            for i in agents
            if free[t - 1][i] > free[t][i]
        ),
        stuck_at=None if result["stuck_at"] == NONE else int(result["stuck_at"]),
        beliefs={a.name: _beliefs(scenario, a, minds[:, i]) for i, a in mindful},
        rules_applied={(a.name, t): rule for _, a, t, _, rule in choices if rule != NONE},
        orders={(a.name, t): order_of(i, order) for i, a, t, order, _ in choices},
        brains={
            a.name: BRAINS[status["brain"][0, i]]
            for i, a in enumerate(scenario.agents)
            if a.brain is Brain.MIXED
        },
        double_decisions={
            (names[i], t - 1): DoubleDecision(decider[t][i], *match)
            for i in doubles
            for t, match in enumerate(minds[["level", "quarters", "is_sequel"]][1:, i].tolist(), 1)
            if is_ready[t - 1][i] and decider[t][i] != NONE
        },
    )


def _beliefs(scenario: Scenario, agent: Agent, minds: Array) -> list[QuarryBelief]:
    """A mind is traced at the end of a turn: with what it saw before, and the heading after."""
    known, beliefs = dict[object, Awareness](), []
    rows = minds[["x", "y", "quarry", "contact", "heard", "mood"]][1:].tolist()
    headings = minds["heading"][:-1].tolist()
    for mind, heading, (x, y, quarry, *rest) in zip(minds[1:], headings, rows, strict=True):
        if (key := (quarry, *rest)) not in known:
            known[key] = unpack_awareness(scenario, agent, mind)
        name = "" if quarry == NONE else scenario.agents[quarry].name
        beliefs.append(QuarryBelief(known[key], (x, y), name, ACTIONS[heading]))
    return beliefs


def _as_meant(scenario: Scenario, agent: Agent, code: int) -> Order:
    """An agent that a shared order names as its target takes its model instead."""
    order = unpack_order(scenario, agent, code)
    return order._replace(target=agent.like) if agent.like and order.target == agent.name else order
