"""A stage's sound files and portraits: which ones its source names, and whether they are whole."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from curtainfire.sim.core.media import Kind, MediaFile

SOUND_SUFFIXES = ".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3"
PORTRAIT_SUFFIXES = ".png", ".jpg", ".jpeg", ".webp"
MAX_SAMPLES = 1 << 27
"""Over 20 minutes of stereo at 48 kHz."""
MAX_PIXELS = 4096
_SUFFIXES = {"sound": SOUND_SUFFIXES, "portrait": PORTRAIT_SUFFIXES}
_ARGUMENTS: dict[str, tuple[Kind, int, str]] = {
    "music": ("sound", 0, "tune"),
    "sound": ("sound", 0, "effect"),
    "say": ("portrait", 2, "portrait"),
}
"""The methods of World that take a file, with its place and name among their arguments."""
_ANY_FILE = re.compile("|".join(map(re.escape, SOUND_SUFFIXES + PORTRAIT_SUFFIXES)).encode(), re.I)


def examine(kind: Kind, path: Path) -> MediaFile:
    """Raises ValueError if the file cannot be played or shown."""
    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        status = path.stat()
        return _examine(kind, path, (status.st_mtime_ns, status.st_size))
    except (OSError, ValueError, SyntaxError) as error:
        raise ValueError(f"cannot use the {kind} {path}: {error}") from None


def named_in(source: bytes) -> Iterator[tuple[Kind, str, int]]:
    """The files that a module gives to `music`, `sound` and `say`, each with its line.

    Names are followed to what is assigned to them. A path that is computed is not found.
    """
    if not _ANY_FILE.search(source):
        return
    nodes, assigned = list(ast.walk(ast.parse(source))), defaultdict(list)
    for node in nodes:
        match node:
            case (
                ast.Assign(targets=[ast.Name(name)], value=value)
                | ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value)
                | ast.For(target=ast.Name(name), iter=value)
            ):
                assigned[name].append(value)
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(attr=method), given, named) if method in _ARGUMENTS:
                kind, place, keyword = _ARGUMENTS[method]
                values = given[place : place + 1] + [k.value for k in named if k.arg == keyword]
                for text, line in _texts(values, assigned):
                    if text.lower().endswith(_SUFFIXES[kind]):
                        yield kind, text, line


def _texts(
    values: list[ast.expr], assigned: dict[str, list[ast.expr]]
) -> Iterator[tuple[str, int]]:
    """The strings that these may stand for. A name with several meanings may be anything."""
    while values:
        match node := values.pop():
            case ast.Constant(str(text)):
                yield text, node.lineno
            case ast.Name(name) if len(assigned.get(name, ())) == 1:
                values += assigned.pop(name)
            case ast.IfExp(_, one, other):
                values += one, other
            case ast.Subscript(whole):
                values.append(whole)
            case (
                ast.List(parts)
                | ast.Tuple(parts)
                | ast.Dict(_, parts)
                | ast.Call(ast.Attribute(attr="by_difficulty"), parts)
            ):
                values += parts


@lru_cache(maxsize=1024)
def _examine(kind: Kind, path: Path, version: tuple[int, int]) -> MediaFile:
    if kind == "portrait":
        _check_picture(path)
    return MediaFile(path, version, _seconds(path) if kind == "sound" else 0)


def _seconds(path: Path) -> float:
    """It is decoded to its end, since damage may be anywhere."""
    import soundfile  # only a stage with sound files needs it

    try:
        with soundfile.SoundFile(path) as file:
            if file.frames * file.channels > MAX_SAMPLES:
                raise ValueError(f"it has more than {MAX_SAMPLES:,} samples")
            read = sum(iter(lambda: len(file.read(1 << 16, "float32")), 0))
            if not read or read < 0.99 * file.frames or _lost_samples(file.extra_info):
                raise ValueError("it is empty, damaged or cut short")
            return float(read / file.samplerate)
    except soundfile.LibsndfileError:
        raise ValueError("it is damaged, or is not a WAV, OGG, FLAC or MP3 file") from None


def _lost_samples(log: str) -> bool:
    """The decoder plays what is left of a WAV or OGG file, and tells only its log."""
    # A WAV file that was written to a pipe claims 2 GB or more, and is whole.
    sizes = re.search(r"^data : (\d{1,9}) \(should be (\d+)\)", log, re.M)
    cut_ogg = "lacks an end-of-stream" in log and "Junk after" in log
    return cut_ogg or "reports a hole" in log or bool(sizes and int(sizes[1]) > int(sizes[2]) + 64)


def _check_picture(path: Path) -> None:
    from PIL import Image, UnidentifiedImageError

    try:
        with Image.open(path, formats=["PNG", "JPEG", "WEBP"]) as image:
            if max(image.size) > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.load()
    except Image.DecompressionBombError:
        raise ValueError(f"it is more than {MAX_PIXELS} pixels across") from None
    except UnidentifiedImageError:
        raise ValueError("it is not a PNG, JPEG or WebP file") from None
