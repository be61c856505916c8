"""Draws the orders that learning gives to new SAPs."""

import numpy as np

from xolemas_core.kernels.arrays import Array, PackedRules
from xolemas_core.kernels.codes import ACTION_COUNT, ALL_VERBS, NONE, SIGNALS, VERB_COUNT
from xolemas_core.kernels.jit.decorators import inline, routine
from xolemas_core.kernels.orders import (
    DISTANCE_MASK,
    DISTANCE_SHIFT,
    FIRST_AGENT,
    FIRST_KIND,
    FIRST_ZONE,
    MOOD_MASK,
    MOOD_SHIFT,
    SIGNAL_MASK,
    SIGNAL_SHIFT,
    TARGET_SHIFT,
    USUAL_DISTANCES,
    VERBS,
    distance_of,
    verb_of,
)
from xolemas_core.kernels.random_numbers import any_bit, below
from xolemas_core.model.catalogue import Tactic, TacticSubject
from xolemas_core.model.limits import SIDE
from xolemas_core.model.orders import takes_target

ALL_TACTICS = ALL_VERBS >> ACTION_COUNT << ACTION_COUNT

_AT_PLACES = TacticSubject.PLACE, TacticSubject.ANY_TARGET
_TAKES_PLACE = np.array([isinstance(verb, Tactic) and verb.subject in _AT_PLACES for verb in VERBS])
_TAKES_TARGET = np.array([takes_target(verb) for verb in VERBS])
_GUARD, _HERD = VERBS.index(Tactic.GUARD), VERBS.index(Tactic.HERD)
_SELDOM_USEFUL = sum(
    1 << VERBS.index(tactic)
    for tactic in (
        Tactic.PATROL,
        Tactic.HOLD,
        Tactic.CIRCLE,
        Tactic.SEARCH,
        Tactic.FOLLOW,
        Tactic.GUARD,
    )
)
"""They give character rather than catches. Three times in four, they are left out of a draw.

Where the prey can win, guarding is not.
"""


@inline
def _any_target(rules: PackedRules, agent: int, chance: Array, verb: int) -> int:
    """Draw a target that the verb takes. Of agents it is a teammate, unless there is nothing else.

    Herding is to the pen. Where the prey can win, guarding is mostly of what they are after.
    """
    goals = rules.objectives
    if verb == _HERD:
        return FIRST_ZONE + (below(chance, len(goals.zones)) if goals.pen == NONE else goals.pen)
    things = (len(goals.zones) + goals.kinds) * (verb == _GUARD)
    if verb == _GUARD and goals.escort != NONE and goals.escort != agent and below(chance, 2):
        return int(FIRST_AGENT + goals.escort)
    if things and below(chance, 4):
        drawn = below(chance, things)
        return FIRST_KIND + drawn if drawn < goals.kinds else FIRST_ZONE + drawn - goals.kinds
    places, mates = len(rules.places) * _TAKES_PLACE[verb], 0
    for other in rules.movers:
        is_mate = other != agent and rules.agents[other].side == rules.agents[agent].side
        mates += is_mate and _TAKES_TARGET[verb]
    if things and not places + mates:
        return FIRST_KIND if goals.kinds else FIRST_ZONE
    if not places + mates:
        return FIRST_AGENT + (agent == 0)
    drawn = below(chance, places + mates)
    if drawn < places:
        return drawn
    for other in rules.movers:
        drawn -= other != agent and rules.agents[other].side == rules.agents[agent].side
        if drawn < places:
            return int(FIRST_AGENT + other)
    return 0


@inline
def resignalled(rules: PackedRules, agent: int, chance: Array, order: int) -> int:
    """Return an order with its signal drawn anew, or with none."""
    signals = rules.agents[agent].signals
    signal = any_bit(chance, signals << 1 | 1, SIGNALS + 1) if signals else 0
    return order & ~SIGNAL_MASK | signal << SIGNAL_SHIFT


@inline
def with_any_mood(rules: PackedRules, agent: int, chance: Array, order: int) -> int:
    """Return an order with the mood that it leads to drawn anew, or with none."""
    return order & ~MOOD_MASK | below(chance, rules.agents[agent].moods + 1) << MOOD_SHIFT


@inline
def retuned(chance: Array, order: int) -> int:
    """Return an order whose distance is longer or shorter, by up to a third or else by one."""
    distance = distance_of(order)
    change = 1 + below(chance, max(distance // 3, 1))
    distance += -change if distance > change and below(chance, 2) else change
    return order & ~DISTANCE_MASK | min(distance, SIDE) + 1 << DISTANCE_SHIFT


@routine
def any_order(rules: PackedRules, agent: int, chance: Array, verbs: int, but: int) -> int:
    """Draw an order with one of some verbs that an agent may learn; or NONE if there is none.

    It has another verb than the order `but`, unless a target or a distance can set it apart. Half
    of all distances are the usual one, and the rest up to twice that.
    """
    verbs &= rules.agents[agent].learnable
    if but != NONE:
        old = verb_of(but)
        if not (_TAKES_PLACE[old] or USUAL_DISTANCES[old]):
            verbs &= ~(1 << old)
    if not verbs:
        return NONE
    seldom = _SELDOM_USEFUL & ~(int(rules.objectives.can_prey_win) << _GUARD)
    if verbs & seldom and verbs & ~seldom and below(chance, 4):
        verbs &= ~seldom
    # The later verbs are drawn among only if they are wanted, so that they change no other run.
    count = VERB_COUNT if verbs >> _HERD else _HERD if verbs & ALL_TACTICS else ACTION_COUNT
    order = verb = any_bit(chance, verbs, count)
    if _TAKES_PLACE[verb] or _TAKES_TARGET[verb]:
        order |= _any_target(rules, agent, chance, verb) << TARGET_SHIFT
    if USUAL_DISTANCES[verb] and below(chance, 2):
        order |= 2 + below(chance, 2 * USUAL_DISTANCES[verb]) << DISTANCE_SHIFT
    return resignalled(rules, agent, chance, order)
