"""Building blocks of sound: tones, noise, envelopes and echo. Times are in seconds."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float32]
"""Samples from -1 to 1: one row for mono, or (2, n) for stereo."""

RATE = 32_000
_TABLE = 4096
_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pitch(name: str) -> int:
    """The MIDI number of a note such as "F#4"."""
    if not (match := re.fullmatch(r"([A-G])([#b]?)(\d)", name)):
        raise ValueError(f"{name!r} is not a note")
    letter, accidental, octave = match.groups()
    return 12 * (int(octave) + 1) + _STEPS[letter] + {"#": 1, "b": -1, "": 0}[accidental]


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def times(seconds: float) -> Wave:
    """The moment of each sample in a sound of that length."""
    return (np.arange(round(seconds * RATE)) / RATE).astype(np.float32)


def tone(frequency: Wave, harmonics: Sequence[float] = (1,)) -> Wave:
    """A tone with a frequency for each sample. Harmonics too high to be sampled are left out."""
    kept = harmonics[: max(1, int(0.45 * RATE / frequency.max()))]
    cycle = np.fft.irfft(np.array([0, *kept]) * (-0.5j * _TABLE), _TABLE).astype(np.float32)
    phase = np.cumsum(frequency, dtype=np.float64) * (_TABLE / RATE)
    wave: Wave = cycle[phase.astype(np.int64) & (_TABLE - 1)]
    return wave


def steady(t: Wave, frequency: float, harmonics: Sequence[float] = (1,)) -> Wave:
    return tone(np.full_like(t, frequency), harmonics)


def glide(t: Wave, start: float, end: float, within: float) -> Wave:
    """Frequencies that move from `start` most of the way to `end` in that time."""
    return end + (start - end) * decay(t, within / 3)


def noise(t: Wave, low: float, high: float) -> Wave:
    """Hiss between two frequencies."""
    spectrum = np.fft.rfft(np.random.default_rng(len(t)).standard_normal(len(t)))
    bins = np.fft.rfftfreq(len(t), 1 / RATE) + 1
    spectrum /= (1 + (low / bins) ** 4) * (1 + (bins / high) ** 4)
    return peaking(np.fft.irfft(spectrum, len(t)), 1)


def decay(t: Wave, time: float) -> Wave:
    fading: Wave = np.exp(-np.minimum(t / time, 30))
    return fading


def shaped(wave: Wave, attack: float = 0.002, release: float = 0.02) -> Wave:
    """Fade both ends, so that it starts and stops with no click."""
    t = times(len(wave) / RATE)
    faded: Wave = wave * np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    return faded


def mix(*parts: tuple[float, Wave]) -> Wave:
    """The sum of waves, each starting at its own time."""
    starts = [round(time * RATE) for time, _ in parts]
    length = max(start + len(wave) for start, (_, wave) in zip(starts, parts, strict=True))
    total = np.zeros(length, np.float32)
    for start, (_, wave) in zip(starts, parts, strict=True):
        total[start : start + len(wave)] += wave
    return total


def echo(wave: Wave, gap: float, gain: float = 0.3) -> Wave:
    return mix(*((gap * repeat, wave * gain**repeat) for repeat in range(4)))


def peaking(wave: NDArray[np.floating], peak: float) -> Wave:
    scaled: Wave = (wave * (peak / np.abs(wave).max())).astype(np.float32, copy=False)
    return scaled
