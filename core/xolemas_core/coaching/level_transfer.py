"""Moves SAPs to another level, with pictures in which their agents sense what they did at home."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xolemas_core.game.allocation import new_boards
from xolemas_core.game.decision_probe import DecisionProbe
from xolemas_core.game.interruption import check_stop
from xolemas_core.game.team_packing import unpack_picture
from xolemas_core.kernels.arrays import Array
from xolemas_core.kernels.codes import SENSED
from xolemas_core.model import Goal, Place, Sap, Scenario, Team, World
from xolemas_core.model.team_fit import without_pictures

_TRIES = 400
_ROUNDS = 30
_SEARCHES = 8
"""Side by side for each SAP, as one may get caught in a corner of the map."""


def transplanted(scenario: Scenario, team: Team) -> Team:
    """Return a team with its SAPs moved to this scenario's level.

    A team that is at home stays as it is. So do the SAPs of agents that go by offsets. Rules
    need no moving, and only lose their pictures.
    """
    if not team.home:
        return team
    moved: dict[int, Sap] = {}
    for agent in scenario.agents:
        if agent.is_tactical and team.of(agent.name):
            moved |= {
                sap.id: sap
                for sap in repictured(_at_home(scenario, team.home), scenario, team.of(agent.name))
            }
    saps = tuple(moved.get(sap.id, sap) for sap in team.saps)
    return replace(team, saps=saps, rules=without_pictures(team.rules), home=None)


def _at_home(scenario: Scenario, home: World) -> Scenario:
    """Senses take no account of starts, patrols, places and objectives, which need not fit there.

    Items stay for their signals.
    """
    agents = tuple(replace(agent, start=None, patrol=()) for agent in scenario.agents)
    return scenario.with_level(
        world=home,
        agents=agents,
        places=tuple(Place(p.name, (0, 0)) for p in scenario.level.places),
        zones=(),
        items=tuple(replace(group, cells=((0, 0),)) for group in scenario.level.items),
        goal=Goal.KILL,
        pen="",
        prey_wins=None,
    )


def repictured(home: Scenario, scenario: Scenario, saps: Sequence[Sap]) -> list[Sap]:
    """Return SAPs of one agent with pictures on another level that has the same agents."""
    old, new = (
        DecisionProbe(one.with_coaching(rules=()), Team(), saps[0].agent)
        for one in (home, scenario)
    )
    situations, search = [sap.situation for sap in saps], _Search(new)
    sensed, boards = old.decide(old.boards(situations)).minds, new.boards(situations)
    boards.minds["contact"] = sensed["contact"]
    found = (
        search.run(*start)
        for start in zip(boards.poses, boards.minds, sensed["sensed"], strict=True)
    )
    fixed = {agent.name: agent.start for agent in scenario.agents if agent.is_fixed and agent.start}
    return [
        replace(sap, picture=unpack_picture(scenario, poses) | fixed)
        for sap, poses in zip(saps, found, strict=True)
    ]


class _Search:
    def __init__(self, probe: DecisionProbe) -> None:
        self._probe, self._chance, rules = probe, np.random.default_rng(0), probe.packed.rules
        features = rules.features[probe.agent, : rules.agents["features"][probe.agent]]
        self._slots, self._weights = features["kind"] - SENSED, features["weight"]
        self._movers = rules.movers
        self._fits = np.stack([probe.fits(agent=agent) for agent in self._movers])

    def run(self, poses: Array, mind: Array, wanted: Array) -> Array:
        """Return a picture in which the agent senses what is wanted, or nearly.

        The picture as it was stays if that serves. Otherwise pieces are moved, near and far, while
        that helps.
        """
        if self._misses(poses[None], mind, wanted)[0] == 0:
            return poses
        best, least = self._gathered(poses), np.full(_SEARCHES, np.inf)
        for _ in range(_ROUNDS):
            check_stop()
            tried = self._shaken(best.repeat(_TRIES // _SEARCHES, axis=0))
            misses = self._misses(tried, mind, wanted).reshape(_SEARCHES, -1)
            is_better = misses.min(axis=1) <= least
            best[is_better] = tried.reshape(*misses.shape, -1)[
                np.arange(_SEARCHES), misses.argmin(axis=1)
            ][is_better]
            least = np.minimum(least, misses.min(axis=1))
            if least.min() == 0:
                break
        return np.asarray(best[least.argmin()])

    def _gathered(self, poses: Array) -> Array:
        """For each search, all the pieces close together somewhere."""
        boards, (rows, columns) = np.tile(poses, (_SEARCHES, 1)), np.nonzero(self._fits.any(axis=0))
        for board, centre in zip(
            boards, self._chance.integers(len(rows), size=_SEARCHES), strict=True
        ):
            near = np.resize(
                (abs(rows - rows[centre]) + abs(columns - columns[centre])).argsort(),
                len(self._movers),
            )
            board["x"][self._movers], board["y"][self._movers] = columns[near], rows[near]
        return boards

    def _shaken(self, boards: Array) -> Array:
        """Each has one piece moved or, one time in three, all of them alike."""
        (_, height, width), chance, count = self._fits.shape, self._chance, len(boards)
        is_moved = np.zeros(boards.shape, bool)
        is_moved[np.arange(count), chance.choice(self._movers, count)] = True
        is_moved[np.ix_(np.flatnonzero(chance.random(count) < 1 / 3), self._movers)] = True
        radius = max(width, height) ** chance.random(count)
        for axis, side in (("x", width), ("y", height)):
            shift = np.rint(chance.uniform(-1, 1, count) * radius).astype(int)
            boards[axis] = (boards[axis] + is_moved * shift[:, None]).clip(0, side - 1)
        return boards

    def _misses(self, boards: Array, mind: Array, wanted: Array) -> Array:
        """Infinite where a piece is in a wall, or on another."""
        xs, ys = boards["x"][:, self._movers], boards["y"][:, self._movers]
        cells = np.sort(ys * self._fits.shape[2] + xs, axis=1)
        is_possible = self._fits[np.arange(len(self._movers)), ys, xs].all(axis=1) & np.diff(
            cells
        ).all(axis=1)
        sensed = self._probe.decide(
            new_boards(boards[is_possible], np.repeat(mind, is_possible.sum()))
        ).minds["sensed"]
        misses = np.full(len(boards), np.inf)
        misses[is_possible] = (sensed[:, self._slots] - wanted[self._slots]) ** 2.0 @ self._weights
        return misses
