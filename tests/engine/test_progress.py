"""What is said about the progress of learning is borne out by the recorded games."""

import re
from itertools import combinations, pairwise

import numpy as np
import pytest

from tests.scenarios import build, hunter, prey, shipped, with_play
from xolemas_core.learn.learner import make_learner, opening_team
from xolemas_core.model import Action, Conditions, Rule, Tactic
from xolemas_core.model.objective_wording import called
from xolemas_core.model.portrait import DOING
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.study.habit_changes import habit_changes
from xolemas_core.study.habits import Habit, HabitKind
from xolemas_core.study.landmarks import LandmarkKind, landmarks
from xolemas_core.study.progress import TeamTrial, breakthrough, first_and_now, progress_games

ROOMS = [
    "....#....",
    ".........",
    "....#....",
    "....#....",
    "....#....",
    "....#....",
    "....#....",
    ".........",
    "....#....",
]
WORLD = {"map": "\n".join(ROOMS)}


def trials(*scenarios):
    games = progress_games(scenarios[0], 1)
    return [TeamTrial(one, one.coaching.team, games) for one in scenarios]


def with_rules(scenario, **tactics):
    return scenario.with_coaching(
        rules=tuple(Rule(name, Conditions(), (tactic,)) for name, tactic in tactics.items())
    )


def breakthroughs(scenario, generations):
    games, learner, told = progress_games(scenario, 1), make_learner(scenario, 1), []
    old = TeamTrial(scenario, opening_team(RunPlan(scenario, 1)), games)
    for _ in range(generations):
        learner.step()
        new = TeamTrial(scenario, learner.best_team(), games)
        if pair := breakthrough(old, new, [one.line for one in told]):
            told.append(pair)
            old = new
    return told


def cells(game, name):
    """Where a character is before each turn, up to where the game repeats itself."""
    end = max(game.turns if game.stuck_at is None else game.stuck_at, 1)
    return [board[name][:2] for board in game.trace[:end] if name in board]


def stays(game, name):
    chosen = zip(cells(game, name), game.actions, strict=False)
    return [cell for cell, actions in chosen if actions.get(name) is Action.STAY]


def figure(level, game, name, deed):
    """A figure that is higher the more a game shows a deed, worked out from its recording alone."""
    walk, quarry = cells(game, name), level.opponents(level.agent(name))[0].name
    hunted = cells(game, quarry)
    steps = sum(here != there for here, there in pairwise(walk))
    away = [abs(x - hunted[0][0]) + abs(y - hunted[0][1]) >= 3 for x, y in hunted]
    if mark := next((one for one in landmarks(level) if deed.endswith(f" {one.name}")), None):
        left, top, width, height = mark.area
        if deed.startswith("wait"):
            near = 2 * (mark.kind in (LandmarkKind.PLACE, LandmarkKind.DOOR))
            area = mark.area._make((left - near, top - near, width + 2 * near, height + 2 * near))
            return sum(area.contains(*cell) for cell in stays(game, name) if cell != walk[0])
        if re.match("go|use|keep", deed):
            return sum(mark.area.contains(*cell) for cell in walk) / len(walk)
    if "leave its spot" in deed:
        return any(away)
    if "moving sooner" in deed:
        return -away.index(True)
    if "about less" in deed:
        return -len(stays(game, name))
    if "back less" in deed:
        return len(set(walk)) - steps
    if "shorter way" in deed:
        return -steps
    if "the catch" in deed:
        end = game.picture(game.turns)
        gaps = {
            one.name: sum(map(abs, level.world.offset(end[one.name], end[quarry])))
            for one in level.learning_hunters
        }
        return game.outcome.hunters_won and gaps[name] == min(gaps.values())
    if "two sides" in deed:
        return any(is_between(level, board, quarry) for board in game.trace[: len(hunted)])
    if re.match("heads? for|makes? detours", deed):
        nearer = [
            dx * (px - x) + dy * (py - y) > 0
            for (x, y), (px, py), made in zip(walk, hunted, game.actions, strict=False)
            for dx, dy in [made.get(name, Action.STAY).step]
            if dx or dy
        ]
        return nearer.count(deed.startswith("head")) / len(walk)
    tactic = next(one for one in Tactic if DOING[one][:3] == deed[:3])
    orders = [order for (who, _), order in game.orders.items() if who == name]
    return sum(order.action is tactic for order in orders) / len(orders)


def is_between(level, board, quarry):
    offsets = [level.world.offset(board[quarry], board[h.name]) for h in level.learning_hunters]
    reach = 3 + max(len(one.shape.bodies[0]) for one in level.learning_hunters) ** 0.5
    near = [offset for offset in offsets if sum(map(abs, offset)) <= reach]
    return any(ax * bx + ay * by < 0 for (ax, ay), (bx, by) in combinations(near, 2))


def least_gap(level, game):
    return min(
        sum(map(abs, level.world.offset(board[one.name], board[other.name])))
        for board in game.trace
        for one in level.learning_hunters
        for other in level.opponents(one)
        if other.name in board
    )


