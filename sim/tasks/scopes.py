"""Scopes: tasks that are cancelled together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from .events import Event


class Cancellable(Protocol):
    def cancel(self) -> None: ...


def cancel_all(members: Iterable[Cancellable]) -> None:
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
    """The tasks and inner scopes of an owner, of a spell card, or of a time limit: an `alarm`."""

    __slots__ = ("alarm", "closed", "members", "outer")

    def __init__(self, outer: Scope | None = None, alarm: Event | None = None) -> None:
        self.closed: bool = outer is not None and outer.closed
        self.members: dict[Cancellable, None] = {}
        self.outer, self.alarm = outer, alarm
        if outer is not None:
            outer.members[self] = None
        if alarm is not None:
            alarm._then(self.cancel)

    def discard(self, member: Cancellable) -> None:
        self.members.pop(member, None)
        if self.alarm is not None and not self.members and not self.closed:
            self.alarm._forget(self.cancel)  # only a member could have added to it
            self.cancel()

    def cancel(self) -> None:
        scopes = [self]
        for scope in scopes:
            scope.closed = True
            scopes += [member for member in scope.members if isinstance(member, Scope)]
        if self.outer is not None:
            self.outer.discard(self)
        cancel_all([it for scope in scopes for it in scope.members if not isinstance(it, Scope)])


def untimed(limit: Scope | None) -> Scope | None:
    """A limit without its numbers of frames: the spell card, if any."""
    while limit is not None and limit.alarm is not None:
        limit = limit.outer
    return limit
