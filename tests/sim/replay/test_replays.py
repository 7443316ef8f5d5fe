"""Recording, the replay file, and re-running it."""

import json
import os
import struct
import subprocess
import sys
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from support import seeded

import curtainfire as cf
from curtainfire import replays
from curtainfire.cli import main
from curtainfire.sim.core.files import replacing
from curtainfire.sim.replay.file import Recorder, Replay, ReplayError
from curtainfire.sim.replay.recording import BYTES, CONTROLS, Recording
from curtainfire.sim.replay.timeline import Timeline

STAGES = Path(__file__).parents[2] / "stages"
STAGE = """
from pathlib import Path
import curtainfire as cf

Path("ran").touch()

@cf.stage
def mine(w):
    print("hello")
    ring = w.fire(cf.ring(40), (192, 300), 0.5)
    yield 77
    ring.where(ring.index == 5).set(speed=float(Path("speed").read_text()))
    yield 100
"""
OLD_CPU = {
    "NUMBA_CPU_NAME": "generic",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
}
moves = st.lists(st.sampled_from(list(BYTES)), max_size=130)


def cli(line):
    return CliRunner().invoke(main, line.split())


def recorded(controls, **options):
    recorder = Recorder(cf.load("aimed-fans"), capacity=1024, **options)
    for each in controls:
        recorder.step(each)
    return recorder


def wrapped(header, body):
    """A file made by the documented recipe, with a good checksum."""
    header = json.dumps(header).encode()
    data = b"CFREPLAY" + struct.pack("<HII", 1, len(header), len(body)) + header + body
    return data + struct.pack("<I", zlib.crc32(data))


def parts(data):
    size = struct.unpack_from("<I", data, 10)[0]
    return json.loads(data[18 : 18 + size]), data[18 + size : -4]


@pytest.fixture(scope="module")
def sample():
    return recorded([cf.Controls(dx=1, shoot=True)] * 70, seed=3).replay().encode()


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A user's stage, and a replay of it."""
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(STAGE)
    Path("speed").write_text("1")
    assert cli("run mine.py --frames 150 --save-replay a.replay").exit_code == 0
    Path("ran").unlink()


def test_each_of_the_144_controls_has_its_documented_byte():
    assert len(BYTES) == len(CONTROLS) == 3 * 3 * 16
    assert BYTES[cf.Controls(dx=-1, dy=1, shoot=True, revive=True)] == 0b1010_0110


@seeded
@given(moves, st.integers(0, 2**64 - 1))
def test_any_run_comes_back_from_its_file(controls, seed):
    stock = cf.Stock(lives=1, power=40, continues=2)
    recorder = recorded(controls, seed=seed, stock=stock, player_at=[90, 300.5], size=(400, 500))
    replay = recorder.replay()
    assert Replay.decode(replay.encode()) == replay
    timeline = replays.open_replay(Replay.decode(replay.encode()))
    assert timeline.verify() is None
    assert timeline.world.digest() == recorder.world.digest()


def test_recording_does_not_change_the_run():
    plain, recorder = (make(cf.load(STAGES / "frozen.py")) for make in (cf.Stage.world, Recorder))
    for _ in range(400):
        plain.step(cf.Controls(shoot=True))
        recorder.step(cf.Controls(shoot=True))
    assert plain.digest() == recorder.world.digest()


def test_a_minute_takes_a_few_kilobytes():
    assert len(recorded([cf.Controls(dx=1)] * 3600, invincible=True).replay().encode()) < 6000


def test_a_run_that_ends_in_a_script_error_replays_up_to_it(mine):
    Path("speed").write_text("fast")
    recorder = Recorder(cf.load("mine.py"))
    with pytest.raises(ValueError, match="fast"):
        for _ in range(99):
            recorder.step()
    replay = Replay.decode(recorder.replay().encode())
    assert replay.frames == 77 and replays.open_replay(replay, "mine.py").verify() is None


