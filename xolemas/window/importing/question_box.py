"""The question that the preview asks when a level's walls are not clear."""

import textwrap

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox, QFrame, QRadioButton

from xolemas.session.editing.import_choices import ImportChoices
from xolemas.widgets.basic_widgets import clear, column, label, tip

_LINE_LENGTH, _MOST_LINES = 40, 2
_MOST_ANSWERS = 8
"""Further layers are ticked in the list of all layers."""


class QuestionBox(QFrame):
    """One question and its answers. It is hidden for a level that is clear."""

    pointed = Signal(object)
    """The number of the answer that the pointer is on, or None."""

    def __init__(self, choices: ImportChoices) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._choices = choices
        self._shown: object = None
        self.text = label(style="heading", wraps=True)
        self.answers = QButtonGroup(self)
        self.answers.idClicked.connect(choices.answer)
        self._buttons = column(spacing=4)
        layout = column(self.text, self._buttons)
        layout.setContentsMargins(0, 4, 0, 6)
        self.setLayout(layout)
        choices.changed.connect(self._refresh)

    def _refresh(self) -> None:
        question = self._choices.question
        self.setVisible(question is not None)
        if question and question is not self._shown:
            self._shown = question
            self.text.setText(question.text + " Tick what blocks the way." * bool(question.parts))
            self.answers.setExclusive(not question.parts)
            for old in self.answers.buttons():
                self.answers.removeButton(old)
            clear(self._buttons)
            for number, answer in enumerate(self._choices.answers[:_MOST_ANSWERS]):
                kind = QCheckBox if question.parts else QRadioButton
                self._add_answer(kind(), number, answer.label)
        for button in self.answers.buttons() if question else ():
            button.setChecked(self._choices.is_taken(self.answers.id(button)))

    def _add_answer(self, button: QAbstractButton, number: int, text: str) -> None:
        shown = textwrap.fill(text, _LINE_LENGTH, max_lines=_MOST_LINES, placeholder="…")
        button.setText(shown.replace("&", "&&"))
        button.setToolTip(tip(text))
        button.installEventFilter(self)
        self.answers.addButton(button, number)
        self._buttons.addWidget(button)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Enter and isinstance(watched, QAbstractButton):
            self.pointed.emit(self.answers.id(watched))
        elif event.type() is QEvent.Type.Leave:
            self.pointed.emit(None)
        return False
