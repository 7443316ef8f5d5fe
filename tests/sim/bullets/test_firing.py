"""`fire`, formations and volleys."""

import itertools
import math

import numpy as np
import pytest
from PIL import Image
from support import close, points, run, same_angles, world

import curtainfire as cf
from curtainfire.sim.core.colors import NAMED

AT = (192, 300)


def flown(formation, frames=10, **options):
    """Where a formation is after flying at speed 1, from the muzzle, as complex numbers."""
    w = world()
    volley = w.fire(formation, AT, 1, **options)
    run(w, frames)
    return volley.x - AT[0] + 1j * (volley.y - AT[1])


@pytest.mark.parametrize(
    ("formation", "angles"),
    [
        (cf.ring(4, 10), [10, 100, 190, 280]),
        (cf.fan(3, 40, 270), [250, 270, 290]),
        (cf.fan(1, 40, 270), [270]),
        (cf.ring(0), []),
        (cf.ring(2) * cf.fan(2, 20), [350, 10, 170, 190]),
        (cf.ring(2).turned(5) + cf.ring(1), [5, 185, 0]),
        (np.array([1, 2, 3, 4])[::2], [1, 3]),
        (33, [33]),
    ],
)
def test_headings(formation, angles):
    same_angles(world().fire(formation, AT, 1).angle, angles)


@pytest.mark.parametrize(
    ("formation", "expected"),
    [
        (cf.stack(3, 0.5, 90), [10j, 7.5j, 5j]),
        (cf.line(3, 20, 90), [10 + 10j, 10j, -10 + 10j]),
        (cf.ring(2).offset(5), [15, -15]),
        (cf.polygon(4, 2), [10, 5 + 5j, 10j, -5 + 5j, -10, -5 - 5j, -10j, 5 - 5j]),
        (cf.star(2, 1, inner=0.2), [10, 2j, -10, -2j]),
        (cf.curve(4, lambda t: (2 * cf.cos(t), cf.sin(t))), [20, 10j, -20, -10j]),
        (cf.ring(2).rigid(3), [13, 7]),
        (cf.ring(1, 90) * cf.ring(4).rigid(3, grow=0.1), [14j, -4 + 10j, 6j, 4 + 10j]),
        (cf.stack(2) * cf.ring(2).offset(4), [14, -14, 9, -9]),
    ],
)
def test_shapes(formation, expected):
    close(flown(formation), expected)


def test_a_shape_holds_while_it_brakes():
    star = cf.star(5, 4)
    close(flown(star, 40, accel=-0.05, limit=0), flown(star, 1) * 9.5)


def test_scatter_stays_within_its_bounds_and_repeats_with_the_seed():
    volleys = [
        w.fire(cf.scatter(w.rng, 500, 40, 90, slowest=0.5, radius=30), AT, 2)
        for w in (world(), world())
    ]
    first, second = volleys
    assert first.x.tolist() == second.x.tolist()
    close([first.angle.min(), first.angle.max()], [70, 110], 1)
    close([first.speed.min(), first.speed.max()], [1, 2], 0.05)
    close(np.hypot(*(points(first) - AT).T).max(), 30, 0.5)


@pytest.mark.parametrize("speed", [1, [1]])
def test_aim_points_angle_0_at_the_player_as_it_stood(speed):
    w = world()
    volley = w.fire(cf.fan(3, 20), (92, 148), speed, aim=True)
    run(w, 1, cf.Controls(dx=1))
    same_angles(volley.angle, [305, 315, 325])


def test_numbers_and_arrays_give_the_same_bits():
    digests = []
    for each in (lambda n: n, lambda n: [n] * 7):
        w = world()
        w.fire(
            cf.ring(7, 3), (each(9), each(-50)), each(1.3), aim=True, accel=each(0.01),
            limit=each(2), turn=each(0.3), life=each(70), delay=each(2), radius=each(3),
            color=each("blue"), gravity=each(0.01), size=each(2), glow=each(True),
        )  # fmt: skip
        digests.append(run(w, 50).digest())
    assert digests[0] == digests[1]


def test_arrays_are_copied():
    w, speeds = world(), np.array([1.0, 2.0])
    volley = w.fire(0, AT, speeds)
    speeds[:] = 9
    assert volley.speed.tolist() == [1, 2]
    with pytest.raises(ValueError, match="read-only"):
        volley.speed[0] = 3


