"""Recording: the controls of a run, and enough about its state to notice a re-run that differs."""

import struct
import zlib
from dataclasses import dataclass, field

import numpy as np

from ..bullets import columns as c
from ..core.controls import Controls
from ..core.kernel import Ints, Mask, direct
from ..world import World

DIGEST_EVERY = 60
_AXIS = 0, 1, -1
CONTROLS = {
    byte: Controls(
        _AXIS[byte & 3], _AXIS[byte >> 2 & 3], *(bool(byte >> bit & 1) for bit in range(4, 8))
    )
    for byte in range(256)
    if byte & 3 != 3 and byte >> 2 & 3 != 3
}
"""What each byte of a recording stands for."""
BYTES = {controls: byte for byte, controls in CONTROLS.items()}
_CHECKED = struct.Struct("<2d9q")


@dataclass(frozen=True)
class Mismatch:
    """A re-run that does not match its recording."""

    frame: int
    """The first frame after which a difference was seen, counted from 0."""
    older: bool = False
    """Whether it was recorded under earlier rules."""

    def __str__(self) -> str:
        cause = (
            "It was made by an earlier version, and may have met a fault that has been mended since"
            if self.older
            else "The usual cause is a script that reads the clock, a file or an unseeded "
            "`random.Random()`; use `w.frame` and `w.rng`"
        )
        return f"the run first differs from its recording in frame {self.frame}. {cause}"


@dataclass
class Recording:
    """`Recording(controls)` alone learns the rest as it is first played."""

    controls: bytearray = field(default_factory=bytearray)
    """A key of CONTROLS for each frame."""
    check_bytes: bytearray = field(default_factory=bytearray)
    """`check_byte` after each frame."""
    digests: dict[int, str] = field(default_factory=dict)
    """`World.digest` by frames finished: every DIGEST_EVERY, and wherever else one was taken."""
    score: int | None = None
    """The score at the end, to check where there are no digests."""

    def __len__(self) -> int:
        return len(self.controls)

    def record(self, w: World, controls: Controls) -> None:
        """Run the next frame with new controls. Whatever was recorded from there on is lost."""
        if w.frame < len(self.controls):
            self.cut(w.frame)
        w.step(controls)
        self.controls.append(BYTES[controls])
        self._learn(w)

    def play(self, w: World) -> bool:
        """Run the next frame with the recorded controls, and say whether it came out the same."""
        frame = w.frame
        w.step(CONTROLS[self.controls[frame]])
        if frame == len(self.check_bytes):
            self._learn(w)
            return True
        if self.score not in (None, w.player.score) and w.frame == len(self.controls):
            return False
        digest = self.digests.get(w.frame)
        return check_byte(w) == self.check_bytes[frame] and (digest is None or digest == w.digest())

    def cut(self, frames: int) -> None:
        """Keep only the first `frames`."""
        self.score = self.score if frames >= len(self.controls) else None
        del self.controls[frames:], self.check_bytes[frames:]
        self.digests = {at: digest for at, digest in self.digests.items() if at <= frames}

    def copy(self) -> "Recording":
        return Recording(self.controls[:], self.check_bytes[:], dict(self.digests), self.score)

    def _learn(self, w: World) -> None:
        self.check_bytes.append(check_byte(w))
        if w.frame % DIGEST_EVERY == 0:
            self.digests[w.frame] = w.digest()


def check_byte(w: World) -> int:
    """One byte that depends on where everything is. It is cheap enough for every frame."""
    player, (bullets, _, enemies, lasers, items) = w.engine.player, w.engine.pools
    state = _CHECKED.pack(
        player.x, player.y, player.hits, player.grazes, player.score & 0xFFFF_FFFF,
        bullets.live, enemies.live, lasers.live, items.live,
        _places(bullets.ints, bullets.alive, bullets.top),
        _places(enemies.ints, enemies.alive, enemies.top) if enemies.live else 0,
    )  # fmt: skip
    return zlib.crc32(state) & 0xFF


@direct
def _places(ints: Ints, alive: Mask, top: int) -> int:
    """A sum over the bits of the live positions, which are every pool's first two columns."""
    x, y = ints[c.X, :top], ints[c.Y, :top]
    living = alive.view(np.uint8)
    total = np.int32(0)
    for i in range(len(x)):
        total = np.int32(total + ((x[i] ^ y[i] >> 3) & -np.int32(living[i])))
    return int(total)
