"""Finds the fewest boards of a game that, as SAPs, decide all its boards as they were decided."""

import numpy as np

from xolemas_core.kernels.arrays import Array

_EFFORT = 6_000_000
"""In table entries looked at.

Within it the search is exhaustive; beyond it, the best found so far stands.
"""
_EFFORT_A_CALL = 2500


def fewest(ranks: Array, actions: Array, barriers: Array) -> list[int]:
    """Return the boards to keep as SAPs, in order.

    Each board must be nearest to itself, or to a board with the same action. `ranks[board, kept]`
    is how a kept board ranks on another, where ties go to the first kept. `barriers[board]` is the
    best rank of a SAP that is there anyway and would do something else; it loses ties.
    """
    count = len(actions)
    places = np.column_stack((ranks, barriers)).argsort(axis=1, kind="stable").argsort(axis=1)
    # An odd score stands for a wrong decision, and the lowest score on a board decides it.
    scores = (2 * places[:, :count] + (actions[:, None] != actions)).T.copy()
    return sorted(_Search(scores, 2 * places[:, count] + 1, actions).run())


class _Search:
    """Branch and bound: a board that is decided wrongly needs one that would put it right."""

    def __init__(self, scores: Array, unaided: Array, actions: Array) -> None:
        self._scores, self._unaided, self._actions = scores, unaided, actions
        self._effort = _EFFORT

    def run(self) -> list[int]:
        self._best = self._pruned(self._greedy())
        self._branch([], self._unaided, np.ones(len(self._actions), bool))
        return self._best

    def _options(self, standing: Array, allowed: Array) -> Array:
        """Return the boards that would put right the wrong board with the fewest such.

        Those that leave the fewest boards wrong come first.
        """
        wrong = np.flatnonzero(standing & 1)
        scores = self._scores[:, wrong]
        helps = (scores < standing[wrong]) & (scores & 1 == 0) & allowed[:, None]
        options = np.flatnonzero(helps[:, helps.sum(axis=0).argmin()])
        self._effort -= scores.size + _EFFORT_A_CALL
        left = (np.minimum(self._scores[options], standing) & 1).sum(axis=1)
        return np.asarray(options[left.argsort(kind="stable")])

    def _greedy(self) -> list[int]:
        kept, standing = [], self._unaided
        while len(wrong := np.flatnonzero(standing & 1)):
            own = self._scores[:, wrong[0]]
            options = np.flatnonzero((own < standing[wrong[0]]) & (own & 1 == 0))
            kept.append(
                int(options[(np.minimum(self._scores[options], standing) & 1).sum(axis=1).argmin()])
            )
            standing = np.minimum(standing, self._scores[kept[-1]])
        return kept

    def _pruned(self, kept: list[int]) -> list[int]:
        for board in list(kept):
            rest = [other for other in kept if other != board]
            if rest and not (np.minimum(self._scores[rest].min(axis=0), self._unaided) & 1).any():
                kept = rest
        return kept

    def _branch(self, kept: list[int], standing: Array, allowed: Array) -> None:
        needed = len(set(self._actions[standing & 1 == 1].tolist()))
        if len(kept) + needed >= len(self._best) or self._effort <= 0:
            return
        if not needed:
            self._best = self._pruned(kept)
            return
        allowed = allowed.copy()
        for board in self._options(standing, allowed).tolist():
            allowed[board] = False
            self._branch([*kept, board], np.minimum(standing, self._scores[board]), allowed)
