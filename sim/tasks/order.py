"""A list that takes insertions anywhere, and compares any two places in constant time.

This is Dietz and Sleator's order maintenance: places have integer labels, and when there is no
label free, a short run after the spot is spread out.
"""

from __future__ import annotations

SPACING = 1 << 24


class Place:
    __slots__ = ("after", "before", "label")

    def __init__(self) -> None:
        """The end of an empty list, which is a ring."""
        self.before = self.after = self
        self.label = 0

    def insert_before(self, end: Place) -> Place:
        """A new place just before this one, in the list that ends at `end`."""
        before = self.before
        if self is not end and self.label - before.label < 2:
            _make_room(before, end)
        place = Place()
        place.label = before.label + SPACING if self is end else (before.label + self.label) // 2
        place.before, place.after = before, self
        before.after = self.before = place
        return place

    def remove(self) -> None:
        self.before.after, self.after.before = self.after, self.before
        del self.before, self.after


def _make_room(start: Place, end: Place) -> None:
    run = [start.after]
    while (bound := run[-1].after) is not end and bound.label - start.label <= 4 * len(run) ** 2:
        run.append(bound)
    spacing = SPACING if bound is end else (bound.label - start.label) // (len(run) + 1)
    for k, place in enumerate(run, 1):
        place.label = start.label + k * spacing
