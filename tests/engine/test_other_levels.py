"""Plays as tactics, and taking teams, agents and plays to other levels."""

from dataclasses import replace

import pytest

from tests.mazes import PILLARS, PINCER, maze, scattered, with_routes
from tests.runs import learned
from tests.scenarios import with_plays_on
from xolemas_core.coaching.copying_agents import with_agents_of
from xolemas_core.coaching.level_transfer import transplanted
from xolemas_core.files.scenario_reader import load_scenario, parse_scenario
from xolemas_core.files.scenario_writer import save_scenario, scenario_text
from xolemas_core.files.team import load_team, save_team
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.model import InputError, Order, Place, Settings, Tactic, Team
from xolemas_core.model.catalogue import MAZE_SENSES, reading_slot
from xolemas_core.study.baseline_comparison import match_up

ELSEWHERE = scattered(4, 30, 22, 0.2)
TACTICS = ["chase", "cut-off", "spread-out", "keep-away", "wait", "go-to"]


@pytest.fixture(scope="module")
def pincer():
    return with_routes(maze(PILLARS, hunters=3, tactics=TACTICS), {"prey": (15, 8)}, PINCER)


MAZE_SLOTS = [
    reading_slot(one.name) + index
    for sense in MAZE_SENSES
    for one in sense.readings
    for index in range(one.size)
]


def sensed(scenario, sap):
    probe = DecisionProbe(scenario, Team(), sap.agent)
    return probe.decide(probe.boards([sap.situation])).minds["sensed"][0, MAZE_SLOTS].tolist()


def test_a_drawn_pincer_becomes_parts_that_any_hunter_takes(pincer):
    for name in PINCER:
        assert {sap.action for sap in pincer.coaching.team.of(name)} == {
            Tactic.CHASE,
            Tactic.CUT_OFF,
        }
    found = match_up(pincer, pincer.coaching.team, None, 400, 1, BatchRunner())
    assert found.team.score.rate > 0.98
    assert found.team.pincers > found.baseline.pincers + 0.15


@pytest.mark.parametrize(
    ("way", "orders"),
    [
        ([(5, 8), (14, 8)], [Order(Tactic.CHASE)]),
        ([(5, 8), (5, 1), (19, 1), (16, 8)], [Order(Tactic.CUT_OFF)]),
        ([(12, 8), (5, 8)], [Order(Tactic.KEEP_AWAY)]),
        ([(5, 8), (8, 0)], [Order(Tactic.GO_TO, "door")]),
        ([(0, 0), (8, 0), (8, 0), (15, 7)], [Order(Tactic.GO_TO, "door"), Order(Tactic.CHASE)]),
    ],
)
def test_a_route_is_read_as_what_it_aims_for(way, orders):
    scenario = maze(PILLARS, hunters=1).with_level(places=(Place("door", (8, 0)),))
    assert [
        sap.order for sap in with_routes(scenario, {"prey": (15, 8)}, {"h1": way}).coaching.saps
    ] == orders


@pytest.mark.slow
def test_a_team_senses_on_another_level_what_it_did_at_home(tmp_path):
    home, away = maze(PILLARS), maze(ELSEWHERE)
    team = learned(
        replace(home, settings=Settings(population=30, games=100)), 8, threads=2
    ).best_team()
    save_team(team, tmp_path / "team.json", home)
    assert load_team(tmp_path / "team.json", home) == team
    moved = transplanted(away, load_team(tmp_path / "team.json", away))
    assert [sensed(away, sap) for sap in moved.saps] == [sensed(home, sap) for sap in team.saps]
    assert not any(away.level.misfit(sap.picture) for sap in moved.saps)
    assert match_up(away, moved, None, 300, 1, BatchRunner()).saved[0] > 0


def test_a_copied_play_keeps_its_tactics_and_the_level_its_world(pincer):
    level = maze(ELSEWHERE, hunters=1).with_level(turns=150)
    copy, losses, _ = with_agents_of(pincer, level)
    assert (copy.world, copy.level.turns, copy.agents, losses) == (
        level.world,
        150,
        pincer.agents,
        [],
    )
    assert [(s.agent, s.order, sensed(copy, s)) for s in copy.coaching.saps] == [
        (s.agent, s.order, sensed(pincer, s)) for s in pincer.coaching.saps
    ]
    assert not any(
        copy.world.is_wall(*cell)
        for name in PINCER
        for cell in copy.coaching.plays[0].cells(copy.world, name)
    )
    assert parse_scenario(scenario_text(copy)) == copy


@pytest.mark.parametrize("name", ["the-pincer", "the-tip-off", "museum", "round-the-wall"])
def test_any_cast_can_be_copied_and_saved(name):
    source = with_plays_on(name)
    copy, *_ = with_agents_of(source, maze(scattered(1, 40, 36, 0.01)))
    assert [agent.name for agent in copy.agents] == [agent.name for agent in source.agents]
    assert len(copy.coaching.plays) == len(source.coaching.plays)
    assert bool(copy.coaching.saps) == bool(source.coaching.saps)
    assert parse_scenario(scenario_text(copy)) == copy


def test_the_commands_learn_against_a_mix_copy_and_play_elsewhere(xolemas, tmp_path, pincer):
    home, away, team, both = (
        tmp_path / name for name in ("home.toml", "away.toml", "team.json", "both.toml")
    )
    save_scenario(pincer, home)
    save_scenario(maze(ELSEWHERE, hunters=3, tactics=TACTICS), away)
    xolemas(
        "learn",
        home,
        "-o",
        team,
        "--no-coaching",  # a team that keeps to the pincer gives up turns for it
        "--prey",
        "all",
        "--generations",
        2,
        "--seed",
        1,
        "--set",
        "games=50",
    )
    found = xolemas.json(
        "evaluate",
        away,
        "--team",
        team,
        "--baseline",
        "--prey",
        "errand,Cunning",
        "--games",
        200,
        "--seed",
        1,
    )
    assert [row["brain"] for row in found["prey"]] == ["flee-path", "errand", "cunning"]
    assert found["prey"][0]["mean_turns"] == found["mean_turns"]
    assert all(
        row["mean_turns"] < row["baseline"]["mean_turns"] and row["saved_low"] > 0
        for row in found["prey"]
    )
    assert (
        "chase-path"
        in xolemas("evaluate", away, "--team", team, "--prey", "all", "--games", 20).out
    )
    assert 'did you mean "errand"' in xolemas("evaluate", away, "--prey", "erand", status=2).err
    assert xolemas.json("copy", home, away, "-o", both)["plays"] == ["Pincer"]
    assert load_scenario(both).has_pincer
    assert "is now in" in xolemas("copy", home, away, "-o", away).out
    assert load_scenario(away).has_pincer


@pytest.mark.parametrize("hunters", [2, 4])
def test_a_team_for_other_agents_says_which(tmp_path, pincer, hunters):
    save_team(pincer.coaching.team, tmp_path / "team.json", pincer)
    with pytest.raises(
        InputError, match="this team is for h1, h2, h3, prey, but the scenario has h1, h2, "
    ):
        load_team(tmp_path / "team.json", maze(ELSEWHERE, hunters))


def test_a_team_that_learned_from_one_start_still_wins_from_others():
    anywhere = maze(ELSEWHERE, hunters=3)
    start = play(anywhere).trace[0]
    fixed = anywhere.with_level(
        agents=tuple(replace(agent, start=start[agent.name]) for agent in anywhere.agents)
    )
    assert evaluate(anywhere, learned(fixed, 5, keep_going=False).best_team(), 200).rate > 0.9
