import math
import runpy
from pathlib import Path

import numpy as np
import pytest
from barrage import SHOT, action, change, direction, fire, ref, repeat, speed, start, wait
from support import close, points, run, same_angles, world

import curtainfire as cf

SHARED = Path(__file__).resolve().parents[4] / "shared" / "bulletml"
STILL = speed(0)


def counts(w, frames):
    return [len(run(w, 1).bullets) for _ in range(frames)]


def follows_trace(path, trace, setting, compare):
    rank, rand = ((0.5, 0.5), (1.0, 0.25))[setting]
    w = cf.World(margin=64, invincible=True, player_at=(150, 64))
    w.start(cf.bulletml(w, path, at=(192, 336), rank=rank, rand=rand))
    seen, positions = [], {}
    for frame in range(1, 301):
        w.step()
        seen.append(len(w.bullets))
        if frame in compare["SHOWN"]:
            positions[frame] = points(w.bullets)
    return compare["matches"](trace, setting, np.array(seen), positions)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs libbulletml's traces in ../shared/bulletml")
def test_real_files_follow_the_traces_of_libbulletml():
    compare, wrong, tried = runpy.run_path(str(SHARED / "compare.py")), [], 0
    ties = {("G_DARIUS_homing_laser", 0), ("PlayerBullet-homing", 1)}  # rounding picks a side
    for file in sorted(SHARED.glob("traces/*/*.npz")):
        path, trace = SHARED / "corpus" / file.parent.name / f"{file.stem}.xml", dict(np.load(file))
        for setting in (k for k in (0, 1) if (file.stem, k) not in ties):
            try:
                tried += 1
                if not follows_trace(path, trace, setting, compare):
                    wrong.append((file.stem, setting))
            except cf.BulletMLError as error:
                assert "nothing runs" in error.cause and not trace["count_hi"].any()
    assert tried > 400 and not wrong


def test_a_bullet_first_moves_in_the_frame_after_it_is_fired(tmp_path):
    w = start(tmp_path, fire(direction(90) + speed(2)), at=(5, 7))
    close(points(run(w, 1).bullets), [[5, 7]])
    close(points(run(w, 3).bullets), [[11, 7]])
    assert w.bullets.age.tolist() == [3]


def test_each_type_of_direction_and_speed(tmp_path):
    top = (
        fire(direction(33, "sequence") + speed(33, "sequence"))  # the first drops its value
        + fire(direction(10, "sequence") + speed(0.5, "sequence"))
        + fire(direction(-30, "aim") + speed(3, "relative"))
        + fire(direction(20, "relative"))
        + f"<fire>{direction(-1000)}<bullet>{direction(5, 'sequence')}</bullet></fire>"
        + SHOT
    )
    bullets = run(start(tmp_path, top), 1).bullets
    same_angles(bullets.angle, 90 - np.array([0, 10, -30, 200, -995, 0]))
    close(bullets.speed, [1, 1.5, 3, 1, 1, 1])


def test_change_speed_sets_the_last_speed_and_change_direction_leaves_the_last_direction(tmp_path):
    changes = change("changeSpeed", 9, speed(4)) + change("changeDirection", 9, direction(77))
    top = fire(direction(10)) + changes + fire(direction(1, "sequence") + speed(1, "sequence"))
    bullets = run(start(tmp_path, top), 1).bullets
    close(bullets.speed, [1, 5])
    same_angles(bullets.angle, np.array([80, 79]))


def test_waits_and_repeats_are_truncated_and_a_repeat_runs_at_least_once(tmp_path):
    top = repeat(2.9, SHOT + wait(2.9)) + repeat(-4, SHOT + wait(0.9)) + SHOT
    assert counts(start(tmp_path, top), 6) == [1, 1, 2, 2, 4, 4]


def test_a_bullets_next_action_starts_a_frame_later_on_a_clock_that_is_behind(tmp_path):
    w = start(tmp_path, fire(STILL, SHOT, SHOT + wait(3) + SHOT + wait(2), SHOT))
    assert counts(w, 7) == [1, 2, 3, 3, 4, 4, 5]


def test_a_script_goes_on_after_vanish_until_it_waits(tmp_path):
    w = start(tmp_path, fire("", "<vanish/>" + SHOT + SHOT + wait(1) + SHOT))
    first = run(w, 1).bullets
    assert counts(w, 3) == [2, 2, 2] and len(first) == 0


def test_parameters_are_fixed_at_the_call_and_come_back_after_it(tmp_path):
    inner = action("inner", fire(speed("$1 * 10 + $2")))
    outer = action("outer", repeat(2, ref("inner", "$2")) + fire(speed("$1"), fire(speed("$2"))))
    bullets = run(start(tmp_path, ref("outer", 2, 3), inner + outer), 2).bullets
    close(bullets.speed, [31, 31, 2, 3])


