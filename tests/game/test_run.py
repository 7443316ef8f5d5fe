"""A run is saved as it goes, and its result is the one that stood when its world was done."""

import os
import threading

import pytest

from curtainfire import replays
from curtainfire.game.saves.scores import Scores

COUNTER = """
import curtainfire as cf

@cf.stage
def counter(w):
    while True:
        w.player.score += 10
        yield
"""
LATE_ITEMS = """
import curtainfire as cf

@cf.stage
def late(w):
    w.enemy((192, 100), 1, drops={"point": 3, "power": 3}).kill()
    yield 2
    w.finish()
"""
MANY_CARDS = """
import curtainfire as cf

@cf.stage
def many(w):
    boss = w.enemy((192, 300), None)
    for _ in range({}):
        yield from w.card(boss, (n for n in [1]), name="Sign", hp=None, seconds=0.1)
    boss.kill()
"""


@pytest.fixture
def play(sit, tmp_path):
    from curtainfire.game.run import RunPlan
    from curtainfire.game.run_screen import RunScreen

    def play(text, times=1):
        (path := tmp_path / "my.py").write_text(text)
        seat = sit()
        seat.window.push(RunScreen(seat.app, RunPlan("mine", "Mine", (str(path),) * times)))
        return seat

    return play


def on_disk():
    return [(r.frames, r.score) for _, r in replays.kept()], [s.points for s in Scores().all()]


def test_each_autosave_replaces_the_last(play, monkeypatch):
    monkeypatch.setattr("curtainfire.game.run.AUTOSAVE_SECONDS", 0)
    seat = play(COUNTER)
    for frame in (1, 2, 3):
        seat.wait(1)
        seat.app.writer.wait()
        assert on_disk() == ([(frame, 10 * frame)], [10 * frame])
    seat.window.close()
    assert on_disk() == ([(3, 30)], [30])


def test_pausing_saves(play):
    seat = play(COUNTER)
    seat.wait(5)
    seat.press("ESCAPE")
    seat.app.writer.wait()
    assert on_disk() == ([(5, 50)], [50])


def test_play_goes_on_while_the_disk_is_stuck_and_saves_do_not_queue_up(play, monkeypatch):
    monkeypatch.setattr("curtainfire.game.run.AUTOSAVE_SECONDS", 0)
    seat, freed, syncs = play(COUNTER), threading.Event(), []
    monkeypatch.setattr(os, "fsync", lambda _: syncs.append(freed.wait(10)))
    seat.wait(100)
    assert on_disk() == ([], [])
    freed.set()
    seat.window.close()
    assert on_disk() == ([(100, 1000)], [1000])
    assert all(syncs) and len(syncs) <= 8


def test_nothing_counts_after_the_world_is_done(play, tmp_path, monkeypatch):
    seat, panels = play(LATE_ITEMS), []
    monkeypatch.setattr("curtainfire.game.run_screen.draw_panel", lambda *a: panels.append(a[7]))
    w = seat.top.world
    while not w.done:
        seat.wait(1)
    ended, w.player.lives, w.player.score = w.frame, 1, 5
    assert seat.play_on() == "Stage clear"
    seat.glance()
    assert ("Score", "1,000") in seat.top.facts
    assert (panels[-1].score, panels[-1].lives) == (1000, 3)
    seat.window.close()
    assert on_disk() == ([(ended, 1000)], [1000])
    [(_, replay)] = replays.kept()
    assert replays.open_replay(replay, str(tmp_path / "my.py")).verify() is None


def test_the_next_stage_starts_with_the_stock_of_the_result(play):
    seat = play(LATE_ITEMS, times=2)
    seat.wait(10)
    seat.top.world.player.power = 50
    seat.play_on()
    seat.choose("Next stage")
    assert (seat.top.world.player.score, seat.top.world.player.power) == (2 * 1000, 0)


@pytest.mark.parametrize(("hp", "heading"), [(None, "Card captured"), (999, "Not captured")])
def test_a_card_by_itself_ends_with_its_verdict(play, hp, heading):
    seat = play(f"import curtainfire as cf\n@cf.card('A', hp={hp}, seconds=1)\ndef a(w, boss): ...")
    assert seat.play_on() == heading


@pytest.mark.parametrize("cards", [9, 10, 40])
def test_a_result_fits_the_page_however_many_cards_there_were(play, cards):
    seat = play(MANY_CARDS.format(cards), times=2)
    assert seat.play_on() == "Stage clear"
    assert 0 < seat.top.plate.bottom < seat.top.plate.top < 720
    assert seat.top.facts.count(("Sign", "Captured")) == (9 if cards == 9 else 0)
