"""Events, played one after another at a pace that the eye can follow. It runs no rules."""

from collections import deque
from collections.abc import Callable, Iterable

from pygame import Surface

from skirmish.draw.animation import Beat, draw_flourishes, poses_in, squared_up
from skirmish.draw.animation.beat import exchange_with
from skirmish.draw.camera import Camera
from skirmish.draw.captions import Caption, caption_for, laid_out
from skirmish.draw.geometry import Layout
from skirmish.draw.poses import Pose
from skirmish.draw.speech import reading_seconds
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.references import FigureId
from skirmish.model.state import State

_CAPTION_SECONDS, _LINGER_SECONDS = 0.25, 0.7


class Playback:
    """`state` trails the events that were added, until it is no longer `busy`.

    A speech holds everything up until it has been read or skipped, whatever the speed.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.beat: Beat | None = None
        """The event being shown, among its neighbours. `state` already includes it."""
        self.exchange: list[e.Event] = []
        """The events so far of the blow on show. It stays until it has ended."""
        self.holding = False
        """Whether the last blow stays on show after it has ended, as in a paused replay."""
        self.on_event: Callable[[e.Event, State], None] = lambda event, state: None
        self._layout = Layout.of(state.board, state.scenario.art)
        self._queue: deque[e.Event] = deque()
        self._captions: list[Caption] = []
        self._speeches: deque[e.Said] = deque()
        self._elapsed = self._length = self._read = 0.0
        self._plunging: FigureId | None = None
        self.lingering = False
        """Whether the blow on show is over, and stays only to be read."""

    @property
    def event(self) -> e.Event | None:
        return self.beat.event if self.beat else None

    @property
    def speech(self) -> e.Said | None:
        return self._speeches[0] if self._speeches else None

    @property
    def busy(self) -> bool:
        return bool(self._speeches) or self._playing

    @property
    def _playing(self) -> bool:
        return bool(self._queue or self._length or (self._is_over and not self.holding))

    @property
    def _is_over(self) -> bool:
        return bool(self.exchange) and isinstance(self.exchange[-1], e.BlowEnded)

    @property
    def progress(self) -> float:
        """How far through `event` it is, from 0 to 1."""
        return self._elapsed / self._length if self._length else 1

    @property
    def shown(self) -> State:
        """The state to draw on the board."""
        return self.beat.shown(self.progress) if self.beat and self._length else self.state

    def add(self, events: Iterable[e.Event]) -> None:
        self._queue.extend(events)

    def recite(self, events: Iterable[e.Event]) -> None:
        """Shows what was said in events that `state` already includes."""
        self._speeches.extend(event for event in events if isinstance(event, e.Said))

    def jump(self, state: State, under_way: Iterable[e.Event] = ()) -> None:
        """Drops all that was to come. `under_way` are the events of an unfinished action."""
        self.state, self.beat, self._length, self._read = state, None, 0, 0
        self._queue.clear()
        self._speeches.clear()
        self._captions, self.exchange, self._plunging = [], [], None
        for event in under_way:
            self._note(event)

    def skip(self) -> None:
        """Ends the speech on show, or else goes on to the next one, or to the end."""
        if self._speeches:
            self.end_speech()
        self.rush()

    def end_speech(self) -> None:
        self._speeches.popleft()
        self._read = 0

    def rush(self) -> None:
        """As `skip`, but it leaves a speech to be read."""
        captions = self._captions
        while self._playing and not self._speeches:
            self._next()
        self._captions = captions

    def update(self, seconds: float, speed: float = 1) -> bool:
        """Lets time pass, and says whether anything moved."""
        moved, played = self.busy or bool(self._captions), seconds * speed
        self._captions = [each for caption in self._captions if (each := caption.aged(played))]
        if said := self.speech:
            self._read += seconds
            if self._read >= reading_seconds(said):
                self.end_speech()
            return True
        self._elapsed += played * self.busy  # idle time must not be taken off the next animation
        while self._playing and not self._speeches and self._elapsed >= self._length:
            self._next()
        return moved

    def draw_floats(self, surface: Surface, camera: Camera) -> None:
        """What flies over the figures, and the wounds and words that float up from them."""
        if self.beat and self._length:
            draw_flourishes(surface, camera, self.beat, self.progress)
        due = [caption for caption in self._captions if caption.age >= 0]
        bases = (self.state.figures[caption.figure].cells for caption in due)
        points = [camera.project(self._layout.middle(cells)) for cells in bases]
        surface.blits(laid_out(zip(due, points, strict=True), camera.cell, surface.get_rect()))

    @property
    def poses(self) -> dict[FigureId, Pose]:
        if self.beat and self._length:
            return poses_in(self.beat, self._layout, self.progress)
        if self.exchange and isinstance(blow := self.exchange[0], e.Struck | e.Loosed):
            return squared_up(self.state, self._layout, *blow.parties)
        return {}

    def _next(self) -> None:
        """Ends what is being shown, and begins the next thing."""
        self._elapsed, self._length, self.beat = max(self._elapsed - self._length, 0), 0, None
        answered = self._queue and isinstance(self._queue[0], e.Opening)  # by a counter or riposte
        done = self._is_over and (self._queue or not self.holding)
        if self.exchange and (done or answered):
            self.lingering = not self.lingering
            if self.lingering:
                self._length = _LINGER_SECONDS
            else:
                self.exchange = []
        elif self._queue:
            self._begin(self._queue.popleft())
        if self._speeches or not self.busy:
            self._elapsed = 0

    def _begin(self, event: e.Event) -> None:
        before, self.state = self.state, apply(self.state, event)
        self._note(event)
        following = self._queue[0] if self._queue else None
        self.beat = beat = Beat(before, event, self.state, self.exchange, following)
        self.recite([event])
        if self._plunging:  # it is out of sight, and must not be seen again as it dies
            self._plunging = None if self.state.figures[self._plunging].fate else self._plunging
        else:
            self._length = beat.seconds
            if caption := caption_for(event, following):
                self._captions = [caption._replace(age=-beat.caption_wait), *self._captions]
                self._length = self._length or _CAPTION_SECONDS
            self._plunging = event.figure if isinstance(event, e.Plunged) else None
        self.on_event(event, self.state)

    def _note(self, event: e.Event) -> None:
        self.exchange = exchange_with(self.exchange, event)
        self.lingering &= not isinstance(event, e.Opening)