def test_seeking_either_way_gives_the_recorded_state():
    recorder, digests = recorded([]), []
    for frame in range(200):
        digests.append(recorder.world.digest())
        recorder.step(cf.Controls(dx=frame // 20 % 3 - 1))
    timeline = replays.open_replay(recorder.replay())
    for frame in (150, 151, 30, 0, 199, 199):
        assert timeline.run_to(frame).digest() == digests[frame]
    assert timeline.run_to(10**6).frame == 200 and timeline.mismatch is None


def test_a_seek_can_be_spread_over_many_calls(sample):
    timeline = replays.open_replay(Replay.decode(sample))
    timeline.seek(3)
    assert [timeline.advance(0) for _ in range(4)] == [False, False, True, True]


def test_past_its_recording_a_timeline_steers_and_remembers():
    asked = []

    def steer(w):
        asked.append(w.frame)
        return cf.Controls(dx=-1)

    right = Recording(bytearray([BYTES[cf.Controls(dx=1)]] * 5))
    timeline = Timeline(lambda: cf.load("ten-dots"), {}, right, steer=steer)
    assert [timeline.run_to(frame).player.x for frame in (8, 2, 8)] == [200, 200, 200]
    assert asked == [5, 6, 7]
    timeline.run_to(1)
    timeline.step(cf.Controls(dy=1))
    assert len(timeline.recording) == 2 and timeline.world.player.position == (196, 52)


def test_after_a_script_error_a_timeline_starts_afresh(mine):
    timeline = replays.open_replay(Replay.read("a.replay"), "mine.py")
    Path("speed").write_text("fast")
    with pytest.raises(ValueError, match="fast"):
        timeline.run_to(100)
    Path("speed").write_text("1")
    assert timeline.run_to(100).frame == 100 and timeline.mismatch is None


def test_verify_names_the_very_frame_in_which_one_bullet_differs(mine):
    Path("speed").write_text("1.01")
    result = cli("replay a.replay --verify --stage mine.py")
    assert result.exit_code == 1 and "frame 77, as a file that mine reads has" in result.output
    facts = json.loads(cli("replay a.replay --verify --stage mine.py --json").stdout)
    assert (facts["verified"], facts["first_difference"]) == (False, 77)
    replace(Replay.read("a.replay"), later=None).save("a.replay")  # as 0.1.0 wrote them
    assert "random" in cli("replay a.replay --verify --stage mine.py").output


def test_a_difference_that_moves_nothing_is_seen_at_the_next_digest_or_the_end():
    def stage(color):
        def script(w):
            yield 10
            w.fire(0, (9, 9), 0, color=color)

        return cf.stage(script)

    for frames, seen in ((100, 59), (40, 39)):
        recorder = Recorder(stage("red"))
        for _ in range(frames):
            recorder.step()
        assert Timeline.of(recorder.replay(), lambda: stage("blue")).verify().frame == seen


def test_a_replay_runs_no_script_that_the_user_did_not_name(mine):
    replace(Replay.read("a.replay"), stage=str(Path("mine.py").resolve())).save("b.replay")
    for line in ("replay a.replay --verify", "replay b.replay --verify", "replay b.replay"):
        result = cli(line)
        assert result.exit_code == 2 and "--stage" in result.output
    assert not Path("ran").exists()
    assert cli("replay a.replay --verify --stage mine.py").exit_code == 0


def test_a_replay_knows_which_of_the_named_files_stages_it_is_of(mine):
    Path("two.py").write_text(STAGE + "\n@cf.stage\ndef other(w): yield 9\n")
    assert cli("run two.py:other --save-replay b.replay").exit_code == 0
    assert cli("replay b.replay --verify --stage two.py").exit_code == 0


def test_a_replay_does_not_give_away_the_users_folders(mine):
    assert Replay.read("a.replay").stage == "mine.py"


def test_a_changed_stage_is_blamed_for_a_difference(mine):
    Path("mine.py").write_text(STAGE.replace("77", "70"))
    result = cli("replay a.replay --verify --stage mine.py")
    assert result.exit_code == 1 and "frame 70" in result.stdout and "changed" in result.stdout


def test_a_change_that_makes_no_difference_is_only_a_warning(mine):
    Path("mine.py").write_text(STAGE + "# a comment")
    replace(Replay.read("a.replay"), rules=99).save("a.replay")
    result = cli("replay a.replay --verify --stage mine.py")
    assert result.exit_code == 0 and "changed" in result.stderr and "rules" in result.stderr


def test_a_stage_that_was_moved_and_saved_on_windows_has_not_changed(mine):
    Path("弾幕.py").write_bytes(b"\xef\xbb\xbf" + STAGE.replace("\n", "\r\n").encode())
    result = cli("replay a.replay --verify --stage 弾幕.py")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"GIF89a" + data, "not a Curtainfire replay"),
        (lambda data: data[:-9], "cut off"),
        (lambda data: data + b"x", "damaged"),
        (lambda data: data[:40] + b"?" + data[41:], "damaged"),
        (lambda data: data[:8] + b"\3" + data[9:], "newer format"),
    ],
)
def test_each_kind_of_bad_file_has_its_own_message(sample, spoil, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bad.replay").write_bytes(spoil(sample))
    result = cli("replay bad.replay --verify")
    assert result.exit_code == 2 and "bad.replay" in result.stderr and message in result.stderr


def test_no_cut_and_no_flipped_bit_goes_unnoticed(sample):
    for at in range(len(sample)):
        with pytest.raises(ReplayError, match=r"cut off|empty"):
            Replay.decode(sample[:at])
        with pytest.raises(ReplayError):
            Replay.decode(sample[:at] + bytes([sample[at] ^ 1 << at % 8]) + sample[at + 1 :])


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just(10**400),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@seeded
@given(junk)
def test_any_value_in_the_header_is_taken_or_refused(sample, value):
    header, body = parts(sample)
    names = ("seed", "capacity", "size", "margin", "difficulty", "player_at", "stock", "other")
    edits = [{key: value} for key in header] + [{"options": {name: value}} for name in names]
    for edited in (value, *(header | edit for edit in edits)):
        try:
            replay = Replay.decode(wrapped(edited, body))
        except ReplayError:
            continue
        assert Replay.decode(replay.encode()).frames == 70


@pytest.mark.parametrize("body", [b"", b"\3" * 148, bytes(50_000_000)], ids=len)
def test_a_body_that_does_not_fit_its_header_is_refused(sample, body):
    with pytest.raises(ReplayError, match="damaged"):
        Replay.decode(wrapped(parts(sample)[0], zlib.compress(body, 1)))


def test_text_in_a_replay_cannot_steer_the_terminal(sample):
    header, body = parts(sample)
    assert Replay.decode(wrapped(header | {"stage": "\x1b[2J弾.py"}, body)).stage == r"\x1b[2J弾.py"


def test_played_runs_are_kept_and_listed_newest_first(sample, home):
    old = Replay.decode(sample)
    new = replace(old, date=old.date.replace(year=old.date.year + 4))
    paths = [replays.keep(replay) for replay in (new, old)]
    (replays.folder() / "torn.replay").write_bytes(sample[:50])
    assert list(replays.kept()) == list(zip(paths, (new, old), strict=True))


def test_a_home_that_cannot_be_written_only_warns(sample, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(replays, "folder", lambda game: tmp_path / "file" / "replays")
    with pytest.warns(RuntimeWarning, match="not saved"):
        assert replays.keep(Replay.decode(sample)) is None


@pytest.mark.parametrize("target", ["nowhere/a.replay", "mine.py", "."])
def test_a_bad_place_for_a_replay_is_refused_before_the_run(mine, target):
    assert cli(f"run mine.py --save-replay {target}").exit_code == 2
    assert not Path("ran").exists() and Path("mine.py").read_text() == STAGE


def test_a_write_that_fails_half_way_leaves_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


@pytest.mark.parametrize("switches", [{}, OLD_CPU], ids=["native", "old CPU"])
def test_the_frozen_replay_still_verifies(switches):
    """If the rules changed on purpose, see stages/refreeze.py."""
    words = ["replay", STAGES / "frozen.replay", "--verify", "--stage", STAGES / "frozen.py"]
    result = subprocess.run(
        [sys.executable, "-m", "curtainfire", *words],
        env=os.environ | switches,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0 and "Warning" not in result.stderr, result.stdout + result.stderr
