"""Pictures into files. Each format takes them one at a time, so a clip of any length fits."""

import io
import itertools
import struct
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import GifImagePlugin, Image

Pictures = Iterable[Image.Image]


class Format(NamedTuple):
    write: Callable[[BinaryIO, Pictures, int], None]
    fps: int
    """The usual pictures a second, or 0 for a still."""
    fastest: int = 60


def _png(file: BinaryIO, pictures: Pictures, fps: int) -> None:
    (picture,) = pictures
    picture.save(file, "PNG")


def _durations(fps: int, ticks: int) -> Iterator[int]:
    """Each picture's time in whole `ticks` a second, rounded so that the clip never drifts."""
    ends = (round(k * ticks / fps) for k in itertools.count())
    return (end - start for start, end in itertools.pairwise(ends))


def _gif(file: BinaryIO, pictures: Pictures, fps: int) -> None:
    for k, (picture, time) in enumerate(zip(pictures, _durations(fps, 100), strict=False)):
        indexed = picture.quantize(method=Image.Quantize.FASTOCTREE)
        if k == 0:
            file.writelines(GifImagePlugin.getheader(indexed, info={"loop": 0})[0])
        file.writelines(
            GifImagePlugin.getdata(indexed, duration=10 * time, include_color_table=True)
        )
    file.write(b";")


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _webp(file: BinaryIO, pictures: Pictures, fps: int) -> None:
    """Wrap stills in WebP's animation container: pillow's own writer wants all of them at once."""
    file.write(_chunk(b"RIFF", b"WEBP"))
    for k, (picture, time) in enumerate(zip(pictures, _durations(fps, 1000), strict=False)):
        extent = _triples(picture.width - 1, picture.height - 1)
        if k == 0:
            animated, black_forever = b"\2\0\0\0", b"\0\0\0\xff\0\0"
            file.write(_chunk(b"VP8X", animated + extent) + _chunk(b"ANIM", black_forever))
        still = io.BytesIO()
        picture.save(still, "WEBP", quality=80, method=2)
        header, no_blending = _triples(0, 0) + extent + _triples(time), b"\2"
        file.write(_chunk(b"ANMF", header + no_blending + still.getvalue()[12:]))
    length = file.tell() - 8
    if length >> 32:
        raise ValueError("a WebP file holds at most 4 GB: record fewer frames, or an MP4")
    file.seek(4)
    file.write(struct.pack("<I", length))


def _mp4(file: BinaryIO, pictures: Pictures, fps: int) -> None:
    import av

    # By name: through a file object, PyAV prints a traceback of its own when the disk is full.
    with av.open(file.name, "w", "mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", fps, {"crf": "18", "preset": "veryfast"})
        codec = stream.codec_context  # BT.709 in limited range, and tagged, or players must guess
        codec.colorspace = codec.color_primaries = codec.color_trc = codec.color_range = 1
        for k, picture in enumerate(pictures):
            if k == 0:  # players want 4:2:0, which needs even sides
                codec.width, codec.height = (side + side % 2 for side in picture.size)
                codec.pix_fmt = "yuv420p"
            pixels = np.asarray(picture.crop((0, 0, codec.width, codec.height)))
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24")
            frame = frame.reformat(
                format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
            )
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


FORMATS = {
    ".png": Format(_png, 0),
    ".gif": Format(_gif, 25, fastest=50),
    ".webp": Format(_webp, 30),
    ".mp4": Format(_mp4, 60),
}
