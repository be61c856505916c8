from xolemas.jobs.chronicle import Chronicle
from xolemas_core.model import Score


def test_only_what_is_new_is_announced():
    chronicle = Chronicle()
    for generation, (wins, turns) in enumerate([(0, 150), (1, 60), (1, 60), (1, 64), (1, 62), (1, 41)], 1):
        chronicle.note(generation, Score(1, wins, turns, 1000 - generation), 0)
    assert [news[:2] for news in chronicle.news] == [(2, "First catch: 60 turns"), (6, "Faster catch: 41 turns")]


def test_over_many_games_only_clear_gains_are_announced():
    chronicle = Chronicle()
    for generation, wins in enumerate([0, 300, 320, 290, 700, 990, 1000, 999, 1000], 1):
        chronicle.note(generation, Score(1000, wins, 30_000, 0), 0)
    assert [news.generation for news in chronicle.news] == [2, 5, 6, 7]


def test_a_long_run_keeps_a_short_curve_with_both_its_ends():
    chronicle = Chronicle()
    for generation in range(1, 50_002):
        chronicle.note(generation, Score(1, 0, 150, 5), 7)
    generations = chronicle.curve()[:, 0]
    assert 500 <= len(generations) <= 1001
    assert (generations[0], generations[-1]) == (1, 50_001)
