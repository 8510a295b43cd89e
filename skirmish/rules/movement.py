"""Where a figure may go: on foot, closing in, dodging, pressing or pushed."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import filterfalse

from msgspec import Struct

from skirmish.board import Board, Cell, Size
from skirmish.board.bitboard import Bitboard, Bits, Sight
from skirmish.board.memo import Memo
from skirmish.board.paths import Routes
from skirmish.board.stencils import OVERHANG
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.ruleset import RuleSet
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import foes_in_reach_after, gap, has_line, standing_at, why_out_of_reach
from skirmish.rules.reach import (
    enemies_inside,
    engages,
    holders,
    is_inside,
)


class Walk(Struct, frozen=True):
    """The places where a move may end, and the way to each."""

    ends: Sequence[Cell]
    routes: Routes


class Engaged:
    """The places within a move where one of these foes would engage the mover."""

    def __init__(self, state: State, mover: Figure, foes: Iterable[Figure]) -> None:
        self._state, self._mover = state, mover
        self.bitboard = bitboard = bitboard_around(state, mover)
        self._doubtful: list[tuple[Figure, Bits]] = []
        surely = perhaps = 0
        for foe in foes:
            sight = bitboard.sights[foe.cells, arms_of(state, foe).engaging_gaps]
            clear, doubtful = past_others(state, sight, foe, mover)
            surely |= clear
            if doubtful:
                perhaps |= doubtful
                self._doubtful.append((foe, doubtful))
        self.surely = surely
        self.perhaps = (
            perhaps & ~surely
        )  # a figure may block these lines; they are traced on demand

    def __contains__(self, at: Cell) -> bool:
        bit = self.bitboard.bit[at]
        if not bit & self.perhaps:
            return bool(bit & self.surely)
        there = standing_at(self._state, self._mover, at)
        for foe, doubtful in self._doubtful:
            if bit & doubtful and has_line(self._state, foe, there):
                return True
        return False


def bitboard_around(state: State, mover: Figure) -> Bitboard:
    """A bitboard that holds every place that the figure could move to."""
    steps = mover.character.move
    if mover.statuses:
        steps = max(steps, move_allowance(mover))
    return state.board.bitboards[mover.cells[0], mover.base, steps]


def _overlapping(bitboard: Bitboard, figures: Iterable[Figure]) -> Bits:
    places = 0
    for figure in figures:
        places |= bitboard.covering[figure.cells]
    return places


def past_others(state: State, sight: Sight, foe: Figure, mover: Figure) -> tuple[Bits, Bits]:
    """Of a foe's sight, the places that no third figure can hide, and the rest."""
    if sight.span:
        crowd = state.crowd
        near = crowd.reaching(foe.cells[0], sight.span, state.board.grid.SPREAD)
        if others := near & ~(crowd.bits[foe.name] | crowd.bits[mover.name]):
            return sight.past([cell for other in state.members(others) for cell in other.cells])
    return sight.places, 0


def _inside_places(state: State, bitboard: Bitboard, mover: Figure, longer: Figure) -> Bits:
    sight = bitboard.sights[longer.cells, arms_of(state, longer).inside_gaps]
    places, doubtful = past_others(state, sight, longer, mover)
    for at in bitboard.places(doubtful):
        if is_inside(state, standing_at(state, mover, at), longer):
            places |= bitboard.bit[at]
    return places


def free_places(state: State, mover: Figure, places: Iterable[Cell]) -> Iterator[Cell]:
    """Those of the places where no other figure is in the way, except the mover's own."""
    occupied = state.occupied
    if len(mover.cells) == 1:
        return filterfalse(occupied.__contains__, places)
    footprint, own = state.board.grid.footprint, mover.cells

    def is_free(at: Cell) -> bool:
        for cell in footprint(at, mover.base):
            if cell in occupied and occupied[cell] != mover.name:
                return False
        return at != own[0]

    return filter(is_free, places)


