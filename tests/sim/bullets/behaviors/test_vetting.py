"""What a behavior may say, and what is refused with the author's own line."""

import enum
import inspect
import math
import random
import traceback
from collections import namedtuple
from types import SimpleNamespace

import numpy as np
import pytest
from support import close, run, world

import curtainfire as cf

Wind = namedtuple("Wind", "strength gust")
WIND, STEPS, PALETTE, SHADES = Wind(0.25, 2), [1, 2, 4], ("red", "blue"), ["lime", "pink"]
CONFIG, SETTINGS, HUGE = SimpleNamespace(pull=0.5), {"pull": 1}, np.zeros(5000)
Mode = enum.IntEnum("Mode", "WAIT DASH")


def nudge(b, by=1.0, *, times=2):
    b.sum += by * times
    return by, times


def ordinary(b, tints, centre, *, scale=3):
    """It says one of everything."""
    by, times = nudge(b, by=0.5)
    nudge(b, times=3)
    x, y = centre
    for k in range(1, 6, 2):
        if k == 3:
            continue
        for step in STEPS:
            b.sum += step * k
    for k, (p, q) in enumerate(((1, 2), (3, 4))):
        b.sum += k * p * q
    b.sum += (
        WIND.strength + WIND[1] + CONFIG.pull + math.pi + sum((1, 2)) + by * times + scale + x - y
    )
    b.sum += np.clip(b.index, 1, 2) + max(b.index, 1.5) ** 2 + (1, 1.5, 2)[b.index % 3]
    b.sum += 1 if 0 < b.index <= 2 and b.index in {1, 5} else math.hypot(3, 4)
    match b.mode:
        case Mode.WAIT:
            b.mode = Mode.DASH
        case _:
            b.mode = 1
    if b.index == 0:
        b.color = "green" if b.mode == Mode.DASH else cf.rgb(red=1, green=2, blue=3)
    elif b.index == 1:
        b.color = PALETTE[b.age % 2]
    elif b.index == 2:
        b.color = SHADES[b.age % len(SHADES)]
    elif b.index == 3:
        b.color = ("teal", "cyan")[b.age % 2]
    elif b.index == 4:
        b.color = cf.COLORS[b.age]
    else:
        b.color = tints[b.age]


def test_ordinary_python_compiles_and_means_what_it_says():
    w, given = world(), (("orange", "white"), (7, 3))
    made = cf.behavior(state={"sum": 0.0, "mode": 1})(ordinary)
    v = w.fire(cf.ring(6), (192, 300), 0, behavior=made(*given))
    plain = [SimpleNamespace(index=k, sum=0.0, mode=1) for k in range(6)]
    for age in range(2):
        w.step()
        for b in plain:
            b.age = age
            ordinary(b, *given)
        close(v.data["sum"], [b.sum for b in plain])
        assert v.data["mode"].tolist() == [b.mode for b in plain]
        assert v.color.tolist() == [w.fire(0, (0, 0), 0, color=b.color).color[0] for b in plain]


WORLD = world()
BOSS = WORLD.enemy((9, 9), 1)


def follows(b):
    b.x = WORLD.width
    b.x = BOSS.x  # here


def chases(b):
    b.x = WORLD.player.x  # here


def assigns_in_passing(b):
    b.x += 1
    if (far := abs(b.x)) > 3:  # here
        b.y += far


def spins(b):
    b.x += 1
    while b.x > 0:  # here
        b.x += 1


def spins_for_ever(b):
    b.x += 1
    while True:  # here
        b.x += 1


def spins_in_a_loop(b):
    for _ in range(3):
        while b.x > 0:  # here
            b.x += 1


def recurses(b):
    recurses(b)  # here


def rolls(b):
    b.x += random.random()  # here


def waves(b):
    b.x += math.sin(b.y)  # here


def raises_to_a_power(b):
    b.x = b.x**b.y  # here


def hides_a_power(b):
    b.x = b.x ** (b.y if b.age else 2) + 1  # here


def misspells(b):
    b.sped = 1  # here


def forgets(b):
    b.x += nowhere  # noqa: F821  # here


def ages(b):
    b.age = 0  # here


def prints(b):
    print(b.x)  # here


def waits(b):
    b.x += 1
    yield 3  # here


def lists(b):
    b.x = [b.x, b.y][0]  # here


def comprehends(b):
    b.x = max(k for k in range(3))  # here


def looks_up(b):
    b.x = SETTINGS["pull"]  # here


def writes(b):
    STEPS[0] = 1  # here


def flocks(b):
    b.x = b.crowd.x  # here


