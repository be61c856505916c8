"""Telling versions of a scenario apart, and joining them."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.model import Attachments, Coaching, InputError, Level, Scenario

_PARTS: dict[str, Callable[[Scenario], object]] = {
    "coaching": lambda s: (s.coaching.rules, s.coaching.saps, s.coaching.plays),
    "drills": lambda scenario: scenario.coaching.drills,
    "ways to win": lambda scenario: scenario.coaching.ways_to_win,
    "level edits": lambda s: (s.level, s.attachments.source, s.name, s.about),
    "colours and figures": lambda scenario: scenario.attachments.appearances,
    "recorded games": lambda scenario: scenario.attachments.games,
    "doubles": lambda scenario: scenario.attachments.doubles,
    "teams": lambda scenario: scenario.attachments.teams,
    "scores": lambda scenario: scenario.attachments.scoreboard,
    "settings": lambda scenario: scenario.settings,
}


def differences(old: Scenario, new: Scenario) -> str:
    """Name the parts in which two scenarios differ, with commas between them."""
    return ", ".join(words for words, part in _PARTS.items() if part(old) != part(new))


def stamp_of(text: str) -> str:
    """Return a digest by which to tell whether a file's text has changed."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def merged(base: Scenario, mine: Scenario, theirs: Scenario) -> Scenario | None:
    """Join two sets of changes to a scenario, or return None if they conflict."""
    # A KeyError means that one version refers to an agent that the other has removed.
    with suppress(_ConflictError, InputError, KeyError):
        both: Scenario = _merged_fields(base, mine, theirs)
        if both == theirs or parse_scenario(scenario_text(both)) == both:
            return both
    return None


class _ConflictError(Exception):
    """Both versions changed the same field."""


def _merged_fields(base: Any, mine: Any, theirs: Any) -> Any:
    """Merge a scenario and its parts field by field. Any other value is taken whole."""
    if isinstance(base, Scenario | Level | Coaching | Attachments):
        names = (field.name for field in fields(base) if field.compare)
        versions = {
            name: [getattr(version, name) for version in (base, mine, theirs)] for name in names
        }
        return replace(
            theirs, **{name: _merged_fields(*values) for name, values in versions.items()}
        )
    if mine in (base, theirs):
        return theirs
    if theirs != base:
        raise _ConflictError
    return mine
