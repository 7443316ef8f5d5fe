"""Stage: a script, with the field that it is played on."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, overload

from .core import checks
from .core.looks import BACKDROPS
from .tasks.scheduler import Script
from .world import MAX_CAPACITY, MAX_MARGIN, World, field_size

StageFunction = Callable[[World], Script | None]


@dataclass(frozen=True, eq=False)
class Stage:
    name: str
    title: str
    script: Callable[..., Script | None]
    about: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options of World that the stage sets."""
    is_card: bool = False
    """Whether it is a spell card, which another stage can play with its own boss."""
    source: str = ""
    """What `load` takes to give this stage afresh: a bundled name, or a path. Empty if unloaded."""
    files: Sequence[Path] = ()
    """Its own modules, pictures and barrages. Those that it first reads in play are added then."""
    fingerprint: str = ""
    """A hash of its files as they were loaded, whatever their line endings."""
    prepare: Callable[[], None] | None = None
    """Loads the kernels that it needs beyond the simulation's, before its first frame."""

    def __call__(self, w: World, *cast: Any) -> Script:
        """The script, so that one stage can `yield from` another. A card also takes a boss."""
        script = self.script(w, *cast)
        # A stage with no yield has done all its work.
        return (yield from script) if isinstance(script, Generator) else script

    def world(self, **options: Any) -> World:
        """A new World, in whose first step the script first runs."""
        w = World(**{**self.options, **options})
        if self.prepare is not None:
            self.prepare()
        script = self(w)
        script.__name__ = self.name  # type: ignore[attr-defined]
        w.tasks.add(script, None).wake()
        return w


@overload
def stage(function: StageFunction, /) -> Stage: ...
@overload
def stage(
    *,
    title: str | None = None,
    size: tuple[float, float] | None = None,
    backdrop: str | None = None,
    capacity: int | None = None,
    margin: float | None = None,
) -> Callable[[StageFunction], Stage]: ...
def stage(
    function: StageFunction | None = None,
    /,
    *,
    title: str | None = None,
    size: tuple[float, float] | None = None,
    backdrop: str | None = None,
    capacity: int | None = None,
    margin: float | None = None,
) -> Stage | Callable[[StageFunction], Stage]:
    """Make a Stage of a generator function that takes the World."""
    title = None if title is None else checks.text("title", title)
    options: dict[str, Any] = {}
    if size is not None:
        options["size"] = field_size(size)
    if backdrop is not None:
        options["backdrop"] = checks.choice("backdrop", backdrop, BACKDROPS)
    if capacity is not None:
        options["capacity"] = checks.whole("capacity", capacity, 1, MAX_CAPACITY)
    if margin is not None:
        options["margin"] = checks.number("margin", margin, 0, MAX_MARGIN)

    def decorate(function: StageFunction) -> Stage:
        if not callable(function):
            raise TypeError(
                f"stage decorates a function, not {function!r}; write title=... instead"
            )
        check_function(function, "w")
        name = getattr(function, "__name__", "stage")
        shown = name.replace("_", " ").capitalize() if title is None else title
        about = (inspect.getdoc(function) or "").partition("\n")[0]
        return Stage(name, shown, function, about, options)

    return decorate if function is None else decorate(function)


def check_function(function: Callable[..., object], *parameters: str) -> None:
    """Refuse one that could not be called with `parameters`, while its line is still at hand."""
    name = getattr(function, "__name__", "function")
    wanted = f"write def {name}({', '.join(parameters)}):"
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"the function {name} cannot be async; {wanted}, and yield to wait")
    try:
        inspect.signature(function, follow_wrapped=False).bind(*parameters)
    except (TypeError, ValueError):
        raise TypeError(f"the function {name} takes the wrong arguments; {wanted}") from None
