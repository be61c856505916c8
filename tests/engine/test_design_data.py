"""What an import makes of a level's objects."""

import json
from pathlib import Path

import pytest

from tests.levels import ROOM, int_grid, layout_of, ldtk, ldtk_level, objects, point, tiled, tiles
from xolemas_core.export.runtime_data import describe
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.levels.meanings import Meaning
from xolemas_core.levels.new_scenario import AgentOptions, new_scenario
from xolemas_core.levels.object_groups import unused_sentences
from xolemas_core.levels.start_positions import StartPositions
from xolemas_core.model import Brain, Edges, Facing, InputError, Role, Team

LEVELS = Path(__file__).parents[1] / "inputs" / "levels"
CASES = json.loads((LEVELS / "cases" / "expected.json").read_text())
STARTS = {
    f"cases/{name}/{case['file']}": case["starts"]
    for name, case in CASES.items()
    if "starts" in case
} | {"spec/template-alignment.tmx": {"hunter": [[3, 3], [6, 3]]}}
HALL = ["1" * 12, *["1" + "." * 10 + "1"] * 6, "1" * 12]


def mark(name, x, y, kind="", key=None, **properties):
    listed = [
        {"name": own, "value": value, "type": "object" if own == "next" else "string"}
        for own, value in properties.items()
    ]
    return point(name, x, y) | {"type": kind, "properties": listed} | ({"id": key} if key else {})


def line(name, *cells, **more):
    corners = [{"x": 16 * x + 8, "y": 16 * y + 8} for x, y in cells]
    return {"name": name, "x": 0, "y": 0, "polyline": corners, **more}


def box(name, x, y, width, height, **more):
    return {
        "name": name,
        "x": 16 * x,
        "y": 16 * y,
        "width": 16 * width,
        "height": 16 * height,
        **more,
    }


def hall(*things, rows=HALL):
    return tiled(tiles("Walls", rows), objects("Things", *things), width=12, height=8)


@pytest.fixture
def imported(read):
    def imported(*things, rows=HALL, edges=None, **options):
        result = new_scenario(read(hall(*things, rows=rows), edges=edges), AgentOptions(**options))
        assert parse_scenario(scenario_text(result.scenario)) == result.scenario
        return result

    return imported


def from_file(name):
    return new_scenario(layout_of(LEVELS / name), AgentOptions())


def patrols(result):
    return {agent.name: agent.patrol for agent in result.scenario.agents if agent.patrol}


@pytest.mark.parametrize("name", STARTS)
def test_characters_start_where_the_level_means(name):
    level = from_file(name).scenario.level
    for role, cells in STARTS[name].items():
        agents = level.agents_with_role(Role(role))
        assert [list(agent.start[:2]) for agent in agents if agent.start] == cells


