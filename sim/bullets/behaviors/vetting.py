"""Go through a behavior's bytecode, and refuse what could differ between CPUs, hang or crash.

What passes is copied, with each global and closure value frozen, and each helper vetted likewise.
"""

import builtins
import dis
import hashlib
import inspect
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import dropwhile, pairwise
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

import numpy as np

from ...core import checks
from ...core.tracebacks import raise_at
from .bullet import CHANGES, READ_ONLY, Crowd
from .constants import as_floats, is_data, numeric, parts
from .defining import Behavior, Kind
from .functions import COMPILED, PLAIN

MAX_TURNS = 65_536
"""Turns of all the loops inside each other, for one bullet."""
MAX_GLOBAL_BYTES = 1_000_000
_REFUSED = {
    "keep or build a list, a dict or a set; use a tuple, or pass an array as a table": (
        "BUILD_LIST", "BUILD_MAP", "BUILD_SET", "BUILD_CONST_KEY_MAP",
    ),
    "write to a table; tables are read-only, and `state` keeps numbers": (
        "STORE_SUBSCR", "STORE_SLICE", "DELETE_SUBSCR",
    ),
    "change a variable outside itself; keep the number in `state`": ("STORE_GLOBAL", "STORE_DEREF"),
    "have a function, a lambda or a comprehension inside it; define a helper beside it": (
        "MAKE_FUNCTION",
    ),
    "yield; it runs anew in each frame, so count with b.age or `state`": ("YIELD_VALUE",),
    "make text": ("FORMAT_VALUE", "FORMAT_SIMPLE", "FORMAT_WITH_SPEC"),
    "import; do that at the top of the file": ("IMPORT_NAME",),
    "raise or catch errors": ("RAISE_VARARGS", "PUSH_EXC_INFO"),
}  # fmt: skip
_WHY_NOT = {opcode: why for why, opcodes in _REFUSED.items() for opcode in opcodes}
_RANGE = "bounded_range"
"""numba lets nothing else be called `range`."""
_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
_CONSTANT = ("LOAD_CONST", "RETURN_CONST")
_DETOUR = re.compile(r"FOR_ITER|BINARY_(SUBSCR|SLICE|OP (%|//))|LOAD_GLOBAL .*\b(divmod|sum)\b")
_METHODS = {"end": "b.end()", "jump": "b.jump(x, y)"}
_STEADY = ("width", "height", "margin", "seed")
"""What may be read of a world, since it never changes."""
_FROZEN = (
    ", which would be frozen at its first value; use b.player, b.frame or b.random(), "
    "or pass an enemy or a number as an argument"
)
_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba", "curtainfire"} - {"__main__"}
Fail = Callable[[str], NoReturn]
"""Refuses the line at hand, with the end of a sentence."""


class BehaviorError(ValueError):
    """A behavior cannot be compiled, or gave a result that a bullet cannot hold."""


def refuse(behavior: Behavior[...], code: CodeType, line: int, sentence: str) -> NoReturn:
    """Raise an error that seems to come from a line of the user's."""
    where = f"{Path(code.co_filename).name}, line {line}"
    raise_at(code, line, BehaviorError(f"the behavior {behavior.__name__} {sentence} ({where})"))


