"""Small versioned JSON files. Trouble with one is a warning, and never stops play."""

import json
import secrets
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from curtainfire.sim.core.files import replacing

MAX_BYTES = 1 << 16
_T = TypeVar("_T")


class _Newer(Exception):
    pass


@dataclass
class Stored(Generic[_T]):
    path: Path
    parse: Callable[[dict[str, Any]], _T]
    """Raises ValueError or TypeError if the fields make no sense."""
    migrations: Sequence[Callable[[dict[str, Any]], dict[str, Any]]] = ()
    """Each raises the fields by one version, from version 1."""
    _off_limits: bool = False

    @property
    def version(self) -> int:
        return 1 + len(self.migrations)

    def read(self) -> _T | None:
        """None if it is missing or of no use. A damaged file is moved out of harm's way."""
        self._off_limits = False
        try:
            return self.parse(self._fields())
        except (FileNotFoundError, NotADirectoryError):
            pass
        except _Newer:
            self._leave("is from a newer Curtainfire")
        except OSError as error:
            self._leave(f"cannot be read ({error.strerror})")
        except (ValueError, TypeError, OverflowError, RecursionError) as error:
            self._set_aside(f"is damaged ({error})")
        return None

    def write(self, fields: Mapping[str, Any]) -> None:
        """Replace the file, unless the last `read` had to leave it alone."""
        if self._off_limits:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.path) as file:
                text = json.dumps({"version": self.version, **fields}, indent=2)
                file.write(text.encode() + b"\n")
        except (OSError, ValueError) as error:
            _warn(f"nothing can be saved in {self.path.parent}", getattr(error, "strerror", error))

    def _fields(self) -> dict[str, Any]:
        with self.path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES:,} bytes")
        fields = json.loads(data)  # from bytes, it understands a BOM and UTF-16
        if not isinstance(fields, dict) or type(version := fields.pop("version", None)) is not int:
            raise ValueError("it has no version")
        if version > self.version:
            raise _Newer
        for migrate in self.migrations[max(version - 1, 0) :]:
            fields = migrate(fields)
        return dict(fields)

    def _leave(self, trouble: str) -> None:
        self._off_limits = True
        _warn(f"{self.path} {trouble}", "it is left as it is")

    def _set_aside(self, trouble: str) -> None:
        aside = self.path.with_name(f"{self.path.name}.{secrets.token_hex(3)}.damaged")
        try:
            self.path.rename(aside)
        except OSError:
            self._leave(trouble)
        else:
            _warn(f"{self.path} {trouble}", f"it is set aside as {aside.name}")


def _warn(trouble: str, outcome: object) -> None:
    warnings.warn(f"{trouble}: {outcome}", RuntimeWarning, stacklevel=2)
