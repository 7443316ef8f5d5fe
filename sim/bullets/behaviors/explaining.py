"""Explain a behavior's failure, by running it again as plain Python on the bullet at fault."""

from typing import Any, NoReturn

import numpy as np

from ...core.kernel import Doubles, Floats
from .bullet import CHANGES, Bullet, Field, Place
from .defining import Binding
from .vetting import BehaviorError, Vetted, refuse


def bullet_at(
    fields: dict[str, Field], cells: Floats, scratch: Doubles, setting: Doubles, start: int, i: int
) -> Bullet:
    """What the compiled loop is given for bullet `i` of a block."""
    bullet = Bullet()
    for name, field in fields.items():
        value: Any = 0
        if field.source in ("scratch", "setting"):
            value = scratch[field.row, i] if field.source == "scratch" else setting[field.row]
        elif field.source != "zero":
            column = field.row if field.source == "cells" else int(setting[field.row])
            value = (cells.view(np.int32) if field.whole else cells)[column, start + i]
        setattr(bullet, name, int(value) if field.whole else float(value))
    bullet._begin()
    return bullet


def explain(suspects: list[tuple[Bullet, Binding]], fields: dict[str, Field]) -> NoReturn:
    behavior = suspects[0][1].behavior
    plain, code = Vetted(behavior).function, behavior.function.__code__
    for bullet, binding in suspects:
        given = (Place(*it) if isinstance(it, tuple) else it for it in binding._arguments)
        try:
            with np.errstate(all="ignore"):
                plain(bullet, *given)
                bullet._finish()
        except (ArithmeticError, IndexError, ValueError) as error:
            failure = BehaviorError(f"the behavior {behavior.__name__} failed: {error}")
            raise failure.with_traceback(error.__traceback__) from None
        for name, field in fields.items():
            kept = field.source in ("cells", "state")
            if kept and not field.low <= vars(bullet)[name] <= field.high:
                public = (it for it in ("speed", *CHANGES) if name in CHANGES[it])
                shown = next(public) if name[0] == "_" else name
                why = "that is not finite, or is too large"
                why = "that is not a name, cf.hue(...) or cf.rgb(...)" if name == "color" else why
                refuse(behavior, code, code.co_firstlineno, f"gave a bullet a .{shown} {why}")
    refuse(behavior, code, code.co_firstlineno, "gave a result that is not finite")
