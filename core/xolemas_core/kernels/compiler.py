"""The decorators that compile every kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from xolemas_core.kernels.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Without reference counting (`_nrt`), passing a named tuple of arrays costs nothing.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """An entry point: called from Python, cached on disk."""
    # numba reads the folder when it decorates; other users of numba in this process keep theirs.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = theirs


def routine(function: F) -> F:
    """Called from kernels only, and too large or too rare to be worth inlining."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Called from kernels only, and merged into its caller."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))
