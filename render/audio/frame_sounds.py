"""Which sounds a frame makes."""

from collections.abc import Mapping

from curtainfire.sim.world import World

from .sound_effects import Effect


class FrameSounds:
    """Follows one world. However much happens, an effect sounds once, then waits out its rest."""

    def __init__(self, w: World, effects: Mapping[str, Effect]) -> None:
        self.world, self._effects = w, effects
        self._issued = 0
        self._sounded: dict[str, int] = {}

    def due(self) -> dict[str, float]:
        """The effects of the frame just stepped, each with a volume. A quick repeat is softer."""
        w = self.world
        names: set[str] = {cue.kind for cue in w.engine.rules.cues}
        if w.engine.bullets.issued > self._issued:
            names.add("fire")
        self._issued = w.engine.bullets.issued
        heard = {}
        for name in names & self._effects.keys():
            rest = self._effects[name].rest
            since = w.frame - self._sounded.get(name, -1000)
            if since >= rest:
                self._sounded[name] = w.frame
                heard[name] = min(0.5 + since / (8 * max(rest, 1)), 1)
        return heard
