"""The kernel that runs one thread's bytecode for one frame."""

import numpy as np

from curtainfire.sim.bullets import spawn
from curtainfire.sim.core.kernel import Doubles, Ints, Longs, inlined

from . import bytecode as b
from . import memory as m
from .memory import BELOW, VALUE, draw, pop, push
from .motion import aim, direction_of, set_ramp, short_way, speed_of

MAX_THREAD_WORK = 2_000_000
MAX_FRAME_WORK = 30_000_000
MAX_DEPTH = 65_536
MAX_VALUE = 1e12

DIVIDED_BY_ZERO, TOO_LARGE, NEVER_WAITS, TOO_BUSY, TOO_DEEP, NO_CELLS = range(1, 7)
FAULTS = {
    DIVIDED_BY_ZERO: "division by zero",
    TOO_LARGE: f"the value has grown beyond {MAX_VALUE:g}",
    NEVER_WAITS: f"a loop or recursion ran {MAX_THREAD_WORK:,} instructions without a <wait>",
    TOO_BUSY: f"the scripts ran more than {MAX_FRAME_WORK:,} instructions in one frame",
    TOO_DEEP: f"the recursion is too deep: it holds more than {MAX_DEPTH:,} values. "
    "Only one that ends its action can go on for ever",
    NO_CELLS: "too many bullets are deep in recursions at once",
}

# A row of `births` is one for `spawn`, and then what the new bullet's thread needs.
DIR, FIRED_BY, STACK, RANK, RAND, BIRTH_WIDTH = range(spawn.FIELDS, spawn.FIELDS + 6)


@inlined
def execute(
    code: Ints,
    numbers: Doubles,
    operands: Doubles,
    cells: Doubles,
    births: Doubles,
    counters: Longs,
    thread: Doubles,
    body: Doubles,
    at: tuple[float, float],
    target: tuple[float, float],
    now: int,
) -> tuple[float, bool, bool, bool]:
    """Run a thread, whose clock has come, up to its next pause. A fault ends it.

    Gives the frame in which it goes on (infinite at its end), and whether it vanished, set a
    ramp, and did so on a clock that was behind.
    """
    pc, stack, depth = int(thread[m.PC]), int(thread[m.STACK]), int(thread[m.DEPTH])
    to_x, to_y = target[0] - at[0], target[1] - at[1]
    budget = min(MAX_THREAD_WORK, MAX_FRAME_WORK - counters[m.WORK])
    held = work = fault = 0
    term, resume = 0.0, np.inf
    acted = vanished = ramped = late = has_dir = has_speed = False
    while not fault:
        op, arg = code[pc, b.OP], code[pc, b.ARG]
        here, pc, work = pc, pc + 1, work + 1
        if op <= b.PARAM:
            if op == b.NUMBER:
                value = numbers[here]
            elif op == b.PARAM:
                cell = stack
                for _ in range(arg):
                    cell = int(cells[cell, BELOW])
                value = cells[cell, VALUE]
            elif op == b.RANK:
                value = thread[m.RANK]
            else:
                value = draw(counters) if np.isnan(thread[m.RAND]) else thread[m.RAND]
            operands[held] = value
            held += 1
        elif op == b.NEGATE:
            operands[held - 1] = -operands[held - 1]
        elif op <= b.MODULO:
            held -= 1
            fault = DIVIDED_BY_ZERO if op >= b.DIVIDE and operands[held] == 0 else 0
            operands[held - 1] = _calculate(op, operands[held - 1], operands[held])
        elif op <= b.LOOP:
            if work > budget:
                fault = NEVER_WAITS if budget == MAX_THREAD_WORK else TOO_BUSY
            elif op == b.LOOP and cells[stack, VALUE] > 1:
                cells[stack, VALUE] -= 1
                pc = here + arg
            elif op == b.JUMP:
                pc = here + arg
            elif op == b.CALL or op == b.KEEP:
                fault = _no_room(cells, counters, depth)
                if fault:
                    break
                if op == b.CALL:
                    stack, depth, pc = push(cells, counters, stack, pc), depth + 1, here + arg
                else:
                    held, depth = held - arg, depth + arg
                    stack = _keep(cells, counters, stack, operands[held : held + arg])
            else:
                pc = int(cells[stack, VALUE]) if op == b.RETURN else pc
                for _ in range(arg if op == b.DROP else 1):
                    stack, depth = pop(cells, counters, stack), depth - 1
        elif op == b.NEXT:
            if acted:
                resume = now + 1
                break
        elif op == b.END:
            break
        elif op <= b.VANISH:
            acted, vanished = True, vanished or op == b.VANISH
        elif op == b.FIRE:
            fault = _no_room(cells, counters, depth)
            if fault:
                break
            if not has_speed:
                thread[m.LAST_SPEED] = 1
            if not has_dir:
                thread[m.LAST_DIR] = aim(to_x, to_y)
            acted, has_dir, has_speed = True, False, False
            held -= code[here, b.PARAMS]
            params = operands[held : held + code[here, b.PARAMS]]
            _fire(code, cells, births, counters, thread, at, here, params, now)
        else:
            acted, held = True, held - 1
            value = operands[held]
            if not abs(value) <= MAX_VALUE:
                fault = TOO_LARGE
            elif op == b.WAIT:
                thread[m.CLOCK] += max(np.trunc(value), 0.0)
                if thread[m.CLOCK] > now:
                    resume = thread[m.CLOCK]
                    break
            elif op == b.REPEAT:
                fault = _no_room(cells, counters, depth)
                if not fault:
                    stack, depth = push(cells, counters, stack, np.trunc(value)), depth + 1
            elif op == b.DIRECTION:
                has_dir, last = True, thread[m.LAST_DIR]
                thread[m.LAST_DIR] = direction_of(arg, value, body[m.DIR], last, to_x, to_y)
            elif op == b.SPEED:
                has_speed, last = True, thread[m.LAST_SPEED]
                thread[m.LAST_SPEED] = speed_of(arg, value, body[m.SPEED], last)
            elif op == b.TERM:
                term = np.trunc(value)
            else:
                ramped, late = True, late or thread[m.CLOCK] < now
                _change(op, arg, value, term, thread, body, to_x, to_y)
    if fault and not counters[m.FAULT]:
        counters[m.FAULT], counters[m.FAULT_PC] = fault, here
    counters[m.WORK] += work
    thread[m.PC], thread[m.STACK], thread[m.DEPTH] = pc, stack, depth
    if resume == np.inf:
        thread[m.CLOCK] = resume
    return resume, vanished, ramped, late


