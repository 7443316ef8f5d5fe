"""Instruments: each gives the sound of one note, from its frequency and how long it is held."""

from collections.abc import Callable

import numpy as np

from .synth import Wave, decay, glide, noise, shaped, steady, times, tone

Instrument = Callable[[float, float], Wave]


def _vibrato(t: Wave, frequency: float) -> Wave:
    """It sets in late, as a singer's does."""
    wavering: Wave = frequency * (1 + 0.006 * np.clip(4 * t - 0.6, 0, 1) * np.sin(35 * t))
    return wavering


def piano(frequency: float, held: float) -> Wave:
    t = times(held + 0.25)
    body = steady(t, frequency, (1, 0.35, 0.1)) + 0.4 * steady(t, frequency * 1.002, (1, 0.3))
    hammer = steady(t, frequency, (0, 0.4, 0.45, 0.3, 0.2, 0.12, 0.05, 0.06))
    return 0.75 * shaped(body * decay(t, 0.7) + hammer * decay(t, 0.16), 0.003, 0.25)


def bell(frequency: float, held: float) -> Wave:
    t = times(held + 0.4)
    ring = steady(t, frequency, (1, 0.2)) * decay(t, 0.15 + held / 2)
    strike = steady(t, frequency, (0, 0, 0.15, 0.35, 0, 0, 0.08)) * decay(t, 0.09)
    return shaped(ring + strike, 0.002, 0.3)


def flute(frequency: float, held: float) -> Wave:
    t = times(held + 0.05)
    return shaped(0.7 * tone(_vibrato(t, frequency), (1, 0.22, 0.18, 0.04, 0.03)), 0.03, 0.08)


def trumpet(frequency: float, held: float) -> Wave:
    t = times(held + 0.03)
    lips = _vibrato(t, frequency) * glide(t, 0.97, 1, 0.04)
    brass = tone(lips, (1, 0.7, 0.5, 0.3, 0.18, 0.1, 0.05, 0.03))
    return shaped(brass * (0.45 + 0.15 * decay(t, 0.1)), 0.015, 0.06)


def harp(frequency: float, held: float) -> Wave:
    t = times(held + 0.2)
    pluck = steady(t, frequency, (0, 0.5, 0.4, 0.2, 0.15, 0.08)) * decay(t, 0.06)
    return shaped(steady(t, frequency) * decay(t, 0.2) + pluck, 0.002, 0.15)


def strings(frequency: float, held: float) -> Wave:
    t, saw = times(held + 0.25), [harmonic**-1.4 for harmonic in range(1, 10)]
    pair = steady(t, frequency * 0.997, saw) + steady(t, frequency * 1.003, saw)
    return shaped(pair / 2, 0.2, 0.35)


def bass(frequency: float, held: float) -> Wave:
    t = times(held)
    growl = steady(t, frequency, (0, 0.3, 0.45, 0.3, 0.2, 0.14, 0.1, 0.06)) * decay(t, 0.14)
    return shaped(steady(t, frequency, (1, 0.45, 0.15)) * decay(t, 1.0) + growl, 0.004, 0.04)


def drum_kit() -> dict[str, Wave]:
    """Kick, snare, hat and crash, by their letters in a rhythm."""
    t, long = times(0.25), times(1.5)
    skin = tone(glide(t, 260, 180, 0.04)) * decay(t, 0.04)
    return {
        "k": shaped(tone(glide(t, 170, 50, 0.07)) * decay(t, 0.08), 0.001),
        "s": shaped(noise(t, 900, 8000) * decay(t, 0.06) + 0.45 * skin, 0.001),
        "h": shaped(0.35 * noise(t, 6000, 13000) * decay(t, 0.022), 0.001),
        "c": shaped(0.45 * noise(long, 3500, 12000) * decay(long, 0.4), 0.002, 0.3),
    }
