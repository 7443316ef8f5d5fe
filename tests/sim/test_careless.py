"""The API, given wrong arguments and used at awkward moments."""

import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import close, posix, run, seeded, world

import curtainfire as cf
from curtainfire.sim.bullets import columns
from curtainfire.sim.core import pool
from curtainfire.sim.pilot.bot import Bot

THREE = np.array([1.0, 2.0, 3.0])
MINE = cf.Look("ball", 20, 7)


def wait(*_):
    yield 50


class Scene:
    """A world with one of everything."""

    def __init__(self):
        self.w = w = world(capacity=64, size=(96, 96))
        self.enemy = w.enemy((48, 80), 50)
        self.volley = w.fire(cf.ring(3), (40, 60), 1)
        self.beams = w.beam(cf.ring(3), (5, 60), delay=0)


RING = {"formation": cf.ring(3), "at": (40, 60), "speed": 1}
MOTIONS = "accel limit turn life delay color radius angle gravity wind size spin glow orbit"
CALLS = {
    "w.fire": (RING | {"look": MINE}, f"formation at speed homing {MOTIONS}"),
    "w.shoot": (RING, "formation at speed"),
    "w.trail": (RING, "speed frames width"),
    "w.bolt": (RING, "formation at speed length width delay color"),
    "w.beam": ({"formation": cf.ring(3), "at": (9, 9)}, "length width turn delay life"),
    "w.enemy": ({"at": (9, 9), "hp": 3, "look": MINE}, "at hp clears color radius drops"),
    "volley.set": ({"look": MINE}, f"x y speed {MOTIONS}"),
    "volley.aim": ({}, "offset"),
    "volley.ease": ({"frames": 2, "speed": 1}, "frames speed angle by curve"),
    "volley.head_for": ({"x": 1, "y": 1}, "x y frames"),
    "volley.within": ({"radius": 1, "of": (1, 1)}, "radius of"),
    "beams.set": ({}, "width color angle turn length"),
    "enemy.move_to": ({"to": (1, 1), "frames": 2}, "to frames via"),
    "enemy.fly": ({"angle": 1, "speed": 1}, "angle speed turn"),
}
WRONG = [
    "x", np.nan, -np.inf, 1e300, 10**400, 1j, object(), (np.nan, 1), [[1], [1, 2]],
    np.array([1, np.nan, 2]), np.ones((5, 7)), np.ma.array(THREE, mask=[0, 1, 0]),
]  # fmt: skip
ODD = [1e9, -1e9, 0, 1e-45, np.uint8(200), np.array(2.0), np.empty(0), (1e9, -1e9)]


def call(scene, name, **arguments):
    owner, method = name.split(".")
    return getattr(getattr(scene, owner), method)(**CALLS[name][0] | arguments)


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_is_named_and_changes_nothing(name):
    scene = Scene()
    before = scene.w.digest()
    for argument in CALLS[name][1].split():
        for value in WRONG:
            if (argument, getattr(value, "shape", None)) == ("formation", (5, 7)):
                continue  # a table of angles is a formation
            with pytest.raises((ValueError, TypeError), match=argument):
                call(scene, name, **{argument: value})
            assert scene.w.digest() == before, (argument, value)


@pytest.mark.parametrize("name", CALLS)
def test_an_extreme_argument_is_refused_or_plays(name):
    for argument in CALLS[name][1].split():
        scene = Scene()
        for value in ODD:
            try:
                call(scene, name, **{argument: value})
            except (ValueError, TypeError) as error:
                assert argument in str(error)
            scene.w.step(cf.Controls(shoot=True))
        scene.w.engine.bullets.validate()
        assert np.isfinite(scene.w.bullets.x).all()


def test_every_kind_of_array_gives_the_same_bullets():
    def digest(values):
        w = world()
        w.fire(values, (values, values), values, turn=values, life=values)
        w.bullets.set(x=values, delay=values)
        return run(w, 2).digest()

    kinds = [THREE.astype(kind) for kind in ("f2", "f4", ">f8", "i1", ">u8")]
    kinds += [np.repeat(THREE, 2)[::2], THREE[::-1].copy()[::-1], np.ma.array(THREE), [1, 2, 3]]
    assert {digest(values) for values in kinds} == {digest(THREE)}


