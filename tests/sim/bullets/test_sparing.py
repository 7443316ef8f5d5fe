"""A bullet fired from outside the field is spared only until it has come in."""

from support import run, world


def test_a_large_bullet_that_has_crossed_the_field_goes_once_it_cannot_be_seen():
    w = world()
    bullet = w.fire(0, (-400, 200), 4, radius=80)
    run(w, (400 + 384 + 80) // 4)
    assert len(bullet) == 1
    run(w, 1)
    assert len(bullet) == 0


def test_a_bullet_thrown_through_the_field_and_over_its_top_is_culled_at_the_side():
    w = world()
    bullet = w.fire(60, (-100, 200), 14, gravity=0.1)
    run(w, 70)
    assert bullet.y[0] > 448 + 32
    run(w, 10)
    assert len(bullet) == 0
