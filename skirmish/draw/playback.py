"""Events, played one after another at a pace that the eye can follow. It runs no rules."""

import math
from collections import deque
from collections.abc import Callable, Iterable

from pygame import Surface, Vector2

from skirmish.draw.camera import Camera
from skirmish.draw.captions import Caption, caption_for, laid_out
from skirmish.draw.geometry import CELL, Layout
from skirmish.draw.poses import Pose, lunge
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.dice import Purpose
from skirmish.model.references import FigureId
from skirmish.model.state import State

# Seconds at normal speed. Routine rolls take none: what they lead to shows if they bite.
_SECONDS: dict[type[e.Event], float] = {
    e.RoundBegan: 0.8,
    e.Declared: 0.2,
    e.Struck: 0.2,
    e.Aimed: 0.3,
    e.Called: 0.25,
    e.Defended: 0.25,
    e.AimShown: 0.35,
    e.Nudged: 0.4,
    e.Opposed: 0.55,
    e.Contested: 0.55,
    e.AttackRolled: 0.3,
    e.EffectPicked: 0.3,
    e.Landed: 0.5,
    e.Blocked: 0.5,
    e.Missed: 0.5,
    e.TableRead: 0.55,
    e.DamageAdded: 0.3,
    e.Wounded: 0.35,
    e.Fell: 0.5,
    e.Escaped: 0.5,
    e.Performed: 0.4,
    e.StatusActed: 0.3,
    e.Entered: 0.5,
    e.Left: 0.5,
    e.TerrainChanged: 0.3,
}
_SHOWN_ROLLS = (
    Purpose.AIM,
    Purpose.GUARD,
    Purpose.DAMAGE,
    Purpose.OPPOSED,
    Purpose.ATTACK,
    Purpose.CONTEST,
    Purpose.ACT,
    Purpose.EFFECT,
)
_ROLL_SECONDS, _STEP_SECONDS, _CAPTION_SECONDS, _LINGER_SECONDS = 0.42, 0.085, 0.25, 0.7
_GESTURE = 0.3 * CELL  # how far a figure leans into an act that is no blow
_OUT, _BACK = 0.3, 0.45  # the shares of a lunge's time that are spent going and returning


