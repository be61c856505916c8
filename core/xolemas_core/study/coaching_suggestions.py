"""Finds coaching that would help a stalled run.

A move that looks right often harms, so hints are tried out first.
"""

from dataclasses import replace

from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.learner import make_learner
from xolemas_core.learn.unattended_run import run
from xolemas_core.model import (
    Action,
    Brain,
    DrawnPlay,
    Edges,
    FrozenMap,
    Order,
    Picture,
    Recording,
    Sap,
    Scenario,
    Settings,
    Tactic,
    Team,
    limits,
)
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.orders import Verb
from xolemas_core.model.route_geometry import steadied
from xolemas_core.model.stuck_places import stuck_turn
from xolemas_core.model.study_results import CoachingSuggestion, Verdict
from xolemas_core.study.objective_hints import objective_hint
from xolemas_core.study.verdict import judge

_UNTAKEN = " "
"""No play can have this name, so the hint replaces none."""
_GENERATIONS = 200
_MOST_CANDIDATES = 8
_RUNS_A_CANDIDATE = 5


def find_hint(
    scenario: Scenario, team: Team, game: Recording, runner: BatchRunner
) -> CoachingSuggestion | None:
    """Return coaching that would help, or None.

    That is one SAP from a way to win if it brings half the gain of the whole way, or else all of
    the way. Where games vary no one way tells, so
    the hint is the first move in which a chaser leaves
    the team's lost game or, with objectives, the order that does most good in trials.
    """
    if scenario.has_varied_games:
        move = (
            objective_hint(scenario, team, game, runner)
            if scenario.level.has_objectives
            else _first_other_move(scenario, team, game)
        )
        return CoachingSuggestion(move, None, None) if move else None
    if not (way := _way_to_win(scenario, runner)):
        return None
    before, saps = judge(scenario, runner), fit_play(scenario, way)
    singles = [replace(sap, play="") for sap in saps[:: -(-len(saps) // _MOST_CANDIDATES) or 1]]
    best = max(
        singles,
        key=lambda sap: _merit(_with_sap(scenario, runner, sap, _RUNS_A_CANDIDATE)),
        default=None,
    )
    single = whole = _with_sap(scenario, runner, best) if best else before
    if not any(action.quarters for route in way.routes.values() for action in route):
        whole = judge(
            scenario.with_coaching(
                saps=saps + scenario.coaching.saps, plays=(*scenario.coaching.plays, way)
            ),
            runner,
        )
    if (
        _merit(single) > _merit(before)
        and 2 * single.successes >= before.successes + whole.successes
    ):
        return CoachingSuggestion(best, None, (before.successes, single.successes))
    return (
        CoachingSuggestion(None, way, (before.successes, whole.successes))
        if _merit(whole) > _merit(before)
        else None
    )


def _merit(verdict: Verdict) -> tuple[int, int]:
    return verdict.successes, -(verdict.games or 0)


def _with_sap(
    scenario: Scenario, runner: BatchRunner, sap: Sap, runs: int | None = None
) -> Verdict:
    """Short trials have seeds of their own, or a fluke in them would flatter the full one."""
    coached = scenario.with_coaching(saps=(*scenario.coaching.saps, sap))
    return judge(coached, runner, seed=1, runs=runs) if runs else judge(coached, runner)


def _way_to_win(scenario: Scenario, runner: BatchRunner) -> DrawnPlay | None:
    """From where the plays end, if there are any: a hint does not argue with what was drawn."""
    alone = play(scenario)
    drawn = (
        len(route)
        for one in scenario.coaching.active_plays
        if one.picture == scenario.level.start
        for route in one.routes.values()
    )
    board = alone.picture(min(max(drawn, default=0), alone.turns - 1))
    if scenario.level.misfit(board):
        return None
    chase = _chased(scenario, scenario.coaching.team, board)
    if not (model := chase if chase.outcome.hunters_won else _learned(scenario, board, runner)):
        return None
    routes = {}
    for name in (agent.name for agent in scenario.level.learning_hunters):
        steps = tuple(chosen[name] for chosen in model.actions if name in chosen)[: limits.ROUTE]
        is_plain = chase.outcome.hunters_won and all(action.step != (0, 0) for action in steps)
        if set(steps) != {Action.STAY}:
            routes[name] = (
                steadied(AgentWalkMap(scenario, name, board[name].facing), board[name][:2], steps)
                if is_plain
                else steps
            )
    return DrawnPlay(_UNTAKEN, board, FrozenMap(routes)) if routes else None


def _first_other_move(scenario: Scenario, team: Team, game: Recording) -> Sap | None:
    board = game.picture(stuck_turn(scenario, game))
    own, chase = play(scenario, team, start=board), _chased(scenario, team, board)
    for turn, (played, better) in enumerate(zip(own.actions, chase.actions, strict=False)):
        for name in (agent.name for agent in scenario.level.learning_hunters):
            is_coached = any(
                sap.agent == name and sap.picture == own.picture(turn)
                for sap in scenario.coaching.saps
            )
            if (
                name in played
                and name in better
                and played[name] != better[name]
                and not is_coached
            ):
                verb = (
                    Tactic.CHASE if Tactic.CHASE in scenario.agent(name).tactics else better[name]
                )
                if _is_open_to(scenario.played_by(team), own, name, turn, verb):
                    return Sap.of(name, own.situation(name, turn), Order(verb))
    return None


def _is_open_to(scenario: Scenario, game: Recording, name: str, turn: int, verb: Verb) -> bool:
    """Whether a hint with this action could have decided a move, for all that the rules say."""
    if (place := game.rules_applied.get((name, turn))) is None:
        return True
    rule = scenario.rules_for(name)[place]
    return rule.leaves_choice and verb in rule.actions


def _chased(scenario: Scenario, team: Team, board: Picture) -> Recording:
    brain = Brain.CHASE if scenario.world.edges is Edges.OPEN else Brain.CHASE_PATH
    return play(scenario.with_brain(scenario.level.learning_hunters, brain), team, start=board)


def _learned(scenario: Scenario, board: Picture, runner: BatchRunner) -> Recording | None:
    if scenario.level.learning_prey:
        return None
    agents = tuple(replace(agent, start=board[agent.name]) for agent in scenario.agents)
    learner = make_learner(
        replace(
            scenario.uncoached.with_level(agents=agents).with_coaching(drills=()),
            settings=Settings(),
        ),
        0,
        runner,
    )
    run(learner, _GENERATIONS)
    return learner.best_game() if learner.has_succeeded else None
