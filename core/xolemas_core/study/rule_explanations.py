"""The rule behind a move, and the values that its conditions had."""

from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.model import Conditions, Recording
from xolemas_core.model.pickups import pickups
from xolemas_core.model.rule_wording import condition_words
from xolemas_core.model.study_results import AppliedRule


def applied_rule(probe: DecisionProbe, game: Recording, turn: int) -> AppliedRule | None:
    """Return the rule that the probe's agent followed in its choice on a turn, if it did."""
    scenario = probe.packed.scenario
    name = scenario.agents[probe.agent].name
    if (place := game.rules_applied.get((name, turn))) is None:
        return None
    rule = scenario.rules_for(name)[place]
    number = sum(other.agent == rule.agent for other in scenario.rules_for(name)[: place + 1])
    when, belief = rule.when, game.beliefs[name][turn]
    if when.contact:
        when = when._replace(contact=frozenset({belief.awareness.contact}))
    values = _counts(probe, game, name, turn, when)
    facts = (
        f"{words} (now {values[key]:,})" if key in values else words
        for key, words in condition_words(scenario.level, name, when).items()
    )
    return AppliedRule(rule, number, tuple(facts), game.orders[name, turn])


def _counts(
    probe: DecisionProbe, game: Recording, name: str, turn: int, when: Conditions
) -> dict[str, int]:
    """Return the numbers that conditions count, but for steps where there is no way."""
    level, picture, beliefs = probe.packed.scenario.level, game.picture(turn), game.beliefs[name]
    own, mates = picture[name][:2], level.teammates(level.agent(name))
    pairs = {
        "steps": [(own, beliefs[turn].cell)],
        "mate_steps": [(picture[m.name][:2], own) for m in mates if m.name in game.trace[turn]],
    }
    counts = {
        key: steps
        for key, some in pairs.items()
        if getattr(when, key) and some
        if (steps := min(probe.steps(picture, some))) < level.world.width * level.world.height
    }
    if when.taken:
        counts["taken"] = sum(pickup.turn <= turn for pickup in pickups(level, game))
    if when.mood_turns:
        mood = beliefs[turn].awareness.mood
        changes = (t + 1 for t in reversed(range(turn)) if beliefs[t].awareness.mood != mood)
        counts["mood_turns"] = turn - next(changes, 0)
    return counts
