"""The decorators that compile every kernel."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, InTreeCacheLocator

from xolemas_core.kernels.jit.cache import cache_folder
from xolemas_core.kernels.jit.pipeline import CompilerPipeline, widen_arguments
from xolemas_core.kernels.jit.tuple_passing import pass_by_reference

F = TypeVar("F", bound=Callable[..., Any])

# Without reference counting (`_nrt`), handling an array costs nothing.
_OPTIONS = {
    "nogil": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": CompilerPipeline,
}


def _bundles(owner: Any) -> Iterator[type]:
    """The named tuples among the parameters of a function, and those within them."""
    for kind in owner.__annotations__.values():
        if hasattr(kind, "_fields"):
            yield kind
            yield from _bundles(kind)


class _Locator(InTreeCacheLocator):  # type: ignore[misc]
    """Finds a kernel's files wherever XOLEMAS is, so that a moved copy compiles nothing again.

    numba's own locators go by the path of the source and, in a bundled app, by the executable.
    """

    def get_cache_path(self) -> str:
        return str(cache_folder() / numba.__version__ / Path(self._py_file).parent.name)

    def get_source_stamp(self) -> bytes:
        return hashlib.sha256(Path(self._py_file).read_bytes()).digest()


class _CacheFiles(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _RepairingCache(FunctionCache):  # type: ignore[misc]
    """A cache that compiles a kernel again if its files are damaged.

    numba's own would fail on them at every start.
    """

    _impl_class = _CacheFiles

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            self.flush()
            return None


def kernel(function: F) -> F:
    """Compile an entry point, which is called from Python and cached on disk."""
    pass_by_reference(*_bundles(function))
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = _RepairingCache(function)
    return cast(F, compiled)


def routine(function: F) -> F:
    """Compile a helper of kernels that is too large or too rare to be worth inlining."""
    # Unless it is given, numba takes `forceinline` over from the first caller.
    return cast(
        F,
        widen_arguments(
            numba.njit(no_cpython_wrapper=True, forceinline=False, **_OPTIONS)(function)
        ),
    )


def inline(function: F) -> F:
    """Compile a helper of kernels that is merged into its callers."""
    return cast(
        F,
        widen_arguments(
            numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
        ),
    )


def view(function: F) -> F:
    """Mark a helper that returns part of an array.

    Without reference counting, no compiled function may. So its code is copied into its callers.
    """
    return cast(F, numba.njit(inline="always")(function))
