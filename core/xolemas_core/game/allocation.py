"""Allocates what kernels write to."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from xolemas_core.kernels import codes, records
from xolemas_core.kernels.arrays import (
    Array,
    BoardBatch,
    DecisionLog,
    EscapeSearch,
    GameBatch,
    PackedRules,
    Trace,
    Workspace,
)
from xolemas_core.kernels.codes import NONE
from xolemas_core.kernels.decide.prey_brains import DEEPEST, MOST_ESCAPES
from xolemas_core.kernels.decide.searching import FARTHEST_LOOK, MOST_CLUES
from xolemas_core.kernels.jit.simd import LANES
from xolemas_core.kernels.search.decision_log import FEATURE_ROW
from xolemas_core.kernels.state import ITEM_WORDS, MIND_WORDS
from xolemas_core.kernels.world.board import NEAREST_SLOTS
from xolemas_core.kernels.world.planning import MOST_PLANNED

_CACHE_LINE = 128
_PATH_CACHE_BYTES = 64 * 2**20
_DECISION_LOG_BYTES = 48 * 2**20
_SAVED_STATE_BYTES = 32 * 2**20
_SEARCHED_STATES = 2**20
_REMEMBERED_STATES = 1024
_MOST_SPOTS_WITH_LINES = 1024
_KEPT_VIEWS = 16381
"""A prime, so that the keys of views spread evenly."""


def unshared(shape: int | tuple[int, ...], dtype: DTypeLike = np.float64) -> Array:
    """Return zeros on cache lines of their own.

    Two threads that write to one line slow each other down by half.
    """
    count = math.prod(shape) if isinstance(shape, tuple) else shape
    if not count:
        return np.zeros(shape, dtype)
    memory = np.zeros(count * np.dtype(dtype).itemsize + 3 * _CACHE_LINE, np.uint8)
    return np.ndarray(shape, dtype, memory, offset=_CACHE_LINE - memory.ctypes.data % _CACHE_LINE)


def new_workspace(rules: PackedRules, longest_list: int) -> Workspace:
    """Allocate what one thread needs to play games with lists of up to so many SAPs."""
    agents, features = rules.features.shape
    blocks = longest_list // LANES + 1
    cells = rules.ground[0].size if rules.finds_paths else 1
    keys = cells * (int(rules.bodies["walker"].max()) + 1)
    fields = min(keys, max(_PATH_CACHE_BYTES // (4 * cells), 2 * agents + len(rules.search_points)))
    states = cells * (4 if (rules.agents["can_turn"] & ~rules.agents["is_small"]).any() else 1)
    states *= 1 if rules.agents["reverses"].all() else 9
    items = len(rules.objectives.items)
    words = len(rules.movers) * (1 + MIND_WORDS * rules.has_minds) + ITEM_WORDS * bool(items)
    views = _KEPT_VIEWS * rules.has_search_maps
    spots = rules.distance_index.spot_count
    spots *= spots <= _MOST_SPOTS_WITH_LINES
    neighbours, neighbour_counts = _all_neighbours(rules)
    state = _new_game_state(rules, cells)
    return Workspace(
        **state,
        before=unshared(agents, records.POSE),
        board=unshared(1, records.BOARD),
        ways=unshared(agents, np.int64),
        spots=unshared(agents, np.int64),
        rows=unshared(agents, np.int64),
        neighbours=neighbours,
        neighbour_counts=neighbour_counts,
        approaches=unshared(agents, records.APPROACH),
        nearest=unshared(NEAREST_SLOTS * rules.finds_paths, records.NEAREST),
        cornered=unshared(agents, np.uint32),
        no_trace=new_trace(rules, 0),
        is_stopped=unshared(1, bool),
        script=np.zeros((0, agents), np.int8),
        steering=no_steering(1),
        moves=unshared(rules.turns, np.int8),
        moves_made=unshared(1, np.int64),
        escape_search=_new_escape_search(rules, len(state["state"]), words),
        counts=unshared(agents, np.int32),
        table=unshared((agents, blocks, (features + 1) * LANES)),
        readings=unshared((agents, blocks, codes.SLOT_COUNT * LANES), np.int16),
        is_flawed=unshared(agents, bool),
        orders=unshared((agents, blocks * LANES), np.uint32),
        seen=unshared(features),
        weights=unshared(features),
        history=unshared((rules.turns, words), np.int64),
        totals=unshared(rules.turns, np.int64),
        visits=unshared(_REMEMBERED_STATES, np.int64),
        lines=unshared((spots, spots), np.uint8),
        fields=unshared((fields, cells), np.int32),
        field_keys=np.full(fields, NONE, np.int64),
        field_slots=unshared(keys, np.int32),
        fields_made=unshared(1, np.int64),
        queue=unshared(cells, np.uint32),
        ground_visits=unshared(states, records.VISIT),
        stamps=unshared(1, np.int64),
        frontier=unshared(
            max(cells, codes.ACTION_COUNT * min(states, MOST_PLANNED)), records.QUEUED
        ),
        view_keys=unshared(views, np.int64),
        views=unshared((views, 2 * FARTHEST_LOOK + 1), np.int64),
        imagined=unshared(agents, records.IMAGINED),
        obstacles=unshared(agents, np.uint32),
        threats=unshared(len(rules.hunters), records.THREAT),
        escapes=unshared(MOST_ESCAPES + codes.ACTION_COUNT, records.ESCAPE),
        is_reached=unshared((2 * DEEPEST + 1, 2 * DEEPEST + 1), bool),
        options=unshared(codes.ACTION_COUNT),
        cues=unshared(codes.CUE_COUNT, np.int64),
    )


def _all_neighbours(rules: PackedRules) -> tuple[Array, Array]:
    """Return lists of neighbours in which each mover has all the others, and their lengths."""
    agents, movers = len(rules.agents), rules.movers
    lists, counts = unshared((agents, len(movers)), np.uint32), unshared(agents, np.int64)
    for agent in movers:
        lists[agent, :-1], counts[agent] = movers[movers != agent], len(movers) - 1
    return lists, counts


def _new_game_state(rules: PackedRules, cells: int) -> dict[str, Any]:
    """Return the arrays that hold a game's state, and as `state` the one block that they lie in."""
    agents = len(rules.agents)
    layout = np.dtype(
        [
            ("poses", records.POSE, (agents,)),
            ("status", records.STATUS, (agents,)),
            ("minds", records.MIND, (agents,)),
            ("chance", np.uint64, (1,)),
            ("taken_at", np.int32, (len(rules.objectives.items),)),
            ("collected", records.COLLECTED, (1,)),
            ("clock", np.int64, (2,)),
            ("seen_at", np.int64, (2, cells * rules.has_search_maps)),
            ("clues", np.int32, (agents, MOST_CLUES * rules.has_search_maps)),
        ],
        align=True,
    )
    block = unshared(1, layout)
    block["taken_at"] = codes.NEVER_TAKEN
    return {"state": block.view(np.uint8), **{name: block[name][0] for name in layout.names or ()}}


