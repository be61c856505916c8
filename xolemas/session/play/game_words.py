"""What Play mode tells its player: how a game stands, and how it ended."""

from typing import NamedTuple

from xolemas.session.team_selection import COACHING
from xolemas_core.model import Level, Recording, Role
from xolemas_core.model.objective_wording import (
    catch_word,
    winner_words,
)
from xolemas_core.model.pickups import Pickup, signals_up
from xolemas_core.model.player_wording import items_words, loss_headline
from xolemas_core.model.scoreboard import Round, RoundResult
from xolemas_core.model.wording import counted


class Standing(NamedTuple):
    """How a game stands after some turns."""

    left: str
    """What is still to be collected or penned. Empty if there is no such thing."""
    signals: str
    """The items' signals that are up, with the time that each has left."""
    time: str
    time_share: float
    """What is left of the limit, from 1 to 0."""


def standing(level: Level, taken: list[Pickup], free: int, turn: int, pace: float) -> Standing:
    """Return how a game stands. `free` counts its prey, and a `pace` of 0 counts time in turns."""
    count, prey = sum(one.turn <= turn for one in taken), len(level.agents_with_role(Role.PREY))
    parts = []
    if level.items_needed:
        left = max(level.items_needed - count, 0)
        parts.append(f"{items_words(level, left)} to go" if left else "All taken")
    if prey > 1:
        parts.append(f"{prey - free} of {prey} {catch_word(level)}")
    signals = (
        name if turns is None else f"{name} {time_words(turns, pace)}"
        for name, turns in signals_up(level, taken, turn).items()
    )
    turns_left = max(level.turns - turn, 0)
    if pace:
        minutes, seconds = divmod(int(-(-turns_left // pace)), 60)
        time = f"{minutes}:{seconds:02}"
    else:
        time = f"{counted(turns_left, 'turn')} left"
    return Standing(" · ".join(parts), " · ".join(signals), time, turns_left / level.turns)


def headline(level: Level, one: Round) -> str:
    """Return the few words with which a game ends."""
    if one.result is RoundResult.LOST:
        return loss_headline(level, _is_prey(level, one))
    words = {RoundResult.WON: "You win!", RoundResult.OUT_OF_TIME: "Out of time"}
    return words.get(one.result, "Game over")


def result_words(level: Level, one: Round, pace: float = 0) -> str:
    """Return a round's result: "won in 10.2 s", "caught after 40 turns, with 1 of 2 gems"."""
    turns, is_prey = time_words(one.turns, pace), _is_prey(level, one)
    if not one.was_on(level):  # what there was to do on that level is not known
        how = one.result.value.replace("-", " ")
        return f"{how} after {turns}" + f", with {counted(one.items, 'item')}" * bool(one.items)
    if one.result is RoundResult.WON:
        return f"lasted all {turns}" if is_prey and not level.prey_wins else f"won in {turns}"
    how = {
        RoundResult.LOST: catch_word(level) if is_prey else "lost",
        RoundResult.OUT_OF_TIME: "out of time",
        RoundResult.UNFINISHED: "unfinished",
    }[one.result]
    needed = level.items_needed * is_prey
    haul = f", with {min(one.items, needed):,} of {items_words(level, needed)}" if needed else ""
    return f"{how} after {turns}{haul}"


def outcome_words(level: Level, game: Recording, pace: float, player: str = "") -> str:
    """Return how a game ended, or that it was stopped or its `player` caught before its end."""
    if game.outcome.hunters_won or any(capture.prey == player for capture in game.captures):
        how = catch_word(level)
    elif game.outcome.prey_won:
        how = f"{winner_words(level)} won"
    elif game.turns < level.turns:
        how = "stopped"
    else:
        how = "time up"
    return f"{how} after {time_words(game.turns, pace)}"


def time_words(turns: int, pace: float) -> str:
    """Return a span of a game in seconds at a pace or, if that is 0, in turns."""
    return f"{turns / pace:.1f} s" if pace else counted(turns, "turn")


def team_words(level: Level, played: str, team: str) -> str:
    """Return what a team is called for somebody who plays an agent, and may never have coached."""
    if team != COACHING:
        return team
    others = [agent for agent in level.coachable if agent.name != played]
    are_prey = others and all(agent.role is Role.PREY for agent in others)
    return "Prey before learning" if are_prey else "Hunters before learning"


def _is_prey(level: Level, one: Round) -> bool:
    return any(agent.name == one.agent for agent in level.agents_with_role(Role.PREY))
