"""The paper's learner without chance, many generations at a time.

Most children play as the champion does, throughout or up to some turn. Only what comes after that
is played.
"""

from typing import NamedTuple

from xolemas_core.kernels.arrays import (
    Array,
    DecisionLog,
    GameBatch,
    PackedRules,
    PackedTeams,
    Trace,
    Workspace,
)
from xolemas_core.kernels.codes import ENDLESS, HUNTERS_WON, NONE
from xolemas_core.kernels.decide.matching import PLACES, load_team
from xolemas_core.kernels.decide.ranking import challenge
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.jit.simd import (
    LANES,
    least,
    load,
    magnitude,
    spread,
    store,
    where_less,
)
from xolemas_core.kernels.rules.game import begin, play_on, turns_played
from xolemas_core.kernels.search.breeding import CHAMPION, BreedingContext, breed_children, rank
from xolemas_core.kernels.search.decision_log import (
    ACTION_ROW,
    RANK_ROW,
    blocks_of,
    note_boards,
    note_decisions,
    ranks_of,
)


class BestTeamLog(NamedTuple):
    """The champion's game and decisions, and the ranks of SAPs on its boards.

    A population shares most of its SAPs, so each is ranked just once.
    """

    trace: Trace
    result: Array  # RESULT[1]
    decisions: DecisionLog  # with the champion's decisions
    coached: DecisionLog  # the same boards, with the decisions of the coaching alone
    ranks: Array  # float64[sap, board]
    is_ranked: Array  # bool[sap]


class GenerationArrays(NamedTuple):
    """The teams of one generation, and the result of each."""

    teams: PackedTeams
    results: Array  # RESULT[team, 1]


@inline
def _forget_ranks(champion_log: BestTeamLog) -> None:
    for sap in range(len(champion_log.is_ranked)):
        champion_log.is_ranked[sap] = False


@routine
def _note_champion(
    rules: PackedRules,
    work: Workspace,
    given: PackedTeams,
    games: GameBatch,
    teams: PackedTeams,
    champion: int,
    champion_log: BestTeamLog,
) -> None:
    load_team(rules, work, given, teams, champion)
    begin(rules, work, games, 0)
    play_on(rules, work, 0, rules.turns, 0, champion_log.trace, champion_log.result[0])
    for log in (champion_log.decisions, champion_log.coached):
        note_boards(rules, champion_log.trace, turns_played(champion_log.result[0]), log, 0)
    note_decisions(rules, given, teams, champion, champion_log.decisions, 0)
    note_decisions(rules, given, teams, NONE, champion_log.coached, 0)
    _forget_ranks(champion_log)


@inline
def _boards_followed(
    rules: PackedRules, learned: PackedTeams, team: int, champion_log: BestTeamLog, learner: int
) -> float:
    """The first board on which one agent decides otherwise than the champion's, or ENDLESS."""
    agent = champion_log.decisions.learners[learner]
    pool = learned.pool
    blocks = blocks_of(champion_log.decisions, 0, learner)
    saps = learned.lists[team, agent, : learned.counts[team, agent]]
    for sap in saps:
        if not champion_log.is_ranked[sap]:
            champion_log.is_ranked[sap] = True
            for index in range(blocks):
                ranks = ranks_of(
                    rules, agent, champion_log.decisions.boards[0, learner, index], pool, sap
                )
                store(champion_log.ranks[sap], index * LANES, ranks)
    for index in range(blocks):
        coached = champion_log.coached.boards[0, learner, index]
        best, actions = load(coached, RANK_ROW * LANES), load(coached, ACTION_ROW * LANES)
        for sap in saps:
            ranks = load(champion_log.ranks[sap], index * LANES)
            best, actions = challenge(best, actions, ranks, spread(pool.saps[sap].order))
        change = magnitude(
            actions - load(champion_log.decisions.boards[0, learner, index], ACTION_ROW * LANES)
        )
        lane: float = least(where_less(spread(0.0), change, load(PLACES, 0), spread(ENDLESS)))
        if lane < LANES:
            return index * LANES + lane
    return ENDLESS if champion_log.decisions.counts[0, learner] != NONE else 0.0


@inline
def _score(
    rules: PackedRules,
    work: Workspace,
    given: PackedTeams,
    games: GameBatch,
    children: GenerationArrays,
    child: int,
    champion_log: BestTeamLog,
) -> None:
    followed = ENDLESS
    for learner in range(len(champion_log.decisions.learners)):
        followed = min(
            followed, _boards_followed(rules, children.teams, child, champion_log, learner)
        )
    if followed == ENDLESS:
        children.results[child, 0] = champion_log.result[0]
        return
    turn, trace = int(followed), champion_log.trace  # an agent decides at most once a turn
    load_team(rules, work, given, children.teams, child)
    if rules.has_search_maps or rules.watches_prey or rules.has_objectives:
        # A trace holds neither search maps, nor items, nor the progress so far.
        begin(rules, work, games, 0)
        play_on(rules, work, 0, rules.turns, 0, work.no_trace, children.results[child, 0])
        return
    for agent in range(len(work.poses)):
        work.poses[agent], work.status[agent] = trace.poses[turn, agent], trace.status[turn, agent]
    for agent in range(trace.minds.shape[1]):
        work.minds[agent] = trace.minds[turn, agent]
    play_on(
        rules,
        work,
        turn,
        rules.turns,
        trace.fitness[turn],
        work.no_trace,
        children.results[child, 0],
    )


@kernel
def evolve(
    rules: PackedRules,
    work: Workspace,
    given: PackedTeams,
    games: GameBatch,
    parents: GenerationArrays,
    children: GenerationArrays,
    breeding: BreedingContext,
    champion_log: BestTeamLog,
    first: int,
    last: int,
    until_success: bool,
) -> int:
    """Breed the generations `first` to `last`, and return the last one bred whole.

    `parents` and `children` change places after each.
    """
    for generation in range(first, last + 1):
        if generation == first or breeding.kept[CHAMPION] != CHAMPION:
            _note_champion(
                rules, work, given, games, parents.teams, breeding.kept[CHAMPION], champion_log
            )
        if breed_children(rules, work, parents.teams, children.teams, breeding, generation):
            _forget_ranks(champion_log)
        for child in range(len(children.results)):
            if child < len(breeding.kept):
                children.results[child, 0] = parents.results[breeding.kept[child], 0]
            elif not work.is_stopped[0]:
                _score(rules, work, given, games, children, child, champion_log)
        if work.is_stopped[0]:
            return generation - 1
        rank(children.results, breeding)
        if until_success and children.results[breeding.kept[CHAMPION], 0].winner == HUNTERS_WON:
            return generation
        parents, children = children, parents
    return last
