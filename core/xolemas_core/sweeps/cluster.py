"""Does the runs of a sweep on a Dask cluster, which gives those of a lost worker to another."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from xolemas_core.game.interruption import check_stop
from xolemas_core.model import InputError
from xolemas_core.model.optional_packages import how_to_install
from xolemas_core.study.experiment import ExperimentTrial
from xolemas_core.sweeps.remote_job import ClusterError, Figures, engine_version, job_text, run_job

CONNECT_SECONDS = 3.0
FIRST_WORKER_SECONDS = 3.0
NEW_WORKER_SECONDS = 60.0
"""How long a sweep that has lost all its workers waits for another."""

_ANSWER_SECONDS = 30
_POLL_SECONDS = 0.25
_RUNS_A_THREAD = 8


async def _greet(address: str) -> None:
    """A client would wait for ever on a port that takes the call and then says nothing."""
    from distributed import Security
    from distributed.comm import connect

    comm = await connect(address, **Security().get_connection_args("client"))
    await comm.close()


class ClusterExecutor:
    """Does a sweep's runs on the workers of a Dask scheduler."""

    def __init__(self, address: str) -> None:
        """Connects, and makes sure that the whole cluster has the engine that is here."""
        self.capacity = 0
        self._address = address.strip()
        self._texts: dict[int, Any] = {}
        self._counted = self._last_had_workers = time.monotonic()
        self._client = self._connect()
        try:
            with self._explaining():
                self._await_workers()
                self._check_versions()
        except BaseException:
            self.close()
            raise

    def submit(self, trial: ExperimentTrial) -> Any:
        """Send a run to the cluster, and return Dask's future for it."""
        with self._explaining():
            if id(trial.scenario) not in self._texts:
                # A task's result is sent only once, like scattered data, but it also outlives its
                # worker.
                self._texts[id(trial.scenario)] = self._client.submit(
                    str, job_text(trial.scenario), pure=False
                )
            text = self._texts[id(trial.scenario)]
            return self._client.submit(
                run_job, text, trial.arm.value, trial.seed, engine_version(), pure=False
            )

    def collect(self, future: Any) -> Figures:
        """Fetch a run's result. If its worker died with it, wait while it is worked out again."""
        with self._explaining():
            answer = self._send(self._client.gather, future)
            while not wait([answer], _POLL_SECONDS).done:
                self.watch()
            figures: Figures = answer.result()
            return figures

    def watch(self) -> None:
        """Raise if the sweep is no longer wanted, or has been without workers for too long."""
        check_stop()
        if time.monotonic() - self._counted >= _POLL_SECONDS:
            with self._explaining():
                if (
                    not self._count_workers()
                    and self._counted - self._last_had_workers > NEW_WORKER_SECONDS
                ):
                    self._fail("has lost all its workers")

    def close(self) -> None:
        """Disconnect, leaving the cluster running."""
        with suppress(OSError):
            self._client.close(CONNECT_SECONDS)

    def _connect(self) -> Any:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError(f"a scheduler needs Dask; {how_to_install('cluster')}") from error
        # Whatever the client would log with a traceback comes back here as an error too.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        host, _, port = self._address.rpartition("://")[2].rpartition(":")
        if not host or not port.isdecimal() or not 0 < int(port) < 2**16:
            raise InputError(
                f'"{self._address}" is not the address of a scheduler, such as tcp://127.0.0.1:8786'
            )
        try:
            asyncio.run(asyncio.wait_for(_greet(self._address), CONNECT_SECONDS))
            return Client(self._address, timeout=_ANSWER_SECONDS, set_as_default=False)
        except (OSError, MemoryError):
            # Another server's answer reads as the length of an enormous message.
            self._fail("cannot be reached; check the address, and that `dask scheduler` runs there")
        except Exception as error:
            self._fail(f"cannot be used: {error}")

    def _send(self, method: Callable[..., Any], *arguments: object, **more: object) -> Future[Any]:
        """Called in its own loop, the client does not block, so the wait can be given up."""

        async def call() -> Any:
            return await method(*arguments, **more)

        if self._client.status != "running":
            raise ConnectionError
        return asyncio.run_coroutine_threadsafe(call(), self._client.loop.asyncio_loop)

    def _ask(self, method: Callable[..., Any], *arguments: object, **more: object) -> Any:
        answer, began = self._send(method, *arguments, **more), time.monotonic()
        while not wait([answer], _POLL_SECONDS).done:
            check_stop()
            if time.monotonic() - began > _ANSWER_SECONDS or self._client.status != "running":
                raise TimeoutError
        return answer.result()

    def _count_workers(self) -> int:
        threads = self._ask(self._client.nthreads)
        self.capacity = _RUNS_A_THREAD * max(sum(threads.values()), 1)
        self._counted = time.monotonic()
        self._last_had_workers = self._counted if threads else self._last_had_workers
        return len(threads)

    def _await_workers(self) -> None:
        began = time.monotonic()
        while not self._count_workers():
            if time.monotonic() - began >= FIRST_WORKER_SECONDS:
                self._fail(f"has no workers; start some with `dask worker {self._address}`")
            check_stop()
            time.sleep(_POLL_SECONDS)

    def _check_versions(self) -> None:
        """The scheduler needs it too, because it unpacks the jobs."""
        answers = self._ask(self._client.run, engine_version, on_error="return")
        # A worker that has just died has no say.
        found = {
            f"its worker {name}": answer
            for name, answer in answers.items()
            if not isinstance(answer, OSError)
        }
        try:
            found["it"] = self._ask(self._client.run_on_scheduler, engine_version)
        except (ImportError, AttributeError) as error:
            found["it"] = error
        for who, answer in found.items():
            if answer != engine_version():
                has = (
                    f"has XOLEMAS {answer}"
                    if isinstance(answer, str)
                    else f"cannot load XOLEMAS ({answer})"
                )
                self._fail(
                    f"cannot be used: {who} {has}; install this version, {engine_version()}, there"
                )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except KilledWorker:
            self._fail("gave up a run, because every worker that tried it died; see their logs")
        except ImportError as error:
            self._fail(f"has a worker that cannot load XOLEMAS ({error})")
        except (OSError, CancelledError, ClosedClientError):
            self._fail("no longer answers")

    def _fail(self, cause: str) -> NoReturn:
        raise ClusterError(f"the scheduler at {self._address} {cause}")
