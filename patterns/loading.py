"""Find a stage by its bundled name or its path, and load it afresh."""

import hashlib
import importlib
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import ModuleType

from curtainfire.sim.core import checks
from curtainfire.sim.stage import Stage

from .bulletml import warm_up

GROUPS = ("game", "demos", "gallery", "barrages")
"""The folders that hold bundled stages."""
SUFFIXES = (".py", ".xml")
_BULLETML = re.compile(rb"bulletml|\.xml")
_XML_NAME = re.compile(rb"""["']([^"'\n]+\.xml)["']""", re.IGNORECASE)


class StageError(ValueError):
    """There is no such stage."""


@dataclass
class Loading:
    """A file that is being run, and the contents of each file that it has needed so far."""

    folder: Path
    files: dict[Path, bytes] = field(default_factory=dict)


loading: ContextVar[Loading | None] = ContextVar("loading", default=None)
_import_lock = threading.RLock()


@cache
def bundled() -> dict[str, Path]:
    """The bundled stages' files, by name."""
    folder = Path(__file__).parent
    return {
        path.stem.replace("_", "-"): path
        for group in GROUPS
        for path in sorted((folder / group).rglob("*"))
        if path.suffix in SUFFIXES and not path.name.startswith("_")
    }


def load(spec: str | os.PathLike[str]) -> Stage:
    """The stage that `spec` names: a bundled name, `my.py`, `my.py:name` or `my.xml`.

    With no name, a file gives its only stage that is not a card, or else its only card.
    The file and the modules that it imports from beside it are run again on every call.
    Called while a stage file loads, a path counts from that file's folder.
    """
    if not isinstance(spec, str | os.PathLike):
        raise TypeError(f"spec must be a stage's name or path, not {spec!r}")
    spec, outer = os.fspath(spec), loading.get()
    path, name = (bundled()[spec], None) if spec in bundled() else _locate(spec, outer)
    if outer is not None and path in outer.files and not outer.files[path]:
        raise StageError(f"{path.name} loads itself")
    # An empty entry marks a file that is still being run.
    running = {} if outer is None else {file: b"" for file, data in outer.files.items() if not data}
    this = Loading(path.parent, running | {path: b""})
    token = loading.set(this)
    try:
        barrage = _load_bulletml(path) if path.suffix.lower() == ".xml" else None
        source = path.read_bytes()  # only now, since a barrage may be refused for its size
        stage = barrage or _run(this, path, name)
    finally:
        loading.reset(token)
    files = {file: data for file, data in (this.files | {path: source}).items() if data}
    files |= _barrages(files)
    if any(file.suffix.lower() == ".xml" or _BULLETML.search(data) for file, data in files.items()):
        stage = replace(stage, prepare=warm_up)
    if outer is not None:
        outer.files |= files
    if spec in bundled():
        stage = replace(stage, name=spec, source=spec)
    else:
        stage = replace(stage, source=f"{path}:{name}" if name else str(path))
    return replace(stage, files=tuple(files), fingerprint=_fingerprint(files))


def file_of(spec: str) -> Path:
    """The file that `load` would run."""
    return bundled()[spec] if spec in bundled() else _locate(spec, None)[0]


def _locate(spec: str, outer: Loading | None) -> tuple[Path, str | None]:
    file, colon, name = spec.rpartition(":")
    if not (colon and file.lower().endswith(".py")):
        file, name = spec, ""
    path = Path(file) if outer is None else outer.folder / file
    if path.suffix.lower() not in SUFFIXES:
        files = [spec + end for end in SUFFIXES if os.path.isfile(f"{path}{end}")]  # noqa: PTH113
        raise StageError(
            f"{spec!r} is not a .py file, an .xml file or a bundled stage"
            + (f"; did you mean {files[0]!r}?" if files else checks.hint(spec, bundled()))
        )
    if not path.is_file():
        raise StageError(f"there is no file {file}")
    return path.resolve(), name or None


def _load_bulletml(path: Path) -> Stage:
    from .bulletml.stage import barrage_stage

    return barrage_stage(path)


def _barrages(files: dict[Path, bytes]) -> dict[Path, bytes]:
    """The BulletML files beside a stage's modules that they name, to be read later, in play."""
    named = [
        module.parent / name.decode(errors="replace")
        for module, data in files.items()
        if module.suffix == ".py" and b"bulletml" in data
        for name in _XML_NAME.findall(data)
    ]
    return {path.resolve(): path.read_bytes() for path in named if os.path.isfile(path)}  # noqa: PTH113


def _run(this: Loading, path: Path, name: str | None) -> Stage:
    module = ModuleType(f"curtainfire_stage_{path.stem}")
    module.__file__ = str(path)
    # Compiled here, since cached bytecode misses an edit made within the same second.
    code = compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
    with _neighbours(this):
        sys.modules[module.__name__] = module
        exec(code, vars(module))
    stages = {key: value for key, value in vars(module).items() if isinstance(value, Stage)}
    own = {key: s for key, s in stages.items() if s.script.__module__ == module.__name__} or stages
    if not stages:
        raise StageError(f"{path.name} has no stage; put @cf.stage above a generator function")
    whole = [s for s in own.values() if not s.is_card] or list(own.values())
    if name is None and len(whole) > 1:
        choices = ", ".join(f"{path.name}:{key}" for key in own)
        raise StageError(f"{path.name} has several stages; name one of {choices}")
    if name is not None and name not in stages:
        raise StageError(f"{path.name} has no stage {name!r}{checks.hint(name, own)}")
    return stages[name] if name else whole[0]


@contextmanager
def _neighbours(this: Loading) -> Iterator[None]:
    """Let a file import fresh copies of the modules beside it, and leave no trace of them."""
    with _import_lock:
        before = _take_modules(this.folder)
        writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        sys.path.insert(0, str(this.folder))
        importlib.invalidate_caches()
        try:
            yield
        finally:
            sys.path.remove(str(this.folder))
            sys.dont_write_bytecode = writes_bytecode
            for module in _take_modules(this.folder).values():
                if file := getattr(module, "__file__", None):
                    this.files[Path(file)] = Path(file).read_bytes()
            sys.modules.update(before)


def _take_modules(folder: Path) -> dict[str, ModuleType]:
    """Remove from `sys.modules` those that were found directly in `folder`."""
    entries = {entry.partition(".")[0] for entry in os.listdir(folder)}  # noqa: PTH208
    local = {
        name
        for name in entries.intersection(sys.modules) - {"curtainfire", "__main__"}
        if (spec := getattr(sys.modules[name], "__spec__", None))
        and any(
            Path(p).parent == folder for p in spec.submodule_search_locations or [spec.origin] if p
        )
    }
    names = [name for name in list(sys.modules) if name.partition(".")[0] in local] if local else []
    return {name: sys.modules.pop(name) for name in names}


def _fingerprint(files: dict[Path, bytes]) -> str:
    """A hash of the contents alone, so that a stage can be moved, renamed or saved on Windows."""
    contents = [
        b"\n".join(data.removeprefix(b"\xef\xbb\xbf").splitlines())
        if path.suffix.lower() in SUFFIXES
        else data
        for path, data in files.items()
    ]
    parts = sorted(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(b"".join(parts)).hexdigest()[:32]
