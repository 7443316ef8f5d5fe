"""Arrange a tune for melody, second voice, harp, strings, bass and drums, as a seamless loop."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .instruments import Instrument, bass, drum_kit, harp, strings
from .synth import RATE, Wave, hertz, peaking, pitch
from .tunes import Tune

PEAK = 0.6
_LOWEST_BASS, _LOWEST_CHORD = pitch("A1"), pitch("G3")


class Bar(NamedTuple):
    chord: tuple[int, int, int]
    """Root, third and fifth, in semitones above C."""
    melody: list[str]


def bars(text: str) -> list[Bar]:
    found = []
    for chord, *melody in map(str.split, re.split(r"[|\n]", text.strip())):
        root = pitch(chord.removesuffix("m") + "0") % 12
        third = 3 if chord.endswith("m") else 4
        found.append(Bar((root, (root + third) % 12, (root + 7) % 12), melody))
    return found


def notes(words: list[str]) -> Iterator[tuple[str, float, float]]:
    """Each note of a bar, with its start and its length as shares of the bar."""
    starts = [place for place, word in enumerate(words) if word != "-"]
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        if words[start] != ".":
            yield words[start], start / len(words), (end - start) / len(words)


class _Mix:
    """A stereo loop, measured in bars. What rings past its end is heard at its start."""

    def __init__(self, bar_seconds: float, length: int) -> None:
        self._bar_seconds = bar_seconds
        self.samples = np.zeros((2, round(length * bar_seconds * RATE)), np.float32)
        self._sounds: dict[tuple[Instrument, int, float], Wave] = {}

    def add(self, wave: Wave, at: float, gain: float, pan: float = 0) -> None:
        start = round(at * self._bar_seconds * RATE)
        stereo = np.array([[gain * (1 - pan)], [gain * (1 + pan)]], np.float32) * wave
        fits = min(len(wave), self.samples.shape[1] - start)
        self.samples[:, start : start + fits] += stereo[:, :fits]
        self.samples[:, : len(wave) - fits] += stereo[:, fits:]

    def sound(self, instrument: Instrument, note: int, length: float) -> Wave:
        key = instrument, note, length
        if key not in self._sounds:
            self._sounds[key] = instrument(hertz(note), length * self._bar_seconds)
        return self._sounds[key]

    def reverberate(self) -> None:
        """A few echoes that cross from side to side: two of the room, then two in time."""
        dry, eighth = self.samples[::-1].copy(), self._bar_seconds / 8
        for delay, gain in ((0.043, 0.16), (0.097, 0.13), (2 * eighth, 0.14), (4 * eighth, 0.06)):
            self.samples += gain * np.roll(dry, round(delay * RATE), axis=1)


def arrange(tune: Tune) -> Wave:
    """The verse alone, the verse with drums, the chorus, and the chorus in two voices."""
    verse, chorus = bars(tune.verse), bars(tune.chorus)
    first, second = tune.voices
    form = [
        (verse, first, None),
        (verse, second, None),
        (chorus, first, None),
        (chorus, second, first),
    ]
    score = [(bar, lead, under) for section, lead, under in form for bar in section]
    mix = _Mix(len(verse[0].melody) * 30 / tune.tempo, len(score))
    for at, (bar, lead, under) in enumerate(score):
        _melody(mix, at, bar, lead, under)
        _harmony(mix, at, bar, tune.ripple)
    mix.reverberate()  # before the bass and drums, which it would muddy
    kit = drum_kit()
    for at, (bar, _, _) in enumerate(score):
        root = _above(_LOWEST_BASS, bar.chord[0])
        for step, start, length in notes(tune.bass.split()):
            mix.add(mix.sound(bass, root + int(step), length), at + start, gain=0.5)
        if at >= len(verse) // 2:
            _drums(mix, at, kit, tune.drums, at % len(verse), len(verse))
    return peaking(mix.samples, PEAK)


def _above(lowest: int, degree: int) -> int:
    return lowest + (degree - lowest) % 12


def _melody(mix: _Mix, at: int, bar: Bar, lead: Instrument, under: Instrument | None) -> None:
    for name, start, length in notes(bar.melody):
        note = pitch(name)
        mix.add(mix.sound(lead, note, length), at + start, gain=0.9, pan=-0.1)
        if under is not None:  # the nearest note of the chord that is at least a third below
            lower = max(_above(note - 14, degree) for degree in bar.chord)
            mix.add(mix.sound(under, lower, length), at + start, gain=0.45, pan=0.35)


def _harmony(mix: _Mix, at: int, bar: Bar, ripple: str) -> None:
    chord = sorted(_above(_LOWEST_CHORD, degree) for degree in bar.chord)
    for note, pan in zip(chord, (-0.6, 0, 0.6), strict=True):
        mix.add(mix.sound(strings, note, 1), at, gain=0.17, pan=pan)
    for place, start, length in notes(ripple.split()):
        octave, degree = divmod(int(place), 3)
        wave = mix.sound(harp, chord[degree] + 12 * octave, length)
        mix.add(wave, at + start, gain=0.24, pan=0.2 * int(place) - 0.5)


def _drums(mix: _Mix, at: int, kit: dict[str, Wave], rhythm: str, place: int, section: int) -> None:
    """The bar is at `place` in a `section` of bars, which opens with a crash and ends in a roll."""
    words = rhythm.split()
    for letters, start, _ in notes(words):
        for letter in letters:
            mix.add(kit[letter], at + start, gain=0.8, pan=0.3 * (letter == "h"))
    if place == 0:
        mix.add(kit["c"], at, gain=0.8, pan=-0.3)
    if place == section - 1 and "s" in rhythm:
        for stroke in (3, 2, 1):
            mix.add(kit["s"], at + 1 - stroke / (2 * len(words)), gain=0.7 - 0.12 * stroke)
