"""Where each picture of a world's backdrop is at a moment."""

from curtainfire.sim.core.scenery import FADE_FRAMES, Layer, Scenery

from ..paint.drawlist import Tile, Tiling

SCROLL = 0.0006
"""Widths of the field that a built-in backdrop moves in a frame."""


def tilings(scenery: Scenery, size: tuple[float, float], time: float) -> list[Tiling]:
    """From back to front. What an opaque picture would hide is left out."""
    found: list[Tiling] = []
    for backdrop, since in scenery.shown:
        fade = min(max((time - since) / FADE_FRAMES, 0), 1) if found else 1
        layers = [backdrop] if isinstance(backdrop, str) else backdrop
        for tiling in _seen([_place(it, size, time, since) for it in ("dark", *layers)]):
            found.append(tiling._replace(alpha=tiling.alpha * fade))
    return _seen(found)


def _seen(stack: list[Tiling]) -> list[Tiling]:
    first = max(k for k, it in enumerate(stack) if it.tile.opaque and it.alpha == 1)
    return stack[first:]


def _place(layer: str | Layer, size: tuple[float, float], time: float, since: int) -> Tiling:
    width, height = size
    if isinstance(layer, str):
        return Tiling(Tile(layer, (False, True)), 0, time * SCROLL % 1 * width, width, width)
    (right, up), aspect = layer.scroll, layer.size[1] / layer.size[0]
    covering = width if up else height / aspect if right else max(width, height / aspect)
    across = layer.width or covering
    down = across * aspect
    # A picture starts with the end that it scrolls away from in view.
    left = (width - across) * (1 if right > 0 else 0 if right else 0.5) + right * (time - since)
    top = (height - down) * (1 if up < 0 else 0 if up else 0.5) - up * (time - since)
    wraps = bool(right or across < width - 0.01), bool(up or down < height - 0.01)
    left, top = left % across if wraps[0] else left, top % down if wraps[1] else top
    return Tiling(Tile(layer, wraps), left, top, across, down, layer.alpha)
