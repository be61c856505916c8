"""The pages with an agent's coached and learned SAPs."""

from collections.abc import Callable
from functools import partial

from xolemas.board.scene import Scene
from xolemas.board.wording import awareness_words, order_phrase
from xolemas.document.desk import Desk
from xolemas.panels.cards import Card, Deck
from xolemas.panels.playbook.page import Contents, Page
from xolemas_core.model import Action, Sap, Scenario, Tactic, Team
from xolemas_core.model.findings import Review
from xolemas_core.model.wording import counted


def _card(scenario: Scenario, sap: Sap, number: int, review: Review | None, warning: str = "") -> Card:
    phrase, uses = order_phrase(sap.order), review.uses_of(sap) if review else None
    known = awareness_words(sap.awareness)
    facts = [f"SAP {number}: {phrase}", *([f"reach {sap.reach}"] if sap.reach else []), *known]
    if review and uses is not None:
        facts.append(f"decided {counted(uses, 'move')} in {counted(review.games, 'game')}")
    return Card(
        scene=partial(Scene.of_sap, scenario, sap),
        left=str(number),
        right=f"“{sap.signal}”"
        if sap.signal and sap.action in (Action.STAY, Tactic.WAIT)
        else phrase.removeprefix("move "),
        description=f"{', '.join(facts)}. {warning}".strip(),
        tone="coached" if sap.coached else "learned",
        badge="MUST" if sap.must else f"reach {sap.reach}" if sap.reach else next(iter(known), sap.play),
        corner="" if uses is None else f"used {uses:,}×",
        has_warning=bool(warning),
    )


class _SapPage(Page):
    def _edit(self, text: str, edit: Callable[[Desk, Sap], Desk]) -> Callable[[], None]:
        def apply() -> None:
            desk = self._document.desk
            if desk.current:
                self._document.edit(text, edit(desk, desk.current))

        return apply


class CoachedPage(_SapPage):
    title, buttons = "Coached", ("duplicate", "earlier", "later", "delete")
    meaning = "Each card is a SAP: a situation, and the action to take in it."

    def count(self) -> int:
        return len(self._document.desk.playbook)

    def invitation(self) -> str:
        desk = self._document.desk
        has_tactics = desk.agent and desk.scenario.agent(desk.agent).tactics
        single = (
            "its green handle onto the prey for a tactic"
            if has_tactics
            else "one of its green handles for a single move"
        )
        return (
            f"No coaching for {desk.agent} yet.\n\nPick Route and drag it along the way it should go, "
            f"or drag {single}.\n\nLearning fills in the rest."
        )

    def contents(self) -> Contents:
        desk, review = self._document.desk, self._lineup.review
        saps, found = desk.playbook, {caution.sap.id: caution.text for caution in review.cautions} if review else {}
        warnings = {n: f"SAP {n} {found[sap.id]}." for n, sap in enumerate(saps, 1) if sap.id in found}
        cards = Deck(len(saps), lambda row: _card(desk.scenario, saps[row], row + 1, review, warnings.get(row + 1, "")))
        number = desk.number(desk.current) if desk.current and desk.current.coached else 0
        commands: dict[str, Callable[[], object]] = {}
        if number:
            commands = {
                "duplicate": self._edit("duplicate SAP", Desk.with_copy),
                "delete": self._edit("delete SAP", Desk.without),
            }
            places = {"earlier": number - 1, "later": number + 1}
            commands |= {name: partial(self.move_to, to - 1) for name, to in places.items() if 0 < to <= len(saps)}
        warning = warnings.get(number) or next(iter(warnings.values()), "")
        return Contents(cards, number - 1, desk.editing is not None, warning, commands)

    def pick(self, row: int) -> None:
        self._document.show(self._document.desk.showing(self._document.desk.playbook[row]))

    def move_to(self, row: int) -> None:
        self._edit("reorder SAPs", lambda desk, sap: desk.with_moved(sap, row + 1))()


class LearnedPage(_SapPage):
    title, buttons = "Learned", ("promote", "delete")
    meaning = "What learning added. Edit a card, and it goes on from your version."

    @property
    def _team(self) -> Team:
        """While one of its cards is open, a team holds still."""
        return self._document.desk.team or self._lineup.team

    @property
    def _saps(self) -> list[Sap]:
        return [sap for sap in self._team.learned if sap.agent == self._document.desk.agent]

    def count(self) -> int:
        return len(self._saps)

    def invitation(self) -> str:
        return f"{self._document.desk.agent} has learned nothing yet.\n\nPress Learn (F5), and its SAPs appear here."

    def contents(self) -> Contents:
        desk, review = self._document.desk, self._lineup.review
        saps = self._saps
        cards = Deck(len(saps), lambda row: _card(desk.scenario, saps[row], row + 1, review))
        if not (desk.team and desk.current):
            return Contents(cards, -1, False, "", {})
        commands: dict[str, Callable[[], object]] = {
            "promote": self._edit("promote SAP", Desk.with_promoted),
            "delete": self._edit("delete learned SAP", Desk.without),
        }
        return Contents(cards, desk.number(desk.current) - 1, True, "", commands)

    def pick(self, row: int) -> None:
        self._document.show(self._document.desk.showing(self._saps[row], self._team))
