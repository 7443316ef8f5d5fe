"""Compile a BulletML document to bytecode.

Only what the top actions can reach is compiled. A labelled element that something refers to
becomes a routine, which takes as many parameters as it uses, so the place of each `$n` on a
thread's stack is known here.
"""

import os
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from curtainfire.sim.core.checks import hint
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.looks import LOOKS

from . import bytecode as b
from .bytecode import Program
from .document import MAX_BYTES, Node, parse
from .errors import BulletMLError

MAX_INSTRUCTIONS = 500_000

# Barrages are made for small hitboxes. Seven looks and eleven colours make 77 different pairs.
SHAPES = ("rice", "pellet", "shard", "petal", "star", "arrow", "ring")
PAINTS = (
    "pink", "cyan", "yellow", "purple", "green", "red", "blue", "orange", "teal", "white", "lime",
)  # fmt: skip
_LOOK_ROWS = {look.name: row for row, look in enumerate(LOOKS)}


def read(path: Path) -> Program:
    """The program in a file, as it is now."""
    with path.open("rb", buffering=0) as file:
        data = file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)
    return compile_document(str(path), data)


@lru_cache(maxsize=256)
def compile_document(file: str, data: bytes) -> Program:
    root, about = parse(file, data)
    return _Compiler(file, root).program(about)


@dataclass(frozen=True)
class _Frame:
    """What the running routine has on the thread's stack."""

    params: int = 0
    counters: int = 0


