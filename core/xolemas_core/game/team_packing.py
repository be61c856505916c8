"""Turns teams into lists of indices into a pool of SAPs, and back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xolemas_core.game.allocation import new_workspace
from xolemas_core.game.order_packing import (
    order_code,
    pack_awareness,
    unpack_awareness,
    unpack_order,
)
from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, PackedRules, PackedTeams, SapPool, Workspace
from xolemas_core.kernels.decide.matching import observe_pool
from xolemas_core.model import (
    Edges,
    Facing,
    InputError,
    Picture,
    Pose,
    Sap,
    Scenario,
    Situation,
    Team,
)

_FACINGS = tuple(Facing)


def empty_pool(rules: PackedRules, size: int) -> SapPool:
    """Allocate room for so many SAPs."""
    return SapPool(
        saps=np.zeros(size, records.SAP),
        pictures=np.zeros((size, len(rules.agents)), records.POSE),
        minds=np.zeros(size, records.MIND),
        features=np.zeros((size, rules.features.shape[1]), np.int32),
    )


def empty_teams(rules: PackedRules, pool: SapPool, count: int, longest: int) -> PackedTeams:
    """Allocate so many teams without SAPs, whose lists will refer to a pool."""
    shape = count, len(rules.agents)
    return PackedTeams(pool, np.zeros((*shape, longest), np.uint32), np.zeros(shape, np.int32))


def reobserved(
    rules: PackedRules, teams: PackedTeams, work: Workspace | None = None
) -> PackedTeams:
    """Return teams with the same SAPs, and their features as these rules count them.

    An idle workspace saves allocating one.
    """
    pool = teams.pool._replace(
        features=np.zeros((len(teams.pool.saps), rules.features.shape[1]), np.int32)
    )
    if len(used := np.flatnonzero(_is_used(teams))):
        observe_pool(rules, work or new_workspace(rules, 0), pool, used)
    return teams._replace(pool=pool)


def pack_team(
    scenario: Scenario,
    rules: PackedRules,
    team: Team,
    work: Workspace | None = None,
    is_shared: bool = False,
) -> PackedTeams:
    """Return one team as lists into a pool of its own, which holds its SAPs agent by agent.

    With `is_shared`, as a given team needs, the lists are those of `Level.saps_for`.
    """
    numbers = {agent.name: number for number, agent in enumerate(scenario.agents)}
    order = sorted(range(len(team.saps)), key=lambda index: numbers[team.saps[index].agent])
    saps = [team.saps[index] for index in order]
    owners = np.array([numbers[sap.agent] for sap in saps], np.int64)
    places = np.argsort(order)
    is_listed = owners[places] == np.arange(len(numbers))[:, None]
    if is_shared:
        is_listed |= owners[places] == rules.agents["playbook"][:, None]
    counts = is_listed.sum(axis=1)
    packed = empty_teams(rules, pack_pool(scenario, rules, saps), 1, counts.max())
    packed.counts[0] = counts
    packed.lists[0, np.arange(counts.max()) < counts[:, None]] = places[np.nonzero(is_listed)[1]]
    return reobserved(rules, packed, work)


def pack_pool(
    scenario: Scenario, rules: PackedRules, saps: Sequence[Sap], size: int = 0
) -> SapPool:
    """Return SAPs as a pool of at least some size. Its features are still to be observed."""
    pool = empty_pool(rules, max(len(saps), size))
    numbers = {a.name: n for n, a in enumerate(scenario.agents)}
    for index, sap in enumerate(saps):
        agent = scenario.agent(sap.agent)
        pool.saps[index] = (
            numbers[sap.agent],
            order_code(scenario, agent, sap.order),
            sap.reach,
            sap.must,
            sap.is_flaw,
        )
        pool.pictures[index] = pack_picture(scenario, sap.picture, agent.is_extended)
        if agent.is_extended:
            pool.minds[index] = pack_awareness(scenario, agent, sap.awareness)
    return pool


def overwritten(
    teams: PackedTeams, scenario: Scenario, rules: PackedRules, saps: Sequence[Sap]
) -> PackedTeams:
    """Return teams of the same shape that all hold these SAPs, on a pool no smaller."""
    packed = pack_team(
        scenario, rules, Team(tuple(replace(sap, reach=0, must=False) for sap in saps))
    )
    if (longest := packed.lists.shape[2]) > teams.lists.shape[2]:
        raise InputError(
            f"an agent of this team has {longest} learned SAPs; raise the setting for the most SAPs"
        )
    pool = empty_pool(rules, max(len(saps), len(teams.pool.saps)))
    for room, filled in zip(pool, packed.pool, strict=True):
        room[: len(saps)] = filled
    teams = empty_teams(rules, pool, len(teams.counts), teams.lists.shape[2])
    teams.lists[..., :longest], teams.counts[:] = packed.lists, packed.counts
    return teams


def pack_picture(scenario: Scenario, picture: Picture, is_sensed: bool = False) -> Array:
    """Return a picture as POSE[agent].

    Senses read the map, so for them a piece that is off the board stands at its edge.
    """
    world, poses = scenario.world, (picture[agent.name] for agent in scenario.agents)
    packed = np.array([(*world.wrap(x, y), facing) for x, y, facing in poses], records.POSE)
    if is_sensed and world.edges is not Edges.OPEN:
        packed["x"] = packed["x"].clip(0, world.width - 1)
        packed["y"] = packed["y"].clip(0, world.height - 1)
    return packed


def unpack_poses(poses: Array) -> list[Pose]:
    """Return POSE[agent] as the model's poses."""
    return [Pose(x, y, _FACINGS[facing]) for x, y, facing in poses.tolist()]


