import curtainfire as cf

CARDS = [
    cf.load(name)
    for name in ("murmuration", "singing-sand", "floating-ink", "heliotrope", "galaxy")
]


@cf.stage(title="The Living Sky", size=(1440, 1080), backdrop="cosmos", capacity=1_100_000)
def extra(w: cf.World) -> cf.Script:
    """Extra: with the Orrery stopped, the sky has begun to move by itself."""
    w.music("swarm")
    boss = w.enemy(
        (720, 1180), None, clears=True, look="peacock", name="Myriad", cards=len(CARDS),
        drops={"point": 60},
    )  # fmt: skip
    yield 90
    yield boss.move_to((720, 800), 120, via=(1100, 700))
    yield from w.say("You stopped the clock that kept us all in rows.", boss)
    yield from w.say("Now every spark goes where it likes. And they all like you.", boss)
    for card in CARDS[:-1]:
        yield from card(w, boss)
    yield from w.say("Have you been counting us? Then count these.", boss)
    yield from CARDS[-1](w, boss)
    boss.kill()
    yield 300
