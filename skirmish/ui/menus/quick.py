"""A quick battle: any map, a mission, a budget, and a warband for each side."""

import random
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.campaign.fields import COUNTRIES, Field, make_field
from skirmish.campaign.missions import MISSIONS
from skirmish.draw import palette, text
from skirmish.draw.palette import SideStyle, side_styles
from skirmish.files import catalogue
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.files.scenario import Document
from skirmish.files.scenario.map_draft import MapDraft, draft_of
from skirmish.files.warbands import BUDGETS, DEFAULT_BUDGET, Warband
from skirmish.limits import MAX_SIDES
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.layout import columns, take_bottom, take_right, take_top
from skirmish.ui.menus import kit, rule_form
from skirmish.ui.menus.deploy import DeployScreen
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.menus.quick_setup import Army, QuickSetup, map_name, rival
from skirmish.ui.menus.setup import SetupScreen
from skirmish.ui.menus.warband import WarbandScreen, any_warband, choose_saved
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.seats import draw_seat
from skirmish.ui.widgets import GAP, ROW, button, explain, page, panel

_CARD = 182
_PORTRAIT = 44
_BESIDE = 90  # from one small button in a row to the next
_GRIDS = {"square": "Squares", "hex": "Hexes"}


class QuickBattleScreen(Screen):
    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._maps = {path: map_name(path) for path in catalogue.maps().values()}
        self._corrected: dict[Path, Document] = {}
        ours = Army(any_warband(DEFAULT_BUDGET), HUMAN)
        armies = (ours, Army(rival(DEFAULT_BUDGET, [ours])))
        first = catalogue.maps()[catalogue.FIRST_BATTLE]
        self._adopt(QuickSetup(first, DEFAULT_BUDGET, armies, catalogue.rule_set({})))
        self._scroll = Scroll()
        self._country = ""  # of generated maps; empty for any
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
            if self.setup.mission:
                self._draw_briefing(canvas, area)
        more, go = columns(last, 2, canvas.px(GAP))
        refusal = self._refusal()
        button(canvas, more, "Rules and seed…", self._set_up, id="set up", refusal=refusal)
        label = "Deploy" if any(army.player == HUMAN for army in self.setup.armies) else "Watch"
        deploy = partial(self._deploy, self.scenario, None)
        button(canvas, go, label, deploy, id="deploy", look="primary", size=18, refusal=refusal)

    def _draw_field(self, canvas: Canvas, room: Rect) -> None:
        setup = self.setup
        field = setup.map if isinstance(setup.map, Field) else None
        form = take_bottom(room, (7 if field else 5) * canvas.px(ROW), canvas.px(12))
        self._picture.draw(canvas, room)
        row = partial(take_top, form, canvas.px(ROW))
        if field:  # above the others, so that no row moves from under the pointer
            countries = {"": "Any"} | {name: name.capitalize() for name in COUNTRIES}
            choose = partial(forms.choice, canvas)
            choose(row(), "Country", countries, self._country, self._set_country, id="country")
            choose(row(), "Grid", _GRIDS, field.grid, partial(self._set_grid, field), id="grid")
        self._draw_map_row(canvas, row(), field)
        missions = {"": "None"} | {name: mission.title for name, mission in MISSIONS.items()}
        tip = (
            MISSIONS[setup.mission].summary
            if setup.mission
            else "Each side is out to rout the rest."
        )
        forms.choice(
            canvas,
            row(),
            "Mission",
            missions,
            setup.mission,
            self._set_mission,
            id="mission",
            tip=tip,
        )
        budgets = {budget: f"{budget} points" for budget in BUDGETS}
        forms.choice(canvas, row(), "Budget", budgets, setup.budget, self._set_budget, id="budget")
        counts = {count: str(count) for count in range(2, MAX_SIDES + 1)}
        forms.choice(canvas, row(), "Sides", counts, len(setup.armies), self._set_sides, id="sides")
        rule_form.draw_preset(canvas, row(), setup.rules, self._set_rules)

    def _draw_map_row(self, canvas: Canvas, row: Rect, field: Field | None) -> None:
        maps: dict[Path | None, str] = {None: field.name} if field else {}
        maps.update(self._maps.items())
        shown = self.setup.map if isinstance(self.setup.map, Path) else None
        forms.choice(canvas, row, "Map", maps, shown, self._set_map, id="map", may_cut=True)
        left = row.move(-canvas.px(_BESIDE), 0)
        label, tip = "Another" if field else "Generate", "A new map, made on the spot."
        forms.beside(canvas, left, label, self._generate, tip, id="generate")
        forms.beside(canvas, row, "My own…", self._browse, "Any map made with Tiled.", id="own map")

    def _draw_briefing(self, canvas: Canvas, area: Rect) -> None:
        story, style = " ".join(self.scenario.briefing.split()), canvas.style(14)
        margins = 2 * canvas.px(12)
        card = take_top(area, text.height(story, area.width - margins, style) + margins)
        text.paragraph(canvas.surface, story, panel(canvas, card, margin=12), style)

    def _draw_army(
        self, canvas: Canvas, room: Rect, number: int, side: str, style: SideStyle
    ) -> None:
        army, gap = self.setup.armies[number], canvas.px(GAP)
        seat = partial(self._seat, number)
        draw_seat(canvas, take_top(room, canvas.px(ROW)), side, style, army.player, seat)
        line, spent = take_top(room, canvas.px(26), canvas.px(4)), army.warband.points
        budget = self.setup.budget_of(number)
        faint = canvas.style(SMALL, palette.BAD if spent > budget else palette.MUTED)
        total = f"{len(army.warband.figures)} for {spent} points"
        text.write(canvas.surface, total, take_right(line, canvas.px(150)), faint, "right")
        text.write(canvas.surface, army.warband.name, line, canvas.style(), may_cut=True)
        draw_faces(canvas, take_top(room, canvas.px(_PORTRAIT), gap), army.warband, style)

        choose = partial(self._set_warband, number, True)
        build = partial(WarbandScreen, self.app, army.warband, budget, style.number, choose)
        left, middle, right = columns(room, 3, gap)
        button(canvas, left, "Random", partial(self._shuffle, number), id=("random", side))
        button(canvas, middle, "Build…", lambda: self.app.push(build()), id=("build", side))
        button(canvas, right, "Load…", partial(choose_saved, self.app, choose), id=("load", side))

    def _refusal(self) -> str:
        for number, army in enumerate(self.setup.armies):
            if army.warband.points > self.setup.budget_of(number):
                return f"{army.warband.name} is too dear. Trim it, or raise the budget."
        return ""

    def _adopt(self, setup: QuickSetup) -> None:
        """Changes nothing if the setup makes no battle, as when the map has too little room."""
        self.scenario = setup.scenario()
        self.setup, self._picture = setup, ScenarioPicture(self.scenario)

    def _set_map(self, path: Path | None) -> None:
        if path:
            self._adopt(replace(self.setup, map=path, corrected=self._corrected.get(path)))
            self._maps.setdefault(path, map_name(path))

    def _open_map(self, path: Path) -> None:
        """Another game's map first shows what was inferred of it."""
        if draft := draft_of(path):
            self.app.navigator.correct_map(draft, self._use_draft)
        else:
            self._corrected.pop(path, None)
            self._set_map(path)

    def _use_draft(self, draft: MapDraft) -> None:
        self._corrected[draft.opened.path] = draft.bare_ground
        self._set_map(draft.opened.path)

    def _generate(self) -> None:
        seed, last = random.getrandbits(32), self.setup.map
        grid = last.grid if isinstance(last, Field) else "square"
        field = make_field(seed, grid=grid, country=self._country or None)
        self._adopt(replace(self.setup, map=field, seed=seed))

    def _set_country(self, country: str) -> None:
        self._country = country
        self._generate()

    def _set_grid(self, like: Field, grid: str) -> None:
        field = make_field(like.seed, grid=grid, country=like.country, idea=like.idea)
        self._adopt(replace(self.setup, map=field))

    def _set_mission(self, mission: str) -> None:
        self._adopt(self.setup.with_mission(mission))

    def _browse(self) -> None:
        self.app.push(
            FileChooser(self.app, "Pick a map", MAP_SUFFIXES, self._open_map, {"Here": Path()})
        )

    def _set_budget(self, budget: int) -> None:
        self._adopt(replace(self.setup, budget=budget).redrawn())

    def _set_sides(self, count: int) -> None:
        self._adopt(self.setup.with_sides(count))

    def _set_rules(self, rules: RuleSet) -> None:
        self._adopt(replace(self.setup, rules=rules))

    def _seat(self, number: int, player: str) -> None:
        self._set_army(number, replace(self.setup.armies[number], player=player))

    def _shuffle(self, number: int) -> None:
        self._set_warband(number, False, rival(self.setup.budget_of(number), self.setup.armies))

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


def draw_faces(canvas: Canvas, row: Rect, warband: Warband, style: SideStyle) -> None:
    """Portraits side by side, overlapping when there are many."""
    step = min((row.width - row.height) / max(len(warband.figures) - 1, 1), row.height * 1.08)
    for place, character in enumerate(warband.figures):
        box = Rect(row.left + round(place * step), row.top, row.height, row.height)
        tip = f"{kit.title_of(character)}\n{kit.particulars(character)}"
        explain(canvas, box, tip, id=("portrait", style.number, place))
        kit.draw_portrait(canvas, box, character, style)
