"""What the difficulty dial aims at, and what it comes to, as plain data."""

from enum import StrEnum
from typing import NamedTuple

from xolemas_core.model.level import Level
from xolemas_core.model.objective_wording import catch_word
from xolemas_core.model.sap import Sap, Team
from xolemas_core.model.scenario import Scenario
from xolemas_core.model.score import Score
from xolemas_core.model.stakes import Stakes
from xolemas_core.model.wording import percent

_NEAR_ENOUGH = 0.07


def is_rated_on_varied_games(scenario: Scenario) -> bool:
    """Return whether the dial needs the varied games of learning, as the level has only one."""
    return scenario.has_varied_games and not scenario.level.has_chance


class Aim(StrEnum):
    """The rate that the dial sets."""

    CATCHES = "catches"
    PLAYER_WINS = "player_wins"
    """The player is the prey. Where a level gives the prey no objective, they win by lasting."""

    @classmethod
    def usual_on(cls, level: Level) -> "Aim":
        """Return the aim for a level, where none is named."""
        return cls.PLAYER_WINS if level.prey_wins else cls.CATCHES

    @property
    def difficulties(self) -> dict[str, float]:
        """The rates of an easy, a normal and a hard team."""
        rates = (0.3, 0.6, 0.9) if self is Aim.CATCHES else (0.7, 0.4, 0.1)
        return dict(zip(("easy", "normal", "hard"), rates, strict=True))

    def games_in(self, level: Level, score: Score) -> int:
        """Return how many games of a score count towards this rate."""
        if self is Aim.CATCHES:
            return score.wins
        return score.games - Stakes.of(level).held(score)

    def is_too_easy(self, rate: float, wanted: float) -> bool:
        """Return whether it takes stronger hunters to get from a rate to the one wanted."""
        return rate < wanted if self is Aim.CATCHES else rate > wanted


class DifficultyFlaw(NamedTuple):
    """A deliberate weakness of a team, with words that describe it."""

    saps: tuple[Sap, ...]
    """Those of all the learning hunters; none for hesitation."""
    words: str
    share: float
    """Of the games, those in which it comes up."""

    def __str__(self) -> str:
        return (
            f"{self.words} It comes up in {percent(self.share)} of games."
            if self.saps
            else self.words
        )


class WeakenedTeam(NamedTuple):
    """A team that was weakened to some rate of catches, or of the player's wins."""

    wanted: float
    team: Team
    flaws: tuple[DifficultyFlaw, ...]
    score: Score
    """In games that the flaws were not chosen on."""
    interval: tuple[float, float]
    """Of `rate`."""
    aim: Aim
    level: Level
    opponent: str
    """Whom the rate is about: "against a prey that flees, from anywhere".
    """
    is_varied: bool
    """Whether the rate is of the varied games of learning, and not the scenario's own."""
    standing: float | None
    """How often a prey that stands still is caught. None where that would win it nothing."""
    is_limited: bool
    """Whether the hunters were made no weaker, lest a cheap trick beat them."""

    @property
    def rate(self) -> float:
        """What was measured of the rate that was aimed at."""
        return self.aim.games_in(self.level, self.score) / self.score.games

    def __str__(self) -> str:
        rate, low, high, wanted = map(percent, (self.rate, *self.interval, self.wanted))
        verb = "pens the prey" if self.level.pen else "catches"
        verb = "lets the player win" if self.aim is Aim.PLAYER_WINS else verb
        return f"{verb} {rate} of the time ({low} to {high}), where {wanted} was wanted"

    @property
    def standing_words(self) -> str:
        """How a prey that stands still fares, if that matters."""
        if self.standing is None:
            return ""
        return f"A prey that stands still is caught in {percent(self.standing)} of games."

    @property
    def shortfall(self) -> str:
        """Why the rate is not what was wanted, if it is not."""
        if abs(self.rate - self.wanted) <= _NEAR_ENOUGH:
            return ""
        if self.aim.is_too_easy(self.rate, self.wanted) and not self.flaws:
            return "Even without a flaw the team is not that strong. Let it learn more first."
        if self.is_limited:
            return "Any weaker, and a player could win by standing still or stepping to and fro."
        fate = f"is {catch_word(self.level)}" if self.aim is Aim.CATCHES else "loses"
        return f"No flaw comes nearer: the prey {fate} that often whatever the hunters do."
