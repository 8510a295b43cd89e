"""A spell in the log: its casting, and what became of each figure that it took in."""

from skirmish.model import events as e
from skirmish.model.spells import CastOn
from skirmish.words import aftermath, names, workings
from skirmish.words.entry import Entry, Topic
from skirmish.words.grammar import all_of, listed
from skirmish.words.passage import Passage


def tell(spell: Passage, cast: e.SpellCast, lead_up: Passage) -> Entry:
    fates = _fates(spell)
    text = casting(cast, spell.state.scenario.spells[cast.spell].on)
    if not fates:
        text += ", to no effect"
    elif list(fates) == [cast.target]:
        text += f"{', and' if cast.target == cast.figure else ', who'} {listed(fates[cast.target])}"
    elif len(fates) == 1 and not fates.keys() & spell.state.figures:
        text += "".join(f", and {what} {listed(predicates)}" for what, predicates in fates.items())
    else:
        alike: dict[tuple[str, ...], list[str]] = {}
        for subject, predicates in fates.items():
            alike.setdefault(tuple(predicates), []).append(subject)
        text += ": " + "; ".join(all_of(who, predicates) for predicates, who in alike.items())
    touched = [name for name in fates if name in spell.state.figures]
    figures = tuple(dict.fromkeys([*cast.parties, *touched]))
    details = (*workings.costs(lead_up), *workings.of_blow(spell))
    return Entry(f"{text}.", figures, Topic.BLOW, aftermath.weight(spell), details)


def casting(cast: e.SpellCast, on: CastOn) -> str:
    target = "itself" if cast.target == cast.figure else cast.target
    way = "at" if on is CastOn.ENEMY else "on"
    return f"{cast.figure} casts {names.ability(cast.spell)} {way} {target}"


def _fates(spell: Passage) -> dict[str, list[str]]:
    """By figure, or by whatever else the spell changed."""
    fates = aftermath.by_subject(spell)
    resisted = {missed.defender for missed in spell.all(e.Missed)}
    for rolled in spell.all(e.AttackRolled):
        fate = "resists" if rolled.defender in resisted else "is unaffected"
        fates.setdefault(rolled.defender, [fate])
    return fates
