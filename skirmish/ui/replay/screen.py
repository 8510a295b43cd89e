"""The replay viewer. It shows recorded events and runs no rules."""

from functools import partial

import pygame
from pygame import Rect

from skirmish.board import Cell
from skirmish.engine.junctures import Juncture
from skirmish.engine.timeline import Timeline
from skirmish.model.record import Record
from skirmish.model.scenario import HUMAN
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.display import BattleDisplay, flat_panel
from skirmish.ui.battle.panel_cache import PanelCache
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.keyboard import key_of
from skirmish.ui.keys import Shortcut, caption
from skirmish.ui.layout import centred, take_bottom
from skirmish.ui.replay import keys, track, transport
from skirmish.ui.replay.exporter import ReplayExporter
from skirmish.ui.replay.play_on import PlayOnDialog
from skirmish.ui.replay.playhead import ONLOOKER, Playhead
from skirmish.ui.replay.strip import draw_strip
from skirmish.ui.screen import Screen, ScreenHost

_BAR = 52
_OVER = "The battle is over here. Step back to play on."


class ReplayScreen(Screen):
    """It starts to play at once, from `moment`."""

    def __init__(self, app: ScreenHost, record: Record, moment: int = 0) -> None:
        super().__init__(app)
        viewpoints = _viewpoints(record)
        self._record = record
        self.timeline = timeline = Timeline(record, viewpoints[0] or None)
        self.display = BattleDisplay(app, timeline.state_at(0), consult_rules=False)
        self.playhead = Playhead(
            timeline, self.display, app.settings.animation_speed or 1, viewpoints
        )
        self.track = track.Track(self.playhead)
        self.display.log.shows_future = True
        self.display.log.on_pick = self.playhead.seek_event
        self.display.board.on_click = self._click
        self._exporter = ReplayExporter(app, record)
        self._review_again: Callback | None = None
        self._strip, self._bar = PanelCache(), PanelCache()
        self.controls.focus = track.ID
        self.playhead.seek(moment)
        self.playhead.play_or_pause()

    def update(self, seconds: float) -> bool:
        return self.playhead.update(seconds)

    def back(self) -> None:
        choices: dict[str, Callback | None] = {
            "Leave the replay": self.app.pop,
            "Export…": self._exporter.offer,
            "Rules": self.app.navigator.open_rules,
            "Keep watching": None,
        }
        self.app.push(ListDialog(self.app, self.timeline.record.scenario.title, choices.items()))

    def handle(self, event: pygame.Event) -> bool:
        if key := key_of(event):
            if self.display.playback.speech and key != "escape":
                self.display.playback.end_speech()
                return True
            for shortcut, action in self._shortcuts().items():
                if self.app.pressed(event, shortcut):
                    action()
                    return True
        return self.display.handle(event)

    def draw(self, canvas: Canvas) -> None:
        display, playhead = self.display, self.playhead
        strip = display.draw(canvas, self.back, below=_BAR)
        bar = take_bottom(canvas.rect, canvas.px(_BAR))
        shows = (playhead.moment, playhead.playing, playhead.speed, playhead.side)
        self._bar.draw(
            canvas, bar, partial(self._draw_bar, canvas, bar), shows, display.reuse_panels
        )
        paint = partial(draw_strip, canvas, strip, display, self._tools(canvas))
        blow = display.blow
        news = (blow and blow.shows, display.state, display.log.position, playhead.moment)
        self._strip.draw(canvas, strip, paint, news, display.reuse_panels)
        display.reuse_panels = False

    def _shortcuts(self) -> dict[Shortcut, Callback]:
        return {move.shortcut: move.press for move in transport.moves(self.playhead)} | {
            keys.SLOWER: partial(self.playhead.change_speed, -1),
            keys.FASTER: partial(self.playhead.change_speed, 1),
            keys.VIEWPOINT: self._next_viewpoint,
            keys.EXPORT: self._exporter.offer,
        }

    def _tools(self, canvas: Canvas) -> list[Tool]:
        over = self.playhead.at_the_end and self.timeline.end.verdict is not None
        export = f"{keys.EXPORT.label} ({caption(keys.EXPORT.key(canvas.settings))})"
        return [
            Tool(
                "play on", "Play on", self._play_on, keys.PLAY_ON, _OVER * over, keys.PLAY_ON.label
            ),
            Tool("review", "Review", self._review, keys.REVIEW, tip="Was it luck, or the play?"),
            Tool("export", "Export", self._exporter.offer, tip=export),
        ]

    def _draw_bar(self, canvas: Canvas, bar: Rect) -> None:
        row, styles = flat_panel(canvas, bar), self.display.board.scene.styles
        transport.draw_transport(canvas, row, self.playhead)
        room = centred(bar, bar.width, canvas.px(track.HEIGHT)).move_to(x=row.x, width=row.width)
        self.track.draw(canvas, room, self.playhead.moment, styles)

    def _click(self, cell: Cell) -> None:
        if self.display.playback.speech:
            self.display.playback.end_speech()
        self.display.subject = self.display.state.occupied.get(cell)

    def _next_viewpoint(self) -> None:
        sides = self.playhead.viewpoints
        self.playhead.look_as(sides[(sides.index(self.playhead.side) + 1) % len(sides)])

    def _play_on(self) -> None:
        playhead = self.playhead
        playhead.seek(playhead.moment)
        moment = playhead.moment
        where = f"action {moment}, in round {max(self.timeline.round_at(moment), 1)}"
        self.app.push(PlayOnDialog(self.app, self._record, Juncture(moment), where, playhead.side))

    def _review(self) -> None:

        def watch(moment: int) -> None:
            self.app.pop()
            self.playhead.seek(moment)
            self.playhead.step_on()

        self.playhead.seek(self.playhead.moment)
        if self._review_again:
            self._review_again()
        else:
            self._review_again = self.app.navigator.open_review(self._record, self.timeline, watch)


def _viewpoints(record: Record) -> list[str | None]:
    """An unfinished battle offers only an onlooker's view and, with one human, that player's."""
    sides = record.scenario.sides
    if record.finished:
        return [None, *(side.name for side in sides)]
    humans = [side.name for side in sides if side.player == HUMAN]
    return [*humans, ONLOOKER] if len(humans) == 1 else [ONLOOKER]
