import curtainfire as cf

GAME = cf.Game(
    "Curtainfire",
    subtitle="The sky is full",
    stages=[cf.load(name) for name in ("marsh", "abyss", "orrery")],
    showcase=["jelly-bloom", "paper-lanterns", "zodiac", "moth-to-flame", "sardine-run"],
    ending=cf.Ending(
        """
        The last wheel of the Orrery slows, and stops. For a moment the stars hang where they are.
        Then they go on turning by themselves, as they always could.

        Far below, the Siren sleeps, and the moths have left the lanterns alone.
        You fly home through an empty sky.
        """,
        title="The sky is clear",
        picture="cosmos",
    ),
)
