"""Deciding by SAPs: observe a picture as features, then match the features to the nearest SAP."""

import numpy as np

from xolemas_core.kernels.arrays import (
    Array,
    BoardBatch,
    PackedRules,
    PackedTeams,
    Record,
    SapPool,
    Workspace,
)
from xolemas_core.kernels.codes import ACROSS, ALL_VERBS, ENDLESS, FACING, NONE, SENSED, STAY
from xolemas_core.kernels.decide.conditions import rule_in_force
from xolemas_core.kernels.decide.ranking import (
    allowed_verbs,
    challenge,
    first_best_lane,
    first_of_best,
    only_where,
    rank_by,
    signed_reach,
    without_flaws,
)
from xolemas_core.kernels.decide.searching import update_search_maps
from xolemas_core.kernels.decide.senses import clear_minds, sense, study_picture
from xolemas_core.kernels.decide.sight import is_quarry_standing
from xolemas_core.kernels.decide.tactics import resolve
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.jit.simd import (
    LANES,
    Lanes,
    least,
    load,
    magnitude,
    reading_distances,
    smaller,
    spread,
    store,
    where_less,
)
from xolemas_core.kernels.orders import completed, verb_of
from xolemas_core.kernels.world.bodies import wrapped

PLACES = np.arange(LANES, dtype=np.float64)


@inline
def observe(rules: PackedRules, observer: int, poses: Array, minds: Array, index: int) -> int:
    """Return one feature of a picture.

    Offsets on a torus are given from 0 up to the side's length.
    """
    feature = rules.features[observer, index]
    if feature.kind >= SENSED:
        return int(minds[observer].sensed[feature.kind - SENSED])
    own, other = poses[observer], poses[feature.agent]
    if feature.kind == FACING:
        return int(other.facing & 3)
    offset: int = other.x - own.x if feature.kind == ACROSS else other.y - own.y
    return offset + int(feature.period) if rules.wraps and offset < 0 else offset


@routine
def _study_sap(rules: PackedRules, work: Workspace, pool: SapPool, sap: int) -> None:
    observer = pool.saps[sap].agent
    for agent in range(len(work.poses)):
        work.poses[agent], work.status[agent].is_free = pool.pictures[sap, agent], True
    work.minds[observer] = pool.minds[sap]
    study_picture(rules, work, observer)


@inline
def observe_sap(rules: PackedRules, work: Workspace, pool: SapPool, sap: int) -> None:
    """Work out the features of a SAP's picture. This may disturb the game in `work`."""
    observer = pool.saps[sap].agent
    if rules.agents[observer].is_extended:
        _study_sap(rules, work, pool, sap)
    for index in range(rules.agents[observer].features):
        pool.features[sap, index] = observe(rules, observer, pool.pictures[sap], work.minds, index)


@kernel
def observe_pool(rules: PackedRules, work: Workspace, pool: SapPool, saps: Array) -> None:
    """Work out the features of some SAPs of a pool."""
    for sap in saps:
        observe_sap(rules, work, pool, sap)


@inline
def _append_list(
    rules: PackedRules, work: Workspace, agent: int, teams: PackedTeams, team: int, owner: int
) -> None:
    pool, rows = teams.pool, rules.agents[agent].first_reading
    for index in range(teams.counts[team, owner]):
        sap, place = teams.lists[team, owner, index], np.uint32(work.counts[agent] + index)
        block, lane = place >> 3, place & 7
        for row in range(rows):
            work.table[agent, block, row * LANES + lane] = pool.features[sap, row]
        for row in range(rows, rules.agents[agent].features):
            slot = rules.features[agent, row].kind - SENSED
            column = (slot & ~1) * LANES + 2 * lane + (slot & 1)
            work.readings[agent, block, column] = pool.features[sap, row]
        work.table[agent, block, rows * LANES + lane] = signed_reach(pool.saps[sap])
        work.is_flawed[agent] |= pool.saps[sap].is_flaw
        work.orders[agent, place] = pool.saps[sap].order
    work.counts[agent] += teams.counts[team, owner]


