import pytest

from tests.mazes import PILLARS, WISE
from tests.scenarios import build, hunter, prey
from xolemas.session.document import Document
from xolemas.session.editing.level_edits import painted, resized
from xolemas.session.editing.patrol_edits import edit_patrol, with_patrol
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Contact, Facing, Tactic, Team
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.patrol_rules import with_patrol_rule
from xolemas_core.model.patrols import is_closed, patrol_legs, patrol_points

FIELD = {"width": 21, "height": 17}


def _guarded(world, start=(1, 1), coaching=(), **more):
    guard = hunter(list(start), "guard", **WISE | more)
    return build(guard, prey([20, 16], brain="still"), world=world, coaching=coaching, turns=150)


def _loop(scenario, corners):
    floor = AgentWalkMap(scenario, "guard", Facing.N)
    return floor, [corners[0], *(cell for leg in patrol_legs(floor, corners) for cell in leg[1:])]


@pytest.mark.parametrize(
    ("world", "actions", "corners", "most"),
    [
        (FIELD, "4-way", [(1, 1), (12, 1), (12, 9), (1, 9)], 4),
        (FIELD, "4-way", [(5, 1), (12, 1), (12, 9), (1, 9), (1, 1)], 4),
        (FIELD, "8-way", [(8, 1), (14, 7), (8, 13), (2, 7)], 4),
        (FIELD, "8-way", [(1, 1), (5, 1), (6, 2), (7, 1), (12, 1), (12, 9), (1, 9)], 4),
        ({"map": PILLARS}, "4-way", [(1, 1), (9, 1), (9, 5), (15, 5), (15, 12), (1, 12)], 6),
        (FIELD | {"edges": "wrap"}, "4-way", [(1, 1), (8, 1), (15, 1)], 4),
    ],
)
def test_a_guard_walks_the_drawn_loop_by_few_points(world, actions, corners, most):
    scenario = _guarded(world, corners[0], actions=actions)
    floor, drawn = _loop(scenario, corners)
    assert is_closed(scenario.world, drawn)
    points = patrol_points(floor, drawn)
    assert len(points) <= most
    game = play(with_patrol_rule(with_patrol(scenario, "guard", points), "guard"), Team())
    walked = {board["guard"][:2] for board in game.trace}
    for cells, others in ((walked, drawn), (drawn, walked)):
        assert all(any(max(abs(x - a), abs(y - b)) <= 1 for a, b in others) for x, y in cells)


def test_a_route_that_ends_elsewhere_or_hardly_leaves_is_not_closed():
    world = _guarded(FIELD).world
    assert not is_closed(world, [(x, 1) for x in range(12)])
    assert not is_closed(world, [(1, 1), (2, 1), (2, 2), (1, 2)])


def _rules(coaching, **more):
    coaching = [{"agent": "guard", "when": when, "action": action} for when, action in coaching]
    document = Document(_guarded(FIELD, coaching=coaching, **more))
    edit_patrol(document, "guard", [(1, 1), (5, 5)])
    edit_patrol(document, "guard", [(1, 1), (5, 6)], is_drawn=True)
    return [(set(rule.when.contact), rule.actions) for rule in document.scenario.coaching.rules]


def test_the_rule_of_a_patrol_can_apply_and_leaves_the_others_able_to():
    near, always, unknown = ({"steps": [0, 3]}, "chase"), ({}, "chase"), {Contact.UNKNOWN}
    chase, patrol = (Tactic.CHASE,), (Tactic.PATROL,)
    assert _rules([near], tactics=["chase"]) == [(set(), chase), (set(), patrol)]
    assert _rules([near], sight=4) == [(set(), chase), (unknown, patrol)]
    assert _rules([always], sight=4) == [(unknown, patrol), (set(), chase)]
    moody = [({"mood": "calm"}, "chase"), ({"mood": "cross"}, "chase")]
    assert _rules(moody, sight=4, moods=["calm", "cross"])[1] == (unknown, patrol)
    assert _rules([always]) == [(set(), patrol), (set(), chase)]
    lost = {"contact": "unknown"}, "chase"
    assert _rules([lost], sight=4) == [(unknown, chase), (unknown, patrol)]


def test_a_patrol_leaves_an_always_rule_as_it_is_and_opens_its_own():
    document = Document(
        _guarded(FIELD, coaching=[{"agent": "guard", "when": {}, "action": "chase"}])
    )
    (always,) = document.scenario.coaching.rules
    words = edit_patrol(document, "guard", [(1, 1), (18, 12)], is_drawn=True)
    assert words.endswith("When the prey is 9 steps or more away: patrol")
    assert document.scenario.coaching.rules == (document.state.rule, always)
    game = play(document.scenario, Team())
    assert game.orders["guard", 0].action is Tactic.PATROL
    assert game.outcome.hunters_won


def test_the_last_point_takes_its_rule_along_in_one_step_of_undo():
    document = Document(_guarded(FIELD))
    edit_patrol(document, "guard", [(3, 3)])
    before = document.scenario
    assert "1 rule of guard" in edit_patrol(document, "guard", [])
    assert not document.scenario.coaching.rules
    document.undo_stack.undo()
    assert document.scenario == before


def test_walls_keep_off_the_points_and_a_smaller_board_draws_them_in():
    scenario = _guarded(FIELD, patrol=[[1, 3], [15, 3], [18, 3], [4, 8]])
    assert painted(scenario, [(3, range(21))], True).world.terrain[3] == "#.#############.##.##"
    assert resized(scenario, 10, 10).agent("guard").patrol == ((1, 3), (9, 3), (4, 8))