def check(level, pair):
    before, now, line, _ = pair
    assert before.trace[0] == now.trace[0]
    merits = [(not g.outcome.prey_won, g.outcome.hunters_won, -g.turns) for g in (before, now)]
    if line.endswith("but no catch yet."):
        assert not now.outcome.hunters_won
        assert least_gap(level, now) <= least_gap(level, before) - 4
    else:
        assert merits[1] > merits[0], line
    if turns := re.search(r"in (\d+) turns\.$", line):
        assert int(turns[1]) == now.turns
    reason = re.sub(" instead of .*| more often$", "", line.rpartition(": ")[0])
    if reason.startswith("The team"):
        assert "no longer gets stuck" not in reason or (before.stuck_at, now.stuck_at).index(None)
        return
    who, deed = re.split(" (?:now sometimes|now|has learned to|have learned to) ", reason)
    named = [
        one.name
        for one in level.learning_hunters
        if who == "The hunters" or called(one.name).lower() in who.lower()
    ]
    gains = [figure(level, now, name, deed) > figure(level, before, name, deed) for name in named]
    assert gains, line
    # Where games vary, the game on show bears the line out for the hunter that changed most.
    assert (all if turns else any)(gains), line


@pytest.mark.parametrize(
    ("name", "generations"),
    [
        ("flush-it-out", 20),
        ("first-steps", 40),
        ("deep-den", 10),
        ("drive-and-ambush", 10),
        ("forklift", 12),
        ("round-the-wall", 10),
        ("sheepdogs", 10),
        ("the-pincer", 2),
        ("snail-shell", 5),
        *(
            pytest.param(name, generations, marks=pytest.mark.slow)
            for name, generations in [
                ("two-bridges", 80),
                ("drive-and-ambush", 60),
                ("night-watch", 3),
                ("four-on-one", 3),
                ("flush-it-out-anywhere", 4),
                ("round-the-wall-anywhere", 4),
                ("museum-heist", 3),
            ]
        ),
    ],
)
def test_each_breakthrough_of_a_shipped_scenario_shows_in_its_two_games(name, generations):
    scenario = shipped(name)
    found = breakthroughs(scenario, generations)
    assert found
    for pair in found:
        check(scenario.level, pair)


def test_doors_places_and_sides_are_named_once_each():
    level = build(hunter([0, 0]), prey([8, 8]), world=WORLD, places={"vault": [7, 4]}).level
    named = {mark.name: tuple(mark.area) for mark in landmarks(level)}
    assert named["the north door"] == (4, 1, 1, 1)
    assert named["the south door"] == (4, 7, 1, 1)
    assert next(iter(named)) == "the vault"
    assert len(named) == len(landmarks(level)) == 8


def test_a_hunter_that_goes_through_a_door_is_said_to_use_it():
    idle = build(hunter([2, 1], "Bo"), prey([7, 1], brain="still"), world=WORLD)
    pair = breakthrough(*trials(idle, with_play(idle, Bo="5 E")))
    assert pair.line == "Bo has learned to use the north door: caught in 5 turns."


def test_a_change_of_tactic_is_named_with_the_one_that_it_replaces():
    wise = {"senses": ["paths"], "tactics": ["chase", "keep-away"]}
    scenario = build(hunter([0, 4], "Rush", **wise), prey([3, 4], brain="still"), world=WORLD)
    shy, bold = (with_rules(scenario, Rush=one) for one in (Tactic.KEEP_AWAY, Tactic.CHASE))
    assert breakthrough(*trials(shy, bold)).line.startswith(
        "Rush now chases instead of keeping away: caught in"
    )
    assert breakthrough(*trials(bold, shy)) is None
    assert first_and_now(*trials(bold, shy)).line == "The first try did better."
    assert first_and_now(*trials(shy, shy)).line == "Learning has not found a way yet."


def test_a_team_that_is_no_better_is_no_breakthrough_and_the_comparison_says_so():
    scenario = shipped("four-ghosts")
    games, team = progress_games(scenario, 1), opening_team(RunPlan(scenario, 1))
    first, same = TeamTrial(scenario, team, games), TeamTrial(scenario, team, games)
    assert breakthrough(first, same) is None
    pair = first_and_now(first, same)
    assert (pair.line, pair.before) == ("The first try was about as good.", pair.now)
    assert f"{first.score.mean_turns:.0f}" in pair.figures or str(first.score.wins) in pair.figures


@pytest.mark.parametrize(("turns", "is_told"), [(20, True), (4, False)])
def test_a_prey_that_sets_off_at_once_has_not_been_flushed_out(turns, is_told):
    flushes, leaves_be = Habit(HabitKind.FLUSHES), Habit(HabitKind.LEAVES_BE)
    old = {flushes: np.zeros(1), leaves_be: np.array([70.0])}
    new = {flushes: np.ones(1), leaves_be: np.array([float(turns)])}
    assert [change.habit for change in habit_changes(old, new)] == [flushes] * is_told
