"""Writes scenario files that read like hand-written ones: defaults are left out."""

from pathlib import Path
from typing import Any

import tomlkit

from xolemas_core.files.parts import pose_data
from xolemas_core.files.scenario_reader import FORMAT
from xolemas_core.files.settings import settings_data
from xolemas_core.files.teaching import coached_data, drill_data, play_data
from xolemas_core.files.text import write_text
from xolemas_core.model import ACTION_SETS, DEFAULT_BRAIN, Action, Agent, Edges, Scenario, Shape, World


def save_scenario(scenario: Scenario, path: Path) -> None:
    write_text(path, scenario_text(scenario))


def scenario_text(scenario: Scenario) -> str:
    document = {
        "format": FORMAT,
        "name": scenario.name,
        "about": scenario.about,
        "world": _world(scenario.world),
        "rules": {"goal": scenario.goal.value, "turns": scenario.turns},
        "learning": settings_data(scenario.settings),
        "agents": [_inlined(_agent(agent)) for agent in scenario.agents],
        "coaching": [_inlined(coached_data(sap)) for sap in scenario.coaching],
        "plays": [_inlined(play_data(play)) for play in scenario.plays],
        "drills": [_inlined(drill_data(drill)) for drill in scenario.drills],
    }
    return tomlkit.dumps({key: value for key, value in document.items() if value})


def _inlined(table: dict[str, Any]) -> dict[str, Any]:
    """Keeps the tables within a table on one line each."""
    for key, value in table.items():
        if isinstance(value, dict):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        elif key == "saps":
            table[key] = [_inlined(sap) for sap in value]
    return table


def _rows(rows: tuple[str, ...]) -> object:
    return tomlkit.string("\n".join(("", *rows, "")), multiline=True)


def _world(world: World) -> dict[str, object]:
    data: dict[str, object] = {} if world.edges is Edges.WALLS else {"edges": world.edges.value}
    return (
        data | {"map": _rows(world.terrain)} if world.terrain else {"width": world.width, "height": world.height} | data
    )


def _agent(agent: Agent) -> dict[str, object]:
    data: dict[str, object] = {"name": agent.name, "role": agent.role.value}
    data["start"] = pose_data(agent.start) if agent.start else "random"
    if agent.brain is not DEFAULT_BRAIN[agent.role]:
        data["brain"] = agent.brain.value
    if agent.actions != ACTION_SETS["8-way"]:
        data["actions"] = "4-way" if agent.actions == ACTION_SETS["4-way"] else [a.value for a in agent.actions]
    if agent.takes:
        is_uniform = len({agent.duration(action) for action in Action}) == 1
        data["takes"] = agent.duration(Action.STAY) if is_uniform else {a.value: n for a, n in agent.takes.items()}
    if agent.hesitate:
        data["hesitate"] = agent.hesitate
    if agent.weights:
        data["weights"] = dict(agent.weights)
    if agent.shape != Shape.centred(agent.shape.rows):
        data["anchor"] = list(agent.shape.anchor)
    if agent.shape.rows != ("#",):
        data["shape"] = _rows(agent.shape.rows)
    return data
