"""Bullets as squares: what is shown of each, and that bands and threads change no pixel."""

import numpy as np
import pytest
from support import run, world

import curtainfire as cf
from curtainfire.render.paint.atlas import Atlas, built_in
from curtainfire.render.paint.cpu import CpuPainter
from curtainfire.render.paint.drawlist import DrawList
from curtainfire.render.scene.scene import Scene

AT = 100, 300
PIXEL = 448 - 300, 100


def shown(w, pixel=PIXEL):
    return cf.picture(w)[pixel].astype(int)


def dot(w, color, **options):
    return w.fire(0, AT, 0, look="dot", size=5, color=cf.rgb(*color), **options)


def medley(count, threads=None):
    w = cf.World(size=(640, 500), capacity=count, invincible=True, threads=threads, backdrop="dark")
    for look in ("dot", "rice", "star", "bubble"):
        some = count // 400 if look == "bubble" else count // 4
        x, y, angle, size = w.rng.random((4, some)) * [[700], [560], [360], [1]]
        w.fire(
            angle, (x - 30, y - 30), 0.1, look=look, color=cf.hue(3 * angle), glow=size > 0.9,
            alpha=np.where(size < 0.2, 0.5, 1), size=np.ceil(4 * size) if look == "bubble" else 1,
        )  # fmt: skip
    return run(w, 8)


def test_any_number_of_threads_paints_the_same_pixels():
    alone, *shared = (cf.picture(medley(420_000, threads)) for threads in (1, 2, 5))
    assert all((picture == alone).all() for picture in shared)


def test_squares_look_as_the_same_sprites_do_as_quads():
    w, atlas = medley(1200), Atlas()
    w.player.position, bullets = (0, 0), w.bullets
    squares, quads = Scene(atlas).compose(w), DrawList(w.size, "dark")
    halves = {"dot": 3, "rice": 8, "star": 10, "bubble": 36}
    names = ("look", "x", "y", "angle", "size", "color", "alpha", "glow")
    for look, x, y, angle, size, *inks in zip(
        *(getattr(bullets, n).tolist() for n in names), strict=True
    ):
        angle, half = angle * (look in ("rice", "star")), halves[look] * size
        quads.add(built_in(look), (x, y), (half, half), (cf.cos(angle), cf.sin(angle)), *inks)
    ours, theirs = (CpuPainter(atlas).paint(it, (640, 500))[:-40, :, :3] for it in (squares, quads))
    assert theirs.mean() > 30 and np.abs(ours.astype(int) - theirs).mean() < 0.6


def test_any_colour_is_shown_and_alpha_lets_the_backdrop_through():
    w = world(backdrop="dark")
    behind, volley = shown(w), dot(w, (10, 200, 90))
    run(w, 8)
    rim = PIXEL[0], PIXEL[1] + 8
    solid = shown(w, rim)
    assert solid == pytest.approx((10, 200, 90), abs=12)
    volley.set(alpha=0.5)
    assert shown(w, rim) == pytest.approx((solid + behind) / 2, abs=4)


def test_a_higher_layer_covers_a_later_bullet_and_one_below_zero_lies_under_enemies():
    w, alone = world(), world()
    dot(w, (255, 0, 0), layer=1), dot(w, (0, 0, 255)), dot(alone, (255, 0, 0))
    assert shown(run(w, 8)) == pytest.approx(shown(run(alone, 8)), abs=3)
    w, alone = world(), world()
    dot(w, (0, 255, 0), layer=-1)
    for each in (w, alone):
        each.enemy(AT, None, look="lantern")
    assert shown(run(w, 20)) == pytest.approx(shown(run(alone, 20)), abs=12)


def test_a_paused_bullet_looks_as_one_that_stands_still():
    w, still = world(), world()
    w.fire(0, AT, 3, look="knife").pause(30)
    still.fire(0, AT, 0, look="knife")
    assert (cf.picture(run(w, 9)) == cf.picture(run(still, 9))).all()


@pytest.mark.parametrize("options", [{"life": 9}, {"size": 1 / 64}], ids=["last move", "tiny"])
def test_whatever_hits_can_be_seen(options):
    w, empty = world(player_at=AT), world(player_at=AT)
    w.fire(0, AT, 0, color="lime", **options)
    assert run(w, 9).hit_by is not None
    w.player.position = empty.player.position = 300, 50
    run(empty, 9)
    near = slice(PIXEL[0] - 2, PIXEL[0] + 2), slice(PIXEL[1] - 2, PIXEL[1] + 2)
    assert np.abs(shown(w, near) - shown(empty, near)).max() > 60
