"""What each place is worth to a figure: its blow, the foes' blows, its friends, and its goals."""

from collections.abc import Container, Sequence
from functools import cached_property
from heapq import nsmallest

from msgspec import Struct

from skirmish.board import Cell
from skirmish.board.bitboard import OVERLAP
from skirmish.bots.contacts import Contact, Contacts
from skirmish.bots.exposure import Exposure
from skirmish.bots.fire import Fire, shooters
from skirmish.bots.goals import Posture, goals_for
from skirmish.bots.ground import footing, has_brinks, would_wade
from skirmish.bots.leading import company
from skirmish.bots.posts import PULL, friends_of
from skirmish.bots.prices import Prices
from skirmish.bots.roles import has_put_its_bow_away, stands_off
from skirmish.bots.standoff import Standoff, Vantage
from skirmish.bots.temperament import Temperament
from skirmish.bots.threats import GANG, Threat
from skirmish.bots.weapons import has_a_weapon_to_draw, weapons_to_fetch
from skirmish.model.apply import apply
from skirmish.model.events import Escaped
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.ranges import gap

_MOST_THREATS = 7
_MUST_FIGHT = 50.0  # outweighs any risk
_BAD_FOOTING = 0.15  # the share of its blows that a figure loses
_WADING = 0.45  # of its next blow: for all the rounds after that, in a fight on such ground
_COVER = 0.05  # the share of the foes' blows that it is spared
_SCAVENGING = 3.0  # in blows: for getting to its own dropped weapon
_HEIGHT = 0.04  # in blows, for each level, before any foe is in reach
_OWN_FIRE = 0.5  # the share of the enemy's shots that it expects to draw
_DETOUR = 0.45  # the share of a move that a bold figure will give up to keep out of their sight
_SILENCING = 1.2  # the shots that a shooter loses by being engaged
_MARK_HANGS_BACK = 3  # rounds for which a marked figure lets the others go first


class Appraisal(Struct, frozen=True, gc=False):
    value: float
    blow: float = 0.0  # the part of it that is this round's attack
    target: FigureId | None = None


