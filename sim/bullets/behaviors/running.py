"""One pool's behaviors: which bullets have which, with what arguments, and running them."""

from __future__ import annotations

import copy
import weakref
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ...actors.enemies import Enemy
from ...core.arena import Arena
from ...core.kernel import Doubles, Ints, Longs
from ...core.pool import Pool, untouched
from ...core.threads import shares, side_by_side
from .. import columns as c
from ..data import NamedColumns
from . import blocks
from .blocks import ROW_BITS, ROW_MASK
from .bullet import ACTIVE, ARGUMENTS, BLOCK, MAX_ARGUMENTS, STATE
from .crowd import Grid
from .defining import Behavior, Binding, Kind

MAX_PROGRAMS = (1 << 31 - ROW_BITS) - 1
BULLETS_EACH = 50_000
"""A further thread helps for each so many slots."""
_NO_CROWD: tuple[Doubles, Doubles] = np.empty((0, 0, 0)), np.empty(0)


def compile_ahead(values: Iterable[object]) -> None:
    """Compile the behaviors among `values` for the arguments that they seem to take."""
    for value in values:
        if isinstance(value, Behavior | Binding):
            from .compiling import compile_loop, vet

            with suppress(ValueError):  # a mistake is told if and where the behavior is used
                vetted = vet(value.behavior if isinstance(value, Binding) else value)
                compile_loop(vetted, getattr(value, "_kinds", None) or vetted.likely_kinds())


