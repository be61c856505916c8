"""How each side wins, in sentences, with a word on anything that keeps that from working."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from xolemas.session.editing.goal_options import (
    GoalOption,
    afterwards_options,
    hunters_options,
    prey_options,
    with_collect,
)
from xolemas.session.editing.level_advice import Advice, level_advice
from xolemas.session.editing.level_editor import LevelEditor
from xolemas.widgets.basic_widgets import STRETCH, column, label, row
from xolemas.widgets.fields import DropDown, NumberField
from xolemas.widgets.form import form
from xolemas_core.model import Level, PreyObjective, limits
from xolemas_core.model.objectives import ALL
from xolemas_core.model.wording import counted


class _GoalChoice(DropDown):
    """One part of a sentence. Choosing another makes its edit."""

    def __init__(
        self,
        editor: LevelEditor,
        name: str,
        explanation: str,
        options: Callable[[Level], list[GoalOption]],
    ) -> None:
        super().__init__(name, explanation, 6)
        self._editor, self._options = editor, options
        self.activated.connect(self._choose)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _choose(self, index: int) -> None:
        self._editor.apply(
            "change the goal", self._options(self._editor.scenario.level)[index].edit
        )

    def _refresh(self) -> None:
        options = self._options(self._editor.scenario.level)
        chosen = next(index for index, option in enumerate(options) if option.is_chosen)
        self.offer([option.words for option in options], chosen)


class GoalForm(QWidget):
    """Edits how the hunters win, how the prey win, and the turn limit."""

    def __init__(self, editor: LevelEditor) -> None:
        super().__init__()
        self._editor = editor
        self._advice: Advice | None = None
        self.hunters = _GoalChoice(
            editor, "How the hunters win", "They must do so to every prey.", hunters_options
        )
        self.prey = _GoalChoice(
            editor, "How the prey win", "Items count for all prey together.", prey_options
        )
        self.afterwards = _GoalChoice(
            editor,
            "What the prey do then",
            "It counts once enough is collected.",
            afterwards_options,
        )
        self.count = NumberField("Items to collect", 1, limits.ITEMS, "So many are enough.")
        self.turns = NumberField(
            "Turns in a game", 1, limits.TURNS, "The game ends after so many turns."
        )
        self._total, self._some = label(style="muted"), QWidget()
        self._some.setLayout(row(self.count, self._total, STRETCH))
        self.problem, self.remedy = label(wraps=True), QToolButton()
        self.remedy.setObjectName("framed")
        self.notice = QFrame()
        """The mode places it, so that it shows whichever page is open."""
        self.notice.setObjectName("notice")
        notice = column(self.problem, row(self.remedy, STRETCH), spacing=4)
        notice.setContentsMargins(8, 5, 8, 5)
        self.notice.setLayout(notice)
        lines = form(
            {
                "Hunters": self.hunters,
                "Prey": column(self.prey, self._some, self.afterwards, spacing=4),
            }
        )
        limit = label("within", "muted"), self.turns, label("turns", "muted")
        self.setLayout(column(row(label("Goal", "heading"), STRETCH, *limit), lines))
        self.count.valueChanged.connect(
            lambda count: editor.apply("change the goal", partial(with_collect, collect=count))
        )
        self.turns.valueChanged.connect(
            lambda turns: editor.apply("change the turns", lambda old: old.with_level(turns=turns))
        )
        self.remedy.clicked.connect(self._mend)
        editor.changed.connect(self._refresh)
        self._refresh()

    def _mend(self) -> None:
        if self._advice and self._advice.edit:
            self._editor.apply(self._advice.remedy.lower(), self._advice.edit)

    def _refresh(self) -> None:
        level = self._editor.scenario.level
        collect, total = (level.prey_wins or PreyObjective()).collect, len(level.all_items)
        self.afterwards.setVisible(bool(collect))
        self._some.setVisible(collect not in (0, ALL))
        self.count.show_value(level.items_needed)
        self._total.setText(f"of the {counted(total, 'item')}")
        self.turns.show_value(level.turns)
        self._advice = advice = next(iter(level_advice(level)), None)
        self.notice.setVisible(advice is not None)
        self.problem.setText(advice.words if advice else "")
        self.remedy.setText(advice.remedy if advice else "")
        self.remedy.setVisible(bool(advice and advice.remedy))
