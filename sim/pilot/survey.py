"""Survey: what really happened in each frame of a run, and the ways through that it left."""

from typing import NamedTuple

from ..world import World
from .bitmaps import Bits, Lattice, population, spread
from .bot import Guide
from .gait import Gait
from .sweeps import Sweeps, room

NEARBY = 160.0
"""How far around the player is charted, unless the whole field is asked for."""
SMALL_FIELD = 640
"""One no larger than this is always charted whole."""
CHART_BYTES = 200_000_000


class Moment(NamedTuple):
    """One frame of a run, after everything has moved."""

    x: float
    y: float
    room: float
    """Pixels between the player's hitbox and the nearest other, up to NEARBY. A hit is 0."""
    crowding: float
    """The share of the places NEARBY that have too little room."""
    bullets: int
    card: str | None


class Chart(NamedTuple):
    free: Bits
    """The places that were seen to have enough room."""
    whole: bool


class Survey:
    def __init__(self, w: World, clearance: float, memory: int) -> None:
        player = w.engine.player
        self._gait = gait = Gait.of(player)
        self._moves = gait.slow, gait.fast
        self.lattice = Lattice.through(player.position, player.low, player.high, gait.cell)
        self.clearance, self._home = clearance, w.player.position
        self.memory = min(memory, CHART_BYTES // self.lattice.empty().nbytes)
        """How many frames are kept charted."""
        self.moments: list[Moment] = []
        self._charts: dict[int, Chart] = {}
        self._sweeps = Sweeps()
        self._small = max(w.size) <= SMALL_FIELD
        self._first, self._whole = 0, False

    def watch(self, w: World, first: int, whole: bool) -> None:
        """Chart a new world's frames from `first` on, unless they are charted already."""
        self._first, self._whole = first, whole or self._small
        oldest = first - self.memory // 2
        self._charts = {frame: chart for frame, chart in self._charts.items() if frame >= oldest}
        w.engine.on_moved.append(lambda: self._observe(w))

    def cut(self, frames: int) -> None:
        """Forget all but the first `frames`."""
        del self.moments[frames:]
        self._charts = {frame: chart for frame, chart in self._charts.items() if frame < frames}

    def charted(self, frames: range, whole: bool) -> bool:
        return all(f in self._charts and self._charts[f].whole >= whole for f in frames)

    def too_close(self, frame: int) -> bool:
        room = self.moments[frame].room
        return room <= 0 or room < self.clearance

    def lasts_until(self, frames: range) -> int:
        """The first of `frames` in which no player who followed the run up to them has room."""
        start = self.moments[frames.start - 1][:2] if frames.start else self._home
        places, later = self.lattice.square(*start, 0), self.lattice.empty()
        for frame in frames:
            if not spread(places, self._charts[frame].free, *self._moves, later):
                return frame
            places, later = later, places
        return frames.stop

    def guide(self, frames: range) -> Guide:
        """Sweep backwards for the places from which the rest of `frames` can be survived."""
        safe = [self._charts[frames[-1]].free]
        for frame in reversed(frames[:-1]):
            safe.append(self.lattice.empty())
            spread(safe[-2], self._charts[frame].free, *self._moves, safe[-1])
        return Guide(self.lattice, frames.start, safe[::-1])

    def last_chance(self, guide: Guide, mishap: int) -> int:
        """The last frame in which the run could still have been steered to the guide's places."""
        for frame in range(mishap - 1, guide.first - 1, -1):
            if self.lattice.holds(guide.safe[frame - guide.first], *self.moments[frame][:2]):
                return frame + 1
        return guide.first

    def _observe(self, w: World) -> None:
        frame = w.frame
        if frame < self._first or self.charted(range(frame, frame + 1), self._whole):
            return
        (x, y), reach = w.player.position, max(w.size) if self._whole else NEARBY
        gait = self._gait
        seen = reach + self.clearance + gait.radius + gait.fast * gait.cell
        capsules = self._sweeps.gather(w.engine.pools, x, y, seen)
        free = self.lattice.square(x, y, reach)
        self.lattice.erase(free, capsules, gait, self.clearance)
        if w.engine.hit_by:
            free &= ~self.lattice.square(x, y, 0)
        self._charts[frame] = Chart(free, self._whole)
        self._charts.pop(frame - self.memory, None)
        if frame == len(self.moments):
            gap = 0.0 if w.engine.hit_by else room(capsules, x, y) - gait.radius
            spare = min(max(gap, 0.0), NEARBY)
            nearby = self.lattice.square(x, y, NEARBY)
            crowding = 1 - population(free & nearby) / population(nearby)
            card = w.engine.cards.current.name if w.engine.cards.current else None
            self.moments.append(Moment(x, y, spare, crowding, w.engine.bullets.live, card))
