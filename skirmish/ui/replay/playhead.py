"""Where a replay has got to, how it moves, and through whose eyes it is seen."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain

from skirmish.engine.secrets import state_seen_by
from skirmish.engine.timeline import Timeline
from skirmish.model.events import Event
from skirmish.model.state import State
from skirmish.ui.battle.cues import cells_of, figure_of
from skirmish.ui.battle.display import BattleDisplay

SPEEDS = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
ONLOOKER = ""  # no side has this name, so this viewpoint sees no secrets


class Playhead:
    """`moment` is the number of actions played, including one that is still being animated.

    `viewpoints` are the sides through whose eyes it may be seen, starting with the first. None
    sees all that the timeline holds.
    """

    def __init__(
        self,
        timeline: Timeline,
        display: BattleDisplay,
        speed: float,
        viewpoints: Sequence[str | None],
    ) -> None:
        self.timeline, self._display, self.viewpoints = timeline, display, viewpoints
        self.moment, self.playing = 0, False
        self.speed = min(SPEEDS, key=lambda offered: abs(offered - speed))
        self.side: str | None = None
        self._events_before = list(accumulate(map(len, timeline.actions), initial=0))
        self.look_as(viewpoints[0])

    @property
    def at_the_end(self) -> bool:
        return self.moment == self.timeline.length

    def look_as(self, side: str | None) -> None:
        self.side = self._display.side = side
        self._display.tell(self._seen(list(chain.from_iterable(self.timeline.actions))))
        self._show(self.moment, with_dice=not self.playing)

    def seek(self, moment: int, with_dice: bool = False) -> None:
        """Pauses there. `with_dice` leaves on show any blow that the last action struck."""
        self.playing = False
        self._show(min(max(moment, 0), self.timeline.length), with_dice)

    def seek_event(self, index: int) -> None:
        """Pauses just after the action that holds this event."""
        self.seek(bisect_right(self._events_before, index), with_dice=True)

    def step_on(self) -> None:
        """Plays one action, cutting short any that is being played, and pauses."""
        self.seek(self.moment)
        if not self.at_the_end:
            self._play_next()

    def play_or_pause(self) -> None:
        """A pause comes at the end of the action. From the end, play starts again."""
        if self.at_the_end and not self.playing:
            self.seek(0)
        self.playing = not self.playing
        self._display.playback.holding = not self.playing

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def update(self, seconds: float) -> bool:
        """Says whether to draw again."""
        display = self._display
        moved = display.update(seconds, self.speed)
        if display.busy:
            return moved
        display.log.position = self._events_before[self.moment]
        if not self.playing:
            return moved
        if self.at_the_end:
            self.playing = False
        else:
            self._play_next()
        return True

    def _show(self, moment: int, with_dice: bool) -> None:
        display, state = self._display, self._state_at(moment)
        last = self._seen(self.timeline.actions[moment - 1]) if moment else ()
        self.moment, position = moment, self._events_before[moment]
        if state.round != display.state.round:
            display.board.close_in_on(state)
        display.playback.holding = not self.playing
        display.show(state, position, last if with_dice else ())
        display.log.position = position
        display.log.follow()
        subject = next(filter(None, map(figure_of, last)), None)
        if subject is None and not state.waiting:  # between rounds, nobody is next to act
            subject = display.subject or next(iter(state.figures))
        display.subject = subject
        display.board.watch([cell for event in last for cell in cells_of(event, state)])

    def _play_next(self) -> None:
        self.moment += 1
        events = self._seen(self.timeline.actions[self.moment - 1])
        self._display.playback.holding = not self.playing
        self._display.play(events)

    def _state_at(self, moment: int) -> State:
        state = self.timeline.state_at(moment)
        return state if self.side is None else state_seen_by(self.side, state)

    def _seen(self, events: Sequence[Event]) -> Sequence[Event]:
        side, state = self.side, self.timeline.end
        return events if side is None else [event.seen_by(side, state) for event in events]
