"""Options and commands that were made apart, used together."""

import _thread
import random
from types import SimpleNamespace

import numpy as np
import pytest
from support import close, points, run, world

import curtainfire as cf
from curtainfire.sim.bullets import bullet_pool
from curtainfire.sim.core import pool as pools

CENTRE = 2000, 2000


@cf.behavior(state={"steps": 0})
def drift(b, by):
    b.steps += 1
    b.x += by
    b.angle += 1
    if b.steps == 25:
        b.end()


@cf.behavior(state={"steps": 0.0})
def glide(b):
    b.steps += 0.5


class Model(SimpleNamespace):
    """One bullet in plain Python, as the manual describes it."""

    def end(self):
        self.life = 1

    def step(self):
        if self.paused or self.delay:
            self.paused, self.delay = max(self.paused - 1, 0), self.delay - (not self.paused)
            return
        if self.by is not None:
            drift.function(self, self.by)
        self.speed *= 1 - self.drag
        if self.orbit:
            arm = complex(self.x, self.y) - complex(*self.orbit)
            arm *= complex(cf.cos(self.turn), cf.sin(self.turn))
            self.x, self.y = self.orbit[0] + arm.real, self.orbit[1] + arm.imag
        self.angle += self.turn
        self.x += self.speed * cf.cos(self.angle)
        self.y += self.speed * cf.sin(self.angle)
        self.age, self.life = self.age + 1, self.life - 1


def some_options(rng):
    choices = {
        "turn": (0, 3), "drag": (0, 0.05), "delay": (0, 0, 4), "life": (9, 30), "by": (None, 1, -2),
        "harmless": (False, True), "orbit": (None, (1950, 2020)),
    }  # fmt: skip
    return {name: rng.choice(values) for name, values in choices.items()}


def as_options(plain):
    named = dict(plain)
    if "by" in named:
        by = named.pop("by")
        named["behavior"] = None if by is None else drift(by)
    return named


@pytest.mark.filterwarnings("ignore:the bullet pool is full")
@pytest.mark.parametrize("seed", range(6))
def test_any_mix_in_a_pool_that_fills_is_as_in_plain_python(seed):
    rng, w, volleys = random.Random(seed), world(capacity=40, size=(4000, 4000)), []
    for _ in range(120):
        room = 40 - sum(len(models) for _, models, _ in volleys)
        plain, gun = some_options(rng), rng.choice((w.fire, w.trail))
        angles = np.arange(rng.randrange(1, 8)) * 50.0
        v = gun(angles, CENTRE, 2, data={"hp": angles, "steps": 0}, **as_options(plain))
        start = {"x": 2000, "y": 2000, "speed": 2, "age": 0, "paused": 0, "steps": 0, **plain}
        volleys.append((v, [Model(angle=a, hp=a, **start) for a in angles[:room]], gun))

        v, models, _ = rng.choice(volleys)
        mask = np.array([rng.random() < 0.6 for _ in models], bool)
        some, chosen = v.where(mask), [b for b, it in zip(models, mask, strict=True) if it]
        name, value = rng.choice([*some_options(rng).items(), ("paused", 0), ("paused", 5)])
        some.pause(value) if name == "paused" else some.set(**as_options({name: value}))
        some.data["hp"] -= 1
        for b in chosen:
            vars(b).update({name: value, "hp": b.hp - 1})

        run(w, 1)
        for v, models, _ in volleys:
            for b in models:
                b.step()
            assert v.ended.data["hp"].tolist() == [b.hp for b in models if not b.life]
            models[:] = [b for b in models if b.life]
            for name in ("x", "y", "speed", "age", "life", "delay", "paused", "harmless"):
                close(getattr(v, name) * 1.0, [getattr(b, name) for b in models], 0.05)
            assert v.data["steps"].tolist() == [b.steps for b in models]
        volleys = [it for it in volleys if it[1]]
        hazards, harmful = w.hazards(), [b for it in volleys for b in it[1] if not b.harmless]
        close(hazards.x0[hazards.kind == "bullet"], [b.x for b in harmful], 0.05)
    assert w.dropped


def trail_over_the_player(**options):
    w = world(player_at=(100, 100))
    heads = w.trail(0, (60, 100), 4, delay=0, **options)
    return run(w, 25), heads


@pytest.mark.parametrize("harmless", [False, True])
def test_a_trail_takes_the_manners_of_its_head_at_once_though_time_is_stopped(harmless):
    w, heads = trail_over_the_player(harmless=not harmless)
    w.lasers.pause(9)
    heads.set(harmless=harmless, alpha=0.25, bombproof=True)
    assert [w.lasers.harmless, w.lasers.alpha, w.lasers.bombproof] == [harmless, 0.25, True]
    assert ("trail" in w.hazards().kind) != harmless
    assert (run(w, 1).hit_by is None) == harmless


