"""Jobs for the engine's threads. Each imports what it needs there, so that the window never waits for numba."""

from dataclasses import replace

from xolemas.jobs.snapshot import Snapshot
from xolemas_core.game.slices import Slicer
from xolemas_core.model import InputError, Recording, Scenario, Team


def play_task(scenario: Scenario, team: Team, seed: int) -> Recording:
    from xolemas_core.game.play import play

    return play(scenario, team, seed)


def finish_task(snapshot: Snapshot, seed: int, fixed: Team | None, slicer: Slicer) -> tuple[Snapshot, Snapshot]:
    """The snapshot, and the same with its team shrunk and appraised."""
    from xolemas_core.game.play import play
    from xolemas_core.learn.shrinking import shrink
    from xolemas_core.study.appraisal import appraise

    scenario = snapshot.scenario
    team = shrink(scenario, snapshot.team, seed, fixed)
    game = snapshot.game if team == snapshot.team else play(scenario, team, seed, snapshot.game.trace[0])
    appraisal = appraise(scenario, team, seed, slicer)
    score = snapshot.score if scenario.has_chance else appraisal.score
    return snapshot, replace(snapshot, team=team, game=game, score=score, appraisal=appraisal)


def solve_task(scenario: Scenario, slicer: Slicer) -> tuple[Scenario, str]:
    """A refusal is an answer too."""
    from xolemas_core.game.solver import solve

    try:
        return scenario, str(solve(scenario, slicer))
    except InputError as refusal:
        return scenario, f"{str(refusal)[0].upper()}{str(refusal)[1:]}."
