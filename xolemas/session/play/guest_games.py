"""Games that other people have played, such as the visitors of a shared page."""

from xolemas_core.model import PlayedGame, Role, Scenario
from xolemas_core.model.scoreboard import RoundResult, result_of
from xolemas_core.model.wording import counted, listed


def guest_games(scenario: Scenario, player: str) -> list[PlayedGame]:
    """Return the games of others who have no double here, if the newest prey's game is one.

    They are all games as that same prey.
    """
    doubles = {double.name for double in scenario.attachments.doubles}
    prey = {agent.name for agent in scenario.level.agents_with_role(Role.PREY)}
    games = [played for played in scenario.attachments.games if played.agent in prey]
    guests = [one for one in games if one.player != player and one.double_name not in doubles]
    if not guests or guests[-1] is not games[-1]:
        return []
    return [played for played in guests if played.agent == games[-1].agent]


def guests_of(games: list[PlayedGame]) -> str:
    """Return who played some games."""
    return listed(list(dict.fromkeys(played.player for played in games)))


def guest_words(scenario: Scenario, games: list[PlayedGame]) -> tuple[str, str]:
    """Return a headline, and a sentence on how some guests' games went."""
    won = sum(result_of(scenario.level, played) is RoundResult.WON for played in games)
    return (
        counted(len(games), "game") + " by others",
        f"{guests_of(games)} played {games[0].agent}, and won {won or 'none'}.",
    )
