"""Importing a changed level into the scenario that was made of it."""

from dataclasses import replace

from tests.levels import FULL, MAZE, ROOM, chunked, int_grid, ldtk, ldtk_level, starts, tiled
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.levels.new_scenario import AgentOptions, new_scenario
from xolemas_core.levels.reimport import reimported
from xolemas_core.levels.start_positions import StartPositions
from xolemas_core.model import (
    Action,
    Area,
    Conditions,
    DrawnPlay,
    Drill,
    FrozenMap,
    ItemGroup,
    Picture,
    Place,
    Pose,
    PreyObjective,
    Rule,
    Sap,
    Tactic,
    Zone,
)


def endless(x, y, rows):
    return tiled(chunked("Walls", x, y, rows), infinite=True)


def coached(layout):
    scenario = new_scenario(
        layout, AgentOptions(1, placed=FrozenMap({"hunter 1": (1, 1), "prey": (5, 3)}))
    ).scenario
    picture = Picture({"hunter 1": Pose(4, 1), "prey": Pose(4, 3)})
    return scenario.with_level(turns=77, places=(Place("den", (5, 1)),)).with_coaching(
        saps=(Sap("hunter 1", picture, Action.S, reach=3),),
        plays=(DrawnPlay("dash", picture, FrozenMap({"hunter 1": (Action.S,)})),),
        drills=(Drill("near", picture),),
    )


def test_importing_an_unchanged_level_again_changes_nothing(read):
    old = coached(read(endless(0, 0, ROOM)))
    assert reimported(old, read(endless(0, 0, ROOM)), AgentOptions())[:3] == (old, [], [])


def test_patrols_and_the_pictures_of_rules_shift_with_the_level(read):
    old = coached(read(endless(0, 0, ROOM)))
    guard = replace(old.agents[0], tactics=(Tactic.PATROL,), patrol=((1, 1), (5, 1)))
    rule = Rule(guard.name, Conditions(), (Tactic.PATROL,), picture=old.coaching.saps[0].picture)
    old = old.with_level(agents=(guard, *old.agents[1:])).with_coaching(rules=(rule,))
    rows = [f"11{row}" for row in ROOM]
    new, _, losses, *_ = reimported(old, read(endless(-2, 0, rows)), AgentOptions())
    assert (new.agents[0].patrol, losses) == (((3, 1), (7, 1)), [])
    assert new.coaching.rules[0].picture["prey"] == Pose(6, 3)
    rows[1] = rows[1][:7] + "1" + rows[1][8:]
    new, notes, *_ = reimported(old, read(endless(-2, 0, rows)), AgentOptions())
    assert not any(map(new.world.misplacement, new.agents[0].patrol))
    assert "1 point of the patrol of hunter 1 had to move to the nearest free cell." in notes


def test_everything_shifts_with_a_level_that_grows_to_the_left(read):
    old = coached(read(endless(0, 0, ROOM)))
    new, notes, losses, *_ = reimported(
        old, read(endless(-2, 0, [f"11{row}" for row in ROOM])), AgentOptions()
    )
    shifted = Picture({"hunter 1": Pose(6, 1), "prey": Pose(6, 3)})
    assert (
        starts(new),
        new.level.places[0].cell,
        new.level.turns,
        new.attachments.source.origin,
    ) == ([(3, 1), (7, 3)], (7, 1), 77, (-32, 0))
    assert new.coaching.saps == (replace(old.coaching.saps[0], picture=shifted),)
    assert new.coaching.plays[0].picture == new.coaching.drills[0].picture == shifted
    assert "[2, 0]" in notes[0]
    assert not losses


def test_nothing_shifts_in_a_level_that_was_only_moved_in_its_world(read):
    old = coached(read(ldtk(ldtk_level("one", int_grid("a", ROOM)))))
    new = reimported(
        old, read(ldtk(ldtk_level("one", int_grid("a", ROOM), at=(32, 0)))), AgentOptions()
    ).scenario
    assert new == old.with_attachments(
        source=replace(old.attachments.source, origin=(32, 0), world_offset=(32, 0))
    )


def test_pieces_give_way_to_new_walls(read):
    old = coached(read(endless(0, 0, ROOM)))
    new, notes, losses, *_ = reimported(
        old, read(endless(0, 0, ["11111", "11..1", "1.1.1", "1...1", "11111"])), AgentOptions()
    )
    assert (starts(new), new.level.places[0].cell, losses) == ([(2, 1), (3, 3)], (3, 1), [])
    assert (
        new.coaching.saps[0].picture
        == new.coaching.drills[0].picture
        == Picture({"hunter 1": Pose(3, 1), "prey": Pose(3, 3)})
    )
    assert "hunter 1 no longer fits at [1, 1], so it starts at [2, 1]." in notes
    assert parse_scenario(scenario_text(new)) == new


def test_what_cannot_follow_is_listed(read):
    old = coached(read(endless(0, 0, ROOM)))
    blocked = reimported(
        old, read(endless(0, 0, [*ROOM[:2], "1.111.1", *ROOM[3:]])), AgentOptions()
    )
    assert blocked.notes == ["The route “dash” now runs into a wall: refit it."]
    new, _, losses, *_ = reimported(old, read(endless(0, 0, FULL), "Walls"), AgentOptions())
    assert losses == ["the route “dash”", "the drill “near”", "the place “den”"]
    assert new.coaching.saps == old.coaching.saps


def test_hunters_and_starts_can_change_when_importing_again(read):
    old = coached(read(MAZE))
    new = reimported(old, read(MAZE), AgentOptions(3, StartPositions.MARKS)).scenario
    assert starts(new) == [(5, 1), (5, 3), None, (1, 1)]
    assert list(new.coaching.saps[0].picture) == ["hunter 1", "hunter 2", "hunter 3", "prey"]
    assert starts(reimported(new, read(MAZE), AgentOptions(1, StartPositions.RANDOM)).scenario) == [
        None,
        None,
    ]


def test_items_zones_and_slow_ground_shift_with_the_level_or_are_named_as_lost(read):
    old = coached(read(endless(0, 0, ROOM)))
    terrain = list(old.world.terrain)
    terrain[1] = f"{terrain[1][:2]}44{terrain[1][4:]}"
    old = old.with_level(
        world=replace(old.world, terrain=tuple(terrain)),
        zones=(Zone("exit", Area(2, 1, 1, 1)),),
        items=(ItemGroup("gem", ((2, 1), (3, 1))),),
        prey_wins=PreyObjective("all", "exit"),
    )
    assert reimported(old, read(endless(0, 0, ROOM)), AgentOptions())[:3] == (old, [], [])
    rows = [f"11{row}" for row in ROOM]
    new, _, losses, *_ = reimported(old, read(endless(-2, 0, rows)), AgentOptions())
    assert (new.level.zones[0].area, new.level.items[0].cells) == ((4, 1, 1, 1), ((4, 1), (5, 1)))
    assert (new.world.terrain[1][3:7], losses) == (".44.", [])
    rows[1] = rows[1][:4] + "1" + rows[1][5:]
    new, _, losses, *_ = reimported(old, read(endless(-2, 0, rows)), AgentOptions())
    assert new.level.prey_wins == ("all", "")
    assert losses[:4] == [
        "1 gem",
        "the zone “exit”",
        "1 cell of slow ground",
        "the prey's goal of reaching “exit”",
    ]
