"""One sentence for a blow: how it was struck, how it was met, and what it did."""

from skirmish.model import events as e
from skirmish.model.body import Zone
from skirmish.model.options import GUARDED_ZONE, CombatEffect, Defence
from skirmish.model.spells import CastOn
from skirmish.model.state import State
from skirmish.model.weapons import FISTS, SHIELD_RIM, Motion, Trait
from skirmish.words import aftermath, names, shots, spells, workings
from skirmish.words.entry import Entry, Topic
from skirmish.words.grammar import a, capital
from skirmish.words.numbers import cause
from skirmish.words.passage import Passage

_NO_EFFECT = (e.Opening, e.Rolled, e.Pinned, e.Finished)

# For 1 damage, for 2 or 3, and for more.
_CUTS = (("nicks", "grazes"), ("cuts", "gashes", "slices"), ("hacks into", "lays open"))
_STABS = (("pricks", "grazes"), ("stabs", "pierces"), ("skewers", "drives deep into"))
_KNOCKS = (("clips", "bruises"), ("batters", "thumps"), ("smashes", "crushes"))
_DODGES = ("leaps back", "skips out of reach", "ducks away")

_OCCASIONS = {
    e.Occasion.STRIKE: "",
    e.Occasion.COUNTER: "In the same instant, ",
    e.Occasion.FREE: "Seeing the opening, ",
    e.Occasion.RIPOSTE: "In riposte, ",
    e.Occasion.SELF: "Cramped at close quarters, ",
}
MISSES = {
    e.Miss.TOO_SLOW: ", but too slowly to land",
    e.Miss.HINDERED: " and misses",
    e.Miss.WIDE: " and misses",
    e.Miss.RESISTED: ", but is resisted",
}
_UNDEFENDED = {
    Defence.SUSTAIN: ", meets no guard",
    Defence.IGNORE: ", meets no guard",
    Defence.PARRY: ", beats the parry",
    Defence.BLOCK: ", gets round the shield",
    Defence.DODGE: ", catches the dodge",
}


def tell(blow: Passage, lead_up: Passage) -> Entry:
    """`blow` begins with its opening, and may break off anywhere."""
    if loosed := blow.last(e.Loosed):
        return shots.tell(blow, loosed)
    if cast := blow.last(e.SpellCast):
        return spells.tell(blow, cast, lead_up)
    struck = blow.last(e.Struck)
    if struck is None:
        return _tell_effects(blow)
    start = f"{_OCCASIONS[struck.occasion]}{struck.attacker} {_stroke(blow, struck)}"
    outcome = _outcome(blow, struck)
    if outcome is None:
        text = f"{start} {_towards(blow, struck)}{_suspense(blow)}…"
    else:
        text = f"{start}{outcome}{aftermath.of_blow(blow)}."
    figures = tuple(dict.fromkeys((struck.attacker, struck.defender)))
    details = workings.of_blow(blow)
    return Entry(
        text, figures, Topic.BLOW, aftermath.weight(blow), details, under_way=outcome is None
    )


def tell_so_far(blow: Passage) -> Entry:
    """For one that waits for a die, and so may look like a miss or a harmless hit."""
    first = blow.all(e.Opening)[0]
    if isinstance(first, e.Struck):
        stroke = f"{_stroke(blow, first)} {_towards(blow, first)}"
        text = f"{_OCCASIONS[first.occasion]}{first.attacker} {stroke}"
    else:
        text = opening(first, blow.state)
    figures, details = tuple(dict.fromkeys(first.parties)), workings.of_blow(blow)
    return Entry(f"{text}…", figures, Topic.BLOW, aftermath.weight(blow), details, under_way=True)


def opening(event: e.Event, state: State | None = None) -> str:
    """How a shot, a spell or anything else that is made of effects begins."""
    match event:
        case e.Loosed(attacker, defender, weapon):
            deed = shots.loosing(state.scenario.weapons[weapon]) if state else "shoots"
            return f"{attacker} {deed} at {defender}"
        case e.SpellCast(spell=spell):
            return spells.casting(
                event, state.scenario.spells[spell].on if state else CastOn.ANYONE
            )
        case e.StatusActed(figure, name):
            is_a_status = state and not _is_a_trait(event, state)
            return f"{figure}{' is' if is_a_status else ':'} {names.ability(name)}"
    assert isinstance(event, e.Performed)
    return f"{event.figure} {event.words}"


def _is_a_trait(event: e.Event, state: State) -> bool:
    return isinstance(event, e.StatusActed) and (
        event.status in state.figures[event.figure].character.traits
    )


def _tell_effects(blow: Passage) -> Entry:
    first, outcome = blow.all(e.Opening)[0], aftermath.of_blow(blow)
    fruitless = ", to no effect" * all(isinstance(x, _NO_EFFECT) for x, _ in blow.steps)
    text = f"{opening(first, blow.state)}{outcome or fruitless}."
    if isinstance(first, e.StatusActed) and outcome:
        text = f"{outcome.removeprefix('; ')} ({names.ability(first.status)})."
        text = text if text.startswith(first.figure) else capital(text)
    figures = tuple(dict.fromkeys(first.parties))
    return Entry(text, figures, Topic.BLOW, aftermath.weight(blow), workings.of_blow(blow))


