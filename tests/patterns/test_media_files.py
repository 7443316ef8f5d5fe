"""Sound files and portraits, as a stage names them."""

import numpy as np
import pytest
import soundfile
from PIL import Image
from support import run, world

import curtainfire as cf

NOISE = np.random.default_rng(0).uniform(-0.3, 0.3, (66_000, 2))


@pytest.fixture
def load(tmp_path):
    folder = tmp_path / "私の game"
    folder.mkdir()

    def load(line, top=""):
        source = f"import curtainfire as cf\n{top}\n@cf.stage\ndef s(w):\n    yield 9\n    {line}\n"
        (folder / "s.py").write_text(source, encoding="utf-8")
        return cf.load(folder / "s.py")

    load.folder = folder
    return load


@pytest.mark.parametrize("name", ["曲.ogg", "theme.WAV", "theme.flac"])
def test_music_is_found_beside_the_stage_and_changes_when_the_script_says(load, name):
    soundfile.write(load.folder / name, NOISE, 22_000)
    w = load(f"w.music({name!r}, loop=1)").world()
    assert run(w, 9).engine.soundtrack.music.sound == "night"
    file, loop, _ = run(w, 1).engine.soundtrack.music
    assert (file.path, file.seconds, loop) == (load.folder / name, 3, (1, None))


@pytest.mark.parametrize(
    ("line", "top"),
    [
        ("w.music('gone.ogg')", ""),
        ("w.sound(effect='gone.wav')", ""),
        ("w.music(THEME)", "THEME = 'gone.ogg'"),
        ("w.music(THEMES[w.difficulty])", "THEMES = {'easy': 'duel', 'hard': 'gone.ogg'}"),
        ("w.music('duel' if w.frame else 'gone.ogg')", ""),
        ("yield from w.say('Hello', 'Miko', 'gone.png')", ""),
        ("w.backdrop = 'gone.jpg'", ""),
        ("w.backdrop = ['night', SKY]", "SKY = 'gone.webp'"),
        ("w.backdrop = cf.layer('gone.png', scroll=1)", ""),
        ("fight(w, 'gone.ogg')", "def fight(w, tune): w.music(tune)"),
        ("w.music(f'{BGM}/gone.ogg')", "BGM = 'music'"),
        ("w.music(Path('gone.ogg'))", "from pathlib import Path"),
        ("w.music(BGM / 'gone.ogg')", "import pathlib; BGM = pathlib.Path(__file__).parent / 'a'"),
    ],
)
def test_a_missing_file_is_an_error_at_loading(load, line, top):
    with pytest.raises(ValueError, match=r"s.py, line [26]: .*gone.*there is no such file"):
        load(line, top)


@pytest.mark.parametrize(
    ("line", "top"),
    [
        ("if os.path.exists('gone.ogg'): w.music('gone.ogg')", "import os"),
        ("try: w.backdrop = 'gone.png'\n    except ValueError: pass", ""),
        ("tune = 'gone.ogg'; tune, _ = 'duel', 1; w.music(tune)", ""),
        ("for n in 'em': n or w.music(f'{n}.ogg')", ""),
        ("fight(w, 'gone')", "def fight(w, name): w.frame or w.music(f'{name}.ogg')"),
        ("TUNE and w.music(TUNE)", "TUNE = ''"),
        ("Band().music('polka')", "class Band:\n    def music(self, name): pass"),
        ("fight(w, 'duel')", "tune = 'gone.ogg'\ndef fight(w, tune): w.music(tune)"),
        ("w.music(Path(__file__).parent / 'bgm' / 'theme.ogg')", "from pathlib import Path"),
    ],
)
def test_a_stage_that_can_be_played_is_not_refused(load, line, top):
    (load.folder / "bgm").mkdir()
    soundfile.write(load.folder / "bgm" / "theme.ogg", NOISE, 22_000)
    assert run(load(line, top).world(), 10).frame == 10


def test_a_damaged_backdrop_of_a_later_frame_is_an_error_at_loading(load):
    (load.folder / "sky.png").write_bytes(b"version https://git-lfs")
    with pytest.raises(ValueError, match=r"line 6: cannot use the backdrop .*sky\.png: it is not"):
        load("w.backdrop = 'sky.png'")


def test_a_computed_path_is_checked_and_watched_from_its_call(load):
    stage = load("w.music(f'{w.difficulty}_theme.ogg'); print('log.wav')")
    with pytest.raises(ValueError, match=r"normal_theme\.ogg: there is no such file"):
        run(stage.world(), 10)
    assert load.folder / "normal_theme.ogg" in stage.files


DAMAGE = {
    "empty": lambda data: b"",
    "text": lambda data: b"version https://git-lfs",
    "header": lambda data: data[:44],
    "half": lambda data: data[: len(data) // 2],
    "hole": lambda data: data[: len(data) // 2] + bytes(200) + data[len(data) // 2 + 200 :],
}


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [(s, d) for s in ("ogg", "flac", "wav") for d in DAMAGE if (s, d) != ("wav", "hole")],
)
def test_a_damaged_file_is_an_error_at_loading(load, suffix, damage):
    soundfile.write(path := load.folder / f"theme.{suffix}", NOISE, 22_000)
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    with pytest.raises(ValueError, match=rf"theme.{suffix}: it is .*damaged"):
        load(f"w.music('theme.{suffix}')")


def test_a_wav_file_written_to_a_pipe_is_whole(load):
    soundfile.write(path := load.folder / "theme.wav", NOISE, 22_000)
    data = path.read_bytes()
    path.write_bytes(data[:4] + b"\xff" * 4 + data[8:40] + b"\xff" * 4 + data[44:])
    w = run(load("w.music('theme.wav')").world(), 10)
    assert w.engine.soundtrack.music.sound.seconds == 3


def test_new_music_and_portraits_are_watched_and_spoil_no_replay(load):
    prints = set()
    for seconds, color in ((1, "red"), (2, "blue")):
        soundfile.write(load.folder / "theme.ogg", NOISE[: 22_000 * seconds], 22_000)
        Image.new("RGB", (9 * seconds, 9), color).save(load.folder / "miko.jpg")
        stage = load("w.music('theme.ogg'); yield from w.say('Hello', portrait='miko.jpg')")
        assert {path.name for path in stage.files} == {"s.py", "theme.ogg", "miko.jpg"}
        w = run(stage.world(), 20)
        assert w.engine.soundtrack.music.sound.seconds == seconds
        prints.add((stage.fingerprint, w.digest()))
    assert len(prints) == 1


@pytest.mark.parametrize("loop", [3, -1, (2, 1), (1, 4), "1"])
def test_a_loop_outside_the_file_is_refused(tmp_path, loop):
    soundfile.write(tmp_path / "theme.wav", NOISE, 22_000)
    with pytest.raises((TypeError, ValueError), match="loop"):
        world().music(tmp_path / "theme.wav", loop=loop)


@pytest.mark.parametrize(
    ("line", "top", "meant"),
    [
        ("w.music('dual')", "", "duel"),
        ("w.music(TUNE)", "TUNE = 'dual'", "duel"),
        ("w.sound('grase')", "", "graze"),
    ],
)
def test_a_misspelt_tune_or_effect_is_an_error_at_loading(load, line, top, meant):
    with pytest.raises(ValueError, match=f"s.py, line 6: .*did you mean '{meant}'"):
        load(line, top)


def test_an_unknown_tune_gets_a_hint():
    with pytest.raises(ValueError, match="did you mean 'duel'"):
        world().music("dual")
