"""The replay viewer. It shows recorded events and runs no rules."""

from functools import partial

import pygame
from pygame import Rect

from skirmish import words
from skirmish.board import Cell
from skirmish.draw import palette, text
from skirmish.engine.timeline import Timeline
from skirmish.model.record import Record
from skirmish.model.scenario import HUMAN
from skirmish.ui.app import App
from skirmish.ui.battle.retained import Retained
from skirmish.ui.battle.theatre import Theatre, backing
from skirmish.ui.canvas import SMALL, Action, Canvas
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.keys import Shortcut, key_of
from skirmish.ui.layout import take_left, take_right, take_top
from skirmish.ui.replay import keys, tallies, track, transport
from skirmish.ui.replay.play_on import PlayOnDialog
from skirmish.ui.replay.playhead import ONLOOKER, Playhead
from skirmish.ui.replay.sharing import Sharing
from skirmish.ui.screen import Screen
from skirmish.ui.widgets import ROW, button

_STRIP = 164
_OVER = "The battle is over here. Step back to play on."


class ReplayScreen(Screen):
    """It starts to play at once, from `moment`."""

    def __init__(self, app: App, record: Record, moment: int = 0) -> None:
        super().__init__(app)
        self.timeline = timeline = Timeline(record)
        self.theatre = Theatre(app, timeline.state_at(0), consult_rules=False)
        self.playhead = Playhead(timeline, self.theatre, app.settings.animation_speed or 1)
        self.track = track.Track(self.playhead)
        self.theatre.log.foresight = True
        self.theatre.log.on_pick = self.playhead.seek_event
        self.theatre.board.on_click = self._click
        self._sharing, self._strip = Sharing(app, timeline), Retained()
        self.controls.focus = track.NAME
        humans = [side.name for side in record.scenario.sides if side.player == HUMAN]
        if humans and timeline.end.result is None:  # its secrets are still in play
            self.playhead.look_as(humans[0] if len(humans) == 1 else ONLOOKER)
        self.playhead.seek(moment)
        self.playhead.play_or_pause()

    def update(self, seconds: float) -> bool:
        return self.playhead.update(seconds)

    def back(self) -> None:
        choices: dict[str, Action | None] = {
            "Leave the replay": self.app.pop,
            "Export…": self._sharing.offer,
            "Rules": self.app.open_rules,
        }
        self.app.push(ListDialog(self.app, self.timeline.record.scenario.title, choices))

    def handle(self, event: pygame.Event) -> bool:
        if key_of(event):
            for shortcut, action in self._shortcuts().items():
                if self.app.pressed(event, shortcut):
                    action()
                    return True
        return self.theatre.handle(event)

    def draw(self, canvas: Canvas) -> None:
        theatre, playhead = self.theatre, self.playhead
        strip = theatre.draw(canvas, self.back, _STRIP)
        shows = (playhead.moment, playhead.playing, playhead.speed, playhead.side, theatre.busy)
        paint = partial(self._draw_strip, canvas, strip)
        self._strip.draw(canvas, strip, paint, (shows, theatre.state), theatre.calm)
        theatre.calm = False

    def _shortcuts(self) -> dict[Shortcut, Action]:
        return {move.shortcut: move.press for move in transport.moves(self.playhead)} | {
            keys.SLOWER: partial(self.playhead.change_speed, -1),
            keys.FASTER: partial(self.playhead.change_speed, 1),
            keys.VIEWPOINT: self._next_viewpoint,
        }

    def _draw_strip(self, canvas: Canvas, strip: Rect) -> None:
        area, playhead, gap = backing(canvas, strip), self.playhead, canvas.px(5)
        styles = self.theatre.board.scene.styles
        row = take_top(area, canvas.px(tallies.HEIGHT), canvas.px(4))
        tallies.draw_tallies(canvas, row, self.theatre.state, styles)
        self.track.draw(
            canvas, take_top(area, canvas.px(track.HEIGHT), gap), playhead.moment, styles
        )
        transport.draw_transport(canvas, take_top(area, canvas.px(ROW), gap), playhead)
        over = playhead.at_the_end and self.timeline.end.result is not None
        offers = (
            ("Play on from here", self._play_on, keys.PLAY_ON, 166, _OVER * over),
            ("Review", self._review, keys.REVIEW, 100, ""),
            ("Export", self._sharing.offer, keys.EXPORT, 126, ""),
        )
        row = take_right(area, sum(canvas.px(offer[3]) + gap for offer in offers))
        for label, press, key, width, refusal in offers:
            take_left(row, gap)
            box = take_left(row, canvas.px(width))
            button(canvas, box, label, press, key=key, refusal=refusal, size=14)
        if playhead.at_the_end and not self.theatre.busy:
            note, ink = words.result(self.timeline.end), palette.BRIGHT_BRASS
        else:
            note, ink = f"Replay: {self.timeline.record.scenario.title}", palette.MUTED
        text.write(canvas.surface, note, area, canvas.style(SMALL, ink), may_cut=True)

    def _click(self, cell: Cell) -> None:
        self.theatre.subject = self.theatre.state.occupied.get(cell)

    def _next_viewpoint(self) -> None:
        sides = list(transport.viewpoints(self.playhead))
        self.playhead.look_as(sides[(sides.index(self.playhead.side) + 1) % len(sides)])

    def _play_on(self) -> None:
        playhead = self.playhead
        playhead.seek(playhead.moment)
        self.app.push(PlayOnDialog(self.app, self.timeline, playhead.moment, playhead.side))

    def _review(self) -> None:
        from skirmish.ui.report import ReviewScreen  # its package shows this one's stills

        def watch(moment: int) -> None:
            self.app.pop()
            self.playhead.seek(moment)
            self.playhead.step_on()

        self.playhead.seek(self.playhead.moment)
        self.app.push(ReviewScreen(self.app, self.timeline, watch))
