"""Keys in, Controls out."""

from collections.abc import Hashable

from arcade import key

from curtainfire.sim.controls import Controls

KEYS = {
    "left": (key.LEFT, key.A),
    "right": (key.RIGHT, key.D),
    "up": (key.UP, key.W),
    "down": (key.DOWN, key.S),
    "focus": (key.LSHIFT, key.RSHIFT),
    "shoot": (key.Z,),
    "bomb": (key.X,),
    "pause": (key.ESCAPE,),
}


class Buttons:
    """What is held, and what was tapped since the last frame. A button is any hashable value."""

    def __init__(self) -> None:
        self.bindings: dict[Hashable, str] = {
            button: action for action, buttons in KEYS.items() for button in buttons
        }
        self.held: set[Hashable] = set()
        self._tapped: set[Hashable] = set()

    def press(self, button: Hashable) -> None:
        self.held.add(button)
        self._tapped.add(button)

    def release(self, button: Hashable) -> None:
        self.held.discard(button)

    def forget_taps(self) -> None:
        self._tapped.clear()

    def release_all(self) -> None:
        self.held.clear()
        self.forget_taps()

    def controls(self) -> Controls:
        """This frame's controls. Each bomb takes a fresh press."""
        tapped = {self.bindings.get(button) for button in self._tapped}
        down = tapped | {self.bindings.get(button) for button in self.held}
        self.forget_taps()
        dx, dy = ("right" in down) - ("left" in down), ("up" in down) - ("down" in down)
        return Controls(dx, dy, "focus" in down, "shoot" in down, "bomb" in tapped)
