"""The commands, the API and the studies on levels with objectives."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import xolemas as api
from tests.scenarios import hunter, prey, text_of
from xolemas.session.matchup_bars import matchup_bars
from xolemas.session.training.run_figures import curve_values
from xolemas.session.training.run_history import RunHistory
from xolemas.session.training.stall_detector import is_failing
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Brain, Pose, Sap, Score, Tactic, Team
from xolemas_core.model.objective_wording import score_words
from xolemas_core.study.baseline_comparison import match_up
from xolemas_core.study.coaching_suggestions import find_hint
from xolemas_core.study.team_comparison import compare
from xolemas_core.study.weak_spots import find_weak_spots

GUARD = {"senses": ["paths"], "tactics": ["chase", "guard", "herd", "wait"], "actions": "4-way"}


def heist(guard=(0, 5), brain="seek", turns=20, **more):
    """The thief is two steps from a gem, and three from the exit."""
    return text_of(
        hunter(guard if guard == "random" else list(guard), "guard", **GUARD),
        prey([4, 0], "thief", brain=brain, actions="4-way"),
        zones=[{"name": "exit", "area": [7, 0, 2, 1]}],
        items=[{"kind": "gem", "at": [[6, 0]]}],
        prey_wins={"collect": "all", "reach": "exit"},
        turns=turns,
        **more,
    )


HERDING = text_of(
    hunter([0, 0], "dog", brain="chase"),
    prey([2, 0], "sheep"),
    world={"map": "........\n"},
    zones=[{"name": "pen", "area": [5, 0, 3, 1]}],
    goal="herd",
    pen="pen",
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("heist.toml").write_text(heist())
    Path("herding.toml").write_text(HERDING)


def obeying(scenario, tactic):
    return Team((Sap("guard", scenario.level.start | {"guard": Pose(0, 5)}, tactic),))


def test_play_says_who_won_and_what_was_taken_when(xolemas):
    data = xolemas.json("play", "heist.toml", "--seed", 1)
    taken = [{"turn": 2, "prey": "thief", "kind": "gem", "at": [6, 0]}]
    assert (data["winner"], data["caught"], data["taken"]) == ("prey", False, taken)
    game = api.play(api.load_scenario("heist.toml"), seed=1)
    assert (game.winner, game.taken) == ("prey", taken)
    lines = xolemas("play", "heist.toml", "--seed", 1).out.splitlines()
    assert lines[3].split()[-1] == "gem"
    assert "the thief won in 3 turns" in lines[-1]


def test_a_win_of_the_prey_counts_as_the_turn_limit_in_every_mean(xolemas):
    data = xolemas.json("evaluate", "heist.toml", "--games", 10, "--prey", "all")
    seek, *others = data["prey"]
    assert (data["prey_win_rate"], data["caught_rate"], data["mean_turns"]) == (1, 0, 20)
    assert (seek["brain"], seek["turns_low"], seek["saved_high"], len(others)) == ("seek", 20, 0, 3)
    assert api.evaluate(api.load_scenario("heist.toml"), games=5).prey_win_rate == 1


def test_figures_against_prey_that_ignore_the_goal_say_so(xolemas):
    text = xolemas("evaluate", "heist.toml", "--games", 10).out
    assert "The thief wins 100.0%" in text
    assert "goes for its goal" not in text
    fleeing = xolemas("evaluate", "heist.toml", "--games", 10, "--brain", "thief=flee").out
    assert "No prey here goes for its goal" in fleeing


@pytest.mark.parametrize("command", ["play", "evaluate", "solve"])
def test_herding_is_never_called_a_catch(xolemas, command):
    text = xolemas(command, "herding.toml").out
    assert ("drive the sheep into the pen" if command == "solve" else "penned in") in text
    assert not any(word in text for word in ("caught", "catch"))


def test_the_objective_is_the_measure_and_no_setting(xolemas):
    learn = "learn", "heist.toml", "-o", "team.json", "--generations", 1, "--set", "population=2"
    learn += "--set", "games=10"
    assert "turns" in xolemas(*learn, "--set", "fitness=objective", status=2).err
    done = xolemas(*learn, "--set", "fitness=path", "--json")
    assert json.loads(done.out)["fitness_measure"] == "objective"
    assert "fitness has no effect" in done.err
    varied = xolemas("experiment", "heist.toml", "--vary", "fitness=path,turns", status=2)
    assert "would change nothing" in varied.err


def test_an_experiment_and_its_journal_keep_the_wins_of_the_prey(xolemas):
    command = "experiment", "heist.toml", "--runs", 1, "--journal", "runs.jsonl"
    command += "--set", "generations=1", "--set", "population=2", "--set", "games=5"
    assert [row["prey_win_rate"] for row in xolemas.json(*command)] == [1, 1, 1]
    assert "Prey wins" in xolemas(*command).out
    head, *runs = Path("runs.jsonl").read_text().splitlines()
    older = [json.dumps(json.loads(run)[:-1]) for run in runs]
    Path("runs.jsonl").write_text("\n".join([head, *older, ""]))
    assert "Going on from 3 of 3 runs" in xolemas(*command).err


def test_the_verdict_counts_how_games_end(xolemas):
    lines = [line.split() for line in xolemas("verdict", "heist.toml").out.splitlines()]
    assert ["The", "thief", "wins", "100%", "100%"] in lines
    assert ["Time", "runs", "out", "0%", "0%"] in lines


def test_the_api_describes_the_objectives():
    scenario = api.load_scenario("heist.toml")
    assert (scenario.zones, scenario.items) == ({"exit": (7, 0, 2, 1)}, {"gem": [(6, 0)]})
    assert scenario.goals["prey"] == "take the gem, then reach the exit"


def test_the_dial_reaches_a_rate_of_wins_for_the_player(xolemas):
    rule = {"agent": "guard", "when": {}, "action": "chase"}
    Path("near.toml").write_text(heist(guard=(6, 1), coaching=[rule]))
    scenario = api.load_scenario("near.toml")
    (team := api.Learner(scenario).team()).save("team.json")
    (made,) = xolemas.json(
        *("difficulty", "near.toml", "--team", "team.json", "--player-wins", 60),
        *("-o", "easy.json", "--seed", 1),
    )
    assert (made["aim"], made["reached"]) == ("player_wins", made["prey_win_rate"])
    assert made["reached"] == pytest.approx(0.6, abs=0.06)
    weak = api.weaken(scenario, team, player_wins=0.6, seed=1)
    assert api.evaluate(scenario, weak, seed=1).prey_win_rate == made["reached"]
    both = "difficulty", "near.toml", "-o", "x.json", "--catches", 5, "--player-wins", 5
    assert "not both" in xolemas(*both, status=2).err
    with pytest.raises(api.InputError, match="either catches or player_wins"):
        api.weaken(scenario, team)


def test_time_running_out_is_no_loss_where_the_prey_can_win():
    for turns, is_lost in ((2, False), (20, True)):
        scenario = parse_scenario(heist(turns=turns))
        spot = find_weak_spots(scenario, Team(), "guard", BatchRunner()).at((0, 5))
        assert spot.losses == spot.games * is_lost


def test_teams_and_matchups_go_by_stopping_the_prey():
    scenario = parse_scenario(heist(guard="random"))
    chasing = obeying(scenario, Tactic.CHASE)
    idle, eager = compare(scenario, [Team(), chasing], BatchRunner())
    assert eager.only_wins - eager.only_losses == idle.score.prey_wins - eager.score.prey_wins > 0
    matchup = match_up(scenario, Team(), Brain.SEEK, 200, 0, BatchRunner())
    bars = matchup_bars(scenario.level, matchup)
    assert bars.heading.endswith("it wins more against this team")
    assert bars.team.length == matchup.team.score.prey_rate


def test_a_suggestion_on_a_heist_is_one_that_stops_the_thief():
    scenario = parse_scenario(heist(guard=(6, 2)))
    hint = find_hint(scenario, Team(), game := play(scenario), BatchRunner()).sap
    assert game.outcome.prey_won
    assert not play(scenario, Team((hint,))).outcome.prey_won


def test_a_run_on_a_heist_is_told_by_the_wins_of_the_thief():
    scenario = parse_scenario(heist())
    level = scenario.level
    scores = [Score(100, 10, 0, 0, wins) for wins in (90, 85, 60, 55, 0)]
    history = RunHistory(scenario)
    for generation, score in enumerate(scores, 1):
        history.note(generation, score, 0)
    assert [event[:2] for event in history.events] == [
        (3, "The thief wins less often"),
        (5, "The thief wins no game"),
    ]
    assert curve_values(scenario, scores[2], 0) == (60, 10)
    assert score_words(level, scores[2]) == "the thief wins 60% of 100 games; caught in 10%"
    assert [is_failing(level, Score(100, 0, 0, 0, wins)) for wins in (70, 95)] == [False, True]
    assert is_failing(replace(level, prey_wins=None), Score(100, 30, 0, 0))


def test_a_rule_costs_wins_of_the_prey_where_they_can_win(xolemas):
    rule = {"agent": "guard", "when": {}, "action": "wait"}
    Path("idle.toml").write_text(heist(guard=(6, 1), coaching=[rule]))
    text = " ".join(xolemas("evaluate", "idle.toml", "--games", 50).out.split())
    assert "lets the prey win 100 more games in 100, compared with chasing" in text
