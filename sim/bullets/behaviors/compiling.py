"""Compile a behavior into a loop over a block of bullets, and keep that on disk."""

import hashlib
import re
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numba import types

from ...core.jit.dispatchers import cached
from ...core.jit.extending import address, compile_checked
from ...core.kernel import Doubles, Floats, fingerprint
from .bullet import CHANGES, FIELDS, STATE, Field
from .bullet_type import BulletType
from .defining import Behavior, Kind
from .loop import for_each
from .vetting import Vetted, refuse

_EXAMPLE = np.empty((1, 1), np.float32), np.empty((1, 1)), np.empty(1), 0, 0


class Loop(NamedTuple):
    """`loop(cells, scratch, setting, start, count)` gives the place of a bad result, or -1."""

    address: int
    compiled: Any
    fields: dict[str, Field]
    stored: tuple[str, ...]
    random: bool


_loops: dict[tuple[str, tuple[Kind, ...]], Loop | None] = {}
"""None where whole numbers cannot be taken as floats."""


def compile_loop(vetted: Vetted, kinds: tuple[Kind, ...]) -> Loop:
    """Where it can, it takes whole numbers as floats, so that `f(1)` and `f(1.5)` share a loop."""
    failure = ""
    loose = tuple("float" if kind == "int" else kind for kind in kinds)
    for attempt in (loose, kinds):
        key = vetted.key, attempt
        if key not in _loops or (attempt == kinds and _loops[key] is None):
            try:
                _loops[key] = _build(vetted, attempt)
            except Exception as error:  # numba's have no common class
                _loops[key], failure = None, str(error)
        if loop := _loops[key]:
            return loop
    if (floats := vet(vetted.behavior, floats=True)).key != vetted.key:
        return compile_loop(floats, kinds)
    if "operation: unknown operation" in failure and vetted.walrus:  # numba loses the value
        why = "cannot use := on the result of a call; assign it on a line of its own"
        refuse(vetted.behavior, *vetted.walrus, why)
    code, line = _where(vetted, failure)
    if whole := re.search(r"a fraction to \.(\w+)", failure):
        why = f"gives a fraction to .{whole[1]}, which holds whole numbers; use int(...), or "
        refuse(vetted.behavior, code, line, why + "a first value such as 0.0 in `state`")
    refuse(
        vetted.behavior, code, line,
        "cannot be compiled: it uses a value as another kind of thing, such as a fraction to "
        "index a table, or calls a function with the wrong arguments",
    )  # fmt: skip


def vet(behavior: Behavior[...], floats: bool = False) -> Vetted:
    return Vetted(behavior, partial(compile_checked, check=_check_assignment), floats)


def _check_assignment(target: Any, name: str, value: Any) -> str | None:
    """numba would drop the fraction in silence."""
    whole = isinstance(target, BulletType) and name in target.fields and target.fields[name].whole
    return f"a fraction to .{name}" if whole and isinstance(value, types.Float) else None


def _where(vetted: Vetted, failure: str) -> tuple[Any, int]:
    """The first line of the user's that numba's message names."""
    for file, line in re.findall(r'File "(.*)", line (\d+)', failure):
        for code in vetted.codes:
            lines = {number for _, _, number in code.co_lines()}
            if code.co_filename.endswith(re.sub(r"^(\.\.[/\\])+", "", file)) and int(line) in lines:
                return code, int(line)
    return vetted.codes[0], vetted.codes[0].co_firstlineno


def _build(vetted: Vetted, kinds: tuple[Kind, ...]) -> Loop:
    state = {
        name: Field(type(first) is int, "state", STATE + k)
        if type(first) is int
        else Field(False, "state", STATE + k, -3e38, 3e38)
        for k, (name, first) in enumerate(vetted.behavior.state.items())
    }
    stored = tuple(sorted({it for name in vetted.sets for it in CHANGES.get(name, (name,))}))
    each = for_each(vetted.function, BulletType(state), stored, kinds, vetted.straight)

    def loop(cells: Floats, scratch: Doubles, setting: Doubles, start: int, count: int) -> int:
        return int(each(cells, scratch, setting, start, count))

    key = f"{fingerprint(__name__)} {vetted.key} {kinds}"
    compiled = cached(loop, hashlib.sha256(key.encode()).hexdigest()[:20], entry=False)
    return Loop(
        address(compiled, _EXAMPLE), compiled, FIELDS | state, stored, "random" in vetted.reads
    )
