"""Make `random` and `np.random` repeat: while a stage runs, they draw from streams of its own."""

import copy
import dis
import random
import sys
import threading
from collections.abc import Iterable
from types import CodeType, MethodType
from typing import Any

import numpy as np
from numpy.random import bit_generator

from .reach import is_authors

_lock = threading.RLock()
_SHARED: tuple[Any, Any] = random.seed.__self__, np.random.rand.__self__  # type: ignore[attr-defined]
_SEED = random.Random.seed
_SOURCES = random.Random, np.random.RandomState, np.random.BitGenerator


class Chance:
    """Within `with chance:`, the shared generators are these. Swapping `random`'s is slow."""

    def __init__(self, seed: int, with_random: bool = True) -> None:
        self._numpy: Any = np.random.MT19937(seed)
        self._state = random.Random(seed).getstate() if with_random else None
        self._entropy: Any = random.Random(seed + 1).getrandbits
        """Where numpy gets a seed, as for `np.random.default_rng()`, when it is given none."""
        self._spare: Any = None
        """numpy's state, if it has a second normal number in hand, which a swap would drop."""
        self._seeders: Any = _seed, MethodType(_seed, _SHARED[0])
        self._kept: dict[Any, Any] = {}

    def __enter__(self) -> None:
        _lock.acquire()
        self._swap()

    def __exit__(self, *_: object) -> None:
        self._swap()
        _lock.release()

    def copy(self) -> "Chance":
        twin = copy.copy(self)
        twin._numpy = copy.deepcopy(self._numpy)
        return twin

    def keep(self, values: Iterable[object]) -> None:
        """Have a state of its own for each generator among `values`, from where that is now."""
        self._kept = {it: _state(it) for it in map(_source, values) if it and it not in _SHARED}

    def _swap(self) -> None:
        shared: Any = np.random
        state, ours, self._numpy = _state(_SHARED[1]), self._numpy, shared.get_bit_generator()
        shared.set_bit_generator(ours)
        if self._spare:
            shared.set_state(self._spare)
        self._spare = state if state["has_gauss"] else None
        self._entropy, bit_generator.randbits = bit_generator.randbits, self._entropy  # type: ignore[attr-defined]
        if self._state is not None:
            self._state = _exchange(_SHARED[0], self._state)
            seeders, self._seeders = self._seeders, (random.Random.seed, random.seed)
            random.Random.seed, random.seed = seeders  # type: ignore[method-assign]
        for source, state in self._kept.items():
            self._kept[source] = _exchange(source, state)


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    """Where an author gives no seed, take one as numpy does."""
    caller = sys._getframe(1)
    caller = sys._getframe(2) if caller.f_globals is vars(random) else caller
    if a is None and is_authors(caller.f_globals):
        a = bit_generator.randbits(64)  # type: ignore[attr-defined]
    _SEED(self, a, version)


def _source(value: Any) -> Any:
    """What holds the state of a generator, or of one's method; or None."""
    value = getattr(value, "__self__", None) if callable(value) else value
    value = value.bit_generator if isinstance(value, np.random.Generator) else value
    repeats = isinstance(value, _SOURCES) and not isinstance(value, random.SystemRandom)
    return value if repeats else None


def _state(source: Any) -> Any:
    if isinstance(source, np.random.RandomState):
        return source.get_state(legacy=False)
    return source.getstate() if isinstance(source, random.Random) else source.state


def _exchange(source: Any, state: Any) -> Any:
    old = _state(source)
    if isinstance(source, np.random.BitGenerator):
        source.state = state
    else:
        (source.setstate if isinstance(source, random.Random) else source.set_state)(state)
    return old


def chance_for(values: Iterable[object], seed: int) -> Chance | None:
    """What a stage needs, given all that its code can reach."""
    with_numpy = False
    for value in values:
        source = _source(value)
        if value is random or value is random.Random or source is _SHARED[0]:
            return Chance(seed)
        if isinstance(value, CodeType) and {"random", "numpy.random"} & {*value.co_names}:
            for step in dis.get_instructions(value):
                if step.opname == "IMPORT_NAME" and step.argval == "random":
                    return Chance(seed)
                with_numpy |= step.argval in ("random", "numpy.random") and not _calls_method(step)
        home = getattr(value, "__module__", None) if callable(value) else None
        with_numpy |= value is np.random or bool(source) or str(home).startswith("numpy.random")
    return Chance(seed, with_random=False) if with_numpy else None


def _calls_method(step: dis.Instruction) -> bool:
    """As in `w.rng.random()`, where the name cannot be that of numpy's module."""
    return step.opname == "LOAD_METHOD" or (step.opname == "LOAD_ATTR" and "NULL" in step.argrepr)
