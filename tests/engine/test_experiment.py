import pytest

from tests.sweeps import timeless
from xolemas_core.study.confidence_intervals import mean_interval, rate_interval


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "most_alone"),
    [("flush-it-out", 0.15), ("drive-and-ambush", 0.70), ("round-the-wall", 0.15)],
)
def test_the_papers_table_is_reproduced(xolemas, name, most_alone):
    rows = xolemas.json("experiment", name, "--learner", "paper", "--runs", 200, "--seed", 1)
    rates = {row["arm"]: row["success_rate"] for row in rows}
    assert rates["learning"] <= most_alone
    assert rates["coaching"] == 0
    assert rates["both"] >= 0.85


def test_results_do_not_depend_on_the_threads(xolemas):
    one, three = (
        xolemas.json("experiment", "drive-and-ambush", "--runs", 8, "--seed", 4, "--threads", n)
        for n in (1, 3)
    )
    assert timeless(one) == timeless(three)


def test_rate_intervals_are_wilsons():
    assert rate_interval(9, 10) == pytest.approx((0.5958, 0.9821), abs=1e-4)
    assert rate_interval(0, 200) == pytest.approx((0, 0.0188), abs=1e-4)
    assert rate_interval(5, 5)[1] == 1


def test_mean_intervals_are_students():
    assert mean_interval([1, 2, 3], -9, 9) == pytest.approx((2 - 2.484, 2 + 2.484), abs=1e-3)
    assert mean_interval([0, 2] * 5, -9, 9) == pytest.approx(
        (1 - 2.262 / 3, 1 + 2.262 / 3), abs=1e-3
    )
    assert mean_interval([4], -9, 9) is None


def test_a_mean_interval_stays_within_what_is_possible():
    assert mean_interval([3, 17], 1, 60) == (1, 60)
