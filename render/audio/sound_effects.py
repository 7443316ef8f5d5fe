"""The sound effects: one for each kind of cue, for enemy fire, and for the menus."""

from typing import NamedTuple

from .instruments import Instrument, bell, harp, trumpet
from .synth import Wave, decay, echo, glide, hertz, mix, noise, peaking, pitch, shaped, times, tone


class Effect(NamedTuple):
    wave: Wave
    rest: int
    """The frames that must pass before it sounds again."""


def _chirp(start: float, end: float, seconds: float, *overtones: float) -> Wave:
    t = times(seconds)
    return shaped(tone(glide(t, start, end, seconds), (1, *overtones)) * decay(t, seconds / 3))


def _puff(low: float, high: float, seconds: float, attack: float = 0.002) -> Wave:
    t = times(seconds)
    return shaped(noise(t, low, high) * decay(t, seconds / 4), attack, seconds / 4)


def _run(instrument: Instrument, notes: str, gap: float, held: float) -> Wave:
    frequencies = [hertz(pitch(note)) for note in notes.split()]
    return mix(*((gap * k, instrument(each, held)) for k, each in enumerate(frequencies)))


def _together(*waves: Wave) -> Wave:
    return mix(*((0, wave) for wave in waves))


def effects() -> dict[str, Effect]:
    """What is heard all the time is short and soft, so that what matters stands out."""
    pop = _together(_puff(300, 3500, 0.3), 0.7 * _chirp(420, 70, 0.22, 0.3))
    fall = mix((0, _chirp(2400, 900, 0.09, 0, 0.3)), (0.07, _chirp(1500, 110, 0.7, 0.3, 0.3)))
    blast = _together(_puff(40, 900, 1.6), 0.5 * _puff(900, 6000, 1.2, 0.3), _chirp(160, 38, 1.3))
    glitter = _run(bell, "A6 E6 D6 A5 E6 A6", 0.045, 0.05)
    summons = _together(_run(trumpet, "D4 A4 D5", 0.05, 0.4), 4 * _puff(1500, 7000, 1.0, 0.35))
    hum = _together(_chirp(150, 330, 0.5, 0.8, 0.6, 0.5, 0.4, 0.3), _chirp(2200, 660, 0.4))
    table = {  # the wave, its peak and its rest
        "shot": (_together(_chirp(1300, 600, 0.05), _puff(2500, 7000, 0.04)), 0.06, 6),
        "damage": (_together(_puff(300, 1600, 0.06), 0.5 * _chirp(260, 150, 0.05)), 0.1, 7),
        "fire": (_together(_chirp(760, 260, 0.11, 0.2), 0.7 * _puff(500, 2600, 0.09)), 0.13, 9),
        "graze": (_together(_puff(4000, 10000, 0.05), 0.3 * _chirp(3100, 3500, 0.05)), 0.16, 5),
        "item": (_chirp(1500, 2100, 0.07), 0.11, 4),
        "defeat": (pop, 0.38, 4),
        "beam": (hum, 0.26, 20),
        "hit": (_together(_chirp(1900, 1300, 0.12, 0, 0.4), _puff(800, 6000, 0.06)), 0.5, 8),
        "miss": (echo(_together(fall, _puff(100, 2500, 0.6)), 0.13), 0.62, 30),
        "bomb": (blast, 0.7, 30),
        "cancel": (glitter, 0.2, 24),
        "power": (_run(harp, "C5 E5 G5 C6 E6", 0.05, 0.08), 0.36, 20),
        "extend": (echo(_run(bell, "E5 G5 C6 G5 C6 E6 G6", 0.075, 0.12), 0.15), 0.45, 30),
        "card": (echo(summons, 0.16), 0.42, 30),
        "capture": (echo(_run(bell, "D5 F#5 A5 D6 F#6 A6", 0.06, 0.5), 0.18), 0.48, 30),
        "tick": (_together(_chirp(1760, 1700, 0.14, 0.3), 0.4 * _puff(2000, 6000, 0.02)), 0.4, 20),
        "speech": (_run(harp, "A5 D6", 0.04, 0.03), 0.18, 4),
        "move": (_chirp(880, 990, 0.06, 0.2), 0.2, 0),
        "choose": (_run(bell, "A5 E6", 0.06, 0.05), 0.3, 0),
        "back": (_run(harp, "E5 A4", 0.06, 0.04), 0.26, 0),
        "pause": (_run(harp, "E6 B5 E6", 0.07, 0.04), 0.26, 0),
    }
    return {name: Effect(peaking(wave, peak), rest) for name, (wave, peak, rest) in table.items()}
