"""Replay: a recorded run, and its file. docs/replays.md describes the format."""

import json
import os
import struct
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Unpack

from ..actors.player import Stock
from ..core import checks
from ..core.arena import RULES_VERSION
from ..core.controls import IDLE, Controls
from ..core.files import replacing
from ..core.scenery import BACKDROPS
from ..core.tracebacks import printable
from ..stage import Stage
from ..world import MAX_CAPACITY, World, WorldOptions
from .recording import CONTROLS, DIGEST_EVERY, Recording

MAGIC, FORMAT, SUFFIX = b"CFREPLAY", 2, ".replay"
MAX_FRAMES = 60 * 60 * 60 * 24
"""A day of play."""
MAX_HEADER, MAX_BYTES = 1 << 16, 1 << 24
MAX_LATER = 2000
"""More hashes than this would not fit in the header, so a replay then has none."""
_START = struct.Struct("<8sHII")
"""The magic, the format, and the sizes of the header and the body."""
_CHECKSUM = struct.Struct("<I")
_DIGEST_BYTES = 8


class ReplayError(ValueError):
    """A replay cannot be read, or cannot be played as it is."""


class FileList(list[Path]):
    """The `files` of a loaded stage."""

    def __init__(self) -> None:
        self.later: set[str] = set()
        """A hash of each one that its fingerprint lacks, such as those first read in play."""


def later_files(stage: Stage) -> frozenset[str]:
    return frozenset(stage.files.later if isinstance(stage.files, FileList) else ())


@dataclass(frozen=True)
class Replay:
    stage: str
    """A bundled name, or a file's name. It may come from a stranger: never load it unasked."""
    title: str
    fingerprint: str
    options: Mapping[str, Any]
    """What was passed to `Stage.world`."""
    recording: Recording
    score: int
    date: datetime
    rules: int = RULES_VERSION
    format: int = FORMAT
    """Each format has digests of its own, so an older one is verified without them."""
    game: str = ""
    """The title of the game that the stage belongs to."""
    ship: str = ""
    """The name of the ship, unless it was the built-in one."""
    later: frozenset[str] | None = None
    """The stage's `later_files` at the end of the run, if they are known."""

    @property
    def frames(self) -> int:
        return len(self.recording)

    @property
    def difficulty(self) -> str:
        return str(self.options.get("difficulty", "normal"))

    def save(self, path: str | os.PathLike[str]) -> None:
        data = self.encode()
        with replacing(path) as file:
            file.write(data)

    @staticmethod
    def read(path: str | os.PathLike[str]) -> "Replay":
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        try:
            return Replay.decode(data)
        except ReplayError as error:
            raise ReplayError(f"{path} {error}") from None

    def encode(self) -> bytes:
        if self.frames > MAX_FRAMES:
            raise ValueError(f"a replay holds at most {MAX_FRAMES:,} frames, not {self.frames:,}")
        options = {name: it for name, it in self.options.items() if name != "ship"}
        if options.get("backdrop", "night") not in BACKDROPS:  # pictures change no result
            del options["backdrop"]
        if "scoring" in self.options:
            raise ValueError("a replay cannot hold scoring=, which is code; give it to a cf.Game")
        facts = {
            "game": self.game,
            "stage": self.stage,
            "ship": self.ship,
            "title": self.title,
            "fingerprint": self.fingerprint,
            "later": None if self.later is None else sorted(self.later),
            "rules": self.rules,
            "options": options,
            "frames": self.frames,
            "digest": self.recording.digests.get(self.frames, ""),
            "score": self.score,
            "date": self.date.isoformat(timespec="seconds"),
        }
        header = json.dumps(facts, default=asdict, separators=(",", ":")).encode()
        digests = "".join(self.recording.digests[at] for at in _digest_frames(self.frames))
        body = zlib.compress(
            self.recording.controls + self.recording.check_bytes + bytes.fromhex(digests), 9
        )
        data = _START.pack(MAGIC, self.format, len(header), len(body)) + header + body
        return data + _CHECKSUM.pack(zlib.crc32(data))

    @staticmethod
    def decode(data: bytes) -> "Replay":
        version, header, body = _unwrap(data)
        try:
            facts = json.loads(header)
            date = datetime.fromisoformat(facts["date"]).astimezone(UTC)
            frames, later = (
                checks.whole("frames", facts["frames"], 0, MAX_FRAMES),
                facts.get("later"),
            )
            return Replay(
                stage=_text("stage", facts["stage"]),
                title=_text("title", facts["title"]),
                fingerprint=_text("fingerprint", facts["fingerprint"]),
                options=_options(facts["options"]),
                recording=_recording(body, frames, facts),
                score=checks.whole("score", facts["score"], -(2**63), 2**63),
                date=date,
                rules=checks.whole("rules", facts["rules"], 1),
                format=version,
                game=_text("game", facts.get("game", "")),
                ship=_text("ship", facts.get("ship", "")),
                later=None if later is None else frozenset(_text("later", it) for it in later),
            )
        except KeyError as error:
            raise ReplayError(f"is damaged: its header has no {error}") from None
        except (ValueError, TypeError, OverflowError, RecursionError, zlib.error) as error:
            raise ReplayError(f"is damaged: {_text('error', str(error))}") from None


