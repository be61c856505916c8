"""Rounds against hunters that practise against the player's double after each game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import round_task
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.team_selection import TeamSelection
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import PlayedGame, Role, Scenario
from xolemas_core.model.play_mode_results import RematchTrainingResult

TEAM = "Hunters that know you"
_GENERATIONS = 8


class RematchScore(NamedTuple):
    """How one round went for the person who played the prey."""

    turns_lasted: int
    winner: Role | None
    """None if the game was stopped early."""
    practice: RematchTrainingResult | None = None
    """What the hunters made of it, once they have practised."""

    @classmethod
    def of(cls, scenario: Scenario, played: PlayedGame) -> "RematchScore":
        """Score a game. The hunters win it by catching the player, whatever other prey do."""
        for capture in played.game.captures:
            if capture.prey == played.agent:
                return cls(capture.turn, Role.HUNTER)
        turns = played.game.turns
        return cls(turns, Role.PREY if turns == scenario.level.turns else None)


class RematchSeries(QObject):
    """Keeps the score of the rounds, and lets the hunters practise between them."""

    changed = Signal()
    game_wanted = Signal()
    """A round begins. Whoever is connected must begin a new game at once."""

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        play_session: PlaySession,
        doubles: DoubleSelection,
        engine: JobRunner,
        seed: int | None,
        is_player_there: Callable[[], bool],
        parent: QObject,
    ) -> None:
        """The next round begins by itself only while `is_player_there`."""
        super().__init__(parent)
        self._document = document
        self._team_selection = team_selection
        self._play_session = play_session
        self._doubles = doubles
        self._seed = pick_seed(seed)
        self._is_player_there = is_player_there
        self._practised_on = document.scenario
        self.is_on = False
        self.rounds: list[RematchScore] = []
        self.status = ""
        self.job = LatestJob(engine, JobQueue.BATCH, self, all_cores())
        self.job.answered.connect(self._use_practised_team)
        self.job.refused.connect(self._stop)
        play_session.finished.connect(self._score)
        document.opened.connect(self._reset)
        document.scenario_edited.connect(self._follow_agents)

    def wins(self, side: Role) -> int:
        """Return how many rounds a side has won."""
        return sum(one.winner is side for one in self.rounds)

    def start_or_stop(self) -> None:
        """Begin a new series with the person as the prey, or end the one that is on."""
        scenario = self._document.scenario
        if self.is_on:
            has_team = TEAM in scenario.attachments.teams
            self._stop(f"“{TEAM}” is saved with the scenario." if has_team else "")
        elif not scenario.level.learning_hunters:
            self._stop("These hunters do not learn. Give one the brain “learn” in Level mode.")
        else:
            self._reset()
            self._play_session.choose_prey()
            self._doubles.set_growth(True)
            self._begin_round()

    def _reset(self) -> None:
        self.rounds = []
        self._stop("")

    def _begin_round(self) -> None:
        self.is_on = False  # a game that the new one ends is not a round
        self.game_wanted.emit()
        self.is_on = True
        turns = self._document.scenario.level.turns
        self._say(f"Round {len(self.rounds) + 1}: last {turns} turns to win.")

    def _score(self, played: PlayedGame) -> None:
        scenario = self._document.scenario
        prey = [agent.name for agent in scenario.level.agents_with_role(Role.PREY)]
        if not (self.is_on and played.agent in prey):
            return
        self.rounds.append(RematchScore.of(scenario, played))
        self._seed += 1
        self._practised_on = scenario
        driven = scenario.driven(played.agent, self._doubles.own(played))
        team = self._team_selection.team
        self.job.ask(partial(round_task, driven, team, _GENERATIONS, self._seed))
        self._say("The hunters are practising against your double…")

    def _use_practised_team(self, practice: RematchTrainingResult) -> None:
        self.rounds[-1] = self.rounds[-1]._replace(practice=practice)
        teams = self._document.scenario.attachments.teams | {TEAM: practice.team}
        state = self._document.state.with_attachments(teams=teams)
        self._document.edit("let the hunters practise", state)
        self._team_selection.choose(TEAM)
        if self._play_session.is_live or not self._is_player_there():
            self._say("The hunters are ready for the next game.")
        else:
            self._begin_round()

    def _follow_agents(self) -> None:
        """Stop if the team that is being learned is for agents that have since changed."""
        level = self._document.scenario.level
        if self.job.is_busy and not level.has_agents_of(self._practised_on.level):
            self._stop("The agents have changed, so the rounds have stopped.")

    def _stop(self, why: str) -> None:
        self.is_on = False
        self.job.cancel()
        self._say(why)

    def _say(self, text: str) -> None:
        self.status = text
        self.changed.emit()
