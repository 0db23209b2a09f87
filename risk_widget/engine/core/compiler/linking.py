"""Compiling a helper function only as far as LLVM's intermediate form.

Numba optimizes every function, with all that it calls linked in, and turns it into machine code.
Only entry points are ever run, so for the others that work, over half of the total, is left out.
With lowering.py, this is all that overrides the private methods of Numba's compiler.
"""

from collections.abc import Callable
from functools import cached_property
from types import SimpleNamespace
from typing import Any, ClassVar

import numba
from numba import types
from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager
from numba.core.typing.templates import infer_global
from numba.extending import is_jitted, models, register_model

from .lowering import ShortLowering

_DISPATCHERS: list[Any] = []  # to which Numba's types hold only weak references
for _method in "_get_module_for_linking", "_ensure_finalized", "get_pointer_to_function":
    getattr(JITCodeLibrary, _method)  # if one is gone, jit.py does without this module

_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.DeadBranchPrune,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.AnnotateTypes,
    ShortLowering,
    typed_passes.NoPythonBackend,
)


class _HelperLibrary(JITCodeLibrary):  # type: ignore[misc]
    # Numba stores each function's environment in its machine code, and a helper has none.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._with_callees

    @cached_property
    def _with_callees(self) -> Any:
        """Each callee is linked once, however many paths lead to it."""
        module = super()._get_module_for_linking().clone()
        for callee in self._callees({}):
            module.link_in(JITCodeLibrary._get_module_for_linking(callee), preserve=True)
        return module

    def _callees(self, found: dict[Any, None]) -> dict[Any, None]:
        for callee in self._linking_libraries:
            if callee not in found:
                found[callee] = None
                if isinstance(callee, _HelperLibrary):
                    callee._callees(found)
        return found


class _RememberingTypes:
    """Numba's typing context. It works out what `int64 + int64` gives once, not at every use."""

    _signatures: ClassVar[dict[Any, Any]] = {}

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        call = function, tuple(arguments), tuple(dict(keywords).items())
        if call not in self._signatures:
            found = self._context.resolve_function_type(function, arguments, keywords)
            self._signatures[call] = found
        return self._signatures[call]


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.typingctx = _RememberingTypes(self.state.typingctx)
        return super().compile_extra(function)

    def define_pipelines(self) -> list[Any]:
        """Without the passes for closures, array expressions and all else that helpers lack."""
        manager = PassManager("helper")
        for each in _PASSES:
            manager.add_pass(each)
        manager.finalize()
        return [manager]


class _HelperType(types.Dispatcher):  # type: ignore[misc]
    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        """Numba would compile the function again for each constant that it is given."""
        return super().get_call_type(context, tuple(map(types.unliteral, arguments)), keywords)


register_model(_HelperType)(models.OpaqueModel)


def register_helper(function: Callable[..., Any]) -> None:
    """Let compiled code call a plain Python function."""
    options = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": True}
    _DISPATCHERS.append(
        dispatcher := numba.njit(pipeline_class=_HelperCompiler, **options)(function)
    )
    if is_jitted(dispatcher):
        infer_global(function, _HelperType(dispatcher))
