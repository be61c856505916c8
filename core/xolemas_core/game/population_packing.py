"""Turns a learner's teams into the populations of a checkpoint, and back."""

from collections.abc import Iterable, Sequence

from xolemas_core.game.team_packing import empty_teams, members, pack_pool, reobserved, unpack_sap
from xolemas_core.kernels.arrays import Array, PackedRules, PackedTeams
from xolemas_core.model import Scenario
from xolemas_core.model.checkpoint import Population, require


def unpack_population(scenario: Scenario, teams: PackedTeams, rows: Iterable[int]) -> Population:
    """Return some rows of teams for a checkpoint.

    Teams that share a SAP go on sharing it.
    """
    places: dict[int, int] = {}
    lists = tuple(
        tuple(places.setdefault(sap, len(places)) for sap in members(teams, row)) for row in rows
    )
    return Population(tuple(unpack_sap(scenario, teams.pool, sap) for sap in places), lists)


def pack_population(
    scenario: Scenario,
    rules: PackedRules,
    population: Population,
    like: PackedTeams,
    rows: Sequence[int],
    learners: Array,
) -> PackedTeams:
    """Return a checkpoint's teams in some rows of teams that are shaped like others.

    Their pool is no smaller than that of the others.
    """
    pool = pack_pool(scenario, rules, population.saps, len(like.pool.saps))
    longest = like.lists.shape[2]
    owners = pool.saps["agent"][: len(population.saps)].tolist()
    require(len(population.teams) == len(rows) > population.best, "its teams")
    require(set(owners) <= set(learners.tolist()), "its SAPs")
    teams = empty_teams(rules, pool, len(like.counts), longest)
    for row, team in zip(rows, population.teams, strict=True):
        for agent in learners.tolist():
            own = [sap for sap in team if owners[sap] == agent]
            require(len(own) <= longest, "its teams")
            teams.lists[row, agent, : len(own)], teams.counts[row, agent] = own, len(own)
    return reobserved(rules, teams)
