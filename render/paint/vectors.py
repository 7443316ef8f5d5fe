"""The CPU painter's two innermost steps, as explicit LLVM vectors.

A sprite's rows are too short for LLVM to vectorise their loops. Nothing here checks bounds.
A pixel is four bytes, BGRA. A patch is two rows of RUN pixels, with a base and a tint for each.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from curtainfire.sim.core.jit import cgutils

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


def _blender(plain: bool) -> Callable[..., None]:
    """Make `blend(pixels, upper, lower, bases, tints, patch, ink)`, for two rows of a patch.

    It works on blue and red, then on green and alpha, as pairs of 16-bit lanes. `ink` is such a
    pair each for the tint's blue and red, its green, the base's opacity, and how much it covers.
    A `plain` one takes the last two to be whole.
    """
    row, words = ir.VectorType(I32, RUN), ir.VectorType(I32, PATCH)
    lanes, channels = ir.VectorType(I16, 2 * PATCH), ir.VectorType(I8, 4 * PATCH)
    low, eight = _all(lanes, 255), _all(lanes, 8)

    def generate(context: Any, b: Any, signature: Any, args: Any) -> None:
        kinds = signature.args
        rows = [_pointer(context, b, kinds[0], args[0], at, row) for at in args[1:3]]
        under = b.shuffle_vector(*(b.load(it, align=4) for it in rows), words([*range(PATCH)]))
        first = b.mul(args[5], I64(PATCH))
        base = b.load(_pointer(context, b, kinds[3], args[3], first, channels), align=4)
        tints = b.load(
            _pointer(context, b, kinds[4], args[4], first, ir.VectorType(I8, PATCH)), align=1
        )
        tint = b.zext(_shuffle(b, tints, [lane // 2 for lane in range(2 * PATCH)]), lanes)
        *colors, opacity, cover = (
            b.bitcast(_shuffle(b, b.insert_element(words(None), it, I32(0)), [0] * PATCH), lanes)
            for it in (b.trunc(b.extract_value(args[6], k), I32) for k in range(4))
        )
        unders, bases = (
            (b.and_(it, low), b.lshr(it, eight))
            for it in (b.bitcast(v, lanes) for v in (under, base))
        )
        alpha = _shuffle(b, bases[1], [lane | 1 for lane in range(2 * PATCH)])
        kept = b.sub(_all(lanes, 256), alpha if plain else b.lshr(b.mul(alpha, cover), eight))
        sums = [
            _saturating_add(b, b.mul(it, kept), b.mul(tint, color))
            for it, color in zip(unders, colors, strict=True)
        ]
        if not plain:
            sums = [
                _saturating_add(b, it, b.mul(own, opacity))
                for it, own in zip(sums, bases, strict=True)
            ]
        blended = b.bitcast(b.or_(b.lshr(sums[0], eight), b.and_(sums[1], b.not_(low))), channels)
        blended = b.bitcast(_saturating_add(b, blended, base) if plain else blended, words)
        for k, target in enumerate(rows):
            b.store(_shuffle(b, blended, [*range(k * RUN, (k + 1) * RUN)]), target, align=4)

    def blend(
        _: Any, pixels: Any, upper: Any, lower: Any, bases: Any, tints: Any, patch: Any, ink: Any
    ) -> Any:
        whole = types.int64
        return types.void(
            pixels, whole, whole, bases, tints, whole, types.UniTuple(whole, 4)
        ), generate

    compiled: Callable[..., None] = intrinsic(blend)
    return compiled


blend_plain, blend = _blender(True), _blender(False)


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
