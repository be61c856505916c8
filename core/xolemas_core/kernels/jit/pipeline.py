"""Spares numba the work that kernels do not need.

It reaches into numba, whose version is capped for that. Left alone, numba optimises each helper and
turns it into machine code, and again within every caller up the chain, and once for each width of
its integer arguments. That would make the first compilation take over a minute.
"""

from collections.abc import Callable
from typing import Any

from llvmlite.binding import PipelineTuningOptions, create_pass_builder, parse_assembly
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target
from numba.cpython import slicing

_OURS = "_ZN12xolemas"
"""How the names of our compiled functions begin."""
_RESULTS = {
    int: types.int64,
    tuple[int, int]: types.UniTuple(types.int64, 2),
    tuple[int, int, int]: types.UniTuple(types.int64, 3),
}


_wrap_index = slicing.fix_index


def _index_as_given(builder: Any, index: Any, size: Any) -> Any:
    """Kernels never count from the end of an array, so no index is checked for that."""
    return index if builder.function.name.startswith(_OURS) else _wrap_index(builder, index, size)


slicing.fix_index = _index_as_given


def _with_callees(libraries: list[Any], found: dict[Any, None]) -> dict[Any, None]:
    """Each after all those that it calls."""
    for library in libraries:
        if library not in found:
            _with_callees(getattr(library, "callees", []), found)[library] = None
    return found


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """The code of a kernel, optimised once and as a whole.

    numba's other passes serve reference counting, which kernels do without.
    """

    _linking_libraries: list[Any]
    _entry_points: tuple[str, ...] = ()

    def finalize(self) -> None:
        # Callers come first, because the linker takes over only what is called so far.
        self._linking_libraries = [*reversed(_with_callees(self._linking_libraries, {}))]
        super().finalize()

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.name.startswith(_OURS) and function.blocks:
                self._entry_points = (function.name,)
                if "alwaysinline" not in function.attributes:
                    function.attributes.add("noinline")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.name.startswith(_OURS) and function.name not in self._entry_points:
                function.linkage = "internal"
        # The loops are short, and what gains from vectors is written in lanes.
        options = PipelineTuningOptions(speed_level=3)
        options.loop_unrolling = options.loop_vectorization = options.slp_vectorization = False
        builder = create_pass_builder(self._codegen._tm, options)
        passes = builder.getModulePassManager()
        # Only now is it plain that no helper raises, so that their callers need not check.
        passes.add_ipsccp_pass()
        passes.add_dead_arg_elimination_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, builder)


class _HelperLibrary(_KernelLibrary):
    """Code that only ever runs as part of a kernel."""

    _final_module: Any

    def finalize(self) -> None:
        """Its callees are linked in once, by the kernel."""
        self.callees, self._linking_libraries = self._linking_libraries, []
        super().finalize()

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        # numba expects to find a helper's global variables in memory, so only those are loaded.
        code = self._final_module
        names = (variable.name for variable in code.global_variables if "NumbaEnv" in variable.name)
        self._final_module = parse_assembly(
            "\n".join(f'@"{name}" = common global ptr null' for name in names)
        )
        super()._finalize_final_module()
        self._variables, self._final_module = self._final_module, code


class CompilerPipeline(Compiler):  # type: ignore[misc]
    """numba's compiler, made to optimise helpers only as part of the kernels that call them."""

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        """Compile one function into the kind of library that suits it."""
        kind = _HelperLibrary if self.state.flags.no_cpython_wrapper else _KernelLibrary
        self.state.library = kind(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        # Whatever the width of the field that it came from, lest two unsigned numbers meet and wrap
        # round.
        self.state.return_type = _RESULTS.get(function.__annotations__["return"])
        return super().compile_extra(function)


def widen_arguments(helper: Any) -> Any:
    """Makes a helper take every integer as an int64, and no constant as a type of its own."""
    resolve = helper.get_call_template

    def widened(kind: Any) -> Any:
        return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)

    helper.get_call_template = lambda arguments, keywords: resolve(
        tuple(map(widened, arguments)), keywords
    )
    return helper


def remember_signatures() -> None:
    """Make numba work out the type of an operation just once for the same operands.

    It holds for the whole process, so it is for one that only compiles kernels.
    """
    context = cpu_target.typing_context
    resolve, known = context.resolve_function_type, dict[Any, Any]()

    def remembered(function: Any, operands: Any, keywords: Any) -> Any:
        if keywords or not all(isinstance(operand, types.Type) for operand in operands):
            return resolve(function, operands, keywords)
        key = function, tuple(operands)
        known[key] = known.get(key) or resolve(function, operands, keywords)
        return known[key]

    context.resolve_function_type = remembered
