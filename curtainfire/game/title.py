"""The title page, and the pages that choose what to play."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from curtainfire.patterns.loading import bundled, load
from curtainfire.render.art import theme
from curtainfire.render.window.pen import Pen
from curtainfire.sim.actors.player import MAX_POWER
from curtainfire.sim.rules.ship import Ship
from curtainfire.sim.stage import Stage
from curtainfire.sim.world import DIFFICULTIES, Difficulty

from .app import App
from .logo import draw_logo
from .menu import Item, Menu
from .menu_screens import MENU_AREA, Page
from .replays_page import ReplaysPage
from .run import RunPlan
from .run_screen import RunScreen
from .scores_page import ScoresPage
from .settings_pages import settings_page
from .showcase import Showcase

UNDER_LOGO = MENU_AREA._replace(width=300, height=310, bottom=130)
GALLERY_HEADINGS = {"gallery": "Patterns", "demos": "Demos", "barrages": "BulletML"}
DIFFICULTY_NOTES = {
    "easy": (theme.MINT, "Wide lanes and slow bullets, for a first flight."),
    "normal": (theme.SKY, "The game as it was meant to be played."),
    "hard": (theme.GOLD, "Denser and faster, for those who have cleared Normal."),
    "lunatic": (theme.ROSE, "There is a way through. That is all that can be said for it."),
}


class TitlePage(Page):
    def __init__(self, app: App) -> None:
        showcase = Showcase(app)

        def page(label: str, make: Callable[[App, Showcase], Page], note: str = "") -> Item:
            return Item(label, lambda: app.window.push(make(app, showcase)), note=note)

        extras, continues = app.contents.extras, app.contents.game.stock.continues
        start = f", with {continues} continue{'s' * (continues > 1)}" if continues else ""
        items = [page("Start", campaign_page, f"Every stage in turn{start}.")]
        if len(extras) == 1:
            items.append(replace(_stage_item(app, showcase, extras[0]), label="Extra", stage=""))
        elif extras:
            items.append(page("Extra", extras_page, "Stages beside the campaign."))
        items.append(page("Practice", practice_page, "Any stage or spell card, at full power."))
        if not app.own_game:
            items.append(page("Gallery", gallery_page, "Patterns to watch, and to try."))
        items += [
            page("Replays", ReplaysPage, "Every run that you play is kept."),
            page("High scores", ScoresPage),
            page("Options", settings_page, "Sound, picture, keys and gamepad."),
            Item("Quit", app.window.pop),
        ]
        super().__init__(app, showcase, "", items)
        self.menu = Menu(items, UNDER_LOGO, 24 if len(items) < 8 else 21)

    def back(self) -> None:
        self.menu.point(len(self.menu.items) - 1)

    def decorate(self, pen: Pen, time: float) -> None:
        game = self.app.contents.game
        draw_logo(pen, game.title, game.subtitle, time)


def campaign_page(app: App, showcase: Showcase) -> Page:
    return difficulty_page(app, showcase, RunPlan.campaign(app.contents), app.contents.game.ships)


def difficulty_page(
    app: App, showcase: Showcase, plan: RunPlan, ships: Sequence[Ship], shown: str = ""
) -> Page:
    def start(difficulty: Difficulty) -> None:
        app.change(difficulty=difficulty)
        chosen = replace(plan, difficulty=difficulty)
        if len(ships) > 1:
            app.window.push(ship_page(app, showcase, chosen, ships))
        else:
            app.window.replace(RunScreen(app, chosen))

    def item(difficulty: Difficulty) -> Item:
        color, note = DIFFICULTY_NOTES[difficulty]
        best = "".join(f"{s.points:,}" for s in app.scores.table(plan.board, difficulty)[:1])
        label, choose = difficulty.capitalize(), partial(start, difficulty)
        return Item(label, choose, lambda: best, note=note, stage=shown, color=color)

    page = Page(app, showcase, "Difficulty", [*map(item, DIFFICULTIES)], 42)
    page.menu.point(DIFFICULTIES.index(app.settings.difficulty))
    return page


def ship_page(app: App, showcase: Showcase, plan: RunPlan, ships: Sequence[Ship]) -> Page:
    """It follows the difficulty's page, and leaves with it."""

    def start(name: str) -> None:
        app.ship = name
        app.window.pop()
        app.window.replace(RunScreen(app, replace(plan, ship=name)))

    first = app.contents.named.get(plan.board, app.contents.showcase[0]).source
    items = [
        Item(ship.name, partial(start, ship.name), note=ship.about, stage=first, ship=ship.name)
        for ship in ships
    ]
    page = Page(app, showcase, "Ship", items, 36)
    page.menu.point(next((at for at, ship in enumerate(ships) if ship.name == app.ship), 0))
    return page


def extras_page(app: App, showcase: Showcase) -> Page:
    items = [_stage_item(app, showcase, stage) for stage in app.contents.extras]
    return Page(app, showcase, "Extra", items)


def practice_page(app: App, showcase: Showcase) -> Page:
    contents, item = app.contents, partial(_stage_item, app, showcase)
    headings = {stage.name: f"Stage {n}" for n, stage in enumerate(contents.campaign, 1)}
    items = []
    for name, cards in contents.cards.items():
        if stage := contents.named.get(name):
            items.append(Item(f"{headings.get(name, 'Extra')} · {stage.title}"))
            items.append(replace(item(stage), label="The whole stage"))
        elif cards:
            items.append(Item("Other cards"))
        items += map(item, cards)
    return Page(app, showcase, "Practice", items, 19)


def gallery_page(app: App, showcase: Showcase) -> Page:
    items = []
    for group, heading in GALLERY_HEADINGS.items():
        names = [name for name, path in bundled().items() if path.parent.name == group]
        items += [Item(heading), *(_stage_item(app, showcase, load(name)) for name in names)]
    return Page(app, showcase, "Gallery", items, 19)


def _stage_item(app: App, showcase: Showcase, stage: Stage) -> Item:
    """A stage by itself. One of a game's is played at full power."""
    stock = replace(stage.options["stock"], power=MAX_POWER) if stage.game else None
    plan = RunPlan.of(stage, stock)

    def choose() -> None:
        app.window.push(difficulty_page(app, showcase, plan, stage.ships, stage.source))

    return Item(stage.title, choose, note=stage.about, stage=stage.source)
