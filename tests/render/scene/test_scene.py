import io

import numpy as np
import pytest
from PIL import Image

import curtainfire as cf
from curtainfire.render.paint.atlas import Atlas, built_in
from curtainfire.render.scene.scene import Scene


@pytest.fixture
def scene():
    return Scene(Atlas())


def run(w, frames, scene=None, **held):
    for _ in range(frames):
        w.step(cf.Controls(**held))
        if scene:
            scene.observe(w)


def listed(sprites):
    """Rows of picture, x, y, cos, sin, half length and half breadth, in the order of drawing."""
    rows = []
    for some, run in sprites.in_order():
        if run is None:
            rows += [(int(sprites.styles[i]) & 1023, *sprites.shapes[:, i]) for i in some]
        for place, form, _ in sprites.squares[:, some].T.tolist() if run else ():
            x, y = (run.origin + run.unit * it for it in (place & 0xFFFF, place >> 16))
            angle, size = (form >> 11 & 1023) * 2 * np.pi / 1024, form >> 21
            half = (1 + size % 128 / 128) * 2 ** (size // 128 - 1)
            rows += [(form & 1023, x, y, np.cos(angle), np.sin(angle), half, half)] * bool(size)
    return np.array(rows)


def drawn(sprites, name):
    rows = listed(sprites)
    return rows[rows[:, 0] == built_in(name), 1:]


def test_bullets_are_drawn_in_firing_order_facing_their_heading(scene):
    w = cf.World()
    for k in range(3):
        w.fire(cf.ring(20, k), (192, 300), 1 + k, look="rice", size=2)
    run(w, 10)
    w.bullets.where(w.bullets.x < 190).cancel()
    v, angle = w.bullets, np.radians(w.bullets.angle)
    expected = np.c_[v.x, v.y, np.cos(angle), np.sin(angle), np.full((len(v), 2), 16)]
    assert drawn(scene.compose(w), "rice") == pytest.approx(expected, abs=0.006)


def test_spin_turns_the_picture_and_round_looks_stay_upright(scene):
    w = cf.World()
    w.fire(30, (100, 300), 1, look="star", spin=6)
    w.fire(30, (100, 300), 1, look="bubble")
    run(w, 10)
    assert drawn(scene.compose(w), "star")[0, 2:4] == pytest.approx([0, 1], abs=1e-5)
    assert drawn(scene.compose(w), "bubble")[0, 2:4].tolist() == [1, 0]


def test_a_delayed_bullet_is_only_a_flash_until_it_moves(scene):
    w = cf.World()
    volley = w.fire(0, (100, 300), 1, delay=5)
    for _ in range(8):
        w.step()
        assert len(drawn(scene.compose(w), "ball")) == (volley.x[0] > 100)


@pytest.mark.parametrize("name", ["ball", "ship", "beam", "moth", "power"])
def test_a_fraction_of_zero_shows_the_frame_before(scene, name):
    w = cf.World()
    w.fire(cf.ring(5), (192, 300), 3, turn=2, accel=0.1)
    w.beam(20, (50, 200), turn=1, delay=0, length=200)
    w.bolt(0, (0, 400), 5, delay=0, length=40)
    w.enemy((100, 400), 5, look="moth").fly(0, 2)
    w.engine.items.drop(300, 300, {"power": 3})
    run(w, 12, dx=1)
    before = drawn(scene.compose(w), name)[:, :2]
    run(w, 1, dx=1)
    assert np.abs(drawn(scene.compose(w), name)[:, :2] - before).max() > 1
    assert drawn(scene.compose(w, 0), name)[:, :2] == pytest.approx(before, abs=0.01)


def test_hazards_cover_the_rest_and_the_focused_hitbox_covers_them(scene):
    w = cf.World()
    w.fire(0, (100, 300), 1)
    w.beam(0, (0, 400), delay=0)
    w.enemy((300, 300), 5)
    w.engine.items.drop(300, 200, {"point": 1})
    run(w, 3, shoot=True, focus=True)
    sprites = scene.compose(w)
    pictures = listed(sprites)[:, 0].tolist()
    order = ["point", "needle", "wisp", "ship", "beam", "ball", "heart"]
    assert sorted(order, key=lambda name: pictures.index(built_in(name))) == order
    run(w, 1)
    assert not len(drawn(scene.compose(w), "heart"))


@pytest.mark.parametrize("kind", ["beam", "bolt", "trail"])
def test_a_laser_hits_just_where_it_is_drawn(kind):
    def world(at):
        w = cf.World(invincible=True, player_at=at)
        if kind == "beam":
            w.beam(0, (50, 200), width=30, length=150, delay=0, color="red")
        elif kind == "bolt":
            w.bolt(0, (50, 200), 4, width=30, delay=0, color="red")
        else:
            w.trail(0, (50, 200), 4, width=30, frames=120, delay=0, color="red")
        run(w, 30)
        return w

    solid = cf.picture(world((350, 20)))[::-1, 140, 0] > 220
    top = np.flatnonzero(solid).max() + 1
    assert world((140, top + 2)).engine.hit_by is None
    assert world((140, top - 1)).engine.hit_by[0] == "laser"


def test_the_overlay_shows_real_hitboxes(scene):
    w = cf.World()
    w.fire(0, (100, 300), 0, radius=9)
    w.fire(90, (200, 300), 0, look="knife")
    w.step()
    scene.hitboxes = True
    sprites = scene.compose(w)
    assert drawn(sprites, "circle")[0].tolist() == [100, 300, 1, 0, 9, 9]
    assert drawn(sprites, "box")[0] == pytest.approx([200, 300, 0, 1, 8, 2.2], abs=1e-4)


def test_cancelled_bullets_fly_to_the_player_and_are_gone(scene):
    w = cf.World()
    w.fire(cf.ring(50_000), (192, 350), 1)
    run(w, 20, scene)
    w.cancel()
    scene.forget()
    scene.observe(w)
    heights = []
    for _ in range(3):
        heights.append(drawn(scene.compose(w), "glint")[:, 1].mean())
        run(w, 22, scene)
    assert heights[0] == pytest.approx(350, abs=2)
    assert heights[2] < 150
    assert not len(drawn(scene.compose(w), "glint"))


@pytest.mark.parametrize("calm", [False, True])
def test_calm_does_not_shake(calm):
    scene, w = Scene(Atlas(), calm), cf.World()
    run(w, 3, scene, bomb=True)
    assert (scene.compose(w).camera.apply(192, 48) == (192, 48)) == calm


def test_drawing_does_not_change_the_game(scene):
    def digest(draw):
        w = cf.load("entrance").world()
        for frame in range(260):
            w.step(cf.Controls(shoot=True, bomb=frame == 200))
            draw(w)
        return w.digest()

    assert digest(scene.compose) == digest(lambda w: None)


def test_picture_is_rgb_with_the_top_row_first():
    w = cf.World(size=(200, 100))
    w.fire(0, (150, 80), 0, look="dot", size=4, color="orange")
    run(w, 8)
    pixels = cf.picture(w, scale=2)
    assert (pixels.shape, pixels.dtype) == ((200, 400, 3), np.uint8)
    assert pixels[40, 316] == pytest.approx((255, 138, 36), abs=3)


def test_a_notebook_shows_a_world_as_its_picture():
    w = cf.World()
    assert (np.array(Image.open(io.BytesIO(w._repr_png_()))) == cf.picture(w)).all()


@pytest.mark.parametrize("scale", [0, -1, float("nan"), 1e6, "big"])
def test_picture_refuses_a_bad_scale(scale):
    with pytest.raises((ValueError, TypeError), match="scale"):
        cf.picture(cf.World(), scale)
