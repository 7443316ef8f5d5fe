from scoring import Chain
from ships import SHIPS

import curtainfire as cf


@cf.stage(size=(1280, 720), backdrop="night", capacity=20_000)
def stars_turning(w: cf.World) -> cf.Script:
    """The ending's picture: star trails grow about the pole, as the sky begins to turn again."""
    pole, count = (940, 400), 220
    radius, angle = 14 + 620 * w.rng.random(count) ** 0.8, 360 * w.rng.random(count)
    places = cf.Formation.of(x=radius * cf.cos(angle), y=radius * cf.sin(angle))
    hues, sizes = w.rng.choice((35, 45, 200, 220), count), 0.4 + w.rng.random(count) ** 3
    stars = w.fire(
        places, pole, 0, orbit=pole, turn=0.05, edge="keep", life=1_000_000,
        look="pellet", size=sizes, color=cf.hue(hues),
    )  # fmt: skip
    while True:
        yield 6
        w.fire(
            0, stars, 0, life=480, look="dot", size=sizes, color=cf.hue(hues), alpha=0.3, glow=True
        )


GAME = cf.Game(
    "Curtainfire",
    subtitle="The sky is full",
    stages=[cf.load(name) for name in ("marsh", "abyss", "orrery")],
    extras=[cf.load("extra")],
    ships=SHIPS,
    scoring=Chain,
    showcase=["jelly-bloom", "paper-lanterns", "zodiac", "moth-to-flame", "sardine-run"],
    ending=cf.Ending(
        """
        The last wheel of the Orrery slows, and stops. For a moment the stars hang where they are.
        Then they go on turning by themselves, as they always could.

        Far below, the Siren sleeps, and the moths have left the lanterns alone.
        The east grows pale. A paper bird, a little scorched, flies home through an empty sky.
        """,
        title="The sky is clear",
        picture=stars_turning,
    ),
)
