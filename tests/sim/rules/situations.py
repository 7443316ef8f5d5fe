"""What the tests of the rules share. Their numbers come from docs/playing.md, not the source."""

from support import run, world

import curtainfire as cf

IDLE, SHOOT = cf.Controls(), cf.Controls(shoot=True)
BOMB, CONTINUE = cf.Controls(bomb=True), cf.Controls(revive=True)
DEATHBOMB_FRAMES = 8
FRAMES_AWAY = 40
"""From a miss to the ship's return."""


def mortal(at=(192, 48), **stock):
    """A world whose player can die, and which goes on when nothing is left in it."""
    w = world(invincible=False, player_at=at, stock=cf.Stock(**stock))
    w.start(frames for frames in [1_000_000])
    return w


def strike(w):
    """Run one frame, in which a bullet touches the player."""
    w.fire(0, w.player.position, 0, life=1)
    return run(w, 1)


def miss(w):
    """Strike the player, and wait until it is too late for a bomb."""
    return run(strike(w), DEATHBOMB_FRAMES)


def shielded(w):
    """Whether a hit in the next frame is free."""
    lives = w.player.lives
    return miss(w).player.lives == lives


def drop(w, at, **items):
    """Leave items at a place, and the score as it was."""
    score = w.player.score
    w.enemy(at, hp=1, drops=items).kill()
    w.player.score = score
    return w


def collect(w, **items):
    return run(drop(w, w.player.position, **items), 2)