def walk(state: State, mover: Figure, unengaged_by: Collection[FigureId] = ()) -> Walk:
    """Where the figure can walk. The caller checks that it may move at all.

    A walk ends where a foe engages the figure, and never goes inside a foe that holds it at bay.
    """
    way = _walk(state, mover, unengaged_by)
    return Walk(list(_no_nearer(state, mover, way.ends)), way.routes) if mover.shaken else way


def _no_nearer(state: State, mover: Figure, places: Iterable[Cell]) -> Iterator[Cell]:
    """Those that a shaken figure will go to: it has not neared the enemy that is nearest there."""
    board, foes = state.board, state.enemies(mover)
    now = [board.gap(mover.cells, foe.cells) for foe in foes]

    def keeps_its_distance(at: Cell) -> bool:
        cells = board.grid.footprint(at, mover.base)
        gaps = [board.gap(cells, foe.cells) for foe in foes]
        least = min(gaps, default=0)
        return all(new >= old for new, old in zip(gaps, now, strict=True) if new == least)

    return filter(keeps_its_distance, places)


def _walk(state: State, mover: Figure, unengaged_by: Collection[FigureId]) -> Walk:
    budget = move_allowance(mover)
    foes = foes_in_reach_after(state, mover, budget or 1)
    if not foes:
        ways = state.board.open_routes[mover.cells[0], mover.base, budget]
        return Walk(ways.ends(_taken(state, mover, ways.bitboard, budget or 1)), ways)
    engaging = [foe for foe in foes if foe.name not in unengaged_by] if unengaged_by else foes
    engaged = Engaged(state, mover, engaging)
    bitboard = engaged.bitboard
    barred = _overlapping(bitboard, foes)
    for holder in holders(state, mover):
        barred |= _inside_places(state, bitboard, mover, holder)
    stops = engaged.surely, engaged.perhaps, engaged.__contains__
    ways = Routes(bitboard, mover.cells[0], budget, barred, *stops)
    return Walk(ways.ends(_taken(state, mover, bitboard, budget or 1)), ways)


def _taken(state: State, mover: Figure, bitboard: Bitboard, steps: int) -> Bits:
    """The places within so many steps that `free_places` would leave out, and perhaps others."""
    crowd, at = state.crowd, mover.cells[0]
    near = crowd.within(at, (steps + OVERHANG) * state.board.grid.SPREAD) & ~crowd.bits[mover.name]
    return _overlapping(bitboard, state.members(near)) | bitboard.bit[at]


def can_walk(state: State, mover: Figure) -> bool:
    """Whether `walk` has any end. Looking for one free step is quicker, and usually enough."""
    return any(steps(state, mover)) or bool(walk(state, mover).ends)


def breakout(state: State, mover: Figure) -> Walk:
    """The move after winning a break away. The foes that are inside the mover cannot stop it."""
    return walk(state, mover, [foe.name for foe in enemies_inside(state, mover)])


def can_break_out(state: State, mover: Figure) -> bool:
    return any(steps(state, mover)) or bool(breakout(state, mover).ends)


def way_inside(state: State, mover: Figure, longer: Figure) -> Walk:
    """The move after winning a close in. It must end inside `longer`, and able to strike."""
    ways = _ways_in(state, mover)
    too_far = ~ways.bitboard.ring(longer.cells, arms_of(state, longer).inside_gaps)
    return Walk(list(_footholds(state, mover, longer, ways.ends(too_far))), ways)


def _ways_in(state: State, mover: Figure) -> Routes:
    budget, bitboard = move_allowance(mover), bitboard_around(state, mover)
    barred = _overlapping(bitboard, foes_in_reach_after(state, mover, budget or 1))
    return Routes(bitboard, mover.at, budget, barred)


def can_get_inside(state: State, mover: Figure, longer: Figure) -> bool:
    """Whether `way_inside` has any end. One step usually settles it."""
    bitboard = bitboard_around(state, mover)
    near_enough = bitboard.ring(longer.cells, arms_of(state, longer).inside_gaps)
    beside = [at for at in _adjacent(state, mover) if bitboard.bit[at] & near_enough]
    if any(_footholds(state, mover, longer, beside)):
        return True
    return any(_footholds(state, mover, longer, _ways_in(state, mover).ends(~near_enough)))


