"""The buttons that work each control, until a player chooses others."""

from collections.abc import Mapping, Sequence

Bindings = Mapping[str, Sequence[str]]
"""The names of the buttons of each action."""

KEYS: Bindings = {
    "up": ["UP", "W"],
    "down": ["DOWN", "S"],
    "left": ["LEFT", "A"],
    "right": ["RIGHT", "D"],
    "shoot": ["Z"],
    "bomb": ["X"],
    "focus": ["LSHIFT", "RSHIFT"],
    "pause": ["ESCAPE"],
}
"""These name places, as on a US keyboard. Any other table names what the keys type."""
PAD: Bindings = {
    "shoot": ["a"],
    "bomb": ["b"],
    "focus": ["rightshoulder", "righttrigger"],
    "pause": ["start"],
}