def _new_escape_search(rules: PackedRules, state_bytes: int, words: int) -> EscapeSearch:
    turns = (rules.turns + 1) * rules.searches_escapes
    rows = min(turns, max(_SAVED_STATE_BYTES // state_bytes, 2))
    return EscapeSearch(
        line=unshared(turns, records.SEARCH_STEP),
        met=unshared(_SEARCHED_STATES * rules.searches_escapes, records.SEARCHED_STATE),
        salt=unshared(1, np.int64),
        best_moves=unshared(turns, np.int8),
        states=unshared((rows, state_bytes), np.uint8),
        state_turns=unshared(rows, np.int32),
        words=unshared(words, np.int64),
    )


def no_steering(count: int) -> Array:
    """Return STEERING[game] for games in which all prey are left to their own brains."""
    steering = unshared(count, records.STEERING)
    steering["stand_in"] = steering["agent"] = steering["lap"] = NONE
    return steering


def new_games(starts: Array) -> GameBatch:
    """Return ordinary games on the starts POSE[game, agent]."""
    count = len(starts)
    return GameBatch(
        starts=starts,
        seeds=np.zeros(count, np.uint64),
        is_sparring=np.zeros(count, bool),
        drill=np.full(count, NONE, np.int32),
        steering=no_steering(count),
        moves=np.zeros((count, 0), np.int8),
    )


def new_boards(poses: Array, minds: Array) -> BoardBatch:
    """Return a batch of boards on which all agents are free, and nothing is decided yet."""
    count = len(poses)
    return BoardBatch(
        poses,
        np.ones(poses.shape, bool),
        minds,
        np.full(count, NONE, np.int32),
        np.zeros(count, np.uint8),
        np.zeros(count, np.uint32),
    )


def joined(*parts: GameBatch) -> GameBatch:
    """Return the games of several batches as one."""
    longest = max(part.moves.shape[1] for part in parts)
    parts = tuple(
        part._replace(moves=np.pad(part.moves, ((0, 0), (0, longest - part.moves.shape[1]))))
        for part in parts
    )
    return GameBatch(
        *(np.concatenate(same, dtype=same[0].dtype) for same in zip(*parts, strict=True))
    )


def new_trace(rules: PackedRules, length: int, is_whole: bool = False) -> Trace:
    """Allocate room to record so many boards of a game."""
    shape = length, len(rules.agents)
    minds = unshared((length, len(rules.agents) * rules.has_minds), records.MIND)
    return Trace(
        unshared(shape, records.POSE),
        unshared(shape, records.STATUS),
        minds,
        unshared(length, np.int64),
        is_whole,
    )


def new_decision_log(rules: PackedRules, learners: Array, games: int, turns: int) -> DecisionLog:
    """Allocate a log for some games.

    Games too long for the memory set aside are not logged, and so are always played.
    """
    block = (FEATURE_ROW + rules.features.shape[1]) * LANES
    blocks = min(turns // LANES + 1, _DECISION_LOG_BYTES // (8 * block * games * len(learners)))
    return DecisionLog(
        unshared((games, len(learners), blocks, block)),
        unshared((games, len(learners)), np.int32),
        learners,
    )
