"""Playing a finished team. Where none is given, the scenario's coaching plays alone."""

from xolemas_core.game.arena import Arena, total
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.game.teams import pack_picture
from xolemas_core.model import Picture, Recording, Scenario, Score, Team


def play(scenario: Scenario, team: Team | None = None, seed: int = 0, start: Picture | None = None) -> Recording:
    """The first game that `evaluate` plays with this seed; `start` replaces the board that it begins on."""
    arena = Arena(scenario, team or scenario.coached_team)
    games = arena.games(stream(seed, Purpose.PLAY), 1)
    if start:
        games.starts[0] = pack_picture(scenario, start)
    return arena.record(games)


def evaluate(
    scenario: Scenario, team: Team | None = None, games: int = 1, seed: int = 0, slicer: Slicer | None = None
) -> Score:
    """Plays games from a stream that learning never draws on."""
    arena = Arena(scenario, team or scenario.coached_team, slicer=slicer)
    return total(arena.results(arena.games(stream(seed, Purpose.PLAY), games)))
