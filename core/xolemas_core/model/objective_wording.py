"""What each side plays for, and how a game ended, in words."""

from typing import Any

from xolemas_core.model.agent import Role
from xolemas_core.model.level import Goal, Level
from xolemas_core.model.outcome import Outcome
from xolemas_core.model.pickups import pickups
from xolemas_core.model.recording import Recording
from xolemas_core.model.score import Score
from xolemas_core.model.stakes import goal_seekers, leading_prey
from xolemas_core.model.wording import counted, listed, percent

_ADJECTIVES = frozenset(["left", "right", "red", "blue", "green", "yellow", "pink", "orange"])
"""Names that take no article."""


def called(name: str) -> str:
    """Return a name as a sentence has it: "the thief", but "Ada"."""
    is_noun = len(name) > 2 and name.isalpha() and name.islower() and name not in _ADJECTIVES
    return f"the {name}" if is_noun else name


def prey_words(level: Level) -> str:
    """Return what to call the prey together: "the thief", "Ada" or "the prey"."""
    first, *others = level.agents_with_role(Role.PREY)
    return "the prey" if others else called(first.name)


def winner_words(level: Level) -> str:
    """Return who wins when the prey do: the one that plays to win, even among a flock."""
    first, *others = leading_prey(level)
    return "the prey" if others else called(first.name)


def opening(words: str) -> str:
    """Return words as they begin a sentence. Names keep their case."""
    return words[:1].upper() + words[1:]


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
        return f"{winner_words(level)} won in {turns}"
    if level.prey_wins:
        return f"nobody won in {turns}"
    return f"not penned in {turns}" if level.goal is Goal.HERD else str(outcome)


def score_words(level: Level, score: Score) -> str:
    """Return a score in words. Where the prey can win, how often they do comes first."""
    caught, winner = catch_word(level), winner_words(level)
    if not level.prey_wins or score.games == score.wins == 1:
        return score.told(caught)
    if score.games == 1:
        return f"{winner} wins" if score.prey_wins else "time runs out"
    caught = f"all {caught}" if level.agents_with_role(Role.PREY)[1:] else caught
    wins = f"{winner} wins {percent(score.prey_rate)} of {score.games:,} games"
    return f"{wins}; {caught} in {percent(score.rate)}"


def prey_win_sentence(level: Level, score: Score, interval: tuple[float, float]) -> str:
    """Say how often the prey win, with the interval of that, and how often nobody does."""
    low, high = (percent(end, 1) for end in interval)
    return (
        f"{opening(winner_words(level))} wins {percent(score.prey_rate, 1)} "
        f"(95% interval: {low} to {high}), and time runs out in {percent(score.undecided_rate, 1)}."
    )


def ignored_goal_remark(level: Level) -> str:
    """Say that no prey goes for the level's objective, if that is so."""
    if not level.prey_wins or goal_seekers(level):
        return ""
    return (
        'No prey here goes for its goal, so this says little about a player. The brain "seek" does.'
    )


def pickup_data(level: Level, game: Recording) -> list[dict[str, Any]]:
    """Return what was taken in a game, as `taken` of `play --json` and the API."""
    return [
        {"turn": turn, "prey": prey, "kind": item.group.kind, "at": list(item.cell)}
        for turn, prey, number in pickups(level, game)
        for item in [level.all_items[number]]
    ]
