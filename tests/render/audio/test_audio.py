from typing import get_args

import numpy as np
import pytest
import soundfile

import curtainfire as cf
from curtainfire.render.audio import arrangement, instruments, synth
from curtainfire.render.audio.frame_sounds import FrameSounds
from curtainfire.render.audio.samples import decoded
from curtainfire.render.audio.sound_effects import effects
from curtainfire.render.audio.tunes import TUNES
from curtainfire.sim.core import sounds as names
from curtainfire.sim.core.cues import Kind


def loudest(wave, low=0):
    """The strongest frequency above `low`."""
    bins = np.fft.rfftfreq(1 << 16, 1 / synth.RATE)
    return bins[np.argmax(np.abs(np.fft.rfft(wave, 1 << 16)) * (bins > low))]


def test_every_cue_and_name_has_its_sound():
    assert effects().keys() >= set(get_args(Kind))
    assert effects().keys() >= set(names.EFFECTS)
    assert TUNES.keys() == set(names.TUNES)


def test_effects_are_audible_and_neither_clip_nor_click():
    for name, (wave, _) in effects().items():
        assert 0.05 < np.abs(wave).max() < 0.8, name
        assert max(abs(wave[0]), abs(wave[-1]), abs(wave.mean())) < 0.005, name


@pytest.mark.parametrize("name", ["piano", "bell", "flute", "trumpet", "harp", "strings", "bass"])
def test_instruments_are_in_tune(name):
    wave = getattr(instruments, name)(synth.hertz(synth.pitch("A4")), 0.5)
    assert loudest(wave) == pytest.approx(440, rel=0.007)


def test_harmonics_too_high_to_sample_do_not_fold_back():
    wave = synth.steady(synth.times(0.5), 7000, (1, 1, 5))
    assert round(loudest(wave), -3) in (7000, 14000)


@pytest.mark.parametrize("name", TUNES)
def test_each_bar_is_full_and_opens_on_a_note_of_its_chord(name):
    bars = arrangement.bars(TUNES[name].verse) + arrangement.bars(TUNES[name].chorus)
    assert len({len(bar.melody) for bar in bars}) == 1
    assert [bar for bar in bars if synth.pitch(bar.melody[0]) % 12 not in bar.chord] == []


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_loops_with_no_seam_and_its_melody_is_on_top(name):
    tune = TUNES[name]
    wave = arrangement.arrange(tune)
    assert np.abs(wave).max() < 0.7
    assert 0.08 < np.sqrt(np.mean(wave**2)) < 0.14
    assert np.abs(wave[:, 0] - wave[:, -1]).max() < 0.05
    verse = arrangement.bars(tune.verse)
    for at, bar in enumerate(verse):
        start = at * wave.shape[1] // (4 * len(verse))
        heard = loudest(wave[0, start : start + synth.RATE // 6], low=300)
        assert heard == pytest.approx(synth.hertz(synth.pitch(bar.melody[0])), rel=0.02)


def test_a_volley_makes_one_sound_and_steady_fire_is_thinned_and_softer():
    w = cf.World(invincible=True)
    sounds, volumes = FrameSounds(w, effects()), []
    for frame in range(120):
        if frame < 60:
            w.fire(cf.ring(200), (192, 400), 0.1)
            w.fire(cf.ring(200), (192, 400), 0.2)
        w.step()
        volumes += sounds.due().values()
    assert len(volumes) == 7
    assert volumes[0] == 1 > max(volumes[1:])


def test_cues_are_heard():
    w = cf.World()
    sounds = FrameSounds(w, effects())
    w.step(cf.Controls(shoot=True, bomb=True))
    assert sounds.due() == {"shot": 1, "bomb": 1}


def test_a_script_plays_an_effect_once_and_can_replace_a_built_in_one():
    w = cf.World()
    sounds = FrameSounds(w, effects())
    w.sound("extend", volume=0.5)
    w.sound("power", volume=0.25, instead_of="bomb")
    w.step(cf.Controls(bomb=True))
    assert sounds.due() == {"extend": 0.5, "power": 0.25}
    for _ in range(9):
        w.step()
        assert not sounds.due()


def test_what_was_played_before_a_seek_is_not_heard_after_it():
    w = cf.World()
    w.sound("extend")
    for _ in range(9):
        w.step()
    assert not FrameSounds(w, effects()).due()


def test_a_line_is_announced_and_a_cards_last_ten_seconds_tick():
    w = cf.World()
    sounds, heard = FrameSounds(w, effects()), []
    w.start(w.say("Hello"))
    w.start(w.card(w.enemy((99, 300), None), (n for n in [1]), name="Sign", hp=9, seconds=13))
    for _ in range(800):
        w.step()
        heard += [(name, w.frame) for name in sounds.due()]
    assert heard == [("speech", 1), *(("tick", 60 * second) for second in range(3, 13))]


def test_only_the_last_three_seconds_of_an_ordinary_attack_tick():
    w = cf.World()
    sounds = FrameSounds(w, effects())
    w.start(cf.attack(w, w.enemy((99, 300), None), lambda w, boss: None, hp=9, seconds=12))
    heard = []
    for _ in range(800):
        w.step()
        heard += [(name, w.frame) for name in sounds.due()]
    assert heard == [("tick", 540), ("tick", 600), ("tick", 660)]


@pytest.mark.parametrize(
    ("name", "subtype", "channels"),
    [("a.wav", "PCM_U8", 1), ("a.wav", "PCM_24", 6), ("a.wav", "FLOAT", 2), ("a.ogg", "VORBIS", 2)],
)
def test_a_loud_file_is_decoded_to_the_wave_that_was_saved(tmp_path, name, subtype, channels):
    wave = np.sin(np.arange(70_000) / 16)
    soundfile.write(tmp_path / name, np.tile(wave[:, None], channels), 44_100, subtype)
    data, rate = decoded(tmp_path / name)
    assert (data.shape, rate) == ((70_000, min(channels, 2)), 44_100)
    assert np.abs(data / 32768 - wave[:, None])[999:-999].max() < 0.1
