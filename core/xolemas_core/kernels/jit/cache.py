"""Where compiled kernels are kept. Importing this does not import numba."""

import atexit
import hashlib
import json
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
    """Return the user's cache folder or, if that cannot be written, a temporary one."""
    root = Path(os.environ.get(VARIABLE) or platformdirs.user_cache_dir("xolemas", appauthor=False))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        root = Path(tempfile.mkdtemp(prefix="xolemas-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root


def source_files() -> list[Path]:
    """Return the kernels, and the modules of the model whose numbers are compiled in."""
    kernels = Path(__file__).parents[1]
    names = "action", "agent", "catalogue", "cues", "limits", "outcome", "pose", "orders"
    model = [kernels.with_name("model") / f"{name}.py" for name in names]
    return [*sorted(kernels.rglob("*.py")), *model]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def cache_folder() -> Path:
    """Return the folder for the compiled form of the present sources.

    It is named by all that is compiled in, because numba misses a change to a callee in another
    file.
    """
    return (
        cache_root()
        / f"kernels-{_digest(b''.join(source.read_bytes() for source in source_files()))}"
    )


def _processor() -> object:
    """The one that numba compiles for."""
    from llvmlite import binding

    wishes = [
        os.environ.get(f"NUMBA_{name}") for name in ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX")
    ]
    return binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten(), wishes


def _marker() -> Path:
    """Return the file that says that all kernels are compiled.

    numba compiles the same sources again for another processor, Python or version of its own, so
    those are in the name.
    """
    target = sys.version, version("numba"), _processor()
    return cache_folder() / f"complete-{_digest(repr(target).encode())}"


def is_compiled() -> bool:
    """Return whether the kernels can be loaded in a moment.

    That is so if the marker lists their files, and none has shrunk or gone.
    """
    try:
        sizes = json.loads(_marker().read_bytes())
        return all((cache_folder() / name).stat().st_size >= size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def mark_compiled() -> None:
    """Note that all kernels are compiled, with the size of each of their files."""
    with suppress(OSError):
        files = cache_folder().rglob("*.nb[ci]")
        _marker().write_text(
            json.dumps(
                {str(file.relative_to(cache_folder())): file.stat().st_size for file in files}
            )
        )
