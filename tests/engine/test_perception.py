"""Cones, hearing, telling, and sight between walls."""

import random

import pytest

from tests.mazes import WISE, floor_of, scattered
from tests.scenarios import build, hunter, prey
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Action, Contact, Pose, Team
from xolemas_core.model.rule_from_picture import has_clear_line

FIELD = {"width": 13, "height": 13}


def contacts(game, name="hunter"):
    return [belief.awareness.contact for belief in game.beliefs[name]]


def notices(cell, world=FIELD, start=(6, 6, "E"), **traits):
    guard = hunter(list(start), **WISE, sight=5, **traits)
    game = play(build(guard, prey(list(cell), brain="still"), world=world, turns=1))
    return contacts(game) == [Contact.SEEN]


@pytest.mark.parametrize(
    ("arc", "seen", "unseen"),
    [(90, (9, 3), (8, 3)), (180, (6, 2), (5, 2)), (270, (4, 4), (3, 4)), (10, (11, 6), (10, 5))],
)
def test_a_cone_includes_its_edges_and_begins_along_the_facing(arc, seen, unseen):
    assert notices(seen, sight_arc=arc)
    assert not notices(unseen, sight_arc=arc)


def test_a_cone_turns_with_each_step_and_each_turn_on_the_spot():
    def headings(action):
        guard = hunter([6, 6], sight=3, sight_arc=90, actions=["SW", "right"])
        rule = {"agent": "hunter", "when": {}, "action": action}
        game = play(
            build(guard, prey([12, 0], brain="still"), world=FIELD, coaching=[rule], turns=3)
        )
        return [belief.heading for belief in game.beliefs["hunter"]]

    assert headings("SW") == [Action.N, Action.SW, Action.SW]
    assert headings("right") == [Action.N, Action.E, Action.S]


def test_hearing_goes_by_steps_whatever_the_agent_faces():
    walled = {"map": ".....\n.#...\n....."}
    assert notices((4, 6), sight_arc=60, hearing=2)
    assert not notices((4, 5), sight_arc=60, hearing=2)
    assert not notices((0, 1), walled, (2, 1, "W"), hearing=3)
    assert notices((0, 1), walled, (2, 1, "W"), hearing=4)


@pytest.mark.parametrize("cell", [(2, 2), (3, 3)])
def test_nobody_sees_between_two_walls_that_touch_at_a_corner(cell):
    assert not notices(cell, {"map": "....\n..#.\n.#..\n...."}, (1, 1))
    assert notices(cell, {"map": "....\n..#.\n....\n...."}, (1, 1))


@pytest.mark.parametrize("seed", range(4))
def test_sight_is_mutual_and_a_picture_is_read_as_the_engine_sees(seed):
    rows = scattered(seed, 9, 7, 0.25)
    floor = [tuple(cell) for cell in floor_of(rows)]
    world = {"map": rows, "edges": random.Random(seed).choice(["walls", "wrap"])}
    scenario = build(hunter(list(floor[0]), sight=20), prey(list(floor[1])), world=world)
    probe = DecisionProbe(scenario, Team(), "hunter")
    views = {cell: probe.visible(cell) for cell in floor}
    for own in floor:
        for other in floor:
            is_seen = views[own][other[::-1]]
            assert is_seen == views[other][own[::-1]]
            assert is_seen == has_clear_line(scenario, Pose(*own), Pose(*other))


@pytest.mark.parametrize("tells", [True, False])
def test_an_alarm_says_where_only_if_its_raiser_tells(tells):
    lookout = hunter([27, 0], "lookout", **WISE, sight=3, signals=["alarm"], tells=tells)
    scenario = build(
        lookout,
        hunter([0, 1], **WISE, sight=1),
        prey([29, 1], brain="still"),
        world={"width": 30, "height": 2},
        coaching=[
            {
                "agent": "lookout",
                "when": {"mood_turns": [0, 0]},
                "action": "wait",
                "signal": "alarm",
            },
            {"agent": "hunter", "when": {"contact": ["seen", "remembered"]}, "action": "chase"},
        ],
        turns=40,
    )
    game = play(scenario)
    assert game.turns == (30 if tells else 40)
    assert contacts(game)[1] is (Contact.REMEMBERED if tells else Contact.UNKNOWN)
