"""Spell cards: one named attack of a boss, with health, a timer and a bonus for a clean capture."""

from dataclasses import dataclass, field

from ..actors.enemies import Enemy, Roster
from ..actors.player import MAX_SCORE, PlayerState
from ..core import checks
from ..tasks.events import Event, any_of
from ..tasks.scheduler import Scheduler
from ..tasks.scopes import Scope
from ..tasks.scripts import Script, check_script
from .happenings import Happening
from .rules import Rules
from .scoring import Scoring


@dataclass
class Card:
    name: str
    boss: Enemy
    starts: int
    ends: int
    """The frame in which its time runs out."""
    bonus: int
    survival: bool
    scoring: Scoring
    player: PlayerState
    faults: int
    """The player's misses and bombs before it began."""
    broken: Event = field(default_factory=Event)
    won: bool = False
    """Whether it was broken, or as a survival card outlasted."""
    captured: bool = False

    @property
    def plain(self) -> bool:
        """With no name and no bonus it is an ordinary attack, which is not announced or counted."""
        return not (self.name or self.bonus)

    @property
    def clean(self) -> bool:
        return _faults(self.player) == self.faults

    def worth(self, frame: int) -> int:
        """The bonus for capturing it now. A miss or a bomb forfeits it."""
        spent = (frame - self.starts) / (self.ends - self.starts)
        worth = self.scoring.bonus(self.bonus, spent, self.survival) if self.clean else 0
        return int(checks.number("the bonus that a scoring gives", worth, 0, MAX_SCORE))


def _faults(player: PlayerState) -> int:
    """A hit counts at once, since it ends in a miss or a bomb."""
    return player.misses + player.bombs_used + (player.dying > 0)


def terms(hp: float | None, seconds: float, bonus: int) -> tuple[float | None, int, int]:
    """A card's health, frames and bonus, checked."""
    hp = None if hp is None else checks.number("hp", hp, 1)
    frames = round(60 * checks.number("seconds", seconds, 1 / 60, 1e6))
    return hp, frames, checks.whole("bonus", bonus)


class Cards:
    def __init__(self, rules: Rules, tasks: Scheduler, roster: Roster) -> None:
        self._rules, self._tasks, self._roster = rules, tasks, roster
        self.current: Card | None = None
        self.over: list[Card] = []

    def drained(self, enemy: Enemy) -> None:
        """An enemy's health has run out. In a spell card, that only ends the card."""
        if self.current is not None and self.current.boss is enemy:
            enemy.hp = None
            self.current.broken.set()
        else:
            self._rules.defeat(enemy)

    def play(
        self, boss: Enemy, attack: Script, name: str, hp: float | None, seconds: float, bonus: int
    ) -> Script:
        """Check the arguments now, and give the script that plays the card."""
        if not isinstance(boss, Enemy):
            raise TypeError(f"boss must be an enemy, not {boss!r}")
        checks.ours("boss", boss, self._tasks.world)
        check_script(attack, "attack")
        return self.card(boss, attack, checks.text("name", name), *terms(hp, seconds, bonus))

    def card(
        self, boss: Enemy, attack: Script, name: str, hp: float | None, frames: int, bonus: int
    ) -> Script:
        if self.current is not None:
            raise ValueError(f"the card {name!r} began while {self.current.name!r} was still going")
        player, arena, tasks = self._rules.player, self._roster.pool.arena, self._tasks
        # A bomb that is still going off counts against this card too.
        faults = _faults(player) - (player.bombing > 0)
        pay = bonus, hp is None, self._rules.scoring
        self.current = card = Card(
            name, boss, arena.frame, arena.frame + frames, *pay, player, faults
        )
        boss._max_hp, boss.hp = 0, hp
        familiars_from, limit = self._roster.pool.issued, Scope(tasks.limit)
        if not card.plain:
            boss.cards = max(boss.cards - 1, 0)
            self._rules.cue("card", boss.position)
        try:
            tasks.start(attack, boss._scope, limit)
            yield any_of(card.broken, boss.gone, frames)
            lasted = hp is None and boss.alive
            card.won = bool(card.broken or boss.defeated or lasted)
            card.captured = card.won and card.clean
        finally:
            self.current = None
            try:
                limit.cancel()
            finally:
                if tasks.current is not None:  # or else the world itself is being dropped
                    self._clear_up(card, familiars_from)
        return card.captured

    def _clear_up(self, card: Card, familiars_from: int) -> None:
        if card.captured and not card.plain:
            worth = card.worth(self._roster.pool.arena.frame)
            self._rules.tell(Happening("capture", card.boss.position, enemy=card.boss, bonus=worth))
            self._rules.cue("capture", card.boss.position, worth)
        card.boss.hp = None
        if not card.plain:
            self.over.append(card)
        for serial, enemy in list(self._roster.handles.items()):
            if serial >= familiars_from:
                enemy.leave()
        self._rules.cancel("card" if card.won else "timeout")
