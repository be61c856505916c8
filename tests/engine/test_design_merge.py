"""Importing again takes over the designer's changes to objects, and keeps those made by hand."""

import re
from dataclasses import replace

import pytest

from tests.engine.test_design_data import HALL, hall, line, mark
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.levels.new_scenario import AgentOptions, new_scenario
from xolemas_core.levels.reimport import reimported
from xolemas_core.model import Brain, Conditions, InputError, Pose, Rule, Tactic
from xolemas_core.model.level_change import LevelChange

HEIST = {
    "ada": mark("Ada", 1, 1, "guard", 1),
    "bo": mark("Bo", 9, 1, "guard", 2),
    "round": line("Ada patrol", (1, 1), (5, 1), id=3),
    "thief": mark("Thief", 1, 6, key=4),
    "gem": mark("gem", 9, 6, key=5),
    "exit": mark("Exit", 2, 6, key=6),
}


def saved(scenario):
    return parse_scenario(scenario_text(scenario))


def edited(scenario, name, /, **changes):
    agents = tuple(replace(a, **changes) if a.name == name else a for a in scenario.agents)
    return LevelChange(scenario, scenario.with_level(agents=agents)).scenario()[0]


@pytest.fixture
def heist(read):
    return new_scenario(read(hall(*HEIST.values())), AgentOptions()).scenario


@pytest.fixture
def again(read):
    def again(old, rows=HALL, meanings=(), **changes):
        layout = read(hall(*filter(None, (HEIST | changes).values()), rows=rows))
        result = reimported(saved(old), layout, AgentOptions(meanings=meanings))
        twice = reimported(saved(result.scenario), layout, AgentOptions())
        assert (scenario_text(twice.scenario), twice.changes) == (
            scenario_text(result.scenario),
            (),
        )
        return result

    return again


def test_what_the_designer_changed_comes_over(heist, again):
    result = again(
        heist,
        ada=mark("Eve", 2, 2, "guard", 1, sight="9"),
        round=line("Eve patrol", (2, 2), (7, 2), id=3),
        gem=mark("gem", 8, 4, key=5),
        exit=mark("Exit", 3, 6, key=6),
        cy=mark("Cy", 5, 4, "guard", 7),
        beat=line("Cy patrol", (5, 4), (5, 6), id=8),
    )
    assert result.changes == (
        "Ada is now called Eve.",
        "Eve now starts at [2, 2].",
        "The patrol of Eve has changed.",
        "The sight of Eve is now 9.",
        "Cy is new.",
        "Moved: 1 gem.",
        "The zone “exit” has moved.",
    )
    new = result.scenario
    assert (new.agent("Eve").patrol, new.level.items[0].cells) == (((2, 2), (7, 2)), ((8, 4),))
    assert [rule.agent for rule in new.coaching.rules] == ["Eve"] * 3 + ["Cy"] * 3
    assert (new.level.zones[0].area, result.losses) == ((3, 6, 1, 1), [])


def test_what_was_changed_by_hand_survives(heist, again):
    old = edited(edited(heist, "Ada", name="Boss", speed=40), "Bo", start=Pose(9, 3))
    old = old.with_level(items=(replace(old.level.items[0], cells=((5, 5), (6, 5))),), turns=99)
    result = again(
        old,
        ada=mark("Ada", 2, 2, "guard", 1),
        bo=mark("Bo", 8, 1, "guard", 2),
        gem=mark("gem", 8, 4, key=5),
    )
    boss, bo, _ = result.scenario.agents
    assert (boss.name, boss.speed, boss.start, bo.start) == ("Boss", 40, Pose(2, 2), Pose(9, 3))
    assert "The start of Bo has changed, but stays as you set it here." in result.changes
    assert (result.scenario.level.items, result.scenario.level.turns) == (old.level.items, 99)


def test_a_guard_that_was_removed_by_hand_does_not_come_back(heist, again):
    old = heist.with_level(agents=(heist.agent("Ada"), heist.agent("Thief")))
    result = again(old, bo=mark("Bo", 8, 1, "guard", 2))
    assert (result.scenario.agents, result.changes) == (old.agents, ())


