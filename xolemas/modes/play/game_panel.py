"""The board of Play mode, with who plays and how."""

from itertools import groupby

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from xolemas.board.keyboard_board import KeyboardBoard, key_words
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.kept_teams import KeptTeam
from xolemas.session.playback.fog_of_war import FieldsOfView, as_known
from xolemas.session.playback.replay import Replay, TimelineMarks
from xolemas.session.playback.replay_scene import heading_at, replay_scene
from xolemas.session.scene import PieceStyle, Scene
from xolemas.session.team_selection import COACHING, title_of
from xolemas.widgets.basic_widgets import Panel, ShortLabel, button, column, label, row
from xolemas.widgets.fields import DropDown
from xolemas.widgets.replay_controls import ReplayControls
from xolemas_core.model import COMPASS, Action, Agent, Cell, PlayedGame, Recording, Role, Scenario
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.wording import counted

_PACES = {"Turn by turn": 0, "Real time, slow": 3, "Real time": 5, "Real time, fast": 8}


def outcome_words(scenario: Scenario, game: Recording) -> str:
    """Return how a game ended, or that it was stopped before its end."""
    if game.outcome.is_decided or game.turns == scenario.level.turns:
        return str(game.outcome)
    return f"stopped after {counted(game.turns, 'turn')}"


def _next_viewpoints(replay: Replay, agent: Agent) -> tuple[list[Cell], list[Action]]:
    """Return the cells that an agent may look from now or after its move, and its headings."""
    game, world = replay.game, replay.scenario.world
    (x, y, _), now = game.picture(game.turns)[agent.name], heading_at(game, agent.name, game.turns)
    turned = [COMPASS[(COMPASS.index(now) + eighths) % len(COMPASS)] for eighths in (-2, 0, 2)]
    stepped = [world.wrap(x + action.step[0], y + action.step[1]) for action in COMPASS]
    return [(x, y)] * len(turned) + stepped, [*turned, *COMPASS]


