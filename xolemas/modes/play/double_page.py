"""The chosen double: watching it, putting it to work, and merging, renaming or deleting it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QInputDialog, QMenu, QStackedLayout, QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.graph_editor import GraphEditor
from xolemas.session.document import Document
from xolemas.session.editing.double_edits import merged, with_double_renamed, without_double
from xolemas.session.editing.level_edits import revised
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.widgets.basic_widgets import STRETCH, ShortLabel, button, column, label, row
from xolemas.widgets.fields import DropDown
from xolemas_core.model import Double, InputError, Role
from xolemas_core.model.wording import counted

_INVITATION = (
    "Play a game, and yours appears here. "
    "It can then take your place, so that the others learn against the way you play."
)
_NEED_ONE = (
    "watch_double",
    "use_double",
    "rename_double",
    "save_double",
    "delete_double",
    "reinforce",
)


class DoubleDropDown(DropDown):
    """A drop-down list that chooses among the scenario's doubles."""

    def __init__(self, document: Document, doubles: DoubleSelection) -> None:
        super().__init__(
            "Which double is shown", "The double that is shown here, and that practises.", 6
        )
        self._document, self._doubles = document, doubles
        self.setPlaceholderText("No double yet")
        self.textActivated.connect(doubles.choose)
        doubles.changed.connect(self._refresh)
        self._refresh()

    def show_growing(self, name: str) -> None:
        """Lock the list on the double that is growing. Without a name, unlock it."""
        if name:
            self.offer([name], 0)
            self.setEnabled(False)
        else:
            self._refresh()

    def _refresh(self) -> None:
        names = [double.name for double in self._document.scenario.attachments.doubles]
        chosen = self._doubles.chosen
        self.offer(names, names.index(chosen.name) if chosen else -1)
        self.setEnabled(bool(names))


class DoublePage(QWidget):
    """Shows the chosen double's graph, with the commands that apply to the double."""

    learning_wanted = Signal(str)
    """A double now stands in for an agent: what to say of that."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        document = context.document
        actions = context.actions
        doubles = context.doubles
        self._document = document
        self._play_session = context.play_session
        self._doubles = doubles
        self._actions = actions
        self.choice, self.editor = DoubleDropDown(document, doubles), GraphEditor(context)
        self.summary, self.partners = ShortLabel(style="small", lines=2), QMenu(self)
        self._invitation, self._stack = label(_INVITATION, "muted", wraps=True), QStackedLayout()
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._invitation.setContentsMargins(12, 0, 12, 0)
        self._stack.addWidget(self._invitation)
        self._stack.addWidget(self.editor)
        names = "rename_double", "merge_doubles", "load_double", "save_double", "delete_double"
        tools = row(*(button(actions[name]) for name in names), spacing=0)
        uses = (button(actions[name], "framed") for name in ("watch_double", "use_double"))
        parts = row(self.choice, tools, grow=self.choice), row(*uses, STRETCH), self.summary
        self.setLayout(column(*parts, self._stack, grow=self._stack, spacing=4))

        for name, handler in {
            "watch_double": self._watch,
            "use_double": self._use,
            "rename_double": self._ask_name,
            "merge_doubles": self._offer_partners,
            "delete_double": self._delete,
        }.items():
            actions[name].triggered.connect(partial(self._with_chosen, handler))
        doubles.changed.connect(self._watch_again)
        for signal in (document.changed, doubles.changed, context.play_session.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _with_chosen(self, handler: Callable[[Double], None], _: bool = False) -> None:
        """A live game ends first, and may add to the double."""
        self._play_session.end()
        if double := self._doubles.chosen:
            handler(double)

    def _watch(self, double: Double) -> None:
        self._play_session.watch_double(double, self._doubles.agent_for(double))

    def _watch_again(self) -> None:
        """An edit shows at once in the game that the double is playing."""
        replay, double = self._play_session.replay, self._doubles.chosen
        if (
            replay
            and double
            and not self._play_session.played_game
            and replay.title == double.name
            and double not in replay.scenario.attachments.doubles
        ):
            self._play_session.watch_double(
                double, self._doubles.agent_for(double), is_another=False
            )

    def _use(self, double: Double) -> None:
        name, state = self._doubles.agent_for(double), self._document.state
        scenario = state.scenario.driven(name, double)
        if not scenario.level.coachable:
            self._play_session.refused.emit(
                f"With the double as {name}, nobody is left to learn. Add a hunter in Level mode."
            )
            return
        self._document.edit(f"let {double.name} stand in for {name}", revised(state, scenario)[0])
        self.learning_wanted.emit(
            f"“{double.name}” now stands in for {name}. "
            "Undo, or its brain in Level mode, changes that back."
        )

    def _ask_name(self, double: Double) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Rename the double")
        dialog.setLabelText("Name")
        dialog.setTextValue(double.name)
        dialog.setOkButtonText("Rename")
        dialog.textValueSelected.connect(lambda name: self._rename(double, name.strip()))
        dialog.open()

    def _rename(self, double: Double, name: str) -> None:
        try:
            self._document.edit(
                f"rename {double.name}", with_double_renamed(self._document.state, double, name)
            )
            self._doubles.choose(name)
        except InputError as error:
            self._play_session.refused.emit(f"Could not rename it: {error}.")

    def _offer_partners(self, double: Double) -> None:
        self.partners.clear()
        for other in (
            other for other in self._document.scenario.attachments.doubles if other is not double
        ):
            action = self.partners.addAction(f"Merge with {other.name}".replace("&", "&&"))
            action.triggered.connect(partial(self._merge, double, other))
        self.partners.popup(QCursor.pos())

    def _merge(self, double: Double, other: Double, _: bool = False) -> None:
        self._doubles.put(
            f"merge {double.name} with {other.name}", merged(self._document.state, double, other)
        )

    def _delete(self, double: Double) -> None:
        self._document.edit(f"delete {double.name}", without_double(self._document.state, double))

    def _refresh(self) -> None:
        double = self._doubles.chosen
        scenario = self._document.scenario
        played = self._play_session.played_game
        is_growing = self._doubles.is_growing
        self.choice.show_growing(self._doubles.own(played).name if is_growing and played else "")
        self._stack.setCurrentWidget(self.editor if double or is_growing else self._invitation)
        for name in _NEED_ONE:
            self._actions[name].setEnabled(double is not None)
        self._actions["merge_doubles"].setEnabled(len(scenario.attachments.doubles) > 1)
        self._actions["use_double"].setIconText(
            "Learn against it" if double and double.role is Role.PREY else "Learn with it"
        )
        if is_growing and played:
            own = self._doubles.own(played)
            self.summary.setText(
                f"“{own.name}” is growing: {counted(own.moves + len(played.turns), 'move')}."
            )
        elif double:
            driven = "".join(
                f" It stands in for {name}."
                for name, driver in scenario.drivers.items()
                if driver is double
            )
            self.summary.setText(f"It has {counted(double.moves, 'move')} to copy from.{driven}")
        else:
            self.summary.setText("")
