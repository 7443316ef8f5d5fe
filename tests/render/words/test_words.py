"""What the window writes: any script, speech, and a boss's captions."""

import functools
import os
import unicodedata

import numpy as np
import pytest
from PIL import Image
from support import run, world

import curtainfire as cf
from curtainfire.render.art.theme import PAGE


@pytest.fixture
def fonts(display):
    from curtainfire.render.words import fonts

    yield fonts
    fonts.use(None)


@pytest.fixture
def shown(window):
    """The pixels that a function draws with the pen."""
    import arcade

    def shown(draw):
        window.pen.begin((1280, 720))
        draw(window.pen)
        window.pen.flush()
        return np.asarray(arcade.get_image().convert("RGB")).astype(int)

    return shown


@pytest.fixture
def seen(window, shown):
    """A world's picture, and which of its pixels the captions changed."""
    from curtainfire.render.window.world_view import WorldView

    def seen(w):
        view = WorldView(window.atlas, PAGE)
        captioned = shown(lambda pen: view.draw(pen, w))
        view.captions = False
        return captioned, (captioned != shown(lambda pen: view.draw(pen, w))).any(axis=2)

    return seen


def duel(at=(192, 330), hp=99):
    w = world()
    boss = w.enemy(at, None, look="empress", name="Luna", cards=3)
    w.start(w.card(boss, (n for n in [1]), name="Night Sign: Moth to a Flame", hp=hp, seconds=30))
    return w


@pytest.mark.parametrize("font", ["body", "title", "mono"])
def test_japanese_and_chinese_letters_are_each_drawn_as_themselves(fonts, shown, font):
    if not os.environ.get("CI") and not any(fonts._has(f, "这") for f in fonts._system_fonts()):
        pytest.skip("it needs a font with Chinese letters")
    drawn = {
        shown(lambda pen, letter=letter: pen.text(letter, 99, 99, 40, font=font)).tobytes()
        for letter in ("霊", "夢", "あ", "这", "\U0010fff0")
    }
    assert len(drawn) == 5


