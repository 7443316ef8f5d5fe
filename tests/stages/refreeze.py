"""Record frozen.replay again: `python tests/stages/refreeze.py`.

Do so only when the rules change on purpose, and raise RULES_VERSION in the same commit.
"""

from dataclasses import replace
from pathlib import Path

import curtainfire as cf
from curtainfire.sim.pilot.bot import Bot
from curtainfire.sim.replay.file import Recorder

stage = Path(__file__).with_name("frozen.py")
stock = cf.Stock(lives=1, power=10, continues=3)
recorder, bot = Recorder(cf.load(stage), seed=7, difficulty="hard", stock=stock), Bot()
w = recorder.world
while w.frame < 1200:
    # Mostly the bot, but with a bomb, a fatal charge at the boss, and a continue.
    controls = cf.Controls(dy=1) if 560 < w.frame < 660 else bot.controls(w)
    recorder.step(replace(controls, bomb=w.frame == 330, revive=w.frame % 30 == 0))
assert w.player.misses and w.player.bombs_used and len(w.engine.cards.over) == 2
recorder.replay().save(stage.with_suffix(".replay"))
