"""Writes scenario files."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from xolemas_core.files.appearances import with_images_relative
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.keeping_comments import amended
from xolemas_core.files.safe_writing import write_output
from xolemas_core.files.scenario_reader import name_of, parse_scenario
from xolemas_core.files.scenario_tables import SINGLE, tables_of
from xolemas_core.files.toml_text import table_text
from xolemas_core.files.world import with_source_relative
from xolemas_core.model import Double, Scenario
from xolemas_core.model.scenario import OriginalFile


class SavedScenario(NamedTuple):
    """What a save wrote, and what the user should be told about it."""

    text: str
    copy: Path | None
    """Of the scenario that it replaced."""
    problem: str
    """In words, if the comments could not be kept."""


def save_scenario(scenario: Scenario, path: Path, is_update: bool = False) -> SavedScenario:
    """Write a scenario file, keeping the comments of the file that it was read from.

    An update replaces that very file. Any other scenario at the path is kept as a copy.
    """
    text, problem = text_for_file(scenario, path)
    copy = write_output(path, FileKind.SCENARIO, text, is_update=is_update and not problem)
    return SavedScenario(text, copy, problem)


def text_for_file(scenario: Scenario, path: Path) -> tuple[str, str]:
    """Return the text, and in words what went wrong with the comments, if anything did."""
    original_file = scenario.original_file
    if original_file and not original_file.scenario.name and scenario.name == name_of(path):
        scenario = replace(scenario, name="")
    scenario = with_images_relative(with_source_relative(scenario, path), path)
    try:
        return commented_text(scenario), ""
    except Exception as error:
        # This is a bug, so it is reported. The scenario itself must be saved all the same.
        logging.getLogger("xolemas").error(
            "The comments of %s could not be kept", path, exc_info=error
        )
        problem = f"A fault in XOLEMAS kept its comments from being saved ({error!r})."
        return scenario_text(scenario), problem


def scenario_text(scenario: Scenario) -> str:
    """Return canonical TOML, which is the same for equal scenarios however they were written."""
    tables = (
        (key, table.data()) for key, listed in tables_of(scenario).items() for table in listed
    )
    return "\n".join(
        table_text(data, key, is_listed=key not in SINGLE) for key, data in tables if data
    )


def commented_text(scenario: Scenario) -> str:
    """Return TOML that keeps the comments and the order of the scenario's own file."""
    if not (original_file := scenario.original_file):
        return scenario_text(scenario)
    if not _is_faithful(original_file, scenario):
        raise RuntimeError("the amended text does not read back as the scenario")
    return amended(original_file, scenario)


def _is_faithful(original_file: OriginalFile, scenario: Scenario) -> bool:
    """Tell whether the amended text reads back as the scenario.

    Games and doubles are left out: they are slow to read, and are kept or replaced whole.
    """
    trial = scenario.with_attachments(
        games=(), doubles=tuple(Double(double.name) for double in scenario.attachments.doubles)
    )
    read = parse_scenario(amended(original_file, trial))
    return read == trial or scenario_text(read) == scenario_text(trial)
