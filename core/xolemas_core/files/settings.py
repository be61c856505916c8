"""The `[learning]` table of a scenario."""

from dataclasses import asdict, replace
from enum import StrEnum
from typing import Any

import tomli

from xolemas_core.files.file_value import FileValue
from xolemas_core.model import InputError, Scenario, Settings
from xolemas_core.model.settings import CHOICES, RANGES

_DEFAULTS = asdict(Settings())


def read_settings(value: FileValue, scenario: Scenario) -> Scenario:
    """Return the scenario with the settings of a `[learning]` table."""
    return with_changes(scenario, _read_changes(value), value)


def with_changes(scenario: Scenario, changes: dict[str, Any], blamed: FileValue) -> Scenario:
    """Apply settings that are each valid, and fail at `blamed` if they do not go together."""
    try:
        return replace(scenario, settings=replace(scenario.settings, **changes))
    except InputError as error:
        blamed.fail(str(error))


def _read_changes(value: FileValue) -> dict[str, Any]:
    return {
        key: _read_setting(key, entry) for key, entry in value.table(optional=_DEFAULTS).items()
    }


def _read_setting(key: str, value: FileValue) -> Any:
    if key in RANGES:
        return value.whole(*RANGES[key])
    if key in CHOICES:
        return value.choice({one.value: one for one in CHOICES[key]})
    return value.flag() if key == "keep_going" else value.share()


def read_assignments(assignments: list[str], source: str) -> dict[str, Any]:
    """Read settings from texts such as `population=200`."""
    table = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            FileValue(assignment, source).expected("NAME=VALUE")
        try:
            table[key] = tomli.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            table[key] = text
    return _read_changes(FileValue(table, source))


def override_settings(scenario: Scenario, assignments: list[str], source: str) -> Scenario:
    """Return the scenario with settings such as `population=200` applied."""
    return with_changes(
        scenario, read_assignments(assignments, source), FileValue(assignments, source)
    )


def settings_data(settings: Settings) -> dict[str, object]:
    """Return the settings that differ from the defaults, as a `[learning]` table."""
    changed = {key: value for key, value in asdict(settings).items() if value != _DEFAULTS[key]}
    return {
        key: value.value if isinstance(value, StrEnum) else value for key, value in changed.items()
    }
