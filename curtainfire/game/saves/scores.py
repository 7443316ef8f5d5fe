"""High scores. Each is a file of its own, so running games never write over each other."""

import secrets
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

import platformdirs

from curtainfire.sim.core import checks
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


class Scores:
    def __init__(self) -> None:
        self.folder = platformdirs.user_data_path("curtainfire", appauthor=False) / "scores"
        self._known: dict[str, Score | None] = {}

    def all(self) -> list[Score]:
        """Best first, with those that other games have saved by now."""
        for path in self.folder.glob("*.json"):
            if path.name not in self._known:
                self._known[path.name] = Stored(path, _parse).read()
        return sorted(filter(None, self._known.values()), key=lambda s: (-s.points, s.date))

    def table(self, board: str, difficulty: str) -> list[Score]:
        return [s for s in self.all() if (s.board, s.difficulty) == (board, difficulty)][:PLACES]

    def add(self, score: Score) -> int | None:
        """Save it if it makes its table, and give its place there, from 1."""
        table = self.table(score.board, score.difficulty)
        place = 1 + sum(other.points >= score.points for other in table)
        if place > PLACES:
            return None
        name = f"{score.date:%Y-%m-%d}-{secrets.token_hex(8)}.json"
        self._known[name] = score
        Stored(self.folder / name, _parse).write(asdict(score) | {"date": score.date.isoformat()})
        return place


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
    )
