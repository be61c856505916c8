"""The brain `seek`, the tactic `herd`, and learning that follows the objective."""

from dataclasses import replace

import pytest

from tests.mazes import WISE
from tests.objectives import all_obey, heist, pasture
from tests.runs import learned
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.files.shipped_scenarios import GAMES
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.learn.learner import resume_learner
from xolemas_core.model import Action, Settings, Tactic, Team

RING = """
...........
.#########.
.#########.
...........
"""


def thief(start, **more):
    return prey(start, "thief", brain="seek", actions="4-way", **more)


def gem_at(x, y):
    return {"items": [{"kind": "gem", "at": [[x, y]]}], "prey_wins": {"collect": "all"}}


@pytest.mark.parametrize("seed", range(3))
def test_seek_gets_past_guards_that_stand_still(seed):
    scenario = heist(seed)
    assert evaluate(scenario, all_obey(scenario, Tactic.WAIT), 100).prey_rate >= 0.9


@pytest.mark.parametrize("sight", [{}, {"sight": 2}])
def test_seek_goes_the_long_way_round_a_guard_and_does_not_forget_it(sight):
    guard = hunter([4, 0], brain="still")
    scenario = build(guard, thief([0, 0], **sight), world={"map": RING}, **gem_at(6, 0))
    assert evaluate(scenario, games=20).prey_rate == 1


def test_seek_waits_for_a_guard_to_pass():
    crossing = "\n".join("." * 11 if y == 6 else "#####.#####" for y in range(13))
    guard = hunter([5, 1], patrol=[[5, 12], [5, 0]], sight=1, **WISE)
    coaching = [{"agent": "hunter", "when": {}, "action": "patrol"}]
    scenario = build(
        guard, thief([0, 6]), world={"map": crossing}, coaching=coaching, **gem_at(10, 6)
    )
    games = [play(scenario, seed=seed) for seed in range(10)]
    assert all(game.outcome.prey_won for game in games)
    assert all(
        {"thief": Action.STAY}.items() <= {m for made in game.actions for m in made.items()}
        for game in games
    )


def test_seek_varies_its_way_between_games():
    field = {"width": 14, "height": 12}
    scenario = build(hunter([13, 0], brain="still"), thief([0, 0]), world=field, **gem_at(9, 11))
    ways = {tuple(board["thief"] for board in play(scenario, seed=n).trace) for n in range(10)}
    assert len(ways) >= 8


def test_seek_keeps_out_of_the_pen_and_takes_the_item_that_it_starts_on():
    scenario = build(
        hunter([8, 5], brain="still"),
        thief([0, 1]),
        zones=[{"name": "pen", "area": [2, 0, 3, 4]}],
        items=[{"kind": "clover", "at": [[0, 1], [7, 1]]}],
        goal="herd",
        pen="pen",
        prey_wins={"collect": "all"},
    )
    assert evaluate(scenario, games=20).prey_rate == 1


@pytest.mark.parametrize("actions", ["4-way", "8-way"])
@pytest.mark.parametrize("seed", range(2))
def test_two_dogs_that_herd_pen_a_sheep(seed, actions):
    scenario = pasture(seed, {"actions": actions}, actions=actions)
    assert evaluate(scenario, all_obey(scenario, Tactic.HERD, "pen"), 60).rate >= 0.95


def test_a_dog_gets_round_a_sheep_that_is_farther_from_the_pen():
    scenario = build(
        hunter([4, 7], "dog", **WISE),
        prey([12, 7], "sheep", sight=3, speed=60),
        world={"width": 21, "height": 15},
        zones=[{"name": "pen", "area": [1, 6, 2, 3]}],
        coaching=[{"agent": "dog", "when": {}, "action": "herd", "target": "pen"}],
        goal="herd",
        pen="pen",
    )
    game = play(scenario)
    assert game.outcome.hunters_won
    first_move = next(board for board in game.trace if board["sheep"] != game.trace[0]["sheep"])
    assert first_move["dog"].x >= 12


def test_guards_learn_to_stop_a_theft_that_chasing_does_not():
    scenario = replace(heist(0), settings=Settings(population=10))
    assert evaluate(scenario, all_obey(scenario, Tactic.CHASE), 60).prey_rate > 0.6
    assert evaluate(scenario, learned(scenario, 1).best_team(), 60).prey_rate <= 0.25


@pytest.mark.parametrize("learner", ["guided", "paper"])
def test_a_dog_without_tactics_learns_to_pen(learner):
    scenario = build(
        hunter([1, 1], "dog"),
        prey([5, 4], "sheep", sight=2, takes=2),
        world={"width": 11, "height": 9},
        zones=[{"name": "pen", "area": [1, 5, 2, 2]}],
        learning={"learner": learner},
        goal="herd",
        pen="pen",
        turns=60,
    )
    team = learned(scenario, 200, keep_going=False).best_team()
    assert play(scenario, team).outcome.hunters_won


@pytest.mark.parametrize("senses", [{"actions": "4-way"}, WISE], ids=["steps", "tactics"])
def test_a_prey_that_learns_goes_for_its_goal(senses):
    scenario = build(
        hunter([5, 3], brain="still"),
        prey([0, 0], brain="learn", **senses),
        world={"width": 10, "height": 7},
        zones=[{"name": "exit", "area": [0, 6, 1, 1]}],
        items=[{"kind": "gem", "at": [[8, 1], [8, 5]]}],
        prey_wins={"collect": "all", "reach": "exit"},
        turns=80,
    )
    learner = learned(scenario, 200, keep_going=False)
    assert learner.has_succeeded
    assert play(scenario, learner.best_team()).outcome.prey_won


def test_a_checkpoint_follows_a_renamed_zone_and_names_a_moved_one():
    scenario = replace(pasture(0), settings=Settings(population=2, games=2))
    checkpoint, (pen,) = learned(scenario, 1).checkpoint(), scenario.level.zones
    renamed = scenario.with_level(zones=(replace(pen, name="fold"),), pen="fold")
    carried = checkpoint.renamed_as(renamed)
    assert not carried.difference(renamed)
    assert "fold" in {sap.target for sap in resume_learner(carried).best_team().saps}
    moved = scenario.with_level(zones=(replace(pen, area=pen.area._replace(x=1)),))
    assert checkpoint.difference(moved) == "zones"


def test_a_game_costs_the_hunters_more_the_further_the_prey_get():
    def cost(guard, actions):
        scenario = build(
            hunter([guard, 0], brain="still"),
            prey([1, 0], brain="straight", actions=actions),
            world={"width": 9, "height": 1},
            items=[{"kind": "gem", "at": [[3, 0], [6, 0]]}],
            prey_wins={"collect": "all"},
        )
        packed = PackedScenario(scenario, Team())
        return packed.results(packed.games(0, 1))[0]["cost"]

    caught_early, caught_late = cost(2, ["E"]), cost(5, ["E"])
    assert caught_early < caught_late < cost(8, ["W"]) < cost(8, ["E"])


@pytest.mark.parametrize("name", GAMES)
def test_each_shipped_game_can_be_won_and_lost(name):
    scenario = shipped(name)
    assert ". Try " in scenario.about
    score = evaluate(scenario, games=40)
    assert 0.2 <= score.prey_rate <= 0.85
    assert score.wins > 0
