"""Reads and checks scenario files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from xolemas_core.files.agents import read_agents
from xolemas_core.files.enclosures import read_enclosures
from xolemas_core.files.settings import read_settings
from xolemas_core.files.teaching import read_teaching
from xolemas_core.files.text import read_text
from xolemas_core.files.toml_text import parse_toml
from xolemas_core.files.value import Value
from xolemas_core.files.world import read_places, read_source, read_world, with_source_found
from xolemas_core.model import Goal, Scenario, limits
from xolemas_core.model.scenario import Manuscript

FORMAT = 1


def load_scenario(path: Path) -> Scenario:
    """A scenario without a name takes the file's."""
    scenario = parse_scenario(read_text(path), str(path))
    return replace(with_source_found(scenario, path), name=scenario.name or name_of(path))


def name_of(path: Path) -> str:
    """The name of a file need not be Unicode."""
    return path.stem.encode(errors="replace").decode()


def parse_scenario(text: str, source: str = "") -> Scenario:
    root = parse_toml(text, source, {"agents": limits.AGENTS, "drills": limits.DRILLS, "places": limits.PLACES})
    root.check_format(FORMAT)
    fields = root.table(
        ("format", "world", "agents"),
        (
            "name",
            "about",
            "rules",
            "learning",
            "coaching",
            "plays",
            "drills",
            "places",
            "source",
            "games",
            "doubles",
            "teams",
        ),
    )
    world = read_world(fields["world"])
    scenario = Scenario(world, read_agents(fields["agents"], world))
    _check_starts(fields["agents"], scenario)
    changes: dict[str, Any] = {key: fields[key].text() for key in ("name", "about") if key in fields}
    rules = fields["rules"].table(optional=("goal", "turns", "cut_corners")) if "rules" in fields else {}
    if "goal" in rules:
        changes["goal"] = rules["goal"].member(Goal)
    if "turns" in rules:
        changes["turns"] = rules["turns"].whole(1, limits.TURNS)
    if "cut_corners" in rules:
        changes["cuts_corners"] = rules["cut_corners"].flag()
    if "places" in fields:
        changes["places"] = read_places(fields["places"], world)
    if "source" in fields:
        changes["source"] = read_source(fields["source"])
    if "learning" in fields:
        scenario = read_settings(fields["learning"], scenario)
    scenario = read_teaching(fields, read_enclosures(fields, replace(scenario, **changes)))
    return replace(scenario, manuscript=Manuscript(text, scenario))


def _check_starts(value: Value, scenario: Scenario) -> None:
    if misfit := scenario.misfit(scenario.start):
        name, problem = misfit
        x, y, _ = scenario.start[name]
        value.called(f'agent "{name}", start').fail(f"at [{x}, {y}] it {problem}")
