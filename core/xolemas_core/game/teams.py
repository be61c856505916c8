"""Turns teams into lists of indices into a pool of SAPs, and back."""

import numpy as np

from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import ACTIONS, Array, Pool, Rules, Teams
from xolemas_core.kernels.matching import observe_pool
from xolemas_core.model import Facing, Picture, Pose, Sap, Scenario, Team

_FACINGS = tuple(Facing)


def empty_pool(rules: Rules, size: int) -> Pool:
    return Pool(
        saps=np.zeros(size, arrays.SAP),
        pictures=np.zeros((size, len(rules.agents)), arrays.POSE),
        features=np.zeros((size, rules.features.shape[1]), np.int32),
    )


def empty_teams(rules: Rules, pool: Pool, count: int, longest: int) -> Teams:
    shape = count, len(rules.agents)
    return Teams(pool, np.zeros((*shape, longest), np.uint32), np.zeros(shape, np.int32))


def reobserved(rules: Rules, pool: Pool) -> Pool:
    """The same SAPs, with their features as these rules count them."""
    pool = pool._replace(features=np.zeros((len(pool.saps), rules.features.shape[1]), np.int32))
    observe_pool(rules, pool)
    return pool


def pack_team(scenario: Scenario, rules: Rules, team: Team) -> Teams:
    lists = [team.of(agent.name) for agent in scenario.agents]
    pool = empty_pool(rules, len(team.saps))
    packed = empty_teams(rules, pool, 1, max(map(len, lists)))
    index = 0
    for number, saps in enumerate(lists):
        packed.counts[0, number] = len(saps)
        for place, sap in enumerate(saps):
            packed.lists[0, number, place] = index
            pool.saps[index] = number, ACTIONS.index(sap.action), sap.reach, sap.must
            pool.pictures[index] = pack_picture(scenario, sap.picture)
            index += 1
    observe_pool(rules, pool)
    return packed


def pack_picture(scenario: Scenario, picture: Picture) -> Array:
    poses = (picture[agent.name] for agent in scenario.agents)
    return np.array([(*scenario.world.wrap(x, y), facing) for x, y, facing in poses], arrays.POSE)


def unpack_poses(poses: Array) -> list[Pose]:
    return [Pose(x, y, _FACINGS[facing]) for x, y, facing in poses.tolist()]


def unpack_learned(scenario: Scenario, teams: Teams, team: int) -> tuple[Sap, ...]:
    names, pool = [agent.name for agent in scenario.agents], teams.pool
    return tuple(
        Sap(
            name,
            Picture(zip(names, unpack_poses(pool.pictures[sap]), strict=True)),
            ACTIONS[pool.saps[sap]["action"]],
            int(pool.saps[sap]["reach"]),
            coached=False,
        )
        for number, name in enumerate(names)
        for sap in teams.lists[team, number, : teams.counts[team, number]]
    )


def vacancies(teams: Teams) -> Array:
    """The places in the pool that no list refers to."""
    is_vacant = np.ones(len(teams.pool.saps), bool)
    lists = teams.lists[..., : teams.counts.max()]
    is_vacant[lists[np.arange(lists.shape[2]) < teams.counts[..., None]]] = False
    return np.flatnonzero(is_vacant).astype(np.uint32)


def with_room(teams: Teams, needed: int) -> tuple[Teams, Array]:
    """The teams on a pool that has so many vacancies, and those. A pool that must grow grows well, so rarely."""
    vacant = vacancies(teams)
    if len(vacant) < max(needed, len(teams.pool.saps) // 2):
        extra = max(needed, len(teams.pool.saps))
        grown = (
            np.concatenate((old, np.zeros((extra, *old.shape[1:]), old.dtype)), dtype=old.dtype) for old in teams.pool
        )
        teams = teams._replace(pool=Pool(*grown))
        vacant = vacancies(teams)
    return teams, vacant
