"""How hard the bundled game is for a modelled player, and whether any cheap way beats it.

It prints the mean hits for each card, and for each stage's road and the attacks between its cards.
Then it lists what breaks the rules in docs/balance.md, and exits with 1 if anything does.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise, product
from math import sqrt
from statistics import mean
from typing import get_args

from cheap_ways import cheap_captures
from person import Person

import curtainfire as cf
from curtainfire.patterns.loading import bundled_game

DIFFICULTIES = get_args(cf.Difficulty)
GRACE = 90
"""Frames after a hit in which no other is counted, as a new life would be shielded."""
STEEPEST, FLOOR = 3, 0.5
"""A step may multiply the hits by so much. Fewer hits than the floor are too few to compare."""
Row = dict[str, float]
"""Mean hits, by difficulty."""


@dataclass
class Run:
    hits: Counter[str] = field(default_factory=Counter)
    """By the part of the stage."""
    score: int = 0


def world(stage: cf.Stage, difficulty: cf.Difficulty, seed: int, **more: object) -> cf.World:
    options = {**stage.options, **more}
    w = replace(stage, options=options).world(
        difficulty=difficulty, seed=seed, invincible=True, threads=1
    )
    w.engine.chance = None  # the game draws from `w.rng` alone, and swapping generators is slow
    if stage.name == "galaxy":
        w.start(sweep_dust(w), frames=200)
    return w


def sweep_dust(w: cf.World) -> cf.Script:
    """Half of the galaxy is only a picture, which takes a third of a run's time."""
    while True:
        w.bullets.tagged("dust").cancel()
        yield


def play(stage: cf.Stage, w: cf.World, bombing: bool = False) -> Run:
    """A whole stage skips its cards, which are measured alone."""
    person, run, cards = Person(w.seed), Run(), w.engine.cards
    hits = safe_until = 0
    bonuses: list[int] = []
    w.on("capture", lambda it: bonuses.append(it.bonus))
    while not w.done:
        keys = person.controls(w)
        if cards.current and not (stage.is_card or cards.current.plain):
            cards.current.broken.set()
        w.step(replace(keys, bomb=w.frame % 2 == 0) if bombing and cards.current else keys)
        hit = w.player.hits > hits and w.frame >= safe_until
        if hit or w.frame % 60 == 0:  # a part with no hits has a row too
            run.hits[part(stage, w)] += hit
        hits, safe_until = w.player.hits, w.frame + GRACE if hit else safe_until
    run.score = w.player.score - (sum(bonuses) if hits else 0)
    return run


def part(stage: cf.Stage, w: cf.World) -> str:
    """An attack has the number of the card that follows it."""
    if stage.is_card:
        return stage.name
    if (now := w.engine.cards.current) and now.plain:
        return f"{stage.name}: attack {len(w.engine.cards.over) + 1}"
    return f"{stage.name}: road"


def measure(
    stage: cf.Stage, power: int, args: argparse.Namespace, faults: list[str]
) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    for difficulty in args.difficulty:
        make = partial(world, stage, difficulty, stock=cf.Stock(power=power))
        runs = [play(stage, make(seed)) for seed in seeds]
        for name in sorted({name for run in runs for name in run.hits}):
            rows.setdefault(name, {})[difficulty] = mean(run.hits[name] for run in runs)
        if stage.is_card and difficulty in args.cheap:
            where = f"{stage.options['ship'].name}, {stage.name}, {difficulty}"
            ways = cheap_captures(partial(make, seeds[0]), args.places)
            faults += [f"{where}: captured by {way}" for way in ways]
            bombed = play(stage, make(seeds[0]), bombing=True).score
            if bombed > (fair := mean(run.score for run in runs)):
                faults.append(f"{where}: bombing at once scores {bombed:,} against {fair:,.0f}")
    return rows


def steps(what: str, row: Row, runs: int) -> Iterator[str]:
    """Where the hits do not rise as they should."""
    for (before, fewer), (after, more) in pairwise(row.items()):
        least = max(fewer, FLOOR)
        if more > STEEPEST * least or (more < fewer and fewer > FLOOR):
            verb, times = ("jump", STEEPEST) if more > fewer else ("fall", 1)
            error = sqrt((more + times**2 * least) / runs)  # of counts of chance events
            doubt = ", which may be chance" if abs(more - times * least) < 2 * error else ""
            yield f"{what}: hits {verb} from {fewer:.1f} ({before}) to {more:.1f} ({after}){doubt}"


def show(name: str, rows: Iterable[Row]) -> None:
    cells = (" ".join(f"{hits:4.1f}" for hits in row.values()) for row in rows)
    print(f"| {name:20} |", *(f"{cell} |" for cell in cells), flush=True)


def table(args: argparse.Namespace) -> list[str]:
    """Print a column for each ship, with a figure for each difficulty. Gives the broken rules."""
    game, faults, width = bundled_game(), list[str](), 5 * len(args.difficulty) - 1
    course: dict[str, dict[str, Row]] = {ship: {} for ship in args.ship}
    print(f"| {'Hits':20} |", *(f"{ship:>{width}} |" for ship in args.ship))
    print(f"| {'-' * 20} |", *(f"{':':->{width}} |" for _ in args.ship))
    for stage in (*game.campaign, *game.extras):
        whole = not args.names or stage.name in args.names
        roads = [stage] if stage in game.campaign else []
        parts = [it for it in (*roads, *game.cards[stage.name]) if whole or it.name in args.names]
        totals: dict[str, Row] = {ship: dict.fromkeys(args.difficulty, 0) for ship in args.ship}
        for it in parts:
            power = 0 if it is game.campaign[0] else 60
            by_ship = {ship: measure(it.flown_by(ship), power, args, faults) for ship in args.ship}
            for name in by_ship[args.ship[0]]:
                show(name, (rows[name] for rows in by_ship.values()))
                for ship, rows in by_ship.items():
                    totals[ship] = {key: totals[ship][key] + rows[name][key] for key in rows[name]}
                    faults += steps(f"{ship}, {name}", rows[name], args.seeds)
                    if it.is_card and rows[name].get("lunatic", FLOOR) < FLOOR:
                        faults.append(f"{ship}, {name}: trivial on Lunatic")
        if whole:
            show(f"**{stage.name}**", totals.values())
            for ship, total in totals.items():
                faults += steps(f"{ship}, {stage.name}", total, args.seeds)
                course[ship][stage.name] = total
    for ship, difficulty in product(args.ship, args.difficulty):
        row = {name: total[difficulty] for name, total in course[ship].items()}
        faults += steps(f"{ship}, {difficulty}", row, args.seeds)
    return faults


def main() -> None:
    game = bundled_game()
    ships = [ship.name for ship in game.game.ships]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="cards, or stages with their cards (default: all)")
    add("--difficulty", nargs="+", choices=DIFFICULTIES, default=DIFFICULTIES)
    add("--ship", nargs="+", choices=ships, default=ships)
    add("--seeds", type=int, default=4, help="runs for each figure (default 4)")
    add("--first-seed", type=int, default=0)
    add(
        "--cheap", nargs="*", choices=DIFFICULTIES, default=DIFFICULTIES,
        help="where to try the cheap ways (default: everywhere; with no value, nowhere)",
    )  # fmt: skip
    add("--places", type=int, default=8, help="quiet ones, for the cheap ways (default 8)")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in game.named]:
        parser.error(f"the game has no {unknown[0]}; choose from {', '.join(game.named)}")
    if min(args.seeds, args.places) < 1:
        parser.error("--seeds and --places must be at least 1")
    faults = table(args)
    print("", *(faults or ["No rule is broken."]), sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
