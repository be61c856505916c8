"""The agents of the preview, and where each starts."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from xolemas.board.preview_board import DELETE_KEYS
from xolemas.board.scene_painting import portrait
from xolemas.session.editing.import_choices import ImportChoices
from xolemas.theme import Theme
from xolemas.window.importing.layer_tree import two_columns
from xolemas_core.model import Cell
from xolemas_core.model.costumes import costumes_of


class StartList(QTreeWidget):
    """Lists the imported agents with their starts, and chooses the one to place."""

    chosen = Signal()

    def __init__(self, theme: Theme, choices: ImportChoices) -> None:
        super().__init__()
        two_columns(self, "Characters and their starts")
        self._theme, self._choices = theme, choices
        self.setRootIsDecorated(False)
        self.currentItemChanged.connect(self.chosen)
        choices.changed.connect(self._refresh)
        self._refresh()

    @property
    def name(self) -> str:
        """The name of the agent that a click on the board places."""
        item = self.currentItem()
        return item.text(0) if item else ""

    def choose(self, name: str) -> None:
        """Select the agent of that name."""
        self.setCurrentItem(self.findItems(name, Qt.MatchFlag.MatchExactly)[0])

    def place(self, name: str, cell: Cell | None) -> None:
        """Set an agent's start.

        Once an agent is brought in, the next that has no start is chosen, so that each takes one
        click.
        """
        is_new = cell and not self._choices.outcome.scenario.agent(name).start
        self._choices.place(name, cell)
        waiting = [agent.name for agent in self._choices.outcome.scenario.agents if not agent.start]
        self.choose(waiting[0] if is_new and waiting else name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETE_KEYS:
            self.place(self.name, None)
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        agents, name = self._choices.outcome.scenario.agents, self.name
        costumes = costumes_of(self._choices.outcome.scenario)
        self.blockSignals(True)
        self.clear()
        for agent in agents:
            item = QTreeWidgetItem(
                self, [agent.name, str(list(agent.start[:2])) if agent.start else "random"]
            )
            item.setIcon(
                0,
                QIcon(
                    portrait(
                        agent,
                        self._theme.colours,
                        18,
                        self.devicePixelRatioF(),
                        costumes[agent.name],
                    )
                ),
            )
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.choose(name if any(agent.name == name for agent in agents) else agents[0].name)
        self.blockSignals(False)
