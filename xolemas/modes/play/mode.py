"""Play mode: the board and, on request, the games and all that can be done with a double."""

from functools import partial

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
from xolemas.session.play.rematches import RematchSeries
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.team_selection import TeamSelection
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, Panel, column, splitter

_DOUBLE_COMMANDS = "watch_double", "capture_games", "load_double", "merge_doubles", "whole_graph"


class PlayMode(QWidget):
    """Lays out the game board, and the side panels with the list of games and the pages."""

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
        self.series = RematchSeries(
            document, team_selection, play_session, self.doubles, engine, seed, self
        )
        actions["rounds"].triggered.connect(self.series.practise_or_cancel)
        shared = play_session, self.doubles, self.series
        context = PlayModeDependencies(
            theme, document, team_selection, engine, actions, seed, *shared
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
        self.tabs.tabBar().setAccessibleName("Scores, doubles and difficulty")
        self.tabs.tabBar().setObjectName("many")
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for title, page, commands in (
            ("Scores", self.rounds, ()),
            ("Difficulty", self.difficulty, ("make_difficulty", "make_difficulties")),
            ("Double", self.double, _DOUBLE_COMMANDS),
            ("Reinforce", self.practice, ("reinforce",)),
            ("Likeness", self.likeness, ()),
            ("Blind test", self.blind_test, ("blind_test",)),
        ):
            page.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(page, title)
            for name in commands:
                actions[name].triggered.connect(partial(self.turn_to, page))
        side.fill(column(self.tabs))
        parts: dict[QWidget, tuple[int, int]] = {
            self.games: (226, 0),
            self.game: (500, 3),
            side: (522, 2),
        }
        self.setLayout(column(splitter("play", Qt.Orientation.Horizontal, parts)))
        self._more = actions["more"]
        for panel in (self.games, side):
            panel.hide()
            self._more.toggled.connect(panel.setVisible)
        for name in ("load_games", "mark_start", "mark_end"):
            actions[name].triggered.connect(lambda: self._more.setChecked(True))

    def turn_to(self, page: QWidget, _: bool = False) -> None:
        """Open the side panels at one of the pages."""
        self.tabs.setCurrentWidget(page)
        self._more.setChecked(True)
