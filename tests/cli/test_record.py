import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

import curtainfire as cf
from curtainfire.cli import main

STAGE = """
import curtainfire as cf

@cf.stage(size=(201, 151))
def runner(w):
    w.fire(0, (20, 120), 1, look="dot", size=3, color="red")
    yield 150
    raise KeyError("too far")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runner.py").write_text(STAGE)
    return tmp_path


def record(*words):
    return CliRunner().invoke(main, ["record", *words])


def timeline(path):
    """Each picture of a clip, and how many seconds it lasts."""
    if path.endswith(".mp4"):
        with pytest.importorskip("av").open(path) as video:
            each = 1 / video.streams.video[0].average_rate
            return [(frame.to_ndarray(format="rgb24"), each) for frame in video.decode(video=0)]
    with Image.open(path) as clip:
        pictures = ImageSequence.Iterator(clip)
        return [(np.array(p.convert("RGB")), p.info["duration"] / 1000) for p in pictures]


@pytest.mark.parametrize("fps", [(), ("--fps", "45")])
@pytest.mark.parametrize("name", ["a clip.gif", "弾幕.WEBP", "clip.mp4"])
def test_clips_play_at_the_right_speed(name, fps):
    if name.endswith("mp4"):
        pytest.importorskip("av")
    assert record("runner.py", "-o", name, "--frames", "10:130", *fps).exit_code == 0
    time = 0
    for pixels, seconds in timeline(name):
        red = pixels[:60, :, 0] > 150
        assert np.nonzero(red)[1].mean() + 0.5 == pytest.approx(31 + 60 * time, abs=1)
        time += seconds
    assert time == pytest.approx(2, abs=0.011)


def test_a_png_is_the_last_frame_at_the_width_asked_for():
    assert record("runner.py", "-o", "a.png", "--frames", "40", "--width", "402").exit_code == 0
    w = cf.load("runner.py").world()
    for _ in range(40):
        w.step()
    assert (np.array(Image.open("a.png")) == cf.picture(w, 2)).all()


def test_a_replay_of_the_bot_looks_like_the_bot():
    run = ["run", "entrance", "--bot", "--frames", "300", "--save-replay", "bot.replay"]
    assert CliRunner().invoke(main, run).exit_code == 0
    assert "the replay ended" in record("bot.replay", "-o", "replay.png").output
    record("entrance", "--bot", "--frames", "300", "-o", "bot.png")
    record("entrance", "--frames", "300", "-o", "still.png")
    assert Image.open("replay.png") == Image.open("bot.png") != Image.open("still.png")
    assert "does not apply" in record("bot.replay", "-o", "a.png", "--seed", "1").output


def test_a_replay_runs_a_users_stage_only_when_it_is_named(folder):
    CliRunner().invoke(main, ["run", "runner.py", "--frames", "30", "--save-replay", "a.replay"])
    assert record("a.replay", "-o", "a.png").exit_code == 2
    assert "Warning" not in record("a.replay", "-o", "a.png", "--stage", "runner.py").output
    (folder / "runner.py").write_text(STAGE.replace("(20, 120)", "(30, 120)"))
    result = record("a.replay", "-o", "a.png", "--stage", "runner.py")
    assert result.exit_code == 0
    assert "has changed" in result.output


def test_a_run_that_the_bot_loses_is_said_to_be_over(folder):
    doom = "w.player.lives = 1; w.fire(0, w.player, 0, radius=50); yield 999"
    (folder / "doom.py").write_text(f"import curtainfire as cf\n@cf.stage\ndef s(w): {doom}")
    assert "(game over)" in record("doom.py", "--bot", "-o", "a.png").output


def test_without_frames_it_stops_when_the_stage_ends():
    result = record("ten-dots", "-o", "a.png")
    assert result.exit_code == 0
    assert "the stage ended" in result.output


def test_a_failure_half_way_leaves_the_old_file(folder):
    (folder / "a.gif").write_text("old")
    result = record("runner.py", "-o", "a.gif", "--frames", "140:200")
    assert result.exit_code == 2
    assert "too far" in result.output
    assert (folder / "a.gif").read_text() == "old"
    assert {path.name for path in folder.iterdir() if path.is_file()} == {"runner.py", "a.gif"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-o a.avi", "must end in"),
        ("-o nowhere/a.gif", "nowhere"),
        ("-o a.gif --frames 9:3", "ends before"),
        ("-o a.gif --frames soon", "120:600"),
        ("-o a.gif --frames 5:5", "nothing to record"),
        ("-o a.webp --frames 9000:", "nothing to record"),
        ("-o a.png --stage storm", "only to a replay"),
        ("-o a.gif --fps 60", "at most 50"),
        ("-o a.png --scale nan", "scale"),
        ("-o a.png --scale 1000", "scale"),
        ("-o a.png --scale 2 --width 300", "not both"),
    ],
)
def test_mistakes_are_explained(folder, words, message):
    result = record("ten-dots", *words.split())
    assert result.exit_code == 2
    assert message in result.output
    assert [path.name for path in folder.iterdir()] == ["runner.py"]


def test_mp4_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert "pip install av" in record("ten-dots", "-o", "a.mp4").output


TALK = """
import curtainfire as cf

@cf.stage(backdrop="dark")
def talk(w):
    boss = w.enemy((192, 300), None, name="Luna", cards=2)
    yield from w.say("Who goes there?", boss, seconds=1)
    yield from w.card(boss, (n for n in [999]), name="Moon Sign", hp=None, seconds=1)
    yield 99
"""


@pytest.mark.parametrize(
    ("frame", "part"),
    [
        (30, np.s_[:40, :80]),
        (30, np.s_[320:360, 24:150]),
        (110, np.s_[12:26, 220:340]),
        (150, np.s_[225:275, 100:280]),
    ],
    ids=["boss", "speech", "card", "capture"],
)
def test_captions_are_recorded_unless_they_are_declined(folder, frame, part):
    (folder / "talk.py").write_text(TALK)

    def bright(*words):
        assert record("talk.py", "-o", "a.png", "--frames", str(frame), *words).exit_code == 0
        with Image.open("a.png") as picture:
            return (np.array(picture.convert("L"))[part] > 160).sum()

    assert bright() > bright("--no-captions") + 30


@pytest.mark.parametrize("width", ["16", "1500"])
def test_captions_fit_any_size(folder, width):
    (folder / "talk.py").write_text(TALK)
    words = "--width", width, "--frames", "140", "--fps", "2"
    assert record("talk.py", "-o", "a.gif", *words).exit_code == 0
