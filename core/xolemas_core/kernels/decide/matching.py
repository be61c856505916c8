"""Deciding by SAPs: observe a picture as features, then match the features to the nearest SAP."""

import numpy as np

from xolemas_core.kernels.arrays import (
    ACROSS,
    ENDLESS,
    FACING,
    SENSED,
    Array,
    BoardBatch,
    PackedRules,
    PackedTeams,
    Play,
    SapPool,
)
from xolemas_core.kernels.decide.senses import study_picture
from xolemas_core.kernels.decide.tactics import resolve
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.jit.simd import (
    LANES,
    Lanes,
    least,
    load,
    magnitude,
    smaller,
    spread,
    store,
    where_less,
)
from xolemas_core.kernels.world.bodies import wrapped

PLACES = np.arange(LANES, dtype=np.float64)


@inline
def observe(rules: PackedRules, observer: int, poses: Array, minds: Array, index: int) -> int:
    """One feature of a picture. Offsets on a torus are given from 0 up to the side's length."""
    feature = rules.features[observer, index]
    if feature.kind >= SENSED:
        return int(minds[observer].sensed[feature.kind - SENSED])
    own, other = poses[observer], poses[feature.agent]
    if feature.kind == FACING:
        return int(other.facing & 3)
    offset: int = other.x - own.x if feature.kind == ACROSS else other.y - own.y
    return offset + int(feature.period) if rules.wraps and offset < 0 else offset


@routine
def _study_sap(rules: PackedRules, play: Play, pool: SapPool, sap: int) -> None:
    observer = pool.saps[sap].agent
    for agent in range(len(play.poses)):
        play.poses[agent], play.status[agent].is_free = pool.pictures[sap, agent], True
    play.minds[observer] = pool.minds[sap]
    study_picture(rules, play, observer)


@inline
def observe_sap(rules: PackedRules, play: Play, pool: SapPool, sap: int) -> None:
    """It may disturb the game in `play`."""
    observer = pool.saps[sap].agent
    if rules.agents[observer].is_extended:
        _study_sap(rules, play, pool, sap)
    for index in range(rules.agents[observer].features):
        pool.features[sap, index] = observe(rules, observer, pool.pictures[sap], play.minds, index)


@kernel
def observe_pool(rules: PackedRules, play: Play, pool: SapPool, saps: Array) -> None:
    for sap in saps:
        observe_sap(rules, play, pool, sap)


@inline
def _append_list(rules: PackedRules, play: Play, agent: int, teams: PackedTeams, team: int) -> None:
    pool, rows = teams.pool, rules.agents[agent].features
    for index in range(teams.counts[team, agent]):
        sap, place = teams.lists[team, agent, index], np.uint32(play.counts[agent] + index)
        block, lane = place >> 3, place & 7
        for row in range(rows):
            play.table[agent, block, row * LANES + lane] = pool.features[sap, row]
        play.table[agent, block, rows * LANES + lane] = pool.saps[sap].reach ** 2 * (
            1 - 2 * pool.saps[sap].is_flaw
        )
        play.is_flawed[agent] |= pool.saps[sap].is_flaw
        play.orders[agent, place] = pool.saps[sap].order
    play.counts[agent] += teams.counts[team, agent]


@inline
def field_team(
    rules: PackedRules, play: Play, given: PackedTeams, learned: PackedTeams, team: int
) -> None:
    """Lays out each agent's given SAPs, and after them its learned ones, in blocks of eight."""
    for agent in rules.movers:
        play.counts[agent], play.is_flawed[agent] = 0, False
        _append_list(rules, play, agent, given, 0)
        _append_list(rules, play, agent, learned, team)


@inline
def gap(difference: Lanes, period: float) -> Lanes:
    """The size of a difference, the short way round."""
    size = magnitude(difference)
    return smaller(size, spread(period) - size)


@inline
def first_least(values: Lanes, places: Lanes) -> int:
    """The lowest place among the lanes that hold the smallest value."""
    return int(least(where_less(spread(least(values)), values, spread(ENDLESS), places)))


