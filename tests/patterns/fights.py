"""Ways to look into the bundled game's boss fights."""

from dataclasses import dataclass

import curtainfire as cf


@dataclass
class Phase:
    """A card or an attack, as it was soon after it began."""

    title: str
    boss: str
    pips: int
    tune: str
    backdrop: object


def rush(name, watch=lambda w: None):
    """Play a stage, and break each card and attack soon. Gives the world and its phases."""
    w, phases = cf.load(name).world(invincible=True), []
    while not w.done:
        w.step()
        watch(w)
        if (now := w.engine.cards.current) and w.frame == now.starts + 5:
            tune = w.engine.soundtrack.music.sound
            phases.append(Phase(now.name, now.boss.name, now.boss.cards, tune, w.backdrop))
            now.broken.set()
    return w, phases


def fired(card, health, frames=500):
    """The bullets and lasers that a card sends, with its boss held at that share of its health."""
    w = cf.load(card).world(invincible=True)
    for _ in range(frames):
        if now := w.engine.cards.current:
            now.boss.hp = health * now.boss.max_hp
        w.step()
    return w.engine.bullets.issued + w.engine.lasers.issued


def hits_a_still_player(stage, attack, at):
    w = cf.World(size=cf.load(stage).options["size"], difficulty="easy", player_at=at)
    boss = w.enemy((w.width / 2, 0.75 * w.height), None)
    w.start(cf.attack(w, boss, attack, hp=1000, seconds=12))
    while not (w.player.hits or w.done):
        w.step()
    return w.player.hits > 0