def test_bullets_that_overflow_do_no_harm():
    w = world(size=(96, 96))
    w.enemy((9, 60), 5)
    for fire in (w.fire, w.shoot):
        fire(cf.Formation.of(pace=1e9), (1, 1), 1e9, accel=1e9, gravity=1, edge="keep", life=99)
    assert np.isnan(run(w, 40).shots.x).all()
    assert cf.picture(w, hitboxes=True).shape == (96, 96, 3)
    w.step(Bot().controls(w))
    assert (w.enemies[0].hp, w.player.hits) == (5, 0)


def test_the_longest_delay_and_life_fit_their_columns():
    w = world()
    volley = w.fire(0, (9, 9), 1, delay=10**9, life=10**9)
    for _ in range(3):
        volley.set(delay=10**9)
        w.step()
    assert w.engine.bullets.ints[columns.ENDS, 0] == 2 * 10**9 + 2


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [
        ("player", "x", np.nan), ("player", "y", "top"), ("player", "power", -100),
        ("player", "lives", 2.5), ("player", "score", None), ("player", "speed", 6),
        ("w", "width", 500), ("w", "margin", 0), ("w", "difficulty", "Hard"),
        ("enemy", "alive", False), ("enemy", "hp", np.nan), ("enemy", "drops", {"power": -5}),
        ("beams", "width", 5), ("volley", "speed", 2),
    ],
)  # fmt: skip
def test_a_wrong_or_idle_assignment_is_refused(owner, name, value):
    scene = Scene()
    scene.player, before = scene.w.player, scene.w.digest()
    with pytest.raises((ValueError, TypeError, AttributeError), match=name):
        setattr(getattr(scene, owner), name, value)
    assert scene.w.digest() == before


def test_the_player_can_be_given_any_kind_of_number():
    plain, other = world(), world()
    plain.player.x, plain.player.power = 10, 40
    other.player.x, other.player.power = np.float32(10), 40.0
    shoot = cf.Controls(shoot=True)
    assert run(plain, 1, shoot).digest() == run(other, 1, shoot).digest()
    close(plain.shots.x[:2], [4, 16])


def test_a_player_left_with_no_lives_loses_the_game():
    w = world(invincible=False)
    w.player.lives = 0
    w.fire(0, w.player, 0)
    assert run(w, 20).game_over


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda w: cf.Formation(-5, 0, 1), "count"),
        (lambda w: cf.Formation(5, 0, np.nan), "step"),
        (lambda w: cf.Look("ball", 16, np.nan), "radius"),
        (lambda w: w.fire(0, (1, 1), 1, look=cf.Look("mine", 16, 4)), "no picture"),
        (lambda w: w.fire(0, (1, 1), 1, gravity=0.1, limit=3), "limit"),
        (lambda w: w.fire(0, (1, 1), 1, orbit=Scene().enemy), "orbit belongs to another"),
        (lambda w: w.beam(0, Scene().enemy), "at belongs to another"),
        (lambda w: w.start(wait(), owner=Scene().volley), "owner belongs to another"),
        (lambda w: w.start(wait(), owner=world().start(wait())), "owner belongs to another"),
    ],
)
def test_what_cannot_work_is_refused(mistake, message):
    w = world()
    with pytest.raises(ValueError, match=message):
        mistake(w)
    assert w.digest() == world().digest()


def test_a_task_cannot_step_its_world():
    w = world()
    with pytest.raises(RuntimeError, match="yield"):
        w.start(w.step() for _ in range(1))


def test_a_failing_finally_stops_no_other():
    def fails():
        try:
            yield 50
        finally:
            raise KeyError

    w = world()
    enemy, volleys = w.enemy((9, 9), 1), [w.fire(0, (9, 9), 0) for _ in range(2)]
    tasks = [w.start(fails(), owner) for owner in (enemy, enemy, *volleys)]
    tasks += [w.start(fails(), frames=1), w.start(wait(), frames=1)]
    for end in (enemy.leave, w.cancel, lambda: run(w, 2)):
        with pytest.raises(KeyError):
            end()
    w.step()
    assert all(task.done for task in tasks)


