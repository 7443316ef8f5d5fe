"""The files that a command writes, none of which may be one that it reads."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from curtainfire.sim.stage import Stage


class Output(click.Path):
    """A file to write, checked before the work that fills it begins."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(value)
        if not path.parent.is_dir():
            self.fail(f"there is no folder {path.parent}", param, ctx)
        if {path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()} & {".py", ".xml"}:
            self.fail(f"{path} is named like a stage, and will not be overwritten", param, ctx)
        return super().convert(value, param, ctx)


save_replay_option = click.option(
    "--save-replay", type=Output(), metavar="FILE", help="Save the run as a replay."
)


class InputGuard:
    """Keeps a command's `outputs` from replacing its inputs. Make it before reading any.

    A script can read any file in any way, so the guard listens for each one that Python opens.
    """

    def __init__(self, *outputs: Path | None) -> None:
        given = [path for path in outputs if path is not None]
        if len(set(map(os.path.realpath, given))) < len(given):
            raise click.UsageError(f"{given[0]} is given for two outputs")
        self._existing = [path for path in given if path.exists()]
        self._read: set[Path] = set()
        if self._existing:
            sys.addaudithook(self._on_event)  # it cannot be removed, so it is left with no work
            click.get_current_context().call_on_close(self._existing.clear)

    def check(self, stage: Stage) -> None:
        """Refuse if an output has been read so far, or is one of the stage's files."""
        for file in stage.files:
            self._note(file)
        for path in self._read:
            raise click.UsageError(f"{path} is an input of this run, and will not be overwritten")

    def _on_event(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not args[2] & os.O_WRONLY:
            self._note(args[0])

    def _note(self, file: Any) -> None:
        for path in self._existing:
            with suppress(OSError, ValueError):
                if os.path.samestat(os.stat(file), path.stat()):  # noqa: PTH116
                    self._read.add(path)
