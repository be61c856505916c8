"""Whom a team learns against, what is said of it, and teams that know only one game."""

import json
import shlex
from dataclasses import replace

import pytest

from tests.scenarios import build, hunter, prey, shipped, text_of
from xolemas import load_scenario, load_team
from xolemas.session.document import Document
from xolemas.session.editing.level_edits import blank_scenario
from xolemas.session.playback.replay import Replay
from xolemas_core.files.team import parse_team, team_text
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.learner import make_learner, resume_learner, start_learner
from xolemas_core.learn.shrinking import shrink
from xolemas_core.model import Brain, Experience, LearnerKind, Opponents, Score
from xolemas_core.model.level_change import LevelChange
from xolemas_core.model.opponent_wording import learning_games_words
from xolemas_core.model.readiness import VariedTrial, for_a_player, one_game_note
from xolemas_core.model.run_plan import RunPlan
from xolemas_core.study.difficulty import weaken
from xolemas_core.study.experiment import ExperimentArm, nth_trial, run_trial
from xolemas_core.study.unseen_starts import unseen_games
from xolemas_core.study.varied_trial import varied_trial
from xolemas_core.study.verdict import judge

MAZE = "#######\n#P....#\n#.###.#\n#..GG.#\n#######\n"
QUICK = "--set", "population=2", "--set", "games=12", "--generations", 2, "--seed", 1
AGENTS = hunter([0, 0]), prey([3, 3], brain="still")


def small(scenario, **more):
    settings = replace(scenario.settings, population=4, survivors=1, games=12, **more)
    return replace(scenario, settings=settings)


ONE_GAME = small(build(*AGENTS, turns=20))
VARIED = for_a_player(ONE_GAME)


def learned(scenario):
    learner = make_learner(scenario, 1)
    learner.step()
    return learner


@pytest.fixture
def imported(xolemas, tmp_path):
    (tmp_path / "maze.txt").write_text(MAZE)
    xolemas("import", tmp_path / "maze.txt", "-o", tmp_path / "maze.toml")
    return tmp_path / "maze.toml"


def test_new_scenarios_learn_against_varied_prey_and_a_second_import_keeps_the_choice(
    xolemas, imported
):
    assert blank_scenario().opponents is Opponents.VARIED
    assert 'opponents = "varied"' in imported.read_text()
    imported.write_text(imported.read_text().replace('"varied"', '"scenario"'))
    assert xolemas.json("import", imported.with_suffix(".txt"), "-o", imported)["reimported"]
    assert "varied" not in imported.read_text()


def test_a_level_with_marked_starts_is_reported_on_varied_games_up_to_its_export(
    xolemas, imported, tmp_path
):
    team = tmp_path / "team.json"
    report = xolemas.json("learn", imported, "-o", team, *QUICK)
    assert (report["unseen"], report["learned_against"]) == (None, "varied")
    assert (report["varied"]["games"], list(report["varied"]["tricks"])) == (500, ["still", "laps"])
    evaluated = xolemas.json("evaluate", imported, "--team", team, "--seed", 1)
    assert (evaluated["games"], evaluated["varied"]) == (1, report["varied"])
    said = xolemas("evaluate", imported, "--team", team, "--games", 20).out
    for words in ("in this one game", "all kinds of prey, from anywhere", "stands still", "laps"):
        assert words in said
    said = xolemas("export", imported, "--team", team, "--to", "lua", "-o", tmp_path / "game").out
    assert "not ready" not in said
    assert "only one game" not in said + (tmp_path / "game" / "HOW-TO.md").read_text("utf-8")


def test_one_kind_of_prey_is_learned_alone_unless_the_setting_is_given(xolemas, imported, tmp_path):
    learn = "learn", imported, "-o", tmp_path / "team.json", "--prey", "errand", *QUICK
    assert "against a prey that roams." in xolemas(*learn).out.splitlines()[0]
    assert xolemas.json(*learn, "--set", "opponents=varied")["learned_against"] == "varied"


def test_the_papers_learner_says_that_it_ignores_the_opponents(xolemas, imported, tmp_path):
    said = xolemas("learn", imported, "-o", tmp_path / "t.json", "--learner", "paper", *QUICK[4:])
    assert "only learns against this prey" in said.out
    assert "--set opponents=varied --learner guided" in said.out


def test_a_team_of_one_game_is_exported_with_a_warning_and_a_command_that_mends_it(
    xolemas, tmp_path
):
    level, team, folder = tmp_path / "a level.toml", tmp_path / "team.json", tmp_path / "game"
    level.write_text(text_of(*AGENTS, turns=20))
    assert "in this one game." in xolemas("learn", level, "-o", team, "--seed", 1).out
    assert load_team(team, load_scenario(level)).learned_against == "one-game"
    said = xolemas("export", level, "--team", team, "--to", "lua", "-o", folder, "--json")
    data = json.loads(said.out)
    assert (data["learned_against"], data["varied"]["games"]) == ("one-game", 200)
    assert f"caught in {round(200 * data['varied']['caught_rate'])} of 200 games" in said.err
    assert "not ready for a player" in (folder / "HOW-TO.md").read_text("utf-8")
    command = shlex.split(said.err.partition("for a player: xolemas ")[2])
    assert xolemas.json(*command[:-1], team, *QUICK)["learned_against"] == "varied"
    assert "only one game" not in xolemas("evaluate", level, "--team", team).out


