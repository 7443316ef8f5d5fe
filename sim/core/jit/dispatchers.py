"""Compile each kernel together with its parts, in one round of optimising."""

import contextlib
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite import binding
from numba.core import event
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from .disk import Cache

# No fastmath, so results have the same bits on every CPU. No numba runtime either, so a kernel
# cannot allocate, and pays for no reference counts: pass it its scratch.
_OPTIONS = {"error_model": "numpy", "nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
INLINED = {**_OPTIONS, "forceinline": True, "no_cpython_wrapper": True}


class Part:
    """A function that is compiled with each kernel that calls it: into it, or else beside it.

    Python may call it too. It costs nothing until then.
    """

    def __init__(self, function: Callable[..., Any], inlined: bool) -> None:
        self.py_func, self._inlined = function, inlined

    __call__ = property(attrgetter("_alone"))

    @cached_property
    def _alone(self) -> Any:
        return _Kernel(self.py_func)

    @cached_property
    def _twin(self) -> Any:
        return _Twin(self.py_func, _Unfinished if self._inlined else _Apart, self._inlined)

    @property
    def _numba_type_(self) -> Any:
        return self._twin._numba_type_


def cached(function: Callable[..., Any], key: str, entry: bool = True) -> Any:
    """Compile `function` on first use, and keep the machine code on disk under `key`.

    The key must cover all that the code depends on: numba's own misses edits to other files.
    Without an `entry` it compiles sooner, but Python cannot call it.
    """
    function.__qualname__ += f"_{key}"
    compiled = _Kernel(function)
    compiled.targetoptions["no_cpython_wrapper"] = not entry
    del compiled._cache  # for the property to make
    return compiled


def direct(compiled: Any) -> Any:
    """Let Python call a `cached` function with no look at the types, once the first call has."""
    compiled.__class__ = _Direct
    return compiled


def on_compile(tell: Callable[[], None]) -> contextlib.AbstractContextManager[object]:
    """Within this block, call `tell` before any function is compiled, rather than loaded."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            tell()

        def on_end(self, _: object) -> None:
            pass

    return event.install_listener("numba:compile", Listener())  # type: ignore[no-any-return]


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """Python calls it. Other kernels see a twin, for which no machine code of its own is made."""

    def __init__(self, function: Callable[..., Any]) -> None:
        options = {**_OPTIONS, "nopython": True}
        super().__init__(function, targetoptions=options, pipeline_class=_Whole)

    @cached_property
    def _cache(self) -> Any:
        try:
            return Cache(self.py_func)
        except RuntimeError:  # nowhere to write: compile on every start
            return NullCache()

    @cached_property
    def _twin(self) -> Any:
        return _Twin(self.py_func, _Unfinished, inlined=False)

    @property
    def _numba_type_(self) -> Any:
        return self._twin._numba_type_


class _Direct(_Kernel):
    def __call__(self, *arguments: Any) -> Any:
        named = zip(self.py_func.__annotations__.values(), arguments, strict=False)
        entry = self._compile_for_args(*(float(it) if kind is float else it for kind, it in named))
        self.__class__ = type("_Called", (_Kernel,), {"__call__": entry})
        return entry(*arguments)


class _Twin(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], compiler: type, inlined: bool) -> None:
        options = {**INLINED, "nopython": True, "forceinline": inlined}
        super().__init__(function, targetoptions=options, pipeline_class=compiler)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """numba would compile once more for each constant that is passed."""
        plain = numba.types.unliteral
        return super().get_call_template([*map(plain, args)], {k: plain(kws[k]) for k in kws})


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """They are optimised later, all together."""
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        """Without numba's first round, which is for the reference counts that kernels lack."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _Finished(_Library):
    def _get_module_for_linking(self) -> Any:
        """Nothing links to it, so its cache needs only its names, and not its slow bitcode."""
        names = [
            it.name
            for it in (*self._final_module.functions, *self._final_module.global_variables)
            if not it.is_declaration
        ]
        return binding.parse_assembly("".join(f'@"{name}" = global i8 0\n' for name in names))


class _Instructions(_Library):
    """LLVM's instructions, left for the kernel that takes them in to optimise."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _NotInlined(_Instructions):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not (function.is_declaration or "alwaysinline" in function.attributes):
                function.attributes.add("noinline")
        super().add_ir_module(module)


class _Whole(Compiler):  # type: ignore[misc]
    library: type = _Finished

    def __init__(self, typing: Any, target: Any, _: Any, *rest: Any) -> None:
        library = self.library(target.codegen(), "kernel")
        library.enable_object_caching()
        super().__init__(typing, target, library, *rest)


class _Unfinished(_Whole):
    library = _Instructions


class _Apart(_Whole):
    library = _NotInlined