def test_firing_from_a_volley_goes_parent_by_parent():
    w = world()
    parents = w.fire([0, 90], ([10, 20], 300), 1)
    children = w.fire(cf.fan(3, 20), parents, [1, 2, 3], relative=True, life=[[5], [9]])
    assert children.x.tolist() == [10, 10, 10, 20, 20, 20]
    assert children.speed.tolist() == [1, 2, 3] * 2
    same_angles(children.angle, [350, 0, 10, 80, 90, 100])
    assert run(w, 5) and children.index.tolist() == [3, 4, 5]
    assert w.fire(0, parents, speed=[4, 5]).speed.tolist() == [4, 5]
    parents.cancel()
    assert len(w.fire(0, parents, speed=[4, 5], angle=[[1], [2]])) == 0


@pytest.mark.parametrize("as_script", [False, True])
def test_bullets_whose_life_has_just_ended_can_be_fired_from(as_script):
    bursts = []

    def burst(shells):
        yield 40
        bursts.append(shells.world.fire(cf.ring(3), at=shells, speed=0))

    def main(w):
        shells = w.fire([0, 180], AT, speed=1, life=40, script=burst if as_script else None)
        yield from burst(shells) if not as_script else ()

    run(cf.stage(main).world(), 41)
    assert bursts[0].x.tolist() == [232] * 3 + [152] * 3


def test_the_ended_survive_a_squeeze_and_name_their_places():
    w = world(capacity=16)
    volley = w.fire(270, (np.arange(16), 5), speed=[9, 1] * 8, edge="end", walls="bottom")
    run(w, 1)
    for _ in range(9):
        w.fire(cf.ring(8), AT, 0).cancel()
    assert volley.ended.index.tolist() == volley.ended.x.tolist() == list(range(0, 16, 2))
    assert volley.ended.y.tolist() == [0] * 8
    assert run(w, 1) and len(volley.ended) == 0


def test_selections_keep_their_index_and_touch_only_their_own():
    w = world()
    volley = w.fire(0, (np.arange(6) * 10, 300), speed=0, tag="row")
    other = w.fire(0, (20, 300), speed=0)
    volley.where(volley.index == 0).cancel()
    odd = volley.where(volley.index % 2 == 1)
    odd.where(odd.x > 10).set(speed=[1, 2])
    assert odd.index.tolist() == [1, 3, 5]
    assert w.bullets.speed.tolist() == [0, 0, 1, 0, 2, 0]
    assert len(w.bullets.tagged("row")) == 5 and len(w.bullets.tagged("none")) == 0
    w.bullets.within(10, (20, 300)).cancel()
    assert (volley.index.tolist(), len(other)) == ([4, 5], 0)


def test_all_bullets_means_those_alive_at_that_moment():
    w = world()
    w.fire(0, AT, 0, life=[1, 2, 9, 9])
    everything = run(w, 1).bullets
    w.fire(0, AT, 0)
    run(w, 1)
    assert (len(everything), everything.index.tolist(), len(w.bullets)) == (2, [1, 2], 3)


def test_set_changes_only_what_it_names():
    w = world()
    volley = w.fire(0, AT, 1, accel=1, limit=3, turn=1, life=4)
    run(w, 1)
    volley.set(accel=2, life=5, y=100)
    run(w, 4)
    close([*volley.speed, *volley.angle, *volley.age], [10, 5, 5])
    assert run(w, 1) and len(volley) == 0


def test_set_can_aim_turn_and_delay():
    w = world()
    volley = w.fire(10, (92, 148), 0, turn=5, life=3)
    volley.set(angle=20, relative=True)
    same_angles(volley.angle, [30])
    volley.aim(offset=5)
    run(w, 1)
    volley.set(delay=10, speed=1)
    run(w, 11)
    close([*volley.angle, *volley.age, *volley.y], [320, 2, 148 + cf.sin(320)])


OPTIONS = {
    "accel": 0.01, "turn": 1, "life": 50, "delay": 3, "gravity": 0.01, "wind": 0.01, "homing": 0.5,
    "orbit": (150, 250), "edge": "bounce", "look": "star", "color": "blue", "radius": 9, "size": 2,
    "spin": 3, "glow": True, "tag": "a", "aim": True, "angle": 7,
}  # fmt: skip


@pytest.mark.parametrize("command", ["fire", "set"])
def test_no_option_is_lost_beside_another(command):
    def state(*names):
        w, chosen = world(capacity=8), {name: OPTIONS[name] for name in names}
        if command == "fire":
            w.fire(cf.ring(2, 20), AT, 1, **chosen)
        else:
            w.fire(cf.ring(2, 20), AT, 1).set(**chosen)
        for _ in range(5):
            w.step()
        return w.digest()

    alone = {name: state(name) for name in OPTIONS}
    for first, second in itertools.combinations(OPTIONS, 2):
        assert state(first, second) == state(second, first) not in (alone[first], alone[second])


