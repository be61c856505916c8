"""The difficulty dial: teams of the strength that is wanted, and their flaws."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel, QProgressBar, QWidget

from xolemas.board.scene_painting import thumbnail
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.play.difficulty import DifficultyTuner, strength_sentence
from xolemas.session.scene import Scene
from xolemas.widgets.basic_widgets import STRETCH, button, clear, column, label, row, scrolling
from xolemas.widgets.fields import DropDown, PercentSlider
from xolemas.widgets.fold import Fold
from xolemas.widgets.form import form
from xolemas_core.model import Role, Sap, Scenario
from xolemas_core.model.difficulty import Aim, WeakenedTeam, is_rated_on_varied_games
from xolemas_core.model.opponent_wording import varied_prey_words
from xolemas_core.model.wording import percent_range

_INVITATION = (
    "A perfect team is no fun. Make it easier: give it flaws that a player can find and use."
)
_PICTURE = 64
_AIMS = {Aim.PLAYER_WINS: "That player wins", Aim.CATCHES: "The hunters win"}


class DifficultyPage(QWidget):
    """Asks for teams of a chosen strength, and shows each with its flaws."""

    saving_wanted = Signal(str, object)
    """A name and its team."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        document, actions = context.document, context.actions
        self._theme = context.theme
        self._document = document
        self._team_selection = context.team_selection
        self._play_session, self._actions = context.play_session, actions
        self.tuner = DifficultyTuner(
            document, context.team_selection, context.engine, context.seed, self
        )
        self._progress = QProgressBar(minimum=0, maximum=0, textVisible=False)

        self.prey = DropDown(
            "Player that difficulty is tested on",
            "The computer player that the team is measured against.",
            8,
        )
        self.aim = DropDown("Aim", "Whose wins the slider counts.", 6)
        self.dial = PercentSlider(
            "Difficulty, as a share of games", "How often that side wins.", 5, 60, step=5
        )
        self._usual_aim: Aim | None = None
        self._percent = label(style="strong")
        self.status = label(style="muted", wraps=True)
        self._cards = column()
        cards = scrolling(column(self._cards, STRETCH))
        tuning = column(
            form({"Tested on": self.prey, "Aim": row(self.aim, self._percent, grow=self.aim)}),
            row(self.dial, button(actions["make_difficulty"], "framed"), grow=self.dial),
        )
        self.setLayout(
            column(
                label(_INVITATION, "muted", wraps=True),
                row(button(actions["make_difficulties"], "primary"), STRETCH),
                Fold(context.theme, "Set it exactly", "Say how often the player wins.", tuning),
                self.status,
                self._progress,
                cards,
                grow=cards,
            )
        )

        actions["make_difficulty"].triggered.connect(
            lambda: self._make({"Tuned": self.dial.percent / 100})
        )
        actions["make_difficulties"].triggered.connect(
            lambda: self._make(self._chosen_aim.difficulties)
        )
        self.tuner.reported.connect(self._say)
        self.tuner.found_changed.connect(self._show)
        self.dial.valueChanged.connect(self._refresh)
        document.changed.connect(self._refresh)
        context.theme.changed.connect(self._show)
        self._refresh()

    @property
    def _chosen_aim(self) -> Aim:
        return list(_AIMS)[self.aim.currentIndex()]

    def _make(self, rates: dict[str, float]) -> None:
        if self.tuner.job.is_busy:
            self.tuner.cancel()
        else:
            double = [None, *self.tuner.prey_doubles][self.prey.currentIndex()]
            self.tuner.make(rates, double, self._chosen_aim)

    def _show(self) -> None:
        clear(self._cards)
        for name, difficulty in self.tuner.found.items():
            self._cards.addWidget(self._card(self.tuner.tried_on, name, difficulty))

    def _card(self, scenario: Scenario, name: str, difficulty: WeakenedTeam) -> QWidget:
        card, (low, high) = QFrame(), difficulty.interval
        play, save = QAction("Play against it", card), QAction("Save this team…", card)
        save.setIcon(self._theme.icon("save"))
        play.triggered.connect(partial(self._play, name))
        save.triggered.connect(lambda: self.saving_wanted.emit(name, difficulty.team))
        rate = label(strength_sentence(difficulty), wraps=True)
        rate.setToolTip(f"95% interval: {percent_range(low, high)}. You may do better or worse.")
        title = label(name.partition(",")[0], "heading")
        layout = column(row(title, STRETCH, button(play, "framed"), button(save)), rate, spacing=4)
        if difficulty.standing_words:
            layout.addWidget(label(difficulty.standing_words, "muted", wraps=True))
        for flaw in difficulty.flaws:
            words = label(str(flaw), wraps=True)
            pictures = (self._picture(scenario, sap) for sap in flaw.saps[:1])
            layout.addLayout(row(*pictures, words, grow=words, spacing=8))
        if remark := difficulty.shortfall or ("" if difficulty.flaws else "It needs no flaw."):
            layout.addWidget(
                label(remark, "caution" if difficulty.shortfall else "muted", wraps=True),
                0,
                Qt.AlignmentFlag.AlignTop,
            )
        layout.setContentsMargins(8, 6, 6, 6)
        card.setObjectName("list")
        card.setLayout(layout)
        return card

    def _picture(self, scenario: Scenario, sap: Sap) -> QLabel:
        scene, picture = Scene.of_sap(scenario, sap), QLabel()
        ratio = self.devicePixelRatioF()
        picture.setPixmap(thumbnail(scene, self._theme.colours, _PICTURE, ratio, is_close=True))
        return picture

    def _play(self, name: str, _: bool = False) -> None:
        self._play_session.choose_prey()
        self._team_selection.choose(name)
        self._actions["new_game"].trigger()

    def _say(self, text: str) -> None:
        self.status.setText(text)
        self._refresh()

    def _refresh(self) -> None:
        level = self._document.scenario.level
        if (usual := Aim.usual_on(level)) is not self._usual_aim:
            self._usual_aim = usual
            self.aim.offer(list(_AIMS.values()), list(_AIMS).index(usual))
            self.dial.percent = round(100 * usual.difficulties["normal"])
        prey = level.agents_with_role(Role.PREY)[0]
        is_varied = is_rated_on_varied_games(self._document.scenario)
        names = [
            varied_prey_words(level) if is_varied else f"a computer player, as {prey.name}",
            *(f"the double “{d.name}”" for d in self.tuner.prey_doubles),
        ]
        self.prey.offer(names, min(max(self.prey.currentIndex(), 0), len(names) - 1))
        self._progress.setVisible(self.tuner.job.is_busy)
        self._percent.setText(f"{self.dial.percent}%")
        self._actions["make_difficulty"].setIconText(
            "Cancel" if self.tuner.job.is_busy else "Make this team"
        )
        self._actions["make_difficulties"].setEnabled(not self.tuner.job.is_busy)
