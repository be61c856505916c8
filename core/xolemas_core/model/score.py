"""How well a team did."""

from collections.abc import Iterable
from typing import NamedTuple

from xolemas_core.model.wording import counted

USUAL_GAMES = 1000
"""What a team is evaluated on where there is chance."""


class Score(NamedTuple):
    """Sums over some games. A game that the hunters did not win counts with the turn limit."""

    games: int
    wins: int
    turns: int
    fitness: int
    prey_wins: int = 0
    """The games in which the prey met their objective."""

    @property
    def all_won(self) -> bool:
        """Whether the hunters won every game."""
        return self.wins == self.games

    @property
    def mean_turns(self) -> float:
        """The turns of an average game."""
        return self.turns / self.games

    @property
    def rate(self) -> float:
        """The share of games that the hunters won."""
        return self.wins / self.games

    @property
    def prey_rate(self) -> float:
        """The share of games that the prey won."""
        return self.prey_wins / self.games

    @property
    def mean_fitness(self) -> float:
        """The fitness of an average game."""
        return self.fitness / self.games

    @property
    def undecided_rate(self) -> float:
        """The share of games in which time ran out."""
        return (self.games - self.wins - self.prey_wins) / self.games

    def told(self, caught: str) -> str:
        """Return it in words, given the word for a prey that the hunters have."""
        if self.games == self.prey_wins == 1:
            return "the prey won"
        if self.games == 1 and not self.all_won:
            return "no catch" if caught == "caught" else f"not {caught}"
        if self.games == 1:
            return f"{caught} in {counted(self.turns, 'turn')}"
        if self.all_won:
            return f"{caught} in all {self.games:,} games, {self.mean_turns:.1f} turns on average"
        turns = f", {self.mean_turns:.1f} turns on average" if self.rate >= 0.95 else ""
        lost = f"; the prey won {self.prey_wins:,}" if self.prey_wins else ""
        return f"{caught} in {self.wins:,} of {self.games:,} games{turns}{lost}"

    def __str__(self) -> str:
        return self.told("caught")


def summed(scores: Iterable[Score]) -> Score:
    """Return the score of all the games of some scores."""
    return Score(*map(sum, zip(*scores, strict=True)))
