"""The mouse works in every menu."""

import shutil
from pathlib import Path

from pyglet.event import EventDispatcher

RIGHT = 4


def send(seat, name, *details):
    EventDispatcher.dispatch_event(seat.window, name, *details)


def test_a_click_chooses_and_the_right_button_or_the_hint_goes_back(sit):
    seat = sit()
    title = seat.top
    for where, button in (((900, 400), RIGHT), ((200, 40), 1)):
        seat.click("Options")
        assert seat.top.heading == "Options"
        seat.click(where, button)
        assert seat.top is title


def test_the_cursor_follows_the_pointer_on_a_page_and_in_a_dialog(sit):
    seat = sit()
    send(seat, "on_mouse_motion", *seat.spot("Replays"), 1, 0)
    assert seat.top.menu.item.label == "Replays"
    seat.choose("Start", "Normal", "Crane")
    playing = seat.top
    seat.press("ESCAPE")
    send(seat, "on_mouse_motion", *seat.spot("Quit"), 1, 0)
    assert seat.top.menu.item.label == "Quit"
    seat.click((0, 0), RIGHT)
    assert seat.top is playing


def test_the_wheel_reaches_both_ends_of_a_long_list_and_keeps_the_cursor_in_view(sit):
    seat = sit()
    seat.choose("Gallery")
    menu = seat.top.menu
    for notch, end in ((-0.5, len(menu.items) - 1), (1, 1)):
        for _ in range(100):
            send(seat, "on_mouse_scroll", 100, 300, 0, notch)
            assert menu.cursor in {menu.place_at(100, y) for y in range(0, 720, 10)}
        assert menu.cursor == end


def test_each_arrow_of_a_value_moves_it_its_own_way(sit):
    seat = sit()
    seat.choose("Options")
    (_, y), right = seat.spot("Music"), seat.top.menu.box.right
    seat.click((right - 16, y))
    assert seat.app.settings.music == 8
    seat.click((right - 150, y))
    assert seat.app.settings.music == 7


def test_the_pointer_does_not_change_which_action_is_being_rebound(sit):
    seat = sit()
    seat.choose("Options", "Keyboard", "Bomb")
    send(seat, "on_mouse_motion", *seat.spot("Focus"), 1, 0)
    seat.press("C")
    assert seat.app.settings.keys["bomb"] == ["C"]


def test_scores_of_other_rules_are_on_a_board_of_their_own_under_tabs_that_click(sit, home):
    from curtainfire.game.scores_page import TABS

    released = Path(__file__).parents[1] / "released" / "0.1.0" / "scores"
    shutil.copytree(released, home / "curtainfire" / "scores")
    seat = sit()
    seat.click("High scores")
    assert seat.top.table == []
    seat.press("DOWN")
    assert [score.points for score in seat.top.table] == [89540, 820]
    seat.click(TABS["hard"].center)
    assert seat.top.table == []
    seat.click(TABS["normal"].center)
    assert len(seat.top.table) == 2
    seat.click((seat.top.menu.box.right - 14, seat.spot("Campaign")[1]))
    seat.press("DOWN", "LEFT")
    assert len(seat.top.table) == 2
