import json
import os
import re
from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scenarios import build, generate, hunter, prey, shipped, text_of
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.scenario_writer import save_scenario, scenario_text
from xolemas_core.files.shipped_scenarios import shipped_scenarios
from xolemas_core.files.team import parse_team, team_text
from xolemas_core.model import (
    Action,
    Brain,
    Fitness,
    InputError,
    LearnerKind,
    Opponents,
    RecoachingPolicy,
    Settings,
)

PAIR = hunter([0, 0]), prey([4, 4])
SAP = {"agent": "hunter", "board": {}, "action": "E"}


@pytest.mark.parametrize("name", shipped_scenarios())
def test_shipped_scenarios_survive_saving(name):
    assert parse_scenario(scenario_text(shipped(name))) == shipped(name)


def test_generated_scenarios_and_teams_survive_saving():
    for seed in range(60):
        text, team_data = generate(seed)
        scenario = parse_scenario(text)
        assert parse_scenario(scenario_text(scenario)) == scenario
        team = parse_team(json.dumps(team_data or {"format": 1, "agents": {}}), scenario)
        assert parse_team(team_text(team), scenario) == team


@given(st.text(min_size=1).filter(lambda name: name.strip() and name != "prey"))
def test_any_name_survives_saving(name):
    scenario = build(*PAIR, coaching=[SAP])
    sap = scenario.coaching.saps[0]
    picture = type(sap.picture)({name: sap.picture["hunter"], "prey": sap.picture["prey"]})
    agents = replace(scenario.agents[0], name=name), scenario.agents[1]
    renamed = replace(
        scenario.with_level(agents=agents).with_coaching(
            saps=(replace(sap, agent=name, picture=picture),)
        ),
        name=name,
    )
    assert parse_scenario(scenario_text(renamed)) == renamed
    assert parse_team(team_text(renamed.coaching.team), renamed) == renamed.coaching.team


def test_every_setting_is_saved_with_the_scenario():
    changed = Settings(
        LearnerKind.PAPER,
        Fitness.PATH,
        50,
        7,
        2,
        9,
        3,
        4,
        0.25,
        6,
        RecoachingPolicy.KEEP_SHARE,
        0.1,
        False,
        0,
        Opponents.VARIED,
    )
    assert all(value != getattr(Settings(), key) for key, value in vars(changed).items())
    scenario = replace(
        build(hunter([0, 0], hesitate=0.2), prey("random", brain="straight")), settings=changed
    )
    assert parse_scenario(scenario_text(scenario)) == scenario


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_file_from_windows_reads_the_same(tmp_path, encoding, mark):
    text = mark + shipped_scenarios()["every-rule"].read_text()
    (tmp_path / "é.toml").write_bytes(text.replace("\n", "  \r\n").encode(encoding))
    assert load_scenario(tmp_path / "é.toml") == shipped("every-rule")


@pytest.mark.parametrize(
    ("data", "place"),
    [
        ('format = 1\nname = "Zoë"'.encode("cp1252"), "line 2: "),
        ("format = 1".encode("utf-16")[:-1], "line 1: "),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "line 1: "),
        (b"format = 1\n\0\0\0\0", ""),
    ],
)
def test_a_file_that_cannot_be_decoded_is_refused_with_advice(tmp_path, data, place):
    (tmp_path / "a.toml").write_bytes(data)
    with pytest.raises(InputError, match=f"a.toml: {place}is not UTF-8 text; .* save it as UTF-8"):
        load_scenario(tmp_path / "a.toml")


def test_keywords_and_numbers_may_be_typed_loosely():
    scenario = build(
        hunter([2.0, 0, "east"]) | {"role": "Hunter"},
        prey([4, 4]),
        coaching=[SAP | {"action": "West"}],
    )
    assert scenario.level.start["hunter"] == (2, 0, 1)
    assert scenario.coaching.saps[0].action is Action.W


