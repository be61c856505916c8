"""Joins a recorded game to the playbook: its moments as situations, and the cards that decide."""

from xolemas.session.editing.editor_state import EditorState
from xolemas.session.playback.replay import Replay
from xolemas_core.model import Recording


def with_moment(state: EditorState, game: Recording, turn: int, name: str) -> EditorState:
    """Put a turn of a game on the board, as one character knows it.

    For one that cannot be coached, the open playbook stays. A catch can leave two characters on
    one cell, where nothing can be drawn, so then it is the turn before.
    """
    level = state.scenario.level
    coached = name if any(one.name == name for one in level.coachable) else state.agent
    if turn and turn == game.turns and level.misfit(game.picture(turn)):
        turn -= 1
    situation = game.situation(coached or "", turn)
    if not coached:
        return state.with_situation(None, situation)
    return state.with_moment_of(coached, situation)


def deciding_cards(replay: Replay, name: str, turn: int) -> frozenset[int | str]:
    """Return the ids of the rule and the SAP that a character acts on, and its route's name."""
    game, scenario = replay.game, replay.scenario
    if turn >= game.turns or name not in game.trace[turn]:
        return frozenset()
    chosen, keys = game.latest_choice(name, turn), set[int | str]()
    if (number := game.rules_applied.get((name, chosen))) is not None:
        keys.add(scenario.played_by(replay.team).rules_for(name)[number].id)
    if (place := game.deciders[chosen].get(name)) is not None:
        sap = scenario.level.saps_for(replay.team, name)[place]
        keys.update([sap.id, sap.play] if sap.play else [sap.id])
    return frozenset(keys)
