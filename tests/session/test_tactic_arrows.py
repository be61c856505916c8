from dataclasses import replace

import pytest

from xolemas.session.rule_scenes import rule_scene
from xolemas.session.scene import Scene
from xolemas_core.model import (
    Agent,
    Awareness,
    Brain,
    Conditions,
    Contact,
    Level,
    Order,
    Place,
    Pose,
    Role,
    Rule,
    Scenario,
    Tactic,
    World,
)
from xolemas_core.model.catalogue import ArrowShape, TacticSubject

_WHERE = {
    TacticSubject.QUARRY: (7, 7),
    TacticSubject.TEAMMATE: (2, 1),
    TacticSubject.PLACE: (4, 0),
    TacticSubject.TARGET_AGENT: (2, 1),
    TacticSubject.ANY_TARGET: (2, 1),
    TacticSubject.TARGET_ZONE: (7, 7),  # round the prey, from where a second arrow leads on
}
_ONE = Agent("one", Role.HUNTER, Brain.LEARN, Pose(0, 0), tactics=tuple(Tactic), sight=3)


def _scenario(one=_ONE):
    others = (
        Agent("two", Role.HUNTER, Brain.LEARN, Pose(2, 1)),
        Agent("prey", Role.PREY, Brain.FLEE, Pose(7, 7)),
    )
    return Scenario(Level(World(9, 9), (one, *others), places=(Place("door", (4, 0)),)))


def _arrow(order, one=_ONE):
    scenario = _scenario(one)
    (arrow,) = Scene.of(scenario, scenario.level.start).with_order("one", order).arrows
    return arrow


@pytest.mark.parametrize("tactic", Tactic)
def test_a_tactics_arrow_points_at_the_subject_in_its_catalogue_row(tactic):
    (order,) = Rule("one", Conditions(), (tactic,), place="door", target="two").orders
    arrow = _arrow(order)
    assert (arrow.target, arrow.shape) == (_WHERE.get(tactic.subject), tactic.arrow)


def test_guarding_a_place_points_at_the_place():
    assert _arrow(Order(Tactic.GUARD, target="door")).target == (4, 0)


def test_a_patrol_points_at_its_nearest_other_point():
    arrow = _arrow(Order(Tactic.PATROL), replace(_ONE, patrol=((0, 0), (8, 8), (0, 5))))
    assert (arrow.target, arrow.shape) == ((0, 5), ArrowShape.TOWARDS)


def test_a_rule_shows_all_its_orders_and_a_search_points_at_the_remembered_quarry():
    actions = Tactic.SEARCH, Tactic.SPREAD_OUT
    lost = Conditions(contact=frozenset({Contact.REMEMBERED}))
    rule = Rule("one", lost, actions, awareness=Awareness(Contact.REMEMBERED))
    scenario = _scenario()
    arrows = rule_scene(scenario, rule, scenario.level.start).arrows
    assert [(a.action, a.target) for a in arrows] == [(actions[0], (7, 7)), (actions[1], (2, 1))]
