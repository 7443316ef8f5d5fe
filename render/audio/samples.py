"""Sounds as a device takes them: 16-bit samples, from a built-in wave or a user's file."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .synth import RATE, Wave

_BLOCK = 1 << 16


class Samples(NamedTuple):
    data: NDArray[np.int16]
    """A row for each moment, with one channel or two."""
    rate: int


def synthesised(wave: Wave) -> Samples:
    return Samples(np.ascontiguousarray(_sixteen_bits(np.atleast_2d(wave).T)), RATE)


def decoded(path: Path) -> Samples:
    """Any channels past the first two are mixed into both."""
    import soundfile  # only a stage with sound files needs it

    with soundfile.SoundFile(path) as file:
        data, end = np.zeros((file.frames, min(file.channels, 2)), np.int16), 0
        # As floats, since the decoder's own integers wrap round where a loud file overshoots.
        while len(block := file.read(_BLOCK, "float32", always_2d=True)):
            if file.channels > 2:
                block = (block[:, :2] + block[:, 2:].mean(axis=1, keepdims=True)) / 2
            data[end : end + len(block)] = _sixteen_bits(block)
            end += len(block)
        return Samples(data[:end], file.samplerate)


def _sixteen_bits(wave: Wave) -> NDArray[np.int16]:
    return np.array(np.nan_to_num(wave).clip(-1, 32767 / 32768) * 32768, np.int16)
