"""The player, lives, bombs, items and spell cards."""

import math

import pytest
from support import close, run, world

import curtainfire as cf
from curtainfire.sim.rules import rules

SHOOT, BOMB = cf.Controls(shoot=True), cf.Controls(bomb=True)


def mortal(**stock):
    return world(invincible=False, stock=cf.Stock(**stock))


def strike(w):
    w.fire(0, w.player.position, 0, life=1)
    return run(w, 1)


@pytest.mark.parametrize(("focus", "speed"), [(False, 4), (True, 2)])
def test_diagonals_are_no_faster(focus, speed):
    for dx, dy in ((1, 0), (-1, 1)):
        w = run(world(), 5, cf.Controls(dx, dy, focus))
        close(math.dist(w.player.position, (192, 48)), 5 * speed)


def test_the_player_stays_on_the_field():
    assert run(world(), 200, cf.Controls(1, -1)).player.position == (384, 0)


def test_a_hit_costs_a_life_and_the_player_returns_shielded():
    w = strike(run(mortal(power=30), 9, cf.Controls(dx=1)))
    run(w, rules.DEATHBOMB_FRAMES + rules.RESPAWN_FRAMES)
    assert (w.player.lives, w.player.position, w.player.power) == (2, (192, 48), 20)
    assert run(strike(w), 20).player.lives == 2
    assert run(strike(run(w, rules.SHIELD_FRAMES)), 20).player.lives == 1


@pytest.mark.parametrize(("late", "lives"), [(0, 3), (1, 2)])
def test_a_bomb_just_after_a_hit_undoes_it(late, lives):
    w = run(strike(mortal()), rules.DEATHBOMB_FRAMES - 1 + late)
    assert run(w, 20, BOMB).player.lives == lives


def test_a_held_bomb_is_one_bomb_and_clears_the_field():
    w = mortal()
    w.fire(cf.ring(50).offset(100), (192, 300), 0)
    w.beam(0, (0, 400))
    enemy = w.enemy((192, 200), hp=1000)
    run(w, 300, BOMB)
    assert (w.player.bombs, len(w.bullets), len(w.lasers)) == (2, 0, 0)
    assert enemy.hp < 1000
    assert w.player.score == 50 * rules.CANCEL_SCORE


def test_the_last_life_ends_the_game_until_a_continue():
    w = mortal(lives=1, continues=1, score=500)
    w.start(frames for frames in [9999])
    assert run(strike(w), 200).done
    run(run(w, 1, cf.Controls(revive=True)), 60)
    assert (w.done, w.player.lives, w.player.continues, w.player.score) == (False, 3, 0, 0)


def test_an_invincible_player_only_counts_hits():
    w = run(strike(world()), 60)
    assert (w.player.hits, w.player.lives, w.player.misses) == (1, 3, 0)


def test_power_adds_shots_and_focus_narrows_them():
    def shots(power, focus):
        return run(mortal(power=power), 1, cf.Controls(shoot=True, focus=focus)).shots.angle

    assert len(shots(0, False)) < len(shots(20, False)) < len(shots(60, False))
    assert shots(60, True).std() < shots(60, False).std() / 3


def test_a_defeated_enemy_drops_items_and_may_clear_the_field():
    w = world()
    boss = w.enemy((192, 200), hp=5, clears=True, drops={"power": 1})
    w.fire(cf.ring(9), (50, 400), 0)
    run(w, 300, SHOOT)
    assert (boss.alive, bool(boss.defeated), len(w.bullets)) == (False, True, 0)
    assert w.player.power == 1


@pytest.mark.parametrize(("y", "taken"), [(100, 0), (440, 5)])
def test_above_the_collection_line_every_item_comes(y, taken):
    w = world(player_at=(20, y))
    w.enemy((350, 300), hp=1, drops={"power": 5}).kill()
    assert (run(w, 400).player.power, w.item_pool.live) == (taken, 0)


def test_grazes_score_and_score_earns_lives():
    w = mortal(score=rules.EXTRA_LIFE_EVERY - 1)
    w.fire(0, (192, 68), 0)
    assert run(w, 1).player.lives == 4


def test_a_flying_enemy_leaves_without_being_defeated():
    w = world()
    enemy = w.enemy((-200, 300), hp=1)
    enemy.fly(0, 10)
    assert not run(w, 30).done
    assert run(w, 40).done
    assert (bool(enemy.gone), bool(enemy.defeated)) == (True, False)


@pytest.mark.parametrize(
    ("hp", "controls", "captured"),
    [(10, SHOOT, True), (10, BOMB, False), (10, cf.Controls(), False), (None, SHOOT, True)],
)
def test_a_card_is_captured_only_if_it_is_ended_cleanly(hp, controls, captured):
    results = []

    def attack(w):
        w.enemy((20, 400), hp=None)
        while True:
            w.fire(0, (20, 400), 0)
            yield

    def main(w):
        boss = w.enemy((192, 200), hp=None)
        results.append((yield from w.card(boss, attack(w), name="Test", hp=hp, seconds=2)))

    w = run(cf.stage(main).world(), 125, controls)
    assert results == [captured] == [card.captured for card in w.cards]
    assert (w.player.score >= 250_000) == captured
    assert (len(w.bullets), len(w.enemies), w.spell, w.done) == (0, 1, None, True)
