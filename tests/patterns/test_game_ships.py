"""The bundled game's ships and scoring."""

import pytest
from support import run

import curtainfire as cf
from curtainfire.patterns.loading import bundled_game

GAME = bundled_game()
SHIPS = {ship.name: ship for ship in GAME.game.ships}
FIELDS = (960, 720), (1440, 1080)
FOCUSED_FIRE, BOMB = cf.Controls(shoot=True, focus=True), cf.Controls(bomb=True)
each_ship = pytest.mark.parametrize("ship", SHIPS)


def world(ship="Crane", size=FIELDS[0]):
    rules = GAME.game.rules | {"ship": SHIPS[ship]}
    w = cf.World(size=size, stock=cf.Stock(power=60), capacity=4096, **rules)
    w.start(frames for frames in [10_000])  # or the stage would be cleared, which pays
    return w


def damage(ship, *places, controls=FOCUSED_FIRE, size=FIELDS[0]):
    """In a frame, to a boss at each place, which is given in shares of the field."""
    w = world(ship, size)
    bosses = [w.enemy((x * w.width, y * w.height), 10_000, look="empress") for x, y in places]
    run(w, 80, controls)
    before = [boss.hp for boss in bosses]
    run(w, 120, controls)
    return [(hp - boss.hp) / 120 for hp, boss in zip(before, bosses, strict=True)]


def test_every_stage_and_card_has_the_ships_and_the_scoring():
    for stage in (*GAME.named.values(), cf.load("marsh"), cf.load("zodiac")):
        assert [ship.name for ship in stage.ships] == ["Crane", "Kingfisher", "Owl"]
        assert stage.options["scoring"].__name__ == "Chain"


@each_ship
def test_a_ship_is_as_quick_on_every_field_and_stays_on_it(ship):
    small, large = (run(world(ship, size), 30, cf.Controls(dx=1)) for size in FIELDS)
    assert small.player.x / small.width == pytest.approx(large.player.x / large.width)
    assert min(run(small, 300, cf.Controls(dx=-1, dy=-1)).player.position) > 21


@each_ship
@pytest.mark.parametrize("size", FIELDS)
def test_every_ship_breaks_a_card_in_about_the_same_time(ship, size):
    assert 1.65 < damage(ship, (0.5, 0.75), size=size)[0] < 2.5


def test_only_the_kingfisher_pierces_and_only_the_owl_homes():
    assert [s for s in SHIPS if damage(s, (0.5, 0.5), (0.5, 0.8))[1] > 1] == ["Kingfisher"]
    assert [s for s in SHIPS if damage(s, (0.1, 0.75))[0]] == ["Owl"]


def test_the_focused_owl_seeks_the_strongest_enemy():
    w = world("Owl")
    near, strong = w.enemy((760, 200), 500), w.enemy((200, 540), 1000)
    run(w, 120, FOCUSED_FIRE)
    assert near.hp == 500 and strong.hp < 950


def test_the_crane_hits_both_sides_at_once():
    assert all(damage("Crane", (0.3, 0.75), (0.7, 0.75), controls=cf.Controls(shoot=True)))


@each_ship
@pytest.mark.parametrize("size", FIELDS)
def test_a_bomb_clears_and_hurts_pays_nothing_and_leaves_no_light_unshielded(ship, size):
    w = world(ship, size)
    boss = w.enemy((w.width / 2, 0.75 * w.height), 1000)
    w.fire(cf.fan(40, 160, 90).offset(120), w.player, 0)
    w.step(BOMB)
    while w.player.shield:
        w.step()
    assert (len(w.bullets), len(w.shots), w.player.score) == (0, 0, 0)
    assert 200 < 1000 - boss.hp < 400
    assert 120 < w.frame < 200


@each_ship
def test_a_replay_with_shots_and_a_bomb_verifies(ship):
    recorder = cf.Recorder(cf.load("foxfire").flown_by(ship))
    for frame in range(260):
        recorder.step(cf.Controls(dx=frame // 20 % 3 - 1, shoot=True, bomb=frame == 100))
    timeline = cf.open_replay(recorder.replay())
    assert (timeline.verify(), timeline.world.ship.name) == (None, ship)


def grazing(w, frames):
    for _ in range(frames):
        w.fire(cf.ring(200).offset(15), w.player, 0, look="dot", life=2)
        w.step()
    return w


def test_a_shape_of_200_dots_is_one_graze():
    w = grazing(world(), 8)
    assert (w.player.grazes, w.panel["Chain"], w.player.score) == (1, 1, 500)


def test_a_shielded_graze_does_not_count():
    w = world()
    w.player.shield = 60
    assert (grazing(w, 20).player.grazes, w.player.score) == (0, 0)


def test_the_chain_raises_what_an_item_pays():
    w = grazing(world(), 80)
    before = w.player.score
    w.drop(w.player, {"point": 1})
    assert run(w, 2).player.score - before == w.panel["Point item"] == 5_500


def test_an_item_that_a_bomb_draws_in_pays_little():
    w = world()
    w.drop((100, 400), {"point": 3})
    assert run(w, 80, BOMB).player.score == 3_000


def test_a_bomb_halves_the_chain_and_a_miss_ends_it():
    w = run(grazing(world(), 80), 200, BOMB)
    assert w.panel["Chain"] == 5
    w.fire(0, w.player, 0)
    assert run(w, 12).panel["Chain"] == 0


@pytest.mark.parametrize(("hp", "points"), [(None, 1_000 + 100 * 20), (50, 0)])
def test_a_survival_card_pays_in_full_and_a_time_out_nothing(hp, points):
    def attack():
        w.fire(cf.ring(400), boss, 0)
        yield

    w = world()
    boss = w.enemy((480, 540), None)
    w.start(w.card(boss, attack(), name="Test", hp=hp, seconds=1, bonus=1_000))
    assert run(w, 70).player.score == points


def test_a_clear_pays_for_the_lives_and_bombs_that_are_left():
    w = world()
    w.player.bombs = 1
    w.finish()
    assert w.player.score == w.panel["Clear bonus"] == 320_000
