"""Proposing, placing, changing and explaining rules, without a window."""

import itertools
import random
from dataclasses import replace

import pytest

from tests.scenarios import shipped
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.level_edits import with_agent_changed
from xolemas.session.editing.order_giving import given
from xolemas.session.editing.repertoire import possible_orders
from xolemas.session.editing.rule_edits import with_new_rule, with_rule
from xolemas.session.editing.rule_options import (
    action_chips,
    condition_chips,
    effect_chips,
    new_choices,
    new_conditions,
    new_effects,
)
from xolemas.session.editing.scenario_merging import differences, merged
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.game.playing_teams import play
from xolemas_core.model import (
    MAZE_SENSES,
    Area,
    Awareness,
    Brain,
    Conditions,
    Contact,
    ItemGroup,
    Order,
    Pose,
    PreyObjective,
    Rule,
    Sap,
    Tactic,
    Team,
    Zone,
)
from xolemas_core.model.rule_coverage import covering_rules
from xolemas_core.model.rule_wording import rule_sentences
from xolemas_core.study.explanations import explain


def blank(**traits):
    """Rush is at [1, 1] and the muncher four steps to the east."""
    scenario = shipped("four-ghosts").with_coaching(rules=())
    agents = (replace(scenario.agents[0], **traits), *scenario.agents[1:])
    return EditorState.of(scenario.with_level(agents=agents)).with_piece("muncher", Pose(5, 1))


def with_objectives(state):
    zones, items = (Zone("den", Area(1, 1, 2, 1)),), (ItemGroup("gem", ((3, 1), (4, 1))),)
    scenario = state.scenario.with_level(zones=zones, items=items, prey_wins=PreyObjective("all"))
    return replace(state, scenario=scenario)


def sentences(state):
    return rule_sentences(state.scenario.level, state.rules)


def rule(action=Tactic.CHASE, **when):
    return Rule("Rush", Conditions(**when), (action,))


@pytest.mark.parametrize(
    ("traits", "prey", "tactic", "opening"),
    [
        ({}, (5, 1), "chase", "When the muncher is within 4 steps"),
        ({}, (11, 5), "chase", "Always"),
        ({}, (11, 5), "keep-away", "Always"),
        ({}, (5, 1), "keep-away", "When the muncher is within 4 steps"),
        ({}, (5, 1), "spread-out", "When a teammate is within 8 steps"),
        ({"sight": 6}, (5, 1), "chase", "When it sees the muncher"),
        ({"sight": 6}, (11, 5), "chase", "When it knows where the muncher is or was"),
        ({"sight": 6}, (11, 5), "search", "When it has lost sight of the muncher"),
        ({"sight": 6}, (11, 5), "wait", "Always"),
        ({"moods": ("lazy", "keen")}, (11, 5), "wait", "Always"),
    ],
)
def test_conditions_are_proposed_from_the_picture(traits, prey, tactic, opening):
    state = blank(**traits).with_piece("muncher", Pose(*prey))
    (sentence,) = sentences(given(state, "Rush", Order(Tactic(tactic))).state)
    assert sentence.partition(":")[0] == opening


@pytest.mark.parametrize(
    ("signal", "opening"),
    [
        ("", "When the muncher is within 5 steps"),
        ("power", "When an apple was taken in the last 9 turns"),
    ],
)
def test_keeping_away_from_a_far_quarry_gets_a_condition_of_some_use(signal, opening):
    state = with_new_rule(blank(), rule())
    apples = ItemGroup("apple", ((3, 1), (4, 1)), signal, 9 if signal else None)
    state = replace(state, scenario=state.scenario.with_level(items=(apples,)))
    state = state.sketching(state.picture).with_piece("muncher", Pose(11, 5))
    drawn = given(state, "Rush", Order(Tactic.KEEP_AWAY)).state
    assert sentences(drawn) == [f"{opening}: keep away", "Otherwise: chase"]