class Playback:
    """`state` trails the events that were added, until it is no longer `busy`."""

    def __init__(self, state: State) -> None:
        self.state = self._before = state
        self.event: e.Event | None = None
        """The one being shown. `state` already includes it."""
        self.exchange: list[e.Event] = []
        """The events so far of the blow on show. It stays until it has ended."""
        self.holding = False
        """Whether the last blow stays on show after it has ended, as in a paused replay."""
        self.on_event: Callable[[e.Event, State], None] = lambda event, state: None
        self._layout = Layout.of(state.board, state.scenario.art)
        self._queue: deque[e.Event] = deque()
        self._captions: list[Caption] = []
        self._elapsed = self._length = 0.0
        self.lingering = False
        """Whether the blow on show is over, and stays only to be read."""

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._length or (self._is_over and not self.holding))

    @property
    def _is_over(self) -> bool:
        return bool(self.exchange) and isinstance(self.exchange[-1], e.BlowEnded)

    @property
    def progress(self) -> float:
        """How far through `event` it is, from 0 to 1."""
        return self._elapsed / self._length if self._length else 1

    def add(self, events: Iterable[e.Event]) -> None:
        self._queue.extend(events)

    def jump(self, state: State, under_way: Iterable[e.Event] = ()) -> None:
        """Drops all that was to come. `under_way` are the events of an unfinished action."""
        self.state, self.event, self._length = state, None, 0
        self._queue.clear()
        self._captions, self.exchange = [], []
        for event in under_way:
            self._note(event)

    def skip(self) -> None:
        captions = self._captions
        while self.busy:
            self._next()
        self._captions = captions

    def update(self, seconds: float) -> bool:
        """Lets time pass, and says whether anything moved."""
        moved = self.busy or bool(self._captions)
        self._captions = [each for caption in self._captions if (each := caption.aged(seconds))]
        self._elapsed += seconds * self.busy  # idle time must not be taken off the next animation
        while self.busy and self._elapsed >= self._length:
            self._next()
        return moved

    def draw_floats(self, surface: Surface, camera: Camera) -> None:
        """The wounds and words that float up from the figures."""
        bases = (self.state.figures[caption.figure].cells for caption in self._captions)
        points = [camera.project(self._layout.middle(cells)) for cells in bases]
        captions = zip(self._captions, points, strict=True)
        surface.blits(laid_out(captions, camera.cell, surface.get_rect()))

    @property
    def poses(self) -> dict[FigureId, Pose]:
        progress = self.progress
        match self.event:
            case e.Moved(figure=name, path=path):
                mover, grid = self._before.figures[name], self.state.board.grid
                bases = [mover.cells, *(grid.footprint(at, mover.base) for at in path)]
                return {name: _walking([Vector2(self._layout.middle(b)) for b in bases], progress)}
            case e.Landed() | e.Blocked() | e.Missed():
                return self._striking(self.event.attacker, self.event.defender)
            case e.Performed():
                return self._squared_up(*self.event.parties, progress)
            case e.Entered(placement):
                x, y = self._place(placement.name)
                return {placement.name: Pose((x, y), alpha=round(255 * progress))}
            case e.Wounded(figure=name):
                x, y = self._place(name)
                shake = math.sin(progress * 5 * math.pi) * (1 - progress) * CELL * 0.07
                return {name: Pose((x + shake, y), flash=1 - progress)}
            case e.Fell(figure=name) | e.Escaped(figure=name) | e.Left(figure=name):
                x, y = self._place(name)
                return {name: Pose((x, y), alpha=round(255 * (1 - progress)))}
        if self.exchange and isinstance(blow := self.exchange[0], e.Struck):
            return self._squared_up(blow.attacker, blow.defender, 0)
        return {}

    def _next(self) -> None:
        """Ends what is being shown, and begins the next thing."""
        self._elapsed, self._length, self.event = max(self._elapsed - self._length, 0), 0, None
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
        if not self.busy:
            self._elapsed = 0

    def _begin(self, event: e.Event) -> None:
        self._before, self.state, self.event = self.state, apply(self.state, event), event
        self._note(event)
        self._length = _seconds(event)
        if caption := caption_for(event):
            self._captions = [caption, *self._captions]
            self._length = self._length or _CAPTION_SECONDS
        self.on_event(event, self.state)

    def _note(self, event: e.Event) -> None:
        if isinstance(event, e.Opening):
            self.exchange, self.lingering = [event], False
        elif self.exchange:
            self.exchange = [] if self._is_over else [*self.exchange, event]

    def _place(self, name: FigureId) -> Vector2:
        return Vector2(self._layout.middle(self.state.figures[name].cells))

    def _striking(self, name: FigureId, foe: FigureId) -> dict[FigureId, Pose]:
        poses = self._squared_up(name, foe, self.progress)
        blow = self.exchange[0] if self.exchange else None
        if poses and isinstance(blow, e.Struck) and blow.parties == (name, foe):
            poses[name] = lunge(self.state, self._layout, blow, _stretch(self.progress))
        return poses

    def _squared_up(self, name: FigureId, foe: FigureId, lean: float) -> dict[FigureId, Pose]:
        here, there = self._place(name), self._place(foe)
        if here == there or any(self.state.figures[each].fate for each in (name, foe)):
            return {}
        facing = (there - here).as_polar()[1]
        x, y = here.move_towards(there, _GESTURE * _stretch(lean))
        return {name: Pose((x, y), facing), foe: Pose((there.x, there.y), facing + 180)}


def _seconds(event: e.Event) -> float:
    match event:
        case e.Moved(path=path):
            return _STEP_SECONDS * (len(path) + 1.5)
        case e.Rolled(purpose=purpose):
            return _ROLL_SECONDS * (purpose in _SHOWN_ROLLS)
    return _SECONDS.get(type(event), 0)


def _stretch(progress: float) -> float:
    """Quickly out, a moment at full stretch, and more slowly back."""
    share = max(min(progress / _OUT, (1 - progress) / _BACK, 1), 0)
    return share * share * (3 - 2 * share)


def _walking(places: list[Vector2], progress: float) -> Pose:
    """A miniature is lifted a little for each step."""
    steps = progress * (len(places) - 1)
    index = min(int(steps), len(places) - 2)
    start, end = places[index], places[index + 1]
    x, y = start.lerp(end, min(steps - index, 1))
    hop = abs(math.sin(steps * math.pi)) * CELL * 0.08
    return Pose((x, y - hop), (end - start).as_polar()[1])
