"""What each place is worth to a figure: its blow, the foes' blows, its friends, and its errand."""

from collections.abc import Collection, Sequence
from heapq import nlargest, nsmallest
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.bots.errands import Posture, errand_for, way_left
from skirmish.bots.prices import Form, Prices, upper_hand_after_paying, upper_hand_next_round
from skirmish.bots.style import Style
from skirmish.bots.threats import CHARGING_HAND, PAST_THE_POINT, Threat
from skirmish.model.apply import apply
from skirmish.model.events import Escaped
from skirmish.model.figure import Figure
from skirmish.model.sheet import FigureId
from skirmish.model.state import Lying, State
from skirmish.rules.allowances import why_not_attack, why_not_manoeuvre
from skirmish.rules.ranges import gap, has_line, standing_at

_MOST_THREATS = 7
_SHORTLIST = 6  # the places that get the dearer look at who could come
_LEAST_BLOW = 0.05  # any blow is better than none, or cautious figures would never finish
_ZEAL = 50.0  # outweighs any risk
_OWN_SHARE = 0.15  # of a foe's blow, even when it has as good a target elsewhere
_GANG = 0.3  # what each extra attacker adds to the foes' blows
_BAD_FOOTING = 0.15
_COVER = 0.05
_FRONTAGE = 0.6  # attackers for each open side of a place; some sides face away from the enemy
_SCAVENGING = 1.5


class Contact(NamedTuple):
    """Standing at one gap from one foe, with a clear line."""

    foe: FigureId
    blow: float  # this round
    later: float
    risk: float
    help: float  # to friends, by ganging up on the foe; lost if another foe is engaged too
    cover: float  # to a friend whose flank this covers
    engaged: bool
    free: bool  # the foe would count as an extra attacker


class Appraisal(NamedTuple):
    value: float
    blow: float = 0.0  # the part of it that is this round's attack
    target: FigureId | None = None


