"""What each answer is called, and what it does in one line."""

from collections.abc import Sequence

from msgspec.structs import asdict

from skirmish.board import Cell
from skirmish.model import options as o
from skirmish.model.body import Part, Zone
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Event, Struck
from skirmish.model.figure import Figure
from skirmish.model.options import CombatEffect, Defence
from skirmish.model.scenario import Scenario
from skirmish.model.state import Lying, State
from skirmish.model.weapons import Gear, Motion, Trait
from skirmish.rules.acts import (
    Act,
    Cast,
    Move,
    SwingDoor,
    Trade,
)
from skirmish.rules.allowances import why_no_attack_left
from skirmish.rules.hands import having_paid, pays_blind
from skirmish.rules.legality import costs_a_card
from skirmish.rules.melee import bout_between
from skirmish.rules.melee.cards import PART_ON_FACE
from skirmish.rules.melee.fists import hurts_the_arm, takes_nerve
from skirmish.rules.melee.opposed import CALLED_SHOT, IGNORING_TOTAL
from skirmish.rules.movement import dodge_keeps_attack, dodges_freely
from skirmish.rules.systems import melee_of
from skirmish.words import abilities, incidents, names
from skirmish.words.grammar import capital
from skirmish.words.numbers import signed
from skirmish.words.questions import dice_read

_GOING = {Kind.DODGE: "Dodge", Kind.PRESS: "Press", Kind.PUSH: "Push"}

_PLACES = {
    Kind.WHERE: "End the move there.",
    Kind.INSIDE: "Stand there, inside the enemy's reach.",
    Kind.DODGE: "Step there, away from the blow.",
    Kind.PRESS: "Step there, and strike again if in range.",
    Kind.PUSH: "The enemy is driven there.",
}
_ZONES = {
    Zone.LOW: "Reads the lowest of three dice: mostly the legs.",
    Zone.BODY: "Reads the middle of three dice: mostly torso and head.",
    Zone.HIGH: "Reads the highest of three dice: mostly the arms.",
}
_DEFENCES = {
    Defence.DODGE: "Step away unharmed, but give up this round's attack.",
    Defence.SUSTAIN: "Take the blow, and keep this round's attack.",
    Defence.COUNTER: "Take the blow and strike back at once, undefended.",
    Defence.PARRY: "Roll with the weapon; a good parry can riposte or disarm.",
    Defence.BLOCK: "Roll with the shield's bonus; a good block can push or trip.",
    Defence.IGNORE: f"No roll: the attack need only beat {IGNORING_TOTAL}.",
}
_OPPOSED_DODGE = "Roll with the dex bonus; a good dodge can trip or change the distance."
_EFFECTS = {
    CombatEffect.HEAVY_BLOW: "The blow does more damage.",
    CombatEffect.FIND_THE_GAP: "The blow ignores armour.",
    CombatEffect.PUSH_BACK: "Drive the enemy one cell away.",
    CombatEffect.TRIP: "The enemy falls prone: it cannot move or dodge, and fights badly.",
    CombatEffect.DISARM: "The enemy drops its weapon.",
    CombatEffect.STEP_INSIDE: "Get inside the enemy's reach, with no contest.",
    CombatEffect.REGAIN_DISTANCE: "Break away, with no contest.",
    CombatEffect.RIPOSTE: "Land a free blow on the enemy's torso.",
    CombatEffect.SELF_BLOW: "The larger enemy lands a free blow on itself.",
}


def label(option: o.Option, decision: Decision, state: State, action: Sequence[Event] = ()) -> str:
    """A few words, for a button."""
    match option:
        case Act():
            return _worded(option, state, decision)[0]
        case o.Target(target):
            return f"Go for {target}"
        case o.Go(cell) if (
            decision.kind is Kind.DODGE and cell == state.figures[decision.figure].at
        ):
            return "Stay"
        case o.Go(cell) if _is_a_drop(decision, state, cell):
            return f"Push over the edge at {names.cell(cell)}"
        case o.Go(cell):
            return f"{_GOING.get(decision.kind, 'Go')} to {names.cell(cell)}"
        case o.Decline():
            return "Stay" if decision.kind is Kind.PRESS else "Not now"
        case o.Use(weapon, motion):
            return f"{capital(motion)} {names.weapon(weapon)}"
        case o.Aim(zone):
            return capital(zone)
        case o.Call(part):
            return capital(names.part(part))
        case o.Defend(defence):
            return capital(defence.replace("-", " "))
        case o.Nudge(by):
            return _nudge_label(by, dice_read(action).get(decision.figure))
        case o.Pick(effect):
            return (
                "Make it hit itself" if effect is CombatEffect.SELF_BLOW else _effect_label(effect)
            )
    raise TypeError(f"no label for {option!r}")


