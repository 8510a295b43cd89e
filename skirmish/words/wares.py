"""What each thing in the warband builder does, under the default rules. Each gives short lines."""

from msgspec.structs import asdict

from skirmish.board import Band, Size
from skirmish.board.bases import BAND_STEP, SIZE_STEP, gaps_in
from skirmish.model.body import Armour, Harness, Zone
from skirmish.model.character import Calling, Character
from skirmish.model.effects import FigureEffect
from skirmish.model.modifiers import Cause, named, total
from skirmish.model.ruleset import Table, ratio
from skirmish.model.spells import CastOn, Spell
from skirmish.model.traits import FigureTrait, Power
from skirmish.model.weapons import Motion, ShieldSize, Trait, Weapon
from skirmish.rules.casting import SPELL_NEEDS, castings
from skirmish.rules.condition import on_d20
from skirmish.rules.damage.blow import HEAVY_ARMOUR, weight
from skirmish.rules.damage.crt import level_column
from skirmish.rules.melee.cards import SHIELD_COVERS
from skirmish.rules.shots import SHOT_NEEDS, STRAYS_BY
from skirmish.words import names
from skirmish.words.abilities import spell_meaning, trait_meaning
from skirmish.words.grammar import a, capital, counted, listed
from skirmish.words.numbers import number

_LONG_RANGE = named((Cause.RANGE, 1))
_FOE_LEVELS = (1, 2, 3, 5)
_GUARDS = {Zone.LOW: "low", Zone.BODY: "the body", Zone.HIGH: "high"}
_CALLINGS = {
    Calling.FIGHTER: "A fighter is the best in a fight, and casts nothing.",
    Calling.HYBRID: "Against a fighter it strikes a column lower, and is struck a column higher.",
    Calling.MAGIC_USER: "Against a fighter it strikes two columns lower, and is struck two higher.",
}
_CAST_ON = {CastOn.ENEMY: "an enemy", CastOn.FRIEND: "a friend", CastOn.ANYONE: "anyone"}
_OF_NERVE = (Power.NO_MORALE, Power.FRIGHTENS, Power.LEADS)
_BLOCKS = {
    Size.SMALL: "Small: it cannot block a large weapon.",
    Size.LARGE: "Large: it cannot block a small weapon.",
}
_TRAITS = {
    Trait.NATURAL: "Natural: it is never dropped or broken.",
    Trait.FEEBLE: "Feeble: it keeps the worse of two damage dice.",
    Trait.TWO_HANDED: "Two-handed: the better of two damage dice, but no shield.",
    Trait.POINTED: "Pointed: a 5 or 6 for damage may impale, and may stick.",
    Trait.SLASHING: "Slashing: a 5 or 6 for damage ruins light armour.",
    Trait.TANGLING: "A 5 or 6 for damage may tangle a foe, who cannot then move or dodge.",
    Trait.DISARMING: "A 5 or 6 for damage disarms a foe who is no stronger.",
    Trait.POISONED: "Poisoned: a wound may do another d6.",
    Trait.SECOND_RANK: "It strikes past friends.",
    Trait.CANNOT_BLOCK: "It cannot block.",
    Trait.HOLDS_NOBODY: "It holds nobody at bay.",
    Trait.NO_DAMAGE: "It does no damage.",
    Trait.CLOSE_GRIP: "A manoeuvre shortens the grip, to fight at a sword's length.",
    Trait.MEDIUM_WITH_SHIELD: "With a shield it counts as a medium weapon.",
    Trait.TWO_HANDED_ALONE: "Without a shield it keeps the better of two damage dice.",
    Trait.THROWN: "Thrown, it lies where it fell.",
    Trait.RELOADS: "Reloading it is a manoeuvre.",
    Trait.ARMOUR_PIERCING: "Armour counts one class lighter against it.",
}


def level(rank: int, table: Table) -> list[str]:
    def column(attacker: int, defender: int) -> str:
        return ratio(table.limit(level_column(attacker, defender)))

    return [
        "Its level against the foe's picks the column of the damage table. A higher one wounds "
        "more, and is wounded less.",
        *(
            f"Against level {foe}: strikes at {column(rank, foe)}, "
            f"and is struck at {column(foe, rank)}."
            for foe in _FOE_LEVELS
        ),
    ]


