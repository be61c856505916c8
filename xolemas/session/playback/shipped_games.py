"""Recorded games that ship with the app, so that there is something to watch without the engine."""

from pathlib import Path

from xolemas.session.playback.replay import COACHING_TITLE, Replay
from xolemas_core.files.recording import load_played_game
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.shipped_scenarios import RESOURCES
from xolemas_core.model.played_game import YOU


def recording_path(scenario_file: Path) -> Path:
    """Return where the game of a shipped scenario is kept. `docs/make_recordings.py` writes it."""
    return RESOURCES / "recordings" / f"{scenario_file.stem}.json"


def shipped_game(scenario_file: Path) -> Replay:
    """Return a shipped scenario with a game that its coaching alone has played."""
    scenario = load_scenario(scenario_file)
    played = load_played_game(recording_path(scenario_file), scenario, scenario.agents[0].name, YOU)
    return Replay(scenario, scenario.coaching.team, played.game, COACHING_TITLE)
