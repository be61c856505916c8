"""Has the SAPs of plays worked out, one play after another, and puts them in the document."""

from dataclasses import replace
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QObject, Signal

from xolemas.session.captions import order_phrase
from xolemas.session.document import Document
from xolemas.session.editing.patrol_edits import edit_patrol
from xolemas.session.editing.play_edits import saps_of, with_play
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import fit_task
from xolemas_core.model import DrawnPlay, FrozenMap, Route, Sap, Scenario, Situation, Tactic
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.patrols import is_closed, patrol_points
from xolemas_core.model.unique_names import fresh_name
from xolemas_core.model.wording import counted, percent

_IN_PART = (
    "{} is walked only {} of the way. Somebody is in the way, or two places on it look alike: "
    "without senses, a hunter sees where the other characters are, not the walls."
)
_KEPT = "“{}” is kept. It takes effect as soon as setting up is done."


def _result(scenario: Scenario, play: DrawnPlay, saps: tuple[Sap, ...]) -> str:
    """Say what has become of a route. One that is read as tactics is not walked step for step."""
    tactical = [sap for sap in saps if isinstance(sap.action, Tactic)]
    if not tactical:
        return f"“{play.name}” is kept as {counted(len(saps), 'hint')}."
    name = tactical[0].agent
    aims = ", ".join(dict.fromkeys(order_phrase(sap.order) for sap in tactical))
    if scenario.rules_for(name):
        return (
            f"{name} reads this route as “{aims}”, but its rules come first. "
            "To make it obey, pick Move and drag its green handle onto a tactic."
        )
    return f"{name} reads this route as “{aims}”. It keeps that aim, but picks its own steps."


def _shadowed(scenario: Scenario, play: DrawnPlay) -> list[str]:
    """The agents that have a single SAP for the very board on which their route begins."""
    singles = (
        sap
        for sap in scenario.coaching.saps
        if not sap.play and sap.situation == Situation(play.picture)
    )
    return [sap.agent for sap in singles if sap.agent in play.routes and play.is_on]


class RouteFitter(QObject):
    """Turns drawn plays into SAPs in the background, in the order they were drawn.

    A play that is drawn before the engine is ready goes into the document at once, so that it is
    saved and undone like any edit. Its SAPs follow later, without a step of undo of their own.
    """

    drafting = Signal(object)
    """The newest play that is waiting for its SAPs, or None."""
    remarked = Signal(str, str)
    """Words, and the token of their tone."""

    def __init__(self, document: Document, engine: JobRunner, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._engine = engine
        self.waiting: list[tuple[str, DrawnPlay]] = []
        """Each with the name of its step of undo, or none if it is in the document already."""
        self._drawn_early: set[FrozenMap[str, Route]] = set()
        self._asked_on: Scenario | None = None
        self._job = LatestJob(engine, JobQueue.QUICK, self)
        self._job.answered.connect(self._put_in)
        self._job.refused.connect(self._give_up)
        document.opened.connect(self._note_unfitted)
        document.scenario_edited.connect(self._go_on)
        document.level_changed.connect(self._drop_all)

    def draw(self, name: str, route: Route) -> None:
        """Add an agent's route to the play on the board, or begin a play with it.

        A closed route of an agent with tactics becomes its patrol instead.
        """
        state = self._document.state
        pose = state.picture[name]
        floor = AgentWalkMap(state.scenario, name, pose.facing)
        cells = list(accumulate(route, floor.after, initial=(pose.x, pose.y)))
        if state.scenario.agent(name).tactics and is_closed(floor.world, cells):
            points = patrol_points(floor, cells)
            self.remarked.emit(edit_patrol(self._document, name, points, is_drawn=True), "coached")
            return
        begun = next(
            (play for play in reversed(self._drafts) if play.picture == state.picture),
            state.play,
        )
        picture = state.scenario.level.in_order(state.picture)
        play = begun or DrawnPlay(
            self.fresh_name("Route", always_numbered=True), picture, FrozenMap()
        )
        self.fit(
            f"draw a route for {name}",
            replace(play, routes=play.routes | {name: route}, is_on=True),
        )

    def fresh_name(self, stem: str, always_numbered: bool = False) -> str:
        """Return a name that no play has, not even one that is waiting."""
        plays = (*self._document.scenario.coaching.plays, *(play for _, play in self.waiting))
        return fresh_name(stem, (play.name for play in plays), always_numbered)

    def fit(self, text: str, play: DrawnPlay) -> None:
        """Queue a play to have its SAPs worked out. `text` names the step of undo."""
        if self._engine.is_ready:
            self.waiting.append((text, play))
        else:
            self._drawn_early.add(play.routes)
            self._document.edit(text, with_play(self._document.state, play, ()))
            self.remarked.emit(_KEPT.format(play.name), "coached")
        self._go_on()

    @property
    def _drafts(self) -> list[DrawnPlay]:
        return [play for text, play in self.waiting if text]

    def _unfitted(self) -> list[DrawnPlay]:
        state = self._document.state
        return [p for p in state.scenario.coaching.plays if p.is_on and not saps_of(state, p)]

    def _note_unfitted(self) -> None:
        """A file may have been saved before the engine was ready."""
        self._drawn_early = {play.routes for play in self._unfitted()}

    def _go_on(self) -> None:
        early = [play for play in self._unfitted() if play.routes in self._drawn_early]
        if not self._job.is_busy:
            self.waiting = [("", play) for play in early] + [one for one in self.waiting if one[0]]
        self.drafting.emit(self._drafts[-1] if self._drafts else None)
        if self.waiting and not self._job.is_busy:
            self._asked_on = self._document.scenario
            self._job.ask(partial(fit_task, self._asked_on, self.waiting[0][1]))

    def _put_in(self, fitted: tuple[tuple[Sap, ...], float]) -> None:
        if self._asked_on is self._document.scenario:
            (text, play), (saps, walked) = self.waiting.pop(0), fitted
            state = self._document.state
            if not saps:
                self._drawn_early.discard(play.routes)
            if text:
                self._document.edit(text, with_play(state, play, saps))
            else:
                self._document.show(replace(state, scenario=state.scenario.with_play(play, saps)))
            if walked < 1:
                self.remarked.emit(_IN_PART.format(play.name, percent(walked)), "danger")
            elif shadowed := _shadowed(self._document.scenario, play):
                self.remarked.emit(
                    f"“{play.name}” overrules your hint for {shadowed[0]} on this same board",
                    "danger",
                )
            else:
                self.remarked.emit(
                    _result(self._document.scenario, play, saps),
                    "coached",
                )
        self._go_on()

    def _give_up(self, why: str) -> None:
        _, play = self.waiting.pop(0)
        self._drawn_early.discard(play.routes)
        self.remarked.emit(why, "danger")
        self._go_on()

    def _drop_all(self) -> None:
        self.waiting = []
        self._job.cancel()
        self._go_on()
