"""Which games go the hunters' way, and which prey play to win."""

from typing import NamedTuple

from xolemas_core.model.agent import PREY_KINDS, Agent, Role
from xolemas_core.model.catalogue import Brain
from xolemas_core.model.level import Level
from xolemas_core.model.outcome import Outcome
from xolemas_core.model.score import Score

_PLAYING_TO_WIN = {Brain.SEEK, Brain.CAPTURED, Brain.LEARN}


class Stakes(NamedTuple):
    """What the hunters are judged by.

    Where the prey can win, it is enough to stop them. Elsewhere only a catch will do.
    """

    can_prey_win: bool

    @classmethod
    def of(cls, level: Level) -> "Stakes":
        """Return the stakes of a level."""
        return cls(bool(level.prey_wins))

    def held(self, score: Score) -> int:
        """Return how many games of a score went the hunters' way."""
        return score.games - score.prey_wins if self.can_prey_win else score.wins

    def is_held(self, outcome: Outcome) -> bool:
        """Return whether a game went the hunters' way."""
        return not outcome.prey_won if self.can_prey_win else outcome.hunters_won


def goal_seekers(level: Level) -> tuple[Agent, ...]:
    """Return the prey whose brains can go for the objective. There are none without one."""
    prey = level.agents_with_role(Role.PREY) if level.prey_wins else ()
    return tuple(agent for agent in prey if _PLAYING_TO_WIN.intersection(agent.brains))


def leading_prey(level: Level) -> tuple[Agent, ...]:
    """Return the prey that a player would be: those that seek the objective, or else all."""
    return goal_seekers(level) or level.agents_with_role(Role.PREY)


def has_long_games(level: Level) -> bool:
    """Return whether a prey plans its way to an objective, so that studies afford fewer games."""
    return bool(level.prey_wins) and level.has_expensive_turns


def prey_kinds(level: Level) -> tuple[Brain, ...]:
    """Return the brains that hunters are tried against, the most telling first."""
    return (Brain.SEEK, *PREY_KINDS) if level.prey_wins else PREY_KINDS
