"""The loop round a behavior: load a bullet, call the function, and store what it changed.

It is written as LLVM instructions, to say that no bullet depends on another. Otherwise LLVM would
have to prove that no two columns overlap, and often gives up on vectorising.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from ...core.jit.extending import cgutils
from . import bullet_type
from .bullet import ARGUMENTS, BLOCK, FIELDS, Field
from .bullet_type import PLACE, BulletType
from .defining import Kind

AT_ONCE = 32
"""Bullets in flight at a time, which hides the long waits for a division or a square root."""
I32, I64, F32, F64 = ir.IntType(32), ir.IntType(64), ir.FloatType(), ir.DoubleType()


def for_each(
    function: Any, kind: BulletType, stored: tuple[str, ...], kinds: tuple[Kind, ...], wide: bool
) -> Any:
    """Make `each(cells, scratch, setting, start, count)`. It gives the last bad bullet, or -1.

    `wide` asks for AT_ONCE. Where LLVM cannot give that, it prints a remark.
    """
    takes = tuple(map(_argument_type, kinds))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = _Block(context, builder, signature, values, kind)
        after_bad = cgutils.alloca_once_value(builder, I32(0))
        greater = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(I32, [I32, I32]), "llvm.smax.i32"
        )
        with cgutils.for_range(builder, values[4]) as loop:
            active, given = block.load(loop.index), block.arguments(takes)
            with builder.if_then(active):
                bullet_type.call(context, builder, function, (kind, *takes), [block.bullet, *given])
            after = builder.add(builder.trunc(loop.index, I32), I32(1))
            mark = builder.select(block.store(stored, active), I32(0), after)
            builder.store(builder.call(greater, [builder.load(after_bad), mark]), after_bad)
            last = builder.block
        add = builder.module.add_metadata
        hints = [add(["llvm.loop.parallel_accesses", block.group])]
        if wide:
            hints.append(add(["llvm.loop.vectorize.width", I32(AT_ONCE)]))
            hints.append(add(["llvm.loop.interleave.count", I32(1)]))
        node = _Distinct(builder.module)
        node.operands = (node, *hints)  # a loop's metadata begins with itself
        last.terminator.set_metadata("llvm.loop", node)
        return builder.sub(builder.sext(builder.load(after_bad), I64), I64(1))

    def each(_: Any, cells: Any, scratch: Any, setting: Any, start: Any, count: Any) -> Any:
        return types.int64(cells, scratch, setting, start, count), emit

    return intrinsic(each)


class _Distinct(ir.MDValue):  # type: ignore[misc]
    """Metadata that stands only for itself, which llvmlite cannot write."""

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, module: Any) -> None:
        super().__init__(module, (), str(len(module.metadata)))

    def descr(self, text: list[str]) -> None:
        text.append("distinct ")
        super().descr(text)


class _Block:
    """Emits the loads and stores of a block of bullets."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any, kind: BulletType):
        self._context, self._builder, self._kind, self._start = context, builder, kind, values[3]
        self._cells, self._scratch, setting = (
            context.make_array(array)(context, builder, value)
            for array, value in zip(signature.args[:3], values[:3], strict=True)
        )
        rows = {it.row for it in kind.fields.values() if it.source in ("setting", "state")}
        self._setting = {
            row: builder.load(builder.gep(setting.data, [I64(row)])) for row in sorted(rows)
        }
        self.bullet = cgutils.alloca_once(builder, I64, size=len(kind.fields))
        self.group = _Distinct(builder.module)

    def load(self, i: Any) -> Any:
        """Fill `bullet` with bullet `i`. Gives whether it is active."""
        builder, self._i = self._builder, i
        for name, field in self._kind.fields.items():
            builder.store(self._value(field), self._kind.pointer(builder, self.bullet, name))
        bullet_type.run_plain(self._context, builder, bullet_type.BEGIN, self.bullet)
        return builder.fcmp_ordered("!=", self._value(FIELDS["_active"]), F64(0))

    def store(self, names: tuple[str, ...], active: Any) -> Any:
        """Store an active bullet if its results are in range. Gives whether nothing is wrong."""
        builder, kind, good = self._builder, self._kind, active
        bullet_type.run_plain(self._context, builder, bullet_type.FINISH, self.bullet)
        results = []
        for name in names:
            field, value = kind.fields[name], builder.load(kind.pointer(builder, self.bullet, name))
            if field.whole:
                above = builder.sub(value, I64(int(field.low)))
                fits = builder.icmp_unsigned("<=", above, I64(int(field.high - field.low)))
            else:
                value = builder.fptrunc(value, F32)
                size = builder.call(builder.module.declare_intrinsic("llvm.fabs", [F32]), [value])
                fits = builder.fcmp_ordered("<=", size, F32(float(field.high)))
            results.append((field, builder.trunc(value, I32) if field.whole else value))
            good = builder.and_(good, fits)
        for field, new in results:
            pointer = self._pointer(field)
            old = self._grouped(builder.load(pointer))
            self._grouped(builder.store(builder.select(good, new, old), pointer))
        return builder.icmp_unsigned("==", good, active)

    def arguments(self, takes: tuple[Any, ...]) -> list[Any]:
        context, builder, rows = self._context, self._builder, iter(range(ARGUMENTS, BLOCK))

        def number(whole: bool) -> Any:
            return self._value(Field(whole, "scratch", next(rows)))

        def argument(of: Any) -> Any:
            if of == PLACE:
                return context.make_tuple(builder, of, [number(False), number(False)])
            if not isinstance(of, types.Array):
                return number(of == types.int64)
            table = context.make_array(of)(context, builder)
            data = builder.inttoptr(number(True), table.data.type)
            shape, strides = [number(True) for _ in range(of.ndim)], [I64(8)]
            for side in shape[:0:-1]:
                strides.insert(0, builder.mul(strides[0], side))
            context.populate_array(
                table, data=data, shape=shape, strides=strides, itemsize=I64(8), meminfo=None
            )
            return table._getvalue()

        return [argument(of) for of in takes]

    def _value(self, field: Field) -> Any:
        builder = self._builder
        if field.source == "zero":
            return (I64 if field.whole else F64)(0)
        if field.source in ("cells", "state"):
            value = self._grouped(builder.load(self._pointer(field)))
            widen = builder.sext if field.whole else builder.fpext
            return value if field.narrow else widen(value, I64 if field.whole else F64)
        if field.source == "setting":
            value = self._setting[field.row]
        else:
            at = builder.add(I64(field.row * BLOCK), self._i)
            value = self._grouped(builder.load(builder.gep(self._scratch.data, [at])))
        return builder.fptosi(value, I64) if field.whole else value

    def _pointer(self, field: Field) -> Any:
        builder, column = self._builder, I64(field.row)
        if field.source == "state":
            column = builder.fptosi(self._setting[field.row], I64)
        first = builder.add(
            builder.mul(column, builder.extract_value(self._cells.shape, 1)), self._start
        )
        pointer = builder.gep(self._cells.data, [builder.add(first, self._i)])
        return builder.bitcast(pointer, I32.as_pointer()) if field.whole else pointer

    def _grouped(self, access: Any) -> Any:
        access.set_metadata("llvm.access.group", self.group)
        return access


def _argument_type(kind: Kind) -> Any:
    if kind == "place":
        return PLACE
    name, _, dimensions = kind.partition(" ")
    number = types.float64 if name == "float" else types.int64
    return types.Array(number, int(dimensions), "C", readonly=True) if dimensions else number
