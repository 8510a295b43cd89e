"""Small refereed battles, and the inputs that bring them to a blow."""

from skirmish.files.scenario.stock import stocked
from skirmish.match.tabletop import TabletopMatch
from skirmish.model.body import Zone
from skirmish.model.options import Aim, Defence, Defend
from skirmish.rules.acts import Strike
from tests.staging import hand, scenario_on
from tests.tabletop.whims import settled


def duel(rules="skirmish", **extra):
    mace = {"profile": "swordsman", "weapons": ["mace"], "shield": "none"}
    return scenario_on("Sw.. ..#.", rules=rules, extra=extra, S=mace, w=mace)


def table(rules="skirmish", **extra):
    return TabletopMatch.begin(stocked(duel(rules, **extra)), 1)


def dealt(**extra):
    match = table(**extra)
    match.enter(hand("9S 8H"))
    match.enter(hand("5S 2H"))
    return match


def view(match):
    return match.seats[None].view


def answer(match, option):
    """A choice of weapon or motion on the way gets its first answer."""
    while option not in (decision := view(match).decision).options:
        match.seats[decision.side].answer(decision.options[:1])
        settled(match)
    match.seats[decision.side].answer([option])
    settled(match)


def struck():
    """S has aimed high at w, who takes the blow. The aim's dice are wanted."""
    match = dealt()
    for option in (Strike("w"), Aim(Zone.HIGH), Defend(Defence.SUSTAIN)):
        answer(match, option)
    return match
