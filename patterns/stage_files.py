"""The files that a loaded stage has named or read, and what of them a replay depends on."""

import builtins
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from curtainfire.sim.core import checks, media
from curtainfire.sim.core.sounds import EFFECTS, TUNES
from curtainfire.sim.core.tracebacks import is_script
from curtainfire.sim.replay.file import FileList

from .media_files import PICTURE_SUFFIXES, SOUND_SUFFIXES, examine
from .named_files import named_in
from .stage_modules import StageModules, importing

MEDIA = *PICTURE_SUFFIXES, *SOUND_SUFFIXES, ".ttf", ".otf", ".ttc", ".gif", ".bmp"
"""Files that are seen or heard. New ones do not spoil a replay."""
_CODE = ".py", ".pyc", ".nbi", ".nbc"
"""Files that are counted where they are run, or not at all."""
_TEXT = ".py", ".xml", ".json", ".toml", ".yaml", ".yml", ".csv", ".tsv", ".txt", ".ini"


class StageFiles(StageModules):
    """One load of the stage in `path`. `outer` is the stage that loaded it, if one did."""

    def __init__(self, path: Path, outer: "StageFiles | None", edition: Path) -> None:
        super().__init__(path)
        self.outer, self.edition = outer, edition
        """The edition has the bundled stages that it loads by name."""
        self.loading = True
        """Until its own file has been run, and its fingerprint is taken."""
        self.paths = FileList()
        """Each file that it has read or named so far."""
        self.contents: dict[Path, bytes] = {}
        """What its fingerprint is made of."""
        self.pictures: dict[Path, bytes] = {}
        """The files of its looks, which older replays fingerprint whole."""
        self.uses_xml = path.suffix.lower() == ".xml"
        """Whether it is, or its code names, a BulletML file."""
        self._listed: set[Path] = set()
        self._opened: set[tuple[Path, int]] = set()
        self._builtins = vars(builtins) | {"__import__": self._import, "__stage_files__": self}

    @staticmethod
    def of(caller: FrameType) -> "StageFiles | None":
        """Those of the stage that is loading, or else of the one whose code is calling."""
        files: StageFiles | None = importing.get() or caller.f_builtins.get("__stage_files__")
        return files

    def add(self, path: Path, data: bytes = b"", fingerprinted: bool = True) -> None:
        """Count a file as this stage's. With `data`, a replay notices a change to it."""
        if path not in self._listed:
            self._listed.add(path)
            self.paths.append(path)
        if data and fingerprinted and self.loading:
            self.contents[path] = data
        elif data:
            self.paths.later.add(fingerprint({path: data})[:12])
        if self.outer is not None:
            self.outer.add(path, data, fingerprinted)

    def add_look(self, path: Path, data: bytes, sizes: tuple[float, ...]) -> None:
        """Fingerprint a look by its width and hitbox alone, so that its picture can be redrawn."""
        if self.loading:
            known = self.contents.get(path, b"").splitlines()
            self.contents[path] = b"\n".join(sorted({*known, repr(sizes).encode()}))
            self.pictures[path] = data
        else:
            self.paths.later.add(fingerprint({path: repr(sizes).encode()})[:12])
        if self.outer is not None:
            self.outer.add_look(path, data, sizes)

    def run(self, module: ModuleType, file: Path, fingerprinted: bool = True) -> None:
        """Run `file` as one of the stage's modules."""
        self.add(file, source := file.read_bytes(), fingerprinted)
        # Compiled here, since cached bytecode misses an edit made within the same second.
        code = compile(source, str(file), "exec", dont_inherit=True)
        # A file that the code names may not be read until late in play.
        for text in _strings(code):
            is_xml = text.lower().endswith(".xml")
            self.uses_xml |= is_xml
            if (is_xml or text.lower().endswith(MEDIA)) and os.path.isfile(file.parent / text):  # noqa: PTH113
                named = (file.parent / text).resolve()
                self.add(named, named.read_bytes() if is_xml else b"", fingerprinted)
        bundled = self.edition in file.parents  # those are tested, and must load quickly
        for kind, name, line in () if bundled else named_in(source):
            try:
                if kind == "tune" or kind == "effect":
                    checks.choice(kind, name, TUNES if kind == "tune" else EFFECTS)
                else:
                    self.add(named := (file.parent / name).resolve())
                    examine(kind, named)
            except ValueError as error:
                raise ValueError(f"{file.name}, line {line}: {error}") from None
        vars(module)["__builtins__"] = self._builtins
        if is_script(str(file)):
            _listen()
        exec(code, vars(module))

    def opened(self, file: Path) -> None:
        """Its code is about to read `file`, which counts if it is within the stage's folder."""
        file, suffix = file.resolve(), file.suffix.lower()
        if self.path.parent not in file.parents:
            return self.outer.opened(file) if self.outer else None
        if suffix in _CODE or not file.is_file() or not is_script(str(file)):
            return
        if (version := (file, file.stat().st_mtime_ns)) not in self._opened:
            self._opened.add(version)  # first, since reading it is heard too
            # An .xml file is in the fingerprint only if the code names it, as it was in 0.1.0.
            self.add(file, b"" if suffix in MEDIA else file.read_bytes(), suffix != ".xml")


def watched(name: str | os.PathLike[str], caller: FrameType) -> Path:
    """A path that counts from the caller's file. It becomes one of its stage's files."""
    path = (Path(caller.f_globals.get("__file__", "")).parent / name).resolve()
    if (files := StageFiles.of(caller)) is not None:
        files.add(path)
    return path


media.find = lambda kind, name, caller: examine(kind, watched(name, caller))


def fingerprint(files: dict[Path, bytes]) -> str:
    """A hash of the contents alone, so that a stage can be moved, renamed or saved on Windows."""
    contents = [
        b"\n".join(data.removeprefix(b"\xef\xbb\xbf").splitlines())
        if path.suffix.lower() in _TEXT
        else data
        for path, data in files.items()
    ]
    parts = sorted(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(b"".join(parts)).hexdigest()[:32]


@cache
def _listen() -> None:
    """A script can read a file in any way, so listen for each one that Python opens."""

    def on_event(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR):
            frame, file = sys._getframe().f_back, args[0]
            while frame and "__stage_files__" not in frame.f_builtins:
                frame = frame.f_back
            if frame and not isinstance(file, int):
                with suppress(OSError, ValueError):  # the script's own call will say so
                    frame.f_builtins["__stage_files__"].opened(Path(os.fsdecode(file)))

    sys.addaudithook(on_event)


def _strings(constant: object) -> Iterator[str]:
    """Each string that is written in compiled code."""
    if isinstance(constant, str):
        yield constant
    elif isinstance(constant, CodeType | tuple | frozenset):
        for inner in constant.co_consts if isinstance(constant, CodeType) else constant:
            yield from _strings(inner)
