"""What behaviors need of numba: checks on users' code, and calls by address."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba.core import callconv, cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import intrinsic

from .dispatchers import INLINED

__all__ = ["AttributeTemplate", "address", "call", "cgutils", "compile_checked"]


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
