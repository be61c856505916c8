"""The one sentence on an edit."""

from statistics import fmean

import pytest

from tests.scenarios import build, hunter, prey, shipped
from xolemas.session.training.edit_sentence import edit_sentence, team_edit_sentence
from xolemas.session.training.snapshot import RecoachingComparison
from xolemas_core.model import Score
from xolemas_core.model.study_results import Verdict
from xolemas_core.study.verdict import judge

COACHED = shipped("flush-it-out")
PLAIN = COACHED.uncoached
GHOSTS, HEIST = shipped("four-ghosts"), shipped("museum-heist")


def verdict(successes=20, turns=40, games=1000, held=1.0, runs=20):
    """Its runs differ a little from each other, as real ones do."""
    spread = [(run % 5 - 2) / 20 for run in range(runs)]
    by_run = [turns * (1 + one) if run < successes else None for run, one in enumerate(spread)]
    return Verdict(
        runs, 10_000, successes, turns, games, held, None, None,
        turns_by_run=by_run,
        games_by_run=[own and games * (1 + one) for own, one in zip(by_run, spread, strict=True)],
        held_by_run=[min(held + (one - fmean(spread)) * (held < 1), 1) for one in spread],
        unseen_turns_by_run=by_run,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("now", "before", "sentence"),
    [
        (
            verdict(19),
            verdict(2),
            "is better: the hunters would learn to catch the prey in 19 of 20 tries, up from 2.",
        ),
        (
            verdict(turns=61),
            verdict(turns=44),
            "is worse: once they have learned, the prey is caught in about 61 turns, up from 44.",
        ),
        (
            verdict(games=200),
            verdict(),
            "is better: the hunters would learn to win 5 times as quickly.",
        ),
        (
            verdict(15),
            verdict(12),
            "makes no clear difference: "
            "the hunters would learn to catch the prey in 15 of 20 tries.",
        ),
        (
            verdict(turns=41),
            verdict(),
            "makes no clear difference: once they have learned, "
            "the prey is caught in about 41 turns.",
        ),
    ],
)
def test_it_gives_the_direction_and_the_size_of_a_clear_difference_only(now, before, sentence):
    assert edit_sentence(COACHED, PLAIN, now, before) == f"Your change {sentence}"


def test_it_says_that_learning_wins_alone_only_if_coaching_adds_nothing():
    same = verdict()
    assert "learning wins here without" in edit_sentence(COACHED, PLAIN, same, same, same)
    for alone in (verdict(3), verdict(turns=70)):
        assert "no clear difference" in edit_sentence(COACHED, PLAIN, same, same, alone)


def test_a_rule_that_slows_the_hunters_is_not_called_worse():
    fewer = GHOSTS.with_coaching(rules=GHOSTS.coaching.rules[1:])
    slow, quick = verdict(turns=33), verdict(turns=24)
    sentence = edit_sentence(GHOSTS, fewer, slow, quick)
    assert sentence.startswith("Your rule makes it easier for the muncher")
    assert sentence.endswith("33 turns, up from 24.")
    assert "is worse" in edit_sentence(fewer, GHOSTS, slow, quick)


def test_a_change_to_the_level_is_easier_or_harder_and_not_better_or_worse():
    longer, slow, quick = GHOSTS.with_level(turns=999), verdict(turns=33), verdict(turns=24)
    assert "makes it easier for the muncher" in edit_sentence(longer, GHOSTS, slow, quick)
    assert "makes it harder for the muncher" in edit_sentence(longer, GHOSTS, quick, slow)


def test_where_the_prey_can_win_its_wins_are_counted():
    assert edit_sentence(HEIST, HEIST, verdict(held=0.56), verdict(held=0.39)) == (
        "Your change is better: once they have learned, "
        "the thief wins 44 of 100 games, down from 61."
    )


def test_figures_that_mean_different_things_are_not_compared():
    assert edit_sentence(HEIST, COACHED, verdict(), verdict(2)) == ""


def test_an_edit_of_the_team_itself_is_exact_in_one_game_and_cautious_in_many():
    def said(scenario, *scores):
        return team_edit_sentence(scenario, RecoachingComparison(*scores))

    one_game = build(hunter([0, 0]), prey([2, 2]))
    assert said(one_game, Score(1, 1, 30, 30), Score(1, 0, 150, 150)) == (
        "Your change is worse for this team: no catch; before, caught in 30 turns."
    )
    assert "no clear difference" in said(GHOSTS, Score(100, 70, 0, 0), Score(100, 78, 0, 0))
    assert "95 of 100 games, up from 70" in said(GHOSTS, Score(100, 70, 0, 0), Score(100, 95, 0, 0))


def test_the_json_of_a_verdict_leaves_out_the_single_runs():
    assert list(verdict().summary()) == [
        *("runs", "budget", "successes", "turns", "games", "nearby"),
        *("followed", "walked", "prey_win_rate"),
    ]


@pytest.mark.slow
def test_another_seed_is_no_difference_but_real_coaching_is():
    first, *others = (judge(COACHED, seed=seed) for seed in range(4))
    for other in others:
        assert "no clear difference" in edit_sentence(COACHED, COACHED, other, first)
    assert "is better" in edit_sentence(COACHED, PLAIN, first, judge(PLAIN))
