"""Run these with `pytest`. A world needs no window, so a test can play it."""

from pathlib import Path

import curtainfire as cf

GAME = Path(__file__).with_name("game.py")


def test_the_autopilot_clears_the_first_stage():
    w, bot = cf.load(f"{GAME}:kites").world(), cf.Bot()
    while not w.done:
        w.step(bot.controls(w))
    assert not w.game_over
    assert w.player.score > 0


def test_a_bomb_clears_the_bullets_near_the_ship():
    w = cf.load(f"{GAME}:kites").world()
    near = w.fire(cf.ring(12).offset(40), w.player.position, speed=0)
    w.step(cf.Controls(bomb=True))
    assert len(near) == 12
    for _ in range(10):
        w.step()
    assert len(near) == 0
