"""The CPU painter's two innermost steps, as explicit LLVM vectors.

A sprite's rows are too short for LLVM to vectorise their loops. Nothing here checks bounds.
A pixel is four bytes, BGRA. A patch is two rows of RUN pixels, with a base and a tint for each.
"""

from collections.abc import Callable
from typing import Any, Literal

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from curtainfire.sim.core.jit.extending import cgutils

RUN, PATCH = 8, 16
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


def _saturating_add(builder: Any, first: Any, second: Any) -> Any:
    lanes = first.type
    name = f"llvm.uadd.sat.v{lanes.count}{lanes.element}"
    add = cgutils.get_or_insert_function(builder.module, ir.FunctionType(lanes, [lanes] * 2), name)
    return builder.call(add, [first, second])


def _add_shares(b: Any, sums: Any, parts: Any, share: Any) -> list[Any]:
    return [
        _saturating_add(b, it, b.mul(part, share)) for it, part in zip(sums, parts, strict=True)
    ]


def _blender(how: Literal["opaque", "faded", "glowing"]) -> Callable[..., None]:
    """Make `blend(pixels, upper, lower, bases, tints, patch, ink)`, for two rows of a patch.

    It works on blue and red, then on green and alpha, as pairs of 16-bit lanes. `ink` is a
    premultiplied 0xAARRGGBB.
    """
    row, words = ir.VectorType(I32, RUN), ir.VectorType(I32, PATCH)
    lanes, channels = ir.VectorType(I16, 2 * PATCH), ir.VectorType(I8, 4 * PATCH)
    low, eight, odd = _all(lanes, 255), _all(lanes, 8), [lane | 1 for lane in range(2 * PATCH)]

    def generate(context: Any, b: Any, signature: Any, args: Any) -> None:
        kinds = signature.args
        rows = [_pointer(context, b, kinds[0], args[0], at, row) for at in args[1:3]]
        under = b.shuffle_vector(*(b.load(it, align=4) for it in rows), words([*range(PATCH)]))
        first = b.mul(args[5], I64(PATCH))
        base = b.load(_pointer(context, b, kinds[3], args[3], first, channels), align=4)
        tints = b.load(
            _pointer(context, b, kinds[4], args[4], first, ir.VectorType(I8, PATCH)), align=1
        )
        ink = _shuffle(b, b.insert_element(words(None), args[6], I32(0)), [0] * PATCH)
        unders, bases, colors = (
            (b.and_(it, low), b.lshr(it, eight))
            for it in (b.bitcast(whole, lanes) for whole in (under, base, ink))
        )
        sums = [
            b.bitcast(b.mul(b.zext(tints, words), b.bitcast(it, words)), lanes) for it in colors
        ]
        alpha, opacity = (_shuffle(b, it[1], odd) for it in (bases, colors))
        if how != "opaque":
            opacity = b.add(opacity, b.lshr(opacity, _all(lanes, 7)))  # 255 counts as 256
            alpha = b.lshr(b.mul(alpha, opacity), eight)
            sums = _add_shares(b, sums, bases, opacity)
        if how != "glowing":
            sums = _add_shares(b, sums, unders, b.sub(_all(lanes, 256), alpha))
        blended = b.bitcast(b.or_(b.lshr(sums[0], eight), b.and_(sums[1], b.not_(low))), channels)
        if how != "faded":  # what is left is added whole
            whole = base if how == "opaque" else b.bitcast(under, channels)
            blended = _saturating_add(b, blended, whole)
        blended = b.bitcast(blended, words)
        for k, target in enumerate(rows):
            b.store(_shuffle(b, blended, [*range(k * RUN, (k + 1) * RUN)]), target, align=4)

    def blend(
        _: Any, pixels: Any, upper: Any, lower: Any, bases: Any, tints: Any, patch: Any, ink: Any
    ) -> Any:
        whole = types.int64
        return types.void(pixels, whole, whole, bases, tints, whole, types.int32), generate

    compiled: Callable[..., None] = intrinsic(blend)
    return compiled


blend_opaque, blend_faded, blend_glowing = (
    _blender("opaque"),
    _blender("faded"),
    _blender("glowing"),
)


def _bilinear(_: Any, texels: Any, above: Any, below: Any, right: Any, down: Any) -> Any:
    """Mix the pairs of texels at `above` and `below`. `right` and `down` are in 256ths.

    It gives the base in the low four bytes, and the tint in the next.
    """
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
        texel = b.trunc(mix(b, first, second, args[3]), ir.VectorType(I8, 8))
        return b.bitcast(_shuffle(b, texel, [0, 2, 4, 6, 1, 7, 7, 7]), I64)

    return types.int64(texels, *[types.int64] * 4), generate


bilinear: Callable[..., int] = intrinsic(_bilinear)
