"""Layers an outfit's parts into one posed figure, which faces right and stands on the origin.

It is seen from the front and a little to one side, so it has a *rear* arm, on the left of the
picture, and a *leading* one. Which of them is its right arm depends on whether it is mirrored.
"""

from math import cos, radians, sin
from typing import NamedTuple

from skirmish.draw.miniatures.arms import GEAR, TRAPPINGS, Carry, carry
from skirmish.draw.miniatures.looks import LOOKS, Look
from skirmish.draw.miniatures.outfit import Outfit
from skirmish.draw.svg import Point, parts, placed
from skirmish.model.body import Armour, Part

BODIES, HEADS = "miniatures/bodies", "miniatures/heads"
_SLEEVES = {
    Armour.NONE: "side",
    Armour.PADDED: "linen",
    Armour.LEATHER: "side",
    Armour.MAIL: "mail",
    Armour.PLATE: "steel",
}
_LEATHER_HEADS = (
    ("helmet-leather",),
    ("hair-long", "cap"),
    ("hood",),
    ("hair-long", "helmet-leather"),
    ("hair-short", "cap"),
)
_HEAVY = (Armour.MAIL, Armour.PLATE)
_CLOSE_GRIP = 26  # how far the hands move up the shaft
REAR, LEADING = -1, 1
# Where each spare javelin, and any other missile weapon, hangs on the back, and at what angle.
_JAVELINS = (((-12, -38), -116), ((-14, -35), -126), ((-9, -40), -107))
_SLUNG = {"bow": ((2, -46), 38), "crossbow": ((-12, -42), -128)}
_SPARKS = (((-27, -84), 1), ((26, -96), 0.75), ((-36, -62), 0.6))


class Grip(NamedTuple):
    weapon_hand: Point
    other_hand: Point
    angle: float  # of the weapon, in degrees clockwise from straight ahead
    both_hands: bool = False
    held_at: Point | None = None  # where the weapon is, if not in the weapon hand


def sculpt(outfit: Outfit, aim: float, mirrored: bool) -> str:
    """`aim` is where the foe stands: -90 behind the figure, 0 ahead, 90 towards the viewer."""
    look = LOOKS[outfit.look]
    arms = {REAR: Part.RIGHT_ARM, LEADING: Part.LEFT_ARM}
    if mirrored:
        arms = {-side: arm for side, arm in arms.items()}
    side = REAR if arms[REAR] is outfit.hand.weapon_arm else LEADING
    pose = _pose(outfit, look, side, aim)
    weapon = parts(GEAR).get(outfit.weapon, "")
    if outfit.unloaded:
        weapon = parts(GEAR).get(f"{outfit.weapon}-unloaded", weapon)
    weapon = placed(weapon, (-_CLOSE_GRIP * outfit.close_grip, 0))
    weapon = placed(weapon, pose.held_at or pose.weapon_hand, pose.angle)
    shield = parts(GEAR).get(f"shield-{outfit.shield}", "")
    slung = pose.both_hands
    points_away = carry(outfit.weapon) is Carry.LEVELLED and aim < -50
    layers = [
        _behind(outfit, look),
        weapon if points_away else "",
        placed(shield, (-15 * look.girth, -45 * look.height), 15) if slung else "",
        placed(_body(outfit, look, mirrored), scale=(look.girth, look.height)),
        _at_the_belt(outfit, look),
        _arm(look, side, pose.weapon_hand, outfit.on(arms[side])),
        _arm(look, -side, pose.other_hand, outfit.on(arms[-side])),
        placed(_head(outfit, look), head_centre(look), scale=look.head_size),
        "" if points_away else weapon,
        _hand(look, pose.weapon_hand, outfit.on(arms[side])) if outfit.weapon != "cestus" else "",
        _hand(look, pose.other_hand, outfit.on(arms[-side])),
        "" if slung else placed(shield, pose.other_hand, side * 5),
        placed(parts(TRAPPINGS)["prize"], (-17, -17), -8, 0.92) if outfit.laden else "",
        placed(parts(GEAR)["tangle"], scale=(look.girth, look.height)) if outfit.tangled else "",
    ]
    return "".join(layers)


