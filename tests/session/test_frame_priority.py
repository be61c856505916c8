"""Background jobs wait for the window's frames."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from xolemas.session.jobs.frame_priority import FrameGate, lower_thread_priority
from xolemas_core.game.interruption import check_stop


def job_behind(gate):
    is_done = threading.Event()

    def work():
        with gate.between_frames():
            check_stop()
        is_done.set()

    threading.Thread(target=work, daemon=True).start()
    return is_done


def test_a_job_waits_until_the_frame_is_painted(monkeypatch):
    monkeypatch.setattr("xolemas.session.jobs.frame_priority._LONGEST_FRAME_SECONDS", 600)
    gate = FrameGate()
    assert job_behind(gate).wait(30)
    gate.shut()
    is_done = job_behind(gate)
    assert not is_done.wait(0.05)
    gate.open()
    assert is_done.wait(30)


def test_a_job_goes_on_if_the_frame_never_comes():
    gate = FrameGate()
    gate.shut()
    assert job_behind(gate).wait(30)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a priority for each thread.")
def test_lowering_a_threads_priority_leaves_the_others_alone():
    before = os.nice(0)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(lower_thread_priority, 1).result()
        assert thread.submit(os.nice, 0).result() >= min(before + 1, 19)
    assert os.nice(0) == before
