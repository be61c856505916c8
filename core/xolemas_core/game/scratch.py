"""Allocates what kernels write to."""

import numpy as np

from xolemas_core.kernels import arrays
from xolemas_core.kernels.arrays import NONE, Array, Play, Routes, Rules, Trace
from xolemas_core.kernels.lanes import LANES
from xolemas_core.kernels.routes import FEATURE_ROW

_PATH_CACHE_BYTES = 64 * 2**20
_ROUTE_BYTES = 48 * 2**20
_REMEMBERED_STATES = 1024


def new_play(rules: Rules, longest_list: int) -> Play:
    agents, features = rules.features.shape
    blocks = longest_list // LANES + 1
    finds_paths = rules.measures_paths or np.isin(rules.agents["brain"], (arrays.FLEE_PATH, arrays.CHASE_PATH)).any()
    cells = rules.ground[0].size if finds_paths else 1
    fields = min(cells * (int(rules.bodies["walker"].max()) + 1), max(_PATH_CACHE_BYTES // (4 * cells), agents))
    return Play(
        poses=np.zeros(agents, arrays.POSE),
        status=np.zeros(agents, arrays.STATUS),
        chance=np.zeros(1, np.uint64),
        cornered=np.zeros(agents, np.uint32),
        no_trace=new_trace(rules, 0),
        counts=np.zeros(agents, np.int32),
        table=np.zeros((agents, blocks, (features + 1) * LANES)),
        actions=np.zeros((agents, blocks * LANES), np.uint8),
        seen=np.zeros(features),
        weights=np.zeros(features),
        history=np.zeros((rules.turns, len(rules.movers)), np.int64),
        totals=np.zeros(rules.turns, np.int64),
        visits=np.zeros(_REMEMBERED_STATES, np.uint32),
        fields=np.zeros((fields, cells), np.int32),
        field_keys=np.full(fields, NONE, np.int64),
        queue=np.zeros(cells, np.uint32),
        options=np.zeros(arrays.ACTION_COUNT),
    )


def new_trace(rules: Rules, length: int, is_whole: bool = False) -> Trace:
    shape = length, len(rules.agents)
    return Trace(np.zeros(shape, arrays.POSE), np.zeros(shape, arrays.STATUS), np.zeros(length, np.int64), is_whole)


def new_routes(rules: Rules, learners: Array, games: int, turns: int) -> Routes:
    """Games too long for the memory set aside are not noted, and so are always played."""
    block = (FEATURE_ROW + rules.features.shape[1]) * LANES
    blocks = min(turns // LANES + 1, _ROUTE_BYTES // (8 * block * games * len(learners)))
    return Routes(np.zeros((games, len(learners), blocks, block)), np.zeros((games, len(learners)), np.int32), learners)
