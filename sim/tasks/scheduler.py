"""Tasks, and the scheduler that resumes each in its frame and in its order."""

from __future__ import annotations

import inspect
import reprlib
from collections import defaultdict
from contextlib import suppress
from functools import partial
from operator import attrgetter
from types import GeneratorType
from typing import Any

from ..core import checks
from ..core.stopwatch import Stopwatch
from .events import Awaited, Callback, Event, Several
from .order import Place
from .scopes import Scope
from .scripts import Script, check_script

MAX_NESTING = 100
"""Tasks that start each other without a yield between them."""
MAX_RESUMES = 1_000_000
"""Yields in a row that do not wait."""
TIDY_EVERY = 256
_in_order = attrgetter("_place.label")
_OVER = Event()
_OVER.set()


class Task(Awaited):
    """A running script. `yield task` waits for it to end."""

    __slots__ = (
        "_cancelled", "_limit", "_owned", "_owner", "_place", "_scheduler", "_script", "_waits",
    )  # fmt: skip

    def __init__(
        self, scheduler: Scheduler, script: Script, owner: Scope | None, limit: Scope | None
    ) -> None:
        super().__init__()
        self._scheduler, self._script, self._place = scheduler, script, scheduler.new_place()
        self._owner, self._limit = owner, limit
        self._cancelled = False
        self._owned: Scope | None = None
        self._waits: list[tuple[Awaited, Callback]] | None = None
        """Where it listens, while it waits for an event."""

    @property
    def name(self) -> str:
        """The name of its generator function."""
        return str(getattr(self._script, "__name__", "task"))

    def __repr__(self) -> str:
        return f"<Task {self.name}{', done' if self._done else ''}>"

    def cancel(self) -> None:
        """End it, running its `finally` blocks. One that is running ends at its next yield."""
        if not self._done:
            self._cancelled = True
            if not getattr(self._script, "gi_running", False):
                self._scheduler.close(self)

    @property
    def _world(self) -> object:
        return self._scheduler.world

    @property
    def _scope(self) -> Scope:
        """The tasks that this task owns."""
        if self._owned is None:
            self._owned = Scope()
            self._then(self._owned.cancel)
        return self._owned

    def _wake(self) -> None:
        self._stop_listening()
        self._scheduler.due[self._scheduler.now + 1].append(self)

    def _stop_listening(self) -> None:
        waits, self._waits = self._waits, None
        for event, listener in waits or ():
            event._forget(listener)

    def _finish(self) -> None:
        self._scheduler.count -= 1
        self._place.remove()
        if self._waits:
            self._stop_listening()
        if self._owner is not None:
            self._owner.discard(self)
        if self._limit is not None:
            self._limit.discard(self)
        self._happen()


