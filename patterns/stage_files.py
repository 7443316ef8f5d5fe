"""A loaded stage's own files, and its private copies of the modules beside it.

Python has one table of modules for the whole process. So that two stages can each have a
`common.py`, a stage's modules are in that table only while it loads or runs an `import`.
"""

import builtins
import hashlib
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from curtainfire.sim.core import checks, media
from curtainfire.sim.core.sounds import EFFECTS, TUNES
from curtainfire.sim.core.tracebacks import is_script
from curtainfire.sim.replay.file import FileList

from .media_files import PICTURE_SUFFIXES, SOUND_SUFFIXES, examine
from .named_files import named_in

importing: ContextVar["StageFiles | None"] = ContextVar("importing", default=None)
"""The stage whose modules are in `sys.modules` now."""
_lock = threading.RLock()
MEDIA = *PICTURE_SUFFIXES, *SOUND_SUFFIXES, ".ttf", ".otf", ".ttc", ".gif", ".bmp"
"""Files that are seen or heard. New ones do not spoil a replay."""
_CODE = ".py", ".pyc", ".nbi", ".nbc"
"""Files that are counted where they are run, or not at all."""
_TEXT = ".py", ".xml", ".json", ".toml", ".yaml", ".yml", ".csv", ".tsv", ".txt", ".ini"


class StageFiles:
    """One load of the stage in `path`. `outer` is the stage that loaded it, if one did."""

    def __init__(self, path: Path, outer: "StageFiles | None", edition: Path) -> None:
        self.path, self.outer = path, outer
        self.edition = edition
        """Where the bundled stages that it loads by name are."""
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
        self._folders = [str(path.parent)]
        """Its part of `sys.path`: its own folder, and any that its code has added."""
        self._listed: set[Path] = set()
        self._opened: set[tuple[Path, int]] = set()
        self._modules: dict[str, ModuleType] = {}
        self._hidden: dict[str, ModuleType] = {}
        self._other_folders: list[str] = []
        self._builtins = vars(builtins) | {"__import__": self._import, "__stage_files__": self}

    @staticmethod
    def of(caller: FrameType) -> "StageFiles | None":
        """Those of the stage that is loading, or else of the one whose code is calling."""
        return importing.get() or caller.f_builtins.get("__stage_files__")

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

    @contextmanager
    def imports(self) -> Iterator[None]:
        """Within this block, `import` finds this stage's modules and no other stage's."""
        with _lock:
            other = importing.get()
            if other is not None:
                other._withdraw()
            token = importing.set(self)
            self._install()
            try:
                yield
            finally:
                self._withdraw()
                importing.reset(token)
                if other is not None:
                    other._install()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """As a finder on `sys.meta_path`, claim the modules that are in the stage's folders."""
        top = name.partition(".")[0]
        if (
            importing.get() is not self
            or top in ("curtainfire", *sys.builtin_module_names)
            or (path is not None and top not in self._modules)
            or (spec := PathFinder.find_spec(name, path)) is None
        ):
            return None
        if path is None:
            places = spec.submodule_search_locations or [spec.origin or ""]
            added = set(map(Path, set(sys.path).difference(self._other_folders)))
            if is_script(str(self.path)) and not any(is_script(os.path.abspath(p)) for p in places):  # noqa: PTH100
                return None  # a library that is installed beside the stage
            if not {self.path.parent, *added} & {Path(place).parent for place in places}:
                return None
        if isinstance(spec.loader, SourceFileLoader):
            file = Path(spec.loader.path)
            root = file.parents[name.count(".") + (file.name == "__init__.py")]
            spec.loader = _Loader(name, file, self, fingerprinted=root == self.path.parent)
        self._modules.setdefault(top, ModuleType(top))  # `_withdraw` puts the real one here
        return spec

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """The `import` statement of the stage's code, which may run in the middle of play."""
        installed = importing.get() is self
        module = None if installed or level or "." in name else self._modules.get(name)
        if module is not None and all(hasattr(module, wanted) for wanted in fromlist or ()):
            return module  # a script may get here on every frame
        ready = installed or (not level and _is_library(name.partition(".")[0]))
        with nullcontext() if ready else self.imports():
            return builtins.__import__(name, globals, locals, fromlist, level)

    def _install(self) -> None:
        beside = {file.stem for file in self.path.parent.glob("*")}
        taken = (beside | self._modules.keys()) & sys.modules.keys()
        self._hidden = _take_modules({name for name in taken if self._shadows(name)})
        sys.modules.update(self._modules)
        self._other_folders = sys.path[:]
        sys.path[:0] = self._folders
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def _withdraw(self) -> None:
        sys.meta_path.remove(self)
        added = [folder for folder in sys.path if folder not in self._other_folders]
        self._folders = list(dict.fromkeys([*added, str(self.path.parent)]))
        sys.path[:] = self._other_folders
        self._modules = _take_modules({name.partition(".")[0] for name in self._modules})
        sys.modules.update(self._hidden)

    def _shadows(self, name: str) -> bool:
        """Whether the stage has its own module in place of one that is already imported."""
        if name in self._modules:
            return True
        if name == "__main__" or _is_library(name):
            return False
        beside = self.path.parent / name
        if getattr(sys.modules[name], "__file__", None) is None:  # a package with no __init__.py
            return hasattr(sys.modules[name], "__path__") and any(beside.glob("*.py"))
        return beside.with_suffix(".py").is_file() or (beside / "__init__.py").is_file()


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


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: Path, files: StageFiles, fingerprinted: bool) -> None:
        super().__init__(name, str(file))
        self._files, self._fingerprinted = files, fingerprinted

    def exec_module(self, module: ModuleType) -> None:
        self._files.run(module, Path(self.path), self._fingerprinted)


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


def _is_library(name: str) -> bool:
    """Whether a module of this name is already imported, and is not the user's own code."""
    if name not in sys.modules:
        return False
    module = sys.modules[name]
    places = getattr(module, "__path__", None) or [getattr(module, "__file__", None) or ""]
    return name == "curtainfire" or not any(map(is_script, places))


def _take_modules(packages: set[str]) -> dict[str, ModuleType]:
    """Remove these from `sys.modules`, with all that is in them."""
    if not packages:
        return {}
    names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}


def _strings(constant: object) -> Iterator[str]:
    """Each string that is written in compiled code."""
    if isinstance(constant, str):
        yield constant
    elif isinstance(constant, CodeType | tuple | frozenset):
        for inner in constant.co_consts if isinstance(constant, CodeType) else constant:
            yield from _strings(inner)
