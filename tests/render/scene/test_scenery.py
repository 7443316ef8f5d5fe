"""Backdrops from pictures, and the camera."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from support import run, world

import curtainfire as cf
from curtainfire.render.capture.offscreen import Offscreen

RED, BLUE = Image.new("RGB", (8, 8), (200, 0, 0)), Image.new("RGB", (8, 8), (0, 0, 200))
NOISE = Image.fromarray(np.random.default_rng(0).integers(256, size=(64, 48, 3), dtype=np.uint8))


def corner(w):
    return pytest.approx(cf.picture(w)[5, 5].tolist(), abs=3)


def test_a_path_counts_from_the_stages_file_and_is_watched(tmp_path):
    RED.save(tmp_path / "神社.png")
    BLUE.save(tmp_path / "lake.webp", lossless=True)
    (tmp_path / "s.py").write_text(
        "import curtainfire as cf\n@cf.stage(backdrop='神社.png')\n"
        "def s(w):\n    yield 10\n    w.backdrop = 'lake.webp'\n",
        encoding="utf-8",
    )
    stage = cf.load(tmp_path / "s.py")
    assert {file.name for file in stage.files} == {"s.py", "神社.png", "lake.webp"}
    w = stage.world()
    shown = [corner(run(w, frames)) for frames in (10, 15, 15)]
    assert shown == [(200, 0, 0), (100, 0, 100), (0, 0, 200)]


def test_layers_blend_from_back_to_front():
    veil = Image.new("RGBA", (4, 4), (0, 200, 0, 128))
    assert corner(world(backdrop=[RED, veil, cf.layer(BLUE, alpha=0.5)])) == (50, 50, 100)
    assert corner(world(backdrop=veil)) == (2, 102, 4)


@pytest.mark.parametrize(("scroll", "moved"), [(2, (20, 0)), ((3, 1), (-10, 30))])
def test_a_layer_repeats_and_scrolls(scroll, moved):
    w = world(size=(96, 400), backdrop=cf.layer(NOISE, scroll=scroll, width=48))
    before = cf.picture(w)[:128]
    assert len(np.unique(before)) > 200
    assert (cf.picture(run(w, 10))[:128] == np.roll(before, moved, (0, 1))).all()


def test_a_still_picture_covers_the_field_from_its_middle():
    w = world(size=(48, 32), backdrop=NOISE, player_at=(0, 0))
    assert (cf.picture(run(w, 9))[:8] == np.asarray(NOISE)[16:24]).all()


def test_a_replay_is_saved_without_its_picture():
    recorder = cf.Recorder(cf.load("spiral"), backdrop=RED, seed=3)
    recorder.step()
    assert cf.Replay.decode(recorder.replay().encode()).options == {"seed": 3}


def test_a_replay_cannot_name_a_picture_to_open(tmp_path, monkeypatch):
    RED.save(path := str(tmp_path / "a.png"))
    replay = replace(cf.Recorder(cf.load("spiral")).replay(), options={"backdrop": path})
    with monkeypatch.context() as patch:
        patch.setattr("curtainfire.sim.replay.file.BACKDROPS", [path])
        data = replay.encode()
    with pytest.raises(ValueError, match="is damaged: unknown backdrop"):
        cf.Replay.decode(data)


@pytest.mark.parametrize(
    "backdrop", ["nigth", "missing.png", 3, [[RED]]], ids=lambda it: str(it)[:20]
)
def test_a_bad_backdrop_is_refused_by_name(backdrop):
    with pytest.raises((TypeError, ValueError), match="backdrop"):
        cf.World(backdrop=backdrop)


def busy():
    w = world(backdrop=cf.layer(NOISE, width=192))
    w.fire(cf.ring(9), (100, 300), 3, look="knife")
    w.enemy((300, 350), None, look=cf.look(NOISE))
    return run(w, 20)


@pytest.mark.parametrize(("x", "y"), [(True, False), (False, True), (True, True)])
def test_a_flip_mirrors_the_whole_picture_and_changes_no_result(x, y):
    w = busy()
    before, digest = cf.picture(w).astype(int), w.digest()
    w.camera.flip(x=x, y=y, frames=0)
    assert np.abs(cf.picture(w)[:: 1 - 2 * y, :: 1 - 2 * x] - before).mean() < 0.1
    assert w.digest() == digest


def test_a_zoom_glides_and_keeps_its_point_in_place():
    w, scene = world(), Offscreen().scene
    w.camera.zoom(3, frames=20, at=(100, 300))
    views = [scene.compose(run(w, 5)).camera for _ in range(5)]
    assert [view.scale_x for view in views] == [1.3125, 2, 2.6875, 3, 3]
    assert {view.apply(100, 300) for view in views} == {(100, 300)}


@pytest.mark.parametrize("calm", [False, True])
def test_a_shake_dies_away_and_calm_drops_only_it(calm):
    w, scene = world(), Offscreen().scene
    scene.calm = calm
    w.camera.shake(10, frames=12)
    w.camera.flip(x=True, frames=0)
    assert (scene.compose(run(w, 2)).camera == (-1, 1, 384, 0)) == calm
    assert scene.compose(run(w, 10)).camera == (-1, 1, 384, 0)


def test_a_click_finds_what_is_shown_there(window):
    from curtainfire.render.art.theme import Box
    from curtainfire.render.window.world_view import WorldView

    w, view = world(), WorldView(window.atlas, Box(100, 50, 384, 448))
    w.camera.zoom(2, 0, at=(0, 0))
    w.camera.flip(y=True, frames=0)
    view.scene.compose(w)
    assert view.to_page(w, 30, 40) == (160, 418)
    assert view.to_field(w, 160, 418) == pytest.approx((30, 40))
