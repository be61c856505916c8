"""A real Dask cluster on 127.0.0.1. As a program, this is one of its processes."""

import asyncio
import os
import socket
import subprocess
import sys

HOST = "127.0.0.1"


class Cluster:
    def __init__(self, folder):
        self._folder, self._processes = folder, []
        self.scheduler = self._start("scheduler")
        self.address = self.scheduler.stdout.readline().strip()
        assert self.address.startswith(f"tcp://{HOST}:")

    def add_workers(self, *python_paths):
        """One for each folder, which comes first on its path."""
        workers = [self._start(self.address, python_path) for python_path in python_paths]
        for worker in workers:
            worker.address = worker.stdout.readline().strip()
            assert worker.address.startswith(f"tcp://{HOST}:")
        return workers

    def close(self):
        for process in self._processes:
            process.kill()
            process.communicate()

    def _start(self, argument, python_path=""):
        folders = filter(None, [str(python_path), os.environ.get("PYTHONPATH")])
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(folders),
            "DASK_TEMPORARY_DIRECTORY": str(self._folder),
        }
        command = [sys.executable, "-P", __file__, argument]
        process = subprocess.Popen(
            command, cwd=self._folder, env=environment, stdout=subprocess.PIPE, text=True
        )
        self._processes.append(process)
        return process


def _stay_on_loopback(event, arguments):
    """Left to itself, Dask looks for an outside address."""
    if (
        event in ("socket.connect", "socket.bind")
        and isinstance(arguments[1], tuple)
        and arguments[1][0] != HOST
    ):
        raise SystemExit(f"{event} to {arguments[1]}")


def _free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


async def _serve(argument):
    import dask

    # By default, the port of a worker that was killed with a result is tried for 30 s.
    dask.config.set(
        {"distributed.worker.profile.enabled": False, "distributed.comm.timeouts.connect": "5s"}
    )
    from distributed import Scheduler, Worker, worker

    # Even with a host, a worker would ask the system for a route.
    worker.get_ip = lambda _: HOST
    local = {"host": HOST, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    if argument == "scheduler":
        node = Scheduler(port=0, **local)
    else:
        port = _free_port()
        node = Worker(
            argument, nthreads=1, port=port, contact_address=f"tcp://{HOST}:{port}", **local
        )
    async with node:
        print(node.address, flush=True)
        await node.finished()


if __name__ == "__main__":
    sys.addaudithook(_stay_on_loopback)
    asyncio.run(_serve(sys.argv[1]))
