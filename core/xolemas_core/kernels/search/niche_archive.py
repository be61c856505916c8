"""The guided search for games without chance.

An archive keeps the best team for each way that a game can go. With several agents those ways are
so many that a rare one is lost among them. So a search that is stuck also keeps the best team for
each cell that any one agent ends on.
"""

from typing import NamedTuple

from xolemas_core.kernels.arrays import Array, PackedRules, PackedTeams
from xolemas_core.kernels.codes import NONE, PREY
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.random_numbers import below
from xolemas_core.kernels.rules.game import turns_played
from xolemas_core.kernels.search.mutations import MOST_NEW_SAPS, append_turn, mutate, remove
from xolemas_core.kernels.search.scoring import (
    SearchContext,
    copy_team,
    is_lost,
    learned_decider,
    load_candidate,
    play_and_cost,
    price_of_missing,
    size_cost,
    size_of,
)

CHILD, CHAMPION, FIRST_NICHE = range(3)
"""The rows of an archive."""

JOINT_NICHES, SINGLE_NICHES = 1024, 509
"""For the endings of all agents together, and after them for those of one agent."""

_RIVALS = 18
_MOST_PINS = 8
_SPARRING_WEIGHT = 2
"""Hunters that can win only one of their two games should win that against the prey that flee."""

SAPS_A_CHILD = 2 * (MOST_NEW_SAPS + _MOST_PINS)
"""The most that one child takes from the pool."""


class NicheArchive(NamedTuple):
    """The best team for each way that a game can go, with the champion and the present child."""

    teams: PackedTeams
    niches: Array  # NICHE[row]
    results: Array  # RESULT[row, game]
    filled: Array  # int64[]: the rows of the niches in use; `SearchContext.tally` counts them
    has_fired: Array  # bool[agent, place]: scratch
    script: Array  # uint32[turn, agent]: scratch for orders
    single_endings: Array  # int64[mover]: scratch
    missed: Array  # int32[given SAP]: scratch


