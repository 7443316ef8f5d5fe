"""The game's scoring. Risk pays: grazes build a chain, and the chain raises what items pay."""

import math

import curtainfire as cf

GRAZE_EVERY = 8
"""Frames. One graze counts in each, so that a shape of 200 dots is not 200 grazes."""
LONGEST_CHAIN = 300
POINT_ITEM, PER_LINK = 5_000, 50


class Chain(cf.Scoring):
    w: cf.World

    def __init__(self, w: cf.World) -> None:
        super().__init__(w)
        self.next_graze = 0
        self.set_chain(0)

    def set_chain(self, links: int) -> None:
        self.chain = min(links, LONGEST_CHAIN)
        self.point_item = POINT_ITEM + PER_LINK * self.chain
        self.w.panel.update({"Chain": self.chain, "Point item": self.point_item})

    def graze(self, it: cf.Happening) -> int:
        w = self.w
        counts = w.frame >= self.next_graze and not (w.player.shield or w.player.bombing)
        w.player.grazes -= it.number - counts
        if not counts:
            return 0
        self.next_graze = w.frame + GRAZE_EVERY
        self.set_chain(self.chain + 1)
        return 500

    def bomb(self, it: cf.Happening) -> int:
        self.set_chain(self.chain // 2)
        return 0

    def miss(self, it: cf.Happening) -> int:
        self.set_chain(0)
        return 0

    def damage(self, it: cf.Happening) -> int:
        return 0  # or the ship with the most shots would win

    def item(self, it: cf.Happening) -> int:
        worth = 1_000 if self.w.player.bombing else self.point_item  # a bomb draws in every item
        return worth * it.number if it.item == "point" else 1_000 * it.spare

    def cancel(self, it: cf.Happening) -> int:
        """By the square root, so that a card of a million bullets does not outweigh the rest."""
        earned = it.cause in ("card", "defeat") and not self.w.player.bombing
        return 100 * math.isqrt(it.number) * earned

    def bonus(self, full: int, spent: float, survival: bool) -> int:
        return full if survival else super().bonus(full, spent, survival)

    def clear(self, it: cf.Happening) -> int:
        player = self.w.player
        left = self.w.panel["Clear bonus"] = 100_000 * player.lives + 20_000 * player.bombs
        return left