def test_keys_may_be_in_any_letter_case_but_not_twice():
    text = text_of(*PAIR, coaching=[SAP])
    assert parse_scenario(
        re.sub(r"(?m)^\W*\w+", lambda key: key[0].upper(), text)
    ) == parse_scenario(text)
    with pytest.raises(InputError, match='world: the key "width" is given twice'):
        build(*PAIR, world={"width": 9, "Width": 8, "height": 9})


def test_an_accent_means_the_same_however_a_system_writes_it():
    scenario = build(
        hunter([0, 0], "Zo\xeb Ann"), PAIR[1], coaching=[SAP | {"agent": "Zoe\u0308 Ann "}]
    )
    assert scenario.coaching.saps[0].agent == "Zo\xeb Ann"
    assert (
        parse_team(normalize("NFD", team_text(scenario.coaching.team)), scenario)
        == scenario.coaching.team
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 1\n[world", "not valid TOML: Expected ']'"),
        ("format = 2\nfuture = true", "format 2 is from a newer XOLEMAS"),
        ('{"format": 1}', "this is JSON, perhaps a team"),
        ("format =\xa01", "non-breaking space"),
        ("[world]", '"format" is missing'),
        ("format = 1\na = " + "[" * 5000, "nested too deeply"),
        (text_of(*PAIR, world={"widht": 3}), 'world: unknown key "widht"; did you mean "width"?'),
        (text_of(*PAIR, world={"width": 9}), 'world: needs "width" and "height"'),
        (
            text_of(*PAIR, world={"width": 9, "height": 0}),
            "world, height: expected a whole number from 1 to 2,048",
        ),
        (
            text_of(*PAIR, world={"map": "...\n.."}),
            "world, map: row 2 is 2 cells long, but the first is 3",
        ),
        (text_of(*PAIR, world={"map": "..x"}), 'world, map: row 1, column 3: found "x"'),
        (text_of(*PAIR, world={"map": ". .\n..."}), "world, map: row 1, column 2: found a space"),
        (text_of(*PAIR, world={"map": "..", "width": 3}), "world, width: is 3, but the map's is 2"),
        (
            text_of(*PAIR, goal="immobilize"),
            'rules, goal: "immobilize" is not known; did you mean "immobilise"?',
        ),
        (text_of(*PAIR, turns=True), "rules, turns: expected a whole number"),
        (text_of(*PAIR, turns=float("nan")), "rules, turns: expected a whole number"),
        (
            text_of(*PAIR, learning={"population": 5, "learner": "paper"}),
            "learning: the survivors (10) must be fewer than",
        ),
        (
            text_of(
                *PAIR,
                learning={"fitness": "path"},
                world={"width": 9, "height": 9, "edges": "open"},
            ),
            "learning: the fitness cannot count along paths",
        ),
        (text_of(PAIR[0]), 'agents: a scenario needs an agent with role = "prey"'),
        (text_of(*PAIR, PAIR[1]), 'agent 3, name: there is already an agent called "prey"'),
        (text_of(PAIR[0], prey([0, 0])), 'agent "prey", start: at [0, 0] it overlaps "hunter"'),
        (text_of(PAIR[0], prey([9, 0])), 'agent "prey", start: at [9, 0] it is off the board'),
        (
            text_of(PAIR[0], prey([1, 0]), world={"map": ".#"}),
            'agent "prey", start: at [1, 0] it stands in a wall',
        ),
        (
            text_of(PAIR[0], prey([1])),
            'agent "prey", start: expected [x, y], [x, y, "E"] or "random", found [1]',
        ),
        (text_of(PAIR[0], prey([1, 1], shape="..")), 'agent "prey", shape: has no body'),
        (
            text_of(PAIR[0], prey([1, 1], anchor=[1, 0])),
            'agent "prey", anchor: expected a whole number from 0 to 0',
        ),
        (
            text_of(PAIR[0], prey([1, 1], takes={"N": 0})),
            'agent "prey", takes, N: expected a whole number from 1',
        ),
        (
            text_of(PAIR[0], prey([1, 1], hesitate=30)),
            'agent "prey", hesitate: expected a number from 0 to 1',
        ),
        (
            text_of(PAIR[0], prey([1, 1], weights={"den": 1})),
            'weights: the scenario has no agent "den"',
        ),
        (
            text_of(
                PAIR[0], prey([1, 1], brain="flee-path"), world={"map": "..\n..", "edges": "open"}
            ),
            'agent "prey", brain: "flee-path" cannot find paths in a world with open edges',
        ),
        (
            text_of(*PAIR, coaching=[SAP | {"agent": "huntr"}]),
            "coaching 1, agent: the scenario has no agent",
        ),
        (
            text_of(*PAIR, coaching=[SAP, SAP | {"action": "left"}]),
            'coaching 2, action: "hunter" has no action',
        ),
        (
            text_of(PAIR[0], prey("random"), coaching=[SAP]),
            'coaching 1, board: "prey" starts at random',
        ),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_scenario_is_refused_with_file_place_and_cause(text, message):
    with pytest.raises(InputError, match=r"^bad\.toml: ") as refusal:
        parse_scenario(text, "bad.toml")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n "agents": }', "line 2, column 12"),
        ('{"format": 1, "age', "it ends too soon"),
        ("[1]", "expected a table, found [1]"),
        (
            '{"format": 1, "agents": {"wolf": []}}',
            '"wolf", so this team is probably from another scenario',
        ),
        ('{"format": 1, "agents": {"\\ud800": []}}', "holds half a character"),
        (
            '{"format": 1, "agents": {"hunter": [], "hunter": []}}',
            'the key "hunter" is given twice',
        ),
        (
            '{"format": 1, "agents": {"hunter": [{"board": {}}]}}',
            'agent "hunter", SAP 1: "action" is missing',
        ),
        (
            '{"format": 1, "agents": {}, "weights": {"hunter": {"prey": -1}}}',
            "weights, hunter, prey: expected",
        ),
    ],
)
def test_a_bad_team_is_refused_with_file_place_and_cause(text, message):
    with pytest.raises(InputError, match=r"^bad\.json: ") as refusal:
        parse_team(text, build(*PAIR), "bad.json")
    assert message in str(refusal.value)


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "mine.toml"
    save_scenario(shipped("deep-den"), path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match=r"mine\.toml: cannot be written: no space left"):
        save_scenario(shipped("every-rule"), path)
    assert load_scenario(path) == shipped("deep-den")
    assert list(tmp_path.iterdir()) == [path]


