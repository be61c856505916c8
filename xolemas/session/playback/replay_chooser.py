"""Decides which game the live view shows, and when it moves on to a newer one."""

from dataclasses import replace
from enum import Enum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.tasks import first_and_now_task, play_task
from xolemas.session.playback.look_back import LookBack
from xolemas.session.playback.playhead import Playhead
from xolemas.session.playback.replay import BEST_TITLE, COACHING_TITLE, Replay
from xolemas.session.training.learning_speed import REST_SECONDS, LearningSpeed
from xolemas.session.training.snapshot import (
    Breakthrough,
    RecoachingComparison,
    RunEvent,
    RunSnapshot,
)
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Picture, Recording, Scenario, Team, Trick
from xolemas_core.model.study_results import GamePair

_COMPARISON_REST_SECONDS = 3.5
_CROWD_TURNS = 40
"""Other teams are watched for so long, even if the best is stuck sooner."""


class ReplaySource(Enum):
    """Where the game in the live view comes from."""

    BEST = "best"
    COACHING = "coaching"
    LOADED = "loaded"
    PICKED = "picked"
    """On the fitness curve, the heat map, a loophole or a drill."""


class ReplayRequest(NamedTuple):
    """A game to be played for the live view: its team, its title, and how it starts."""

    team: Team
    title: str
    start: Picture | None = None
    chance_seed: int | None = None
    trick: Trick | None = None


