"""Keys and pad buttons in, Controls out. A pad's button is a key with a negative code."""

from arcade import key

from curtainfire.sim.core.controls import Controls

from ..bindings import KEYS, PAD, Bindings

WAYS = ("up", "down", "left", "right")
PAD_BUTTONS = (
    *WAYS, "a", "b", "x", "y", "start", "back", "guide", "leftstick", "rightstick",
    "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
)  # fmt: skip
_CODES = {
    name: code
    for name, code in vars(key).items()
    if type(code) is int and not name.startswith(("MOD_", "MOTION_"))
}
_LABELS = {
    "UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→", "ESCAPE": "Esc",
    "LSHIFT": "Shift", "RSHIFT": "Right Shift", "LCTRL": "Ctrl", "RCTRL": "Right Ctrl",
    "leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT",
    "leftstick": "L3", "rightstick": "R3",
}  # fmt: skip


def pad_code(name: str) -> int:
    """0 for a name that no button has."""
    return -1 - PAD_BUTTONS.index(name) if name in PAD_BUTTONS else 0


def key_code(name: str) -> int:
    """0 for a name that no key has. Keys of other alphabets go by their numbers."""
    return (
        int(name[1:20]) if name[:1] == "#" and name[1:].isdecimal() else _CODES.get(name.upper(), 0)
    )


def name_of(button: int) -> str:
    """What the settings call a key or a pad's button."""
    if button < 0:
        return PAD_BUTTONS[-1 - button]
    return next((name for name, code in _CODES.items() if code == button), f"#{button}")


def label(name: str) -> str:
    """What a player calls it."""
    if name[:1] == "#" and 0xA0 < key_code(name) < 0x500:  # a letter such as é
        return chr(key_code(name))
    return _LABELS.get(name) or name.removeprefix("KEY_").replace("_", " ").capitalize()


class Buttons:
    """What is held, and what was tapped since the last frame."""

    def __init__(self) -> None:
        self.layout: dict[int, int] = {}
        """For each key of a US keyboard, the code of the user's key in that place."""
        self.bind(KEYS, PAD)
        self.held: set[int] = set()
        self._tapped: set[int] = set()

    def bind(self, keys: Bindings, pad: Bindings) -> None:
        self._chosen = keys, pad
        if keys == KEYS:
            keys = {action: list(map(self._in_place_of, names)) for action, names in keys.items()}
        self.keys = keys
        """The keys of each action, by the names that they have on this keyboard."""
        pad = {**pad, **{way: [way] for way in WAYS}}
        self.bindings = {
            code(name): action
            for table, code in ((keys, key_code), (pad, pad_code))
            for action, names in table.items()
            for name in names
            if code(name)
        }

    def use_layout(self, layout: dict[int, int]) -> None:
        if layout != self.layout:
            self.layout = layout
            self.bind(*self._chosen)

    def _in_place_of(self, name: str) -> str:
        code = self.layout.get(key_code(name))
        return name_of(code) if code else name

    def press(self, button: int) -> None:
        self.held.add(button)
        self._tapped.add(button)

    def release(self, button: int) -> None:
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
