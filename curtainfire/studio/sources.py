"""Lines of a stage's files, and errors that point at one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from curtainfire.patterns.loading import SUFFIXES
from curtainfire.sim.core.tracebacks import describe, script_frames

_DECLARED = re.compile(
    rb"""(?:<\?xml[^>]*?|(?:[^\n]*\n)?[ \t]*#[^\n]*?)coding[:=]\s*["']?([-\w.]+)"""
)


@dataclass(frozen=True)
class Site:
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
    except OSError:
        return []
    text = data.decode("utf-8-sig", "replace")
    with suppress(LookupError, UnicodeError):
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            text = data.decode("utf-16", "replace")
        elif declared := _DECLARED.match(data):
            text = data.decode(declared[1].decode(), "replace")
    return [line.expandtabs(4) for line in re.split(r"\r\n?|\n", text.rstrip())]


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
            message = "the script called exit; to end a stage, return or call `w.finish()`"
        elif isinstance(error, SyntaxError) and error.filename and error.lineno:
            sites, message = [Site(error.filename, error.lineno), *sites], error.msg
        else:
            match vars(error):  # BulletML's errors know their own place
                case {"file": str(file), "line": int(line), "cause": str(message)}:
                    sites.insert(0, Site(file, line))
        excerpt = Sources().around(sites[0], 2, 1) if sites else {}
        return Fault(type(error).__name__, message, frame, tuple(sites), excerpt, describe(error))
