"""What the studies find, as plain data that a window can hold without loading the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from xolemas_core.model.catalogue import Brain
from xolemas_core.model.level import Level
from xolemas_core.model.objective_wording import (
    catch_word,
    ignored_goal_remark,
    opening,
    winner_words,
)
from xolemas_core.model.opponent_wording import learning_games_words
from xolemas_core.model.orders import Order
from xolemas_core.model.plays import DrawnPlay
from xolemas_core.model.pose import Cell, Picture
from xolemas_core.model.recording import Recording
from xolemas_core.model.rule import Rule
from xolemas_core.model.sap import Content, Sap
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.score import Score
from xolemas_core.model.wording import listed, percent
from xolemas_core.model.world import Edges

if TYPE_CHECKING:
    import numpy as np


class Verdict(NamedTuple):
    """How well learning does with some coaching, over several runs of the same budget."""

    runs: int
    budget: int
    successes: int
    turns: float | None
    """On average, over the runs that succeed."""
    games: int | None
    """Up to the first success, in the median of those runs."""
    nearby: float
    """The share of games won by all runs' teams, from starts that they did not learn on."""
    followed: float | None
    """The share of the coached SAPs that hold, where there are no plays."""
    walked: int | None
    """The runs whose team walks every play, where there are any."""
    prey_win_rate: float = 0.0
    """The share of the games of `nearby` that the prey won."""
    turns_by_run: Sequence[float | None] = ()
    """With the other figures of single runs, it tells a real difference from chance."""
    games_by_run: Sequence[int | None] = ()
    held_by_run: Sequence[float] = ()
    """The share of the games of `nearby` that went the hunters' way."""
    unseen_turns_by_run: Sequence[float | None] = ()
    """The mean turns of those among them that ended in a catch."""

    def summary(self) -> dict[str, object]:
        """Return the fields that `verdict --json` prints, which leave out those of single runs."""
        return {key: value for key, value in self._asdict().items() if not key.endswith("_by_run")}


def stand_in_brain(level: Level) -> Brain:
    """Return the brain that prey which would learn have in a verdict."""
    can_seek = level.prey_wins and level.world.edges is not Edges.OPEN
    return Brain.SEEK if can_seek else Brain.FLEE


def verdict_games_words(scenario: Scenario) -> str:
    """Return whom the runs of a verdict learn against."""
    level = scenario.level
    return learning_games_words(scenario.with_brain(level.learning_prey, stand_in_brain(level)))


def verdict_remark(scenario: Scenario) -> str:
    """Say how the games of a verdict differ from the scenario's own, if they do."""
    names = [agent.name for agent in scenario.level.learning_prey]
    if not names:
        return ignored_goal_remark(scenario.level)
    verb = stand_in_brain(scenario.level)
    return f"Here {listed(names)} {verb}{'s' * (len(names) == 1)} in place of learning."


def _turns(scenario: Scenario, verdict: Verdict) -> str:
    """Where games differ, new games count, as they do in the sentence on an edit."""
    by_run = verdict.unseen_turns_by_run if scenario.has_varied_games else verdict.turns_by_run
    known = [turns for turns in by_run if turns is not None]
    return f"{fmean(known):.0f}" if known else "–"


def _followed(verdict: Verdict) -> str:
    if verdict.walked is not None:
        return f"{verdict.walked} of {verdict.runs}"
    return "–" if verdict.followed is None else f"{percent(verdict.followed)}"


class VerdictFigure(NamedTuple):
    """One line of a verdict's table."""

    title: str
    text: Callable[[Verdict], str]
    meaning: str


def verdict_figures(scenario: Scenario) -> list[VerdictFigure]:
    """Return the lines of a verdict.

    Where the prey can win, a good team need not catch in every game, so games are counted and
    not runs.
    """
    level = scenario.level
    followed = VerdictFigure(
        "Your drawing is followed",
        _followed,
        "How many of the teams walk your routes as drawn. Without routes: the hints that hold.",
    )
    if level.prey_wins:
        games = "The share of new games, against the teams of several short tries at learning."
        return [
            VerdictFigure(
                f"{opening(winner_words(level))} wins",
                lambda one: percent(one.prey_win_rate),
                games,
            ),
            VerdictFigure(opening(catch_word(level)), lambda one: percent(one.nearby), games),
            VerdictFigure(
                "Time runs out",
                lambda one: percent(abs(round(1 - one.nearby - one.prey_win_rate, 9))),
                games,
            ),
            followed,
        ]
    return [
        VerdictFigure(
            "Tries that find a winning team",
            lambda one: f"{one.successes} of {one.runs}",
            "Learning is tried from scratch so many times. "
            "Where games differ, a try succeeds by winning 20 new games in a row.",
        ),
        VerdictFigure(
            "Turns to pen" if level.pen else "Turns to catch",
            partial(_turns, scenario),
            "On average, for the team that each try ends with. More learning shortens it.",
        ),
        VerdictFigure(
            "Games it takes to find one",
            lambda one: "–" if one.games is None else f"{one.games:,}",
            "How many games a typical try played before its first success.",
        ),
        VerdictFigure(
            "New games won" if scenario.has_varied_games else "Games won from nearby starts",
            lambda one: percent(one.nearby),
            "The teams of all tries, with the hunters up to two cells from their starts. "
            "Where games differ: in new games.",
        ),
        followed,
    ]


