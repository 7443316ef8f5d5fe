"""The title page, and the pages that choose what to play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from curtainfire.patterns.game import CAMPAIGN
from curtainfire.patterns.loading import bundled, load
from curtainfire.render.art import theme
from curtainfire.render.window.pen import Pen
from curtainfire.sim.actors.player import MAX_POWER, Stock
from curtainfire.sim.world import DIFFICULTIES, Difficulty

from .app import App
from .logo import draw_logo
from .menu import Item, Menu
from .menu_screens import MENU_AREA, Page
from .replays_page import ReplaysPage
from .run import CAMPAIGN_BOARD, RunPlan
from .run_screen import RunScreen
from .scores_page import ScoresPage
from .settings_pages import settings_page
from .showcase import Showcase

CONTINUES = 3
GALLERY_HEADINGS = {"gallery": "Patterns", "demos": "Demos", "barrages": "BulletML"}
DIFFICULTY_NOTES = {
    "easy": (theme.MINT, "Wide lanes and slow bullets, for a first flight."),
    "normal": (theme.SKY, "The game as it was drawn. Watch the shapes, not the bullets."),
    "hard": (theme.GOLD, "Denser and faster, for those who have cleared Normal."),
    "lunatic": (theme.ROSE, "There is a way through. That is all that can be said for it."),
}


class TitlePage(Page):
    def __init__(self, app: App) -> None:
        showcase = Showcase(app)

        def opens(page: Callable[[App, Showcase], Page]) -> Callable[[], None]:
            return lambda: app.window.push(page(app, showcase))

        items = [
            Item("Start", opens(campaign_page), note="Every stage in turn, with three continues."),
            Item("Practice", opens(practice_page), note="Any stage or spell card, at full power."),
            Item("Gallery", opens(gallery_page), note="Patterns to watch, and to try."),
            Item("Replays", opens(ReplaysPage), note="Every run that you play is kept."),
            Item("High scores", opens(ScoresPage)),
            Item("Options", opens(settings_page), note="Sound, picture, keys and gamepad."),
            Item("Quit", app.window.pop),
        ]
        super().__init__(app, showcase, "", items)
        self.menu = Menu(items, MENU_AREA._replace(width=300, height=305, bottom=125), 24)

    def back(self) -> None:
        self.menu.point(len(self.menu.items) - 1)

    def decorate(self, pen: Pen, time: float) -> None:
        draw_logo(pen, time)


def campaign_page(app: App, showcase: Showcase) -> Page:
    stages = tuple(CAMPAIGN)
    plan = RunPlan(CAMPAIGN_BOARD, "Campaign", stages, stock=Stock(continues=CONTINUES))
    return difficulty_page(app, showcase, plan)


def difficulty_page(app: App, showcase: Showcase, plan: RunPlan, shown: str = "") -> Page:
    def start(difficulty: Difficulty) -> None:
        app.change(difficulty=difficulty)
        app.window.replace(RunScreen(app, replace(plan, difficulty=difficulty)))

    def item(difficulty: Difficulty) -> Item:
        color, note = DIFFICULTY_NOTES[difficulty]
        best = "".join(f"{s.points:,}" for s in app.scores.table(plan.board, difficulty)[:1])
        label, choose = difficulty.capitalize(), partial(start, difficulty)
        return Item(label, choose, lambda: best, note=note, stage=shown, color=color)

    page = Page(app, showcase, "Difficulty", [*map(item, DIFFICULTIES)], 42)
    page.menu.point(DIFFICULTIES.index(app.settings.difficulty))
    return page


def practice_page(app: App, showcase: Showcase) -> Page:
    items, stock = [], Stock(power=MAX_POWER)
    for number, (stage, cards) in enumerate(CAMPAIGN.items(), 1):
        whole = _stage_item(app, showcase, stage, stock)
        items += [Item(f"Stage {number} · {whole.label}"), replace(whole, label="The whole stage")]
        items += [_stage_item(app, showcase, card, stock) for card in cards]
    return Page(app, showcase, "Practice", items, 19)


def gallery_page(app: App, showcase: Showcase) -> Page:
    items = []
    for group, heading in GALLERY_HEADINGS.items():
        names = [name for name, path in bundled().items() if path.parent.name == group]
        items += [Item(heading), *(_stage_item(app, showcase, name) for name in names)]
    return Page(app, showcase, "Gallery", items, 19)


def _stage_item(app: App, showcase: Showcase, name: str, stock: Stock | None = None) -> Item:
    stage = load(name)
    plan = RunPlan(name, stage.title, (name,), stock=stock)

    def choose() -> None:
        app.window.push(difficulty_page(app, showcase, plan, name))

    return Item(stage.title, choose, note=stage.about, stage=name)
