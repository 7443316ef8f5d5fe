"""How items reach the player."""

import pytest
from situations import SHOOT, drop, miss, mortal
from support import run, world

import curtainfire as cf


@pytest.mark.parametrize(("gap", "taken"), [(89, 1), (-89, 1), (91, 0), (-91, 0)])
def test_an_item_flies_to_the_player_from_90_px_away(gap, taken):
    w = drop(mortal(), (192 + gap, 150), power=1)  # a single item falls straight down
    assert run(w, 250).player.power == taken


@pytest.mark.parametrize("height", [448, 1000])
@pytest.mark.parametrize(("above", "taken"), [(1, 5), (-1, 0)])
def test_in_the_top_30_percent_of_the_field_every_item_comes(height, above, taken):
    w = world(size=(384, height), player_at=(20, 0.7 * height + above))
    assert run(drop(w, (350, 100), power=5), 200).player.power == taken


def test_an_item_on_its_way_keeps_coming_when_the_player_leaves_the_top():
    w = run(drop(mortal(at=(20, 320)), (350, 100), power=1), 2)
    assert run(w, 60, cf.Controls(dy=-1)).player.power == 1


def test_an_item_that_falls_off_the_field_is_lost():
    w = run(drop(mortal(at=(20, 48)), (350, 100), power=1), 200)
    assert run(w, 200, cf.Controls(dy=1)).player.power == 0


def test_an_item_dropped_beside_the_field_can_be_reached():
    assert run(drop(mortal(at=(20, 48)), (-200, 100), power=1), 200).player.power == 1


def test_a_ship_that_is_away_takes_no_items():
    w = miss(mortal())
    assert run(drop(w, w.player.position, power=1), 20).player.power == 0


def test_an_enemy_that_is_shot_down_drops_each_kind_of_item():
    w = mortal()
    w.enemy((192, 120), hp=1, drops={"power": 2, "point": 3, "bomb": 1, "life": 2})
    player = run(run(w, 1, SHOOT), 200).player
    assert (player.power, player.score // 5_000, player.bombs, player.lives) == (2, 3, 4, 5)
