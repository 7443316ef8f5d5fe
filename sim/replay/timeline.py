"""Timeline: any frame of a run, reached by running its recorded controls again."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any

from ..core.arena import RULES_VERSION
from ..core.controls import Controls
from ..stage import Stage
from ..world import World
from .file import FORMAT, Replay
from .recording import Mismatch, Recording


class Timeline:
    """Generators cannot be copied, so going back means loading the stage afresh and re-running.

    `load` gives the stage afresh. Past the end of `recording`, `steer` gives the controls, which
    are recorded; without it the timeline ends there. `on_world` is called with each new world
    before its first frame, and `on_frame` after every frame.
    """

    def __init__(
        self,
        load: Callable[[], Stage],
        options: Mapping[str, Any],
        recording: Recording | None = None,
        *,
        steer: Callable[[World], Controls] | None = None,
        on_world: Callable[[World], None] | None = None,
        on_frame: Callable[[World], None] | None = None,
    ) -> None:
        self._load, self.options = load, options
        self.recording = Recording() if recording is None else recording
        self.steer, self.on_world, self.on_frame = steer, on_world, on_frame
        self.target = 0
        """The frame that `advance` works towards."""
        self.mismatch: Mismatch | None = None
        """The earliest difference from the recording seen so far. Playing goes on regardless."""
        self._restart()

    @staticmethod
    def of(replay: Replay, load: Callable[[], Stage], **hooks: Any) -> "Timeline":
        options = {**replay.options, "rules_version": min(replay.rules, RULES_VERSION)}
        recording = replay.recording.copy()
        if replay.format < FORMAT:
            # A run that was cut short within a frame has no last digest, and no exact score.
            recording.score = replay.score if replay.frames in recording.digests else None
            recording.digests = {}
        ship = None if "ship" in options else replay.ship or None
        return Timeline(lambda: load().flown_by(ship), options, recording, **hooks)

    def twin(self, **hooks: Any) -> "Timeline":
        """Another run from frame 0, on the same recording: each checks the other."""
        return Timeline(self._load, self.options, self.recording, steer=self.steer, **hooks)

    @property
    def frame(self) -> int:
        return self.world.frame

    @property
    def seeking(self) -> bool:
        return self.world.frame != self.target

    def seek(self, frame: int) -> None:
        """Choose the frame to `advance` to. This does no work, so call it as often as you like."""
        self.target = max(frame if self.steer else min(frame, len(self.recording)), 0)

    def advance(self, seconds: float = math.inf) -> bool:
        """Work towards the target for about that long, and say whether it has been reached.

        Going back replaces `world`. A script's error is raised, and seeking then starts afresh.
        """
        deadline = time.perf_counter() + seconds
        if self.target < self.world.frame or (self._failed and self.seeking):
            self._restart()
        while self.seeking:
            self._step(None)
            if time.perf_counter() >= deadline:
                break
        return not self.seeking

    def run_to(self, frame: int) -> World:
        """The world with that many frames finished."""
        self.seek(frame)
        self.advance()
        return self.world

    def step(self, controls: Controls) -> None:
        """Take over: run one frame with these controls, and drop the rest of the recording."""
        self.target = self.world.frame + 1
        self._step(controls)

    def verify(self) -> Mismatch | None:
        """Run to the end of the recording, or to the first difference."""
        while self.frame < len(self.recording) and self.mismatch is None:
            self.run_to(self.frame + 1)
        return self.mismatch

    def _restart(self) -> None:
        self.stage = self._load()
        self.world, self._failed = self.stage.world(**self.options), False
        if self.on_world:
            self.on_world(self.world)

    def _step(self, controls: Controls | None) -> None:
        w, frame = self.world, self.world.frame
        if controls is None and self.steer and frame >= len(self.recording):
            controls = self.steer(w)
        earliest = self.mismatch.frame if self.mismatch else math.inf
        try:
            if controls is not None:
                self.recording.record(w, controls)
            elif not self.recording.play(w) and frame < earliest:
                self.mismatch = Mismatch(frame, w.engine.arena.rules_version < RULES_VERSION)
        except BaseException:
            self.target, self._failed = w.frame, True
            raise
        if self.on_frame:
            self.on_frame(w)
