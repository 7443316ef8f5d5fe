"""Spell cards: what captures one, what it is worth, and what its end takes away."""

import pytest
from situations import BOMB, IDLE, SHOOT, miss, mortal, strike
from support import run, world

import curtainfire as cf


def quiet():
    yield


class Fight:
    """Cards of 2 seconds, one after another. `captured` has the result of each that is over."""

    def __init__(self, w, *healths, **terms):
        self.w, self.boss, self.captured = w, w.enemy((50, 400), hp=None), []
        w.start(self._play(healths, terms))
        run(w, 1)

    def _play(self, healths, terms):
        yield
        for hp in healths:
            card = self.w.card(self.boss, quiet(), name="Test", hp=hp, seconds=2, **terms)
            self.captured.append((yield from card))

    def drain(self):
        self.boss.hp = 0
        return self.wait(2)

    def wait(self, frames):
        run(self.w, frames)
        return self.captured


@pytest.mark.parametrize(("shots", "captured"), [(3, [True]), (2, [])])
def test_draining_the_health_in_time_captures_a_card(shots, captured):
    fight = Fight(mortal(), 3)
    fight.w.shoot([90] * shots, (50, 350), 10)
    assert fight.wait(20) == captured


def test_a_card_whose_timer_ends_first_is_not_captured():
    fight = Fight(mortal(), 10)
    assert fight.wait(119) == []
    assert (fight.wait(1), fight.w.player.score) == ([False], 0)


def test_a_card_with_no_health_bar_is_captured_by_lasting_it_out():
    fight = Fight(mortal(), None)
    fight.w.shoot([90] * 50, (50, 350), 10)
    assert fight.wait(119) == []
    assert fight.wait(1) == [True]


@pytest.mark.parametrize("hp", [1000, None])
@pytest.mark.parametrize(
    "fault",
    [miss, lambda w: run(w, 1, BOMB), lambda w: run(strike(w), 1, BOMB)],
    ids=["miss", "bomb", "deathbomb"],
)
def test_a_miss_or_a_bomb_forfeits_a_card_and_its_bonus(fault, hp):
    fight = Fight(mortal(), hp)
    fault(fight.w)
    assert (fight.drain() if hp else fight.wait(120)) == [False]
    assert fight.w.player.score < 1_000


def test_a_hit_on_the_shield_forfeits_nothing():
    fight = Fight(run(miss(mortal()), 50), 10)
    miss(fight.w)
    assert fight.drain() == [True]


def test_a_miss_forfeits_only_its_own_card():
    fight = Fight(mortal(), None, None)
    miss(fight.w)
    assert fight.wait(240) == [False, True]


@pytest.mark.parametrize(("earlier", "captured"), [(30, False), (100, True)])
def test_an_earlier_bomb_forfeits_a_card_only_if_its_ring_is_still_spreading(earlier, captured):
    assert Fight(run(mortal(), earlier, BOMB), 1000).drain() == [captured]


@pytest.mark.parametrize(("frames", "score"), [(12, 114_000), (60, 90_000), (108, 66_000)])
def test_the_bonus_falls_evenly_as_the_timer_runs(frames, score):
    fight = Fight(run(mortal(), 77), 10, bonus=120_000)
    fight.wait(frames - 2)
    assert fight.drain() == [True]
    assert fight.w.player.score == pytest.approx(score, abs=10)  # it is rounded down to tens


def test_at_the_end_of_the_timer_the_bonus_is_half():
    fight = Fight(mortal(), None)
    fight.wait(130)
    assert fight.w.player.score == 500_000 / 2


def test_the_bonus_is_rounded_down_to_tens():
    fight = Fight(mortal(), None, bonus=2_018)
    fight.wait(130)
    assert fight.w.player.score == 1_000


def test_a_card_cannot_begin_during_another():
    fight = Fight(mortal(), 10)
    with pytest.raises(ValueError, match="'Second' began while 'Test'"):
        fight.w.start(fight.w.card(fight.boss, quiet(), name="Second", hp=10, seconds=2))


def test_killing_the_boss_captures_its_card():
    fight = Fight(mortal(), 10)
    fight.boss.kill()
    assert fight.wait(2) == [True]


def test_a_boss_that_leaves_with_health_ends_its_card_uncaptured():
    fight = Fight(mortal(), 10)
    fight.boss.leave()
    assert fight.wait(2) == [False]


def test_defeating_another_enemy_does_not_end_the_card():
    fight = Fight(mortal(), 10)
    familiar = fight.w.enemy((300, 400), hp=1)
    familiar.hp = 0
    assert (fight.wait(5), familiar.alive) == ([], False)


@pytest.mark.parametrize("end", [Fight.drain, lambda fight: fight.wait(120)], ids=["hp", "time"])
def test_after_its_card_the_boss_lives_and_cannot_be_hurt(end):
    fight = Fight(mortal(), 10)
    end(fight)
    fight.w.shoot([90] * 50, (50, 350), 10)
    fight.wait(20)
    assert (fight.boss.alive, fight.boss.hp) == (True, float("inf"))


@pytest.mark.parametrize(
    ("hp", "controls", "captured"),
    [(10, SHOOT, True), (10, BOMB, False), (10, IDLE, False), (None, SHOOT, True)],
)
def test_however_a_card_ends_it_takes_its_attack_hazards_and_enemies(hp, controls, captured):
    w, results = world(), []
    earlier = [w.enemy((192, 200), hp=None), w.enemy((350, 400), hp=None)]

    def attack():
        w.enemy((20, 400), hp=None)
        w.beam(0, (0, 420), life=900)
        while True:
            w.fire(0, (20, 400), 0)
            yield

    def main():
        results.append((yield from w.card(earlier[0], attack(), name="Test", hp=hp, seconds=2)))

    w.start(main())
    run(w, 125, controls)
    assert results == [captured] == [card.captured for card in w.engine.cards.over]
    assert (w.player.score >= 250_000) == captured
    assert (len(w.bullets), len(w.lasers), w.enemies, w.engine.cards.current) == (
        0,
        0,
        earlier,
        None,
    )
    assert w.done


def test_a_card_alone_gives_full_power():
    @cf.card("Test", hp=10, seconds=2)
    def alone(w, boss):
        yield

    assert run(alone.world(capacity=16), 61).player.power == 60
