"""Hunters that learn you: between rounds they practise against the double of whoever plays the prey."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from xolemas.modes.play.context import PlayContext
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import round_task
from xolemas.widgets.basics import button, column, label, row, tip
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import PlayedGame, Role
from xolemas_core.model.play_findings import RoundResult
from xolemas_core.model.wording import counted

_INVITATION = (
    "You are the prey. After each round the hunters practise against your double, and come back."
)
_COLUMNS = "Round", "You lasted", "Won by", "They catch your double in"
_DOUBLE = "Its mean over 200 games against the hunters, before their practice and after."
_GENERATIONS = 8
_TEAM = "Hunters that know you"


class RoundsPage(QWidget):
    def __init__(self, context: PlayContext) -> None:
        super().__init__()
        actions = context.actions
        self._document = context.document
        self._team_selection = context.team_selection
        self._play_session = context.play_session
        self._doubles = context.doubles
        self._studied = context.document.scenario
        self._actions = actions
        self._seed = pick_seed(context.seed)
        self.is_on = False
        self.job = LatestJob(context.engine, JobQueue.BATCH, self, all_cores())
        self.board = QTreeWidget()
        self.board.setRootIsDecorated(False)
        self.board.setObjectName("list")
        self.board.setAccessibleName("Scoreboard")
        self.board.setHeaderLabels(_COLUMNS)
        self.board.setToolTip(tip(f"{_COLUMNS[-1]}: {_DOUBLE}"))
        self.board.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.board.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.board.header().setMinimumSectionSize(86)
        self.score, self.status = label(style="figure"), label(style="banner", wraps=True)
        self.score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        invitation = label(_INVITATION, "small", wraps=True)
        heading = row(invitation, button(actions["rounds"], "framed"), grow=invitation)
        self.setLayout(
            column(heading, self.score, self.status, self.board, grow=self.board, spacing=8)
        )

        actions["rounds"].triggered.connect(self._start_or_stop)
        context.play_session.finished.connect(self._note)
        self.job.answered.connect(self._go_on)
        self.job.refused.connect(self._stop)
        context.document.opened.connect(self._reset)
        context.document.scenario_edited.connect(self._follow_agents)
        self._reset()

    def _reset(self) -> None:
        self._wins = [0, 0]
        self.board.clear()
        self._stop("")

    def _start_or_stop(self) -> None:
        if self.is_on:
            self._stop(
                f"“{_TEAM}” is saved with the scenario."
                if _TEAM in self._document.scenario.attachments.teams
                else ""
            )
        elif not self._document.scenario.level.learning_hunters:
            self._stop("These hunters do not learn. Give one the brain “learn” in Level mode.")
        else:
            self._reset()
            self._play_session.choose_prey()
            self._actions["grow_double"].setChecked(True)
            self._next()

    def _next(self) -> None:
        self.is_on = False
        self._actions["new_game"].trigger()
        self.is_on = True
        self._say(
            f"Round {self.board.topLevelItemCount() + 1}: last {self._document.scenario.level.turns} turns to win."
        )

    def _note(self, played: PlayedGame) -> None:
        scenario, game = self._document.scenario, played.game
        if not (
            self.is_on
            and any(
                prey.name == played.agent for prey in scenario.level.agents_with_role(Role.PREY)
            )
        ):
            return
        caught = [capture.turn for capture in game.captures if capture.prey == played.agent]
        winner = "hunters" if caught else "you" if game.turns == scenario.level.turns else "nobody"
        self._wins = [self._wins[0] + (winner == "you"), self._wins[1] + (winner == "hunters")]
        lasted = counted(caught[0] if caught else game.turns, "turn")
        self.board.scrollToItem(
            QTreeWidgetItem(
                self.board, [str(self.board.topLevelItemCount() + 1), lasted, winner, ""]
            )
        )
        self._seed += 1
        self._studied = scenario
        driven = scenario.driven(played.agent, self._doubles.own(played))
        self.job.ask(
            partial(round_task, driven, self._team_selection.team, _GENERATIONS, self._seed)
        )
        self._say("The hunters are practising against your double…")

    def _go_on(self, studied: RoundResult) -> None:
        if item := self.board.topLevelItem(self.board.topLevelItemCount() - 1):
            before, after = studied.before.mean_turns, studied.after.mean_turns
            item.setText(
                3,
                f"{after:.1f} turns, {f'down from {before:.1f}' if after < before else 'no gain this time'}",
            )
        teams = self._document.scenario.attachments.teams | {_TEAM: studied.team}
        self._document.edit(
            "let the hunters practise", self._document.state.with_attachments(teams=teams)
        )
        self._team_selection.choose(_TEAM)
        if self._play_session.is_live or not self.isVisible():
            self._say("The hunters are ready for the next game.")
        else:
            self._next()

    def _follow_agents(self) -> None:
        """A team that is being learned for another cast would not fit."""
        if self.job.is_busy and not self._document.scenario.level.has_agents_of(
            self._studied.level
        ):
            self._stop("The agents have changed, so the rounds have stopped.")

    def _stop(self, why: str) -> None:
        self.is_on = False
        self.job.cancel()
        self._say(why)

    def _say(self, text: str) -> None:
        self.status.setText(text)
        self.status.setVisible(bool(text))
        self.score.setText("You {} : {} Hunters".format(*self._wins))
        self._actions["rounds"].setIconText("Stop" if self.is_on else "Start the rounds")