class Recorder:
    """A new world of `stage`, whose every frame is recorded. Call its `step`, not the world's."""

    def __init__(self, stage: Stage, **options: Unpack[WorldOptions]) -> None:
        self.stage, self.world, self.recording = stage, stage.world(**options), Recording()
        self.options = _as_used(self.world, options)
        self._mid_frame = False

    def step(self, controls: Controls = IDLE) -> None:
        self._mid_frame = True
        self.recording.record(self.world, controls)
        self._mid_frame = False

    def replay(self) -> Replay:
        """The run so far. If a script failed, it ends with the last whole frame."""
        stage, w, recording = self.stage, self.world, self.recording.copy()
        if self._mid_frame:  # Ctrl-C may have come between a frame and its digest
            before_next_digest = max(recording.digests, default=0) + DIGEST_EVERY - 1
            recording.cut(min(len(recording.check_bytes), before_next_digest))
        else:
            recording.digests[w.frame] = w.digest()
        name = Path(stage.source).name or stage.name  # the folders are the user's own business
        date = datetime.now(UTC).replace(microsecond=0)
        ship = self.options.get("ship") or stage.options.get("ship")
        return Replay(
            name, stage.title, stage.fingerprint, self.options, recording, w.player.score, date,
            w.engine.arena.rules_version, game=stage.game, ship=ship.name if ship else "",
            later=later if len(later := later_files(stage)) <= MAX_LATER else None,
        )  # fmt: skip


def _as_used(w: World, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as the new world `w` understood them, in plain types."""
    special: dict[str, Any] = {"player_at": w.engine.player.home, "stock": w.player.stock}
    special |= {name: options.get(name) for name in ("ship", "scoring")}
    given = (
        name
        for name, value in options.items()
        if value is not None and name not in ("rules_version", "threads")
    )
    return {name: special[name] if name in special else getattr(w, name) for name in given}


def _unwrap(data: bytes) -> tuple[int, bytes, bytes]:
    """The format, the header and the body of a file that is whole."""
    if not data:
        raise ReplayError("is empty")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ReplayError("is not a Curtainfire replay")
    if len(data) < _START.size:
        raise ReplayError(f"is cut off after {len(data)} bytes")
    _, version, header_size, body_size = _START.unpack_from(data)
    if version > FORMAT:
        raise ReplayError(
            f"has a newer format ({version}) than this Curtainfire reads ({FORMAT}); update it"
        )
    body_at = _START.size + header_size
    size = body_at + body_size + _CHECKSUM.size
    if version < 1 or header_size > MAX_HEADER or size > MAX_BYTES:
        raise ReplayError("is damaged: its first bytes make no sense")
    if len(data) < size:
        raise ReplayError(f"is cut off: it has {len(data):,} of its {size:,} bytes")
    content = data[: size - _CHECKSUM.size]
    if data[len(content) :] != _CHECKSUM.pack(zlib.crc32(content)):
        raise ReplayError("is damaged: its checksum is wrong")
    return version, content[_START.size : body_at], content[body_at:]


def _digest_frames(frames: int) -> range:
    return range(DIGEST_EVERY, frames + 1, DIGEST_EVERY)


def _recording(body: bytes, frames: int, facts: Mapping[str, Any]) -> Recording:
    size = 2 * frames + _DIGEST_BYTES * len(_digest_frames(frames))
    data = bytearray(zlib.decompressobj().decompress(body, size + 1))
    if len(data) != size:
        raise ValueError(f"its body does not hold {frames:,} frames")
    if not set(data[:frames]) <= CONTROLS.keys():
        raise ValueError("it holds controls that do not exist")
    hashes = data[2 * frames :].hex(" ", _DIGEST_BYTES).split()
    digests = dict(zip(_digest_frames(frames), hashes, strict=True))
    if last := checks.text("digest", facts["digest"]):
        digests[frames] = last
    return Recording(data[:frames], data[frames : 2 * frames], digests)


def _options(options: Any) -> dict[str, Any]:
    """Checked by World itself, on a world too small to cost anything."""
    options = {**options}
    checks.choice("backdrop", options.get("backdrop", "night"), BACKDROPS)  # never a file to open
    if "stock" in options:
        options["stock"] = Stock(**options["stock"])
    checked = _as_used(World(**options | {"capacity": 1}), options)
    if "capacity" in checked:
        checked["capacity"] = checks.whole("capacity", options["capacity"], 1, MAX_CAPACITY)
    return checked


def _text(name: str, value: Any) -> str:
    """Text that is safe to print: a terminal obeys control characters."""
    return printable(checks.text(name, value))
