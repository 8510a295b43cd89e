"""The board and the panels round it. They need only states and events, so replays use them too."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.overlays import Marks, strokes
from skirmish.draw.playback import Playback
from skirmish.draw.scene import Scene
from skirmish.draw.speech import draw_speech
from skirmish.lessons import ScreenPart
from skirmish.model import events as e
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.ui.battle import abilities, figure_panel, top_bar
from skirmish.ui.battle.board import BoardView
from skirmish.ui.battle.cues import cells_of, fighters_in, figure_of, sound_of, with_blow
from skirmish.ui.battle.forecast import Forecast
from skirmish.ui.battle.forecast_panel import draw_forecast
from skirmish.ui.battle.log import PAGE, LogPanel
from skirmish.ui.battle.panel_cache import PanelCache
from skirmish.ui.battle.tray import TRAY_HEIGHT, BlowSoFar, draw_dice_alone
from skirmish.ui.battle.tray.checks import morale_with
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.keyboard import key_of
from skirmish.ui.layout import inset, take_bottom, take_right, take_top
from skirmish.ui.screen import ScreenHost
from skirmish.ui.widgets import button
from skirmish.words import RunningLog

TOP, SIDE, BOTTOM, MARGIN = 52, 296, TRAY_HEIGHT, 10
_SKIP_HINT = "Press any key"
_PAGES = {"page up": -PAGE, "page down": PAGE}


class BattleDisplay:
    """Give the log its events with `tell`, and then `play` them or `show` any moment."""

    def __init__(self, app: ScreenHost, state: State, *, consult_rules: bool = True) -> None:
        self.app = app
        self.board = BoardView(app, Scene(state.scenario, consult_rules=consult_rules))
        self.playback = Playback(state)
        self.playback.on_event = self._cue
        self.log = LogPanel(RunningLog(state.scenario))
        self.side: str | None = None
        """The side whose objectives are listed first."""
        self.subject: FigureId | None = None
        """Who is in the figure panel, unless the pointer is on another."""
        self.marks: Marks | None = None
        """What to mark on the board. With None, only the subject is marked."""
        self.forecast: Forecast | None = None
        self.headline = ""
        """A word or two to stand over the board."""
        self.result = ""
        """How the battle ended, as it is told to those at the screen."""
        self.dice_in_panel = False
        """Whether a question is about the dice on show, which then take the subject's place."""
        self.reuse_panels = False
        """Whether only the board has moved since the last frame, so that panels may be reused."""
        self._played = self._finished = 0  # events; the second leaves out an action under way
        self._skipping = False
        self._morale: list[e.Event] = []  # the tests on show
        self._top, self._side = PanelCache(), PanelCache()

    @property
    def state(self) -> State:
        return self.playback.state

    @property
    def busy(self) -> bool:
        return self.playback.busy

    @property
    def blow(self) -> BlowSoFar | None:
        """The blow to show on the tray, or None until it has an aim or a roll to show."""
        playback, styles = self.playback, self.board.scene.styles
        if self._morale and playback.event and not playback.exchange:
            return BlowSoFar(self.state, self._morale, styles, playback.event, playback.progress)
        if len(playback.exchange) < 2:
            return None
        return BlowSoFar(self.state, playback.exchange, styles, playback.event, playback.progress)

    @property
    def _acting(self) -> FigureId | None:
        asked = self.marks.in_play if self.marks else ()
        return next(iter(fighters_in(self.playback.exchange) or asked), None)

    def tell(self, events: Sequence[e.Event]) -> None:
        """Gives the log all the events from the start, whether or not they have been seen."""
        self.log.journal = RunningLog(self.state.scenario, events)

    def show(self, state: State, position: int, under_way: Sequence[e.Event] = ()) -> None:
        """Jumps to the state after that many events, the last of which may be `under_way`."""
        self.playback.jump(state, under_way)
        self._played, self._morale = position, []
        self._finished = self.log.position = position - len(under_way)

    def play(self, events: Iterable[e.Event], under_way: Sequence[e.Event] = ()) -> None:
        """Queues the next events, the last of which may be of an action that is `under_way`."""
        self.playback.add(events)
        self._finished = self.log.journal.event_count - len(under_way)

    def skip(self) -> None:
        """Ends any speech on show, and goes on to the next one or to the end."""
        self._unseen(self.playback.skip)

    def _unseen(self, play: Callback) -> None:
        self._skipping = True
        play()
        self._skipping = False
        self._reveal()

    def update(self, seconds: float, speed: float) -> bool:
        """A speed of 0 skips all but speech. Says whether to draw again."""
        was_busy, played = self.busy, self._played
        if was_busy and not speed:
            self._unseen(self.playback.rush)
        moved = self.playback.update(seconds, speed or 1)
        moved |= self.board.update(seconds, has_time=self._played == played)
        self._reveal()
        self.reuse_panels = moved or self.board.dragging
        return moved or was_busy

    def handle(self, event: pygame.Event) -> bool:
        """Pans, zooms and scrolls the log."""
        key, pointer = key_of(event), self.app.pointer
        if key in _PAGES:
            self.log.scroll(_PAGES[key])
        elif event.type == pygame.MOUSEWHEEL and pointer and self.log.rect.collidepoint(pointer):
            self.log.scroll(-event.y)
        else:
            return self.board.handle(event, key)
        return True

    def draw(self, canvas: Canvas, on_menu: Callback, above: int = 0, below: int = 0) -> Rect:
        """Returns the strip under the board, for the caller to fill.

        `above` and `below` are heights to leave free above the board and at the window's foot.
        """
        self.board.scene.recolour(canvas.palette)
        area, state = canvas.rect, self.state
        take_bottom(area, canvas.px(below) if below else 0)
        top, side = take_top(area, canvas.px(TOP)), take_right(area, canvas.px(SIDE))
        strip = take_bottom(area, canvas.px(BOTTOM))
        take_top(area, canvas.px(above) if above else 0)
        self._draw_board(canvas, area)
        paint = partial(self._draw_top, canvas, top, on_menu)
        shows = (state.round, state.waiting, state.holds, len(state.occupied), self.side)
        goals = (state.sides, state.fetched, [(x.side, x.nerve) for x in state.figures.values()])
        self._top.draw(canvas, top, paint, (shows, goals, self._acting), self.reuse_panels)
        name, pointed = self._in_panel(canvas), bool(self._pointed_at(canvas))
        paint = partial(self._draw_side, canvas, side, name, pointed)
        told = (state, name, pointed, self._acting, self.log.shows, self.forecast)
        self._side.draw(canvas, side, paint, told, self.reuse_panels)
        return strip

    def _draw_board(self, canvas: Canvas, rect: Rect) -> None:
        playback, marks = self.playback, self.marks
        if marks is None:
            nobody_acts = isinstance(playback.event, e.Moved) or self.state.verdict
            marks = Marks(None if nobody_acts else self.subject)
        if not marks.rings:  # a choice on the board has arrows of its own
            marks = with_blow(marks, playback.exchange, self.state)
        if ScreenPart.BANDS in canvas.untaught:
            marks = replace(marks, rings=None)
        marks = replace(marks, pointed=self._pointed_at(canvas))
        window = self.board.draw(canvas, rect, playback.shown, marks, playback.poses)
        playback.draw_floats(window, self.board.camera)
        if isinstance(playback.event, e.RoundBegan):
            self._draw_banner(canvas, f"Round {playback.event.round}", playback.progress)
        elif self.headline:
            self._draw_banner(canvas, self.headline)
        self.board.draw_buttons(canvas)
        if said := playback.speech:
            camera, styles = self.board.camera, self.board.scene.styles
            draw_speech(window, camera, self.state, said, styles, self.app.scale, _SKIP_HINT)

    def _draw_banner(self, canvas: Canvas, words: str, progress: float | None = None) -> None:
        """With `progress` it fades in and out. Without, it stays, placed clear of the figures."""
        ink, board = palette.BRIGHT_BRASS, self.board
        plate = strokes.label(words, canvas.px(36), ink, palette.PANEL, palette.BRASS).copy()
        room = inset(board.rect, canvas.px(MARGIN))
        if progress is None:
            place = board.clear_spot(plate.get_rect(), room, self.state)
        else:
            plate.set_alpha(round(255 * min(progress * 5, (1 - progress) * 5, 1)))
            place = plate.get_rect(midtop=room.midtop)
        canvas.surface.blit(plate, place)

    def _draw_top(self, canvas: Canvas, rect: Rect, on_menu: Callback) -> None:
        flat_panel(canvas, rect)
        area, scene = rect.inflate(-2 * canvas.px(MARGIN), -2 * canvas.px(6)), self.board.scene
        menu = take_right(area, canvas.px(96), canvas.px(4))
        top_bar.draw_round(canvas, area, self.state, scene, self.side)
        if self.state.verdict is None:
            top_bar.draw_order(canvas, area, self.state, scene, self._find, self._acting)
        button(canvas, menu, "Menu", on_menu, id="menu", key="escape", size=14)

    def _draw_side(self, canvas: Canvas, rect: Rect, name: FigureId | None, pointed: bool) -> None:
        area, scene = flat_panel(canvas, rect), self.board.scene
        room = take_top(area, canvas.px(figure_panel.height_in(self.state) - MARGIN), canvas.px(4))
        if name:
            figure, acting = self.state.figures[name], name == self._acting
            figure_panel.draw_figure(canvas, room, self.state, figure, scene, acting)
        elif blow := self.blow:
            draw_dice_alone(canvas, room, blow)
        if self.forecast:
            draw_forecast(canvas, area, self.forecast, self.state.scenario.rules.table)
        if name and pointed:
            abilities.draw_meanings(canvas, area, self.state, self.state.figures[name])
        if area.height > 3 * text.line_height(canvas.style()):
            self.log.draw(canvas, area, scene.styles)

    def _pointed_at(self, canvas: Canvas) -> FigureId | None:
        """The figure under the pointer or the cursor, on the board or in the order of play."""
        state, cursor = self.state, self.marks.cursor if self.marks else None
        cell = self.board.pointed(canvas.pointer) or cursor
        if cell in state.occupied:
            return state.occupied[cell]
        control = self.app.screen.controls.at(canvas.pointer)
        if control and isinstance(control.id, top_bar.ChipId):
            return control.id.figure if control.id.figure in state.figures else None
        return None

    def _in_panel(self, canvas: Canvas) -> FigureId | None:
        """The figure that is pointed at, else the subject, else the next to act."""
        state = self.state
        if name := self._pointed_at(canvas):
            return name
        if self.dice_in_panel and self.blow:
            return None
        return self.subject or max(state.waiting, key=state.waiting.__getitem__, default=None)

    def _find(self, name: FigureId) -> None:
        self.subject = name
        self.board.watch(self.state.figures[name].cells)

    def _cue(self, event: e.Event, state: State) -> None:
        self._played += 1
        self._morale = morale_with(self._morale, event)
        if isinstance(event, e.ObjectivesChanged):
            self.app.toast(top_bar.new_goals(event))
        self.subject = figure_of(event) or self.subject
        if isinstance(event, e.RoundBegan | e.Ended):
            self.board.close_in_on(state)
        if self._skipping and not isinstance(event, e.Said):
            return  # what is not shown is no reason to move the view
        if isinstance(event, e.Loosed | e.SpellCast):
            self.board.take_in(cells_of(event, state))
        else:
            self.board.watch(cells_of(event, state))
        if (beat := self.playback.beat) and (sound := sound_of(beat)):
            self.app.play_sound(sound)

    def _reveal(self) -> None:
        """The log tells a blow only once it has been seen to its end."""
        playback = self.playback
        if not playback.exchange or playback.lingering:
            self.log.position = min(self._played, self._finished)


def flat_panel(canvas: Canvas, rect: Rect) -> Rect:
    """A square-cornered panel that abuts its neighbours. Returns the room inside it."""
    canvas.surface.fill(palette.PANEL, rect)
    pygame.draw.rect(canvas.surface, palette.EDGE, rect, 1)
    return inset(rect, canvas.px(MARGIN))
