"""The `colour` and the `sprite` of a scenario's agents."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from xolemas_core.files.file_value import FileValue
from xolemas_core.files.shared_fields import named
from xolemas_core.model import FrozenMap, Scenario
from xolemas_core.model.appearance import Appearance


def read_appearances(agents: FileValue) -> FrozenMap[str, Appearance]:
    """Read the appearances in the `[[agents]]` tables. No image is opened yet."""
    items = named(agents.items("agent"), "agent")
    found = {name: _read_appearance(item) for name, item in items.items()}
    return FrozenMap(item for item in found.items() if any(item[1]))


def _read_appearance(agent: FileValue) -> Appearance:
    colour, sprite = agent.find("colour"), agent.find("sprite")
    if colour and not re.fullmatch("#[0-9a-fA-F]{6}", colour.text()):
        colour.expected('a colour as "#rrggbb", such as "#56b4e9"')
    if sprite and ("\0" in sprite.text() or not sprite.text().strip()):
        sprite.expected("the name of a figure, or of an image file")
    return Appearance(colour.text() if colour else "", sprite.text() if sprite else "")


def appearance_data(appearance: Appearance) -> dict[str, object]:
    """Return the keys that an appearance adds to its agent's table."""
    return {key: value for key, value in appearance._asdict().items() if value}


def with_images_found(scenario: Scenario, path: Path) -> Scenario:
    """Make the paths of the sprites absolute, for a scenario read from `path`."""
    return _with_images(scenario, lambda image: os.path.normpath(path.absolute().parent / image))


def with_images_relative(scenario: Scenario, path: Path) -> Scenario:
    """Make the paths of the sprites relative to `path`, so that the files can move together."""

    def relative(image: str) -> str:
        if Path(image).drive != path.absolute().drive:
            return image
        moved = Path(os.path.relpath(image, path.absolute().parent)).as_posix()
        return Appearance(sprite=moved).image or f"./{moved}"

    return _with_images(scenario, relative)


def _with_images(scenario: Scenario, moved: Callable[[str], str]) -> Scenario:
    appearances = FrozenMap(
        (name, own._replace(sprite=moved(own.image)) if own.image else own)
        for name, own in scenario.attachments.appearances.items()
    )
    return scenario.with_attachments(appearances=appearances)
