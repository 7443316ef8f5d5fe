import json
import os
import re
import subprocess
import sys
import warnings
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from curtainfire.game.saves.scores import Score, Scores, new_name
from curtainfire.game.saves.settings import KEYS, Settings, SettingsStore, rebound

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(
    max_examples=80,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@pytest.fixture
def file():
    path = SettingsStore().file.path
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def score(points, board="campaign", difficulty="normal"):
    return Score(board, "弾幕", difficulty, points, "Stage 1")


def add(scores, score, name=None):
    name = name or new_name()
    place = scores.enter(name, score)
    scores.write(name)
    return place


def test_the_manual_shows_the_defaults_and_a_score_that_is_read(file):
    page = (Path(__file__).parents[3] / "docs" / "playing.md").read_text(encoding="utf-8")
    defaults, example = re.findall(r"```json(.*?)```", page, re.DOTALL)
    assert json.loads(defaults) == {"version": 1, **asdict(Settings())}
    Scores().folder.mkdir()
    (Scores().folder / "one.json").write_text(example)
    assert Scores().table("campaign", "hard")[0].points == 4_210_330


def test_settings_are_remembered():
    assert SettingsStore().now == Settings()
    keys = rebound(KEYS, "shoot", "SPACE")
    SettingsStore().change(music=2, keys=keys)
    assert SettingsStore().now == Settings(music=2, keys=keys)


def test_two_games_keep_each_others_changes():
    one, other = SettingsStore(), SettingsStore()
    one.change(music=1)
    other.change(calm=True)
    assert SettingsStore().now == Settings(music=1, calm=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(file, encoding):
    file.write_bytes('{\r\n"version": 1,\r\n"music": 3\r\n}\r\n'.encode(encoding))
    assert SettingsStore().now == Settings(music=3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Expecting value"),
        (b"[]", "no version"),
        (b'{"version": 1, "music": 11}', "music"),
        (b'{"version": 1, "musik": 1}', "musik"),
        (b'{"version": 1, "keys": {"shoot": "Z"}}', "shoot"),
        (b"[" * 50_000, "recursion"),
        (b" " * 70_000, "over 65,536 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_settings_are_set_aside_with_the_cause(file, content, cause):
    for _ in range(2):
        file.write_bytes(content)
        with pytest.warns(RuntimeWarning, match=f"damaged.*{cause}.*set aside"):
            store = SettingsStore()
        store.change(music=1)
    assert [path.read_bytes() for path in file.parent.glob("*.damaged")] == [content] * 2
    assert SettingsStore().now == Settings(music=1)


def test_a_newer_format_is_left_alone(file):
    store = SettingsStore()
    file.write_text('{"version": 2, "music": "loud"}')
    with pytest.warns(RuntimeWarning, match="newer"):
        store.change(music=1)
    assert store.now.music == 1
    assert file.read_text() == '{"version": 2, "music": "loud"}'


def test_with_nowhere_to_save_both_last_until_the_game_ends(home):
    home.touch()  # a file where the folder should be stops even root
    store, scores = SettingsStore(), Scores()
    with pytest.warns(RuntimeWarning, match="nothing can be saved"):
        store.change(music=1)
    with pytest.warns(RuntimeWarning, match="nothing can be saved"):
        add(scores, score(5))
    assert (store.now.music, scores.all()[0].points) == (1, 5)


@quick
@given(
    st.lists(st.tuples(st.sampled_from(list(KEYS)), st.sampled_from(["Z", "X", "W", "UP", "Q"])))
)
def test_after_any_rebinding_each_action_has_keys_of_its_own(changes):
    keys = KEYS
    for action, key in changes:
        keys = rebound(keys, action, key)
        assert keys[action] == [key]
        names = [name for names in keys.values() for name in names]
        assert all(keys.values()) and len(names) == len(set(names))


def test_a_table_holds_the_best_ten_of_its_board_and_difficulty():
    scores = Scores()
    assert [add(scores, score(points)) for points in (20, 30, 20)] == [1, 1, 3]
    for points in range(40, 48):
        add(scores, score(points))
    assert add(scores, score(20)) is None
    assert add(scores, score(1, "storm")) == add(scores, score(1, difficulty="easy")) == 1
    table = Scores().table("campaign", "normal")
    assert [each.points for each in table] == [*range(47, 39, -1), 30, 20]
    assert table == scores.table("campaign", "normal")


def test_a_score_that_is_entered_again_replaces_itself_in_every_running_game():
    ours, theirs = Scores(), Scores()
    for when, points in enumerate((50, 50, 90, 20)):
        assert add(ours, score(points), "run.json") == 1
        os.utime(ours.folder / "run.json", (when, when))  # real saves are seconds apart
        assert [s.points for s in ours.all()] == [s.points for s in theirs.all()] == [points]


def test_two_running_games_lose_no_score():
    script = """
import sys
from curtainfire.game.saves.scores import Score, Scores
scores = Scores()
print(flush=True), input()
for k in range(40):
    name = f"{k}-{sys.argv[1]}.json"
    scores.enter(name, Score(str(k // 5), "", "normal", 2 * k + int(sys.argv[1]) + 1, ""))
    scores.write(name)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    games = [subprocess.Popen([sys.executable, "-c", script, odd], **pipes) for odd in "01"]
    for game in games:
        game.stdout.readline()
    for game in games:
        game.stdin.write(b"\n")
        game.stdin.flush()
    for game in games:
        game.communicate()
    assert sorted(each.points for each in Scores().all()) == list(range(1, 81))


def test_a_damaged_score_costs_no_other():
    scores = Scores()
    add(scores, score(7))
    (scores.folder / "cut.json").write_text('{"version": 1, "boa')
    with pytest.warns(RuntimeWarning, match="cut.json is damaged"):
        assert [each.points for each in Scores().all()] == [7]


VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.datetimes().map(str),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["shoot", "?"]), inner),
    max_leaves=4,
)


def spoiled(sound):
    sound = {"version": 1, **asdict(sound)}
    edits = st.dictionaries(st.sampled_from(list(sound)), VALUES, max_size=2)
    return st.binary() | edits.map(lambda edit: json.dumps(sound | edit, default=str).encode())


def assert_used_or_kept(path, content, read):
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.iterdir():
        old.unlink()
    path.write_bytes(content)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        assert bool(read()) != bool(said)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [content]


@quick
@given(spoiled(Settings()))
def test_any_settings_file_is_used_or_explained_and_never_lost(file, content):
    file.unlink(missing_ok=True)
    assert_used_or_kept(file, content, SettingsStore().file.read)


@quick
@given(spoiled(score(1)))
def test_any_score_file_is_used_or_explained_and_never_lost(content):
    assert_used_or_kept(Scores().folder / "one.json", content, Scores().all)