def test_a_read_only_folder_is_named_and_keeps_its_file(tmp_path, monkeypatch):
    save_scenario(shipped("deep-den"), path := tmp_path / "mine.toml")
    monkeypatch.setattr(
        os, "access", lambda place, _: place != tmp_path
    )  # a mode would not stop the superuser
    with pytest.raises(
        InputError, match=r"mine\.toml: cannot be written: .* its folder is read-only"
    ):
        save_scenario(shipped("every-rule"), path)
    assert load_scenario(path) == shipped("deep-den")


def test_a_prey_that_once_had_a_mix_of_its_own_is_read_back_as_it_is():
    mixed = build(PAIR[0], prey([4, 4], brain="mixed", mix=["flee", "random"]))
    scenario = mixed.with_brain(mixed.agents[1:], Brain.STILL)
    assert parse_scenario(scenario_text(scenario)) == scenario


def test_a_must_sap_is_saved_with_the_reach_that_protects_it():
    scenario = build(*PAIR, coaching=[SAP | {"must": True}])
    assert parse_scenario(scenario_text(scenario)) == scenario
    assert json.loads(team_text(scenario.coaching.team))["agents"]["hunter"][0]["reach"] == 4
    assert parse_team(team_text(scenario.coaching.team), scenario) == scenario.coaching.team
