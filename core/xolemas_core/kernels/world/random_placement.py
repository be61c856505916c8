"""Setting agents down at random, for starts and for the pictures of random SAPs."""

from xolemas_core.kernels.arrays import Array, GameBatch, PackedRules
from xolemas_core.kernels.codes import NONE, START_BIT, STAY_BIT
from xolemas_core.kernels.jit.decorators import inline, kernel, routine
from xolemas_core.kernels.random_numbers import below, draw
from xolemas_core.kernels.world.bodies import Place, ground_at, overlap, put

_GUESSES = 40
_FRESH_TRIES = 50


@inline
def _is_drawn(rules: PackedRules, agent: int, for_start: bool) -> bool:
    return bool(
        rules.agents[agent].starts_anywhere or (rules.agents[agent].can_move and not for_start)
    )


@inline
def is_vacant(rules: PackedRules, poses: Array, agent: int, place: Place, for_start: bool) -> bool:
    """Return whether an agent can be set down in a place.

    Agents that are drawn later are not on the board yet.
    """
    if not ground_at(rules, agent, place) & (START_BIT if for_start else STAY_BIT):
        return False
    for other in rules.movers:
        is_down = other < agent or not _is_drawn(rules, other, for_start)
        if is_down and overlap(rules, agent, place, other, poses[other]):
            return False
    return True


@inline
def fits_among(rules: PackedRules, poses: Array, agent: int, place: Place) -> bool:
    """Return whether an agent can stand in a place, among the others of a picture."""
    for other in rules.movers:
        if other != agent and overlap(rules, agent, place, other, poses[other]):
            return False
    return bool(ground_at(rules, agent, place) & STAY_BIT)


@inline
def _set_down(rules: PackedRules, poses: Array, agent: int, for_start: bool, chance: Array) -> bool:
    """Draw a vacant cell evenly: by guessing or, on a crowded board, by visiting them all."""
    facing = (
        below(chance, 4)
        if rules.agents[agent].can_turn and not for_start
        else poses[agent].facing & 3
    )
    vacant = 0
    for attempt in range(_GUESSES + rules.width * rules.height):
        guessing = attempt < _GUESSES
        if guessing:
            place = below(chance, rules.width), below(chance, rules.height), facing
        else:
            place = (attempt - _GUESSES) % rules.width, (attempt - _GUESSES) // rules.width, facing
        if is_vacant(rules, poses, agent, place, for_start):
            vacant += 1
            if below(chance, vacant) == 0:
                put(poses[agent], place)
            if guessing:
                break
    return vacant > 0


@routine
def scatter(rules: PackedRules, poses: Array, for_start: bool, chance: Array) -> int:
    """Fill `poses` with a random start or picture. Return an agent without room, or NONE."""
    for agent in range(len(poses)):
        poses[agent] = rules.start[agent]
    unplaced = NONE
    for agent in rules.movers:
        is_drawn = _is_drawn(rules, agent, for_start)
        if is_drawn and not _set_down(rules, poses, agent, for_start, chance):
            unplaced = agent
    return unplaced


@kernel
def draw_games(rules: PackedRules, games: GameBatch, stream: Array, chance: Array) -> int:
    """Fill `games` from a stream. Return an agent that found no room, or NONE.

    The first games of a stream are the same for any number of them.
    """
    for game in range(len(games.seeds)):
        chance[0] = draw(stream)
        unplaced = NONE
        for _ in range(_FRESH_TRIES):
            unplaced = scatter(rules, games.starts[game], True, chance)
            if unplaced == NONE:
                break
        if unplaced != NONE:
            return unplaced
        games.seeds[game] = draw(chance)
    return NONE
