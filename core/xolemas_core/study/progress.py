"""Plays an earlier and a later team on the same starts, and says what has been learned."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xolemas_core.game.packed_scenario import PackedScenario, total
from xolemas_core.game.random_streams import StreamPurpose, stream
from xolemas_core.game.result_reading import hunters_won, prey_won
from xolemas_core.kernels.arrays import Array, GameBatch
from xolemas_core.kernels.codes import NONE
from xolemas_core.model import Recording, Role, Scenario, Score, Team
from xolemas_core.model.objective_wording import (
    catch_word,
    opening,
    outcome_words,
    prey_words,
    winner_words,
)
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.study_results import GamePair
from xolemas_core.study.confidence_intervals import rises_clearly
from xolemas_core.study.habit_changes import HabitChange, change_words, habit_changes
from xolemas_core.study.habits import WASTES, Habit, measure_habits
from xolemas_core.study.unseen_starts import unseen_games

GAMES = 100
_GAMES_FOR_HABITS = 32
_LEAST_SHARE = 0.1
_SLIGHT_LOSS = 0.03
"""A team that wins this much less often is not better for winning sooner."""
_MOSTLY_WINS = 0.8
_LEAST_CELLS, _LEAST_CELLS_SHARE = 4, 0.25
_LEAST_TURNS, _LEAST_TURNS_SHARE = 2, 0.12


def progress_games(scenario: Scenario, seed: int) -> GameBatch:
    """Return the games on which a run's teams are compared: fresh ones, or else the only one."""
    state = stream(seed, StreamPurpose.PLAY)
    if scenario.has_varied_games:
        return unseen_games(scenario, state, GAMES)
    return PackedScenario(scenario, scenario.coaching.team).games(state, 1)


class TeamTrial:
    """One team on a set of games. Each thing about them is worked out when first asked for."""

    def __init__(self, scenario: Scenario, team: Team, games: GameBatch) -> None:
        self.scenario, self.team, self._games = scenario, team, games

    @cached_property
    def results(self) -> Array:
        """RESULT[game]."""
        return self._packed.results(self._games)

    @property
    def score(self) -> Score:
        """The sum of the results, in the scenario's own measure."""
        return total(self.results, self.scenario.measure)

    @cached_property
    def habits(self) -> dict[Habit, Array]:
        """What the hunters do in the first of the games."""
        return measure_habits(self._packed, self._games.part(slice(_GAMES_FOR_HABITS)))

    @cached_property
    def nearest(self) -> int:
        """The fewest cells between a learning hunter and a prey in the first game."""
        level = self.scenario.level
        prey = [agent.name for agent in level.agents_with_role(Role.PREY)]
        return min(
            sum(map(abs, level.world.offset(board[hunter.name], board[name])))
            for board in self.game(0).trace
            for hunter in level.learning_hunters
            for name in prey
            if name in board
        )

    def game(self, number: int) -> Recording:
        """Return the recording of one of the games."""
        return self._packed.record(self._games.part(slice(number, number + 1)))

    @cached_property
    def _packed(self) -> PackedScenario:
        return PackedScenario(self.scenario, self.team, fitness=self.scenario.settings.measure)


class _Gain(NamedTuple):
    by_game: Array
    words: str
    """Without a figure, which would differ by chance from the one that learning shows."""


def breakthrough(old: TeamTrial, new: TeamTrial, told: Sequence[str] = ()) -> GamePair | None:
    """Return a game of both teams with a line on what has changed, if the new is clearly better.

    A change that opens one of the lines `told` is passed over, if there is another.
    """
    if not (gain := _gain(old, new)):
        return None
    change = _main_change(old, new, told)
    number = _example(gain, change)
    before, now = old.game(number), new.game(number)
    is_one_game = len(gain.by_game) == 1
    is_exact = is_one_game and (now.outcome.hunters_won or before.outcome.prey_won)
    result = outcome_words(new.scenario.level, now.outcome) if is_exact else gain.words
    if change:
        reason = change_words(new.scenario, change)
    elif rises_clearly((_is_stuck(old) - _is_stuck(new)).tolist(), _LEAST_SHARE):
        reason = "The team no longer gets stuck" if is_one_game else "The team gets stuck less"
    else:
        reason = "The team has found a better way"
    return GamePair(before, now, f"{reason}: {result}.")