def head_centre(look: Look) -> Point:
    return 1 + look.stoop, -56 * look.height - 12 * look.head_size + look.stoop


def _pose(outfit: Outfit, look: Look, side: int, aim: float) -> Grip:
    """`side` is that of the weapon arm."""
    way, waist, out = carry(outfit.weapon), -36 * look.height, 14 * look.girth + 9
    other = (-side * (out - 5), waist + 1)
    if way in (Carry.DRAWN, Carry.SHOULDERED):
        return _aiming(way, side, (out, waist), aim)
    if outfit.striking and way in (Carry.RAISED, Carry.POINTED):
        held_out = (out + 4 * side, waist - 6 + aim * 0.08)
        return Grip(held_out, (out - 12, waist + 6) if side == REAR else other, aim * 0.9 - 8)
    if way is Carry.RAISED or (way is Carry.POINTED and side == REAR):
        angle = -102 + aim * 0.1 if side == REAR else -62 + aim * 0.28
        if outfit.weapon == "wizard-staff":
            angle = -90 + side * 5
        return Grip((side * (out + 2), waist - 4), other, angle)
    if way is Carry.POINTED:
        return Grip((side * out, waist + 2), other, aim * 0.6 - 20)
    if way is Carry.SLOPED:
        angle = aim * 0.85 - 10 if outfit.striking else -56 + aim * 0.15
        grip = (10 * look.girth, waist)
        apart = -10.0 if outfit.weapon == "greatsword" else -17.0
    else:
        # Held a little high, a shaft clears the base in front and reads as a separate thing.
        angle = aim * 0.85 - 14 * cos(radians(aim))
        if outfit.weapon != "pike" and (outfit.shield or outfit.mount):
            return Grip((side * (out - 3), waist + 2), other, angle)
        grip, apart = (out - 8, waist), -22 * cos(radians(aim)) - 6
    second = (grip[0] + apart * cos(radians(angle)), grip[1] + apart * sin(radians(angle)))
    if side == REAR:
        return Grip(second, grip, angle, both_hands=True)
    return Grip(grip, second, angle, both_hands=True)


def _aiming(way: Carry, side: int, hip: Point, aim: float) -> Grip:
    """The leading hand is in front. The weapon tilts too little to hide the face."""
    x, y = hip
    if way is Carry.DRAWN:
        angle, front, apart = max(aim * 0.45, -8), (x + 9, y - 5), 12
    else:
        angle, front, apart = max(aim * 0.6, -30) - 4, (x - 2, y), 15
    back = front[0] - apart * cos(radians(angle)), front[1] - apart * sin(radians(angle))
    hands = (back, front) if side == REAR else (front, back)
    return Grip(*hands, angle, both_hands=True, held_at=front if way is Carry.DRAWN else back)


def _behind(outfit: Outfit, look: Look) -> str:
    """What it has on its back, and the signs of a leader and of a caster."""
    trappings, gear = parts(TRAPPINGS), parts(GEAR)
    spares = _JAVELINS[: outfit.stowed.count("javelin")]
    on_its_back = [
        *(placed(gear["javelin"], at, turn, 0.9) for at, turn in spares),
        *(placed(gear[name], *_SLUNG[name], 1.1) for name in _SLUNG if name in outfit.stowed),
        trappings["quiver"] if "bow" in (outfit.weapon, *outfit.stowed) else "",
    ]
    layers = [
        trappings["circle"] if outfit.casts and not (outfit.mount or outfit.prone) else "",
        *(placed(trappings["spark"], at, 0, size) for at, size in _SPARKS if outfit.spells_left),
        trappings["pennant"] if outfit.leads else "",
        placed("".join(on_its_back), (14 * (1 - look.girth), 44 * (1 - look.height))),
    ]
    return "".join(layers)


