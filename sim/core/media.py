"""The sound files and portraits that scripts name. The simulation itself never decodes one."""

import os
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Literal, NamedTuple

Kind = Literal["sound", "portrait"]


class MediaFile(NamedTuple):
    path: Path
    version: tuple[int, int]
    """Its time and size, so that a file which is saved again counts as another."""
    seconds: float
    """Of a sound."""


find: Callable[[Kind, str | os.PathLike[str], FrameType], MediaFile]
"""Checks a file whose path counts from a caller's file. The stage loader supplies this."""