class Footwork:
    """One figure's surroundings. Build it once for a decision, and `appraise` each choice."""

    def __init__(self, state: State, figure: Figure, prices: Prices, style: Style) -> None:
        self.state, self.figure, self.prices, self.style = state, figure, prices, style
        self.errand = errand_for(state, figure, prices, style)
        absent = apply(state, Escaped(figure.name))
        gaps = {foe.name: gap(state, figure, foe) for foe in state.enemies(figure)}
        nearest = nsmallest(_MOST_THREATS, gaps, key=gaps.__getitem__)
        self.threats = [Threat(absent, state.figures[name], figure, prices) for name in nearest]
        self._gaps = gaps

    def appraise(
        self, me: Figure, places: Sequence[Cell], victims: Collection[FigureId] | None = None
    ) -> dict[Cell, Appraisal]:
        """For the figure as it would be by then, having paid or changed weapons. Only the most
        promising places are returned. `victims` limits whom it would strike this round."""
        form = self.prices.form(me)
        contacts = self._contacts(me, form, frozenset(places), victims)
        zeal = _ZEAL if contacts and self._must_fight() else 0
        rough = {at: self._ground(me, at, at in contacts) for at in places}
        fights = {at: self._fight(at, met, zeal) for at, met in contacts.items()}
        for at, fight in fights.items():
            rough[at] += fight.value
        comers = self._comers(me, form)
        looks_far = self.errand.posture is not Posture.BOLD or me.name in self.prices.marked
        everywhere = comers and (looks_far or self.style.first_blow)
        appraisals = {}
        for at in places if everywhere else nlargest(_SHORTLIST, places, key=rough.__getitem__):
            value = rough[at] - (self._exposure(me, at, comers) if comers else 0)
            appraisals[at] = fights[at]._replace(value=value) if at in fights else Appraisal(value)
        return appraisals

    def _must_fight(self) -> bool:
        """Someone has to go first, and someone has to stay: else both sides would wait for ever."""
        post = self.errand.post
        if self.errand.posture is not Posture.BOLD or (post and post.prize):
            return False
        if self.figure.name in self.prices.marked and self.state.round <= 3:
            return False
        return not any(threat.company.in_range for threat in self.threats)

    def _ground(self, me: Figure, at: Cell, fighting: bool) -> float:
        errand, value = self.errand, 0.0
        if not fighting and errand.posture is not Posture.SHY:
            value -= self.style.pull * way_left(self.state, errand, at)
        if post := errand.post:
            if post.is_exit and at == me.at:  # only a move takes a figure off the board
                value -= post.pull * (post.field(at) or 3)
            else:
                value += -post.pull * post.field(at) or post.prize
        if me.held is None and self.state.ground:
            board = self.state.scenario.board
            footprint = board.grid.footprint(at, me.base)
            near = (board.gap(footprint, (thing.cell,)) <= 0 for thing in self._weapons_lying(me))
            value += _SCAVENGING * any(near)
        return value

    def _weapons_lying(self, me: Figure) -> list[Lying]:
        own = me.sheet.weapons if not me.stowed else ()
        return [thing for thing in self.state.ground if thing.gear.name in own]

    def _contacts(
        self, me: Figure, form: Form, places: frozenset[Cell], victims: Collection[FigureId] | None
    ) -> dict[Cell, list[Contact]]:
        state, rings = self.state, self.state.scenario.board.rings
        contacts: dict[Cell, list[Contact]] = {}
        theres: dict[Cell, Figure] = {}
        stride = max(form.move, 1) if len(places) > 1 or me.at not in places else 0
        for threat in self.threats:
            foe, apart = threat.foe, self._gaps[threat.foe.name]
            farthest = min(max(form.range, threat.form.range), apart + stride)
            for cells in range(max(0, apart - stride), farthest + 1):
                ring = rings[foe.cells, me.base, (cells,)] & places
                by_lines: dict[tuple[bool, bool], Contact] = {}
                for at in ring:
                    there = theres.get(at) or theres.setdefault(at, standing_at(state, me, at))
                    sees = has_line(state, there, foe)
                    lines = sees, has_line(state, foe, there) if cells else sees
                    if lines not in by_lines and any(lines):
                        armed = victims is None or foe.name in victims
                        by_lines[lines] = self._contact(me, form, threat, cells, armed, *lines)
                    if (contact := by_lines.get(lines)) and (contact.later or contact.risk):
                        contacts.setdefault(at, []).append(contact)
        return contacts

    def _contact(
        self,
        me: Figure,
        form: Form,
        threat: Threat,
        cells: int,
        armed: bool,
        sees: bool,
        seen: bool,
    ) -> Contact:
        state, style, foe, company = self.state, self.style, threat.foe, threat.company
        blow, later = self._offence(me, form, threat, cells) if sees else (0.0, 0.0)
        if not armed or me.name not in state.waiting or why_not_attack(state, me, foe):
            blow = 0.0
        engages = sees and cells in form.kit.engaging
        is_engaged = seen and cells in threat.form.kit.engaging
        engaged = engages or is_engaged
        return Contact(
            foe=foe.name,
            blow=blow,
            later=later,
            risk=self._risk(me, form, threat, cells) if seen else 0.0,
            help=style.ganging * company.under_fire * engages,
            cover=style.covering * (engaged and self._is_a_flanker(threat)),
            engaged=engaged,
            free=is_engaged and not company.engaged,
        )

    def _offence(self, me: Figure, form: Form, threat: Threat, cells: int) -> tuple[float, float]:
        """Its blow at the foe, this round and the next."""
        foe, company, prices = threat.foe, threat.company, self.prices
        usual = upper_hand_next_round(me, foe)
        if prices.at_bay(form, threat.form, cells) and not company.crowded:
            price = prices.best[form, threat.form]
            closes = not why_not_manoeuvre(self.state, me)
            now = closes * price.at(upper_hand_after_paying(me, foe.standing.score))
            return PAST_THE_POINT * now, PAST_THE_POINT * max(_LEAST_BLOW, price.at(usual))
        if cells not in form.kit.striking:
            return 0.0, 0.0
        price = prices.strikes[form, threat.form, cells, company.extra_attackers]
        now = price.at(me.standing.score > foe.standing.score) + self.pinning(threat)
        return max(_LEAST_BLOW, now - self.tiring(me)), max(_LEAST_BLOW, price.at(usual))

    def pinning(self, threat: Threat) -> float:
        """Under declared initiative, an attack costs a slower foe its own."""
        if self.state.scenario.rules.initiative != "declared" or not threat.to_act:
            return 0.0
        if self.state.waiting[threat.foe.name] > self.state.waiting.get(self.figure.name, ()):
            return 0.0
        return max(0.0, self.prices.best[threat.form, self.prices.form(self.figure)].seen)

    def tiring(self, me: Figure) -> float:
        tires = self.state.scenario.rules.exhaustion != "off" and not me.turn.exerted
        return self.style.fatigue * tires

    def _risk(self, me: Figure, form: Form, threat: Threat, cells: int) -> float:
        """What the foe gains from having this figure to strike at, over what it had anyway."""
        prices, company = self.prices, threat.company
        if prices.at_bay(threat.form, form, cells):
            price, share = prices.best[threat.form, form], PAST_THE_POINT
        else:
            price, share = prices.strikes[threat.form, form, cells, 0], 1.0
        outscores = threat.foe.standing.score > me.standing.score
        now = max(0.0, share * price.at(outscores)) * threat.strikes
        later = max(0.0, share * price.at(threat.upper_hand))
        risk = max(_OWN_SHARE * now, now - company.target_now)
        risk += self.style.future * max(_OWN_SHARE * later, later - company.target_later)
        return risk * self.style.wariness * (2 if self.errand.posture is Posture.SHY else 1)

    def _is_a_flanker(self, threat: Threat) -> bool:
        """Whether the foe has just one friend to deal with, who has other foes."""
        if len(threat.company.engaged) != 1:
            return False
        friend = threat.company.engaged[0]
        near = (other for other in self.threats if gap(self.state, other.foe, friend) <= other.span)
        return sum(other.company.engaged == [friend] for other in near) > 1

    def _fight(self, at: Cell, contacts: list[Contact], zeal: float) -> Appraisal:
        blow = later = risk = help_ = cover = 0.0
        engaged = free = 0
        target = None
        for contact in contacts:
            if contact.blow > blow:
                blow, target = contact.blow, contact.foe
            if contact.later > later:
                later = contact.later
            risk += contact.risk
            help_ += contact.help
            cover += contact.cover
            engaged += contact.engaged
            free += contact.free
        terrain = self.state.scenario.board.terrain(at)
        offence = (blow + self.style.future * later) * (1 - _BAD_FOOTING * terrain.unstable)
        risk *= (1 + _GANG * max(0, free - 1)) * (1 - _COVER * terrain.cover)
        value = offence - risk + cover + help_ * (engaged == 1) + zeal * (later > 0)
        return Appraisal(value, blow, target)

    def _comers(self, me: Figure, form: Form) -> list[tuple[Threat, float]]:
        """The foes who would sooner charge this figure than do what else they could, and by how
        much, the keenest first."""
        comers = []
        braced = self.errand.posture is Posture.BRACED
        for threat in self.threats:
            if braced or self._gaps[threat.foe.name] <= threat.span + form.move:
                price, company = self.prices.best[threat.form, form], threat.company
                keenness = self.style.future * (price.at(CHARGING_HAND) - company.target_later)
                if threat.charges:
                    hand = upper_hand_after_paying(threat.foe, me.standing.score)
                    keenness = max(keenness, price.at(hand) - company.target_now)
                if keenness > _LEAST_BLOW:
                    comers.append((threat, keenness))
        return sorted(comers, key=lambda comer: -comer[1])

    def _exposure(self, me: Figure, at: Cell, comers: list[tuple[Threat, float]]) -> float:
        """To the foes who could come, as many as there is room for."""
        board, posture, style = self.state.scenario.board, self.errand.posture, self.style
        footprint, occupied = board.grid.footprint(at, me.base), self.state.occupied
        sides = [there for there, _ in board.exits[me.base][at]]
        friends = [self.state.figures[occupied[side]] for side in sides if side in occupied]
        room = _FRONTAGE * (
            len(sides) - sum(f.team == me.team and f.name != me.name for f in friends)
        )
        guarded = posture is Posture.SHY or me.name in self.prices.marked
        exposure, count = 0.0, 0
        for threat, keenness in comers:
            if posture is Posture.BRACED or board.gaps[threat.foe.cells, footprint] <= threat.span:
                if count:
                    fits = max(0.0, min(1.0, room - count))
                    weight = style.crowding * (1 + _GANG * count) * fits
                    exposure += keenness * weight * (1 if posture is Posture.BOLD else 2)
                else:
                    exposure += keenness * (style.wariness if guarded else style.first_blow)
                count += 1
        return exposure * self._patience()

    def _patience(self) -> float:
        """A bold figure's fear of being charged fades as the rounds go by without a fight."""
        if self.errand.posture is not Posture.BOLD:
            return 1.0
        if any(threat.company.in_range for threat in self.threats) or self.figure.turn.was_attacked:
            return 1.0
        return max(0.0, 1 - self.state.round / 4)