class Scheduler:
    """A sleeping task is only an entry in the list for the frame in which it is due.

    A task ends early with its owner, or with its limit: a spell card, or a number of frames.
    """

    def __init__(self, world: object, stopwatch: Stopwatch) -> None:
        self.world = world
        """Only to tell one world's handles from another's."""
        self.now = -1
        """The frame that is running, or between steps the one that ran last."""
        self.count = 0
        self.current: Task | None = None
        self.due: defaultdict[int, list[Task]] = defaultdict(list)
        self._alarms: defaultdict[int, Event] = defaultdict(Event)
        self._stopwatch = stopwatch
        self._end = Place()
        self._depth = self._abandoned = 0

    @property
    def owner(self) -> Scope | None:
        """What a new task inherits from the running one, along with its `limit`."""
        return None if self.current is None else self.current._owner

    @property
    def limit(self) -> Scope | None:
        return None if self.current is None else self.current._limit

    def new_place(self) -> Place:
        """Just before the running task, or last."""
        parent = self._end if self.current is None else self.current._place
        return parent.insert_before(self._end)

    def schedule(self, script: Script) -> None:
        """Add a task that first runs in the next frame."""
        self._add(script, None, None)._wake()

    def start(self, script: Script, owner: Scope | None, limit: Scope | None) -> Task:
        """Add a task, and run it up to its first yield."""
        if self._depth == MAX_NESTING:
            raise RecursionError(
                f"{MAX_NESTING} tasks started each other without waiting; "
                "yield before starting the next"
            )
        task = self._add(script, owner, limit)
        if (owner is not None and owner.closed) or (limit is not None and limit.closed):
            task.cancel()
            return task
        self._depth += 1
        try:
            (self._resume_timed if self._stopwatch.listeners else self._resume)(task)
        finally:
            self._depth -= 1
        return task

    def alarm(self, frames: int) -> Event:
        """An event that happens just before the frame in which `yield frames` would resume."""
        self._abandoned += 1
        if self._abandoned > TIDY_EVERY + 2 * self.count:
            self._tidy()
        return self._alarms[self.now + frames]

    def run(self, frame: int) -> None:
        """Resume the tasks that are due in `frame`."""
        if self._alarms and frame in self._alarms:
            listeners = self._alarms[frame]._listeners
            for listener in list(listeners):  # one at a time, so that an error loses no other
                if listener in listeners:
                    del listeners[listener]
                    listener()
            self._alarms.pop(frame, None)
        self.now = frame
        if due := self.due.pop(frame, None):
            due.sort(key=_in_order)
            resume = self._resume_timed if self._stopwatch.listeners else self._resume
            waiting = iter(due)
            try:
                for task in waiting:
                    if not task._done:
                        resume(task)
            except BaseException:
                self.due[frame] = list(waiting)  # a caller that steps again loses none
                raise

    def close(self, task: Task) -> None:
        outer, self.current = self.current, task
        try:
            _close(task._script)
        finally:
            self.current = outer
            task._finish()
        self._abandoned += 1
        if self._abandoned > TIDY_EVERY + 2 * self.count:
            self._tidy()

    def _tidy(self) -> None:
        """Forget the cancelled sleepers, and the alarms that nobody waits for any more."""
        self._abandoned = 0
        for frame, tasks in list(self.due.items()):
            tasks[:] = [task for task in tasks if not task._done]
            if not tasks:
                del self.due[frame]
        for frame in [frame for frame, alarm in self._alarms.items() if not alarm._listeners]:
            del self._alarms[frame]

    def _add(self, script: Script, owner: Scope | None, limit: Scope | None) -> Task:
        check_script(script)
        task = Task(self, script, owner, limit)
        self.count += 1
        if owner is not None:
            owner.members[task] = None
        if limit is not None:
            limit.members[task] = None
        return task

    def _resume_timed(self, task: Task) -> None:
        self._stopwatch.time("task", task.name, partial(self._resume, task))

    def _resume(self, task: Task) -> None:
        outer, self.current = self.current, task
        try:
            wait = next(task._script)
            if task._cancelled or not (wait is None or (type(wait) is int and wait > 0)):
                self._wait(task, wait)
            else:
                self.due[self.now + (wait or 1)].append(task)
        except StopIteration:
            task._finish()
        except BaseException:
            task._finish()
            raise
        finally:
            self.current = outer

    def _wait(self, task: Task, wait: Any) -> None:
        """Put a task to sleep on `wait`, or run it on while it yields what is already over."""
        for _ in range(MAX_RESUMES):
            if task._cancelled:
                _close(task._script)
                raise StopIteration
            waits: list[tuple[Awaited, Callback]] = []
            task._waits = waits
            try:
                event = self._event(wait, waits)
            except (TypeError, ValueError) as error:
                wait = task._script.throw(error.with_traceback(None))  # to show the script's line
                continue
            if not event._done:
                waits.append((event, task._wake))
                event._then(task._wake)
                return
            task._stop_listening()
            wait = next(task._script)
        task._script.throw(
            RuntimeError(f"{task.name} yielded {MAX_RESUMES:,} times without waiting a frame")
        )

    def _event(self, wait: Any, waits: list[tuple[Awaited, Callback]]) -> Awaited:
        """The one event that `wait` comes to. Its parts' listeners are added to `waits`."""
        if isinstance(wait, Awaited):
            return wait
        if not isinstance(wait, Several):
            frames = _frames(wait)
            return self.alarm(frames) if frames else _OVER
        event, missing = Event(), wait.needed

        def count() -> None:
            nonlocal missing
            missing -= 1
            if missing == 0:
                event.set()

        for each in wait.parts:
            waits.append((self._event(each, waits), partial(count)))  # a part may come twice
            part, listener = waits[-1]
            part._then(listener)
        return event if wait.parts else _OVER


def _close(script: Script) -> None:
    try:
        script.close()
    except RuntimeError as error:
        if "ignored GeneratorExit" not in str(error):
            raise
        waited = RuntimeError("a cancelled task cannot wait; take the yield out of its `finally`")
        if getattr(script, "gi_frame", None) is not None:
            with suppress(StopIteration):
                script.throw(waited)  # to show the script's line
        raise waited from None


def _frames(wait: Any) -> int:
    if wait is None:
        return 1
    if isinstance(wait, GeneratorType) or inspect.isgeneratorfunction(wait):
        raise TypeError(
            f"a script yielded the script {wait.__name__}; write `yield from {wait.__name__}(...)`"
            f" to call it, or `w.start({wait.__name__}(...))` to run it alongside"
        )
    if isinstance(wait, bool) or not hasattr(wait, "__float__"):
        raise TypeError(
            f"a script yielded {reprlib.repr(wait)}; write `yield` to wait a frame, `yield n` "
            "for n frames, or yield a task or an event such as `enemy.defeated`"
        )
    return checks.whole("the number of frames to yield", wait)
