"""The paper's genetic operators."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import Array, PackedRules, PackedTeams, Workspace
from xolemas_core.kernels.codes import ALL_VERBS, HUNTERS_WON, NONE, SEEN, SIGNALS
from xolemas_core.kernels.decide.matching import observe_sap
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.random_numbers import below, draw, happens
from xolemas_core.kernels.search.random_actions import any_order
from xolemas_core.kernels.world.random_placement import scatter

CHAMPION = 0
"""Row 0 holds the best team so far, which breeding may lose; the population proper follows it."""

_DELETE, _ADD = 0, 1


class BreedingContext(NamedTuple):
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
def _random_sap(
    rules: PackedRules, work: Workspace, teams: PackedTeams, agent: int, breeding: BreedingContext
) -> int:
    pool, sap = teams.pool, breeding.vacant[breeding.room[0] - 1]
    breeding.room[0] -= 1
    scatter(rules, pool.pictures[sap], False, breeding.chance)
    pool.saps[sap].agent = agent
    pool.saps[sap].order = any_order(rules, agent, breeding.chance, ALL_VERBS, NONE)
    if rules.agents[agent].is_extended:
        mind = pool.minds[sap]
        mind.quarry = NONE
        mind.contact = below(breeding.chance, SEEN + 1)
        mind.heard = below(breeding.chance, 1 << SIGNALS)
        if rules.agents[agent].moods:
            mind.mood = below(breeding.chance, rules.agents[agent].moods)
    observe_sap(rules, work, pool, sap)
    return int(sap)


@inline
def _copy_list(
    parents: PackedTeams, parent: int, children: PackedTeams, child: int, agent: int
) -> None:
    children.counts[child, agent] = parents.counts[parent, agent]
    for place in range(parents.counts[parent, agent]):
        children.lists[child, agent, place] = parents.lists[parent, agent, place]


@inline
def _tournament(breeding: BreedingContext) -> int:
    fitness = breeding.fitness
    winner = 1 + below(breeding.chance, len(fitness) - 1)
    for _ in range(breeding.tournament - 1):
        rival = 1 + below(breeding.chance, len(fitness) - 1)
        winner = rival if fitness[rival] < fitness[winner] else winner
    return winner


@inline
def _cross(
    parents: PackedTeams,
    father: int,
    children: PackedTeams,
    child: int,
    agent: int,
    breeding: BreedingContext,
) -> None:
    """Redraw one list of the child, so far its mother's, from those of both parents.

    Each other list comes from either.
    """
    size, both, own = children.counts[child, agent], breeding.both, children.lists[child, agent]
    for place in range(size):
        both[place] = own[place]
    for place in range(parents.counts[father, agent]):
        both[size + place] = parents.lists[father, agent, place]
    size += parents.counts[father, agent]
    count = breeding.min_saps + below(
        breeding.chance, min(size, breeding.max_saps) - breeding.min_saps + 1
    )
    children.counts[child, agent] = count
    for place in range(count):
        pick = below(breeding.chance, size - place)
        own[place], both[pick] = both[pick], both[size - place - 1]
    for other in breeding.learners:
        if other != agent and below(breeding.chance, 2):
            _copy_list(parents, father, children, child, other)


@inline
def _mutate(
    rules: PackedRules,
    work: Workspace,
    children: PackedTeams,
    child: int,
    agent: int,
    breeding: BreedingContext,
) -> None:
    """Delete, add or replace one SAP. Where the list's length forbids the others, replace."""
    count, own = children.counts[child, agent], children.lists[child, agent]
    kind, place = below(breeding.chance, 3), below(breeding.chance, count)
    if kind == _DELETE and count > breeding.min_saps:
        own[place] = own[count - 1]
        children.counts[child, agent] -= 1
        return
    if kind == _ADD and count < breeding.max_saps:
        place = count
        children.counts[child, agent] += 1
    own[place] = _random_sap(rules, work, children, agent, breeding)


@routine
def _collect_vacancies(teams: PackedTeams, breeding: BreedingContext) -> None:
    vacant = breeding.vacant
    for sap in range(len(vacant)):
        vacant[sap] = True
    for team in range(len(teams.counts)):
        for agent in breeding.learners:
            for sap in teams.lists[team, agent, : teams.counts[team, agent]]:
                vacant[sap] = False
    breeding.room[0] = 0
    for sap in range(len(vacant)):
        if vacant[sap]:
            vacant[breeding.room[0]] = sap
            breeding.room[0] += 1


@kernel
def refill(
    rules: PackedRules,
    work: Workspace,
    parents: PackedTeams,
    kept: Array,
    children: PackedTeams,
    breeding: BreedingContext,
) -> None:
    """Fill a generation with the parents listed, then with random teams.

    The first of them stands in as the champion.
    """
    _collect_vacancies(parents, breeding)
    for child in range(1, len(children.counts)):
        for agent in breeding.learners:
            if child <= len(kept):
                _copy_list(parents, kept[child - 1], children, child, agent)
                continue
            count = breeding.min_saps + below(
                breeding.chance, breeding.max_saps - breeding.min_saps + 1
            )
            children.counts[child, agent] = count
            for place in range(count):
                children.lists[child, agent, place] = _random_sap(
                    rules, work, children, agent, breeding
                )
    for agent in breeding.learners:
        _copy_list(children, 1, children, CHAMPION, agent)


@routine
def breed_children(
    rules: PackedRules,
    work: Workspace,
    parents: PackedTeams,
    children: PackedTeams,
    breeding: BreedingContext,
    generation: int,
) -> bool:
    """Fill a generation with the kept teams, then with offspring.

    Return whether places in the pool were given up for reuse.
    """
    is_collected = bool(breeding.room[0] < len(children.counts))
    if is_collected:
        _collect_vacancies(parents, breeding)
    breeding.chance[0] = breeding.stream ^ generation
    breeding.chance[0] = draw(breeding.chance)
    for child in range(len(children.counts)):
        mother = breeding.kept[child] if child < len(breeding.kept) else _tournament(breeding)
        for agent in breeding.learners:
            _copy_list(parents, mother, children, child, agent)
        if child >= len(breeding.kept):
            agent = breeding.learners[below(breeding.chance, len(breeding.learners))]
            if happens(breeding.chance, breeding.crossover):
                _cross(parents, _tournament(breeding), children, child, agent, breeding)
            else:
                _mutate(rules, work, children, child, agent, breeding)
    return is_collected


@routine
def rank(results: Array, breeding: BreedingContext) -> None:
    """Fill in each team's fitness, and the teams that are kept.

    The best has the most wins, then the lowest fitness, and then comes first.
    """
    fitness, kept, most_wins = breeding.fitness, breeding.kept, -1
    for team in range(len(results)):
        fitness[team], wins = 0, 0
        for result in results[team]:
            fitness[team] += result.turns if breeding.counts_turns else result.cost
            wins += result.winner == HUNTERS_WON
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
def breed(
    rules: PackedRules,
    work: Workspace,
    parents: PackedTeams,
    children: PackedTeams,
    breeding: BreedingContext,
    generation: int,
) -> None:
    """Breed one generation: `breed_children`, for callers in Python."""
    breed_children(rules, work, parents, children, breeding, generation)


@kernel
def rank_teams(results: Array, breeding: BreedingContext) -> None:
    """Rank one generation: `rank`, for callers in Python."""
    rank(results, breeding)
