"""Turning a scenario's `events` into triggers, and checking all that they name."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from math import dist

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.files.definitions.effects import NOT, ON_A_FIGURE, ON_THE_GROUND, effect_from
from skirmish.files.definitions.library import Definitions
from skirmish.files.definitions.profiles import ATTRIBUTES, names_in
from skirmish.files.scenario.battlefield import Battlefield, off_board
from skirmish.files.scenario.event_keys import ALL, ALTERABLE, ANY, IT, NOBODY
from skirmish.files.scenario.figures import PendingFigure
from skirmish.files.scenario.loops import BY_A_FIGURE
from skirmish.files.scenario.objectives import zone_named
from skirmish.files.scenario.sides import Roster
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import NameIndex, fold, match, quoted
from skirmish.files.typed.verbs import Order
from skirmish.limits import MAX_BOARD_SIDE
from skirmish.model import effects as fx
from skirmish.model.character import Placement
from skirmish.model.triggers import Cue, Step, Trigger, When, Whom

_AFTER_THE_END = ("say", "set", "clear")
MOST_CELLS_CHANGED = MAX_BOARD_SIDE**2  # by all events together: a save lists each one


def arrivals(events: Sequence[Section], sides: Collection[str]) -> dict[str, list[Section]]:
    """The entries of the figures that arrive, by side."""
    found: dict[str, list[Section]] = {side: [] for side in sides}
    for order in (order for event in events for order in event.get("do", [])):
        if order.verb == "arrive" and (
            side := (order.place / "side").choose(order["side"], sides, "side")
        ):
            found[side] += order["arrive"]
    return found


def turncoats(events: Sequence[Section], figures: Sequence[PendingFigure]) -> list[str]:
    """The names of those whom an event may bring over to another side."""
    names = NameIndex(figure.character.name for figure in figures)
    orders = (order for event in events for order in event.get("do", []))
    found = [match(x["change"], names) for x in orders if x.verb == "change" and "side" in x]
    return list(names) if None in found else [name for name in found if name]


class EventReader:
    def __init__(self, known: Definitions, field: Battlefield, roster: Roster) -> None:
        self.known, self.field, self.roster = known, field, roster
        self._cells_changed = 0
        self._middles: dict[str, Cell] = {}
        self._homes = {f.side: f.at for f in reversed(roster.figures) if f.standing and f.at}
        self._listed_at: dict[int, list[PendingFigure]] = {}  # by the identity of an entry's place
        for figure in roster.figures:
            self._listed_at.setdefault(id(figure.place), []).append(figure)

    def trigger(self, entry: Section) -> Trigger:
        """A faulty one is reported, and comes back incomplete."""
        when = self._when(entry["when"]) if "when" in entry else None
        steps = [step for order in entry.get("do", []) for step in self._steps(order, when)]
        flags = [fold(flag) for flag in entry.get("if", [])]
        if any("or" in typed.lower().split() for typed in entry.get("if", [])):
            (entry.place / "if").error(
                'an `if` has "and" and "not", but no "or". Write an event for each flag.'
            )
        if entry.get("do") == [] and not (entry.place / "do").failed:
            (entry.place / "do").warn(
                'this event does nothing. Add an effect, such as { say = "Ho!" }.'
            )
        needs = tuple(flag for flag in flags if not flag.startswith(NOT))
        unless = tuple(flag.removeprefix(NOT) for flag in flags if flag not in needs)
        return Trigger(
            when or When(Cue.START), tuple(steps), needs, unless, entry.get("repeat", False)
        )

    def _when(self, order: Order) -> When:
        match order.verb:
            case "round":
                return When(Cue.ROUND, round=order["round"])
            case "won":
                return When(Cue.END, Whom(side=self._side(order, "won")))
            case "enters":
                figure = self._figure(order, "figure", ANY)
                whom = Whom(figure, self._side(order, "side"), self._zone(order, "enters"))
                return When(Cue.ENTERS, whom)
            case "out" | "attacked":
                whom = Whom(self._figure(order, order.verb, ANY), self._side(order, "side"))
                return When(Cue(order.verb), whom)
        return When(Cue(order.verb))

    def _steps(self, order: Order, when: When | None) -> Iterator[Step]:
        verb = order.verb
        if when and when.cue is Cue.END and verb not in _AFTER_THE_END:
            order.place.error(
                "once the battle is over, an event can only `say`, `set` or `clear`. "
                "Choose an earlier `when`."
            )
        elif verb == "arrive":
            yield from self._arrivals(order)
        elif verb == "change":
            yield from self._changes(order, self._whom(order, verb, when, among=()))
        elif verb == "move":
            cell, zone = self._destination(order)
            yield Step(fx.MoveTo(cell, zone), self._whom(order, verb, when, among=("side",)))
        elif verb == "remove":
            yield Step(fx.Leave(), self._whom(order, verb, when))
        elif verb == "objectives" and (side := self._side(order, "side")):
            yield Step(fx.SetObjectives(side, self.roster.objectives(side, order[verb])))
        elif verb == "win":
            drawn = self._is_the_word(order, verb, NOBODY, self.roster.teams)
            yield Step(fx.End(None if drawn else self._team(order)))
        elif verb != "objectives":
            yield from self._shared_with_spells(order, when)

    def _shared_with_spells(self, order: Order, when: When | None) -> Iterator[Step]:
        effect = effect_from(order, self.known.statuses, self.known.terrains)
        if effect is None:
            return
        if order.verb in ON_A_FIGURE:
            yield Step(effect, self._whom(order, "on", when))
        elif order.verb in ON_THE_GROUND:
            yield Step(replace(effect, cells=self._ground(order)))
        else:
            yield Step(effect, self._whom(order, "by", when, among=()) if "by" in order else None)

    def _arrivals(self, order: Order) -> Iterator[Step]:
        """With no place given, they come to where the first of their side began."""
        given = self._destination(order) if "zone" in order or "at" in order else None
        if not order["arrive"]:
            (order.place / "arrive").error('nobody arrives. List some: [{ profile = "orc" }].')
        for entry in order["arrive"]:
            for figure in self._listed_at.get(id(entry.place), ()):
                own = figure.at or figure.near
                if own and not self.field.board.contains(own):
                    (figure.place / "at").error(off_board(own, self.field.board))
                cell, zone = given or (self._homes.get(figure.side, (0, 0)), None)
                placement = Placement(figure.character, figure.side, own or cell)
                yield Step(fx.Enter(placement, None if own else zone))

    def _ground(self, order: Order) -> tuple[Cell, ...]:
        cell, zone = self._destination(order)
        cells = self.field.zones[zone] if zone else (cell,)
        self._cells_changed += len(cells)
        if self._cells_changed > MOST_CELLS_CHANGED:
            order.place.error(
                f"the events change more than the limit of {MOST_CELLS_CHANGED:,} cells in all. "
                "Use smaller zones."
            )
            raise order.place.problems.as_error()
        return cells

    def _changes(self, order: Order, whom: Whom) -> Iterator[Step]:
        fields = {ATTRIBUTES.get(key, key): order[key] for key in ALTERABLE if key in order}
        for key, known in (("traits", self.known.traits), ("spells", self.known.spells)):
            if key in order:
                fields[key] = names_in(order, key, known)
        if not (fields or "side" in order):
            order.place.error(
                'this changes nothing. Add a field, such as level = 5 or side = "red".'
            )
        if fields:
            yield Step(fx.Alter(**fields), whom)
        if side := self._side(order, "side"):
            yield Step(fx.ChangeSide(side), whom)

    def _whom(
        self, order: Order, key: str, when: When | None, among: Sequence[str] = ("side", "zone")
    ) -> Whom:
        """With nobody named, it is all who are `among` those given, or else the event's cause."""
        side = self._side(order, "side") if "side" in among else None
        zone = self._zone(order, "zone") if "zone" in among else None
        names = self.roster.names
        if self._is_the_word(order, key, ALL, names) or (key not in order and (side or zone)):
            if not (side or zone or order.place.failed):
                fix = f"Add {' or '.join(f'`{k}`' for k in among)}, or name" if among else "Name"
                (order.place / key).error(f"all of whom? {fix} one figure.")
            return Whom(None, side, zone)
        if key in order and not self._is_the_word(order, key, IT, names):
            return Whom(self._figure(order, key) or "", side, zone)
        if side or zone:
            order.place.error(f'"{IT}" is one figure. Move `side` to `when`, or write "{ALL}".')
        if when and when.cue not in BY_A_FIGURE and not order.place.failed:
            order.place.error(f'no figure sets this event off. Name one, as in {key} = "Ivo".')
        return Whom()

    def _destination(self, order: Order) -> tuple[Cell, str | None]:
        """The cell that is given, or else the middle of the zone; and the zone."""
        board, zone = self.field.board, self._zone(order, "zone")
        if "at" in order and "zone" in order:
            (order.place / "at").error("there is both a cell and a zone. Remove one.")
        elif "at" in order and not board.contains(order["at"]):
            (order.place / "at").error(off_board(order["at"], board))
        elif "at" not in order and "zone" not in order:
            order.place.error('this needs a place. Add zone = "gate", or at = [3, 4].')
        if zone and zone not in self._middles:
            self._middles[zone] = _middle(self.field.zones[zone])
        return order.get("at") or self._middles.get(zone or "", (0, 0)), zone

    @staticmethod
    def _is_the_word(order: Order, key: str, word: str, names: Collection[str]) -> bool:
        return key in order and fold(order[key]) == word and not match(word, names)

    def _figure(self, order: Order, key: str, anyone: str = "") -> str | None:
        names = self.roster.names
        if key not in order or self._is_the_word(order, key, anyone, names):
            return None
        return (order.place / key).choose(order[key], names, "figure")

    def _side(self, order: Order, key: str) -> str | None:
        teams = self.roster.teams
        return (order.place / key).choose(order[key], teams, "side") if key in order else None

    def _team(self, order: Order) -> str | None:
        teams: Mapping[str, str] = {t: t for t in self.roster.teams.values()} | {
            **self.roster.teams
        }
        return teams.get((order.place / "win").choose(order["win"], teams, "side") or "")

    def _zone(self, order: Order, key: str) -> str | None:
        place = order.place / key
        zone = zone_named(order[key], self.field.zones, place) if key in order else None
        if zone and not self.field.zones[zone]:
            place.error(f"{quoted(zone)} covers no cell of the board. Move it onto the board.")
            return None
        return zone


def _middle(cells: Sequence[Cell]) -> Cell:
    """The one of them that is nearest to their centre."""
    centre = [sum(axis) / len(cells) for axis in zip(*cells, strict=True)]
    return min(cells, key=partial(dist, centre))
