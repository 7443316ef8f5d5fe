"""Spell cards: one named attack of a boss, with health, a timer and a bonus for a clean capture."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..actors.enemies import Enemy
from ..core import checks
from ..tasks.events import Event, any_of
from ..tasks.scheduler import Scope, Script, check_script

if TYPE_CHECKING:
    from ..world import World


@dataclass
class Card:
    name: str
    boss: Enemy
    starts: int
    ends: int
    """The frame in which its time runs out."""
    bonus: int
    faults: int
    """The player's misses and bombs before it began."""
    broken: Event = field(default_factory=Event)
    captured: bool = False

    def clean(self, w: World) -> bool:
        return w.player.misses + w.player.bombs_used == self.faults

    def worth(self, w: World) -> int:
        """The bonus for capturing it now: it falls to half, and a miss or a bomb forfeits it."""
        if not self.clean(w):
            return 0
        spent = (w.frame - self.starts) / (self.ends - self.starts)
        return int(self.bonus * (1 - spent / 2)) // 10 * 10


def terms(hp: float | None, seconds: float, bonus: int) -> tuple[float | None, int, int]:
    """A card's health, frames and bonus, checked."""
    hp = None if hp is None else checks.number("hp", hp, 1)
    frames = round(60 * checks.number("seconds", seconds, 1 / 60, 1e6))
    return hp, frames, checks.whole("bonus", bonus)


def play_card(
    w: World, boss: Enemy, attack: Script, name: str, hp: float | None, seconds: float, bonus: int
) -> Script:
    """Check the arguments now, and give the script that plays the card."""
    if not isinstance(boss, Enemy):
        raise TypeError(f"boss must be an enemy, not {boss!r}")
    checks.ours("boss", boss, w)
    check_script(attack, "attack")
    name = checks.text("name", name)
    hp, frames, bonus = terms(hp, seconds, bonus)

    def card() -> Script:
        if w.spell is not None:
            raise ValueError(f"the card {name!r} began while {w.spell.name!r} was still going")
        # A bomb that is still going off counts against this card too.
        faults = w.player.misses + w.player.bombs_used - (w.player.bombing > 0)
        w.spell = spell = Card(name, boss, w.frame, w.frame + frames, bonus, faults)
        boss.hp = hp
        boss.max_hp = boss.hp
        familiars_from, scope = w.enemy_pool.issued, Scope(boss.scope)
        w.cue("card", boss.position)
        try:
            w.tasks.start(attack, scope)
            yield any_of(spell.broken, boss.gone, frames)
        finally:
            w.spell = None
            scope.cancel()
        # With no health to drain, lasting to the end is the capture.
        spell.captured = bool(spell.broken or boss.defeated or hp is None) and spell.clean(w)
        if spell.captured:
            w.rules.award(spell.worth(w))
            w.cue("capture", boss.position, spell.worth(w))
        boss.hp = None
        w.cards.append(spell)
        for enemy in w.enemies:
            if enemy.serial >= familiars_from:
                enemy.leave()
        w.cancel()
        return spell.captured

    return card()
