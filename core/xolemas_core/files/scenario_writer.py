"""Writes scenario files."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from xolemas_core.files.amending import amended
from xolemas_core.files.scenario_reader import name_of, parse_scenario
from xolemas_core.files.sections import comments_in
from xolemas_core.files.tables import SINGLE, tables_of
from xolemas_core.files.text import write_readable
from xolemas_core.files.toml_text import table_text
from xolemas_core.files.world import with_source_relative
from xolemas_core.model import Double, Scenario
from xolemas_core.model.scenario import Manuscript


def save_scenario(scenario: Scenario, path: Path) -> str:
    """Returns the text."""
    manuscript = scenario.manuscript
    if manuscript and not manuscript.scenario.name and scenario.name == name_of(path):
        scenario = replace(scenario, name="")
    write_readable(path, text := commented_text(with_source_relative(scenario, path)))
    return text


def scenario_text(scenario: Scenario) -> str:
    """The same for equal scenarios, however they were written."""
    tables = ((key, table.data()) for key, listed in tables_of(scenario).items() for table in listed)
    return "\n".join(table_text(data, key, is_listed=key not in SINGLE) for key, data in tables if data)


def commented_text(scenario: Scenario) -> str:
    """As its file was written. If that cannot be done faithfully, the file's comments stand first."""
    if not (manuscript := scenario.manuscript):
        return scenario_text(scenario)
    # Whatever goes wrong with a layout, the scenario itself must still be saved.
    with suppress(Exception):
        if _is_faithful(manuscript, scenario):
            return amended(manuscript, scenario)
    return "".join(f"{comment}\n" for comment in comments_in(manuscript.text)) + scenario_text(scenario)


def _is_faithful(manuscript: Manuscript, scenario: Scenario) -> bool:
    """Games and doubles are slow to read back, and are kept or replaced whole, so the trial leaves them out."""
    trial = replace(scenario, takes=(), doubles=tuple(Double(double.name) for double in scenario.doubles))
    read = parse_scenario(amended(manuscript, trial))
    return read == trial or scenario_text(read) == scenario_text(trial)