def _worded(act: Act, state: State, decision: Decision) -> tuple[str, str]:
    """Its label and its hint, with their blanks filled in."""
    held = state.figures[act.target].held if act.target else None
    blanks = {name: _named(value) for name, value in asdict(act).items()}
    blanks["their_weapon"] = names.weapon(held.name) if held else "weapon"
    figure = state.figures[decision.figure]
    if isinstance(act, Cast):
        blanks["spell"] = names.ability(act.spell)
        blanks["target"] = "itself" if act.target == figure.name else act.target
    label, hint = (text.format_map(blanks) for text in act.wording(state, figure))
    match act:
        case Cast(spell=spell):
            hint = abilities.spell_meaning(state.scenario.spells[spell])
        case SwingDoor(cell):
            label = label.replace("door", names.door(state.board.terrain(cell)))
            label += _which_door(act, decision, state)
        case Trade(friend):
            mine, theirs = (incidents.stake(x.standing) for x in (figure, state.figures[friend]))
            hint = f"Give {mine} for {theirs}. It is free, once a round."
    return label, hint


def _which_door(act: SwingDoor, decision: Decision, state: State) -> str:
    """Nothing for the only door in reach. Else its bearing, or its cell if that is shared."""
    at = state.figures[decision.figure].at
    doors = {x.cell for x in (act, *decision.options) if isinstance(x, SwingDoor)}
    ways = {cell: names.bearing(state.scenario, at, cell) for cell in doors}
    if len(doors) == 1:
        return ""
    if list(ways.values()).count(ways[act.cell]) > 1:
        return f" at {names.cell(act.cell)}"
    return f" to the {ways[act.cell]}"


def _is_a_drop(decision: Decision, state: State, cell: Cell) -> bool:
    if decision.kind is not Kind.PUSH or decision.other is None:
        return False
    return state.board.cost(cell, state.figures[decision.other].base) is None


def _named(value: object) -> str:
    match value:
        case Lying(_, Gear() as gear) | (Gear() as gear):
            return names.gear(gear)
        case (int(column), int(row)):
            return names.cell((column, row))
    return str(value)


def going(kind: Kind, scenario: Scenario, start: Cell, end: Cell) -> str:
    """The label of a step, for a board that shows no coordinates."""
    if start == end:
        return "Stay"
    return f"{_GOING.get(kind, 'Go')} {names.bearing(scenario, start, end)}"


def _effect_label(effect: CombatEffect) -> str:
    return capital(names.effect(effect))


def _nudge_label(by: int, face: int | None) -> str:
    if face is None:
        return f"Nudge {signed(by)}" if by else "Keep the die"
    return f"Nudge to {face + by}" if by else f"Keep the {face}"


def explain(
    option: o.Option, decision: Decision, state: State, action: Sequence[Event] = ()
) -> str:
    """One line on what the answer does, and what it costs."""
    cost = _card_cost(state.figures[decision.figure]) if costs_a_card(decision.kind, option) else ""
    return _meaning(option, decision, state, action) + cost


def _meaning(option: o.Option, decision: Decision, state: State, action: Sequence[Event]) -> str:
    match option:
        case Move() if decision.kind is Kind.INTENT:
            return "Name a destination now, go there in turn, and attack nobody."
        case Act():
            return _worded(option, state, decision)[1]
        case o.Target():
            return "Move and manoeuvre freely, but attack nobody else."
        case o.Go(cell) if (
            decision.kind is Kind.DODGE and cell == state.figures[decision.figure].at
        ):
            return "Dodge on the spot."
        case o.Go(cell) if _is_a_drop(decision, state, cell):
            return "The enemy falls, and is out."
        case o.Go():
            return _PLACES[decision.kind]
        case o.Decline():
            pressing = decision.kind is Kind.PRESS
            return "Let the enemy go." if pressing else "Keep the attack for later in the round."
        case o.Use():
            return _use(state, option)
        case o.Aim(zone):
            return _ZONES[zone]
        case o.Call(part):
            return _called_shot(state.figures[decision.other or decision.figure], part)
        case o.Defend(defence):
            return _defence(state, decision, action, defence)
        case o.Nudge(by):
            return _nudge(decision, state, dice_read(action), by)
        case o.Pick(effect):
            return _EFFECTS[effect]
    raise TypeError(f"no meaning for {option!r}")


