"""A rule as chips, and all that can be chosen for it. An option is the rule it would make."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

from xolemas.session.editing.repertoire import (
    possible_moods,
    possible_orders,
    possible_signals,
    signallers,
)
from xolemas.session.editing.rule_edits import with_choice, with_only
from xolemas_core.model import Conditions, Contact, Edges, Level, Order, Rule, Tactic, limits
from xolemas_core.model.orders import Verb, usual_distance
from xolemas_core.model.rule import Range
from xolemas_core.model.rule_coverage import most_steps
from xolemas_core.model.rule_wording import condition_words, order_words, verb_words
from xolemas_core.model.wording import counted

_STEPS = 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30
_TURNS = 1, 2, 3, 5, 8, 10, 15, 20, 30, 50, 100
_REACHES: dict[Verb, tuple[int, ...]] = {
    Tactic.CORNER: (4, 6, 8, 12, 16, 24, 32),
    Tactic.OUTWIT: (6, 8, 12, 16, 24, 32, 48),
}
"""The distances on offer for the tactics that look far."""
_LEFT_OPEN = "as it learns"
_CELLS = 1, 2, 3, 4, 5, 6, 8, 10


class RuleOption(NamedTuple):
    """One entry of a chip's menu."""

    text: str
    rule: Rule
    group: str = ""
    """The title of its submenu, if it is in one."""


class RuleChip(NamedTuple):
    """One part of a rule's sentence, with the ways to change it."""

    text: str
    options: list[RuleOption]
    without: Rule | None
    """The rule without this part, if it can do without."""


def condition_chips(level: Level, rule: Rule) -> list[RuleChip]:
    """Return a chip for each of a rule's conditions."""
    return [
        RuleChip(
            words,
            list(_changes(level, rule, key)),
            _when(rule, key, Conditions._field_defaults[key]),
        )
        for key, words in condition_words(level, rule.agent, rule.when).items()
    ]


def new_conditions(level: Level, rule: Rule) -> list[RuleOption]:
    """Return the conditions that a rule does not have yet, and that its agent can check."""
    agent, most = level.agent(rule.agent), most_steps(level)
    has_paths, has_mates = level.world.edges is not Edges.OPEN, bool(level.teammates(agent))
    signals = _hearable(level, rule)
    offers: list[tuple[str, str, list[Any]]] = [
        ("steps", "", [(0, 5), (10, most)] * has_paths),
        ("contact", "", [frozenset({one}) for one in reversed(Contact) if agent.sight]),
        ("mate_steps", "Teammates", [(0, 3), (8, most)] * (has_paths and has_mates)),
        ("nearest", "Teammates", [True, False] * (has_paths and has_mates)),
        ("surrounded", "Teammates", [4] * has_mates),
        ("heard", "Signals", [frozenset({name}) for name in signals]),
        ("quarry_in", "Zones", list(level.zones_by_name)),
        ("zone", "Zones", list(level.zones_by_name)),
        ("heard", "Items", [frozenset({name}) for name in signals if name in level.item_signals]),
        ("taken", "Items", _usual_takings(level)),
        ("mood", "Mood", list(possible_moods(agent))),
        ("mood_turns", "Mood", [(10, _most_turns(level))]),
    ]
    return [
        _worded(level, rule, key, value, group)
        for key, group, values in offers
        if getattr(rule.when, key) == Conditions._field_defaults[key]
        for value in values
    ]


def action_chips(level: Level, rule: Rule) -> list[RuleChip]:
    """Return a chip for each of a rule's actions."""
    chips = []
    for order in rule.orders:
        rest = rule.with_actions(tuple(verb for verb in rule.actions if verb is not order.action))
        distances = [
            RuleOption(_deed(order._replace(distance=n)), replace(rule, distance=n), "Distance")
            for n in _REACHES.get(order.action, _STEPS[:10])
            if usual_distance(order.action)
        ]
        if distances and rule.leaves_choice:
            distances.append(RuleOption(_LEFT_OPEN, replace(rule, distance=None), "Distance"))
        swaps = [
            RuleOption(
                _deed(other),
                _swapped(level, rule, order, other),
                "Replace with" + _submenu(other, ": "),
            )
            for other in _orders(level, rule)
        ]
        text = _deed_with_distance(rule, order)
        chips.append(RuleChip(text, distances + swaps, rest if rest.actions else None))
    return chips


def new_choices(level: Level, rule: Rule) -> list[RuleOption]:
    """Return the actions that could join a rule's, for learning to choose among."""
    return [
        RuleOption(_deed(order), with_choice(level, rule, order), _submenu(order))
        for order in _orders(level, rule)
        if order.action not in rule.actions
    ]


def effect_chips(level: Level, rule: Rule) -> list[RuleChip]:
    """Return chips for the signal that a rule raises and the mood that it brings on."""
    return [
        RuleChip(_effect(key, name), _effects(level, rule, key), replace(rule, **blank))
        for key, blank in _NO_EFFECTS.items()
        if (name := getattr(rule, key))
    ]