class GamePanel(Panel):
    """Holds the board on which a person plays, and its replay controls."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        theme = context.theme
        document = context.document
        team_selection = context.team_selection
        engine = context.engine
        actions, play_session = context.actions, context.play_session
        self._document = document
        self._team_selection = team_selection
        self._play_session = play_session
        self._engine = engine
        self._actions = actions
        self.board = KeyboardBoard(theme, Scene(document.scenario.world))
        self._views = FieldsOfView(engine, self)
        self.board.setAccessibleName("Game")
        self.agent = DropDown("Agent that you play", "The agent that your keys move.", 6)
        self.pace = DropDown(
            "Pace", "Turn by turn, the game waits for you. In real time it does not."
        )
        self.pace.offer(list(_PACES), 0)
        self.team = DropDown(
            "Team", "Who plays the others. Those without any cards simply chase or flee.", 8
        )
        keys = {
            name: actions[f"game_{name}"] for name in ("first", "back", "play", "forward", "last")
        }
        self.replay_controls = ReplayControls(
            theme, play_session.playhead, keys, "the player's moves"
        )
        self.turn, self.title = label(style="figure"), ShortLabel(style="muted")
        self.keys, self._foot = ShortLabel(style="small", lines=2), QStackedWidget()
        self.stretch: range | None = None
        """The marked turns of the kept game on show."""
        self._marked: PlayedGame | None = None
        self._lay_out()

        play_session.wish = self.board.wished_action
        self.board.pressed.connect(play_session.press)
        self.board.focus_changed.connect(play_session.pause)
        self.board.focus_changed.connect(self._draw)
        play_session.remarked.connect(self.board.flash)
        self.agent.textActivated.connect(play_session.choose)
        self.pace.textActivated.connect(self._set_pace)
        self.team.activated.connect(
            lambda index: team_selection.choose(list(team_selection.options)[index])
        )
        for name, handler in {
            "new_game": lambda: play_session.begin(),
            "take_over": self._take_over_or_hand_back,
            "mark_start": lambda: self._mark(is_start=True),
            "mark_end": lambda: self._mark(is_start=False),
            "done": play_session.end,
            "fit": self.board.fit,
        }.items():
            actions[name].triggered.connect(handler)
        for signal in (
            self.agent.activated,
            self.pace.activated,
            self.team.activated,
            actions["new_game"].triggered,
        ):
            signal.connect(lambda: self.board.setFocus())
        play_session.refused.connect(lambda text: self.board.flash(text, "danger"))
        play_session.playhead.moved.connect(self._draw)
        for change in (team_selection.changed, document.opened):
            change.connect(self._follow_team_selection)
        document.opened.connect(self.board.fit)
        document.level_changed.connect(lambda: None if self.isVisible() else play_session.clear())
        for signal in (
            play_session.changed,
            document.kept_teams_changed,
            document.scenario_edited,
            theme.changed,
            self._views.changed,
            engine.became_ready,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        actions, replaying = self._actions, QWidget()
        replaying.setLayout(column(self.replay_controls))
        self._foot.addWidget(self.keys)
        self._foot.addWidget(replaying)
        self._foot.setFixedHeight(32)
        heading = row(
            label("You play", "heading"),
            self.agent,
            self.pace,
            button(actions["new_game"], "primary"),
            grow=self.agent,
        )
        others = row(
            label("The others:", "muted"),
            self.team,
            label("TURN", "caps"),
            self.turn,
            grow=self.team,
        )
        self.turn.setMinimumWidth(44)
        self.replay_controls.speed.setCurrentText("½×")
        for choice in (
            self.agent,
            self.pace,
            self.team,
        ):  # a click must not take the keys from the board
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._cutting = [button(actions[name]) for name in ("mark_start", "mark_end", "trim")]
        tools = row(
            self.title,
            row(*self._cutting, spacing=0),
            button(actions["take_over"], "framed"),
            grow=self.title,
        )
        self.fill(
            column(heading, others, self.board, tools, self._foot, grow=self.board, spacing=4)
        )

    def event(self, event: QEvent) -> bool:
        if (
            event.type() is QEvent.Type.Show
            and self._play_session.is_untouched
            and not self._play_session.is_busy
        ):
            self._play_session.begin(is_another=False)
        elif event.type() is QEvent.Type.Hide and not event.spontaneous():
            self._play_session.end()
        return super().event(event)

    def _follow_team_selection(self) -> None:
        """A game that has not begun takes up the new level or team."""
        if self.isVisible() and self._play_session.is_untouched:
            self._play_session.begin(is_another=False)
        self._refresh()

    def _set_pace(self, text: str) -> None:
        self._play_session.pause()
        self._play_session.pace = _PACES[text]
        self._refresh()

    def _take_over_or_hand_back(self) -> None:
        if self._play_session.is_live:
            self._play_session.hand_back()
        elif self._play_session.replay:
            self._play_session.take_over(
                self._play_session.replay, self._play_session.playhead.turn
            )
        self.board.setFocus()

    def _mark(self, is_start: bool) -> None:
        if played := self._play_session.played_game:
            turn, old = self._play_session.playhead.turn, self.stretch or range(played.game.turns)
            self._play_session.playhead.seek(turn)
            marked, rest = range(turn, old.stop), range(turn, played.game.turns)
            if not is_start:
                marked, rest = range(old.start, turn), range(turn)
            self.stretch, self._marked = marked or rest or None, played
            self._refresh()

    def _refresh(self) -> None:
        play_session = self._play_session
        actions = self._actions
        options = list(self._team_selection.options)
        self.stretch = self.stretch if play_session.played_game is self._marked else None
        names, scenario = [agent.name for agent in play_session.playable], self._document.scenario
        self.agent.offer(names, names.index(play_session.agent.name))
        self.team.offer(
            [self._team_words(option) for option in options],
            options.index(self._team_selection.chosen),
        )
        self.team.setEnabled(
            any(agent.name != play_session.agent.name for agent in scenario.level.coachable)
        )
        self.board.steer(
            play_session.replay.scenario.agent(play_session.played_game.agent)
            if play_session.is_live and play_session.replay and play_session.played_game
            else None
        )
        self.keys.setText(key_words(self.board.agent or play_session.agent))
        self._foot.setCurrentIndex(bool(play_session.replay and not play_session.is_live))
        is_kept = bool(
            play_session.played_game and play_session.played_game.name and not play_session.is_live
        )
        for name, tool in zip(("mark_start", "mark_end", "trim"), self._cutting, strict=True):
            actions[name].setEnabled(is_kept and (name != "trim" or self.stretch is not None))
            tool.setVisible(is_kept)
        actions["take_over"].setIconText("Hand back" if play_session.is_live else "Take over")
        actions["take_over"].setEnabled(play_session.replay is not None)
        self.title.setText(self._title())
        self.replay_controls.slider.show_marks(self._marks())
        if play_session.replay and (agent := self.board.agent) and agent.sight:
            self._views.want(
                play_session.replay.scenario, agent, *_next_viewpoints(play_session.replay, agent)
            )
        self._draw()

    def _team_words(self, option: str | KeptTeam) -> str:
        others = [
            agent
            for agent in self._document.scenario.level.coachable
            if agent.name != self._play_session.agent.name
        ]
        idle = idle_agents(self._document.scenario, self._team_selection.options[option])
        if option != COACHING or any(agent not in idle for agent in others):
            return title_of(option)
        if not others:
            return "Their own brains"
        return "They just flee" if others[0].role is Role.PREY else "They just chase"

    def _title(self) -> str:
        played, replay = self._play_session.played_game, self._play_session.replay
        if self._play_session.is_live:
            return (
                f"{counted(len(played.turns), 'move')} so far. Esc ends the game"
                if played and played.turns
                else ""
            )
        if played and played.name:
            marked = f", {self.stretch.start} to {self.stretch.stop} marked" if self.stretch else ""
            return f"{played.name}{marked}"
        return f"“{replay.title}” plays" if replay and replay.title else ""

    def _marks(self) -> TimelineMarks:
        played, replay = self._play_session.played_game, self._play_session.replay
        if not replay or self._play_session.is_live:
            return TimelineMarks()
        own = set(played.turns if played else ())
        choices = (
            turn for turn, made in enumerate(replay.game.actions) if played and played.agent in made
        )
        runs = [list(turns) for is_own, turns in groupby(choices, own.__contains__) if is_own]
        captures = tuple(capture.turn for capture in replay.game.captures)
        return TimelineMarks(
            tuple(range(turns[0], turns[-1] + 1) for turns in runs), None, captures, self.stretch
        )

    def _note(self) -> str:
        play_session, played = self._play_session, self._play_session.played_game
        if play_session.is_live and played:
            if (
                played.turns
                and (play_session.is_running or not play_session.pace)
                and self.board.hasFocus()
            ):
                return ""
            how = "Press an arrow key" if self.board.hasFocus() else "Click the board"
            return f"You are {played.agent}. {how} to {'go on' if played.turns else 'begin'}"
        if play_session.replay and play_session.playhead.turn == play_session.replay.game.turns > 0:
            outcome = outcome_words(play_session.replay.scenario, play_session.replay.game)
            return f"{outcome[0].upper()}{outcome[1:]}. N plays again"
        return ""

    def _draw(self) -> None:
        play_session, scenario = self._play_session, self._document.scenario
        self.turn.setText(str(play_session.playhead.turn))
        if not (replay := play_session.replay):
            self.board.show_scene(
                Scene.of(scenario, scenario.level.start),
                "" if self._engine.is_ready else self._engine.activity,
            )
            return
        with_trails = self._actions["trails"].isChecked()
        scene = replay_scene(replay, costumes_of(scenario), play_session.playhead.time, with_trails)
        if (agent := self.board.agent) and agent.sight:
            scene = as_known(scene, replay, agent, replay.game.turns, self._views)
        featured = (
            [play_session.played_game.agent]
            if play_session.played_game
            else [a.name for a in replay.scenario.agents if a.double == replay.title != ""]
        )
        for name in featured:
            scene = scene.restyled(name, look=PieceStyle.SELECTED)
        self.board.show_scene(scene, self._note())
