"""The paper's learner without chance, many generations at a time.

Most children play as the champion does, throughout or up to some turn. Only what comes after that is played.
"""

from typing import NamedTuple

from xolemas_core.kernels.arrays import (
    ENDLESS,
    NONE,
    Array,
    DecisionLog,
    GameBatch,
    PackedRules,
    PackedTeams,
    Play,
    Trace,
)
from xolemas_core.kernels.decide.matching import PLACES, field_team
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.jit.simd import (
    LANES,
    least,
    load,
    magnitude,
    smaller,
    spread,
    store,
    where_less,
)
from xolemas_core.kernels.rules.game import begin, play_on, turns_played
from xolemas_core.kernels.search.breeding import CHAMPION, BreedingContext, beget, rank
from xolemas_core.kernels.search.decision_log import (
    ACTION_ROW,
    RANK_ROW,
    blocks_of,
    distances_to,
    note_boards,
    note_decisions,
)


class ChampionLog(NamedTuple):
    """The champion's route, and every SAP's distances to it: a population shares most of its SAPs."""

    trace: Trace
    result: Array  # RESULT[1]
    route: DecisionLog  # with the champion's decisions
    coached: DecisionLog  # the same boards, with the decisions of the coaching alone
    distances: Array  # float64[sap, board]
    is_measured: Array  # bool[sap]


class GenerationArrays(NamedTuple):
    teams: PackedTeams
    results: Array  # RESULT[team, 1]


@inline
def _forget_distances(lead: ChampionLog) -> None:
    for sap in range(len(lead.is_measured)):
        lead.is_measured[sap] = False


@routine
def _note_lead(
    rules: PackedRules,
    play: Play,
    given: PackedTeams,
    games: GameBatch,
    teams: PackedTeams,
    champion: int,
    lead: ChampionLog,
) -> None:
    field_team(rules, play, given, teams, champion)
    begin(rules, play, games, 0)
    play_on(rules, play, 0, 0, lead.trace, lead.result[0])
    for routes in (lead.route, lead.coached):
        note_boards(rules, lead.trace, turns_played(lead.result[0]), routes, 0)
    note_decisions(rules, given, teams, champion, lead.route, 0)
    note_decisions(rules, given, teams, NONE, lead.coached, 0)
    _forget_distances(lead)


@inline
def _boards_followed(
    rules: PackedRules, learned: PackedTeams, team: int, lead: ChampionLog, learner: int
) -> float:
    """The first board on which one agent decides otherwise than the champion's, or ENDLESS."""
    agent, pool, blocks = (
        lead.route.learners[learner],
        learned.pool,
        blocks_of(lead.route, 0, learner),
    )
    saps = learned.lists[team, agent, : learned.counts[team, agent]]
    for sap in saps:
        if not lead.is_measured[sap]:
            lead.is_measured[sap] = True
            for index in range(blocks):
                distances = distances_to(
                    rules, agent, lead.route.boards[0, learner, index], pool, sap
                )
                store(lead.distances[sap], index * LANES, distances)
    for index in range(blocks):
        coached = lead.coached.boards[0, learner, index]
        best, actions = load(coached, RANK_ROW * LANES), load(coached, ACTION_ROW * LANES)
        for sap in saps:
            distance = load(lead.distances[sap], index * LANES)
            actions, best = (
                where_less(distance, best, spread(pool.saps[sap].order), actions),
                smaller(distance, best),
            )
        change = magnitude(actions - load(lead.route.boards[0, learner, index], ACTION_ROW * LANES))
        lane: float = least(where_less(spread(0.0), change, load(PLACES, 0), spread(ENDLESS)))
        if lane < LANES:
            return index * LANES + lane
    return ENDLESS if lead.route.counts[0, learner] != NONE else 0.0


@inline
def _score(
    rules: PackedRules,
    play: Play,
    given: PackedTeams,
    children: GenerationArrays,
    child: int,
    lead: ChampionLog,
) -> None:
    followed = ENDLESS
    for learner in range(len(lead.route.learners)):
        followed = min(followed, _boards_followed(rules, children.teams, child, lead, learner))
    if followed == ENDLESS:
        children.results[child, 0] = lead.result[0]
        return
    turn, trace = int(followed), lead.trace  # an agent decides at most once a turn
    field_team(rules, play, given, children.teams, child)
    for agent in range(len(play.poses)):
        play.poses[agent], play.status[agent] = trace.poses[turn, agent], trace.status[turn, agent]
    for agent in range(trace.minds.shape[1]):
        play.minds[agent] = trace.minds[turn, agent]
    play_on(rules, play, turn, trace.fitness[turn], play.no_trace, children.results[child, 0])


@kernel
def evolve(
    rules: PackedRules,
    play: Play,
    given: PackedTeams,
    games: GameBatch,
    parents: GenerationArrays,
    children: GenerationArrays,
    breeding: BreedingContext,
    lead: ChampionLog,
    first: int,
    last: int,
    until_success: bool,
) -> int:
    """Breeds generations `first` to `last` into the two by turns, and returns the last one bred whole."""
    for generation in range(first, last + 1):
        if generation == first or breeding.kept[CHAMPION] != CHAMPION:
            _note_lead(rules, play, given, games, parents.teams, breeding.kept[CHAMPION], lead)
        if beget(rules, play, parents.teams, children.teams, breeding, generation):
            _forget_distances(lead)
        for child in range(len(children.results)):
            if child < len(breeding.kept):
                children.results[child, 0] = parents.results[breeding.kept[child], 0]
            elif not play.is_stopped[0]:
                _score(rules, play, given, children, child, lead)
        if play.is_stopped[0]:
            return generation - 1
        rank(children.results, breeding)
        if until_success and children.results[breeding.kept[CHAMPION], 0].caught:
            return generation
        parents, children = children, parents
    return last
