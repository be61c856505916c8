"""The paper's genetic operators."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import Array, Rules, Teams
from xolemas_core.kernels.chance import any_action, below, happens
from xolemas_core.kernels.compiler import inline, kernel, routine
from xolemas_core.kernels.matching import observe_sap
from xolemas_core.kernels.placing import scatter

_DELETE, _ADD = 0, 1


class Nursery(NamedTuple):
    """The parameters of breeding, and its scratch."""

    min_saps: int
    max_saps: int
    tournament: int
    crossover: float
    learners: Array  # the agents whose lists are bred
    chance: Array  # uint64[1]
    vacant: Array  # uint32[]: places in the pool that no list refers to
    used: Array  # int64[1]: how many of those have been given out
    both: Array  # uint32[2 * max_saps]


@routine
def _random_sap(rules: Rules, teams: Teams, agent: int, nursery: Nursery) -> int:
    pool, sap = teams.pool, nursery.vacant[nursery.used[0]]
    nursery.used[0] += 1
    scatter(rules, pool.pictures[sap], False, nursery.chance)
    pool.saps[sap].agent, pool.saps[sap].reach = agent, 0
    pool.saps[sap].action = any_action(nursery.chance, rules.agents[agent].actions)
    observe_sap(rules, pool, sap)
    return int(sap)


@inline
def _copy_list(parents: Teams, parent: int, children: Teams, child: int, agent: int) -> None:
    children.counts[child, agent] = parents.counts[parent, agent]
    for place in range(parents.counts[parent, agent]):
        children.lists[child, agent, place] = parents.lists[parent, agent, place]


@inline
def _tournament(fitness: Array, nursery: Nursery) -> int:
    winner = below(nursery.chance, len(fitness))
    for _ in range(nursery.tournament - 1):
        rival = below(nursery.chance, len(fitness))
        winner = rival if fitness[rival] < fitness[winner] else winner
    return winner


@inline
def _cross(parents: Teams, father: int, children: Teams, child: int, agent: int, nursery: Nursery) -> None:
    """Redraws one list of the child, so far its mother's, from both parents'; each other list comes from either."""
    size, both, own = children.counts[child, agent] + 0, nursery.both, children.lists[child, agent]
    for place in range(size):
        both[place] = own[place]
    for place in range(parents.counts[father, agent]):
        both[size + place] = parents.lists[father, agent, place]
    size += parents.counts[father, agent]
    count = nursery.min_saps + below(nursery.chance, min(size, nursery.max_saps) - nursery.min_saps + 1)
    children.counts[child, agent] = count
    for place in range(count):
        pick = below(nursery.chance, size - place)
        own[place], both[pick] = both[pick], both[size - place - 1]
    for other in nursery.learners:
        if other != agent and below(nursery.chance, 2):
            _copy_list(parents, father, children, child, other)


@inline
def _mutate(rules: Rules, children: Teams, child: int, agent: int, nursery: Nursery) -> None:
    """Deletes, adds or replaces one SAP; where the list's length forbids the first two, it replaces."""
    count, own = children.counts[child, agent], children.lists[child, agent]
    kind, place = below(nursery.chance, 3), below(nursery.chance, count)
    if kind == _DELETE and count > nursery.min_saps:
        own[place] = own[count - 1]
        children.counts[child, agent] -= 1
        return
    if kind == _ADD and count < nursery.max_saps:
        place = count
        children.counts[child, agent] += 1
    own[place] = _random_sap(rules, children, agent, nursery)


@kernel
def randomise(rules: Rules, teams: Teams, which: Array, nursery: Nursery) -> None:
    """Replaces the teams listed with random ones."""
    for team in which:
        for agent in nursery.learners:
            count = nursery.min_saps + below(nursery.chance, nursery.max_saps - nursery.min_saps + 1)
            teams.counts[team, agent] = count
            for place in range(count):
                teams.lists[team, agent, place] = _random_sap(rules, teams, agent, nursery)


@kernel
def breed(rules: Rules, parents: Teams, fitness: Array, kept: Array, children: Teams, nursery: Nursery) -> None:
    """Copies the kept teams to the front of `children` and breeds the rest from the last `len(fitness)` parents."""
    first = len(parents.counts) - len(fitness)
    for child in range(len(children.counts)):
        mother = kept[child] if child < len(kept) else first + _tournament(fitness, nursery)
        for agent in nursery.learners:
            _copy_list(parents, mother, children, child, agent)
        if child >= len(kept):
            agent = nursery.learners[below(nursery.chance, len(nursery.learners))]
            if happens(nursery.chance, nursery.crossover):
                _cross(parents, first + _tournament(fitness, nursery), children, child, agent, nursery)
            else:
                _mutate(rules, children, child, agent, nursery)
