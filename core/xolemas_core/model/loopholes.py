"""The ways that a player has of beating a team, as plain data and in words."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from xolemas_core.model import limits
from xolemas_core.model.errors import InputError
from xolemas_core.model.plays import Drill
from xolemas_core.model.pose import Cell
from xolemas_core.model.recording import Recording
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.settings import Opponents
from xolemas_core.model.unique_names import fresh_name
from xolemas_core.model.wording import counted, percent

USUAL_STARTS = 100
EASY = 0.5
"""The share of slips that a way must forgive, or else it needs perfect timing."""
LARGEST_SPOT = 4
"""In cells. A prey that keeps to more is running about."""


class LoopholeKind(StrEnum):
    """What a player has to do, from the easiest to the hardest."""

    IDLE = "idle"
    """Never to move at all, from half of the starts or more."""
    RUN = "run"
    """To flee or to run from place to place, with no plan. Simple prey often get away."""
    STAND = "stand"
    PACE = "pace"
    LAP = "lap"
    CIRCUIT = "circuit"
    """A lap that is too long to go round one block, or that goes round a world that wraps."""
    ROUTE = "route"
    """A way to the objective that forgives a slip."""
    DODGE = "dodge"
    """Any other way to stay free that does."""
    TIMING = "timing"

    @property
    def words(self) -> str:
        """What to do, in a few words."""
        return _WORDS[self]


_WORDS = {
    LoopholeKind.IDLE: "Just stand still",
    LoopholeKind.RUN: "Just keep running",
    LoopholeKind.STAND: "Stand still here",
    LoopholeKind.PACE: "Step to and fro here",
    LoopholeKind.LAP: "Run round this block",
    LoopholeKind.CIRCUIT: "Run this long circuit",
    LoopholeKind.ROUTE: "Take this route",
    LoopholeKind.DODGE: "Keep dodging here",
    LoopholeKind.TIMING: "Only with perfect timing",
}


class Loophole(NamedTuple):
    """One way to beat a team, with a game that shows it."""

    kind: LoopholeKind
    way: Drill
    """The start of a whole game, and the prey's moves."""
    drill: Drill
    """The same trick from a board near where it happens, if it works from there too."""
    game: Recording
    """The whole game."""
    chance_seed: int
    """That of the game's random numbers."""
    approach: tuple[Cell, ...]
    """The prey's cells from the drill's board to its spot or lap."""
    cells: tuple[Cell, ...]
    """Where it happens: the spot, the lap, or the whole way."""
    ease: float
    """The share of replays that it survives in which the prey loses a turn somewhere.

    For `RUN`, the share of the games in which a simple prey gets away.
    """
    starts: int
    """From how many of the starts it was found."""
    is_win: bool
    """Whether it wins the game. Where the prey have an objective, merely staying free does not."""
    is_from_flaws: bool = False
    """Whether it fails against the same team without the difficulty dial's flaws."""

    @property
    def instruction(self) -> str:
        """What a player who tries it is to do, with its way drawn on the board."""
        if self.kind is LoopholeKind.RUN:
            return "Just keep running. The line is one way that worked."
        if self.is_spot:
            there = "stand still" if len(set(self.cells)) == 1 else "step to and fro"
            if len(set(self.approach)) > 1:
                return f"Follow the dots to the ring, and {there} there."
            return f"Stay in the ring, and {there}."
        if self.approach:
            return "Get on to the bold line, and keep running around it."
        return "Follow the line from your character to the arrow."

    @property
    def details(self) -> str:
        """How long it is and how much it forgives, in a few words."""
        if not self.is_win:
            return "stays free, but does not win"
        if self.kind in (LoopholeKind.IDLE, LoopholeKind.STAND) and self.ease == 1:
            return "needs no skill"
        if self.kind is LoopholeKind.RUN:
            return f"a simple prey escapes {percent(self.ease)} of games"
        slips = _slip_words(self.ease)
        if self.game.outcome.prey_won:
            return f"{counted(self.game.turns, 'turn')}, {slips}"
        if self.kind in (LoopholeKind.LAP, LoopholeKind.CIRCUIT):
            return f"{counted(len(self.cells), 'step')}, {slips}"
        if self.kind is LoopholeKind.TIMING and self.approach:
            return f"{'a safe spot' if self.is_spot else 'a lap'}, {slips}"
        return slips

    @property
    def is_spot(self) -> bool:
        """Whether the prey ends up keeping to a few cells."""
        return len(set(self.cells)) <= LARGEST_SPOT and not self.game.outcome.prey_won


def _slip_words(ease: float) -> str:
    if ease >= EASY:
        return "a late step does no harm" if ease == 1 else "a late step seldom matters"
    return "one late step usually ruins it" if ease else "one late step ruins it"


class KeptWay(NamedTuple):
    """One of a scenario's `ways_to_win`, tried against a team."""

    way: Drill
    is_open: bool
    """Whether its moves still win: where others act by chance, in any of several games."""
    shown: Loophole
    """A game of it, which the hunters win if it is closed."""


