"""Deciding by SAPs: observe a picture as features, then match the features to the nearest SAP."""

import numpy as np

from xolemas_core.kernels.arrays import ACROSS, ENDLESS, FACING, Array, Play, Pool, Rules, Teams
from xolemas_core.kernels.compiler import inline, kernel
from xolemas_core.kernels.lanes import LANES, Lanes, least, load, magnitude, smaller, spread, where_less

_PLACES = np.arange(LANES, dtype=np.float64)


@inline
def observe(rules: Rules, observer: int, poses: Array, index: int) -> int:
    """One feature of a picture. Offsets on a torus are given from 0 up to the side's length."""
    feature = rules.features[observer, index]
    own, other = poses[observer], poses[feature.agent]
    if feature.kind == FACING:
        return int(other.facing & 3)
    offset: int = other.x - own.x if feature.kind == ACROSS else other.y - own.y
    return offset + int(feature.period) if rules.wraps and offset < 0 else offset


@inline
def observe_sap(rules: Rules, pool: Pool, sap: int) -> None:
    observer = pool.saps[sap].agent
    for index in range(rules.agents[observer].features):
        pool.features[sap, index] = observe(rules, observer, pool.pictures[sap], index)


@kernel
def observe_pool(rules: Rules, pool: Pool) -> None:
    for sap in range(len(pool.saps)):
        observe_sap(rules, pool, sap)


@inline
def _append_list(rules: Rules, play: Play, agent: int, teams: Teams, team: int) -> None:
    pool, rows = teams.pool, rules.agents[agent].features
    for index in range(teams.counts[team, agent]):
        sap, place = teams.lists[team, agent, index], np.uint32(play.counts[agent] + index)
        block, lane = place >> 3, place & 7
        for row in range(rows):
            play.table[agent, block, row * LANES + lane] = pool.features[sap, row]
        play.table[agent, block, rows * LANES + lane] = pool.saps[sap].reach ** 2
        play.actions[agent, place] = pool.saps[sap].action
    play.counts[agent] += teams.counts[team, agent]


@inline
def field_team(rules: Rules, play: Play, given: Teams, learned: Teams, team: int) -> None:
    """Lays out each agent's given SAPs, and after them its learned ones, in blocks of eight."""
    for agent in rules.movers:
        play.counts[agent] = 0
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
def nearest_sap(rules: Rules, play: Play, agent: int) -> int:
    """The place of the deciding SAP in the agent's list, which must not be empty. Ties go to the first."""
    rows = rules.agents[agent].features
    for row in range(rows):
        feature = rules.features[agent, row]
        play.seen[row] = observe(rules, agent, play.poses, row)
        play.weights[row] = feature.weight if play.status[feature.agent].is_free else 0.0
    places, count = load(_PLACES, 0), spread(play.counts[agent])
    best, best_places = spread(ENDLESS), places
    for block in range((play.counts[agent] + LANES - 1) >> 3):
        table, distance = play.table[agent, block], spread(0.0)
        for row in range(rows):
            size = gap(load(table, row * LANES) - spread(play.seen[row]), rules.features[agent, row].period)
            distance = distance + size * size * spread(play.weights[row])
        rank = where_less(distance, load(table, rows * LANES), distance - spread(ENDLESS), distance)
        rank = where_less(places, count, rank, spread(ENDLESS))
        best_places = where_less(rank, best, places, best_places)
        best = smaller(rank, best)
        places = places + spread(LANES)
    return first_least(best, best_places)
