"""A fixed step of 1/60 s, whatever the screen's rate."""

STEP = 1 / 60
STALL = 0.1
"""A gap longer than this many seconds is not caught up with."""


class Pacer:
    def __init__(self) -> None:
        self.fraction = 0.0
        """How much of the next step's time has passed."""
        self.fps = 60.0
        """Pictures a second, smoothed."""

    def advance(self, seconds: float) -> int:
        """How many steps are due, now that `seconds` more have passed."""
        self.fps += (1 - self.fps * seconds) / max(seconds, 0.5)
        steps, self.fraction = divmod(self.fraction + (1 if seconds > STALL else seconds / STEP), 1)
        return int(steps)

    @property
    def wait(self) -> float:
        """Seconds from the last `advance` until the next step is due."""
        return (1 - self.fraction) * STEP


def clock(frames: int) -> str:
    """Minutes and seconds of play."""
    return f"{frames // 3600}:{frames // 60 % 60:02}"
