"""The live game: the best team so far, the coaching alone, or a loaded team."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from xolemas.board.scene import Scene
from xolemas.board.view import BoardView
from xolemas.document import Document
from xolemas.jobs.run import Run
from xolemas.panels.legend import Legend
from xolemas.panels.programme import Programme, Source
from xolemas.panels.replay import Replay
from xolemas.panels.roster import Roster
from xolemas.panels.transport import Transport
from xolemas.panels.widgets import STRETCH, Actions, Panel, ShortLabel, button, column, label, row
from xolemas.theme import Theme

_SIDE_WIDTH = 140


def _outcome(replay: Replay, turn: int) -> str:
    game = replay.game
    if turn == game.turns:
        return f"Caught in {turn} turns" if game.caught else f"No catch in {turn} turns"
    if game.stuck_at is not None and turn >= game.stuck_at:
        return f"Stuck: it repeats itself from turn {game.stuck_at}"
    return ""


class LivePanel(Panel):
    def __init__(self, theme: Theme, document: Document, run: Run, actions: Actions, seed: int | None) -> None:
        super().__init__()
        self._document, self._run, self._actions = document, run, actions
        self.programme = Programme(document, run, seed, self)
        self.board = BoardView(theme, Scene(document.scenario.world))
        self.board.setAccessibleName("Live game")
        self.transport = Transport(theme, self.programme.playhead, actions)
        self.roster, self.legend = Roster(theme), Legend(theme)
        self.turn, self.title = label(style="figure"), ShortLabel(style="muted")
        self._turns = label(style="muted")
        self._sources = {source: button(actions[source.value], "framed") for source in Source}
        self._newer, self._another = button(actions["newest"], "framed"), button(actions["another"])
        heading = row(label("Live game", "heading"), STRETCH, *self._sources.values(), spacing=4)
        middle = row(self.board, self._side(), grow=self.board)
        remarks = row(self.title, self._newer, self._another, button(actions["coach_here"], "framed"), grow=self.title)
        self.fill(column(heading, middle, remarks, self.transport, grow=middle, spacing=4))

        for source in Source:
            actions[source.value].triggered.connect(partial(self._choose, source))
        actions["newest"].triggered.connect(self.programme.show_newest)
        actions["another"].triggered.connect(self.programme.another_game)
        actions["coach_here"].triggered.connect(self._coach_from_here)
        actions["fit"].triggered.connect(self.board.fit)
        document.opened.connect(self._reset)
        self.programme.captioned.connect(lambda text: self.board.flash(text, "prey"))
        self.programme.playhead.moved.connect(self._draw)
        self.programme.changed.connect(self._refresh)
        for name in ("trails", "crowd", "ghost"):
            actions[name].toggled.connect(self._refresh)
        self._refresh()

    def _side(self) -> QWidget:
        scroller, side = QScrollArea(widgetResizable=True), QWidget()
        scroller.setWidget(self.roster)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side.setLayout(
            column(row(label("TURN", "caps"), self.turn, self._turns, STRETCH), scroller, self.legend, spacing=4)
        )
        side.setFixedWidth(_SIDE_WIDTH)
        return side

    def _choose(self, source: Source, _: bool = False) -> None:
        self.programme.choose(source)

    def _reset(self) -> None:
        self.board.flash("")
        self.board.fit()

    def _coach_from_here(self) -> None:
        playhead = self.programme.playhead
        if replay := self.programme.replay:
            playhead.seek(playhead.turn)
            picture = replay.game.picture(playhead.turn)
            self._document.edit(f"copy turn {playhead.turn} to the board", self._document.desk.sketching(picture))

    def _refresh(self) -> None:
        programme, replay, snapshot = self.programme, self.programme.replay, self._run.snapshot
        for source in Source:
            self._actions[source.value].setEnabled(programme.offers(source))
            self._actions[source.value].setChecked(source is programme.source)
        self._sources[Source.LOADED].setVisible(programme.offers(Source.LOADED))
        can_redraw = self._document.scenario.has_chance and programme.source is not Source.BEST
        self._actions["another"].setEnabled(can_redraw)
        self._another.setVisible(can_redraw)
        self._actions["coach_here"].setEnabled(replay is not None)
        self.title.setText(replay.title if replay else "")
        wants_crowd = programme.source is Source.BEST and self._actions["crowd"].isChecked()
        if not (wants_crowd and replay and snapshot):
            self.board.show_crowd(())
        elif snapshot.game.trace[0] == replay.game.trace[0]:
            self.board.show_crowd(snapshot.trails)
        has_ghost = replay and replay.ghost and self._actions["ghost"].isChecked()
        self.legend.explain(wants_crowd, replay.ghost_title if replay and has_ghost else "")
        self._draw()

    def _draw(self) -> None:
        programme, scenario, engine = self.programme, self._document.scenario, self._run.engine
        replay, playhead = programme.replay, programme.playhead
        if replay:
            scene = replay.scene(playhead.time, self._actions["trails"].isChecked(), self._actions["ghost"].isChecked())
            self.board.show_scene(scene, _outcome(replay, playhead.turn))
        else:
            self.board.show_scene(Scene.of(scenario, scenario.start), "" if engine.is_ready else engine.activity)
        self.turn.setText(str(playhead.turn))
        self._turns.setText(f"of {playhead.turns}" if replay else "")
        self.roster.show_turn(scenario, replay, playhead.turn)
        is_waiting = playhead.is_held and programme.has_newer
        self._actions["newest"].setEnabled(is_waiting)
        self._newer.setVisible(is_waiting)
