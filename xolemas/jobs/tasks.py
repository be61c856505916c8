"""Jobs for the engine's threads. Each imports what it needs there, so that the window never waits for numba."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from xolemas.jobs.snapshot import Snapshot
from xolemas_core.files.experiment import Row
from xolemas_core.game.slices import Slicer
from xolemas_core.model import PREY_KINDS, Cell, Picture, Recording, Sap, Scenario, SetPlay, Situation, Solution, Team
from xolemas_core.model.findings import Decision, Hint, Matchup, Review, Standing, Verdict, WeakSpots
from xolemas_core.sweeps.journal import open_journal
from xolemas_core.sweeps.plan import Plan

if TYPE_CHECKING:
    from xolemas_core.learn.copying import Copied
    from xolemas_core.study.reasons import Survey, View


def play_task(scenario: Scenario, team: Team, seed: int, start: Picture | None, luck: int | None) -> Recording:
    from xolemas_core.game.play import play

    return play(scenario, team, seed, start, luck)


def finish_task(snapshot: Snapshot, seed: int, fixed: Team | None, slicer: Slicer) -> tuple[Snapshot, Snapshot]:
    """The snapshot, and the same with its team shrunk and appraised. A team that was edited by hand stays whole."""
    from xolemas_core.game.play import play
    from xolemas_core.learn.shrinking import shrink
    from xolemas_core.study.appraisal import appraise

    scenario = snapshot.scenario
    team = (
        snapshot.team
        if snapshot.is_adopted or not snapshot.generation
        else shrink(scenario, snapshot.team, seed, fixed)
    )
    game = snapshot.game if team == snapshot.team else play(scenario, team, seed, snapshot.game.trace[0])
    appraisal = appraise(scenario, team, seed, slicer)
    score = snapshot.score if appraisal.interval else appraisal.score
    comparison = snapshot.comparison and snapshot.comparison._replace(after=score)
    return snapshot, replace(snapshot, team=team, game=game, score=score, appraisal=appraisal, comparison=comparison)


def solve_task(scenario: Scenario, _: Slicer) -> Solution:
    from xolemas_core.game.solver import solve

    return solve(scenario)


def fit_task(scenario: Scenario, play: SetPlay, _: Slicer) -> tuple[tuple[Sap, ...], float]:
    """The play's SAPs, and the share of it that they walk."""
    from xolemas_core.game.arena import Arena
    from xolemas_core.game.courses import share_of_play
    from xolemas_core.learn.drawing import fit_play

    saps = fit_play(scenario, play)
    team = Team(saps + tuple(sap for sap in scenario.coaching if sap.play != play.name))
    return saps, share_of_play(Arena(scenario.without_hesitation, team), play, 0)


def influence_task(
    scenario: Scenario, team: Team, name: str, situation: Situation, sap: Sap | None, _: Slicer
) -> tuple["Survey", Recording | None]:
    """What an agent would do from every cell, and where the coaching alone leads from the picture."""
    from xolemas_core.game.play import play
    from xolemas_core.study.reasons import survey

    picture = situation.picture
    game = play(scenario, start=picture) if scenario.coaching and not scenario.misfit(picture) else None
    return survey(scenario, team, name, situation, sap), game


def explain_task(scenario: Scenario, team: Team, game: Recording, name: str, _: Slicer) -> dict[int, Decision]:
    from xolemas_core.study.reasons import explain

    return explain(scenario, team, game, name)


def view_task(scenario: Scenario, name: str, cells: Sequence[Cell], _: Slicer) -> dict[Cell, "View"]:
    from xolemas_core.study.reasons import fields_of_view

    return fields_of_view(scenario, name, cells)


def transplant_task(scenario: Scenario, team: Team, _: Slicer) -> Team:
    from xolemas_core.learn.transplant import transplanted

    return transplanted(scenario, team)


def copy_task(source: Scenario, target: Scenario, _: Slicer) -> "Copied":
    from xolemas_core.learn.copying import with_cast_of

    return with_cast_of(source, target)


def matchups_task(scenario: Scenario, team: Team, games: int, slicer: Slicer) -> list[Matchup]:
    from xolemas_core.study.matchups import match_up

    return [match_up(scenario, team, prey, games, 0, slicer) for prey in PREY_KINDS]


def verdict_task(scenario: Scenario, slicer: Slicer) -> Verdict:
    from xolemas_core.study.verdict import judge

    return judge(scenario, slicer)


def review_task(scenario: Scenario, team: Team, _: Slicer) -> Review:
    from xolemas_core.study.review import review

    return review(scenario, team)


def hint_task(scenario: Scenario, team: Team, game: Recording, slicer: Slicer) -> Hint | None:
    from xolemas_core.study.hint import find_hint

    return find_hint(scenario, team, game, slicer)


def weak_spots_task(scenario: Scenario, team: Team, name: str, slicer: Slicer) -> WeakSpots:
    from xolemas_core.study.weak_spots import find_weak_spots

    return find_weak_spots(scenario, team, name, slicer)


def compare_task(scenario: Scenario, teams: Sequence[Team], slicer: Slicer) -> list[Standing]:
    from xolemas_core.study.comparison import compare

    return compare(scenario, teams, slicer)


def experiment_task(plan: Plan, scheduler: str, report: Callable[[int], None], slicer: Slicer) -> tuple[list[Row], int]:
    """The results, and how many of their runs an interrupted sweep had left."""
    from xolemas_core.sweeps.sweep import hire, sweep

    with open_journal(plan) as journal, hire(scheduler or None, slicer.threads) as crew:
        resumed = journal.count(plan)
        return sweep(plan, journal, crew, report), resumed
