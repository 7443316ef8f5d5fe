import numpy as np

import curtainfire as cf


@cf.stage(title="Ten dots")
def ten_dots(w: cf.World) -> cf.Script:
    """Ten dots cross the field at speeds 1 to 10, and are culled as they leave."""
    k = np.arange(10)
    w.fire(0, at=(0, w.height / 2 + 90 - 20 * k), speed=1 + k, look="pellet", color="red")
    yield
