"""Edits to the plays and drills on a desk."""

from dataclasses import replace

from xolemas.document.desk import Desk
from xolemas_core.model import Drill, InputError, Picture, Sap, SetPlay, Situation, limits
from xolemas_core.model.naming import fresh_name


def showing_play(desk: Desk, play: SetPlay) -> Desk:
    agent = desk.agent if desk.agent in play.routes else next(iter(play.routes))
    is_coachable = any(other.name == agent for other in desk.scenario.coachable)
    desk = desk.considering(agent, Situation(play.picture)) if is_coachable else desk.sketching(play.picture)
    return replace(desk, chosen_play=play.name)


def with_play(desk: Desk, play: SetPlay, saps: tuple[Sap, ...]) -> Desk:
    return showing_play(replace(desk, scenario=desk.scenario.with_play(play, saps)), play)


def saps_of(desk: Desk, play: SetPlay) -> tuple[Sap, ...]:
    return play.benched + tuple(sap for sap in desk.scenario.coaching if sap.play == play.name)


def with_play_switched(desk: Desk, play: SetPlay) -> Desk:
    return with_play(desk, replace(play, is_on=not play.is_on), saps_of(desk, play))


def without_play(desk: Desk, play: SetPlay) -> Desk:
    plays = tuple(other for other in desk.scenario.plays if other.name != play.name)
    coaching = tuple(sap for sap in desk.scenario.coaching if sap.play != play.name)
    return desk.with_scenario(plays=plays, coaching=coaching).sketching(desk.picture)


def with_play_renamed(desk: Desk, play: SetPlay, name: str) -> Desk:
    _check_name(name, play.name, [other.name for other in desk.scenario.plays])

    def renamed(saps: tuple[Sap, ...]) -> tuple[Sap, ...]:
        return tuple(replace(sap, play=name) if sap.play == play.name else sap for sap in saps)

    new = replace(play, name=name, benched=renamed(play.benched))
    plays = tuple(new if other.name == play.name else other for other in desk.scenario.plays)
    return replace(desk.with_scenario(plays=plays, coaching=renamed(desk.scenario.coaching)), chosen_play=name)


def with_drill(desk: Desk, picture: Picture) -> Desk:
    scenario = desk.scenario
    if missing := [agent.name for agent in scenario.agents if agent.name not in picture]:
        raise InputError(f"{missing[0]} is not on the board")
    if misfit := scenario.misfit(picture):
        raise InputError("{} {}".format(*misfit))
    if same := [drill.name for drill in scenario.drills if drill.picture == picture]:
        raise InputError(f"“{same[0]}” already starts there")
    if len(scenario.drills) >= limits.DRILLS:
        raise InputError(f"the limit is {limits.DRILLS:,} drills")
    name = fresh_name("Drill", (drill.name for drill in scenario.drills), always_numbered=True)
    return desk.with_scenario(drills=(*scenario.drills, Drill(name, scenario.in_order(picture))))


def without_drill(desk: Desk, drill: Drill) -> Desk:
    return desk.with_scenario(drills=tuple(other for other in desk.scenario.drills if other != drill))


def with_drill_renamed(desk: Desk, drill: Drill, name: str) -> Desk:
    _check_name(name, drill.name, [other.name for other in desk.scenario.drills])
    return desk.with_scenario(drills=tuple(d._replace(name=name) if d == drill else d for d in desk.scenario.drills))


def _check_name(name: str, old: str, taken: list[str]) -> None:
    if not name.strip():
        raise InputError("a name cannot be empty")
    if name != old and name in taken:
        raise InputError(f"the name “{name}” is taken")
