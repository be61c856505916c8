"""Edits to the games, scores and doubles on an editor state."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace

from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.level_edits import revised
from xolemas_core.capture.view_selection import fitted
from xolemas_core.model import Action, Brain, Double, InputError, Picture, PlayedGame, Role
from xolemas_core.model.compared_player import obvious_brain
from xolemas_core.model.scoreboard import Round
from xolemas_core.model.unique_names import fresh_name


def with_played_game(state: EditorState, played: PlayedGame) -> EditorState:
    """Add a played game, or replace the one of that name."""
    games = {one.name: one for one in state.scenario.attachments.games} | {played.name: played}
    return state.with_attachments(games=tuple(games.values()))


def with_new_games(state: EditorState, games: Iterable[PlayedGame]) -> tuple[EditorState, int]:
    """Add the games that the scenario lacks, under unused names, and say how many that were.

    A player who downloads all their games a second time also gets the earlier ones again.
    """
    known = Counter(map(_content, state.scenario.attachments.games))
    count = 0
    for played in games:
        known[_content(played)] -= 1
        if known[_content(played)] < 0:
            name = fresh_game_name(state, played.name)
            state, count = with_played_game(state, replace(played, name=name)), count + 1
    return state, count


def _content(played: PlayedGame) -> Hashable:
    return played.player, played.agent, tuple(played.moves)


def with_round(state: EditorState, one: Round) -> EditorState:
    """Add a line to the scoreboard."""
    return state.with_attachments(scoreboard=(*state.scenario.attachments.scoreboard, one))


def with_game_trimmed(state: EditorState, played: PlayedGame) -> EditorState:
    """Replace a game by a part of it. Its player's double forgets the rest."""
    whole = next(one for one in state.scenario.attachments.games if one.name == played.name)
    return _unlearned(
        with_played_game(state, played),
        played.double_name,
        Counter(whole.moves) - Counter(played.moves),
    )


def without_played_games(state: EditorState, names: Collection[str]) -> EditorState:
    """Remove some games by name. Their players' doubles forget their moves."""
    for played in (played for played in state.scenario.attachments.games if played.name in names):
        state = _unlearned(state, played.double_name, Counter(played.moves))
    return state.with_attachments(
        games=tuple(
            played for played in state.scenario.attachments.games if played.name not in names
        )
    )


def _unlearned(
    state: EditorState, name: str, moves: Counter[tuple[Picture, Action]]
) -> EditorState:
    """A player's own double forgets what is cut from that player's games."""
    for double in (double for double in state.scenario.attachments.doubles if double.name == name):
        rest = fitted(double.without_moves(moves))
        state = with_double(state, rest) if rest.nodes else without_double(state, double)
    return state


def fresh_game_name(state: EditorState, stem: str = "") -> str:
    """Return an unused name for a game. Without a stem, it has the next number."""
    names = [played.name for played in state.scenario.attachments.games]
    numbers = (int(found[1]) for name in names if (found := re.fullmatch(r"Game (\d{1,9})", name)))
    return fresh_name(stem or f"Game {max(numbers, default=0) + 1}", names)


def fresh_double_name(state: EditorState, stem: str) -> str:
    """Return a name that begins with the stem and that no double has."""
    return fresh_name(stem, (double.name for double in state.scenario.attachments.doubles))


def with_double(state: EditorState, double: Double) -> EditorState:
    """Add a double, or replace the one of that name."""
    return replace(state, scenario=state.scenario.with_double(double))


def merged(state: EditorState, one: Double, other: Double) -> Double:
    """Return a new double with the moves of two others."""
    name = fresh_double_name(state, f"{one.name} + {other.name}")
    is_reinforced = one.is_reinforced or other.is_reinforced
    return fitted(replace(one.joined([other]), name=name, is_reinforced=is_reinforced))


def with_double_renamed(state: EditorState, double: Double, name: str) -> EditorState:
    """Rename a double, or raise `InputError` if the name is empty or in use."""
    if not name.strip():
        raise InputError("a name cannot be empty")
    if name != double.name and name != fresh_double_name(state, name):
        raise InputError(f"the name “{name}” is taken")
    return replace(state, scenario=state.scenario.with_double_renamed(double, name))


def without_double(state: EditorState, double: Double) -> EditorState:
    """Remove a double. Whoever it drove learns again or, if it is a prey, flees."""
    scenario = state.scenario
    for agent in (
        scenario.agent(name) for name, driver in scenario.drivers.items() if driver is double
    ):
        scenario = scenario.with_brain(
            [agent], obvious_brain(scenario, agent) if agent.role is Role.PREY else Brain.LEARN
        )
    return revised(
        state,
        scenario.with_attachments(
            doubles=tuple(one for one in scenario.attachments.doubles if one is not double)
        ),
    )[0]