NUMBERS = ["speed", "accel", "limit", "turn", "life", "delay", "radius", "size", "spin", "gravity"]
WRONG = [math.nan, math.inf, -1e30, 10**400, "3", [1, math.nan, 1], [1, 2], [[1], [1, 2]], 1j, {}]


@pytest.mark.parametrize("name", [*NUMBERS, "homing", "color", "look", "edge", "aim", "orbit"])
def test_a_wrong_argument_is_named_and_changes_nothing(name):
    w = world()
    volley = w.fire(cf.ring(3), AT, 1)
    before = w.digest()
    for wrong in WRONG:
        if name in ("orbit", "aim") and wrong == [1, 2]:
            continue
        with pytest.raises((TypeError, ValueError), match=name):
            w.fire(cf.ring(3), AT, **{"speed": 1, name: wrong})
        with pytest.raises((TypeError, ValueError), match=name):
            volley.set(**{"speed": 5, name: wrong})
    assert w.digest() == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.fire(0, (math.nan, 0), 1), "at's x"),
        (lambda w: w.fire(0, (1, 2, 3), 1), "at must be a pair"),
        (lambda w: w.fire(0, None, 1), "at must be a pair"),
        (lambda w: w.fire("ring", AT, 1), "formation"),
        (lambda w: w.fire(0, AT, 1, colour="red"), "did you mean 'color'"),
        (lambda w: w.fire(0, AT, 1, look="knive"), "did you mean 'knife'"),
        (lambda w: w.fire(0, AT, 1, life=0), "life"),
        (lambda w: w.fire(0, AT, 1, radius=-1), "radius"),
        (lambda w: w.fire(0, AT, 1, relative=True), "relative"),
        (lambda w: w.fire(0, AT, 1, walls="left"), "walls needs"),
        (lambda w: w.fire(0, AT, 1, edge="end", bounces=2), "bounces needs"),
        (lambda w: w.fire(0, AT, 1, script=lambda: None), "positional"),
        (lambda w: cf.ring(-1), "n must"),
        (lambda w: cf.ring(10**6) * cf.ring(10**6), "most at once"),
        (lambda w: w.bullets.where([1, 0]), "booleans"),
        (lambda w: w.bullets.ease(5), "needs speed"),
        (lambda w: cf.World(capacity=0), "capacity"),
        (lambda w: cf.World(difficulty="brutal"), "difficulty"),
        (lambda w: cf.Controls(dx=5), "dx"),
    ],
)
def test_mistakes_are_named(call, message):
    w = world()
    with pytest.raises((TypeError, ValueError), match=message):
        call(w)
    assert len(w.bullets) == 0


def test_colours_are_names_or_hues():
    w = world()
    blue, red = cf.rgb(72, 116, 255), cf.rgb(255, 56, 72)
    assert w.fire(0, AT, 1, color=["blue", "red", blue]).color.tolist() == [blue, red, blue]
    assert cf.hue([0, 120, 480]).tolist() == [cf.hue(360), cf.hue(120), cf.hue(120)]


def test_a_painted_formation_keeps_its_colours_inside_another():
    w, pair = world(), cf.ring(1).painted("blue") + cf.ring(1)
    volley = w.fire(
        (cf.ring(1).painted("orange") + cf.ring(1)) * pair.rigid(3), AT, 1, color="lime"
    )
    assert volley.color.tolist() == [NAMED[it] for it in ("blue", "orange", "blue", "lime")]


def test_a_look_from_a_png_has_a_hitbox_to_match(tmp_path):
    Image.new("RGBA", (40, 20), "red").save(tmp_path / "弾 1.png")
    look = cf.look(tmp_path / "弾 1.png")
    for gap, hits in ((7.9, 1), (8.1, 0)):
        w = world()
        w.fire(0, (192, 48 + gap), 0, look=look)
        assert run(w, 1).player.hits == hits
    (tmp_path / "fake.png").write_text("not a picture")
    with pytest.raises(ValueError, match="not a PNG"):
        cf.look(tmp_path / "fake.png")


@pytest.mark.parametrize("speed", [1, np.ones(20)])
def test_a_full_pool_warns_at_the_scripts_line(speed):
    w = world(capacity=10)
    w.fire(0, (9, 9), 1)
    with pytest.warns(RuntimeWarning, match="full") as caught:
        w.fire(cf.ring(20), (9, 9), speed)
    assert caught[0].filename == __file__
