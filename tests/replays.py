"""Games to draw in tests."""

from xolemas.session.playback.replay import Replay
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Team


def recorded(scenario, seed=2):
    """Return the replay of a game that a scenario's coaching plays alone."""
    return Replay(scenario, Team(), play(scenario, Team(), seed), "")
