"""The built-in tunes. Each is arranged when it is first played.

A bar is its chord, then a word for each eighth note: a note, "-" to hold it, or "." to rest.
"""

from typing import NamedTuple

from .instruments import Instrument, bell, flute, piano, trumpet


class Tune(NamedTuple):
    tempo: int
    """Quarter notes a minute."""
    voices: tuple[Instrument, Instrument]
    """One opens the tune, and the other takes it over."""
    bass: str
    """A bar of the bass, in semitones above the chord's root."""
    ripple: str
    """A bar of the harp, as places in the chord, counting upwards."""
    drums: str
    """A bar of kick, snare and hat."""
    verse: str
    chorus: str


TUNES = {
    "title": Tune(
        108,
        (piano, flute),
        bass="0 - - 7 12 - 7 -",
        ripple="0 2 3 4 5 4 3 2",
        drums="k . h . h k h .",
        verse="""
            Dm  A4 - D5 E5 F5 - E5 D5    | Bb  F5 - - - D5 - Bb4 C5
            C   E5 - - G5 E5 - C5 D5     | F   C5 - A4 - - - . A4
            Gm  Bb4 - D5 F5 G5 - F5 G5   | Dm  A5 - - F5 D5 - E5 F5
            Bb  F5 - D5 - Bb4 - D5 F5    | A   E5 - - - C#5 - - .""",
        chorus="""
            Bb  D5 - F5 - Bb5 - A5 G5    | C   G5 - - E5 C5 - G5 -
            Dm  A5 - - G5 F5 - E5 F5     | Dm  D5 - - - - - A4 C5
            Bb  D5 - F5 - Bb5 - C6 D6    | C   C6 - - G5 E5 - G5 Bb5
            A   A5 - - G5 E5 - C#5 E5    | Dm  D5 - - - - - . .""",
    ),
    "night": Tune(
        156,
        (piano, trumpet),
        bass="0 0 12 0 0 12 0 7",
        ripple="0 1 2 3 4 3 2 1 0 1 2 3 5 4 3 2",
        drums="kh h sh h kh kh sh h",
        verse="""
            Am  E5 - - A5 - - G5 A5      | Am  E5 - D5 C5 D5 - E5 -
            F   C5 - - A4 - - C5 D5      | G   D5 - E5 D5 B4 - G4 -
            Am  E5 - - A5 - - G5 A5      | Em  B5 - A5 G5 E5 - G5 -
            F   A5 - - F5 - - E5 F5      | E   E5 - - - G#5 - B5 -""",
        chorus="""
            F   C6 - - A5 - - C6 -       | G   B5 - - G5 - - D5 G5
            Am  A5 - E5 A5 B5 - C6 B5    | Am  A5 - - - - - E5 G5
            F   A5 - - C6 - - D6 C6      | G   D6 - - B5 - - G5 A5
            E   B5 - - G#5 E5 - G#5 B5   | Am  A5 - - - - - . .""",
    ),
    "marsh": Tune(
        138,
        (flute, piano),
        bass="0 - . 0 7 - 12 7",
        ripple="0 . 2 3 . 2 4 . 0 . 2 3 . 4 3 2",
        drums="kh . h h sh . h k h . kh h sh . h h",
        verse="""
            Em  B4 - E5 - G5 E5 D5 E5    | D   A5 - - F#5 D5 - A4 -
            C   G4 A4 C5 - E5 - G5 E5    | D   D5 - - - . A4 B4 D5
            Em  E5 - B4 - E5 G5 A5 B5    | G   D6 - B5 A5 G5 - D5 G5
            Am  A5 - E5 - C5 D5 E5 G5    | B   F#5 - - - D#5 - B4 -""",
        chorus="""
            C   E5 - G5 - C6 - B5 G5     | D   A5 - - D5 F#5 - A5 -
            Bm  B5 - - A5 F#5 - D5 F#5   | Em  G5 - F#5 - E5 - B4 D5
            Am  E5 - A5 - C6 - B5 A5     | D   A5 - F#5 - D5 - F#5 A5
            B   B5 - - A5 F#5 - D#5 F#5  | Em  E5 - - - - - . .""",
    ),
    "deep": Tune(
        120,
        (bell, flute),
        bass="0 - 0 7 - 12",
        ripple="0 1 2 3 4 5 6 5 4 3 2 1",
        drums="kh h h sh h kh",
        verse="""
            Cm  G5 - - Eb5 D5 C5         | Ab  Eb5 - - C5 - Ab4
            Eb  Bb4 - Eb5 G5 - Bb5       | Bb  F5 - - - - D5
            Fm  Ab5 - - G5 F5 C5         | Cm  Eb5 - G5 C6 - G5
            Ab  Ab5 - Eb5 C5 - Eb5       | G   D5 - - B4 - -""",
        chorus="""
            Ab  C6 - - Bb5 Ab5 Eb5       | Bb  F5 - Bb5 D6 - C6
            Gm  Bb5 - - G5 F5 D5         | Cm  Eb5 - G5 C6 - -
            Fm  Ab5 - C6 Ab5 G5 F5       | Ab  Eb5 - Ab5 C6 - Ab5
            G   G5 - D5 B4 - D5          | Cm  C5 - - - - .""",
    ),
    "cosmos": Tune(
        168,
        (bell, trumpet),
        bass="0 12 0 12 0 12 7 12",
        ripple="3 2 0 4 2 0 5 3 3 2 0 4 2 0 5 4",
        drums="k h ks h k h ks hk",
        verse="""
            Bm  B4 - F#5 - - E5 F#5 A5   | G   B5 - - G5 - - D5 E5
            A   E5 - A5 - - G5 F#5 E5    | D   F#5 - - D5 - - A4 -
            Em  G5 - - E5 B4 - E5 G5     | Bm  F#5 - - D5 B4 - D5 F#5
            G   G5 - B5 - D6 - B5 G5     | F#  A#5 - - - C#6 - - .""",
        chorus="""
            G   D6 - - B5 - - G5 B5      | A   C#6 - - A5 - - E5 A5
            F#m C#6 - D6 C#6 A5 - F#5 A5 | Bm  B5 - - F#5 - - B5 C#6
            Em  E6 - - D6 B5 - G5 B5     | G   D6 - - B5 G5 - B5 D6
            F#  C#6 - - A#5 F#5 - A#5 C#6 | Bm B5 - - - - - . .""",
    ),
    "duel": Tune(
        172,
        (trumpet, piano),
        bass="0 0 12 0 7 0 12 10",
        ripple="0 2 3 2 4 2 3 2 0 2 3 2 5 4 3 2",
        drums="kh h sh hk kh h sh sh",
        verse="""
            Gm  G5 - D5 G5 Bb5 - A5 G5   | Gm  D5 - - Bb4 D5 F5 G5 A5
            Eb  Bb5 - G5 Eb5 G5 - Bb5 C6 | F   A5 - - F5 C5 - F5 A5
            Gm  G5 - D5 G5 Bb5 - C6 D6   | Cm  Eb6 - D6 C6 G5 - Eb5 G5
            Eb  Bb5 - A5 G5 Eb5 - G5 Bb5 | D   A5 - - F#5 D5 F#5 A5 C6""",
        chorus="""
            Eb  Bb5 - - G5 - - Bb5 C6    | F   C6 - - A5 - - F5 C6
            Gm  D6 - C6 Bb5 A5 - Bb5 C6  | Bb  D6 - - Bb5 F5 - Bb5 D6
            Cm  Eb6 - - D6 C6 - G5 C6    | Gm  D6 - - Bb5 G5 - A5 Bb5
            D   A5 - D6 - C6 Bb5 A5 F#5  | Gm  G5 - - - - - . .""",
    ),
    "doom": Tune(
        150,
        (piano, trumpet),
        bass="0 0 0 12 0 0 7 0 0 12 7 12",
        ripple="0 2 3 5 3 2 0 2 4 6 4 2",
        drums="kh . k sh . h kh k k sh . s",
        verse="""
            Fm  F5 - - C5 F5 G5 Ab5 - G5 F5 - C5       | Db  Db5 - - F5 - Ab5 Db6 - - C6 - Ab5
            Bbm Bb5 - - F5 - Db5 Bb4 - Db5 F5 - Bb5    | C   G5 - - E5 - C5 E5 - G5 Bb5 - G5
            Fm  Ab5 - - F5 Ab5 Bb5 C6 - Bb5 Ab5 - F5   | Gb  Gb5 - - Bb5 - Db6 Bb5 - - Gb5 - Db5
            Bbm F5 - - Db5 - F5 Bb5 - Ab5 G5 - F5      | C   E5 - - G5 - - C6 - - - - .""",
        chorus="""
            Db  Db6 - - - - C6 Ab5 - - F5 - Ab5        | Eb  Bb5 - - - - G5 Eb5 - G5 Bb5 - Db6
            Cm  C6 - - G5 - C6 Eb6 - Db6 C6 - Bb5      | Fm  Ab5 - G5 F5 - - C5 - F5 Ab5 - C6
            Bbm Db6 - - - - C6 Bb5 - - F5 - Bb5        | Fm  C6 - - Ab5 - F5 Ab5 - C6 F6 - -
            C   E6 - - C6 - G5 Bb5 - Ab5 G5 - E5       | Fm  F5 - - - - - - - - . . .""",
    ),
    "swarm": Tune(
        160,
        (flute, bell),
        bass="0 - 12 0 - 7 12",
        ripple="0 2 4 5 4 2 3 5 6 5 3 4 2 1",
        drums="kh h sh kh h sh hk",
        verse="""
            F#m F#5 - A5 C#6 - B5 A5     | D   F#5 - E5 D5 - A4 D5
            E   E5 - G#5 B5 - A5 G#5     | C#m E5 - - C#5 - E5 G#5
            F#m A5 - F#5 C#6 - B5 C#6    | Bm  D6 - C#6 B5 - F#5 B5
            D   A5 - F#5 D5 - F#5 A5     | C#  G#5 - - F5 - C#5 .""",
        chorus="""
            D   D6 - - A5 - D6 E6        | E   E6 - - B5 - G#5 B5
            A   C#6 - B5 A5 - E5 A5      | F#m C#6 - - - - A5 C#6
            Bm  D6 - - F#6 - E6 D6       | F#m C#6 - A5 F#5 - A5 C#6
            C#  G#5 - C#6 B5 - A5 G#5    | F#m F#5 - - - - . .""",
    ),
    "dawn": Tune(
        92,
        (piano, flute),
        bass="0 - 7 - 12 -",
        ripple="0 2 3 4 3 2",
        drums="k . h . h .",
        verse="""
            D   A4 - D5 E5 F#5 -         | A   E5 - - - C#5 A4
            Bm  B4 - D5 - F#5 A5         | G   G5 - - F#5 D5 -
            D   F#5 - A5 - F#5 D5        | Em  E5 - G5 - B5 A5
            G   G5 - F#5 - D5 B4         | A   E5 - - - - .""",
        chorus="""
            G   B5 - - A5 G5 B5          | A   A5 - - E5 A5 C#6
            F#m C#6 - - A5 F#5 A5        | Bm  D6 - C#6 - B5 F#5
            G   G5 - B5 - D6 B5          | D   A5 - - F#5 D5 F#5
            A   E5 - G5 - F#5 E5         | D   D5 - - - - .""",
    ),
}
