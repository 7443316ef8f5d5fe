"""The pieces of the autopilot, and the bot that is made of them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import close, run, seeded, world

import curtainfire as cf
from curtainfire.sim.pilot import bitmaps
from curtainfire.sim.pilot.bitmaps import Lattice
from curtainfire.sim.pilot.bot import Bot
from curtainfire.sim.pilot.forecast import Forecast
from curtainfire.sim.pilot.gait import Gait
from curtainfire.sim.pilot.sweeps import Sweeps, room

FROZEN = Path(__file__).parents[2] / "stages" / "frozen.py"
LATTICE = Lattice.through((0.5, 1), (0, 0), (300, 40), 2.0)
places = st.floats(-60, 360) | st.integers(0, 40).map(float)


def cells(bits):
    return np.unpackbits(bits.view(np.uint8), axis=1, bitorder="little").astype(bool)


def packed(grid):
    return np.packbits(grid, axis=1, bitorder="little").view(np.uint64)


def distances(x0, y0, x1, y1, x, y):
    along, to = complex(x1 - x0, y1 - y0), x - x0 + 1j * (y - y0)
    share = np.clip((to / along).real, 0, 1) if abs(along) > 1e-9 else 0
    return abs(to - share * along)


def flown(w, frames, bot=None):
    bot = bot or Bot()
    for _ in range(frames):
        w.step(bot.controls(w))
    return w


@seeded
@given(places, places, places, places, st.floats(0, 30), st.sampled_from([0.0, 1.0, 400.0]))
def test_erase_takes_out_the_places_that_a_capsule_crowds(x0, y0, x1, y1, radius, slack):
    bits = LATTICE.square(0, 0, 999)
    LATTICE.erase(bits, np.array([[x0, y0, x1, y1, radius]]), Gait(2.0, 1, 2, 2.0), 3.0, slack)
    y, x = np.mgrid[1:40:2, 0.5:300:2]
    spare, free = distances(x0, y0, x1, y1, x, y) - radius - 2 - 3, cells(bits)[:, : x.shape[1]]
    assert not free[spare <= 0].any() and free[spare > slack + 0.001].all()


def test_spread_is_one_move_along_an_axis():
    rng = np.random.default_rng(0)
    start, free = rng.random((30, 192)) < 0.05, rng.random((30, 192)) < 0.7
    padded, out = np.pad(start, 2), np.empty((30, 3), np.uint64)
    near = np.any([np.roll(padded, n, axis) for n in range(-2, 3) for axis in (0, 1)], axis=0)
    assert bitmaps.spread(packed(start), packed(free), 1, 2, out)
    assert (cells(out) == near[2:-2, 2:-2] & free).all()
    assert not bitmaps.spread(packed(start), np.zeros_like(out), 1, 2, out)


@pytest.mark.parametrize(("column", "row"), [(0, 0), (64, 3), (-32, -32), (77, 20), (150, -5)])
def test_crop_cuts_a_square_at_any_offset(column, row):
    grid, out = np.random.default_rng(0).random((40, 192)) < 0.5, np.empty((64, 1), np.uint64)
    bitmaps.crop(packed(grid), column, row, out)
    assert (cells(out) == np.pad(grid, 64)[row + 64 : row + 128, column + 64 : column + 128]).all()


def everywhere(w, n):
    return w.rng.uniform(0, 360, n), (w.rng.uniform(0, 100, n), w.rng.uniform(0, 100, n))


def cancelled_beams(w):
    w.lasers.cancel()
    w.beam(*everywhere(w, 2), delay=0, life=9)


HAZARDS = {
    "long bullets": lambda w: w.fire(*everywhere(w, 9), -3, look="knife", turn=2, delay=3),
    "short lives": lambda w: w.fire(*everywhere(w, 30), 9, life=1),
    "culled at once": lambda w: w.fire(*everywhere(w, 30), 300),
    "bouncing": lambda w: w.fire(*everywhere(w, 4), 30, edge="bounce", life=5),
    "wrapping": lambda w: w.fire(*everywhere(w, 4), 30, edge="wrap", life=5),
    "orbiting": lambda w: w.fire(*everywhere(w, 2), 0, orbit=(9, 9), turn=9, life=9, look="knife"),
    "beams": lambda w: w.beam(*everywhere(w, 2), delay=2, life=9, width=40),
    "sweeping beams": lambda w: w.beam(*everywhere(w, 1), turn=20, delay=0, life=5, width=2),
    "cancelled beams": cancelled_beams,
    "bolts": lambda w: w.bolt(*everywhere(w, 3), 40, length=10, delay=0),
    "trails": lambda w: w.trail(*everywhere(w, 2), 6, frames=8, turn=5, delay=0, life=9),
    "enemies": lambda w: w.enemy((w.rng.uniform(0, 100), 100), 9).fly(270, 30),
}


@pytest.mark.parametrize("kind", HAZARDS)
def test_there_is_no_room_exactly_when_the_engine_sees_a_hit(kind):
    w, hazards, seen = world(size=(100, 100), player_at=(10, 30)), Sweeps(), []

    def observe():
        capsules = hazards.gather(w.engine.pools, *w.player.position, 5)
        seen.append((room(capsules, *w.player.position) <= 2, w.engine.hit_by is not None))

    w.engine.on_moved.append(observe)
    for frame in range(1500):
        if frame % 4 == 0:
            HAZARDS[kind](w)
        w.step()
    touching, hit = np.array(seen).T
    assert hit.sum() > 10 and touching[hit].all()
    # The wake of a sweeping beam is given the player's width, which the engine's has not.
    assert (touching & ~hit).sum() <= (hit.sum() if kind == "sweeping beams" else 0)


def test_room_is_the_gap_between_hitboxes():
    w = world(player_at=(100, 100))
    w.fire(0, (80, 110), 40, radius=3)
    rooms = []
    w.engine.on_moved.append(
        lambda: rooms.append(room(Sweeps().gather(w.engine.pools, 100, 100, 50), 100, 100))
    )
    w.step()
    close(rooms, [10 - 3])


@pytest.mark.parametrize("frame", [100, 420, 830])
def test_the_forecast_is_what_happens_when_no_script_interferes(frame):
    w = run(cf.load(FROZEN).world(invincible=True, player_at=(240, 250)), frame)
    before, forecast = w.digest(), Forecast(w.engine)
    list(forecast.frames([50.0] * 5))
    foreseen = [capsules.copy() for capsules in forecast.frames([120.0] * 30)]
    assert w.digest() == before and sum(map(len, foreseen)) > 30
    hazards, real = Sweeps(), []
    w.engine.tasks.run = lambda frame: None
    w.engine.on_moved.append(
        lambda: real.append(hazards.gather(w.engine.pools, 240, 250, 120).copy())
    )
    run(w, 30)
    for guess, truth in zip(foreseen, real, strict=True):
        np.testing.assert_array_equal(guess, truth)


@pytest.mark.parametrize("name", ["aimed-fans", "lighthouse", "seekers"])
def test_the_bot_dodges_what_hits_a_player_who_stands_still(name):
    assert run(cf.load(name).world(invincible=True), 600).player.hits
    assert not flown(cf.load(name).world(), 600).player.hits


def test_the_bot_shoots_down_an_enemy_and_fetches_its_items():
    w = world()
    enemy = w.enemy((40, 400), 20, drops={"power": 3})
    flown(w, 400)
    assert enemy.defeated and w.player.power == 3


def test_with_nothing_to_do_the_bot_rests():
    w = flown(world(player_at=(0, 448)), 200)
    place = w.player.position
    assert abs(place[0] - 192) < 9 and place[1] < 100 and flown(w, 30).player.position == place


def test_one_bot_takes_any_world_even_a_tiny_or_a_hopeless_one():
    bot, tiny, hopeless = Bot(), world(size=(16, 16)), cf.World(stock=cf.Stock(lives=1))
    hopeless.fire(0, (192, 200), 0, radius=900)
    assert flown(tiny, 20, bot).player.hits == 0
    assert flown(hopeless, 60, bot).game_over


def test_nothing_compiles_after_the_bots_warm_up():
    script = f"""if True:
        import numba.core.dispatcher, curtainfire as cf
        from curtainfire.sim import warmup
        from curtainfire.sim.pilot import bot
        from curtainfire.sim.replay import Recorder
        warmup.warm_up(), bot.warm_up()
        numba.core.dispatcher.Dispatcher.compile = None
        recorder, pilot = Recorder(cf.load({str(FROZEN)!r})), bot.Bot()
        for _ in range(1100):
            recorder.step(pilot.controls(recorder.world))
    """
    subprocess.run([sys.executable, "-c", script], check=True)
