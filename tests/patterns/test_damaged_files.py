"""Damage that a file's decoder does not see at once. None of it may surface in mid-play."""

import struct

import numpy as np
import pytest
import soundfile
from PIL import Image, ImageFont
from support import world

import curtainfire as cf
from curtainfire.render.audio.samples import decoded


@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0MM\0*\0"])
@pytest.mark.parametrize("name", ["face.png", "face.webp"])
@pytest.mark.parametrize("use", [cf.look, cf.layer, lambda path: world().say("Hi", "Me", path)])
def test_a_picture_whose_orientation_cannot_be_read_is_refused_by_name(tmp_path, name, exif, use):
    Image.new("RGB", (4, 4)).save(tmp_path / name, exif=exif)
    with pytest.raises(ValueError, match=f"cannot use .*{name}"):
        use(tmp_path / name)


@pytest.mark.parametrize("rate", [128, 16_000_000])
def test_a_sound_at_a_rate_that_no_device_plays_is_refused(tmp_path, rate):
    soundfile.write(tmp_path / "a.wav", np.zeros(99), rate)
    with pytest.raises(ValueError, match=rf"a\.wav: .*{rate:,} samples a second"):
        world().sound(tmp_path / "a.wav")


@pytest.mark.filterwarnings("error")
def test_samples_that_are_no_numbers_are_silent_and_huge_ones_are_clipped(tmp_path):
    soundfile.write(tmp_path / "a.wav", [0.5, np.nan, 3e38, -np.inf], 8000, "FLOAT")
    assert decoded(tmp_path / "a.wav").data.ravel().tolist() == [16384, 0, 32767, -32768]


def test_further_channels_are_mixed_in_evenly(tmp_path):
    soundfile.write(tmp_path / "a.wav", [[0.5, 0, 0.25, 0.75]], 8000, "FLOAT")
    assert decoded(tmp_path / "a.wav").data.tolist() == [[16384, 8192]]


def test_a_letter_that_is_damaged_in_a_games_font_comes_from_another(display, tmp_path):
    from curtainfire.render.words import fonts

    data = bytearray(fonts._usual("mono").read_bytes())
    start, size = struct.unpack_from(">II", data, data.index(b"glyf") + 8)
    data[start + size // 100 : start + size] = b"\x7f" * (size - size // 100)
    (path := tmp_path / "worn.ttf").write_bytes(data)
    with pytest.raises(OSError):
        ImageFont.truetype(path).getmask("z")
    fonts.use(path)
    try:
        assert fonts.face("z", "body", 20).path == fonts._usual("body")
    finally:
        fonts.use(None)
