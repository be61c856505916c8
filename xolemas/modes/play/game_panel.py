"""The board of Play mode, with who plays and how."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Qt

from xolemas.board.keyboard_board import key_words
from xolemas.board.loophole_scenes import loophole_paths, spot_overlay
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.game_board import GameBoard
from xolemas.modes.play.goal_strip import GoalStrip
from xolemas.modes.play.replay_bar import ReplayBar
from xolemas.modes.play.result_card import ResultCard
from xolemas.session.kept_teams import KeptTeam
from xolemas.session.play.commentary import Commentary
from xolemas.session.play.game_words import goal_sentence, marks_words, outcome_words, team_words
from xolemas.session.play.motion import smoothed
from xolemas.session.play.player_view import without_allies_senses
from xolemas.session.playback.fog_of_war import FieldsOfView, as_known
from xolemas.session.playback.play_session import PACES
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import heading_at, replay_scene
from xolemas.session.scene import PieceStyle, Scene
from xolemas.session.team_selection import COACHING, title_of
from xolemas.widgets.basic_widgets import Panel, ShortLabel, button, column, label, row
from xolemas.widgets.fields import DropDown
from xolemas_core.model import COMPASS, Action, Agent, Cell, Role
from xolemas_core.model.compared_player import idle_agents
from xolemas_core.model.costumes import costumes_of


def _next_viewpoints(replay: Replay, agent: Agent) -> tuple[list[Cell], list[Action]]:
    """Return the cells that an agent may look from now or after its move, and its headings."""
    game, world = replay.game, replay.scenario.world
    (x, y, _), now = game.picture(game.turns)[agent.name], heading_at(game, agent.name, game.turns)
    turned = [COMPASS[(COMPASS.index(now) + eighths) % len(COMPASS)] for eighths in (-2, 0, 2)]
    stepped = [world.wrap(x + action.step[0], y + action.step[1]) for action in COMPASS]
    return [(x, y)] * len(turned) + stepped, [*turned, *COMPASS]


class GamePanel(Panel):
    """Holds the board on which a person plays, with the goal above it and the choices below."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        self._document = document = context.document
        self._team_selection = context.team_selection
        self._play_session = context.play_session
        self._series = context.series
        self._engine = context.engine
        self._actions = context.actions
        self._has_resumed, self._goal = False, ""
        self._more_words = context.actions["more"].iconText()
        self.commentary = Commentary(document, context.play_session, self)
        self.board = GameBoard(context.theme, Scene(document.scenario.world))
        self.board.setAccessibleName("Game")
        self._views = FieldsOfView(context.engine, self)
        self.strip, self.replay_bar = GoalStrip(context.theme), ReplayBar(context)
        self.card = ResultCard(context, self.commentary, self.board)
        self.agent = DropDown("Agent that you play", "The agent that your keys move.", 7)
        self.pace = DropDown(
            "Pace", "Turn by turn, the game waits for you. In real time it does not.", 9
        )
        self.team = DropDown(
            "Team", "Who plays the others. Those without any cards do the obvious.", 16
        )
        self.best = ShortLabel(style="muted")
        self._lay_out()
        self._connect_controls()
        self._connect_changes(context)
        self._refresh()

    def _lay_out(self) -> None:
        captions = label("You play", "muted"), label("against", "muted")
        more = button(self._actions["more"], "framed")
        new_game = button(self._actions["new_game"], "framed")
        for choice in (self.agent, self.pace, self.team, more, new_game):
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the board
        for choice in (self.agent, self.pace, self.team):
            choice.setMinimumWidth(80)
        who = captions[0], self.agent, captions[1], self.team
        for spare in (*captions, self.best, new_game):  # the side panels leave no room for these
            self._actions["more"].toggled.connect(spare.setHidden)
        choices = row(*who, self.pace, self.best, new_game, more, grow=self.best)
        self.replay_bar.hide()
        parts = self.strip, self.board, self.replay_bar, choices
        self.fill(column(*parts, grow=self.board, spacing=4))

    def _connect_controls(self) -> None:
        play_session, teams, actions = self._play_session, self._team_selection, self._actions
        play_session.wish = self.board.wished_action
        self.board.pressed.connect(play_session.press)
        self.board.focus_changed.connect(play_session.pause)
        self.agent.textActivated.connect(play_session.choose)
        self.pace.textActivated.connect(lambda text: play_session.set_pace(PACES[text]))
        self.team.activated.connect(lambda index: teams.choose(list(teams.options)[index]))
        for name, handler in {
            "new_game": lambda: play_session.begin(),
            "take_over": self._take_over_or_hand_back,
            "done": play_session.end,
            "fit": self.board.fit,
        }.items():
            actions[name].triggered.connect(handler)
        actions["more"].toggled.connect(self._follow_side_panels)
        for signal in (
            self.agent.activated,
            self.pace.activated,
            self.team.activated,
            actions["new_game"].triggered,
            actions["more"].triggered,
        ):
            signal.connect(lambda: self.board.setFocus())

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
            self._follow_team_selection()
        elif event.type() is QEvent.Type.Hide and not event.spontaneous():
            self._play_session.end()
        return super().event(event)

    def _follow_side_panels(self, are_shown: bool) -> None:
        self.replay_bar.setVisible(are_shown)
        self._actions["more"].setIconText("Board only" if are_shown else self._more_words)
        self._draw()

    def _follow_opening(self) -> None:
        self._has_resumed = False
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
        play_session = self._play_session
        options = list(self._team_selection.options)
        self.pace.offer(list(PACES), list(PACES.values()).index(play_session.steps_a_second))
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
        self._goal = goal_sentence(scenario.level, play_session.agent)
        loophole = play_session.loophole
        if loophole:
            self._goal = loophole.instruction
        if (ring := spot_overlay(loophole, "coached") if loophole else None) != self.board.overlay:
            self.board.show_overlay(ring)
        self.best.setText(self.commentary.best)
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
        level = self._document.scenario.level
        if option != COACHING or any(agent not in idle for agent in others):
            return team_words(level, self._play_session.agent.name, title_of(option))
        if not others:
            return "Their own brains"
        if others[0].role is Role.PREY:
            return "Prey that seek" if level.prey_wins else "Prey that just flee"
        return "Hunters that just herd" if level.pen else "Hunters that just chase"

    @property
    def _is_waiting(self) -> bool:
        """Whether a live game is waiting for the person to begin, or to go on."""
        session, played = self._play_session, self._play_session.played_game
        is_under_way = (session.is_running or not session.pace) and self.board.hasFocus()
        return bool(session.is_live and played and not (played.turns and is_under_way))

    def _hint(self) -> str:
        session, played = self._play_session, self._play_session.played_game
        if not (self._is_waiting and played):
            return ""
        how = "Press an arrow key" if self.board.hasFocus() else "Click the board"
        if played.turns:
            return f"Paused. {how} to go on"
        marks = marks_words(self._document.scenario.level, session.agent)
        return f"{how} to begin. {key_words(session.agent)}\n{marks}".rstrip()

    def _note(self) -> str:
        """Beside the side panels, it stands in for the card."""
        session, replay = self._play_session, self._play_session.replay
        if self._series.job.is_busy:
            return "Their practice games, sped up. L stops them"
        if self._series.news:
            return self._series.news if self._actions["more"].isChecked() else ""
        if ending := self.commentary.ending:
            return ending.details if self._actions["more"].isChecked() else ""
        if replay and session.playhead.turn == replay.game.turns > 0 and not session.is_live:
            outcome = outcome_words(replay.scenario.level, replay.game, session.pace)
            return f"{outcome[0].upper()}{outcome[1:]}. N plays again"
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
            scene = replace(scene, patrols=())  # they would give the guards' rounds away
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
        self.board.hint = self._hint()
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
        self.card.refresh()