def _card_cost(figure: Figure) -> str:
    before, after = figure.standing, having_paid(figure).standing
    if before.cards == after.cards:
        return ""
    if pays_blind(figure):  # an onlooker's view, at a shared screen
        return f" Costs the {names.card(before.cards[0])}."
    change = "stays" if after.score == before.score else "becomes"
    return f" Costs the {names.card(before.cards[0])}: the score {change} {after.score}."


def _use(state: State, use: o.Use) -> str:
    arm = state.scenario.weapons[use.weapon]
    if not state.scenario.rules.weapon_effects:
        return "These rules leave out weapon effects, so only the range counts."
    if Trait.NO_DAMAGE in arm.traits:
        return "No damage, but it can tangle." if Trait.TANGLING in arm.traits else "No damage."
    if Trait.FEEBLE in arm.traits:
        return "A feeble blow" + (", but it can disarm." if Trait.DISARMING in arm.traits else ".")
    if use.motion is Motion.THRUST:
        risk = "; it can impale, but may stick" if Trait.POINTED in arm.traits else ""
        return f"The better of two damage dice{risk}."
    if Trait.SLASHING in arm.traits:
        return "A slash: it can ruin light armour, and never sticks."
    return "A sharp blow, which can draw blood." if arm.sharp else "A blunt blow."


def _called_shot(target: Figure, part: Part) -> str:
    armour = target.worn[part]
    penalty = f"{signed(CALLED_SHOT[part])} to hit" if CALLED_SHOT[part] else "No penalty"
    harder = "; wounds there are worse" if part is Part.HEAD else ""
    return f"{penalty}{harder}. Armour there: {armour}."


def _defence(state: State, decision: Decision, action: Sequence[Event], defence: Defence) -> str:
    rules = state.scenario.rules
    if zone := o.GUARDED_ZONE.get(defence):
        glance = f"; any {zone} blow at worst glances" if rules.glancing else ""
        return f"Blocks if the two dice match{glance}.{_bare_handed(state, decision, action)}"
    if defence is Defence.PARRY:
        return _DEFENCES[defence] + _bare_handed(state, decision, action)
    if defence is Defence.DODGE and melee_of(rules).calls_shots:
        return _OPPOSED_DODGE
    if defence is Defence.DODGE and dodges_freely(rules):
        return "Get out of the way unharmed, with a step back or without."
    if defence is Defence.DODGE and not _dodge_costs_an_attack(state, decision):
        return "Step away unharmed."
    return _DEFENCES[defence]


def _dodge_costs_an_attack(state: State, decision: Decision) -> bool:
    figure = state.figures[decision.figure]
    has_one = figure.name in state.waiting and not why_no_attack_left(figure)
    return has_one and not dodge_keeps_attack(state, figure)


def _bare_handed(state: State, decision: Decision, action: Sequence[Event]) -> str:
    """A warning, if the figure has only its fists to meet a weapon with."""
    struck = next((event for event in action if isinstance(event, Struck)), None)
    if struck is None:
        return ""
    pair = state.figures[struck.attacker], state.figures[decision.figure]
    bout = bout_between(state, *pair, o.Use(struck.weapon, struck.motion))
    if takes_nerve(bout.attack, bout.parrying_with):
        return " Bare hands need a will check, and the arm is hurt even so."
    return " Bare hands: the arm is hurt even so." * hurts_the_arm(bout.attack, bout.parrying_with)


def _nudge(decision: Decision, state: State, read: dict[str | None, int], by: int) -> str:
    if decision.figure not in read:
        return "Turn the die by one." if by else "Leave the die as it fell."
    attacker = next(iter(read)) or decision.figure
    faces = read | {decision.figure: read[decision.figure] + by}
    if len(faces) == 2 and len(set(faces.values())) == 1:
        return "The dice match: the blow is blocked."
    part = PART_ON_FACE[state.figures[attacker].character.hand][faces[attacker] - 1]
    return f"The blow lands on the {names.part(part)}."