def new_effects(level: Level, rule: Rule) -> list[RuleOption]:
    """Return the signals and moods that a rule could bring, where it has none."""
    unset = (key for key in _NO_EFFECTS if not getattr(rule, key))
    return [option for key in unset for option in _effects(level, rule, key)]


_NO_EFFECTS: dict[str, dict[str, Any]] = {"signal": {"signal": ""}, "become": {"become": ""}}


def _effect(key: str, name: str) -> str:
    return f"signal “{name}”" if key == "signal" else f"become {name}"


def _effects(level: Level, rule: Rule, key: str) -> list[RuleOption]:
    names = possible_signals(level) if key == "signal" else possible_moods(level.agent(rule.agent))
    changes: list[dict[str, Any]] = [{key: name} for name in names]
    return [RuleOption(_effect(key, one[key]), replace(rule, **one)) for one in changes]


def _orders(level: Level, rule: Rule) -> list[Order]:
    agent = level.agent(rule.agent)
    orders = possible_orders(level, agent)
    return [order for order in orders if isinstance(order.action, Tactic) or not agent.is_tactical]


def _deed(order: Order) -> str:
    return order_words(order._replace(signal="", become=""))


def _deed_with_distance(rule: Rule, order: Order) -> str:
    """The usual distance holds in a rule of one action. With a choice, the chooser's own does."""
    if order.distance is not None or not (usual := usual_distance(order.action)):
        return _deed(order)
    if not rule.leaves_choice:
        return _deed(order._replace(distance=usual))
    deed = verb_words(order.action) if order.action is Tactic.HOLD else _deed(order)
    return f"{deed}, distance {_LEFT_OPEN}"


def _submenu(order: Order, prefix: str = "") -> str:
    return prefix + verb_words(order.action) if order.place or order.target else ""


def _swapped(level: Level, rule: Rule, old: Order, new: Order) -> Rule:
    if not rule.leaves_choice:
        return with_only(rule, new)
    verbs = (new.action if verb is old.action else verb for verb in rule.actions)
    return with_choice(level, rule.with_actions(tuple(verbs)), new)


def _when(rule: Rule, key: str, value: Any) -> Rule:
    return replace(rule, when=rule.when._replace(**{key: value}))


def _worded(level: Level, rule: Rule, key: str, value: Any, group: str = "") -> RuleOption:
    changed = _when(rule, key, value)
    return RuleOption(condition_words(level, rule.agent, changed.when)[key], changed, group)


def _hearable(level: Level, rule: Rule) -> tuple[str, ...]:
    agent = level.agent(rule.agent)
    return possible_signals(level) if signallers(level, agent) else level.signals_for(agent)


def _most_turns(level: Level) -> int:
    return max(level.turns, limits.NO_WAY)


def _usual_takings(level: Level) -> list[Range]:
    """None, any, half, and as many as the prey need."""
    total = len(level.all_items)
    leasts = sorted({1, (total + 1) // 2, level.items_needed or total})
    return [(0, 0), *((least, limits.ITEMS) for least in leasts)] if total else []


def _changes(level: Level, rule: Rule, key: str) -> Iterator[RuleOption]:
    """Yield the other values that one of a rule's conditions can have."""
    if key == "mood_turns":
        yield from _bounds(rule, key, _TURNS, "turn", _most_turns(level))
        return
    if key == "taken":
        total = len(level.all_items)
        counts = {*range(1, 6), *(total * tenths // 10 for tenths in range(1, 11))}
        yield _worded(level, rule, key, (0, 0))
        numbers = tuple(n for n in sorted(counts) if 0 < n <= total)
        yield from _bounds(rule, key, numbers, "item", limits.ITEMS)
        return
    if key in ("steps", "mate_steps"):
        yield from _bounds(rule, key, _STEPS, "step", most_steps(level))
        return
    heard = rule.when.heard
    values: dict[str, list[Any]] = {
        "contact": [
            frozenset(some) for size in (1, 2) for some in combinations(reversed(Contact), size)
        ],
        "nearest": [True, False],
        "surrounded": list(_CELLS),
        "zone": list(level.zones_by_name),
        "quarry_in": list(level.zones_by_name),
        "mood": list(possible_moods(level.agent(rule.agent))),
        "heard": [
            *(frozenset({name}) for name in _hearable(level, rule)),
            *(heard | {name} for name in _hearable(level, rule) if name not in heard),
        ],
    }
    yield from (_worded(level, rule, key, value) for value in values[key])


def _bounds(
    rule: Rule, key: str, numbers: tuple[int, ...], noun: str, endless: int
) -> Iterator[RuleOption]:
    """A new end that passes the other end of a range leaves that open."""
    least, most = getattr(rule.when, key)
    for n in numbers:
        bounds = least if least <= n else 0, n
        yield RuleOption(counted(n, noun), _when(rule, key, bounds), "At most")
    if least:
        yield RuleOption("no limit", _when(rule, key, (least, endless)), "At most")
    if most < limits.NO_WAY:
        yield RuleOption("no limit", _when(rule, key, (0, most)), "At least")
    for n in numbers:
        bounds = n, most if n <= most else endless
        yield RuleOption(counted(n, noun), _when(rule, key, bounds), "At least")
