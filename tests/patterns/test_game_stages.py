"""The game's stages and spell cards, and `cf.card` and `cf.stroke`, which they are made with."""

import itertools

import numpy as np
import pytest
from support import close, run, world

import curtainfire as cf
from curtainfire.patterns.loading import bundled_game
from curtainfire.sim.world import DIFFICULTIES

GAME = bundled_game()
CAMPAIGN = {s.name: [card.name for card in GAME.cards[s.name]] for s in GAME.campaign}
CARDS = [card for cards in CAMPAIGN.values() for card in cards]
MINUTE = 3600


def idle(w):
    return cf.Controls()


def hunt(w):
    """Shoot from under the boss, without dodging."""
    gap = (w.engine.cards.current.boss.x if w.engine.cards.current else w.width / 2) - w.player.x
    return cf.Controls(dx=int(np.sign(gap)) * (abs(gap) > 4), focus=abs(gap) < 40, shoot=True)


def play(name, pilot, frames=6 * MINUTE, **options):
    """Give the world after each frame, at full power."""
    w = cf.load(name).world(invincible=True, stock=cf.Stock(power=60), **options)
    while not w.done and w.frame < frames:
        w.step(pilot(w))
        yield w


def on_screen(w):
    x, y = w.bullets.x, w.bullets.y
    moving = w.bullets.age > 0
    return np.count_nonzero(moving & (x >= 0) & (x <= w.width) & (y >= 0) & (y <= w.height))


@pytest.mark.parametrize("pilot", [idle, hunt])
@pytest.mark.parametrize("name", CAMPAIGN)
def test_a_stage_plays_its_cards_in_order_in_two_to_five_minutes(name, pilot):
    *_, w = play(name, pilot)
    assert 2 * MINUTE <= w.frame <= 5 * MINUTE
    assert [card.name for card in w.engine.cards.over] == [
        cf.load(card).title for card in CAMPAIGN[name]
    ]
    assert (w.enemies, w.dropped) == ([], 0)


@pytest.mark.parametrize("name", CAMPAIGN)
def test_a_card_is_practised_on_the_field_of_its_stage(name):
    stage = GAME.named[name]
    for card in GAME.cards[name]:
        own = {"stock": cf.Stock(power=60), "backdrop": card.options["backdrop"]}
        assert card.options == {**stage.options, **own}
        assert card.fingerprint == stage.fingerprint


@pytest.mark.parametrize(
    ("card", "count"),
    [("moth-to-flame", 10_000), ("jelly-bloom", 10_000), ("music-of-the-spheres", 50_000)],
)
def test_a_last_card_fills_the_screen_before_it_can_be_broken(card, count):
    assert any(on_screen(w) > count for w in play(card, hunt) if w.frame % 60 == 0)


@pytest.mark.parametrize("card", CARDS)
def test_each_difficulty_sends_more_bullets_than_the_last(card):
    def fired(difficulty):
        *_, w = play(card, idle, 1000, difficulty=difficulty)
        return w.engine.bullets.issued

    assert all(more > 1.04 * fewer for fewer, more in itertools.pairwise(map(fired, DIFFICULTIES)))


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("at", [None, (4, 4)])
def test_standing_still_is_hit_even_on_easy(card, at):
    assert any(w.player.hits for w in play(card, idle, difficulty="easy", player_at=at))


def test_the_sardines_ball_is_no_shelter():
    beside_her = play("sardine-run", idle, 200, difficulty="easy", player_at=(480, 476))
    assert any(w.player.hits for w in beside_her)


def test_a_nova_stops_no_shot():
    *_, w = play("galaxy", hunt, 440)
    boss = w.engine.cards.current.boss
    before = boss.hp
    assert any(w.hazards(within=30).delay > 0)
    run(w, 60, cf.Controls(shoot=True, focus=True))
    assert before - boss.hp > 100


def test_the_endings_picture_fills_with_star_trails_and_drops_none():
    w = run(GAME.game.ending.picture.world(invincible=True), 600)
    assert len(w.bullets) > 5000
    assert w.dropped == 0


@cf.card("Test Sign", hp=60, seconds=5, bonus=1000, boss="siren")
def drizzle(w, boss):
    while True:
        w.fire(90, boss, 1)
        yield 10


def test_a_card_played_alone_brings_a_boss_and_ends_when_it_breaks():
    w = run(drizzle.world(), 70)
    assert (w.engine.cards.current.name, w.engine.cards.current.boss.hp, w.player.level) == (
        "Test Sign",
        60,
        4,
    )
    run(w, 240, cf.Controls(shoot=True))
    assert w.done
    assert w.engine.cards.over[0].captured
    assert not w.enemies


def test_a_card_played_with_a_boss_leaves_it_alive_and_hands_over_its_spoils():
    w, results = world(), []
    boss = w.enemy((20, 300), None)

    def fight():
        results.append((yield from drizzle(w, boss)))

    w.start(fight())
    run(w, 420)
    assert (results, w.enemies) == ([False], [boss])
    assert w.player.power == 5


def test_a_stroke_spaces_bullets_evenly_round_corners():
    drawing = cf.stroke([0, 4, 4], [0, 0, 2], gap=2)
    close(drawing.x, [0, 2, 4, 4])
    close(drawing.y, [0, 0, 0, 2])
    close(drawing.angles, 0)
    assert (len(cf.stroke([], [])), len(cf.stroke(3, 4))) == (0, 1)


@pytest.mark.parametrize("gap", [0, -1, np.nan, 0.01])
def test_a_stroke_refuses_a_gap_that_cannot_be_drawn(gap):
    with pytest.raises(ValueError, match="gap"):
        cf.stroke([0, 1e6], 0, gap)


@pytest.mark.parametrize(
    "name",
    ["paper-lanterns", "sardine-run", "drowned-harp", "jelly-bloom", "thirteenth-hour",
     "gear-train", "zodiac", "music-of-the-spheres"],
)  # fmt: skip
def test_a_bosss_card_has_the_bosss_backdrop_in_practice(name):
    assert not isinstance(cf.load(name).world().backdrop, str)


def test_the_comet_dies_in_the_middle_of_the_field():
    for w in play("orrery", idle):
        if fallen := [cue for cue in w.engine.rules.cues if cue.boss]:
            break
    assert (fallen[0].x, fallen[0].y) == (720, 810)
