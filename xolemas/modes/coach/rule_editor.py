"""The open rule as a sentence of chips, below the situation board."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from xolemas.session.document import Document
from xolemas.session.editing.rule_edits import with_rule
from xolemas.session.editing.rule_options import (
    RuleChip,
    RuleOption,
    action_chips,
    condition_chips,
    effect_chips,
    new_choices,
    new_conditions,
    new_effects,
)
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, button, column, label
from xolemas.widgets.chips import Chip, WrappingRow
from xolemas_core.model import Conditions, Level, Rule, Tactic

_CHANGE = "Click to change it."
_CONDITION = "Add a condition. The rule applies when all its conditions hold."
_CHOICE = (
    "Add another tactic, here or by dropping the handle on it. "
    "Learning then chooses among them, within this rule."
)
_EFFECT = (
    "Let it also raise a signal for its teammates, or change its mood. "
    "A mood, such as calm or alert, lasts until a rule changes it, and other rules can ask for it."
)


class RuleEditor(QWidget):
    """Edits the open rule's conditions, actions, signal and mood, all by clicks."""

    def __init__(self, theme: Theme, document: Document, actions: Actions) -> None:
        super().__init__()
        self._theme, self._document, self._actions = theme, document, actions
        self._when, self._then = WrappingRow(), WrappingRow()
        self._always = button(actions["always"], "framed")
        self._always.setStyleSheet("QToolButton#framed { padding: 1px 3px; }")
        self._always.setParent(self._when)
        self._always.hide()
        self._made: list[QWidget] = []
        self._shown: tuple[Level, Rule, int, bool] | None = None
        self.menu = QMenu(self)
        self.setLayout(column(self._when, self._then, spacing=4))
        self.setAccessibleName("The open rule")
        actions["always"].triggered.connect(self._drop_conditions)
        document.changed.connect(self._refresh)
        self._refresh()

    @property
    def chips(self) -> list[Chip]:
        """The chips, in the order of the sentence."""
        return [widget for widget in self._made if isinstance(widget, Chip)]

    def _change(self, text: str, rule: Rule) -> None:
        state = self._document.state
        if state.open_rule == rule.id and state.rule:
            self._document.edit(text, with_rule(state, rule))

    def _drop_conditions(self) -> None:
        if rule := self._document.state.rule:
            self._change("drop the rule's conditions", replace(rule, when=Conditions()))

    def _offer(self, chip: Chip, options: Sequence[RuleOption]) -> None:
        self.menu.deleteLater()
        self.menu = QMenu(self)
        menus, present = {"": self.menu}, self._document.state.rule
        for text, rule, group in options:
            if group not in menus:
                menus[group] = self.menu.addMenu(group)
            entry = menus[group].addAction(text.replace("&", "&&"))
            entry.setCheckable(rule == present)
            entry.setChecked(rule == present)
            entry.triggered.connect(
                lambda _=False, rule=rule: self._change("change the rule", rule)
            )
        self.menu.popup(chip.mapToGlobal(QPoint(0, chip.height())))

    def _chip(self, part: RuleChip, explanation: str = _CHANGE, *, is_offer: bool = False) -> Chip:
        chip = Chip(
            self._theme, part.text, explanation, is_offer=is_offer, is_removable=bool(part.without)
        )
        chip.body.clicked.connect(lambda: self._offer(chip, part.options))
        if without := part.without:
            chip.cross.clicked.connect(lambda: self._change(f"remove “{part.text}”", without))
        return chip

    def _adder(self, text: str, explanation: str, options: list[RuleOption]) -> list[Chip]:
        return (
            [self._chip(RuleChip(text, options, None), explanation, is_offer=True)]
            if options
            else []
        )

    def _refresh(self) -> None:
        state = self._document.state
        level, rule = state.scenario.level, state.rule
        self._actions["always"].setEnabled(rule is not None and rule.when != Conditions())
        shown = (
            (level, rule, rule.id, len(state.rules) == 1 or rule is state.rules[0])
            if rule
            else None
        )
        if shown != self._shown:
            self._shown = shown
            if shown:
                self._rebuild(shown[0], shown[1], shown[3])

    def _rebuild(self, level: Level, rule: Rule, is_first: bool) -> None:
        focused = [chip.isAncestorOf(self.window().focusWidget()) for chip in self.chips]
        conditions = [self._chip(part) for part in condition_chips(level, rule)]
        opening = "When" if conditions else "Always" if is_first else "Otherwise"
        when = [
            label(opening, "strong"),
            *conditions,
            *self._adder("+ condition", _CONDITION, new_conditions(level, rule)),
        ]
        then: list[QWidget] = []
        for verb, part in zip(rule.actions, action_chips(level, rule), strict=True):
            meaning = f"{verb.meaning} {_CHANGE}" if isinstance(verb, Tactic) else _CHANGE
            then.append(label("or", "muted") if then else label("Do", "strong"))
            then.append(self._chip(part, meaning))
        then += self._adder("+ another tactic", _CHOICE, new_choices(level, rule))
        then += map(self._chip, effect_chips(level, rule))
        then += self._adder("+ call teammates or change mood", _EFFECT, new_effects(level, rule))
        self._when.show_items([*when, *[self._always] * bool(conditions)])
        self._then.show_items(then)
        for widget in self._made:
            widget.deleteLater()
        self._made = [*when, *then]
        buttons = (one for chip in self.chips for one in (chip.body, chip.cross))
        for before, after in pairwise((self._always, *buttons)):
            QWidget.setTabOrder(before, after)
        if any(focused):
            self.chips[min(focused.index(True), len(self.chips) - 1)].setFocus()
