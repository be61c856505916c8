"""Turns doubles into the tables in which the kernels look for cases."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from xolemas_core.kernels import records
from xolemas_core.kernels.arrays import Array, DoubleTables
from xolemas_core.kernels.codes import ACTION_COUNT, ACTIONS, CUE_COUNT, CUES, KEY_FACTOR, KEY_PRIME
from xolemas_core.model import Double
from xolemas_core.model.cues import Cue, CueSet

_THOUSANDTHS = 1000
_HABITUAL = 0.05
"""If a player lost more than this share of the moves, the double walks into walls as well."""


def cases_of(double: Double) -> tuple[Array, Array, Array]:
    """Return each edge's cues, the code of its action, and how often it was shown.

    The cues are those of its node, as int64[edge, cue].
    """
    codes = {action: code for code, action in enumerate(ACTIONS)}
    rows = np.array(
        [(edge.source, codes[edge.action], edge.shown) for edge in double.edges], np.int64
    ).reshape(-1, 3)
    cues = np.array([node.cues for node in double.nodes], np.int64).reshape(-1, CUE_COUNT)
    return cues[rows[:, 0]], rows[:, 1], rows[:, 2]


def pack_graphs(doubles: Sequence[Double]) -> DoubleTables:
    """Return the tables of some doubles.

    Shorter tables are padded with what nothing matches.
    """
    packed = [_pack(double) for double in doubles] or [_pack(Double(""))]
    tables = []
    for name, same in zip(DoubleTables._fields, zip(*packed, strict=True), strict=True):
        table = np.zeros((len(same), *np.max([one.shape for one in same], axis=0)), same[0].dtype)
        if name == "keys":
            table[:] = KEY_PRIME
        for padded, one in zip(table, same, strict=True):
            padded[tuple(map(slice, one.shape))] = one
        tables.append(table)
    return DoubleTables(*tables)


def set_weights(graphs: DoubleTables, double: int, weights: Array) -> None:
    """Give one double's edges new weights, float[edge], in place."""
    graphs.edges["weight"][double, : len(weights)] = np.ceil(np.round(weights * _THOUSANDTHS, 3))
    graphs.sums[double, 1:] = graphs.edges["weight"][double, graphs.cases[double]].cumsum()


def _least_weight(view: CueSet) -> int:
    """Return the weight from which a view is trusted.

    Cases count by their weight, rounded. So a move that has lost most of its weight gives way to a
    coarser view.
    """
    return view.least * _THOUSANDTHS - _THOUSANDTHS // 2 if view.cues else 1


@lru_cache(maxsize=4)
def _pack(double: Double) -> DoubleTables:
    """One double's tables, without their first axis."""
    (cues, actions, shown), views = cases_of(double), double.views
    keys = np.empty((len(actions), len(views)), np.int64)
    for index, view in enumerate(views):
        keys[:, index] = index + 1
        for cue in sorted(map(CUES.index, view.cues)):
            keys[:, index] = (keys[:, index] * KEY_FACTOR + cues[:, cue]) % KEY_PRIME
    known, buckets = np.unique(keys, return_inverse=True)
    buckets = buckets.reshape(keys.shape)
    ranks = (buckets * ACTION_COUNT + actions[:, None]).ravel()
    order = ranks.argsort(kind="stable")
    starts = ranks[order].searchsorted(
        np.arange(len(known))[:, None] * ACTION_COUNT + np.arange(ACTION_COUNT + 1)
    )

    edges = np.zeros(len(actions), records.EDGE)
    sources = np.array([edge.source for edge in double.edges], np.int64)
    targets = np.array(
        [-1 if edge.target is None else edge.target for edge in double.edges], np.int64
    )
    edges["action"], edges["onward"] = actions, sources.searchsorted(targets)
    edges["sequels"] = sources.searchsorted(targets, side="right") - edges["onward"]
    bumps = shown[cues[:, CUES.index(Cue.OPEN)] >> actions & 1 == 0].sum() > _HABITUAL * shown.sum()
    levels = [
        (
            sum(1 << CUES.index(cue) for cue in view.cues),
            _least_weight(view),
            view.turns,
            bumps or Cue.BOARD in view.cues,
        )
        for view in views
    ]
    graphs = DoubleTables(
        levels=np.array(levels, records.LEVEL),
        keys=known,
        starts=starts.astype(np.int32),
        cases=(order // len(views)).astype(np.int32),
        sums=np.zeros(len(order) + 1, np.int64),
        edges=edges,
        buckets=buckets.astype(np.int32),
    )
    set_weights(
        DoubleTables(*(table[None] for table in graphs)),
        0,
        np.array([edge.weight for edge in double.edges]),
    )
    return graphs
