"""The page with an agent's rules."""

from collections.abc import Callable
from functools import lru_cache, partial

from xolemas.modes.coach.playbook.page import PlaybookPage, PlaybookPageContents
from xolemas.session.editing.editor_state import EditorState
from xolemas.session.editing.rule_edits import with_rule_copied, with_rule_moved, without_rule
from xolemas.session.rule_scenes import rule_scene
from xolemas.widgets.cards import Card, LazyCardList
from xolemas_core.model import Level, Rule, limits
from xolemas_core.model.rule_coverage import coverage_of
from xolemas_core.model.rule_wording import rule_sentence
from xolemas_core.model.wording import listed


@lru_cache(maxsize=4)
def _warnings(level: Level, rules: tuple[Rule, ...]) -> list[str]:
    """Cached, because the page is drawn again whenever learning moves on."""
    return [_warning(places) for places in coverage_of(level, rules)]


def _warning(places: tuple[int, ...] | None) -> str:
    if places is None:
        return ""
    if not places:
        return "Never applies: its conditions cannot hold."
    numbers = listed([str(place + 1) for place in places])
    rules_come = f"rules {numbers} come" if places[1:] else f"rule {numbers} comes"
    return f"Never applies: {rules_come} first."


def _card(state: EditorState, warnings: list[str], row: int) -> Card:
    rule, warning = state.rules[row], warnings[row]
    sentence = rule_sentence(state.scenario.level, rule, not row)
    return Card(
        scene=partial(rule_scene, state.scenario, rule, state.picture),
        left=str(row + 1),
        right=sentence,
        description=f"Rule {row + 1}. {sentence}. {warning}".strip(),
        badge=warning,
        key=rule.id,
        has_warning=bool(warning),
        is_dimmed=bool(warning),
    )


class RulesPage(PlaybookPage):
    """The playbook's page of an agent's rules."""

    title, buttons = "Rules", ("new_rule", "duplicate", "earlier", "later", "delete")
    meaning = "The first rule that fits is always obeyed."

    def count(self) -> int:
        """Return the number of the agent's rules."""
        return len(self._document.state.rules)

    def invitation(self) -> str:
        """Say how to give this agent a rule."""
        return (
            f"No rules for {self._document.state.agent} yet.\n\n"
            "Click New rule, or grab it in the live game. "
            "Then drag its green handle onto the prey to choose a tactic."
        )

    def contents(self) -> PlaybookPageContents:
        """Return a card for each rule, and the commands for the open one."""
        state = self._document.state
        warnings = _warnings(state.scenario.level, state.rules)
        cards = LazyCardList(len(warnings), partial(_card, state, warnings))
        if not state.rule:
            return PlaybookPageContents(cards, -1, False, "", {})
        row = state.rule_number(state.rule) - 1
        commands: dict[str, Callable[[], object]] = {
            "delete": partial(self._edit, "delete the rule", without_rule)
        }
        if len(cards) < limits.RULES:
            commands["duplicate"] = partial(self._edit, "duplicate the rule", with_rule_copied)
        places = {"earlier": row - 1, "later": row + 1}
        commands |= {
            name: partial(self.move_to, to) for name, to in places.items() if 0 <= to < len(cards)
        }
        return PlaybookPageContents(cards, row, True, "", commands)

    def pick(self, row: int) -> None:
        """Open a rule."""
        state = self._document.state
        self._document.show(state.with_rule_open(state.rules[row]))

    def move_to(self, row: int) -> None:
        """Move the open rule to another row."""
        self._edit("reorder rules", lambda state, rule: with_rule_moved(state, rule, row))

    def _edit(self, text: str, edit: Callable[[EditorState, Rule], EditorState]) -> None:
        state = self._document.state
        if state.rule:
            self._document.edit(text, edit(state, state.rule))
