"""The studio without its window: real files, really saved."""

import gc
import time
import weakref
from functools import partial

import pytest
from PIL import Image

import curtainfire as cf
from curtainfire.studio import origins, watchdog
from curtainfire.studio.probe import Probe
from curtainfire.studio.workbench import Workbench

BARRAGE = """<?xml version="1.0" encoding="Shift_JIS"?>
<bulletml><action label="top">
  <fire><speed>{}</speed><bullet label="弾"/></fire>
</action></bulletml>"""


def script(*lines, top=""):
    """A stage whose own lines start at line 5."""
    body = "".join(f"    {line}\n" for line in lines)
    return f"import curtainfire as cf\n{top}\n@cf.stage\ndef mine(w):\n{body}"


def still(count, *more, top=""):
    return script(f"w.fire(cf.ring({count}), (100, 300), 0)", *more, "yield 400", top=top)


def until(bench, wanted):
    deadline = time.monotonic() + 60
    while not wanted():
        assert time.monotonic() < deadline, bench.fault
        bench.tick()


def settle(bench):
    until(bench, lambda: bench.probe.world is bench.version.world and not bench.playback.seeking)
    return bench.playback.world


def shows(bench, bullets):
    until(bench, lambda: len(bench.playback.world.bullets) == bullets and not bench.fault)
    return bench.playback.world


def chart_ahead(bench):
    until(bench, lambda: bench.version.charted)
    return bench.version.chart


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my 弾幕").mkdir()
    return tmp_path / "my 弾幕"


@pytest.fixture
def studio(folder):
    """Opens a file with this text, paused at a frame."""
    benches = []

    def open_studio(text, frame=100, name="花 one.py"):
        path = folder / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        benches.append(bench := Workbench(path, partial(cf.load, path), {}))
        bench.reload()
        bench.playback.target, bench.playback.playing = frame, False
        if bench.loaded:
            settle(bench)
        return bench

    gc.freeze()
    yield open_studio
    gc.unfreeze()
    for bench in benches:
        bench.close()


def in_place(path, text):
    path.write_text(text)


def by_renaming(path, text):
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


def after_moving_away(path, text):
    path.replace(path.with_suffix(".py~"))
    path.write_text(text)


def as_on_windows(path, text):
    path.write_text(text, "utf-8-sig", newline="\r\n")


@pytest.mark.parametrize("save", [in_place, by_renaming, after_moving_away, as_on_windows])
def test_each_save_is_run_to_the_same_frame(studio, save):
    bench = studio(still(3))
    for count in (4, 5):
        save(bench.path, still(count))
        assert shows(bench, count).frame == 100


def test_a_neighbour_is_watched_from_the_save_that_imports_it(studio, folder):
    bench = studio(still(3))
    by_renaming(bench.path, still("N", top="from lib.counts import N"))
    until(bench, lambda: bench.fault)
    assert bench.fault.kind == "ModuleNotFoundError"
    (folder / "lib").mkdir()
    (folder / "lib" / "counts.py").write_text("\nN = = 4")
    bench.reload()
    assert str(bench.fault.sites[0]) == "counts.py, line 2"
    for count in (6, 7):
        by_renaming(folder / "lib" / "counts.py", f"N = {count}")
        shows(bench, count)


def test_a_picture_is_watched_even_while_it_is_missing(studio, folder):
    (folder / "art").mkdir()
    bench = studio(script("w.fire(0, (9, 99), 0, look=MINE)", top="MINE = cf.look('art/a.png')"))
    assert not bench.loaded
    Image.new("RGBA", (10, 10)).save(folder / "art" / "a.png")
    assert shows(bench, 1).engine.arena.looks[-1].width == 10
    Image.new("RGBA", (20, 20)).save(folder / "art" / "a.png")
    until(bench, lambda: bench.playback.world.engine.arena.looks[-1].width == 20)


def test_other_files_in_the_folder_cause_no_run(studio, folder):
    bench = studio(still(3))
    version = bench.version
    for name in ("other.py", "notes.txt", ".#花 one.py"):
        (folder / name).write_text("1")
    for _ in range(40):
        bench.tick()
    assert bench.version is version


