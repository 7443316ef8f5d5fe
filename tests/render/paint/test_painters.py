import io
import math

import numpy as np
import pytest
from PIL import Image
from support import run

import curtainfire as cf
from curtainfire.render import art
from curtainfire.render.paint import stamps
from curtainfire.render.paint.atlas import Atlas, built_in
from curtainfire.render.paint.cpu import CpuPainter
from curtainfire.render.paint.drawlist import DrawList
from curtainfire.render.scene.scene import Scene
from curtainfire.sim.core.colors import NAMED
from curtainfire.sim.core.looks import BULLET_LOOKS, ITEMS, LOOKS, Look
from curtainfire.sim.core.scenery import BACKDROPS, Transform


@pytest.fixture(scope="module")
def atlas():
    return Atlas()


@pytest.fixture(scope="module")
def paint(atlas):
    painter = CpuPainter(atlas)
    return lambda sprites: painter.paint(sprites, sprites.size)[..., 2::-1].astype(int)


def png_look(pixels):
    file = io.BytesIO()
    Image.fromarray(np.array(pixels, np.uint8)).save(file, "PNG")
    return Look("mine", 16, 4, png=file.getvalue())


def jumble(size, count, backdrop="night"):
    """Every picture, in all sizes, shapes and headings, some over each edge."""
    rng, sprites = np.random.default_rng(1), DrawList(size, backdrop)
    for k in range(count):
        angle, half = rng.uniform(0, 7) * (k % 3 > 0), rng.choice([3, 8, 15.3, 50])
        at = rng.uniform(-20, np.add(size, 20))
        shape = (half * rng.choice([1, 1, 2.5]), half), (math.cos(angle), math.sin(angle))
        inks = cf.rgb(*rng.integers(256, size=3)), rng.choice([1, 0.5]), rng.choice([0, 0, 1])
        sprites.add(k % len(art.NAMES), at, *shape, *inks)
    return sprites


def test_every_look_and_item_has_a_picture():
    assert {look.name for look in LOOKS} | set(ITEMS) <= set(art.NAMES)


@pytest.mark.parametrize("look", BULLET_LOOKS, ids=lambda look: look.name)
def test_a_bullets_hitbox_lies_inside_its_picture(look):
    alpha = art.paint(look.name)[4]
    y, x = (np.indices(alpha.shape) + 0.5) * look.width / len(alpha) - look.width / 2
    hitbox = np.hypot(np.maximum(abs(x) - look.stretch, 0), y) <= look.radius
    assert (alpha[hitbox] > 0.2).mean() > 0.97
    assert hitbox.sum() < (alpha > 0.2).sum()


@pytest.mark.parametrize("half", [(6, 6), (9, 5)], ids=["stamped", "stretched"])
@pytest.mark.parametrize(("alpha", "glow"), [(1, 0), (0.5, 0), (1, 1), (0.3, 1)])
def test_blending_is_premultiplied_and_glow_adds(atlas, paint, half, alpha, glow):
    color, cover = np.array([200, 100, 250]), 0.8
    sprites = DrawList((40, 30))
    expected = paint(sprites)[15, 20]
    picture = atlas.picture(png_look([[[*color, cover * 255]]]))
    for _ in range(2):
        sprites.add(picture, (20, 15), half, alpha=alpha, glow=glow)
        expected = np.minimum(
            color * cover * alpha + expected * (1 - cover * alpha * (1 - glow)), 255
        )
    assert paint(sprites)[15, 20] == pytest.approx(expected, abs=4)


def test_a_png_stands_upright_and_turns_anticlockwise(atlas, paint):
    pixels = np.zeros((16, 16, 4))
    pixels[:8, 8:] = 255
    sprites = DrawList((80, 40))
    sprites.add(atlas.picture(png_look(pixels)), (20, 20), (16, 16))
    sprites.add(atlas.picture(png_look(pixels)), (60, 20), (16, 16), heading=(0, 1))
    lit = paint(sprites)[12::16, [12, 28, 52, 68], 0] > 200
    assert lit.tolist() == [[False, True, True, False], [False] * 4]


