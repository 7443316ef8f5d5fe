"""Know a key by what it types without Shift, or by its place if the alphabet is not Latin."""

from typing import Any

import arcade

from ..buttons import Buttons

_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
PLACES = {first + k: ord(char) for first, row in _ROWS.items() for k, char in enumerate(row)}
"""The keys that layouts rearrange: each one's PC scan code, and what it types in the US."""


class BaseWindow(arcade.Window):
    places = PLACES
    """By this system's numbers for the keys."""

    def __init__(self, *args: Any, **options: Any) -> None:
        self.buttons = Buttons()
        self._down: dict[int, int] = {}
        super().__init__(*args, **options)
        self._read_layout()

    def typed_by(self, number: int) -> int:
        """The character that a key types with no modifier, or 0."""
        return self.places[number]

    def leave_screens(self) -> None:
        """The window is closing, or the system is about to end the process without unwinding."""

    def identify(self, number: int, symbol: int | None, pressed: bool) -> int | None:
        """The code of the key with that `number`, which pyglet took for `symbol`."""
        if not pressed:  # as it went down, whatever Shift and the layout have done since
            return self._down.pop(number, symbol)
        if number in self.places:
            self._read_layout()
            code, bound = self.buttons.layout[self.places[number]], self.buttons.bindings
            if code in bound or symbol not in bound:  # settings may hold pyglet's own number
                symbol = code
        return symbol and self._down.setdefault(number, symbol)

    def on_activate(self) -> None: ...

    def on_deactivate(self) -> None:
        self._down.clear()  # their releases will go to another window

    def _read_layout(self) -> None:
        typed = {place: self.typed_by(number) for number, place in self.places.items()}
        latin = ord("a") in typed.values()
        self.buttons.use_layout(
            {place: char if latin and char else place for place, char in typed.items()}
        )