def test_an_export_takes_the_pixels_of_an_ldtk_level_itself():
    scenario = parse_scenario(scenario_text(from_file("spec/world-origin.ldtk").scenario))
    data = describe(scenario, Team(), 0)
    cell = tuple((32 - at) // size for at, size in zip(data["origin"], data["tile"], strict=True))
    assert cell == scenario.agent("prey").start[:2] == (2, 2)
    assert scenario.attachments.source.origin == (512, 256)


def test_the_museum_is_a_heist_that_either_side_can_win():
    result = from_file("museum/museum.tmj")
    scenario, level = result.scenario, result.scenario.level
    assert list(patrols(result)) == ["Guard A", "Guard B", "Guard C"]
    assert patrols(result)["Guard B"] == ((14, 2), (25, 2), (25, 7), (14, 7))
    assert (level.prey_wins, level.item_kinds) == (("all", "exit"), ("diamond",))
    assert [scenario.attachments.appearance(n).sprite for n in ("Thief", "Guard A")] == [
        "thief",
        "guard",
    ]
    assert not unused_sentences(result.groups)
    assert 0.2 < evaluate(scenario, scenario.coaching.team, 100, 1).prey_rate < 0.8
    undisturbed = scenario.with_brain([scenario.agent("Thief")], Brain.STILL)
    trace = play(undisturbed, scenario.coaching.team).trace
    for name, points in patrols(result).items():
        assert set(points) <= {picture[name][:2] for picture in trace}


def test_names_are_made_valid_and_unique(imported):
    names = "Ada", "Ada", "Ada 1", "enemy", "prey 1\n\tx", "", "Стражник"
    guards = (mark(name, x, 1, "guard") for x, name in enumerate(names, 1))
    scenario = imported(*guards, mark("Player", 1, 5)).scenario
    assert [agent.name for agent in scenario.agents] == [
        "Ada 2",
        "Ada 3",
        "Ada 1",
        "hunter 1",
        "prey 1 x",
        "hunter 2",
        "Стражник",
        "prey",
    ]


def test_patrols_are_matched_by_reference_then_name_then_nearness(imported):
    result = imported(
        mark("Ada", 1, 1, "guard", next=7),
        mark("Guard B", 1, 3),
        mark("Cy", 1, 5, "guard"),
        line("", (2, 5), (5, 5), (5, 6)),
        line("patrol_b", (2, 1), (9, 1)),
        line("Round", (2, 3), (9, 3), (9, 4), (2, 3), id=7),
        line("path", (9, 6), (10, 6)),
    )
    assert patrols(result) == {
        "Ada": ((2, 3), (9, 3), (9, 4)),
        "Guard B": ((2, 1), (9, 1)),
        "Cy": ((2, 5), (5, 5), (5, 6), (5, 5)),
    }
    assert unused_sentences(result.groups) == ['Objects not used: "path".']


def test_waypoints_follow_their_numbers_or_their_references(imported):
    result = imported(
        mark("Ada", 1, 1, "guard"),
        *(mark(f"Ada waypoint {n}", n, 2) for n in (10, 2, 5)),
        mark("Bo", 1, 5, "guard", next=21),
        mark("", 8, 6, "waypoint", 22, next=21),
        mark("", 3, 6, "waypoint", 21, next=22),
    )
    assert patrols(result) == {"Ada": ((2, 2), (5, 2), (10, 2)), "Bo": ((3, 6), (8, 6))}


def test_an_ldtk_field_of_points_is_a_patrol(read):
    field = {"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 5, "cy": 1}]}
    mob = {"__identifier": "Mob", "px": [16, 16], "__grid": [1, 1], "fieldInstances": [field]}
    layer = int_grid("Things", ROOM) | {"__type": "Entities", "entityInstances": [mob]}
    layout = read(ldtk(ldtk_level("one", layer, int_grid("Walls", ROOM), at=(64, 32))))
    assert patrols(new_scenario(layout, AgentOptions())) == {"hunter 1": ((1, 1), (5, 1))}


@pytest.mark.parametrize(
    ("properties", "trait", "value", "assumed"),
    [
        ({"sight": "4"}, "sight", 4, "cells"),
        ({"viewDistance": "80"}, "sight", 5, "pixels, 16 to a cell"),
        ({"sight_px": "16"}, "sight", 1, ""),
        ({"fov": "90"}, "sight_arc", 90, ""),
        ({"cone": "1.57"}, "sight_arc", 90, "radians"),
        ({"hearing": "3 tiles"}, "hearing", 3, ""),
        ({"speed": "0.5"}, "speed", 50, "a ratio, with 1 as full speed"),
        ({"speed": "80"}, "speed", 80, "per cent"),
        ({"speed": "80%"}, "speed", 80, ""),
        ({"speed": "nan", "sight": "-1"}, "speed", 100, ""),
        ({"facing": "Left"}, "start", (1, 1, Facing.W), ""),
        ({"direction": "90"}, "start", (1, 1, Facing.S), ""),
    ],
)
def test_properties_are_read_in_their_likeliest_units(imported, properties, trait, value, assumed):
    result = imported(mark("guard", 1, 1, **properties))
    assert getattr(result.scenario.agent("guard"), trait) == value
    key = next(iter(properties))
    assert result.notes == [f'The property "{key}" was read as {assumed}.'] * bool(assumed)


def test_speeds_in_pixels_keep_their_proportions(imported):
    result = imported(mark("guard", 1, 1, speed="120", hp="3"), mark("player", 5, 5, speed="200"))
    assert [agent.speed for agent in result.scenario.agents] == [60, 100]
    assert unused_sentences(result.groups) == ['Properties not used: "hp".']


def test_items_exits_zones_and_places_come_along(imported):
    result = imported(
        mark("player", 1, 1),
        mark("Coin 1", 3, 3),
        mark("Coin 2", 4, 0),
        mark("Back way", 2, 1, "exit"),
        box("Front exit", 11, 5, 1, 1, type="door"),
        box("Guard room", 5, 2, 3, 2),
        mark("Desk", 6, 6, "place"),
        mark("Door", 8, 1),
    )
    level = result.scenario.level
    assert [(group.kind, group.cells) for group in level.items] == [("coin", ((3, 3), (4, 1)))]
    assert {zone.name: zone.area for zone in level.zones} == {
        "Back way": (2, 1, 1, 1),
        "Front exit": (10, 5, 1, 1),
        "Guard room": (5, 2, 3, 2),
    }
    assert (level.prey_wins, level.places[0].cell) == (("all", "Front exit"), (6, 6))
    assert level.agent("prey").brain is Brain.SEEK
    assert result.groups[-1].why == "doors and teleports are not played"


def test_a_goal_is_one_that_can_be_won_or_comes_with_a_note(imported):
    parted = [row[:4] + "1" + row[5:] for row in HALL]
    player, gems = mark("player", 8, 1), (mark("gem", 9, 5), mark("gem", 1, 1))
    result = imported(player, *gems, mark("exit", 1, 2), rows=parted)
    assert (result.scenario.level.prey_wins, len(result.scenario.level.all_items)) == (
        ("all", ""),
        1,
    )
    assert unused_sentences(result.groups) == ['Objects not used: "gem", "exit".']
    assert imported(player, mark("exit", 1, 2)).scenario.level.prey_wins == (0, "exit")
    for result in (imported(player, mark("exit", 8, 1)), imported(*gems, edges=Edges.OPEN)):
        assert not result.scenario.level.prey_wins
        assert result.notes[-1].endswith("so it has no goal.")
    small = mark("player", 1, 3), gems[1]
    result = imported(*small, rows=parted, starts=StartPositions.RANDOM)
    assert result.notes[-1].startswith("The prey cannot win")


def test_there_is_time_for_far_items_in_a_large_level(read):
    corners = [mark("gem", x, y) for x, y in ((99, 99), (0, 99), (99, 0))]
    things = objects("Things", mark("player", 0, 0, speed="50%"), mark("exit", 1, 0), *corners)
    level = new_scenario(read(tiled(things, width=100, height=100)), AgentOptions()).scenario.level
    assert level.turns > 2 * 4 * 99 * 1.5


def test_unnamed_objects_that_the_user_makes_hunters_are_named_for_their_class(imported):
    things = mark("", 2, 2, "Lizards"), mark("", 4, 4, "Lizards"), mark("", 6, 4, "Octopus")
    level = imported(*things, meanings=("Lizards=hunter", "Octopus=hunter")).scenario.level
    assert list(level.agents_by_name) == ["Lizard 1", "Lizard 2", "Octopus 1", "prey"]


def test_the_user_says_what_an_object_is(imported):
    things = (
        mark("Urn", 2, 2),
        mark("Ada", 3, 3, key=9),
        mark("gem", 4, 4),
        line("L", (9, 6), (7, 6)),
    )
    result = imported(*things, meanings=("urn=item", "#9=hunter", "gem=nothing", "L=patrol:Ada"))
    assert (result.scenario.level.item_kinds, patrols(result)) == (
        ("urn",),
        {"Ada": ((9, 6), (7, 6))},
    )
    assert [(g.key, g.meaning, g.is_chosen) for g in result.groups][-1] == (
        "gem",
        Meaning.NOTHING,
        True,
    )
    for text, cause in (("Urm=item", 'no object "Urm"'), ("Urn=vase", "OBJECTS=MEANING")):
        with pytest.raises(InputError, match=cause):
            imported(*things, meanings=(text,))


@pytest.mark.parametrize(
    ("row", "items"),
    [("#P. .G#", {"pellet": 2}), ("#P..oG#", {"pellet": 2, "power": 1}), ("#P...G#", {})],
)
def test_the_dots_of_a_maze_are_pellets_unless_they_are_its_floor(read, row, items):
    level = new_scenario(read(f"#######\n{row}\n#######\n"), AgentOptions()).scenario.level
    assert {group.kind: len(group.cells) for group in level.items} == items


def test_painted_values_are_marks(read):
    rows = ["1111111", "12.3.41", "1.33.41", "1.....1", "1111111"]
    text = ldtk(ldtk_level("one", int_grid("a", rows)), values=("wall", "player", "coin", "exit"))
    level = new_scenario(read(text), AgentOptions()).scenario.level
    assert (level.agent("prey").start[:2], len(level.all_items)) == ((1, 1), 3)
    assert [zone.area for zone in level.zones] == [(5, 1, 1, 2)]
