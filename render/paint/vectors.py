"""The CPU painter's two innermost steps, as explicit LLVM vectors.

A sprite's rows are too short for LLVM to vectorise their loops. Nothing here checks bounds.
A pixel is four bytes, BGRA. A texel is four 16-bit lanes: the base below, the tint above.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

I8, I16, I32, I64 = map(ir.IntType, (8, 16, 32, 64))


def _all(lanes: Any, value: int) -> Any:
    return ir.Constant(lanes, [value] * lanes.count)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(I32, len(order)), order)
    )


def _pointer(context: Any, builder: Any, kind: Any, array: Any, index: Any, to: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), to.as_pointer())


def _blender(count: int) -> Callable[..., None]:
    """Make `blend(pixels, at, texels, source, opacity, color)`, for `count` pixels at once.

    `opacity` scales the base and `color` the tint. Each is four lanes from 0 to 256.
    """
    lanes, channels = ir.VectorType(I16, 4 * count), ir.VectorType(I8, 4 * count)

    def generate(context: Any, b: Any, signature: Any, args: Any) -> None:
        target = _pointer(context, b, signature.args[0], args[0], args[1], channels)
        texels = b.load(_pointer(context, b, signature.args[2], args[2], args[3], lanes), align=8)
        opacity, color = (
            _shuffle(b, b.bitcast(packed, ir.VectorType(I16, 4)), [0, 1, 2, 3] * count)
            for packed in args[4:]
        )
        eight = _all(lanes, 8)
        base = b.lshr(b.mul(b.and_(texels, _all(lanes, 255)), opacity), eight)
        over = b.add(base, b.lshr(b.mul(b.lshr(texels, eight), color), eight))
        alpha = _shuffle(b, base, [lane | 3 for lane in range(4 * count)])
        under = b.zext(b.load(target, align=4), lanes)
        kept = b.lshr(b.mul(under, b.sub(_all(lanes, 256), alpha)), eight)
        least = cgutils.get_or_insert_function(
            b.module, ir.FunctionType(lanes, [lanes, lanes]), f"llvm.umin.v{4 * count}i16"
        )
        blended = b.call(least, [b.add(over, kept), _all(lanes, 255)])
        b.store(b.trunc(blended, channels), target, align=4)

    def blend(_: Any, pixels: Any, at: Any, texels: Any, source: Any, base: Any, tint: Any) -> Any:
        whole = types.int64
        return types.void(pixels, whole, texels, whole, whole, whole), generate

    compiled: Callable[..., None] = intrinsic(blend)
    return compiled


RUN = 8
blend_run = _blender(RUN)
blend_one = _blender(1)


def _bilinear(_: Any, texels: Any, above: Any, below: Any, right: Any, down: Any) -> Any:
    """Mix the pairs of texels at `above` and `below`. `right` and `down` are in 256ths."""
    pair = ir.VectorType(I8, 16)

    def mix(b: Any, first: Any, second: Any, share: Any) -> Any:
        lanes = first.type
        one = b.insert_element(_all(lanes, 0), b.trunc(share, I16), I32(0))
        weight = _shuffle(b, one, [0] * lanes.count)
        total = b.add(b.mul(first, b.sub(_all(lanes, 256), weight)), b.mul(second, weight))
        return b.lshr(b.add(total, _all(lanes, 128)), _all(lanes, 8))

    def generate(context: Any, b: Any, signature: Any, args: Any) -> Any:
        rows = (_pointer(context, b, signature.args[0], args[0], row, pair) for row in args[1:3])
        low, high = (b.zext(b.load(row, align=8), ir.VectorType(I16, 16)) for row in rows)
        both = mix(b, low, high, args[4])
        first, second = (_shuffle(b, both, list(range(start, start + 8))) for start in (0, 8))
        return b.bitcast(b.trunc(mix(b, first, second, args[3]), ir.VectorType(I8, 8)), I64)

    return types.int64(texels, *[types.int64] * 4), generate


bilinear: Callable[..., int] = intrinsic(_bilinear)
