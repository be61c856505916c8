"""The paper's genetic operators."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import NONE, SEEN, SIGNALS, Array, Play, Rules, Teams
from xolemas_core.kernels.chance import any_order, below, draw, happens
from xolemas_core.kernels.compiler import inline, kernel, routine
from xolemas_core.kernels.matching import observe_sap
from xolemas_core.kernels.placing import scatter

CHAMPION = 0
"""Row 0 holds the best team so far, which breeding may lose; the population proper follows it."""

_DELETE, _ADD = 0, 1


class Nursery(NamedTuple):
    """The parameters of breeding, and its scratch."""

    min_saps: int
    max_saps: int
    tournament: int
    crossover: float
    counts_turns: bool  # whether the fitness is the turns, or else the distances
    stream: int  # from which each generation's chance derives
    learners: Array  # the agents whose lists are bred
    fitness: Array  # int64[team], of the present generation
    kept: Array  # int64[1 + survivors]: its best team, then its fittest
    chance: Array  # uint64[1]
    vacant: Array  # uint32[]: places in the pool that no list refers to
    room: Array  # int64[1]: how many of those are left
    both: Array  # uint32[2 * max_saps]


@routine
def _random_sap(rules: Rules, play: Play, teams: Teams, agent: int, nursery: Nursery) -> int:
    pool, sap = teams.pool, nursery.vacant[nursery.room[0] - 1]
    nursery.room[0] -= 1
    scatter(rules, pool.pictures[sap], False, nursery.chance)
    pool.saps[sap].agent = agent
    pool.saps[sap].order = any_order(nursery.chance, rules.agents[agent], rules.agents[agent].deeds)
    if rules.agents[agent].is_extended:
        mind = pool.minds[sap]
        mind.quarry, mind.contact, mind.heard = (
            NONE,
            below(nursery.chance, SEEN + 1),
            below(nursery.chance, 1 << SIGNALS),
        )
    observe_sap(rules, play, pool, sap)
    return int(sap)


@inline
def _copy_list(parents: Teams, parent: int, children: Teams, child: int, agent: int) -> None:
    children.counts[child, agent] = parents.counts[parent, agent]
    for place in range(parents.counts[parent, agent]):
        children.lists[child, agent, place] = parents.lists[parent, agent, place]


@inline
def _tournament(nursery: Nursery) -> int:
    fitness = nursery.fitness
    winner = 1 + below(nursery.chance, len(fitness) - 1)
    for _ in range(nursery.tournament - 1):
        rival = 1 + below(nursery.chance, len(fitness) - 1)
        winner = rival if fitness[rival] < fitness[winner] else winner
    return winner


@inline
def _cross(parents: Teams, father: int, children: Teams, child: int, agent: int, nursery: Nursery) -> None:
    """Redraws one list of the child, so far its mother's, from both parents'; each other list comes from either."""
    size, both, own = children.counts[child, agent], nursery.both, children.lists[child, agent]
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
def _mutate(rules: Rules, play: Play, children: Teams, child: int, agent: int, nursery: Nursery) -> None:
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
    own[place] = _random_sap(rules, play, children, agent, nursery)


@routine
def _collect_vacancies(teams: Teams, nursery: Nursery) -> None:
    vacant = nursery.vacant
    for sap in range(len(vacant)):
        vacant[sap] = True
    for team in range(len(teams.counts)):
        for agent in nursery.learners:
            for sap in teams.lists[team, agent, : teams.counts[team, agent]]:
                vacant[sap] = False
    nursery.room[0] = 0
    for sap in range(len(vacant)):
        if vacant[sap]:
            vacant[nursery.room[0]] = sap
            nursery.room[0] += 1


@kernel
def refill(rules: Rules, play: Play, parents: Teams, kept: Array, children: Teams, nursery: Nursery) -> None:
    """The children are the parents listed, then random teams. The first of them stands in as the champion."""
    _collect_vacancies(parents, nursery)
    for child in range(1, len(children.counts)):
        for agent in nursery.learners:
            if child <= len(kept):
                _copy_list(parents, kept[child - 1], children, child, agent)
                continue
            count = nursery.min_saps + below(nursery.chance, nursery.max_saps - nursery.min_saps + 1)
            children.counts[child, agent] = count
            for place in range(count):
                children.lists[child, agent, place] = _random_sap(rules, play, children, agent, nursery)
    for agent in nursery.learners:
        _copy_list(children, 1, children, CHAMPION, agent)


@routine
def beget(rules: Rules, play: Play, parents: Teams, children: Teams, nursery: Nursery, generation: int) -> bool:
    """The children are the kept teams, then offspring. Says whether places in the pool were given up for reuse."""
    is_collected = bool(nursery.room[0] < len(children.counts))
    if is_collected:
        _collect_vacancies(parents, nursery)
    nursery.chance[0] = nursery.stream ^ generation
    nursery.chance[0] = draw(nursery.chance)
    for child in range(len(children.counts)):
        mother = nursery.kept[child] if child < len(nursery.kept) else _tournament(nursery)
        for agent in nursery.learners:
            _copy_list(parents, mother, children, child, agent)
        if child >= len(nursery.kept):
            agent = nursery.learners[below(nursery.chance, len(nursery.learners))]
            if happens(nursery.chance, nursery.crossover):
                _cross(parents, _tournament(nursery), children, child, agent, nursery)
            else:
                _mutate(rules, play, children, child, agent, nursery)
    return is_collected


@routine
def rank(results: Array, nursery: Nursery) -> None:
    """Fills in the fitness and the kept teams. The best has the most wins, then the lowest fitness; first come."""
    fitness, kept, most_wins = nursery.fitness, nursery.kept, -1
    for team in range(len(results)):
        fitness[team], wins = 0, 0
        for result in results[team]:
            fitness[team] += result.turns if nursery.counts_turns else result.fitness
            wins += result.caught
        if wins > most_wins or (wins == most_wins and fitness[team] < fitness[kept[CHAMPION]]):
            kept[CHAMPION], most_wins = team, wins
        place = min(team, len(kept))
        while place > 1 and fitness[team] < fitness[kept[place - 1]]:
            if place < len(kept):
                kept[place] = kept[place - 1]
            place -= 1
        if 0 < place < len(kept):
            kept[place] = team


@kernel
def breed(rules: Rules, play: Play, parents: Teams, children: Teams, nursery: Nursery, generation: int) -> None:
    beget(rules, play, parents, children, nursery, generation)


@kernel
def rank_teams(results: Array, nursery: Nursery) -> None:
    rank(results, nursery)
