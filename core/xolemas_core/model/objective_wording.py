"""What each side plays for, and how a game ended, in words."""

from typing import Any

from xolemas_core.model.agent import Role
from xolemas_core.model.level import Goal, Level
from xolemas_core.model.outcome import Outcome
from xolemas_core.model.pickups import pickups
from xolemas_core.model.recording import Recording
from xolemas_core.model.wording import counted, listed


def called(name: str) -> str:
    """Return a name as a sentence has it: "the thief", but "Ada"."""
    return f"the {name}" if len(name) > 2 and name.isalpha() and name.islower() else name


def prey_words(level: Level) -> str:
    """Return what to call the prey together: "the thief", "Ada" or "the prey"."""
    first, *others = level.agents_with_role(Role.PREY)
    return "the prey" if others else called(first.name)


def prey_goal_words(level: Level) -> str:
    """Return what the prey play for, as a command: "take every gem, then reach the exit"."""
    if not (objective := level.prey_wins):
        return f"stay free for {counted(level.turns, 'turn')}"
    parts, needed, total = [], level.items_needed, len(level.all_items)
    kinds = level.item_kinds
    if needed == total > 0:
        parts.append(f"take {'the' if total == 1 else 'every'} {listed(list(kinds))}")
    elif needed:
        parts.append(f"take {needed:,} of the {total:,} {'items' if kinds[1:] else kinds[0]}")
        parts[0] += "" if kinds[1:] or kinds[0].endswith("s") else "s"
    if objective.reach:
        verb = "reach" if objective.reach in level.zones_by_name else "touch"
        parts.append(f"{verb} {called(objective.reach)}")
    return ", then ".join(parts)


def hunters_goal_words(level: Level) -> str:
    """Return what the hunters play for, as a command: "drive the sheep into the pen"."""
    prey = prey_words(level)
    if level.goal is Goal.HERD:
        return f"drive {prey} into {called(level.pen)}"
    return f"catch {prey}" if level.goal is Goal.KILL else f"hem {prey} in"


def catch_word(level: Level) -> str:
    """Return what a prey is once the hunters have it: "caught" or "penned"."""
    return "penned" if level.goal is Goal.HERD else "caught"


def outcome_words(level: Level, outcome: Outcome) -> str:
    """Return how a game ended: "penned in 40 turns", "the thief won in 61 turns"."""
    turns = counted(outcome.turns, "turn")
    if outcome.hunters_won:
        return f"{catch_word(level)} in {turns}"
    if outcome.prey_won:
        return f"{prey_words(level)} won in {turns}"
    if level.prey_wins:
        return f"nobody won in {turns}"
    return f"not penned in {turns}" if level.goal is Goal.HERD else str(outcome)


def pickup_data(level: Level, game: Recording) -> list[dict[str, Any]]:
    """Return what was taken in a game, as `taken` of `play --json` and the API."""
    return [
        {"turn": turn, "prey": prey, "kind": item.group.kind, "at": list(item.cell)}
        for turn, prey, number in pickups(level, game)
        for item in [level.all_items[number]]
    ]
