"""Listeners, scorings and items of one's own."""

import pytest
from situations import BOMB, CONTINUE, SHOOT, miss, mortal
from support import run, world

import curtainfire as cf


def heard(w, kind):
    happenings = []
    w.on(kind, happenings.append)
    return happenings


def play_card(w, hp, attack=None):
    def wall():
        w.fire(cf.ring(5), boss, 0)
        yield

    boss = w.enemy((192, 300), None)
    w.start(w.card(boss, attack or wall(), name="Card", hp=hp, seconds=1, bonus=1000))
    return boss


def test_a_script_reads_the_controls_of_its_own_frame():
    w = world()
    seen = []
    w.start(seen.append(w.controls.shoot) for _ in range(3))
    run(run(w, 1, SHOOT), 1)
    assert seen == [False, True, False]


def test_the_grazes_of_a_frame_are_one_happening():
    w = world()
    grazes = heard(w, "graze")
    w.fire(cf.ring(200).offset(15), w.player, 0)
    run(w, 3)
    assert [it.number for it in grazes] == [200]


def test_a_defeat_names_its_enemy_and_a_listener_may_wait():
    w, seen = world(), []

    def later(it):
        yield 3
        seen.append((w.frame, it.enemy, it.position))

    w.on("defeat", later)
    (enemy := w.enemy((50, 300), 1)).kill()
    run(w, 9)
    assert seen == [(3, enemy, (50, 300))]


def test_misses_bombs_and_continues_are_heard():
    w = mortal(lives=1, continues=1)
    seen = [heard(w, kind) for kind in ("miss", "revive", "bomb", "clear")]
    run(run(run(miss(w), 1, CONTINUE), 50), 1, BOMB)
    assert [len(each) for each in seen] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("hp", "act", "cause"),
    [
        (9, lambda w: None, "timeout"),
        (None, lambda w: None, "card"),
        (9, lambda w: w.hurt(9), "card"),
        (9, lambda w: w.cancel(), "script"),
        (9, lambda w: w.enemy((9, 9), 1, clears=True).kill(), "defeat"),
        (None, lambda w: w.step(BOMB), "bomb"),
    ],
)
def test_a_cancel_says_its_cause(hp, act, cause):
    w = world()
    cancels = heard(w, "cancel")
    play_card(w, hp)
    act(w)
    run(w, 70)
    assert [(it.cause, it.number) for it in cancels] == [(cause, 5)]


def test_a_listener_ends_with_its_card_or_when_cancelled():
    w, seen = world(), []

    def attack():
        w.on("defeat", seen.append)
        yield

    play_card(w, None, attack())
    w.on("defeat", seen.append).cancel()
    for _ in range(2):
        w.enemy((9, 300), 1).kill()
        run(w, 70)
    assert len(seen) == 1 and w.done


class Own(cf.Scoring):
    life_every = 100
    count = 0

    def defeat(self, it):
        self.count += 1
        return 60 * self.count

    def cancel(self, it):
        return -it.number

    def bonus(self, full, spent, survival):
        return full + survival

    def clear(self, it):
        return 7


def test_each_world_has_its_own_scoring():
    for _ in range(2):
        w = world(scoring=Own)
        w.enemy((9, 9), 1).kill()
        w.enemy((9, 9), 1).kill()
        assert (w.player.score, w.player.lives) == (180, 4)


def test_a_scoring_sets_the_bonus_and_a_stage_that_runs_out_is_cleared_once():
    w = world(scoring=Own)
    captures = heard(w, "capture")
    boss = play_card(w, None)
    run(w, 90).finish()
    assert [(it.enemy, it.bonus) for it in captures] == [(boss, 1001)]
    assert w.player.score == 1001 - 5 + 7


def test_an_empty_world_is_not_cleared_and_no_score_is_negative():
    w = run(world(scoring=Own), 3)
    w.fire(0, (9, 300), 0)
    w.cancel()
    assert w.player.score == 0


def test_slips_in_a_scoring_are_named():
    with pytest.raises(TypeError, match="did you mean graze"):
        type("Slip", (cf.Scoring,), {"on_graze": lambda self, it: 1})
    with pytest.raises(TypeError, match="the class itself"):
        world(scoring=Own(None))
    with pytest.raises(TypeError, match=r"Words\.clear"):
        world(scoring=type("Words", (cf.Scoring,), {"clear": lambda self, it: "many"})).finish()


def test_own_items_are_dropped_gathered_and_heard():
    w, gem = world(), cf.Item("gem", "shard", "teal")
    taken = heard(w, "item")
    w.drop((20, 400), {gem: 2, "point": 1})
    w.enemy((360, 400), 1, drops={gem: 3}).kill()
    w.gather()
    run(w, 60)
    assert sum(it.number for it in taken if it.item == "gem") == 5
    assert w.player.score == 5000 + 1000