def paints(b):
    b.color = "rde"  # here


def paints_from(b):
    b.color = ("red", "bleu")[b.index]  # here


def formats(b):
    b.color = f"{b.x}"  # here


def asserts(b):
    if b.x < 0:
        raise  # here


def only_names_the_end(b):
    b.end  # noqa: B018  # here


def assigns_the_end(b):
    b.end = True  # here


def counts_in_fractions(b):
    b.count += 0.5  # here


def indexes_by_a_fraction(b):
    b.x += 1
    b.x = STEPS[b.x]  # here


def calls_wrongly(b):
    b.x += 1
    b.x = cf.sin(b.x, 2)  # here


def adds_tables(b):  # here
    b.x = (HUGE + HUGE)[0]


def overruns(b):
    b.x += 1
    b.x = STEPS[b.index + 1]  # here


def indexes_by_infinity(b):
    b.x = STEPS[int(1 / (b.x - b.x))]  # here


def loops_long(b):
    for _ in range(10**12):  # here
        b.x += 1e-9


def divides_by_zero(b):
    b.x += 1
    b.vx = 1 / (b.index - 2)  # here


def wraps_by_zero(b):
    b.count = 7 % b.index  # here


def floors_by_zero(b):
    b.count = 7 // b.index  # here


def beats_in_no_time(b):
    if b.age % (b.speed * 0) == 0:  # here
        b.count += 1


def overflows(b):  # here
    b.x = 1e200 * b.y


def paints_a_number(b):  # here
    b.color = 3


REFUSALS = {
    assigns_in_passing: ":=",
    follows: "as an argument", chases: "b.player",
    spins: "`while` loop", spins_for_ever: "`while` loop", spins_in_a_loop: "`while` loop",
    recurses: "call itself", rolls: "b.random()", waves: "cf.sin", raises_to_a_power: "**",
    hides_a_power: "**", misspells: "'speed'", forgets: "not defined", ages: "cannot set .age",
    prints: "cannot use print", waits: "cannot yield", lists: "use a tuple",
    comprehends: "comprehension", looks_up: "a dict", writes: "read-only", flocks: "sight=",
    paints: "'rde'", paints_from: "'bleu'", formats: "text", asserts: "raise",
    only_names_the_end: "b.end()", assigns_the_end: "b.end()", counts_in_fractions: "a fraction",
    indexes_by_a_fraction: "cannot be compiled", calls_wrongly: "cannot be compiled",
    adds_tables: "cannot be compiled", overruns: "out of bounds", indexes_by_infinity: "by zero",
    loops_long: "turns", divides_by_zero: "by zero",
    wraps_by_zero: "by zero", floors_by_zero: "by zero", beats_in_no_time: "modulo",
    overflows: ".x that is not finite", paints_a_number: ".color",
}  # fmt: skip


@pytest.mark.parametrize("function", REFUSALS, ids=lambda function: function.__name__)
def test_a_mistake_gets_a_sentence_and_the_authors_line(function):
    w = world()
    with pytest.raises(ValueError, match=f"the behavior {function.__name__} ") as caught:
        w.fire(cf.ring(4), (192, 300), 1, behavior=cf.behavior(state={"count": 0})(function))
        run(w, 1)
    assert REFUSALS[function] in str(caught.value)
    assert len(str(caught.value)) < 330
    lines, first = inspect.getsourcelines(function)
    blamed = [it.lineno for it in traceback.extract_tb(caught.tb) if it.filename == __file__][-1]
    assert "# here" in lines[blamed - first]


@pytest.mark.parametrize("whole", [int, round, math.floor, math.ceil, math.trunc])
def test_a_whole_number_is_as_in_python_and_nan_has_none(whole):
    @cf.behavior(state={"count": 0})
    def counts(b, times):
        b.count = whole((b.index - 5) / 2 * times / times)

    w = world()
    v = w.fire(cf.ring(11), (192, 300), 1, behavior=counts(2))
    assert run(w, 1) and v.data["count"].tolist() == [whole(k / 2) for k in range(-5, 6)]
    v.set(behavior=counts(0))
    with pytest.raises(ValueError, match="the behavior counts failed"):
        run(w, 1)


def test_round_keeps_the_digits_that_it_is_asked_for():
    @cf.behavior
    def snaps(b):
        b.x, b.y = round(b.x + 0.26, 1), round(b.y + 0.26, ndigits=1)

    w = world()
    v = w.fire(0, (100, 300), 0, behavior=snaps)
    run(w, 1)
    close([*v.x, *v.y], [100.3, 300.3])