def test_only_a_mood_that_was_set_is_a_condition():
    state = blank(moods=("lazy", "keen"), sight=6)
    for mood, wanted in (("", ""), ("lazy", ""), ("keen", "keen")):
        drawn = given(state.with_awareness(Awareness(mood=mood)), "Rush", Order(Tactic.CHASE))
        assert drawn.state.rule.when.mood == wanted


def test_a_chip_shows_a_distance_only_if_it_holds():
    level, alone = blank().scenario.level, rule(Tactic.AMBUSH)
    choice = alone.with_actions((Tactic.AMBUSH, Tactic.HOLD, Tactic.CHASE))
    assert action_chips(level, alone)[0].text == "ambush 4 steps ahead"
    chips = action_chips(level, choice)
    assert [chip.text for chip in chips] == [
        "ambush, distance as it learns",
        "hold, distance as it learns",
        "chase",
    ]
    fixed = next(one.rule for one in chips[0].options if one.text == "ambush 4 steps ahead")
    chip = action_chips(level, fixed)[0]
    assert (fixed.distance, chip.text) == (4, "ambush 4 steps ahead")
    assert next(one.rule for one in chip.options if one.text == "as it learns") == choice


def test_a_signal_that_is_heard_in_the_picture_is_a_condition():
    state = with_new_rule(blank(), replace(rule(), agent="Lurk", signal="now")).with_agent("Rush")
    state = state.with_awareness(Awareness(heard=frozenset({"now"})))
    assert given(state, "Rush", Order(Tactic.WAIT)).state.rule.when.heard == {"now"}


def test_a_second_rule_on_the_same_board_is_for_all_else():
    state = given(blank(), "Rush", Order(Tactic.KEEP_AWAY)).state
    state = given(state.sketching(state.picture), "Rush", Order(Tactic.CHASE)).state
    assert sentences(state) == ["When the muncher is within 4 steps: keep away", "Otherwise: chase"]


def test_a_new_rule_goes_as_late_as_it_can_apply():
    state = blank()
    for steps in (None, (0, 8), (0, 3), (9, 12)):
        state = with_new_rule(state, rule(steps=steps))
    assert [one.when.steps for one in state.rules] == [(0, 3), (0, 8), (9, 12), None]


def test_every_tactic_can_be_given_and_saved():
    state = with_objectives(blank(patrol=((1, 3),)))
    state = replace(
        state, scenario=state.scenario.with_level(places=shipped("arcade").level.places[:1])
    )
    orders = possible_orders(state.scenario.level, state.scenario.agent("Rush"))
    for order in (order for order in orders if isinstance(order.action, Tactic)):
        state = given(state, "Rush", order).state
        assert order in state.rule.orders
        assert state.scenario.level.allows_rule(state.rule)
    assert set(Tactic) - set(state.scenario.agent("Rush").tactics) == {Tactic.ADVANCE}
    learner = {"brain": Brain.LEARN, "senses": MAZE_SENSES, "tactics": (Tactic.KEEP_AWAY,)}
    scenario = with_agent_changed(state.scenario, state.scenario.agent("muncher"), **learner)
    state = given(replace(state, scenario=scenario), "muncher", Order(Tactic.ADVANCE)).state
    assert state.scenario.level.allows_rule(state.rule)
    assert parse_scenario(scenario_text(state.scenario)) == state.scenario


def test_the_chips_reach_every_condition_and_only_rules_that_can_be_saved():
    state = with_new_rule(with_objectives(blank(sight=5)), rule())
    rng, reached = random.Random(1), set()
    for step in range(300):
        parts = state.scenario.level, state.rule
        chips = condition_chips(*parts) + action_chips(*parts) + effect_chips(*parts)
        menus = [new_conditions(*parts)] * 3 + [new_choices(*parts), new_effects(*parts)]
        choices = [[option.rule for option in menu] for menu in menus + [c.options for c in chips]]
        choices += [[chip.without] for chip in chips if chip.without]
        state = with_rule(state, rng.choice(rng.choice([some for some in choices if some])))
        reached |= {
            k for k, v in state.rule.when._asdict().items() if v != getattr(Conditions(), k)
        }
        assert state.scenario.level.allows_rule(state.rule)
        if step % 20 == 0:
            assert parse_scenario(scenario_text(state.scenario)) == state.scenario
    assert reached == set(Conditions._fields)


