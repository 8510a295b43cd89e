"""Shooting, reloading and casting."""

from collections.abc import Iterable
from typing import Self

from msgspec import field

from skirmish.board.stencils import OVERHANG
from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId, SpellName
from skirmish.model.spells import CastOn
from skirmish.model.state import State
from skirmish.model.weapons import Trait
from skirmish.rules.acts.feat import Feat
from skirmish.rules.acts.glance import Glance
from skirmish.rules.acts.handling import Handling
from skirmish.rules.allowances import why_not_manoeuvre
from skirmish.rules.arms import arms_of
from skirmish.rules.casting import area_of, castings_left, work
from skirmish.rules.effects import would_change
from skirmish.rules.hands import can_pay
from skirmish.rules.ranges import foes_around
from skirmish.rules.referee import Referee
from skirmish.rules.shots import SHOT_NEEDS, Shot, loose, shot_at
from skirmish.rules.sight import distance, is_engaged, why_out_of_sight


class Shoot(Feat, frozen=True, tag="shoot"):
    """With the weapon in hand. A throw is a shot too."""

    target: FigureId = field(name="target")

    label = "Shoot {target}"
    hint = f"A d20 and skill need {SHOT_NEEDS}. It ends this figure's round."

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_attack and now.has_missile

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        if (weapon := arms_of(state, figure).missile) is None:
            return ()
        foes = foes_around(state, figure, weapon.range + OVERHANG)
        return [cls(foe.name) for foe in foes if distance(state, figure, foe) <= weapon.range]

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        weapon, foe = arms_of(state, figure).missile, state.figures.get(self.target)
        if weapon is None or figure.held is None:
            return Refusal.NO_MISSILE
        if foe is None or not figure.opposes(foe):
            return Refusal.NOT_AN_ENEMY
        if refusal := super().why_not(state, figure):
            return refusal
        if is_engaged(state, figure):
            return Refusal.ENGAGED
        if not figure.held.loaded:
            return Refusal.UNLOADED
        return why_out_of_sight(state, figure, foe, weapon.range)

    def wording(self, state: State, figure: Figure) -> tuple[str, str]:
        if _throws(state, figure):
            return "Throw at {target}", f"{self.hint} The weapon lies where it falls."
        return self.label, self.hint

    def is_rare(self, state: State, figure: Figure) -> bool:
        """Nobody throws a last weapon away lightly."""
        return _throws(state, figure) and not figure.stowed

    def shot(self, state: State, figure: Figure) -> Shot:
        weapon = arms_of(state, figure).missile
        assert weapon, "only a figure with a missile has a shot"
        return shot_at(state, figure, state.figures[self.target], weapon)

    def opening(self, state: State, figure: Figure) -> e.Opening:
        return e.Loosed(figure.name, self.target, figure.held.name if figure.held else "")

    def perform(self, referee: Referee, figure: Figure) -> None:
        shot = referee.once(self.shot, figure)
        if Trait.THROWN in shot.attack.weapon.traits:
            referee.announce(e.Thrown(figure.name, referee.state.figures[self.target].at))
        elif Trait.RELOADS in shot.attack.weapon.traits:
            referee.announce(e.Loaded(figure.name, loaded=False))
        referee.then(loose, shot)


def _throws(state: State, figure: Figure) -> bool:
    weapon = arms_of(state, figure).missile
    return weapon is not None and Trait.THROWN in weapon.traits


class Reload(Handling, frozen=True, tag="reload"):
    label = "Reload"
    hint = "Make the weapon ready for another shot."

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.unloaded

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        return (cls(),) if figure.held and not figure.held.loaded else ()

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if figure.held is None or figure.held.loaded:
            return Refusal.NOTHING_TO_DO
        return why_not_manoeuvre(state, figure)

    def outcome(self, figure: Figure) -> e.Event:
        return e.Loaded(figure.name, loaded=True)


class Cast(Feat, frozen=True, tag="cast"):
    target: FigureId = field(name="target")
    spell: SpellName = field(name="spell")

    label = "Cast {spell} on {target}"
    hint = "It takes a casting and a card, and ends this figure's round."

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_attack and now.has_spells

    @property
    def costs_a_card(self) -> bool:
        return True

    def wording(self, state: State, figure: Figure) -> tuple[str, str]:
        meaning = state.scenario.spells[self.spell].meaning
        return self.label, meaning.replace("{", "{{").replace("}", "}}") or self.hint

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        if not (figure.character.spells and castings_left(figure)):
            return ()
        return [
            cls(other.name, spell)
            for spell in figure.character.spells
            for other in state.around(figure.at, state.scenario.spells[spell].range + OVERHANG)
            if other.fate is None
        ]

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        target = state.figures.get(self.target)
        if target is None or target.fate or self.spell not in figure.character.spells:
            return Refusal.NOT_OFFERED
        spell, friendly = state.scenario.spells[self.spell], target.team == figure.team
        if spell.on is (CastOn.ENEMY if friendly else CastOn.FRIEND):
            return Refusal.NOT_AN_ENEMY if friendly else Refusal.NOT_A_FRIEND
        if not castings_left(figure):
            return Refusal.NO_CASTINGS
        if refusal := super().why_not(state, figure):
            return refusal
        if is_engaged(state, figure):
            return Refusal.ENGAGED
        if not can_pay(state, figure):
            return Refusal.NO_CARD
        if not (spell.area or any(would_change(effect, target) for effect in spell.effects)):
            return Refusal.NOTHING_TO_DO
        return why_out_of_sight(state, figure, target, spell.range)

    def opening(self, state: State, figure: Figure) -> e.Opening:
        cells = area_of(state, state.scenario.spells[self.spell], state.figures[self.target])
        return e.SpellCast(figure.name, self.target, self.spell, cells)

    def perform(self, referee: Referee, figure: Figure) -> None:
        state = referee.state
        work(referee, state.scenario.spells[self.spell], figure, state.figures[self.target])
