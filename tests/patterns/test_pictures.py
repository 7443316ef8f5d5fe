"""Looks from users' own PNG files."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from support import run, world

import curtainfire as cf

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def png(kind, depth, left, right, **chunks):
    """A 16 x 16 PNG whose halves have these samples. Pillow cannot write most of its kinds."""

    def chunk(name, data):
        body = name.encode() + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    bits = "".join(f"{sample:0{depth}b}" for sample in left * 8 + right * 8)
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    head = struct.pack(">IIBBBBB", 16, 16, depth, kind, 0, 0, 0)
    chunks = {"IHDR": head, **chunks, "IDAT": zlib.compress(row * 16), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*each) for each in chunks.items())


def keyed(kind, depth, key, other):
    return png(kind, depth, key, other, tRNS=struct.pack(f">{len(key)}H", *key))


def drawn(look=None):
    w = world()
    if look is not None:
        w.fire(0, (100, 300), 0, look=look)
    return cf.picture(run(w, 30)).astype(int)[148]


COLOURS = {"PLTE": bytes([9, 9, 9, 170, 170, 170]), "tRNS": b"\0"}
HALF_CLEAR = {
    "grey 1": (keyed(GREY, 1, [0], [1]), 255),
    "grey 1, white is clear": (keyed(GREY, 1, [1], [0]), 0),
    "grey 2": (keyed(GREY, 2, [1], [2]), 170),
    "grey 4": (keyed(GREY, 4, [15], [10]), 170),
    "grey 8": (keyed(GREY, 8, [99], [170]), 170),
    "grey 16": (keyed(GREY, 16, [0xAA01], [0xAAAA]), 170),
    "rgb 8": (keyed(RGB, 8, [255, 0, 255], [170] * 3), 170),
    "rgb 16": (keyed(RGB, 16, [0xAAAA, 0xAA01, 0xAAAA], [0xAAAA] * 3), 170),
    "rgb 16, a dark key": (keyed(RGB, 16, [170] * 3, [0xAAAA] * 3), 170),
    **{f"palette {n}": (png(PALETTE, n, [0], [1], **COLOURS), 170) for n in (1, 2, 4, 8)},
    "grey and alpha 16": (png(GREY_ALPHA, 16, [0xFFFF, 0], [0xAAAA, 0xFFFF]), 170),
    "rgba 16": (png(RGBA, 16, [0xFFFF] * 3 + [0], [0xAAAA] * 3 + [0xFFFF]), 170),
}


@pytest.mark.parametrize("name", HALF_CLEAR)
def test_every_kind_of_png_keeps_its_transparency(tmp_path, name):
    data, grey = HALF_CLEAR[name]
    (tmp_path / "a.png").write_bytes(data)
    row = drawn(cf.look(tmp_path / "a.png", width=64, radius=1))
    assert (row[84] == drawn()[84]).all()
    assert np.abs(row[116] - grey).max() <= 1


def test_an_opaque_16_bit_grey_is_scaled_and_not_clipped(tmp_path):
    (tmp_path / "a.png").write_bytes(png(GREY, 16, [0x5555], [0xAAAA]))
    row = drawn(cf.look(tmp_path / "a.png", width=64))
    assert np.abs(row[[84, 116]] - [[85], [170]]).max() <= 1


def padded(folder, box, size=(64, 64), padding=0):
    picture = Image.new("RGBA", size, (255, 255, 255, padding))
    picture.paste("white", box)
    picture.save(folder / "a.png")
    return folder / "a.png"


@pytest.mark.parametrize("padding", [0, 3])
@pytest.mark.parametrize("corner", [(22, 22), (0, 0), (44, 22), (13, 13), (22, 40)])
def test_padding_changes_neither_the_hitbox_nor_where_the_drawing_is(tmp_path, corner, padding):
    box = (*corner, corner[0] + 20, corner[1] + 20)
    look = cf.look(padded(tmp_path, box, padding=padding), width=128)
    assert look.radius == pytest.approx(12)
    white = np.flatnonzero((drawn(look) > 200).all(axis=1))
    assert (white[0], white[-1]) == pytest.approx((80, 119), abs=1)


def test_a_comet_keeps_its_head_at_the_centre(tmp_path):
    look = cf.look(padded(tmp_path, (0, 27, 37, 37)))
    assert (look.width, look.radius) == (64, 3)


def test_a_picture_with_a_radius_or_with_no_padding_is_left_as_it_is(tmp_path):
    path = padded(tmp_path, (0, 0, 9, 9))
    assert cf.look(path, radius=2).png == path.read_bytes()
    look = cf.look(padded(tmp_path, (0, 0, 30, 20), (30, 20)))
    assert (look.radius, look.png) == (6, path.read_bytes())


def test_an_array_is_the_picture_that_pillow_makes_of_it():
    pixels = np.arange(48, dtype=np.uint8).reshape(4, 4, 3)
    assert cf.layer(pixels) == cf.layer(Image.fromarray(pixels))


@pytest.mark.parametrize(
    "pixels", [np.zeros((4, 4, 3)), np.zeros((4, 3), np.uint8), np.zeros((0, 4, 3), np.uint8)]
)
def test_an_array_that_is_no_picture_is_refused(pixels):
    with pytest.raises(ValueError, match="uint8"):
        cf.layer(pixels)
