"""What a player is asked."""

from collections.abc import Sequence

from skirmish.model.decisions import Decision, Kind, Refusal
from skirmish.model.dice import Purpose
from skirmish.model.events import Aimed, Called, EffectPicked, Event, Opposed, Rolled, Struck
from skirmish.model.options import GUARDED_ZONE, Call, Defence, Defend
from skirmish.model.state import State
from skirmish.rules.melee.cards import why_not_dodge
from skirmish.rules.systems import melee_of
from skirmish.words import names
from skirmish.words.grammar import capital

_QUESTIONS = {
    Kind.ACT: "What does {figure} do?",
    Kind.INTENT: "What does {figure} mean to do this round?",
    Kind.WHERE: "Where does {figure} go?",
    Kind.INSIDE: "{figure} gets past {other}'s guard. Where to?",
    Kind.FOLLOW_UP: "{figure} is inside. Strike {other} at once?",
    Kind.MOTION: "How does {figure} strike {other}?",
    Kind.FREE_MOTION: "How does {figure} strike back at {other}?",
    Kind.AIM: "Where does {figure} aim at {other}?",
    Kind.COUNTER_AIM: "Where does {figure} aim the counter at {other}?",
    Kind.DODGE: "Where does {figure} dodge to?",
    Kind.PRESS: "{other} has dodged. Does {figure} press the attack?",
    Kind.EFFECT: "{figure} outclasses {other}. Pick a combat effect.",
    Kind.PUSH: "Where does {figure} push {other}?",
}
_NO_BLOCK = "No block: there is no shield, and no weapon that can meet this one."
_NO_DODGE: dict[Refusal | None, str] = {
    Refusal.PRONE: "No dodge while prone.",
    Refusal.TANGLED: "No dodge while tangled.",
    Refusal.LAME: "No dodge on a disabled leg.",
    Refusal.ALREADY_DODGED: "No second dodge this round.",
    Refusal.NO_CARD: "No dodge: there is nothing left to pay for it.",
    Refusal.NO_ROOM: "No dodge: there is no safe cell to step back to.",
}


def question(decision: Decision, state: State, action: Sequence[Event] = ()) -> str:
    """`action` is the action under way as the player sees it, which tells the aim and the dice."""
    figure, other = decision.figure, decision.other
    if decision.kind is Kind.DEFENCE:
        return f"{other} strikes{_threat(action)}. How does {figure} defend?"
    if decision.kind is Kind.NUDGE:
        return _nudge(decision, action)
    if decision.kind is Kind.EFFECT and (several := _one_of_several(decision, action)):
        return several
    if isinstance(decision.options[0], Call):
        return f"Which part of {other} does {figure} aim at?"
    asked = _QUESTIONS[decision.kind].format(figure=figure, other=other)
    if decision.kind is Kind.AIM and melee_of(state.scenario.rules).hides_aims:
        return f"{asked} The cards lie face {'down' if decision.secret else 'up'}."
    return asked


def defences_lacking(decision: Decision, state: State) -> str:
    """Why a card melee's defender is offered no block, or no dodge. Empty if it has both."""
    if decision.kind is not Kind.DEFENCE or not melee_of(state.scenario.rules).hides_aims:
        return ""
    offered = {option.defence for option in decision.options if isinstance(option, Defend)}
    reasons = [_NO_BLOCK] if offered.isdisjoint(GUARDED_ZONE) else []
    if Defence.DODGE not in offered:
        pair = state.figures[decision.figure], state.figures[decision.other or ""]
        reasons.append(_NO_DODGE[why_not_dodge(state, *pair)])
    return " ".join(reasons)


def _one_of_several(decision: Decision, action: Sequence[Event]) -> str:
    """Each pick says which it is, or the second would look like the first asked again."""
    earned, picked = 0, 0
    for event in action:
        if isinstance(event, Opposed):
            earned, picked = event.earned, 0
        picked += isinstance(event, EffectPicked)
    asked = f"{decision.figure} outclasses {decision.other}. Pick effect {picked + 1} of {earned}."
    return asked if earned > 1 else ""


def _threat(action: Sequence[Event]) -> str:
    weapon = aim = ""
    for event in action:
        match event:
            case Struck():
                weapon = f" with the {names.weapon(event.weapon)}"
            case Aimed(zone=None):
                aim = ", the aim face down"
            case Aimed(zone=zone):
                aim = ", aiming at the body" if zone == "body" else f", aiming {zone}"
            case Called(part=part):
                aim = f", aiming at the {names.part(part)}"
    return weapon + aim


def dice_read(action: Sequence[Event]) -> dict[str | None, int]:
    """The die that each of the two reads in the latest blow of the card melee."""
    read: dict[str | None, int] = {}
    for event in action:
        if isinstance(event, Rolled) and event.purpose is Purpose.AIM:
            read = {event.figure: event.outcome}
        elif isinstance(event, Rolled) and event.purpose is Purpose.GUARD:
            read[event.figure] = event.outcome
    return read


def _nudge(decision: Decision, action: Sequence[Event]) -> str:
    read = dice_read(action)
    shown = " and ".join(f"{name}'s die shows {face}" for name, face in read.items())
    asked = f"does {decision.figure} nudge the die?"
    return f"{shown}. {capital(asked)}" if shown else capital(asked)
