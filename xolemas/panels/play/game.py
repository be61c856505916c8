"""The board of Play mode, with who plays and how."""

from itertools import groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from xolemas.board.scene import Look, Scene
from xolemas.board.steering import SteeringBoard, key_words
from xolemas.document.shelf import KeptTeam
from xolemas.panels.fields import Choice
from xolemas.panels.fog import Views, as_known
from xolemas.panels.lineup import COACHING, title_of
from xolemas.panels.play.kit import Kit
from xolemas.panels.replay import Marks
from xolemas.panels.transport import Transport
from xolemas.panels.widgets import Panel, ShortLabel, button, column, label, row
from xolemas_core.model import Action, Recording, Role, Scenario, Take
from xolemas_core.model.wording import counted

_PACES = {"Turn by turn": 0, "Real time, slow": 3, "Real time": 5, "Real time, fast": 8}


def outcome_words(scenario: Scenario, game: Recording) -> str:
    turns = counted(game.turns, "turn")
    return (
        f"caught in {turns}"
        if game.caught
        else f"no catch in {turns}"
        if game.turns == scenario.turns
        else f"cut off after {turns}"
    )


class GamePanel(Panel):
    def __init__(self, kit: Kit) -> None:
        super().__init__()
        theme, document, lineup, engine = kit.theme, kit.document, kit.lineup, kit.engine
        actions, bout = kit.actions, kit.bout
        self._document, self._lineup, self._bout, self._engine, self._actions = document, lineup, bout, engine, actions
        self.board, self._views = SteeringBoard(theme, Scene(document.scenario.world)), Views(engine, self)
        self.board.setAccessibleName("Game")
        self.agent = Choice("Agent that you play", "The agent that your keys move.", 6)
        self.pace = Choice("Pace", "Turn by turn, the game waits for you. In real time it does not.")
        self.pace.offer(list(_PACES), 0)
        self.team = Choice("Team", "Who plays the others. Those without SAPs simply chase or flee.", 8)
        keys = {name: actions[f"game_{name}"] for name in ("first", "back", "play", "forward", "last")}
        self.transport = Transport(theme, bout.playhead, keys, "the player's moves")
        self.turn, self.title = label(style="figure"), ShortLabel(style="muted")
        self.keys, self._foot = ShortLabel(style="small", lines=2), QStackedWidget()
        self.stretch: range | None = None
        """The marked turns of the kept game on show."""
        self._marked: Take | None = None
        self._lay_out()

        bout.wish = self.board.take_wish
        self.board.pressed.connect(bout.press)
        self.board.focus_changed.connect(bout.pause)
        self.board.focus_changed.connect(self._draw)
        bout.remarked.connect(self.board.flash)
        self.agent.textActivated.connect(bout.choose)
        self.pace.textActivated.connect(self._set_pace)
        self.team.activated.connect(lambda index: lineup.choose(list(lineup.options)[index]))
        for name, handler in {
            "new_game": lambda: bout.begin(),
            "take_over": self._take_over_or_hand_back,
            "mark_start": lambda: self._mark(is_start=True),
            "mark_end": lambda: self._mark(is_start=False),
            "done": bout.end,
            "fit": self.board.fit,
        }.items():
            actions[name].triggered.connect(handler)
        for signal in (self.agent.activated, self.pace.activated, self.team.activated, actions["new_game"].triggered):
            signal.connect(lambda: self.board.setFocus())
        bout.refused.connect(lambda text: self.board.flash(text, "danger"))
        bout.playhead.moved.connect(self._draw)
        for change in (lineup.changed, document.opened):
            change.connect(self._follow_lineup)
        document.opened.connect(self.board.fit)
        document.level_changed.connect(lambda: None if self.isVisible() else bout.clear())
        for signal in (bout.changed, document.shelf_changed, theme.changed, self._views.changed, engine.became_ready):
            signal.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        actions, replaying = self._actions, QWidget()
        replaying.setLayout(column(self.transport))
        self._foot.addWidget(self.keys)
        self._foot.addWidget(replaying)
        self._foot.setFixedHeight(32)
        heading = row(
            label("You play", "heading"), self.agent, self.pace, button(actions["new_game"], "primary"), grow=self.agent
        )
        others = row(label("The others:", "muted"), self.team, label("TURN", "caps"), self.turn, grow=self.team)
        self.turn.setMinimumWidth(44)
        self.transport.speed.setCurrentText("½×")
        for choice in (self.agent, self.pace, self.team):  # a click must not take the keys from the board
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._cutting = [button(actions[name]) for name in ("mark_start", "mark_end", "trim")]
        tools = row(self.title, row(*self._cutting, spacing=0), button(actions["take_over"], "framed"), grow=self.title)
        self.fill(column(heading, others, self.board, tools, self._foot, grow=self.board, spacing=4))

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Show and self._bout.is_untouched and not self._bout.is_busy:
            self._bout.begin(is_another=False)
        elif event.type() is QEvent.Type.Hide and not event.spontaneous():
            self._bout.end()
        return super().event(event)

    def _follow_lineup(self) -> None:
        """A game that has not begun takes up the new level or team."""
        if self.isVisible() and self._bout.is_untouched:
            self._bout.begin(is_another=False)
        self._refresh()

    def _set_pace(self, text: str) -> None:
        self._bout.pause()
        self._bout.pace = _PACES[text]
        self._refresh()

    def _take_over_or_hand_back(self) -> None:
        if self._bout.is_live:
            self._bout.hand_back()
        elif self._bout.replay:
            self._bout.take_over(self._bout.replay, self._bout.playhead.turn)
        self.board.setFocus()

    def _mark(self, is_start: bool) -> None:
        if take := self._bout.take:
            turn, old = self._bout.playhead.turn, self.stretch or range(take.game.turns)
            self._bout.playhead.seek(turn)
            marked, rest = range(turn, old.stop), range(turn, take.game.turns)
            if not is_start:
                marked, rest = range(old.start, turn), range(turn)
            self.stretch, self._marked = marked or rest or None, take
            self._refresh()

    def _refresh(self) -> None:
        bout, actions, options = self._bout, self._actions, list(self._lineup.options)
        self.stretch = self.stretch if bout.take is self._marked else None
        names, scenario = [agent.name for agent in bout.playable], self._document.scenario
        self.agent.offer(names, names.index(bout.agent.name))
        self.team.offer([self._team_words(option) for option in options], options.index(self._lineup.chosen))
        self.team.setEnabled(any(agent.name != bout.agent.name for agent in scenario.coachable))
        self.board.steer(
            bout.replay.scenario.agent(bout.take.agent) if bout.is_live and bout.replay and bout.take else None
        )
        self.keys.setText(key_words(self.board.agent or bout.agent))
        self._foot.setCurrentIndex(bool(bout.replay and not bout.is_live))
        is_kept = bool(bout.take and bout.take.name and not bout.is_live)
        for name, tool in zip(("mark_start", "mark_end", "trim"), self._cutting, strict=True):
            actions[name].setEnabled(is_kept and (name != "trim" or self.stretch is not None))
            tool.setVisible(is_kept)
        actions["take_over"].setIconText("Hand back" if bout.is_live else "Take over")
        actions["take_over"].setEnabled(bout.replay is not None)
        self.title.setText(self._title())
        self.transport.slider.show_marks(self._marks())
        if bout.replay and (agent := self.board.agent) and agent.sight:
            x, y, _ = bout.replay.game.trace[-1][agent.name]
            cells = [scenario.world.wrap(x + action.step[0], y + action.step[1]) for action in Action]
            self._views.want(bout.replay.scenario, agent, cells)
        self._draw()

    def _team_words(self, option: str | KeptTeam) -> str:
        others = [agent for agent in self._document.scenario.coachable if agent.name != self._bout.agent.name]
        if option != COACHING or any(self._lineup.options[option].of(agent.name) for agent in others):
            return title_of(option)
        if not others:
            return "Their own brains"
        return "They just flee" if others[0].role is Role.PREY else "They just chase"

    def _title(self) -> str:
        take, replay = self._bout.take, self._bout.replay
        if self._bout.is_live:
            return f"{counted(len(take.turns), 'move')} so far. Esc ends the game" if take and take.turns else ""
        if take and take.name:
            marked = f", {self.stretch.start} to {self.stretch.stop} marked" if self.stretch else ""
            return f"{take.name}{marked}"
        return f"“{replay.title}” plays" if replay and replay.title else ""

    def _marks(self) -> Marks:
        take, replay = self._bout.take, self._bout.replay
        if not replay or self._bout.is_live:
            return Marks()
        own = set(take.turns if take else ())
        choices = (turn for turn, made in enumerate(replay.game.actions) if take and take.agent in made)
        runs = [list(turns) for is_own, turns in groupby(choices, own.__contains__) if is_own]
        captures = tuple(capture.turn for capture in replay.game.captures)
        return Marks(tuple(range(turns[0], turns[-1] + 1) for turns in runs), None, captures, self.stretch)

    def _note(self) -> str:
        bout, take = self._bout, self._bout.take
        if bout.is_live and take:
            if take.turns and (bout.is_running or not bout.pace) and self.board.hasFocus():
                return ""
            how = "Press an arrow key" if self.board.hasFocus() else "Click the board"
            return f"You are {take.agent}. {how} to {'go on' if take.turns else 'begin'}"
        if bout.replay and bout.playhead.turn == bout.replay.game.turns > 0:
            outcome = outcome_words(bout.replay.scenario, bout.replay.game)
            return f"{outcome[0].upper()}{outcome[1:]}. N plays again"
        return ""

    def _draw(self) -> None:
        bout, scenario = self._bout, self._document.scenario
        self.turn.setText(str(bout.playhead.turn))
        if not (replay := bout.replay):
            self.board.show_scene(
                Scene.of(scenario, scenario.start), "" if self._engine.is_ready else self._engine.activity
            )
            return
        scene = replay.scene(bout.playhead.time, self._actions["trails"].isChecked(), with_ghost=False)
        if (agent := self.board.agent) and agent.sight:
            scene = as_known(scene, replay.scenario, replay.game, agent, replay.game.turns, self._views)
        stars = (
            [bout.take.agent]
            if bout.take
            else [a.name for a in replay.scenario.agents if a.double == replay.title != ""]
        )
        for star in (piece for piece in scene.characters if piece.agent.name in stars):
            scene = scene.restyled(star.agent.name, look=Look.SELECTED, tint="coached" if scene.teammates(star) else "")
        self.board.show_scene(scene, self._note())
