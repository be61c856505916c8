"""Whole games on the page, by real key events, compared with the engine's."""

import json
import random
import re
from itertools import count, islice

import pytest

from tests.mazes import everything
from tests.scenarios import generate, hunter, prey, shipped
from tests.web.games import check_against_engine, field, moves_of
from tests.web.visitor import SCREENS
from xolemas_core.export.how_to import player_of
from xolemas_core.files.recording import load_played_game
from xolemas_core.files.scenario_reader import parse_scenario
from xolemas_core.files.shipped_scenarios import GAMES, shipped_scenarios
from xolemas_core.game.stepped_game import SteppedGame
from xolemas_core.model import Brain, Role
from xolemas_core.model.paces import USUAL_PACE
from xolemas_core.model.scoreboard import RoundResult, result_of

pytestmark = pytest.mark.slow


def plan(scenario, wins):
    """Return a seed, and a move for each turn, with which a computer player wins or is caught."""
    player = player_of(scenario)
    tried = scenario if wins else scenario.with_brain([player], Brain.ERRAND)
    for seed in islice(count(), 200):
        match = SteppedGame.fair(tried, scenario.coaching.team, seed)
        match.finish()
        game = match.game
        is_free = player.name in game.trace[-1]
        if (is_free and game.outcome.prey_won) if wins else not is_free:
            boards = zip(game.actions, game.trace, strict=False)
            return seed, [made.get(player.name) for made, board in boards if player.name in board]
    raise AssertionError("no such game was found")


@pytest.mark.parametrize("wins", [True, False], ids=["won", "lost"])
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("screen", ["desktop", "upright"])
def test_each_shipped_game_is_won_and_lost_by_keys(visit, tmp_path, screen, name, wins):
    scenario = shipped(name)
    seed, moves = plan(scenario, wins)
    visitor = visit(scenario, seed=seed, screen=SCREENS[screen])
    visitor.click("Hard")
    visitor.click("Play", "#title-card")
    visitor.play(moves, USUAL_PACE)
    visitor.wait(1.4)
    assert visitor.page.locator("#result-card").is_visible()
    loss = "Penned!" if scenario.level.pen else "Caught!"
    assert visitor.text("headline") == ("You win!" if wins else loss)
    assert f"{len(moves) / USUAL_PACE:.1f} s" in visitor.text("result")

    file = visitor.download(tmp_path, "#result-download")
    played = load_played_game(file, scenario, "", "", overrides_file=False)
    assert (played.agent, played.player) == (player_of(scenario).name, "Visitor")
    assert result_of(scenario.level, played) is (RoundResult.WON if wins else RoundResult.LOST)
    assert list(played.turns) == [turn for turn, move in enumerate(moves) if move]
    check_against_engine(scenario, json.loads(file.read_text("utf-8")))


def check_page(visit, tmp_path, scenario, played):
    """Play some turns at random, watch some, and run the page's self-test."""
    visitor = visit(scenario)
    visitor.page.get_by_label("You play").select_option(str(scenario.agents.index(played)))
    visitor.click("Hard")
    visitor.press("t")
    visitor.play(random.Random(1).choices(played.actions, k=12), USUAL_PACE)
    check_against_engine(scenario, visitor.last_game(tmp_path))
    visitor.click("Watch", "header")
    visitor.wait(1.5)
    visitor.page.evaluate("location.hash = 'self-test'")
    verdict = visitor.page.wait_for_selector("#notice").text_content()
    agreed, asked = re.fullmatch(r"(\d+) of (\d+) answers agree with XOLEMAS", verdict).groups()
    assert int(agreed) == int(asked) >= 150


@pytest.mark.parametrize("name", shipped_scenarios())
def test_the_page_plays_the_engines_games_on_every_shipped_scenario(visit, tmp_path, name):
    scenario = shipped(name)
    check_page(visit, tmp_path, scenario, player_of(scenario))


@pytest.mark.parametrize("seed", range(6))
def test_it_plays_them_on_generated_scenarios_as_a_hunter_too(visit, tmp_path, seed):
    scenario = parse_scenario(generate(seed)[0], "test.toml") if seed < 4 else everything(seed)
    role = Role.HUNTER if seed % 2 else Role.PREY
    check_page(visit, tmp_path, scenario, scenario.level.agents_with_role(role)[0])


def test_the_easier_it_is_the_more_moves_the_hunters_miss(visit, tmp_path):
    scenario = field(prey([59, 1]), hunter([0, 1], brain="chase"), world={"width": 60, "height": 3})
    visitor, missed = visit(scenario), []
    for level in ("Easy", "Normal", "Hard"):
        visitor.click(level)
        visitor.press("stay")
        visitor.wait(8)
        game = visitor.last_game(tmp_path)
        assert game["name"].endswith(level)
        check_against_engine(scenario, game, told=["hunter"])
        missed.append(moves_of(game, "hunter").count("stay"))
    assert missed[0] > missed[1] > missed[2] == 0


def test_a_watched_game_plays_itself_to_the_end_and_is_not_kept(visit):
    visitor = visit(field(prey([9, 6], brain="still"), hunter([3, 6], brain="chase")))
    visitor.click("Watch", "#title-card")
    visitor.wait(2.5)
    assert visitor.text("caption") == "The prey is caught."
    assert (visitor.text("headline"), visitor.text("result")) == (
        "The hunters won",
        "Caught after 1.0 s.",
    )
    assert not visitor.page.locator("#download").is_visible()
    assert not visitor.wait(1), "a page on which nothing moves asks for no frames"


def test_a_prey_without_an_objective_wins_by_lasting_and_a_hunter_runs_out_of_time(visit):
    visitor = visit(field(turns=6))
    visitor.click("Play", "#title-card")
    visitor.press("stay")
    visitor.wait(2.5)
    assert (visitor.text("headline"), visitor.text("result")) == ("You win!", "Lasted all 1.0 s.")
    visitor.choose("You play", "hunter")
    assert visitor.text("goal") == "You are the hunter: catch the prey."
    visitor.press("stay")
    visitor.wait(2.5)
    assert visitor.text("headline") == "Out of time"
