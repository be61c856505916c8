"""The games that hunters learn from, beside their scenario's own."""

import numpy as np

from xolemas_core.game.allocation import joined
from xolemas_core.game.packed_scenario import PackedScenario
from xolemas_core.kernels.arrays import GameBatch
from xolemas_core.kernels.codes import BRAINS, NONE
from xolemas_core.model import CHEAP_TRICKS, PREY_KINDS, Brain, Edges, Opponents, Scenario
from xolemas_core.model.stakes import leading_prey

_OWN_EVERY = 8
"""Against varied prey, one game in so many is the scenario's own."""
_GAMES_A_TRICK, _GAMES_A_SEARCH = 6, 3
"""For so many ordinary games, there is one against a cheap trick, and one against a search."""
_MOST_SEARCHES, _SEARCH_BUDGET = 16, 12_000
"""In games, and in turns for each. A smaller budget misses most ways out of a good team."""
_BUDGET_TO_WIN = 1000
"""With an objective, where the prey's brain leads the search."""


def stand_ins(scenario: Scenario) -> tuple[Brain, ...]:
    """Return the brains that take turns with the prey's own, if the hunters meet varied prey."""
    level = scenario.level
    if scenario.opponents is Opponents.SCENARIO or level.learning_prey:
        return ()
    if level.world.edges is Edges.OPEN:
        return Brain.FLEE, Brain.STRAIGHT
    return (Brain.SEEK,) if level.prey_wins else () if level.pen else PREY_KINDS


def ordinary_games(packed: PackedScenario, stream: int, count: int) -> GameBatch:
    """Return the games that a team is scored on. The first is the scenario's own."""
    scenario, own = packed.scenario, packed.games(stream, count)
    if scenario.opponents is Opponents.SCENARIO:
        return own
    games, numbers = packed.games(stream, count, anywhere=True), np.arange(count)
    brains = np.array([*map(BRAINS.index, stand_ins(scenario)), NONE])
    # A level with objectives is built round its starts, so half of the games keep them.
    keeps_start = numbers % (2 if scenario.level.has_objectives else _OWN_EVERY) == 0
    games.starts[keeps_start] = own.starts[keeps_start]
    # The brains shift against the starts, so that each of them meets the scenario's own too.
    games.steering["stand_in"] = brains[(numbers + numbers // _OWN_EVERY - 1) % len(brains)]
    return games


def sparring_count(scenario: Scenario, count: int) -> tuple[int, int]:
    """Return how many games against cheap tricks, and against a search, go with so many others."""
    searches = scenario.opponents is Opponents.PERFECT and not scenario.level.learning_prey
    tricks = count // _GAMES_A_TRICK * scenario.practises_tricks
    return tricks, min(count // _GAMES_A_SEARCH, _MOST_SEARCHES) * searches


def sparring_games(packed: PackedScenario, ordinary: GameBatch) -> GameBatch:
    """Return games against cheap tricks and against a search, on the starts of ordinary ones."""
    scenario = packed.scenario
    tricks, searches = sparring_count(scenario, len(ordinary.seeds))
    games = joined(ordinary.part(slice(tricks)), ordinary.part(slice(searches)))
    games.is_sparring[:] = True
    games.steering["stand_in"][:tricks] = np.resize([*map(BRAINS.index, CHEAP_TRICKS)], tricks)
    searched, can_win = games.steering[tricks:], bool(scenario.level.prey_wins)
    searched["agent"] = scenario.agents.index(leading_prey(scenario.level)[0])
    searched["budget"], searched["must_win"] = (
        _BUDGET_TO_WIN if can_win else _SEARCH_BUDGET,
        can_win,
    )
    searched["stand_in"] = BRAINS.index(Brain.SEEK if can_win else Brain.FLEE)
    return games