def skill(character: Character) -> list[str]:
    cards = character.skill
    return [
        f"It draws {counted(cards, 'card')} a round. The best card acts first, and hides its aim.",
        "A move, a manoeuvre or a dodge costs its best card"
        + (", so it can make only one of them." if cards == 1 else "."),
        f"It adds {cards} to a d20, as when it closes in or breaks away.",
        *(
            f"With {a(names.weapon(each.weapon))} its skill is {each.skill} instead."
            for each in character.skills
        ),
    ]


def calling(character: Character) -> list[str]:
    if character.calling is Calling.FIGHTER:
        return [_CALLINGS[character.calling]]
    lines = [_CALLINGS[character.calling], _castings(character)]
    if castings(character) and not character.spells:
        lines.append("It knows no spells yet. Choose some under Spells.")
    return lines


def _castings(character: Character) -> str:
    if not castings(character):
        return why_no_spells(character)
    has = counted(castings(character), "casting")
    return f"At level {character.level} it has {has} a battle, to share among its spells."


def why_no_spells(character: Character) -> str:
    """Empty if it can cast."""
    if castings(character):
        return ""
    if character.calling is Calling.FIGHTER:
        return "A fighter has no castings. Change its class first."
    return f"A {character.calling} of level {character.level} has no castings. Raise its level."


def spell(known: Spell, character: Character) -> list[str]:
    lines = [spell_meaning(known)]
    if known.on is not CastOn.FRIEND and any(isinstance(x, FigureEffect) for x in known.effects):
        lines.append(
            f"To take hold, a d20 + {character.level // 2} (half its level) needs {SPELL_NEEDS} "
            "plus the victim's will bonus."
        )
    needs = "Casting is its attack, and costs a card. It needs sight, and no enemy engaging it."
    return [*lines, needs, _castings(character)]


def spell_facts(known: Spell) -> list[tuple[str, str]]:
    area = f"within {known.area}" if known.area else "one figure"
    return [
        ("cast on", _CAST_ON[known.on]),
        ("range", counted(known.range, "cell")),
        ("area", area),
    ]


def trait(had: FigureTrait) -> list[str]:
    lines = [trait_meaning(had)]
    if had.morale or not set(_OF_NERVE).isdisjoint(had.powers):
        lines.append("Nerve counts only with the morale rule, or against a spell that frightens.")
    return lines


def shield(size: ShieldSize, held: Weapon) -> list[str]:
    if size is ShieldSize.NONE:
        return ["Without a shield it has only its weapon to block with."]
    guards = listed([_GUARDS[zone] for zone in SHIELD_COVERS[size]])
    useless = f"It is no use while the {names.weapon(held.name)} takes both hands."
    weaker = f"With it, the {names.weapon(held.name)} has one hand, and so one damage die, not two."
    return [
        *([useless] if Trait.TWO_HANDED in held.traits else []),
        *([weaker] if Trait.TWO_HANDED_ALONE in held.traits else []),
        "It blocks any weapon, even when a foe has got inside.",
        f"Guarding {guards}, it may turn its die by 1 to make the block.",
        *(["It hinders a shot at its bearer by a step."] if size is not ShieldSize.SMALL else []),
        "Its rim can strike a foe in contact.",
    ]


def armour(harness: Harness) -> list[str]:
    pieces: dict[str, Armour] = asdict(harness)
    lines = []
    for kind in dict.fromkeys(pieces.values()):
        parts = [part for part, worn in pieces.items() if worn is kind]
        where = "anywhere" if len(parts) == len(pieces) else f"to the {listed(parts)}"
        if kind is Armour.NONE:
            lines.append(f"No armour: a blow {where} does its full damage.")
        else:
            shift = counted(weight(kind), "column")
            lines.append(f"{capital(kind)}: a blow {where} is read {shift} lower on the table.")
    if not set(HEAVY_ARMOUR).isdisjoint(pieces.values()):
        lines.append("Mail and plate are alike. Nothing ruins them, and wounds there do not bleed.")
    if not {Armour.PADDED, Armour.LEATHER}.isdisjoint(pieces.values()):
        lines.append("A slash can ruin padding or leather. Leather stops a slash from bleeding.")
    return lines


