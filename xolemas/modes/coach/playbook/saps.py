"""The pages with an agent's hints and learned SAPs."""

from collections.abc import Callable
from functools import partial

from xolemas.modes.coach.playbook.page import PlaybookPage, PlaybookPageContents
from xolemas.session.card_words import sap_sentence
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.scene import Scene
from xolemas.widgets.cards import Card, LazyCardList
from xolemas_core.model import Sap, Scenario, Team
from xolemas_core.model.study_results import TeamReview
from xolemas_core.model.wording import counted


def _card(
    scenario: Scenario, sap: Sap, number: int, review: TeamReview | None, warning: str = ""
) -> Card:
    sentence = sap_sentence(scenario, sap)
    uses = review.uses_of(sap) if review else None
    title = f"{'Hint' if sap.coached else 'Learned'} {number}"
    facts = [sap.play, "must happen" if sap.must else "protected" * bool(sap.reach)]
    if review and uses is not None:
        facts.append(f"used {counted(uses, 'time')}" if uses else "not used")
    remark = " · ".join(filter(None, facts))
    games = f" in {counted(review.games, 'game')}" if review and uses is not None else ""
    return Card(
        scene=partial(Scene.of_sap, scenario, sap),
        left=str(number),
        right=sentence,
        description=f"{title}. {sentence}. {remark}{games}{'.' * bool(remark)} {warning}".strip(),
        tone="coached" if sap.coached else "learned",
        badge=remark,
        key=sap.id,
        has_warning=bool(warning),
    )


class _SapPage(PlaybookPage):
    def _edit(
        self, text: str, edit: Callable[[EditorState, Sap], EditorState]
    ) -> Callable[[], None]:
        def apply() -> None:
            state = self._document.state
            if state.current:
                self._document.edit(text, edit(state, state.current))

        return apply


class HintsPage(_SapPage):
    """The playbook's page of an agent's hints: its coached SAPs that are not rules."""

    title, buttons = "Hints", ("duplicate", "earlier", "later", "delete")
    meaning = "A hint says what to do in situations like its picture. Learning may overrule it."

    def count(self) -> int:
        """Return the number of the agent's coached SAPs."""
        return len(self._document.state.playbook)

    def invitation(self) -> str:
        """Say how to coach this agent."""
        state = self._document.state
        if state.agent and state.scenario.agent(state.agent).is_tactical:
            return (
                f"No hints for {state.agent}.\n\n"
                "Pick “Draw route” below the board, and draw its way."
            )
        has_tactics = state.agent and state.scenario.agent(state.agent).tactics
        single = (
            "its green handle onto the prey for a tactic"
            if has_tactics
            else "one of its green handles for a single move"
        )
        return (
            f"No hints for {state.agent} yet.\n\n"
            "Pick “Draw route” and drag it along the way it should go. "
            f"Or click it, and drag {single}.\n\nLearning fills in the rest."
        )

    def contents(self) -> PlaybookPageContents:
        """Return a card for each coached SAP, with the warnings of the review."""
        state, review = self._document.state, self._team_selection.review
        saps = state.playbook
        found = {warning.sap.id: warning.text for warning in review.warnings} if review else {}
        warnings = {
            n: f"Hint {n} {found[sap.id]}." for n, sap in enumerate(saps, 1) if sap.id in found
        }
        cards = LazyCardList(
            len(saps),
            lambda row: _card(
                state.scenario, saps[row], row + 1, review, warnings.get(row + 1, "")
            ),
        )
        number = state.number(state.current) if state.current and state.current.coached else 0
        commands: dict[str, Callable[[], object]] = {}
        if number:
            commands = {
                "duplicate": self._edit("duplicate the hint", EditorState.with_copy),
                "delete": self._edit("delete the hint", EditorState.without),
            }
            places = {"earlier": number - 1, "later": number + 1}
            commands |= {
                name: partial(self.move_to, to - 1)
                for name, to in places.items()
                if 0 < to <= len(saps)
            }
        warning = warnings.get(number) or next(iter(warnings.values()), "")
        return PlaybookPageContents(cards, number - 1, state.editing is not None, warning, commands)

    def pick(self, row: int) -> None:
        """Open a coached SAP for editing."""
        self._document.show(self._document.state.with_sap_open(self._document.state.playbook[row]))

    def move_to(self, row: int) -> None:
        """Move the current SAP to another row of the playbook."""
        self._edit("reorder hints", lambda state, sap: state.with_moved(sap, row + 1))()


class LearnedPage(_SapPage):
    """The playbook's page of the SAPs that an agent has learned."""

    title, buttons = "Learned", ("promote", "delete")
    meaning = "Found by learning. In a game, the card that best matches the moment is used."

    @property
    def _team(self) -> Team:
        """While one of its cards is open, a team holds still."""
        return self._document.state.team or self._team_selection.team

    @property
    def _saps(self) -> list[Sap]:
        return [sap for sap in self._team.learned if sap.agent == self._document.state.agent]

    def count(self) -> int:
        """Return the number of the agent's learned SAPs."""
        return len(self._saps)

    def invitation(self) -> str:
        """Say how to start learning."""
        return (
            f"{self._document.state.agent} has learned nothing yet.\n\n"
            "Press Learn, and what it learns appears here."
        )

    def contents(self) -> PlaybookPageContents:
        """Return a card for each learned SAP, and the commands for the open one."""
        state, review = self._document.state, self._team_selection.review
        saps = self._saps
        cards = LazyCardList(
            len(saps), lambda row: _card(state.scenario, saps[row], row + 1, review)
        )
        if not (state.team and state.current):
            return PlaybookPageContents(cards, -1, False, "", {})
        commands: dict[str, Callable[[], object]] = {
            "promote": self._edit("promote the learned card", EditorState.with_promoted),
            "delete": self._edit("delete the learned card", EditorState.without),
        }
        return PlaybookPageContents(cards, state.number(state.current) - 1, True, "", commands)

    def pick(self, row: int) -> None:
        """Open a learned SAP for editing, with its team."""
        self._document.show(self._document.state.with_sap_open(self._saps[row], self._team))
