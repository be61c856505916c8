"""The board on which an agent is played by keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent

from xolemas.board.view import BoardView
from xolemas.session.scene import Scene
from xolemas.theme import Theme
from xolemas_core.model import COMPASS, Action, Agent

_Key = Qt.Key
_KEYS_OF = {
    Action.N: (_Key.Key_Up, _Key.Key_W, _Key.Key_8),
    Action.W: (_Key.Key_Left, _Key.Key_A, _Key.Key_4),
    Action.S: (_Key.Key_Down, _Key.Key_S, _Key.Key_2),
    Action.E: (_Key.Key_Right, _Key.Key_D, _Key.Key_6),
    Action.NW: (_Key.Key_Home, _Key.Key_Q, _Key.Key_7),
    Action.NE: (_Key.Key_PageUp, _Key.Key_E, _Key.Key_9),
    Action.SW: (_Key.Key_End, _Key.Key_Z, _Key.Key_1),
    Action.SE: (_Key.Key_PageDown, _Key.Key_C, _Key.Key_3),
    Action.STAY: (_Key.Key_Space, _Key.Key_Period, _Key.Key_5, _Key.Key_Clear),
    Action.LEFT: (_Key.Key_J,),
    Action.RIGHT: (_Key.Key_L,),
}
_ACTIONS: dict[int, Action] = {key: action for action, keys in _KEYS_OF.items() for key in keys}
_STRAIGHT_KEYS = {key for action in COMPASS[::2] for key in _KEYS_OF[action]}
_BY_STEP = {action.step: action for action in COMPASS}
_CHORD_MILLISECONDS, _AFTERGLOW_MILLISECONDS = 45, 1500
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


def key_words(agent: Agent) -> str:
    """Return a line that says which keys move an agent."""
    diagonals = any(all(action.step) for action in agent.actions)
    parts = [
        "Arrows or W A S D move",
        *["two at once, or Q E Z C, go diagonally"] * diagonals,
        *["J L turn"] * agent.can_turn,
    ]
    return " · ".join([*parts, "Space waits"])


class KeyboardBoard(BoardView):
    """A board that turns key presses into the actions of one agent."""

    pressed = Signal()
    """There is a wish to be taken."""
    focus_changed = Signal()

    def __init__(self, theme: Theme, scene: Scene) -> None:
        super().__init__(theme, scene)
        self.agent: Agent | None = None
        """The one that is being played."""
        self._held: list[int] = []
        self._tapped: list[Action] = []
        self._chord = QTimer(self, singleShot=True, interval=_CHORD_MILLISECONDS)
        self._chord.timeout.connect(self.pressed)
        self._afterglow = QTimer(self, singleShot=True, interval=_AFTERGLOW_MILLISECONDS)

    def steer(self, agent: Agent | None) -> None:
        """Give the keys to an agent, or to none when its game ends."""
        if self.agent and not agent:
            self._afterglow.start()
        if not agent:
            self._tapped = []
        self.agent = agent

    def wished_action(self, allows: Callable[[Action], bool], lingers: bool) -> Action | None:
        """Return the action that the keys ask for, and use up the taps.

        The two newest keys together, or else the newest that is possible.

        A tap counts once, however short. If it lingers, one that is not possible yet waits for its
        corner.
        """
        newest = list(dict.fromkeys([*(_ACTIONS[key] for key in self._held), *self._tapped][::-1]))
        both = _BY_STEP.get(
            (sum(one.step[0] for one in newest[:2]), sum(one.step[1] for one in newest[:2]))
        )
        wish = next(filter(allows, [both, *newest] if both and newest[1:] else newest), None)
        self._tapped = [tap for tap in self._tapped[-1:] if lingers and not allows(tap)]
        return wish

    def claims(self, key: int) -> bool:
        """Keep the movement keys while an agent is steered.

        Keys that were meant for a game that has just ended do nothing else.
        """
        if self._afterglow.isActive() and key in _STRAIGHT_KEYS:
            self._afterglow.start()
        else:
            self._afterglow.stop()
        is_steering = self.agent is not None or self._afterglow.isActive()
        is_plain = not QGuiApplication.keyboardModifiers() & _COMMANDS
        return (
            super().claims(key)
            or key in self._held
            or (is_plain and is_steering and key in _ACTIONS)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.agent or event.key() not in _ACTIONS or event.modifiers() & _COMMANDS:
            super().keyPressEvent(event)
            return
        if not event.isAutoRepeat():
            self._held = [*(key for key in self._held if key != event.key()), event.key()]
            self._tapped.append(_ACTIONS[event.key()])
        if not any(all(action.step) for action in self.agent.actions):
            self.pressed.emit()
        elif not self._chord.isActive():
            self._chord.start()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and event.key() in self._held:
            if self._chord.isActive():
                self._chord.stop()
                if self._tapped:
                    self.pressed.emit()
            self._held.remove(event.key())
        super().keyReleaseEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._held, self._tapped = [], []
        self._chord.stop()
        super().focusOutEvent(event)
        self.focus_changed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_changed.emit()

    def advice(self, point: QPointF) -> tuple[Qt.CursorShape, str]:
        """Name the keys that apply, during a game or between games."""
        idle = "N begins a new game. T takes over at the turn on show."
        return (
            Qt.CursorShape.ArrowCursor,
            f"{key_words(self.agent)}. Esc ends the game." if self.agent else idle,
        )
