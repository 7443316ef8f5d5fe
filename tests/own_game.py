"""A small game in a folder, as an author would write it."""

GAME = """
import curtainfire as cf
from cards import wheel

class Double(cf.Scoring):
    def defeat(self, it):
        return 2222

@cf.card("Rain Sign", hp=None, seconds=1)
def rain(w, boss):
    w.fire(90, boss, 2)

@cf.card("Unused Sign", hp=None, seconds=1)
def unused(w, boss):
    w.fire(90, boss, 2)

def fight(w, cards):
    boss = w.enemy((50, 300), None)
    for card in cards:
        yield from card(w, boss)
    boss.kill()

@cf.stage(title="博麗神社", size=(500, 400), backdrop="marsh")
def shrine(w):
    yield from fight(w, [rain])

@cf.stage(size=(500, 400))
def lake(w):
    yield from fight(w, LAKE_CARDS)

@cf.stage
def attic(w):
    w.fire(90, (20, 400), 9)

LAKE_CARDS = [wheel, rain]
GAME = cf.Game(
    "Shrine Night", stages=[shrine, lake], extras=[attic], scoring=Double,
    ships=[cf.Ship("Miko", speed=3), cf.Ship("Witch", speed=7)], stock=cf.Stock(lives=5),
    ending=cf.Ending("Dawn comes.\\n\\n" + "Far away. " * 90, title="Morning"),
)
"""
CARDS = """
import curtainfire as cf

@cf.card("Wheel Sign", hp=None, seconds=1)
def wheel(w, boss):
    w.fire(90, boss, 2)
"""


def write_game(folder):
    folder.mkdir(exist_ok=True)
    (folder / "cards.py").write_text(CARDS, encoding="utf-8")
    (folder / "game.py").write_text(GAME, encoding="utf-8")
    return str(folder / "game.py")
