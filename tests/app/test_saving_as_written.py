"""Saving a hand-written scenario keeps its comments, its order and its spelling."""

import difflib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.edits import edited
from xolemas.session.editing import level_edits as level
from xolemas.session.editing.editor_state import EditorState
from xolemas_core.files.keeping_comments import amended
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.scenario_writer import commented_text, save_scenario, scenario_text
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.model import Action, Order, Pose

TABLES = """\
# The barn, second try.
Format = 1   # never change this

# ---- Who is there ----

# The farmer's dog
[[agents]]
role = "Hunter"
name = "dog"   # old, but keen
start = [1.0, 1, "east"]
brain = "learn"
anchor = [0, 0]
  [agents.takes]
  west = 2  # he limps

# Always start west
[[coaching]]
agent = "dog"
board = {}
action = "west"  # towards the door
# action = "N"

[[agents]]
name = 'fox'
role = "prey"
start = [
  6,  # by the hay
  4,
]
brain = "flee"

# Then cut across
[[coaching]]
agent = "dog"
action = "SE"
must = true
board.dog = [2, 2]  # roughly

[World]  # [not a table]
width = 9
height = 8
map = '''
    .........
    ....#....
    .........
    .........
    .........
    .........
    .........
    .........
'''

[[plays]]
name = "Sneak"
on = false
board = { dog = [0, 0] }
routes = { dog = "2 east" }
# Kept for later
[[plays.saps]]
agent = "dog"
board = { dog = [0, 0] }
action = "E"

# The end.
"""
VALUES = """\
format = 1
world = { width = 9, height = 8 }  # small
rules.turns = 40
agents = [
  { name = "dog", role = "hunter", start = [1, 1] },  # ours
  { name = "fox", role = "prey", start = [6, 4] },  # theirs
]
coaching = [{ agent = "dog", board = {}, action = "W" }]"""
SAMPLES = Path(__file__).parents[1] / "samples" / "format-1"
STRAYS = (
    TABLES
    + """[coaching.board]  # apart
fox = [5, 5]
[agents.weights]
dog = 2
"""
)
STRAYS = STRAYS.replace("board.dog = [2, 2]  # roughly\n", "")
TEXTS = [
    TABLES,
    VALUES,
    STRAYS,
    *(path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob("*.toml"))),
]


@pytest.fixture
def state():
    return EditorState.of(parse_scenario(TABLES))


def changes(state):
    lines = difflib.ndiff(TABLES.splitlines(), commented_text(state.scenario).splitlines())
    return [line for line in lines if line[0] in "+-" and line[1:].strip()]


@pytest.mark.parametrize(
    "path", [*shipped_scenarios().values(), *SAMPLES.glob("*.toml")], ids=lambda path: path.stem
)
def test_a_file_that_is_not_edited_is_saved_as_it_was(path):
    text = path.read_text(encoding="utf-8")
    assert commented_text(parse_scenario(text)) == text


def test_a_file_without_a_name_gets_one_only_under_another(tmp_path):
    (tmp_path / "barn.toml").write_text(TABLES)
    for name in ("barn.toml", "copy.toml"):
        save_scenario(load_scenario(tmp_path / "barn.toml"), tmp_path / name)
    assert (tmp_path / "barn.toml").read_text() == TABLES
    assert (tmp_path / "copy.toml").read_text().replace('name = "barn"\n', "") == TABLES


def test_a_changed_value_keeps_the_comment_on_its_line(state):
    assert changes(state.with_changed(state.scenario.coaching.saps[0], action=Action.N)) == [
        '- action = "west"  # towards the door',
        '+ action = "N"  # towards the door',
    ]


def test_a_new_sap_follows_the_last(state):
    text = commented_text(
        state.with_piece("dog", Pose(3, 3)).with_order("dog", Order(Action.S)).scenario
    )
    new = '[[coaching]]\nagent = "dog"\nboard = { dog = [3, 3], fox = [6, 4] }\naction = "S"\n'
    assert text == TABLES.replace("[World]", f"{new}\n[World]")


def test_a_sap_takes_its_own_comments_along_when_it_moves_or_goes(state):
    first, second = state.scenario.coaching.saps
    moved = commented_text(state.with_moved(second, 1).scenario)
    assert (
        moved.index("# Then cut across")
        < moved.index("name = 'fox'")
        < moved.index("# Always start west")
    )
    assert sorted(moved.splitlines()) == sorted(TABLES.splitlines())
    assert commented_text(state.without(first).scenario) == (
        TABLES[: TABLES.index("\n# Always")] + TABLES[TABLES.index("\n[[agents]]\nname = 'fox'") :]
    )


def test_a_heading_stays_when_the_table_below_it_goes(state):
    scenario = level.with_new_agent(state.scenario, state.scenario.agents[0].role)
    text = commented_text(
        level.revised(state, level.without_agent(scenario, scenario.agents[0]))[0].scenario
    )
    assert ("Who is there" in text, "farmer" in text, "by the hay" in text) == (True, False, True)


def test_a_picture_that_left_an_agent_out_places_it_once_its_start_has_moved(state):
    moved = level.with_agent_changed(state.scenario, state.scenario.agent("fox"), start=Pose(7, 7))
    assert "+ board = { fox = [6, 4] }" in changes(level.revised(state, moved)[0])


def test_a_renamed_agent_stays_in_the_pictures_that_drew_it():
    state = EditorState.of(load_scenario(shipped_scenarios()["flush-it-out"]))
    renamed = level.with_agent_changed(state.scenario, state.scenario.agent("hunter"), name="wolf")
    assert "board = { wolf = [27, 20], prey = [18, 14] }" in commented_text(
        level.revised(state, renamed)[0].scenario
    )


def test_a_table_that_stands_apart_from_its_agent_joins_it_and_all_comments_stay_in_place():
    scenario = parse_scenario(f"{TABLES}[agents.weights]  # far from its agent\ndog = 2\n")
    text = commented_text(changed := scenario.with_level(turns=9))
    assert parse_scenario(text) == changed
    assert set(scenario.original_file.text.splitlines()) <= set(text.splitlines())
    assert (
        text.index("name = 'fox'")
        < text.index("# far from its agent")
        < text.index("# Then cut across")
    )


@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True), st.integers(1, 12))
def test_whatever_is_edited_is_read_back(text, rng, count):
    state = EditorState.of(parse_scenario(text))
    for _ in range(count):
        state = edited(rng, state)
    assert parse_scenario(amended(state.scenario.original_file, state.scenario)) == state.scenario
    assert parse_scenario(scenario_text(state.scenario)) == state.scenario
