"""Clips for a blind test: as many of a person as of a machine, of one length, shuffled."""

import random
from collections.abc import Sequence

from xolemas_core.model import InputError, PlayedGame, Scenario, Team
from xolemas_core.model.compared_player import ComparedPlayer
from xolemas_core.model.play_mode_results import BlindTestClip
from xolemas_core.model.recording_edits import trimmed
from xolemas_core.study.likeness import played_games_of

_LENGTHS = 20, 14, 9, 6
"""In turns. The longest is taken that gives enough clips."""
_ENOUGH, _MOST = 5, 10
"""Of either kind."""
_GAMES = 60


def _windows(played_games: Sequence[PlayedGame], length: int) -> list[tuple[PlayedGame, int]]:
    """Return stretches that do not overlap, in which every choice is the player's.

    None shows the catch.
    """
    found = []
    for played in played_games:
        own, game, first = set(played.turns), played.game, played.turns[0]
        while first + length <= game.turns - game.outcome.is_decided:
            choices = [
                turn for turn in range(first, first + length) if played.agent in game.actions[turn]
            ]
            is_own = bool(choices) and own.issuperset(choices)
            found += [(played, first)] * is_own
            first += length if is_own else 1
    return found


def deal_clips(
    scenario: Scenario,
    team: Team,
    name: str,
    played_games: Sequence[PlayedGame],
    rival: ComparedPlayer,
    seed: int,
) -> list[BlindTestClip]:
    """Return shuffled clips, half from a person's games and half from a rival's."""
    chance = random.Random(seed)
    machines = played_games_of(scenario, team, name, rival, _GAMES, seed)
    for length in _LENGTHS:
        sides = _windows(played_games, length), _windows(machines, length)
        if (count := min(*map(len, sides), _MOST)) >= _ENOUGH:
            break
    if count < _ENOUGH:
        whose = f"of “{rival.name}”" if len(sides[0]) >= _ENOUGH else "that you played"
        raise InputError(
            f"the games {whose} give only {count} of the {_ENOUGH} clips that a fair test needs; "
            "play longer ones"
        )
    clips = [
        BlindTestClip(trimmed(scenario, played, first, first + length), side is sides[0])
        for side in sides
        for played, first in chance.sample(side, count)
    ]
    chance.shuffle(clips)
    return clips
