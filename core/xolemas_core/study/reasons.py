"""Why an agent does what it does: in the turns of a game, and from every cell of a board."""

from typing import NamedTuple

import numpy as np

from xolemas_core.game.slices import Slicer
from xolemas_core.game.teams import pack_picture
from xolemas_core.game.weighing import Scales
from xolemas_core.kernels.arrays import NONE, STAY_BIT, Array
from xolemas_core.model import Picture, Recording, Sap, Scenario, Team
from xolemas_core.model.findings import Candidate, Decision

_TURNS_AT_ONCE = 256


class Survey(NamedTuple):
    """One agent set down on every cell, while the others stay where they are."""

    saps: tuple[Sap, ...]
    deciders: Array
    """int32[y, x]: the place in `saps` of the one that decides, or NONE where the agent does not fit."""
    in_reach: Array
    """bool[y, x]: where the SAP that was asked about is within its reach."""


def explain(scenario: Scenario, team: Team, game: Recording, name: str) -> dict[int, Decision]:
    """By the turn on whose board they were made, the agent's decisions that came from a SAP."""
    if not (turns := [turn for turn in range(game.turns) if name in game.deciders[turn]]):
        return {}
    scales, decisions = Scales(scenario, team, name), {}
    is_coached = np.array([sap.coached for sap in scales.saps])
    numbers = np.where(is_coached, is_coached.cumsum(), (~is_coached).cumsum()).tolist()
    for first in range(0, len(turns), _TURNS_AT_ONCE):
        some = turns[first : first + _TURNS_AT_ONCE]
        for turn, ranks in zip(some, scales.ranks_in(game, some), strict=True):
            best = [
                Candidate(scales.saps[place], numbers[place], scales.cells(ranks[place]), bool(ranks[place] < 0))
                for place in ranks.argsort(kind="stable")[:2]
            ]
            decisions[turn] = Decision(best[0], best[1] if best[1:] else None)
    return decisions


def survey(scenario: Scenario, team: Team, name: str, picture: Picture, about: Sap | None, slicer: Slicer) -> Survey:
    world, scales = scenario.world, Scales(scenario, team, name)
    alone = Scales(scenario, Team((about,), team.weights), name) if about and about.reach else None
    deciders = np.full((world.height, world.width), NONE, np.int32)
    in_reach = np.zeros(deciders.shape, bool)

    def work(_: int, rows: slice) -> None:
        boards = np.tile(pack_picture(scenario, picture), (deciders[rows].size, 1))
        ys, xs = np.mgrid[rows, : world.width]
        boards["x"][:, scales.agent], boards["y"][:, scales.agent] = xs.ravel(), ys.ravel()
        if scales.saps:
            deciders[rows] = scales.deciders(boards).reshape(xs.shape)
        if alone:
            in_reach[rows] = alone.ranks(boards).reshape(xs.shape) < 0

    slicer.alone().run(world.height, work)
    rules = scales.arena.rules
    layer, margin = rules.bodies["ground"][scales.agent, picture[name].facing], rules.margin
    fits = rules.ground[layer, margin : margin + world.height, margin : margin + world.width] & STAY_BIT != 0
    return Survey(scales.saps, np.where(fits, deciders, NONE), in_reach & fits)