def unpack_learned(scenario: Scenario, teams: PackedTeams, team: int) -> tuple[Sap, ...]:
    """Return the SAPs of one of the teams, marked as learned."""
    return tuple(unpack_sap(scenario, teams.pool, sap) for sap in members(teams, team))


def members(teams: PackedTeams, team: int) -> list[int]:
    """Return a team's places in the pool, agent by agent."""
    places: list[int] = teams.lists[team][
        np.arange(teams.lists.shape[2]) < teams.counts[team, :, None]
    ].tolist()
    return places


def unpack_sap(scenario: Scenario, pool: SapPool, sap: int) -> Sap:
    """Return one SAP of a pool, marked as learned."""
    number, order, reach, *_ = pool.saps[sap].tolist()
    agent, picture = scenario.agents[number], unpack_picture(scenario, pool.pictures[sap])
    situation = Situation(picture, unpack_awareness(scenario, agent, pool.minds[sap]))
    return Sap.of(
        agent.name, situation, unpack_order(scenario, agent, order), reach=reach, coached=False
    )


def _is_used(teams: PackedTeams) -> Array:
    is_used = np.zeros(len(teams.pool.saps), bool)
    lists = teams.lists[..., : teams.counts.max()]
    is_used[lists[np.arange(lists.shape[2]) < teams.counts[..., None]]] = True
    return is_used


def vacancies(teams: PackedTeams) -> Array:
    """Return the places in the pool that no list refers to."""
    return np.flatnonzero(~_is_used(teams)).astype(np.uint32)


def with_room(teams: PackedTeams, needed: int) -> tuple[PackedTeams, Array]:
    """Return the teams on a pool that has so many vacancies, and those vacancies.

    A pool that must grow at least doubles, so that is rare.
    """
    vacant = vacancies(teams)
    if len(vacant) < max(needed, len(teams.pool.saps) // 2):
        extra = max(needed, len(teams.pool.saps))
        grown = (
            np.concatenate((old, np.zeros((extra, *old.shape[1:]), old.dtype)), dtype=old.dtype)
            for old in teams.pool
        )
        teams = teams._replace(pool=SapPool(*grown))
        vacant = vacancies(teams)
    return teams, vacant


def unpack_picture(scenario: Scenario, poses: Array) -> Picture:
    """Return POSE[agent] as a picture."""
    return Picture(zip((agent.name for agent in scenario.agents), unpack_poses(poses), strict=True))
