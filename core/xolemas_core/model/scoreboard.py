"""How a person's games went, and their best against each team."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from xolemas_core.model.agent import Role
from xolemas_core.model.level import Level
from xolemas_core.model.level_stamp import level_stamp
from xolemas_core.model.pickups import pickups
from xolemas_core.model.played_game import PlayedGame

PRACTISED_TEAM = "Hunters that know you"
"""The name under which a scenario keeps the team that has practised against its player."""


class RoundResult(StrEnum):
    """How a game ended for the person who played it."""

    WON = "won"
    LOST = "lost"
    OUT_OF_TIME = "out-of-time"
    UNFINISHED = "unfinished"
    """It was stopped early, or a brain made some of the moves."""


@dataclass(frozen=True)
class Round:
    """One line of the scoreboard: a game that a person played against a team."""

    player: str
    agent: str
    team: str
    result: RoundResult
    turns: int
    items: int = 0
    """How many the prey took."""
    practices: tuple[str, ...] = ()
    """What the hunters changed afterwards: a sentence for each time that they practised."""
    level: str = ""
    """The `level_stamp` of the level as it was then. Empty if that is not known."""

    @classmethod
    def of(cls, level: Level, played: PlayedGame, team: str) -> "Round":
        """Score a game. It counts only if the person made all their agent's moves."""
        game = played.game
        is_own = len(played.turns) == sum(played.agent in made for made in game.actions)
        result = result_of(level, played) if is_own else RoundResult.UNFINISHED
        items, stamp = len(pickups(level, game)), level_stamp(level, played.agent)
        return cls(played.player, played.agent, team, result, game.turns, items, level=stamp)

    def was_on(self, level: Level) -> bool:
        """Return whether it was played on the level as that is now."""
        return self.level == level_stamp(level, self.agent)

    def merit(self, level: Level) -> tuple[int, ...]:
        """Return a key by which a better round of the same agent is the greater.

        A win is better the sooner it comes. A prey's loss is better with more items, then later.
        """
        if self.result is RoundResult.WON:
            return 1, -self.turns
        agent = level.agents_by_name.get(self.agent)
        return (0, self.items, self.turns) if agent and agent.role is Role.PREY else (0,)


def result_of(level: Level, played: PlayedGame) -> RoundResult:
    """Return how a game ended for its player. A prey without an objective wins by lasting."""
    game, is_prey = played.game, level.agent(played.agent).role is Role.PREY
    if played.agent not in game.trace[-1]:
        return RoundResult.LOST
    if game.outcome.is_decided:
        return RoundResult.WON if game.outcome.prey_won == is_prey else RoundResult.LOST
    if game.turns < level.turns:
        return RoundResult.UNFINISHED
    return RoundResult.WON if is_prey and not level.prey_wins else RoundResult.OUT_OF_TIME


def opponents_name(rounds: Iterable[Round], team: str) -> str:
    """Return what the scoreboard calls a team. After each practice the hunters are another."""
    practices = sum(len(one.practices) for one in rounds)
    return f"{team} ({practices})" if team == PRACTISED_TEAM and practices else team


def best_round(
    level: Level, rounds: Iterable[Round], player: str, agent: str, team: str
) -> Round | None:
    """Return a player's best finished round on a level, as an agent against a team.

    Ties go to the first.
    """
    alike = (
        one
        for one in rounds
        if (one.player, one.agent, one.team) == (player, agent, team)
        and one.result is not RoundResult.UNFINISHED
        and one.was_on(level)
    )
    return max(alike, key=lambda one: one.merit(level), default=None)
