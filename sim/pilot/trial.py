"""Trial: a stage, its options, and for how long it is to be survived."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..stage import Stage
from ..world import World


@dataclass(frozen=True)
class Trial:
    load: Callable[[], Stage]
    """Gives the stage afresh."""
    frames: int
    options: Mapping[str, Any] = field(default_factory=dict)
    stop_when_done: bool = True
    shoot: bool = True

    def world(self, **options: Any) -> World:
        return self.load().world(**{**self.options, "invincible": True, **options})

    def over(self, w: World) -> bool:
        return w.frame >= self.frames or (self.stop_when_done and w.done)
