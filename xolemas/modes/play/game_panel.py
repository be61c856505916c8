"""The board of Play mode, with the goal above it and a caption below."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt, Signal

from xolemas.board.loophole_scenes import loophole_paths, spot_overlay
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.game_board import GameBoard
from xolemas.modes.play.goal_strip import GoalStrip
from xolemas.modes.play.replay_bar import ReplayBar
from xolemas.session.play.commentary import Commentary
from xolemas.session.play.game_words import outcome_words
from xolemas.session.play.motion import smoothed
from xolemas.session.play.player_view import without_allies_senses
from xolemas.session.playback.fog_of_war import FieldsOfView, as_known
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import heading_at, replay_scene
from xolemas.session.scene import PieceStyle, Scene
from xolemas.session.team_selection import BEST
from xolemas.widgets.basic_widgets import Panel, button, column, row
from xolemas.widgets.caption_line import CaptionLine
from xolemas_core.model import COMPASS, Action, Agent, Cell, Team
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.objective_wording import opening
from xolemas_core.model.player_wording import goal_sentence


def _next_viewpoints(replay: Replay, agent: Agent) -> tuple[list[Cell], list[Action]]:
    """Return the cells that an agent may look from now or after its move, and its headings."""
    game, world = replay.game, replay.scenario.world
    (x, y, _), now = game.picture(game.turns)[agent.name], heading_at(game, agent.name, game.turns)
    turned = [COMPASS[(COMPASS.index(now) + eighths) % len(COMPASS)] for eighths in (-2, 0, 2)]
    stepped = [world.wrap(x + action.step[0], y + action.step[1]) for action in COMPASS]
    return [(x, y)] * len(turned) + stepped, [*turned, *COMPASS]


class GamePanel(Panel):
    """Holds the board on which a person plays, with the goal above it and a caption below."""

    drawn = Signal()

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        self._document = document = context.document
        self._team_selection = context.team_selection
        self._play_session = context.play_session
        self._series = context.series
        self._engine = context.engine
        self._actions = context.actions
        self._has_resumed, self._goal = False, ""
        self._team_on_leaving: Team | None = None
        self.commentary = Commentary(document, context.play_session, self)
        self.board = GameBoard(context.theme, Scene(document.scenario.world))
        self.board.setAccessibleName("Game")
        self._views = FieldsOfView(context.engine, self)
        self.strip, self.replay_bar = GoalStrip(context.theme), ReplayBar(context)
        self.caption = CaptionLine(self.board)
        self._lay_out()
        self._connect_controls()
        self._connect_changes(context)
        self._refresh()

    def _lay_out(self) -> None:
        self._take_over, new_game = (
            button(self._actions[name], "framed") for name in ("take_over", "new_game")
        )
        for one in (self._take_over, new_game):
            one.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the board
        self.replay_bar.setFixedHeight(self.strip.height())
        foot = row(self.caption, self._take_over, new_game, grow=self.caption)
        layout = column(self.strip, self.replay_bar, self.board, foot, grow=self.board, spacing=3)
        self.fill(layout)
        layout.setContentsMargins(8, 3, 8, 5)

    def _connect_controls(self) -> None:
        play_session, actions = self._play_session, self._actions
        play_session.wish = self.board.wished_action
        self.board.pressed.connect(play_session.press)
        self.board.focus_changed.connect(play_session.pause)
        for name, handler in {
            "new_game": lambda: play_session.begin(),
            "take_over": self._take_over_or_hand_back,
            "done": play_session.end,
            "fit": self.board.fit,
        }.items():
            actions[name].triggered.connect(handler)
        actions["more"].toggled.connect(self._draw)
        for name in ("new_game", "more"):
            actions[name].triggered.connect(lambda: self.board.setFocus())

    def _connect_changes(self, context: PlayModeDependencies) -> None:
        document, play_session = self._document, self._play_session
        self.commentary.happened.connect(self.board.show_moment)
        play_session.remarked.connect(self.board.flash)
        play_session.refused.connect(lambda text: self.board.flash(text, "danger"))
        for signal in (play_session.playhead.moved, self.board.focus_changed, self._series.changed):
            signal.connect(self._draw)
        self._team_selection.changed.connect(self._follow_team_selection)
        document.opened.connect(self._follow_opening)
        document.level_changed.connect(lambda: None if self.isVisible() else play_session.clear())
        for signal in (
            play_session.changed,
            document.kept_teams_changed,
            document.scenario_edited,
            context.theme.changed,
            self._views.changed,
            self._engine.became_ready,
        ):
            signal.connect(self._refresh)

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Show and not self._play_session.is_busy:
            self._follow_entering()
        elif event.type() is QEvent.Type.Hide and not event.spontaneous():
            self._play_session.end()
            self._team_on_leaving = self._team_selection.team
        return super().event(event)

    def _follow_entering(self) -> None:
        """A team that has learned in the meantime gets a new game, in place of an old replay."""
        is_new = self._team_on_leaving not in (None, self._team_selection.team)
        if is_new and not self._play_session.is_untouched and not self._series.job.is_busy:
            self._play_session.begin()
        else:
            self._follow_team_selection()

    def _follow_opening(self) -> None:
        self._has_resumed, self._team_on_leaving = False, None
        self.board.fit()
        self._follow_team_selection()

    def _follow_team_selection(self) -> None:
        """A game that has not begun takes up the new level or team."""
        if self.isVisible() and not self._has_resumed:
            self._has_resumed = True
            self._series.resume()
        if self.isVisible() and self._play_session.is_untouched and not self._series.job.is_busy:
            self._play_session.begin(is_another=False)
        self._refresh()

    def _take_over_or_hand_back(self) -> None:
        if self._play_session.is_live:
            self._play_session.hand_back()
        elif self._play_session.replay:
            self._play_session.take_over(
                self._play_session.replay, self._play_session.playhead.turn
            )
        self.board.setFocus()

    def _refresh(self) -> None:
        play_session, scenario = self._play_session, self._document.scenario
        self.board.steer(
            play_session.replay.scenario.agent(play_session.played_game.agent)
            if play_session.is_live and play_session.replay and play_session.played_game
            else None
        )
        self._goal = goal_sentence(scenario.level, play_session.agent)
        loophole = play_session.loophole
        if loophole:
            self._goal = loophole.instruction
        elif (played := play_session.played_game) and played.player != play_session.player:
            self._goal = f"A replay of {played.player} as {played.agent}."
        elif play_session.replay and not played:
            self._goal = "A game that the computer played by itself."
        if (ring := spot_overlay(loophole, "coached") if loophole else None) != self.board.overlay:
            self.board.show_overlay(ring)
        if play_session.replay and (agent := self.board.agent) and agent.sight:
            self._views.want(
                play_session.replay.scenario, agent, *_next_viewpoints(play_session.replay, agent)
            )
        self._draw()

    @property
    def _is_waiting(self) -> bool:
        """Whether a live game is waiting for the person to begin, or to go on."""
        session, played = self._play_session, self._play_session.played_game
        is_under_way = (session.is_running or not session.pace) and self.board.hasFocus()
        return bool(session.is_live and played and not (played.turns and is_under_way))

    def _note(self) -> str:
        """Return the caption: how to begin or go on, or else how the game ended."""
        session, replay = self._play_session, self._play_session.replay
        if self._is_waiting and session.played_game:
            how = "Press an arrow key" if self.board.hasFocus() else "Click the board"
            if session.played_game.turns:
                return f"Paused. {how} to go on."
            whom = " against the team that has just learned" * (session.opponents == BEST)
            return f"{how} to begin{whom}."
        if self._series.job.is_busy:
            return "Their practice games, sped up. A new game stops them."
        if self._series.news:
            return self._series.news
        if ending := self.commentary.ending:
            return ending.details
        if replay and session.playhead.turn == replay.game.turns > 0 and not session.is_live:
            return f"{opening(outcome_words(replay.scenario.level, replay.game, session.pace))}."
        return ""

    def _scene(self, replay: Replay) -> Scene:
        """A game that runs in real time moves evenly, and has no trails to clutter it."""
        session, played = self._play_session, self._play_session.played_game
        is_even = not session.playhead.is_held and bool(session.pace or not played)
        is_real_time = is_even and (session.is_live or not self._actions["more"].isChecked())
        with_trails = self._actions["trails"].isChecked() and not is_real_time
        costumes, time = costumes_of(self._document.scenario), session.playhead.time
        scene = replay_scene(replay, costumes, time, with_trails)
        if played or not self._actions["more"].isChecked():
            scene = replace(scene, patrols=())  # they would give the guards' ways away
        if is_even and not with_trails:
            scene = smoothed(scene, replay, time)
        if (agent := self.board.agent) and agent.sight:
            scene = as_known(scene, replay, agent, replay.game.turns, self._views)
        if played or not self._actions["more"].isChecked():
            scene = without_allies_senses(scene, session.agent)
        if session.loophole:
            scene = replace(scene, paths=scene.paths + loophole_paths(session.loophole, "coached"))
        featured = [played.agent] if played else list(replay.scenario.drivers)
        for name in featured:
            scene = scene.restyled(name, look=PieceStyle.SELECTED)
        return scene

    def _draw(self) -> None:
        session, scenario = self._play_session, self._document.scenario
        self.board.marked = session.agent.name if self._is_waiting else ""
        self.board.bolting = session.agent.name * (session.is_live and session.agent.does_bolt)
        if session.replay:
            self.board.show_scene(self._scene(session.replay), self._note())
        else:
            note = "" if self._engine.is_ready else self._engine.activity
            start = Scene.of(scenario, scenario.level.start)
            self.board.show_scene(replace(start, patrols=()), note)
        if self._series.job.is_busy:
            self.strip.show_practice()
        else:
            self.strip.show_goal(self._goal)
            self.strip.show_standing(self.commentary.standing)
        is_reviewing = self._actions["more"].isChecked()
        is_replay = is_reviewing and not (session.is_live or self._series.job.is_busy)
        self.strip.setVisible(not is_replay)
        self.replay_bar.setVisible(is_replay)
        self._take_over.setVisible(is_reviewing)
        self.drawn.emit()