@pytest.mark.parametrize(
    ("text", "kind", "line", "frame"),
    [
        (still(9, "x = = 1"), "SyntaxError", 6, None),
        (still(9, top="1 / 0"), "ZeroDivisionError", 2, None),
        (still(9, top="import sys; sys.exit()"), "SystemExit", 2, None),
        (still(9, top="while True: pass"), "Stuck", 2, None),
        (still(9, "yield 30", "w.fire(0, (0, 0), 1, look='no')"), "ValueError", 7, 30),
        (still(9, "yield 300", "oops"), "NameError", 7, 300),
        (still(9, "yield 30", "raise SystemExit(3)"), "SystemExit", 7, 30),
        (still(9, "yield 30", "while True: w.fire(0, (0, 0), 1).cancel()"), "Stuck", 7, 30),
    ],
    ids=lambda value: str(value)[:17],
)
def test_an_error_names_its_line_and_the_last_good_version_stays(
    studio, monkeypatch, text, kind, line, frame
):
    bench = studio(still(3))
    monkeypatch.setattr(watchdog, "PATIENCE", 0.8)
    by_renaming(bench.path, text)
    until(bench, lambda: bench.fault)
    fault = bench.fault
    assert (fault.kind, str(fault.sites[0]), fault.frame) == (
        kind,
        f"花 one.py, line {line}",
        frame,
    )
    assert fault.excerpt[line].strip() == text.splitlines()[line - 1].strip()
    assert (settle(bench).frame, len(bench.playback.world.bullets)) == (100, 3)
    bench.playback.seek(50)
    assert (settle(bench).frame, len(bench.playback.world.bullets)) == (50, 3)
    by_renaming(bench.path, still(4))
    assert shows(bench, 4).frame == 50


def test_a_stage_that_never_loaded_waits_for_a_fix(studio):
    bench = studio("")
    assert "has no stage" in bench.fault.message
    in_place(bench.path, still(2))
    assert shows(bench, 2).frame == 100


def test_with_no_good_version_a_stage_is_shown_up_to_its_error(studio):
    bench = studio(still(3, "yield 30", "w.fire(0, (9, 9), 0)", "oops"))
    until(bench, lambda: bench.fault)
    assert (settle(bench).frame, len(bench.playback.world.bullets), bench.playback.length) == (
        30,
        3,
        30,
    )
    in_place(bench.path, still(5))
    assert shows(bench, 5).frame == 100


def test_a_barrage_is_reloaded_and_its_bullets_and_errors_name_their_lines(studio):
    bench = studio(BARRAGE.format(1).encode("shift_jis"), 20, "弾 a.xml")
    bench.path.write_bytes(BARRAGE.format(2).encode("shift_jis"))
    until(bench, lambda: bench.playback.world.bullets.speed.tolist() == [2])
    site = bench.probe.sample(("bullet", 0)).origin.site
    assert 'label="弾"' in bench.shown.sources.around(site, 0, 0)[3]
    bench.path.write_bytes(BARRAGE.format("2 +").encode("shift_jis"))
    until(bench, lambda: bench.fault)
    assert str(bench.fault.sites[0]) == "弾 a.xml, line 3"
    bench.playback.seek(10)
    assert settle(bench).bullets.speed.tolist() == [2]


def test_a_flight_is_flown_again_after_a_save_until_it_is_cleared(studio):
    bench = studio(still(3))
    bench.playback.live_controls = lambda: cf.Controls(dx=1)
    bench.playback.step(10)
    bench.playback.seek(105)
    in_place(bench.path, still(4))
    assert shows(bench, 4).player.x == 192 + 4 * 5
    bench.playback.live_controls = lambda: cf.Controls(dx=-1)
    bench.playback.step(1)
    bench.playback.seek(200)
    assert settle(bench).player.x == 192 + 4 * 5 - 4
    bench.forget_flight()
    assert (settle(bench).frame, bench.playback.world.player.x) == (200, 192)
    chart_ahead(bench)
    assert bench.version.mismatch is None


def test_an_error_that_a_flight_led_to_goes_with_the_flight(studio):
    bench = studio(script("while w.player.x < 200: yield", "oops"))
    bench.playback.live_controls = lambda: cf.Controls(dx=1)
    bench.playback.step(5)
    until(bench, lambda: bench.fault)
    assert bench.fault.frame == 101
    bench.forget_flight()
    chart_ahead(bench)
    assert bench.fault is None


@pytest.mark.parametrize(
    ("angle", "steady"),
    [
        ("w.rng.random()", True),
        ("next(COUNT)", True),
        ("random.random()", True),
        ("random.SystemRandom().random()", False),
    ],
)
def test_only_a_script_that_is_not_deterministic_gets_a_notice(studio, angle, steady):
    top = "import itertools, random; COUNT = itertools.count()"
    fire = f"for _ in range(50): w.fire(90 * {angle}, (99, 99), 1); yield"
    bench = studio(script("yield 200", fire, top=top))
    chart_ahead(bench)
    for frame in (260, 250):
        bench.playback.seek(frame)
        settle(bench)
    bench.forget_flight()
    mismatch = bench.version.mismatch
    assert mismatch is None if steady else 200 <= mismatch.frame < 205


