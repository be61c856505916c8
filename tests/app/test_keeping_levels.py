"""Importing, copying and renaming keep what was made by hand, or say what they cannot keep."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from xolemas.session.editing import level_edits as level
from xolemas.session.editing.double_edits import without_played_games
from xolemas.session.editing.editor_state import EditorState
from xolemas_core.coaching.copying_agents import with_agents_of
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.scenario_writer import save_scenario, scenario_text
from xolemas_core.model import InputError, Role

pytestmark = pytest.mark.usefixtures("inputs")
GAME, MAZE = Path("game.toml"), Path("maze.txt")
OTHER_MAZE = "#######\n#P.#.G#\n#.....#\n#######\n"
IMPORT = "import", MAZE, "-o", GAME


def edit_game(edit):
    save_scenario(edit(load_scenario(GAME)), GAME, is_update=True)


def paint(scenario):
    return level.painted(
        level.painted(scenario, [(5, range(4, 5))], True), [(2, range(3, 4))], False
    )


def walls(*cells):
    return [load_scenario(GAME).world.is_wall(*cell) for cell in cells]


def test_importing_over_a_hand_made_map_lists_it_and_keeps_a_copy(xolemas):
    before = Path("coached.toml").read_bytes()
    lost = xolemas.json("import", MAZE, "-o", "coached.toml")["lost"]
    assert lost == [
        "the scenario's own map of 21 by 15 cells",
        "where the characters stood in 4 pictures",
    ]
    assert Path("coached.before-1.toml").read_bytes() == before


@pytest.mark.parametrize("name", ["maze.txt", "maze 2.txt"])
def test_painted_walls_and_floor_stay_on_top_of_a_changed_level(xolemas, name):
    xolemas(*IMPORT)
    edit_game(paint)
    Path(name).write_text(MAZE.read_text().replace("#P....#", "#P.#..#"))
    for _ in range(2):
        assert xolemas.json("import", name, "-o", GAME)["lost"] == []
        assert walls((4, 5), (3, 2), (3, 1)) == [True, False, True]


def test_a_map_that_is_edited_as_text_counts_as_painted_and_a_wall_that_the_level_drops_goes(
    xolemas,
):
    xolemas(*IMPORT)
    GAME.write_text(GAME.read_text().replace("#.........#\n###", "#...#.....#\n###"))
    MAZE.write_text(MAZE.read_text().replace("#P....#", "#P....."))
    xolemas(*IMPORT)
    assert walls((4, 5), (6, 1)) == [True, False]


def test_a_board_that_was_enlarged_by_hand_stays_so(xolemas):
    xolemas(*IMPORT)
    edit_game(
        lambda scenario: level.painted(level.resized(scenario, 14, 7), [(3, range(12, 13))], True)
    )
    report = xolemas.json(*IMPORT)
    assert (report["width"], report["lost"], walls((12, 3), (13, 3))) == (14, [], [True, False])


@pytest.mark.parametrize(
    ("name", "rows", "loss"),
    [
        ("maze.txt", 5, "1 painted cell that the level no longer has"),
        ("other.txt", None, "2 cells painted on the old level"),
    ],
)
def test_painting_that_cannot_follow_is_listed(xolemas, name, rows, loss):
    xolemas(*IMPORT)
    edit_game(paint)
    Path(name).write_text("\n".join(MAZE.read_text().splitlines()[:rows]) if rows else OTHER_MAZE)
    assert xolemas.json("import", name, "-o", GAME)["lost"] == [loss]


def test_a_scenario_that_has_no_record_of_its_import_says_that_painting_may_be_lost(xolemas):
    xolemas(*IMPORT)
    edit_game(paint)
    GAME.write_text(re.sub(r"(?m)^walls = .*\n", "", GAME.read_text()))
    assert "painting by hand among the 2 cells" in xolemas.json(*IMPORT)["lost"][0]


def test_a_damaged_record_of_the_import_is_named(xolemas):
    xolemas(*IMPORT)
    with pytest.raises(InputError, match="source, walls: is damaged"):
        parse_scenario(GAME.read_text().replace('walls = "', 'walls = "xxxx'))


def test_copying_keeps_a_double_and_a_play_of_the_same_name():
    source, target = (load_scenario(Path(f"copy-{end}.toml")) for end in ("from", "into"))
    both, losses, notes = with_agents_of(source, target)
    assert (both.attachments.doubles[0], both.coaching.plays[0], losses, len(notes)) == (
        target.attachments.doubles[0],
        target.coaching.plays[0],
        [],
        2,
    )
    assert set(target.coaching.saps) < set(both.coaching.saps)
    assert both.drivers["hare"] == replace(source.attachments.doubles[0], name="You as hare (copy)")
    assert (both.coaching.plays[1].name, both.coaching.plays[1].routes) == (
        "Play 1 (copy)",
        source.coaching.plays[0].routes,
    )
    assert parse_scenario(scenario_text(both)) == both == with_agents_of(source, both).scenario


def test_copying_lists_the_agents_that_go():
    source, target = (
        load_scenario(Path(name)) for name in ("corner-random.toml", "edited-added.toml")
    )
    assert with_agents_of(source, target).losses == ["the character cub"]


def renamed(state, old, new):
    return level.revised(
        state, level.with_agent_changed(state.scenario, state.scenario.agent(old), name=new)
    )[0]


@pytest.mark.parametrize(
    ("old", "new", "double"), [("hare", "fox", "You as fox"), ("wolf", "dog", "You as hare")]
)
def test_a_double_follows_a_renamed_agent_and_still_forgets_deleted_games(old, new, double):
    state = renamed(EditorState.of(load_scenario(Path("copy-into.toml"))), old, new)
    scenario = parse_scenario(scenario_text(state.scenario))
    assert (
        [one.name for one in scenario.attachments.doubles]
        == [double]
        == [scenario.attachments.games[0].double_name]
    )
    assert without_played_games(state, ["Game 1"]).scenario.attachments.doubles == ()


def test_taking_the_name_of_an_agent_that_is_gone_does_not_mix_up_old_games():
    state = EditorState.of(load_scenario(Path("copy-into.toml")))
    scenario = level.with_new_agent(state.scenario, Role.HUNTER)
    state = renamed(
        level.revised(state, level.without_agent(scenario, scenario.agent("wolf")))[0],
        "hare",
        "wolf",
    )
    assert list(state.scenario.attachments.games[0].game.trace[0]) == ["wolf 2", "wolf"]
