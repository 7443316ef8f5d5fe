"""Workbench: a stage that is being edited. Each save is a new version, re-run to the same frame."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from curtainfire.sim.core.controls import IDLE
from curtainfire.sim.engine import Hazard
from curtainfire.sim.replay.recording import Mismatch, Recording
from curtainfire.sim.replay.timeline import Timeline
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import World

from .playback import Playback
from .preview import Preview
from .probe import Probe, Sample
from .sources import Fault, Sources
from .watchdog import Stuck, Watchdog
from .watcher import Watcher

POLL_EVERY = 2
"""Ticks."""


class Version(Preview):
    """The stage as it was at one save. Making one raises whatever loading it does."""

    def __init__(
        self,
        load: Callable[[], Stage],
        options: Mapping[str, Any],
        recording: Recording,
        watchdog: Watchdog,
    ) -> None:
        self.stage = load()
        self.sources = Sources(self.stage.files)
        self.on_disk = False
        """Whether loading the stage again should still give this version."""
        self._load = load
        timeline = Timeline(
            self._fresh_stage, options, recording, steer=lambda w: IDLE, on_world=self._attach
        )
        super().__init__(timeline, watchdog)
        self.on_disk = True

    @property
    def mismatch(self) -> Mismatch | None:
        """None once the files have changed: runs then share globals, so they may well differ."""
        return super().mismatch if self.on_disk else None

    def _fresh_stage(self) -> Stage:
        """A fresh load resets a module's variables. If the files have changed, use the last."""
        if self.on_disk:
            self.on_disk = False
            with suppress(Exception, SystemExit, Stuck):
                if (stage := self._load()).fingerprint == self.stage.fingerprint:
                    self.stage, self.on_disk = stage, True
        return self.stage

    def _attach(self, w: World) -> None:
        self.probe = Probe(w, self.stage.files, lambda: self.timeline.target)


class Workbench:
    """`load` gives the stage afresh, from `path`. `say` is told of each error, in words.

    It is empty until the first `reload`.
    """

    def __init__(
        self,
        path: Path,
        load: Callable[[], Stage],
        options: Mapping[str, Any],
        say: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.path, self._load, self._say = path, load, say
        self.options = {**options, "invincible": True}
        self.fault: Fault | None = None
        """What is wrong with the files as they were last saved."""
        self.selected: Hazard | None = None
        self.took: float | None = None
        """Seconds from noticing the last save to showing it. None while that goes on."""
        self._began = time.perf_counter()
        self._watchdog, self._watcher, self._ticks = Watchdog(), Watcher(), 0
        nothing = Stage(path.stem, path.name, lambda w: None)
        self._blank = Version(lambda: nothing, self.options, Recording(), self._watchdog)
        self.version = self._newest = self._last_good = self.shown = self._blank
        """`version` is being run. `shown` is on screen, and `probe` inspects its world."""
        self.probe = self.version.probe
        self.playback = Playback(self.version, repeat=True)
        self._watch()

    @property
    def loaded(self) -> bool:
        """Whether the stage has ever loaded."""
        return self.version is not self._blank

    @property
    def clicked(self) -> Sample | None:
        """The selected hazard, while it lives. It stays selected through seeks and saves."""
        return self.probe.sample(self.selected) if self.selected else None

    def tick(self, behind: bool = False) -> None:
        self._ticks += 1
        if self._ticks % POLL_EVERY == 0 and self._watcher.saved():
            self.reload()
        if self.loaded:
            self.playback.tick(behind)
        if len(self._newest.stage.files) > self._files_watched:  # it read another in play
            self._watch()
        if self.playback.world is self.version.probe.world:
            self.shown, self.probe = self.version, self.version.probe
            self.took = self.took or time.perf_counter() - self._began
        if self.version.fault:
            self._fall_back(self.version.fault)

    def reload(self) -> None:
        """Load the stage again, and re-run what the author flew, up to the same frame."""
        old, self._began, self.took = self.version, time.perf_counter(), None
        old.on_disk = self._last_good.on_disk = False
        try:
            with self._watchdog.watching():
                recording = Recording(old.timeline.recording.controls[:])
                new = Version(self._load, self.options, recording, self._watchdog)
        except (KeyboardInterrupt, BrokenPipeError):
            raise
        except BaseException as error:
            self._report(Fault.of(error))
            return
        new.chart.stale, new.horizon = old.chart.estimate(), old.horizon
        self._last_good = self._last_good if old.fault else old
        self.version = self.playback.preview = self._newest = new
        self.fault = None
        self._watch()

    def forget_flight(self) -> None:
        """Put the ship back where it starts, for the whole run."""
        self.playback.live_controls = None
        self.version.rerun(bytearray())
        if self.fault:  # the flight may have been what led to it
            self.reload()

    def close(self) -> None:
        self._watchdog.close()

    def _fall_back(self, fault: Fault) -> None:
        """With no good version to go back to, the bad one is shown as far as it goes."""
        if self.fault is None:
            self._report(fault)
        good, flown = self._last_good, self.version.timeline.recording.controls
        if good is not self._blank and not good.fault:
            if good.timeline.recording.controls.rstrip(b"\0") != flown.rstrip(b"\0"):
                good.rerun(flown[:])
            self.version = self.playback.preview = good

    def _report(self, fault: Fault) -> None:
        self.fault = fault
        self._say(fault.report)
        self._watch()

    def _watch(self) -> None:
        self._files_watched = len(self._newest.stage.files)
        at_fault = [Path(site.file) for site in self.fault.sites] if self.fault else []
        self._watcher.watch([self.path, *self._newest.stage.files, *at_fault], bool(self.fault))
