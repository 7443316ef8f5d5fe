"""Curtainfire: a bullet-hell simulator and game. The public names are listed in `api`.

They are imported on first use, so that the command line is in charge of Ctrl-C before numba loads.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        api = importlib.import_module(".api", __name__)
        globals().update({key: getattr(api, key) for key in ("__all__", *api.__all__)})
        # A module that has this function is slower to read any name from.
        globals().pop("__getattr__", None)
        return getattr(importlib.import_module(__name__), name)

    def __dir__() -> list[str]:
        return importlib.import_module(".api", __name__).__all__