class ReplayChooser(QObject):
    """Chooses the game that the live view shows.

    A newer best waits for the game on show to end, unless it wins where that one loses, or the run
    halts. A breakthrough is shown at once. When learning levels off and when it ends, the first try
    is shown beside the best.

    Nothing cuts in on a viewer who has stopped the replay, or is asking why an agent moves.
    """

    changed = Signal()
    captioned = Signal(str)

    def __init__(
        self, document: Document, run: TrainingRun, seed: int | None, parent: QObject
    ) -> None:
        super().__init__(parent)
        self._document, self._run = document, run
        self.playhead = Playhead(self)
        self.source = ReplaySource.COACHING
        self.replay: Replay | None = None
        self._seed = pick_seed(seed)
        self._asked = self.source, ReplayRequest(Team(), ""), document.scenario
        self.is_examined = False
        self._pending_event: RunEvent | None = None
        self._breakthrough: Breakthrough | None = None
        """The latest that has had its turn."""
        self._featured: Replay | None = None
        """A breakthrough or a comparison, which is not cut short for a newer best."""
        self._first_try: Replay | None = None
        self._look_back = LookBack()
        self._compared: RunSnapshot | None = None
        self._was_held = False
        self._comparison: RecoachingComparison | None = None
        self._scenario = document.scenario
        self._phase = run.phase
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._move_on)
        self.playhead.ended.connect(self._rest.start)
        document.opened.connect(self._reset)
        document.scenario_edited.connect(self._follow_scenario)
        document.team_loaded.connect(partial(self.choose, ReplaySource.LOADED))
        run.began.connect(self._await_best)
        run.announced.connect(self._note)
        run.changed.connect(self._follow_run)
        self._reset()

    @property
    def has_newer(self) -> bool:
        """Whether learning has a newer best than the one on show."""
        snapshot, replay = self._run.snapshot, self.replay
        if not snapshot or self.source is not ReplaySource.BEST:
            return False
        if not replay or replay.scenario.coaching.rules != snapshot.scenario.coaching.rules:
            return True
        return replay.team != snapshot.team or not (replay.beside or replay.game == snapshot.game)

    @property
    def is_held(self) -> bool:
        """Whether the viewer has stopped the replay, or is asking why an agent moves."""
        return self.playhead.is_held or self.is_examined

    def offers(self, source: ReplaySource) -> bool:
        """Return whether a source has a team to show."""
        if source is ReplaySource.BEST:
            return self._run.snapshot is not None
        return source is ReplaySource.COACHING or self._document.loaded_team is not None

    def choose(self, source: ReplaySource) -> None:
        """Switch to a source, and show its game."""
        document = self._document
        if source is ReplaySource.BEST:
            self.source = source
            self.show_newest()
        elif source is ReplaySource.LOADED and document.loaded and document.loaded_team:
            self.play(
                ReplayRequest(document.loaded.on(document.scenario), document.loaded.name), source
            )
        else:
            self.play(
                ReplayRequest(document.scenario.coaching.team, COACHING_TITLE),
                ReplaySource.COACHING,
            )

    def play(self, request: ReplayRequest, source: ReplaySource = ReplaySource.PICKED) -> None:
        """Have a game played in the background, and show it when it arrives."""
        self.source, self._asked = source, (source, request, self._document.scenario)
        task = partial(
            play_task,
            self._document.scenario,
            request.team,
            self._seed,
            request.start,
            request.chance_seed,
            request.trick,
        )
        self._run.engine.submit(task, self._show_played)
        self.changed.emit()

    def another_game(self) -> None:
        """Show the same source's game with the next seed."""
        self._seed += 1
        self.choose(self.source)

    def show_newest(self) -> None:
        """Show the best game of the run's latest snapshot."""
        if not (snapshot := self._run.snapshot):
            return
        title = BEST_TITLE if snapshot.generation else "First try"
        self.show(
            Replay(
                self._scenario_of(snapshot),
                snapshot.team,
                snapshot.game,
                "Best team after your change" if snapshot.comparison else title,
                snapshot.ghost,
                "before your change",
                crowd=snapshot.crowd,
                footnote="" if snapshot.generation else "The team that learning starts from",
            )
        )
        self._first_try = None if snapshot.generation else self.replay
        if self._pending_event and snapshot.favours_prey:
            self.captioned.emit(self._pending_event.headline)
        self._pending_event = None

    @property
    def shows_breakthrough(self) -> bool:
        """Whether the game on show is that of a breakthrough."""
        return self.replay is self._featured and self.replay is not None and not self.replay.beside

    @property
    def can_compare(self) -> bool:
        """Whether there is a first try to show beside the best team."""
        return bool(self._run.snapshot and self._run.snapshot.first_try)

    def compare_with_first_try(self) -> None:
        """Have the first try and the best team played on one start, and show both games."""
        if (snapshot := self._run.snapshot) and snapshot.first_try:
            self.source, self._compared = ReplaySource.BEST, snapshot
            self._was_held = self.is_held
            task = partial(first_and_now_task, snapshot, snapshot.first_try, self._run.plan.seed)
            self._run.engine.submit(task, self._show_comparison)

    def _show_comparison(self, games: GamePair) -> None:
        """It is dropped if the viewer has stopped the replay while it was being played."""
        snapshot, self._compared = self._compared, None
        if self.is_held and not self._was_held:
            return
        if snapshot and (first := snapshot.first_try) and self.source is ReplaySource.BEST:
            beside = Replay(first.scenario, first.team, games.before, "First try")
            now = Replay(self._scenario_of(snapshot), snapshot.team, games.now, "Now")
            self._feature(replace(now, beside=beside, remark=games.line, footnote=games.figures))

    def _show_breakthrough(self, snapshot: RunSnapshot, found: Breakthrough) -> None:
        before, now, line, _ = found.games
        is_same_game = not snapshot.scenario.has_varied_games
        self._pending_event = None
        self._feature(
            Replay(
                self._scenario_of(snapshot),
                found.team,
                now,
                "Breakthrough",
                before,
                "before it learned this",
                crowd=snapshot.crowd if is_same_game else (),
            )
        )
        self.captioned.emit(line)

    def _feature(self, replay: Replay) -> None:
        self.show(replay)
        self._featured = replay
        self.changed.emit()

    def _scenario_of(self, snapshot: RunSnapshot) -> Scenario:
        """A game names its rules by their places, so it keeps those that it was played with."""
        return self._document.scenario.with_coaching(rules=snapshot.scenario.coaching.rules)

    def show(self, replay: Replay | None) -> None:
        """Show a game from its start, or none."""
        if self.shows_breakthrough:
            self.captioned.emit("")
        self._rest.stop()
        rest = _COMPARISON_REST_SECONDS if replay and replay.beside else REST_SECONDS
        self._rest.setInterval(round(1000 * rest))
        self.replay, self._compared = replay, None
        self.playhead.load(
            replay.game if replay else None, _CROWD_TURNS if replay and replay.crowd else 0
        )
        self.changed.emit()

    def _show_played(self, game: Recording) -> None:
        source, request, scenario = self._asked
        if source is self.source:
            self.show(Replay(scenario, request.team, game, request.title, trick=request.trick))

    def _reset(self) -> None:
        self._scenario = self._document.scenario
        self.show(None)
        self.choose(ReplaySource.COACHING)

    def _follow_scenario(self) -> None:
        """A run that is going on shows the effect of an edit itself.

        A start that was picked is played again.
        """
        before = self._scenario
        scenario = self._document.scenario
        request = self._asked[1]
        self._scenario = scenario
        has_same_hints = before.coaching.saps == scenario.coaching.saps
        if before.game_definition != scenario.game_definition:
            self.show(None)
            if self.source is ReplaySource.LOADED:
                self.choose(ReplaySource.LOADED)
            elif not (self.source is ReplaySource.BEST and self._run.is_active):
                self.choose(ReplaySource.COACHING)
        elif has_same_hints and before.coaching.rules == scenario.coaching.rules:
            return
        elif has_same_hints and self.source is ReplaySource.LOADED:
            self.choose(ReplaySource.LOADED)  # rules hold for every team
        elif self.source is ReplaySource.PICKED and request.start:
            self.play(request._replace(team=request.team.under(scenario.coaching.saps)))
        elif self.source is ReplaySource.COACHING or not self._run.is_active:
            self.choose(ReplaySource.COACHING)
        elif self.source is ReplaySource.PICKED:
            self.source = ReplaySource.BEST

    def _await_best(self) -> None:
        self.source, self._pending_event = ReplaySource.BEST, None
        self._breakthrough, self._look_back = None, LookBack()
        self.show(None)

    def _note(self, event: RunEvent) -> None:
        """A first catch is not forgotten for a faster one that follows before it was shown."""
        if not (self._pending_event and self._pending_event.is_breakthrough):
            self._pending_event = event

    def _follow_run(self) -> None:
        snapshot, phase = self._run.snapshot, self._run.phase
        comparison = snapshot.comparison if snapshot else None
        is_recoached = comparison is not self._comparison and phase is RunPhase.PAUSED
        is_resumed = phase is RunPhase.RUNNING and self._phase is RunPhase.PAUSED
        self._comparison, self._phase = comparison, phase
        if is_resumed:
            self.source = ReplaySource.BEST
        latest = snapshot.breakthroughs[-1] if snapshot and snapshot.breakthroughs else None
        found, self._breakthrough = None if latest is self._breakthrough else latest, latest
        if snapshot and self.source is ReplaySource.BEST:
            self._use_shrunk_team(snapshot)
            cuts_in = self._is_urgent(snapshot) and not self.is_held
            is_idle = not (self.playhead.is_playing or self.is_held or self._rest.isActive())
            if found and not (snapshot.halt or self.is_held):
                self._show_breakthrough(snapshot, found)
            elif (
                is_resumed
                or not self.replay
                or cuts_in
                or (self.has_newer and (is_recoached or (is_idle and not self._compared)))
            ):
                self.show_newest()
            elif is_idle and not self._compared:
                self._compare_if_due(snapshot)
        self.changed.emit()

    def _use_shrunk_team(self, snapshot: RunSnapshot) -> None:
        """Swap in the shrunk team if its game is the same, so reasons name the right cards."""
        if (
            self.replay
            and snapshot.halt
            and self.has_newer
            and snapshot.game.trace == self.replay.game.trace
        ):
            self.replay = replace(
                self.replay,
                scenario=self._scenario_of(snapshot),
                team=snapshot.team,
                game=snapshot.game,
            )

    def _is_urgent(self, snapshot: RunSnapshot) -> bool:
        replay = self.replay
        if replay is self._first_try and snapshot.generation:
            return True
        if not (replay and self.has_newer):
            return False
        if snapshot.halt:
            return not (replay.beside and snapshot.has_ended)
        if snapshot.favours_prey:
            return self._pending_event is not None and self._pending_event.is_breakthrough
        turns_the_tables = snapshot.game.outcome.hunters_won > replay.game.outcome.hunters_won
        return turns_the_tables and replay is not self._featured

    def _move_on(self) -> None:
        if self.is_held or self.playhead.is_playing:
            return
        snapshot = self._run.snapshot
        if self.source is ReplaySource.COACHING:
            self._keep_moving()
        elif self.source is ReplaySource.BEST and snapshot:
            has_more = self.has_newer or self._run.phase is RunPhase.RUNNING
            if not self._compare_if_due(snapshot) and has_more:
                self.show_newest()

    def _keep_moving(self) -> None:
        if self._document.scenario.level.has_chance and self._run.engine.is_ready:
            self.another_game()
        else:
            self.playhead.play()

    def _compare_if_due(self, snapshot: RunSnapshot) -> bool:
        is_due = self._run.pace is LearningSpeed.SHOW and self._look_back.take(snapshot)
        if is_due:
            self.compare_with_first_try()
        return is_due
