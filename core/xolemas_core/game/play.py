"""Playing a finished team. Where none is given, the scenario's coaching plays alone."""

from xolemas_core.game.arena import Arena, total
from xolemas_core.game.slices import Slicer
from xolemas_core.game.streams import Purpose, stream
from xolemas_core.game.teams import pack_picture
from xolemas_core.model import Picture, Recording, Scenario, Score, Team

_GAMES_A_DRILL = 20


def play(
    scenario: Scenario, team: Team | None = None, seed: int = 0, start: Picture | None = None, luck: int | None = None
) -> Recording:
    """The first game that `evaluate` plays with this seed, but on another `start` or with another game's `luck`."""
    arena = Arena(scenario, team or scenario.coached_team)
    games = arena.games(stream(seed, Purpose.PLAY), 1)
    if start:
        games.starts[0] = pack_picture(scenario, start)
    if luck is not None:
        games.seeds[0] = luck
    return arena.record(games)


def evaluate(
    scenario: Scenario, team: Team | None = None, games: int = 1, seed: int = 0, slicer: Slicer | None = None
) -> Score:
    """Plays games from a stream that learning never draws on."""
    arena = Arena(scenario, team or scenario.coached_team, slicer=slicer)
    return total(arena.results(arena.games(stream(seed, Purpose.PLAY), games)))


def try_drills(scenario: Scenario, team: Team | None = None, seed: int = 0, games: int = _GAMES_A_DRILL) -> list[Score]:
    """Each drill is played once or, where agents act by chance, so many times."""
    arena = Arena(scenario, team or scenario.coached_team)
    count, state = games if arena.rules.has_chance else 1, stream(seed, Purpose.PLAY)
    return [total(arena.results(arena.set_games([drill.picture] * count, state))) for drill in scenario.drills]
