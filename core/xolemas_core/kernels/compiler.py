"""The decorators that compile every kernel."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite.binding import parse_assembly
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from xolemas_core.kernels.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Without reference counting (`_nrt`), passing a named tuple of arrays costs nothing.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _LinkOnly(JITCodeLibrary):  # type: ignore[misc]
    """Code that only ever runs as part of a kernel.

    numba would optimise each helper and turn it into machine code, and then again within every caller up the chain.
    That is two thirds of the first compilation, and none of that code is ever run.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        # numba expects to find a helper's global variables in memory, so only those are loaded.
        code = self._final_module
        variables = (variable.name for variable in code.global_variables if "NumbaEnv" in variable.name)
        self._final_module = parse_assembly("\n".join(f'@"{name}" = common global ptr null' for name in variables))
        super()._finalize_final_module()
        self._variables, self._final_module = self._final_module, code


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _LinkOnly(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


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
    return cast(F, numba.njit(no_cpython_wrapper=True, pipeline_class=_HelperCompiler, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Called from kernels only, and merged into its caller."""
    return cast(F, numba.njit(no_cpython_wrapper=True, pipeline_class=_HelperCompiler, forceinline=True, **_OPTIONS)(function))
