"""Which folder may import which, and the kernels' cache."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STAGES = ("patterns/demos", "patterns/gallery", "patterns/game", "patterns/editions")


ORDERS = {
    "curtainfire.sim": "core tasks actors bullets lasers rules hazards engine world stage "
    "replay pilot",
    "curtainfire.render": "art paint scene audio words capture window",
    "curtainfire": "sim render patterns studio game cli",
}
"""In each package, a part imports only those before it."""


def module_name(file):
    parts = file.with_suffix("").parts
    parts = parts if parts[0] == "curtainfire" else ("curtainfire", *parts)
    return ".".join(parts).removesuffix(".__init__")


FILES = {
    module_name(file): file
    for folder in ("sim", "render", "patterns", "curtainfire")
    for file in (path.relative_to(ROOT) for path in sorted((ROOT / folder).rglob("*.py")))
    if file.parts[:2] not in [("curtainfire", link) for link in ("sim", "render", "patterns")]
}


def imported(module):
    """All that a module imports: at its top, in functions, and under TYPE_CHECKING."""
    file = FILES[module]
    package = module if file.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse((ROOT / file).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            names = (f"{base}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else base for name in names)


GRAPH = {module: set(imported(module)) for module in FILES}


def imports(folder):
    """(file, module) for each import from outside the standard library."""
    return [
        (file.as_posix(), name)
        for module, file in FILES.items()
        for name in sorted(GRAPH[module])
        if file.is_relative_to(folder) and name.partition(".")[0] not in sys.stdlib_module_names
    ]


def beside(file, name):
    return (ROOT / file).with_name(f"{name}.py").is_file()


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def test_no_modules_import_each_other_in_a_circle():
    assert "curtainfire.sim.core.checks" in GRAPH["curtainfire.sim.world"]
    TopologicalSorter(GRAPH).prepare()


@pytest.mark.parametrize("package", ORDERS)
def test_a_part_imports_only_those_before_it(package):
    parts = [f"{package}.{part}" for part in ORDERS[package].split()]
    assert set(parts) <= FILES.keys()
    folders = {name for name, file in FILES.items() if file.stem == "__init__"}
    assert {name for name in folders if name.rpartition(".")[0] == package} <= set(parts)
    upward = [
        (module, name)
        for place, part in enumerate(parts)
        for module, names in GRAPH.items()
        for name in names
        if within(module, part) and within(name, *parts[place + 1 :])
    ]
    assert upward == []


def test_only_one_folder_reaches_into_the_insides_of_numba():
    used = (it for top in ("sim", "render", "patterns", "curtainfire") for it in imports(top))
    folders = {Path(file).parent for file, name in used if within(name, "numba.core")}
    assert folders == {Path("sim/core/jit")}


def test_sim_needs_only_numpy_and_numba():
    assert [
        i
        for i in imports("sim")
        if not within(i[1], "curtainfire.sim", "numpy", "numba", "llvmlite")
    ] == []


@pytest.mark.parametrize("folder", ["render", "patterns"])
def test_render_and_patterns_import_only_sim(folder):
    ours = [
        i for i in imports(folder) if within(i[1], "curtainfire") and not i[0].startswith(STAGES)
    ]
    assert ours
    assert [i for i in ours if not within(i[1], "curtainfire.sim", f"curtainfire.{folder}")] == []


@pytest.mark.parametrize("folder", STAGES)
def test_bundled_stages_use_only_the_public_names(folder):
    others = {name for file, name in imports(folder) if not beside(file, name)}
    assert others <= {"curtainfire", "numpy", "numpy.typing"}


def test_headless_commands_import_no_window_library(tmp_path):
    script = """if True:
        import sys
        sys.modules.update(arcade=None, pyglet=None)
        from curtainfire.cli import main
        for line in ("list", "run ten-dots --bot --save-replay a.replay", "check ten-dots",
                     "replay a.replay --verify", "record a.replay -o a.png"):
            assert not main(line.split(), standalone_mode=False)
    """
    for name in ("sim", "patterns", "render"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('a user module was imported')")
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert (tmp_path / "a.png").exists()


@pytest.mark.parametrize("first_line", ["", "# a comment\n"])
def test_a_cached_kernel_notices_an_edit_to_a_file_that_it_imports(tmp_path, first_line):
    package = tmp_path / "demo"
    package.mkdir()
    (package / "outer.py").write_text(
        f"{first_line}from .inner import N\nfrom curtainfire.sim.core.kernel import kernel\n"
        "@kernel\ndef get():\n    return N\n"
    )
    ask = "from demo.outer import get; print(get(), len(get.stats.cache_hits))"
    answers = []
    for value in (1, 1, 2):
        (package / "inner.py").write_text(f"N = {value}\n")
        answers.append(subprocess.check_output([sys.executable, "-Bc", ask], cwd=tmp_path).split())
    assert answers == [[b"1", b"0"], [b"1", b"1"], [b"2", b"0"]]
