"""Levels, skill and traits, and the deeds that bring them."""

from collections.abc import Mapping

from msgspec.structs import replace

from skirmish import words
from skirmish.campaign.kit import known_to
from skirmish.campaign.run import Member, Run
from skirmish.engine.tally import Deeds
from skirmish.files.definitions.profiles import MOST_TRAITS, MOST_WEAPONS
from skirmish.files.warbands.recruiting import shoots
from skirmish.model.character import RANGES, Character, WeaponSkill
from skirmish.model.weapons import ShieldSize

FOR_FIGHTING, FOR_FELLING, FOR_A_PRIZE, FOR_A_SPELL, FOR_A_CAPTAIN = 2, 2, 2, 1, 2
FOR_AN_UNDERDOG = 2
DAMAGE_FOR_ONE = 6
BLOWS_PER_SKILL = 3  # from skill 2 to 3 takes six that land
HIGHEST_TAUGHT_SKILL = 6

_FOR_ANYONE = ("nimble", "leader", "fearless")
_FOR_MELEE = ("charger", "berserk", "fearsome", "sure-footed")


def next_level_at(character: Character) -> int:
    """The experience that it takes. Raw recruits catch up, and veterans slow down."""
    return 2 + 3 * character.level


def experience_for(deeds: Deeds, underdog: bool) -> int:
    """None for one who neither attacked nor was hurt, unless it brought a prize."""
    earned = FOR_FELLING * len(deeds.felled) + deeds.dealt // DAMAGE_FOR_ONE
    earned += FOR_A_PRIZE * deeds.fetched + FOR_A_SPELL * deeds.spells
    took_part = earned or deeds.blows or deeds.shots or deeds.taken
    return earned + FOR_FIGHTING + FOR_AN_UNDERDOG * underdog if took_part else 0


def with_experience(run: Run, member: Member, amount: int, battle: int) -> Member:
    member = replace(member, experience=member.experience + amount)
    while member.experience >= (cost := next_level_at(member.character)) and can_rise(member):
        member = raised(run, replace(member, experience=member.experience - cost), battle)
    return member


def can_rise(member: Member) -> bool:
    return member.character.level < RANGES["level"][1]


def raised(run: Run, member: Member, battle: int) -> Member:
    """By one level. Each odd level brings a choice between two traits."""
    level = member.character.level + 1
    member = member.changed(level=level).noted(battle, f"Rose to level {level}.")
    open_to_it = _traits_for(run, member)
    if level % 2 and len(open_to_it) > 1:
        offer = tuple(run.dice("traits", member.id, level).sample(open_to_it, 2))
        return replace(member, offers=(*member.offers, offer))
    return member


def _traits_for(run: Run, member: Member) -> list[str]:
    character = member.character
    if len(character.traits) + len(member.offers) >= MOST_TRAITS:
        return []
    useful = [*_FOR_ANYONE]
    useful += ["skirmisher"] if shoots(character, known_to(run)) else _FOR_MELEE
    useful += ["shield-wall"] * (character.shield is not ShieldSize.NONE)
    had = {*character.traits, *(trait for offer in member.offers for trait in offer)}
    return [trait for trait in useful if trait not in had]


def with_practice(member: Member, landed_with: Mapping[str, int], battle: int) -> Member:
    """Blows and shots that landed teach the weapon that was used."""
    for weapon, blows in landed_with.items():
        blows += member.practice.get(weapon, 0)
        needed = BLOWS_PER_SKILL * member.character.skill_with(weapon)
        if blows >= needed and can_learn(member, weapon):
            member, blows = taught(member, weapon, battle), blows - needed
        member = replace(member, practice=member.practice | {weapon: blows})
    return member


def can_learn(member: Member, weapon: str) -> bool:
    listed = {weapon, *(each.weapon for each in member.character.skills)}
    return (
        member.character.skill_with(weapon) < HIGHEST_TAUGHT_SKILL and len(listed) <= MOST_WEAPONS
    )


def taught(member: Member, weapon: str, battle: int) -> Member:
    """One more skill with this weapon."""
    character = member.character
    skills = {each.weapon: each.skill for each in character.skills}
    skills[weapon] = character.skill_with(weapon) + 1
    member = member.changed(skills=tuple(WeaponSkill(*pair) for pair in sorted(skills.items())))
    return member.noted(battle, f"Reached skill {skills[weapon]} with the {words.weapon(weapon)}.")
