"""Game and Ending: all that an author says about a game, beyond its stages."""

import inspect
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from curtainfire.sim.actors.player import Stock
from curtainfire.sim.core import checks
from curtainfire.sim.core.arena import RULES_VERSION, Arena
from curtainfire.sim.core.scenery import BackdropLike
from curtainfire.sim.core.sounds import Music, Soundtrack
from curtainfire.sim.rules.scoring import Scoring, check_scoring
from curtainfire.sim.rules.ship import Ship
from curtainfire.sim.stage import Stage, stage

from .media_files import using
from .stage_files import watched

PAGE_SIZE = 1280, 720
MAX_TITLE, MAX_WORDS = 80, 20_000
"""In letters."""
Tune = str | os.PathLike[str] | None
Loop = float | tuple[float, float] | None
_T = TypeVar("_T")


class Ending:
    """What follows the last stage: words, with a blank line between paragraphs, over a picture.

    `picture` is a backdrop, or a stage, which is played with no ship in it.
    `music` and `loop` are as for `w.music`.
    """

    def __init__(
        self,
        words: str = "",
        *,
        title: str = "All clear",
        picture: BackdropLike | Stage = "night",
        music: Tune = "dawn",
        loop: Loop = 0,
    ) -> None:
        self.title = _text("title", title, MAX_TITLE)
        paragraphs = re.split(r"\n\s*\n", inspect.cleandoc(_text("words", words, MAX_WORDS)))
        self.paragraphs = [" ".join(lines.split()) for lines in paragraphs if lines.strip()]
        self.picture, self.music = _scene(picture), _music(music, loop, sys._getframe(1))


class Game:
    """A whole game. `curtainfire play` opens the title page of a file that has one.

    stages: the campaign, in order. Their cards appear in Practice.
    ships: those to choose from. The first is the default.
    ending: an Ending, or just its words.
    extras: stages beside the campaign, open from the start.
    scoring, stock: a subclass of Scoring; the lives, bombs and continues to start with.
    font: a TTF or OTF file, in which all that it has the letters for is written.
    subtitle, music, loop: the title page's line under the name, and its tune as for `w.music`.
    backdrop: the title page's picture, as for an Ending. Without one the autopilot plays there.
    showcase: the stages, or the names of the game's own, that it plays. By default, the cards.
    """

    def __init__(
        self,
        title: str,
        stages: Iterable[Stage],
        ships: Iterable[Ship] = (),
        ending: Ending | str = "",
        *,
        extras: Iterable[Stage] = (),
        scoring: type[Scoring] | None = None,
        stock: Stock = Stock(continues=3),  # noqa: B008 (it is frozen)
        font: str | os.PathLike[str] | None = None,
        subtitle: str = "",
        music: Tune = "title",
        loop: Loop = 0,
        backdrop: BackdropLike | Stage = None,
        showcase: Iterable[Stage | str] = (),
    ) -> None:
        self.title = " ".join(_text("title", title, MAX_TITLE).split())
        self.subtitle = _text("subtitle", subtitle, MAX_TITLE)
        self.stages, self.extras = _each("stages", stages, Stage), _each("extras", extras, Stage)
        self.ships = _each("ships", ships, Ship)
        self.showcase = _each("showcase", showcase, Stage, str)
        if not (self.title and self.stages):
            raise ValueError("a game needs a title and at least one stage")
        if len({ship.name.casefold() for ship in self.ships}) < len(self.ships):
            raise ValueError("each of a game's ships needs a name of its own")
        if not isinstance(ending, Ending | str):
            raise TypeError(f"ending must be a cf.Ending or some words, not {ending!r}")
        if not isinstance(stock, Stock):
            raise TypeError(f"stock must be a cf.Stock, not {stock!r}")
        scenery = self.stages[-1].options.get("backdrop", "night")
        self.ending = Ending(ending, picture=scenery) if isinstance(ending, str) else ending
        self.stock, self.music = stock, _music(music, loop, sys._getframe(1))
        self.font = None if font is None else _font(font, sys._getframe(1))
        self.backdrop = None if backdrop is None else _scene(backdrop)
        self.rules: dict[str, Any] = {"ship": self.ships[0]} if self.ships else {}
        """The options of World that it gives to each of its stages."""
        if scoring is not None:
            self.rules["scoring"] = check_scoring(scoring)

    def __repr__(self) -> str:
        return f"<Game {self.title!r}>"


def _text(name: str, value: Any, most: int) -> str:
    if len(text := checks.text(name, value)) > most:
        raise ValueError(f"{name} may have at most {most:,} letters, not {len(text):,}")
    return text


def _each(name: str, values: Any, kind: type[_T], *others: type) -> tuple[_T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {values!r}; write {name}=[...]")
    found = tuple(values)
    for value in found:
        if not isinstance(value, (kind, *others)):
            advice = "; put @cf.stage above it" if kind is Stage and callable(value) else ""
            raise TypeError(f"each of {name} must be a cf.{kind.__name__}, not {value!r}{advice}")
    return found


def _scene(picture: Any) -> Stage:
    if isinstance(picture, Stage):
        return picture
    return stage(size=PAGE_SIZE, capacity=1, backdrop=picture)(lambda w: None)


def _font(font: Any, caller: FrameType) -> Path:
    from PIL.ImageFont import FreeTypeFont

    if not isinstance(font, str | os.PathLike):
        raise TypeError(f"font must be the path of a font file, not {font!r}")
    with using("font", path := watched(font, caller)):
        try:
            FreeTypeFont(path)
        except OSError:
            raise ValueError("it is not a TTF or OTF file") from None
    return path


def _music(tune: Tune, loop: Loop, caller: FrameType) -> Music | None:
    soundtrack = Soundtrack(Arena(PAGE_SIZE, 0, 0, RULES_VERSION, threads=1))
    soundtrack.play_music(tune, loop, 1, caller)
    return soundtrack.music
