"""The one sentence on an edit: better, worse or no different, and by how much."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from xolemas.session.training.snapshot import RecoachingComparison, RunSnapshot
from xolemas_core.model import Scenario, Score
from xolemas_core.model.objective_wording import catch_word, prey_words, winner_words
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.study_results import Verdict
from xolemas_core.model.wording import counted
from xolemas_core.study.confidence_intervals import differ_clearly, rate_interval
from xolemas_core.study.progress_wording import catch_verb, in_a_hundred

_LEAST_SHARE = 0.03
"""Of games. A smaller difference is not worth a word, however certain."""
_LEAST_TURNS = 0.05
"""As a share of the turns before."""
_LEAST_SPEED_UP = 2
_NEARLY_ALWAYS = 0.95
_LEARNED = "once they have learned, "
"""The team on show has not learned from the edit yet, and may do quite differently."""
_GENERATIONS_IN_VIEW = 20
"""After an edit, the sentence on it stays for so long: six seconds at the usual pace."""


class _Change(NamedTuple):
    is_better: bool
    words: str
    is_about_games: bool = True
    """Whether it is about how the hunters play, and not how long they take to learn."""


def edit_sentence(
    scenario: Scenario,
    earlier: Scenario,
    now: Verdict,
    before: Verdict,
    uncoached: Verdict | None = None,
) -> str:
    """Say what an edit did, from the verdicts on a scenario and on its earlier version.

    Only a difference that chance would hardly give counts. It is empty if the edit changed what
    the sides play for, since the figures then mean different things.
    """
    if _measures(scenario) != _measures(earlier):
        return ""
    if change := next(_changes(scenario, now, before), None):
        is_new_rule = set(scenario.coaching.rules) - set(earlier.coaching.rules)
        if is_new_rule and change.is_about_games and not change.is_better:
            return f"Your rule makes it easier for {winner_words(scenario.level)}: {change.words}."
        if change.is_about_games and scenario.level != earlier.level:
            how = "harder" if change.is_better else "easier"
            return f"Your change makes it {how} for {winner_words(scenario.level)}: {change.words}."
        return f"Your change is {'better' if change.is_better else 'worse'}: {change.words}."
    has_same_task = scenario.uncoached == earlier.uncoached
    wins_alone = has_same_task and uncoached and _wins(scenario, uncoached)
    if wins_alone and uncoached and not any(_changes(scenario, now, uncoached)):
        return "Your change makes no difference: learning wins here without hints or routes."
    return f"Your change makes no clear difference: {_unchanged(scenario, now)}."


def team_edit_sentence(scenario: Scenario, comparison: RecoachingComparison) -> str:
    """Say what an edit did to the best team as it is, without further learning."""
    before, after = comparison
    level, stakes = scenario.level, Stakes.of(scenario.level)
    held = [stakes.held(score) for score in comparison]
    if scenario.has_varied_games:
        (low, high), (new_low, new_high) = map(rate_interval, held, (before.games, after.games))
        if new_low <= high and low <= new_high:
            return "Your change makes no clear difference to how often this team wins."
        shares = held[1] / after.games, held[0] / before.games
        change = _Change(shares[0] > shares[1], _games_words(scenario, *shares))
    elif (before.wins, before.prey_wins, before.turns) == (
        after.wins,
        after.prey_wins,
        after.turns,
    ):
        return f"Your change makes no difference to this team: {_result(scenario, after)}."
    else:
        change = _Change(
            (held[1], after.wins, -after.turns) > (held[0], before.wins, -before.turns),
            f"{_result(scenario, after)}; before, {_result(scenario, before)}",
        )
    is_better = change.is_better != bool(level.learning_prey)
    whom = prey_words(level) if level.learning_prey else "this team"
    return f"Your change is {'better' if is_better else 'worse'} for {whom}: {change.words}."


def has_learned_since_edit(snapshot: RunSnapshot) -> bool:
    """Return whether a run's own figures have overtaken the forecast in the sentence on an edit."""
    since = snapshot.generation - max(snapshot.marks, default=0)
    return not snapshot.comparison and (snapshot.has_ended or since > _GENERATIONS_IN_VIEW)


