"""The `[learning]` table of a scenario."""

import tomllib
from dataclasses import asdict, replace
from typing import Any

from xolemas_core.files.value import Value
from xolemas_core.model import InputError, Recoaching, Settings
from xolemas_core.model.settings import RANGES

_DEFAULTS = asdict(Settings())


def read_settings(value: Value, base: Settings) -> Settings:
    changes = {key: _read_setting(key, entry) for key, entry in value.table(optional=_DEFAULTS).items()}
    try:
        return replace(base, **changes)
    except InputError as error:
        value.fail(str(error))


def _read_setting(key: str, value: Value) -> Any:
    if key in RANGES:
        return value.whole(*RANGES[key])
    if key == "recoaching":
        return value.member(Recoaching)
    return value.flag() if key == "keep_going" else value.share()


def override_settings(base: Settings, assignments: list[str], source: str) -> Settings:
    """Applies texts such as `population=200`."""
    table = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not equals:
            Value(assignment, source).expected("NAME=VALUE")
        try:
            table[key] = tomllib.loads(f"value = {text}")["value"]
        except ValueError:
            table[key] = text
    return read_settings(Value(table, source), base)


def settings_data(settings: Settings) -> dict[str, object]:
    """Only what differs from the defaults."""
    changed = {key: value for key, value in asdict(settings).items() if value != _DEFAULTS[key]}
    return {key: value.value if isinstance(value, Recoaching) else value for key, value in changed.items()}
