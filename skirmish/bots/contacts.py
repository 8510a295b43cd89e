"""The places from which a figure and a foe could come to blows, and what each is worth."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from skirmish.board import Cell
from skirmish.board.bitboard import Bitboard, Bits, Sight
from skirmish.bots.prices import Prices, upper_hand_next_round
from skirmish.bots.temperament import Temperament
from skirmish.bots.threats import AT_BAY_SHARE, Threat
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.allowances import why_not_attack, why_not_manoeuvre
from skirmish.rules.movement import bitboard_around, past_others
from skirmish.rules.ranges import gap, has_line, standing_at

LEAST_BLOW = 0.05  # any blow is better than none, or cautious figures would never finish
_OWN_SHARE = 0.15  # of a foe's blow, even when it has as good a target elsewhere


class Contact(Struct, frozen=True, gc=False):
    """Standing at one gap from one foe, with a clear line."""

    foe: FigureId
    blow: float  # this round
    later: float
    risk: float
    help: float  # to friends, by ganging up on the foe; lost if another foe is engaged too
    cover: float  # to a friend whose flank this covers
    engaged: bool  # either engages the other
    engages: bool
    free: bool  # the foe would count as an extra attacker


class Contacts:
    """For the figure `me` as it would be by then, having paid a card or changed weapons."""

    def __init__(
        self,
        state: State,
        me: Figure,
        threats: Sequence[Threat],
        prices: Prices,
        temperament: Temperament,
    ) -> None:
        self._state, self._me, self._threats = state, me, threats
        self._prices, self._temperament, self._form = prices, temperament, prices.form(me)

    def among(self, places: Sequence[Cell]) -> dict[Cell, list[Contact]]:
        """Works outwards from each foe, so places far from them all cost nothing."""
        state, me, form = self._state, self._me, self._form
        if len(places) == 1 and places[0] == me.at:
            found = self._where_it_stands()
            return {me.at: found} if found else {}
        bitboard = bitboard_around(state, me)
        wanted, stride = bitboard.bits(places), form.move or 1
        contacts: dict[Cell, list[Contact]] = defaultdict(list)
        for threat in self._threats:
            farthest = min(max(form.range, threat.form.range), threat.gap + stride)
            for cells in range(max(0, threat.gap - stride), farthest + 1):
                sight = bitboard.sights[threat.foe.cells, (cells,)]
                if not sight.places & wanted:
                    continue
                for lines, there in self._by_lines(threat, bitboard, sight, wanted).items():
                    if there and (contact := self._contact(threat, cells, *lines)):
                        for at in bitboard.places(there):
                            contacts[at].append(contact)
        return contacts

    def _where_it_stands(self) -> list[Contact]:
        contacts = []
        for threat in self._threats:
            if threat.gap <= self._form.range or threat.gap <= threat.form.range:
                lines = self._lines(self._me, threat)
                if any(lines) and (contact := self._contact(threat, threat.gap, *lines)):
                    contacts.append(contact)
        return contacts

    def _by_lines(
        self, threat: Threat, bitboard: Bitboard, sight: Sight, wanted: Bits
    ) -> dict[tuple[bool, bool], Bits]:
        """The places, by their `_lines`."""
        clear, doubtful = past_others(self._state, sight, threat.foe, self._me)
        by_lines = {(True, True): clear & wanted}
        for at in bitboard.places(doubtful & wanted):
            lines = self._lines(standing_at(self._state, self._me, at), threat)
            if any(lines):
                by_lines[lines] = by_lines.get(lines, 0) | bitboard.bit[at]
        return by_lines

    def _lines(self, there: Figure, threat: Threat) -> tuple[bool, bool]:
        """Whether it would have a line to the foe, and the foe to it."""
        sees = has_line(self._state, there, threat.foe)
        one_sided = self._form.kit.second_rank or threat.form.kit.second_rank
        return sees, has_line(self._state, threat.foe, there) if one_sided else sees

    def _contact(self, threat: Threat, cells: int, sees: bool, seen: bool) -> Contact | None:
        state, me, dealings = self._state, self._me, threat.dealings
        blow, later = self._offence(threat, cells) if sees else (0.0, 0.0)
        risk = self._risk(threat, cells) if seen else 0.0
        if not (later or risk):
            return None
        may_strike = me.name in state.waiting and not why_not_attack(state, me, threat.foe)
        engages = sees and cells in self._form.kit.engaging
        is_engaged = seen and cells in threat.form.kit.engaging
        engaged = engages or is_engaged
        return Contact(
            foe=threat.foe.name,
            blow=blow * may_strike,
            later=later,
            risk=risk,
            help=self._temperament.teamwork * dealings.under_fire * engages,
            cover=self._temperament.teamwork * (engaged and self._is_a_flanker(threat)),
            engaged=engaged,
            engages=engages,
            free=is_engaged and not dealings.engaged,
        )

    def _offence(self, threat: Threat, cells: int) -> tuple[float, float]:
        """Its blow at the foe, this round and the next."""
        me, form, foe, prices = self._me, self._form, threat.foe, self._prices
        usual = upper_hand_next_round(me, foe)
        if prices.at_bay(form, threat.form, cells) and not threat.dealings.crowded:
            price = prices.best[form, threat.form]
            closes = not why_not_manoeuvre(self._state, me)
            now = closes * price.after_paying(me, foe)
            return AT_BAY_SHARE * now, AT_BAY_SHARE * max(LEAST_BLOW, price.at(usual))
        if cells not in form.kit.striking:
            return 0.0, 0.0
        price = prices.strikes[form, threat.form, cells, threat.extra_attackers]
        now = price.now(me, foe) + threat.pinning
        return max(LEAST_BLOW, now), max(LEAST_BLOW, price.at(usual))

    def _risk(self, threat: Threat, cells: int) -> float:
        """What the foe gains from having this figure to strike at, over what it had anyway."""
        form, prices, dealings = self._form, self._prices, threat.dealings
        if prices.at_bay(threat.form, form, cells):
            price, share = prices.best[threat.form, form], AT_BAY_SHARE
        else:
            price, share = prices.strikes[threat.form, form, cells, 0], 1.0
        now = max(0.0, share * price.now(threat.foe, self._me)) * threat.strikes
        later = max(0.0, share * price.at(upper_hand_next_round(threat.foe, self._me)))
        risk = max(_OWN_SHARE * now, now - dealings.target_now)
        return risk + self._temperament.future * max(
            _OWN_SHARE * later, later - dealings.target_later
        )

    def _is_a_flanker(self, threat: Threat) -> bool:
        """Whether the foe has just one friend to deal with, and is not alone in that."""
        engaged = threat.dealings.engaged
        if len(engaged) != 1:
            return False
        friend = engaged[0]
        for other in self._threats:
            if (
                other is not threat
                and gap(self._state, other.foe, friend) <= other.form.range
                and other.dealings.engaged == engaged
            ):
                return True
        return False
