"""Setting a battle up: the seats, the dice and every rule."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.palette import side_styles
from skirmish.engine.stream import SECRET_BITS
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.tables import read_table
from skirmish.files.scenario.stock import UNSTOCKED
from skirmish.model.ruleset import RuleSet, Table
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.ui import forms
from skirmish.ui.canvas import Canvas, Scroll
from skirmish.ui.layout import columns, take_bottom, take_top
from skirmish.ui.menus import rule_form
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.seats import draw_seat, side_name
from skirmish.ui.widgets import GAP, ROW, button, heading, page, panel

Start = Callable[[Scenario, int | None], object]

_LONGEST_SEED = len(str(2**SECRET_BITS))
_REFEREE = (
    "For a real table: you run every side and see everything, type the dice and cards that fall, "
    "and may change anything on the board."
)


class SetupScreen(Screen):
    """Changes a scenario, then hands it to `start` with the seed, which is None unless chosen."""

    def __init__(self, app: ScreenHost, scenario: Scenario, start: Start) -> None:
        super().__init__(app)
        self.scenario, self._start = scenario, start
        self.seed: int | None = None
        self.refereed = False
        self._own_rules = scenario.rules
        self._tables = [*catalogue.tables().values()]
        self._picture, self._scroll = ScenarioPicture(scenario), Scroll()
        self.controls.focus = "fight"

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, self.scenario.title, self.back)
        left, right = columns(area, 2, canvas.px(12))
        self._draw_seats(canvas, panel(canvas, left))
        room = panel(canvas, right)
        last = take_bottom(room, canvas.px(44), canvas.px(GAP))
        self._draw_rules(canvas, room)
        undo, fight = columns(last, 2, canvas.px(GAP))
        same = "These are its own rules." if self.scenario.rules == self._own_rules else ""
        restore = partial(self._set_rules, self._own_rules)
        button(canvas, undo, "The scenario's rules", restore, id="own rules", refusal=same)
        button(canvas, fight, "Fight", self._fight, id="fight", look="primary", size=18)

    def _fight(self) -> None:
        scenario = self.scenario
        if self.refereed:
            scenario = replace(scenario.seated([HUMAN] * len(scenario.sides)), stock=UNSTOCKED)
        self._start(scenario, self.seed)

    def _draw_seats(self, canvas: Canvas, room: Rect) -> None:
        sides = self.scenario.sides
        form = take_bottom(room, canvas.px(ROW) * (len(sides) + 2) + canvas.px(76), canvas.px(12))
        self._picture.draw(canvas, room)
        heading(canvas, form, "Players")
        styles = side_styles([side.name for side in sides], canvas.palette)
        for number, side in enumerate(sides):
            row, seat = take_top(form, canvas.px(ROW)), partial(self._seat, number)
            if self.refereed:
                rest = side_name(canvas, row, side.name, styles[side.name])
                faint = canvas.style(14, palette.MUTED)
                text.write(canvas.surface, "run by the referee", rest, faint, may_cut=True)
            else:
                draw_seat(canvas, row, side.name, styles[side.name], side.player, seat)
        row = take_top(form, canvas.px(ROW))
        forms.switch(canvas, row, "Referee", self.refereed, self._referee, _REFEREE, id="referee")
        take_top(form, canvas.px(GAP))
        heading(canvas, form, "Dice")
        seed = "" if self.seed is None else str(self.seed)
        question = (
            "The same seed and the same choices give the same battle. Leave it empty for luck."
        )
        ask = partial(self.app.ask_text, "Seed", question, self._set_seed, seed)
        button(canvas, form, f"Seed: {seed or 'a new one each time'}", ask, id="seed", may_cut=True)

    def _draw_rules(self, canvas: Canvas, room: Rect) -> None:
        rules = self.scenario.rules
        heading(canvas, room, "Rules")
        with scrolling(canvas, room, self._scroll) as area:
            rule_form.draw_preset(canvas, take_top(area, canvas.px(ROW)), rules, self._set_rules)
            rule_form.draw_options(canvas, area, rules, self._set_rules)
            self._draw_table(canvas, take_top(area, canvas.px(ROW)))

    def _draw_table(self, canvas: Canvas, row: Rect) -> None:
        table = self.scenario.rules.table
        if table not in self._tables:
            self._tables.append(table)
        captions = {each: each.name.capitalize() for each in self._tables}
        tip = "Which results table the damage is read from."
        forms.choice(
            canvas,
            row,
            "Results table",
            captions,
            table,
            self._set_table,
            id="table",
            tip=tip,
            may_cut=True,
        )
        forms.beside(
            canvas, row, "My own…", self._choose_table, "Load a table file.", id="own table"
        )

    def _choose_table(self) -> None:
        def load(path: Path) -> None:
            self._set_table(read_table(path))

        self.app.push(FileChooser(self.app, "Load a table", (".toml",), load, {"Here": Path()}))

    def _set_table(self, table: Table) -> None:
        self._set_rules(replace(self.scenario.rules, table=table))

    def _set_rules(self, rules: RuleSet) -> None:
        self.scenario = replace(self.scenario, rules=rules)

    def _referee(self, on: bool) -> None:
        self.refereed = on

    def _seat(self, number: int, player: str) -> None:
        players = [side.player for side in self.scenario.sides]
        players[number] = player
        self.scenario = self.scenario.seated(players)

    def _set_seed(self, typed: str) -> None:
        if typed and not (typed.isdecimal() and len(typed) <= _LONGEST_SEED):
            raise SkirmishError(
                f"“{typed}” is not a seed. Type a whole number of up to {_LONGEST_SEED} digits, "
                "such as 42."
            )
        self.seed = int(typed) if typed else None
