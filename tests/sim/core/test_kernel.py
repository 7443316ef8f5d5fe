"""The three ways to compile a function. tests/test_architecture.py checks the cache."""

from curtainfire.sim.core.kernel import apart, direct, inlined, kernel


@inlined
def doubled(x):
    return 2 * x


@apart
def squared(x):
    return x * x


def test_a_part_gives_the_same_in_a_kernel_and_in_python():
    @kernel
    def both(x):
        return doubled(x) + squared(x)

    assert both(1.5) == doubled(1.5) + squared(x=1.5) == 5.25


def test_a_direct_kernel_takes_fractions_after_a_first_whole_number():
    @direct
    def scaled(x: float, times: int) -> float:
        return x * times

    assert [scaled(1, 2), scaled(1.25, 2), scaled(3, 2)] == [2, 2.5, 6]