def test_the_chart_is_filled_ahead_of_the_playhead(studio):
    fire = "w.fire(cf.ring(7), (9, 99), 0, life=5)"
    bench = studio(script("yield 200", fire, "w.fire(0, (192, 48), 0, life=1)"), 0)
    chart = chart_ahead(bench)
    assert chart.bullets[199:207].tolist() == [0, 0, 7, 7, 7, 7, 0, 0]
    assert (chart.hits, chart.done, bench.playback.frame) == ([201], 205, 0)


def test_an_endless_stage_gets_a_longer_timeline_as_its_end_is_neared(studio):
    bench = studio(script("while True: yield"))
    assert bench.playback.length == 3600
    bench.playback.seek(10**6)
    assert (settle(bench).frame, bench.playback.length) == (3600, 7200)


def test_a_slow_seek_is_spread_over_ticks_and_the_old_picture_stays_up(studio):
    bench = studio(script("while True: time.sleep(0.002); yield", top="import time"))
    old = weakref.ref(bench.playback.world)
    bench.playback.seek(90)
    bench.tick()
    assert bench.playback.seeking
    assert bench.playback.world.frame == 100
    assert settle(bench).frame == 90
    bench.playback.seek(0)
    settle(bench)
    assert old() is None


def test_speeds_and_loops(studio):
    bench = studio(still(1))
    playback, frames = bench.playback, []
    playback.loop_between(104, 98)
    playback.toggle()
    for notches, ticks in ((-1, 4), (2, 4)):
        playback.shift_speed(notches)
        for _ in range(ticks):
            bench.tick()
            playback.dragging = True
            frames.append(settle(bench).frame)
            playback.dragging = False
    assert frames == [100, 101, 101, 102, 104, 98, 100, 102]


def test_a_click_gives_the_values_and_the_line_of_the_version_on_show(studio, folder):
    (folder / "arms.py").write_text("def arm(w):\n    w.beam(0, (0, 200), width=20, delay=0)")
    fire = "w.fire([0, 90], (100, 300), 1, accel=0.01, limit=3, turn=0.5, color='blue', tag='a')"
    bench = studio(script("yield 4", fire, "arm(w)", top="from arms import arm"), 14)
    in_place(bench.path, "broken(")
    until(bench, lambda: bench.fault)
    probe, bullets = bench.probe, bench.playback.world.bullets
    sample = probe.sample(probe.pick(bullets.x[1] + 3, bullets.y[1], 2))
    expected = {"speed": "1.1", "angle": "95", "age": "10", "turn": "0.5", "limit": "3", "tag": "a"}
    assert sample.values.items() >= (expected | {"color": "blue"}).items()
    assert sample.origin[1:] == (4, 1, 2)
    assert bench.shown.sources.around(sample.origin.site, 0, 0) == {6: fire}
    laser = probe.sample(probe.pick(300, 209, 2))
    assert (str(laser.origin.site), laser.values["width"]) == ("arms.py, line 2", "20")
    assert probe.pick(300, 215, 2) is None


def test_a_hit_is_explained_even_if_the_bullet_died_in_that_frame(studio):
    bench = studio(still(3, "yield 9", "w.fire(270, (192, 148), 50, life=2, look='rice')"))
    hit = bench.probe.hit
    assert (hit.frame, hit.origin.site.line, hit.values["look"]) == (11, 7, "rice")


def test_the_probe_forgets_dead_volleys_and_leaves_the_run_alone(monkeypatch):
    monkeypatch.setattr(origins, "SLACK", 50)
    plain, probed = cf.World(capacity=999), cf.World(capacity=999)
    probe = Probe(probed, [], lambda: 0)
    for w in (plain, probed):
        for frame in range(1000):
            w.fire(cf.ring(2), (99, 300), 0, life=3 if frame % 100 else None)
            w.step()
    assert plain.digest() == probed.digest()
    assert len(probe.origins["bullet"]) < 100
    lasting = [probe.sample(("bullet", 200 * k + 1)).origin for k in range(10)]
    assert [origin[1:] for origin in lasting] == [(100 * k, 1, 2) for k in range(10)]
    assert len(probe.seconds) == 5
    assert all(probe.seconds.values())


def test_a_long_seek_times_only_the_frames_before_its_end():
    w = cf.World(capacity=9)
    probe, seen = Probe(w, [], lambda: 500), []
    for _ in range(5):
        for _ in range(100):
            w.step()
        seen.append(dict(probe.seconds))
    assert seen[0] == seen[3] != seen[4]


def test_a_bundled_stage_shows_its_own_lines():
    stage = cf.load("ten-dots")
    probe = Probe(stage.world(), stage.files, lambda: 0)
    probe.world.step()
    assert probe.sample(("bullet", 0)).origin.site.file == str(stage.files[0])
