"""Editing items, zones, slow ground and the goal, without a window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetrics

from tests.scenarios import build, hunter, prey, text_of
from xolemas.board.camera import Camera
from xolemas.board.tools.tactic_tags import tag_groups
from xolemas.session.editing import item_edits as items
from xolemas.session.editing import zone_edits as zones
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.goal_options import afterwards_options, hunters_options, prey_options
from xolemas.session.editing.level_advice import level_advice
from xolemas.session.editing.level_edits import painted, region, resized, revised, with_slowness
from xolemas.session.editing.order_giving import given
from xolemas.session.editing.repertoire import possible_orders
from xolemas.session.editing.rule_edits import with_rule
from xolemas.session.editing.rule_options import condition_chips, new_conditions
from xolemas.session.editing.scenario_merging import differences, merged
from xolemas.session.scene import Scene
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import commented_text, scenario_text
from xolemas_core.levels.reach import prey_reach
from xolemas_core.model import (
    Area,
    Awareness,
    Brain,
    Conditions,
    Goal,
    InputError,
    ItemGroup,
    Order,
    Pose,
    Rule,
    Tactic,
)
from xolemas_core.model.objective_losses import objective_losses
from xolemas_core.model.rule_wording import order_words, rule_sentences
from xolemas_core.pictures.item_looks import ZoneRole

MAP = """
#########
#.....#.#
#.33..#.#
#.....#.#
#########
"""
WISE = {"senses": ["paths", "signals"], "tactics": ["chase", "guard"], "actions": "4-way"}
GEMS = {"kind": "gem", "at": [[3, 1], [5, 2]], "signal": "alarm"}
EXIT = {"name": "exit", "area": [4, 3, 2, 1]}


def room(**more):
    return build(hunter([1, 1], "guard", **WISE), prey([1, 3], "thief"), world={"map": MAP}, **more)


@pytest.fixture(scope="module")
def heist():
    return room(items=[GEMS], zones=[EXIT], prey_wins={"collect": "all", "reach": "exit"})


def after(old, new):
    """Return the edited scenario as the editor keeps it, and the losses that it asks about."""
    state, losses = revised(EditorState.of(old), new)
    assert parse_scenario(scenario_text(state.scenario)).level == state.scenario.level
    return state.scenario, losses


def choose(scenario, options, words):
    edit = next(option.edit for option in options(scenario.level) if words in option.words)
    scenario = after(scenario, edit(scenario))[0]
    assert sum(option.is_chosen for option in options(scenario.level)) == 1
    return scenario


def test_pellets_fill_the_reachable_floor_but_no_start_item_or_zone(heist):
    filled = after(heist, items.with_corridors_filled(heist))[0]
    floor = {(x, y) for x in range(1, 6) for y in range(1, 4)}
    used = {(1, 1), (1, 3), (3, 1), (5, 2), (4, 3), (5, 3)}
    gems, pellets = filled.level.items
    assert (gems, set(pellets.cells)) == (heist.level.items[0], floor - used)
    with pytest.raises(InputError, match="no floor that is still free"):
        items.with_corridors_filled(filled)


@pytest.mark.parametrize(
    ("rows", "more", "world", "is_reached"),
    [
        ("..#.\n.#..", {}, {}, True),
        ("..#.\n.#..", {"actions": "4-way"}, {}, False),
        ("..#.\n..#.", {}, {}, False),
        ("..#.\n..#.", {}, {"edges": "wrap"}, True),
        ("..#.\n..#.", {}, {"edges": "open"}, True),
        ("....\n..#.", {"shape": "#\n#", "anchor": [0, 0]}, {}, False),
    ],
)
def test_what_the_prey_can_reach_depends_on_its_steps_its_body_and_the_edges(
    rows, more, world, is_reached
):
    level = build(hunter([1, 0]), prey([0, 0], **more), world={"map": rows, **world}).level
    assert prey_reach(level)[0, 3] == is_reached


def test_the_first_items_and_the_first_zone_after_them_become_the_goal():
    bare = room()
    gems = after(bare, items.with_items(bare, ItemGroup("gem", ()), [(3, 1), (0, 0)]))[0]
    assert (gems.level.items[0].cells, gems.level.prey_wins) == (((3, 1),), ("all", ""))
    heist = after(gems, zones.with_new_zone(gems, Area(5, 3, 1, 1)))[0]
    assert heist.level.prey_wins == ("all", "exit")
    lasting = choose(heist, prey_options, "lasting")
    more = items.with_items(lasting, lasting.level.items[0], [(4, 1)])
    assert more.level.prey_wins is None


def test_every_goal_can_be_chosen_and_makes_the_zone_that_it_needs():
    penned = choose(room(items=[GEMS]), hunters_options, "a new pen")
    assert (penned.level.goal, penned.level.pen) == (Goal.HERD, "pen")
    leaving = choose(penned, prey_options, "a new exit")
    assert (leaving.level.prey_wins, leaving.level.zones[1].area) == ((0, "exit"), (5, 1, 1, 1))
    some = choose(leaving, prey_options, "collecting some")
    assert choose(some, afterwards_options, "the guard").level.prey_wins == (1, "guard")
    assert choose(some, hunters_options, "touching").level.pen == ""
    with pytest.raises(InputError, match="nothing to collect"):
        choose(room(), prey_options, "all items")


def test_a_zone_changes_its_role_and_its_name_and_the_goal_follows(heist):
    (zone,) = heist.level.zones
    assert (
        after(heist, zones.with_zone_renamed(heist, zone, "door"))[0].level.prey_wins.reach
        == "door"
    )
    pen, losses = after(heist, zones.with_zone_role(heist, zone, ZoneRole.PEN))
    assert (pen.level.pen, pen.level.prey_wins, losses) == ("exit", ("all", ""), [])
    assert after(heist, zones.without_zone(heist, zone))[1] == [
        "the prey's goal of reaching “exit”"
    ]


def test_walls_take_items_and_slow_ground_but_leave_a_zone_its_floor(heist):
    spans = [(y, range(3, 6)) for y in (2, 3)]
    walled = after(heist, painted(heist, spans, True))[0]
    assert walled.world.terrain[2:4] == ("#.3####.#", "#..#..#.#")
    assert objective_losses(heist.level, walled.level) == ["1 gem", "1 cell of slow ground"]
    assert painted(heist, [(2, range(9))], False).world.terrain[2] == "..33....."


def test_slow_ground_is_painted_on_floor_alone_and_filled_by_its_slowness(heist):
    assert with_slowness(heist, [(1, range(9))], 9).world.terrain[1] == "#99999#9#"
    mud = region(heist.world, (2, 2), is_alike=True)
    assert with_slowness(heist, mud, 1).world.slowest == 1
    assert (2, range(1, 6)) in region(heist.world, (1, 1))
    field = build(hunter([0, 0]), prey([2, 0]), world={"width": 3, "height": 1})
    assert with_slowness(field, [(0, range(1, 2))], 2).world.terrain == (".2.",)


def test_a_smaller_board_cuts_zones_and_drops_the_items_beyond_it(heist):
    small, losses = after(heist, resized(heist, 5, 5))
    assert (small.level.zones[0].area, small.world.slowness(2, 2), losses) == ((4, 3, 1, 1), 3, [])
    assert objective_losses(heist.level, small.level) == ["1 gem"]
    assert after(heist, resized(heist, 4, 5))[1] == ["the prey's goal of reaching “exit”"]


def test_rules_follow_a_kind_and_its_signal_through_renaming_and_erasing(heist):
    rule = Rule("guard", Conditions(heard=frozenset({"alarm"})), (Tactic.GUARD,), target="gem")
    old = heist.with_coaching(rules=(rule,))
    new, losses = after(
        old, items.with_kind_changed(old, old.level.items[0], kind="ruby", signal="bell")
    )
    assert (rule_sentences(new.level, new.coaching.rules), losses) == (
        ["When a ruby has been taken: guard ruby"],
        [],
    )
    bare, losses = after(new, items.without_items(new, [(y, range(9)) for y in range(5)]))
    assert (bare.coaching, losses) == (new.coaching, ["the prey's goal of collecting items"])


def test_advice_names_what_cannot_be_reached_and_a_prey_that_ignores_its_goal(heist):
    far = items.with_item_moved(heist, (3, 1), (7, 1))
    far = zones.with_zone_area(far, far.level.zones[0], Area(7, 3, 1, 1))
    door, gem, brain = level_advice(far.level)
    assert [door.words, gem.words, brain.words] == [
        "The prey cannot get to the exit.",
        "The prey cannot get to 1 gem, at [7, 1].",
        "With the brain “Flees blindly”, the thief ignores its goal.",
    ]
    mended = brain.edit(gem.edit(far))
    assert (mended.agent("thief").brain, level_advice(mended.level)) == (Brain.SEEK, [door])


def test_advice_offers_more_turns_where_the_walk_alone_takes_too_long(heist):
    seeking = heist.with_brain([heist.agent("thief")], Brain.SEEK)
    # From [1, 3]: three steps round the slow ground, two to the other gem, and one to the exit.
    assert level_advice(seeking.with_level(turns=6).level) == []
    (advice,) = level_advice(seeking.with_level(turns=5).level)
    assert advice.words.endswith("the thief needs some 6 turns for 2 items.")
    assert (advice.remedy, advice.edit(seeking).level.turns) == ("Allow 50 turns", 50)


def test_many_items_are_saved_row_by_row_with_the_comments_kept():
    text = text_of(hunter([0, 0]), prey([1, 0]), world={"width": 160, "height": 20}, items=[GEMS])
    old = parse_scenario(text.replace("[[items]]", "# The loot.\n[[items]]"))
    cells = [(x, y) for y in range(20) for x in range(y, 160)]
    new = items.with_items(old, old.level.items[0], cells)
    saved = commented_text(new)
    assert "# The loot.\n[[items]]" in saved
    assert "\n  [2, 2], [3, 2], [4, 2], " in saved
    assert max(map(len, saved.splitlines())) <= 100
    assert parse_scenario(saved).level == new.level


def test_changes_to_items_and_to_zones_in_two_versions_are_joined(heist):
    mine = with_slowness(items.with_item_moved(heist, (3, 1), (4, 1)), [(1, range(2, 3))], 5)
    theirs = zones.with_new_pen(heist)
    both = merged(heist, mine, theirs)
    assert both.level == replace(theirs.level, world=mine.world, items=mine.level.items)
    assert differences(heist, theirs) == "level edits"
    assert merged(heist, mine, items.with_item_moved(heist, (3, 1), (2, 1))) is None


def drawn(scenario, order, **cells):
    picture = scenario.level.start | {name: Pose(*cell) for name, cell in cells.items()}
    return given(EditorState.of(scenario).sketching(picture), "guard", order).state


@pytest.mark.parametrize(
    ("cells", "sentence"),
    [
        ({"thief": (4, 3)}, "When the thief is in the exit: chase"),
        ({"guard": (5, 3)}, "When it is in the exit: chase"),
        ({}, "When the thief is within 2 steps: chase"),
    ],
)
def test_a_new_rule_speaks_of_the_zone_that_a_piece_was_put_in(heist, cells, sentence):
    state = drawn(heist, Order(Tactic.CHASE), **cells)
    assert rule_sentences(heist.level, state.rules) == [sentence]


def test_a_rule_for_the_signal_of_an_item_has_no_other_condition_and_comes_first(heist):
    state = drawn(heist, Order(Tactic.CHASE)).sketching(heist.level.start)
    state = state.with_awareness(Awareness(heard=frozenset({"alarm"})))
    state = given(state, "guard", Order(Tactic.KEEP_AWAY)).state
    assert rule_sentences(heist.level, state.rules) == [
        "When a gem has been taken: keep away",
        "When the thief is within 2 steps: chase",
    ]


def test_a_rule_that_comes_to_listen_for_an_item_moves_to_the_front(heist):
    state = drawn(heist, Order(Tactic.CHASE)).sketching(heist.level.start | {"thief": Pose(4, 3)})
    state = given(state, "guard", Order(Tactic.KEEP_AWAY)).state
    assert state.rule_number(state.rule) == 2
    state = with_rule(state, replace(state.rule, when=Conditions(heard=frozenset({"alarm"}))))
    assert state.rule_number(state.rule) == 1


def test_a_drop_on_an_item_or_a_zone_gives_the_likeliest_tactic(qapp, heist):
    penned = zones.with_new_zone(heist, Area(2, 2, 2, 1), ZoneRole.PEN)
    scene, view = Scene.of(penned, penned.level.start), QRectF(0, 0, 900, 500)
    camera = Camera(100, 0, 0)

    def dropped(piece, *cells):
        orders = possible_orders(penned.level, replace(piece.agent, tactics=(Tactic.WAIT,)))
        groups = tag_groups(scene, piece, orders, camera, QFontMetrics(QFont()), view)
        under = (next(g for g in groups if g.body.contains(camera.centre(*c))) for c in cells)
        return [order_words(next(iter(group.tags))) for group in under]

    guard, thief = scene.pieces
    assert dropped(guard, (3, 1), (4, 3), (2, 2)) == ["guard gem", "guard exit", "herd towards pen"]
    assert dropped(thief, (3, 1), (4, 3)) == ["advance", "advance"]


def test_the_rule_editor_offers_zones_and_items_and_can_change_each(heist):
    rule = Rule("guard", Conditions(), (Tactic.CHASE,))
    offers = [
        o for o in new_conditions(heist.level, rule) if o.group in ("Zones", "Items", "Signals")
    ]
    assert [offer.text for offer in offers] == [
        "a gem has been taken",
        "the thief is in the exit",
        "it is in the exit",
        "a gem has been taken",
        "no item has been taken",
        "an item has been taken",
        "every item has been taken",
    ]
    for offer in offers:
        (chip,) = condition_chips(heist.level, offer.rule)
        assert chip.options
        assert all(heist.level.allows_rule(option.rule) for option in chip.options)


def test_arrows_lead_to_the_item_the_zone_and_from_the_prey_to_where_it_is_herded(heist):
    scene = Scene.of(heist, heist.level.start)

    def aim(scene, name, order):
        return scene.with_order(name, order).arrows[0][-2:]

    assert aim(scene, "guard", Order(Tactic.GUARD, target="gem")) == ((3, 1), None)
    assert aim(scene, "guard", Order(Tactic.GUARD, target="exit")) == ((4.5, 3), None)
    assert aim(scene, "guard", Order(Tactic.HERD, target="exit")) == ((1, 3), (4.5, 3))
    assert aim(scene, "thief", Order(Tactic.ADVANCE)) == ((3, 1), None)
    emptied = replace(scene, objectives=replace(scene.objectives, taken=frozenset({0, 1})))
    assert aim(emptied, "thief", Order(Tactic.ADVANCE)) == ((4.5, 3), None)
