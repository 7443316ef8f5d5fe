"""Stage: a script, with the field that it is played on."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, Unpack, overload

from .actors.enemies import Enemy
from .bullets.behaviors.running import compile_ahead
from .core import checks
from .core.scenery import BackdropLike, checked_backdrop
from .rules.ship import Ship
from .tasks.chance import Chance, chance_for
from .tasks.reach import reachable
from .tasks.scripts import Script, check_function
from .world import MAX_CAPACITY, MAX_MARGIN, World, WorldOptions, field_size

StageFunction = Callable[[World], Script | None]


class FieldOptions(TypedDict, total=False):
    size: tuple[float, float] | None
    backdrop: BackdropLike
    capacity: int | None
    margin: float | None


_FIELD_CHECKS: dict[str, Callable[[Any], Any]] = {
    "size": field_size,
    "backdrop": checked_backdrop,
    "capacity": lambda value: checks.whole("capacity", value, 1, MAX_CAPACITY),
    "margin": lambda value: checks.number("margin", value, 0, MAX_MARGIN),
}


@dataclass(frozen=True, eq=False)
class Stage:
    name: str
    title: str
    script: Callable[..., Script | None]
    about: str = ""
    options: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """The options of World that the stage sets."""
    is_card: bool = False
    """Whether it is a spell card, which another stage can play with its own boss."""
    source: str = ""
    """What `load` takes to give this stage afresh: a bundled name, or a path. Empty if unloaded."""
    files: Sequence[Path] = ()
    """Its own modules, pictures and barrages. Those that it first reads in play are added then."""
    fingerprint: str = ""
    """A hash of its files as they were loaded, whatever their line endings."""
    older_fingerprint: str = ""
    """The same with every byte of its looks' pictures, as replays of 0.1.0 have it."""
    prepare: Callable[[], None] | None = None
    """Loads the kernels that it needs beyond the simulation's, before its first frame."""

    game: str = ""
    """The title of the game that it was loaded with."""
    ships: Sequence[Ship] = ()
    """That game's ships."""
    font: Path | None = None
    """That game's own font file."""
    chance: Chance | None = None
    """`random` and `np.random` as its file left them when it was loaded."""

    def __call__(self, w: World, *cast: Enemy) -> Script:
        """The script, so that one stage can `yield from` another. A card also takes a boss.

        It brings its backdrop for as long as it lasts. The field must be the one that it names.
        """
        if not isinstance(w, World):
            raise TypeError(f"w must be the world, not {w!r}; write {self.name}(w)")
        for name, has in (("size", w.size), ("margin", w.margin)):
            if (needs := self.options.get(name, has)) != has:
                raise ValueError(
                    f"the stage {self.name} needs {name}={needs}, and this world has {has}; "
                    f"give the stage that plays it that {name}"
                )
        return self._inside(w, *cast)

    def flown_by(self, ship: str | None) -> Stage:
        """This stage with another of its game's ships, named in any case of letters."""
        if ship is None:
            return self
        for known in self.ships:
            if known.name.casefold() == checks.text("ship", ship).casefold():
                return dataclasses.replace(self, options={**self.options, "ship": known})
        choices = ", ".join(known.name for known in self.ships)
        advice = f"choose one of {choices}" if choices else "list it in the ships of a cf.Game"
        raise ValueError(f"{self.game or self.name} has no ship {ship!r}; {advice}")

    def world(self, **options: Unpack[WorldOptions]) -> World:
        """A new World, in whose first step the script first runs."""
        w = World(**{**self.options, **options})
        if self.prepare is not None:
            self.prepare()
        reached = list(reachable((self.script, w.ship.shot, w.ship.bomb, type(w.scoring))))
        compile_ahead(reached)
        if chance := chance_for(reached, w.seed):
            # Under version 1 of the rules, only a file that seeded them itself could be replayed.
            from_file = self.chance if w.engine.arena.rules_version == 1 else None
            w.engine.chance = from_file.copy() if from_file else chance
            w.engine.chance.keep(reached)
        script = self._play(w)
        script.__name__ = self.name  # type: ignore[attr-defined]
        w.engine.tasks.schedule(script)
        return w

    def _inside(self, w: World, *cast: Enemy) -> Script:
        outer, w.backdrop = w.backdrop, self.options.get("backdrop", w.backdrop)
        try:
            return (yield from self._play(w, *cast))
        finally:
            w.backdrop = outer if "backdrop" in self.options else w.backdrop

    def _play(self, w: World, *cast: Enemy) -> Script:
        script = self.script(w, *cast)
        # A stage with no yield has done all its work.
        return (yield from script) if isinstance(script, Generator) else script


@overload
def stage(function: StageFunction, /) -> Stage: ...
@overload
def stage(
    *, title: str | None = None, **field: Unpack[FieldOptions]
) -> Callable[[StageFunction], Stage]: ...
def stage(
    function: StageFunction | None = None,
    /,
    *,
    title: str | None = None,
    **field: Unpack[FieldOptions],
) -> Stage | Callable[[StageFunction], Stage]:
    """Make a Stage of a generator function that takes the World.

    `size`, `backdrop`, `capacity` and `margin` are as for World.
    """
    title = None if title is None else checks.text("title", title)
    for name in field.keys() - _FIELD_CHECKS.keys():
        raise TypeError(
            f"a stage has no option {name!r}{checks.hint(name, [*_FIELD_CHECKS, 'title'])}"
        )
    options = {name: _FIELD_CHECKS[name](it) for name, it in field.items() if it is not None}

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
