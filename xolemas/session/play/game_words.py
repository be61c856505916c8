"""What Play mode tells its player: the goal, how a game stands, and how it ended."""

from typing import NamedTuple

from xolemas_core.model import Agent, Goal, Level, Role
from xolemas_core.model.objective_wording import (
    called,
    catch_word,
    hunters_goal_words,
    prey_goal_words,
    prey_words,
)
from xolemas_core.model.pickups import Pickup, signals_up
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


def goal_sentence(level: Level, agent: Agent) -> str:
    """Return what a person who plays an agent has to do."""
    if agent.role is not Role.PREY:
        goal = hunters_goal_words(level)
    elif level.prey_wins:
        goal = prey_goal_words(level)
        goal += f", and keep out of {called(level.pen)}" if level.pen else ""
    else:
        goal = f"keep out of {called(level.pen)}" if level.pen else "stay free"
        goal += " until the time is up"
    return f"You are {called(agent.name)}: {goal}."


def standing(level: Level, taken: list[Pickup], free: int, turn: int, pace: float) -> Standing:
    """Return how a game stands. `free` counts its prey, and a `pace` of 0 counts time in turns."""
    count, prey = sum(one.turn <= turn for one in taken), len(level.agents_with_role(Role.PREY))
    parts = []
    if level.items_needed:
        left = max(level.items_needed - count, 0)
        parts.append(f"{_items_words(level, left)} to go" if left else "All taken")
    if prey > 1:
        parts.append(f"{prey - free} of {prey} {catch_word(level)}")
    signals = (
        name if turns is None else f"{name} {_span_words(turns, pace)}"
        for name, turns in signals_up(level, taken, turn).items()
    )
    turns_left = max(level.turns - turn, 0)
    if pace:
        minutes, seconds = divmod(int(-(-turns_left // pace)), 60)
        time = f"{minutes}:{seconds:02}"
    else:
        time = counted(turns_left, "turn")
    return Standing(" · ".join(parts), " · ".join(signals), time, turns_left / level.turns)


def headline(level: Level, one: Round) -> str:
    """Return the few words with which a game ends."""
    if one.result is RoundResult.LOST:
        if _is_prey(level, one):
            return (
                "Hemmed in!" if level.goal is Goal.IMMOBILISE else f"{catch_word(level).title()}!"
            )
        winner = prey_words(level)
        return f"{winner[0].upper()}{winner[1:]} won"
    words = {RoundResult.WON: "You win!", RoundResult.OUT_OF_TIME: "Out of time"}
    return words.get(one.result, "Game over")


def result_words(level: Level, one: Round) -> str:
    """Return a round's result: "won in 61 turns", "caught after 40 turns, with 1 of 2 gems"."""
    turns, is_prey = counted(one.turns, "turn"), _is_prey(level, one)
    if one.result is RoundResult.WON:
        return f"lasted all {turns}" if is_prey and not level.prey_wins else f"won in {turns}"
    how = {
        RoundResult.LOST: catch_word(level) if is_prey else "lost",
        RoundResult.OUT_OF_TIME: "out of time",
        RoundResult.UNFINISHED: "unfinished",
    }[one.result]
    needed = level.items_needed * is_prey
    haul = f", with {min(one.items, needed):,} of {_items_words(level, needed)}" if needed else ""
    return f"{how} after {turns}{haul}"


def _is_prey(level: Level, one: Round) -> bool:
    return any(agent.name == one.agent for agent in level.agents_with_role(Role.PREY))


def _items_words(level: Level, count: int) -> str:
    """Items of several kinds go by the name of the kind that nearly all are."""
    sizes = dict.fromkeys(level.item_kinds, 0)
    for group in level.items:
        sizes[group.kind] += len(group.cells)
    kind = max(sizes, key=sizes.__getitem__)
    noun = kind if sizes[kind] >= 0.9 * len(level.all_items) else "item"
    return f"{count:,} {noun}" if noun.endswith("s") else counted(count, noun)


def _span_words(turns: int, pace: float) -> str:
    return f"{turns / pace:.1f} s" if pace else counted(turns, "turn")
