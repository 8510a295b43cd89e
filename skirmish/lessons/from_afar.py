"""The shot, the spell and the place that the coach picks for an archer or a caster.

They follow rules of thumb that a pupil can be told, and do not change when the bots do.
"""

from collections.abc import Iterable

from skirmish.board import Cell
from skirmish.engine.tables import feat_odds
from skirmish.model import effects as fx
from skirmish.model.figure import Figure, Nerve
from skirmish.model.spells import CastOn, Spell
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules import movement
from skirmish.rules.acts import Cast, Shoot
from skirmish.rules.arms import arms_of
from skirmish.rules.casting import castings_left, taken_in
from skirmish.rules.ranges import gap, standing_at
from skirmish.rules.reach import engages
from skirmish.rules.shots import STRAYS_BY, shot_at
from skirmish.rules.sight import why_out_of_sight

_WORTH_A_STRAY = 3  # times the harm to the enemy that it does to the friend
_WORTH_HEALING = 2  # health lost


def holds_a_bow(state: State, figure: Figure) -> bool:
    """Or any other missile that is no use in a melee."""
    weapon = arms_of(state, figure).missile
    return weapon is not None and not weapon.strikes


def spell_range(state: State, figure: Figure) -> int:
    """The longest of those that it can still cast at an enemy; 0 if there are none."""
    spells = [state.scenario.spells[name] for name in figure.character.spells]
    hostile = [spell.range for spell in spells if spell.on is CastOn.ENEMY]
    return max(hostile, default=0) if castings_left(figure) else 0


def may_stray(state: State, figure: Figure, shoot: Shoot) -> bool:
    shot = shoot.shot(state, figure)
    return shot.stray is not None and shot.least_face > STRAYS_BY


def best_shot(state: State, figure: Figure, shots: Iterable[Shoot]) -> Shoot | None:
    """The easiest that endangers no friend. Failing that, one that is well worth its risk."""

    def rank(shoot: Shoot) -> tuple[bool, int, int]:
        needs = shoot.shot(state, figure).least_face
        return may_stray(state, figure, shoot), needs, state.figures[shoot.target].health

    ranked = sorted(shots, key=rank)
    return next((shoot for shoot in ranked if _is_prudent(state, figure, shoot)), None)


def _is_prudent(state: State, figure: Figure, shoot: Shoot) -> bool:
    if not may_stray(state, figure, shoot):
        return True
    odds = feat_odds(state, figure.name, shoot)
    return all(
        not toll.falls and _WORTH_A_STRAY * toll.mean_damage <= odds.mean_damage
        for name, toll in odds.tolls.items()
        if name != shoot.target
    )


def caught(state: State, figure: Figure, cast: Cast) -> list[Figure]:
    return taken_in(state, state.scenario.spells[cast.spell], figure, state.figures[cast.target])


def friends_harmed(state: State, figure: Figure, cast: Cast) -> list[Figure]:
    hostile = state.scenario.spells[cast.spell].on is CastOn.ENEMY
    return [other for other in caught(state, figure, cast) if hostile and not figure.opposes(other)]


def heals(spell: Spell) -> bool:
    return any(isinstance(effect, fx.Heal) for effect in spell.effects)


def best_cast(state: State, figure: Figure, casts: Iterable[Cast]) -> Cast | None:
    """Healing, then an area full of enemies, then their leader. Never one that harms a friend."""
    ranks: dict[Cast, tuple[int, ...]] = {}
    for cast in casts:
        spell, target = state.scenario.spells[cast.spell], state.figures[cast.target]
        if target.nerve is Nerve.FLEEING:
            continue
        lost = target.character.health - target.health
        if spell.on is CastOn.FRIEND and heals(spell) and lost >= _WORTH_HEALING:
            ranks[cast] = (1, lost)
        elif spell.on is CastOn.ENEMY and not friends_harmed(state, figure, cast):
            fresh = sum(not _already_has(foe, spell) for foe in caught(state, figure, cast))
            leads = Power.LEADS in target.powers
            ranks[cast] = (0, fresh, not spell.area, leads, not target.shaken, lost)
    return max(ranks, key=ranks.__getitem__, default=None)


def _already_has(figure: Figure, spell: Spell) -> bool:
    given = {effect.status for effect in spell.effects if isinstance(effect, fx.Give)}
    return any(timed.status in given for timed in figure.statuses)


def vantage(state: State, figure: Figure) -> Cell | None:
    """Where nobody engages it and it has an enemy in sight and range.

    An archer takes the highest such place, and then the easiest shot. A caster keeps its distance.
    """
    bow = arms_of(state, figure).missile if holds_a_bow(state, figure) else None
    reach, foes = bow.range if bow else spell_range(state, figure), state.enemies(figure)
    standing = [foe for foe in foes if foe.nerve is not Nerve.FLEEING]
    ranks: list[tuple[tuple[int, ...], Cell]] = []
    for cell in movement.walk(state, figure).ends if reach else ():
        there = standing_at(state, figure, cell)
        seen = [foe for foe in standing if not why_out_of_sight(state, there, foe, reach)]
        if not seen or any(engages(state, foe, there) for foe in foes):
            continue
        rank: tuple[int, ...] = (min(gap(state, there, foe) for foe in foes),)
        if bow:
            shots = [shot_at(state, there, foe, bow) for foe in seen]
            ease = max((shot.stray is None, -shot.least_face) for shot in shots)
            rank = (state.board.height_of(there.cells), *ease, *rank)
        ranks.append((rank, cell))
    return max(ranks)[1] if ranks else None
