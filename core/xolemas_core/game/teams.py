"""Turns teams into lists of indices into a pool of SAPs, and back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import ACTIONS, Array, Pool, Rules, Teams
from xolemas_core.kernels.matching import observe_pool
from xolemas_core.model import Facing, InputError, Picture, Pose, Sap, Scenario, Team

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


def overwritten(teams: Teams, scenario: Scenario, rules: Rules, saps: Sequence[Sap]) -> Teams:
    """Teams of the same shape, on a pool no smaller, that all hold these SAPs as learned ones."""
    packed = pack_team(scenario, rules, Team(tuple(replace(sap, reach=0, must=False) for sap in saps)))
    if (longest := packed.lists.shape[2]) > teams.lists.shape[2]:
        raise InputError(f"an agent of this team has {longest} learned SAPs; raise the setting for the most SAPs")
    pool = empty_pool(rules, max(len(saps), len(teams.pool.saps)))
    for room, filled in zip(pool, packed.pool, strict=True):
        room[: len(saps)] = filled
    teams = empty_teams(rules, pool, len(teams.counts), teams.lists.shape[2])
    teams.lists[..., :longest], teams.counts[:] = packed.lists, packed.counts
    return teams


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
            unpack_picture(scenario, pool.pictures[sap]),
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


def unpack_picture(scenario: Scenario, poses: Array) -> Picture:
    return Picture(zip((agent.name for agent in scenario.agents), unpack_poses(poses), strict=True))