@inline
def _look_around(rules: PackedRules, play: Play, agent: int) -> None:
    """Observes the present board, as `observe` would. A caught prey loses its weight."""
    traits, own = rules.agents[agent], play.poses[agent]
    for row in range(0, traits.offsets, 2):
        feature = rules.features[agent, np.uint32(row)]
        other = play.poses[feature.agent]
        play.seen[np.uint32(row)], play.seen[np.uint32(row + 1)] = wrapped(
            rules, other.x - own.x, other.y - own.y
        )
        play.weights[np.uint32(row)] = feature.weight if play.status[feature.agent].is_free else 0.0
    for row in range(traits.offsets, traits.features):
        feature = rules.features[agent, row]
        play.seen[row] = observe(rules, agent, play.poses, play.minds, row)
        play.weights[row] = feature.weight if play.status[feature.agent].is_free else 0.0


@inline
def _distances(rules: PackedRules, play: Play, agent: int, table: Array) -> Lanes:
    """From the board to a block of SAPs."""
    traits, distance = rules.agents[agent], spread(0.0)
    for pair in range(traits.offsets >> 1):
        row = np.uint32(2 * pair)
        across = load(table, row * LANES) - spread(play.seen[row])
        down = load(table, (row + 1) * LANES) - spread(play.seen[row + 1])
        if rules.wraps:
            across, down = gap(across, rules.width), gap(down, rules.height)
        distance = distance + (across * across + down * down) * spread(play.weights[row])
    for index in range(traits.offsets, traits.features):
        size = gap(
            load(table, index * LANES) - spread(play.seen[index]),
            rules.features[agent, index].period,
        )
        distance = distance + size * size * spread(play.weights[index])
    return distance


@inline
def with_reach(distance: Lanes, reach_squared: Lanes) -> Lanes:
    """The rank of a SAP: its distance, but below all distances when it is within its reach."""
    return where_less(distance, reach_squared, distance - spread(ENDLESS), distance)


@inline
def _ranks(rules: PackedRules, play: Play, agent: int, block: int) -> Lanes:
    """Beyond its reach, a flaw does not count."""
    table = play.table[agent, block]
    distance, reach = (
        _distances(rules, play, agent, table),
        load(table, rules.agents[agent].features * LANES),
    )
    if not play.is_flawed[agent]:
        return with_reach(distance, reach)
    beyond = where_less(reach, spread(0.0), spread(ENDLESS), distance)
    return where_less(distance, magnitude(reach), distance - spread(ENDLESS), beyond)


@inline
def nearest_sap(rules: PackedRules, play: Play, agent: int) -> int:
    """The place of the deciding SAP in the agent's list, which must not be empty. Ties go to the first."""
    _look_around(rules, play, agent)
    places, count = load(PLACES, 0), spread(play.counts[agent])
    best, best_places = spread(ENDLESS), places
    for block in range((play.counts[agent] + LANES - 1) >> 3):
        rank = where_less(places, count, _ranks(rules, play, agent, block), spread(ENDLESS))
        best_places = where_less(rank, best, places, best_places)
        best = smaller(rank, best)
        places = places + spread(LANES)
    return first_least(best, best_places)


@kernel
def weigh_boards(
    rules: PackedRules,
    play: Play,
    given: PackedTeams,
    nothing: PackedTeams,
    agent: int,
    boards: BoardBatch,
    ranks: Array,
) -> None:
    """Fills in what is decided on each board, and the ranks of as many blocks as `ranks` has room for."""
    field_team(rules, play, given, nothing, 0)
    for board in range(len(boards.poses)):
        for other in range(len(play.poses)):
            play.poses[other] = boards.poses[board, other]
            play.status[other].is_free = boards.is_free[board, other]
        if rules.agents[agent].is_extended:
            play.minds[agent] = boards.minds[board]
            study_picture(rules, play, agent)
            boards.minds[board] = play.minds[agent]
        if play.counts[agent]:
            boards.deciders[board] = nearest_sap(rules, play, agent)
            boards.actions[board] = resolve(
                rules, play, agent, play.orders[agent, boards.deciders[board]]
            )
        for block in range(ranks.shape[1] >> 3):
            store(ranks[board], block * LANES, _ranks(rules, play, agent, block))
