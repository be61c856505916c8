"""The first page beside the board of Play mode: who plays whom, and how the last game ended."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from xolemas.board.keyboard_board import key_words
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.game_panel import GamePanel
from xolemas.modes.play.result_card import ResultCard
from xolemas.session.play.opponent_words import (
    opponent_activity,
    team_description,
    team_option_words,
)
from xolemas.session.playback.replay import Replay
from xolemas.widgets.basic_widgets import column, label
from xolemas.widgets.character_icons import character_icon, show_portraits
from xolemas.widgets.fields import DropDown
from xolemas.widgets.form import form
from xolemas_core.model.paces import PACES
from xolemas_core.model.player_wording import marks_words


class SetupPage(QWidget):
    """Chooses the player's character, the other team and the pace, and holds the result card."""

    def __init__(self, context: PlayModeDependencies, game: GamePanel) -> None:
        super().__init__()
        self._context, self._commentary = context, game.commentary
        self._pictured: object = None
        self._told: tuple[Replay | None, int] | None = None
        self.agent = DropDown("Character that you play", "The character that your keys move.", 7)
        self.team = DropDown("Team that you play against", "Who moves the other characters.", 7)
        self.pace = DropDown(
            "Pace", "Turn by turn, the game waits for you. In real time it does not.", 7
        )
        self.about_team = label(style="muted", wraps=True)
        self.marks, self.best = label(style="muted", wraps=True), label(style="strong", wraps=True)
        self.card = ResultCard(context, game.commentary)
        self.opponents = QListWidget()
        self.opponents.setAccessibleName("Your opponents")
        self.opponents.setIconSize(QSize(28, 28))
        self.opponents.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.opponents.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.opponents.setMinimumHeight(32)
        self.opponents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        fields = form({"You play": self.agent, "Pace": self.pace, "Against": self.team})
        parts = fields, self.about_team, self.opponents, self.marks, self.best, self.card
        self.setLayout(column(*parts, spacing=8, grow=self.opponents))

        session, teams, document = context.play_session, context.team_selection, context.document
        self.agent.textActivated.connect(session.choose)
        self.pace.textActivated.connect(lambda text: session.set_pace(PACES[text]))
        self.team.activated.connect(lambda index: teams.choose(list(teams.options)[index]))
        for choice in (self.agent, self.pace, self.team):
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the board
            choice.activated.connect(lambda: game.board.setFocus())
        game.drawn.connect(self.card.refresh)
        game.drawn.connect(self._show_doings)
        for signal in (
            session.changed,
            teams.changed,
            document.opened,
            document.kept_teams_changed,
            document.scenario_edited,
            context.theme.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session, teams = self._context.play_session, self._context.team_selection
        scenario, played = self._context.document.scenario, session.agent
        names, options = [agent.name for agent in session.playable], list(teams.options)
        self.agent.offer(names, names.index(played.name))
        self.pace.offer(list(PACES), list(PACES.values()).index(session.steps_a_second))
        self.team.offer(
            [team_option_words(scenario, played, option) for option in options],
            options.index(teams.chosen),
        )
        self.team.setEnabled(any(agent.name != played.name for agent in scenario.level.coachable))
        for words, text in (
            (self.about_team, team_description(scenario, played, teams.chosen)),
            (self.marks, f"{key_words(played)}. {marks_words(scenario.level, played)}"),
            (self.best, self._commentary.best),
        ):
            words.setText(text)
            words.setVisible(bool(text))
        self._show_portraits()

    def _show_portraits(self) -> None:
        scenario, colours = self._context.document.scenario, self._context.theme.colours
        played = self._context.play_session.agent
        if (pictured := (scenario, colours, played)) == self._pictured:
            return
        self._pictured = pictured
        show_portraits(self.agent, scenario, colours)
        self.opponents.clear()
        for other in scenario.level.opponents(played):
            icon = character_icon(scenario, other.name, colours)
            QListWidgetItem(icon, other.name, self.opponents)
        self._told = None
        self._show_doings()

    def _show_doings(self) -> None:
        """Say what each opponent is doing, unless the player is not meant to see them all."""
        session = self._context.play_session
        replay = session.replay
        # A new game may be drawn before the playhead has left the old one.
        turn = min(session.playhead.turn, replay.game.turns) if replay else 0
        if self._told and self._told[0] is replay and self._told[1] == turn:
            return
        self._told = replay, turn
        for row, other in enumerate(self._context.document.scenario.level.opponents(session.agent)):
            doing = ""
            if replay and turn and not session.agent.sight and other.name in replay.game.trace[0]:
                doing = opponent_activity(replay, other, turn)
            if item := self.opponents.item(row):
                item.setText(f"{other.name} is {doing}" if doing else other.name)
