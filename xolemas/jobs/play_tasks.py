"""Play mode's jobs for the engine's threads. Like those in `tasks`, each imports what it needs there."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from xolemas_core.game.slices import Slicer
from xolemas_core.model import Double, Recording, Sap, Scenario, Take, Team
from xolemas_core.model.footage import check_fit
from xolemas_core.model.play_findings import Clip, Difficulty, Gain, Progress, Round
from xolemas_core.model.players import Player
from xolemas_core.model.wording import percent

if TYPE_CHECKING:
    from xolemas_core.capture.watching import Watcher
    from xolemas_core.game.match import Match
    from xolemas_core.study.likeness import Likeness


def match_task(
    scenario: Scenario, team: Team, name: str, seed: int, after: tuple[Recording, int] | None, _: Slicer
) -> tuple["Match", "Watcher"]:
    """A new game, or another after so many turns; and who watches the agent that is played."""
    from xolemas_core.capture.watching import Watcher
    from xolemas_core.game.match import Match

    match = Match.resumed(scenario, team, seed, *after) if after else Match.fair(scenario, team, seed)
    return match, Watcher(scenario, name)


def game_task(scenario: Scenario, team: Team, seed: int, _: Slicer) -> Recording:
    from xolemas_core.game.play import play

    return play(scenario, team, seed)


def capture_task(scenario: Scenario, takes: Sequence[Take], name: str, _: Slicer) -> Double:
    from xolemas_core.capture.watching import capture

    for take in takes:
        check_fit(scenario, take)
    return capture(scenario, takes, Double(name))


def imitate_task(scenario: Scenario, take: Take, _: Slicer) -> tuple[tuple[Sap, ...], float]:
    from xolemas_core.learn.imitating import imitate

    check_fit(scenario, take)
    return imitate(scenario, take)


def practice_task(
    scenario: Scenario,
    team: Team,
    name: str,
    games: int,
    faithfulness: int,
    seed: int,
    report: Callable[[Progress], None],
    slicer: Slicer,
) -> Gain:
    from xolemas_core.study.practice import practise

    return practise(scenario, team, name, games, faithfulness, seed, slicer, report)


def likeness_task(
    scenario: Scenario, team: Team, name: str, players: Sequence[Player], games: int, _: Slicer
) -> "Likeness":
    from xolemas_core.study.likeness import liken

    return liken(scenario, team, name, players, games, 0)


def clips_task(
    scenario: Scenario, team: Team, name: str, takes: Sequence[Take], rival: Player, seed: int, _: Slicer
) -> list[Clip]:
    from xolemas_core.study.blind_test import deal_clips

    return deal_clips(scenario, team, name, takes, rival, seed)


def round_task(scenario: Scenario, team: Team, generations: int, seed: int, slicer: Slicer) -> Round:
    from xolemas_core.study.rounds import study_player

    return study_player(scenario, team, generations, seed, slicer)


def difficulty_task(
    scenario: Scenario, team: Team, rates: Sequence[float], seed: int, report: Callable[[str], None], slicer: Slicer
) -> list[Difficulty]:
    """A team that is too weak learns first."""
    from xolemas_core.game.play import evaluate
    from xolemas_core.study.difficulty import strong_team, weaken

    if not team.learned or evaluate(scenario, team.flawless, 200, seed, slicer).rate < max(rates):
        report("Learning a stronger team first…")
        team = strong_team(scenario, seed, slicer, team)
    found = []
    for rate in rates:
        report(f"Looking for flaws that leave {percent(rate)}…")
        found.append(weaken(scenario, team, rate, seed, slicer))
    return found