class Vetted:
    """`function` is the copy. With `compiler`, it and its helpers have been through that.

    With `floats`, each tuple that mixes whole numbers and fractions is made of floats alone.
    """

    def __init__(
        self,
        behavior: Behavior[...],
        compiler: Callable[[Any], Any] | None = None,
        floats: bool = False,
    ) -> None:
        self.behavior, self._compiler, self._floats = behavior, compiler, floats
        self._fields = {*Crowd._fields, "shape"}
        """The attributes of other things than the bullet."""
        self._strange: list[tuple[str, CodeType, int]] = []
        self.reads: set[str] = set()
        self.sets: set[str] = set()
        """The attributes that it names, whatever they are of."""
        self.walrus: tuple[CodeType, int] | None = None
        """Where it seems to use := on the result of a call."""
        self.straight = True
        """Whether it is free of loops, look-ups and remainders, which may not vectorise."""
        self.codes: list[CodeType] = []
        self._hash = hashlib.sha256(repr((behavior.state, behavior.sight is None)).encode())
        self._copies: dict[FunctionType, tuple[Any, int] | None] = {}
        self._ranges: list[dict[str, Any]] = []
        self.function, depth = self._copy(behavior.function)
        for name, code, line in self._strange:  # only now is every named tuple known
            if name not in self._fields:
                hint = checks.hint(name, [*CHANGES, *READ_ONLY, *behavior.state])
                why = f"names .{name}, which is neither a bullet's nor in `state`{hint}"
                refuse(behavior, code, line, why)
        bounded = _bounded_range(int(MAX_TURNS ** (1 / max(depth, 1)) + 1e-9))
        for namespace in self._ranges:
            namespace[_RANGE] = compiler(bounded) if compiler else bounded
        self.key = self._hash.hexdigest()
        """It covers the code and every value that was frozen."""

    def likely_kinds(self) -> tuple[Kind, ...]:
        """A guess at the kind of each argument, from how the function's own code uses it."""
        kinds, steps = dict.fromkeys(self.behavior._names, "int"), _steps(self.codes[0])
        for place, step in enumerate(steps):
            name = step.argval
            name = name[-1] if isinstance(name, tuple) and name else name
            if "LOAD_FAST" in step.opname and name in kinds:
                kinds[name] = _use(steps[place + 1 :]) or kinds[name]
        return tuple(kinds.values())

    def _copy(self, function: FunctionType) -> tuple[Any, int]:
        """The copy, and how deeply its loops may nest."""
        if known := self._copies.get(function):
            return known
        self._copies[function], code = None, function.__code__
        self.codes.append(code)
        steps = _steps(code)
        self.straight &= not any(_DETOUR.match(f"{it.opname} {it.argrepr}") for it in steps)
        outside = {**vars(builtins), **function.__globals__, **_closure(function)}
        namespace: dict[str, Any] = {"__name__": __name__}
        deepest, place, constants = 0, 0, list(code.co_consts)
        while place < len(steps):
            step, place = steps[place], place + 1
            line = _line(step, code)
            fail = partial(refuse, self.behavior, code, line)
            free = step.opname == "LOAD_DEREF" and step.argval in code.co_freevars
            if step.opname == "LOAD_GLOBAL" or free:
                names, value = _look_up(steps[place - 1 :], outside, fail)
                place += len(names) - 1
                if value is range and len(names) == 1:
                    self._ranges.append(namespace)
                    renamed = tuple(_RANGE if it == names[0] else it for it in code.co_names)
                    code = code.replace(co_names=renamed)
                    continue
                holder = namespace
                for name in names[:-1]:
                    holder = vars(holder.setdefault(name, ModuleType(name)))
                holder[names[-1]], depth = self._freeze(".".join(names), value, fail)
                deepest = max(deepest, depth)
            elif step.opname in _CONSTANT and not _names_keywords(steps[place:]):
                constants[step.arg or 0] = value = self._constant(step.argval)
                for text in (it for it in parts(value) if type(it) is str):
                    rule = "the only texts it knows are the colours' names"
                    fail(f"cannot use the text {text!r}; {rule}")
            elif why := self._fault(code, steps, place - 1):
                loop = step.opname.count("BACKWARD") and _before_target(steps, step)
                refuse(self.behavior, code, _line(loop, code) if loop else line, why)
        code = code.replace(
            co_consts=tuple(constants),
            co_argcount=code.co_argcount + code.co_kwonlyargcount,
            co_kwonlyargcount=0,
        )
        defaults = None
        if function is not self.behavior.function:
            fail = partial(refuse, self.behavior, code, code.co_firstlineno)
            defaults = tuple(self._freeze("a default", it, fail)[0] for it in _defaults(function))
        parts_of_code = code.co_consts, code.co_name, code.co_names, code.co_varnames
        self._hash.update(code.co_code + repr(parts_of_code).encode())
        cells = tuple(CellType(namespace.get(name)) for name in code.co_freevars)
        copy = FunctionType(code, namespace, code.co_name, defaults, cells)
        made = (self._compiler(copy) if self._compiler else copy), deepest + _nesting(steps)
        self._copies[function] = made
        return made

    def _fault(self, code: CodeType, steps: list[dis.Instruction], place: int) -> str | None:
        """What is wrong with an instruction, as the end of a sentence."""
        step, before, state = steps[place], steps[place - 1], self.behavior.state
        if step.opname in _WHY_NOT:
            return f"cannot {_WHY_NOT[step.opname]}"
        if "BACKWARD" in step.opname and _target(steps, step).opname != "FOR_ITER":
            return "cannot have a `while` loop, which could run for ever; write `for k in range(n)`"
        if step.opname == "COPY" and "CALL" in before.opname and "STORE" in steps[place + 1].opname:
            self.walrus = code, _line(step, code)
        whole_power = before.opname == "LOAD_CONST" and type(before.argval) is int
        whole_power &= not step.is_jump_target  # or the number is only one of a choice
        if step.opname == "BINARY_OP" and step.argrepr.startswith("**") and not whole_power:
            return (
                "cannot use ** but with a whole number, as in x ** 2, since its last bits differ "
                "between processors; use math.sqrt, or multiply"
            )
        name = step.argval
        if step.opname in (*_ATTRIBUTE, "STORE_ATTR"):
            if name not in (*CHANGES, *READ_ONLY, *state):
                self._strange.append((name, code, _line(step, code)))
            if name in _METHODS and (
                step.opname == "STORE_ATTR" or steps[place + 1].opname == "POP_TOP"
            ):
                return f"must call .{name}; write {_METHODS[name]}"
            if name == "crowd" and self.behavior.sight is None:
                return "reads b.crowd, so it needs a sight: write @cf.behavior(sight=24)"
            if step.opname == "STORE_ATTR" and name not in (*CHANGES, *state):
                hint = "" if name in READ_ONLY else checks.hint(name, [*CHANGES, *state])
                lack = hint and f", which is neither a bullet's nor in `state`{hint}"
                return f"cannot set .{name}{lack}"
            changes = step.opname == "STORE_ATTR" or name in _METHODS
            (self.sets if changes else self.reads).add(name)
        return None

    def _constant(self, value: Any) -> Any:
        value = numeric(value)
        self._fields.update(*(it._fields for it in parts(value) if _is_named_tuple(it)))
        return as_floats(value) if self._floats else value

    def _freeze(self, name: str, value: Any, fail: Fail) -> tuple[Any, int]:
        """What stands for an outside value in the copy, and how deeply its loops may nest."""
        value = value.function if isinstance(value, Behavior) else getattr(value, "py_func", value)
        if is_data(value := self._constant(value)):
            if isinstance(value, list | np.ndarray):
                value = checks.frozen(_table(value))
                if value.dtype.kind not in "fiub" or value.nbytes > MAX_GLOBAL_BYTES:
                    why = "which is not a small array of numbers; pass a table as an argument"
                    fail(f"cannot use {name}, {why}")
                self._hash.update(f"{name}={value.dtype}{value.shape}".encode() + value.tobytes())
            else:
                self._hash.update(f"{name}={value!r};".encode())
            return value, 0
        if any(value is known for known in PLAIN):
            self._hash.update(f"{name}={value.__name__} {type(value)};".encode())
            return (COMPILED if self._compiler else PLAIN)[value], 0
        home = str(getattr(value, "__module__", None) or "numpy").partition(".")[0]
        if isinstance(value, FunctionType) and home not in _LIBRARIES:
            if self._copies.get(value, ()) is None:
                fail(f"cannot let {name} call itself, which could go on for ever")
            made = self._copy(value)
            self._hash.update(f"{name}={self.codes.index(value.__code__)};".encode())
            return made
        fail(f"cannot use {name}{_advice(name, home, value)}")


