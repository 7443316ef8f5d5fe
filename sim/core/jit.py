"""Every use of numba's private interfaces. A new numba release can break only this file."""

import contextlib
import hashlib
from collections.abc import Callable
from functools import cache, cached_property
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite import binding
from numba.core import callconv, cgutils, event
from numba.core.caching import FunctionCache, IndexDataCacheFile, NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import AttributeTemplate
from numba.extending import intrinsic

__all__ = [
    "INLINED",
    "AttributeTemplate",
    "Part",
    "address",
    "cached",
    "call",
    "cgutils",
    "compile_checked",
    "direct",
    "on_compile",
]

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


def compile_checked(
    function: Callable[..., Any], check: Callable[[Any, str, Any], str | None]
) -> Any:
    """Compile a user's function into its callers, with every index and remainder checked.

    `check` is given the types in each `target.name = value`, and may say what is wrong.
    """
    _check_assignments(check)
    return numba.njit(function, **INLINED | {"error_model": "remainders"}, boundscheck=True)


class _Remainders(callconv.ErrorModel):  # type: ignore[misc]
    """`%` and whole-number `//` by zero raise. `/` gives infinity, so that it still vectorises."""

    raise_on_fp_zero_division = True

    def fp_zero_division(self, builder: Any, exc_args: Any = None, loc: Any = None) -> Any:
        if exc_args == ("division by zero",):
            return False
        return super().fp_zero_division(builder, exc_args, loc)


callconv.error_models["remainders"] = _Remainders


@cache
def _check_assignments(check: Callable[[Any, str, Any], str | None]) -> None:
    from numba.core import errors, ir, rewrites

    class Assignments(rewrites.Rewrite):  # type: ignore[misc]
        def match(self, function: Any, block: Any, types: Any, calls: Any) -> bool:
            for it in block.find_insts(ir.SetAttr):
                if fault := check(types[it.target.name], it.attr, types[it.value.name]):
                    raise errors.TypingError(fault, loc=it.loc)
            return False

    rewrites.register_rewrite("after-inference")(Assignments)


def on_compile(tell: Callable[[], None]) -> contextlib.AbstractContextManager[object]:
    """Within this block, call `tell` before any function is compiled, rather than loaded."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            tell()

        def on_end(self, _: object) -> None:
            pass

    return event.install_listener("numba:compile", Listener())  # type: ignore[no-any-return]


def address(compiled: Any, arguments: tuple[Any, ...]) -> int:
    """Compile a function that returns an int64 for arguments like these, for `call` to call."""
    signature = tuple(map(numba.typeof, arguments))
    compiled.compile(signature)
    result = compiled.overloads[signature]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _call(_: Any, where: Any, arguments: Any, on_error: Any) -> Any:
    """In a kernel: call the function at an `address`. Gives `on_error` if that raises."""
    whole, kinds = numba.types.int64, tuple(arguments)

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        convention = context.call_conv
        pointer = convention.get_function_type(whole, kinds).as_pointer()
        given = [builder.extract_value(values[1], k) for k in range(len(kinds))]
        function = builder.inttoptr(values[0], pointer)
        status, result = convention.call_function(builder, function, whole, kinds, given)
        return builder.select(status.is_error, values[2], result)

    return whole(whole, arguments, whole), generate


call: Callable[[int, tuple[Any, ...], int], int] = intrinsic(_call)


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """Python calls it. Other kernels see a twin, for which no machine code of its own is made."""

    def __init__(self, function: Callable[..., Any]) -> None:
        options = {**_OPTIONS, "nopython": True}
        super().__init__(function, targetoptions=options, pipeline_class=_Whole)

    @cached_property
    def _cache(self) -> Any:
        try:
            return _Cache(self.py_func)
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


class _FilePerKey(IndexDataCacheFile):  # type: ignore[misc]
    """numba numbers its files through an index, which two first runs at once can mix up."""

    def load(self, key: Any) -> Any:
        with contextlib.suppress(Exception):  # missing or damaged: it is compiled and saved anew
            return self._load_data(self._name(key))

    def save(self, key: Any, data: Any) -> None:
        # The last part would import, for nothing, each module of numba's that the code came from.
        self._save_data(self._name(key), (*data[:-1], ()))

    def _name(self, key: Any) -> Any:
        digest = hashlib.sha256(repr(key).encode())
        return self._data_name(int.from_bytes(digest.digest()[:6]))


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _FilePerKey(self.cache_path, self._impl.filename_base, None)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return signature, codegen.magic_tuple(), numba.__version__, numba.config.BOUNDSCHECK

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Skip importing numba's whole compiler, which code without its runtime does not need."""
        return self._load_overload(signature, context)

    def save_overload(self, signature: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # a full disk costs only the next start's time
            self._save_overload(signature, data)
