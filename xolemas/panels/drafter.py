"""Has the SAPs of plays worked out, one play after another, and puts them in the document."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from xolemas.board.wording import order_phrase
from xolemas.document import Document
from xolemas.document.plays import with_play
from xolemas.jobs.engine import Engine, Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.tasks import fit_task
from xolemas_core.model import FrozenMap, Route, Sap, Scenario, SetPlay, Situation, Tactic
from xolemas_core.model.naming import fresh_name
from xolemas_core.model.wording import counted, percent

_IN_PART = (
    "{} is walked only {} of the way. Somebody is in the way, or two places on it look alike: "
    "without senses, a hunter sees where the other pieces are, not the walls."
)


def _tactics(saps: tuple[Sap, ...]) -> str:
    phrases = dict.fromkeys(order_phrase(sap.order) for sap in saps if isinstance(sap.action, Tactic))
    return (
        f": {', '.join(phrases)}. They hold wherever the prey is, and each hunter finds its own way" if phrases else ""
    )


def _shadowed(scenario: Scenario, play: SetPlay) -> list[str]:
    """The agents that have a single SAP for the very board on which their route begins."""
    singles = (sap for sap in scenario.coaching if not sap.play and sap.situation == Situation(play.picture))
    return [sap.agent for sap in singles if sap.agent in play.routes and play.is_on]


class Drafter(QObject):
    drafting = Signal(object)
    """The newest play that is waiting for its SAPs, or None."""
    remarked = Signal(str, str)
    """Words, and the token of their tone."""

    def __init__(self, document: Document, engine: Engine, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.waiting: list[tuple[str, SetPlay]] = []
        self._asked_on: Scenario | None = None
        self._inquiry = Inquiry(engine, Lane.QUICK, self)
        self._inquiry.answered.connect(self._put_in)
        self._inquiry.refused.connect(self._give_up)
        document.level_changed.connect(self._drop_all)

    def draw(self, name: str, route: Route) -> None:
        """Routes that are drawn on one board make one play."""
        desk = self._document.desk
        begun = next((play for _, play in reversed(self.waiting) if play.picture == desk.picture), desk.play)
        picture = desk.scenario.in_order(desk.picture)
        play = begun or SetPlay(self.fresh_name("Play", always_numbered=True), picture, FrozenMap())
        self.fit(f"draw a route for {name}", replace(play, routes=play.routes | {name: route}, is_on=True))

    def fresh_name(self, stem: str, always_numbered: bool = False) -> str:
        plays = (*self._document.scenario.plays, *(play for _, play in self.waiting))
        return fresh_name(stem, (play.name for play in plays), always_numbered)

    def fit(self, text: str, play: SetPlay) -> None:
        self.waiting.append((text, play))
        self._go_on()

    def _go_on(self) -> None:
        self.drafting.emit(self.waiting[-1][1] if self.waiting else None)
        if self.waiting and not self._inquiry.is_busy:
            self._asked_on = self._document.scenario
            self._inquiry.ask(partial(fit_task, self._asked_on, self.waiting[0][1]))

    def _put_in(self, fitted: tuple[tuple[Sap, ...], float]) -> None:
        if self._asked_on is self._document.scenario:
            (text, play), (saps, walked) = self.waiting.pop(0), fitted
            self._document.edit(text, with_play(self._document.desk, play, saps))
            if walked < 1:
                self.remarked.emit(_IN_PART.format(play.name, percent(walked)), "danger")
            elif shadowed := _shadowed(self._document.scenario, play):
                self.remarked.emit(f"“{play.name}” overrules your SAP for {shadowed[0]} on this same board", "danger")
            else:
                self.remarked.emit(f"“{play.name}” is made of {counted(len(saps), 'SAP')}{_tactics(saps)}", "coached")
        self._go_on()

    def _give_up(self, why: str) -> None:
        self.waiting.pop(0)
        self.remarked.emit(why, "danger")
        self._go_on()

    def _drop_all(self) -> None:
        self.waiting = []
        self._inquiry.cancel()
        self._go_on()
