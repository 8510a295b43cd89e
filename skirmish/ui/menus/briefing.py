"""What a player reads before a battle: the picture, the story and how each side wins."""

from pathlib import Path

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.draw.palette import side_styles
from skirmish.files.scenario import examine, read_document, scenario_from
from skirmish.model.players import PLAYERS
from skirmish.model.scenario import Scenario
from skirmish.model.state import opening_state
from skirmish.ui import keys
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.layout import columns, take_bottom, take_left, take_right, take_top
from skirmish.ui.menus.rule_form import preset_name
from skirmish.ui.menus.setup import SetupScreen
from skirmish.ui.navigator import ScenarioSource
from skirmish.ui.pictures import ScenarioPicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.seats import side_name
from skirmish.ui.widgets import GAP, MARGIN, ROW, button, heading, page, panel, prose


def outline(scenario: Scenario) -> str:
    """Such as "6 v 6 · Skirmish", or "2+2 v 6 · Opposed" where sides are allied."""
    teams: dict[str, list[str]] = {}
    for side in scenario.sides:
        count = sum(placed.side == side.name for placed in scenario.figures)
        teams.setdefault(side.team, []).append(str(count))
    return f"{' v '.join(map('+'.join, teams.values()))} · {preset_name(scenario.rules)}"


class Briefing:
    """One scenario's page, with the buttons that start it."""

    def __init__(
        self, app: ScreenHost, scenario: Scenario, path: Path, notes: tuple[str, ...] = ()
    ) -> None:
        self._app, self.scenario, self._path, self._notes = app, scenario, path, notes
        self.best = ""  # the player's best result here, as a sentence
        self._picture = ScenarioPicture(scenario)
        self._time_limit = words.time_limit(opening_state(scenario))
        self._story, self._sides = Scroll(), Scroll()

    def fight(self) -> None:
        self._start(self.scenario, None)

    def draw_stacked(self, canvas: Canvas, room: Rect) -> None:
        """The picture above, and the story beside the sides below."""
        gap = canvas.px(GAP)
        self._picture.draw(canvas, take_top(room, room.height // 2, 2 * gap))
        right = take_right(room, room.width * 2 // 5, gap)
        buttons = take_bottom(right, canvas.px(44), gap)
        with scrolling(canvas, right, self._sides) as area:
            self._draw_sides(canvas, area)
        with scrolling(canvas, room, self._story) as area:
            self._draw_story(canvas, area)
        self._draw_buttons(canvas, buttons)

    def draw_wide(self, canvas: Canvas, room: Rect) -> None:
        """A large picture, with all the words in a column beside it."""
        column = take_right(room, canvas.px(340), canvas.px(MARGIN))
        self._picture.draw(canvas, room)
        buttons = take_bottom(column, canvas.px(44), canvas.px(GAP))
        with scrolling(canvas, column, self._story) as area:
            self._draw_story(canvas, area)
            self._draw_sides(canvas, area)
            if self._notes:
                heading(canvas, area, "Worth checking")
            for note in self._notes:
                prose(canvas, area, note, canvas.style(SMALL, palette.BRIGHT_BRASS))
        self._draw_buttons(canvas, buttons)

    def _draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        set_up, fight = columns(row, 2, canvas.px(GAP))
        tip = "Choose the players, the rules and the seed."
        button(canvas, set_up, "Set up…", self._set_up, id="set up", tip=tip)
        button(canvas, fight, "Fight", self.fight, id="fight", look="primary", size=18)

    def _draw_story(self, canvas: Canvas, area: Rect) -> None:
        if self.best:
            heading(canvas, area, "Your best")
            prose(canvas, area, self.best, canvas.style(14))
        heading(canvas, area, "Briefing")
        story = self.scenario.briefing.strip() or "Drive the enemy from the field."
        for passage in story.split("\n\n"):
            prose(canvas, area, passage, canvas.style(14))

    def _draw_sides(self, canvas: Canvas, area: Rect) -> None:
        scenario, faint = self.scenario, canvas.style(SMALL, palette.MUTED)
        heading(canvas, area, f"Ways to win · {scenario.rounds} rounds")
        styles = side_styles([side.name for side in scenario.sides], canvas.palette)
        for side in scenario.sides:
            row, player = take_top(area, canvas.px(22)), PLAYERS.get(side.player, side.player)
            seat = take_right(row, text.width(player, faint), canvas.px(GAP))
            side_name(canvas, row, side.name, styles[side.name])
            text.write(canvas.surface, player, seat, faint)
            aims = [words.objective(each) for each in side.objectives]
            friends = (each for each in scenario.sides if each.team == side.team and each != side)
            if allies := " and ".join(words.side(each.name) for each in friends):
                aims.append(f"Allied with {allies}")
            prose(canvas, area, "\n".join(aims), canvas.style(SMALL), gap=6)
        prose(canvas, area, self._time_limit, faint)

    def _set_up(self) -> None:
        self._app.push(SetupScreen(self._app, self.scenario, self._start))

    def _start(self, scenario: Scenario, seed: int | None) -> None:
        rules = None if scenario.rules == self.scenario.rules else scenario.rules
        self._app.navigator.start_battle(scenario, seed, ScenarioSource(self._path, rules))


class FileScreen(Screen):
    """A scenario or map that the player has opened, with anything doubtful in it pointed out."""

    def __init__(self, app: ScreenHost, path: Path) -> None:
        super().__init__(app)
        self._path = path
        self._read()
        self.reload = self._read_again
        self.controls.focus = "fight"

    def draw(self, canvas: Canvas) -> None:
        room = panel(canvas, page(canvas, self.briefing.scenario.title, self.back))
        bar = take_top(room, canvas.px(ROW), canvas.px(12))
        corner = take_left(bar, canvas.px(160), canvas.px(12))
        faint = canvas.style(SMALL, palette.MUTED)
        text.write(canvas.surface, str(self._path), bar, faint, may_cut=True)
        self.briefing.draw_wide(canvas, room)
        tip = "Read the files again after editing them. The key works during the battle too."
        button(canvas, corner, "Reload", self._read_again, id="reload", key=keys.RELOAD, tip=tip)

    def _read(self) -> None:
        document = read_document(self._path)
        findings = examine(document)
        notes = (*findings.warnings, *findings.inferred)
        self.briefing = Briefing(self.app, scenario_from(document), self._path, notes)

    def _read_again(self) -> None:
        self._read()
        self.app.toast(f"Reloaded {self._path.name}.")