@inline
def load_team(
    rules: PackedRules, work: Workspace, given: PackedTeams, learned: PackedTeams, team: int
) -> None:
    """Lays out each agent's given SAPs, and after them its learned ones, in blocks of eight."""
    work.escape_search.salt[0] += 1
    for agent in rules.movers:
        work.counts[agent], work.is_flawed[agent] = 0, False
        _append_list(rules, work, agent, given, 0, agent)
        _append_list(rules, work, agent, learned, team, rules.agents[agent].playbook)


@inline
def gap(difference: Lanes, period: float) -> Lanes:
    """Return the size of a difference, the short way round."""
    size = magnitude(difference)
    return smaller(size, spread(period) - size)


@inline
def _look_around(rules: PackedRules, work: Workspace, agent: int) -> None:
    """Observes the present board, as `observe` would. A caught prey loses its weight."""
    traits, own = rules.agents[agent], work.poses[agent]
    for row in range(0, traits.offsets, 2):
        feature = rules.features[agent, np.uint32(row)]
        other = work.poses[feature.agent]
        work.seen[np.uint32(row)], work.seen[np.uint32(row + 1)] = wrapped(
            rules, other.x - own.x, other.y - own.y
        )
        work.weights[np.uint32(row)] = feature.weight if work.status[feature.agent].is_free else 0.0
    for row in range(traits.offsets, traits.first_reading):
        feature = rules.features[agent, row]
        work.seen[row] = observe(rules, agent, work.poses, work.minds, row)
        work.weights[row] = feature.weight if work.status[feature.agent].is_free else 0.0


@inline
def _distances(rules: PackedRules, work: Workspace, agent: int, table: Array) -> Lanes:
    """From the board to a block of SAPs."""
    traits, distance = rules.agents[agent], spread(0.0)
    for pair in range(traits.offsets >> 1):
        row = np.uint32(2 * pair)
        across = load(table, row * LANES) - spread(work.seen[row])
        down = load(table, (row + 1) * LANES) - spread(work.seen[row + 1])
        if rules.wraps:
            across, down = gap(across, rules.width), gap(down, rules.height)
        distance = distance + (across * across + down * down) * spread(work.weights[row])
    for index in range(traits.offsets, traits.first_reading):
        size = gap(
            load(table, index * LANES) - spread(work.seen[index]),
            rules.features[agent, index].period,
        )
        distance = distance + size * size * spread(work.weights[index])
    return distance


@inline
def _ranks(rules: PackedRules, work: Workspace, agent: int, block: int, is_plain: bool) -> Lanes:
    """Return the ranks of a block of SAPs on the board that `_look_around` saw.

    `is_plain` promises that the agent has no features but small sensed numbers.
    """
    table, traits = work.table[agent, block], rules.agents[agent]
    distances = spread(0.0) if is_plain else _distances(rules, work, agent, table)
    if is_plain or traits.is_extended:
        distances = distances + reading_distances(
            work.readings[agent, block], work.minds[agent].sensed, rules.reading_weights[agent]
        )
    reach = load(table, traits.first_reading * LANES)
    ranks = rank_by(distances, reach, work.is_flawed[agent])
    if work.is_flawed[agent] and traits.is_tactical and is_quarry_standing(work, agent):
        return without_flaws(ranks, reach)
    return ranks


@inline
def _lanes_with(work: Workspace, agent: int, block: int, verbs: int) -> int:
    lanes = 0
    for lane in range(LANES):
        lanes |= (verbs >> verb_of(work.orders[agent, block * LANES + lane]) & 1) << lane
    return lanes


