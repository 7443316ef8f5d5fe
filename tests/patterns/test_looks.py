"""Sheets, animation, tints and formats, as they are drawn."""

import hashlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from support import run, world

import curtainfire as cf
from curtainfire.replays import changes

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def blocks(rows, side=16):
    return Image.fromarray(np.array(rows, np.uint8).repeat(side, 0).repeat(side, 1))


def fired(look, angle=0, **options):
    w = world(backdrop="dark")
    w.fire(angle, (100, 300), 0, look=look, **options)
    return run(w, 8)


def seen(w, right=0, up=0):
    return pytest.approx(cf.picture(w)[148 - up, 100 + right].tolist(), abs=6)


def test_a_crop_takes_that_part_of_a_sheet():
    look = cf.look(blocks([[RED, GREEN], [BLUE, WHITE]]), crop=(0, 16, 16, 16))
    assert (look.width, look.radius) == (16, 4.8)
    assert seen(fired(look)) == BLUE


@pytest.mark.parametrize("enemy", [False, True])
def test_frames_loop_in_reading_order_from_the_wearers_birth(enemy):
    look = cf.look(blocks([[RED, GREEN], [BLUE, WHITE]]), frames=(2, 2), every=10)
    w = run(world(backdrop="dark"), 17)
    _ = w.enemy((100, 300), None, look=look) if enemy else w.fire(0, (100, 300), 0, look=look)
    for color in (RED, GREEN, BLUE, WHITE, RED):
        assert seen(run(w, 10)) == color


@pytest.mark.parametrize("angle", [0, 90])
@pytest.mark.parametrize(
    ("points", "front"), [("right", GREEN), ("up", RED), ("left", BLUE), ("down", WHITE)]
)
def test_the_side_that_points_leads(points, front, angle):
    off = (0, 0, 0)
    picture = blocks([[off, RED, off], [BLUE, off, GREEN], [off, WHITE, off]])
    w = fired(cf.look(picture, points=points), angle)
    assert seen(w, *((0, 16) if angle else (16, 0))) == front


def test_an_enemy_stays_upright_whichever_way_its_picture_points():
    w = world()
    w.enemy((100, 300), None, look=cf.look(blocks([[RED], [BLUE]]), points="up"))
    assert seen(run(w, 10), up=8) == RED


def test_a_tint_colours_white_and_grey_and_leaves_pure_colours():
    look = cf.look(blocks([[WHITE, (128,) * 3, BLUE]]), tint=True)
    w = fired(look, color=cf.rgb(200, 100, 0))
    assert [seen(w, x) for x in (-16, 0, 16)] == [(200, 100, 0), (100, 50, 0), BLUE]


@pytest.mark.parametrize("name", ["a.jpg", "a.webp", "a.png"])
def test_a_photo_is_turned_as_its_exif_data_says(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    blocks([[RED, BLUE]], 32).save(tmp_path / name, exif=exif, quality=100)
    for source in (tmp_path / name, Image.open(tmp_path / name)):
        w = fired(cf.look(source))
        assert [seen(w, up=16), seen(w, up=-16)] == [RED, BLUE]


@pytest.mark.parametrize("side", [100, 700, 2048])
def test_a_picture_keeps_stripes_of_one_pixel(side):
    stripes = np.tile(np.array([0, 255], np.uint8), (side, side // 2))
    w = world(size=(200, 200), player_at=(0, 0))
    w.fire(0, (100, 100), 0, look=cf.look(Image.fromarray(stripes), radius=1))
    row = cf.picture(run(w, 8))[100, 80:120, 0].astype(int)
    assert np.abs(np.diff(row)).min() > 240


@pytest.mark.parametrize(
    "options",
    [
        {"crop": (8, 0, 16, 16)}, {"crop": (0, 0, 0, 4)}, {"crop": (0, 0)}, {"frames": 3},
        {"frames": 0}, {"every": 0}, {"points": "north"}, {"tint": "red"},
    ],
    ids=str,
)  # fmt: skip
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        cf.look(blocks([[RED]]), **options)


@pytest.fixture
def recorded(tmp_path):
    blocks([[RED, GREEN]]).save(tmp_path / "a.png")
    (tmp_path / "s.py").write_bytes(
        b"import curtainfire as cf\n"
        b"LOOKS = [cf.look('a.png'), cf.look('a.png', width=9, radius=1)]\n"
        b"@cf.stage\ndef s(w):\n    for look in LOOKS: w.fire(0, (9, 99), 1, look=look)"
    )
    recorder = cf.Recorder(cf.load(tmp_path / "s.py"))
    for _ in range(70):
        recorder.step()
    return recorder.replay()


@pytest.mark.parametrize(("side", "same"), [(16, True), (20, False)])
def test_new_art_spoils_a_replay_only_if_a_hitbox_changes(tmp_path, recorded, side, same):
    blocks([[BLUE, BLUE]], side).save(tmp_path / "a.png")
    stage = cf.load(tmp_path / "s.py")
    assert (not changes(recorded, stage)) == same
    assert (run(stage.world(), 70).digest() == recorded.recording.digests[70]) == same


def test_a_fingerprint_of_whole_pictures_is_still_recognised(tmp_path, recorded):
    parts = sorted(hashlib.sha256(file.read_bytes()).digest() for file in tmp_path.glob("*.p*"))
    older = replace(recorded, fingerprint=hashlib.sha256(b"".join(parts)).hexdigest()[:32])
    assert not changes(older, cf.load(tmp_path / "s.py"))
