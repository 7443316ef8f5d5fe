"""`w.hazards()`."""

from support import run, world


def test_a_bullet_has_a_velocity_only_once_it_has_moved():
    w = world()
    w.fire(0, (100, 300), 2)
    assert w.hazards().vx.tolist() == [0]
    assert run(w, 1).hazards().vx.tolist() == [2]


def test_enemies_alone_are_all_listed():
    w = world()
    for x in range(9):
        w.enemy((x, 300), None)
    assert w.hazards().x0.tolist() == list(range(9))


def test_within_counts_from_the_edge_of_a_hitbox():
    w = world(player_at=(100, 100))
    w.enemy((150, 100), None, radius=30)
    assert [len(w.hazards(within)) for within in (19, 21)] == [0, 1]


def test_a_warning_beam_has_its_full_width_and_its_delay():
    w = world()
    w.beam(0, (100, 300), width=20, delay=9)
    hazards = run(w, 2).hazards()
    assert (hazards.radius.tolist(), hazards.delay.tolist()) == ([7], [7])
