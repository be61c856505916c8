"""The graph of the chosen double.

It lights up as a game goes, and its nodes and edges can be edited.
"""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.graph_layout import IndexedGraph
from xolemas.session.captions import action_phrase, double_decision_words
from xolemas.widgets.basic_widgets import STRETCH, ShortLabel, button, column, label, row
from xolemas.widgets.deferred import Deferred
from xolemas.widgets.fields import DropDown, NumberField
from xolemas_core.model import Action, Double, limits
from xolemas_core.model.wording import counted

if TYPE_CHECKING:
    from xolemas.modes.play.graph_view import GraphView

_SMALL = 12
"""A graph of up to so many nodes is always shown whole."""
_UNIT = 100
_WEIGHT = (
    "How likely this move is among those that match. "
    f"Each time it was made gives {_UNIT}, and 0 means never."
)


class GraphEditor(QWidget):
    """Shows a double's graph, follows a game through it, and edits its moves."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        actions, play_session = context.actions, context.play_session
        self._document = context.document
        self._play_session = play_session
        self._doubles = context.doubles
        self._actions = actions
        self._theme = context.theme
        self.graph, self._view = IndexedGraph(Double("")), Deferred(self._make_view)
        self.node: int | None = None
        self.edge: int | None = None
        self._followed: object = None
        self._choices: list[Action] = []
        self.reason = ShortLabel(style="small", lines=3)
        self.action = DropDown("The double's move", "What it does in this situation.", 4)
        self.weight = NumberField(
            "How often the double makes the move", 0, _UNIT * limits.EDGE_WEIGHT, _WEIGHT
        )
        removers = (button(actions[name], "framed") for name in ("delete_edge", "delete_node"))
        editing = row(
            label("Move", "muted"),
            self.action,
            label("How often", "muted"),
            self.weight,
            grow=self.action,
        )
        telling = row(self.reason, button(actions["whole_graph"]), grow=self.reason)
        self.setLayout(
            column(
                self._view, telling, editing, row(*removers, STRETCH), grow=self._view, spacing=4
            )
        )

        self.action.activated.connect(self._set_action)
        self.weight.valueChanged.connect(self._set_weight)
        actions["delete_edge"].triggered.connect(self._delete_edge)
        actions["delete_node"].triggered.connect(self._delete_node)
        actions["whole_graph"].toggled.connect(self._draw)
        context.doubles.changed.connect(self._refresh)
        play_session.changed.connect(self._refresh)
        play_session.playhead.moved.connect(self._follow_game)

    @property
    def view(self) -> "GraphView":
        """The drawing of the graph."""
        return self._view.content

    def _make_view(self) -> "GraphView":
        from xolemas.modes.play.graph_view import GraphView

        view = GraphView(self._theme)
        view.picked.connect(self._pick)
        self._actions["fit"].triggered.connect(view.fit)
        return view

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _pick(self, node: int, edge: int | None) -> None:
        if self._play_session.playhead.is_playing and not self._play_session.is_live:
            self._play_session.playhead.seek(self._play_session.playhead.turn)
        self._select(node, edge)

    def _select(self, node: int | None, edge: int | None, reason: str = "") -> None:
        """Without an edge, the node's first."""
        self.node = node
        self.edge = (
            next(iter(self.graph.leaving[node]), None)
            if edge is None and node is not None
            else edge
        )
        self.reason.setText(reason or self._words())
        self._draw()

    def _words(self) -> str:
        if self.node is None or self.edge is None:
            return (
                ""
                if self.node is None
                else f"Situation {self.node + 1} has no move left, so it decides nothing."
            )
        edge = self.graph.double.edges[self.edge]
        often = counted(edge.shown, "time") if edge.shown > 1 else "once"
        return (
            f"In situation {self.node + 1} the player chose to {action_phrase(edge.action)}, "
            f"{often}."
        )

    def _set_action(self, index: int) -> None:
        """What followed the old action does not follow the new one."""
        double = self.graph.double
        if self.edge is not None and self._choices[index] is not double.edges[self.edge].action:
            self._doubles.put(
                "change a double's move",
                double.with_edge(self.edge, action=self._choices[index], target=None),
            )

    def _set_weight(self, weight: int) -> None:
        if self.edge is not None:
            self._doubles.put(
                "change how often a move is made",
                self.graph.double.with_edge(self.edge, weight=weight / _UNIT),
            )

    def _delete_edge(self) -> None:
        if self.edge is not None:
            self._doubles.put("delete a double's move", self.graph.double.without_edge(self.edge))

    def _delete_node(self) -> None:
        if self.node is not None:
            self._doubles.put(
                f"delete situation {self.node + 1}", self.graph.double.without_nodes([self.node])
            )

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        double = self._doubles.growing or self._doubles.chosen or Double("")
        if double is not self.graph.double:
            self.graph = IndexedGraph(double)
            self._followed = None if self._play_session.is_live else self._followed
            node = min(self.node or 0, len(double.nodes) - 1) if double.nodes else None
            self._select(
                node,
                self.edge if node is not None and self.edge in self.graph.leaving[node] else None,
            )
        self._follow_game()

    def _follow_game(self) -> None:
        """Only a new turn moves the selection, so that an edit leaves it where it is."""
        play_session = self._play_session
        double = self.graph.double
        replay = self._play_session.replay
        if not (replay and replay.game.turns and self.isVisible()):
            return
        turn = replay.game.turns if play_session.is_live else play_session.playhead.turn
        driven = [name for name, driver in replay.scenario.drivers.items() if driver is double]
        name = (
            play_session.played_game.agent
            if play_session.played_game and (play_session.is_live or not driven)
            else next(iter(driven), "")
        )
        turn = replay.game.latest_choice(name, turn)
        moment = replay.title, replay.game.trace[0], turn, double.name
        if moment == self._followed or name not in replay.game.actions[turn]:
            return
        self._followed = moment
        recall = replay.game.double_decisions.get((name, turn)) if name in driven else None
        if recall:
            self._select(
                double.edges[recall.edge].source,
                recall.edge,
                f"Turn {turn}. {double_decision_words(double, recall)}",
            )
        elif play_session.played_game:
            edges = self.graph.by_picture.get(replay.game.trace[turn], [])
            if same := [
                edge
                for edge in edges
                if double.edges[edge].action is replay.game.actions[turn][name]
            ]:
                self._select(double.edges[same[-1]].source, same[-1])

    def _draw(self) -> None:
        double, scenario = self.graph.double, self._document.scenario
        is_whole = len(double.nodes) <= _SMALL or self._actions["whole_graph"].isChecked()
        self.view.show_graph(self.graph, scenario, self.node, self.edge, is_whole)
        self.view.setAccessibleDescription(self.reason.text())
        edge = None if self.edge is None else double.edges[self.edge]
        own = scenario.agent(self._doubles.agent_for(double)).actions
        self._choices = [action for action in Action if edge and action in (*own, edge.action)]
        self.action.offer(
            [action_phrase(action).removeprefix("move ") for action in self._choices],
            self._choices.index(edge.action) if edge else -1,
        )
        self.weight.show_value(round(_UNIT * edge.weight) if edge else 0)
        self._enable(double is self._doubles.chosen)

    def _enable(self, is_kept: bool) -> None:
        """A graph cannot be edited while it grows."""
        for part in (self.action, self.weight, self._actions["delete_edge"]):
            part.setEnabled(is_kept and self.edge is not None)
        self._actions["delete_node"].setEnabled(is_kept and self.node is not None)
        self._actions["whole_graph"].setEnabled(len(self.graph.double.nodes) > _SMALL)