@inline
def nearest_sap(rules: PackedRules, work: Workspace, agent: int, verbs: int, is_plain: bool) -> int:
    """Return the place of the deciding SAP in an agent's list, which must not be empty.

    If only some verbs are allowed, it is NONE when no SAP with one of them can decide.
    """
    if not is_plain:
        _look_around(rules, work, agent)
    places, count = load(PLACES, 0), spread(work.counts[agent])
    if verbs == ALL_VERBS and work.counts[agent] <= LANES:
        rank = _ranks(rules, work, agent, 0, is_plain)
        return first_best_lane(where_less(places, count, rank, spread(ENDLESS)))
    best, best_places = spread(ENDLESS), places
    for block in range((work.counts[agent] + LANES - 1) >> 3):
        rank = where_less(
            places, count, _ranks(rules, work, agent, block, is_plain), spread(ENDLESS)
        )
        if verbs != ALL_VERBS:
            rank = only_where(_lanes_with(work, agent, block, verbs), rank)
        best, best_places = challenge(best, best_places, rank, places)
        places = places + spread(LANES)
    if verbs != ALL_VERBS and least(best) == ENDLESS:
        return NONE
    return first_of_best(best, best_places)


@routine
def _nearest_allowed(rules: PackedRules, work: Workspace, agent: int, verbs: int) -> int:
    return nearest_sap(rules, work, agent, verbs, False)


@inline
def decide(rules: PackedRules, work: Workspace, agent: int) -> tuple[int, int]:
    """Return an agent's order, and the place of the SAP that gave it or NONE. Rules come first."""
    traits, mind, decider = rules.agents[agent], work.minds[agent], NONE
    mind.rule = rule_in_force(rules, work, agent) if traits.rule_count else NONE
    verbs = allowed_verbs(rules, agent, mind.rule)
    if verbs and traits.is_extended:
        sense(rules, work, agent)
    if verbs == ALL_VERBS and work.counts[agent] and not traits.first_reading:
        decider = nearest_sap(rules, work, agent, ALL_VERBS, True)
    elif verbs and work.counts[agent]:
        decider = _nearest_allowed(rules, work, agent, verbs)
    order = STAY if decider == NONE else work.orders[agent, decider]
    if mind.rule == NONE:
        return order, decider
    rule = rules.firm[traits.first_rule + mind.rule]
    if decider == NONE:
        return rule.first, decider
    return completed(rule.orders[verb_of(order)], order), decider


@inline
def _set_mind(rules: PackedRules, work: Workspace, agent: int, given: Record) -> None:
    """Give an agent the mind of a game that begins here, with what a picture cannot show."""
    clear_minds(rules, work)
    mind = work.minds[agent]
    mind.quarry, mind.contact, mind.heard = given.quarry, given.contact, given.heard
    mind.mood, mind.mood_turns = given.mood, given.mood_turns
    study_picture(rules, work, agent)
    if rules.has_search_maps:
        update_search_maps(rules, work)


@kernel
def weigh_boards(
    rules: PackedRules,
    work: Workspace,
    given: PackedTeams,
    nothing: PackedTeams,
    agent: int,
    boards: BoardBatch,
    ranks: Array,
) -> None:
    """Fill in what an agent decides on each board, and as many ranks as there is room for."""
    load_team(rules, work, given, nothing, 0)
    for board in range(len(boards.poses)):
        for other in range(len(work.poses)):
            work.poses[other] = boards.poses[board, other]
            work.status[other].is_free = boards.is_free[board, other]
            work.status[other].brain = rules.agents[other].brain
        if rules.agents[agent].has_mind:
            _set_mind(rules, work, agent, boards.minds[board])
        order, boards.deciders[board] = decide(rules, work, agent)
        boards.minds[board], boards.orders[board] = work.minds[agent], order
        boards.actions[board] = resolve(rules, work, agent, order)
        _look_around(rules, work, agent)
        for block in range(ranks.shape[1] >> 3):
            store(ranks[board], block * LANES, _ranks(rules, work, agent, block, False))
