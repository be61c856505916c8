"""Turns the routes of a play into coached SAPs."""

from dataclasses import replace

import numpy as np

from xolemas_core.game.rehearsal import rehearse
from xolemas_core.game.weighing import Scales
from xolemas_core.kernels.arrays import ACTIONS, ENDLESS
from xolemas_core.learn.condensing import fewest
from xolemas_core.model import Action, Recording, Sap, Scenario, SetPlay, Team


def fit_play(scenario: Scenario, play: SetPlay) -> tuple[Sap, ...]:
    """The fewest SAPs that walk the routes when they stand first in the coaching, in place of the play's old ones."""
    others = tuple(sap for sap in scenario.coaching if sap.play != play.name)
    game, turns = rehearse(scenario, Team(others), play)
    return tuple(sap for name in play.routes for sap in _fit(scenario, Team(others), play, game, name, turns[name]))


def _fit(scenario: Scenario, others: Team, play: SetPlay, game: Recording, name: str, turns: list[int]) -> list[Sap]:
    if not turns:
        return []
    saps = [Sap(name, game.picture(turn), game.actions[turn][name], play=play.name) for turn in turns]
    count, listed = len(saps), [*saps, *others.of(name)]
    ranks = Scales(scenario, Team(tuple(listed)), name).ranks_in(game, turns)
    codes = np.array([ACTIONS.index(sap.action) for sap in listed])
    disagrees = codes[:count, None] != codes
    barriers = np.where(disagrees[:, count:], ranks[:, count:], ENDLESS).min(axis=1, initial=ENDLESS)
    own = ranks[:, :count].copy()
    # Within the reach of another SAP, only a SAP with a reach of its own can decide.
    for index in np.flatnonzero(barriers < 0):
        saps[index] = replace(saps[index], reach=1)
        own[own[:, index] == 0, index] = -ENDLESS
    # The same board cannot be played two ways. Waiting gives way to walking; a route that crosses itself ends there.
    same, waits = ranks[:, :count] == 0, codes[:count] == ACTIONS.index(Action.STAY)
    usable = np.flatnonzero(~(waits & (same & ~waits).any(axis=1)))
    clashes = np.tril((same & disagrees[:, :count])[np.ix_(usable, usable)]).any(axis=1)
    usable = usable[: clashes.argmax()] if clashes.any() else usable
    return [saps[usable[kept]] for kept in fewest(own[np.ix_(usable, usable)], codes[usable], barriers[usable])]