@inlined
def _calculate(op: int, left: float, right: float) -> float:
    if op == b.ADD:
        return left + right
    if op == b.SUBTRACT:
        return left - right
    if op == b.MULTIPLY:
        return left * right
    return left / right if op == b.DIVIDE else float(np.fmod(left, right))


@inlined
def _no_room(cells: Doubles, counters: Longs, depth: int) -> int:
    """The fault, if a stack that deep cannot take a full set of parameters."""
    if counters[m.CELLS_HELD] + b.MAX_PARAMS >= len(cells):
        return NO_CELLS
    return TOO_DEEP if depth > MAX_DEPTH else 0


@inlined
def _keep(cells: Doubles, counters: Longs, stack: int, params: Doubles) -> int:
    for n in range(len(params)):
        stack = push(cells, counters, stack, params[n])
    return stack


@inlined
def _fire(
    code: Ints,
    cells: Doubles,
    births: Doubles,
    counters: Longs,
    thread: Doubles,
    at: tuple[float, float],
    pc: int,
    params: Doubles,
    now: int,
) -> None:
    """Note a birth. One that even an empty pool could not take is only counted."""
    if counters[m.FIRED] < len(births):
        birth = births[counters[m.FIRED]]
        birth[spawn.X], birth[spawn.Y] = at
        birth[DIR], birth[spawn.SPEED] = thread[m.LAST_DIR], thread[m.LAST_SPEED]
        birth[spawn.COUNT], birth[spawn.ANGLE], birth[spawn.BORN] = 1, 90 - birth[DIR], now + 1
        birth[spawn.LOOK], birth[spawn.COLOR] = code[pc, b.LOOK], code[pc, b.COLOR]
        birth[FIRED_BY], birth[STACK] = pc, _keep(cells, counters, 0, params)
        birth[RANK], birth[RAND] = thread[m.RANK], thread[m.RAND]
    counters[m.FIRED] += 1


@inlined
def _change(
    op: int,
    kind: int,
    value: float,
    term: float,
    thread: Doubles,
    body: Doubles,
    to_x: float,
    to_y: float,
) -> None:
    which = m.DIR + op - b.CHANGE_DIRECTION
    start = body[which]
    if kind == b.SEQUENCE:
        goal = start + value * term
    elif op == b.CHANGE_DIRECTION:
        goal = short_way(start, direction_of(kind, value, start, 0.0, to_x, to_y))
    else:
        goal = speed_of(kind, value, start, 0.0)
        if op == b.CHANGE_SPEED:
            thread[m.LAST_SPEED] = goal
    set_ramp(thread, which, term, start, goal)
