"""Setting up a battle for friends: the scenario, the seats, warbands, clocks and the server."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.palette import side_styles
from skirmish.files import catalogue, packs
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.files.scenario import load_scenario
from skirmish.files.warbands import BUDGETS
from skirmish.model.players import BOTS
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.online.invitations import Link, read_address
from skirmish.online.messages import Clock
from skirmish.online.terms import clock_terms
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.layout import columns, take_bottom, take_right, take_top
from skirmish.ui.menus.briefing import outline
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.menus.scenarios import battle_names
from skirmish.ui.online import fields
from skirmish.ui.online.notebook import note, read_notes
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.seats import side_name
from skirmish.ui.typing_line import TypingLine
from skirmish.ui.widgets import GAP, ROW, button, heading, page, panel, prose

ME, FRIEND = "me", "friend"
_SITTERS = {ME: "Me", FRIEND: "A friend", **BOTS}
_MINUTE, _DAY = 60, 86_400
_CLOCKS = (
    None,
    Clock(5 * _MINUTE, 30),
    Clock(15 * _MINUTE, _MINUTE),
    Clock(45 * _MINUTE, _MINUTE),
    Clock(7 * _DAY, _DAY),
)
_WHERE = {True: "This computer", False: "Another server"}
_HERE = "It runs while Skirmish is open here, and goes on from where it was when you come back."
_ELSEWHERE = "Paste the address that “skirmish serve” printed there. No port is opened here."
_CLOCK_TIP = (
    "Each person's time for the whole battle, and what each new round adds. When it runs out, "
    "the other side may wait, seat a bot or claim the win."
)
_BUDGET_TIP = "With a budget, each person may bring a warband in place of their side's figures."


class HostPlan(NamedTuple):
    scenario: Scenario
    sitters: dict[str, str]
    """By side: `ME`, `FRIEND` or a bot's name."""
    budget: int | None
    clock: Clock | None
    address: Link | None
    """None for the server in this window."""

    @property
    def players(self) -> list[str]:
        return [each if each in BOTS else HUMAN for each in self.sitters.values()]


class HostScreen(Screen):
    def __init__(self, app: ScreenHost, start: Callable[[HostPlan], object]) -> None:
        super().__init__(app)
        self._start, self._scroll = start, Scroll()
        paths, titles = catalogue.scenarios(), catalogue.titles()
        self._titles = {paths[name]: titles[name] for name in battle_names()}
        self._budget: int | None = None
        self._clock: Clock | None = None
        self._here = True
        self._name = fields.name_line()
        self._address = TypingLine(read_notes().server, fields.LONGEST_PASTE)
        self._choose(next(iter(self._titles)))
        self.controls.focus = "start"

    def draw(self, canvas: Canvas) -> None:
        left, right = columns(page(canvas, "Host a battle", self.back), 2, canvas.px(12))
        self._draw_scenario(canvas, panel(canvas, left))
        room = panel(canvas, right)
        last = take_bottom(room, canvas.px(44), canvas.px(GAP))
        with scrolling(canvas, room, self._scroll) as area:
            self._draw_seats(canvas, area)
            self._draw_terms(canvas, area)
        alone = "" if FRIEND in self._sitters.values() else "Give at least one seat to a friend."
        label = "Start, and invite"
        button(canvas, last, label, self._go, id="start", look="primary", size=18, refusal=alone)

    def _draw_scenario(self, canvas: Canvas, room: Rect) -> None:
        row = take_top(room, canvas.px(ROW), canvas.px(GAP))
        corner = take_right(row, canvas.px(96), canvas.px(4)).inflate(0, -canvas.px(6))
        beside = take_right(row, canvas.px(60), canvas.px(4)).inflate(0, -canvas.px(6))
        button(canvas, beside, "All…", self._list, id="all scenarios", size=SMALL)
        forms.choice(
            canvas, row, "", self._titles, self._path, self._choose, id="scenario", may_cut=True
        )
        tip = "A scenario or map of yours. Friends need none of its files."
        button(canvas, corner, "My own…", self._browse, id="own scenario", size=SMALL, tip=tip)
        story = take_bottom(room, canvas.px(100), canvas.px(GAP))
        self._picture.draw(canvas, room)
        prose(canvas, story, outline(self._scenario), canvas.style(SMALL, palette.MUTED), gap=4)
        briefing = self._scenario.briefing.partition("\n")[0]
        text.paragraph(canvas.surface, briefing, story, canvas.style(14), may_cut=True)

    def _draw_seats(self, canvas: Canvas, area: Rect) -> None:
        heading(canvas, area, "Seats")
        for side, style in side_styles(list(self._sitters), canvas.palette).items():
            row, seat = take_top(area, canvas.px(ROW)), partial(self._seat, side)
            box = take_right(row, canvas.px(198))
            side_name(canvas, row.inflate(-2 * canvas.px(GAP), 0), side, style)
            forms.choice(canvas, box, "", _SITTERS, self._sitters[side], seat, id=("seat", side))
        fields.draw_name(canvas, take_top(area, canvas.px(ROW), canvas.px(4)), self._name, self._go)

    def _draw_terms(self, canvas: Canvas, area: Rect) -> None:
        heading(canvas, area, "Terms")
        row, change = partial(take_top, area, canvas.px(ROW)), partial(partial, setattr, self)
        budgets = {x: f"Bring {x} points" if x else "The scenario's" for x in (None, *BUDGETS)}
        clocks = {each: clock_terms(each) for each in _CLOCKS}
        forms.choice(
            canvas,
            row(),
            "Warbands",
            budgets,
            self._budget,
            change("_budget"),
            id="budget",
            tip=_BUDGET_TIP,
        )
        forms.choice(
            canvas,
            row(),
            "Clocks",
            clocks,
            self._clock,
            change("_clock"),
            id="clock",
            tip=_CLOCK_TIP,
        )
        forms.choice(canvas, row(), "Server", _WHERE, self._here, change("_here"), id="server")
        if not self._here:
            line = take_top(area, canvas.px(ROW), canvas.px(4)).inflate(-canvas.px(GAP), 0)
            fields.draw_pasted(canvas, line, self._address, "address", self._go)
        prose(canvas, area, _HERE if self._here else _ELSEWHERE, canvas.style(SMALL, palette.MUTED))

    def _choose(self, path: Path) -> None:
        self._scenario = scenario = load_scenario(path)
        self._path, self._picture = path, ScenarioPicture(scenario)
        self._titles.setdefault(path, scenario.title)
        sides = [side.name for side in scenario.sides]
        self._sitters = {**dict.fromkeys(sides, FRIEND), sides[0]: ME}

    def _list(self) -> None:
        choices = [(title, partial(self._choose, path)) for path, title in self._titles.items()]
        self.app.push(ListDialog(self.app, "Pick a scenario", choices))

    def _browse(self) -> None:
        suffixes = (".toml", *MAP_SUFFIXES, packs.SUFFIX)
        self.app.push(
            FileChooser(self.app, "Pick a scenario", suffixes, self._choose, {"Here": Path()})
        )

    def _seat(self, side: str, sitter: str) -> None:
        """The host has one seat at most, so taking another gives up the first."""
        if sitter == ME:
            self._sitters |= {other: FRIEND for other, who in self._sitters.items() if who == ME}
        self._sitters[side] = sitter

    def _go(self) -> None:
        if FRIEND not in self._sitters.values():
            return
        address = None if self._here else read_address(self._address.value)
        note(name=self._name.value.strip(), **({"server": str(address)} if address else {}))
        self._start(HostPlan(self._scenario, {**self._sitters}, self._budget, self._clock, address))
