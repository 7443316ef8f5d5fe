"""Which folder may import which, and the kernels' cache."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STAGES = ("patterns/demos", "patterns/gallery", "patterns/game", "patterns/editions")


def imports(folder):
    """(file, module) for each import, with our own modules named from the root."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        file = path.relative_to(ROOT)
        for node in ast.walk(ast.parse(path.read_bytes())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom):
                base = ("curtainfire", *file.parts)[: -node.level] if node.level else ()
                names = [".".join([*base, *filter(None, [node.module])])]
            for name in names:
                if name.partition(".")[0] not in sys.stdlib_module_names:
                    yield file.as_posix(), name


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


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
    assert {name for _, name in imports(folder)} <= {"curtainfire", "numpy", "numpy.typing"}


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


def test_a_cached_kernel_notices_an_edit_to_a_file_that_it_imports(tmp_path):
    package = tmp_path / "demo"
    package.mkdir()
    (package / "outer.py").write_text(
        "from curtainfire.sim.core.kernel import kernel\nfrom .inner import N\n"
        "@kernel\ndef get():\n    return N\n"
    )
    ask = "from demo.outer import get; print(get(), len(get.stats.cache_hits))"
    answers = []
    for value in (1, 1, 2):
        (package / "inner.py").write_text(f"N = {value}\n")
        answers.append(subprocess.check_output([sys.executable, "-Bc", ask], cwd=tmp_path).split())
    assert answers == [[b"1", b"0"], [b"1", b"1"], [b"2", b"0"]]