def test_all_bullets_know_what_ended_however_they_are_read():
    w = world()
    w.fire([0, 90], (9, 9), 1, life=2)
    w.fire([0, 180], (1, 9), 0.6, edge="bounce")
    everything = run(w, 2).bullets
    assert everything.bounced.index.tolist() == [1]
    everything.cancel()
    close(everything.ended.x, [11, 9])


class Monkey:
    """Gives random valid commands: between steps, from tasks, and from their `finally` blocks."""

    def __init__(self, seed, capacity, eager):
        self.w, self.eager, self.left = world(capacity=capacity, size=(96, 96)), eager, 150
        self.pick, self.seen = random.Random(seed).choice, []
        self.volleys, self.enemies = [self.w.bullets], [self.w.enemy((48, 80), 9)]

    def options(self):
        number = self.pick([0.0, -0.0, 0.5, -2])
        return self.pick([
            {}, {"accel": number, "limit": 1}, {"turn": number}, {"gravity": number}, {"life": 2},
            {"delay": 2}, {"orbit": (number, 9)}, {"orbit": self.enemies[-1]}, {"edge": "bounce"},
            {"edge": "end"}, {"radius": 9}, {"tag": "a"},
        ])  # fmt: skip

    def task(self, _=None):
        try:
            yield self.pick([1, 3, self.enemies[-1].gone])
        finally:
            self.act()

    def fire(self, at, parents=1):
        if len(self.w.bullets) + 5 * parents <= 30:
            gun, script = (
                self.pick([self.w.fire] * 3 + [self.w.shoot]),
                self.pick([None, self.task]),
            )
            self.volleys.append(gun(cf.ring(5), at, 20, script=script, **self.options()))

    def act(self):
        w, v, enemy = self.w, self.pick(self.volleys[-4:]), self.pick(self.enemies)
        self.left -= 1
        commands = [
            *[lambda: self.fire(enemy)] * 4, lambda: self.fire(v, len(v) or len(v.ended)),
            *[lambda: v.set(**self.options())] * 3, v.cancel, v.aim, v.release, enemy.kill,
            lambda: v.ease(2, speed=-0.0, by=30),
            lambda: self.volleys.append(self.pick([w.bullets, w.shots, v.bounced, v.tagged("a")])),
            lambda: self.enemies.append(w.enemy((30, 30), 2, self.pick([False, True]))),
            lambda: w.start(self.task(), self.pick([w, v, enemy]), frames=self.pick([None, 2])),
            lambda: self.seen.append([a.tolist() for a in (v.x, v.age, v.index, v.ended.index)]),
        ]  # fmt: skip
        if self.left > 0:
            self.pick(commands)()
        if self.eager:
            w.digest()

    def play(self):
        for _ in range(30):
            for _ in range(3):
                self.act()
            self.w.step()
            self.seen.append(self.w.digest())
            self.w.engine.bullets.validate()
        self.left, self.eager = 0, False
        return self.seen


@settings(seeded, max_examples=40)
@given(st.integers(0, 10**6))
def test_commands_act_as_if_at_once_whenever_the_pool_is_squeezed(seed):
    expected = Monkey(seed, 1000, eager=True).play()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "SQUEEZE_AT_ONCE", 3)
        assert Monkey(seed, 30, eager=False).play() == expected


def test_negative_zero_does_not_show_whether_a_column_is_idle():
    def digest(squeeze):
        w = world()
        w.fire(0, (9, 9), 1, accel=1).cancel()
        volley = w.fire(0, (9, 9), 1)
        if squeeze:
            w.engine.bullets.squeeze()
        volley.set(accel=-0.0)
        return w.digest()

    assert digest(True) == digest(False)


@posix
def test_a_forked_process_has_a_world_of_its_own():
    script = """if True:
        import os, curtainfire as cf
        w = cf.World()
        w.fire(0, (9, 9), 1), w.step()
        if not os.fork():
            w.step(), os._exit(int(w.bullets.x[0] != 11))
        assert os.wait()[1] == 0 and w.bullets.x[0] == 10
    """
    subprocess.run([sys.executable, "-c", script], check=True)
