"""Tasks, and the scheduler that resumes each in its frame and in its order."""

from __future__ import annotations

import inspect
import reprlib
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from operator import attrgetter
from types import GeneratorType
from typing import Any

from ..core import checks
from .events import Awaited, Event, Several
from .order import Place

Script = Generator[Any, None, Any]
"""It yields nothing, a number of frames, a task, an event, `any_of` or `all_of`."""
MAX_NESTING = 100
"""Tasks that start each other without a yield between them."""
MAX_RESUMES = 1_000_000
"""Yields in a row that do not wait."""
_in_order = attrgetter("place.label")


def cancel_all(members: Iterable[Task | Scope]) -> None:
    """Cancel each, even if a `finally` block fails. The first such error is raised afterwards."""
    errors = []
    for member in members:
        try:
            member.cancel()
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]


class Scope:
    """Tasks and inner scopes that are cancelled together, when their owner is gone."""

    __slots__ = ("closed", "members", "outer")

    def __init__(self, outer: Scope | None = None) -> None:
        self.closed: bool = outer is not None and outer.closed
        self.members: dict[Task | Scope, None] = {}
        self.outer = outer
        if outer is not None:
            outer.members[self] = None

    def cancel(self) -> None:
        scopes = [self]
        for scope in scopes:
            scope.closed = True
            scopes += [member for member in scope.members if isinstance(member, Scope)]
        if self.outer is not None:
            self.outer.members.pop(self, None)
        cancel_all([task for scope in scopes for task in scope.members if isinstance(task, Task)])


class Task(Awaited):
    """A running script. `yield task` waits for it to end."""

    __slots__ = ("_scheduler", "_scope", "cancelled", "owner", "place", "script")

    def __init__(self, scheduler: Scheduler, script: Script, owner: Scope | None, place: Place):
        super().__init__()
        self._scheduler, self.script, self.owner, self.place = scheduler, script, owner, place
        self.cancelled = False
        self._scope: Scope | None = None

    @property
    def name(self) -> str:
        return str(getattr(self.script, "__name__", "task"))

    @property
    def world(self) -> object:
        return self._scheduler.world

    def __repr__(self) -> str:
        return f"<Task {self.name}{', done' if self.done else ''}>"

    @property
    def scope(self) -> Scope:
        """The tasks that this task owns."""
        if self._scope is None:
            self._scope = Scope()
            self.then(self._scope.cancel)
        return self._scope

    def cancel(self) -> None:
        """End it, running its `finally` blocks. One that is running ends at its next yield."""
        if not self.done:
            self.cancelled = True
            if not getattr(self.script, "gi_running", False):
                self._scheduler.close(self)

    def wake(self) -> None:
        self._scheduler.due[self._scheduler.now + 1].append(self)

    def finish(self) -> None:
        self._scheduler.count -= 1
        self.place.remove()
        if self.owner is not None:
            del self.owner.members[self]
        self._happen()


class Scheduler:
    """A sleeping task is only an entry in the list for the frame in which it is due."""

    def __init__(self, world: object) -> None:
        self.world = world
        self.now = -1
        """The frame that is running, or between steps the one that ran last."""
        self.count = 0
        self.current: Task | None = None
        self.due: defaultdict[int, list[Task]] = defaultdict(list)
        self.resume: Callable[[Task], None] = self._resume
        """Runs a task up to its next wait. A profiler may wrap it."""
        self._alarms: defaultdict[int, list[Callable[[], None]]] = defaultdict(list)
        self._end = Place()
        self._depth = 0

    def add(self, script: Script, owner: Scope | None) -> Task:
        """A new task, placed just before the running one, or last. It has not run yet."""
        check_script(script)
        parent = self._end if self.current is None else self.current.place
        task = Task(self, script, owner, parent.insert_before(self._end))
        self.count += 1
        if owner is not None:
            owner.members[task] = None
        return task

    def start(self, script: Script, owner: Scope | None) -> Task:
        """Add a task, and run it up to its first yield."""
        if self._depth == MAX_NESTING:
            raise RecursionError(
                f"{MAX_NESTING} tasks started each other without waiting; "
                "yield before starting the next"
            )
        task = self.add(script, owner)
        if owner is not None and owner.closed:
            task.cancel()
            return task
        self._depth += 1
        try:
            self.resume(task)
        finally:
            self._depth -= 1
        return task

    def after(self, frames: int, alarm: Callable[[], None]) -> None:
        """Call `alarm` just before the frame in which `yield frames` would resume."""
        self._alarms[self.now + frames].append(alarm)

    def run(self, frame: int) -> None:
        """Resume the tasks that are due in `frame`."""
        if self._alarms:
            alarms = self._alarms.get(frame, [])
            alarms.reverse()
            while alarms:  # one at a time, so that an error loses no other
                alarms.pop()()
            self._alarms.pop(frame, None)
        self.now = frame
        if due := self.due.pop(frame, None):
            due.sort(key=_in_order)
            resume, waiting = self.resume, iter(due)
            try:
                for task in waiting:
                    if not task.done:
                        resume(task)
            except BaseException:
                self.due[frame] = list(waiting)  # a caller that steps again loses none
                raise

    def close(self, task: Task) -> None:
        outer, self.current = self.current, task
        try:
            _close(task.script)
        finally:
            self.current = outer
            task.finish()

    def _resume(self, task: Task) -> None:
        outer, self.current = self.current, task
        try:
            wait = next(task.script)
            if task.cancelled or not (wait is None or (type(wait) is int and wait > 0)):
                self._wait(task, wait)
            else:
                self.due[self.now + (wait or 1)].append(task)
        except StopIteration:
            task.finish()
        except BaseException:
            task.finish()
            raise
        finally:
            self.current = outer

    def _wait(self, task: Task, wait: Any) -> None:
        """Put a task to sleep on `wait`, or run it on while it yields what is already over."""
        for _ in range(MAX_RESUMES):
            if task.cancelled:
                _close(task.script)
                raise StopIteration
            try:
                event = self._event(wait)
            except (TypeError, ValueError) as error:
                wait = task.script.throw(error.with_traceback(None))  # to show the script's line
                continue
            if not event.done:
                event.then(task.wake)
                return
            wait = next(task.script)
        task.script.throw(
            RuntimeError(f"{task.name} yielded {MAX_RESUMES:,} times without waiting a frame")
        )

    def _event(self, wait: Any) -> Awaited:
        if isinstance(wait, Awaited):
            return wait
        event = Event()
        if isinstance(wait, Several):
            parts = [self._event(part) for part in wait.parts]
            missing = wait.needed

            def count() -> None:
                nonlocal missing
                missing -= 1
                if missing == 0:
                    event.set()

            for part in parts:
                part.then(count)
            if not parts:
                event.set()
        elif frames := _frames(wait):
            self.after(frames, event.set)
        else:
            event.set()
        return event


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


def check_script(script: object, name: str = "a script") -> None:
    if isinstance(script, GeneratorType):
        if inspect.getgeneratorstate(script) != inspect.GEN_CREATED:
            raise ValueError(f"the script has already been started; call {script.__name__} again")
    elif callable(script):
        called = getattr(script, "__name__", "script")
        raise TypeError(f"the function {called} was passed uncalled; write {called}(...)")
    else:
        raise TypeError(
            f"{name} must be a generator, not {reprlib.repr(script)}; "
            "call a function that has a `yield` in it"
        )


def check_script_function(script: object) -> None:
    if isinstance(script, GeneratorType):
        raise TypeError(f"script takes the function itself; write script={script.__name__}")
    if not callable(script):
        raise TypeError(f"script must be a generator function, not {reprlib.repr(script)}")
