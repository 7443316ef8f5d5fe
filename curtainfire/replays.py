"""Open a replay together with its stage, and keep the runs that a person plays."""

import os
import re
import secrets
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from curtainfire.patterns.loading import TODAY, StageError, bundled, editions, load_from
from curtainfire.sim.core.arena import RULES_VERSION
from curtainfire.sim.replay.file import MAGIC, SUFFIX, Replay, ReplayError, later_files
from curtainfire.sim.replay.recording import Mismatch
from curtainfire.sim.replay.timeline import Timeline
from curtainfire.sim.stage import Stage


def is_replay(path: str | os.PathLike[str]) -> bool:
    """Whether a file is meant to be a replay, by its ending or its first bytes."""
    path = Path(path)
    if path.suffix.lower() == SUFFIX or not path.is_file():
        return path.suffix.lower() == SUFFIX
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def open_replay(replay: Replay, stage: str | None = None, **hooks: Any) -> Timeline:
    """The replay at its first frame. Its stage must be bundled, or named here by the user."""
    if stage is None and not any(replay.stage in bundled(edition) for edition in editions()):
        of_game = f" in the game {replay.game}" if replay.game else ""
        raise ReplayError(
            f"this replay is of {replay.stage}{of_game}, which is not a bundled stage. A stage "
            "is a program, so a replay never runs one unasked: if you trust its file, name that "
            "with --stage"
        )
    spec = replay.stage if stage is None else stage
    if spec.lower().endswith(".py") and (name := re.search(r"(?i)\.py(:[^:]+)$", replay.stage)):
        spec += name[1]  # the user names the file, and the replay knows which of its stages
    edition, first = find_edition(spec, replay.fingerprint)
    loaded = [first]
    return Timeline.of(
        replay, lambda: loaded.pop() if loaded else load_from(edition, spec), **hooks
    )


def find_edition(spec: str, fingerprint: str) -> tuple[Path, Stage]:
    """The edition in which the stage has that fingerprint, or else the newest, and the stage."""
    having = [edition for edition in editions() if spec in bundled(edition)]
    newest, *older = having or editions()
    stage = load_from(newest, spec)
    # A user's own stage may play bundled cards.
    if not _has(stage, fingerprint) and any(TODAY in file.parents for file in stage.files):
        for edition in older:
            with suppress(StageError):
                if _has(then := load_from(edition, spec), fingerprint):
                    return edition, then
    return newest, stage


def changes(replay: Replay, stage: Stage) -> list[str]:
    """What is not as it was when the replay was recorded, in words.

    A file that the stage first reads in play is seen to have changed once it has been read.
    """
    found = []
    if not _has(stage, replay.fingerprint):
        found.append(f"the stage {stage.name} has changed since this replay was recorded")
    elif replay.later is not None and later_files(stage) - replay.later:
        found.append(f"a file that {stage.name} reads has changed since this replay was recorded")
    if replay.rules > RULES_VERSION:
        found.append(
            f"this replay was recorded under version {replay.rules} of the rules, "
            f"and this is version {RULES_VERSION}"
        )
    return found


def difference(replay: Replay, stage: Stage, mismatch: Mismatch) -> str:
    """Where a run left its replay, and the known or likely cause."""
    if known := "; ".join(changes(replay, stage)):
        return f"the run first differs in frame {mismatch.frame}, as {known}"
    return str(mismatch)


def data_folder(game: str = "") -> Path:
    """Where a user's game of that title keeps its scores and replays. All else shares one."""
    root = platformdirs.user_data_path("curtainfire", appauthor=False)
    # The hash tells apart titles that differ only in what a folder's name cannot hold.
    return (
        root / "games" / f"{_slug(game)}-{zlib.crc32(ascii(game).encode()):08x}" if game else root
    )


def folder(game: str = "") -> Path:
    return data_folder(game) / "replays"


def new_path(replay: Replay, game: str = "") -> Path:
    """A place for it in the user's data folder."""
    name = _slug(Path(replay.stage.rpartition(":")[2]).stem)
    when = f"{replay.date.astimezone():%Y-%m-%d-%H%M%S}"
    return folder(game) / f"{when}-{name}-{secrets.token_hex(2)}{SUFFIX}"


def keep(replay: Replay, path: Path | None = None) -> Path | None:
    """Save a played run, by default at a `new_path`. If that fails, warn and give None."""
    path = path or new_path(replay)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replay.save(path)
    except (OSError, ValueError) as error:
        warnings.warn(f"the replay was not saved: {error}", RuntimeWarning, stacklevel=2)
        return None
    return path


def kept(game: str = "") -> Iterator[tuple[Path, Replay]]:
    """The saved runs that can be read, newest first. Each is read only when it is reached."""
    for path in sorted(folder(game).glob(f"[!.]*{SUFFIX}"), reverse=True):
        try:
            yield path, Replay.read(path)
        except (OSError, ReplayError):
            continue


def _has(stage: Stage, fingerprint: str) -> bool:
    return fingerprint in (stage.fingerprint, stage.older_fingerprint)


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text)[:40]
