"""The thread that owns a learning run. It takes orders, and publishes snapshots."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from xolemas.session.jobs.frame_priority import lower_thread_priority
from xolemas.session.jobs.heartbeat import giving_way
from xolemas.session.jobs.job_runner import explain
from xolemas.session.training.learning_speed import (
    REST_SECONDS,
    LearningSpeed,
    show_seconds,
    turns_worth_watching,
)
from xolemas.session.training.snapshot import RunSnapshot
from xolemas_core.game.batch_runner import BatchRunner, all_cores
from xolemas_core.game.interruption import StoppedError, check_stop, stop_when
from xolemas_core.model import Recording
from xolemas_core.model.run_plan import RunPlan

if TYPE_CHECKING:
    from xolemas.session.training.training_session import TrainingSession

Order = Callable[["TrainingSession"], None]

_PATIENCE_SECONDS = 0.5
_PUBLISH_SECONDS = 0.1
_PUBLISHING_SHARE = 0.2
_NICENESS = 5


class TrainingWorker:
    """Runs a `TrainingSession` on its own thread, at a chosen pace."""

    def __init__(self, plan: RunPlan, pace: LearningSpeed, replay_speed: float) -> None:
        self.pace, self.replay_speed = pace, replay_speed
        self._latest: RunSnapshot | None = None
        self._began = time.monotonic()
        self.problem: str | None = None
        self.orders_given = 0
        self._orders_taken = self._last_urgent = 0
        self._orders: SimpleQueue[Order] = SimpleQueue()
        self._is_closed = False
        self._next_publication = 0.0
        self._on_show: Recording | None = None
        """The game of the first try or of a breakthrough, until the next generation."""
        self._thread = threading.Thread(
            target=self._work, args=(plan,), name="xolemas-learning", daemon=True
        )
        self._thread.start()

    @property
    def snapshot(self) -> RunSnapshot | None:
        """The latest snapshot. That of generation 0 shows only if it will stay a while."""
        latest = self._latest
        is_early = time.monotonic() < self._began + _PATIENCE_SECONDS and not self._show_seconds
        return None if latest and not (latest.generation or latest.halt) and is_early else latest

    @property
    def is_alive(self) -> bool:
        """Whether the thread has yet to end."""
        return self._thread.is_alive()

    def order(self, order: Order, is_urgent: bool = False) -> None:
        """Queue a call on the session. An urgent one interrupts the generation under way."""
        self.orders_given += 1
        self._last_urgent = self.orders_given if is_urgent else self._last_urgent
        self._orders.put(order)

    def close(self, seconds: float) -> None:
        """Stop the thread, and wait at most so long for it to end."""
        self._is_closed = True
        self.order(lambda session: None)
        self._thread.join(seconds)

    def _work(self, plan: RunPlan) -> None:
        from xolemas.session.training.training_session import TrainingSession

        lower_thread_priority(_NICENESS)
        try:
            with suppress(StoppedError), stop_when(lambda: self._is_closed), giving_way():
                self._conduct(TrainingSession(plan, BatchRunner(all_cores())))
        except Exception as error:
            self.problem = explain(error)

    def _conduct(self, session: "TrainingSession") -> None:
        snapshot = self._publish(session)
        stepped, improved = time.monotonic(), True
        self._on_show = None if session.has_begun else snapshot.game
        while not self._is_closed:
            if order := self._next_order(session, stepped + self._interval(session, improved)):
                check_stop()
                order(session)
                self._orders_taken += 1
                if self._orders.empty():
                    self._publish(session)
                continue
            stepped, is_first = time.monotonic(), not session.has_begun
            with suppress(StoppedError):
                improved, self._on_show = session.step(self._has_urgent_order), None
                if session.look_for_breakthrough(self._has_urgent_order):
                    self._on_show = self._publish(session).breakthroughs[-1].games.now
                    continue
                is_due = self.pace.seconds >= _PUBLISH_SECONDS or stepped >= self._next_publication
                if is_first or session.halt or is_due:
                    self._publish(session)

    def _has_urgent_order(self) -> bool:
        return self._last_urgent > self._orders_taken

    def _next_order(self, session: "TrainingSession", due: float) -> Order | None:
        """None when it is time for the next generation.

        Unless the first try is on show, only an urgent order goes before the first.
        """
        if not (
            session.has_begun or session.halt or self._has_urgent_order() or self._show_seconds
        ):
            return None
        try:
            return self._orders.get(
                timeout=None if session.halt else max(due - time.monotonic(), 0)
            )
        except Empty:
            return None

    @property
    def _show_seconds(self) -> float:
        game = self._on_show
        return (
            show_seconds(game, self.replay_speed) if game and self.pace is LearningSpeed.SHOW else 0
        )

    def _interval(self, session: "TrainingSession", improved: bool) -> float:
        if self._show_seconds or not session.has_begun:
            return self._show_seconds
        if self.pace is LearningSpeed.GAME_PER_IMPROVEMENT and improved and self.snapshot:
            return turns_worth_watching(self.snapshot.game) / self.replay_speed + REST_SECONDS
        return self.pace.seconds

    def _publish(self, session: "TrainingSession") -> RunSnapshot:
        began = time.monotonic()
        self._latest = snapshot = session.snapshot(self._orders_taken)
        self._next_publication = began + max(
            _PUBLISH_SECONDS, (time.monotonic() - began) / _PUBLISHING_SHARE
        )
        return snapshot