def _measures(scenario: Scenario) -> tuple[object, ...]:
    return bool(scenario.level.prey_wins), scenario.level.goal, scenario.has_varied_games


def _counts_games(scenario: Scenario) -> bool:
    """With only one game, a try at learning wins it or does not, so tries are counted."""
    return scenario.has_varied_games


def _shares(scenario: Scenario, verdict: Verdict) -> Sequence[float]:
    if _counts_games(scenario):
        return verdict.held_by_run
    return [turns is not None for turns in verdict.turns_by_run]


def _turns(scenario: Scenario, verdict: Verdict) -> list[float]:
    by_run = verdict.unseen_turns_by_run if _counts_games(scenario) else verdict.turns_by_run
    return [turns for turns in by_run if turns is not None]


def _wins(scenario: Scenario, verdict: Verdict) -> bool:
    return fmean(_shares(scenario, verdict)) >= _NEARLY_ALWAYS


def _changes(scenario: Scenario, now: Verdict, before: Verdict) -> Iterator[_Change]:
    """The clear differences, those that matter most first."""
    new, old = _shares(scenario, now), _shares(scenario, before)
    if differ_clearly(new, old, _LEAST_SHARE):
        words = (
            _LEARNED + _games_words(scenario, fmean(new), fmean(old))
            if _counts_games(scenario)
            else f"{_tries_words(scenario, now)}, {_up_or_down(now.successes, before.successes)}"
        )
        yield _Change(fmean(new) > fmean(old), words)
    new, old = _turns(scenario, now), _turns(scenario, before)
    if old and differ_clearly(new, old, max(_LEAST_TURNS * fmean(old), 1)):
        turns, earlier = round(fmean(new)), round(fmean(old))
        yield _Change(
            turns < earlier,
            f"{_LEARNED}{_turns_words(scenario, turns)}, {_up_or_down(turns, earlier)}",
        )
    new, old = ([math.log(games) for games in one.games_by_run if games] for one in (now, before))
    if differ_clearly(new, old, math.log(_LEAST_SPEED_UP)):
        is_quicker, times = fmean(new) < fmean(old), math.exp(abs(fmean(new) - fmean(old)))
        how = f"{times:.0f} times as quickly" if is_quicker else f"in {times:.0f} times as long"
        yield _Change(is_quicker, f"the hunters would learn to win {how}", is_about_games=False)


def _unchanged(scenario: Scenario, now: Verdict) -> str:
    turns = _turns(scenario, now)
    if turns and _wins(scenario, now):
        return _LEARNED + _turns_words(scenario, round(fmean(turns)))
    if _counts_games(scenario):
        return _LEARNED + _games_words(scenario, fmean(now.held_by_run))
    return _tries_words(scenario, now)


def _games_words(scenario: Scenario, held: float, held_before: float | None = None) -> str:
    level = scenario.level

    def count(share: float) -> int:
        return in_a_hundred(1 - share if level.prey_wins else share)

    if level.prey_wins:
        words = f"{winner_words(level)} wins {count(held)} of 100 games"
    else:
        words = f"{prey_words(level)} is {catch_word(level)} in {count(held)} of 100 games"
    if held_before is None:
        return words
    return f"{words}, {_up_or_down(count(held), count(held_before))}"


def _tries_words(scenario: Scenario, verdict: Verdict) -> str:
    goal = f"{catch_verb(scenario.level)} {prey_words(scenario.level)}"
    return f"the hunters would learn to {goal} in {verdict.successes} of {verdict.runs} tries"


def _turns_words(scenario: Scenario, turns: int) -> str:
    level = scenario.level
    return f"{prey_words(level)} is {catch_word(level)} in about {counted(turns, 'turn')}"


def _up_or_down(now: int, before: int) -> str:
    return f"{'up' if now > before else 'down'} from {before:,}"


def _result(scenario: Scenario, score: Score) -> str:
    if score.prey_wins:
        return f"{winner_words(scenario.level)} wins"
    return score.told(catch_word(scenario.level))
