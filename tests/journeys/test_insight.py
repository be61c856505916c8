"""Seeing why: reasons, shading, the verdict, hints and warnings."""

import numpy as np
import pytest

from tests.driver import pixels_of
from tests.scenarios import hunter, prey, text_of
from xolemas.session.playback.replay_chooser import ReplaySource
from xolemas.session.scene import PieceStyle
from xolemas_core.game.playing_teams import play
from xolemas_core.model import Brain
from xolemas_core.model.character_wording import brain_name


def influence(app):
    app.wait(lambda: app.window.coach.situation.overlays.job.is_fresh)
    return app.board.overlay


def test_a_click_on_an_agent_shows_the_winner_the_runner_up_and_the_margin(app):
    live = app.window.coach.live
    app.wait(lambda: app.replays.replay)
    app.press("Home", "Right", "Right")
    app.click(app.cell(25, 20, live.board))
    app.wait(lambda: live.why.decision)
    assert live.why.accessibleDescription() == (
        "Hint 1: move west. Its picture is the most like this moment, so it decides. "
        "Hint 2: move west. It would decide otherwise. It is a clear choice."
    )
    assert (live.why.decision.winner.cells, live.why.decision.margin) == (2, 3)
    ghosts = {
        (p.agent.name, p.x, p.tint) for p in live.board.scene.pieces if p.look is PieceStyle.GHOST
    }
    assert ghosts == {("hunter", 27, "coached"), ("prey", 18, "coached"), ("hunter", 20, "muted")}
    app.press("Right", "Right", "E")
    assert (live.why.decision.winner.number, app.state.editing) == (2, app.coaching[1].id)
    app.press("Esc")
    assert live.agent_status.isVisible()


@pytest.mark.usefixtures("brief_runs")
def test_why_tells_learned_moves_and_fixed_brains_apart_and_the_timeline_marks_the_game(app):
    live = app.window.coach.live
    app.wait(lambda: app.replays.replay)
    assert live.replay_controls.slider.marks.loop == app.replays.replay.game.stuck_at
    assert pixels_of(live.replay_controls.slider, app.window.theme.colours.danger) > 50
    game = app.learn_flat_out().game
    app.press("1", "End", "W")
    app.wait(lambda: live.why.decision)
    assert live.why.accessibleDescription().startswith("Learned ")
    marks = live.replay_controls.slider.marks
    coached = [turn for turn, chosen in enumerate(game.deciders) if chosen["hunter"] < 2]
    assert ([turn for turns in marks.coached for turn in turns], marks[1:]) == (
        coached,
        (None, (game.turns,), None),
    )
    assert pixels_of(live.replay_controls.slider, app.window.theme.colours.prey) > 10
    app.press("Home")
    app.click(app.cell(18, 14, live.board))
    assert f"set to “{brain_name(Brain.FLEE)}”" in live.why.accessibleDescription()


def test_a_newer_best_does_not_cut_in_while_a_playing_game_is_being_explained(app):
    app.press("F5")
    app.wait(lambda: app.replays.source is ReplaySource.BEST and app.replays.replay)
    app.press("W", "Return")
    examined = app.replays.replay
    app.choose(app.window.coach.learning.pace, "Flat out")
    app.settle()
    assert app.replays.replay is examined
    assert app.replays.has_newer


@pytest.mark.usefixtures("brief_runs")
def test_coach_from_here_draw_and_resume_changes_that_very_move(app):
    before = app.learn_flat_out().game
    app.press("1", "Home", *["Right"] * 9, "C")
    app.draw("hunter", 0, 1)
    app.settle()
    after = app.learn_flat_out()
    assert (
        play(app.state.scenario, after.team, start=before.trace[9]).actions[0]["hunter"]
        == "S"
        != before.actions[9]["hunter"]
    )


def test_the_board_shows_where_its_sap_decides_its_reach_and_where_coaching_leads(
    app,
):
    app.click(app.card(1))
    shaded = influence(app).shaded
    assert (shaded[20, 24], shaded[20, 23], shaded[14, 20]) == (True, False, False)
    assert [
        (p.agent.name, p.x, p.y) for p in app.board.scene.pieces if p.look is PieceStyle.GHOST
    ] == [
        ("hunter", 1, 20),
        ("prey", 29, 0),
    ]
    app.click(app.at(app.window.coach.situation.hint_editor.more))
    app.type_into(app.window.coach.situation.hint_editor.reach, 8)
    reached = influence(app)
    assert np.flatnonzero(reached.decision_map.in_reach[20]).tolist() == list(range(22, 29))
    assert reached.shaded[20, 22]
    app.draw("hunter", 0, 1)
    influence(app)
    assert next(p for p in app.board.scene.pieces if p.look is PieceStyle.GHOST).y > 20


