"""Finds what a player's moves depend on, and so the views in which its double looks for cases.

Aspects are added one by one, each time the one that best predicts every move from all the other
moves. Those that help are trusted from a single case. A few more follow, for where there are cases
enough to afford them.

With an objective, every view holds the way to the goal, or the double would repeat moves that led
to items which are long gone. It also holds where the danger is, which decides too few moves to show
in the statistics, but decides the game. One view with the cell comes first, and keeps the route.
"""

from dataclasses import replace

import numpy as np

from xolemas_core.game.double_tables import cases_of
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import ACTION_COUNT, CUES
from xolemas_core.model import Double
from xolemas_core.model.cues import ASPECTS, Cue, CueSet

_MOST_VIEWS = 6
_PRIOR_CASES = 3.0
"""What the coarser view's prediction counts for, beside the cases of the finer one."""
_EVIDENCE = 4.0
"""In nats: what an aspect must gain to count as helping."""
_HEAD_STARTS: dict[tuple[Cue, ...], float] = {(Cue.CLOSER,): 12.0}
"""In nats. One short game fits many explanations, and the other side is the likeliest."""
_CASES_TO_SPARE = 8
_SPARE = (Cue.LAST,), (Cue.CLOSER,), (Cue.FARTHER,), (Cue.RANGE,)
"""They keep a double's rhythm, and give reinforcement something to tell good moves by."""
_DODGING = Cue.GOAL, Cue.RANGE, Cue.CLOSER
_ROUTE = Cue.X, Cue.Y, Cue.LAST


def fitted(double: Double) -> Double:
    """Return a double with the views that best predict its player's moves."""
    views = _choose_views(*cases_of(double), double.has_goal) if double.edges else ()
    return replace(double, view_order=views)


def _split(groups: Array, cues: Array, aspect: tuple[Cue, ...]) -> Array:
    for cue in aspect:
        groups = groups << 12 | cues[:, CUES.index(cue)] & 0xFFF
    return np.asarray(np.unique(groups, return_inverse=True)[1])


def _likelihoods(groups: Array, actions: Array, shown: Array, coarser: Array) -> Array:
    """Of each edge's action, judging by the other moves in its group."""
    pairs = groups * ACTION_COUNT + actions
    alike, all_told = np.bincount(pairs, shown)[pairs] - 1, np.bincount(groups, shown)[groups] - 1
    return np.asarray((alike + _PRIOR_CASES * coarser) / (all_told + _PRIOR_CASES))


def _choose_views(cues: Array, actions: Array, shown: Array, has_goal: bool) -> tuple[CueSet, ...]:
    groups = np.zeros(len(actions), np.int64)
    known = _likelihoods(groups, actions, shown, np.full(len(actions), 1 / ACTION_COUNT))
    views, chosen = list[CueSet](), list[Cue]()
    if has_goal:
        for cue in _DODGING:
            groups = _split(groups, cues, (cue,))
            known = _likelihoods(groups, actions, shown, known)
        chosen = list(_DODGING)
        views.append(CueSet(_DODGING))
    while len(views) < _MOST_VIEWS:
        options = []
        for aspect in (aspect for aspect in ASPECTS if aspect[0] not in chosen):
            split = _split(groups, cues, aspect)
            # A split that parts nothing would only count the same cases twice.
            likely = _likelihoods(split, actions, shown, known)
            sizes = np.bincount(split)[split], np.bincount(groups)[groups]
            likely = np.where(sizes[0] == sizes[1], known, likely)
            gain = (shown * np.log(likely / known)).sum() + (
                0 if views else _HEAD_STARTS.get(aspect, 0)
            )
            options.append((gain, aspect, split, likely))
        gain, aspect, split, likely = max(options, key=lambda option: option[0])
        if gain < _EVIDENCE:
            break
        chosen, groups, known = [*chosen, *aspect], split, likely
        views.append(CueSet(tuple(chosen)))
    for aspect in (aspect for aspect in _SPARE if aspect[0] not in chosen):
        chosen += aspect
        views.append(CueSet(tuple(chosen), _CASES_TO_SPARE))
    return (*[CueSet((*_DODGING, *_ROUTE))] * has_goal, *views[::-1])
