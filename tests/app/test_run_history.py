from tests.scenarios import build, hunter, prey
from xolemas.session.training.run_history import RunHistory
from xolemas_core.model import Score

SCENARIO = build(hunter([0, 0]), prey([2, 2]))


def test_only_what_is_new_is_announced():
    history = RunHistory(SCENARIO)
    for generation, (wins, turns) in enumerate(
        [(0, 150), (1, 60), (1, 60), (1, 64), (1, 62), (1, 41)], 1
    ):
        history.note(generation, Score(1, wins, turns, 1000 - generation), 0)
    assert [event[:2] for event in history.events] == [
        (2, "First catch: 60 turns"),
        (6, "Faster catch: 41 turns"),
    ]


def test_over_many_games_only_clear_gains_are_announced():
    history = RunHistory(SCENARIO)
    for generation, wins in enumerate([0, 300, 320, 290, 700, 990, 1000, 999, 1000], 1):
        history.note(generation, Score(1000, wins, 30_000, 0), 0)
    assert [event.generation for event in history.events] == [2, 5, 6, 7]


def test_a_long_run_keeps_a_short_curve_with_both_its_ends():
    history = RunHistory(SCENARIO)
    for generation in range(1, 50_002):
        history.note(generation, Score(1, 0, 150, 5), 7)
    generations = history.curve()[:, 0]
    assert 500 <= len(generations) <= 1001
    assert (generations[0], generations[-1]) == (1, 50_001)
