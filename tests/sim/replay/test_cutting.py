"""A recording that is cut is the recording of the shorter run."""

import pytest
from support import world

import curtainfire as cf
from curtainfire.sim.replay.recording import DIGEST_EVERY, Recording


def recorded(frames):
    w, recording = world(), Recording()
    for frame in range(frames):
        recording.record(w, cf.Controls(dx=frame % 3 - 1))
    return recording


@pytest.mark.parametrize("frames", [0, DIGEST_EVERY - 1, DIGEST_EVERY, DIGEST_EVERY + 1])
def test_a_cut_keeps_all_that_was_known_up_to_its_frame_and_no_more(frames):
    recording = recorded(2 * DIGEST_EVERY)
    recording.cut(frames)
    assert recording == recorded(frames)