def test_the_system_is_not_searched_for_the_usual_letters(fonts, monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", pytest.fail)
    fonts.use(None)
    assert fonts.measure("Café ♥♦●◄►▲▼…Ωж", "body") > 0


def test_a_sign_that_no_font_has_is_drawn_as_its_like(fonts, monkeypatch):
    known = "\uff5e\u2225(株)♥"
    monkeypatch.setattr(fonts, "_has", lambda path, letter: letter in known)
    fonts.use(None)
    assert fonts.letters("\u301c\u2016㈱♥\ufe0f夢") == known + "夢"


def test_a_letter_and_its_accent_are_drawn_as_one(fonts):
    assert fonts.measure(unicodedata.normalize("NFD", "ガé"), "body") == fonts.measure(
        "ガé", "body"
    )


def test_a_games_own_font_is_used_until_it_is_given_up(window, fonts, shown, tmp_path):
    def written(font="body"):
        return shown(lambda pen: pen.text("Shrine", 99, 99, 40, font=font)).tobytes()

    usual, mono = written(), written("mono")
    window.pen.use_font(fonts._usual("mono"))
    assert written() == mono != usual
    (tmp_path / "bad.ttf").write_text("no font")
    with pytest.raises(ValueError, match=r"bad\.ttf"):
        window.pen.use_font(tmp_path / "bad.ttf")
    window.pen.use_font(None)
    assert written() == usual


@pytest.mark.parametrize("room", [4, 5.5, 7, 11])
def test_japanese_wraps_with_its_punctuation(fonts, room):
    text = "こんな夜更けに、何の用かしら。「異変」なら、さっさと解決するわよ。"
    lines = list(fonts.wrapped(text, "body", room))
    assert "".join(lines) == text
    assert max(fonts.measure(line, "body") for line in lines) <= room
    assert not [line for line in lines if line[0] in "、。」っ" or line[-1] == "「"]


@pytest.mark.parametrize("frame", [5, 30, 200])
def test_no_banner_covers_the_field(seen, frame):
    _, changed = seen(run(duel(), frame))
    assert changed[:70].any()
    assert not changed[70:700].any()


@pytest.mark.parametrize("x", [40, 192, 340])
def test_no_text_prints_over_the_boss_and_a_marker_is_under_it(seen, x):
    _, changed = seen(run(duel((x, 420)), 200))
    across = round(640 + (x - 192) * 720 / 448)
    assert not changed[18:140, across - 100 : across + 100].any()
    assert np.flatnonzero(changed[700:].any(axis=0)).mean() == pytest.approx(across, abs=2)


def test_a_survival_card_says_so_and_a_boss_shows_its_name_and_pips(window, seen, monkeypatch):
    written = []
    monkeypatch.setattr(window.pen, "text", lambda text, *_, **__: written.append(text))
    seen(run(duel(), 99))
    assert {"Luna", "●●", "29"} <= set(written)
    assert "SURVIVE" not in written
    seen(run(duel(hp=None), 99))
    assert "SURVIVE" in written


def test_a_portrait_stands_upright_on_the_speakers_side(seen, tmp_path):
    portrait = Image.new("RGB", (90, 100), "blue")
    portrait.paste("lime", (0, 0, 90, 50))
    portrait.save(tmp_path / "miko.png")
    w = world()
    w.start(w.say("Hello", "Miko", tmp_path / "miko.png", side="right"))
    pixels, _ = seen(run(w, 30))
    head, feet = (np.argwhere((pixels == c).all(axis=2)) for c in ((0, 255, 0), (0, 0, 255)))
    assert head[:, 0].max() < feet[:, 0].min()
    assert head[:, 1].min() > 640


def test_speech_has_no_shade_while_there_are_bullets(seen):
    w = world()
    w.start(w.say("Hello"))
    calm = seen(run(w, 30))[1].sum()
    w.fire(0, (99, 300), 0)
    assert 0 < seen(run(w, 1))[1].sum() < calm / 10


def test_the_ship_shows_through_speech(seen):
    w = world(player_at=(300, 100))
    w.start(w.say("Hello"))
    pixels, _ = seen(run(w, 30))
    x, y = round(640 + 108 * 720 / 448), round(720 - 100 * 720 / 448)
    assert pixels[y - 15 : y + 15, x - 15 : x + 15].max() > 160


def test_the_marker_has_a_dark_edge_on_a_bright_field(seen):
    w = duel()
    w.backdrop = cf.layer(np.full((8, 8, 3), 255, np.uint8))
    pixels, changed = seen(run(w, 30))
    assert pixels[700:][changed[700:]].max(axis=1).min() < 100


def test_a_paragraph_of_wide_letters_keeps_to_its_box(shown):
    box, empty = PAGE.inset(300), shown(lambda pen: None)
    drawn = shown(lambda pen: pen.paragraph("博麗神社 WWWW" * 200, box, 16))
    y, x = np.nonzero((drawn != empty).any(axis=2))
    assert 300 <= x.min() < 900 < x.max() <= 980 and 300 <= y.min() < 400 < y.max() <= 424


def test_hebrew_and_arabic_run_leftwards_and_arabic_is_joined(fonts, monkeypatch):
    monkeypatch.setattr(fonts, "_drawable", functools.cache(lambda letter: letter))

    def names(text):
        return [unicodedata.name(letter).split(" ", 2)[2] for letter in fonts.from_the_left(text)]

    assert names("\u05d0\u05d1") == ["BET", "ALEF"]
    assert names("\u0628\u064a\u062a") == ["TEH FINAL FORM", "YEH MEDIAL FORM", "BEH INITIAL FORM"]
    assert fonts.from_the_left("\u05d0 (12)") == "(12) \u05d0"
    assert fonts.from_the_left("Stage \u05d0\u05d1 clear") == "Stage \u05d1\u05d0 clear"
    assert "\u05d0" in fonts.from_the_left("\u2067\u05d0\u2069 \ud800")


def test_a_hebrew_logo_runs_leftwards_as_its_edge_does(window, monkeypatch):
    from curtainfire.game.logo import draw_logo

    written = []
    monkeypatch.setattr(window.pen, "text", lambda text, x, *_, **__: written.append((x, text)))
    window.pen.begin((1280, 720))
    draw_logo(window.pen, "\u05d0\u05d1\u05d2", "", 0)
    assert [text for _, text in sorted(written) if len(text) == 1] == [*"\u05d2\u05d1\u05d0"]
    assert "\u05d0\u05d1\u05d2" in [text for _, text in written]
