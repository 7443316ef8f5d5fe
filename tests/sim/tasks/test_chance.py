"""A stage repeats, however it comes by its random numbers, and leaves the host's alone."""

import random

import numpy as np
import pytest
from support import run

import curtainfire as cf

DICE = "class Dice:\n    def __init__(self):\n        self.source = random.Random(3)\n"
WAYS = {
    "random": ("import random", "random.gauss(0, 9)"),
    "a function of random": ("from random import uniform", "uniform(0, 9)"),
    "numpy": ("import numpy as np", "np.random.normal(0, 9)"),
    "a function of numpy": ("from numpy.random import rand", "rand()"),
    "a new generator": ("import numpy as np", "np.random.default_rng().random()"),
    "its parts": ("from numpy.random import PCG64, Generator", "Generator(PCG64()).random()"),
    "a new Random": ("from random import Random", "Random().random()"),
    "seeded by the clock": ("import random", "random.seed() or random.random()"),
    "drawn on loading": ("import random\nA = random.random()", "A + w.frame"),
    "a generator of the file": ("from numpy import random\nG = random.default_rng()", "G.normal()"),
    "a seeded one": ("import numpy as np\nG = np.random.default_rng(5)", "G.random()"),
    "an old one": ("import numpy as np\nG = np.random.RandomState()", "G.normal()"),
    "a Random of the file": ("import random\nG = random.Random()", "G.gauss(0, 1)"),
    "only its method": ("import random\nroll = random.Random(1).random", "roll()"),
    "one in an object": (f"import random\n{DICE}D = Dice()", "D.source.random()"),
    "a neighbour": ("from dice import roll", "roll()"),
}


def stage(folder, top, draw):
    (folder / "dice.py").write_text("def roll():\n    import random\n    return random.random()\n")
    (folder / "lucky.py").write_text(
        f"{top}\nimport curtainfire as cf\n@cf.stage(capacity=64)\ndef lucky(w):\n"
        f"    while True:\n        w.fire({draw}, (99, 300), 1)\n        yield\n"
    )
    return cf.load(folder / "lucky.py")


@pytest.mark.parametrize("way", WAYS)
def test_a_stage_repeats_in_each_world_and_after_a_reload(tmp_path, way):
    loaded = stage(tmp_path, *WAYS[way])
    worlds = [loaded.world(), loaded.world(), stage(tmp_path, *WAYS[way]).world()]
    for _ in range(4):
        for w in worlds:
            w.step()
            random.random(), np.random.normal()
    worlds.append(run(loaded.world(), 4))
    assert len({w.digest() for w in worlds}) == 1
    assert len(set(worlds[0].bullets.angle)) == 4


@pytest.mark.parametrize("way", ["random", "numpy", "a new generator", "a new Random"])
def test_the_seed_chooses_the_numbers(tmp_path, way):
    loaded = stage(tmp_path, *WAYS[way])
    assert len({run(loaded.world(seed=seed), 1).bullets.angle[0] for seed in range(3)}) == 3


def test_the_hosts_generators_are_left_alone(tmp_path):
    def draws(between):
        random.seed(1), np.random.seed(1)
        random.gauss(0, 1), np.random.normal()  # each keeps a second number in hand
        between()
        return random.gauss(0, 1), np.random.normal(), random.random(), np.random.rand()

    top = "import random\nimport numpy as np\nrandom.seed(4)\nnp.random.seed(4)"
    both = "np.random.normal() + random.random()"
    assert draws(lambda: run(stage(tmp_path, top, both).world(), 3)) == draws(lambda: None)
    for unseeded in (random.Random, np.random.default_rng):
        after = [run(stage(tmp_path, top, both).world(), 1) and unseeded() for _ in range(2)]
        assert after[0].random() != after[1].random()


def test_a_stage_that_draws_only_from_its_world_swaps_no_generator(tmp_path):
    (file := tmp_path / "own.py").write_text(
        "import numpy as np\nimport curtainfire as cf\n"
        "@cf.stage\ndef own(w):\n    w.fire(np.ones(3), (9, 9), w.rng.random(3))\n"
    )
    assert cf.load(str(file)).world().engine.chance is None
