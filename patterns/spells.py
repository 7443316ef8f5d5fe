"""A boss's repertoire: `card`, a spell card as a stage of its own, and the attacks between them."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Unpack

from curtainfire.sim.actors.enemies import Enemy
from curtainfire.sim.actors.player import MAX_POWER, Stock
from curtainfire.sim.core import checks
from curtainfire.sim.core.catalog import Looks
from curtainfire.sim.core.looks import Look, LookName
from curtainfire.sim.rules.cards import terms
from curtainfire.sim.stage import FieldOptions, Stage, stage
from curtainfire.sim.tasks.scripts import Script, as_script, check_function
from curtainfire.sim.world import World

Attack = Callable[[World, Enemy], Script | None]

SPOILS = {"power": 5, "point": 10}
"""What the boss drops when a card ends. After a breather they fly to the player."""
BREATHER, AFTER_ALONE = 60, 90
"""Frames of calm after a card, and those that follow when it is played alone."""


def card(
    title: str,
    *,
    hp: float | None,
    seconds: float,
    bonus: int = 500_000,
    boss: LookName | Look = "peacock",
    **field: Unpack[FieldOptions],
) -> Callable[[Attack], Stage]:
    """Make a Stage of an attack, `function(w, boss)`. `field` takes the options of `stage`.

    `yield from the_card(w, enemy)` plays it in another stage, and gives whether it was captured.
    Played alone, it brings a boss with the look `boss`, and the player has full power.
    """
    as_stage = stage(title=checks.text("title", title), **field)
    terms(hp, seconds, bonus)
    Looks().find(boss, "boss")

    def decorate(attack: Attack) -> Stage:
        check_function(attack, "w", "boss")

        @wraps(attack)
        def script(w: World, enemy: Enemy | None = None) -> Script:
            alone = enemy is None
            if enemy is None:
                enemy = w.enemy((w.width / 2, w.height + 64), None, clears=True, look=boss)
                yield enemy.move_to((w.width / 2, w.height * 0.75), 60, curve="out")
            captured = yield from w.card(
                enemy, as_script(attack, w, enemy), name=title, hp=hp, seconds=seconds, bonus=bonus
            )
            w.drop(enemy, SPOILS)
            if alone:
                enemy.kill()
            yield BREATHER
            w.gather()
            if alone:
                yield AFTER_ALONE
            return captured

        made = as_stage(script)
        options = {**made.options, "stock": Stock(power=MAX_POWER)}
        return replace(made, options=options, is_card=True)

    return decorate


def attack(w: World, boss: Enemy, script: Attack, *, hp: float, seconds: float) -> Script:
    """`yield from` this to play `script(w, boss)` as a boss's ordinary attack, between its cards.

    It has health and a timer, and ends as a card does, but it has no name, bonus or pip.
    """
    yield from w.card(boss, as_script(script, w, boss), name="", hp=hp, seconds=seconds, bonus=0)
    yield BREATHER // 2


def progress(w: World) -> float:
    """How far the card or attack has gone, from 0 to 1: by its health or its time, if further."""
    if (now := w.engine.cards.current) is None:
        return 0
    hp, full = now.boss.hp, now.boss.max_hp
    drained = 1 - hp / full if hp < full < math.inf else float(bool(now.broken))
    return min(max(drained, (w.frame - now.starts) / (now.ends - now.starts)), 1)
