"""Rules, their conditions and orders in words, as cards, reports and commands show them."""

from collections.abc import Sequence

from xolemas_core.model import limits
from xolemas_core.model.action import Action
from xolemas_core.model.agent import Role
from xolemas_core.model.catalogue import Tactic
from xolemas_core.model.level import Level
from xolemas_core.model.objective_wording import called
from xolemas_core.model.orders import Contact, Order, Verb, usual_distance
from xolemas_core.model.rule import Conditions, Range, Rule
from xolemas_core.model.wording import counted, listed

_WAYS = {"N": "north", "E": "east", "S": "south", "W": "west"}
_CONTACTS = {
    frozenset({Contact.SEEN}): "it sees {}",
    frozenset({Contact.REMEMBERED}): "it has lost sight of {}",
    frozenset({Contact.UNKNOWN}): "it does not know where {} is",
    frozenset({Contact.SEEN, Contact.REMEMBERED}): "it knows where {} is or was",
    frozenset({Contact.REMEMBERED, Contact.UNKNOWN}): "it does not see {}",
    frozenset({Contact.SEEN, Contact.UNKNOWN}): "it sees {} or has no clue",
    frozenset(Contact): "it sees {} or not",
}


def quarry_words(level: Level, agent: str) -> str:
    """Return what to call an agent's quarry: "the thief", "Ada" or "the nearest prey"."""
    own = level.agent(agent)
    opponents = level.opponents(own)
    if len(opponents) != 1:
        return "the nearest hunter" if own.role is Role.PREY else "the nearest prey"
    return called(opponents[0].name)


def condition_words(level: Level, agent: str, when: Conditions) -> dict[str, str]:
    """Return a clause for each condition that is set, by its field, in the order of a sentence.

    Each stands alone and can follow "When": `{"steps": "the thief is within 5 steps"}`.
    """
    quarry, clauses = quarry_words(level, agent), {}
    if when.mood:
        clauses["mood"] = f"it is {when.mood}"
    if when.mood_turns:
        clauses["mood_turns"] = f"its mood has lasted {_amount(when.mood_turns, 'turn')}"
    if when.contact:
        clauses["contact"] = _CONTACTS[when.contact].format(quarry)
    if when.heard:
        clauses["heard"] = _heard_words(level, when.heard)
    if when.taken:
        clauses["taken"] = _taken_words(when.taken, len(level.all_items))
    if when.zone:
        clauses["zone"] = f"it is in {called(when.zone)}"
    if when.quarry_in:
        clauses["quarry_in"] = f"{quarry} is in {called(when.quarry_in)}"
    if when.steps:
        clauses["steps"] = f"{quarry} is {_distance(when.steps)}"
    if when.mate_steps:
        who = "its nearest teammate" if when.mate_steps[0] else "a teammate"
        clauses["mate_steps"] = f"{who} is {_distance(when.mate_steps)}"
    if when.nearest is not None:
        who = "it is the nearest" if when.nearest else "a teammate is nearer"
        clauses["nearest"] = f"{who} to {quarry}"
    if when.surrounded is not None:
        clauses["surrounded"] = f"{quarry} is surrounded within {counted(when.surrounded, 'cell')}"
    return clauses


def verb_words(verb: Verb) -> str:
    """Return an action or a tactic as a command: "cut off", "step north-east", "turn left"."""
    if isinstance(verb, Tactic):
        return verb.value.replace("-", " ")
    if verb is Action.STAY:
        return "stay"
    return f"turn {verb}" if verb.quarters else "step " + "-".join(_WAYS[way] for way in verb)


def order_words(order: Order) -> str:
    """Return an order as a command, such as "follow Ada" or "chase and signal “alarm”"."""
    return listed([_deed(order), *_side_effects(order)])


def _all_conditions(level: Level, rule: Rule) -> str:
    clauses = condition_words(level, rule.agent, rule.when)
    if rule.when.mood and rule.when.mood_turns:
        span = _amount(rule.when.mood_turns, "turn")
        clauses["mood"] = f"it has been {rule.when.mood} for {span}"
        del clauses["mood_turns"]
    return listed(list(clauses.values())) if clauses else ""


def when_words(level: Level, rule: Rule, is_first: bool = True) -> str:
    """Return the part of a rule's sentence before the colon: "When …", "Always" or "Otherwise"."""
    if conditions := _all_conditions(level, rule):
        return f"When {conditions}"
    return "Always" if is_first else "Otherwise"


