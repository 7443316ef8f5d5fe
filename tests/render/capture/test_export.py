import pytest
from PIL import Image

from curtainfire.render.capture.export import FORMATS


def test_an_mp4_is_tagged_bt709_and_starts_to_play_at_once(tmp_path):
    av, path = pytest.importorskip("av"), tmp_path / "green.mp4"
    with path.open("wb") as file:
        FORMATS[".mp4"].write(file, [Image.new("RGB", (64, 64), (0, 255, 0))] * 3, 60)
    data = path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(path) as video:
        codec = video.streams.video[0].codec_context
        tags = codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range
        planes = [bytes(plane)[0] for plane in next(video.decode(video=0)).planes]
    assert tags == (1, 1, 1, 1)
    assert planes == pytest.approx([173, 42, 26], abs=2)  # BT.601 has 145, 54 and 34