class Positioning:
    """One figure's surroundings. Build it once for a decision, and `appraise` each choice."""

    def __init__(
        self,
        state: State,
        figure: Figure,
        prices: Prices,
        temperament: Temperament,
        quarries: list[Figure] | None = None,
    ) -> None:
        self.state, self.figure, self.prices, self.temperament = state, figure, prices, temperament
        self.goals = goals_for(state, figure, prices, quarries)
        absent = apply(state, Escaped(figure.name))
        foes = nsmallest(_MOST_THREATS, state.enemies(figure), key=lambda f: gap(state, figure, f))
        self.threats = [Threat(absent, foe, figure, prices, temperament) for foe in foes]
        is_early_for_it = figure.name in prices.marked and state.round <= _MARK_HANGS_BACK
        self._hangs_back = is_early_for_it and bool(friends_of(state, figure))
        self._dropped = weapons_to_fetch(state, figure)
        self._wariness = temperament.wariness * (2 if self.goals.posture is Posture.SHY else 1)

        self.fire = Fire(state, figure, prices) if prices.any_fire else None
        forms = [prices.form(figure), *[threat.form for threat in self.threats]]
        self._ground_counts = (
            not state.board.is_flat or has_brinks(state) or any(f.edge_varies for f in forms)
        )

    @cached_property
    def standoff(self) -> Standoff:
        state, figure = self.state, self.figure
        return Standoff(state, figure, self.threats, self.goals, self.prices, self.temperament)

    def appraise(self, me: Figure, places: Sequence[Cell]) -> dict[Cell, Appraisal]:
        """For the figure as it would be by then, having paid a card or changed weapons."""
        contacts = Contacts(self.state, me, self.threats, self.prices, self.temperament).among(
            places
        )
        if stands_off(self.state, me, self.prices):
            return self._from_afar(me, places, contacts)
        zeal = _MUST_FIGHT if contacts and self._must_fight() else 0
        return {
            at: self._fight(me, at, contacts[at], value, zeal)
            if at in contacts
            else Appraisal(value)
            for at, value in self.standing(me, places, fighting=contacts).items()
        }

    def _from_afar(
        self, me: Figure, places: Sequence[Cell], contacts: dict[Cell, list[Contact]]
    ) -> dict[Cell, Appraisal]:
        """For a figure that shoots or casts. It is in the fight wherever it has a target."""
        engaged = {at for at, near in contacts.items() if any(each.engaged for each in near)}
        vantages = {at: self.standoff.vantage(me, at) for at in places if at not in engaged}
        fighting = {at for at, vantage in vantages.items() if vantage.is_worth_staying_for}
        appraisals = {}
        for at, value in self.standing(me, places, fighting | engaged).items():
            vantage = vantages.get(at) or Vantage()
            value -= self.standoff.danger(at)
            melee = self._fight(me, at, contacts[at], 0, 0) if at in contacts else Appraisal(0)
            if at in engaged:
                appraisals[at] = Appraisal(value + melee.value, melee.blow, melee.target)
            else:
                value += vantage.now + self.temperament.future * vantage.later + min(0, melee.value)
                appraisals[at] = Appraisal(value, vantage.now, vantage.target)
        return appraisals

    def standing(
        self, me: Figure, places: Sequence[Cell], fighting: Container[Cell]
    ) -> dict[Cell, float]:
        """What places are worth apart from blows. Those in `fighting` count as no distance away."""
        goals = self.goals
        pull = 0 if goals.posture is Posture.SHY else PULL
        to_quarry = goals.to_quarry
        values = {at: 0.0 if at in fighting else -pull * to_quarry(at) for at in places}
        if post := goals.post:
            for at in places:
                values[at] += post.worth(at, moved=at != me.at)
        if self.temperament.crowding and (goals.posture is not Posture.BOLD or self._hangs_back):
            exposure = Exposure(self.state, me, self.threats, self.prices, goals)
            for at in places:
                values[at] -= self.temperament.crowding * exposure.at(at)
        board, rings = self.state.board, self.state.board.rings
        if self.fire and self.fire.total and self._wariness:
            worst = _OWN_FIRE * self._wariness * self.fire.total
            if goals.posture is Posture.BOLD:  # no danger may stop it from coming on
                worst = min(worst, _DETOUR * PULL * self.prices.form(me).move)
            for at in places:
                values[at] -= worst * self.fire.share_at(at)
        if not board.is_flat:
            for at in places:
                values[at] += _HEIGHT * board.terrain(at).height
        if self.temperament.teamwork and (me.shaken or Power.LEADS in me.powers):
            for at, value in company(self.state, me, places).items():
                values[at] += value
        for cell in self._dropped:
            for at in rings[(cell,), me.base, (*OVERLAP, 0)].intersection(places):
                values[at] += _SCAVENGING / len(self._dropped)
        return values

    def _must_fight(self) -> bool:
        """Whether it must start the fight, or keep it going, lest both sides wait for ever."""
        post = self.goals.post
        state, figure = self.state, self.figure
        if self._dropped or (self.prices.any_fire and has_put_its_bow_away(state, figure)):
            return False
        if has_a_weapon_to_draw(state, figure):
            return False
        if state.round <= self.temperament.patience and not shooters(state, figure, self.prices):
            return False
        if self.goals.posture is not Posture.BOLD or (post and post.prize) or self._hangs_back:
            return False
        return not any(threat.dealings.in_range for threat in self.threats)

    def _fight(
        self, me: Figure, at: Cell, contacts: list[Contact], ground: float, zeal: float
    ) -> Appraisal:
        blow = later = risk = help_ = cover = 0.0
        engaged = free = 0
        target = None
        for contact in contacts:
            dealt = taken = 1.0
            if self._ground_counts:
                foe = self.state.figures[contact.foe]
                dealt, taken, brinks = footing(self.state, me, at, foe, self.prices)
                ground += brinks
            if self.fire and contact.engages:
                ground += _SILENCING * self.fire.shots.get(contact.foe, 0)
            if dealt * contact.blow > blow:
                blow, target = dealt * contact.blow, contact.foe
            if dealt * contact.later > later:
                later = dealt * contact.later
            risk += taken * contact.risk
            help_ += contact.help
            cover += contact.cover
            engaged += contact.engaged
            free += contact.free
        terrain = self.state.board.terrain(at)
        wades = terrain.unstable and would_wade(self.state, me, at)
        steady, ground = 1 - _BAD_FOOTING * wades, ground - _WADING * wades * later
        offence = (blow + self.temperament.future * later) * steady + zeal * (later > 0)
        risk *= self._wariness * (1 + GANG * max(0, free - 1)) * (1 - _COVER * terrain.cover)
        value = ground + offence - risk + cover + help_ * (engaged == 1)
        return Appraisal(value, blow * steady, target)
