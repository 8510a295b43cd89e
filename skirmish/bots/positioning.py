"""What each place is worth to a figure: its blow, the foes' blows, its friends, and its goals."""

from collections.abc import Container, Sequence
from functools import partial
from heapq import nsmallest

from msgspec import Struct

from skirmish.board import Cell
from skirmish.board.bitboard import OVERLAP
from skirmish.bots.contacts import Contact, Contacts
from skirmish.bots.exposure import Exposure
from skirmish.bots.goals import PULL, Posture, goals_for
from skirmish.bots.prices import Prices
from skirmish.bots.temperament import Temperament
from skirmish.bots.threats import GANG, Threat
from skirmish.model.apply import apply
from skirmish.model.events import Escaped
from skirmish.model.figure import Figure
from skirmish.model.objectives import Goal
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import PickUp
from skirmish.rules.ranges import gap, standing_at

_MOST_THREATS = 7
_MUST_FIGHT = 50.0  # outweighs any risk
_BAD_FOOTING = 0.15  # the share of its blows that a figure loses
_COVER = 0.05  # the share of the foes' blows that it is spared
_SCAVENGING = 3.0  # in blows: for getting to its own dropped weapon
_MARK_HANGS_BACK = 3  # rounds for which a marked figure lets the others go first


class Appraisal(Struct, frozen=True, gc=False):
    value: float
    blow: float = 0.0  # the part of it that is this round's attack
    target: FigureId | None = None


class Positioning:
    """One figure's surroundings. Build it once for a decision, and `appraise` each choice."""

    def __init__(
        self, state: State, figure: Figure, prices: Prices, temperament: Temperament
    ) -> None:
        self.state, self.figure, self.prices, self.temperament = state, figure, prices, temperament
        self.goals = goals_for(state, figure, prices)
        absent = apply(state, Escaped(figure.name))
        foes = nsmallest(_MOST_THREATS, state.enemies(figure), key=lambda f: gap(state, figure, f))
        self.threats = [Threat(absent, foe, figure, prices, temperament) for foe in foes]
        self._hangs_back = figure.name in prices.marked and state.round <= _MARK_HANGS_BACK
        self._dropped = _weapons_to_fetch(state, figure)
        self._wariness = temperament.wariness * (2 if self.goals.posture is Posture.SHY else 1)

    def appraise(self, me: Figure, places: Sequence[Cell]) -> dict[Cell, Appraisal]:
        """For the figure as it would be by then, having paid a card or changed weapons."""
        contacts = Contacts(self.state, me, self.threats, self.prices, self.temperament).among(
            places
        )
        zeal = _MUST_FIGHT if contacts and self._must_fight() else 0
        return {
            at: self._fight(at, contacts[at], value, zeal) if at in contacts else Appraisal(value)
            for at, value in self.standing(me, places, fighting=contacts).items()
        }

    def standing(
        self, me: Figure, places: Sequence[Cell], fighting: Container[Cell]
    ) -> dict[Cell, float]:
        """What places are worth apart from blows. Those in `fighting` count as no distance away."""
        goals = self.goals
        pull = 0 if goals.posture is Posture.SHY else PULL
        values = {at: 0.0 if at in fighting else -pull * goals.to_quarry(at) for at in places}
        if post := goals.post:
            weight = self.temperament.holding if post.goal is Goal.HOLD else 1
            for at in places:
                values[at] += weight * post.worth(at, moved=at != me.at)
        if self.temperament.crowding and (goals.posture is not Posture.BOLD or self._hangs_back):
            exposure = Exposure(self.state, me, self.threats, self.prices, goals)
            for at in places:
                values[at] -= self.temperament.crowding * exposure.at(at)
        rings = self.state.board.rings
        for cell in self._dropped:
            for at in rings[(cell,), me.base, (*OVERLAP, 0)].intersection(places):
                values[at] += _SCAVENGING / len(self._dropped)
        return values

    def _must_fight(self) -> bool:
        """Whether it must start the fight, or keep it going, lest both sides wait for ever."""
        post = self.goals.post
        if self._dropped or self.state.round <= self.temperament.patience:
            return False
        if self.goals.posture is not Posture.BOLD or (post and post.prize) or self._hangs_back:
            return False
        return not any(threat.dealings.in_range for threat in self.threats)

    def _fight(self, at: Cell, contacts: list[Contact], ground: float, zeal: float) -> Appraisal:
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
        terrain = self.state.board.terrain(at)
        footing = 1 - _BAD_FOOTING * terrain.unstable
        offence = (blow + self.temperament.future * later) * footing + zeal * (later > 0)
        risk *= self._wariness * (1 + GANG * max(0, free - 1)) * (1 - _COVER * terrain.cover)
        value = ground + offence - risk + cover + help_ * (engaged == 1)
        return Appraisal(value, blow * footing, target)


def _weapons_to_fetch(state: State, figure: Figure) -> list[Cell]:
    """Where an unarmed figure could, within a move, pick up the kind of weapon that it brought."""
    if figure.held or figure.stowed:
        return []
    gap_to, near = partial(state.board.gap, figure.cells), figure.character.move
    return [
        thing.cell
        for thing in state.ground
        if thing.gear.name in figure.character.weapons
        and gap_to((thing.cell,)) <= near
        and not PickUp(thing).why_not(state, standing_at(state, figure, thing.cell))
    ]
