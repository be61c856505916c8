"""Decides which game the live view shows, and when it moves on to a newer one."""

from dataclasses import replace
from enum import Enum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from xolemas.document import Document
from xolemas.jobs.pace import REST_SECONDS
from xolemas.jobs.run import Phase, Run
from xolemas.jobs.snapshot import Comparison, News, Snapshot
from xolemas.jobs.tasks import play_task
from xolemas.panels.playhead import Playhead
from xolemas.panels.replay import Replay
from xolemas_core.game.streams import pick_seed
from xolemas_core.model import Picture, Recording, Team


class Source(Enum):
    BEST = "best"
    COACHING = "coaching"
    LOADED = "loaded"
    PICKED = "picked"
    """On the fitness curve, the heat map or a drill."""


class Request(NamedTuple):
    team: Team
    title: str
    start: Picture | None = None
    luck: int | None = None


class Programme(QObject):
    """A newer best waits for the game on show to end, unless it wins where that one loses, or the run halts.

    Nothing cuts in on a viewer who has stopped the replay, or is asking why an agent moves.
    """

    changed = Signal()
    captioned = Signal(str)

    def __init__(self, document: Document, run: Run, seed: int | None, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._run = document, run
        self.playhead = Playhead(self)
        self.source = Source.COACHING
        self.replay: Replay | None = None
        self._seed = pick_seed(seed)
        self._asked = self.source, Request(Team(), "")
        self.is_examined = False
        self._news: News | None = None
        self._comparison: Comparison | None = None
        self._scenario = document.scenario
        self._phase = run.phase
        self._rest = QTimer(self, singleShot=True, interval=round(1000 * REST_SECONDS))
        self._rest.timeout.connect(self._move_on)
        self.playhead.ended.connect(self._rest.start)
        document.opened.connect(self._reset)
        document.scenario_edited.connect(self._follow_scenario)
        document.team_loaded.connect(partial(self.choose, Source.LOADED))
        run.began.connect(self._await_best)
        run.announced.connect(self._note)
        run.changed.connect(self._follow_run)
        self._reset()

    @property
    def has_newer(self) -> bool:
        snapshot = self._run.snapshot
        return self.source is Source.BEST and snapshot is not None and not self._is_showing(snapshot)

    @property
    def is_held(self) -> bool:
        return self.playhead.is_held or self.is_examined

    def offers(self, source: Source) -> bool:
        if source is Source.BEST:
            return self._run.snapshot is not None
        return source is Source.COACHING or self._document.loaded_team is not None

    def choose(self, source: Source) -> None:
        document = self._document
        if source is Source.BEST:
            self.source = source
            self.show_newest()
        elif source is Source.LOADED and document.loaded and document.loaded_team:
            self.play(Request(document.loaded.on(document.scenario), document.loaded.name), source)
        else:
            self.play(Request(document.scenario.coached_team, "The coaching, with nothing learned"), Source.COACHING)

    def play(self, request: Request, source: Source = Source.PICKED) -> None:
        self.source, self._asked = source, (source, request)
        task = partial(play_task, self._document.scenario, request.team, self._seed, request.start, request.luck)
        self._run.engine.submit(task, self._show_played)
        self.changed.emit()

    def another_game(self) -> None:
        self._seed += 1
        self.choose(self.source)

    def show_newest(self) -> None:
        if snapshot := self._run.snapshot:
            title = f"Best of generation {snapshot.generation:,}" if snapshot.generation else "First try"
            ghost = "First generation"
            if snapshot.comparison:
                title, ghost = "Best after your edit", "Before your edit"
            self._show(Replay(self._document.scenario, snapshot.team, snapshot.game, title, snapshot.ghost, ghost))
            if self._news:
                self.captioned.emit(f"{self._news.headline}, in generation {self._news.generation:,}")
            self._news = None

    def _is_showing(self, snapshot: Snapshot) -> bool:
        return self.replay is not None and (self.replay.game, self.replay.team) == (snapshot.game, snapshot.team)

    def _show(self, replay: Replay | None) -> None:
        self._rest.stop()
        self.replay = replay
        self.playhead.load(replay.game if replay else None)
        self.changed.emit()

    def _show_played(self, game: Recording) -> None:
        source, request = self._asked
        if source is self.source:
            self._show(Replay(self._document.scenario, request.team, game, request.title))

    def _reset(self) -> None:
        self._scenario = self._document.scenario
        self._show(None)
        self.choose(Source.COACHING)

    def _follow_scenario(self) -> None:
        """A run that is going on shows the effect of an edit itself. A start that was picked is played again."""
        before, scenario, request = self._scenario, self._document.scenario, self._asked[1]
        self._scenario = scenario
        if before.level != scenario.level:
            self._show(None)
            self.choose(Source.LOADED if self.source is Source.LOADED else Source.COACHING)
        elif before.coaching == scenario.coaching:
            return
        elif self.source is Source.PICKED and request.start:
            self.play(request._replace(team=request.team.under(scenario.coaching)))
        elif self.source is Source.COACHING or not self._run.is_active:
            self.choose(Source.COACHING)
        elif self.source is Source.PICKED:
            self.source = Source.BEST

    def _await_best(self) -> None:
        self.source, self._news = Source.BEST, None
        self._show(None)

    def _note(self, news: News) -> None:
        """A first catch is not forgotten for a faster one that follows before it was shown."""
        if not (self._news and self._news.is_breakthrough):
            self._news = news

    def _follow_run(self) -> None:
        snapshot, phase = self._run.snapshot, self._run.phase
        comparison = snapshot.comparison if snapshot else None
        is_recoached = comparison is not self._comparison and phase is Phase.PAUSED
        is_resumed = phase is Phase.RUNNING and self._phase is Phase.PAUSED
        self._comparison, self._phase = comparison, phase
        if is_resumed:
            self.source = Source.BEST
        if snapshot and self.source is Source.BEST:
            self._take_shrunk_team(snapshot)
            cuts_in = self._is_urgent(snapshot) and not self.is_held
            is_idle = not (self.playhead.is_playing or self.is_held or self._rest.isActive())
            if is_resumed or not self.replay or cuts_in or (self.has_newer and (is_recoached or is_idle)):
                self.show_newest()
        self.changed.emit()

    def _take_shrunk_team(self, snapshot: Snapshot) -> None:
        """The same game by fewer SAPs interrupts nothing, and its reasons then name the cards in the playbook."""
        if self.replay and snapshot.halt and self.has_newer and snapshot.game.trace == self.replay.game.trace:
            self.replay = replace(self.replay, team=snapshot.team, game=snapshot.game)

    def _is_urgent(self, snapshot: Snapshot) -> bool:
        is_breakthrough = self._news is not None and self._news.is_breakthrough
        turns_the_tables = self.replay is not None and snapshot.game.caught > self.replay.game.caught
        return is_breakthrough or (
            self.has_newer and (snapshot.halt is not None or (turns_the_tables and not snapshot.favours_prey))
        )

    def _move_on(self) -> None:
        if self.is_held or self.playhead.is_playing or self.source is not Source.BEST:
            return
        if self.has_newer or self._run.phase is Phase.RUNNING:
            self.show_newest()
