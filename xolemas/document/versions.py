"""Telling versions of a scenario apart, and joining them."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace

from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.model import InputError, Scenario

_PARTS: dict[str, Callable[[Scenario], object]] = {
    "coaching": lambda scenario: (scenario.coaching, scenario.plays),
    "drills": lambda scenario: scenario.drills,
    "level edits": lambda s: (s.world, s.agents, s.goal, s.turns, s.places, s.cuts_corners, s.source, s.name, s.about),
    "recorded games": lambda scenario: scenario.takes,
    "doubles": lambda scenario: scenario.doubles,
    "teams": lambda scenario: scenario.teams,
    "settings": lambda scenario: scenario.settings,
}


def differences(old: Scenario, new: Scenario) -> str:
    return ", ".join(words for words, part in _PARTS.items() if part(old) != part(new))


def stamp_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def merged(base: Scenario, mine: Scenario, theirs: Scenario) -> Scenario | None:
    """With the changes of both; None if they changed the same part, or if the changes do not fit together."""
    parts = {}
    for name in (field.name for field in fields(Scenario) if field.compare):
        old, own, other = (getattr(version, name) for version in (base, mine, theirs))
        if old != own != other:
            if old != other:
                return None
            parts[name] = own
    with suppress(InputError, KeyError):  # one may refer to an agent that the other has removed
        both = replace(theirs, **parts)
        if not parts or parse_scenario(scenario_text(both)) == both:
            return both
    return None
