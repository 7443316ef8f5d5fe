"""What an editor makes of the public names."""

import inspect
import re
from pathlib import Path

import pytest
from support import world
from test_docs import PAGES, ROOT, save_examples

import curtainfire as cf

SLIPS = """\
w.fire(cf.ring(9), boss, 2, gravty=1)
w.fire(cf.ring(9), boss, speed="fast")
w.fire(cf.ring(9), boss, 2, look="knief")
w.fire(cf.ring(9), boss, 2, edge="bounse")
w.fire(cf.ring(9), boss)
w.fire(cf.ring(9), boss, 2, damage=2)
w.fire(cf.ring(9), boss, 2, behavior=well)
w.fire(cf.ring(9), boss, 2, behavior=well(1))
w.fier(cf.ring(9), boss, 2)
w.beam(90, boss, gravity=1)
v.set(sped=4)
v.speed = 4
v.ease(30, speed=1, curve="smoth")
boss.move_to(100, 200, 60)
boss.hp = "full"
w.frame = 0
w.player.live += 1
w.start(attack)
cf.World(difficulty="lunatik")
cf.stage(size=640)
cf.ring(9.5)
""".splitlines()
HEAD = """\
import curtainfire as cf
@cf.behavior
def well(b: cf.Bullet, x: float, y: float) -> None:
    b.vx += x - b.x
def attack(w: cf.World) -> cf.Script:
    boss = w.enemy((9, 9), 100)
    v = w.fire(cf.ring(9), boss, 2, behavior=well(1, 2))
    w.invincible, w.player.shield, boss.hp = True, 60, 5
    yield
    yield 3
    yield boss.defeated
"""
UNANNOTATED = ["no-untyped-def", "no-untyped-call", "var-annotated"]
"""The manual's examples have no annotations, so these are no alarms about them."""


def typed(source):
    """The manual always calls the world `w`, a boss `boss` and a volley `v`."""
    kinds = {"w": "World", "boss": "Enemy", "v": "Volley", "b": "Bullet"}

    def annotate(found):
        return re.sub(r"\b(w|boss|v|b)(?=[,)])", lambda it: f"{it[0]}: cf.{kinds[it[0]]}", found[0])

    return "import curtainfire as cf\n" + re.sub(r"def \w+\(.*\):", annotate, source)


def test_mypy_catches_ordinary_slips_and_passes_the_manuals_examples(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    if not (ROOT / "curtainfire/sim").is_dir():
        pytest.skip("mypy needs the symbolic links")
    (tmp_path / "slips.py").write_text(HEAD + "".join(f"    {slip}\n" for slip in SLIPS))
    for page in PAGES:
        (folder := tmp_path / page.stem).mkdir()
        monkeypatch.chdir(folder)
        for file in map(Path, save_examples(page)):
            source = typed(file.read_text(encoding="utf-8"))
            (tmp_path / f"{page.stem}_{file}").write_text(source, encoding="utf-8")
    monkeypatch.chdir(ROOT)
    flags = [f"--disable-error-code={code}" for code in UNANNOTATED]
    flags += ["--strict", "--follow-imports=silent", "--ignore-missing-imports"]
    flags += [f"--cache-dir={ROOT / '.mypy_cache/examples'}"]
    said, _, _ = mypy.run([*flags, *map(str, tmp_path.glob("*.py"))])
    errors = [line for line in said.splitlines() if ": error:" in line]
    assert [line for line in errors if "slips.py" not in line] == []
    caught = {int(line) - HEAD.count("\n") - 1 for line in re.findall(r":(\d+): error:", said)}
    assert [slip for place, slip in enumerate(SLIPS) if place not in caught] == []
    assert min(caught) == 0


def test_completion_shows_no_internals():
    w = world()
    v, task = w.fire(0, (9, 9), 1), w.start(frames for frames in [9])
    handles = [w, w.player, w.enemy((9, 9), 1), v, w.bullets, v.ended, w.lasers, task, cf.Event()]
    public = tuple(it for name in cf.__all__ if isinstance(it := getattr(cf, name), type))
    shown = {name: getattr(it, name) for it in handles for name in dir(it) if name[0] != "_"}
    ours = {name for name, it in shown.items() if type(it).__module__.startswith("curtainfire")}
    assert {name for name in ours if not isinstance(shown[name], public)} - {"data"} == {"engine"}
    assert not shown.keys() & {"pool", "slots", "serial", "scope", "tasks", "rules", "phases"}
    for name, it in shown.items():
        assert not inspect.ismethod(it) or it.__doc__, f"{name} has no docstring"
