"""The thread that owns a learning run. It takes orders between steps, and publishes snapshots."""

import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from xolemas.jobs.engine import JOIN_SECONDS, ClosedError, explain
from xolemas.jobs.pace import REST_SECONDS, Pace, turns_worth_watching
from xolemas.jobs.plan import Plan
from xolemas.jobs.snapshot import Snapshot
from xolemas_core.game.slices import Slicer, all_cores

if TYPE_CHECKING:
    from xolemas.jobs.lesson import Lesson

Order = Callable[["Lesson"], None]

_PUBLISH_SECONDS = 0.1
_PUBLISHING_SHARE = 0.2


class Worker:
    def __init__(self, plan: Plan, pace: Pace, replay_speed: float) -> None:
        self.pace, self.replay_speed = pace, replay_speed
        self.snapshot: Snapshot | None = None
        self.problem: str | None = None
        self.orders_given = 0
        self._orders_taken = 0
        self._orders: SimpleQueue[Order] = SimpleQueue()
        self._is_closed = False
        self._next_publication = 0.0
        self._thread = threading.Thread(target=self._work, args=(plan,), name="xolemas-learning", daemon=True)
        self._thread.start()

    def order(self, order: Order) -> None:
        self.orders_given += 1
        self._orders.put(order)

    def close(self) -> None:
        self._is_closed = True
        self.order(lambda lesson: None)
        self._thread.join(JOIN_SECONDS)

    def _work(self, plan: Plan) -> None:
        from xolemas.jobs.lesson import Lesson

        slicer = Slicer(all_cores(), self._check_open)
        try:
            self._conduct(Lesson(plan, slicer))
        except ClosedError:
            pass
        except Exception as error:
            self.problem = explain(error)

    def _check_open(self, _: int = 0) -> None:
        if self._is_closed:
            raise ClosedError

    def _conduct(self, lesson: "Lesson") -> None:
        stepped, improved = time.monotonic(), True
        self._publish(lesson)
        while True:
            wait = None if lesson.halt else max(stepped + self._interval(improved) - time.monotonic(), 0)
            try:
                order = self._orders.get(timeout=wait)
            except Empty:
                stepped, improved = time.monotonic(), lesson.step()
                if lesson.halt or self.pace.seconds >= _PUBLISH_SECONDS or stepped >= self._next_publication:
                    self._publish(lesson)
                continue
            self._check_open()
            order(lesson)
            self._orders_taken += 1
            if self._orders.empty():
                self._publish(lesson)

    def _interval(self, improved: bool) -> float:
        if self.pace is Pace.GAME_PER_IMPROVEMENT and improved and self.snapshot:
            return turns_worth_watching(self.snapshot.game) / self.replay_speed + REST_SECONDS
        return self.pace.seconds

    def _publish(self, lesson: "Lesson") -> None:
        began = time.monotonic()
        self.snapshot = lesson.snapshot(self._orders_taken)
        self._next_publication = began + max(_PUBLISH_SECONDS, (time.monotonic() - began) / _PUBLISHING_SHARE)
