"""High scores. Each is a file of its own, so running games never write over each other."""

import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from curtainfire.replays import data_folder
from curtainfire.sim.core import checks
from curtainfire.sim.core.arena import RULES_VERSION
from curtainfire.sim.world import DIFFICULTIES

from .store import Stored

PLACES = 10


@dataclass(frozen=True)
class Score:
    board: str
    """What was played: "campaign", or a stage's name or path."""
    title: str
    difficulty: str
    points: int
    reached: str
    """How far the run got, in words."""
    continues: int = 0
    """How many it had used."""
    date: datetime = field(default_factory=lambda: datetime.now(UTC))
    ship: str = ""
    rules: int = RULES_VERSION

    @property
    def table(self) -> tuple[str, str, int]:
        """Scores that were made under different rules do not compete."""
        return self.board, self.difficulty, self.rules


class Scores:
    def __init__(self, game: str = "") -> None:
        self.folder = data_folder(game) / "scores"
        self._ours: dict[str, Score] = {}
        """What this game has entered, by the name of its file."""
        self._others: dict[str, tuple[int, Score | None]] = {}
        """The other files, each with the time at which it was written."""

    def all(self) -> list[Score]:
        """Best first, with those that other games have saved by now."""
        for path in self.folder.glob("*.json"):
            if path.name not in self._ours:
                self._refresh(path)
        return sorted(self._known(), key=lambda s: (-s.points, s.date))

    def table(self, board: str, difficulty: str) -> list[Score]:
        return [s for s in self.all() if s.table == (board, difficulty, RULES_VERSION)][:PLACES]

    def enter(self, name: str, score: Score) -> int | None:
        """Put it in its table, in place of the last of that name, and give its place, from 1.

        This never waits for the disk: it goes by the files as last read, and `write` saves it.
        """
        replaced = self._ours.get(name)
        place = 1 + sum(
            other.table == score.table
            for other in self._known()
            if other is not replaced and other.points >= score.points
        )
        placed = score.points > 0 and place <= PLACES
        if placed or replaced:
            self._ours[name] = score
        return place if placed else None

    def write(self, name: str) -> None:
        """Save the score of that name, if it made its table. Any thread may call this."""
        if score := self._ours.get(name):
            fields = asdict(score) | {"date": score.date.isoformat()}
            _stored(self.folder / name).write(fields)

    def _known(self) -> list[Score]:
        return [*self._ours.values(), *(score for _, score in self._others.values() if score)]

    def _refresh(self, path: Path) -> None:
        """Another game rewrites its score for as long as its run goes on."""
        with suppress(OSError):
            written = path.stat().st_mtime_ns
            if path.name not in self._others or self._others[path.name][0] != written:
                self._others[path.name] = written, _stored(path).read()


def new_name() -> str:
    return f"{datetime.now(UTC):%Y-%m-%d}-{secrets.token_hex(8)}.json"


def _stored(path: Path) -> Stored[Score]:
    return Stored(path, _parse, [lambda first: first | {"ship": "", "rules": 1}])


def _parse(found: dict[str, Any]) -> Score:
    date = datetime.fromisoformat(checks.text("date", found.get("date")))
    checks.whole("the year", date.year, 1971, 2999)
    return Score(
        checks.text("board", found.get("board")),
        checks.text("title", found.get("title")),
        checks.choice("difficulty", found.get("difficulty"), DIFFICULTIES),
        checks.whole("points", found.get("points"), 0, 2**63),
        checks.text("reached", found.get("reached")),
        checks.whole("continues", found.get("continues")),
        date.astimezone(UTC),
        checks.text("ship", found.get("ship")),
        checks.whole("rules", found.get("rules"), 1),
    )
