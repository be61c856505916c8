"""Play mode: the board, and beside it the game's setup, the difficulty, scores and doubles."""

from functools import partial

from PySide6.QtWidgets import QWidget

from xolemas.modes.play.blind_test_page import BlindTestPage
from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.difficulty_page import DifficultyPage
from xolemas.modes.play.double_page import DoublePage
from xolemas.modes.play.game_list import GameListPage
from xolemas.modes.play.game_panel import GamePanel
from xolemas.modes.play.likeness_page import LikenessPage
from xolemas.modes.play.practice_page import PracticePage
from xolemas.modes.play.rematch_page import RematchPage
from xolemas.modes.play.setup_page import SetupPage
from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.session.play.rematches import RematchSeries
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.team_selection import TeamSelection
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, Panel, beside, column, label, tabs
from xolemas.widgets.fold import reveal

_DOUBLE_COMMANDS = "watch_double", "capture_games", "load_double", "merge_doubles", "whole_graph"


class PlayMode(QWidget):
    """Lays out the game board, and the pages beside it."""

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
        self.board, self.games = self.game.board, GameListPage(context, self.game)
        self.double = DoublePage(context)
        self.practice = PracticePage(context)
        self.likeness = LikenessPage(context)
        self.blind_test = BlindTestPage(context)
        self.rounds = RematchPage(context)
        self.difficulty = DifficultyPage(context)
        self.setup = SetupPage(context, self.game)
        self._more, self._last_page = actions["more"], 1
        self._lay_out()

        for page, commands in (
            (self.difficulty, ("make_difficulty", "make_difficulties")),
            (self.games, ("mark_start", "mark_end")),
            (self.double, _DOUBLE_COMMANDS),
            (self.practice, ("reinforce",)),
            (self.blind_test, ("blind_test",)),
        ):
            for name in commands:
                actions[name].triggered.connect(partial(self.turn_to, page))
        self.tabs.currentChanged.connect(self._follow_tab)
        self._more.triggered.connect(
            lambda is_on: self.tabs.setCurrentIndex(self._last_page if is_on else 0)
        )

    def _lay_out(self) -> None:
        about_double = {
            "Moves": self.double,
            "Practise": self.practice,
            "Like you?": self.likeness,
            "Guess who": self.blind_test,
        }
        self.double_tabs, doubles = tabs("About your double", about_double), QWidget()
        meaning = label("A double is a computer player that copies you.", "small", wraps=True)
        doubles.setLayout(column(meaning, self.double_tabs, spacing=2, grow=self.double_tabs))
        pages = {
            "Game": self.setup,
            "Difficulty": self.difficulty,
            "Scores": self.rounds,
            "Replays": self.games,
            "Copy me": doubles,
        }
        self.tabs, side = tabs("Pages of Play mode", pages), Panel()
        side.fill(column(self.tabs))
        self.setLayout(beside("play stage", self.game, side))

    def turn_to(self, page: QWidget, _: bool = False) -> None:
        """Show one of the pages beside the board."""
        reveal(page)

    def _follow_tab(self, index: int) -> None:
        self._last_page = index or self._last_page
        self._more.setChecked(index > 0)
