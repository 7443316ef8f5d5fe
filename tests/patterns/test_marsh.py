"""Stage 1's bosses: their attacks, words, tunes and backdrops, and how their cards develop."""

import pytest
from support import run

import curtainfire as cf

CARDS = "foxfire", "paper-lanterns", "ember-willow", "moth-to-flame"


@pytest.fixture(scope="module")
def fights():
    """Each attack and card of the stage, as it is half a second in."""
    w, seen = cf.load("marsh").world(invincible=True), []
    while not w.done:
        w.step()
        if (now := w.engine.cards.current) and w.frame == now.starts + 30:
            tune = w.engine.soundtrack.music
            seen.append((now.plain, now.boss.name, now.boss.cards, tune, w.backdrop))
            w.hurt(10_000)
    return seen


def test_an_attack_comes_before_each_card_and_only_a_card_takes_a_pip(fights):
    assert [plain for plain, *_ in fights] == [True, False] * 4
    assert [pips for _, _, pips, *_ in fights] == [1, 0, 3, 2, 2, 1, 1, 0]
    assert [name for _, name, *_ in fights] == ["Old Wick"] * 2 + ["The Moth Empress"] * 6


def test_the_empress_has_one_tune_of_her_own_through_all_her_cards(fights):
    road, _, *hers = [tune for *_, tune, _ in fights]
    assert all(tune == hers[0] != road for tune in hers)


def test_each_card_changes_the_backdrop_and_gives_it_back(fights):
    assert [backdrop == "marsh" for *_, backdrop in fights] == [True, False] * 4


@pytest.mark.parametrize("card", CARDS)
def test_a_card_fires_more_when_its_health_is_low(card):
    def fired(share):
        w = run(cf.load(card).world(invincible=True), 70)
        w.enemies[0].hp *= share
        return run(w, 750).engine.bullets.issued

    assert fired(1) < fired(0.1)
