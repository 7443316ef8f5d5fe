"""Lines of speech, and what a boss shows."""

import pytest
from support import run, world

import curtainfire as cf
from curtainfire.sim.replay.timeline import Timeline

SHOOT = cf.Controls(shoot=True)


def scene(w, **options):
    def talk():
        for text in ("one", "two", "three"):
            yield from w.say(text, **options)

    return w.start(talk())


def said(w):
    return w.engine.speech.line and w.engine.speech.line.text


def frames_of(text, controls=cf.Controls(), **options):  # noqa: B008
    w = world()
    w.step(controls)
    w.start(w.say(text, **options))
    while said(w) is not None:
        w.step(controls)
    return w.frame


def test_a_line_ends_by_itself_after_time_to_read_it():
    assert frames_of("Hello", seconds=2) - frames_of("Hello", seconds=1) == 60
    assert frames_of("a" * 10) - frames_of("", seconds=2) == 30
    assert frames_of("霊" * 10) - frames_of("", seconds=2) == 80


def test_holding_shoot_skips_nothing():
    assert frames_of("Hello", SHOOT) == frames_of("Hello")


def test_each_press_of_shoot_ends_one_line():
    w = world()
    scene(w)
    for following in ("two", "three", None):
        run(run(w, 20), 60, SHOOT)
        assert said(w) == following


def test_a_press_as_a_line_begins_is_ignored():
    w = world()
    scene(w)
    assert said(run(run(w, 5), 5, SHOOT)) == "one"


def test_a_cancelled_line_goes_and_uncovers_an_earlier_one():
    w = world()
    scene(w)
    aside = w.start(w.say("aside"))
    assert said(run(w, 2)) == "aside"
    aside.cancel()
    assert said(w) == "one"


def test_an_enemy_speaks_from_the_right_with_its_name_and_look():
    w = world()
    boss = w.enemy((99, 300), None, look="siren", name="Lorelei")
    w.start(w.say("Stay.", boss))
    line = w.engine.speech.line
    assert (line.name, line.portrait, line.side) == ("Lorelei", boss.look, "right")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": 3}, "text must be a string"),
        ({"text": "a" * 401}, "more than 400 letters"),
        ({"name": 3}, "name must be a string"),
        ({"portrait": "sirens"}, "did you mean 'siren'"),
        ({"portrait": "nobody.png"}, "nobody.png: there is no such file"),
        ({"side": "top"}, "unknown side"),
        ({"seconds": 0}, "seconds"),
    ],
)
def test_a_wrong_argument_is_refused_at_the_call(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        world().say(**{"text": "Hello"} | arguments)


def test_each_card_takes_a_pip():
    w = world()
    boss, left = w.enemy((99, 300), None, cards=2), []
    for _ in range(3):
        w.start(w.card(boss, (n for n in [9]), name="Sign", hp=9, seconds=0.1))
        left.append(boss.cards)
        run(w, 10)
    assert left == [1, 0, 0]


def test_sound_and_words_change_no_result():
    plain, loud = world(), world()
    plain.enemy((99, 300), 5)
    scene(loud, name=loud.enemy((99, 300), 5, name="Luna", cards=3), portrait="siren")
    loud.music("doom")
    loud.sound("bomb")
    assert run(plain, 30, SHOOT).digest() == run(loud, 30, SHOOT).digest()


def test_after_a_seek_the_tune_and_the_line_are_those_of_that_frame():
    @cf.stage
    def talk(w):
        for tune in ("marsh", "duel", "doom"):
            w.music(tune)
            yield from w.say(f"To the tune of {tune}", seconds=1)

    timeline = Timeline(lambda: talk, {}, steer=lambda w: cf.Controls(shoot=w.frame == 30))
    for frame, tune in ((100, "doom"), (20, "marsh"), (40, "duel")):
        w = timeline.run_to(frame)
        assert (w.engine.soundtrack.music.sound, said(w)) == (tune, f"To the tune of {tune}")


@pytest.mark.parametrize(("frames", "line"), [(14, "one"), (15, "two")])
def test_a_line_hears_shoot_after_a_quarter_of_a_second(frames, line):
    scene(w := world())
    assert said(run(run(w, frames), 1, SHOOT)) == line
