"""The page with the plays."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from xolemas.modes.coach.playbook.page import PlaybookPage, PlaybookPageContents
from xolemas.session.card_words import route_sentence
from xolemas.session.document import Document
from xolemas.session.editing.play_edits import (
    saps_of,
    with_play_open,
    with_play_renamed,
    with_play_switched,
    without_play,
)
from xolemas.session.editing.route_fitter import RouteFitter
from xolemas.session.scene import Scene
from xolemas.session.team_selection import TeamSelection
from xolemas.widgets.cards import Card
from xolemas_core.model import DrawnPlay, InputError, Scenario
from xolemas_core.model.route_geometry import handed_on, mirrored, relaid, rotated
from xolemas_core.model.wording import counted, percent

_Move = Callable[[Scenario, DrawnPlay], DrawnPlay]
_MOVES: dict[str, _Move] = {
    "mirror": partial(mirrored, across=True),
    "flip": partial(mirrored, across=False),
    "rotate": rotated,
    "refit": relaid,
}

Offer = Callable[[dict[str, Callable[[], None]]], None]
"""Lets the user choose one of several things to do."""


def _scene(scenario: Scenario, play: DrawnPlay) -> Scene:
    return Scene.of(scenario, play.picture).with_play(play)


class PlaysPage(PlaybookPage):
    """The playbook's page of drawn plays."""

    title = "Routes"
    buttons = ("duplicate", "mirror", "flip", "rotate", "hand_on", "refit", "delete")

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        route_fitter: RouteFitter,
        offer: Offer,
    ) -> None:
        super().__init__(document, team_selection)
        self._route_fitter, self._offer = route_fitter, offer

    @property
    def meaning(self) -> str:
        """A line that says what a play is, or what routes become for agents with tactics."""
        if any(agent.tactics for agent in self._document.scenario.level.coachable):
            return "A route becomes tactics: what to aim for, not where to step."
        return "A route is a way that you drew. It is kept as a few hints."

    def count(self) -> int:
        """Return the number of plays in the scenario."""
        return len(self._document.scenario.coaching.plays)

    def invitation(self) -> str:
        """Say how to draw a first play."""
        return (
            "No routes yet.\n\nPick “Draw route” below the board, "
            "and drag a hunter along the way it should go."
        )

    def contents(self) -> PlaybookPageContents:
        """Return a card for each play, and the commands for the one on the board."""
        state, plays = self._document.state, self._document.scenario.coaching.plays
        cards = [self._card(play) for play in plays]
        warnings = [self._warning(play) for play in plays]
        if not (play := state.play):
            return PlaybookPageContents(cards, -1, False, next(filter(None, warnings), ""), {})
        commands: dict[str, Callable[[], object]] = {
            name: partial(self._move, f"{name} {play.name}", play, move)
            for name, move in _MOVES.items()
        }
        commands["duplicate"] = lambda: self._copy(play, f"{play.name} copy", relaid)
        commands["delete"] = lambda: self._document.edit(
            f"delete {play.name}", without_play(state, play)
        )
        commands["switch_play"] = lambda: self._document.edit(
            f"switch {play.name}", with_play_switched(state, play)
        )
        if handovers := self._handovers(play):
            commands["hand_on"] = partial(self._offer, handovers)
        row = plays.index(play)
        return PlaybookPageContents(
            cards, row, True, warnings[row] or next(filter(None, warnings), ""), commands
        )

    def pick(self, row: int) -> None:
        """Put a play on the situation board."""
        self._document.show(
            with_play_open(self._document.state, self._document.scenario.coaching.plays[row])
        )

    def rename(self, name: str) -> None:
        """Rename the play on the board, or say why not."""
        state = self._document.state
        try:
            if state.play:
                self._document.edit(
                    f"rename {state.play.name}", with_play_renamed(state, state.play, name)
                )
        except InputError as error:
            self._route_fitter.remarked.emit(f"The route was not renamed: {error}.", "danger")

    def _warning(self, play: DrawnPlay) -> str:
        review = self._team_selection.review
        if not (play.is_on and review) or (walked := review.walked.get(play.name, 1)) == 1:
            return ""
        if self._team_selection.team.learned:
            return (
                f"The learned team walks only {percent(walked)} of {play.name} so far. "
                "Learn on, or refit the route."
            )
        return (
            f"{play.name} is walked only {percent(walked)} of the way. "
            "Refit it with the wand, or draw it another way."
        )

    def _card(self, play: DrawnPlay) -> Card:
        saps = counted(len(saps_of(self._document.state, play)), "hint")
        warning = self._warning(play)
        return Card(
            scene=partial(_scene, self._document.scenario, play),
            left="",
            right=route_sentence(play),
            description=(
                f"{play.name}: {saps} for {', '.join(play.routes)}; "
                f"{'on' if play.is_on else 'off'}. {warning}"
            ),
            tone="coached" if play.is_on else "faint",
            badge=saps if play.is_on else "Switched off",
            key=play.name,
            has_warning=bool(warning),
            is_dimmed=not play.is_on,
        )

    def _handovers(self, play: DrawnPlay) -> dict[str, Callable[[], None]]:
        state, scenario = self._document.state, self._document.scenario
        giver = scenario.agent(
            state.agent if state.agent and state.agent in play.routes else next(iter(play.routes))
        )
        mates = [
            agent.name
            for agent in scenario.level.coachable
            if agent.role is giver.role and agent is not giver
        ]
        return {
            mate: partial(
                self._copy,
                play,
                f"{play.name}, {mate}",
                partial(handed_on, giver=giver.name, taker=mate),
            )
            for mate in mates
        }

    def _copy(self, play: DrawnPlay, stem: str, move: _Move) -> None:
        self._move(
            f"copy {play.name}", replace(play, name=self._route_fitter.fresh_name(stem)), move
        )

    def _move(self, text: str, play: DrawnPlay, move: _Move) -> None:
        try:
            self._route_fitter.fit(text, move(self._document.scenario, play))
        except InputError as error:
            self._route_fitter.remarked.emit(f"Could not {text}: {error}.", "danger")
