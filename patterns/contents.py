"""Contents: the stages and spell cards of a loaded game, each with a name and the game's rules."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from curtainfire.sim.actors.player import MAX_POWER
from curtainfire.sim.core import checks
from curtainfire.sim.stage import Stage
from curtainfire.sim.tasks.reach import LONGEST, reachable

from .games import Game


class Contents:
    """`game` was made by the file at `path`, which also has the stages that are `beside` it.

    `loaded` adds what only the loader knows to a stage that has its name.
    """

    def __init__(
        self, game: Game, path: Path, beside: Iterable[object], loaded: Callable[[Stage], Stage]
    ) -> None:
        self.game, self.path, self._loaded = game, path, loaded
        self.named: dict[str, Stage] = {}
        self._known: dict[object, Stage] = {}
        self.campaign = [self.find(stage) for stage in game.stages]
        self.extras = [self.find(stage) for stage in game.extras]
        self.cards: dict[str, list[Stage]] = {}
        """By the name of the first stage that plays them, or under "" if none is known to."""
        declared = *game.stages, *game.extras
        for stage in declared:
            self._add_cards(self.find(stage).name, _mentioned(stage, set()), stage)
        self._add_cards("", [*beside, *reachable([stage.script for stage in declared])], None)
        cards = [card for stage in self.campaign for card in self.cards[stage.name]]
        self.showcase = [self._show(it) for it in game.showcase] or cards or self.campaign

    def find(self, stage: Stage, within: Stage | None = None) -> Stage:
        """A stage as the game plays it. Alone, a card has the field of the stage it is `within`."""
        return self._found(stage) or self._add(stage, within)

    def _show(self, wanted: Stage | str) -> Stage:
        if isinstance(wanted, Stage):
            return self.find(wanted)
        return self.named[checks.choice("showcase", wanted, self.named)]

    def _add_cards(self, heading: str, values: Iterable[object], within: Stage | None) -> None:
        cards = self.cards.setdefault(heading, [])
        for card in values:
            if isinstance(card, Stage) and card.is_card and self._found(card) is None:
                cards.append(self.find(card, within))

    def _found(self, stage: Stage) -> Stage | None:
        """The game's entry for a stage. `cf.load` makes copies, which have the same source."""
        known = self._known.get((stage.script, stage.title)) or self._known.get(stage.source)
        return known and self._known.setdefault((stage.script, stage.title), known)

    def _add(self, stage: Stage, within: Stage | None) -> Stage:
        game = self.game
        numbered = (f"{stage.name}-{n}" if n > 1 else stage.name for n in count(1))
        name = next(name for name in numbered if name not in self.named)
        power = MAX_POWER if stage.is_card or stage in game.extras else game.stock.power
        options = {
            **(within.options if within else {}),
            **stage.options,
            **game.rules,
            "stock": replace(game.stock, power=power, continues=0),
        }
        ready = replace(
            stage, name=name, options=options, game=game.title, ships=game.ships, font=game.font
        )
        ready = self.named[name] = self._known[stage.script, stage.title] = self._loaded(ready)
        if stage.source:
            self._known[stage.source] = ready
        return ready


def _mentioned(value: Any, seen: set[int]) -> Iterator[object]:
    """All that a script names, and that those things name, in the order of the text."""
    if id(value) not in seen:
        seen.add(id(value))
        yield value
        for inner in _within(value):
            yield from _mentioned(inner, seen)


def _within(value: Any) -> Iterator[object]:
    if isinstance(value, Stage):
        yield value.script
    elif isinstance(value, partial):
        yield from (value.func, *value.args)
    elif isinstance(value, list | tuple | dict) and len(value) <= LONGEST:
        yield from value.values() if isinstance(value, dict) else value
    elif isinstance(value, FunctionType):
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                yield cell.cell_contents
        if "__stage_files__" in getattr(value, "__builtins__", ()):  # it is not a library's
            names = list(_names(value.__code__))
            for found in map(value.__globals__.get, names):
                yield from map(vars(found).get, names) if isinstance(found, ModuleType) else [found]


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
