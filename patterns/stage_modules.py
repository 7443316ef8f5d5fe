"""A loaded stage's private copies of the modules beside it.

Python has one table of modules for the whole process. So that two stages can each have a
`common.py`, a stage's modules are in that table only while it loads or runs an `import`.
"""

import builtins
import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from curtainfire.sim.core.tracebacks import is_script

importing: ContextVar[Any] = ContextVar("importing", default=None)
"""The stage whose modules are in `sys.modules` now."""
_lock = threading.RLock()


class StageModules(ABC):
    def __init__(self, path: Path) -> None:
        self.path = path
        self._folders = [str(path.parent)]
        """Its part of `sys.path`: its own folder, and any that its code has added."""
        self._modules: dict[str, ModuleType] = {}
        self._hidden: dict[str, ModuleType] = {}
        self._other_folders: list[str] = []

    @abstractmethod
    def run(self, module: ModuleType, file: Path, fingerprinted: bool = True) -> None: ...

    @contextmanager
    def imports(self) -> Iterator[None]:
        """Within this block, `import` finds this stage's modules and no other stage's."""
        with _lock:
            other = importing.get()
            if other is not None:
                other._withdraw()
            token = importing.set(self)
            self._install()
            try:
                yield
            finally:
                self._withdraw()
                importing.reset(token)
                if other is not None:
                    other._install()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """As a finder on `sys.meta_path`, claim the modules that are in the stage's folders."""
        top = name.partition(".")[0]
        if (
            importing.get() is not self
            or top in ("curtainfire", *sys.builtin_module_names)
            or (path is not None and top not in self._modules)
            or (spec := PathFinder.find_spec(name, path)) is None
        ):
            return None
        if path is None:
            places = spec.submodule_search_locations or [spec.origin or ""]
            added = set(map(Path, set(sys.path).difference(self._other_folders)))
            if is_script(str(self.path)) and not any(is_script(os.path.abspath(p)) for p in places):  # noqa: PTH100
                return None  # a library that is installed beside the stage
            if not {self.path.parent, *added} & {Path(place).parent for place in places}:
                return None
        if isinstance(spec.loader, SourceFileLoader):
            file = Path(spec.loader.path)
            root = file.parents[name.count(".") + (file.name == "__init__.py")]
            spec.loader = _Loader(name, file, self, fingerprinted=root == self.path.parent)
        self._modules.setdefault(top, ModuleType(top))  # `_withdraw` puts the real one here
        return spec

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """The `import` statement of the stage's code, which may run in the middle of play."""
        installed = importing.get() is self
        module = None if installed or level or "." in name else self._modules.get(name)
        if module is not None and all(hasattr(module, wanted) for wanted in fromlist or ()):
            return module  # a script may get here on every frame
        ready = installed or (not level and _is_library(name.partition(".")[0]))
        with nullcontext() if ready else self.imports():
            return builtins.__import__(name, globals, locals, fromlist, level)

    def _install(self) -> None:
        beside = {file.stem for file in self.path.parent.glob("*")}
        taken = (beside | self._modules.keys()) & sys.modules.keys()
        self._hidden = _take_modules({name for name in taken if self._shadows(name)})
        sys.modules.update(self._modules)
        self._other_folders = sys.path[:]
        sys.path[:0] = self._folders
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def _withdraw(self) -> None:
        sys.meta_path.remove(self)
        added = [folder for folder in sys.path if folder not in self._other_folders]
        self._folders = list(dict.fromkeys([*added, str(self.path.parent)]))
        sys.path[:] = self._other_folders
        self._modules = _take_modules({name.partition(".")[0] for name in self._modules})
        sys.modules.update(self._hidden)

    def _shadows(self, name: str) -> bool:
        """Whether the stage has its own module in place of one that is already imported."""
        if name in self._modules:
            return True
        if name == "__main__" or _is_library(name):
            return False
        beside = self.path.parent / name
        if getattr(sys.modules[name], "__file__", None) is None:  # a package with no __init__.py
            return hasattr(sys.modules[name], "__path__") and any(beside.glob("*.py"))
        return beside.with_suffix(".py").is_file() or (beside / "__init__.py").is_file()


class _Loader(SourceFileLoader):
    def __init__(self, name: str, file: Path, owner: StageModules, fingerprinted: bool) -> None:
        super().__init__(name, str(file))
        self._owner, self._fingerprinted = owner, fingerprinted

    def exec_module(self, module: ModuleType) -> None:
        self._owner.run(module, Path(self.path), self._fingerprinted)


def _is_library(name: str) -> bool:
    """Whether a module of this name is already imported, and is not the user's own code."""
    if name not in sys.modules:
        return False
    module = sys.modules[name]
    places = getattr(module, "__path__", None) or [getattr(module, "__file__", None) or ""]
    return name == "curtainfire" or not any(map(is_script, places))


def _take_modules(packages: set[str]) -> dict[str, ModuleType]:
    """Remove these from `sys.modules`, with all that is in them."""
    if not packages:
        return {}
    names = [name for name in list(sys.modules) if name.partition(".")[0] in packages]
    return {name: sys.modules.pop(name) for name in names}
