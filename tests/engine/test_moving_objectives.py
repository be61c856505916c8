"""Coaching that speaks of zones and items: on other levels, and read from routes."""

import pytest

from tests.scenarios import build, hunter, prey
from xolemas_core.coaching.copying_agents import with_agents_of
from xolemas_core.coaching.level_transfer import transplanted
from xolemas_core.coaching.route_fitting import fit_play
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.files.team import parse_team, team_text, with_home_map
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Action, DrawnPlay, FrozenMap, Order, Sap, Tactic, Team, World
from xolemas_core.model.team_fit import team_notes

GUARD = {"senses": ["paths", "signals"], "tactics": ["chase", "guard", "herd"]}
BOARD = {"guard": [0, 0], "thief": [8, 5]}
GEM = {"kind": "gem", "at": [[3, 0]], "signal": "alarm"}


def heist(*coaching, **more):
    return build(
        hunter([0, 0], "guard", **GUARD),
        prey([8, 5], "thief", brain="still"),
        zones=[{"name": "exit", "area": [0, 5, 1, 1]}, {"name": "hall", "area": [3, 2, 3, 2]}],
        items=[GEM],
        prey_wins={"collect": "all", "reach": "exit"},
        coaching=[{"agent": "guard", **entry} for entry in coaching],
        **more,
    )


def test_a_copy_keeps_what_it_can_and_says_what_is_lost():
    source = heist(
        {"when": {"heard": ["alarm"]}, "action": "chase"},
        {"when": {"quarry_in": "hall"}, "action": ["chase", "guard"], "target": "gem"},
        {"when": {}, "action": "guard", "target": "exit"},
        {"board": BOARD, "action": "guard", "target": "gem"},
        {"board": BOARD, "action": "chase"},
    )
    target = build(
        hunter([0, 0], "guard"),
        prey([17, 11], "thief"),
        world={"width": 18, "height": 12},
        zones=[{"name": "door", "area": [9, 0, 1, 1]}],
        prey_wins={"reach": "door"},
    )
    copied, losses, notes = with_agents_of(source, target)
    assert [(rule.actions, rule.target) for rule in copied.coaching.rules] == [
        ((Tactic.CHASE,), ""),
        ((Tactic.GUARD,), "door"),
    ]
    assert [sap.action for sap in copied.coaching.saps] == [Tactic.CHASE]
    assert copied.level.zones_by_name["hall"].area == (6, 4, 6, 4)
    assert losses == [
        "1 hint of guard",
        "the choice to guard in a rule of guard",
        "1 rule of guard",
    ]
    assert notes == ["The zone “hall” was stretched to this level: check where it lies."]
    assert play(parse_scenario(scenario_text(copied))).trace == play(copied).trace


def test_a_team_comes_from_a_level_too_small_for_these_zones_and_items():
    scenario = heist()
    home = build(hunter([0, 0], "guard"), prey([1, 1], "thief")).level.start
    team = Team((Sap("guard", home, Tactic.GUARD, target="gem"),), home=World(2, 2))
    (moved,) = transplanted(scenario, team).saps
    assert moved.order == team.saps[0].order
    assert not scenario.level.misfit(moved.picture)


@pytest.mark.parametrize(
    ("route", "more", "order"),
    [
        ([Action.E] * 3, {}, Order(Tactic.GUARD, target="gem")),
        ([Action.S] * 5, {}, Order(Tactic.GUARD, target="exit")),
        ([Action.SE] * 5, {}, Order(Tactic.CHASE)),
        ([Action.SE] * 5, {"goal": "herd", "pen": "hall"}, Order(Tactic.HERD, target="hall")),
    ],
)
def test_a_route_is_read_as_play_for_the_objective(route, more, order):
    scenario = heist(**more)
    drawn = DrawnPlay("play", scenario.level.start, FrozenMap({"guard": tuple(route)}))
    assert {sap.order for sap in fit_play(scenario, drawn)} == {order}


def test_a_team_says_what_it_has_learned_that_another_level_has_no_use_for():
    home = heist()
    learned = (Tactic.GUARD, "gem"), (Tactic.CHASE, "")
    saps = (Sap("guard", home.level.start, a, target=t, coached=False) for a, t in learned)
    text = team_text(with_home_map(Team(tuple(saps)), home))
    other = build(hunter([0, 0], "guard", **GUARD), prey([8, 5], "thief"))
    team = transplanted(other, parse_team(text, other))
    assert [sap.action for sap in team.saps] == [Tactic.CHASE]
    assert "without 1 learned card about zones, items" in " ".join(team_notes(other, team))