class LoopholeReport(NamedTuple):
    """What a search of the prey's moves against one team found."""

    games: int
    """How many starts were searched."""
    escapes: int
    """The starts from which a prey can win, or stay free until the limit."""
    wins: int
    """Those from which it can win. They are the same, unless the prey have an objective."""
    proven: int
    """Those from which no way out exists. Of the others without one, the search gave up."""
    loopholes: tuple[Loophole, ...]
    """The easiest first, without those that are kept."""
    kept: tuple[KeptWay, ...] = ()

    @property
    def escape_rate(self) -> float:
        """The share of the starts with a way out."""
        return self.escapes / self.games

    @property
    def is_unbeatable(self) -> bool:
        """Whether no way to win is known from any start, which is a fault in a game."""
        return not (self.wins or any(one.is_open for one in self.kept))

    @property
    def is_proven_unbeatable(self) -> bool:
        """Whether, beyond that, every move was tried from each of the starts."""
        return self.is_unbeatable and self.proven == self.games

    @property
    def examples(self) -> list[Loophole]:
        """The loopholes, and then the kept ways that are open."""
        return [*self.loopholes, *(one.shown for one in self.kept if one.is_open)]

    @property
    def summary(self) -> str:
        """From how many starts a player can win, and how sure that is."""
        starts = f" from any of {self.games:,} starts" * (self.games > 1)
        if self.is_proven_unbeatable:
            return f"No player can win{starts}: every move was tried."
        if not self.wins:
            new = "new " * (not self.is_unbeatable)
            free = f" A player can stay free{self._from(self.escapes)}." * bool(self.escapes)
            return f"No {new}way to win was found{starts}, though one may exist.{free}"
        least = "at least " * (self.wins + self.proven < self.games)
        free = f", and stay free from {self.escapes:,}" * (self.escapes > self.wins)
        return f"A perfect player can beat this team{self._from(self.wins, least)}{free}."

    @property
    def closed_ways(self) -> list[str]:
        """A sentence on each kept way that has closed."""
        names = (one.way.name for one in self.kept if not one.is_open)
        return [f"Your way to win “{name}” has closed." for name in names]

    @property
    def warnings(self) -> list[str]:
        """Those sentences, and one on hunters that nobody may be able to beat."""
        fault = "Unbeatable hunters are a fault in a game. The difficulty dial gives them flaws."
        return self.closed_ways + [fault] * self.is_unbeatable

    def reach(self, loophole: Loophole) -> str:
        """Return from how many starts a loophole was found, in words, if there were several."""
        if loophole.starts < self.escapes:  # it may work from others too, where it was not tried
            return f"from {counted(loophole.starts, 'start')} or more"
        return f"from {counted(loophole.starts, 'start')}" * (self.games > 1)

    def _from(self, count: int, least: str = "") -> str:
        return f" from {least}{count:,} of {self.games:,} starts" * (self.games > 1)


def report_figures(report: LoopholeReport) -> dict[str, Any]:
    """Return all of a report but its finds, under the field names of `--json`."""
    return {
        "escape_rate": report.escape_rate,
        "win_rate": report.wins / report.games,
        "games": report.games,
        "proven": report.proven,
        "unbeatable": report.is_unbeatable,
        "unbeatable_proven": report.is_proven_unbeatable,
        "ways_to_win": {one.way.name: one.is_open for one in report.kept},
    }


def loophole_data(loophole: Loophole) -> dict[str, Any]:
    """Return a loophole under the field names of `--json`."""
    trick = loophole.way.trick
    return {
        "kind": loophole.kind.value,
        "words": loophole.kind.words,
        "prey": trick and trick.agent,
        "cells": [list(cell) for cell in loophole.cells],
        "ease": loophole.ease,
        "starts": loophole.starts,
        "wins": loophole.is_win,
    }


def is_among(drill: Drill, others: Iterable[Drill]) -> bool:
    """Return whether a drill's board and trick are those of another, whatever their names."""
    return any((drill.picture, drill.trick) == (other.picture, other.trick) for other in others)


def with_closed(scenario: Scenario, loopholes: Iterable[Loophole]) -> Scenario:
    """Return a scenario with a drill for each of the loopholes that has none yet."""
    drills = _extended(scenario.coaching.drills, (one.drill for one in loopholes), "drills")
    return scenario.with_coaching(drills=drills)


def with_all_closed(scenario: Scenario, loopholes: Iterable[Loophole]) -> Scenario:
    """Return a scenario with drills for the loopholes, whose hunters learn against the search."""
    settings = replace(scenario.settings, opponents=Opponents.PERFECT)
    return replace(with_closed(scenario, loopholes), settings=settings)


def with_kept(scenario: Scenario, loophole: Loophole) -> Scenario:
    """Return a scenario that keeps a loophole as a way to win, and has no drill to close it."""
    coaching = scenario.coaching
    return scenario.with_coaching(
        ways_to_win=_extended(coaching.ways_to_win, [loophole.way], "ways to win"),
        drills=tuple(one for one in coaching.drills if not is_among(one, [loophole.drill])),
    )


def _extended(drills: tuple[Drill, ...], more: Iterable[Drill], what: str) -> tuple[Drill, ...]:
    for drill in more:
        if not is_among(drill, drills):
            drills += (drill._replace(name=fresh_name(drill.name, (one.name for one in drills))),)
    if len(drills) > limits.DRILLS:
        raise InputError(f"the limit is {limits.DRILLS:,} {what}")
    return drills
