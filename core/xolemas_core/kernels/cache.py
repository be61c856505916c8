"""Where compiled kernels are kept. Importing this does not import numba."""

import atexit
import hashlib
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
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


@cache
def cache_folder() -> Path:
    """Named by all that is compiled in, because numba misses a change to a callee in another file."""
    kernels = Path(__file__).parent
    model = kernels.with_name("model")
    sources = [*sorted(kernels.glob("*.py")), model / "action.py", model / "agent.py"]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources))
    return cache_root() / f"kernels-{digest.hexdigest()[:16]}"


def is_compiled() -> bool:
    """Whether the kernels can be loaded in a moment."""
    return (cache_folder() / "complete").exists()


def mark_compiled() -> None:
    with suppress(OSError):
        (cache_folder() / "complete").touch()
