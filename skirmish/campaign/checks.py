"""Checking a run that has been read, so that nothing in it can crash the game later."""

from pathlib import PurePath

from skirmish.campaign.fields import COUNTRIES
from skirmish.campaign.kit import known_to
from skirmish.campaign.lore import lore
from skirmish.campaign.missions import FINALE, MISSIONS
from skirmish.campaign.recruits import MOST_MEMBERS
from skirmish.campaign.run import Boon, Contract, Reward, Run
from skirmish.files import catalogue
from skirmish.files.saves.faults import require
from skirmish.model.character import RANGES, Character
from skirmish.model.weapons import ShieldSize, Slot


def check_run(run: Run) -> None:
    """Raises DamageError. What a run says of its story is checked when the story is read."""
    known, ids = known_to(run), [member.id for member in run.members]
    require(run.format >= 1 and len(set(ids)) == len(ids), "it is no run")
    for member in run.members:
        _check_character(run, member.character)
        offered = {trait for offer in member.offers for trait in offer}
        require(all(member.offers) and offered <= known.traits.keys(), "a trait is unknown")
        require(member.practice.keys() <= known.weapons.keys(), "a weapon is unknown")
    for gear in run.baggage:
        names = known.weapons if gear.slot is Slot.WEAPON else tuple(ShieldSize)
        require(gear.name in names, "something in the baggage is unknown")
    _check_reward(run.reward)
    if engagement := run.engagement:
        serving = {member.id for member in run.serving}
        require(engagement.fighters and serving.issuperset(engagement.fighters), "nobody fights")
        require(engagement.contract in (run.contracts or [None]), "its contract was not offered")
    if run.story:
        copy = PurePath(run.story.copy)
        require(not copy.anchor and ".." not in copy.parts, "its story is outside its folder")
        require(run.battles or not run.story.choosing, "it has a choice before any battle")
    else:
        _check_road(run)


def _check_road(run: Run) -> None:
    require(run.difficulty in lore().difficulties, "its difficulty is unknown")
    require(run.lord and (run.end or (run.contracts and run.serving)), "it has no way on")
    require(max(run.least, len(run.serving)) <= MOST_MEMBERS, "its company is too large")
    for captain in (*filter(None, [run.lord]), *run.at_large, *(c.captain for c in run.contracts)):
        require(captain.band in lore().bands, "an enemy is unknown")
        _check_character(run, captain.character)
    for contract in run.contracts:
        _check_contract(run, contract)


def _check_contract(run: Run, contract: Contract) -> None:
    require(contract.country in COUNTRIES, "a country is unknown")
    require(contract.mission in (*MISSIONS, FINALE.name), "a mission is unknown")
    _check_reward(contract.reward)
    for character in contract.troops:
        _check_character(run, character)


def _check_reward(reward: Reward | None) -> None:
    names = {Boon.ARMS: catalogue.weapons(), Boon.RECRUIT: catalogue.profiles()}
    require(not reward or reward.what in names.get(reward.kind, [""]), "a reward is unknown")


def _check_character(run: Run, character: Character) -> None:
    known = known_to(run)
    numbers = [(getattr(character, name), ends) for name, ends in RANGES.items()]
    numbers += [(each.skill, RANGES["skill"]) for each in character.skills]
    numbers += [(character.wounds, (0, character.health - 1))]
    require(all(least <= n <= most for n, (least, most) in numbers), "a number is out of range")
    require(set(character.weapons) <= known.weapons.keys(), "a weapon is unknown")
    if not run.story:
        require(set(character.traits) <= known.traits.keys(), "a trait is unknown")
        require(set(character.spells) <= known.spells.keys(), "a spell is unknown")
