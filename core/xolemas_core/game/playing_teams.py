"""Playing a finished team. Where none is given, the scenario's coaching plays alone."""

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.team_packing import pack_picture
from xolemas_core.game.trick_packing import with_tricks
from xolemas_core.model import Picture, Recording, Scenario, Score, Team, Trick

_GAMES_A_DRILL = 20


def play(
    scenario: Scenario,
    team: Team | None = None,
    seed: int = 0,
    start: Picture | None = None,
    chance_seed: int | None = None,
    trick: Trick | None = None,
) -> Recording:
    """Play and record the first game that `evaluate` plays with this seed.

    `start` replaces its first board, and `chance_seed` the seed of its random numbers. With a
    trick, a prey plays that.
    """
    packed = PackedScenario(scenario, team or scenario.coaching.team)
    games = packed.games(stream(seed, StreamPurpose.PLAY), 1)
    if start:
        games.starts[0] = pack_picture(scenario, start)
    if chance_seed is not None:
        games.seeds[0] = chance_seed
    return packed.record(with_tricks(scenario, games, [trick]) if trick else games)


def evaluate(
    scenario: Scenario,
    team: Team | None = None,
    games: int = 1,
    seed: int = 0,
    runner: BatchRunner | None = None,
) -> Score:
    """Plays games from a stream that learning never draws on."""
    packed = PackedScenario(scenario, team or scenario.coaching.team, runner=runner)
    return total(packed.results(packed.games(stream(seed, StreamPurpose.PLAY), games)))


def try_drills(
    scenario: Scenario, team: Team | None = None, seed: int = 0, games: int = _GAMES_A_DRILL
) -> list[Score]:
    """Each drill is played once or, where agents act by chance, so many times."""
    packed = PackedScenario(scenario, team or scenario.coaching.team)
    count, state = games if packed.rules.has_chance else 1, stream(seed, StreamPurpose.PLAY)
    return [
        total(packed.results(packed.set_games([drill] * count, state)))
        for drill in scenario.coaching.drills
    ]
