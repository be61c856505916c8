"""Finds the most telling difference between the habits of two teams, and words it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from xolemas_core.kernels.arrays import Array
from xolemas_core.model import Scenario, Tactic
from xolemas_core.model.objective_wording import called, opening, prey_words
from xolemas_core.model.portrait import Activity
from xolemas_core.model.wording import listed
from xolemas_core.study.confidence_intervals import rises_clearly
from xolemas_core.study.habits import WASTES, Habit, HabitKind
from xolemas_core.study.landmarks import Landmark, LandmarkKind

_LEAST_RISE = 0.2
_LEAST_TURNS, _LEAST_SAVING = 2, 0.1
_HARDLY, _MOSTLY = 0.15, 0.5
_MOST_NAMED = 3
_LEAST_IN_REGION = 0.2
"""Of a game. Whoever only touches a region has not gone through it."""
_SETS_OFF_TURNS = 8
"""A prey that has left its spot by then did not have to be driven out."""
_INTEREST = {
    HabitKind.DOES: 1.6,
    HabitKind.WAITS_AT: 1.5,
    HabitKind.PINCERS: 1.4,
    HabitKind.FLUSHES: 1.3,
    HabitKind.VISITS: 1.0,
    HabitKind.KEEPS_TO: 0.8,
    HabitKind.CATCHES: 0.7,
}
"""How much a change of each kind explains, for the same size of change."""
_WASTE_INTEREST = dict(zip(WASTES, (2.5e-6, 2.5e-6, 2e-6, 1e-6), strict=True))
"""For each turn that is saved. They are what is left to say when nothing else has changed."""
_EXACTNESS = {
    LandmarkKind.PLACE: 1.0,
    LandmarkKind.DOOR: 1.0,
    LandmarkKind.OBSTACLE_SIDE: 0.9,
    LandmarkKind.REGION: 0.5,
}
_VERBS: dict[Tactic | str, str] = {
    Tactic.OUTWIT: "think ahead",
    Tactic.HOLD: "keep at a distance",
    Tactic.HERD: "herd towards",
    "closing in": "head for {prey}",
    "stepping aside or back": "make detours",
}
_DULL = "standing still", "turning"


class HabitChange(NamedTuple):
    """A habit that some hunters show more than they did, or a waste that they show less."""

    habit: Habit
    hunters: tuple[str, ...]
    """The habit's own hunter, and those in whom the same has changed."""
    before: float
    now: float
    replaced: Activity | None
    """The tactic that was the main one before, if this has taken its place."""
    rises: Array
    """float[game]: how far each game bears it out."""


def habit_changes(old: Mapping[Habit, Array], new: Mapping[Habit, Array]) -> list[HabitChange]:
    """Return the clear changes in `measure_habits` on the same games, the most telling first."""
    count = min(len(figures) for figures in (*old.values(), *new.values()))
    old, new = (
        {habit: some.get(habit, np.zeros(count))[:count] for habit in (*new, *old)}
        for some in (old, new)
    )
    changes = []
    for habit in new:
        before, now = float(old[habit].mean()), float(new[habit].mean())
        rises, least = new[habit] - old[habit], _LEAST_RISE
        if habit.kind in WASTES:
            rises, least = -rises, max(_LEAST_TURNS, _LEAST_SAVING * before)
        if _is_worth_telling(habit, old, new) and rises_clearly(rises.tolist(), least):
            replaced = _replaced(habit, old, new)
            changes.append(HabitChange(habit, (habit.hunter,), before, now, replaced, rises))
    alike: dict[object, list[HabitChange]] = {}
    for change in sorted(changes, key=_interest, reverse=True):
        alike.setdefault(_sense(change), []).append(change)
    return [
        group[0]._replace(hunters=tuple(one.habit.hunter for one in group))
        for group in alike.values()
    ]


def _is_worth_telling(habit: Habit, old: Mapping[Habit, Array], new: Mapping[Habit, Array]) -> bool:
    if habit.kind is HabitKind.CATCHES:
        catchers = (other for other in old if other.kind is HabitKind.CATCHES)
        return any((old[other] - new[other]).mean() >= _LEAST_RISE for other in catchers)
    if habit.kind is HabitKind.KEEPS_TO:
        return bool(new[habit].mean() >= _MOSTLY)
    if habit.kind is HabitKind.VISITS and (share := habit._replace(kind=HabitKind.KEEPS_TO)) in new:
        return bool(new[share].mean() >= _LEAST_IN_REGION)
    if habit.kind is HabitKind.FLUSHES:
        return bool(new[Habit(HabitKind.LEAVES_BE)].mean() > _SETS_OFF_TURNS)
    if habit.kind is HabitKind.LEAVES_BE:
        flushes = Habit(HabitKind.FLUSHES)
        return all(flushes in some and some[flushes].mean() >= _MOSTLY for some in (old, new))
    return not (isinstance(habit.subject, Activity) and habit.subject.kind in _DULL)