@inline
def _ending(rules: PackedRules, context: SearchContext) -> int:
    """Return a hash of where the last game went, and of what coaching it played.

    It goes by the last board or, for a win, the middle one.
    """
    turn = turns_played(context.result[0]) // (1 if is_lost(context, context.result, 0) else 2)
    key, grain = int(context.result[0].winner), max(len(rules.movers) - 1, 1)
    for agent in rules.movers:
        pose = context.trace.poses[turn, agent]
        key = (key * 8191 + pose.x // grain) * 8191 + pose.y // grain
    if rules.watches_prey:
        key = key * 8191 + context.work.collected[0].count
    for adherence in context.adherences:
        key = key * 5 + adherence.missed
    for share in context.walked:
        key = key * 5 + int(4 * share)
    return key


@inline
def _note_single_endings(rules: PackedRules, context: SearchContext, archive: NicheArchive) -> None:
    """A prey's cell counts exactly, since getting it to move is what is hard."""
    for index in range(len(rules.movers)):
        agent = rules.movers[index]
        pose = context.trace.poses[turns_played(context.result[0]), agent]
        grain = 1 if rules.agents[agent].role == PREY else 3
        key = (index * 8191 + pose.x // grain) * 8191 + pose.y // grain
        archive.single_endings[index] = (key + 1) * 0x2545F4914F6CDD1D


@inline
def _missed_twice(context: SearchContext, archive: NicheArchive, game: int) -> float:
    """Return the refund for coached SAPs that an earlier game has paid for missing.

    A SAP is drawn for one of the games, so only the game that comes nearest to it pays.
    """
    refund = 0.0
    for agent in context.learners:
        for place in range(context.given.counts[0, agent]):
            sap = context.given.lists[0, agent, place]
            if context.given.pool.saps[sap].agent != agent:
                continue
            if game == 0:
                archive.missed[sap] = context.adherences[sap].missed
            elif context.games.drill[game] != NONE:
                refund += max(
                    archive.missed[sap], context.adherences[sap].missed
                ) * price_of_missing(context, sap)
                archive.missed[sap] = min(archive.missed[sap], context.adherences[sap].missed)
    return refund


@routine
def _judge(rules: PackedRules, context: SearchContext, archive: NicheArchive, row: int) -> None:
    """Play a team's games. Note its cost, the SAPs that fired, and how its last loss ended."""
    niche, teams = archive.niches[row], archive.teams
    niche.cost = 0.0
    for agent in context.learners:
        for place in range(teams.counts[row, agent]):
            archive.has_fired[agent, place] = False
    load_candidate(rules, context, teams, row)
    for game in range(len(context.games.seeds)):
        niche.cost += play_and_cost(rules, context, game) * (
            _SPARRING_WEIGHT if context.games.is_sparring[game] else 1
        )
        niche.cost -= _missed_twice(context, archive, game)
        if game == 0 or is_lost(context, context.result, 0):
            niche.ending = (game + 1 + 2 * _ending(rules, context)) * 0x2545F4914F6CDD1D
            niche.game = game
            _note_single_endings(rules, context, archive)
        archive.results[row, game] = context.result[0]
        for agent in context.learners:
            for turn in range(turns_played(context.result[0])):
                place = learned_decider(context, turn, agent)
                if place != NONE:
                    archive.has_fired[rules.agents[agent].playbook, place] = True


@inline
def _drop_idle(context: SearchContext, archive: NicheArchive) -> None:
    for agent in context.learners:
        for place in range(archive.teams.counts[CHILD, agent] - 1, -1, -1):
            if not archive.has_fired[agent, place]:
                remove(archive.teams, CHILD, agent, place)


@inline
def _rarest_single(archive: NicheArchive) -> int:
    """The niche of one agent's ending that has been tried least, or else the champion."""
    rarest, fewest = CHAMPION, 2**62
    for row in range(FIRST_NICHE + JOINT_NICHES, len(archive.niches)):
        if archive.niches[row].is_filled and archive.niches[row].tries < fewest:
            rarest, fewest = row, archive.niches[row].tries
    return rarest


@inline
def _pick_parent(context: SearchContext, archive: NicheArchive, is_stuck: bool) -> int:
    """The champion, a good team, or the one whose ending has been tried least."""
    count, niches = context.tally[0].filled, archive.niches
    # With many agents the endings outnumber the niches, and a rare one says little.
    kind = below(context.chance, 5 if 4 * count < 3 * JOINT_NICHES else 3)
    if is_stuck and below(context.chance, 4):
        return _rarest_single(archive)
    if kind == 0 or count == 0:
        return CHAMPION
    winner = archive.filled[below(context.chance, count)]
    for _ in range(_RIVALS if kind == 1 else 0):
        rival = archive.filled[below(context.chance, count)]
        winner = rival if niches[rival].cost < niches[winner].cost else winner
    for rival in archive.filled[: count if kind > 1 else 0]:
        winner = rival if niches[rival].tries < niches[winner].tries else winner
    return int(winner)


@inline
def _pin_first_slip(
    rules: PackedRules, context: SearchContext, archive: NicheArchive, until: int
) -> bool:
    """Give the child its parent's move where it first leaves those moves too early."""
    for turn in range(min(until, turns_played(context.result[0]))):
        for agent in context.learners:
            if context.trace.status[turn + 1, agent].order != archive.script[turn, agent]:
                append_turn(
                    rules, context, archive.teams, CHILD, agent, turn, archive.script[turn, agent]
                )
                return True
    return False


@inline
def _vary(rules: PackedRules, context: SearchContext, archive: NicheArchive, game: int) -> None:
    """Mutate the child in one game.

    A SAP also decides on boards met earlier, so half the mutations are kept from changing the way
    there.
    """
    load_candidate(rules, context, archive.teams, CHILD)
    play_and_cost(rules, context, game)
    for turn in range(turns_played(context.result[0])):
        for agent in context.learners:
            archive.script[turn, agent] = context.trace.status[turn + 1, agent].order
    until, _ = mutate(rules, context, archive.teams, CHILD, NONE)
    for _ in range(_MOST_PINS * below(context.chance, 2)):
        load_candidate(rules, context, archive.teams, CHILD)
        play_and_cost(rules, context, game)
        if not _pin_first_slip(rules, context, archive, until):
            break


@routine
def _offer(context: SearchContext, archive: NicheArchive, row: int) -> bool:
    """The child takes a row if it is no worse. Ties let the search drift."""
    niche, child = archive.niches[row], archive.niches[CHILD]
    if niche.is_filled and child.cost > niche.cost:
        return False
    if not niche.is_filled and row != CHAMPION:
        archive.filled[context.tally[0].filled] = row
        context.tally[0].filled += 1
    niche.cost, niche.game, niche.is_filled = child.cost, child.game, True
    copy_team(context, archive.teams, CHILD, row)
    for game in range(len(context.games.seeds)):
        archive.results[row, game] = archive.results[CHILD, game]
    return True


@inline
def _file(context: SearchContext, archive: NicheArchive, niche: int) -> bool:
    """Offer the child to a niche. To end there counts as a try, so common endings get fewer."""
    row = FIRST_NICHE + niche
    archive.niches[row].tries += archive.niches[row].is_filled
    return _offer(context, archive, row)


@kernel
def explore(
    rules: PackedRules,
    context: SearchContext,
    archive: NicheArchive,
    rows: Array,
    children: int,
    is_stuck: bool,
) -> None:
    """Judges the rows listed again, then breeds so many children and files them."""
    teams, tally = archive.teams, context.tally[0]
    for row in rows:
        _judge(rules, context, archive, row)
        archive.niches[row].cost += size_cost(context, size_of(context, teams, row))
    for _ in range(children):
        if context.work.is_stopped[0]:
            return
        parent, used = _pick_parent(context, archive, is_stuck), tally.used
        archive.niches[parent].tries += 1
        copy_team(context, teams, parent, CHILD)
        for _ in range(1 + (below(context.chance, 3) == 0)):
            _vary(rules, context, archive, archive.niches[parent].game)
        _judge(rules, context, archive, CHILD)
        _drop_idle(context, archive)
        archive.niches[CHILD].cost += size_cost(context, size_of(context, teams, CHILD))
        is_kept = _file(context, archive, (archive.niches[CHILD].ending >> 33) % JOINT_NICHES)
        for ending in archive.single_endings[: len(rules.movers) * is_stuck]:
            is_kept |= _file(context, archive, JOINT_NICHES + (ending >> 33) % SINGLE_NICHES)
        if not is_kept | _offer(context, archive, CHAMPION):
            tally.used = used
