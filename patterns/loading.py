"""Find a stage by its bundled name or its path, and load it afresh."""

import hashlib
import importlib
import os
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType

from curtainfire.sim.core import checks
from curtainfire.sim.stage import Stage
from curtainfire.sim.tasks.chance import Chance

from .bulletml.script import warm_up
from .stage_files import StageFiles, importing

GROUPS = ("game", "demos", "gallery", "barrages")
"""The folders that hold bundled stages."""
SUFFIXES = (".py", ".xml")
TODAY = Path(__file__).resolve().parent
"""An edition is a folder with those groups in it. This one has the stages as they are now."""


class StageError(ValueError):
    """There is no such stage."""


def editions() -> list[Path]:
    """Today's, and then each that was released, which only its replays play."""
    return [TODAY, *sorted((TODAY / "editions").glob("[0-9]*"), reverse=True)]


@cache
def bundled(edition: Path = TODAY) -> dict[str, Path]:
    """The bundled stages' files, by name."""
    return {
        path.stem.replace("_", "-"): path
        for group in GROUPS
        for path in sorted((edition / group).rglob("*"))
        if path.suffix in SUFFIXES and not path.name.startswith("_")
    }


def load(spec: str | os.PathLike[str]) -> Stage:
    """The stage that `spec` names: a bundled name, `my.py`, `my.py:name` or `my.xml`.

    With no name, a file gives its only stage that is not a card, or else its only card.
    The file and the modules that it imports from beside it are run again on every call.
    Called from a stage file, a path counts from that file's folder.
    """
    if not isinstance(spec, str | os.PathLike):
        raise TypeError(f"spec must be a stage's name or path, not {spec!r}")
    outer = StageFiles.of(sys._getframe(1))
    return load_from(outer.edition if outer else TODAY, os.fspath(spec), outer)


def load_from(edition: Path, spec: str, outer: StageFiles | None = None) -> Stage:
    """`load`, with each bundled name meaning that edition's stage."""
    names = bundled(edition)
    path, name = (names[spec], None) if spec in names else _locate(spec, outer)
    loader = importing.get()
    while loader is not None:
        if loader.path == path and loader.loading:
            raise StageError(f"{path.name} loads itself")
        loader = loader.outer
    files = StageFiles(path, outer, edition)
    stage = _load_bulletml(files) if path.suffix.lower() == ".xml" else _load_python(files, name)
    if files.uses_xml:
        stage = replace(stage, prepare=warm_up)
        if outer is not None:
            outer.uses_xml = True
    if spec in names:
        stage = replace(stage, name=spec, source=spec)
    else:
        stage = replace(stage, source=f"{path}:{name}" if name else str(path))
    now, older = _fingerprint(files.contents), _fingerprint(files.contents | files.pictures)
    return replace(stage, files=files.paths, fingerprint=now, older_fingerprint=older)


def file_of(spec: str) -> Path:
    """The file that `load` would run."""
    return bundled()[spec] if spec in bundled() else _locate(spec, None)[0]


def _locate(spec: str, outer: StageFiles | None) -> tuple[Path, str | None]:
    file, colon, name = spec.rpartition(":")
    if not (colon and file.lower().endswith(".py")):
        file, name = spec, ""
    path = Path(file)
    # In play, a file that is not beside the stage is looked for in the working folder.
    if outer is not None and (outer.loading or (outer.path.parent / file).exists()):
        path = outer.path.parent / file
    if path.suffix.lower() not in SUFFIXES:
        files = [spec + end for end in SUFFIXES if os.path.isfile(f"{path}{end}")]  # noqa: PTH113
        raise StageError(
            f"{spec!r} is not a .py file, an .xml file or a bundled stage"
            + (f"; did you mean {files[0]!r}?" if files else checks.hint(spec, bundled()))
        )
    if not path.is_file():
        raise StageError(f"there is no file {file}")
    return path.resolve(), name or None


def _load_bulletml(files: StageFiles) -> Stage:
    from .bulletml.stage import barrage_stage

    stage = barrage_stage(files.path)  # first, since it refuses a file that is too large to read
    files.add(files.path, files.path.read_bytes())
    return stage


def _load_python(files: StageFiles, name: str | None) -> Stage:
    path = files.path
    # The hash tells apart files that have the same name.
    module = ModuleType(f"curtainfire_stage_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    importlib.invalidate_caches()
    files.loading, chance = True, Chance(0)
    with files.imports(), chance:
        files.run(module, path)
    files.loading = False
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
    return replace(stages[name] if name else whole[0], chance=chance)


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
