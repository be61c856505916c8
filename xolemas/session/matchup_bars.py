"""What the chart of a team against each kind of prey shows, in figures and words."""

from typing import NamedTuple

from xolemas_core.model import Brain, Level
from xolemas_core.model.objective_wording import catch_word
from xolemas_core.model.study_results import BaselineComparison, PreyResult
from xolemas_core.model.wording import percent

_KINDS = {
    Brain.FLEE_PATH: "A prey that just flees",
    Brain.ERRAND: "One that goes from place to place",
    Brain.CUNNING: "One that thinks ahead",
    Brain.SEEK: "A prey that goes for the goal",
}


class MatchupBar(NamedTuple):
    """How some hunters did against one kind of prey."""

    length: float
    interval: tuple[float, float]
    """Both as shares of the chart's width."""
    facts: str


class MatchupBars(NamedTuple):
    """The team and the plain chasers, against one kind of prey."""

    heading: str
    team: MatchupBar
    baseline: MatchupBar
    description: str


def matchup_bars(level: Level, matchup: BaselineComparison) -> MatchupBars:
    """Return the bars of the prey's wins if it plays to win, or else of the speed."""
    results, caught = (matchup.team, matchup.baseline), catch_word(level)
    kind = _KINDS[matchup.prey]
    if matchup.prey is Brain.SEEK:
        finding = _wins_finding(matchup)
        bars = [
            MatchupBar(
                one.score.prey_rate,
                one.prey_interval,
                f"it wins {percent(one.score.prey_rate)} · {percent(one.score.rate)} {caught}",
            )
            for one in results
        ]
    else:
        finding = _turns_finding(matchup)
        fewest = max(min(one.turns_interval[0] for one in results), 1)

        def speed(turns: float) -> float:
            return fewest / max(turns, fewest)

        bars = [
            MatchupBar(
                speed(one.score.mean_turns),
                (speed(one.turns_interval[1]), speed(one.turns_interval[0])),
                f"{one.score.mean_turns:.1f} turns · {percent(one.score.rate)} {caught}",
            )
            for one in results
        ]
    own, other = (bar.facts + _pincers(level, one) for bar, one in zip(bars, results, strict=True))
    description = f"Against {matchup.prey}: {own}. When everyone chases: {other}."
    return MatchupBars(f"{kind}: {finding}", bars[0], bars[1], description)


def _pincers(level: Level, result: PreyResult) -> str:
    return "" if level.pen else f", {percent(result.pincers)} from two sides"


def _wins_finding(matchup: BaselineComparison) -> str:
    low, high = matchup.stopped
    if low <= 0 <= high:
        return "no clear difference"
    return f"it wins {'less' if low > 0 else 'more'} against this team"


def _turns_finding(matchup: BaselineComparison) -> str:
    low, high = matchup.saved
    if low <= 0 <= high:
        return "no clear difference"
    ratio = matchup.team.score.turns / matchup.baseline.score.turns
    return f"{percent(abs(1 - ratio))} {'fewer' if low > 0 else 'more'} turns"