def _look_up(
    steps: list[dis.Instruction], outside: dict[str, Any], fail: Fail
) -> tuple[list[str], Any]:
    """The dotted name that `steps` begin by loading, such as `math.pi`, and its value."""
    names = [steps[0].argval]
    if names[0] not in outside:
        hint = checks.hint(names[0], [*outside]).partition("; choose")[0]
        fail(f"names {names[0]!r}, which is not defined{hint}")
    value = outside[names[0]]
    while steps[len(names)].opname in _ATTRIBUTE and not is_data(value):
        names.append(steps[len(names)].argval)
        if not hasattr(value, names[-1]):
            fail(f"names {'.'.join(names)}, which does not exist")
        if _is_handle(value) and names[-1] not in _STEADY:
            fail(f"cannot use {'.'.join(names)}{_FROZEN}")
        value = getattr(value, names[-1])
    return names, value


def _advice(name: str, home: str, value: Any) -> str:
    last = name.rpartition(".")[2]
    if "random" in name or "rng" in name or home == "random":
        return ", which would not repeat in a replay; use b.random()"
    if home in ("math", "numpy") and last in ("sin", "cos", "atan2", "arctan2"):
        ours = "atan2" if "2" in last else last
        return f", whose last bits differ between processors; use cf.{ours}, which is in degrees"
    if callable(value):
        return (
            "; to give the same bits on every processor, it may call only cf.sin, cf.cos, "
            "cf.atan2, cf.hue, cf.rgb, math.sqrt and the like, and helpers of your own"
        )
    return f", which is a {type(value).__name__}; pass numbers, arrays and enemies as arguments"


