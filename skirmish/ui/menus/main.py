"""The first screen."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from pygame import Rect, transform

from skirmish.campaign.saving import RUN_FILE
from skirmish.draw import palette, props, text
from skirmish.errors import SkirmishError
from skirmish.files import catalogue, packs, saves
from skirmish.files.catalogue import FIRST_BATTLE
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.release import VERSION
from skirmish.resources import data_dir
from skirmish.ui.canvas import HEADING, SMALL, Callback, Canvas, ControlId
from skirmish.ui.layout import centred, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.library import LibraryScreen
from skirmish.ui.menus.briefing import outline
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.menus.last_played import Unfinished, last_played
from skirmish.ui.menus.quick import QuickBattleScreen
from skirmish.ui.menus.scenarios import ScenariosScreen, battle_names, built_in, lesson_names
from skirmish.ui.navigator import ScenarioSource, Waiting
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.widgets import GAP, ButtonLook, button, panel, table

_WIDEST, _TALLEST = 1500, 900
_COLUMN, _ENTRY = 290, 42
_PROPS_HEIGHT = 110


class MainMenu(Screen):
    """The way to everything, beside a first battle that is one click away."""

    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._picture: ScenarioPicture | None = None
        self._lessons = lesson_names()
        self._unfinished: Unfinished | None = None
        self._battles: Waiting | None = None
        self._asked = False

    @property
    def _waiting(self) -> int:
        return self._battles.waiting if self._battles else 0

    def update(self, seconds: float) -> bool:
        """Servers are asked from here, since the menu is also `shown` on the way to a battle."""
        if not self._asked:
            self._asked = True
            with suppress(SkirmishError):  # Play a friend says what is wrong with its list
                self._battles = self.app.navigator.roll_call()
        return self._battles is not None and self._battles.update(seconds)

    def shown(self) -> None:
        self._battles, self._asked = None, False
        self._unfinished = last_played(self.app.navigator)
        if self.controls.focus in (None, "continue", "fight"):
            self.controls.focus = "continue" if self._unfinished else "fight"

    def back(self) -> None:
        self.app.confirm("Leave the table", "Close Skirmish?", "Quit", self.app.quit)

    def draw(self, canvas: Canvas) -> None:
        table(canvas)
        area = centred(inset(canvas.rect, canvas.px(28)), canvas.px(_WIDEST), canvas.px(_TALLEST))
        column = take_left(area, canvas.px(_COLUMN), canvas.px(28))
        self._draw_title(canvas, column)
        version = take_bottom(column, canvas.px(18))
        text.write(canvas.surface, f"Release {VERSION}", version, canvas.style(12, palette.MUTED))
        if last := self._unfinished:
            button(
                canvas,
                take_top(column, canvas.px(54), canvas.px(GAP)),
                "Continue",
                last.resume,
                id="continue",
                look="primary",
                detail=last.caption,
                size=17,
                may_cut=True,
            )
        self._draw_entries(canvas, column)
        _scatter_props(canvas, column)
        self._draw_first_battle(canvas, panel(canvas, area))

    def _draw_entries(self, canvas: Canvas, column: Rect) -> None:
        """In a short window they are lower, and closer together."""
        entries = list(self._entries())
        step = min(column.height // len(entries), canvas.px(_ENTRY + GAP))
        gap = step * GAP // (_ENTRY + GAP)
        for id, label, action in entries:
            look: ButtonLook = "chosen" if id == "friends" and self._waiting else "plain"
            row = take_top(column, step - gap, gap)
            button(canvas, row, label, action, id=id, look=look, size=17)

    def _draw_title(self, canvas: Canvas, column: Rect) -> None:
        style = canvas.style(60, palette.BRIGHT_BRASS, bold=True)
        box = take_top(column, canvas.px(62))
        shadow = text.render("Skirmish", style._replace(colour=palette.SHADOW))
        canvas.surface.blit(shadow, shadow.get_rect(center=box.move(0, canvas.px(3)).center))
        text.write(canvas.surface, "Skirmish", box, style, "centre")
        motto = take_top(column, canvas.px(22), canvas.px(18))
        style = canvas.style(colour=palette.DARK_PARCHMENT, italic=True)
        text.write(canvas.surface, "Miniatures, cards and dice", motto, style, "centre")

    def _draw_first_battle(self, canvas: Canvas, room: Rect) -> None:
        self._picture = self._picture or ScenarioPicture(built_in(FIRST_BATTLE))
        scenario = self._picture.scenario
        bar = take_bottom(room, canvas.px(52), canvas.px(12))
        story, lettering = scenario.briefing.partition("\n")[0], canvas.style(14)
        under = take_bottom(room, text.height(story, room.width, lettering), canvas.px(12))
        self._picture.draw(canvas, room)
        text.paragraph(canvas.surface, story, under, lettering)
        fight = take_right(bar, canvas.px(180), canvas.px(GAP))
        style = canvas.style(HEADING + 2, palette.BRIGHT_BRASS, bold=True)
        text.write(canvas.surface, scenario.title, take_top(bar, canvas.px(30)), style)
        line = f"A good first battle · {outline(scenario)}"
        text.write(canvas.surface, line, bar, canvas.style(SMALL + 1, palette.MUTED))
        start = partial(
            self.app.navigator.start_battle,
            scenario,
            None,
            ScenarioSource(catalogue.scenarios()[FIRST_BATTLE]),
        )
        button(
            canvas,
            fight,
            "Fight",
            start,
            id="fight",
            look="plain" if self._unfinished else "primary",
            size=19,
        )

    @cached_property
    def _quick_battle(self) -> QuickBattleScreen:
        """Kept, so that its map and warbands are still there after a battle."""
        return QuickBattleScreen(self.app)

    def _entries(self) -> Iterator[tuple[ControlId, str, Callback]]:
        app = self.app
        if lessons := self._lessons:
            yield "lessons", "Lessons", lambda: self._list("Lessons", lessons)
        yield "campaigns", "Campaigns", app.navigator.open_campaigns
        yield "scenarios", "Scenarios", lambda: self._list("Scenarios", battle_names())
        yield "quick battle", "Quick battle", lambda: app.push(self._quick_battle)
        waiting = f" · {self._waiting} waiting" * bool(self._waiting)
        yield "friends", f"Play a friend{waiting}", app.navigator.open_friends
        yield "open", "Open a map or save", self._browse
        yield "library", "Saves and replays", lambda: app.push(LibraryScreen(app))
        yield "rules", "Rules", app.navigator.open_rules
        yield "settings", "Settings", app.navigator.open_settings
        yield "quit", "Quit", app.quit

    def _list(self, title: str, names: list[str]) -> None:
        self.app.push(ScenariosScreen(self.app, title, names))

    def _browse(self) -> None:
        places = {
            "Here": Path(),
            "My saves": saves.save_folder(),
            "Built-in maps": data_dir("maps"),
        }
        suffixes = (".toml", *MAP_SUFFIXES, packs.SUFFIX, saves.SUFFIX, Path(RUN_FILE).suffix)
        title = "Open a scenario, campaign, pack, map or save"
        self.app.push(FileChooser(self.app, title, suffixes, self.app.navigator.open_file, places))


def _scatter_props(canvas: Canvas, room: Rect) -> None:
    """A hand of cards and three dice, if the buttons have left room for them."""
    if room.height < canvas.px(_PROPS_HEIGHT):
        return
    card, die = canvas.px(88), canvas.px(38)
    # Each with its turn in degrees, and its place from the middle.
    for picture, turn, across, down in (
        (props.card_back(card), 17, -98, 5),
        (props.card(4, "hearts", card), 3, -68, -2),
        (props.card(9, "spades", card), -13, -34, 2),
        (props.die(6, 2, die), 20, 44, 20),
        (props.die(6, 6, die), -12, 76, -18),
        (props.die(6, 3, die), 33, 106, 24),
    ):
        turned = transform.rotozoom(picture, turn, 1)
        place = turned.get_rect(center=room.center).move(across * canvas.scale, down * canvas.scale)
        canvas.surface.blit(turned, place)
