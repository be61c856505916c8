import socket
import sys
from contextlib import closing

import pytest

from tests.clusters import HOST, Cluster
from tests.scenarios import hunter, prey, text_of
from tests.sweeps import CLUSTER_EXAMPLE, timeless
from xolemas_core.game.interruption import stop_when
from xolemas_core.sweeps import cluster as dask_executor
from xolemas_core.sweeps.journal import SweepJournal
from xolemas_core.sweeps.remote_job import ClusterError, run_job

SWEEP = *CLUSTER_EXAMPLE[: CLUSTER_EXAMPLE.index("--scheduler")], "--runs", 12, "--seed", 5


@pytest.fixture
def cluster(tmp_path):
    with closing(Cluster(tmp_path)) as started:
        yield started


def kill_at(monkeypatch, count, process):
    """Kills it when the journal has so many runs."""
    note = SweepJournal.note

    def noting(journal, key, figures):
        note(journal, key, figures)
        if len(journal.finished) == count:
            process.kill()

    monkeypatch.setattr(SweepJournal, "note", noting)


@pytest.mark.slow
def test_a_cluster_gives_the_threads_results_though_its_processes_are_killed(
    xolemas, cluster, monkeypatch, tmp_path
):
    first, second = cluster.add_workers("", "")
    there, expected = ("--scheduler", cluster.address), timeless(xolemas.json(*SWEEP))
    assert timeless(xolemas.json(*SWEEP, *there)) == expected

    (idle := tmp_path / "idle.toml").write_text(
        text_of(hunter([0, 0], brain="chase"), prey([3, 3]))
    )
    assert (
        "idle.toml: there is nothing to learn"
        in xolemas("experiment", idle, "--learner=paper", *there, status=2).err
    )

    with monkeypatch.context() as patch:
        kill_at(patch, 10, first)
        assert timeless(xolemas.json(*SWEEP, *there)) == expected
    assert (first.wait() != 0, second.poll()) == (True, None)

    with monkeypatch.context() as patch:
        kill_at(patch, 5, second)
        patch.setattr(dask_executor, "NEW_WORKER_SECONDS", 0)
        assert "has lost all its workers" in xolemas(*SWEEP, *there, status=2).err
    assert "Going on from " in xolemas(*SWEEP).err

    with pytest.raises(ClusterError, match="no longer answers"), stop_when(cluster.scheduler.kill):
        dask_executor.ClusterExecutor(cluster.address)


@pytest.mark.slow
def test_a_cluster_that_cannot_do_the_work_is_refused_by_name(
    xolemas, cluster, monkeypatch, tmp_path
):
    monkeypatch.setattr(dask_executor, "FIRST_WORKER_SECONDS", 0)
    command = *SWEEP, "--scheduler", cluster.address
    assert "has no workers; start some" in xolemas(*command, status=2).err

    (bare := tmp_path / "bare").mkdir()
    (bare / "xolemas_core.py").write_text(
        "raise ModuleNotFoundError(\"No module named 'xolemas_core'\")"
    )
    (facts := tmp_path / "newer" / "xolemas-9.9.dist-info").mkdir(parents=True)
    (facts / "METADATA").write_text("Name: xolemas\nVersion: 9.9\n")
    for folder, fault in ((bare, "cannot load XOLEMAS"), (facts.parent, "has XOLEMAS 9.9")):
        (worker,) = cluster.add_workers(folder)
        assert f"its worker {worker.address} {fault}" in xolemas(*command, status=2).err
        worker.kill()
        worker.wait()


def test_a_worker_that_joins_late_checks_its_version_too():
    with pytest.raises(ClusterError, match=r"but this is 9\.9"):
        run_job("", "both", 0, "9.9")


@pytest.mark.parametrize("is_listening", [False, True])
def test_a_port_where_no_scheduler_answers_is_reported(xolemas, monkeypatch, is_listening):
    monkeypatch.setattr(dask_executor, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind((HOST, 0))
        if is_listening:
            reserved.listen()
        address = f"tcp://{HOST}:{reserved.getsockname()[1]}"
        assert (
            f"{address} cannot be reached" in xolemas(*SWEEP, "--scheduler", address, status=2).err
        )


@pytest.mark.parametrize("address", ["", HOST, f"tcp://{HOST}:", f"{HOST}:99999"])
def test_what_is_no_address_is_refused(xolemas, address):
    assert (
        "is not the address of a scheduler" in xolemas(*SWEEP, "--scheduler", address, status=2).err
    )


def test_without_dask_the_extra_is_named(xolemas, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert (
        f"{sys.executable} -m pip install 'distributed>="
        in xolemas(*SWEEP, "--scheduler", "", status=2).err
    )
