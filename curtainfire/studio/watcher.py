"""Notice when a stage's files are saved."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from curtainfire.patterns.stage_files import MEDIA

ASSETS = (*MEDIA, ".xml")
"""These are watched beside a stage, since a script may ask whether one exists."""
QUIET_POLLS = 2
"""An editor may save in several steps, so wait for this many polls with no news."""
MOST_SUBFOLDERS = 64
NEIGHBOURS_PER_POLL = 100
"""A crowded folder is gone through over several polls, so that no picture waits for it."""


class Watcher:
    """Asks after each file by name, which works on any file system and in any case of letters."""

    def __init__(self) -> None:
        self._files: set[Path] = set()
        self._folders: set[Path] = set()
        self._suffixes: tuple[str, ...] = ()
        self._stamps: dict[Path, object] = {}
        self._round: Iterator[Path] = iter(())
        self._countdown = -1

    def watch(self, files: Iterable[Path], broken: bool) -> None:
        """Watch `files`, and assets beside them. A `broken` stage may be mended in a file that it
        has not yet read, so then modules and the folders just below count too."""
        self._files = {file.resolve() for file in files}
        self._suffixes = (".py", *ASSETS) if broken else ASSETS
        self._folders = {file.parent for file in self._files}
        if broken:
            below = (entry for folder in self._folders for entry in folder.glob("[!.]*"))
            self._folders |= set(islice(filter(os.path.isdir, below), MOST_SUBFOLDERS))
        known, self._round = self._stamps, iter(())  # kept, so a save during the reload counts
        self._stamps = {
            file: known[file] if file in known else _stamp(file)
            for file in (*self._files, *self._neighbours())
        }

    def saved(self) -> bool:
        """True once for each save."""
        some = list(islice(self._round, NEIGHBOURS_PER_POLL))
        if len(some) < NEIGHBOURS_PER_POLL:
            self._round = iter({*self._neighbours(), *self._stamps})
        for file in (*self._files, *some):
            if (stamp := _stamp(file)) != self._stamps.get(file):
                self._stamps[file], self._countdown = stamp, QUIET_POLLS + 1
        self._countdown = max(self._countdown - 1, -1)
        return self._countdown == 0

    def _neighbours(self) -> Iterator[Path]:
        for folder in self._folders:
            with suppress(OSError):
                for name in os.listdir(folder):  # noqa: PTH208 - most names need no Path
                    hidden = name.startswith(".")  # editors' locks and drafts
                    if name.lower().endswith(self._suffixes) and not hidden:
                        yield folder / name


def _stamp(file: Path) -> object:
    """What changes when a file is written, replaced or removed."""
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
