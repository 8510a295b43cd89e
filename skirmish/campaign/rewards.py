"""What a contract pays. There is no coin: each reward is one thing, for one figure or for all."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from skirmish import words
from skirmish.campaign import growth, kit
from skirmish.campaign.lore import lore
from skirmish.campaign.recruits import MOST_MEMBERS, enlisted, has_room
from skirmish.campaign.run import Boon, Member, Reward, Run
from skirmish.model.body import Armour, Harness
from skirmish.model.weapons import Gear
from skirmish.words.grammar import a

_ARMOURS = (Armour.NONE, Armour.LEATHER, Armour.MAIL, Armour.PLATE)


def drawn_reward(run: Run, dice: Random, danger: int) -> Reward:
    """More danger pays better. Nothing is offered that the company could not use."""
    injured = any(member.injuries for member in run.serving)
    room = len(run.serving) < MOST_MEMBERS - 1  # the evening's recruit may come first
    rewards = {
        1: [Reward(Boon.ARMS, dice.choice(lore().arms)), Reward(Boon.DRILL)],
        2: [Reward(Boon.ARMOUR), *[Reward(Boon.HEALER)] * injured],
        3: [Reward(Boon.TRAINING), *[Reward(Boon.RECRUIT, dice.choice(lore().seasoned))] * room],
    }
    return dice.choice(rewards[danger])


def described(reward: Reward) -> str:
    return {
        Boon.ARMS: f"{words.capital(a(words.weapon(reward.what)))}, and a lesson in its use",
        Boon.DRILL: "A master-at-arms: +1 skill for one figure",
        Boon.ARMOUR: "Better armour for one figure",
        Boon.TRAINING: "A champion's teaching: two levels for one figure",
        Boon.HEALER: "A healer, for every wound and injury",
        Boon.RECRUIT: f"{words.capital(a(reward.what))} joins the company",
    }[reward.kind]


def paid(run: Run, reward: Reward) -> Run:
    """One that goes to a single figure is left in `run.reward`, for the player to give."""
    if reward.kind is Boon.HEALER:
        return run.with_members(*(mended(run, member, None) for member in run.serving))
    if reward.kind is Boon.RECRUIT and has_room(run):
        return enlisted(run, reward.what, f"Joined as a seasoned {reward.what}.")
    return replace(run, reward=reward if any(ways_to_give(run, reward)) else None)


def mended(run: Run, member: Member, most: int | None) -> Member:
    """With no wounds, and without so many of its oldest injuries, or without any."""
    cured = member.injuries[:most]
    member = replace(member.changed(wounds=0), injuries=member.injuries[len(cured) :])
    if not cured:
        return member
    parts = words.listed([words.part(part) for part in cured])
    return member.noted(len(run.battles), f"Was healed of the injury to the {parts}.")


def ways_to_give(run: Run, reward: Reward) -> Iterator[tuple[Member, str, Run]]:
    """Each who could have it, what that would do, and the run afterwards."""
    run, battle = replace(run, reward=None), len(run.battles)
    for member in run.serving:
        character = member.character
        match reward.kind:
            case Boon.ARMS if growth.can_learn(member, reward.what):
                stocked = replace(run, baggage=(*run.baggage, Gear(reward.what)))
                after = kit.take(stocked, member.id, Gear(reward.what))
                given = growth.taught(after.member(member.id), reward.what, battle)
                skill = given.character.skill_with(reward.what)
                yield member, f"Wields it at skill {skill}.", after.with_members(given)
            case Boon.DRILL if character.weapons and growth.can_learn(member, character.weapons[0]):
                weapon = character.weapons[0]
                skill, given = character.skill_with(weapon), growth.taught(member, weapon, battle)
                does = f"Skill with the {words.weapon(weapon)} {skill} → {skill + 1}."
                yield member, does, run.with_members(given)
            case Boon.ARMOUR if character.armour.torso is not Armour.PLATE:
                worn = character.armour.torso
                better = _ARMOURS[_class_of(worn) + 1]
                pieces = (getattr(character.armour, piece) for piece in Harness.__struct_fields__)
                harness = Harness(*(max(piece, better, key=_class_of) for piece in pieces))
                given = member.changed(armour=harness).noted(battle, f"Was given {better} armour.")
                yield member, f"Armour: {worn} → {better}.", run.with_members(given)
            case Boon.TRAINING if growth.can_rise(growth.raised(run, member, battle)):
                given = growth.raised(run, growth.raised(run, member, battle), battle)
                does = f"Level {character.level} → {given.character.level}."
                yield member, does, run.with_members(given)


def _class_of(armour: Armour) -> int:
    return _ARMOURS.index(armour) if armour in _ARMOURS else 0
