"""The longest frame of a Godot game whose guards the addon moves. Run it on an idle machine:

.venv/bin/python -m tests.benchmarks.godot_frames [LEVEL...]

Every frame counts, from the one in which the node is added. The layer has a tile on each cell.
Godot runs without a window, so drawing is left out.
"""

import json
import re
import sys
import tempfile
from itertools import product
from pathlib import Path

import numpy as np

from tests.exports.large_games import COSTLY_TEAMS, ghosts, guards, levels, walked_games
from tests.godot.projects import complaints, own_project, run_script

SIDE, HUNTERS = 256, 3
BAR = 8
"""In milliseconds."""
TURNS, PACE, FRAMES_A_SECOND = 42, 6, 60
TEAMS = ghosts, guards, COSTLY_TEAMS[1]


def _route(scenario, team, folder):
    """The player's cells in a game of the engine, from the export's start."""
    (game, *_) = walked_games(scenario, team, TURNS)
    cells = [board["player"][:2] for board in game["boards"] if "player" in board]
    (folder / "route.json").write_text(json.dumps(cells))


def main(wanted):
    chosen = {name: rows for name, rows in levels(SIDE).items() if name in wanted or not wanted}
    teams = {
        f"{level}-{design.__name__}": design(rows, HUNTERS)
        for (level, rows), design in product(chosen.items(), TEAMS)
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "game")
        own_project(folder, {"": next(iter(teams.values()))} | teams)
        for title, (scenario, team) in teams.items():
            _route(scenario, team, folder / title)
        output = run_script(folder, "frames.gd", TURNS, PACE, *teams, timeout=1800)
    assert not complaints(output), output
    print(f"{HUNTERS} hunters on {SIDE} x {SIDE} cells, {TURNS} turns each (bar: {BAR} ms a frame)")
    print(
        f"{'in ms':20} longest  median  over the bar  to first turn's end  loading  turns a second"
    )
    for title, line in zip(teams, re.findall(r"^took (.+)", output, re.MULTILINE), strict=True):
        report = json.loads(line)
        frames, first = np.array(report["frames"]) / 1000, report["first_move"]
        pace = (report["turns"] - 1) * FRAMES_A_SECOND / (len(frames) - first)
        print(
            f"{title:20}{frames.max():8.2f}{np.median(frames):8.2f}"
            f"{(frames > BAR).sum():7} of {len(frames):3}{1000 * first / FRAMES_A_SECOND:21.0f}"
            f"{report['loading'] / 1000:9.0f}{pace:11.1f} of {PACE}"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