def reason_words(level: Level, rule: Rule) -> str:
    """Return why a rule holds, as in "Because it sees the thief.", or nothing if it always does."""
    conditions = _all_conditions(level, rule)
    return f"Because {conditions}." if conditions else ""


def action_words(rule: Rule) -> str:
    """Return the part of a rule's sentence after the colon: "chase or cut off, as it learns"."""
    first = rule.orders[0]
    if not rule.leaves_choice:
        return order_words(first)
    *others, last = (
        "hold its distance"
        if order.action is Tactic.HOLD and order.distance is None
        else _deed(order)
        for order in rule.orders
    )
    choice = f"{', '.join(others)} or {last}, as it learns"
    effects = _side_effects(first)
    return f"{choice}; also {listed(effects)}" if effects else choice


def rule_sentence(level: Level, rule: Rule, is_first: bool = True) -> str:
    """Return a rule as a sentence without a full stop. `is_first` is among its agent's rules."""
    return f"{when_words(level, rule, is_first)}: {action_words(rule)}"


def rule_sentences(level: Level, rules: Sequence[Rule]) -> list[str]:
    """Return a sentence for each of one agent's rules, which are in the order that it tries."""
    return [rule_sentence(level, rule, not place) for place, rule in enumerate(rules)]


def _deed(order: Order) -> str:
    verb, given = order.action, order.distance is not None
    distance = usual_distance(verb) if order.distance is None else order.distance
    steps = counted(distance, "step")
    words = f"{verb_words(verb)} {order.place or order.target}".rstrip()
    if verb is Tactic.HERD:
        words = f"herd towards {order.target}"
    if verb is Tactic.HOLD:
        return f"hold {steps} away"
    if not given:
        return words
    if verb is Tactic.AMBUSH:
        return f"{words} {steps} ahead"
    if verb is Tactic.OUTWIT:
        return f"{words} {counted(distance, 'turn')} ahead"
    return f"{words} {'within' if verb in (Tactic.FOLLOW, Tactic.CORNER) else 'at'} {steps}"


def _side_effects(order: Order) -> list[str]:
    effects = {f"signal “{order.signal}”": order.signal, f"become {order.become}": order.become}
    return [words for words, name in effects.items() if name]


def _heard_words(level: Level, signals: frozenset[str]) -> str:
    by_items = {signal: _item_signal_words(level, signal) for signal in sorted(signals)}
    others = [f"“{signal}”" for signal, words in by_items.items() if not words]
    hearing = [f"it hears {listed(others)}"] if others else []
    return listed([*hearing, *filter(None, by_items.values())])


def _item_signal_words(level: Level, signal: str) -> str:
    """Return what a signal means if only one kind of item puts it up, or else nothing."""
    groups = [group for group in level.items if group.signal == signal]
    if len(groups) != 1 or any(signal in agent.signals for agent in level.agents):
        return ""
    kind, lasts = groups[0].kind, groups[0].lasts
    article = "the" if len(groups[0].cells) == 1 else "an" if kind[0].lower() in "aeiou" else "a"
    item = f"{article} {kind}{' item' if kind == 'power' else ''}"
    if lasts is None:
        return f"{item} has been taken"
    return f"{item} was taken in the last {counted(lasts, 'turn') if lasts > 1 else 'turn'}"


def _is_endless(bounds: Range) -> bool:
    return bounds[1] >= limits.NO_WAY > bounds[0]


def _amount(bounds: Range, noun: str) -> str:
    least, most = bounds
    if _is_endless(bounds):
        return f"{counted(least, noun)} or more"
    if least == most:
        return counted(most, noun)
    return f"{least:,} to {counted(most, noun)}" if least else f"up to {counted(most, noun)}"


def _taken_words(bounds: Range, total: int) -> str:
    least, most = bounds
    if not most:
        return "no item has been taken"
    if most < total or least > total:
        amount = f"{least:,} to" if 0 < least < most else "up to" if least < most else "exactly"
        return f"{amount} {counted(most, 'item')} {'has' if most == 1 else 'have'} been taken"
    if least in (1, total):
        return f"{'an' if least == 1 else 'every'} item has been taken"
    return f"{least:,} or more items have been taken"


def _distance(bounds: Range) -> str:
    if bounds[0]:
        return f"{_amount(bounds, 'step')} away"
    return "any distance away" if _is_endless(bounds) else f"within {counted(bounds[1], 'step')}"