def _at_the_belt(outfit: Outfit, look: Look) -> str:
    kit = (outfit.weapon, *outfit.stowed)
    names = (("crossbow", "bolt-case"), ("sling", "pouch"))
    hung = "".join(parts(TRAPPINGS)[part] for weapon, part in names if weapon in kit)
    return placed(hung, (14 * (1 - look.girth), 32 * (1 - look.height)))


def _body(outfit: Outfit, look: Look, mirrored: bool) -> str:
    bodies = parts(BODIES)
    legs = (Part.LEFT_LEG, Part.RIGHT_LEG) if mirrored else (Part.RIGHT_LEG, Part.LEFT_LEG)
    rear, leading = (bodies[f"leg-{_leg(look, outfit.on(leg))}"] for leg in legs)
    stance = placed(leading, (11, -1), -8) + placed(rear, (-12, 1), 10)
    worn = outfit.on(Part.TORSO)
    if look.torso == "brute" and worn not in _HEAVY:
        torso = bodies["torso-brute"] + ("" if worn is Armour.NONE else bodies["harness"])
    else:
        own = worn is Armour.NONE or (look.torso == "robe" and worn not in _HEAVY)
        torso = bodies[f"torso-{look.torso if own else worn}"]
    layers = [
        bodies["cape"] if outfit.hero else "",
        placed(rear, (5, 2), -8) if outfit.mount else stance,
        bodies["tail"] if outfit.look == "duck" else "",
        torso,
    ]
    return "".join(layers)


def _leg(look: Look, worn: Armour) -> str:
    own = worn is Armour.NONE or look.leg == "webbed" or (look.leg != "none" and worn not in _HEAVY)
    return look.leg if own else worn


def _head(outfit: Outfit, look: Look) -> str:
    heads, worn = parts(HEADS), outfit.on(Part.HEAD)
    names = [look.head]
    hair = look.hair[outfit.face % len(look.hair)]
    if outfit.look == "wizard":
        names.append("wizard-hat")
    elif worn is Armour.NONE or (look.torso == "brute" and worn not in _HEAVY):
        names.append(hair)
    elif outfit.look in ("human", "elf") and worn is Armour.LEATHER:
        # Most soldiers wear leather, and a company of twins is hard to tell apart.
        names += _LEATHER_HEADS[outfit.face % len(_LEATHER_HEADS)]
    else:
        # A closed helm would hide what makes a goblin a goblin.
        closed_to_it = worn is Armour.PLATE and outfit.look != "human"
        names.append("hair-long" if hair == "hair-long" and worn not in _HEAVY else "")
        names.append("plume" if outfit.hero or worn is Armour.PLATE else "")
        names.append("helmet-open" if closed_to_it else f"helmet-{worn}")
    return "".join(heads[name] for name in names if name)


def _arm(look: Look, side: int, hand: Point, worn: Armour) -> str:
    x, y = side * 13.5 * look.girth, -51 * look.height
    elbow = (x + hand[0]) / 2 + side * 5, max(y + 15, hand[1] + 2)
    path = f'd="M{x:.1f} {y:.1f}Q{elbow[0]:.1f} {elbow[1]:.1f} {hand[0]:.1f} {hand[1]:.1f}"'
    paint = "skin" if look.bare_arms and worn not in _HEAVY else _SLEEVES[worn]

    def stroke(width: float, colour: str = "") -> str:
        ink = f'stroke="var(--{colour})"' if colour else ""
        return f'<path {path} fill="none" {ink} stroke-width="{width:.1f}"/>'

    arm = stroke(look.arm + 2.6) + stroke(look.arm, f"{paint}-dark")
    arm += placed(stroke(look.arm * 0.7, paint), (-0.6, -0.9))
    shoulder = parts(BODIES).get(f"shoulder-{worn}", "")
    return arm + placed(shoulder, (x + side, y), side * 24, max(look.arm / 8.5, 0.9))


def _hand(look: Look, at: Point, worn: Armour) -> str:
    paint = "steel" if worn is Armour.PLATE else "skin"
    fist = f'<circle r="{1.6 + look.arm * 0.38:.1f}" fill="var(--{paint})" stroke-width="1.2"/>'
    return placed(fist, at)
