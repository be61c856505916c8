"""The three panels of Play mode: the games, the board, and all that can be done with a double."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from xolemas.modes.play.blind_test_page import BlindTestPage
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.difficulty_page import DifficultyPage
from xolemas.modes.play.double_page import DoublePage
from xolemas.modes.play.game_list import GameListPanel
from xolemas.modes.play.game_panel import GamePanel
from xolemas.modes.play.likeness_page import LikenessPage
from xolemas.modes.play.practice_page import PracticePage
from xolemas.modes.play.rematch_page import RematchPage
from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.team_selection import TeamSelection
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, Panel, column, splitter


class PlayMode(QWidget):
    """Lays out the list of games, the game board and the pages about doubles."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        team_selection: TeamSelection,
        engine: JobRunner,
        actions: Actions,
        seed: int | None,
    ) -> None:
        super().__init__()
        self.play_session = play_session = PlaySession(document, team_selection, engine, seed, self)
        self.doubles = DoubleSelection(document, play_session, self)
        actions["grow_double"].toggled.connect(self.doubles.set_growth)
        self.doubles.growth_switched.connect(actions["grow_double"].setChecked)
        context = PlayModeDependencies(
            theme, document, team_selection, engine, actions, seed, play_session, self.doubles
        )
        self.game = GamePanel(context)
        self.board, self.games = self.game.board, GameListPanel(context, self.game)
        self.double = DoublePage(context)
        self.practice = PracticePage(context)
        self.likeness = LikenessPage(context)
        self.blind_test = BlindTestPage(context)
        self.rounds = RematchPage(context)
        self.difficulty = DifficultyPage(context)

        self.tabs, side = QTabWidget(usesScrollButtons=False), Panel()
        self.tabs.tabBar().setAccessibleName("About doubles")
        self.tabs.tabBar().setObjectName("many")
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title, page, commands in (
            ("Double", self.double, ("watch_double", "capture_games")),
            ("Reinforce", self.practice, ("reinforce",)),
            ("Likeness", self.likeness, ()),
            ("Blind test", self.blind_test, ("blind_test",)),
            ("Rounds", self.rounds, ("rounds",)),
            ("Difficulty", self.difficulty, ("make_difficulty", "make_difficulties")),
        ):
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(page, title)
            for name in commands:
                actions[name].triggered.connect(
                    lambda _=False, page=page: self.tabs.setCurrentWidget(page)
                )
        side.fill(column(self.tabs))
        parts: dict[QWidget, tuple[int, int]] = {
            self.games: (226, 0),
            self.game: (500, 3),
            side: (522, 2),
        }
        self.setLayout(column(splitter("play", Qt.Orientation.Horizontal, parts)))
