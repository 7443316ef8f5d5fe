"""Make the loop that runs a behavior on a block of bullets, and keep it on disk.

The loop's loads and stores are written as LLVM instructions, to say that no two columns overlap.
Otherwise LLVM would have to test each pair, and gives up on vectorising when there are many.
"""

import hashlib
import re
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from ...core import jit
from ...core.kernel import Doubles, Floats, fingerprint
from . import bullet_type
from .bullet import ARGUMENTS, BLOCK, CHANGES, FIELDS, STATE, Field
from .bullet_type import PLACE, BulletType
from .defining import Behavior, Kind
from .vetting import Vetted, refuse

I32, I64, F32, F64 = ir.IntType(32), ir.IntType(64), ir.FloatType(), ir.DoubleType()
_EXAMPLE = np.empty((1, 1), np.float32), np.empty((1, 1)), np.empty(1), 0, 0


class Loop(NamedTuple):
    """`loop(cells, scratch, setting, start, count)` gives the place of a bad result, or -1."""

    address: int
    compiled: Any
    fields: dict[str, Field]
    stored: tuple[str, ...]
    random: bool


_loops: dict[tuple[str, tuple[Kind, ...]], Loop | None] = {}
"""None where whole numbers cannot be taken as floats."""


def compile_loop(vetted: Vetted, kinds: tuple[Kind, ...]) -> Loop:
    """Where it can, it takes whole numbers as floats, so that `f(1)` and `f(1.5)` share a loop."""
    failure = ""
    loose = tuple("float" if kind == "int" else kind for kind in kinds)
    for attempt in (loose, kinds):
        key = vetted.key, attempt
        if key not in _loops or (attempt == kinds and _loops[key] is None):
            try:
                _loops[key] = _build(vetted, attempt)
            except Exception as error:  # numba's have no common class
                _loops[key], failure = None, str(error)
        if loop := _loops[key]:
            return loop
    if (floats := vet(vetted.behavior, floats=True)).key != vetted.key:
        return compile_loop(floats, kinds)
    if "operation: unknown operation" in failure and vetted.walrus:  # numba loses the value
        why = "cannot use := on the result of a call; assign it on a line of its own"
        refuse(vetted.behavior, *vetted.walrus, why)
    code, line = _where(vetted, failure)
    if whole := re.search(r"a fraction to \.(\w+)", failure):
        why = f"gives a fraction to .{whole[1]}, which holds whole numbers; use int(...), or "
        refuse(vetted.behavior, code, line, why + "a first value such as 0.0 in `state`")
    refuse(
        vetted.behavior, code, line,
        "cannot be compiled: it uses a value as another kind of thing, such as a fraction to "
        "index a table, or calls a function with the wrong arguments",
    )  # fmt: skip


def vet(behavior: Behavior[...], floats: bool = False) -> Vetted:
    return Vetted(behavior, partial(jit.compile_checked, check=_check_assignment), floats)


def _check_assignment(target: Any, name: str, value: Any) -> str | None:
    """numba would drop the fraction in silence."""
    whole = isinstance(target, BulletType) and name in target.fields and target.fields[name].whole
    return f"a fraction to .{name}" if whole and isinstance(value, types.Float) else None


def _where(vetted: Vetted, failure: str) -> tuple[Any, int]:
    """The first line of the user's that numba's message names."""
    for file, line in re.findall(r'File "(.*)", line (\d+)', failure):
        for code in vetted.codes:
            lines = {number for _, _, number in code.co_lines()}
            if code.co_filename.endswith(re.sub(r"^(\.\.[/\\])+", "", file)) and int(line) in lines:
                return code, int(line)
    return vetted.codes[0], vetted.codes[0].co_firstlineno


def _build(vetted: Vetted, kinds: tuple[Kind, ...]) -> Loop:
    state = {
        name: Field(type(first) is int, "state", STATE + k)
        if type(first) is int
        else Field(False, "state", STATE + k, -3e38, 3e38)
        for k, (name, first) in enumerate(vetted.behavior.state.items())
    }
    stored = tuple(sorted({it for name in vetted.sets for it in CHANGES.get(name, (name,))}))
    load, store, arguments = _intrinsics(BulletType(state), stored, kinds)
    function = vetted.function

    def loop(cells: Floats, scratch: Doubles, setting: Doubles, start: int, count: int) -> int:
        bad = np.int32(-1)
        for i in range(count):
            b = load(cells, scratch, setting, start, i)
            if b._active:
                function(b, *arguments(scratch, i))
            if not store(cells, scratch, setting, start, i, b):
                bad = max(bad, np.int32(i))
        return int(np.int64(bad))

    key = f"{fingerprint(_build)} {vetted.key} {kinds}"
    compiled = jit.cached(loop, hashlib.sha256(key.encode()).hexdigest()[:20], entry=False)
    return Loop(
        jit.address(compiled, _EXAMPLE), compiled, FIELDS | state, stored, "random" in vetted.reads
    )