@pytest.mark.parametrize(
    ("scenario", "experience"),
    [
        (ONE_GAME, Experience.ONE_GAME),
        (VARIED, Experience.VARIED),
        (small(VARIED, opponents=Opponents.PERFECT), Experience.PERFECT),
        (small(VARIED, learner=LearnerKind.PAPER), Experience.ONE_GAME),
        (ONE_GAME.with_brain(ONE_GAME.agents[1:], Brain.RANDOM), Experience.SCENARIO),
    ],
)
def test_a_team_keeps_what_it_learned_against(scenario, experience):
    learner = learned(scenario)
    team, longer = learner.best_team(), scenario.with_level(turns=30)
    later = (
        resume_learner(learner.checkpoint()).best_team(),
        shrink(scenario, team, 1),
        LevelChange(scenario, longer).team(team),
        parse_team(team_text(team), ONE_GAME),
        parse_team(team_text(team), VARIED),
    )
    assert {one.learned_against for one in (team, *later)} == {experience}


def test_the_dial_does_not_make_a_team_of_one_game_ready():
    weakened = weaken(ONE_GAME, learned(ONE_GAME).best_team(), 0.5, 1, BatchRunner())
    assert weakened.team.learned_against is Experience.ONE_GAME


def test_a_team_file_without_the_record_goes_by_its_scenario():
    text = team_text(replace(learned(ONE_GAME).best_team(), learned_against=None))
    assert parse_team(text, ONE_GAME).learned_against is Experience.ONE_GAME
    assert parse_team(text, VARIED).learned_against is None


def test_a_team_counts_as_trained_only_after_a_generation_of_varied_games():
    plan = RunPlan(VARIED, 1, onward_from=learned(ONE_GAME).best_team())
    learner = start_learner(plan, BatchRunner())
    assert learner.best_team().learned_against is Experience.ONE_GAME
    learner.step()
    assert learner.best_team().learned_against is Experience.VARIED


@pytest.mark.parametrize(
    ("runner", "words"),
    [
        (prey([3, 3]), "in this one game"),
        (prey("random"), "against a prey that flees, from anywhere"),
        (prey([3, 3], brain="errand"), "against a prey that roams"),
        (prey("random", brain="mixed"), "against all kinds of prey, from anywhere"),
        (prey([3, 3], brain="mixed", mix=["flee", "still"]), "against several kinds of prey"),
    ],
)
def test_a_figure_names_its_opponent(runner, words):
    scenario = build(AGENTS[0], runner)
    assert learning_games_words(scenario) == words
    assert learning_games_words(for_a_player(scenario)).endswith("all kinds of prey, from anywhere")


def test_a_team_that_does_well_in_other_games_is_not_called_unready():
    poor, good = (VariedTrial(Score(10, wins, 99, 0), (0, 1), (0, 1)) for wins in (3, 10))
    assert "not ready" in one_game_note(ONE_GAME.level, poor)
    assert "has yet to meet a player's tricks" in one_game_note(ONE_GAME.level, good)


def test_no_figure_is_measured_in_passing_where_that_would_take_long():
    team = learned(ONE_GAME).best_team()
    assert varied_trial(ONE_GAME, team, 0).score.games == 200
    assert varied_trial(ONE_GAME.with_level(turns=50_000), team, 0) is None


def test_studies_play_varied_games_where_learning_does():
    games = unseen_games(VARIED, 1, 16)
    assert len(set(games.steering["stand_in"].tolist())) == 4
    assert len({tuple(board[0].tolist()) for board in games.starts}) > 4
    assert run_trial(nth_trial(VARIED, ExperimentArm.COACHING, 1, 0)).score.games == 12


def test_an_export_names_a_trick_that_wins_from_the_levels_own_starts(xolemas, tmp_path):
    scenario = for_a_player(shipped("flush-it-out"))
    path = tmp_path / "team.json"
    path.write_text(team_text(learned(small(scenario)).best_team()))
    export = "export", "flush-it-out", "--team", path, "--to", "lua", "-o", tmp_path / "game"
    said = xolemas(*export).out
    assert "a prey that stands still beats it in every game from the level's own starts" in said
    assert "xolemas loopholes flush-it-out --team" in said
    assert xolemas.json(*export)["beaten_by"] == "still"


def test_the_live_game_names_its_prey_where_there_are_several_kinds():
    team = ONE_GAME.coaching.team
    captions = [Replay(one, team, play(one, team), "Best").caption for one in (ONE_GAME, VARIED)]
    assert captions == ["Best", "Best · this time the prey stands still"]


def test_an_unsaved_import_also_names_what_was_changed_since():
    document = Document(ONE_GAME)
    document.open(ONE_GAME, None, unsaved="the imported level")
    assert document.unsaved == "the imported level"
    document.attach_team("tuned", ONE_GAME.coaching.team)
    document.edit("vary", document.state.with_scenario(settings=VARIED.settings))
    assert document.unsaved == "the imported level, teams, settings"


def test_the_verdict_leaves_out_the_games_against_a_search():
    assert judge(small(VARIED, opponents=Opponents.PERFECT), runs=1) == judge(VARIED, runs=1)
