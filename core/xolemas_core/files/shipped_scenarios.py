"""The scenarios and resources that come with the product."""

import os
from pathlib import Path

from xolemas_core.files.file_value import suggestion
from xolemas_core.model import InputError

_PACKAGE = Path(__file__).parents[1]
_CHECKOUT = _PACKAGE.parents[1]
# An editable install copies `_data` too, but the package itself then runs from the checkout.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _CHECKOUT

RESOURCES = _DATA / "resources"
TOUR_FOLDER = _DATA / "scenarios" / "tour"
PAPER_EXAMPLES = ("flush-it-out", "drive-and-ambush", "round-the-wall")
GAMES = ("pellet-run", "museum-heist", "black-sheep")
"""Finished games, which a player can win."""
STUDIO_EXAMPLES = (
    "first-steps",
    "four-ghosts",
    "night-guards",
    "the-pincer",
    "arcade",
    "museum",
    "the-tip-off",
    "two-bridges",
    "snail-shell",
    "forklift",
    "sheepdogs",
    "rabbit-warren",
    "small-planet",
    "night-watch",
)


def shipped_scenarios() -> dict[str, Path]:
    """Return the shipped scenarios' paths by name: the paper's examples first, then our own."""
    found = {path.stem: path for path in (_DATA / "scenarios").glob("*.toml")}
    return {
        name: found[name] for name in (*PAPER_EXAMPLES, *GAMES, *STUDIO_EXAMPLES, *sorted(found))
    }


def find_scenario(name: str) -> Path:
    """Return the file of that name if there is one, or else a shipped scenario."""
    shipped = shipped_scenarios()
    if name in shipped and not os.path.isfile(name):  # noqa: PTH113 (unlike Path.is_file, this never raises)
        return shipped[name]
    if os.path.lexists(name) or len(Path(name).parts) > 1:
        return Path(name)
    raise InputError(
        f"{name}: no such file or shipped scenario; {suggestion(Path(name).stem, shipped)}"
    )
