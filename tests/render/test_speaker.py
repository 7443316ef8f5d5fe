"""Music and effects, as the window plays them."""

import time

import numpy as np

from curtainfire.render.audio.samples import synthesised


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

    seat.choose("Start", "Normal")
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
