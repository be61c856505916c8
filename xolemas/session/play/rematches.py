"""Rounds against hunters that practise against the way the player has played."""

from collections import deque
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import guest_round_task, round_task
from xolemas.session.play.double_selection import DoubleSelection
from xolemas.session.play.guest_games import guest_games, guests_of
from xolemas.session.playback.play_session import PlaySession
from xolemas.session.playback.replay import Replay
from xolemas.session.team_selection import COACHING, TeamSelection
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import PlayedGame, Recording, Role, Scenario, Team
from xolemas_core.model.play_mode_results import RematchTrainingResult
from xolemas_core.model.scoreboard import PRACTISED_TEAM, Round

PRACTICE_SECONDS = 5.0
_GAME_SECONDS, _SLOWEST = 1.6, 30.0
"""A practice game is shown in so many seconds, but at no fewer than so many turns a second."""
_MOST_WAITING = 3


class RematchSeries(QObject):
    """Lets the hunters practise between a person's games, and shows their games meanwhile."""

    changed = Signal()
    _watched = Signal(object)

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        play_session: PlaySession,
        doubles: DoubleSelection,
        engine: JobRunner,
        seed: int | None,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._team_selection = team_selection
        self._play_session = play_session
        self._doubles = doubles
        self._seed = pick_seed(seed)
        self._practised_on = document.scenario
        self._waiting: deque[Replay] = deque(maxlen=_MOST_WAITING)
        self.seconds = PRACTICE_SECONDS
        self.news = ""
        """What the last practice came to. The next game clears it."""
        self.job = LatestJob(engine, JobQueue.BATCH, self, all_cores())
        self.job.answered.connect(self._use_practised_team)
        self.job.refused.connect(self._stop)
        self._watched.connect(self._queue_game)
        play_session.playhead.ended.connect(self._show_next_game)
        play_session.changed.connect(self._follow_play_session)
        document.opened.connect(self.cancel)
        document.scenario_edited.connect(self._follow_agents)

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The scoreboard."""
        return self._document.scenario.attachments.scoreboard

    @property
    def guest_games(self) -> list[PlayedGame]:
        """Other people's games, if the hunters would practise against those."""
        return guest_games(self._document.scenario, self._play_session.player)

    @property
    def obstacle(self) -> str:
        """Why the hunters cannot practise, if they cannot."""
        if not self._document.scenario.level.learning_hunters:
            return "These hunters do not learn. Give one the brain “Learns” in Level mode."
        if self.guest_games:
            return ""
        if not (played := self._last_game):
            return "Play a game as the prey first, so that they have something to learn from."
        if not self._doubles.own(played).edges:
            return "You have no double yet. Turn on “Grow my double as I play”, and play a game."
        return ""

    def practise_or_cancel(self) -> None:
        """End any live game and let the hunters practise against the player, or stop them."""
        if self.job.is_busy:
            self.cancel()
            return
        self._play_session.end()
        if self.obstacle:
            self._play_session.refused.emit(self.obstacle)
            return
        self._seed += 1
        self._practised_on = scenario = self._document.scenario
        lesson = self._team_selection.team, self.seconds, self._seed, self._watch
        if guests := self.guest_games:
            self.job.ask(partial(guest_round_task, scenario, guests, guests_of(guests), *lesson))
        elif played := self._last_game:
            driven = scenario.driven(played.agent, self._doubles.own(played)).for_learning
            self.job.ask(partial(round_task, driven, *lesson))
        self._waiting.clear()
        self._play_session.clear()
        self._say("")

    def cancel(self) -> None:
        """Give up the practice that is under way, and forget the news."""
        self._stop("")

    def resume(self) -> None:
        """Choose the team that has practised, if the last round was against it or led to it."""
        last, teams = self.rounds[-1:], self._team_selection
        is_next = any(one.practices or one.team.startswith(PRACTISED_TEAM) for one in last)
        if is_next and teams.chosen == COACHING and PRACTISED_TEAM in teams.options:
            teams.choose(PRACTISED_TEAM)

    def clear_scoreboard(self) -> None:
        """Forget all rounds, as one step of undo."""
        state = self._document.state.with_attachments(scoreboard=())
        self._document.edit("clear the scoreboard", state)

    @property
    def _last_game(self) -> PlayedGame | None:
        """The player's newest game as a prey."""
        scenario, player = self._document.scenario, self._play_session.player
        prey = [agent.name for agent in scenario.level.agents_with_role(Role.PREY)]
        games = reversed(scenario.attachments.games)
        return next((one for one in games if one.agent in prey and one.player == player), None)

    def _watch(self, scenario: Scenario, team: Team, game: Recording) -> None:
        """It is called in the job's thread."""
        self._watched.emit(Replay(scenario, team, game, ""))

    def _queue_game(self, replay: Replay) -> None:
        """A double may repeat its player's game move for move, and they have seen that one."""
        own, source = self._last_game, self._practised_on.attachments.source
        if not (own and own.game.trace == replay.game.trace):
            with_art = replay.scenario.with_attachments(source=source)
            self._waiting.append(replace(replay, scenario=with_art))
        if not self._play_session.playhead.is_playing:
            self._show_next_game()

    def _show_next_game(self) -> None:
        """Until there are more, the last game is shown again, so that the board never rests."""
        replay = self._waiting.popleft() if self._waiting else self._play_session.replay
        if self.job.is_busy and replay and replay.game.turns:
            speed = max(replay.game.turns / _GAME_SECONDS, _SLOWEST)
            self._play_session.show_practice_game(replay, speed)

    def _use_practised_team(self, practice: RematchTrainingResult) -> None:
        teams = self._document.scenario.attachments.teams | {PRACTISED_TEAM: practice.team}
        rounds = list(self.rounds)
        if rounds:
            rounds[-1] = replace(rounds[-1], practices=(*rounds[-1].practices, practice.sentence))
        state = self._document.state.with_attachments(teams=teams, scoreboard=tuple(rounds))
        self._document.edit("let the hunters practise", state)
        self._team_selection.choose(PRACTISED_TEAM)
        self._say(practice.sentence)

    def _follow_play_session(self) -> None:
        """Whatever else the person puts on the board ends the practice and its news."""
        session = self._play_session
        if (self.job.is_busy or self.news) and (session.played_game or session.is_busy):
            self.cancel()

    def _follow_agents(self) -> None:
        """Stop if the team that is being learned is for agents that have since changed."""
        level = self._document.scenario.level
        if self.job.is_busy and not level.has_agents_of(self._practised_on.level):
            self._stop("The characters have changed, so the practice has stopped.")

    def _stop(self, why: str) -> None:
        self._waiting.clear()
        self.job.cancel()
        self._say(why)

    def _say(self, text: str) -> None:
        self.news = text
        self.changed.emit()