def test_a_new_trail_has_the_manners_that_it_was_fired_with():
    w = world()
    w.trail([0, 9], (60, 100), 4, harmless=[True, False], alpha=0.5)
    assert (w.lasers.harmless.tolist(), w.lasers.alpha.tolist()) == ([True, False], [0.5, 0.5])


def test_a_paused_trail_keeps_its_head():
    (held, _), (free, _) = trail_over_the_player(), trail_over_the_player()
    held.lasers.pause(9)
    np.testing.assert_array_equal(run(held, 14).hazards().x0, run(free, 5).hazards().x0)


def test_a_behavior_runs_on_a_paused_orbiting_harmless_trail():
    def scene():
        w = world(player_at=(200, 200))
        boss = w.enemy((200, 230), None)
        boss.harmless = True
        ring = cf.ring(4).offset(30)
        w.trail(ring, boss, 0, orbit=boss, turn=9, harmless=True, delay=2, behavior=drift(0.5))
        return run(w, 8)

    held, free = scene(), scene()
    held.bullets.pause(7)
    np.testing.assert_array_equal(points(run(held, 19).bullets), points(run(free, 12).bullets))
    assert held.bullets.data["steps"].tolist() == [18] * 4
    assert (held.player.hits, held.player.grazes, len(held.hazards())) == (0, 0, 0)


def test_data_takes_arithmetic_in_place_and_refuses_a_write_that_would_be_lost():
    w = world()
    v = w.fire([0, 1], (99, 99), 1, data={"hp": [3, 5]})
    before = v.data["hp"]
    v.data["hp"] -= 1
    v.where([False, True]).data["hp"] /= 8
    assert (before.tolist(), v.data["hp"].tolist()) == ([3, 5], [2, 0.5])
    with pytest.raises(ValueError, match="read-only"):
        v.data["hp"][0] -= 1
    own = alias = before.copy()
    own += 1
    assert alias.tolist() == [4, 6] and repr(before) == "array([3, 5])"
    assert type(before.sum()) is np.int64 and type(before > 3) is np.ndarray


def test_the_ended_keep_their_data_when_a_name_turns_to_fractions():
    w = world()
    v = w.fire([0, 1], (99, 99), 1, life=[1, 9], data={"hp": 3})
    run(w, 1)
    v.data["hp"] = 0.5
    assert v.ended.data["hp"].tolist() == [3]


def test_the_ended_keep_their_data_when_a_name_gives_up_its_column():
    w = world()
    v = w.fire(0, (99, 99), 1, life=1, data={f"n{k}": 7 for k in range(16)})
    run(w, 1).fire(0, (99, 99), 1, data={"new": 1})
    assert v.ended.data["n0"].tolist() == [7]


def test_a_name_may_change_its_type_once_its_bullets_are_gone():
    w = world()
    w.fire(0, (99, 99), 1, behavior=drift(0))
    with pytest.raises(ValueError, match="holds whole numbers"):
        w.fire(0, (99, 99), 1, behavior=glide)
    w.cancel()
    with pytest.raises(ValueError, match="holds whole numbers"):
        w.fire(0, (99, 99), 1, behavior=drift(0), data={"steps": 0.5})
    v = w.fire(0, (99, 99), 1, behavior=glide)
    assert run(w, 3) and v.data["steps"].tolist() == [1.5]


@pytest.mark.parametrize(("module", "kernel"), [(bullet_pool, "fly"), (pools, "_squeeze")])
@pytest.mark.parametrize("threads", [1, 2])
def test_a_world_is_whole_after_ctrl_c_in_a_kernel(monkeypatch, module, kernel, threads):
    real, pressed = getattr(module, kernel), []

    def interrupted(*arguments):
        result = real(*arguments)
        if not pressed:
            pressed.append(True)
            _thread.interrupt_main()
        return result

    w, marks = world(capacity=320_000, threads=threads), np.arange(320_000)
    v = w.fire(marks * 0, (200, 300), 0, life=1 + marks % 2 * 8, data={"mark": marks})
    monkeypatch.setattr(module, kernel, interrupted)
    with pytest.raises(KeyboardInterrupt):
        run(w, 3)
    assert len(w.bullets) == len(w.bullets.x)
    np.testing.assert_array_equal(run(w, 2) and v.data["mark"], marks[1::2])
    assert run(w, 9).done


@pytest.mark.parametrize("weapon", [lambda w: None, lambda w: (yield)])
def test_a_ship_with_no_shot_and_no_bomb_outlasts_a_card(weapon):
    @cf.card("Wait", hp=10, seconds=1)
    def wait(w, boss):
        w.fire(cf.ring(8), boss, 1)
        yield 999

    w, bot = wait.world(ship=cf.Ship("Dove", shot=weapon, bomb=weapon)), cf.Bot()
    run(w, 3, cf.Controls(shoot=True, bomb=True))
    while not w.done and w.frame < 400:
        w.step(bot.controls(w))
    assert w.done and not w.game_over and w.engine.shots.issued == 0
    assert (w.player.bombs_used, w.player.bombing) == (1, False)
