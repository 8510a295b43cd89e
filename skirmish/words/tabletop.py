"""What the game asks of the person who referees a table: which dice, for whom, and why."""

from collections.abc import Sequence

from skirmish.engine.tabletop.interventions import interventions
from skirmish.engine.tabletop.wanted import HandWanted, RollWanted, Wanted
from skirmish.model import events as e
from skirmish.model.body import Zone
from skirmish.model.cards import Card
from skirmish.model.dice import Purpose, Reading
from skirmish.model.options import GUARDED_ZONE
from skirmish.model.record import Record
from skirmish.model.state import State
from skirmish.words import names
from skirmish.words.grammar import counted, listed

_REASONS = {
    Purpose.DISTANCE: "for the encounter distance",
    Purpose.SURPRISE: "for surprise",
    Purpose.INITIATIVE: "for initiative",
    Purpose.CONTEST: "for the contest",
    Purpose.HINDRANCE: "to strike though hindered",
    Purpose.AIM: "to aim",
    Purpose.GUARD: "to guard",
    Purpose.MISHAP: "for a mishap after the block",
    Purpose.WILL: "for the nerve to block bare-handed",
    Purpose.OPPOSED: "for the opposed roll",
    Purpose.ATTACK: "to hit",
    Purpose.DAMAGE: "for damage",
    Purpose.LONG_SHOT: "as the table's second die",
    Purpose.IMPALE: "for impaling damage",
    Purpose.POISON_SAVE: "to save against poison",
    Purpose.POISON: "for poison damage",
    Purpose.WORK_FREE: "to work free",
    Purpose.ACT: "for the attempt",
    Purpose.EFFECT: "for the harm or healing that it takes",
    Purpose.SHOT: "to shoot",
    Purpose.PART: "for where the shot hits",
    Purpose.SPELL: "for the spell to take",
    Purpose.MORALE: "for morale",
    Purpose.STAUNCH: "to stop the bleeding",
    Purpose.BLEED: "for the damage from bleeding",
}
_READINGS = {
    Reading.SUM: "They are added up.",
    Reading.LOWEST: "The lowest counts.",
    Reading.MIDDLE: "The middle one counts.",
    Reading.HIGHEST: "The highest counts.",
}


def asked_for(wanted: Wanted, state: State, action: Sequence[e.Event]) -> str:
    """Such as "Aldric rolls 3d6 to aim high". `action` holds the events under way."""
    if isinstance(wanted, HandWanted):
        return f"{wanted.figure} draws {counted(wanted.size, 'card')}"
    dice, reason = wanted.dice, _REASONS[wanted.purpose] + _zone(wanted, action)
    if dice.reading is Reading.MARGIN:
        first, second = _rivals(wanted, state, action)
        return f"{first} and {second} each roll a d{dice.sides} {reason}"
    handful = f"{dice.count}d{dice.sides}" if dice.count > 1 else f"a d{dice.sides}"
    if wanted.figure is None:
        return f"Roll {handful} {reason}"
    return f"{wanted.figure} rolls {handful} {reason}"


def how_it_is_read(wanted: Wanted, state: State, action: Sequence[e.Event]) -> str:
    """It may be empty."""
    if isinstance(wanted, HandWanted):
        return f"Round {state.round}: hand {wanted.number} of {wanted.of}." if wanted.of > 1 else ""
    if wanted.dice.reading is Reading.MARGIN:
        return f"{_rivals(wanted, state, action)[0]}'s die comes first."
    if wanted.needs is not None:
        return f"It needs {wanted.needs} or more."
    notes = [_READINGS[wanted.dice.reading]] * (wanted.dice.count > 1)
    hits = [event for event in action if isinstance(event, e.Landed)]
    if hits and wanted.purpose is Purpose.DAMAGE:
        notes.insert(0, f"The blow lands on {hits[-1].defender}'s {names.part(hits[-1].part)}.")
    return " ".join(notes)


def last_hand(wanted: HandWanted) -> str:
    """What was typed for the hand before, so that it can be checked. It may be empty."""
    name, cards = wanted.earlier[-1] if wanted.earlier else ("", ())
    return f"{name} drew {' '.join(map(names.card, cards))}." if cards else ""


def drawn_already(wanted: HandWanted, card: Card) -> str:
    holders = [name for name, cards in wanted.earlier if card in cards]
    by = f", by {listed(holders)}" if holders else ""
    return f"The {names.card(card)} has been drawn already{by}."


def refereed_sentence(record: Record) -> str:
    rulings, typed = interventions(record)
    entries = f"{typed} typed {'roll or hand' if typed == 1 else 'rolls or hands'}"
    return f"It was refereed, with {counted(rulings, 'ruling')} and {entries}."


def _zone(roll: RollWanted, action: Sequence[e.Event]) -> str:
    for event in reversed(action):
        match event, roll.purpose:
            case e.Aimed(zone=zone), Purpose.AIM if zone:
                return " at the body" if zone is Zone.BODY else f" {zone}"
            case e.Defended(defence=defence), Purpose.GUARD:
                zone = GUARDED_ZONE[defence]
                return " the body" if zone is Zone.BODY else f" {zone}"
    return ""


def _rivals(roll: RollWanted, state: State, action: Sequence[e.Event]) -> tuple[str, str]:
    if roll.purpose is Purpose.SURPRISE and (ambush := state.scenario.surprise):
        return names.side(ambush.by), "the watch"
    return next(event for event in reversed(action) if isinstance(event, e.Opening)).parties