def test_a_reference_to_a_nested_label_returns(tmp_path):
    top = f"<action>{action('nested', fire(speed('$1')))}{fire(speed(5))}</action>"
    w = start(tmp_path, top + ref("nested", 3) + fire(speed(7)))
    close(run(w, 1).bullets.speed, [1, 5, 3, 7])


def test_top_actions_share_the_emitters_direction(tmp_path):
    turner = action("top2", change("changeDirection", 10, direction(9, "sequence")))
    w = start(tmp_path, wait(5) + wait(1) + fire(direction(0, "relative")), turner)
    same_angles(run(w, 7).bullets.angle, np.array([90 - 180 - 9 * 5]))


def test_a_horizontal_file_is_turned_upright(tmp_path):
    push = change("accel", 1, "<horizontal>-3</horizontal><vertical>1</vertical>")
    w = start(tmp_path, fire(direction(270) + speed(2), push), kind="horizontal")
    close(points(run(w, 3).bullets), [[1, -7]])


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("gain", [0, 2])
@pytest.mark.parametrize("push", [0, 3])
def test_ramps_follow_a_plain_model_while_the_pool_squeezes(tmp_path, turn, gain, push):
    ramps = (
        change("changeDirection", 70, direction(turn, "relative"))
        + change("changeSpeed", 100, speed(gain, "relative"))
        + change("accel", 40, f"<horizontal>{push}</horizontal><vertical>{push / 2}</vertical>")
    )
    chaff = repeat(50, fire("", wait(20) + "<vanish/>"))
    w = run(start(tmp_path, chaff + fire(direction(30) + speed(1), ramps)), 151)
    x = y = 0
    for k in range(150):
        angle, pace = math.radians(30 + turn * min(k / 70, 1)), 1 + gain * min(k / 100, 1)
        x += pace * math.sin(angle) + push * min(k / 40, 1)
        y += pace * math.cos(angle) - push / 2 * min(k / 40, 1)
    assert w.engine.bullets.top == 1
    close(points(w.bullets), [[x, y]], 0.005)


def test_tail_recursion_runs_for_ever(tmp_path):
    # A thousand calls a frame, and far more in all than a stack could hold.
    loop = action("loop", wait("$1 % 1000 - 998") + ref("loop", "$1 + 1"))
    w = run(start(tmp_path, ref("loop", 0), loop), 200)
    assert not w.done


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (wait("1 / $rank"), "division by zero"),
        (wait("1 % $rank"), "division by zero"),
        (fire(direction("1e300 * 1e300")), "grown beyond"),
        (repeat(1e12, wait(0)), "without a <wait>"),
        (action("a", ref("a")), "without a <wait>"),
        (action("a", ref("a") + SHOT), "too deep"),
    ],
    ids=lambda text: text[:20],
)
def test_a_script_that_goes_wrong_is_stopped_and_the_rest_go_on(tmp_path, line, cause):
    other = action("top2", repeat(3, fire(STILL) + wait(1)))
    w = start(tmp_path, f"{wait(1)}\n{line}\n{SHOT}", other, rank=0)
    with pytest.raises(cf.BulletMLError, match=rf"barrage\.xml, line 2: .*{cause}"):
        run(w, 2)
    assert len(run(w, 5).bullets) == 3 and w.engine.tasks.count == 0


def test_the_work_of_a_whole_frame_is_limited(tmp_path):
    w = start(tmp_path, repeat(1000, fire("", repeat(100_000, wait(0)))))
    with pytest.raises(cf.BulletMLError, match="instructions in one frame"):
        run(w, 2)
    assert len(run(w, 2).bullets) == 1000


def test_a_bullet_that_multiplies_without_end_fills_the_pool_and_no_more(tmp_path):
    split = repeat(3, f"<fire>{STILL}{ref('cell', '$1', kind='bullet')}</fire>")
    cell = f'<bullet label="cell"><action>{split}<vanish/></action></bullet>'
    w = start(tmp_path, split, cell, w=world(capacity=30_000))
    with pytest.warns(RuntimeWarning, match="pool is full"):
        run(w, 80)  # long enough to run out of threads and cells, if any leaked
    assert len(w.bullets) == 30_000 and w.dropped > 1_000_000


def test_rand_comes_from_the_seed_and_nothing_from_the_capacity(tmp_path):
    child = change("changeDirection", "30 * $rand", direction(0, "aim")) + wait(9) + SHOT
    top = repeat(150, repeat(40, fire(direction("360 * $rand") + speed(9), child)) + wait(1))

    def play(peek=False, **options):
        w = start(tmp_path, top, w=world(**options), at=(192, 300))
        for _ in range(140):
            w.step()
            if peek:
                w.digest()
        assert w.dropped == 0 and len(set(w.bullets.angle.round())) > 100
        return w.digest()

    assert (
        play(capacity=12_000) == play(peek=True, capacity=200_000) != play(seed=1, capacity=12_000)
    )


def test_the_digest_sees_a_sleeping_script(tmp_path):
    one, two = (run(start(tmp_path, wait(n) + SHOT, rand=0), 3).digest() for n in (10, 11))
    assert one != two