def bands(arm: Weapon, base: Size) -> list[tuple[str, str]]:
    """For each band, the gap that it is from this base, and how the weapon strikes there."""
    return [
        (f"{band} · {_gap(base, band)}", "cannot" if arm.penalty(band) is None else how)
        for band, how in zip(Band, names.bands(arm), strict=True)
    ]


def weapon(arm: Weapon, character: Character) -> list[str]:
    shots = _shots(arm, character) if arm.range else []
    if not arm.strikes:
        unarmed = "It engages nobody, holds nobody at bay, and cannot block."
        return [*shots, unarmed, *(_TRAITS[trait] for trait in arm.traits)]
    lines = [f"Reach {number(_reach(arm, character.base))}."]
    if Trait.HOLDS_NOBODY not in arm.traits and _reach(arm, character.base) > 0:
        lines[0] += " It holds a shorter reach at bay, until that foe gets inside."
    lines.insert(0, "The gap is the number of cells between its base and the foe's.")
    if (skilled := character.skill_with(arm.name)) != character.skill:
        lines.append(f"With this weapon its skill is {skilled}.")
    if Motion.THRUST in arm.motions:
        lines.append("A thrust keeps the better of two damage dice.")
    if arm.ideal is not Band.MR:
        aim = "at the body" if arm.ideal is Band.SR else "high or low"
        lines.append(f"Aiming {aim}, it may turn its die by 1 to slip a block.")
    if arm.size in _BLOCKS and Trait.CANNOT_BLOCK not in arm.traits:
        lines.append(_BLOCKS[arm.size])
    return lines + shots + [_TRAITS[trait] for trait in arm.traits]


def ranges(arm: Weapon, character: Character) -> list[tuple[str, str]]:
    """What `bands` is to a blade: how a standing shot fares at each distance."""
    half, face = arm.range // 2, SHOT_NEEDS - character.skill_with(arm.name)
    return [
        (f"up to {counted(half, 'cell')}", f"hits on {face}+"),
        (f"{half + 1}–{arm.range} cells", f"hits on {face - total(on_d20(_LONG_RANGE))}+"),
        ("farther", "cannot"),
    ]


def _shots(arm: Weapon, character: Character) -> list[str]:
    skill = character.skill_with(arm.name)
    lines = [
        f"Range {arm.range}: a shot needs sight, and no enemy engaging it. "
        f"A d20 + {skill} (its skill) needs {SHOT_NEEDS}, and the target has no defence."
    ]
    if not arm.strikes:
        lines += [
            "Each of these hinders it a step: beyond half range, having moved, a figure in the "
            "way, cover, and a medium or large shield.",
            f"A miss by {STRAYS_BY} or more hits a friend whom the target engages.",
        ]
    return lines


def weapon_in_brief(arm: Weapon, base: Size) -> str:
    """Such as "reach 2, best at gap 2, pointed"."""
    shots = [f"range {arm.range}"] * bool(arm.range)
    if not arm.strikes:
        return ", ".join(shots + names.traits(arm))
    best = _gap(base, arm.ideal)
    where = "in contact" if best == "contact" else f"at {best}"
    return ", ".join(
        [f"reach {number(_reach(arm, base))}", f"best {where}", *shots, *names.traits(arm)]
    )


def _reach(arm: Weapon, base: Size) -> int:
    return BAND_STEP[arm.ideal] + SIZE_STEP[base]


def _gap(base: Size, band: Band) -> str:
    nearest, farthest = gaps_in(base, band)[0], gaps_in(base, band)[-1]
    if nearest == farthest:
        return f"gap {nearest}" if nearest else "contact"
    return f"gap {nearest}–{farthest}"
