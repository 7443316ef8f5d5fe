"""Teach numba the Bullet class: a pointer to fields on the stack, which LLVM keeps in registers.

Each field takes 8 bytes. The class's own properties and methods are compiled as they stand.
"""

import inspect
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from llvmlite import ir
from numba import typeof, types
from numba.extending import (
    infer_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload_method,
    register_model,
)

from ...core.jit.dispatchers import INLINED
from ...core.jit.extending import AttributeTemplate
from ...core.kernel import inlined
from .bullet import FIELDS, Bullet, Crowd, Field, Place

_RETURNS = {
    float: types.float64,
    int: types.int64,
    bool: types.boolean,
    Place: types.NamedUniTuple(types.float64, 2, Place),
    Crowd: types.NamedUniTuple(types.float64, 5, Crowd),
}
PLACE = _RETURNS[Place]
_PROPERTIES = {
    name: (
        _RETURNS[it.fget.__annotations__["return"]],
        inlined(it.fget),
        it.fset and inlined(it.fset),
    )
    for name, it in vars(Bullet).items()
    if isinstance(it, property) and it.fget
}


class BulletType(types.Type):  # type: ignore[misc]
    def __init__(self, state: Mapping[str, Field]) -> None:
        self.fields = {**FIELDS, **state}
        super().__init__(f"Bullet({[(name, field.whole) for name, field in state.items()]})")

    def kind(self, name: str) -> Any:
        field = self.fields[name]
        return types.int64 if field.whole else types.float32 if field.narrow else types.float64

    def pointer(self, builder: Any, bullet: Any, name: str) -> Any:
        cell = builder.gep(bullet, [ir.IntType(32)(list(self.fields).index(name))])
        field = self.fields[name]
        number = ir.FloatType() if field.narrow else ir.DoubleType()
        return cell if field.whole else builder.bitcast(cell, number.as_pointer())


_PLAIN = BulletType({})
"""The class's own code sees every bullet as this, and so is compiled only once."""


@register_model(BulletType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: BulletType) -> None:
        super().__init__(manager, kind, ir.IntType(64).as_pointer())


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = BulletType

    def generic_resolve(self, kind: BulletType, name: str) -> Any:
        if name in _PROPERTIES:
            return _PROPERTIES[name][0]
        return kind.kind(name) if name in kind.fields else None


def call(context: Any, builder: Any, function: Any, kinds: tuple[Any, ...], values: Any) -> Any:
    """Emit a call of a compiled function."""
    callee = typeof(function)
    signature = context.typing_context.resolve_function_type(callee, kinds, {})
    return context.get_function(callee, signature)(builder, values)


@lower_getattr_generic(BulletType)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, kind: BulletType, bullet: Any, name: str) -> Any:
    if name in _PROPERTIES:
        return call(context, builder, _PROPERTIES[name][1], (_PLAIN,), [bullet])
    return builder.load(kind.pointer(builder, bullet, name))


@lower_setattr_generic(BulletType)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    if name in _PROPERTIES:
        call(context, builder, _PROPERTIES[name][2], (_PLAIN, signature.args[1]), values)
    else:
        builder.store(values[1], signature.args[0].pointer(builder, values[0], name))


def _add_method(method: Callable[..., Any]) -> None:
    bare = FunctionType(method.__code__, method.__globals__)  # numba wants the same signature twice

    def choose(*_: Any) -> Any:
        return bare

    choose.__signature__ = inspect.signature(bare)  # type: ignore[attr-defined]
    overload_method(BulletType, method.__name__, jit_options=INLINED)(choose)


for _name in ("random", "end", "jump", "_refresh"):
    _add_method(getattr(Bullet, _name))
BEGIN, FINISH = inlined(Bullet._begin), inlined(Bullet._finish)


def run_plain(context: Any, builder: Any, function: Any, bullet: Any) -> None:
    call(context, builder, function, (_PLAIN,), [bullet])
