"""Hunters that learn you: between rounds they practise against the double of whoever plays the prey."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from xolemas.jobs.engine import Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.play_tasks import round_task
from xolemas.panels.play.kit import Kit
from xolemas.panels.widgets import button, column, label, row, tip
from xolemas_core.game.slices import all_cores
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import Role, Take
from xolemas_core.model.play_findings import Round
from xolemas_core.model.wording import counted

_INVITATION = "You are the prey. After each round the hunters practise against your double, and come back."
_COLUMNS = "Round", "You lasted", "Won by", "They catch your double in"
_DOUBLE = "Its mean over 200 games against the hunters, before their practice and after."
_GENERATIONS = 8
_TEAM = "Hunters that know you"


class RoundsPage(QWidget):
    def __init__(self, kit: Kit) -> None:
        super().__init__()
        actions = kit.actions
        self._document, self._lineup, self._bout, self._doubles = kit.document, kit.lineup, kit.bout, kit.doubles
        self._studied = kit.document.scenario
        self._actions, self._seed, self.is_on = actions, pick_seed(kit.seed), False
        self.inquiry, self.board = Inquiry(kit.engine, Lane.BATCH, self, all_cores()), QTreeWidget()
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
        self.setLayout(column(heading, self.score, self.status, self.board, grow=self.board, spacing=8))

        actions["rounds"].triggered.connect(self._start_or_stop)
        kit.bout.finished.connect(self._note)
        self.inquiry.answered.connect(self._go_on)
        self.inquiry.refused.connect(self._stop)
        kit.document.opened.connect(self._reset)
        kit.document.scenario_edited.connect(self._follow_cast)
        self._reset()

    def _reset(self) -> None:
        self._wins = [0, 0]
        self.board.clear()
        self._stop("")

    def _start_or_stop(self) -> None:
        if self.is_on:
            self._stop(f"“{_TEAM}” is saved with the scenario." if _TEAM in self._document.scenario.teams else "")
        elif not self._document.scenario.learning_hunters:
            self._stop("These hunters do not learn. Give one the brain “learn” in Level mode.")
        else:
            self._reset()
            self._bout.choose_prey()
            self._actions["grow_double"].setChecked(True)
            self._next()

    def _next(self) -> None:
        self.is_on = False
        self._actions["new_game"].trigger()
        self.is_on = True
        self._say(f"Round {self.board.topLevelItemCount() + 1}: last {self._document.scenario.turns} turns to win.")

    def _note(self, take: Take) -> None:
        scenario, game = self._document.scenario, take.game
        if not (self.is_on and any(prey.name == take.agent for prey in scenario.with_role(Role.PREY))):
            return
        caught = [capture.turn for capture in game.captures if capture.prey == take.agent]
        winner = "hunters" if caught else "you" if game.turns == scenario.turns else "nobody"
        self._wins = [self._wins[0] + (winner == "you"), self._wins[1] + (winner == "hunters")]
        lasted = counted(caught[0] if caught else game.turns, "turn")
        self.board.scrollToItem(
            QTreeWidgetItem(self.board, [str(self.board.topLevelItemCount() + 1), lasted, winner, ""])
        )
        self._seed += 1
        self._studied = scenario
        driven = scenario.driven(take.agent, self._doubles.own(take))
        self.inquiry.ask(partial(round_task, driven, self._lineup.team, _GENERATIONS, self._seed))
        self._say("The hunters are practising against your double…")

    def _go_on(self, studied: Round) -> None:
        if item := self.board.topLevelItem(self.board.topLevelItemCount() - 1):
            before, after = studied.before.mean_turns, studied.after.mean_turns
            item.setText(
                3, f"{after:.1f} turns, {f'down from {before:.1f}' if after < before else 'no gain this time'}"
            )
        teams = self._document.scenario.teams | {_TEAM: studied.team}
        self._document.edit("let the hunters practise", self._document.desk.with_scenario(teams=teams))
        self._lineup.choose(_TEAM)
        if self._bout.is_live or not self.isVisible():
            self._say("The hunters are ready for the next game.")
        else:
            self._next()

    def _follow_cast(self) -> None:
        """A team that is being learned for another cast would not fit."""
        if self.inquiry.is_busy and not self._document.scenario.has_cast_of(self._studied):
            self._stop("The agents have changed, so the rounds have stopped.")

    def _stop(self, why: str) -> None:
        self.is_on = False
        self.inquiry.cancel()
        self._say(why)

    def _say(self, text: str) -> None:
        self.status.setText(text)
        self.status.setVisible(bool(text))
        self.score.setText("You {} : {} Hunters".format(*self._wins))
        self._actions["rounds"].setIconText("Stop" if self.is_on else "Start the rounds")
