"""The game around the stages, in a real window. Time passes only when a test says so."""

import os
import signal
import subprocess
import sys
import time

import pytest
from seat import xdotool

import curtainfire as cf
from curtainfire import replays
from curtainfire.game.saves.scores import Scores
from curtainfire.game.saves.settings import SettingsStore
from curtainfire.patterns.loading import load_with_game

ERRAND = """
import curtainfire as cf

@cf.stage(title="Errand")
def errand(w):
    w.enemy((192, 100), 1, drops={"power": 3})
    w.enemies[0].kill()
    yield 60
"""
AMBUSH = """
import curtainfire as cf

@cf.stage(title="Ambush")
def ambush(w):
    while True:
        w.fire(0, w.player.position, 0, life=2)
        yield 10
"""


@pytest.fixture
def stages(tmp_path):
    for name, text in (("errand", ERRAND), ("ambush", AMBUSH)):
        (tmp_path / f"{name}.py").write_text(text)
    return str(tmp_path / "errand.py"), str(tmp_path / "ambush.py")


@pytest.fixture
def campaign(sit, tmp_path):
    """Sits down to a campaign of these stages."""

    def campaign(*stages):
        text = f"import curtainfire as cf\nGAME = cf.Game('Mine', map(cf.load, {stages!r}))"
        (path := tmp_path / "game.py").write_text(text, encoding="utf-8")
        return sit(load_with_game(str(path))[1])

    return campaign


def kept(game=""):
    return [replay for _, replay in replays.kept(game)]


def test_real_keys_walk_from_the_title_through_play_and_pause_to_a_saved_score(sit):
    seat = sit()
    seat.type("z", "Down", "Return", "z")
    playing = seat.top
    w = playing.world
    assert (playing.title, w.difficulty) == ("Lantern Marsh", "hard")

    seat.type("Left", "x", "Escape")
    paused_at = w.frame
    seat.wait(60)
    assert (seat.top.heading, w.frame) == ("Paused", paused_at)
    assert (w.player.x, w.player.bombs) == (w.width / 2 - 5, 2)
    seat.type("Escape")
    assert seat.play_on() == "Game over"
    [score] = Scores().table("campaign", "hard")
    assert (score.points, score.reached) == (w.player.score, "Stage 1")

    seat.type("Up", "z", "Up", "Up", "Up", "z")
    assert (seat.top.heading, seat.top.table) == ("High scores", [score])
    [replay] = kept()
    timeline = replays.open_replay(replay)
    assert (timeline.verify(), replay.score) == (None, score.points)
    assert timeline.world.done and not timeline.run_to(replay.frames - 1).done


def test_the_campaign_carries_the_stock_on_and_ends_in_an_all_clear(campaign, stages, tmp_path):
    (second := tmp_path / "second.py").write_text(ERRAND)
    seat = campaign(stages[0], str(second))
    seat.choose("Start", "Easy")
    first = seat.top.world
    assert seat.play_on() == "Stage clear"
    seat.choose("Next stage")
    assert seat.top.world is not first
    assert seat.top.world.player.power == first.player.power > 0
    assert seat.play_on() == "All clear"
    seat.press("Z")
    assert [(s.points, s.reached) for s in Scores("Mine").all()] == [
        (2 * first.player.score, "All clear")
    ]
    game = str(tmp_path / "game.py")
    assert [replays.open_replay(r, game).verify() for r in kept("Mine")] == [None, None]
    assert Scores().all() == kept() == []


def test_three_continues_each_keep_their_score_and_all_are_in_one_replay(campaign, stages):
    seat = campaign(stages[1])
    seat.choose("Start", "Normal")
    for left in (3, 2, 1):
        assert seat.play_on() == "Game over"
        seat.choose(f"Continue ({left} left)")
        assert seat.top.world.player.lives == 3
    seat.play_on()
    assert [item.label for item in seat.top.menu.items] == ["Retry", "Quit"]
    assert sorted(score.continues for score in Scores("Mine").all()) == [0, 1, 2, 3]
    [replay] = kept("Mine")
    timeline = replays.open_replay(replay, str(seat.app.contents.path))
    assert (timeline.verify(), timeline.world.player.misses) == (None, 12)


def test_a_result_is_deaf_to_a_player_who_is_still_shooting(campaign, stages):
    seat = campaign(stages[0], stages[1])
    seat.choose("Start", "Normal")
    playing = seat.top
    while seat.top is playing:
        seat.wait(1)
    seat.press("Z", "X", "Z")
    seat.click("Quit")
    assert seat.top.heading == "Stage clear"


def test_retrying_and_closing_the_window_both_keep_the_run(sit):
    seat = sit()
    seat.choose("Gallery", "Storm", "Lunatic")
    seat.wait(9)
    seat.press("ESCAPE", "R")
    seat.wait(19)
    seat.window.close()
    assert sorted((r.stage, r.difficulty, r.frames) for r in kept()) == [
        ("storm", "lunatic", 10),
        ("storm", "lunatic", 20),
    ]


def test_a_kept_run_can_be_watched_but_a_users_script_is_never_run_for_it(sit, stages):
    seat = sit()
    replays.keep(cf.Recorder(cf.load(stages[1])).replay())
    seat.choose("Gallery", "Entrance", "Normal")
    seat.press("LEFT", "ESCAPE", "Q", "X")
    seat.choose("Replays", "Ambush")
    assert "not a bundled stage" in seat.app.messages.waiting[0]
    seat.choose("Entrance")
    seat.press("END", "END")
    assert seat.top.playback.world.player.x == 188
    seat.press("ESCAPE")
    assert seat.top.heading == "Replays"


