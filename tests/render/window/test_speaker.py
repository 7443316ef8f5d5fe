"""Music and effects, as the window plays them."""

import time
from contextlib import closing

import numpy as np
import pytest
import soundfile

import curtainfire as cf
from curtainfire.render.audio.samples import Samples, synthesised


def test_music_follows_the_stage_and_waits_in_a_pause(sit):
    seat = sit()
    seat.wait(2)
    speaker = seat.app.speaker
    assert speaker.tune.sound == "title"

    def wait_for_the_tune():
        deadline = time.monotonic() + 20
        while not speaker.playing and time.monotonic() < deadline:
            time.sleep(0.02)
            seat.wait(1)

    seat.choose("Start", "Normal", "Crane")
    seat.wait(1)
    wait_for_the_tune()
    assert speaker.tune.sound != "title"
    assert (speaker.tune.sound, speaker.playing) == (
        seat.top.world.engine.soundtrack.music.sound,
        True,
    )
    seat.press("ESCAPE")
    assert not speaker.playing
    seat.choose("Quit")
    wait_for_the_tune()
    assert (speaker.tune.sound, speaker.playing) == ("title", True)


def test_music_runs_over_its_seam_and_an_effect_ends(window):
    from curtainfire.render.window.speaker import _Clip

    wave = synthesised(np.linspace(0, 1, 10, dtype=np.float32))
    once, looped = _Clip(wave), _Clip(wave, (0, None))
    whole = once.get_audio_data(64).data
    assert once.get_audio_data(64) is None
    assert b"".join(looped.get_audio_data(12).data for _ in range(5)) == 3 * whole


@pytest.mark.parametrize(
    ("loop", "heard"),
    [((0.2, None), "0123423423"), ((0.1, 0.3), "0121212121"), (None, "01234")],
)
def test_music_goes_back_to_its_loop_point(display, loop, heard):
    from curtainfire.render.window.speaker import _Clip

    clip = _Clip(Samples(np.arange(5, dtype=np.int16).repeat(2).reshape(5, 2), 10), loop)
    data = np.frombuffer(clip.get_audio_data(40).data, np.int16)
    assert "".join(map(str, data[::2])) == heard


def test_files_are_played_and_a_fade_does_not_restart_the_music(display, tmp_path):
    from curtainfire.render.window.speaker import Speaker

    soundfile.write(path := tmp_path / "a.ogg", np.sin(np.arange(44_100) / 16), 44_100)
    w, deadline = cf.World(), time.monotonic() + 20
    with closing(Speaker()) as speaker:
        w.music(path)
        w.sound(path)
        while not speaker.playing and time.monotonic() < deadline:
            speaker.follow(w)
        player = speaker._music
        assert player.source.audio_format.sample_rate == 44_100
        assert speaker._voices[speaker.tune.sound].playing
        w.music(path, volume=0.5)
        speaker.follow(w)
        assert (speaker._music, player.volume) == (player, 0.5)
        w.music(None)
        speaker.follow(w)
        assert not speaker.playing
