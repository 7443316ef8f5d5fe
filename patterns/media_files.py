"""Whether a stage's sound files and pictures are whole."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Literal

from curtainfire.sim.core import media
from curtainfire.sim.core.media import MediaFile

Kind = media.Kind | Literal["backdrop"]
SOUND_SUFFIXES = ".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3"
PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg", ".webp"
MAX_SAMPLES = 1 << 27
"""Over 20 minutes of stereo at 48 kHz."""
LARGE_PICTURE = 4096, 32 << 20
"""The most pixels across, and bytes, of a backdrop or a portrait."""
RATES = range(1_000, 768_001)
"""Samples a second."""


@contextmanager
def using(what: str, path: Path | None) -> Iterator[None]:
    """Whatever is wrong with a file that this block reads becomes a ValueError that names it."""
    try:
        if path and not path.is_file():
            raise ValueError(
                "it is not an ordinary file" if path.exists() else "there is no such file"
            )
        yield
    except (OSError, ValueError, SyntaxError, TypeError, struct.error) as error:  # Pillow's, too
        raise ValueError(f"cannot use the {what}{f' {path}' if path else ''}: {error}") from None


def examine(kind: Kind, path: Path) -> MediaFile:
    """Raises ValueError if the file cannot be played or shown."""
    with using(kind, path):
        status = path.stat()
        return _examine(kind, path, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1024)
def _examine(kind: Kind, path: Path, version: tuple[int, int]) -> MediaFile:
    if kind == "sound":
        return MediaFile(path, version, _seconds(path))
    from . import image_files

    image_files.read(path, *LARGE_PICTURE)
    return MediaFile(path, version, 0)


def _seconds(path: Path) -> float:
    """It is decoded to its end, since damage may be anywhere."""
    import soundfile  # only a stage with sound files needs it

    try:
        with soundfile.SoundFile(path) as file:
            if file.frames * file.channels > MAX_SAMPLES:
                raise ValueError(f"it has more than {MAX_SAMPLES:,} samples")
            if file.samplerate not in RATES:
                raise ValueError(f"no device plays its {file.samplerate:,} samples a second")
            read = sum(iter(lambda: len(file.read(1 << 16, "float32")), 0))
            if not read or read < 0.99 * file.frames or _lost_samples(file.extra_info):
                raise ValueError("it is empty, damaged or cut short")
            return float(read / file.samplerate)
    except soundfile.LibsndfileError:
        raise ValueError("it is damaged, or is not a WAV, OGG, FLAC or MP3 file") from None


def _lost_samples(log: str) -> bool:
    """The decoder plays what is left of a WAV or OGG file, and tells only its log."""
    # A WAV file that was written to a pipe claims 2 GB or more, and is whole.
    sizes = re.search(r"^data : (\d{1,9}) \(should be (\d+)\)", log, re.M)
    cut_ogg = "lacks an end-of-stream" in log and "Junk after" in log
    return cut_ogg or "reports a hole" in log or bool(sizes and int(sizes[1]) > int(sizes[2]) + 64)
