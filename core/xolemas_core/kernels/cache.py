"""Where compiled kernels are kept. Importing this does not import numba."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

VARIABLE = "XOLEMAS_CACHE"


@cache
def cache_root() -> Path:
    """The user's cache folder or, where that cannot be written, one that lasts as long as this process."""
    root = Path(os.environ.get(VARIABLE) or platformdirs.user_cache_dir("xolemas", appauthor=False))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        root = Path(tempfile.mkdtemp(prefix="xolemas-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root


def _sources() -> list[Path]:
    kernels = Path(__file__).parent
    return [
        *sorted(kernels.glob("*.py")),
        *(kernels.with_name("model") / name for name in ("action.py", "agent.py", "cues.py", "tactics.py")),
    ]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def cache_folder() -> Path:
    """Named by all that is compiled in, because numba misses a change to a callee in another file."""
    return cache_root() / f"kernels-{_digest(b''.join(source.read_bytes() for source in _sources()))}"


def _marker() -> Path:
    """numba compiles the same sources again for another place, date, Python or version of its own."""
    facts = sys.version, version("numba"), [(source, source.stat().st_mtime) for source in _sources()]
    return cache_folder() / f"complete-{_digest(repr(facts).encode())}"


def is_compiled() -> bool:
    """Whether the kernels can be loaded in a moment."""
    return _marker().exists()


def mark_compiled() -> None:
    with suppress(OSError):
        _marker().touch()
