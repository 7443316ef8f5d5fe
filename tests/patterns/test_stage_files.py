"""Each stage has its own modules, and knows its own files."""

import importlib
import sys

import pytest
from barrage import SHOT, document
from PIL import Image
from support import run

import curtainfire as cf
from curtainfire.replays import changes


def write(folder, **files):
    """`a__b` stands for a/b.py."""
    for name, text in files.items():
        path = folder / f"{name.replace('__', '/', 1)}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return folder / "s.py"


def stage(top="", inside="pass", count="N"):
    return (
        f"import curtainfire as cf\n{top}\n@cf.stage\ndef s(w):\n    yield\n    {inside}\n"
        f"    w.fire(cf.ring({count}), (99, 300), 0)\n"
    )


def fired(*stages):
    """The bullets of each stage, with all their worlds stepped in turn."""
    worlds = [stage.world() for stage in stages]
    for _ in range(5):
        for w in worlds:
            w.step()
    return [len(w.bullets) for w in worlds]


LIB = "import sys, pathlib; sys.path.append(str(pathlib.Path(__file__).parent / 'lib'))"
WAYS = {
    "at the top": stage("from common import N"),
    "by importlib": stage("import importlib; N = importlib.import_module('common').N"),
    "in play": stage(inside="from common import N"),
    "in a neighbour's function": stage("import late", count="late.count()"),
    "from a package": stage("from kit.sizes import N"),
    "from a package in play": stage("import kit", "from kit import sizes", "sizes.N"),
    "relatively in play": stage("import kit", count="kit.count()"),
    "from a plain folder": stage(inside="import lib.deep", count="lib.deep.N"),
    "from a folder that it adds": stage(f"{LIB}\nfrom deep import N"),
    "from that folder in play": stage(LIB, "from deep import N"),
}


def project(folder, count, source):
    number = f"N = {count}"
    return write(
        folder,
        s=source,
        common=number,
        late="def count():\n    import common\n    return common.N",
        kit____init__="def count():\n    from .sizes import N\n    return N",
        kit__sizes=number,
        lib__deep=number,
    )


@pytest.mark.parametrize("way", WAYS)
def test_two_stages_with_the_same_file_names_keep_their_own_modules(tmp_path, way):
    folders = sys.path[:]
    stages = [cf.load(project(tmp_path / str(n), n, WAYS[way])) for n in (2, 3)]
    assert fired(*stages, *stages) == [2, 3, 2, 3]
    assert not {"common", "kit", "kit.sizes", "lib", "deep", "late"} & sys.modules.keys()
    assert sys.path == folders and not list(tmp_path.rglob("*.pyc"))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("when", ["before", "after", "in play"])
def test_a_stage_that_loads_another_keeps_its_modules_apart(tmp_path, way, when):
    project(tmp_path / "inner", 2, WAYS[way])
    load, play = "INNER = cf.load('../inner/s.py')\n", "    yield from INNER(w)\n"
    source = {
        "before": f"import curtainfire as cf\n{load}{WAYS[way]}{play}",
        "after": f"{WAYS[way]}{play}{load}",
        "in play": f"{WAYS[way]}    {load}{play}",
    }[when]
    outer = cf.load(project(tmp_path / "outer", 30, source))
    assert fired(outer) == [32]


def test_the_programs_own_module_of_that_name_is_neither_used_nor_lost(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path / "host", common="N = 9").parent)
    mine = importlib.import_module("common")
    try:
        stages = [cf.load(project(tmp_path / way, 2, WAYS[way])) for way in list(WAYS)[:3]]
        assert fired(*stages) == [2, 2, 2] and sys.modules["common"] is mine
    finally:
        del sys.modules["common"]


def test_a_module_imported_in_play_is_the_one_from_the_top(tmp_path):
    path = project(tmp_path, 2, stage("import common; common.N = 5", "from common import N"))
    assert fired(cf.load(path)) == [5]


def test_a_stage_named_like_a_library_still_imports_the_library(tmp_path):
    write(tmp_path, json=stage("import json", count="json.loads('4')"))
    assert fired(cf.load(tmp_path / "json.py")) == [4]


def test_files_that_are_first_read_in_play_join_the_list(tmp_path):
    (tmp_path / "a1.xml").write_text(document(SHOT))
    Image.new("RGB", (4, 4)).save(tmp_path / "b1.png")
    late = "from common import N; cf.look(f'b{N}.png'); w.start(cf.bulletml(w, f'a{N}.xml'))"
    loaded = cf.load(project(tmp_path, 1, stage(inside=late)))
    assert [file.name for file in loaded.files] == ["s.py"] and loaded.prepare
    run(loaded.world(), 3)
    assert [file.name for file in loaded.files] == ["s.py", "common.py", "b1.png", "a1.xml"]


def test_a_barrage_that_the_code_names_is_in_the_fingerprint(tmp_path):
    path = write(tmp_path, s=stage(inside="yield from cf.bulletml(w, 'a.xml')", count=1))
    (tmp_path / "a.xml").write_text(document(SHOT))
    assert cf.load(path).fingerprint == "b7afd4ee3d5ebd20ec0eda4b477c637f"  # as 0.1.0 gave it
    (tmp_path / "a.xml").write_text(document(SHOT * 2))
    assert cf.load(path).fingerprint != "b7afd4ee3d5ebd20ec0eda4b477c637f"


def test_a_comment_about_bulletml_loads_no_kernels(tmp_path):
    assert cf.load(write(tmp_path, s=stage("# like bulletml's 'a.xml'"))).prepare is None


HERE = "import pathlib; HERE, N = pathlib.Path(__file__).parent, 1"
LATER = {
    "waves1.csv": stage(HERE, "(HERE / f'waves{N}.csv').read_text()"),
    "a1.xml": stage(HERE, "w.start(cf.bulletml(w, f'a{N}.xml'))"),
    "common.py": WAYS["in play"],
    "lib/deep.py": WAYS["from a folder that it adds"],
}


@pytest.mark.parametrize("name", LATER)
def test_a_replay_notices_a_change_to_a_file_that_the_fingerprint_lacks(tmp_path, name):
    path, file = project(tmp_path, 1, LATER[name]), tmp_path / name
    text = document(SHOT) if name.endswith(".xml") else "N = 1"
    file.write_bytes(f"{text}\n".encode())
    recorder = cf.Recorder(cf.load(path))
    for _ in range(5):
        recorder.step()
    replay = cf.Replay.decode(recorder.replay().encode())
    for ending, found in (("\r\n", 0), ("\n\n\n", 1)):
        file.write_bytes(f"{text}{ending}".encode())
        timeline = cf.open_replay(replay, str(path))
        assert timeline.verify() is None and len(changes(replay, timeline.stage)) == found


def test_a_replay_of_a_stage_that_reads_thousands_of_files_still_opens(tmp_path):
    for n in range(5000):
        (tmp_path / f"{n}.txt").write_text(str(n))
    inside = "[(HERE / f'{n}.txt').read_text() for n in range(5000)]"
    recorder = cf.Recorder(cf.load(write(tmp_path, s=stage(HERE, inside))))
    for _ in range(3):
        recorder.step()
    assert cf.Replay.decode(recorder.replay().encode()).frames == 3
