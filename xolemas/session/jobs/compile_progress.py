"""Tells how far the first compilation is, by the files that it has written."""

from contextlib import suppress

from xolemas_core.kernels.jit.cache import cache_folder

KERNELS = 22
"""How many the first compilation writes to the cache. A test keeps this true."""


def compiled_kernels(since: float = 0) -> set[str]:
    """Return the kernels that have been written to the cache since a time of the system's clock.

    Each Python writes a file of its own for the same kernel. What an export compiles when it needs
    it is no part of the first compilation.
    """
    names = set()
    for index in cache_folder().rglob("*.nbi"):
        with suppress(OSError):  # numba replaces a file as it writes it
            if index.parent.name != "export" and index.stat().st_mtime >= since:
                names.add(index.name.partition("-")[0])
    return names
