"""The page with the plays."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from xolemas.board.scene import Scene
from xolemas.document import Document
from xolemas.document.plays import saps_of, showing_play, with_play_renamed, with_play_switched, without_play
from xolemas.panels.cards import Card
from xolemas.panels.drafter import Drafter
from xolemas.panels.lineup import Lineup
from xolemas.panels.playbook.page import Contents, Page
from xolemas_core.model import InputError, Scenario, SetPlay
from xolemas_core.model.routing import handed_on, mirrored, relaid, rotated
from xolemas_core.model.wording import counted, percent

_Move = Callable[[Scenario, SetPlay], SetPlay]
_MOVES: dict[str, _Move] = {
    "mirror": partial(mirrored, across=True),
    "flip": partial(mirrored, across=False),
    "rotate": rotated,
    "refit": relaid,
}

Offer = Callable[[dict[str, Callable[[], None]]], None]
"""Lets the user choose one of several things to do."""


def _scene(scenario: Scenario, play: SetPlay) -> Scene:
    return Scene.of(scenario, play.picture).with_play(play)


class PlaysPage(Page):
    title, buttons = "Plays", ("duplicate", "mirror", "flip", "rotate", "hand_on", "refit", "delete")

    def __init__(self, document: Document, lineup: Lineup, drafter: Drafter, offer: Offer) -> None:
        super().__init__(document, lineup)
        self._drafter, self._offer = drafter, offer

    @property
    def meaning(self) -> str:
        if any(agent.tactics for agent in self._document.scenario.coachable):
            return "Routes become tactics: they say what to aim for, not where to step."
        return "A play is the routes drawn on one board, and their SAPs."

    def count(self) -> int:
        return len(self._document.scenario.plays)

    def invitation(self) -> str:
        return (
            "No plays yet.\n\nPick Route beside the situation board, and drag each hunter along the way it should go."
        )

    def contents(self) -> Contents:
        desk, plays = self._document.desk, self._document.scenario.plays
        cards, warnings = [self._card(play) for play in plays], [self._warning(play) for play in plays]
        if not (play := desk.play):
            return Contents(cards, -1, False, next(filter(None, warnings), ""), {})
        commands: dict[str, Callable[[], object]] = {
            name: partial(self._move, f"{name} {play.name}", play, move) for name, move in _MOVES.items()
        }
        commands["duplicate"] = lambda: self._copy(play, f"{play.name} copy", relaid)
        commands["delete"] = lambda: self._document.edit(f"delete {play.name}", without_play(desk, play))
        commands["switch_play"] = lambda: self._document.edit(f"switch {play.name}", with_play_switched(desk, play))
        if handovers := self._handovers(play):
            commands["hand_on"] = partial(self._offer, handovers)
        row = plays.index(play)
        return Contents(cards, row, True, warnings[row] or next(filter(None, warnings), ""), commands)

    def pick(self, row: int) -> None:
        self._document.show(showing_play(self._document.desk, self._document.scenario.plays[row]))

    def rename(self, name: str) -> None:
        desk = self._document.desk
        try:
            if desk.play:
                self._document.edit(f"rename {desk.play.name}", with_play_renamed(desk, desk.play, name))
        except InputError as error:
            self._drafter.remarked.emit(f"The play was not renamed: {error}.", "danger")

    def _warning(self, play: SetPlay) -> str:
        review = self._lineup.review
        if not (play.is_on and review) or (walked := review.walked.get(play.name, 1)) == 1:
            return ""
        if self._lineup.team.learned:
            return f"The learned team walks only {percent(walked)} of {play.name} so far. Learn on, or refit the play."
        return (
            f"{play.name} is walked only {percent(walked)} of the way. Refit it with the wand, or draw it another way."
        )

    def _card(self, play: SetPlay) -> Card:
        saps, warning = counted(len(saps_of(self._document.desk, play)), "SAP"), self._warning(play)
        return Card(
            scene=partial(_scene, self._document.scenario, play),
            left="",
            right=play.name,
            description=f"{play.name}: {saps} for {', '.join(play.routes)}; {'on' if play.is_on else 'off'}. {warning}",
            tone="coached" if play.is_on else "faint",
            badge="" if play.is_on else "OFF",
            corner=saps,
            has_warning=bool(warning),
            is_dimmed=not play.is_on,
        )

    def _handovers(self, play: SetPlay) -> dict[str, Callable[[], None]]:
        desk, scenario = self._document.desk, self._document.scenario
        giver = scenario.agent(desk.agent if desk.agent and desk.agent in play.routes else next(iter(play.routes)))
        mates = [agent.name for agent in scenario.coachable if agent.role is giver.role and agent is not giver]
        return {
            mate: partial(self._copy, play, f"{play.name}, {mate}", partial(handed_on, giver=giver.name, taker=mate))
            for mate in mates
        }

    def _copy(self, play: SetPlay, stem: str, move: _Move) -> None:
        self._move(f"copy {play.name}", replace(play, name=self._drafter.fresh_name(stem)), move)

    def _move(self, text: str, play: SetPlay, move: _Move) -> None:
        try:
            self._drafter.fit(text, move(self._document.scenario, play))
        except InputError as error:
            self._drafter.remarked.emit(f"Could not {text}: {error}.", "danger")
