import pytest

from curtainfire.render.pacing import Pacer


@pytest.mark.parametrize("rate", [20, 30, 59.94, 60, 75, 144, 240])
def test_any_screen_gets_sixty_steps_a_second(rate):
    pacer, pictures = Pacer(), round(10 * rate)
    steps = sum(pacer.advance(1 / rate) for _ in range(pictures))
    assert steps + pacer.fraction == pytest.approx(60 * pictures / rate)
    assert pacer.fps == pytest.approx(rate, rel=0.01)


def test_a_stall_is_not_caught_up_with():
    pacer = Pacer()
    assert [pacer.advance(seconds) for seconds in (0.02, 5, 0.017, 0.017)] == [1, 1, 1, 1]
