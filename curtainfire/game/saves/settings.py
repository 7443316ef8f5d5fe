"""The player's settings."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

import platformdirs

from curtainfire.render.bindings import KEYS, PAD, Bindings
from curtainfire.sim.core import checks
from curtainfire.sim.world import DIFFICULTIES, Difficulty

from .store import Stored

LOUDEST = 10
PAINTERS = ("auto", "gpu", "cpu")


@dataclass(frozen=True)
class Settings:
    music: int = 7
    effects: int = 9
    calm: bool = False
    """Reduce flashing, and do not shake."""
    fullscreen: bool = False
    painter: str = "auto"
    difficulty: Difficulty = "normal"
    """The one last chosen."""
    keys: Bindings = field(default_factory=lambda: KEYS)
    pad: Bindings = field(default_factory=lambda: PAD)


class SettingsStore:
    """The settings in force, and their file."""

    def __init__(self) -> None:
        folder = platformdirs.user_config_path("curtainfire", appauthor=False)
        self.file = Stored(folder / "settings.json", _parse)
        self.now = self.file.read() or Settings()

    def change(self, **changes: Any) -> None:
        """Only these are saved, so that what another running game has changed is kept."""
        self.now = replace(self.now, **changes)
        self.file.write(asdict(replace(self.file.read() or Settings(), **changes)))


def rebound(bindings: Bindings, action: str, button: str) -> Bindings:
    """Give `button` to `action`. If it was another action's only button, the two swap."""
    old = [name for name in bindings[action] if name != button]
    rest = {each: [name for name in names if name != button] for each, names in bindings.items()}
    return {each: names or old for each, names in rest.items()} | {action: [button]}


def _parse(found: dict[str, Any]) -> Settings:
    """What is left out has its default."""
    for name in found:
        checks.choice("setting", name, [each.name for each in fields(Settings)])
    given = Settings(**found)
    return Settings(
        checks.whole("music", given.music, 0, LOUDEST),
        checks.whole("effects", given.effects, 0, LOUDEST),
        checks.flag("calm", given.calm),
        checks.flag("fullscreen", given.fullscreen),
        checks.choice("painter", given.painter, PAINTERS),
        checks.choice("difficulty", given.difficulty, DIFFICULTIES),
        _bindings("keys", given.keys, KEYS),
        _bindings("pad", given.pad, PAD),
    )


def _bindings(name: str, given: object, usual: Bindings) -> Bindings:
    if not isinstance(given, dict):
        raise ValueError(f"{name} must list the buttons of each action")
    for action, buttons in given.items():
        checks.choice("action", action, tuple(usual))
        if not (buttons and isinstance(buttons, list) and all(type(b) is str for b in buttons)):
            raise ValueError(f"{action} in {name} must be a list of names")
    return {**usual, **given}
