"""A user's game gets all of the menus, and keeps its own scores and replays."""

import pytest
from own_game import write_game

from curtainfire.game.saves.scores import Scores
from curtainfire.patterns.loading import load_with_game


@pytest.fixture
def seat(sit, tmp_path):
    return sit(load_with_game(write_game(tmp_path))[1])


def labels(seat):
    return [item.label for item in seat.top.menu.items]


def test_the_campaign_is_flown_with_the_chosen_ship_to_the_ending_and_can_be_watched(seat):
    title = seat.top
    seat.choose("Start", "Hard", "Witch")
    assert seat.play_on() == "Stage clear"
    seat.choose("Next stage")
    assert (seat.top.world.ship.name, seat.top.world.player.lives) == ("Witch", 5)
    assert seat.play_on() == "Morning"
    ending = seat.top
    assert ending.pages[0] == ["Dawn comes."]
    seat.wait(30)
    for _ in range(2 * len(ending.pages) + 1):  # to show each page, and to turn it
        assert seat.top is ending
        seat.press("Z")
    assert seat.top is title
    assert [(s.ship, s.reached) for s in Scores("Shrine Night").all()] == [("Witch", "All clear")]
    assert Scores().all() == []

    seat.choose("Replays", "Lake")
    assert seat.top.playback.world.ship.name == "Witch"


def test_practice_lists_its_cards_and_the_extra_stage_is_open(seat):
    assert "Gallery" not in labels(seat)
    seat.choose("Practice")
    assert labels(seat) == [
        "Stage 1 · 博麗神社", "The whole stage", "Rain Sign",
        "Stage 2 · Lake", "The whole stage", "Wheel Sign",
        "Extra · Attic", "The whole stage", "Other cards", "Unused Sign",
    ]  # fmt: skip
    seat.press("X")
    seat.choose("Extra", "Easy", "Miko")
    assert (seat.top.title, seat.play_on()) == ("Attic", "Stage clear")
