"""Bot: live dodging, with nothing but a player's controls and what is on the field now."""

from typing import NamedTuple

import numpy as np

from ..actors.player import DIAGONAL, PlayerState
from ..core.controls import Controls
from ..core.kernel import Floats
from ..world import World
from .aims import aim
from .bitmaps import ALL, Bits, Lattice, crop
from .costs import FAST, MIDDLE, RIM, SIDE, SLOW, fill_costs, new_costs
from .forecast import Forecast
from .gait import Gait

HORIZON, STRIDE = 40, 5
"""The bot looks so many frames ahead, and thinks again after so many."""
AIM_COST = 0.02
"""What a frame costs for each pixel between the player and its aim."""
WALL, WALL_COST = 32.0, 0.1
"""Within so many pixels of a wall there are fewer ways out, and each of them costs this."""
CHANGE_COST = 0.15
"""What it costs to change the controls."""
_OFFSETS = np.arange(SIDE) - MIDDLE


class Guide(NamedTuple):
    """For each frame from `first`, the places from which an earlier run showed a way on."""

    lattice: Lattice
    first: int
    safe: list[Bits]


class Move(NamedTuple):
    controls: Controls
    columns: float
    rows: float
    cost: float


class Bot:
    """Call `controls` before each step. It never bombs, and takes any world at any frame.

    It keeps `clearance` pixels between hitboxes if it can. Without `diagonals`, most ships stay on
    a lattice, where its reckoning is exact; otherwise it may be out by most of a cell.
    """

    def __init__(self, clearance: float = 2, shoot: bool = True, diagonals: bool = True) -> None:
        self.clearance = float(clearance)
        self.stride = STRIDE
        self.guide: Guide | None = None
        self.aim = aim
        """Gives the place to make for."""
        self._shoot, self._diagonals = shoot, diagonals
        self._plan: list[Move] = []
        self._world: World | None = None
        self._frame = 0
        self._free: Bits = np.empty((HORIZON, SIDE, 1), np.uint64)
        self._safe: Bits = np.empty_like(self._free)
        self._costs = new_costs(HORIZON)

    def controls(self, w: World) -> Controls:
        player = w.engine.player
        if w is not self._world:
            self._world, self._forecast, self._plan = w, Forecast(w.engine), []
            self._gait = Gait.of(player)
            self._moves = _moves(player, self._gait.cell, self._shoot, self._diagonals)
            self._last = self._moves[0]
            self._longest = max(float(self._gait.fast), *(move.rows for move in self._moves))
        if player.absent or player.dying:
            return self._moves[0].controls
        if not self._plan or w.frame != self._frame:
            self._foresee(w)
            self._follow_guide(w)
            cell, slow, *_ = self._gait
            axes = zip(player.position, self.aim(w), player.low, player.high, strict=True)
            across, up = (_line_costs(*axis, cell) for axis in axes)
            fill_costs(self._free, self._safe, (slow, self._longest), across, up, self._costs)
            self._plan = self._walk()
        self._last, self._frame = self._plan.pop(0), w.frame + 1
        return self._last.controls

    def _foresee(self, w: World) -> None:
        gait, player = self._gait, w.player
        half, speed = gait.cell * MIDDLE, max(player.speed, player.focus_speed)
        view = Lattice(player.x - half, player.y - half, SIDE, SIDE, gait.cell)
        spare = self.clearance + gait.radius + 6 * gait.cell
        reaches = [min(speed * (frame + 1), half) + spare for frame in range(HORIZON)]
        self._free[:] = ALL
        for free, capsules in zip(self._free, self._forecast.frames(reaches), strict=False):
            view.erase(free, capsules, gait, self.clearance, slack=1.0)

    def _follow_guide(self, w: World) -> None:
        self._safe[:] = ALL
        if self.guide is not None:
            lattice, first, safe = self.guide
            column, row = lattice.cell(*w.player.position)
            for out, places in zip(self._safe, safe[w.frame - first :], strict=False):
                crop(places, column - MIDDLE, row - MIDDLE, out)

    def _walk(self) -> list[Move]:
        """The cheapest first few moves. None leaves the guide's places if another would not."""
        plan, column, row, last = [], float(MIDDLE), float(MIDDLE), self._last
        for costs, safe in zip(self._costs[: self.stride], self._safe, strict=False):
            ranked = []
            for move in self._moves:
                x, y = round(column + move.columns), round(row + move.rows)
                cost = costs.item(y + RIM, x + RIM) + move.cost + CHANGE_COST * (move is not last)
                ranked.append((not (cost < np.inf and safe.item(y, 0) >> x & 1), cost))
            last = self._moves[ranked.index(min(ranked))]
            column, row = column + last.columns, row + last.rows
            plan.append(last)
        return plan


def _moves(player: PlayerState, cell: float, shoot: bool, diagonals: bool) -> list[Move]:
    moves = [Move(Controls(focus=True, shoot=shoot), 0, 0, 0)]
    for focus, speed, cost in ((True, player.focus_speed, SLOW), (False, player.speed, FAST)):
        for dx, dy in ((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y):
            if diagonals or not (dx and dy):
                cells = speed / cell * (DIAGONAL if dx and dy else 1)
                controls = Controls(dx, dy, focus, shoot)
                moves.append(Move(controls, dx * cells, dy * cells, float(cost)))
    return moves


def _line_costs(at: float, goal: float, low: float, high: float, cell: float) -> Floats:
    """The cost of each column, or each row: far from the goal, near a wall, or off the field."""
    places = at + cell * _OFFSETS
    inside = np.minimum(places - low, high - places)
    costs = AIM_COST * np.maximum(abs(places - goal) - 2 * cell, 0)
    costs += WALL_COST * np.maximum(WALL - inside, 0)
    return np.where(inside < 0, np.inf, costs).astype(np.float32)


def warm_up() -> None:
    """Run every kernel of the bot once, so that none compiles in the middle of play."""
    w = World(capacity=16)
    w.fire(0, w.player.position, 0)
    w.beam(0, w.enemy((9, 9), 1))
    Bot().controls(w)
