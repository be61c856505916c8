import csv

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from tests.driver import RIGHT, pixels_of
from tests.mazes import RING, maze
from tests.scenarios import hunter, prey, text_of
from tests.sweeps import timeless
from xolemas_core.files.scenario_reader import load_scenario
from xolemas_core.files.scenario_writer import scenario_text
from xolemas_core.model import Opponents
from xolemas_core.pictures.chart import draw_chart


def weak_spots(app):
    app.tab(app.window.study.weaknesses.views.tabBar(), "Weak spots")
    app.wait(lambda: app.window.study.weak_spots.job.is_fresh)
    return app.window.study.weak_spots.found


def lost_cells(app):
    return [cell for cell, spot in weak_spots(app).spots.items() if spot.losses]


def badges(app):
    app.reviewed()
    return [card.badge for card in app.window.study.drills.cards.cards.cards]


@pytest.mark.slow
def test_a_loophole_is_replayed_tried_kept_and_closed(open_text):
    app = open_text(scenario_text(maze(RING, turns=30)))
    page, coaching = app.window.study.loopholes, lambda: app.state.scenario.coaching
    app.press("F4")
    app.wait(lambda: page.search.is_fresh and page.rows)
    assert page.summary.text() == "A perfect player can beat this team from 100 of 100 starts."
    assert [row.title for row in page.rows] == ["Just stand still"]
    assert pixels_of(app.window.study.board, app.window.theme.colours.danger) > 50
    game = page.chosen.loophole.game
    app.click(app.button("try_loophole"))
    app.ready()
    assert app.play_session.agent.name == "prey"
    assert app.play_session.replay.game.trace == game.trace[:1]
    assert app.window.play.game.strip.goal.text() == "Stay in the ring, and stand still."
    assert app.window.play.board.overlay

    app.press("F4", "L")
    assert page.list.topLevelItem(0).text(1) == "Kept"
    app.press("Ctrl+Z")
    app.click(app.button("close_one"))
    assert (len(coaching().drills), coaching().ways_to_win, app.run.is_active) == (1, (), True)
    app.press("F8", "Ctrl+Z")
    assert not coaching().drills
    app.choose(app.window.study.team, "Coaching alone")
    app.wait(lambda: page.search.is_fresh and page.rows[0].title == "Just stand still")
    app.click(app.button("close_all"))
    assert app.run.plan.scenario.settings.opponents is Opponents.PERFECT
    app.wait(lambda: badges(app) == ["WON"])
    app.press("F8")
    assert "Learning has stopped. Before: beatable from" in page.remark.text()
    app.click(app.button("replay_drill"))
    app.wait(lambda: app.replays.replay and "on Just stand still" in app.replays.replay.title)
    assert {made["prey"] for made in app.replays.replay.game.actions} == {"stay"}
    assert app.replays.replay.latest_choice("prey", 1)[1] == "plays a trick"

    way = coaching().drills[0]
    app.window.document.edit("keep", app.state.with_coaching(ways_to_win=(way,)))
    app.press("F4")
    app.wait(lambda: "“Just stand still” has closed" in page.warning.text())
    app.click(
        app.at(page.list.viewport(), page.list.visualItemRect(page.list.topLevelItem(0)).center())
    )
    app.press("O")
    app.wait(lambda: app.replays.replay.title == "Just stand still")
    assert app.replays.replay.game.outcome.hunters_won


@pytest.mark.slow
def test_the_warning_of_unbeatable_hunters_leads_to_the_dial(open_text):
    agents = hunter([0, 0], brain="chase-path"), prey([5, 0], brain="flee-path")
    app = open_text(text_of(*agents, world={"map": "......"}, turns=20))
    app.press("F4")
    app.wait(app.window.study.loopholes.dial.isVisible)
    dial = app.window.study.loopholes.dial
    app.click(app.at(dial, dial.rect().center()))
    assert app.window.play.difficulty.isVisible()


