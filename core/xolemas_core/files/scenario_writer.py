"""Writes scenario files that read like hand-written ones: defaults are left out."""

from pathlib import Path
from typing import Any

import tomlkit

from xolemas_core.files.agents import agent_data
from xolemas_core.files.enclosures import enclosures_text
from xolemas_core.files.scenario_reader import FORMAT
from xolemas_core.files.settings import settings_data
from xolemas_core.files.teaching import coached_data, drill_data, play_data
from xolemas_core.files.text import write_text
from xolemas_core.files.world import source_data, with_source_relative, world_data
from xolemas_core.model import Scenario


def save_scenario(scenario: Scenario, path: Path) -> None:
    write_text(path, scenario_text(with_source_relative(scenario, path)))


def scenario_text(scenario: Scenario) -> str:
    document = {
        "format": FORMAT,
        "name": scenario.name,
        "about": scenario.about,
        "source": scenario.source and source_data(scenario.source),
        "world": world_data(scenario.world),
        "rules": {"goal": scenario.goal.value, "turns": scenario.turns}
        | ({} if scenario.cuts_corners else {"cut_corners": False}),
        "learning": settings_data(scenario.settings),
        "agents": [_inlined(agent_data(agent)) for agent in scenario.agents],
        "places": [{"name": place.name, "at": list(place.cell)} for place in scenario.places],
        "coaching": [_inlined(coached_data(sap)) for sap in scenario.coaching],
        "plays": [_inlined(play_data(play)) for play in scenario.plays],
        "drills": [_inlined(drill_data(drill)) for drill in scenario.drills],
    }
    return tomlkit.dumps({key: value for key, value in document.items() if value}) + enclosures_text(scenario)


def _inlined(table: dict[str, Any]) -> dict[str, Any]:
    """Keeps the tables within a table on one line each."""
    for key, value in table.items():
        if isinstance(value, dict):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        elif key == "saps":
            table[key] = [_inlined(sap) for sap in value]
    return table
