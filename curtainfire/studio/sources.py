"""Lines of a stage's files, and errors that point at one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from curtainfire.patterns.bulletml.errors import BulletMLError
from curtainfire.patterns.loading import SUFFIXES
from curtainfire.sim.core.tracebacks import EXITED, describe, script_frames


class Site(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{Path(self.file).name}, line {self.line}"


class Sources:
    """The text of `files` as it is now, whatever is saved later. Others are read when asked for."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self._lines = {str(file): _read(file) for file in files if file.suffix.lower() in SUFFIXES}

    def around(self, site: Site, before: int, after: int) -> dict[int, str]:
        """Some lines by their numbers, without the indent that they share."""
        if site.file not in self._lines:
            self._lines[site.file] = _read(Path(site.file))
        first = max(site.line - before, 1)
        lines = self._lines[site.file][first - 1 : site.line + after]
        indent = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
        return {number: line[indent:] for number, line in enumerate(lines, first)}


def _read(file: Path) -> list[str]:
    try:
        data = file.read_bytes()
        text = _decode_xml(data) if file.suffix.lower() == ".xml" else decode_source(data)
    except (OSError, SyntaxError, ValueError, LookupError):  # loading it has said what is wrong
        return []
    return [line.expandtabs(4) for line in re.split(r"\r\n?|\n", text.rstrip())]


def _decode_xml(data: bytes) -> str:
    from curtainfire.patterns.bulletml.document import encoding_of  # lxml is slow to import

    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")


@dataclass(frozen=True)
class Fault:
    """What went wrong in a script. It keeps nothing of the world in which that happened."""

    kind: str
    message: str
    frame: int | None
    """None if the stage did not load."""
    sites: tuple[Site, ...]
    """The line itself, then those that called it."""
    excerpt: dict[int, str]
    report: str
    """All of it, as the command line would put it."""

    @staticmethod
    def of(error: BaseException, frame: int | None = None) -> "Fault":
        sites = [Site(at.filename, at.lineno or 1) for at in reversed(script_frames(error))]
        message = str(error)
        if isinstance(error, SystemExit):
            message = EXITED
        elif isinstance(error, SyntaxError) and error.filename and error.lineno:
            sites, message = [Site(error.filename, error.lineno), *sites], error.msg
        elif isinstance(error, BulletMLError) and error.line:
            sites, message = [Site(error.file, error.line), *sites], error.cause
        excerpt = Sources().around(sites[0], 2, 1) if sites else {}
        return Fault(type(error).__name__, message, frame, tuple(sites), excerpt, describe(error))