@pytest.mark.usefixtures("brief_runs")
def test_a_click_on_a_weak_spot_replays_that_lost_game_ready_to_be_coached(app):
    app.learn_flat_out()
    app.click(app.button("study_mode"))
    cell = min(lost_cells(app), key=lambda cell: abs(cell[0] - 9) + abs(cell[1] - 9))
    assert 0 < len(lost_cells(app)) < len(weak_spots(app).spots)
    app.click(app.cell(*cell, app.window.study.board))
    app.wait(lambda: "heat map" in app.replays.replay.title)
    assert (app.window.modes.name, app.replays.replay.game.outcome.hunters_won) == ("coach", False)
    app.press("Home", "C")
    assert app.state.picture["hunter"][:2] == cell
    app.draw("hunter", 0, 0)
    app.wait(lambda: app.replays.replay.game.actions[0]["hunter"] == "stay")
    assert app.replays.replay.game.trace[0]["hunter"][:2] == cell


def test_the_heat_map_is_drawn_for_any_agent_and_is_walked_by_the_keyboard(app):
    app.press("F4")
    app.press("W")
    panel = app.window.study.weak_spots
    app.choose(panel.varied, "prey")
    assert weak_spots(app).agent == "prey"
    assert pixels_of(panel.board, app.window.theme.colours.board) < 0.1 * panel.board.width() ** 2
    app.tab_to(panel.board)
    app.press("Right", "Down", "Down", "Return")
    app.wait(lambda: app.replays.replay and app.replays.replay.game.trace[0]["prey"][:2] == (1, 2))


@pytest.mark.usefixtures("brief_runs")
def test_drills_are_red_until_learning_has_trained_on_them_and_are_saved(app, tmp_path):
    app.press("F4")
    for cell in lost_cells(app)[::300]:
        app.click(app.cell(*cell, app.window.study.board), RIGHT)
    app.click(app.button("keep_board"))
    app.type_into(app.window.study.drills.name, "The usual")
    assert badges(app) == ["LOST"] * 4
    app.window.study.drills.cards.scrollToTop()
    app.click(app.card(1, app.window.study.drills.cards))
    app.click(app.button("remove_drill"))
    app.press("F2")
    assert app.learn_flat_out().score[:2] == (4, 4)
    assert badges(app) == ["WON"] * 3
    app.command("Ctrl+S", tmp_path / "drilled")
    assert [drill.name for drill in load_scenario(tmp_path / "drilled.toml").coaching.drills] == [
        "Drill 2",
        "Drill 3",
        "The usual",
    ]
    app.press("F4")
    app.choose(app.window.study.team, "Coaching alone")
    assert badges(app) == ["LOST"] * 3
    app.click(app.button("replay_drill"))
    app.wait(lambda: app.replays.replay.title == "Coaching alone on Drill 2")


@pytest.mark.usefixtures("brief_runs")
def test_a_drill_that_is_added_in_a_run_pauses_it_and_joins_its_games(app):
    app.learn_flat_out()
    app.press("F4")
    weak_spots(app)
    app.click(app.button("keep_spot"))
    assert app.settle().score.games == 2
    app.press("F5")
    assert app.settle().score[:2] == (2, 2)


def test_the_experiment_charts_and_saves_what_the_command_gives(app, xolemas, tmp_path):
    app.set("learner", "Paper's")
    app.press("F4")
    panel = app.window.study.experiment
    app.reveal(panel)
    app.click(app.button("experiment"))
    app.wait(lambda: panel.rows)
    rows = xolemas.json("experiment", "flush-it-out", "--learner", "paper", "--seed", 1)
    assert [bar.share for bar in panel.chart.bars] == [row["success_rate"] for row in rows]
    assert pixels_of(panel.chart, app.window.theme.colours.hunter) > 2000
    app.answer(tmp_path / "results")
    app.click(app.button("save_results"))
    with (tmp_path / "results.csv").open() as file:
        assert [float(row["mean_games"]) for row in csv.DictReader(file)] == [
            row["mean_games"] for row in rows
        ]


def test_a_sweep_shows_what_the_command_gives_and_fits_the_window(app, xolemas):
    app.set("learner", "Paper's")
    app.press("F4")
    panel = app.window.study.experiment
    app.reveal(panel)
    app.type_into(panel.runs, 4)
    varied = {"Population": "30, 200", "Generations": "5,40", "Crossover": "0.5"}
    for axis, (setting, values) in zip(panel.form.axes, varied.items(), strict=True):
        app.choose(axis.setting, setting)
        app.type_into(axis.values, values)
    app.click(app.button("experiment"))
    app.wait(lambda: panel.rows)
    options = [f"--vary={setting.lower()}={values}" for setting, values in varied.items()]
    rows = xolemas.json(
        "experiment", "flush-it-out", "--learner", "paper", "--runs", 4, "--seed", 1, *options
    )
    assert timeless(panel.rows) == timeless(rows)
    assert [bar.share for bar in panel.table.lines["200 · 40 · 0.5"]] == [
        row["success_rate"] for row in rows[-3:]
    ]
    assert pixels_of(panel.table, app.window.theme.colours.hunter) > 300
    assert app.window.size().toTuple() == (1280, 720)


