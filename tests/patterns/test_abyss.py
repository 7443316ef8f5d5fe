"""Stage 2: its boss fights, and the shoal."""

import numpy as np
import pytest
from fights import fired, hits_a_still_player, rush
from support import run

import curtainfire as cf
from curtainfire.patterns.game.abyss import _attacks as attacks


@pytest.fixture(scope="module")
def phases():
    return rush("abyss")[1]


def test_an_attack_comes_before_each_card(phases):
    assert [bool(phase.title) for phase in phases] == [False, True] * 4


def test_each_boss_has_a_name_and_a_pip_for_each_card_to_come(phases):
    assert all(phase.boss for phase in phases)
    assert [phase.pips for phase in phases] == [1, 0, 3, 2, 2, 1, 1, 0]


def test_the_sirens_tune_lasts_through_her_cards(phases):
    assert [phase.tune for phase in phases] == ["deep"] * 2 + ["duel"] * 6


def test_the_sirens_backdrop_lasts_through_her_cards(phases):
    assert [phase.backdrop == "deep" for phase in phases] == [True] * 2 + [False] * 6


@pytest.mark.parametrize("attack", [attacks.jets, attacks.breakers])
@pytest.mark.parametrize("at", [(480, 60), (4, 4)])
def test_an_aimed_attack_hits_a_player_who_stands_still(attack, at):
    assert hits_a_still_player("abyss", attack, at)


@pytest.mark.parametrize("card", ["chambered-shell", "sardine-run", "drowned-harp", "jelly-bloom"])
def test_a_card_sends_more_as_its_health_falls(card):
    assert fired(card, 0.2) > fired(card, 1)


def test_the_sardines_swim_as_their_neighbours_do():
    w = run(cf.load("sardine-run").world(invincible=True), 520)
    shoal = w.bullets.tagged("running")
    apart = np.hypot(shoal.x - shoal.x[:, None], shoal.y - shoal.y[:, None])
    np.fill_diagonal(apart, np.inf)
    assert len(shoal) > 200
    assert np.median(apart.min(1)) < 8
    assert np.mean(cf.cos(shoal.angle - shoal.angle[apart.argmin(1)])) > 0.9


@pytest.mark.parametrize("x", [100, 860])
def test_a_shoal_makes_for_the_player(x):
    w = run(cf.load("sardine-run").world(invincible=True, player_at=(x, 100)), 390)
    assert (np.mean(w.bullets.tagged("running").x) - 480) / (x - 480) > 0.3