@pytest.mark.usefixtures("brief_runs")
def test_the_arrow_field_shows_the_coached_and_learned_moves_from_every_cell(app):
    app.learn_flat_out()
    app.drag(app.piece("hunter"), app.cell(5, 5))
    assert influence(app) is None
    bare = pixels_of(app.board, app.window.theme.colours.board)
    app.press("A")
    found = influence(app).decision_map
    assert {found.saps[place].coached for place in np.unique(found.deciders) if place >= 0} == {
        True,
        False,
    }
    assert pixels_of(app.board, app.window.theme.colours.board) < bare - 3000


@pytest.mark.slow
def test_the_verdict_follows_each_edit_and_remembers_the_one_before(open_window):
    app = open_window("two-bridges")
    now, before, uncoached = app.verdicts()
    assert (before, uncoached) == (None, now)
    app.click(app.card(1))
    app.press("O")
    helped, before, _ = app.verdicts()
    assert (before, helped.walked) == (now, 20)
    assert helped.successes >= now.successes + 15
    assert helped.games < now.games
    sentence = app.window.coach.learning.banner.text()
    assert sentence.startswith("Your change is better")
    assert f"in {helped.successes} of 20 tries, up from {now.successes}" in sentence


@pytest.mark.slow
def test_stalled_learning_marks_the_place_and_offers_a_hint_that_becomes_a_sap(open_window):
    app = open_window("two-bridges")
    app.type_into(app.window.coach.learning.settings.fields["generations"], 3)
    assert not app.learn_flat_out().score.all_won
    app.wait(lambda: app.window.coach.stall_detector.suggestion)
    hint = app.window.coach.stall_detector.suggestion
    assert app.window.coach.live.board.scene.stuck_places == tuple(
        app.run.snapshot.game.trace[-1][name][:2] for name in ("left", "right")
    )
    assert f"{hint.sap.agent} should move" in app.window.coach.learning.banner.text()
    app.click(app.button("suggestion"))
    assert app.coaching == (hint.sap,)
    assert app.settle().comparison
    assert app.window.coach.live.board.scene.stuck_places == ()
    assert app.verdicts()[0].successes == hint.gain[1] > hint.gain[0] + 5


@pytest.mark.slow
def test_where_no_single_move_helps_the_hint_is_a_whole_route(open_window):
    app = open_window("first-steps")
    app.type_into(app.window.coach.learning.settings.fields["generations"], 3)
    app.learn_flat_out()
    app.wait(lambda: app.window.coach.live.board.scene.paths)
    app.board.setFocus()
    app.press("H")
    assert app.fitted().name == "Suggestion"
    app.settle()
    assert app.learn_flat_out().score.all_won


def test_cards_count_their_uses_and_warn_of_contradictory_and_unused_coaching(open_text):
    app = open_text(text_of(hunter([0, 3]), prey([8, 3], brain="still")))
    playbook = app.window.coach.playbook
    app.draw("hunter", 1, 0)
    app.reviewed()
    assert (playbook.cards.cards.cards[0].badge, playbook.warning.isVisible()) == (
        "used 8 times",
        False,
    )
    app.press("Ctrl+D")
    app.choose(app.window.coach.situation.hint_editor.action, "move north")
    app.reviewed()
    assert playbook.warning.text().startswith("Hint 2 contradicts")
    app.drag(app.piece("prey"), app.cell(8, 0))
    app.reviewed()
    assert playbook.warning.text().startswith("Hint 2 never decides")
    assert [card.has_warning for card in playbook.cards.cards.cards] == [False, True]


def test_a_run_on_a_heist_shows_how_often_the_thief_wins(open_text):
    app = open_text(
        text_of(
            hunter("random", "guard", speed=20),
            prey([0, 0], "thief", brain="seek"),
            items=[{"kind": "gem", "at": [[1, 0], [5, 0]]}],
            prey_wins={"collect": "all"},
            turns=12,
            learning={"generations": 2, "population": 2, "games": 40},
        )
    )
    end, panel = app.learn_flat_out(), app.window.coach.learning
    assert panel.best.text().startswith(
        "The best team stops the thief in about "
        f"{round(100 * (1 - end.score.prey_rate))} of 100 games"
    )
    assert end.curve[-1, 1] == 100 * end.score.prey_rate > 0
    assert not panel.settings.choices["fitness"].isEnabled()
    app.wait(lambda: app.replays.replay)
    app.press("Home")
    assert "0 of 2 taken" in app.window.coach.live.agent_status.accessibleDescription()
