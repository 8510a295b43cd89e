"""A quick battle: any map, a budget, and a warband for each side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.palette import SideStyle, side_styles
from skirmish.files import catalogue
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import BUDGETS, DEFAULT_BUDGET, Warband
from skirmish.limits import MAX_SIDES
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import HUMAN, STAND_IN, Scenario
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.layout import columns, take_bottom, take_right, take_top
from skirmish.ui.menus import kit, rule_form
from skirmish.ui.menus.deploy import DeployScreen
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.menus.setup import SetupScreen
from skirmish.ui.menus.warband import WarbandScreen, any_warband, choose_saved
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.seats import draw_seat
from skirmish.ui.widgets import GAP, ROW, button, explain, page, panel

_CARD = 182
_PORTRAIT = 44


@dataclass(frozen=True)
class Army:
    warband: Warband
    player: str = STAND_IN
    chosen: bool = False
    """A warband that the player built or loaded is kept when the budget changes."""


@dataclass(frozen=True)
class QuickSetup:
    map: Path
    budget: int
    armies: tuple[Army, ...]
    rules: RuleSet

    def scenario(self) -> Scenario:
        battle = quick_battle(self.map, [army.warband for army in self.armies], self.rules)
        return battle.seated([army.player for army in self.armies])


class QuickBattleScreen(Screen):
    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._maps = {path: _map_name(path) for path in catalogue.maps().values()}
        ours = Army(any_warband(DEFAULT_BUDGET), HUMAN)
        armies = (ours, Army(_rival(DEFAULT_BUDGET, [ours])))
        first = catalogue.maps()[catalogue.FIRST_BATTLE]
        self._adopt(QuickSetup(first, DEFAULT_BUDGET, armies, catalogue.rule_set({})))
        self._scroll = Scroll()
        self.controls.focus = "deploy"

    def draw(self, canvas: Canvas) -> None:
        left, right = columns(page(canvas, "Quick battle", self.back), 2, canvas.px(12))
        self._draw_field(canvas, panel(canvas, left))
        last = take_bottom(right, canvas.px(44), canvas.px(GAP))
        styles = side_styles([side.name for side in self.scenario.sides], canvas.palette)
        right.width += canvas.px(BAR_WIDTH)  # the bar lies in the page's margin
        with scrolling(canvas, right, self._scroll) as area:
            for number, (side, style) in enumerate(styles.items()):
                card = panel(canvas, take_top(area, canvas.px(_CARD), canvas.px(GAP)), margin=12)
                self._draw_army(canvas, card, number, side, style)
        more, go = columns(last, 2, canvas.px(GAP))
        refusal = self._refusal()
        button(canvas, more, "Rules and seed…", self._set_up, id="set up", refusal=refusal)
        label = "Deploy" if any(army.player == HUMAN for army in self.setup.armies) else "Watch"
        deploy = partial(self._deploy, self.scenario, None)
        button(canvas, go, label, deploy, id="deploy", look="primary", size=18, refusal=refusal)

    def _draw_field(self, canvas: Canvas, room: Rect) -> None:
        setup = self.setup
        form = take_bottom(room, 4 * canvas.px(ROW), canvas.px(12))
        self._picture.draw(canvas, room)
        row = partial(take_top, form, canvas.px(ROW))
        maps = row()
        forms.choice(
            canvas, maps, "Map", self._maps, setup.map, self._set_map, id="map", may_cut=True
        )
        forms.beside(
            canvas, maps, "My own…", self._browse, "Any map made with Tiled.", id="own map"
        )
        budgets = {budget: f"{budget} points" for budget in BUDGETS}
        forms.choice(canvas, row(), "Budget", budgets, setup.budget, self._set_budget, id="budget")
        counts = {count: str(count) for count in range(2, MAX_SIDES + 1)}
        forms.choice(canvas, row(), "Sides", counts, len(setup.armies), self._set_sides, id="sides")
        rule_form.draw_preset(canvas, row(), setup.rules, self._set_rules)

    def _draw_army(
        self, canvas: Canvas, room: Rect, number: int, side: str, style: SideStyle
    ) -> None:
        army, gap = self.setup.armies[number], canvas.px(GAP)
        seat = partial(self._seat, number)
        draw_seat(canvas, take_top(room, canvas.px(ROW)), side, style, army.player, seat)
        line, spent = take_top(room, canvas.px(26), canvas.px(4)), army.warband.points
        faint = canvas.style(SMALL, palette.BAD if spent > self.setup.budget else palette.MUTED)
        total = f"{len(army.warband.figures)} for {spent} points"
        text.write(canvas.surface, total, take_right(line, canvas.px(150)), faint, "right")
        text.write(canvas.surface, army.warband.name, line, canvas.style(), may_cut=True)
        _draw_faces(canvas, take_top(room, canvas.px(_PORTRAIT), gap), army.warband, style)

        choose = partial(self._set_warband, number, True)
        build = partial(
            WarbandScreen, self.app, army.warband, self.setup.budget, style.number, choose
        )
        left, middle, right = columns(room, 3, gap)
        button(canvas, left, "Random", partial(self._shuffle, number), id=("random", side))
        button(canvas, middle, "Build…", lambda: self.app.push(build()), id=("build", side))
        button(canvas, right, "Load…", partial(choose_saved, self.app, choose), id=("load", side))

    def _refusal(self) -> str:
        for army in self.setup.armies:
            if army.warband.points > self.setup.budget:
                return f"{army.warband.name} is too dear. Trim it, or raise the budget."
        return ""

    def _adopt(self, setup: QuickSetup) -> None:
        """Changes nothing if the setup makes no battle, as when the map has too little room."""
        self.scenario = setup.scenario()
        self.setup, self._picture = setup, ScenarioPicture(self.scenario)

    def _set_map(self, path: Path) -> None:
        self._adopt(replace(self.setup, map=path))
        self._maps.setdefault(path, _map_name(path))

    def _browse(self) -> None:
        self.app.push(
            FileChooser(self.app, "Pick a map", MAP_SUFFIXES, self._set_map, {"Here": Path()})
        )

    def _set_budget(self, budget: int) -> None:
        armies: tuple[Army, ...] = ()
        for army in self.setup.armies:
            armies += (army if army.chosen else replace(army, warband=_rival(budget, armies)),)
        self._adopt(replace(self.setup, budget=budget, armies=armies))

    def _set_sides(self, count: int) -> None:
        armies = self.setup.armies[:count]
        while len(armies) < count:
            armies += (Army(_rival(self.setup.budget, armies)),)
        self._adopt(replace(self.setup, armies=armies))

    def _set_rules(self, rules: RuleSet) -> None:
        self._adopt(replace(self.setup, rules=rules))

    def _seat(self, number: int, player: str) -> None:
        self._set_army(number, replace(self.setup.armies[number], player=player))

    def _shuffle(self, number: int) -> None:
        self._set_warband(number, False, _rival(self.setup.budget, self.setup.armies))

    def _set_warband(self, number: int, chosen: bool, warband: Warband) -> None:
        self._set_army(number, Army(warband, self.setup.armies[number].player, chosen))

    def _set_army(self, number: int, army: Army) -> None:
        armies = self.setup.armies
        self._adopt(replace(self.setup, armies=(*armies[:number], army, *armies[number + 1 :])))

    def _set_up(self) -> None:
        self.app.push(SetupScreen(self.app, self.scenario, self._deploy))

    def _deploy(self, scenario: Scenario, seed: int | None) -> None:
        start = partial(self.app.navigator.start_battle, seed=seed)
        if any(side.player == HUMAN for side in scenario.sides):
            self.app.push(DeployScreen(self.app, scenario, start))
        else:
            start(scenario)


def _rival(budget: int, armies: Sequence[Army]) -> Warband:
    """A random warband whose name tells it apart from these."""
    return any_warband(budget, unlike=[army.warband.name for army in armies])


def _draw_faces(canvas: Canvas, row: Rect, warband: Warband, style: SideStyle) -> None:
    """Portraits side by side, overlapping when there are many."""
    step = min((row.width - row.height) / max(len(warband.figures) - 1, 1), row.height * 1.08)
    for place, character in enumerate(warband.figures):
        box = Rect(row.left + round(place * step), row.top, row.height, row.height)
        tip = f"{kit.title_of(character)}\n{kit.particulars(character)}"
        explain(canvas, box, tip, id=("portrait", style.number, place))
        kit.draw_portrait(canvas, box, character, style)


def _map_name(path: Path) -> str:
    return path.stem.replace("-", " ").capitalize()
