"""A world in another program's arcade window."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import run, world

import curtainfire as cf

STATE = """VIEWPORT SCISSOR_BOX SCISSOR_TEST BLEND DEPTH_TEST CULL_FACE STENCIL_TEST BLEND_SRC_RGB
BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB CURRENT_PROGRAM ACTIVE_TEXTURE
VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING READ_FRAMEBUFFER_BINDING DRAW_FRAMEBUFFER_BINDING
UNPACK_ALIGNMENT PACK_ALIGNMENT COLOR_WRITEMASK"""
each_painter = pytest.mark.parametrize("painter", ["gpu", "cpu"])


@pytest.fixture
def theirs(display):
    import arcade

    window = arcade.Window(640, 480)
    yield window
    window.close()


def state(ctx):
    from pyglet import gl

    def get(name):
        gl.glGetIntegerv(getattr(gl, f"GL_{name}"), values := (gl.GLint * 4)())
        return list(values)

    found = {name: get(name) for name in STATE.split()}
    for unit in range(ctx.info.MAX_TEXTURE_IMAGE_UNITS):
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        found[unit] = get("TEXTURE_BINDING_2D"), get("TEXTURE_BINDING_2D_ARRAY")
    gl.glActiveTexture(found["ACTIVE_TEXTURE"][0])
    return found, ctx.viewport, ctx.blend_func, ctx.active_program, ctx.current_camera, ctx.error


def screen():
    import arcade

    return np.asarray(arcade.get_image().convert("RGB")).astype(int)


def scene():
    fog = cf.layer(Image.radial_gradient("L"), scroll=(1, 2), width=100, alpha=0.3)
    w = world(backdrop=["marsh", fog])
    w.fire(cf.ring(20), (192, 300), 2, look=cf.look(Image.linear_gradient("L"), width=20))
    return run(w, 40)


@each_painter
def test_it_draws_the_world_in_its_rectangle_and_nowhere_else(theirs, painter):
    theirs.clear((0, 90, 0))
    view = cf.View(scene(), (20, 10, 484, 448), painter=painter)
    view.draw()
    pixels = screen()
    assert np.abs(pixels[22:470, 70:454] - cf.picture(view.world)).mean() < 1.5
    pixels[22:470, 70:454] = 0, 90, 0
    assert (pixels == (0, 90, 0)).all()
    assert view.to_field(80, 30) == pytest.approx((10, 20))


@each_painter
@pytest.mark.parametrize("offscreen", [False, True])
def test_it_leaves_opengl_as_it_found_it(theirs, painter, offscreen):
    import arcade

    ctx = theirs.ctx
    target = (
        ctx.framebuffer(color_attachments=[ctx.texture((640, 480))]) if offscreen else ctx.screen
    )
    with target.activate():
        arcade.Camera2D(arcade.LBWH(5, 6, 300, 200), zoom=2, render_target=target).use()
        label = arcade.Text("theirs", 9, 9)
        label.draw()
        arcade.draw_circle_filled(50, 50, 20, arcade.color.RED)
        (buffer := ctx.buffer(reserve=4)).write(b"ours")
        (texture := ctx.texture((2, 2))).use(1)
        ctx.enable(ctx.DEPTH_TEST, ctx.CULL_FACE)
        ctx.blend_func, ctx.scissor = ctx.BLEND_ADDITIVE, (1, 2, 30, 40)
        before = state(ctx)
        view = cf.View(scene(), painter=painter)
        for _ in range(2):
            view.draw()
            assert state(ctx) == before
        assert np.frombuffer(target.read(viewport=(300, 200, 90, 90)), np.uint8).std() > 10
    assert (texture.size, buffer.read()) == ((2, 2), b"ours")


def test_the_manuals_window_shows_bullets(display):
    import arcade

    page = (Path(__file__).parents[1] / "docs/embedding.md").read_text(encoding="utf-8")
    exec(re.search(r"(?s)# window\.py\n(.*?)```", page)[1], names := {"__name__": "window"})
    window = names["Cabinet"]()
    try:
        for _ in range(120):
            window.on_fixed_update(1 / 60)
        window.on_draw()
        assert (screen()[20:580, 40:520].max(axis=2) > 200).sum() > 2000
    finally:
        arcade.close_window()


def test_naming_it_does_not_import_arcade():
    script = "import sys, curtainfire as cf; cf.View; assert 'arcade' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
