"""Gamepads, through a fake device."""

import pytest

from curtainfire.game.saves.settings import SettingsStore


@pytest.fixture
def plug(window, monkeypatch):
    """Plugs in a made-up device, behind pyglet's own Controller. Gives its controls, by name."""
    import pyglet
    from pyglet.input.base import AbsoluteAxis, Button, Controller, ControllerManager, Device
    from pyglet.input.controller import Relation

    class Manager(ControllerManager):
        def get_controllers(self):
            return []

    manager = Manager()
    monkeypatch.setattr(pyglet.input, "ControllerManager", lambda: manager)

    def plug():
        buttons = {name: Button(name) for name in ("a", "b", "y", "start", "dpdown", "dpup")}
        axes = {name: AbsoluteAxis(name, -100, 100) for name in ("leftx", "lefty")}
        axes["righttrigger"] = AbsoluteAxis("rz", 0, 100)
        device = Device(None, "Fake")
        device.get_controls = lambda: [*buttons.values(), *axes.values()]
        mapping = {name: Relation("button", index) for index, name in enumerate(buttons)}
        mapping |= {name: Relation("axis", index) for index, name in enumerate(axes)}
        pad = Controller(device, mapping)
        manager.dispatch_event("on_connect", pad)
        return buttons | axes, lambda: manager.dispatch_event("on_disconnect", pad)

    return plug


def tap(pad, *names):
    for name in names:
        pad[name].value = True
        pad[name].value = False


def test_a_pad_plugged_in_late_works_the_menus_and_flies_the_ship(plug, sit):
    seat = sit()
    pad, unplug = plug()
    tap(pad, "a", "dpup", "a", "a")
    playing = seat.top
    assert playing.world.difficulty == "easy"

    def push(x, y):
        pad["leftx"].value, pad["lefty"].value = x, -y
        playing.window.buttons.controls()  # forget what the stick passed on its way
        controls = playing.window.buttons.controls()
        return controls.dx, controls.dy

    assert push(25, 25) == (0, 0)
    assert push(90, 20) == (1, 0)
    assert push(35, 0) == (1, 0)
    assert push(25, 0) == (0, 0)
    assert push(-60, 60) == (-1, 1)
    pad["righttrigger"].value = 80
    assert playing.window.buttons.controls().focus
    tap(pad, "start", "dpdown", "start")
    assert seat.top is playing

    unplug()
    assert seat.top.heading == "Paused"
    assert not seat.window.buttons.held


def test_a_pad_can_be_rebound_and_is_ignored_in_another_window(plug, sit):
    seat = sit()
    pad, _ = plug()
    seat.choose("Options", "Gamepad", "Bomb")
    tap(pad, "dpdown", "y")
    assert SettingsStore().now.pad["bomb"] == ["y"]
    seat.window.on_deactivate()
    tap(pad, "y")
    assert seat.top.heading == "Gamepad"
    seat.window.on_activate()
    tap(pad, "y")
    assert seat.top.heading == "Options"
