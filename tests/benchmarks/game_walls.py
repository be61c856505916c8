"""Compares the imported walls of real games' levels with those that the games have.

Run `python -m tests.benchmarks.game_walls GAMES.json`, with the games checked out in the folder
that XOLEMAS_GAMES names, each as OWNER+NAME. The list gives each level's `repo`, `path` and
`level`, and the count (`solid`) and the `hash` of its walls.
"""

import hashlib
import json
import os
import sys
from dataclasses import replace
from functools import reduce
from itertools import compress, product
from pathlib import Path

import numpy as np

from xolemas_core.levels.reader import read_levels
from xolemas_core.levels.wall_layers import joined, without
from xolemas_core.levels.wall_layout import WallLayout, open_layout


def fingerprint(layout: WallLayout) -> tuple[int, str]:
    """Return the number of walls, and a hash of their positions in reading order."""
    text = "".join(f"{x},{y};" for y, x in np.argwhere(layout.walls).tolist())
    return int(layout.walls.sum()), hashlib.sha256(text.encode()).hexdigest()[:16]


def outcome(layout: WallLayout, right: tuple[int, str]) -> str:
    """Say whether the walls are right, or else offered."""
    if not layout.question:
        return "right" if fingerprint(layout) == right else "wrong"
    for number, answer in enumerate(layout.question.answers, 1):
        if fingerprint(layout.with_layers(answer.texts)) == right:
            return f"asked, and answer {number} of {len(layout.question.answers)} is right"
    parts = layout.question.parts
    sure = without(layout.wall_choice, reduce(joined, (part.wall_choice for part in parts), {}))
    for ticks in product((False, True), repeat=len(parts)):
        taken = reduce(joined, (part.wall_choice for part in compress(parts, ticks)), sure)
        if parts and fingerprint(replace(layout, wall_choice=taken)) == right:
            return f"asked, and right with {sum(ticks)} of the {len(parts)} layers asked about"
    return "asked, but no answer is right"


def main(listing: Path, folder: Path) -> None:
    """Print a line for each level."""
    for name, game in json.loads(listing.read_text()).items():
        file = read_levels(folder / game["repo"].replace("/", "+") / game["path"])
        layout = open_layout(file, game.get("level", ""))
        result = outcome(layout, (game["solid"], game["hash"]))
        print(f"{name:20}{layout.walls.sum():7,} walls, game {game['solid']:7,}: {result}")


if __name__ == "__main__":
    if "XOLEMAS_GAMES" not in os.environ or len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(os.environ["XOLEMAS_GAMES"]))
