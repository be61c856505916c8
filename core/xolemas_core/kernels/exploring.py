"""The guided search for games without chance: an archive that keeps the best team for each way a game can go."""

from typing import NamedTuple

from xolemas_core.kernels.arrays import NONE, Array, Rules, Teams
from xolemas_core.kernels.chance import below
from xolemas_core.kernels.compiler import inline, kernel, routine
from xolemas_core.kernels.game import turns_played
from xolemas_core.kernels.trial import (
    Bench,
    copy_team,
    field,
    is_lost,
    learned_decider,
    price_of_missing,
    size_of,
    trial,
)
from xolemas_core.kernels.variation import MOST_NEW_SAPS, append_turn, mutate, remove

CHILD, CHAMPION, FIRST_NICHE = range(3)
"""The rows of an archive."""

_RIVALS = 18
_MOST_PINS = 8
_SPARRING_WEIGHT = 2
"""Hunters that can win only one of their two games should win that against the prey that flee."""

SAPS_A_CHILD = 2 * (MOST_NEW_SAPS + _MOST_PINS)
"""The most that one child takes from the pool."""


class Archive(NamedTuple):
    teams: Teams
    niches: Array  # NICHE[row]
    results: Array  # RESULT[row, game]
    filled: Array  # int64[]: the rows of the niches in use; `Bench.tally` counts them
    has_fired: Array  # bool[agent, place]: scratch
    script: Array  # uint8[turn, agent]: scratch
    missed: Array  # int32[given SAP]: scratch


