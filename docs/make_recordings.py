"""Remakes the games that the start screen and the tour show: `python -m docs.make_recordings`."""

import json
from pathlib import Path

from xolemas.session.playback.shipped_games import recording_path
from xolemas.session.tour.challenges import CHALLENGES
from xolemas_core.files.recording import FORMAT, recording_data
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import find_scenario
from xolemas_core.game.playing_teams import play

SEEDS = {
    find_scenario("pellet-run"): 0,
    find_scenario("museum-heist"): 2,
    find_scenario("black-sheep"): 1,
    find_scenario("four-ghosts"): 2,
    find_scenario("night-guards"): 0,
    **{challenge.file: 0 for challenge in CHALLENGES},
}
"""For each scenario, a seed whose game is long enough to watch."""


def recording_text(scenario_file: Path) -> str:
    """Play a scenario's game, and return it as the text of a recording file."""
    game = play(load_scenario(scenario_file), seed=SEEDS[scenario_file])
    return json.dumps({"format": FORMAT, **recording_data(game)}, separators=(",", ":")) + "\n"


if __name__ == "__main__":
    for file in SEEDS:
        recording_path(file).write_text(recording_text(file), encoding="utf-8")