class _Memory:
    """Emits the loads and stores for bullet `i` of a block."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        self._builder, self._start, self._i = builder, values[3], values[4]
        self._cells, self._scratch, self._setting = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:3], values[:3], strict=True)
        )

    def read(self, field: Field) -> Any:
        """A field's value as it is kept, and the pointer to it."""
        builder = self._builder
        if field.source == "setting":
            pointer = builder.gep(self._setting.data, [I64(field.row)])
        elif field.source == "scratch":
            pointer = builder.gep(
                self._scratch.data, [builder.add(I64(field.row * BLOCK), self._i)]
            )
        else:
            column = I64(field.row)
            if field.source == "state":
                column = builder.fptosi(self.read(Field(True, "setting", field.row))[0], I64)
            row = builder.mul(column, builder.extract_value(self._cells.shape, 1))
            pointer = builder.gep(
                self._cells.data, [builder.add(builder.add(row, self._start), self._i)]
            )
            pointer = builder.bitcast(pointer, I32.as_pointer()) if field.whole else pointer
        return _apart(builder.load(pointer), field), pointer


def _apart(instruction: Any, field: Field) -> Any:
    """Give a load or a store a type of its own for each row, which no other row can alias."""
    add = instruction.module.add_metadata
    row = add([f"{field.source} {field.row}", add(["behavior"]), I64(0)])
    instruction.set_metadata("tbaa", add([row, row, I64(0)]))
    return instruction


def _widened(builder: Any, value: Any, whole: bool) -> Any:
    if value.type == F64:
        return builder.fptosi(value, I64) if whole else value
    return builder.sext(value, I64) if whole else builder.fpext(value, F64)


def _argument_type(kind: Kind) -> Any:
    if kind == "place":
        return PLACE
    name, _, dimensions = kind.partition(" ")
    number = types.float64 if name == "float" else types.int64
    return types.Array(number, int(dimensions), "C", readonly=True) if dimensions else number


def _intrinsics(kind: BulletType, stored: tuple[str, ...], kinds: tuple[Kind, ...]) -> Any:
    def emit_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = _Memory(context, builder, signature, values)
        with builder.goto_entry_block():
            bullet = builder.alloca(I64, len(kind.fields))
        for name, field in kind.fields.items():
            value = (I64 if field.whole else F64)(0)
            if field.source != "zero":
                value = _widened(builder, memory.read(field)[0], field.whole)
            builder.store(value, kind.pointer(builder, bullet, name))
        bullet_type.run_plain(context, builder, bullet_type.BEGIN, bullet)
        return bullet

    def emit_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        """Store an active bullet if all its results are in range, and say whether they are."""
        memory, bullet = _Memory(context, builder, signature, values), values[5]
        bullet_type.run_plain(context, builder, bullet_type.FINISH, bullet)
        results = {name: builder.load(kind.pointer(builder, bullet, name)) for name in stored}
        active = builder.fcmp_ordered("!=", memory.read(FIELDS["_active"])[0], F64(0))
        good = active
        for name, value in results.items():
            field = kind.fields[name]
            compare, number = (
                (builder.icmp_signed, int) if field.whole else (builder.fcmp_ordered, float)
            )
            for sign, limit in ((">=", field.low), ("<=", field.high)):
                good = builder.and_(good, compare(sign, value, value.type(number(limit))))
        for name, value in results.items():
            field = kind.fields[name]
            old, pointer = memory.read(field)
            new = builder.trunc(value, I32) if field.whole else builder.fptrunc(value, F32)
            _apart(builder.store(builder.select(good, new, old), pointer), field)
        return builder.icmp_unsigned("==", good, active)

    def emit_arguments(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        scratch = context.make_array(signature.args[0])(context, builder, values[0]).data
        rows = iter(range(ARGUMENTS, 1000))

        def number(whole: bool) -> Any:
            field = Field(whole, "scratch", next(rows))
            pointer = builder.gep(scratch, [builder.add(I64(field.row * BLOCK), values[1])])
            return _widened(builder, _apart(builder.load(pointer), field), whole)

        def argument(of: Any) -> Any:
            if of == PLACE:
                return context.make_tuple(builder, of, [number(False), number(False)])
            if not isinstance(of, types.Array):
                return number(of == types.int64)
            table = context.make_array(of)(context, builder)
            data, shape = (
                builder.inttoptr(number(True), table.data.type),
                [number(True) for _ in range(of.ndim)],
            )
            strides = [I64(8)]
            for side in shape[:0:-1]:
                strides.insert(0, builder.mul(strides[0], side))
            context.populate_array(
                table, data=data, shape=shape, strides=strides, itemsize=I64(8), meminfo=None
            )
            return table._getvalue()

        return context.make_tuple(
            builder, signature.return_type, [*map(argument, signature.return_type)]
        )

    def load(_: Any, cells: Any, scratch: Any, setting: Any, start: Any, i: Any) -> Any:
        return kind(cells, scratch, setting, start, i), emit_load

    def store(_: Any, cells: Any, scratch: Any, setting: Any, start: Any, i: Any, b: Any) -> Any:
        return types.boolean(cells, scratch, setting, start, i, b), emit_store

    def arguments(_: Any, scratch: Any, i: Any) -> Any:
        return types.Tuple([*map(_argument_type, kinds)])(scratch, i), emit_arguments

    return intrinsic(load), intrinsic(store), intrinsic(arguments)
