"""How tools learn what each part of a frame costs."""

import time
from collections.abc import Callable
from typing import Literal, TypeVar

Kind = Literal["phase", "task", "behavior"]
_T = TypeVar("_T")


class Stopwatch:
    """With no listeners, nothing need be timed."""

    def __init__(self) -> None:
        self.listeners: list[Callable[[Kind, str, float, float], None]] = []
        """Each is told a part's kind and name, and when it began and ended, in seconds."""

    def time(self, kind: Kind, name: str, part: Callable[[], _T]) -> _T:
        began = time.perf_counter()
        result = part()
        ended = time.perf_counter()
        for listener in self.listeners:
            listener(kind, name, began, ended)
        return result
