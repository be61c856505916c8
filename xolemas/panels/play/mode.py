"""The three panels of Play mode: the games, the board, and all that can be done with a double."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from xolemas.document import Document
from xolemas.jobs.engine import Engine
from xolemas.panels.lineup import Lineup
from xolemas.panels.play.blind_test_page import BlindTestPage
from xolemas.panels.play.bout import Bout
from xolemas.panels.play.difficulty_page import DifficultyPage
from xolemas.panels.play.double_page import DoublePage
from xolemas.panels.play.doubles import Doubles
from xolemas.panels.play.game import GamePanel
from xolemas.panels.play.games import GamesPanel
from xolemas.panels.play.kit import Kit
from xolemas.panels.play.likeness_page import LikenessPage
from xolemas.panels.play.practice_page import PracticePage
from xolemas.panels.play.rounds_page import RoundsPage
from xolemas.panels.widgets import Actions, Panel, column, splitter
from xolemas.theme import Theme


class PlayMode(QWidget):
    def __init__(
        self, theme: Theme, document: Document, lineup: Lineup, engine: Engine, actions: Actions, seed: int | None
    ) -> None:
        super().__init__()
        self.bout = bout = Bout(document, lineup, engine, seed, self)
        self.doubles = Doubles(document, bout, actions, self)
        kit = Kit(theme, document, lineup, engine, actions, seed, bout, self.doubles)
        self.game = GamePanel(kit)
        self.board, self.games = self.game.board, GamesPanel(kit, self.game)
        self.double, self.practice, self.likeness = DoublePage(kit), PracticePage(kit), LikenessPage(kit)
        self.blind_test, self.rounds, self.difficulty = BlindTestPage(kit), RoundsPage(kit), DifficultyPage(kit)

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
                actions[name].triggered.connect(lambda _=False, page=page: self.tabs.setCurrentWidget(page))
        side.fill(column(self.tabs))
        parts: dict[QWidget, tuple[int, int]] = {self.games: (226, 0), self.game: (500, 3), side: (522, 2)}
        self.setLayout(column(splitter("play", Qt.Orientation.Horizontal, parts)))
