"""What a person who plays a character is told, in Play mode and on the web page."""

from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.level import Goal, Level
from xolemas_core.model.objective_wording import (
    called,
    catch_word,
    hunters_goal_words,
    opening,
    prey_goal_words,
    prey_words,
)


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


def marks_words(level: Level, agent: Agent) -> str:
    """Return what the cones, dots and lines on the board mean for the player, if there are any."""
    watchers = [other for other in level.opponents(agent) if other.sight]
    lines = []
    if watchers:
        sight = "cones" if any(other.sight_arc < 360 for other in watchers) else "circles"
        hearing = ", and hear you on the dots" * any(other.hearing for other in watchers)
        lines.append(f"They see you in their {sight}{hearing}.")
    if agent.does_bolt:
        lines.append("You bolt when a hunter crosses the dashed line around you.")
    return " ".join(lines)


def hazard_words(level: Level) -> str:
    """Return what a newcomer cannot tell from the board: signals of items, and slow ground."""
    signals = dict.fromkeys((group.kind, group.signal) for group in level.items if group.signal)
    lines = [f"Each {kind} that is taken sets off “{signal}”." for kind, signal in signals]
    return " ".join(lines + ["The dashed ground is slow."] * (level.world.slowest > 1))


def loss_headline(level: Level, is_prey: bool) -> str:
    """Return the few words for a game that a prey or a hunter has lost."""
    if not is_prey:
        return f"{opening(prey_words(level))} won"
    return "Hemmed in!" if level.goal is Goal.IMMOBILISE else f"{catch_word(level).title()}!"


def item_noun(level: Level, count: int) -> str:
    """Return what to call so many items. Power pellets are pellets, but gems and keys are items."""
    shortest = min(level.item_kinds, key=len, default="item")
    are_alike = all(f" {kind}".endswith(f" {shortest}") for kind in level.item_kinds)
    noun = shortest if are_alike else "item"
    return noun if count == 1 or noun.endswith("s") else f"{noun}s"


def items_words(level: Level, count: int) -> str:
    """Return a number of a level's items in words: "5 gems"."""
    return f"{count:,} {item_noun(level, count)}"
