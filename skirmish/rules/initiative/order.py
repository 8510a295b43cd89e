"""From scores to places in the order of play."""

from skirmish.model.events import Ranked
from skirmish.model.figure import Figure, Standing
from skirmish.model.modifiers import Modifiers, total
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.weapons import Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.ranges import band_for, foes_in_reach, gap, nearest_of
from skirmish.rules.referee import Referee


def slowness(state: State, figure: Figure, weapon: Weapon, foe: Figure) -> int:
    """The initiative penalty of the band in which this foe stands."""
    band = band_for(weapon, figure.base, gap(state, figure, foe))
    penalty = weapon.penalty(band) if band else None
    return penalty.initiative if penalty else 0


def lead(attacker: Figure, defender: Figure, slowness: int) -> int:
    """By how much the attacker outscores the defender, with a weapon that is so slow there.

    In the card melee, a lead above 0 puts the aim face down, and one of 0 allows a counter.
    """
    return attacker.standing.score - slowness - defender.standing.score


def slowness_in_order(state: State, figure: Figure) -> int:
    """What its place loses for the whole round, by where its nearest enemy stands."""
    arms = arms_of(state, figure)
    if arms.can_be_slow and (foes := foes_in_reach(state, figure)):
        return slowness(state, figure, arms.in_hand, nearest_of(state, figure, foes)[0])
    return 0


def rank_by_sums(referee: Referee, sums: dict[FigureId, Modifiers]) -> None:
    """Rank figures that hold no cards. For the card melee they get tokens instead."""
    state = referee.state
    tokens = state.scenario.rules.melee == "cards"
    standings = {}
    for (name, modifiers), lot in zip(
        sums.items(), referee.draw(len(sums), len(sums)), strict=True
    ):
        figure, score = state.figures[name], total(modifiers)
        place = (score - slowness_in_order(state, figure), figure.character.dex, lot)
        standings[name] = Standing(
            score, place, (), arms_of(state, figure).skill * tokens, modifiers
        )
    referee.announce(Ranked(standings))
