"""Edits to the plays and drills on an editor state."""

from dataclasses import replace

from xolemas.session.editing.editor_state import EditorState
from xolemas_core.model import DrawnPlay, Drill, InputError, Picture, Sap, Situation, limits
from xolemas_core.model.unique_names import fresh_name


def with_play_open(state: EditorState, play: DrawnPlay) -> EditorState:
    """Put a play on the situation board, and open the playbook of an agent in it."""
    agent = state.agent if state.agent in play.routes else next(iter(play.routes))
    is_coachable = any(other.name == agent for other in state.scenario.level.coachable)
    state = (
        state.with_situation(agent, Situation(play.picture))
        if is_coachable
        else state.sketching(play.picture)
    )
    return replace(state, chosen_play=play.name)


def with_play(state: EditorState, play: DrawnPlay, saps: tuple[Sap, ...]) -> EditorState:
    """Add or replace a play with its SAPs, and put it on the board."""
    return with_play_open(replace(state, scenario=state.scenario.with_play(play, saps)), play)


def saps_of(state: EditorState, play: DrawnPlay) -> tuple[Sap, ...]:
    """Return the SAPs that a play is made of, whether it is on or off."""
    return play.saps_while_off + tuple(
        sap for sap in state.scenario.coaching.saps if sap.play == play.name
    )


def with_play_switched(state: EditorState, play: DrawnPlay) -> EditorState:
    """Turn a play off if it is on, and on if it is off."""
    return with_play(state, replace(play, is_on=not play.is_on), saps_of(state, play))


def without_play(state: EditorState, play: DrawnPlay) -> EditorState:
    """Remove a play and its SAPs."""
    plays = tuple(other for other in state.scenario.coaching.plays if other.name != play.name)
    coaching = tuple(sap for sap in state.scenario.coaching.saps if sap.play != play.name)
    return state.with_coaching(plays=plays, saps=coaching).sketching(state.picture)


def with_play_renamed(state: EditorState, play: DrawnPlay, name: str) -> EditorState:
    """Rename a play, or raise `InputError` if the name is empty or in use."""
    _check_name(name, play.name, [other.name for other in state.scenario.coaching.plays])

    def renamed(saps: tuple[Sap, ...]) -> tuple[Sap, ...]:
        return tuple(replace(sap, play=name) if sap.play == play.name else sap for sap in saps)

    new = replace(play, name=name, saps_while_off=renamed(play.saps_while_off))
    plays = tuple(
        new if other.name == play.name else other for other in state.scenario.coaching.plays
    )
    return replace(
        state.with_coaching(plays=plays, saps=renamed(state.scenario.coaching.saps)),
        chosen_play=name,
    )


def with_drill(state: EditorState, picture: Picture) -> EditorState:
    """Add a drill that starts from a board, or raise `InputError` to say why not."""
    scenario = state.scenario
    if missing := [agent.name for agent in scenario.agents if agent.name not in picture]:
        raise InputError(f"{missing[0]} is not on the board")
    if misfit := scenario.level.misfit(picture):
        raise InputError("{} {}".format(*misfit))
    plain = (drill for drill in scenario.coaching.drills if not drill.trick)
    if same := [drill.name for drill in plain if drill.picture == picture]:
        raise InputError(f"“{same[0]}” already starts there")
    if len(scenario.coaching.drills) >= limits.DRILLS:
        raise InputError(f"the limit is {limits.DRILLS:,} drills")
    name = fresh_name(
        "Drill", (drill.name for drill in scenario.coaching.drills), always_numbered=True
    )
    return state.with_coaching(
        drills=(*scenario.coaching.drills, Drill(name, scenario.level.in_order(picture)))
    )


def without_drill(state: EditorState, drill: Drill) -> EditorState:
    """Remove a drill from the coaching."""
    return state.with_coaching(
        drills=tuple(other for other in state.scenario.coaching.drills if other != drill)
    )


def with_drill_renamed(state: EditorState, drill: Drill, name: str) -> EditorState:
    """Rename a drill, or raise `InputError` if the name is empty or in use."""
    _check_name(name, drill.name, [other.name for other in state.scenario.coaching.drills])
    return state.with_coaching(
        drills=tuple(
            d._replace(name=name) if d == drill else d for d in state.scenario.coaching.drills
        )
    )


def _check_name(name: str, old: str, taken: list[str]) -> None:
    if not name.strip():
        raise InputError("a name cannot be empty")
    if name != old and name in taken:
        raise InputError(f"the name “{name}” is taken")
