"""Reads and checks scenario files."""

from dataclasses import replace
from pathlib import Path

from xolemas_core.files.agents import read_agents
from xolemas_core.files.appearances import read_appearances, with_images_found
from xolemas_core.files.coaching import read_coaching
from xolemas_core.files.file_value import FileValue
from xolemas_core.files.objectives import read_items, read_rules_table, read_zones
from xolemas_core.files.scenario_attachments import read_attachments
from xolemas_core.files.scoreboard import read_scoreboard
from xolemas_core.files.settings import read_settings
from xolemas_core.files.text import read_text
from xolemas_core.files.toml_text import parse_toml
from xolemas_core.files.world import read_places, read_source, read_world, with_source_found
from xolemas_core.model import Level, Scenario, limits
from xolemas_core.model.scenario import OriginalFile

FORMAT = 1
_MOST_TABLES = {
    "agents": limits.AGENTS,
    "drills": limits.DRILLS,
    "ways_to_win": limits.DRILLS,
    "places": limits.PLACES,
    "zones": limits.ZONES,
    "items": limits.ITEM_GROUPS,
}


def load_scenario(path: Path) -> Scenario:
    """Read and check a scenario file. A scenario without a name takes the file's."""
    scenario = with_images_found(parse_scenario(read_text(path), str(path)), path)
    return replace(with_source_found(scenario, path), name=scenario.name or name_of(path))


def name_of(path: Path) -> str:
    """Return a file's name without its suffix, as valid Unicode."""
    return path.stem.encode(errors="replace").decode()


def parse_scenario(text: str, source: str = "") -> Scenario:
    """Build a scenario from TOML, and keep the text for saving. Messages name `source`."""
    root = parse_toml(text, source, _MOST_TABLES)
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
            "ways_to_win",
            "places",
            "zones",
            "items",
            "source",
            "games",
            "doubles",
            "teams",
            "scoreboard",
        ),
    )
    world = read_world(fields["world"])
    scenario = Scenario(Level(world, read_agents(fields["agents"], world)))
    _check_starts(fields["agents"], scenario)
    scenario = scenario.with_attachments(appearances=read_appearances(fields["agents"]))
    name, about = (fields[key].text() if key in fields else "" for key in ("name", "about"))
    if "places" in fields:
        scenario = scenario.with_level(places=read_places(fields["places"], world))
    if "zones" in fields:
        scenario = scenario.with_level(zones=read_zones(fields["zones"], world))
    if "items" in fields:
        scenario = scenario.with_level(items=read_items(fields["items"], scenario.level))
    if "rules" in fields:
        scenario = replace(scenario, level=read_rules_table(fields["rules"], scenario.level))
    if "source" in fields:
        scenario = scenario.with_attachments(source=read_source(fields["source"]))
    if "scoreboard" in fields:
        scenario = scenario.with_attachments(scoreboard=read_scoreboard(fields["scoreboard"]))
    if "learning" in fields:
        scenario = read_settings(fields["learning"], scenario)
    scenario = replace(scenario, name=name, about=about)
    scenario = read_coaching(fields, read_attachments(fields, scenario))
    return replace(scenario, original_file=OriginalFile(text, scenario))


def _check_starts(value: FileValue, scenario: Scenario) -> None:
    if misfit := scenario.level.misfit(scenario.level.start):
        name, problem = misfit
        x, y, _ = scenario.level.start[name]
        value.called(f'agent "{name}", start').fail(f"at [{x}, {y}] it {problem}")
