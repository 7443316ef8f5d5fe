"""Make `random` and `np.random` repeat: while a stage runs, they draw from streams of its own."""

import copy
import dis
import random
import threading
from collections.abc import Iterable
from types import CodeType
from typing import Any

import numpy as np
from numpy.random import bit_generator

_lock = threading.RLock()


class Chance:
    """Within `with chance:`, the shared generators are these. Swapping `random`'s is slow."""

    def __init__(self, seed: int, with_random: bool = True) -> None:
        self._numpy: Any = np.random.MT19937(seed)
        self._state = random.Random(seed).getstate() if with_random else None
        self._seeds = random.Random(seed + 1)
        self._entropy: Any = self._seeds.getrandbits
        """Where numpy gets a seed, as for `np.random.default_rng()`, when it is given none."""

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

    def _swap(self) -> None:
        ours, self._numpy = self._numpy, np.random.get_bit_generator()  # type: ignore[attr-defined]
        np.random.set_bit_generator(ours)  # type: ignore[attr-defined]
        self._entropy, bit_generator.randbits = bit_generator.randbits, self._entropy  # type: ignore[attr-defined]
        if self._state is not None:
            state, self._state = self._state, random.getstate()
            random.setstate(state)


def chance_for(values: Iterable[object], seed: int) -> Chance | None:
    """What a stage needs, given all that its code can reach."""
    with_numpy = False
    for value in values:
        source = getattr(value, "__self__", None) if callable(value) else None
        if value is random or isinstance(source, random.Random):
            return Chance(seed)
        if isinstance(value, CodeType) and {"random", "numpy.random"} & {*value.co_names}:
            with_numpy, steps = True, dis.get_instructions(value)
            if any(step.opname == "IMPORT_NAME" and step.argval == "random" for step in steps):
                return Chance(seed)
        with_numpy |= value is np.random or value is np.random.default_rng
        with_numpy |= isinstance(source, np.random.RandomState)
    return Chance(seed, with_random=False) if with_numpy else None
