"""Records which files a level is read from, so that they can be watched for changes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_listener: ContextVar[Callable[[Path], None] | None] = ContextVar("listener", default=None)


def note_read(path: Path) -> None:
    """Say that a level needs a file, before it is read and even if it is missing."""
    if listener := _listener.get():
        listener(path)


@contextmanager
def noting_reads(listener: Callable[[Path], None]) -> Iterator[None]:
    """Call `listener` with each file that this thread reads for a level within the block."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