def test_the_autopilot_dodges_and_leaves_no_score_or_replay(sit):
    from curtainfire.game.run import RunPlan
    from curtainfire.game.run_screen import RunScreen

    seat = sit()
    seat.window.push(RunScreen(seat.app, RunPlan("marsh", "", ("marsh",), seed=0, bot=True)))
    seat.wait(700)
    player = seat.top.world.player
    assert player.score > 0 == player.hits
    seat.window.close()
    assert Scores().all() == kept() == []


def test_every_bundled_stage_is_in_practice_or_the_gallery_and_is_previewed(sit):
    from curtainfire.patterns.loading import bundled

    seat, offered = sit(), []
    for page in ("Practice", "Gallery"):
        seat.choose(page)
        offered += [item.stage for item in seat.top.menu.items if item.stage]
        seat.press("DOWN")
        seat.wait(30)
        assert seat.top.showcase.name == seat.top.menu.item.stage
        seat.press("X")
    assert sorted(offered) == sorted(bundled())


def test_a_preview_hurries_through_speech(sit):
    seat = sit()
    seat.choose("Extra")
    seat.wait(320)
    assert len(seat.top.showcase.world.bullets) > 0


def test_a_held_key_repeats_and_the_cursor_stays_in_view_and_off_headings(sit):
    from arcade import key

    seat, visited = sit(), set()
    seat.choose("Practice")
    menu = seat.top.menu
    seat.window.on_key_press(key.DOWN, 0)
    for _ in range(130):
        seat.wait(1)
        visited.add(menu.cursor)
        assert menu.cursor in {menu.place_at(100, y) for y in range(0, 720, 10)}
    assert visited == {place for place, item in enumerate(menu.items) if item.stage}


def test_options_take_effect_and_are_saved(sit):
    seat = sit()
    seat.choose("Options")
    seat.press(*["RIGHT"] * 5, "DOWN", "LEFT")
    seat.choose("Reduce flashing", "Painter")
    assert seat.window.painter.name == "gpu"
    seat.choose("Painter", "Keyboard", "Bomb")
    seat.press("Z", "ESCAPE", "ESCAPE")
    now = SettingsStore().now
    assert (now.music, now.effects, now.calm, now.painter) == (10, 8, True, "cpu")
    assert (now.keys["bomb"], now.keys["shoot"]) == (["Z"], ["X"])
    seat.choose("Start", "Normal", "Owl")
    seat.press("Z")
    assert seat.top.world.player.bombs_used == 1
    assert seat.top.view.scene.calm


def test_every_key_and_button_has_a_name_that_brings_it_back(window):
    from arcade import key

    from curtainfire.render.window.buttons import key_code, name_of, pad_code

    for code in (key.Z, key.KEY_1, key.NUM_4, key.RETURN, key.LALT, 0x6D1, 65 << 32):
        assert key_code(name_of(code)) == code
    assert name_of(pad_code("righttrigger")) == "righttrigger"
    assert key_code("no such key") == key_code("#²") == pad_code("no such button") == 0


@pytest.mark.filterwarnings("always")
def test_a_damaged_file_is_explained_in_the_window(sit):
    path = SettingsStore().file.path
    path.parent.mkdir(parents=True)
    path.write_text("{")
    with pytest.warns(RuntimeWarning):
        seat = sit()
    seat.glance()
    assert "set aside" in seat.app.messages.waiting[0]


def test_an_unknown_key_is_explained_and_the_menus_still_work(sit):
    SettingsStore().change(keys={"shoot": ["ZED"]})
    seat = sit()
    assert "unknown button, 'ZED'" in seat.app.messages.waiting[0]
    seat.press("ENTER")
    assert seat.top.heading == "Difficulty"


def test_the_bare_command_opens_the_game_and_ctrl_c_loses_no_run(display):
    with subprocess.Popen([sys.executable, "-m", "curtainfire"], stderr=subprocess.PIPE) as game:
        try:
            found = xdotool("search", "--sync", "--onlyvisible", "--name", "^Curtainfire$")
            xdotool("windowfocus", "--sync", found.strip())
            deadline = time.monotonic() + 200
            while not (saved := kept()):  # a run is saved every few seconds
                assert game.poll() is None and time.monotonic() < deadline
                xdotool("key", "z", "sleep", "0.2")
            time.sleep(0.5)
            game.send_signal(signal.SIGINT)
            assert b"Traceback" not in game.communicate(timeout=30)[1]
        finally:
            game.kill()
    assert [replay.stage for replay in kept()] == ["marsh"]
    assert kept()[0].frames > saved[0].frames


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_without_a_display_the_bare_command_says_so_and_runs_storm():
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, "-m", "curtainfire"]
    result = subprocess.run(command, capture_output=True, text=True, env=env, check=True)
    assert "cannot open a window" in result.stderr
    summary = dict(line.split("  ", 1) for line in result.stdout.splitlines())
    assert summary["stage"].strip() == "storm"
    assert int(summary["peak bullets"].replace(",", "")) > 30_000
