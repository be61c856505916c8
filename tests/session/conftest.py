"""The application's state and jobs, put together without a window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QObject

from tests.driver import wait_until
from tests.players import field
from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.training_run import TrainingRun


class Session(QObject):
    def __init__(self, scenario):
        super().__init__()
        self.document = document = Document(scenario, self)
        self.engine = JobRunner(self)
        self.run = run = TrainingRun(self.engine, scenario, 1, self)
        document.scenario_edited.connect(
            lambda: run.follow(document.scenario, document.state.population_edit)
        )
        self.teams = TeamSelection(document, run, self)
        self.play = PlaySession(document, self.teams, self.engine, 1, self)
        self.doubles = DoubleSelection(document, self.play, self)

    def wait(self, condition):
        wait_until(condition, 30_000)

    def play_moves(self, action, count):
        """Make some moves in the game that is opening, and end it."""
        self.wait(lambda: self.play.is_live)
        self.play.wish = lambda allows, lingers: action
        for _ in range(count):
            self.play.press()
        self.play.end()


@pytest.fixture
def session(qapp):
    """On open ground, with a hunter that learns and a slow prey."""
    scenario = field()
    settings = replace(scenario.settings, population=10, games=5)
    session = Session(replace(scenario, settings=settings))
    yield session
    session.play.clear()
    session.run.close()
    session.engine.close()
    session.deleteLater()