def _stroke(blow: Passage, struck: e.Struck) -> str:
    wielded = blow.state.scenario.weapons[struck.weapon]
    weapon = names.weapon(struck.weapon)
    if struck.weapon == FISTS:
        return "throws a punch"
    if struck.weapon == SHIELD_RIM:
        return "swings the shield's rim"
    if Trait.NATURAL in wielded.traits:
        return f"lashes out with {weapon}"
    if wielded.is_a_net:
        return f"casts {a(weapon)}"
    return f"{'thrusts' if struck.motion is Motion.THRUST else 'swings'} {a(weapon)}"


def _zone(blow: Passage) -> Zone | None:
    aim = blow.last(e.AimShown) or blow.last(e.Aimed)
    return aim.zone if aim else None


def _towards(blow: Passage, struck: e.Struck) -> str:
    zone, called = _zone(blow), blow.last(e.Called)
    if called:
        return f"at {struck.defender}'s {names.part(called.part)}"
    if zone is Zone.BODY:
        return f"at {struck.defender}'s body"
    return f"{zone} at {struck.defender}" if zone else f"at {struck.defender}"


def _suspense(blow: Passage) -> str:
    return ", the aim face down" if blow.last(e.Aimed) and not _zone(blow) else ""


def _outcome(blow: Passage, struck: e.Struck) -> str | None:
    """What follows the stroke in the sentence; None while the blow hangs in the air."""
    if landed := blow.last(e.Landed):
        return _landing(blow, struck, landed)
    defender, towards = struck.defender, _towards(blow, struck)
    missed, opposed = blow.last(e.Missed), blow.last(e.Opposed)
    if blocked := blow.last(e.Blocked):
        return f" {towards}, but {defender} {_blocking(blow, blocked)}"
    if blow.last(e.Dodged) and (missed or not opposed):
        return f" {towards}, but {defender} {blow.one_of(_DODGES)}"
    return f" {towards}{_missing(missed)}" if missed else None


def _blocking(blow: Passage, blocked: e.Blocked) -> str:
    defended = blow.last(e.Defended)
    verb = "parries" if defended and defended.defence is Defence.PARRY else "blocks"
    if blocked.using == FISTS:
        return f"{verb} bare-handed"
    return f"{verb} with the {names.weapon(blocked.using)}"


def _missing(missed: e.Missed) -> str:
    troubles = [cause(step) for step in missed.hindrance if step.amount > 0]
    return MISSES[missed.why] + f" ({', '.join(troubles)})" * bool(troubles)


def _landing(blow: Passage, struck: e.Struck, landed: e.Landed) -> str:
    zone, part = _zone(blow), names.part(landed.part)
    aim = f" {zone}" if zone in (Zone.LOW, Zone.HIGH) else ""
    lead = f"{aim}{' in a feint' if landed.feint else ''}{_past_the_guard(blow, landed)}"
    if any(picked.effect is CombatEffect.FIND_THE_GAP for picked in blow.all(e.EffectPicked)):
        lead += ", finds a gap in the armour"
    on_itself = struck.attacker == struck.defender
    spot = f"its own {part}" if on_itself else f"{struck.defender}'s {part}"
    wound = next((w for w in blow.all(e.Wounded) if w.source is e.Source.BLOW), None)
    if wound is None:
        if blow.last(e.Tangled):
            return f"{lead} and catches {spot}"
        return f"{lead} and {'glances off' if landed.glancing else 'hits'} {spot}, doing no harm"
    if aftermath.fells_outright(blow):
        victim = "itself" if on_itself else struck.defender
        return f"{lead} and fells {victim} with {_last_blow(blow, struck, landed)} to the {part}"
    verb = _wounding(blow, struck, wound.damage)
    if landed.glancing:
        verb = f"still {verb}" if aftermath.grade(wound.damage) else "glances off"
    return f"{lead} and {verb} {spot} for {wound.damage} damage"


def _past_the_guard(blow: Passage, landed: e.Landed) -> str:
    defended = blow.last(e.Defended)
    if defended is None:
        return ""
    if guarded := GUARDED_ZONE.get(defended.defence):
        if landed.glancing:
            return ", meets a ready guard"
        return f", slips past a {'middle' if guarded is Zone.BODY else guarded} guard"
    return _UNDEFENDED.get(defended.defence, "")


def _wounding(blow: Passage, struck: e.Struck, damage: int) -> str:
    verbs: tuple[tuple[str, ...], ...] = _KNOCKS
    if blow.state.scenario.weapons[struck.weapon].sharp:
        verbs = _STABS if struck.motion is Motion.THRUST else _CUTS
    return blow.one_of(verbs[aftermath.grade(damage)])


def _last_blow(blow: Passage, struck: e.Struck, landed: e.Landed) -> str:
    if landed.glancing:
        return "a glancing blow"
    if not blow.state.scenario.weapons[struck.weapon].sharp:
        return "a blow"
    return "a stab" if struck.motion is Motion.THRUST else "a cut"
