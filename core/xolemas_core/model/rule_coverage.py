"""Finds the rules that can never apply, because earlier ones take all their situations."""

from collections.abc import Iterator, Sequence

from xolemas_core.model import limits
from xolemas_core.model.agent import Agent, Role
from xolemas_core.model.level import Level
from xolemas_core.model.orders import Contact
from xolemas_core.model.rule import Conditions, Range, Rule

_Box = tuple[range, ...]
"""Some situations, as a range for each number that conditions can test."""


def most_steps(level: Level) -> int:
    """Return the most steps that a condition can count on a level, which stands for no way."""
    return max(level.world.width * level.world.height, limits.NO_WAY)


def covering_rules(level: Level, earlier: Sequence[Rule], rule: Rule) -> tuple[int, ...] | None:
    """Return None if a rule can apply after some others, or else the places of those in its way.

    The tuple is empty if its own conditions never hold. Conditions count as independent of each
    other and of the walls, so a rule that can apply is never reported.
    """
    agent = level.agent(rule.agent)
    boxes = [_boxes(level, agent, other.when) for other in earlier]
    return _in_the_way(boxes, _boxes(level, agent, rule.when))


def coverage_of(level: Level, rules: Sequence[Rule]) -> list[tuple[int, ...] | None]:
    """Return what `covering_rules` gives for each of one agent's rules, after those before it."""
    boxes = [_boxes(level, level.agent(rule.agent), rule.when) for rule in rules]
    return [_in_the_way(boxes[:place], own) for place, own in enumerate(boxes)]


def _in_the_way(earlier: Sequence[list[_Box]], own: list[_Box]) -> tuple[int, ...] | None:
    if not own:
        return ()
    others = []
    for place, boxes in enumerate(earlier):
        if overlapping := [box for box in boxes if any(_overlap(box, one) for one in own)]:
            if _cover(overlapping, own):
                return (place,)
            others += [(place, box) for box in overlapping]
    needed = list(dict.fromkeys(place for place, _ in others))

    def suffice(places: Sequence[int]) -> bool:
        return _cover([box for place, box in others if place in places], own)

    if not suffice(needed):
        return None
    for place in needed[::-1]:
        if suffice(rest := [other for other in needed if other != place]):
            needed = rest
    return tuple(needed)


def _boxes(level: Level, agent: Agent, when: Conditions) -> list[_Box]:
    """Return the situations in which conditions hold: a box for each contact."""
    contacts = set(when.contact or Contact) & set(Contact if agent.sight else [Contact.SEEN])
    if when.quarry_in or (when.steps, when.nearest, when.surrounded) != (None, None, None):
        contacts.discard(Contact.UNKNOWN)
    most, has_mates = most_steps(level), bool(level.teammates(agent))
    # One more than the most stands for having no teammate, as a prey has once they are caught.
    mate_steps = range(0 if has_mates else most + 1, most + 1 + (agent.role is Role.PREY))
    mate_steps = mate_steps or range(most + 1, most + 2)
    moods = range(len(agent.moods) or 1)
    rest = (
        _within(range(most + 1), when.steps, most),
        _within(mate_steps, when.mate_steps, most),
        _only(range(0 if has_mates else 1, 2), when.nearest),
        # The least distance within which the quarry is surrounded.
        range(limits.SIDE + 2 if when.surrounded is None else when.surrounded + 1),
        _only(moods, agent.moods.index(when.mood) if when.mood else None),
        _within(range(level.turns + 1), when.mood_turns, level.turns),
        *(range(signal in when.heard, 2) for signal in level.signals),
        _within(range(len(level.all_items) + 1), when.taken, len(level.all_items)),
        *(range(zone.name == when.zone, 2) for zone in level.zones),
        *(range(zone.name == when.quarry_in, 2) for zone in level.zones),
    )
    places = [place for place, contact in enumerate(Contact) if contact in contacts]
    return [(range(place, place + 1), *rest) for place in places if all(rest)]


def _within(whole: range, bounds: Range | None, most: int) -> range:
    return _common(whole, range(bounds[0], min(bounds[1], most) + 1)) if bounds else whole


def _only(whole: range, value: int | None) -> range:
    return whole if value is None else _common(whole, range(value, value + 1))


def _common(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _overlap(one: _Box, other: _Box) -> bool:
    return all(map(_common, one, other))


def _outside(box: _Box, other: _Box) -> Iterator[_Box]:
    """Yield boxes that together hold what is left of a box without another that overlaps it."""
    inside = tuple(map(_common, box, other))
    for axis, (whole, cut) in enumerate(zip(box, inside, strict=True)):
        for part in filter(None, (range(whole.start, cut.start), range(cut.stop, whole.stop))):
            yield (*inside[:axis], part, *box[axis + 1 :])


def _cover(covers: Sequence[_Box], boxes: Sequence[_Box]) -> bool:
    """Return whether some boxes together hold all of some others."""
    left = [(box, 0) for box in boxes]
    while left:
        box, first = left.pop()
        hit = next((n for n in range(first, len(covers)) if _overlap(box, covers[n])), None)
        if hit is None:
            return False
        left += [(part, hit + 1) for part in _outside(box, covers[hit])]
    return True
