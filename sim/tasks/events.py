"""Things that a script can wait for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np

from ..core import checks

Callback = Callable[[], None]


class Awaited:
    """Something that happens once: an event, or the end of a task."""

    __slots__ = ("_done", "_listeners")
    done: Final[bool] = checks.exposed("_done", "Whether it has happened.")

    def __init__(self) -> None:
        self._done = False
        self._listeners: dict[Callback, None] = {}

    def _then(self, listener: Callback) -> None:
        """Call `listener` when it happens, or now if it has."""
        if self._done:
            listener()
        else:
            self._listeners[listener] = None

    def _forget(self, listener: Callback) -> None:
        self._listeners.pop(listener, None)

    def _happen(self) -> None:
        self._done = True
        listeners, self._listeners = self._listeners, {}
        for listener in listeners:
            listener()


class Event(Awaited):
    """A signal between tasks: `yield event` resumes in the frame after `event.set()`.

    It is true once it has been set, and stays so.
    """

    __slots__ = ()

    def set(self) -> None:
        """Make it happen."""
        self._happen()

    def __bool__(self) -> bool:
        return self._done


@dataclass(frozen=True)
class Several:
    """Wait until `needed` of `parts` have happened. Frames count from the `yield`."""

    parts: tuple[Wait, ...]
    needed: int


Wait: TypeAlias = int | np.integer[Any] | Awaited | Several


def any_of(*waits: Wait) -> Several:
    """For a script to yield: the first of some events, tasks and numbers of frames."""
    if not waits:
        raise ValueError("any_of needs something to wait for")
    return Several(_checked("any_of", waits), 1)


def all_of(*waits: Wait) -> Several:
    """For a script to yield: the last of some events, tasks and numbers of frames."""
    return Several(_checked("all_of", waits), len(waits))


def _checked(name: str, waits: tuple[Wait, ...]) -> tuple[Wait, ...]:
    name = f"each argument of {name} that is not an event or a task"
    return tuple(w if isinstance(w, Awaited | Several) else checks.whole(name, w) for w in waits)