class GamePair(NamedTuple):
    """An earlier and a later team's game on the same start, with a line on how the teams differ."""

    before: Recording
    now: Recording
    line: str
    figures: str = ""
    """How both did in all their games, if they played more than this one."""


class Walk(NamedTuple):
    """How one agent of one team of a population moves in a game."""

    agent: str
    poses: "np.ndarray[Any, Any]"
    """int[turn, 3]: x, y and facing."""


class CandidateSap(NamedTuple):
    """A SAP that competes to decide on a board."""

    sap: Sap
    number: int
    """From 1, among its agent's coached or learned SAPs."""
    cells: float
    """How unlike the board its picture is."""
    is_in_reach: bool

    @property
    def title(self) -> str:
        """What to call it on screen, such as "hint 2"."""
        return sap_title(self.sap, self.number)


def sap_title(sap: Sap, number: int) -> str:
    """Return what to call a SAP, given its place among its agent's hints or learned SAPs."""
    return "a flaw" if sap.is_flaw else f"{'hint' if sap.coached else 'learned'} {number}"


class AppliedRule(NamedTuple):
    """The rule that held for a choice."""

    rule: Rule
    number: int
    """From 1, among its agent's rules."""
    facts: tuple[str, ...]
    """Each of its conditions in words, with the value that it had."""
    order: Order
    """What came of it."""


class MoveReason(NamedTuple):
    """Why an agent chose as it did: the rule that held, the SAP that won, and the next best."""

    winner: CandidateSap | None
    """None where a rule decided alone. Under a rule, only SAPs with one of its actions compete."""
    runner_up: CandidateSap | None
    senses: tuple[str, ...]
    """What an agent with senses made of the board, in words."""
    rule: AppliedRule | None = None

    @property
    def margin(self) -> float | None:
        """By how many cells the winner won.

        It is negative where a reach makes the less alike picture win.
        """
        return self.runner_up.cells - self.winner.cells if self.winner and self.runner_up else None


class CoachingSuggestion(NamedTuple):
    """Coaching that would help a stalled run: one SAP, or a play that has no name yet."""

    sap: Sap | None
    play: DrawnPlay | None
    gain: tuple[int, int] | None
    """The runs of a verdict that succeed without it and with it, if it was tried."""


class SapWarning(NamedTuple):
    """What is wrong with a coached SAP, as its card shows it."""

    sap: Sap
    kind: str
    """`contradictory`, `unused`, `bypassed` or `cancelled`."""
    text: str


@dataclass(frozen=True)
class TeamReview:
    """A team held against the scenario's coaching, plays and drills."""

    games: int
    uses: Mapping[Content, int]
    warnings: tuple[SapWarning, ...]
    walked: Mapping[str, float]
    """How much of each play that is on the team walks."""
    drills: Mapping[str, Score]

    def uses_of(self, sap: Sap) -> int | None:
        """Return how often a SAP decided in all the games, or None if the team lacks it."""
        return self.uses.get(sap.content)


class StartAreaResult(NamedTuple):
    """The games in which an agent started on a square of cells."""

    games: int
    losses: int
    """The games that the prey won or, where they cannot, that ended without a catch."""
    start: Picture
    chance_seed: int
    """With `start`, one of those games: a lost one, if there is any."""


@dataclass(frozen=True, eq=False)
class WeakSpots:
    """Where a team loses, as squares on which one agent started."""

    agent: str
    side: int
    """Of a square, in cells."""
    spots: Mapping[Cell, StartAreaResult]
    """By the column and row of the square."""

    def at(self, cell: Cell) -> StartAreaResult | None:
        """Return the square that holds a cell, if any game started there."""
        return self.spots.get((cell[0] // self.side, cell[1] // self.side))


class TeamResult(NamedTuple):
    """How one of several teams did on the same games."""

    score: Score
    interval: tuple[float, float]
    only_wins: int
    """Games that went its way, and not the first team's."""
    only_losses: int
    drills_won: int
    prey_interval: tuple[float, float]


class PreyResult(NamedTuple):
    """How some hunters did against one kind of prey."""

    score: Score
    rate_interval: tuple[float, float]
    turns_interval: tuple[float, float]
    pincers: float
    """The share of all the games that end in a catch from two sides."""
    prey_interval: tuple[float, float]


class BaselineComparison(NamedTuple):
    """A team beside hunters that all take the shortest path, on the same starts."""

    prey: Brain
    team: PreyResult
    baseline: PreyResult
    saved: tuple[float, float]
    """The interval of the turns that the team saves in a game."""
    stopped: tuple[float, float]
    """The interval of the share of games by which the prey win less against the team."""
