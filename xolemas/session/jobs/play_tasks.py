"""Play mode's background jobs. Like those in `tasks`, each imports the engine only as it runs."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.model import Double, PlayedGame, Recording, Sap, Scenario, Team
from xolemas_core.model.compared_player import ComparedPlayer
from xolemas_core.model.difficulty import Aim, WeakenedTeam
from xolemas_core.model.play_mode_results import (
    BlindTestClip,
    PracticeGame,
    PracticeResult,
    RematchTrainingResult,
)
from xolemas_core.model.recording_edits import check_fit
from xolemas_core.model.wording import percent

if TYPE_CHECKING:
    from xolemas_core.capture.double_from_games import GraphBuilder
    from xolemas_core.game.stepped_game import SteppedGame
    from xolemas_core.study.likeness import StyleSimilarity
    from xolemas_core.study.rematch_training import Watcher


def match_task(
    scenario: Scenario,
    team: Team,
    name: str,
    seed: int,
    after: tuple[Recording, int] | None,
    _: BatchRunner,
) -> tuple["SteppedGame", "GraphBuilder"]:
    """Begin a game, or resume one after so many turns, with a recorder of the agent's moves."""
    from xolemas_core.capture.double_from_games import GraphBuilder
    from xolemas_core.game.stepped_game import SteppedGame

    match = (
        SteppedGame.resumed(scenario, team, seed, *after)
        if after
        else SteppedGame.fair(scenario, team, seed)
    )
    return match, GraphBuilder(scenario, name)


def game_task(scenario: Scenario, team: Team, seed: int, _: BatchRunner) -> Recording:
    """Play one game to its end, and return the recording."""
    from xolemas_core.game.playing_teams import play

    return play(scenario, team, seed)


def capture_task(
    scenario: Scenario, played_games: Sequence[PlayedGame], name: str, _: BatchRunner
) -> Double:
    """Build a new double from some played games."""
    from xolemas_core.capture.double_from_games import capture

    for played in played_games:
        check_fit(scenario, played)
    return capture(scenario, played_games, Double(name))


def imitate_task(
    scenario: Scenario, played: PlayedGame, _: BatchRunner
) -> tuple[tuple[Sap, ...], float]:
    """Return SAPs that repeat a played game, and the share of its moves that they make."""
    from xolemas_core.coaching.saps_from_game import imitate

    check_fit(scenario, played)
    return imitate(scenario, played)


def practice_task(
    scenario: Scenario,
    team: Team,
    name: str,
    games: int,
    faithfulness: int,
    seed: int,
    report: Callable[[PracticeGame], None],
    runner: BatchRunner,
) -> PracticeResult:
    """Let the double that drives an agent practise, and report each game."""
    from xolemas_core.study.double_practice import practise

    return practise(scenario, team, name, games, faithfulness, seed, runner, report)


def likeness_task(
    scenario: Scenario,
    team: Team,
    name: str,
    players: Sequence[ComparedPlayer],
    games: int,
    _: BatchRunner,
) -> "StyleSimilarity":
    """Measure how alike some players are in playing one agent."""
    from xolemas_core.study.likeness import liken

    return liken(scenario, team, name, players, games, 0)


def clips_task(
    scenario: Scenario,
    team: Team,
    name: str,
    played_games: Sequence[PlayedGame],
    machine: ComparedPlayer,
    seed: int,
    _: BatchRunner,
) -> list[BlindTestClip]:
    """Cut the clips of a blind test, from people's games and a machine's."""
    from xolemas_core.study.blind_test import deal_clips

    return deal_clips(scenario, team, name, played_games, machine, seed)


def round_task(
    scenario: Scenario, team: Team, seconds: float, seed: int, watch: "Watcher", runner: BatchRunner
) -> RematchTrainingResult:
    """Let the hunters go on learning against the player's stand-in, for some seconds."""
    from xolemas_core.study.rematch_training import study_player

    return study_player(scenario, team, math.inf, seed, runner, seconds, watch)


def guest_round_task(
    scenario: Scenario,
    games: Sequence[PlayedGame],
    guests: str,
    team: Team,
    seconds: float,
    seed: int,
    watch: "Watcher",
    runner: BatchRunner,
) -> RematchTrainingResult:
    """Let the hunters learn against one double of other people's games as the same prey."""
    from xolemas_core.study.rematch_training import study_player

    double = capture_task(scenario, games, guests, runner)
    driven = scenario.driven(games[0].agent, double).for_learning
    return study_player(driven, team, math.inf, seed, runner, seconds, watch, guests)


def difficulty_task(
    scenario: Scenario,
    team: Team,
    rates: Sequence[float],
    aim: Aim,
    seed: int,
    report: Callable[[str], None],
    runner: BatchRunner,
) -> list[WeakenedTeam]:
    """Find a flawed team for each rate of the aim. A team that is too weak learns first."""
    from xolemas_core.study.difficulty import weaken
    from xolemas_core.study.strong_teams import is_too_weak, strong_team

    if any(is_too_weak(scenario, team, rate, seed, runner, aim) for rate in rates):
        report("Learning a stronger team first…")
        team = strong_team(scenario, seed, runner, team, rates, aim)
    found = []
    for rate in rates:
        report(f"Looking for flaws that leave {percent(rate)}…")
        found.append(weaken(scenario, team, rate, seed, runner, aim))
    return found
