"""Writing a file so that nobody ever sees half of it, even after a power cut."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_PART = ".curtainfire-{}.part"


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` if the block ends well, and else is removed."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise ValueError(f"cannot write {path}: it is not an ordinary file")
    _remove_abandoned_parts(target.parent)
    part = target.with_name(_PART.format(secrets.token_hex(6)))
    try:
        with _create(part) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            _rename(file, part, target)
    except OSError as error:
        if error.filename == str(part) or (error.errno in _NO_ROOM and not error.filename):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        part.unlink(missing_ok=True)


@cache
def _remove_abandoned_parts(folder: Path) -> None:
    """Those of writers that were killed. A process looks in each folder once."""
    for part in folder.glob(_PART.format("[0-9a-f]" * 12)):
        with suppress(OSError):
            _remove_unless_in_use(part)


if sys.platform == "win32":  # where an open file can be neither removed nor renamed

    def _create(part: Path) -> BinaryIO:
        return part.open("xb")

    def _remove_unless_in_use(part: Path) -> None:
        if time.time() - part.stat().st_mtime > 10:  # or it may be closed, and about to be renamed
            part.unlink()

    def _rename(file: BinaryIO, part: Path, target: Path) -> None:
        file.close()
        part.replace(target)

else:
    import fcntl

    def _create(part: Path) -> BinaryIO:
        """The file is locked for as long as its writer lives."""
        while True:
            file = part.open("xb")
            with suppress(OSError):  # not every file system has locks
                fcntl.flock(file, fcntl.LOCK_EX)
            if part.exists():  # another process may have removed it before it was locked
                return file
            file.close()

    def _remove_unless_in_use(part: Path) -> None:
        with part.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            part.unlink()

    def _rename(file: BinaryIO, part: Path, target: Path) -> None:
        part.replace(target)
        with suppress(OSError):  # the new name is safe only once its folder is on the disk
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
