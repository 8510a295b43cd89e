"""An event among its neighbours, which decide how long it takes and what flies in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from msgspec.structs import replace

from skirmish.draw.magic import Aura, spell_aura, status_aura
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.dice import Purpose
from skirmish.model.figure import Nerve
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.weapons import Gear, Trait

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
    e.Returned: 0.5,
    e.TerrainChanged: 0.6,
    e.Loosed: 0.3,
    e.MistRose: 1.0,
    e.MistCleared: 0.9,
    e.DoorSwung: 0.5,
    e.Plunged: 0.9,
    e.Alarmed: 0.6,
    e.NerveTested: 0.45,
    e.NerveChanged: 0.5,
    e.Fled: 0.6,
    e.Traded: 0.7,
    e.PrizeTaken: 0.5,
    e.PrizeFetched: 0.9,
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
    Purpose.SHOT,
    Purpose.PART,
    Purpose.SPELL,
    Purpose.MORALE,
)
_AURAS: dict[type[e.Event], Aura] = {
    e.Healed: Aura.HEALING,
    e.Altered: Aura.GLITTER,
    e.SideChanged: Aura.GLITTER,
    e.PrizeFetched: Aura.GLITTER,
    e.MistRose: Aura.MIST,
    e.MistCleared: Aura.MIST,
    e.Entered: Aura.DUST,
    e.Left: Aura.DUST,
    e.Returned: Aura.DUST,
    e.TerrainChanged: Aura.DUST,
    e.DoorSwung: Aura.DUST,
}
_ROLL_SECONDS, _STEP_SECONDS, _BURST_SECONDS, _AREA_SECONDS = 0.42, 0.085, 0.5, 0.8
_LAUNCH_SECONDS, _CELL_SECONDS, _IMPACT_SECONDS = 0.2, 0.04, 0.2
_LONGEST_FLIGHT = 0.9  # seconds
_HALF_WAY = 0.5


@dataclass(frozen=True, eq=False)
class Beat:
    before: State
    event: e.Event
    state: State  # after the event
    exchange: Sequence[e.Event] = ()  # the blow that it is in, up to and with it
    following: e.Event | None = None

    @property
    def opening(self) -> e.Event | None:
        return self.exchange[0] if self.exchange else None

    @cached_property
    def flight(self) -> tuple[FigureId, FigureId] | None:
        """From whom to whom a missile or a spell flies. A shot flies once its dice have fallen."""
        match self.event, self.opening:
            case e.SpellCast(caster, target), _ if caster != target:
                return caster, target
            case e.Missed(), e.Loosed() if isinstance(self.following, e.Strayed):
                return None  # it flies at the friend instead
            case e.Landed(attacker, victim) | e.Missed(attacker, victim), e.Loosed():
                return attacker, victim
        return None

    @cached_property
    def flight_seconds(self) -> float:
        if not self.flight:
            return 0
        start, end = (self.state.figures[name].at for name in self.flight)
        cells = self.state.board.grid.distance(start, end)
        return min(_LAUNCH_SECONDS + _CELL_SECONDS * cells, _LONGEST_FLIGHT)

    @cached_property
    def aura(self) -> Aura | None:
        """That bursts in it."""
        match self.event, self.opening:
            case e.SpellCast(spell=spell), _:
                return spell_aura(self.state.scenario.spells[spell])
            case e.StatusGiven(status=status), _:
                return status_aura(status)
            case e.Wounded(source=e.Source.EFFECT), e.SpellCast(spell=spell):
                fiery = spell_aura(self.state.scenario.spells[spell]) is Aura.FIRE
                return Aura.FIRE if fiery else Aura.HARM
            case e.Wounded(source=e.Source.EFFECT), e.StatusActed():
                return Aura.FIRE
            case e.Tangled(), e.SpellCast():
                return Aura.SNARE
            case e.NerveChanged(nerve=nerve), _:
                return Aura.BOON if nerve is Nerve.STEADY else Aura.DREAD
            case e.Moved(gait=e.Gait.PLACED), _:
                return Aura.DUST
        return _AURAS.get(type(self.event))

    @cached_property
    def seconds(self) -> float:
        match self.event:
            case e.SpellCast(target=target, cells=cells):
                # A spell on one figure bursts only if it takes hold, and mist rolls in by itself.
                spreads = len(cells) > len(self.state.figures[target].cells)
                bursts = spreads and self.aura is not Aura.MIST
                return self.flight_seconds + (_AREA_SECONDS if bursts else _IMPACT_SECONDS)
            case e.Landed() | e.Missed() if isinstance(self.opening, e.Loosed):
                return self.flight_seconds + _IMPACT_SECONDS if self.flight else 0
            case e.Moved(gait=e.Gait.PLACED):
                return _AREA_SECONDS
            case e.Moved(path=path):
                return _STEP_SECONDS * (len(path) + 1.5)
            case e.Rolled(purpose=purpose):
                return _ROLL_SECONDS * (purpose in _SHOWN_ROLLS)
        return max(_SECONDS.get(type(self.event), 0), _BURST_SECONDS * bool(self.aura))

    @property
    def arrival(self) -> float:
        """The share of its time that passes before what flies has arrived."""
        return self.flight_seconds / self.seconds if self.flight else 0

    @property
    def caption_wait(self) -> float:
        """Seconds before its caption may rise, which would give a miss away or hide a prize."""
        if isinstance(self.event, e.PrizeTaken | e.PrizeFetched):
            return self.seconds * 0.7
        return self.flight_seconds * isinstance(self.event, e.Missed)

    def shown(self, progress: float) -> State:
        """The state to draw. An event changes it at once, but the eye must see the cause first."""
        match self.event:
            case e.MistRose() | e.MistCleared() | e.TerrainChanged() | e.DoorSwung():
                return self.before if progress < _HALF_WAY else self.state
            case e.PrizeTaken():
                return self._prize_in_the_air
        return self._before_the_shot_lands if progress < self.arrival or self._aims else self.state

    @property
    def _aims(self) -> bool:
        flown = any(isinstance(event, e.Landed | e.Missed) for event in self.exchange)
        return isinstance(self.opening, e.Loosed) and not flown

    @cached_property
    def _prize_in_the_air(self) -> State:
        return replace(self.before, prizes=self.state.prizes)

    @cached_property
    def _before_the_shot_lands(self) -> State:
        state, shot = self.state, self.opening
        if not isinstance(shot, e.Loosed):
            return state
        if any(isinstance(event, e.Thrown) for event in self.exchange):
            state = replace(state, ground=state.ground[:-1])
        if self._aims:
            armed = replace(state.figures[shot.attacker], held=Gear(shot.weapon))
            state = replace(state, figures=state.figures | {shot.attacker: armed})
        return state

    @property
    def throws(self) -> bool:
        """Whether it is in a shot in which the weapon itself flies."""
        shot, weapons = self.opening, self.state.scenario.weapons
        return isinstance(shot, e.Loosed) and Trait.THROWN in weapons[shot.weapon].traits


def beats(state: State, events: Sequence[e.Event]) -> Iterator[Beat]:
    exchange: list[e.Event] = []
    for event, following in zip_longest(events, events[1:]):
        exchange = exchange_with(exchange, event)
        before, state = state, apply(state, event)
        yield Beat(before, event, state, exchange, following)


def exchange_with(exchange: list[e.Event], event: e.Event) -> list[e.Event]:
    """The events so far of the blow that this one is in. There are none if it is in no blow."""
    if isinstance(event, e.Opening):
        return [event]
    return [*exchange, event] if exchange and not isinstance(exchange[-1], e.BlowEnded) else []