def test_the_chart_of_an_experiment_is_saved(app, tmp_path):
    app.press("F4")
    panel = app.window.study.experiment
    app.reveal(panel)
    app.type_into(panel.runs, 1)
    app.click(app.button("experiment"))
    app.wait(lambda: panel.rows)
    app.answer(tmp_path / "chart")
    app.click(app.at(panel.chart_button))
    with Image.open(tmp_path / "chart.png") as saved:
        assert saved.tobytes() == draw_chart(panel.rows).tobytes()


def test_a_bad_value_or_scheduler_is_explained_in_the_panel(app):
    app.press("F4")
    panel = app.window.study.experiment
    app.reveal(panel)
    app.type_into(panel.runs, 1)
    app.click(app.button("experiment"))
    app.wait(lambda: panel.rows)
    app.choose(panel.form.axes[0].setting, "Population")
    app.type_into(panel.form.axes[0].values, "50, lots")
    app.click(app.button("experiment"))
    assert 'found "lots"' in panel.warning.text()
    assert panel.rows
    app.choose(panel.form.axes[0].setting, "Nothing")
    app.type_into(panel.form.scheduler, "no port")
    app.click(app.button("experiment"))
    app.wait(lambda: "is not the address of a scheduler" in panel.chart.accessibleDescription())


def test_a_cancelled_experiment_goes_on_from_its_finished_runs(app):
    app.press("F4")
    panel = app.window.study.experiment
    app.reveal(panel)
    app.type_into(panel.runs, 20_000)
    app.click(app.button("experiment"))
    app.wait(lambda: panel.progress.value() >= 3)
    app.click(app.button("experiment"))
    QApplication.processEvents()
    reached, values = panel.progress.value(), []
    panel.progress.valueChanged.connect(values.append)
    app.click(app.button("experiment"))
    app.wait(lambda: any(value > reached + 5 for value in values))
    assert min(value for value in values if value) >= reached


def test_a_long_experiment_is_cancelled_and_the_next_one_runs(app):
    app.press("F4")
    panel = app.window.study.experiment
    app.reveal(panel)
    app.type_into(panel.runs, 20_000)
    app.click(app.button("experiment"))
    app.click(app.button("experiment"))
    app.type_into(panel.runs, 2)
    app.click(app.button("experiment"))
    app.wait(lambda: panel.rows)
    assert panel.rows[0]["runs"] == 2


@pytest.mark.usefixtures("brief_runs")
def test_saved_and_kept_teams_stand_side_by_side_as_the_command_has_them(app, xolemas, tmp_path):
    files = [tmp_path / "quick.json", tmp_path / "long.json"]
    for file, generations in zip(files, (1, 50), strict=True):
        xolemas(
            "learn",
            "flush-it-out",
            "-o",
            file,
            "--generations",
            generations,
            "--keep-going",
            "--seed",
            3,
        )
    app.learn_flat_out()
    app.press("F4")
    app.tab(app.window.study.tabs.tabBar(), "Compare teams")
    app.click(app.button("keep_team"))
    for file in files:
        app.command("Ctrl+L", file)
    panel = app.window.study.teams
    app.wait(lambda: panel.job.is_fresh)
    shares = {bar.title: bar.share for bar in panel.chart.bars}
    assert list(shares) == ["long", "Coaching alone", "Best team", "Kept team 1", "quick"]
    assert [shares["quick"], shares["long"]] == [
        row["caught_rate"] for row in xolemas.json("compare", "flush-it-out", *files, "--seed", 0)
    ]
    assert shares["Best team"] == shares["Kept team 1"] > shares["Coaching alone"]
    app.click(app.button("drop_team"))
    app.wait(lambda: len(panel.chart.bars) == 4)
