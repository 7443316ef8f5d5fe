"""Notice when a stage's files are saved."""

import os
from collections.abc import Generator, Iterable
from itertools import islice
from pathlib import Path

import watchfiles
from watchfiles.main import FileChange

ASSETS = (".png", ".xml")
"""A script may read these as it plays, when it is too late for `Stage.files` to list them."""
QUIET_POLLS = 2
"""An editor may save in several steps, so wait for this many polls with no news."""
MOST_SUBFOLDERS = 64


class Watcher:
    """Watches folders and not files, since many editors save by renaming a new file into place."""

    def __init__(self) -> None:
        self._changes: Generator[set[FileChange], None, None] | None = None
        self._files: set[Path] = set()
        self._suffixes: tuple[str, ...] = ()
        self._countdown = -1

    def watch(self, files: Iterable[Path], broken: bool) -> None:
        """Mind `files`, and assets beside them. What mends a `broken` stage may be a file that it
        has not got as far as, so then modules and the folders just below count too."""
        self._files = {file.resolve() for file in files}
        self._suffixes = (".py", *ASSETS) if broken else ASSETS
        folders = {file.parent for file in self._files if file.parent.is_dir()}
        if broken:
            below = (entry for folder in folders for entry in folder.glob("[!.]*"))
            folders |= set(islice(filter(os.path.isdir, below), MOST_SUBFOLDERS))
        if folders:
            changes = watchfiles.watch(
                *folders, watch_filter=None, recursive=False, ignore_permission_denied=True,
                debounce=1, step=1, rust_timeout=1, yield_on_timeout=True,
            )  # fmt: skip
            # It starts when it is first asked. The old one stops after that, so no save is lost.
            self._note(next(changes))
            self._poll()
            self.close()
            self._changes = changes

    def saved(self) -> bool:
        """True once for each save. It waits for about a millisecond."""
        self._poll()
        self._countdown = max(self._countdown - 1, -1)
        return self._countdown == 0

    def close(self) -> None:
        if self._changes is not None:
            self._changes.close()
            self._changes = None

    def _poll(self) -> None:
        if self._changes is not None:
            self._note(next(self._changes))

    def _note(self, changes: set[FileChange]) -> None:
        for file in (Path(name) for _, name in changes):
            hidden = file.name.startswith(".")  # editors' locks and drafts
            if file in self._files or (file.suffix.lower() in self._suffixes and not hidden):
                self._countdown = QUIET_POLLS + 1
