"""The games that were played, and what can be made of them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedLayout, QWidget

from xolemas.board.scene_painting import thumbnail
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.game_panel import GamePanel
from xolemas.session.editing.double_edits import (
    fresh_double_name,
    with_game_trimmed,
    without_played_games,
)
from xolemas.session.editing.level_edits import revised
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import capture_task, imitate_task
from xolemas.session.play.game_words import outcome_words
from xolemas.session.playback.replay import Replay
from xolemas.session.playback.replay_scene import replay_scene
from xolemas.widgets.basic_widgets import STRETCH, button, column, confirm, label, row, tip
from xolemas.widgets.fields import TextField
from xolemas_core.model import Agent, Brain, Double, InputError, PlayedGame, Sap, Team
from xolemas_core.model.character_wording import brain_name
from xolemas_core.model.costumes import costumes_of
from xolemas_core.model.played_game import YOU
from xolemas_core.model.recording_edits import trimmed
from xolemas_core.model.wording import counted, percent

_INVITATION = (
    "Every game that you play is kept here, to watch again. It is saved with the scenario.\n\n"
    "Press an arrow key to begin."
)
_PICTURE = 44


class GameListPage(QWidget):
    """Lists the games that were played, and makes doubles or SAPs of them."""

    coached = Signal(str)
    """SAPs were made from a game: what to say of them."""

    def __init__(self, context: PlayModeDependencies, game: GamePanel) -> None:
        super().__init__()
        document = context.document
        actions = context.actions
        play_session = context.play_session
        self._theme = context.theme
        self._document = document
        self._play_session = play_session
        self._game = game
        self._actions = actions
        self._doubles = context.doubles
        self._listed: tuple[PlayedGame, ...] = ()
        self.list, self.player = QListWidget(), TextField("Name of the player")
        self.list.setObjectName("list")
        self.list.setAccessibleName("Games")
        self.list.setIconSize(QSize(_PICTURE, _PICTURE))
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.player.setToolTip(tip("Who is at the keys. Each player gets a double of their own."))
        self.player.show_text(YOU)
        self._invitation, self._stack = label(_INVITATION, "muted", wraps=True), QStackedLayout()
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack.addWidget(self._invitation)
        self._stack.addWidget(self.list)
        self.capturing = LatestJob(context.engine, JobQueue.REVIEW, self)
        self.imitating = LatestJob(context.engine, JobQueue.REVIEW, self)
        files = row(
            *(button(actions[name]) for name in ("load_games", "save_game", "delete_games")),
            spacing=0,
        )
        making = row(
            *(button(actions[name], "framed") for name in ("capture_games", "make_saps")),
            STRETCH,
            spacing=4,
        )
        who = row(label("Player", "muted"), self.player, files)
        self.setLayout(column(who, self._stack, making, grow=self._stack))

        self.list.itemSelectionChanged.connect(self._pick)
        self.player.committed.connect(self._set_player)
        self.capturing.answered.connect(self._add_double)
        self.imitating.answered.connect(self._add_saps)
        for job in (self.capturing, self.imitating):
            job.refused.connect(play_session.refused)
            document.level_changed.connect(job.cancel)
        for name, handler in {
            "delete_games": self._delete,
            "trim": self._trim,
            "capture_games": self._capture,
            "make_saps": self._imitate,
        }.items():
            actions[name].triggered.connect(handler)
        document.changed.connect(self._refresh)
        play_session.changed.connect(self._follow_play_session)
        play_session.pace_changed.connect(self._describe_games)
        context.theme.changed.connect(self._list_all)
        self._refresh()

    @property
    def chosen(self) -> list[PlayedGame]:
        """The games that are selected, in the order of the list."""
        return [
            self._listed[row]
            for row in sorted(index.row() for index in self.list.selectedIndexes())
        ]

    def _set_player(self, name: str) -> None:
        self._play_session.player = name or YOU
        self.player.show_text(self._play_session.player)
        if self._play_session.is_untouched:
            self._play_session.begin(is_another=False)
        self._game.board.setFocus()

    def _pick(self) -> None:
        if len(chosen := self.chosen) == 1 and chosen[0] is not self._play_session.played_game:
            self._play_session.show_played_game(chosen[0])
        self._enable()

    def _delete(self) -> None:
        names = [played.name for played in self.chosen]
        text = f"delete {names[0] if len(names) == 1 else counted(len(names), 'game')}"
        self._document.edit(text, without_played_games(self._document.state, names))

    def _marked_part(self) -> PlayedGame | None:
        """Of the game on show. Without marks it is the whole."""
        played, stretch = self._play_session.played_game, self._game.replay_bar.stretch
        try:
            return (
                trimmed(self._document.scenario, played, stretch.start, stretch.stop)
                if played and stretch
                else played
            )
        except InputError:
            self._play_session.refused.emit("The marked turns hold none of the player's moves.")
            return None

    def _trim(self) -> None:
        if played := self._marked_part():
            self._document.edit(
                f"trim {played.name}", with_game_trimmed(self._document.state, played)
            )

    def _capture(self) -> None:
        played_games = self.chosen
        stem = (
            played_games[0].name if len(played_games) == 1 else counted(len(played_games), "game")
        )
        name = fresh_double_name(self._document.state, f"{played_games[0].player} in {stem}")
        self.capturing.ask(partial(capture_task, self._document.scenario, played_games, name))

    def _add_double(self, double: Double) -> None:
        self._doubles.put(f"make the double {double.name}", double)
        self._game.board.flash(
            f"“{double.name}” is made of {counted(double.moves, 'move')}", "coached"
        )

    def _imitate(self) -> None:
        """An agent with another brain becomes one that learns."""
        scenario, played = self._document.scenario, self._marked_part()
        agents = [agent for agent in scenario.agents if played and agent.name == played.agent]
        if played and all(
            agent.brain is Brain.LEARN or self._may_replace_brain(agent) for agent in agents
        ):
            self.imitating.ask(
                partial(imitate_task, scenario.with_brain(agents, Brain.LEARN), played)
            )

    def _may_replace_brain(self, agent: Agent) -> bool:
        question = (
            "Only a character that learns can be coached, "
            f"and {agent.name} has the brain “{brain_name(agent.brain)}”.\n\n"
            "Let it learn instead? Undo changes that back."
        )
        return confirm(self, question, "Let it learn")

    def _add_saps(self, found: tuple[tuple[Sap, ...], float]) -> None:
        (saps, share), state = found, self._document.state
        if not saps:
            self._game.board.flash(
                f"No hint would help: the coaching makes {percent(share)} of these moves already"
            )
            return
        agent = state.scenario.agent(saps[0].agent)
        state = revised(state, state.scenario.with_brain([agent], Brain.LEARN))[0]
        state = state.with_coaching(saps=saps + state.scenario.coaching.saps).with_sap_open(saps[0])
        self._document.edit(f"make {counted(len(saps), 'hint')} from a game", state)
        learns = (
            ""
            if agent.brain is Brain.LEARN
            else f" {agent.name} now learns, in place of “{brain_name(agent.brain)}”."
        )
        self.coached.emit(
            f"With {counted(len(saps), 'new hint')}, "
            f"{agent.name} makes {percent(share)} of your moves.{learns}"
        )

    def _refresh(self) -> None:
        played_games = self._document.scenario.attachments.games
        shown = self._play_session.played_game
        if played_games != self._listed:
            self._list_all()
            if (
                shown
                and shown.name
                and not self._play_session.is_live
                and shown not in played_games
            ):
                if same := [played for played in played_games if played.name == shown.name]:
                    self._play_session.show_played_game(same[0])
                elif self.isVisible():
                    self._play_session.clear()
                    self._play_session.begin()
        self._enable()

    def _list_all(self) -> None:
        scenario, ratio = self._document.scenario, self.devicePixelRatioF()
        self._listed = scenario.attachments.games
        self.list.blockSignals(True)
        self.list.clear()
        for played in self._listed:
            replay = Replay(scenario, Team(), played.game, "")
            scene = replay_scene(replay, costumes_of(scenario), played.game.turns, with_trails=True)
            picture = thumbnail(
                replace(scene, bursts=(), places=(), patrols=(), shows_senses=False),
                self._theme.colours,
                _PICTURE,
                ratio,
            )
            icon = QIcon(picture)
            icon.addPixmap(picture, QIcon.Mode.Selected)
            QListWidgetItem(icon, "", self.list)
        self._describe_games()
        self.list.blockSignals(False)
        self._stack.setCurrentWidget(self.list if self._listed else self._invitation)
        self._follow_play_session()

    def _describe_games(self) -> None:
        level = self._document.scenario.level
        for index, played in enumerate(self._listed):
            pace = self._play_session.pace_of(played.agent)
            outcome = outcome_words(level, played.game, pace, played.agent)
            self.list.item(index).setText(
                f"{played.name}\n{played.player} as {played.agent}\n{outcome}"
            )

    def _follow_play_session(self) -> None:
        """The game on show is the one that is chosen, unless several are."""
        rows = [
            row
            for row, played in enumerate(self._listed)
            if played is self._play_session.played_game
        ]
        if len(self.chosen) <= 1 or self._play_session.is_live:
            self.list.blockSignals(True)
            self.list.clearSelection()
            self.list.setCurrentRow(
                rows[0] if rows else -1, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            self.list.blockSignals(False)
        self._enable()

    def _enable(self) -> None:
        count = len(self.chosen)
        for name in ("delete_games", "capture_games", "save_game"):
            self._actions[name].setEnabled(count > 0)
        self._actions["make_saps"].setEnabled(count == 1)
