"""Turns the routes of a play into coached SAPs."""

from dataclasses import replace

import numpy as np

from xolemas_core.coaching.fewest_saps import fewest
from xolemas_core.coaching.route_tactics import intended
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.order_packing import order_code
from xolemas_core.game.route_playout import rehearse
from xolemas_core.kernels.arrays import BoardBatch
from xolemas_core.kernels.codes import ENDLESS, STAY
from xolemas_core.kernels.decide.tactics import WAIT
from xolemas_core.model import DrawnPlay, Order, Sap, Scenario, Tactic, Team


def fit_play(scenario: Scenario, play: DrawnPlay) -> tuple[Sap, ...]:
    """Return the fewest SAPs that carry out the routes of a play.

    They must stand first in the coaching, and replace the play's old ones.
    """
    others = Team(tuple(sap for sap in scenario.coaching.saps if sap.play != play.name))
    game, turns = rehearse(scenario, others, play)
    tactical = Team(tuple(intended(scenario, play)))
    fitted = []
    for name in play.routes:
        saps = list(tactical.of(name)) or [
            Sap.of(
                name, game.situation(name, turn), Order(game.actions[turn][name]), play=play.name
            )
            for turn in turns[name]
        ]
        if saps:
            probe = DecisionProbe(scenario, Team((*saps, *others.of(name))), name)
            boards = (
                probe.boards([sap.situation for sap in saps])
                if tactical.of(name)
                else probe.boards_in(game, turns[name])
            )
            fitted += _condensed(scenario, saps, probe, boards)
    return tuple(fitted)


def _condensed(
    scenario: Scenario, saps: list[Sap], probe: DecisionProbe, boards: BoardBatch
) -> list[Sap]:
    """Return as few of the SAPs as will do. The probe holds them, then the agent's others."""
    count, ranks = len(saps), probe.ranks(boards)
    codes = np.array(
        [order_code(scenario, scenario.agent(sap.agent), sap.order) for sap in probe.saps]
    )
    disagrees = codes[:count, None] != codes
    barriers = np.where(disagrees[:, count:], ranks[:, count:], ENDLESS).min(
        axis=1, initial=ENDLESS
    )
    own = ranks[:, :count].copy()
    # Within the reach of another SAP, only a SAP with a reach of its own can decide.
    for index in np.flatnonzero(barriers < 0):
        saps[index] = replace(saps[index], reach=1)
        own[own[:, index] == 0, index] = -ENDLESS
    # The same board cannot be played two ways. Waiting gives way to walking; a route that crosses
    # itself ends there.
    same, waits = ranks[:, :count] == 0, np.isin(codes[:count], (STAY, WAIT))
    usable = np.flatnonzero(~(waits & (same & ~waits).any(axis=1)))
    clashes = np.tril((same & disagrees[:, :count])[np.ix_(usable, usable)]).any(axis=1)
    if isinstance(saps[0].action, Tactic):
        # Senses are coarse, and a tactic does not lose its way by a step.
        usable = usable[~clashes]
    elif clashes.any():
        usable = usable[: clashes.argmax()]
    return [
        saps[usable[kept]]
        for kept in fewest(own[np.ix_(usable, usable)], codes[usable], barriers[usable])
    ]
