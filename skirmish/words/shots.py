"""One sentence for a shot or a throw: how it was loosed, and where it went."""

from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.modifiers import Cause, total
from skirmish.model.weapons import Trait, Weapon
from skirmish.words import aftermath, names, workings
from skirmish.words.entry import Entry, Topic
from skirmish.words.grammar import a
from skirmish.words.passage import Passage

# For 1 damage, for 2 or 3, and for more.
_POINTS = (("grazes", "nicks"), ("pierces", "bites into"), ("sinks deep into", "tears through"))
_STONES = (("stings", "clips"), ("thumps", "thuds into"), ("smashes into", "cracks against"))
_WIDE = ("flies wide", "whistles past", "sails overhead")

_LOOSINGS = {"arrow": "looses an arrow", "bolt": "shoots a bolt", "stone": "slings a stone"}
_MANNERS = {
    Cause.IN_THE_WAY: " through the press",
    Cause.MOVED: " on the move",
    Cause.RANGE: " from afar",
}
# What becomes of a shot that would have hit, but for this.
_SPOILT_BY = {
    Cause.SHIELD: "rattles off the shield",
    Cause.COVER: "is lost in the cover",
    Cause.IN_THE_WAY: "finds no gap",
    Cause.RANGE: "falls short",
}


def tell(shot: Passage, loosed: e.Loosed) -> Entry:
    start = f"{loosed.attacker} {loosing(shot.state.scenario.weapons[loosed.weapon])}"
    aimed, manner = f"{start} at {loosed.defender}", _manner(shot, loosed)
    landed, strayed = shot.last(e.Landed), shot.last(e.Strayed)
    if landed and strayed:
        text = f"{aimed}, but it strays to a friend and {_landing(shot, loosed, landed)}"
    elif landed:
        text = f"{start}{manner}, and it {_landing(shot, loosed, landed)}"
    elif shot.has(e.Missed) and not strayed:
        text = f"{aimed}{manner}, but it {_missing(shot)}"
    else:
        text = ""
    figures = (*loosed.parties, strayed.victim) if strayed else loosed.parties
    told = f"{text}{aftermath.of_blow(shot)}." if text else f"{aimed}…"
    weight, details = aftermath.weight(shot), workings.of_blow(shot)
    return Entry(told, figures, Topic.BLOW, weight, details, under_way=not text)


def loosing(arm: Weapon) -> str:
    if Trait.THROWN in arm.traits:
        return f"hurls {a(names.weapon(arm.name))}"
    return _LOOSINGS.get(names.missile(arm), f"shoots {a(names.weapon(arm.name))}")


def _manner(shot: Passage, loosed: e.Loosed) -> str:
    mine, theirs = (shot.state.board.height_of(shot.state.figures[x].cells) for x in loosed.parties)
    if mine > theirs:
        return " from above"
    causes = {term.cause for rolled in shot.all(e.AttackRolled) for term in rolled.modifiers}
    return next((manner for cause, manner in _MANNERS.items() if cause in causes), "")


def _missing(shot: Passage) -> str:
    rolled, roll = shot.last(e.AttackRolled), shot.roll(Purpose.SHOT)
    if rolled is None or roll is None:
        return "misses"
    short_by = rolled.needs - roll.outcome - total(rolled.modifiers)
    penalties = {term.cause: -term.amount for term in rolled.modifiers}
    for cause, fate in _SPOILT_BY.items():
        if penalties.get(cause, 0) >= short_by:
            return fate
    return "misses by a hair" if short_by == 1 else shot.one_of(_WIDE)


def _landing(shot: Passage, loosed: e.Loosed, landed: e.Landed) -> str:
    part = names.part(landed.part)
    spot = f"{landed.defender}'s {part}"
    wound = next((w for w in shot.all(e.Wounded) if w.source is e.Source.BLOW), None)
    if wound is None:
        return f"catches {spot}" if shot.has(e.Tangled) else f"glances off {spot}, doing no harm"
    if aftermath.fells_outright(shot):
        return f"fells {landed.defender} with a hit to the {part}"
    verbs = _POINTS if shot.state.scenario.weapons[loosed.weapon].sharp else _STONES
    return f"{shot.one_of(verbs[aftermath.grade(wound.damage)])} {spot} for {wound.damage} damage"