@pytest.mark.parametrize("mode", ["RGB", "L", "LA", "P", "I;16"])
@pytest.mark.parametrize("size", [(8, 8), (40, 20), (2048, 1)])
def test_any_kind_of_png_keeps_its_shade_and_its_shape(atlas, mode, size):
    grey = Image.new("L", size, 100)
    image, file = (
        Image.new(mode, size, 25700) if mode == "I;16" else grey.convert(mode),
        io.BytesIO(),
    )
    image.save(file, "PNG")
    number = atlas.picture(Look("mine", 16, 4, png=file.getvalue()))
    page, top, left, side = next(atlas.squares(number))
    texels = atlas.pages[page, top : top + side, left : left + side, :, 0]
    solid = texels[texels[..., 3] == 255]
    assert side >= size[0]
    assert len(solid) == side * (side * size[1] // size[0])
    assert (solid[:, :3] == 100).all()


def test_a_line_of_overlapping_dots_keeps_its_colour(paint):
    sprites = DrawList((60, 20))
    for x in range(10, 50):
        sprites.add(built_in("dot"), (x, 10), (3, 3), color=NAMED["blue"])
    assert np.abs(paint(sprites)[8:12, 15:45] - (72, 116, 255)).mean() < 25


def test_sprites_over_an_edge_look_as_they_would_on_a_larger_field(atlas, paint):
    black = atlas.picture(png_look([[[0, 0, 0, 255]]]))
    small, large = jumble((101, 75), 150), jumble((101, 75), 150)
    large.size = (165, 139)
    large.shapes[:2] += 32
    for sprites in (small, large):
        sprites.shapes[:, 0], sprites.styles[0] = (0, 0, 1, 0, 500, 500), black | 255 << 16
    assert np.abs(paint(small) - paint(large)[32:-32, 32:-32]).max() <= 4


def test_absurd_sprites_leave_no_mark(paint):
    sprites = DrawList((33, 17))
    empty = paint(sprites)
    for value in (math.nan, math.inf, -math.inf, 1e30, -1e30):
        sprites.add(0, (value, 5), (8, 8))
        sprites.add(0, (5, value), (8, 8))
        sprites.add(0, (5, 5), (value, value))
    assert (paint(sprites) == empty).all()


def test_overflowing_the_stamps_does_not_change_the_picture(atlas, paint):
    sprites = jumble((200, 200), 400)
    cramped, expected = CpuPainter(atlas), paint(sprites)
    cramped.paint(DrawList((9, 9)), (9, 9))
    cramped._stamps[0].store[0][stamps.SLOTS, stamps.STAMPS] = stamps.SLOTS // 2 - 20
    for _ in range(stamps.KEPT_FOR + 2):
        assert (cramped.paint(sprites, sprites.size)[..., 2::-1] == expected).all()


@pytest.mark.parametrize("name", BACKDROPS)
def test_backdrops_are_dark_and_scroll_down_without_a_seam(paint, name):
    sprites = DrawList((256, 600), name)
    still = paint(sprites)
    sprites.backdrop[0] = sprites.backdrop[0]._replace(top=64)
    assert (paint(sprites)[64:] == still[:-64]).all()
    assert still.max() < 80
    jumps = np.abs(np.diff(still, axis=0)).mean((1, 2))
    assert jumps[255] <= np.delete(jumps, [255, 511]).max()


@pytest.mark.parametrize(
    "camera",
    [(1, 1, 0, 0), (-1, 1, 400, 0), (2, -2, -90, 500), (0.4, 1, 120, 0), (0.6, 0.6, 5, 9)],
    ids=["plain", "mirrored", "zoomed and flipped", "turning", "far"],
)
@pytest.mark.parametrize("squares", [False, True], ids=["quads", "squares"])
def test_the_two_painters_agree(window, atlas, tmp_path, camera, squares):
    from curtainfire.render.window.painters import choose_painter

    sprites, area = jumble((400, 300), 140, "marsh"), (30, 20, 800, 600)
    if squares:
        w = cf.World(size=(400, 300), backdrop="marsh")
        x, y, angle, size = w.rng.random((4, 12)) * [[400], [300], [360], [1]]
        for look in BULLET_LOOKS:
            inks = {"color": cf.hue(angle), "glow": size > 0.8, "alpha": 1 - size / 2}
            w.fire(angle + x, (x, y), 1, look=look, size=0.5 + size, spin=4, life=99, **inks)
            x, y = np.roll(x, 1), np.roll(y, 2)
        sprites = Scene(atlas).compose(run(w, 9), 0.5)
    sprites.backdrop[0] = sprites.backdrop[0]._replace(top=160)
    sprites.camera = Transform(*camera)
    pictures = []
    for name in ("gpu", "cpu"):
        window.clear()
        choose_painter(window.ctx, atlas, name).draw(sprites, area)
        pixels = np.frombuffer(window.ctx.screen.read(viewport=area), np.uint8)
        pictures.append(pixels.reshape(600, 800, 3)[::-1])
    Image.fromarray(np.hstack(pictures)).save(tmp_path / "both.png")
    difference = np.abs(pictures[0].astype(int) - pictures[1])
    assert pictures[0].std() > 30
    assert difference.mean() < 1.5, tmp_path
    assert (difference > 64).mean() < 0.002, tmp_path


def test_software_opengl_gets_the_cpu_painter(window):
    assert "llvmpipe" in window.ctx.info.RENDERER
    assert window.painter.name == "cpu"