class Program:
    """One compiled loop, and a row for each set of arguments that bullets have for it."""

    def __init__(self, number: int, binding: Binding, loop: Any, size: tuple[float, float]) -> None:
        self.number, self.behavior, self.loop = number, binding.behavior, loop
        self.whole = {name: type(first) is int for name, first in self.behavior.state.items()}
        self.setting: Doubles = np.zeros(STATE + len(self.whole))
        self.needs = blocks.RANDOM * loop.random
        self.needs |= blocks.SHIFTS * ("x" in loop.stored)
        self.needs |= blocks.SIZES * ("_swell" in loop.stored)
        self.written: list[int] = []
        self.grid = None if self.behavior.sight is None else Grid(size, self.behavior.sight)
        self.arguments: Doubles = np.zeros((1, len(binding._numbers)))
        self.anchors: Ints = np.zeros(self.arguments.shape, np.int32)
        self.bindings: dict[int, Binding] = {}
        self.rows: dict[tuple[float, ...], int] = {}
        self.free = [0]
        self.follows = False
        self.serials: tuple[int, int] | None = None
        """Its bullets are among those from the first to the second. None if it has none."""

    def row(self, binding: Binding, pool: Pool) -> int:
        key = (*binding._numbers, *binding._anchors.values())
        if key not in self.rows:
            if not self.free:
                self._make_room(pool)
            self.rows[key] = row = self.free.pop()
            self.bindings[row], self.arguments[row] = binding, binding._numbers
            for place, anchor in binding._anchors.items():
                self.anchors[row, place], self.follows = anchor, True
        return self.rows[key]

    def _make_room(self, pool: Pool) -> None:
        """Free the rows that no live bullet has, and grow until that is not needed again soon."""
        live = np.zeros(len(self.arguments), np.bool_)
        blocks.mark_rows(pool.ints[c.BINDING, : pool.top], pool.alive, self.number, live)
        size = min(max(2 * int(live.sum()), len(live), pool.live // 64, 64), ROW_MASK + 1)
        self.anchors[~live] = 0
        more = ((0, size - len(live)), (0, 0))
        self.arguments, self.anchors = np.pad(self.arguments, more), np.pad(self.anchors, more)
        self.rows = {key: row for key, row in self.rows.items() if live[row]}
        self.bindings = {row: self.bindings[row] for row in self.rows.values()}
        self.free = np.flatnonzero(~np.pad(live, more[0]))[::-1].tolist()


class Prepared(NamedTuple):
    program: Program
    binding: Binding


class Behaviors:
    def __init__(self, pool: Pool, arena: Arena, data: NamedColumns) -> None:
        self._pool, self._arena, self._data = pool, arena, data
        self._programs: list[Program] = []
        self._by_loop: dict[tuple[int, float | None], Program] = {}
        self._known: weakref.WeakKeyDictionary[Behavior[...], dict[tuple[Kind, ...], Program]]
        self._known = weakref.WeakKeyDictionary()

    @cached_property
    def _scratches(self) -> list[Doubles]:
        shape = ARGUMENTS + MAX_ARGUMENTS, BLOCK
        return [untouched(shape, np.float64) for _ in range(self._arena.threads)]

    def prepare(self, binding: Binding) -> Prepared:
        """Compile what a binding needs, and find its state's columns. It may raise an error."""
        for argument in binding._arguments if binding._anchors else ():
            if isinstance(argument, Enemy) and argument._roster.pool.arena is not self._arena:
                raise ValueError(f"an enemy in {binding} belongs to another world")
        known = self._known.setdefault(binding.behavior, {})
        if (program := known.get(binding._kinds)) is None:
            program = known[binding._kinds] = self._program(binding)
        columns = self._data.declare(program.whole, self.state_in_use)
        if columns or not program.written:
            program.setting[STATE:] = columns
            fields = (program.loop.fields[name] for name in program.loop.stored)
            own = [field.row for field in fields if field.source == "cells"]
            program.written = [c.BINDING, *own, *columns]
        return Prepared(program, binding)

    def give(self, slots: slice | Longs, prepared: Prepared | None, index: Any) -> None:
        """Give some bullets a behavior, or none. Without an `index`, they are a new volley."""
        pool = self._pool
        ints = pool.ints
        for column in (c.SHIFT_X, c.SHIFT_Y, c.INDEX):
            if pool.used[column]:
                ints[column][slots] = 0
        if prepared is None:
            if pool.used[c.BINDING]:
                ints[c.BINDING][slots] = 0
            return
        program, binding = prepared
        before = ints[c.BINDING][slots] >> ROW_BITS
        for name, first in program.behavior.state.items():
            if first:  # a value that a script or the last behavior gave it is kept
                keepers = [it.number for it in self._programs if name in it.whole]
                cells = pool.use(self._data.columns[name], program.whole[name])
                values = cells[slots]
                fresh = values == 0 if index is None else (values == 0) & ~np.isin(before, keepers)
                cells[slots] = np.where(fresh, first, values)
        bound = program.number << ROW_BITS | program.row(binding, pool)
        pool.use(c.BINDING, whole=True)[slots] = bound
        pool.use(c.INDEX, whole=True)[slots] = np.arange(len(before)) if index is None else index
        if len(serials := pool.serial[slots]):
            first, last = program.serials or (pool.issued, 0)
            program.serials = min(first, serials.item(0)), max(last, serials.item(-1))

    def of(self, bindings: Ints) -> np.ndarray[Any, Any]:
        """The Binding, or None, for each value of that column."""
        values, places = np.unique(bindings, return_inverse=True)
        return np.array([self._binding(value) for value in values.tolist()], object)[places]

    def state_in_use(self, coming: Prepared | None = None) -> set[str]:
        """The names whose columns live bullets' behaviors rely on, and one about to be given."""
        numbers = np.unique(self._pool.ints[c.BINDING][self._pool.live_slots()] >> ROW_BITS)
        programs = [it for it in self._programs if it.number in numbers]
        programs += [coming.program] if coming else []
        return {name for program in programs for name in program.whole}

    def run(self, enemies: Pool) -> tuple[int, int]:
        """Gives bounds on how far a bullet was shifted, and on its size."""
        shift = swell = 0
        stopwatch = self._arena.stopwatch
        for program in self._programs:
            if program.serials:
                run = partial(self._run, program, enemies)
                name = program.behavior.__name__
                found = stopwatch.time("behavior", name, run) if stopwatch.listeners else run()
                shift, swell = max(shift, found[0]), max(swell, found[1])
        return shift, 1 + swell

    def mirror(self, source: Behaviors) -> None:
        """Take copies of another pool's programs, for a copy of its bullets."""
        self._programs = [copy.copy(program) for program in source._programs]
        for program in self._programs:
            program.arguments = program.arguments.copy() if program.follows else program.arguments

    def _program(self, binding: Binding) -> Program:
        from .compiling import compile_loop, vet  # a stage with no behavior never loads this

        loop = compile_loop(vet(binding.behavior), binding._kinds)
        key = loop.address, binding.behavior.sight
        if key not in self._by_loop:
            if len(self._programs) == MAX_PROGRAMS:
                raise ValueError(
                    f"a world holds at most {MAX_PROGRAMS} different behaviors; "
                    "pass what varies as an argument"
                )
            program = Program(len(self._programs) + 1, binding, loop, self._arena.size)
            self._programs.append(program)
            self._by_loop[key] = program
        return self._by_loop[key]

    def _binding(self, value: int) -> Binding | None:
        if not value:
            return None
        return self._programs[(value >> ROW_BITS) - 1].bindings.get(value & ROW_MASK)

    def _run(self, program: Program, enemies: Pool) -> tuple[int, int]:
        pool, arena, crowd = self._pool, self._arena, _NO_CROWD
        cells, used, alive = pool.cells, pool.used, pool.alive
        for column in program.written:
            used[column] = True
        program.setting[:STATE] = arena.frame, *arena.player_at
        if program.follows:
            blocks.follow_enemies(program.arguments, program.anchors, enemies.view)
        if program.grid is not None:
            lowest = program.number << ROW_BITS
            program.grid.count(cells, alive, pool.top, lowest, lowest | ROW_MASK, arena.frame)
            crowd = program.grid.seen, program.grid.frame
        salt = (arena.seed * 0x9E3779B97F4A7C15 >> 32) & 0xFFFF_FFFF
        assert program.serials
        about = program.loop.address, program.number, program.needs, program.serials
        head = *about, cells, used, alive, pool.serial
        tail = program.arguments, *crowd, salt, program.setting
        if pool.top < 2 * BULLETS_EACH:
            results = [blocks.run_blocks(*head, pool.top, 0, 1, *tail, self._scratches[0])]
        else:
            parts = len(shares(pool.top, arena.threads, BULLETS_EACH))
            job = partial(blocks.run_blocks, *head, pool.top)
            results = side_by_side(
                [partial(job, k, parts, *tail, self._scratches[k]) for k in range(parts)]
            )
        members = shift = swell = 0
        failures = []
        for k, (count, shifted, swollen, start, bad) in enumerate(results):
            if start >= 0:
                failures.append((start, bad, k))
            members, shift, swell = members + count, max(shift, shifted), max(swell, swollen)
        if failures:
            start, bad, k = min(failures)
            self._explain(program, start, bad, self._scratches[k])
        if not members:
            program.serials = None
        return shift, swell

    def _explain(self, program: Program, start: int, bad: int, scratch: Doubles) -> None:
        from .explaining import bullet_at, explain

        pool, fields = self._pool, program.loop.fields
        active = np.flatnonzero(scratch[ACTIVE, : pool.top - start]).tolist()
        suspects = [
            (
                bullet_at(fields, pool.cells, scratch, program.setting, start, i),
                program.bindings[pool.ints.item(c.BINDING, start + i) & ROW_MASK],
            )
            for i in ([bad] if bad >= 0 else active)
        ]
        explain(suspects, fields)
