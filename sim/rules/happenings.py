"""What happens in a game, and the scripts that listen for it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from ..actors.enemies import Enemy
from ..core import checks
from ..tasks.scheduler import Scheduler
from ..tasks.scripts import Script, as_script, check_function

Kind = Literal[
    "graze", "damage", "defeat", "cancel", "item", "miss", "bomb", "capture", "clear", "revive"
]
KINDS: tuple[Kind, ...] = get_args(Kind)
Cause = Literal["bomb", "shot", "card", "timeout", "defeat", "script"]


class Happening(NamedTuple):
    """Something that happened. All the bullets or items of one frame come as one."""

    kind: Kind
    position: tuple[float, float]
    """Where the enemy was, for "damage", "defeat" and "capture". Otherwise the player's place."""
    number: int = 1
    """How many bullets were grazed or cancelled, shots landed, or items taken."""
    cause: Cause | None = None
    """For "cancel": the ship's bomb or shot, a card won or timed out, an enemy, or a script."""
    item: str | None = None
    """For "item": the name of its kind."""
    spare: int = 0
    """For "item": how many of them were power beyond the limit."""
    enemy: Enemy | None = None
    """For "defeat" and "capture"."""
    bonus: int = 0
    """For "capture": what the card was worth by then."""


class Listener:
    """What `w.on` gives."""

    def __init__(
        self, among: list[Listener], function: Callable[[Happening], object], tasks: Scheduler
    ) -> None:
        self._among, self._function, self._scopes = among, function, (tasks.owner, tasks.limit)
        among.append(self)
        for scope in filter(None, self._scopes):
            scope.members[self] = None
        if any(scope.closed for scope in filter(None, self._scopes)):
            self.cancel()

    def cancel(self) -> None:
        """Stop listening."""
        if self in self._among:
            self._among.remove(self)
            for scope in filter(None, self._scopes):
                scope.discard(self)


class Audience:
    """Listeners hear at the end of a frame, so that none runs in the middle of the rules."""

    def __init__(self, tasks: Scheduler) -> None:
        self._tasks = tasks
        self._listeners: dict[Kind, list[Listener]] = {kind: [] for kind in KINDS}
        self.waiting: list[tuple[Listener, Happening]] = []

    def add(self, kind: Kind, function: Callable[[Happening], Script | object]) -> Listener:
        among = self._listeners[checks.choice("happening", kind, KINDS)]
        if not callable(function):
            raise TypeError(f"on takes a function, uncalled, not {function!r}")
        check_function(function, "it")
        return Listener(among, function, self._tasks)

    def note(self, it: Happening) -> None:
        for listener in self._listeners[it.kind]:
            self.waiting.append((listener, it))

    def tell(self) -> None:
        """What the listeners themselves make happen is heard in the next frame."""
        for _ in range(len(self.waiting)):
            listener, it = self.waiting.pop(0)
            if listener in listener._among:
                self._tasks.start(as_script(listener._function, it), *listener._scopes)