def _footholds(
    state: State, mover: Figure, longer: Figure, places: Iterable[Cell]
) -> Iterator[Cell]:
    """Those of the places that are free, inside `longer`, and from which the mover can strike."""
    for at in () if mover.shaken else free_places(state, mover, places):
        there = standing_at(state, mover, at)
        if is_inside(state, there, longer) and not why_out_of_reach(state, there, longer):
            yield at


def _adjacent(state: State, mover: Figure) -> Iterator[Cell]:
    return free_places(state, mover, bitboard_around(state, mover).one_step_from(mover.cells[0]))


def steps(state: State, mover: Figure) -> Iterator[Cell]:
    """The free places one step away, except those inside an enemy that holds it at bay."""
    places, at_bay_by = _adjacent(state, mover), holders(state, mover)
    if mover.shaken:
        places = _no_nearer(state, mover, places)
    if not at_bay_by:
        return places
    return (
        at
        for at in places
        if not any(is_inside(state, standing_at(state, mover, at), foe) for foe in at_bay_by)
    )


def push_places(state: State, victim: Figure, foe: Figure) -> list[Cell]:
    """The free places one step farther from the foe, and after them any in a chasm."""
    stepping = [there.at for there in _stepping_back(state, victim, foe)]
    return stepping + drop_places(state, victim, foe)


def drop_places(state: State, victim: Figure, foe: Figure) -> list[Cell]:
    """The places in a chasm that are one step farther from the foe."""
    return [
        at
        for at in state.board.kept(_drops)[victim.at, victim.base]
        if gap(state, standing_at(state, victim, at), foe) > gap(state, victim, foe)
    ]


def _drops(board: Board) -> Memo[tuple[Cell, Size], tuple[Cell, ...]]:
    """For a base at a place: those one step away where all its new ground would be deadly."""

    def is_a_drop(start: Cell, size: Size, at: Cell) -> bool:
        ground = set(board.grid.footprint(at, size)).difference(board.grid.footprint(start, size))
        deadly = all(board.terrain(cell).deadly for cell in ground)
        return deadly and bool(board.open_lines[(start,), (at,)])

    def beside(key: tuple[Cell, Size]) -> tuple[Cell, ...]:
        return tuple([at for at in board.grid.neighbours(key[0]) if is_a_drop(*key, at)])

    return Memo(beside, limit=2_000)


def dodges_freely(rules: RuleSet) -> bool:
    """Whether a dodge costs only its card: no step is needed, and the attack is kept."""
    return rules.dodges == "any"


def dodge_keeps_attack(state: State, dodger: Figure) -> bool:
    return dodges_freely(state.scenario.rules) or Power.DODGE_KEEPS_ATTACK in dodger.powers


def dodge_places(state: State, dodger: Figure, attacker: Figure) -> list[Cell]:
    """Where the step is optional, its own place comes last."""
    return [*_dodges(state, dodger, attacker), *[dodger.at] * dodges_freely(state.scenario.rules)]


def has_room_to_dodge(state: State, dodger: Figure, attacker: Figure) -> bool:
    return dodges_freely(state.scenario.rules) or any(_dodges(state, dodger, attacker))


def _stepping_back(state: State, mover: Figure, foe: Figure) -> Iterator[Figure]:
    now = gap(state, mover, foe)
    for at in _adjacent(state, mover):
        if gap(state, there := standing_at(state, mover, at), foe) > now:
            yield there


def _dodges(state: State, dodger: Figure, attacker: Figure) -> Iterator[Cell]:
    others = [foe for foe in foes_in_reach_after(state, dodger, 1) if foe.name != attacker.name]
    for there in _stepping_back(state, dodger, attacker):
        if not any(engages(state, foe, there) for foe in others):
            yield there.at
