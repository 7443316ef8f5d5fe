"""The game: a folder for each stage, with its timeline and a file for each spell card."""

CAMPAIGN: dict[str, tuple[str, ...]] = {
    "marsh": ("foxfire", "paper-lanterns", "ember-willow", "moth-to-flame"),
    "abyss": ("chambered-shell", "sardine-run", "drowned-harp", "jelly-bloom"),
    "orrery": ("perihelion", "thirteenth-hour", "gear-train", "zodiac", "music-of-the-spheres"),
}
"""Each stage's bundled name, and its cards' names, in the order of play: the mid-boss's first."""