def _is_handle(value: Any) -> bool:
    """Whether it is a world, or something in one."""
    return type(value).__module__.startswith("curtainfire.sim.")


def _is_named_tuple(value: Any) -> bool:
    return isinstance(value, tuple) and hasattr(value, "_fields")


def _table(value: Any) -> np.ndarray[Any, Any]:
    try:
        return np.array(value, order="C")
    except ValueError:  # its rows differ in length
        return np.array(None)


def _defaults(function: FunctionType) -> list[Any]:
    """From the first parameter that has one, as if none were keyword-only."""
    parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    given = dropwhile(lambda it: it.default is it.empty, parameters)
    return [None if it.default is it.empty else it.default for it in given]


def _names_keywords(following: list[dis.Instruction]) -> bool:
    return bool(following) and following[0].opname == "CALL_KW"


def _closure(function: FunctionType) -> dict[str, Any]:
    try:
        return dict(inspect.getclosurevars(function).nonlocals)
    except ValueError:  # one has no value yet, and is reported as not defined
        return {}


def _bounded_range(most: int) -> Callable[..., range]:
    message = f"a loop here may make at most {most:,} turns"

    def bounded(first: Any, stop: Any = None, step: Any = 1) -> range:
        start, end = (0, first) if stop is None else (first, stop)
        if abs(end / step - start / step) > most:
            raise ValueError(message)
        return range(start, end, step)

    return bounded


def _steps(code: CodeType) -> list[dis.Instruction]:
    return [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]


def _use(steps: list[dis.Instruction]) -> Kind | None:
    """What a value must be, given the instructions that follow its loading."""
    if steps[0].opname == "LOAD_ATTR" and steps[0].argval in ("x", "y"):
        return "place"
    if steps[0].opname == "UNPACK_SEQUENCE" and steps[0].arg == 2:
        return "place"
    above = 0
    for before, step in pairwise([steps[0], *steps]):
        if step.opname == "BINARY_SUBSCR" and above == 1:
            return f"float {before.arg if before.opname == 'BUILD_TUPLE' else 1}"
        above += dis.stack_effect(step.opcode, step.arg, jump=False)
        if above <= 0:
            break
    return None


def _line(step: dis.Instruction, code: CodeType) -> int:
    return (step.positions and step.positions.lineno) or code.co_firstlineno


def _target(steps: list[dis.Instruction], jump: dis.Instruction) -> dis.Instruction:
    return next(step for step in steps if step.offset >= jump.argval)


def _before_target(steps: list[dis.Instruction], jump: dis.Instruction) -> dis.Instruction:
    """An instruction on the line of a `while`, which Python tests once before the loop."""
    target = _target(steps, jump)
    return target if target.opname == "NOP" else steps[steps.index(target) - 1]


def _nesting(steps: list[dis.Instruction]) -> int:
    loops = [range(step.offset, step.argval) for step in steps if step.opname == "FOR_ITER"]
    return max((sum(loop.start in other for other in loops) for loop in loops), default=0)