def holds(when, contact, steps, is_heard):
    is_in_range = not when.steps or (
        contact is not Contact.UNKNOWN and when.steps[0] <= steps <= when.steps[1]
    )
    return contact in (when.contact or Contact) and is_in_range and (is_heard or not when.heard)


def test_a_rule_is_said_to_be_covered_exactly_when_no_situation_is_left_to_it():
    state = with_new_rule(blank(sight=5), rule(heard=frozenset({"now"})))
    rng, together = random.Random(2), 0
    situations = list(itertools.product(Contact, [*range(8), 999], (False, True)))
    for _ in range(1500):
        *earlier, last = (
            rule(
                contact=frozenset(rng.sample(list(Contact), rng.randrange(3))),
                steps=rng.choice([None, tuple(sorted(rng.choices([*range(6), 999], k=2)))]),
                heard=frozenset({"now"} if rng.random() < 0.2 else ()),
            )
            for _ in range(5)
        )
        places = covering_rules(state.scenario.level, earlier, last)
        named = earlier if places is None else [earlier[place] for place in places]
        is_free = any(
            holds(last.when, *one) and not any(holds(other.when, *one) for other in named)
            for one in situations
        )
        assert is_free == (places is None)
        together += len(places or ()) > 1
    assert together > 20


@pytest.mark.parametrize(
    ("earlier", "last", "places"),
    [
        ([{"nearest": True}, {"nearest": False}], {}, (0, 1)),
        ([{"mood": "lazy"}, {"steps": (0, 2)}, {"mood": "keen"}], {}, (0, 2)),
        ([{"surrounded": 5}], {"surrounded": 3}, (0,)),
        ([{"surrounded": 3}], {"surrounded": 5}, None),
        ([{"mate_steps": (0, 4)}, {"mate_steps": (5, 999)}], {}, (0, 1)),
        ([{"mood_turns": (0, 4)}, {"mood_turns": (6, 999)}], {}, None),
        ([], {"contact": frozenset({Contact.UNKNOWN})}, ()),
    ],
)
def test_coverage_knows_each_kind_of_condition(earlier, last, places):
    level = blank(moods=("lazy", "keen")).scenario.level
    assert covering_rules(level, [rule(**when) for when in earlier], rule(**last)) == places


def test_a_reason_gives_the_turns_in_a_mood_and_the_sap_that_chose_among_the_actions():
    state = blank(moods=("lazy", "keen"))
    rules = (
        replace(rule(Tactic.WAIT, mood="lazy", mood_turns=(2, 9)), become="keen"),
        replace(rule(mood="keen", mood_turns=(1, 9)), actions=(Tactic.CHASE, Tactic.CUT_OFF)),
    )
    scenario = state.scenario.with_coaching(rules=rules)
    far = state.picture | {"muncher": Pose(11, 5)}
    team = Team((Sap("Rush", far, Tactic.WAIT), Sap("Rush", state.picture, Tactic.CUT_OFF)))
    reasons = explain(scenario, team, play(scenario, team, 1, far), "Rush")
    assert [reasons[turn].rule and reasons[turn].rule.number for turn in range(5)] == [
        *(None, None, 1, None, 2)
    ]
    assert reasons[2].winner is None
    assert reasons[2].rule.facts == ("it is lazy", "its mood has lasted 2 to 9 turns (now 2)")
    assert reasons[4].rule.facts[1].endswith("(now 1)")
    assert (reasons[4].winner.title, reasons[4].runner_up) == ("hint 2", None)


def test_a_rule_is_an_unsaved_change_that_joins_a_change_of_the_file():
    base = blank().scenario
    mine = with_new_rule(blank(), rule()).scenario
    assert differences(base, mine) == "coaching"
    assert merged(base, mine, base.with_level(turns=50)) == mine.with_level(turns=50)
