"""Find a stage by its bundled name or its path, and load it afresh."""

import hashlib
import importlib
import os
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from curtainfire.sim.core import checks
from curtainfire.sim.stage import Stage
from curtainfire.sim.tasks.chance import Chance

from .bulletml.script import warm_up
from .contents import Contents
from .games import Game
from .stage_files import StageFiles, fingerprint
from .stage_modules import importing

GROUPS = ("game", "demos", "gallery", "barrages")
"""The folders that hold bundled stages."""
SUFFIXES = (".py", ".xml")
GAME = Path("game", "game.py")
"""The bundled game. Its stages are in the folders beside it, and its other modules are not."""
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
        if path.parent != (edition / GAME).parent
    }


def load(spec: str | os.PathLike[str]) -> Stage:
    """The stage that `spec` names: a bundled name, `my.py`, `my.py:name` or `my.xml`.

    With no name, a file gives its game's first stage, its only stage that is not a card, or else
    its only card. A stage of a game comes with the game's rules and its first ship.
    The file and the modules that it imports from beside it are run again on every call.
    Called from a stage file, a path counts from that file's folder.
    """
    if not isinstance(spec, str | os.PathLike):
        raise TypeError(f"spec must be a stage's name or path, not {spec!r}")
    outer = StageFiles.of(sys._getframe(1))
    return load_from(outer.edition if outer else TODAY, os.fspath(spec), outer)


def load_from(edition: Path, spec: str, outer: StageFiles | None = None) -> Stage:
    """`load`, with each bundled name meaning that edition's stage."""
    return load_with_game(spec, edition, outer)[0]


def load_with_game(
    spec: str, edition: Path = TODAY, outer: StageFiles | None = None
) -> tuple[Stage, Contents | None]:
    """The stage, and the game that it belongs to."""
    names, game_file = bundled(edition), edition / GAME
    if spec not in names:
        return _load_file(*_locate(spec, outer), outer, edition)
    # Another stage that plays a card of the bundled game has no use for the rest of that game.
    if outer is None and game_file.parent in names[spec].parents and game_file.exists():
        _, contents = _load_file(game_file, None, None, edition)
        if contents is not None and spec in contents.named:
            return contents.named[spec], contents
    stage, _ = _load_file(names[spec], None, outer, edition)
    return replace(stage, name=spec, source=spec), None


def bundled_game() -> Contents:
    _, contents = _load_file(TODAY / GAME, None, None, TODAY)
    assert contents is not None
    return contents


def names_a_stage(spec: str) -> bool:
    """Whether it picks out one stage, and is not just a file."""
    return spec in bundled() or _locate(spec, None)[1] is not None


def file_of(spec: str) -> Path:
    """The file that `load` would run."""
    return bundled()[spec] if spec in bundled() else _locate(spec, None)[0]


def _locate(spec: str, outer: StageFiles | None) -> tuple[Path, str | None]:
    file, colon, name = spec.rpartition(":")
    if not (colon and file.lower().endswith(".py")) or "/" in name:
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


def _load_file(
    path: Path, name: str | None, outer: StageFiles | None, edition: Path
) -> tuple[Stage, Contents | None]:
    loader = importing.get()
    while loader is not None:
        if loader.path == path and loader.loading:
            raise StageError(f"{path.name} loads itself")
        loader = loader.outer
    files, chance = StageFiles(path, outer, edition), Chance(0)
    module = _read_bulletml(files) if path.suffix.lower() == ".xml" else _run(files, chance)
    files.loading = False
    if files.uses_xml and outer is not None:
        outer.uses_xml = True
    code = {file: data for file, data in files.contents.items() if file.suffix.lower() in SUFFIXES}
    now, older = fingerprint(files.contents), fingerprint(code | files.pictures)

    def loaded(stage: Stage, source: str) -> Stage:
        prepare = warm_up if files.uses_xml else stage.prepare
        return replace(
            stage, source=source, files=files.paths, fingerprint=now, older_fingerprint=older,
            prepare=prepare, chance=chance,
        )  # fmt: skip

    def member(stage: Stage) -> Stage:
        is_bundled = path == edition / GAME and stage.name in bundled(edition)
        return loaded(stage, stage.name if is_bundled else f"{path}:{stage.name}")

    stages = {key: value for key, value in module.items() if isinstance(value, Stage)}
    games = {value for value in module.values() if isinstance(value, Game)}
    if len(games) > 1:
        raise StageError(f"{path.name} has several games; give each a file of its own")
    if not games:
        stage = _choose(path, stages, module.get("__name__"), name)
        return loaded(stage, f"{path}:{name}" if name else str(path)), None
    contents = Contents(games.pop(), path, stages.values(), member)
    if name is None:
        return contents.campaign[0], contents
    choices = {key: contents.find(stage) for key, stage in stages.items()} | contents.named
    return _choose(path, choices, None, name), contents


def _read_bulletml(files: StageFiles) -> dict[str, Any]:
    from .bulletml.as_stage import barrage_stage

    stage = barrage_stage(files.path)  # first, since it refuses a file that is too large to read
    files.add(files.path, files.path.read_bytes())
    return {stage.name: stage}


def _run(files: StageFiles, chance: Chance) -> dict[str, Any]:
    """Gives the file's variables."""
    path = files.path
    # The hash tells apart files that have the same name.
    module = ModuleType(f"curtainfire_stage_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    importlib.invalidate_caches()
    with files.imports(), chance:
        files.run(module, path)
    return vars(module)


def _choose(path: Path, stages: dict[str, Stage], module: str | None, name: str | None) -> Stage:
    own = {key: s for key, s in stages.items() if s.script.__module__ == module} or stages
    if not stages:
        raise StageError(f"{path.name} has no stage; put @cf.stage above a generator function")
    whole = [s for s in own.values() if not s.is_card] or list(own.values())
    if name is None and len(whole) > 1:
        choices = ", ".join(f"{path.name}:{key}" for key in own)
        raise StageError(f"{path.name} has several stages; name one of {choices}")
    if name is not None and name not in stages:
        raise StageError(f"{path.name} has no stage {name!r}{checks.hint(name, own)}")
    return stages[name] if name else whole[0]
