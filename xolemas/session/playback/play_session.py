"""The game on the board of Play mode: one that a person is playing, or a replay."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from xolemas.session.document import Document
from xolemas.session.editing.double_edits import fresh_game_name
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import game_task, match_task
from xolemas.session.playback.playhead import Playhead
from xolemas.session.playback.replay import Replay
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import (
    COMPASS,
    Action,
    Agent,
    Double,
    PlayedGame,
    Recording,
    Role,
    Scenario,
    Team,
)
from xolemas_core.model.agent_walk_map import AgentWalkMap
from xolemas_core.model.compared_player import with_stand_ins
from xolemas_core.model.loopholes import Loophole
from xolemas_core.model.paces import USUAL_PACE, turns_a_step
from xolemas_core.model.played_game import YOU
from xolemas_core.model.scoreboard import opponents_name

if TYPE_CHECKING:
    from xolemas_core.capture.double_from_games import GraphBuilder
    from xolemas_core.game.stepped_game import SteppedGame

Wish = Callable[[Callable[[Action], bool], bool], Action | None]
_GLIDE = 14.0
"""Turns a second, when playing turn by turn."""


class PlaySession(QObject):
    """Runs the game that a person plays, or the replay that stands in its place."""

    changed = Signal()
    finished = Signal(object, object)
    """A `PlayedGame` to be kept, and its new moves as a `Double` that is still to be joined."""
    advanced = Signal(int)
    """The live game has gone on, from so many turns."""
    pace_changed = Signal()
    refused = Signal(str)
    remarked = Signal(str)

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        engine: JobRunner,
        seed: int | None,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._document = document
        self._team_selection = team_selection
        self._seed = pick_seed(seed)
        self.playhead = Playhead(self)
        self.replay: Replay | None = None
        self.played_game: PlayedGame | None = None
        """The kept game that is on show, or the one that is being played so far."""
        self.player, self.steps_a_second = YOU, USUAL_PACE
        """The pace that was chosen, or 0 for turn by turn."""
        self.opponents = ""
        """The name of the team that the live game is against. Empty if it was taken over."""
        self.level = document.scenario.level
        """The level as it was when the live game began."""
        self.loophole: Loophole | None = None
        """The one that the person is trying in the game on the board."""
        self.has_bolted = False
        """Whether the rules made the agent bolt, in place of the last move that was asked for."""
        self.wish: Wish = lambda allows, lingers: None
        self._chosen = ""
        self._live: tuple[SteppedGame, GraphBuilder] | None = None
        self._earlier: PlayedGame | None = None
        """The kept game that the live one goes on from, and will replace."""
        self._handed_back: PlayedGame | None = None
        self._double_game: tuple[Scenario, Team, str, int | None] | None = None
        self.clock = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self.clock.timeout.connect(self.tick)
        self._opening = LatestJob(engine, JobQueue.REVIEW, self)
        self._double_job = LatestJob(engine, JobQueue.REVIEW, self)
        self._opening.answered.connect(self._open)
        self._double_job.answered.connect(self._show_double_game)
        for job in (self._opening, self._double_job):
            job.refused.connect(self.refused)
        document.opened.connect(self._reset)

    @property
    def playable(self) -> list[Agent]:
        """The agents that a person can play: all but the bystanders."""
        return [
            agent for agent in self._document.scenario.agents if agent.role is not Role.BYSTANDER
        ]

    @property
    def agent(self) -> Agent:
        """The agent that the person plays: the one that was chosen, or else the first prey."""
        return min(self.playable, key=lambda a: (a.name != self._chosen, a.role is not Role.PREY))

    @property
    def pace(self) -> float:
        """Turns a second in real time, or 0 for turn by turn."""
        return self.pace_of(self.agent.name)

    def pace_of(self, name: str) -> float:
        """Return the `pace` for playing an agent. One that is gone counts as the chosen one."""
        agent = self._document.scenario.level.agents_by_name.get(name) or self.agent
        return self.steps_a_second * turns_a_step(agent)

    @property
    def chosen_opponents(self) -> str:
        """The scoreboard's name for the team that a new game would be against."""
        rounds = self._document.scenario.attachments.scoreboard
        return opponents_name(rounds, title_of(self._team_selection.chosen))

    @property
    def is_live(self) -> bool:
        """Whether a game is open for the person's moves."""
        return self._live is not None

    @property
    def is_busy(self) -> bool:
        """Whether a game is being prepared in the background."""
        return self._opening.is_busy or self._double_job.is_busy

    @property
    def is_running(self) -> bool:
        """Whether the clock of a real-time game is ticking."""
        return self.clock.isActive()

    @property
    def is_untouched(self) -> bool:
        """Whether there is nothing on the board that somebody would miss."""
        return not (self.replay and self.replay.game.turns) and not self._double_job.is_busy

    @property
    def moves(self) -> Double | None:
        """The moves of the live game so far, as a double of their own."""
        return (
            self._live[1].chain(self.played_game)
            if self._live and self.played_game and self.played_game.turns
            else None
        )

    @property
    def unkept(self) -> PlayedGame | None:
        """The live game as it would be kept if it ended now."""
        if not (self._live and self.played_game and self.played_game.turns):
            return None
        earlier, turns = self._earlier, self.played_game.turns
        name = earlier.name if earlier else fresh_game_name(self._document.state)
        before = [turn for turn in earlier.turns if turn < turns[0]] if earlier else []
        return replace(
            self.played_game,
            name=name,
            turns=(*before, *turns),
            game=self.played_game.game.renamed({}),
        )

    def scenario_and_team(self) -> tuple[Scenario, Team]:
        """Return the scenario and the team by which the other agents play."""
        team = self._team_selection.team
        return with_stand_ins(self._document.scenario, team), team

    def choose(self, name: str) -> None:
        """Choose the agent to play.

        A live game ends. A replay stays, to be taken over as that agent.
        """
        is_fresh = self.is_live or self.is_untouched
        self.end()
        self._chosen = name
        if is_fresh:
            self.begin(is_another=False)
        else:
            self.remarked.emit(f"T takes over this game as {name}, and N begins a new one")
        self.changed.emit()

    def choose_prey(self) -> None:
        """Choose a prey to play, unless one is chosen already."""
        self.choose(
            min((self.agent, *self.playable), key=lambda agent: agent.role is not Role.PREY).name
        )

    def begin(self, is_another: bool = True) -> None:
        """Start a game: a new one or, without `is_another`, the last one's start again."""
        self.end()
        self._seed += is_another
        self._ask(*self.scenario_and_team(), None, None)

    def take_over(self, replay: Replay, turn: int) -> None:
        """Go on live from a turn of a replay, as the chosen agent."""
        self.end()
        if turn >= (
            replay.game.turns if replay.game.outcome.is_decided else replay.scenario.level.turns
        ):
            self.refused.emit("That game is over. Go back a few turns to take over.")
        elif self.agent.name not in replay.game.trace[turn]:
            self.refused.emit(f"{self.agent.name} is not on that board.")
        else:
            self.playhead.seek(turn)
            earlier = self._handed_back if replay is self.replay else None
            self._ask(replay.scenario, replay.team, (replay.game, turn), earlier)

    def try_loophole(self, replay: Replay, loophole: Loophole) -> None:
        """Take a loophole's game over as its prey, from the board that its picture shows."""
        if trick := loophole.way.trick:
            self.choose(trick.agent)
            self.take_over(replay, replay.game.trace.index(loophole.drill.picture))
            self.loophole = loophole
            self.changed.emit()

    def hand_back(self) -> None:
        """Let the agent's own brain play the rest, and show that as a replay."""
        if self._live and self.replay:
            turn, match = self.replay.game.turns, self._live[0]
            match.finish()
            self._grow()
            self.end()
            self._handed_back = (
                self.played_game if self.played_game and self.played_game.turns else None
            )
            self.playhead.load(match.game)
            self.playhead.seek(turn)
            self.playhead.play()
            self.remarked.emit(
                f"{self.agent.name} goes on by its own brain, until you take over again"
            )

    def end(self) -> None:
        """End the live game, and keep it if the person has moved."""
        moves = self.moves
        played = self.unkept
        self._live = None
        self.clock.stop()
        if moves and played:
            self.played_game = played
            self.finished.emit(self.played_game, moves)
        self.changed.emit()

    def clear(self) -> None:
        """Empty the board, without keeping a live game."""
        self._live = None
        self._show(None, None)

    def show_played_game(self, played: PlayedGame) -> None:
        """Replay a game that was kept."""
        self.end()
        self._chosen = played.agent
        self._show(Replay(*self.scenario_and_team(), played.game, played.name), played)

    def show_practice_game(self, replay: Replay, speed: float) -> None:
        """Replay a game that the hunters played among themselves, at so many turns a second."""
        self._show(replay, None)
        self.playhead.hurry(speed)

    def watch_double(self, double: Double, name: str, is_another: bool = True) -> None:
        """Replay a game in which a double drives an agent. A repeat stays at the turn on show."""
        self.end()
        self._seed += is_another
        self._opening.cancel()
        scenario, team = self.scenario_and_team()
        self._double_game = (
            scenario.driven(name, double),
            team,
            double.name,
            None if is_another else self.playhead.turn,
        )
        self._double_job.ask(partial(game_task, *self._double_game[:2], self._seed))

    def press(self) -> None:
        """Make the move that the keys ask for. In real time, only start the clock."""
        if self.is_live and self.pace and not self.is_running:
            self.clock.start(round(1000 / self.pace))
            self.tick()
        elif self._live and not self.pace:
            if action := self.wish(self._allows, False):
                self._advance(action)
            else:
                self.refused.emit(f"{self.agent.name} cannot go that way. Space waits a turn.")

    def set_pace(self, steps_a_second: int) -> None:
        """Choose one of the `PACES`. The clock waits for the next key."""
        self.clock.stop()
        self.steps_a_second = steps_a_second
        self.changed.emit()
        self.pace_changed.emit()

    def pause(self) -> None:
        """Stop the clock of a real-time game, until the next key."""
        if self.is_running:
            self.clock.stop()
            self.changed.emit()

    def tick(self) -> None:
        """Play one turn of real time. The agent runs on until it is turned, stopped or blocked."""
        played = self.played_game
        if not (self._live and played and self._live[0].is_ready(played.agent)):
            self._advance(None)
            return
        last = played.game.actions[played.turns[-1]][played.agent] if played.turns else Action.STAY
        runs_on = last in COMPASS and self._allows(last) and not self.has_bolted
        self._advance(self.wish(self._allows, True) or (last if runs_on else Action.STAY))

    def _reset(self) -> None:
        self._chosen = ""
        self.clear()

    def _ask(
        self,
        scenario: Scenario,
        team: Team,
        after: tuple[Recording, int] | None,
        earlier: PlayedGame | None,
    ) -> None:
        self._double_job.cancel()
        self.loophole = None
        self.opponents = "" if after else self.chosen_opponents
        self.level = self._document.scenario.level
        self._earlier = earlier if earlier and earlier.agent == self.agent.name else None
        self._opening.ask(partial(match_task, scenario, team, self.agent.name, self._seed, after))
        self.changed.emit()

    def _open(self, live: tuple["SteppedGame", "GraphBuilder"]) -> None:
        (match, recorder) = live
        self._live = live
        self._handed_back, self.has_bolted = None, False
        self.remarked.emit("")
        self.played_game = PlayedGame("", match.game, recorder.name, (), self.player)
        self.playhead.load(match.game)
        self.playhead.seek(match.game.turns)
        self._advance(None)

    def _allows(self, action: Action) -> bool:
        if not (self.replay and self.played_game):
            return False
        scenario, pose = self.replay.scenario, self.replay.game.trace[-1][self.played_game.agent]
        is_own = action in scenario.agent(self.played_game.agent).actions
        return is_own and (
            action.step == (0, 0)
            or AgentWalkMap(scenario, self.played_game.agent, pose.facing).allows(pose[:2], action)
        )

    def _advance(self, action: Action | None) -> None:
        """Turn by turn, it goes on until the agent is to choose again."""
        if not (self._live and self.played_game):
            return
        match, name = self._live[0], self.played_game.agent
        first = match.turn
        if action:
            self.remarked.emit("")
            self.played_game = replace(
                self.played_game, turns=(*self.played_game.turns, match.game.turns)
            )
            match.advance({name: action})
            is_overruled = match.game.actions[first][name] is not action
            self.has_bolted = is_overruled and bool(match.scenario.agent(name).bolts)
        elif self.is_running:
            match.advance({})
        while not (
            self.is_running
            or match.is_over
            or match.is_ready(name)
            or name not in match.game.trace[-1]
        ):
            match.advance({})
        self._grow()
        self.playhead.follow(match.game, self.pace or _GLIDE)
        self.advanced.emit(first)
        if match.is_over or name not in match.game.trace[-1]:
            self.end()
        else:
            self.changed.emit()

    def _grow(self) -> None:
        if self._live and self.played_game:
            match = self._live[0]
            self.played_game = replace(self.played_game, game=match.game)
            self.replay = Replay(match.scenario, match.team, match.game, "")

    def _show_double_game(self, game: Recording) -> None:
        if self._double_game:
            scenario, team, title, turn = self._double_game
            self._show(Replay(scenario, team, game, title), None)
            if turn is not None:
                self.playhead.seek(turn)

    def _show(self, replay: Replay | None, played: PlayedGame | None) -> None:
        for job in (self._opening, self._double_job):
            job.cancel()
        self.clock.stop()
        self.replay, self.loophole = replay, None
        self.played_game = played
        self._handed_back = None
        self.playhead.load(replay.game if replay else None)
        self.changed.emit()