@inline
def _ending(rules: Rules, bench: Bench) -> int:
    """A hash of where the game went: its last board or, for a win, its middle one; and what coaching it played."""
    turn = turns_played(bench.result[0]) // (1 if is_lost(bench, bench.result, 0) else 2)
    key, grain = int(bench.result[0].caught), max(len(rules.movers) - 1, 1)
    for agent in rules.movers:
        pose = bench.trace.poses[turn, agent]
        key = (key * 8191 + pose.x // grain) * 8191 + pose.y // grain
    for heed in bench.heeding:
        key = key * 5 + heed.missed
    for share in bench.walked:
        key = key * 5 + int(4 * share)
    return key


@inline
def _missed_twice(bench: Bench, archive: Archive, game: int) -> float:
    """A coached SAP is drawn for one of the games, so only the game that comes nearest to it pays for missing it."""
    refund = 0.0
    for agent in bench.learners:
        for place in range(bench.given.counts[0, agent]):
            sap = bench.given.lists[0, agent, place]
            if game == 0:
                archive.missed[sap] = bench.heeding[sap].missed
            elif bench.games.drill[game] != NONE:
                refund += max(archive.missed[sap], bench.heeding[sap].missed) * price_of_missing(bench, sap)
                archive.missed[sap] = min(archive.missed[sap], bench.heeding[sap].missed)
    return refund


@routine
def _judge(rules: Rules, bench: Bench, archive: Archive, row: int) -> None:
    """Plays a team's games, and notes its cost, the SAPs that fired, and the ending of the last game lost."""
    niche, teams = archive.niches[row], archive.teams
    niche.cost = 0.0
    for agent in bench.learners:
        for place in range(teams.counts[row, agent]):
            archive.has_fired[agent, place] = False
    field(rules, bench, teams, row)
    for game in range(len(bench.games.seeds)):
        niche.cost += trial(rules, bench, game) * (_SPARRING_WEIGHT if bench.games.is_sparring[game] else 1)
        niche.cost -= _missed_twice(bench, archive, game)
        if game == 0 or is_lost(bench, bench.result, 0):
            niche.ending, niche.game = (game + 1 + 2 * _ending(rules, bench)) * 0x2545F4914F6CDD1D, game
        archive.results[row, game] = bench.result[0]
        for agent in bench.learners:
            for turn in range(turns_played(bench.result[0])):
                place = learned_decider(bench, turn, agent)
                if place != NONE:
                    archive.has_fired[agent, place] = True


@inline
def _drop_idle(bench: Bench, archive: Archive) -> None:
    for agent in bench.learners:
        for place in range(archive.teams.counts[CHILD, agent] - 1, -1, -1):
            if not archive.has_fired[agent, place]:
                remove(archive.teams, CHILD, agent, place)


@inline
def _pick_parent(bench: Bench, archive: Archive) -> int:
    """The champion, a good team, or the one whose ending has been tried least."""
    count, niches = bench.tally[0].filled, archive.niches
    # With many agents the endings outnumber the niches, and a rare one says little.
    kind = below(bench.chance, 5 if 4 * count < 3 * len(archive.filled) else 3)
    if kind == 0 or count == 0:
        return CHAMPION
    winner = archive.filled[below(bench.chance, count)]
    for _ in range(_RIVALS if kind == 1 else 0):
        rival = archive.filled[below(bench.chance, count)]
        winner = rival if niches[rival].cost < niches[winner].cost else winner
    for rival in archive.filled[: count if kind > 1 else 0]:
        winner = rival if niches[rival].tries < niches[winner].tries else winner
    return int(winner)


@inline
def _pin_first_slip(rules: Rules, bench: Bench, archive: Archive, until: int) -> bool:
    """Where the child first leaves its parent's moves too early, it gets a SAP with the parent's move."""
    for turn in range(min(until, turns_played(bench.result[0]))):
        for agent in bench.learners:
            if bench.trace.status[turn + 1, agent].order != archive.script[turn, agent]:
                append_turn(rules, bench, archive.teams, CHILD, agent, turn, archive.script[turn, agent])
                return True
    return False


@inline
def _vary(rules: Rules, bench: Bench, archive: Archive, game: int) -> None:
    """A SAP also decides on boards met earlier, so half the mutations are kept from changing the way there."""
    field(rules, bench, archive.teams, CHILD)
    trial(rules, bench, game)
    for turn in range(turns_played(bench.result[0])):
        for agent in bench.learners:
            archive.script[turn, agent] = bench.trace.status[turn + 1, agent].order
    until = mutate(rules, bench, archive.teams, CHILD)
    for _ in range(_MOST_PINS * below(bench.chance, 2)):
        field(rules, bench, archive.teams, CHILD)
        trial(rules, bench, game)
        if not _pin_first_slip(rules, bench, archive, until):
            break


@routine
def _offer(bench: Bench, archive: Archive, row: int) -> bool:
    """The child takes a row if it is no worse. Ties let the search drift."""
    niche, child = archive.niches[row], archive.niches[CHILD]
    if niche.is_filled and child.cost > niche.cost:
        return False
    if not niche.is_filled and row != CHAMPION:
        archive.filled[bench.tally[0].filled] = row
        bench.tally[0].filled += 1
    niche.cost, niche.game, niche.is_filled = child.cost, child.game, True
    copy_team(bench, archive.teams, CHILD, row)
    for game in range(len(bench.games.seeds)):
        archive.results[row, game] = archive.results[CHILD, game]
    return True


@kernel
def explore(rules: Rules, bench: Bench, archive: Archive, rows: Array, children: int) -> None:
    """Judges the rows listed again, then breeds so many children and files them."""
    teams, tally = archive.teams, bench.tally[0]
    for row in rows:
        _judge(rules, bench, archive, row)
        archive.niches[row].cost += bench.prices.sap * size_of(bench, teams, row)
    for _ in range(children):
        if bench.play.is_stopped[0]:
            return
        parent, used = _pick_parent(bench, archive), tally.used
        archive.niches[parent].tries += 1
        copy_team(bench, teams, parent, CHILD)
        for _ in range(1 + (below(bench.chance, 3) == 0)):
            _vary(rules, bench, archive, archive.niches[parent].game)
        _judge(rules, bench, archive, CHILD)
        _drop_idle(bench, archive)
        archive.niches[CHILD].cost += bench.prices.sap * size_of(bench, teams, CHILD)
        home = FIRST_NICHE + (archive.niches[CHILD].ending >> 33) % len(archive.filled)
        archive.niches[home].tries += archive.niches[home].is_filled
        if not _offer(bench, archive, home) | _offer(bench, archive, CHAMPION):
            tally.used = used