def _replaced(
    habit: Habit, old: Mapping[Habit, Array], new: Mapping[Habit, Array]
) -> Activity | None:
    if not isinstance(habit.subject, Activity) or new[habit].mean() < _MOSTLY:
        return None
    for other, figures in old.items():
        activity = other.subject
        is_own_tactic = other.hunter == habit.hunter and other.kind is HabitKind.DOES
        is_dropped = figures.mean() >= _MOSTLY and new[other].mean() <= _HARDLY
        if is_own_tactic and is_dropped and isinstance(activity, Activity):
            return activity if isinstance(activity.kind, Tactic) else None
    return None


def _sense(change: HabitChange) -> tuple[object, ...]:
    """Changes with the same sense get the same words."""
    return change.habit._replace(hunter=""), change.replaced, change.before <= _HARDLY


def _interest(change: HabitChange) -> float:
    if change.habit.kind in WASTES:
        return (change.before - change.now) * _WASTE_INTEREST[change.habit.kind]
    subject, weight = change.habit.subject, _INTEREST[change.habit.kind]
    if isinstance(subject, Landmark):
        weight *= _EXACTNESS[subject.kind]
    elif isinstance(subject, Activity) and not isinstance(subject.kind, Tactic):
        weight *= 0.35
    return weight * (change.now - change.before)


def change_words(scenario: Scenario, change: HabitChange) -> str:
    """Return a change as a sentence without its full stop: "Bo has learned to wait at the door"."""
    hunters = change.hunters if change.habit.hunter else _names(scenario)
    is_one, deed = len(hunters) == 1, _deed(scenario, change.habit)
    who = _who(hunters, _names(scenario))
    if change.habit.kind in WASTES:
        return opening(f"{who} now {_conjugated(deed, is_one)}")
    if change.replaced:
        return opening(f"{who} now {_conjugated(deed, is_one)} instead of {change.replaced}")
    if change.before > _HARDLY:
        return opening(f"{who} now {_conjugated(deed, is_one)} more often")
    # What a rule makes a hunter do was not learned, even where learning brings it about.
    has_rules = any(map(scenario.rules_for, hunters))
    if has_rules or change.habit.kind in (HabitKind.CATCHES, HabitKind.KEEPS_TO):
        sometimes = "sometimes " * (change.now < _MOSTLY)
        return opening(f"{who} now {sometimes}{_conjugated(deed, is_one)}")
    return opening(f"{who} {'has' if is_one else 'have'} learned to {deed}")


def _names(scenario: Scenario) -> tuple[str, ...]:
    return tuple(hunter.name for hunter in scenario.level.learning_hunters)


def _who(hunters: Sequence[str], team: Sequence[str]) -> str:
    if len(hunters) == len(team) > 1:
        return "the hunters"
    if len(hunters) > _MOST_NAMED:
        return "several hunters"
    return listed([called(name) for name in team if name in hunters])


def _deed(scenario: Scenario, habit: Habit) -> str:
    prey, subject = prey_words(scenario.level), habit.subject
    if isinstance(subject, Activity):
        verb = _VERBS.get(subject.kind, subject.kind.replace("-", " ")).format(prey=prey)
        return f"{verb} {subject.subject}".rstrip()
    if isinstance(subject, Landmark):
        waiting, going = {
            LandmarkKind.PLACE: ("wait at", "go to"),
            LandmarkKind.DOOR: ("wait at", "use"),
            LandmarkKind.OBSTACLE_SIDE: ("wait on", "go round to"),
            LandmarkKind.REGION: ("wait in", "go through"),
        }[subject.kind]
        verbs = {HabitKind.WAITS_AT: waiting, HabitKind.VISITS: going}
        return f"{verbs.get(habit.kind, 'keep to')} {subject.name}"
    return {
        HabitKind.CATCHES: "make the catch",
        HabitKind.PINCERS: "close in from two sides",
        HabitKind.FLUSHES: f"get {prey} to leave its spot",
        HabitKind.LEAVES_BE: f"get {prey} moving sooner",
        HabitKind.STANDS: "stand about less",
        HabitKind.DOUBLES_BACK: "double back less",
        HabitKind.WALKS: "take a shorter way",
    }[habit.kind]


def _conjugated(deed: str, is_one: bool) -> str:
    verb, gap, rest = deed.partition(" ")
    ending = "es" if verb.endswith(("sh", "ch", "o")) else "s"
    return f"{verb}{ending * is_one}{gap}{rest}"