def test_a_deleted_guard_goes_unless_it_was_coached(heist, again):
    result = again(heist, ada=None, round=None)
    assert (result.changes, result.losses) == (("Ada is gone.",), [])
    rules = Rule("Ada", Conditions(steps=(0, 2)), (Tactic.WAIT,)), *heist.coaching.rules
    result = again(heist.with_coaching(rules=rules), ada=None, round=None)
    assert result.changes == ("Ada is no longer in the level, but stays: you have coached it.",)
    assert len(result.scenario.coaching.rules) == 4


def test_an_item_that_moves_out_of_a_new_wall_is_no_loss(heist, again):
    rows = [*HALL[:6], "1........111", HALL[7]]
    result = again(heist, rows, gem=mark("gem", 8, 4, key=5))
    assert (result.changes, result.losses) == (("Moved: 1 gem.",), [])


def test_first_marks_replace_stand_ins_and_bring_a_goal(read, again):
    result = again(new_scenario(read(hall()), AgentOptions()).scenario)
    new = result.scenario
    assert [agent.name for agent in new.agents] == ["Ada", "Bo", "hunter 3", "Thief"]
    assert (new.level.prey_wins, new.agent("Thief").brain) == (("all", "exit"), Brain.SEEK)
    assert new.rules_for("Ada")[0].actions == (Tactic.PATROL,)


def test_the_goal_follows_a_renamed_or_deleted_exit(heist, again):
    renamed = again(heist, exit=mark("Roof", 2, 6, "exit", 6)).scenario
    assert renamed.level.prey_wins == ("all", "Roof")
    assert again(heist, exit=None).scenario.level.prey_wins == ("all", "")


def test_meanings_are_remembered_until_they_are_withdrawn(heist, again):
    urn = mark("Urn", 4, 4, key=9)
    new = again(heist, meanings=("Urn=item",), urn=urn).scenario
    assert (new.level.item_kinds, new.attachments.source.meanings) == (
        ("gem", "urn"),
        ("Urn=item",),
    )
    assert again(new, meanings=("Urn=auto",), urn=urn).changes == ("Removed: 1 urn.",)


def test_a_scenario_without_a_remembered_design_keeps_its_game(read, again):
    marks = mark("enemy", 1, 1), mark("enemy", 9, 1), mark("player", 1, 6)
    text = scenario_text(new_scenario(read(hall(*marks)), AgentOptions()).scenario)
    old = parse_scenario(re.sub("design = .*\n", "", text))
    result = again(old)
    assert (result.scenario.level, result.changes) == (old.level, ())
    assert "import it as a new scenario" in result.notes[0]
    later = again(result.scenario, bo=mark("Bo", 8, 2, "guard", 2), gem=mark("gem", 8, 4, key=5))
    assert later.changes == ("hunter 2 now starts at [8, 2].",)


def test_what_the_scenario_lacks_comes_when_the_user_asks_for_it(read, again):
    marks = mark("enemy", 1, 1), mark("enemy", 9, 1), mark("player", 1, 6)
    old = new_scenario(read(hall(*marks)), AgentOptions()).scenario
    old = old.with_attachments(source=replace(old.attachments.source, design=None))
    unused = [group.key for group in again(old).groups if group.meaning == "nothing"]
    assert unused == ["Ada patrol", "gem", "Exit"]
    new = again(old, meanings=("gem=item", "Exit=exit", "Ada patrol=patrol")).scenario
    assert (new.level.prey_wins, new.agents[0].patrol) == (("all", "exit"), ((1, 1), (5, 1)))


def test_more_hunters_are_those_of_the_level_that_were_left_out(read):
    layout = read(hall(*HEIST.values()))
    old = new_scenario(layout, AgentOptions(1)).scenario
    assert not reimported(old, layout, AgentOptions()).changes
    assert reimported(old, layout, AgentOptions(2)).changes == ("Bo is new.",)


def test_a_damaged_design_is_refused_with_advice(heist):
    with pytest.raises(InputError, match="delete this line"):
        parse_scenario(re.sub("design = .*", 'design = "eJyLjgUAARUAuQ=="', scenario_text(heist)))
