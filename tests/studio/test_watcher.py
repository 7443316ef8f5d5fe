import os

import pytest

from curtainfire.studio.watcher import Watcher


@pytest.fixture
def stage(tmp_path):
    (tmp_path / "my.py").write_text("speed = 1")
    return tmp_path / "my.py"


def watching(stage, broken=False):
    watcher = Watcher()
    watcher.watch([stage], broken)
    return watcher


def saves(watcher):
    return sum(watcher.saved() for _ in range(20))


def test_each_of_two_saves_in_one_second_is_seen_once(stage):
    watcher = watching(stage)
    assert saves(watcher) == 0
    for tenth in (2, 3):
        stage.write_text(f"speed = {tenth}")
        os.utime(stage, (1e9, 1e9 + tenth / 10))
        assert saves(watcher) == 1


def test_a_save_during_a_reload_is_seen(stage):
    watcher = watching(stage)
    stage.write_text("speed = 22")
    watcher.watch([stage], False)
    assert saves(watcher) == 1


def test_a_file_named_in_another_case_is_watched(stage):
    typed = stage.with_name("MY.py")
    if not typed.exists():  # this file system tells cases apart, so give the file both names
        os.link(stage, typed)
    watcher = watching(typed)
    stage.write_text("speed = 22")
    assert saves(watcher) == 1


@pytest.mark.parametrize(
    ("name", "broken", "seen"),
    [("a.PNG", False, 1), (".a.png", False, 0), ("b.py", False, 0), ("b.py", True, 1)],
)
def test_a_new_neighbour_counts_if_the_stage_may_read_it(stage, name, broken, seen):
    for k in range(250):
        stage.with_name(f"{k}.png").touch()
    watcher = watching(stage, broken)
    stage.with_name(name).touch()
    assert saves(watcher) == seen
    stage.with_name(name).unlink()
    assert saves(watcher) == seen
