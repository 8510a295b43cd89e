"""The dice and modifiers behind an entry, a line for each step."""

from collections.abc import Iterator

from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.modifiers import Cause, Modifiers, total
from skirmish.model.options import GUARDED_ZONE
from skirmish.model.ruleset import Severity, ratio
from skirmish.model.state import State
from skirmish.words import names
from skirmish.words.grammar import capital
from skirmish.words.numbers import against_target, d20_total, faces, modifiers, number, signed
from skirmish.words.passage import Passage

_PASS_OR_FAIL = (Purpose.WILL, Purpose.ACT, Purpose.LONG_SHOT, Purpose.POISON_SAVE)
_EXTRA_DAMAGE = (Purpose.IMPALE, Purpose.POISON)
_MISHAPS = (e.Dropped, e.Damaged, e.Broken, e.Wounded)


def of_blow(blow: Passage) -> tuple[str, ...]:
    """Routine rolls, for hindrance and after a block, appear only when they bite."""
    return tuple(line for event, before in blow.steps for line in _lines(blow, event, before))


def costs(lead_up: Passage) -> tuple[str, ...]:
    cards = [
        f"Discards the {names.card(paid.card)}: the score is now {paid.score}"
        for paid in lead_up.all(e.Discarded)
    ]
    return (*cards, *["Spends a token" for _ in lead_up.all(e.TokenSpent)])


def effect_die(roll: e.Rolled) -> str:
    return f"For {roll.figure}: d{roll.dice.sides} shows {faces(roll)}"


def two_d20s(
    roll: e.Rolled | None, who: tuple[str, str], terms: tuple[Modifiers, Modifiers], margin: int
) -> tuple[str, ...]:
    """Each side's sum, then the margin. A side that ignores a blow has a total, but no die."""
    shown = roll.faces if roll else ()
    lines = [d20_total(*side) for side in zip(who, shown, terms, strict=False)]
    if len(shown) == 1:
        lines.append(f"{who[1]}: no roll, a flat {shown[0] + total(terms[0]) - margin}")
    return (*lines, f"Margin {signed(margin)}")


def _lines(blow: Passage, event: e.Event, before: State) -> Iterator[str]:
    match event:
        case e.Struck():
            at_range = f" at {event.band}" if event.band else ""
            yield f"{capital(names.weapon(event.weapon))}, {names.MOTIONS[event.motion]}{at_range}"
        case e.Missed(why=e.Miss.HINDERED) if roll := blow.roll(Purpose.HINDRANCE):
            yield f"Hindrance ({modifiers(event.hindrance)}): {against_target(roll)}"
        case e.Missed(why=e.Miss.TOO_SLOW):
            yield "A strike at a negative score misses"
        case e.Rolled():
            yield from _roll(blow, event)
        case e.Nudged():
            yield f"{event.figure} nudges {event.face} to {event.to}"
        case e.Spared():
            yield f"Blocking at equal scores, {event.figure} gives up attacking {event.foe}"
        case e.Opposed():
            who, terms = (event.attacker, event.defender), (event.modifiers, event.opposing)
            yield from two_d20s(blow.roll(Purpose.OPPOSED), who, terms, event.margin)
        case e.Loosed():
            cells = before.board.gap(*(before.figures[name].cells for name in event.parties)) + 1
            arm = before.scenario.weapons[event.weapon]
            yield f"{capital(names.weapon(arm.name))}, at {cells} of its {arm.range} cells"
        case e.Thrown():
            yield f"It comes to lie at {names.cell(event.cell)}"
        case e.Loaded(loaded=False):
            yield "It must now be reloaded"
        case e.Strayed():
            yield f"So bad a miss hits {event.victim}, whom {event.defender} engages"
        case e.AttackRolled() if blow.has(e.SpellCast):
            yield _spell_roll(blow, event)
        case e.AttackRolled() if roll := blow.roll(Purpose.ATTACK) or blow.roll(Purpose.SHOT):
            yield d20_total(event.attacker, roll.outcome, event.modifiers)
            yield f"Needs {event.needs}{_bracketed(event.opposing)}"
        case e.EffectPicked():
            yield f"{event.figure}'s combat effect: {names.effect(event.effect)}"
        case e.Landed(glancing=True):
            yield "The zone was guarded, so the blow glances"
        case e.TableRead():
            yield from _table(event, blow.roll(Purpose.DAMAGE))
        case e.DamageAdded() if roll := blow.roll(Purpose.DAMAGE):
            terms_but_die = [term for term in event.modifiers if term.cause is not Cause.DIE]
            added = f", {modifiers(terms_but_die)} → {total(event.modifiers)}"
            yield f"Damage die {faces(roll)}{added if terms_but_die else ''}"
        case e.Wounded() if health := before.figures[event.figure].health:
            yield f"{event.figure}'s health: {health} → {max(0, health - event.damage)}"
        case e.Healed():
            health = before.figures[event.figure].health
            yield f"{event.figure}'s health: {health} → {health + event.amount}"
        case e.Pinned() if before.figures[event.figure].health:
            yield f"{event.figure} may only defend for the rest of the round"
        case e.AttackLost():
            yield f"{event.figure} loses this round's attack"


def _spell_roll(spell: Passage, rolled: e.AttackRolled) -> str:
    """Each figure in an area has a die of its own, unless its result was certain."""
    events = [event for event, _ in spell.steps]
    roll, who = events[events.index(rolled) - 1], f"Against {rolled.defender}"
    shown = f"{who}: no roll{_bracketed(rolled.modifiers)}"
    if isinstance(roll, e.Rolled) and roll.purpose is Purpose.SPELL:
        shown = d20_total(who, roll.outcome, rolled.modifiers)
    return f"{shown}, needs {rolled.needs}{_bracketed(rolled.opposing)}"


def _bracketed(terms: Modifiers) -> str:
    return f" ({modifiers(terms)})" if terms else ""


def _roll(blow: Passage, roll: e.Rolled) -> Iterator[str]:
    purpose = roll.purpose
    if purpose is Purpose.AIM:
        yield f"{roll.figure}'s aim: {faces(roll)}"
    elif purpose is Purpose.GUARD and (defended := blow.last(e.Defended)):
        yield f"{roll.figure}'s {GUARDED_ZONE[defended.defence]} guard: {faces(roll)}"
    elif purpose is Purpose.MISHAP and blow.has(*_MISHAPS):
        yield f"After the block: {faces(roll)}"
    elif purpose is Purpose.DAMAGE and not blow.has(e.TableRead, e.DamageAdded):
        yield f"Effect die {faces(roll)}"
    elif purpose is Purpose.EFFECT:
        yield effect_die(roll)
    elif purpose is Purpose.PART:
        yield f"{names.purpose(purpose)}: {faces(roll)}"
    elif purpose in _PASS_OR_FAIL:
        yield f"{names.purpose(purpose)}: {against_target(roll)}"
    elif purpose in _EXTRA_DAMAGE:
        yield f"{names.purpose(purpose)}: d6 shows {faces(roll)}"


def _table(read: e.TableRead, roll: e.Rolled | None) -> Iterator[str]:
    shifted = f", {modifiers(read.shifts)} → {ratio(read.column)}" if read.shifts else ""
    yield f"Column {ratio(read.start)}{shifted}"
    entry = "" if read.harm is Severity.NONE else f"{read.harm}, "
    die = faces(roll) if roll else number(read.row)
    if read.die_modifiers:
        die += f", {modifiers(read.die_modifiers)} → {number(read.row)}"
    yield f"Damage die {die}: {entry}{names.harm(read.harm)}"
