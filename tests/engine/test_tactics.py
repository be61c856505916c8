"""Senses, tactics, sight, signals and the prey that think."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.mazes import PILLARS, RING, WISE, all_do, board, everything, maze, scattered
from tests.runs import learned
from tests.scenarios import build, hunter, prey, shipped
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.files.team import parse_team, team_text
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.game.playing_teams import evaluate, play
from xolemas_core.kernels.codes import ACTIONS
from xolemas_core.model import (
    PREY_KINDS,
    Awareness,
    Brain,
    Contact,
    InputError,
    LearnerKind,
    Place,
    Pose,
    Role,
    Sap,
    Settings,
    Situation,
    Tactic,
    Team,
)
from xolemas_core.model.level_change import LevelChange
from xolemas_core.study.baseline_comparison import match_up
from xolemas_core.study.explanations import explain, map_decisions

BEHIND = board(h1=(4, 1), h2=(2, 1), prey=(6, 1))
PLACES = Place("door", (1, 4)), Place("well", (7, 4))


def senses(scenario, name, picture, awareness=None):
    return map_decisions(
        scenario, Team(), name, Situation(picture, awareness or Awareness()), None
    ).senses


def test_senses_tell_distance_rank_side_sight_and_exits():
    scenario = maze(RING)
    assert senses(scenario, "h2", BEHIND) == (
        "4 steps away",
        "second nearest",
        "a teammate on its side",
        "sees prey",
        "prey has 2 ways out",
    )
    across = BEHIND | {"h2": Pose(7, 2), "h1": Pose(1, 2)}
    assert senses(scenario, "h2", across)[:3] == (
        "2 steps away",
        "the nearest",
        "alone on its side",
    )
    assert senses(scenario, "h1", across)[::3] == ("6 steps away", "no line of sight")


@pytest.mark.parametrize(
    ("tactic", "place", "step"),
    [
        ("chase", "", "E"),
        ("cut-off", "", "W"),
        ("spread-out", "", "W"),
        ("keep-away", "", "W"),
        ("wait", "", "stay"),
        ("go-to", "door", "W"),
    ],
)
def test_each_tactic_comes_to_its_step(tactic, place, step):
    scenario = maze(RING).with_level(places=PLACES)
    team = Team((Sap("h2", BEHIND, Tactic(tactic), place=place),))
    assert play(scenario, team, start=BEHIND).actions[0]["h2"] == step


def test_on_a_ring_chasers_never_catch_what_one_who_cuts_off_does():
    scenario = maze(RING)
    assert not play(scenario, all_do(scenario, Tactic.CHASE), start=BEHIND).outcome.hunters_won
    assert play(
        scenario,
        Team((Sap("h1", BEHIND, Tactic.CHASE), Sap("h2", BEHIND, Tactic.CUT_OFF))),
        start=BEHIND,
    ).outcome.hunters_won


def test_the_arrow_field_shows_the_step_that_a_tactic_comes_to_on_every_cell():
    scenario = maze(scattered(3, 12, 9), turns=1).with_level(places=())
    team, start = all_do(scenario, Tactic.CUT_OFF), play(scenario).trace[0]
    found = map_decisions(scenario, team, "h2", Situation(start), None)
    cells = [
        Pose(x, y)
        for x in range(12)
        for y in range(9)
        if not scenario.level.obstruction("h2", Pose(x, y), start)
    ]
    steps = [ACTIONS[found.actions[pose.y, pose.x]] for pose in cells]
    for pose, step in zip(cells, steps, strict=True):
        game = play(scenario, team, start=start | {"h2": pose})
        is_taken = game.trace[1]["h1"][:2] == (pose.x + step.step[0], pose.y + step.step[1])
        assert game.actions[0]["h2"] == ("stay" if is_taken else step)
    assert len(set(steps)) >= 4


def test_sight_ends_at_its_range_and_at_walls_and_is_mutual():
    scenario = maze(scattered(5, 15, 12), sight=4)
    probe = DecisionProbe(scenario, Team(), "h1")
    floor = [(x, y) for x in range(15) for y in range(12) if not scenario.world.is_wall(x, y)]
    views = {cell: probe.visible(cell) for cell in floor}
    seen = {(a, b) for a in floor for b in floor if views[a][b[::-1]]}
    near = {(a, b) for a in floor for b in floor if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= 16}
    assert seen == {(b, a) for a, b in seen}
    assert seen < near
    ring = DecisionProbe(maze(RING, sight=9), Team(), "h1").visible((4, 1))
    assert ring[1, 1:8].all()
    assert not ring[4].any()


def test_a_guard_goes_to_where_it_last_saw_the_prey_and_then_searches():
    guard = hunter([3, 1], **WISE, sight=3, speed=50)
    scenario = build(
        guard, prey([6, 1], brain="flee-path", actions="4-way"), world={"map": RING}, turns=20
    ).with_level(places=PLACES)
    team = all_do(scenario, Tactic.CHASE)
    game = play(scenario, team)
    contacts = [belief.awareness.contact for belief in game.beliefs["hunter"]]
    lost = contacts.index(Contact.UNKNOWN)
    assert contacts[:2] == [Contact.SEEN, Contact.REMEMBERED]
    assert (
        game.trace[lost]["hunter"][:2]
        == game.situation("hunter", lost - 1).picture["prey"][:2]
        == (6, 1)
    )
    assert game.trace[lost]["prey"][:2] != (6, 1)
    assert game.trace[lost + 2]["hunter"][:2] == (7, 1)
    assert explain(scenario, team, game, "hunter")[2].senses[0] == "remembers prey"


def test_what_an_agent_cannot_see_changes_none_of_its_moves():
    senses = [*WISE["senses"], "offsets"]
    scenario = maze(PILLARS, hunters=1, brain="still", turns=4, sight=2, senses=senses)
    team = learned(
        replace(scenario.with_level(turns=60), settings=Settings(population=10)), 4
    ).best_team()
    games = [
        play(scenario, team, start=board(h1=(0, 0), prey=cell))
        for cell in ((20, 16), (20, 0), (9, 15))
    ]
    assert team.saps
    assert games[0].actions == games[1].actions == games[2].actions


def test_a_signal_is_heard_in_the_next_turn_whatever_the_order_of_the_agents():
    for caller, hearer in (("h1", "h2"), ("h2", "h1")):
        scenario = maze(RING, brain="still", signals=["now"])
        saps = Sap(caller, BEHIND, Tactic.WAIT, signal="now"), Sap(hearer, BEHIND, Tactic.WAIT)
        called = Sap(
            hearer, BEHIND, Tactic.KEEP_AWAY, awareness=Awareness(heard=frozenset({"now"}))
        )
        game = play(scenario, Team((*saps, called)), start=BEHIND)
        assert [chosen[hearer] for chosen in game.deciders[:3]] == [0, 1, 1]
        assert not game.belief(caller, 2).awareness.heard


def test_the_tip_off_does_better_with_its_signal_than_without():
    scenario = shipped("the-tip-off")
    muted = Team(tuple(replace(sap, signal="") for sap in scenario.coaching.saps))
    called = match_up(scenario, scenario.coaching.team, None, 400, 1, BatchRunner())
    assert called.team.score.rate > 0.95 > 0.2 > evaluate(scenario, muted, 400).rate
    assert called.saved[0] > 20


def test_an_errand_prey_visits_the_places_and_keeps_clear_of_hunters():
    places = Place("a", (0, 0)), Place("b", (20, 0)), Place("c", (20, 16))
    scenario = maze(PILLARS, hunters=1, brain="errand", turns=400).with_level(places=places)
    cells = {
        picture["prey"][:2]
        for picture in play(scenario, start=board(h1=(12, 8), prey=(0, 16))).trace
    }
    assert cells >= {place.cell for place in places}
    assert min(abs(x - 12) + abs(y - 8) for x, y in cells) >= 4


def test_a_cunning_prey_stays_out_of_the_dead_end_that_flee_path_runs_into():
    rows = "###########\n#.........#\n#.###.#####\n#.....#####\n###########"
    start = board(h1=(3, 1), prey=(5, 1))
    games = {
        brain: play(maze(rows, 1, brain), all_do(maze(rows, 1), Tactic.CHASE), start=start)
        for brain in ("flee-path", "cunning")
    }
    assert games["flee-path"].outcome.hunters_won
    assert not games["cunning"].outcome.hunters_won


def test_a_mixed_prey_is_each_kind_about_as_often():
    scenario = maze(RING, brain="mixed", turns=1)
    counts = Counter(play(scenario, seed=seed).brains["prey"] for seed in range(150))
    assert counts.keys() == set(PREY_KINDS)
    assert min(counts.values()) > 30


def test_a_learned_team_beats_chase_path_against_every_prey():
    scenario = maze(scattered(2, 18, 14, 0.2), brain="mixed")
    team = learned(
        replace(scenario, settings=Settings(population=30, games=100)), 6, threads=2
    ).best_team()
    assert all(sap.action in (*Tactic, "stay") for sap in team.saps)
    assert all(
        match_up(scenario, team, kind, 300, 5, BatchRunner(2)).saved[0] > 0 for kind in PREY_KINDS
    )


@pytest.mark.parametrize("method", LearnerKind)
@pytest.mark.parametrize("seed", range(8))
def test_a_team_with_every_extension_plays_from_its_file_as_it_was_scored(method, seed):
    scenario = replace(
        everything(seed), settings=Settings(method, population=30, fitness="manhattan")
    )
    scenario = parse_scenario(scenario_text(scenario))
    learner = learned(scenario, 6, seed)
    team = parse_team(team_text(learner.best_team()), scenario)
    game, packed = play(scenario, team), PackedScenario(scenario, team)
    assert team == learner.best_team()
    assert game == learner.best_game()
    # This game is cut short where it repeats itself, and the recorded one is not.
    assert (
        packed.results(packed.games(0, 1))["fitness"][0]
        == game.fitness
        == learner.best_score.fitness
    )
    for agent in scenario.level.coachable:
        saps = team.of(agent.name)
        assert all(
            d.winner.sap is saps[game.deciders[t][agent.name]]
            for t, d in explain(scenario, team, game, agent.name).items()
        )


@pytest.mark.parametrize("name", ["arcade", "museum", "the-tip-off"])
def test_the_extensions_survive_saving(name):
    assert parse_scenario(scenario_text(shipped(name))) == shipped(name)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('place = "hall"', 'place = "hal"', 'no place "hal"; did you mean "hall"'),
        ('place = "hall"\n', "", 'needs a "place"'),
        ('action = "chase"', 'action = "cut off"', '"guard" has no action "cut-off"'),
        ('signal = "west"', 'signal = "east"', '"west cam" has no signal "east"'),
        ('heard = ["west"]', 'heard = ["north"]', '"guard" hears no signal "north"'),
        ("sight = 3\n", "", 'has no limit to its "sight"'),
        ("at = [15, 1]", "at = [0, 0]", r'place "roof", at: \[0, 0\] is in a wall'),
        ("speed = 80", "speed = 120", "from 1 to 100"),
        ('"paths"', '"path"', 'did you mean "paths"'),
        ('signals = ["west"]', 'signals = ["west", "a", "b", "c"]', "the limit is 4"),
        ('brain = "errand"', 'brain = "errand"\nmix = ["cunning"]', 'only for brain = "mixed"'),
        ("[world]", '[world]\nedges = "open"', "cannot find paths in a world with open edges"),
    ],
)
def test_a_wrong_extension_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        parse_scenario(scenario_text(shipped("the-tip-off")).replace(old, new))


def test_coaching_follows_a_renamed_place_and_a_lost_one_is_listed():
    old = shipped("the-tip-off")
    west, _, *others = old.level.places
    new, losses = LevelChange(
        old, old.with_level(places=(replace(west, name="safe"), *others))
    ).scenario()
    assert [sap.place for sap in new.coaching.saps if sap.place] == ["hall", "safe"]
    assert losses == ["1 hint of guard"]


def test_senses_are_safe_with_a_picture_far_off_the_board():
    scenario = maze(RING).with_brain(maze(RING).level.agents_with_role(Role.PREY), Brain.STILL)
    far = Sap("h1", board(h1=(-90_000, 4), h2=(3, 90_000), prey=(500, 500)), Tactic.CHASE)
    assert play(scenario, Team((far,)), start=BEHIND).turns == 2
