"""Stage 3: its boss fights, the finale, and the last boss's death."""

from types import SimpleNamespace

import pytest
from fights import fired, hits_a_still_player, rush
from support import run

import curtainfire as cf
from curtainfire.patterns.game.orrery import _attacks as attacks


@pytest.fixture(scope="module")
def played():
    """`death` has a row for each frame after the last card."""
    death = []

    def watch(w):
        if len(w.engine.cards.over) == 5:
            death.append(
                SimpleNamespace(
                    alive=bool(w.enemies),
                    silent=w.engine.soundtrack.music is None,
                    hazards=len(w.hazards().x0),
                    zoom=w.camera._glides["zoom"].at(w.frame),
                )
            )

    return SimpleNamespace(phases=rush("orrery", watch)[1], death=death)


def test_an_attack_comes_before_each_card(played):
    assert [bool(phase.title) for phase in played.phases] == [False, True] * 5


def test_each_boss_has_a_name_and_a_pip_for_each_card_to_come(played):
    assert all(phase.boss for phase in played.phases)
    assert [phase.pips for phase in played.phases] == [1, 0, 4, 3, 3, 2, 2, 1, 1, 0]


def test_the_last_bosss_tune_lasts_through_its_cards(played):
    assert [phase.tune for phase in played.phases] == ["cosmos"] * 2 + ["doom"] * 8


def test_the_last_bosss_backdrop_lasts_through_its_cards(played):
    assert [phase.backdrop == "cosmos" for phase in played.phases] == [True] * 2 + [False] * 8


def test_the_last_boss_dies_after_a_silence(played):
    assert sum(frame.alive and frame.silent for frame in played.death) > 180
    assert not played.death[-1].alive


def test_nothing_can_hit_while_it_dies(played):
    assert not any(frame.hazards for frame in played.death if frame.silent or not frame.alive)


def test_the_camera_closes_in_on_its_death_and_is_put_back(played):
    assert max(frame.zoom for frame in played.death) > 1.5
    assert played.death[-1].zoom == 1


@pytest.mark.parametrize("attack", [attacks.solar_wind, attacks.conjunction])
@pytest.mark.parametrize("at", [(720, 60), (4, 4)])
def test_an_aimed_attack_hits_a_player_who_stands_still(attack, at):
    assert hits_a_still_player("orrery", attack, at)


@pytest.mark.parametrize("card", ["perihelion", "gear-train", "zodiac", "music-of-the-spheres"])
def test_a_card_sends_more_as_its_health_falls(card):
    assert fired(card, 0.2) > fired(card, 1)


@pytest.mark.parametrize("at", [(720, 532), (732, 532), (720, 560), (800, 620)])
def test_the_innermost_sphere_is_no_shelter(at):
    """The first flare comes in frame 400, so no tap at a flare could help."""
    w = cf.load("music-of-the-spheres").world(invincible=True, difficulty="easy", player_at=at)
    hits = run(w, 200).player.hits
    assert run(w, 150).player.hits > hits


@pytest.mark.parametrize("card", ["gear-train", "thirteenth-hour"])
def test_a_card_fills_the_sky_over_several_frames(card):
    w, most = cf.load(card).world(invincible=True), 0
    for _ in range(120):
        before = len(w.bullets)
        most = max(most, len(run(w, 1).bullets) - before)
    assert 0 < most < len(w.bullets) / 3


def test_the_newest_dial_is_no_shelter():
    w = cf.load("thirteenth-hour").world(invincible=True, player_at=(720, 632))
    while not (w.done or isinstance(w.hit_by, cf.Volley)):
        w.step()
    assert isinstance(w.hit_by, cf.Volley)
