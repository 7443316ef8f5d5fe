"""Which sounds a frame makes."""

from collections.abc import Mapping

from curtainfire.sim.core.sounds import Sound
from curtainfire.sim.rules.cards import Card
from curtainfire.sim.world import World

from .sound_effects import Effect

FILE_REST = 3
"""The frames that must pass before a sound file is played again."""
_NEVER = -1000
"""The frame in which a sound was last heard, if it never was."""


def last_seconds(card: Card) -> int:
    """Its timer ticks through these. An ordinary attack is short, and has no bonus at stake."""
    return 3 if card.plain else 10


class FrameSounds:
    """Follows one world. However much happens, an effect sounds once, then waits out its rest."""

    def __init__(self, w: World, effects: Mapping[str, Effect]) -> None:
        self.world, self._effects = w, effects
        self._issued = 0
        self._sounded: dict[Sound, int] = {}

    def due(self) -> dict[Sound, float]:
        """The effects of the frame just stepped, each with a volume. A quick repeat is softer."""
        frame, track = self.world.frame, self.world.engine.soundtrack
        heard: dict[Sound, float] = {}
        for name in self._events() & self._effects.keys():
            rest = self._effects[name].rest
            if (since := frame - self._sounded.get(name, _NEVER)) >= rest:
                self._sounded[name] = frame
                sound, volume = track.stand_ins.get(name, (name, 1))
                heard[sound] = volume * min(0.5 + since / (8 * max(rest, 1)), 1)
        for sound, (played, volume) in track.played.items():
            if played >= frame - 1 and frame - self._sounded.get(sound, _NEVER) >= FILE_REST:
                self._sounded[sound], heard[sound] = frame, volume
        return heard

    def _events(self) -> set[str]:
        engine, frame = self.world.engine, self.world.frame
        names: set[str] = {cue.kind for cue in engine.rules.cues}
        if any(cue.boss for cue in engine.rules.cues):
            names.add("bomb")  # a boss falls with a blast, not a pop
        if engine.bullets.issued > self._issued:
            names.add("fire")
        self._issued = engine.bullets.issued
        if (line := engine.speech.line) is not None and line.starts == frame - 1:
            names.add("speech")
        card = engine.cards.current
        if card is not None and card.ends - frame in range(60, 60 * last_seconds(card) + 1, 60):
            names.add("tick")
        return names