class _Compiler:
    def __init__(self, file: str, root: Node) -> None:
        self.file, self.root, self.horizontal = file, root, root.type == "horizontal"
        self.labelled = {(n.tag, n.label): n for n in root.walk() if n.label is not None}
        self.code: list[list[int]] = []
        self.numbers: list[float] = []
        self.jumps: list[tuple[int, Node, bool]] = []
        """Instructions that lead to a routine, or else to a bullet's script."""
        self.looks: dict[Node, tuple[int, int]] = {}

    def program(self, about: str) -> Program:
        tops = []
        for top in self.tops():
            tops.append(len(self.code))
            self.command(top, _Frame())
            self.emit(top, b.END)
        starts: dict[tuple[Node, bool], int] = {}
        for place, node, is_routine in self.jumps:  # compiling one may add more
            if (node, is_routine) not in starts:
                starts[node, is_routine] = len(self.code)
                (self.routine if is_routine else self.script)(node)
            self.code[place][b.ARG] = starts[node, is_routine] - place
        code, numbers = np.array(self.code, np.int32), np.array(self.numbers, np.float64)
        return Program(self.file, about, code, numbers, tuple(tops))

    def tops(self) -> list[Node]:
        tops = [n for n in self.root.walk() if n.tag == "action" and (n.label or "")[:3] == "top"]
        if not tops:
            raise self.error(self.root, 'nothing runs: no <action> has a label that starts "top"')
        outermost = set(self.root.children)
        for top in tops:
            if top not in outermost:
                raise self.error(top, f"the top action {top.label!r} is inside another element")
        return tops

    def error(self, node: Node, cause: str) -> BulletMLError:
        return BulletMLError(self.file, node.line, cause)

    def required(self, node: Node, *tags: str) -> Node:
        if (child := node.first(*tags)) is None:
            wanted = " or ".join(f"<{tag}>" for tag in tags)
            raise self.error(node, f"<{node.tag}> has no {wanted}")
        return child

    def emit(self, node: Node, op: int, arg: int = 0, number: float = 0) -> int:
        if len(self.code) == MAX_INSTRUCTIONS:
            raise self.error(node, f"it needs more than {MAX_INSTRUCTIONS:,} instructions")
        self.code.append([op, arg, 0, 0, 0, node.line])
        self.numbers.append(number)
        return len(self.code) - 1

    def routine(self, node: Node) -> None:
        frame = _Frame(node.arity)
        if frame.params:
            self.emit(node, b.KEEP, frame.params)
        self.command(node, frame, last=True)
        self.leave(node, frame)
        self.emit(node, b.RETURN)

    def leave(self, node: Node, frame: _Frame) -> None:
        if frame.params:
            self.emit(node, b.DROP, frame.params)

    def script(self, bullet: Node) -> None:
        """A bullet's thread, which starts with its parameters on its stack."""
        for place, entry in enumerate(_entries(bullet)):
            if place:
                self.emit(entry, b.NEXT)
            self.command(entry, _Frame(_script_arity(bullet)))
        self.emit(bullet, b.END)

    def command(self, node: Node, frame: _Frame, last: bool = False) -> None:
        """Compile one element. `last` says that nothing in the routine follows it."""
        match node.tag:
            case "action":
                for child in node.children:
                    self.command(child, frame, last and child is node.children[-1])
                if not node.children:
                    self.emit(node, b.PASS)
            case "actionRef" | "fireRef" | "bulletRef":
                self.call(node, frame, last)
            case "repeat":
                self.repeat(node, frame)
            case "wait":
                self.apply(b.WAIT, node, frame)
            case "vanish":
                self.emit(node, b.VANISH)
            case "fire":
                self.direction_and_speed(node, frame)
                self.command(self.required(node, "bullet", "bulletRef"), frame)
            case "bullet":
                self.direction_and_speed(node, frame)
                self.fire(node, frame)
            case _:
                self.change(node, frame)

    def call(self, ref: Node, frame: _Frame, last: bool) -> None:
        target, given = self.target(ref), ref.all("param")
        for n in range(target.arity):
            if n < len(given):
                self.evaluate(given[n], frame)
            else:
                self.emit(ref, b.NUMBER, number=1)
        if last:  # a tail call takes no room, so a recursion can go on for ever
            self.leave(ref, frame)
        self.jumps.append((self.emit(ref, b.JUMP if last else b.CALL), target, True))

    def target(self, ref: Node) -> Node:
        kind = ref.tag.removesuffix("Ref")
        if ref.label is None:
            raise self.error(ref, f"<{ref.tag}> has no label")
        if (kind, ref.label) not in self.labelled:
            labels = [str(label) for tag, label in self.labelled if tag == kind][:200]
            advice = hint(ref.label, labels) if labels else ""
            raise self.error(ref, f"no <{kind}> has the label {ref.label!r}{advice}")
        return self.labelled[kind, ref.label]

    def repeat(self, node: Node, frame: _Frame) -> None:
        self.apply(b.REPEAT, self.required(node, "times"), frame)
        first = node.children.index(self.required(node, "action", "actionRef"))
        start = len(self.code)
        for child in node.children[first:]:
            if child.tag != "times":
                self.command(child, replace(frame, counters=frame.counters + 1))
        self.emit(node, b.LOOP, start - len(self.code))

    def direction_and_speed(self, node: Node, frame: _Frame) -> None:
        for op, tag in ((b.SPEED, "speed"), (b.DIRECTION, "direction")):
            if (child := node.first(tag)) is not None:
                self.apply(op, child, frame)

    def fire(self, bullet: Node, frame: _Frame) -> None:
        params = _script_arity(bullet)
        for n in range(1, params + 1):
            self.param(bullet, n, frame)
        place = self.emit(bullet, b.FIRE)
        self.code[place][b.PARAMS : b.COLOR + 1] = params, *self.look(bullet)
        if _entries(bullet):
            self.jumps.append((place, bullet, False))

    def look(self, bullet: Node) -> tuple[int, int]:
        """A look and a colour that no other definition has, until they run out."""
        if bullet not in self.looks:
            look, paint = (names[len(self.looks) % len(names)] for names in (SHAPES, PAINTS))
            self.looks[bullet] = _LOOK_ROWS[look], NAMED[paint]
        return self.looks[bullet]

    def change(self, node: Node, frame: _Frame) -> None:
        self.apply(b.TERM, self.required(node, "term"), frame)
        if node.tag == "changeDirection":
            self.apply(b.CHANGE_DIRECTION, self.required(node, "direction"), frame)
        elif node.tag == "changeSpeed":
            self.apply(b.CHANGE_SPEED, self.required(node, "speed"), frame)
        else:
            axes = ("vertical", "horizontal") if self.horizontal else ("horizontal", "vertical")
            for op, tag in zip((b.CHANGE_X, b.CHANGE_Y), axes, strict=True):
                if (child := node.first(tag)) is not None:
                    self.apply(op, child, frame)

    def apply(self, op: int, node: Node, frame: _Frame) -> None:
        """A command that takes the value of `node`. A horizontal file is turned upright."""
        self.evaluate(node, frame)
        if self.horizontal and node.tag == "horizontal":
            self.emit(node, b.NEGATE)
        elif self.horizontal and node.tag == "direction" and node.type == "absolute":
            self.emit(node, b.NUMBER, number=90)
            self.emit(node, b.SUBTRACT)
        self.emit(node, op, b.TYPES.index(node.type or "aim"))

    def evaluate(self, node: Node, frame: _Frame) -> None:
        for op, number in node.value:
            if op == b.PARAM:
                self.param(node, int(number), frame)
            else:
                self.emit(node, op, number=number)

    def param(self, node: Node, n: int, frame: _Frame) -> None:
        if n > frame.params:
            self.emit(node, b.NUMBER, number=1)
        else:
            self.emit(node, b.PARAM, frame.counters + frame.params - n)


def _entries(bullet: Node) -> list[Node]:
    return bullet.all("action") + bullet.all("actionRef")


def _script_arity(bullet: Node) -> int:
    return max((entry.arity for entry in _entries(bullet)), default=0)
