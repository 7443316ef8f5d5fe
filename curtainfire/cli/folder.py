"""`curtainfire play FOLDER`."""

from pathlib import Path

from curtainfire.patterns.bulletml import warm_up
from curtainfire.patterns.loading import load
from curtainfire.sim.world import World

from .errors import Mistake
from .play import open_window


def barrages_in(folder: Path) -> list[str]:
    """The paths of the BulletML files within a folder, from that folder. Hidden ones stay so."""
    paths = (path.relative_to(folder) for path in folder.rglob("*.[xX][mM][lL]") if path.is_file())
    names = (path.as_posix() for path in paths if not any(part[0] == "." for part in path.parts))
    return sorted(names, key=str.casefold)


def play_folder(folder: Path, seed: int, difficulty: str, painter: str, calm: bool) -> None:
    names = barrages_in(folder)
    if not names:
        raise Mistake(f"there is no .xml file in the folder {folder}")

    def start(name: str) -> World:
        return load(folder / name).world(seed=seed, difficulty=difficulty)

    window = open_window(f"{folder.resolve().name} - Curtainfire", painter)
    window.prepare(warm_up)
    from curtainfire.render.window.folder import FolderScreen

    screen = FolderScreen(window, names, start)
    screen.view.scene.calm = calm
    window.play(screen)
