"""The running caption, the crowd, and what a run hands the window for its show."""

from dataclasses import replace
from itertools import groupby
from types import SimpleNamespace
from unittest import mock

import pytest

from tests.scenarios import shipped
from xolemas.session.jobs.heartbeat import Heartbeat, giving_way
from xolemas.session.playback.crowd import crowd_at
from xolemas.session.playback.look_back import LookBack
from xolemas.session.playback.narration import READING_SECONDS, Narration
from xolemas.session.playback.replay import Replay
from xolemas.session.training import breakthroughs
from xolemas.session.training.run_figures import progress
from xolemas.session.training.run_words import standing
from xolemas.session.training.training_session import TrainingSession
from xolemas.session.training.verdict_history import VerdictHistory
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.playing_teams import play
from xolemas_core.learn.learner import make_learner, opening_team
from xolemas_core.model import Contact, FrozenMap, Team
from xolemas_core.model.appearance import Appearance
from xolemas_core.model.objective_wording import outcome_words
from xolemas_core.model.pickups import pickups
from xolemas_core.model.run_plan import RunPlan


def narration(name, seed=1):
    scenario = shipped(name)
    team = opening_team(RunPlan(scenario, seed))
    return Narration(Replay(scenario, team, play(scenario, team, seed), ""))


def never():
    return False


@pytest.fixture(scope="module")
def snapshots():
    """Looking for breakthroughs may take all the time, so that a busy machine finds the same."""
    session, taken = TrainingSession(RunPlan(shipped("flush-it-out"), 1), BatchRunner()), []
    with mock.patch.object(breakthroughs, "_TIME_SHARE", 1):
        while not session.halt:
            session.step(never)
            session.look_for_breakthrough(never)
            taken.append(session.snapshot(0))
    return taken


def test_sightings_and_items_are_told_on_the_turn_that_they_happen():
    told = narration("museum-heist")
    game, level = told.replay.game, told.replay.scenario.level
    sightings = [line for line in told.lines if " spots " in line.text]
    assert any(line.text.endswith("spots the thief and calls the others") for line in sightings)
    for turn, _, text in sightings:
        contacts = [game.belief(text.split()[0], t).awareness.contact for t in (turn - 1, turn)]
        assert [contact is Contact.SEEN for contact in contacts] == [False, True]
    taken = [line.turn for line in told.lines if " takes " in line.text]
    assert taken == [one.turn for one in pickups(level, game) if one.turn < game.turns] != []


@pytest.mark.parametrize(
    "name", ["museum-heist", "four-ghosts", "night-guards", "black-sheep", "pellet-run"]
)
def test_each_line_stays_long_enough_to_read_and_the_last_is_the_outcome(name):
    told = narration(name, seed=2)
    game, level = told.replay.game, told.replay.scenario.level
    for speed in (3, 12, 48):
        shown = (told.at(turn, speed) for turn in range(game.turns + 1))
        *lines, (last, _) = ((text, len(list(turns))) for text, turns in groupby(shown))
        assert last.lower() == outcome_words(level, game.outcome).lower()
        for text, turns in lines:
            assert text
            assert turns >= min(speed * READING_SECONDS, game.turns)


def test_a_stuck_game_says_so_from_where_it_repeats():
    told = narration("flush-it-out")
    stuck_at = told.replay.game.stuck_at
    assert [told.at(t).startswith("Stuck") for t in (stuck_at - 1, stuck_at)] == [False, True]


def test_watching_a_run_does_not_change_its_teams(snapshots):
    unwatched = make_learner(snapshots[0].scenario, 1)
    for snapshot in snapshots:
        unwatched.step()
        assert snapshot.team == unwatched.best_team()
    assert snapshots[-1].breakthroughs
    for found in snapshots[-1].breakthroughs:
        assert found.team == snapshots[found.generation - 1].team


def test_the_crowd_sets_out_from_the_start_of_the_best_game_and_moves_with_the_time(snapshots):
    snapshot = snapshots[4]
    level, start = snapshot.scenario.level, snapshot.game.trace[0]["hunter"][:2]
    assert {(one.x, one.y) for one in crowd_at(level, snapshot.crowd, 0)} == {start}
    assert len({(one.x, one.y) for one in crowd_at(level, snapshot.crowd, 15)}) > 3
    assert any(one.x % 1 == 0.5 for one in crowd_at(level, snapshot.crowd, 0.5))
    assert crowd_at(level, snapshot.crowd, level.turns) == []


def test_the_sparkline_rises_from_the_first_try_as_the_sentence_improves(snapshots):
    first, last = snapshots[0], snapshots[-1]
    assert progress(last)[[0, -1]].tolist() == [[0, pytest.approx(0)], [100, pytest.approx(1)]]
    assert progress(replace(last, favours_prey=True))[-1, 1] == pytest.approx(0)
    assert standing(first) == "The best team does not catch the prey yet"
    assert standing(last) == f"The best team catches the prey in {last.game.turns} turns"


def test_the_first_try_is_looked_back_on_once_after_learning_levels_off(snapshots):
    look_back = LookBack()
    due = [one for one in snapshots if look_back.take(one)]
    assert due
    assert all(one.generation == one.breakthroughs[-1].generation + 20 for one in due)


@pytest.mark.parametrize(("late", "waits"), [(0.001, False), (0.03, True), (5, False)])
def test_background_work_waits_only_while_the_window_is_a_little_late(monkeypatch, late, waits):
    naps = []

    def nap(seconds):
        naps.append(seconds)
        Heartbeat.latest = 100 + late

    monkeypatch.setattr(Heartbeat, "latest", 100)
    clock = SimpleNamespace(monotonic=lambda: 100 + late, sleep=nap)
    monkeypatch.setattr("xolemas.session.jobs.heartbeat.time", clock)
    with giving_way():
        check_stop()
    assert len(naps) == waits


def test_a_kept_team_or_a_new_colour_is_no_edit_for_the_verdict():
    scenario = shipped("four-ghosts")
    history = VerdictHistory(scenario)
    dressed = scenario.attachments.with_appearance("Rush", Appearance("#123456"))
    assert not history.follow(replace(scenario, attachments=dressed))
    assert not history.follow(scenario.with_attachments(teams=FrozenMap({"a": Team()})))
    assert history.follow(scenario.with_coaching(rules=()))
