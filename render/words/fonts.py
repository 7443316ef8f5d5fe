"""Which font draws each letter: the game's own, then the theme's, then any of the system's."""

import importlib.util
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from ..art.theme import FONTS

LARGEST = 512
_PREFERRED = (
    "notosanscjk(jp)?-regular", "notosanscjk", "sourcehansans", "yugothm", "meiryo[.]",
    "ヒラギノ角ゴシック w4", "hiragino", "msyh[.]", "msjh[.]", "pingfang", "malgun[.]", "msgothic",
    "wqy", "gothic", "dejavusans[.]", "sans", "^(?!lastresort)", "",
)  # fmt: skip
"""File names of system fonts, best first. Plain faces that have both kana and hanzi lead."""
_WIDE = "\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING, _CLOSING = "「『（【〈《“", "、。，．！？：；」』）】〉》”ー…々っゃゅょッャュョ"  # noqa: RUF001
_WORD = re.compile(rf"\s*(?:[{_OPENING}]?[{_WIDE}]|[^\s{_WIDE}]{{1,32}})[{_CLOSING}]{{0,3}}")
"""Japanese and Chinese may break after any letter, but not away from its punctuation."""

_LEFTWARDS = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
"""Hebrew, Arabic and their kin."""

_TWINS = dict(zip("\u301c\u2016\u2212\u2014\u30fb", "\uff5e\u2225\uff0d\u2015\u00b7", strict=True))
_TWINS |= {twin: letter for letter, twin in _TWINS.items()}
"""Signs that systems type in two ways, such as the wave dash. Many fonts have only one of each."""

_own: Path | None = None


def use(path: Path | None) -> None:
    """Draw with this font file wherever it has the letter. None goes back to the theme's."""
    global _own
    if path is not None and _probe(path) is None:
        raise ValueError(f"cannot use the font {path}: it is missing, or is not a TTF or OTF file")
    _own = path
    for cached in (_file, _drawable, advance, measure, shortened):
        cached.cache_clear()


def face(letter: str, font: str, pixels: int) -> FreeTypeFont:
    return _face(_file(letter, font), min(max(pixels, 1), LARGEST))


def rasterised(letter: str, face: FreeTypeFont, spread: int) -> tuple[Image.Image, int, int]:
    """A letter thickened by `spread` pixels, and its left and top from the baseline's left end."""
    left, top, right, bottom = map(int, face.getbbox(letter, stroke_width=spread, anchor="ls"))
    image = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(image).text((-left, -top), letter, 255, face, "ls", stroke_width=spread)
    return image, left, top


def letters(text: str) -> str:
    """What is drawn for a text. Accents are joined on, since macOS's file names split them off."""
    text = unicodedata.normalize("NFC", text)
    if _LEFTWARDS.search(text):
        import arabic_reshaper

        text = arabic_reshaper.reshape(text)  # each letter's form depends on its neighbours
    return "".join(map(_drawable, text))


def from_the_left(line: str) -> str:
    """The letters of one line, in the order in which they stand on the screen."""
    if not _LEFTWARDS.search(line):
        return letters(line)
    from bidi.algorithm import get_display

    return str(get_display("".join(filter(str.isprintable, letters(line)))))


@lru_cache(maxsize=8192)
def advance(letter: str, font: str) -> float:
    """A letter's width at a size of 1, so that layouts do not change with the window's size."""
    return face(letter, font, LARGEST).getlength(letter) / LARGEST


@lru_cache(maxsize=512)
def measure(text: str, font: str) -> float:
    return sum(advance(letter, font) for letter in letters(text))


@lru_cache(maxsize=512)
def shortened(text: str, font: str, room: float) -> str:
    if measure(text, font) <= room:
        return text
    kept, room = "", room - advance("…", font)
    for letter in letters(text):
        if (room := room - advance(letter, font)) <= 0:
            break
        kept += letter
    return kept + "…"


def wrapped(text: str, font: str, room: float) -> Iterator[str]:
    """Lines that fit in `room`, at a size of 1."""
    for paragraph in letters(text).splitlines():
        line, width = "", 0.0
        for word in _WORD.findall(paragraph):
            if line and width + measure(word, font) > room:
                yield line
                line, width, word = "", 0, word.lstrip()
            line, width = line + word, width + measure(word, font)
        yield line


@lru_cache(maxsize=8192)
def _drawable(letter: str) -> str:
    """For a letter that no font has: one that looks like it, or nothing if it is invisible."""
    if letter.isascii():
        return letter
    for form in (letter, _TWINS.get(letter, letter), unicodedata.normalize("NFKC", letter)):
        if all(_has(_file(part, "body"), part) for part in form):
            return form
    return "" if unicodedata.category(letter) in ("Cf", "Mn") else letter


@lru_cache(maxsize=8192)
def _file(letter: str, font: str) -> Path:
    if _own is not None and font != "mono" and _has(_own, letter):
        return _own
    usual = _usual(font)
    if letter.isascii() or _has(usual, letter):
        return usual
    if _own is not None and _has(_own, letter):
        return _own
    return next((path for path in _system_fonts() if _has(path, letter)), usual)


@cache
def _usual(font: str) -> Path:
    """It is one of arcade's, which is not imported, since that would load OpenGL."""
    arcade = importlib.util.find_spec("arcade")
    assert arcade and arcade.origin
    folder = Path(arcade.origin).parent / "resources/system/fonts/ttf/Liberation"
    return folder / f"Liberation_{FONTS[font]}.ttf"


@cache
def _system_fonts() -> list[Path]:
    """The system is asked only once a letter is missing."""
    import find_system_fonts_filename as system

    def rank(path: Path) -> tuple[int, Path]:
        name = letters(path.name).lower()
        return next(k for k, wanted in enumerate(_PREFERRED) if re.search(wanted, name)), path

    try:
        return sorted(map(Path, system.get_system_fonts_filename()), key=rank)
    except (system.FontConfigNotFound, system.OSNotSupported, system.SystemApiError):
        return []


@lru_cache(maxsize=128)
def _face(path: Path, pixels: int) -> FreeTypeFont:
    return FreeTypeFont(path, pixels)


@cache
def _probe(path: Path) -> tuple[FreeTypeFont, object] | None:
    """A small face, and what it draws for a letter that it lacks."""
    try:
        small = FreeTypeFont(path, 16)
        return small, _drawn(small, "\U0010fffd")
    except OSError:  # such as a font of bitmaps
        return None


def _has(path: Path, letter: str) -> bool:
    probe = _probe(path)
    try:
        return probe is not None and _drawn(probe[0], letter) != probe[1]
    except OSError:  # the letter is damaged
        return False


def _drawn(small: FreeTypeFont, letter: str) -> object:
    return bytes(small.getmask(letter)), small.getlength(letter)
