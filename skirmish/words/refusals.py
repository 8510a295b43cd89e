"""Why an answer is refused, and what to do instead."""

from skirmish.model.decisions import Refusal

NO_UNDO = (
    "Undo cannot go back past another side's answer, a roll, or an aim or card turned over. "
    "A routine roll counts, though it shows only when it bites."
)

_REFUSALS = {
    Refusal.OUT_OF_RANGE: "That is out of range.",
    Refusal.NO_LINE: "A wall or a figure is in the way.",
    Refusal.AT_BAY: "Held at bay by a longer reach: close in, or attack the weapon.",
    Refusal.NOT_AN_ENEMY: "That is not an enemy on the board.",
    Refusal.ONLY_DEFENDS: "This figure may only defend until the round ends.",
    Refusal.ATTACK_SPENT: "This figure has no attack left this round.",
    Refusal.SPARED: "Blocking that enemy at equal scores gave up attacking it this round.",
    Refusal.NOT_DECLARED: "This figure declared another target.",
    Refusal.ALREADY_MOVED: "This figure has already moved this round.",
    Refusal.ALREADY_MANOEUVRED: "This figure has already made its manoeuvre this round.",
    Refusal.NO_CARD: "That costs a card, and the hand is empty.",
    Refusal.PRONE: "A prone figure cannot move: stand up first.",
    Refusal.TANGLED: "A tangled figure cannot move: work free first.",
    Refusal.ENEMY_INSIDE: "An enemy is inside this figure's reach: break away to move.",
    Refusal.NOBODY_INSIDE: "No enemy is inside this figure's reach, so just move.",
    Refusal.NOT_AT_BAY: "That enemy does not hold this figure at bay.",
    Refusal.NO_ROOM: "There is no free cell to go to.",
    Refusal.WEAPON_STUCK: "The weapon is stuck: pull it free, or let it go.",
    Refusal.ARM_DISABLED: "That takes an arm which is disabled.",
    Refusal.LAME: "A figure with a disabled leg cannot dodge.",
    Refusal.ALREADY_DODGED: "This figure has already dodged this round.",
    Refusal.NOTHING_TO_DO: "There is no call for that just now.",
    Refusal.NO_SIGHT: "Out of sight: a wall, a door, mist or higher ground is in the way.",
    Refusal.ENGAGED: "An enemy engages this figure, so it cannot shoot or cast.",
    Refusal.NO_MISSILE: "This figure holds nothing to shoot or throw.",
    Refusal.UNLOADED: "The weapon must be reloaded first.",
    Refusal.NO_CASTINGS: "This figure has no castings left.",
    Refusal.NOT_A_FRIEND: "That is for a friend.",
    Refusal.ALREADY_TRADED: "This leader has already traded this round.",
    Refusal.SHAKEN: "A shaken figure will not move nearer the enemy.",
    Refusal.FLEEING: "This figure is fleeing.",
    Refusal.IMPASSABLE: "This figure cannot stand there.",
    Refusal.OCCUPIED: "Another figure stands there.",
    Refusal.UNREACHABLE: "That is too far, or an enemy bars the way.",
    Refusal.NOT_OFFERED: "That does not answer the question now.",
    Refusal.BATTLE_OVER: "The battle is over.",
}


def refusal(reason: Refusal) -> str:
    return _REFUSALS[reason]