def _is_stuck(trial: TeamTrial) -> Array:
    return np.asarray(trial.results["stuck_at"] != NONE, float)


def first_and_now(first: TeamTrial, now: TeamTrial) -> GamePair:
    """Return a game of the first try and of the present team, with a line on all their games."""
    gain = _gain(first, now)
    number = _example(gain, None) if gain else 0
    if gain:
        change = _main_change(first, now)
        line = f"{change_words(now.scenario, change)}." if change else "The team has improved."
    elif _gain(now, first):
        line = "The first try did better."
    elif not Stakes.of(now.scenario.level).held(now.score):
        line = "Learning has not found a way yet."
    elif len(now.results) == 1 and now.score.turns < first.score.turns:
        line = "The first try was nearly as good."
    else:
        line = f"The first try was {'already' if len(now.results) == 1 else 'about'} as good."
    figures = _figures(now.scenario, first.score, now.score)
    return GamePair(first.game(number), now.game(number), line, figures)


def _main_change(old: TeamTrial, new: TeamTrial, told: Sequence[str] = ()) -> HabitChange | None:
    """A team that lost had no way to shorten, so wastes count only where both mostly win."""
    may_save = min(old.score.rate, new.score.rate) >= _MOSTLY_WINS
    changes = [
        change
        for change in habit_changes(old.habits, new.habits)
        if may_save or change.habit.kind not in WASTES
    ]
    openings = {line.rpartition(": ")[0] for line in told}
    return min(changes, key=lambda one: change_words(new.scenario, one) in openings, default=None)


def _gain(old: TeamTrial, new: TeamTrial) -> _Gain | None:
    """Fewer wins of the prey count first, then more catches, then quicker ones.

    In a lone game that neither wins, getting much nearer to the prey counts too.
    """
    level = new.scenario.level
    caught = f"{prey_words(level)} is {catch_word(level)}"
    stops = prey_won(old.results).astype(float) - prey_won(new.results)
    catches = hunters_won(new.results).astype(float) - hunters_won(old.results)
    saved = old.results["counted_turns"].astype(float) - new.results["counted_turns"]
    if rises_clearly(stops.tolist(), _LEAST_SHARE):
        return _Gain(stops, f"{winner_words(level)} wins less often")
    if stops.mean() < -_SLIGHT_LOSS:
        return None
    if rises_clearly(catches.tolist(), _LEAST_SHARE):
        return _Gain(catches, f"{caught} {'more often' if old.score.wins else 'at last'}")
    if len(stops) == 1 and not (old.score.wins or new.score.wins or level.has_objectives):
        nearer = old.nearest - new.nearest
        is_nearer = nearer >= max(_LEAST_CELLS, _LEAST_CELLS_SHARE * old.nearest)
        words = f"nearer to {prey_words(level)}, but no catch yet"
        return _Gain(np.ones(1), words) if is_nearer else None
    both = hunters_won(old.results) & hunters_won(new.results)
    if not both.any() or catches.mean() < -_SLIGHT_LOSS or (both.sum() == 1 < len(both)):
        return None
    least = max(_LEAST_TURNS, _LEAST_TURNS_SHARE * old.results["counted_turns"][both].mean())
    is_sooner = rises_clearly(saved[both].tolist(), least)
    return _Gain(saved * both, f"{caught} sooner") if is_sooner else None


def _example(gain: _Gain, change: HabitChange | None) -> int:
    """Return a game of middling gain among those that gained, if possible with the change in it."""
    gained = np.flatnonzero(gain.by_game > 0)
    if change:
        showing = np.intersect1d(gained, np.flatnonzero(change.rises >= change.rises.mean()))
        gained = showing if len(showing) else gained
    return int(gained[gain.by_game[gained].argsort(kind="stable")][len(gained) // 2])


def _figures(scenario: Scenario, first: Score, now: Score) -> str:
    level = scenario.level
    if now.games == 1:
        return ""
    if level.prey_wins:
        wins = f"{opening(winner_words(level))} won {first.prey_wins} of {now.games} new games"
        return f"{wins} then, and wins {now.prey_wins} now."
    caught = opening(catch_word(level))
    if first.all_won and now.all_won:
        turns = f"{first.mean_turns:.0f} turns on average then"
        return f"{caught} in {turns}, and in {now.mean_turns:.0f} now."
    return f"{caught} in {first.wins} of {now.games} new games then, and in {now.wins} now."
