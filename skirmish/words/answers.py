"""What each answer is called, and what it does in one line."""

from collections.abc import Sequence

from skirmish.board import Cell, Grid
from skirmish.model import options as o
from skirmish.model.body import Part, Zone
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Event
from skirmish.model.figure import Figure
from skirmish.model.options import CombatEffect, Defence
from skirmish.model.state import State
from skirmish.model.weapons import Motion, Trait
from skirmish.rules.contests import CLOSING_BONUS, DECISIVE_MARGIN
from skirmish.rules.hands import having_paid, pays_blind
from skirmish.rules.melee.cards import PART_ON_FACE
from skirmish.rules.melee.opposed import CALLED_SHOT, IGNORING_TOTAL
from skirmish.rules.turn import WORKS_FREE_ON
from skirmish.words import names
from skirmish.words.grammar import capital
from skirmish.words.numbers import signed
from skirmish.words.questions import dice_read

_LABELS: dict[type, str] = {
    o.Hold: "Hold",
    o.Move: "Move",
    o.BreakAway: "Break away",
    o.StandUp: "Stand up",
    o.PullFree: "Pull the weapon free",
    o.Untangle: "Work free",
    o.LetGo: "Let the weapon go",
}
_GOING = {Kind.DODGE: "Dodge", Kind.PRESS: "Press", Kind.PUSH: "Push"}

_ACTS: dict[type, str] = {
    o.Hold: "Do nothing more this round, but defend.",
    o.Move: "Walk; coming within an enemy's reach ends the move.",
    o.Strike: "Attack, which ends this figure's round.",
    o.AttackWeapon: (
        f"A contest: win to damage the weapon, or by {DECISIVE_MARGIN} to knock it down."
    ),
    o.CloseIn: (
        f"A contest at +{CLOSING_BONUS} to get inside; losing by {DECISIVE_MARGIN} costs a blow."
    ),
    o.BreakAway: f"A contest to get clear; losing by {DECISIVE_MARGIN} costs a blow.",
    o.StandUp: "Get up, to move, dodge and fight freely again.",
    o.Ready: "Take it in hand, and stow the weapon held now.",
    o.PickUp: "Take it up from the ground.",
    o.PullFree: f"The weapon comes free on a d6 of {WORKS_FREE_ON} or more.",
    o.Untangle: f"The net comes off on a d6 of {WORKS_FREE_ON} or more.",
    o.LetGo: "Drop the stuck weapon, at no cost.",
    o.Target: "Move and manoeuvre freely, but attack nobody else.",
}
_COSTS_A_CARD = (
    o.Move | o.CloseIn | o.BreakAway | o.StandUp | o.Ready | o.ChangeGrip | o.PickUp
) | (o.PullFree | o.Untangle)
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
        case o.Strike(target):
            return f"Strike {target}"
        case o.Target(target):
            return f"Go for {target}"
        case o.AttackWeapon(target):
            held = state.figures[target].held
            return f"Attack {target}'s {names.weapon(held.name) if held else 'weapon'}"
        case o.CloseIn(target):
            return f"Close in on {target}"
        case o.Ready(gear):
            return f"Draw the {names.gear(gear)}"
        case o.ChangeGrip():
            return "Long grip" if state.figures[decision.figure].close_grip else "Close grip"
        case o.PickUp(thing):
            return f"Pick up the {names.gear(thing.gear)}"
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
    return _LABELS[type(option)]


def going(kind: Kind, grid: Grid, start: Cell, end: Cell) -> str:
    """The label of a step, for a board that shows no coordinates."""
    return f"{_GOING.get(kind, 'Go')} {names.bearing(grid, start, end)}"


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
    figure = state.figures[decision.figure]
    match option:
        case o.Move() if decision.kind is Kind.INTENT:
            return "Name a destination now, go there in turn, and attack nobody."
        case o.ChangeGrip():
            grip = "Back to the full length." if figure.close_grip else "Shorten it to a sword's."
            return f"Change the weapon's reach. {grip}{_card_cost(figure)}"
        case o.Go():
            return _PLACES[decision.kind] + _card_cost(figure) * (decision.kind is Kind.PRESS)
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
            return _defence(state, figure, defence)
        case o.Nudge(by):
            return _nudge(decision, state, dice_read(action), by)
        case o.Pick(effect):
            return _EFFECTS[effect]
    return _ACTS[type(option)] + _card_cost(figure) * isinstance(option, _COSTS_A_CARD)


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


def _defence(state: State, figure: Figure, defence: Defence) -> str:
    rules = state.scenario.rules
    if zone := o.GUARDED_ZONE.get(defence):
        glance = f"; any {zone} blow at worst glances" if rules.glancing else ""
        return f"Blocks if the two dice match{glance}."
    if defence is Defence.DODGE:
        text = _OPPOSED_DODGE if rules.melee == "opposed" else _DEFENCES[defence]
        return text + _card_cost(figure)
    return _DEFENCES[defence]


def _nudge(decision: Decision, state: State, read: dict[str | None, int], by: int) -> str:
    if decision.figure not in read:
        return "Turn the die by one." if by else "Leave the die as it fell."
    attacker = next(iter(read)) or decision.figure
    faces = read | {decision.figure: read[decision.figure] + by}
    if len(faces) == 2 and len(set(faces.values())) == 1:
        return "The dice match: the blow is blocked."
    part = PART_ON_FACE[state.figures[attacker].character.hand][faces[attacker] - 1]
    return f"The blow lands on the {names.part(part)}."
