"""Pictures of a world. The painter is imported only when one is asked for."""

from curtainfire.patterns.pictures import layer
from curtainfire.sim.core import checks
from curtainfire.sim.core.kernel import Bytes
from curtainfire.sim.core.scenery import Scenery
from curtainfire.sim.world import World, show_worlds_with


def picture(w: World, scale: float = 1, *, hitboxes: bool = False) -> Bytes:
    """The world as an RGB array of (height, width, 3), top row first. It needs no display."""
    from curtainfire.render.capture import snapshot

    return snapshot.picture(w, scale, checks.flag("hitboxes", hitboxes))


def _png(w: World) -> bytes:
    from curtainfire.render.capture import snapshot

    return snapshot.png(w)


show_worlds_with(_png)
Scenery.read_picture = layer
