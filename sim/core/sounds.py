"""What scripts ask to be heard. It never affects the game, and the window plays it."""

import os
from pathlib import Path
from types import FrameType
from typing import Any, Literal, NamedTuple, get_args

from . import checks, media
from .arena import Arena
from .media import MediaFile

TuneName = Literal["title", "night", "marsh", "deep", "cosmos", "duel", "doom", "swarm", "dawn"]
EffectName = Literal[
    "shot", "damage", "fire", "graze", "item", "defeat", "beam", "hit", "miss", "bomb", "cancel",
    "power", "extend", "card", "capture", "tick", "speech", "move", "choose", "back", "pause",
]  # fmt: skip
TUNES: tuple[TuneName, ...] = get_args(TuneName)
EFFECTS: tuple[EffectName, ...] = get_args(EffectName)

Sound = str | MediaFile
"""A built-in tune or effect by name, or a file."""
Loop = tuple[float, float | None]
"""The seconds between which music repeats. An end of None is the end of the tune."""


class Music(NamedTuple):
    sound: Sound
    loop: Loop | None = (0, None)
    """With None it plays once."""
    volume: float = 1


class Soundtrack:
    """One world's music, and the effects that its scripts have played."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self.music: Music | None = Music("night")
        self.played: dict[Sound, tuple[int, float]] = {}
        """The frame in which each effect was last played, and its volume."""
        self.stand_ins: dict[str, tuple[Sound, float]] = {}
        """What is heard in place of a built-in effect, and its volume."""
        self._found: dict[tuple[object, ...], Sound] = {}

    def play_music(self, tune: Any, loop: Any, volume: Any, caller: FrameType) -> None:
        volume = checks.number("volume", volume, 0, 1)
        if tune is None:
            self.music = None
        else:
            sound = self._find("tune", tune, TUNES, caller)
            self.music = Music(sound, _loop(loop, sound), volume)

    def play_effect(self, effect: Any, volume: Any, instead_of: Any, caller: FrameType) -> None:
        volume = checks.number("volume", volume, 0, 1)
        sound = self._find("effect", effect, EFFECTS, caller)
        if instead_of is None:
            self.played[sound] = self._arena.frame, volume
        else:
            self.stand_ins[checks.choice("instead_of", instead_of, EFFECTS)] = sound, volume

    def _find(self, what: str, name: Any, built_in: tuple[str, ...], caller: FrameType) -> Sound:
        """A script may ask in every frame, so each world looks at a file once."""
        if not isinstance(name, str | os.PathLike):
            raise TypeError(f"{what} must be a name or the path of a sound file, not {name!r}")
        key = what, name, caller.f_code.co_filename
        if key not in self._found:
            if isinstance(name, str) and not Path(name).suffix:
                self._found[key] = checks.choice(what, name, built_in)
            else:
                self._found[key] = media.find("sound", name, caller)
        return self._found[key]


def _loop(loop: Any, sound: Sound) -> Loop | None:
    if loop is None or isinstance(loop, bool):
        return (0, None) if loop else None
    if isinstance(sound, str):
        if loop != 0:
            raise ValueError(f"loop: the built-in tune {sound!r} repeats from its start")
        return 0, None
    start, end = checks.pair("loop", loop) if isinstance(loop, tuple | list) else (loop, None)
    start = checks.number("loop", start, 0)
    end = None if end is None else checks.number("loop", end, 0)
    last = sound.seconds if end is None else end
    if not start + 0.01 <= last <= sound.seconds + 0.01:
        raise ValueError(
            f"loop must be seconds within {sound.path.name}, which lasts {sound.seconds:.3f}, "
            f"and start before it ends, not {loop!r}"
        )
    return start, end
